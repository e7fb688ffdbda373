//! A grid that holds several tables under one header: beside each other, or in named groups of rows.

use super::{
    Remark,
    draft::Draft,
    grid::{Grid, Line},
    heading, number,
    shape::{drafts, others},
    weights::{assumed, is_all, weighted},
};
use crate::book::loose;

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
    let count = grid.width / step;
    let is_regular = (0..count).all(|run| is_alike(column + run * step));
    if step < 2 || count < 2 || column >= step || !is_regular {
        return Ok(None);
    }
    let mut runs: Vec<Grid> = Vec::new();
    for index in 0..count {
        // A note in the margin goes with the last.
        let end = if index + 1 < count {
            (index + 1) * step
        } else {
            grid.width
        };
        let run = grid.select(&grid.body, &Vec::from_iter(index * step..end));
        match runs.last_mut() {
            Some(last) if (0..step).all(|at| last.heading(at) == run.heading(at)) => {
                (last.header, last.width) = (run.header, run.width);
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
        let rows = grid
            .body
            .iter()
            .filter(|line| !heading::is_sum(line.first()));
        let cells = rows.map(|line| line.cell(column));
        // Under a heading with no sign, a 0% is more likely a resistance or a discount.
        let is_chance = |cell: &str| cell.ends_with('%') && cell != "0%";
        let has_sign = grid.heading(column).contains('%') || cells.clone().all(is_chance);
        has_sign && grid.header.is_some() && is_all(cells)
    };
    let shares: Vec<usize> = numeric.iter().copied().filter(is_share).collect();
    let results = others(grid, &shares);
    let is_keyed = numeric.first() == Some(&0) && shares.first() != Some(&0);
    if !(1..=MOST_SHARES).contains(&shares.len()) || results.is_empty() || is_keyed {
        return Ok(None);
    }
    let mut found = Vec::new();
    for &share in &shares {
        let own = grid.select(&grid.body, &[&[share], &results[..]].concat());
        let mut draft = assumed(&own, 0)?;
        draft.part = (shares.len() > 1).then(|| grid.heading(share).into());
        found.push(draft);
    }
    Ok(Some(once_one_table(found)))
}

/// A table for each name in some column, if the keys start again with every name.
pub fn groups(grid: &Grid, numeric: &[usize]) -> Result<Option<Vec<Draft>>, Remark> {
    let heads_rolls = |&&column: &&usize| heading::heads_rolls(grid.heading(column));
    let Some(&key) = numeric.iter().find(heads_rolls).filter(|_| grid.width > 2) else {
        return Ok(None);
    };
    let lowest = |line: &Line| Some(number::key(line.cell(key))?.bounds()?.0);
    let first = lowest(&grid.body[0]);
    let groups: Vec<&[Line]> = grid
        .body
        .chunk_by(|_, next| lowest(next) != first)
        .collect();
    let [overlaps, ..] = heading::flags(grid.heading(key));
    if groups.len() < 2 || overlaps || groups.iter().any(|it| it.len() < 2) {
        return Ok(None);
    }
    let holds_names = |&column: &usize| {
        let name = |group: &[Line]| loose(group[0].cell(column));
        let is_one = |group: &&[Line]| {
            let mut cells = group.iter().map(|line| loose(line.cell(column)));
            !name(group).is_empty() && cells.all(|cell| cell.is_empty() || cell == name(group))
        };
        groups.iter().all(is_one) && groups.windows(2).all(|two| name(two[0]) != name(two[1]))
    };
    let Some(names) = others(grid, numeric).into_iter().find(holds_names) else {
        return Ok(None);
    };
    let mut found = Vec::new();
    for group in groups {
        for mut draft in drafts(&grid.select(group, &others(grid, &[names])))? {
            (draft.part, draft.line) = (Some(group[0].cell(names).into()), group[0].number);
            if found.is_empty() {
                draft.was_named_by(grid.heading(usize::from(key == 0)));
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
