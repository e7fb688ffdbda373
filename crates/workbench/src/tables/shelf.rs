//! The tables in a request's files, and the one that was chosen.

use std::{borrow::Cow, collections::HashSet};

use tables::{Book, Limits, OpenDraws, ProblemKind, Query, ReadOptions, SavedDraws, Sources};

use super::TableRequest;
use crate::{
    file::File,
    notation::Notation,
    page::{Cell, Grid},
    problem::{Advice, Cause, Failure, Outcome, Problem},
    response::Response,
    results::{Output, TableHeading, TableListed},
};

/// The most warnings that a roll or its odds have, since `check` gives them all.
const MOST_WARNINGS: usize = 10;

pub(super) struct Shelf<'a> {
    pub request: &'a TableRequest,
    pub book: Book,
    pub notes: Vec<tables::Problem>,
    /// The format of each table's file.
    formats: Vec<tables::Format>,
    /// The table that the request names.
    pub chosen: Option<usize>,
}

impl<'a> Shelf<'a> {
    pub fn open(request: &'a TableRequest) -> Outcome<Self> {
        let mut options = ReadOptions::default();
        options.no_header = request.no_header;
        if let Some(format) = &request.from {
            options.format = Some(format.parse().map_err(Failure::new)?);
        }
        if let Some(label) = &request.encoding {
            options.encoding = label.parse().map_err(Failure::new)?;
        }
        // With a byte-order mark, text stays UTF-8 whatever the encoding of the other files.
        let contents = request.files.iter().map(|file| match &file.text {
            Some(text) => format!("\u{feff}{}", text.trim_start_matches('\u{feff}'))
                .into_bytes()
                .into(),
            None => Cow::from(&file.bytes),
        });
        let contents: Vec<_> = contents.collect();
        let files = request.files.iter().zip(&contents);
        let files: Vec<_> = files.map(|(file, bytes)| (&*file.name, &**bytes)).collect();

        let (mut book, mut notes, mut problems) = (Book::new(), Vec::new(), Vec::new());
        let mut formats = Vec::new();
        for import in book.read_all(options, &files) {
            match import {
                Ok(import) => {
                    formats.resize(import.tables.end, import.format);
                    notes.extend(import.notes);
                }
                Err(refusal) if refusal.kind == ProblemKind::Encoding => {
                    problems.push(Problem::new(refusal).about_encoding());
                }
                Err(refusal) => problems.push(Problem::new(refusal)),
            }
        }
        problems.extend(files.is_empty().then(|| Problem::new("there are no files")));
        if !problems.is_empty() {
            return Err(Failure {
                cause: Cause::Refused,
                problems,
            });
        }
        let chosen = request
            .table
            .as_ref()
            .map(|name| find(&book, name))
            .transpose()?;
        Ok(Self {
            request,
            book,
            notes,
            formats,
            chosen,
        })
    }

    /// The chosen table and those that it links to, or else all, in ascending order.
    pub fn selection(&self) -> Vec<usize> {
        let mut tables = match self.chosen {
            Some(table) => self.book.reach(table),
            None => (0..self.book.tables().len()).collect(),
        };
        tables.sort_unstable();
        tables
    }

    /// What was assumed in reading these tables, and the gaps and overlaps that bend the first's odds.
    pub fn warnings(&self, tables: &[usize]) -> Vec<Problem> {
        let is_alone = self.book.tables().len() == 1;
        let wanted: HashSet<usize> = tables.iter().copied().collect();
        let bears =
            |note: &&tables::Problem| note.table.map_or(is_alone, |table| wanted.contains(&table));
        let mut flaws = self.book.check_table(tables[0]);
        flaws.retain(|flaw| {
            [ProblemKind::Gap, ProblemKind::Overlap, ProblemKind::Assumed].contains(&flaw.kind)
        });
        let mut warnings: Vec<_> = self
            .notes
            .iter()
            .filter(bears)
            .chain(&flaws)
            .map(Problem::new)
            .collect();
        if warnings.len() > MOST_WARNINGS {
            let more = warnings.drain(MOST_WARNINGS..).count();
            let check = Advice::request("table check", "lists them");
            warnings.push(Problem::new(format!("and {more} more")).advise(check));
        }
        warnings
    }

    pub fn heading(&self, index: usize) -> TableHeading {
        let table = &self.book.tables()[index];
        TableHeading {
            index: index + 1,
            name: table.name.clone(),
            die: table.table.to_string(),
            inferred: table.inferred,
            weighted: table.table.weights().is_some(),
            columns: table.columns.clone(),
            file: table.source.clone(),
            line: table.line,
        }
    }

    pub fn summary(&self, index: usize) -> Output {
        Output::TableListed(Box::new(TableListed {
            heading: self.heading(index),
            rows: self.book.tables()[index].table.rows().len(),
            format: self.formats[index].to_string(),
        }))
    }

    pub fn contents(&self) -> Response {
        let mut response = Response::default();
        let mut grid = Grid::new(["#", "table", "die", "rows", "from"]);
        for (index, table) in self.book.tables().iter().enumerate() {
            let how = match (table.inferred, table.table.weights()) {
                (true, _) => " (inferred)",
                (_, Some(_)) => " (weights)",
                _ => "",
            };
            let line = table.line.map_or(String::new(), |line| format!(":{line}"));
            grid.row([
                Cell::whole(index + 1),
                Cell::text(self.book.handle(index)),
                Cell::text(format!("{}{how}", table.table)),
                Cell::whole(table.table.rows().len()),
                Cell::text(format!("{}{line}", table.source)),
            ]);
            response.results.push(self.summary(index));
        }
        response.grid(grid);
        response
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.request.max_depth.unwrap_or(limits.depth);
        limits.rolls = self.request.max_rolls.unwrap_or(limits.rolls);
        limits.steps = self.request.max_steps.unwrap_or(limits.steps);
        limits
    }

    pub fn query(&self, index: usize) -> Outcome<Query> {
        let (table, throw) = (&self.book.tables()[index], &self.request.throw);
        let mut query = Query::new(index);
        (query.total, query.modifier) = (throw.total, throw.modifier);
        (query.no_repeats, query.limits) = (throw.state.is_some(), self.limits());
        if let Some(dice) = &throw.dice {
            query.dice = Some(Notation::default().bind(dice, &[])?.expr);
        }
        if let Some(name) = &throw.column {
            let unknown = || Problem::no_such("column", name, &table.columns);
            query.column = Some(table.column(name).ok_or_else(unknown)?);
        }
        Ok(query)
    }

    /// The rows drawn so far: those in the state, or else those that the tables' files mark.
    pub fn draws(&self, table: usize, warnings: &mut Vec<Problem>) -> Outcome<OpenDraws<'_>> {
        let throw = &self.request.throw;
        let saved = match throw.state.as_ref().map(|state| &state.file) {
            Some(File { name, text }) if !text.trim().is_empty() => serde_json::from_str(text)
                .map_err(|error| {
                    Failure::new(format!("{name} is not a state of draws: {error}"))
                })?,
            _ => SavedDraws::default(),
        };
        let mut open = saved.open(&self.book, self);
        if throw.reset {
            open.reset(table);
        }
        warnings.extend(open.warnings().iter().map(Problem::new));
        Ok(open)
    }
}

impl Sources for Shelf<'_> {
    fn lasting_name(&self, source: &str) -> String {
        let file = self.request.files.iter().find(|file| file.name == source);
        file.and_then(|file| file.lasting_name.clone())
            .unwrap_or(source.into())
    }

    fn is_gone(&self, name: &str) -> bool {
        let mut gone = self
            .request
            .throw
            .state
            .iter()
            .flat_map(|state| &state.gone);
        gone.any(|gone| gone == name)
    }
}

pub(super) fn find(book: &Book, name: &str) -> Result<usize, Problem> {
    let count = book.tables().len();
    let number = name.parse::<usize>().ok();
    if let Some(number) = number.filter(|number| (1..=count).contains(number)) {
        return Ok(number - 1);
    }
    Err(match book.find(name)[..] {
        [table] if number.is_none() || book.handle(table) == name => return Ok(table),
        _ if number.is_some() => Problem::new(format!(
            "there is no table {name}: they are numbered 1 to {count}"
        )),
        [] => {
            let names: Vec<&str> = (0..count).map(|table| book.handle(table)).collect();
            Problem::no_such("table", name, &names)
        }
        ref several => {
            let named = |&table: &usize| format!("{} ({})", table + 1, book.handle(table));
            let names: Vec<String> = several.iter().take(MOST_WARNINGS).map(named).collect();
            Problem::new(format!("{} tables go by `{name}`", several.len()))
                .help(format!("choose by number: {}", names.join(", ")))
        }
    })
}
