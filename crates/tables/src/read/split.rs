//! A grid that holds several tables under one header: beside each other, or in named groups of rows.

use super::{
    Remark,
    draft::Draft,
    grid::{Grid, Line},
    heading, number,
    shape::{drafts, others},
    weights::{is_all, weighted},
};

/// The most columns of percentages that are each read as a table.
const MOST_SHARES: usize = 20;

/// The tables of a grid whose heading of weights comes again at even steps. Those with the same
/// headings are one table that was folded to fit a page.
pub fn weighted_runs(grid: &Grid, column: usize) -> Result<Option<Vec<Draft>>, Remark> {
    let is_alike = |other: usize| grid.heading(other) == grid.heading(column);
    let Some(again) = (column + 1..grid.width).find(|&other| is_alike(other)) else {
        return Ok(None);
    };
    let step = again - column;
    let is_even =
        grid.width.is_multiple_of(step) && (again..grid.width).step_by(step).all(is_alike);
    if step < 2 || column >= step || !is_even {
        return Ok(None);
    }
    let mut runs: Vec<Grid> = Vec::new();
    for start in (0..grid.width).step_by(step) {
        let run = grid.select(&grid.body, &Vec::from_iter(start..start + step));
        match runs.last_mut() {
            Some(last) if (0..step).all(|at| last.heading(at) == run.heading(at)) => {
                last.body.extend(run.body);
            }
            _ => runs.push(run),
        }
    }
    let mut found = Vec::new();
    for run in runs.iter().filter(|run| !run.body.is_empty()) {
        let mut draft = weighted(run, column)?;
        draft.part = draft.columns.first().filter(|_| runs.len() > 1).cloned();
        found.push(draft);
    }
    Ok(Some(once_one_table(found)))
}

/// A table for each column of percentages that add up to 100, such as `Day %` and `Night %`.
pub fn shares(grid: &Grid, numeric: &[usize]) -> Result<Option<Vec<Draft>>, Remark> {
    let is_share = |&column: &usize| {
        let lines = grid.body.iter();
        let rows = lines.filter(|line| !heading::is_sum(line.first()));
        let cells: Vec<&str> = rows.map(|line| line.cell(column)).collect();
        let has_sign =
            grid.heading(column).contains('%') || cells.iter().all(|it| it.ends_with('%'));
        has_sign && grid.header.is_some() && is_all(cells.into_iter())
    };
    let shares: Vec<usize> = numeric.iter().copied().filter(is_share).collect();
    let results = others(grid, &shares);
    if !(1..=MOST_SHARES).contains(&shares.len()) || results.is_empty() {
        return Ok(None);
    }
    let mut found = Vec::new();
    for &share in &shares {
        let own = grid.select(&grid.body, &[&[share], &results[..]].concat());
        let mut draft = weighted(&own, 0)?;
        draft.part = (shares.len() > 1).then(|| grid.heading(share).into());
        found.push(draft);
    }
    Ok(Some(once_one_table(found)))
}

/// A table for each name in the first column, if the keys beside it start again with every name.
pub fn groups(grid: &Grid) -> Result<Option<Vec<Draft>>, Remark> {
    let is_same = |a: &Line, b: &Line| b.cell(0).is_empty() || a.cell(0) == b.cell(0);
    let groups: Vec<&[Line]> = grid.body.chunk_by(is_same).collect();
    let lowest = |group: &[Line]| Some(number::key(group[0].cell(1))?.bounds()?.0);
    let restarts = |group: &&[Line]| group.len() > 1 && lowest(group) == lowest(groups[0]);
    let [overlaps, ..] = heading::flags(grid.heading(1));
    if groups.len() < 2 || grid.width < 3 || overlaps || !groups.iter().all(restarts) {
        return Ok(None);
    }
    let mut found = Vec::new();
    for group in groups {
        for mut draft in drafts(&grid.select(group, &others(grid, &[0])))? {
            (draft.part, draft.line) = (Some(group[0].cell(0).into()), group[0].number);
            if found.is_empty() {
                draft.was_named_by(grid.heading(0));
            } else {
                draft.was_more_of_the_last();
            }
            found.push(draft);
        }
    }
    Ok(Some(found))
}

/// For draws of version 1 these are one table, with the rows of the first.
fn once_one_table(mut drafts: Vec<Draft>) -> Vec<Draft> {
    if let Some(first) = drafts.first_mut()
        && let Some(column) = first.columns.first().cloned()
    {
        first.was_named_by(&column);
    }
    drafts
}
