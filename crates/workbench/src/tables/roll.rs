//! Rolling on a table.

use std::collections::BTreeSet;

use tables::Rolled;

use super::{TableRoll, shelf::Shelf};
use crate::{
    page::{Block, Cell},
    problem::{Failure, Outcome, Problem},
    response::{Response, Sheet, Sink},
    results::{Output, TableRolled},
    roll::Cup,
};

const MOST_TIMES: u64 = 1_000_000;

/// The most text of the rolls that are held back until their state is stored.
const MOST_HELD_BYTES: usize = 256 << 20;

/// Gives a part for each roll; or with a state, one part, so that it can be stored before any roll
/// is shown. The rolls before a failure stand.
pub(super) fn roll(shelf: &Shelf, table: usize, request: &TableRoll, each: Sink) -> Outcome {
    let times = request.times.unwrap_or(1);
    if times > MOST_TIMES {
        return Err(Failure::new(format!(
            "a table is rolled at most {MOST_TIMES} times at once"
        )));
    }
    let mut query = shelf.query(table)?;
    query.no_repeats |= request.no_repeats;
    let mut held = Response {
        warnings: shelf.warnings(&[table]),
        ..Response::default()
    };
    let mut open = shelf.draws(table, &mut held.warnings)?;
    let mut cup = Cup::new(request.source.as_ref())?;
    let (seed, has_state) = (cup.seed(), shelf.request.throw.state.is_some());

    let (mut warned, mut failure, mut bytes) = (BTreeSet::new(), None, 0);
    let rolls = shelf.book.rolls(&query, &mut open.draws, &mut cup);
    for (number, rolled) in (1..=times).zip(rolls) {
        let rolled = match rolled {
            Ok(rolled) => rolled,
            Err(error) => {
                failure = Some(Failure::from(error));
                break;
            }
        };
        if number > 1 && !has_state {
            each(std::mem::take(&mut held))?;
        }
        let is_news = |warning: &&String| warned.insert(String::clone(warning));
        let row = [Cell::whole(rolled.total), Cell::text(&rolled.text)];
        held.append(Response {
            warnings: rolled
                .warnings
                .iter()
                .filter(is_news)
                .map(Problem::new)
                .collect(),
            page: vec![tell(&rolled, &shelf.book.tables()[table].columns)],
            sheet: Sheet::of_roll(number, ["total", "result"], row),
            results: vec![Output::TableRolled(Box::new(TableRolled { rolled, seed }))],
            ..Response::default()
        });
        bytes += held.page.last().map_or(0, Block::bytes_rolled);
        if has_state && bytes > MOST_HELD_BYTES {
            failure = Some(Failure::new(
                "these draws are too long to hold: make fewer at once",
            ));
            break;
        }
    }
    if has_state {
        held.file = Some(serde_json::to_string(&open.save()).map_err(Failure::new)? + "\n");
    }
    match failure {
        Some(failure) => {
            if !held.results.is_empty() {
                let _ = each(held);
            }
            Err(failure)
        }
        None => {
            held.warnings.extend(cup.left_over());
            each(held)
        }
    }
}

/// The result, with a line for each column if it has several.
pub(super) fn text_of(rolled: &Rolled, columns: &[String]) -> String {
    match &rolled.rows[..] {
        [row] if row.results.len() > 1 && row.results.len() == columns.len() => {
            let cells = columns.iter().zip(&row.results);
            let lines: Vec<_> = cells
                .map(|(column, result)| format!("{column}: {result}"))
                .collect();
            lines.join("\n")
        }
        _ => rolled.text.clone(),
    }
}

fn tell(rolled: &Rolled, columns: &[String]) -> Block {
    let (text, mut rolls) = (text_of(rolled, columns), Vec::new());
    trace(rolled, 1, &mut rolls);
    Block::Drawn { text, rolls }
}

/// Adds a line for a roll, and below it those that it led to.
fn trace(rolled: &Rolled, depth: usize, lines: &mut Vec<String>) {
    let indent = "  ".repeat(depth);
    let mut line = format!(
        "{indent}{}: {} = {}",
        rolled.table, rolled.dice, rolled.total
    );
    match rolled.missed[..] {
        [] => {}
        [missed] => line += &format!(" ({missed} was rolled again)"),
        ref missed => line += &format!(" ({} totals were rolled again)", missed.len()),
    }
    for inline in &rolled.inline {
        line += &format!(", {} = {}", inline.dice, inline.total);
    }
    lines.push(line);
    for nested in &rolled.nested {
        trace(nested, depth + 1, lines);
    }
}
