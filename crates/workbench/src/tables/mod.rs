//! Random tables from the files that a game master has.

mod in_play;
mod odds;
mod request;
mod roll;
mod shelf;

pub use request::{TableAction, TableFile, TableRequest, TableRoll, TableState, Throw};
use tables::{Book, ProblemKind};

use self::shelf::Shelf;
use crate::{
    bench::Workbench,
    page::{Cell, Grid},
    problem::{Advice, Failure, Outcome, Problem},
    response::{Response, Sheet, Sink},
    results::{Output, TableFlaw},
    text::{clean_line, counted},
};

pub(crate) fn answer(bench: &Workbench, request: &TableRequest, each: Sink) -> Outcome {
    let mut request = request.clone();
    request.fit(&bench.ceiling)?;
    let shelf = Shelf::open(&request)?;
    let only = shelf
        .chosen
        .or((shelf.book.tables().len() == 1).then_some(0));
    match (&request.action, only) {
        (TableAction::List, _) => each(list(&shelf)),
        (TableAction::Check, _) => each(check(&shelf)),
        (TableAction::Convert(format), _) => each(convert(&shelf, format)?),
        (TableAction::Roll(rolls), Some(table)) => roll::roll(&shelf, table, rolls, each),
        (TableAction::Odds, Some(table)) => each(odds::odds(&shelf, table, false)?),
        (TableAction::NestedOdds, Some(table)) => each(odds::odds(&shelf, table, true)?),
        (_, None) => {
            // The refusal stands whether or not anybody takes the list.
            let _ = each(shelf.contents());
            let choose = Advice::option("table NUMBER|NAME", "chooses one");
            Err(Problem::new("there are several tables")
                .advise(choose)
                .into())
        }
    }
}

fn list(shelf: &Shelf) -> Response {
    let Some(index) = shelf.chosen else {
        // The list itself says which dice were inferred.
        let is_news =
            |note: &&tables::Problem| note.table.is_none() || note.kind != ProblemKind::Assumed;
        let warnings = shelf
            .notes
            .iter()
            .filter(is_news)
            .map(Problem::new)
            .collect();
        return Response {
            warnings,
            ..shelf.contents()
        };
    };
    let table = &shelf.book.tables()[index];
    let mut header = [&[table.table.to_string()], &table.columns[..]].concat();
    header.resize(table.width() + 1, String::new());
    let mut grid = Grid::new(header);
    for row in table.table.rows() {
        let cells = row
            .value
            .cells
            .iter()
            .map(|cell| Cell::Text(cell.as_written()));
        grid.row([Cell::text(&row.key)].into_iter().chain(cells));
    }
    let mut response = Response {
        warnings: shelf.warnings(&[index]),
        ..Response::default()
    };
    response.heading(shelf.book.handle(index));
    table
        .description
        .lines()
        .for_each(|line| response.line(line));
    response.grid(grid);
    response.results.push(shelf.summary(index));
    response
}

fn check(shelf: &Shelf) -> Response {
    let checked = shelf.selection();
    let mut all = [shelf.notes.clone(), shelf.book.check(&shelf.limits())].concat();
    all.retain(|problem| {
        problem
            .table
            .is_none_or(|table| checked.binary_search(&table).is_ok())
    });
    all.sort_by_key(|problem| (problem.table, problem.line));
    let mut response = Response::default();
    let mut sheet = Grid::new(["file", "line", "problem"]);
    for problem in all {
        if problem.kind == ProblemKind::Assumed {
            response.warnings.push(Problem::new(problem));
            continue;
        }
        let line = problem.line.map_or(Cell::Empty, Cell::whole);
        sheet.row([
            Cell::text(&problem.source),
            line,
            Cell::text(&problem.message),
        ]);
        response.line(clean_line(&problem.to_string()));
        response.results.push(Output::TableFlaw(Box::new(TableFlaw {
            kind: problem.kind,
            file: problem.source,
            line: problem.line,
            index: problem.table.map(|table| table + 1),
            message: problem.message,
        })));
    }
    let verdict = format!(
        "{} in {}",
        counted(sheet.rows.len(), "problem"),
        counted(checked.len(), "table")
    );
    if sheet.rows.is_empty() {
        response.line(verdict);
    } else {
        response.unmet.push(Problem::new(verdict));
    }
    response.sheet = Sheet::Own(sheet);
    response
}

fn convert(shelf: &Shelf, format: &str) -> Outcome<Response> {
    let tables = shelf.selection().into_iter();
    let book: Book = tables
        .map(|index| shelf.book.tables()[index].clone())
        .collect();
    let export = book
        .write(format.parse().map_err(Failure::new)?)
        .map_err(Failure::new)?;
    let bears = |note: &&tables::Problem| shelf.chosen.is_none() || note.table == shelf.chosen;
    let notes = shelf.notes.iter().filter(bears);
    Ok(Response {
        warnings: notes.chain(&export.warnings).map(Problem::new).collect(),
        file: Some(export.text),
        ..Response::default()
    })
}
