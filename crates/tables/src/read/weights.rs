//! A grid whose rows go by a column of weights or percentages.

use super::{
    Remark,
    draft::{Draft, Keys},
    grid::{Grid, Line, holds_numbers},
    heading, number,
    shape::others,
};
use crate::{Key, ProblemKind};

pub fn weighted(grid: &Grid, column: usize) -> Result<Draft, Remark> {
    // With nothing else beside the weights, the rows' numbers are the results.
    let numbered = grid.width > 2
        && column > 0
        && heading::heads_numbers(grid.heading(0))
        && holds_numbers(&grid.body, 0);
    let results = others(grid, &[column, if numbered { 0 } else { column }]);
    let mut draft = Draft::new(grid, grid.heading(column), &results);
    let lines = rows(grid, column, &results, &mut draft);
    let fractions = fractions(grid, &lines, column, &mut draft);
    let too_large = "the weights are too large, or too finely divided, for one die";
    let mut weights = number::whole(&fractions).ok_or(Remark::at(grid.line, too_large))?;

    let values: Vec<f64> = fractions
        .iter()
        .map(|&(ways, of)| ways as f64 / of as f64)
        .collect();
    let sum: f64 = values.iter().sum();
    let percent =
        draft.header.contains('%') || lines.iter().any(|line| line.cell(column).ends_with('%'));
    // A workbook holds 100% as 1.
    let rises_to_all = values.is_sorted()
        && matches!(values[..], [first, .., last] if first < last && (last == 100.0 || last == 1.0) && sum > last);
    let is_chances =
        percent || heading::heads_weights(&draft.header) && heading::heads_chances(&draft.header);
    let mut assume = |message: &str| draft.note(ProblemKind::Assumed, grid.line, message);
    if rises_to_all && is_chances {
        for row in (1..weights.len()).rev() {
            weights[row] -= weights[row - 1];
        }
        assume("the chances rise to 100%, so they were read as running totals");
    } else if rises_to_all && sum > 100.0 {
        assume("the weights rise to 100; if they are running percentages, head them `%`");
    } else if percent && (sum - 100.0).abs() > 0.5 && (sum - 1.0).abs() > 0.005 {
        assume(&format!(
            "the percentages add up to {sum:.1}, and were scaled to 100"
        ));
    }
    if numbered {
        assume("the rows go by their weights, not by their numbers");
    }
    let has_figures = |&column: &usize| {
        let figures = lines
            .iter()
            .filter(|line| number::is_figure(line.cell(column)));
        figures.count() * 2 > lines.len()
    };
    if heading::heads_mass(grid.heading(column))
        && results.len() > 1
        && results.iter().any(has_figures)
    {
        assume("the weights were read as chances; if they are pounds, head them `Weight (lb)`");
    }
    draft.keys = Keys::Weights(weights);
    let cells = |line: &&Line| Line::new(line.number, results.iter().map(|&at| line.cell(at)));
    draft.rows = lines.iter().map(cells).collect();
    Ok(draft)
}

/// The same for percentages that no heading calls chances.
pub fn assumed(grid: &Grid, column: usize) -> Result<Draft, Remark> {
    let mut draft = weighted(grid, column)?;
    let message = "the percentages add up to 100, so they were read as chances";
    draft.note(ProblemKind::Assumed, grid.line, message);
    Ok(draft)
}

/// The lines that are rows: not a repeated header, a line of dashes or a total.
fn rows<'a>(grid: &'a Grid, column: usize, results: &[usize], draft: &mut Draft) -> Vec<&'a Line> {
    let is_row = |line: &&Line| {
        let repeats_header =
            !line.cell(column).is_empty() && line.cell(column) == grid.heading(column);
        !repeats_header
            && !line
                .filled()
                .all(|cell| number::key(cell) == Some(Key::NEVER))
    };
    let lines: Vec<&Line> = grid.body.iter().filter(is_row).collect();
    let says =
        |test: fn(&str) -> bool, line: &Line| test(line.cell(results[0])) || test(line.first());
    let value = |line: &Line| value(line.cell(column));
    let parts = lines.iter().filter(|line| !says(heading::is_summary, line));
    let all: f64 = parts.map(|line| value(line)).sum();

    let mut rows = Vec::new();
    // The sum of the rows since the last total, if there are any.
    let mut since = None;
    for (place, &line) in lines.iter().enumerate() {
        let is = |sum: f64| (sum - value(line)).abs() < 1e-6;
        let is_last = place + 1 == lines.len();
        let is_total = if says(heading::is_sum, line) {
            // An eclipse may be `Total` half of the time.
            let is_share = line.cell(column).ends_with('%') && is(100.0 - all);
            !is_share && (is_last || is(all) || since.is_some_and(is))
        } else if says(heading::is_average, line) {
            let is_mean = (all / rows.len() as f64 - value(line)).abs() <= 0.5;
            is_mean && (is_last || since.is_none())
        } else {
            is_last && line.cell(results[0]).is_empty() && rows.len() > 1 && is(all - value(line))
        };
        if is_total {
            let message = "this row was taken for a total";
            draft.note(ProblemKind::Assumed, line.number, message);
            draft.drop_row(rows.len());
            since = None;
        } else {
            *since.get_or_insert(0.0) += value(line);
            rows.push(line);
        }
    }
    rows
}

fn value(cell: &str) -> f64 {
    number::weight(cell).map_or(0.0, |(ways, of)| ways as f64 / of as f64)
}

/// Whether some percentages add up to 100, as near as rounding allows.
pub fn is_all<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    (cells.map(value).sum::<f64>() - 100.0).abs() <= 1.0
}

/// The percentage and the result of a line such as `50% Goblin` or `Goblin (50%)`.
pub fn percentage(line: &str) -> Option<[&str; 2]> {
    let is_mark = |c: char| c.is_whitespace() || ":-–—()".contains(c);
    let leading = line.split_inclusive('%').next()?;
    let trailing = line.trim_end_matches(')').rsplit_once([' ', '(', '\t']);
    let (share, result) = match trailing {
        _ if number::weight(leading).is_some() => (leading, &line[leading.len()..]),
        trailing => trailing.map(|(result, share)| (share, result))?,
    };
    let result = result
        .trim_start_matches(is_mark)
        .trim_end_matches(|c| c != ')' && is_mark(c));
    (share.ends_with('%') && number::weight(share).is_some() && !result.is_empty())
        .then_some([share, result])
}

/// A list whose lines have percentages that add up to 100, as a grid of those and the results.
pub fn from_percentages(grid: &Grid) -> Option<Grid> {
    if grid.width != 1 || grid.body.len() < 2 {
        return None;
    }
    let split = |line: &Line| Some(Line::new(line.number, percentage(line.cell(0))?));
    let body: Vec<Line> = grid.body.iter().map(split).collect::<Option<_>>()?;
    is_all(body.iter().map(|line| line.cell(0))).then(|| Grid {
        header: Some(Line::new(grid.line, ["%", grid.heading(0)])),
        body,
        width: 2,
        ..grid.clone()
    })
}

/// Each line's weight, read with one decimal mark for them all.
fn fractions(grid: &Grid, lines: &[&Line], column: usize, draft: &mut Draft) -> Vec<(u64, u64)> {
    let cells = || lines.iter().map(|line| line.cell(column));
    let shown = number::decimal_mark(cells());
    // Nobody writes 1.000 for one, and 500 beside it.
    let groups_with_points = cells()
        .any(|cell| cell.ends_with(".000") && number::is_ambiguous(cell))
        && cells().any(|cell| cell.parse::<u32>().is_ok());
    let mark = shown
        .or(grid.decimal_mark)
        .or(groups_with_points.then_some(','));
    let weights = lines.iter().map(|line| {
        let cell = line.cell(column);
        if shown.is_none() && number::is_ambiguous(cell) {
            let is_decimal = cell.contains(mark.unwrap_or('.'));
            let read = if is_decimal { "a decimal" } else { "thousands" };
            let message = format!("the weight {cell} was read as {read}");
            draft.note(ProblemKind::Assumed, line.number, message);
        }
        let plain = match mark {
            Some(',') => cell.replace('.', "").replace(',', "."),
            Some(_) => cell.replace(',', ""),
            None => cell.into(),
        };
        number::weight(&plain).unwrap_or_else(|| {
            let message =
                format!("{cell:?} is not a weight of 0 or more, so its row cannot be rolled");
            draft.note(ProblemKind::Unread, line.number, message);
            (0, 1)
        })
    });
    weights.collect()
}
