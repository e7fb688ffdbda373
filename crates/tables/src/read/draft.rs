//! A table whose rows are known, on the way to getting its dice and its name.

use dice::Expr;

use super::{
    Notes, Remark,
    die::{self, Extent},
    document::Context,
    grid::{Grid, Line, Origin},
    heading,
};
use crate::{
    Duplicates, Ends, Entry, Key, Link, Part, ProblemKind, Table, TableError, Text, TextTable,
    former::Former,
};

pub enum Keys {
    Ranges(Vec<Key>),
    Weights(Vec<u32>),
    None,
}

pub struct Draft {
    /// The heading of the keys.
    pub header: String,
    pub keys: Keys,
    pub columns: Vec<String>,
    pub rows: Vec<Line>,
    /// What tells it from the other tables of its grid.
    pub part: Option<String>,
    pub id: Option<String>,
    pub line: usize,
    origin: Origin,
    former: Former,
    /// The first column of the whole grid, if for draws of version 1 this is not a part of it.
    former_column: Option<String>,
    notes: Notes,
}

/// How little a grid has to show to be taken for a random table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// It must name dice, or have keys that plainly are some.
    Strict,
    /// The file has no such table, so any keys will do.
    AnyKeys,
    /// It has none with keys either, so any rows will.
    AnyRows,
}

impl Draft {
    pub fn new(grid: &Grid, header: &str, results: &[usize]) -> Self {
        let columns = results
            .iter()
            .map(|&column| Text::from(grid.heading(column)).as_written());
        Self {
            header: header.into(),
            keys: Keys::None,
            columns: columns.collect(),
            rows: Vec::new(),
            part: None,
            id: grid.anchor.clone(),
            line: grid.line,
            origin: grid.origin,
            former: grid.former.clone(),
            former_column: None,
            notes: Vec::new(),
        }
    }

    pub fn note(&mut self, kind: ProblemKind, line: usize, message: impl ToString) {
        self.notes.push((kind, Remark::at(line, message)));
    }

    /// Records that a total, below so many rows, has a position in draws of version 1.
    pub fn drop_row(&mut self, above: usize) {
        self.former.dropped.push(above);
    }

    /// Records that draws of version 1 know it as its whole grid, whose first result has this heading.
    pub fn was_named_by(&mut self, heading: &str) {
        self.former_column = Some(heading.into());
    }

    /// Records that for draws of version 1 its rows follow those of the table before it.
    pub fn was_more_of_the_last(&mut self) {
        self.former.continues = true;
    }

    /// Adds a line with no key to the row above it.
    pub fn wrap(&mut self, line: usize, cells: &[String]) {
        self.note(
            ProblemKind::Assumed,
            line,
            "a line with no key was joined to the row above",
        );
        let above = self
            .rows
            .last_mut()
            .into_iter()
            .flat_map(|row| &mut row.cells);
        for (above, cell) in above.zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            above.extend([if above.is_empty() { "" } else { " " }, cell]);
        }
    }

    /// Whether `next`, which stands beside this table, is more of it.
    pub fn goes_on_in(&self, next: &Self) -> bool {
        let (Keys::Ranges(ours), Keys::Ranges(theirs)) = (&self.keys, &next.keys) else {
            return false;
        };
        let first = theirs.iter().find_map(Key::bounds);
        let restarts = first.is_some_and(|(low, high)| {
            ours.iter()
                .any(|key| key.contains(low) && key.contains(high))
        });
        let same_dice =
            next.header.is_empty() || die::in_header(&self.header) == die::in_header(&next.header);
        // A note in the margin makes a column that has no heading.
        let margin = next.columns.get(self.columns.len()..);
        !restarts && same_dice && margin.is_some_and(|margin| margin.iter().all(String::is_empty))
    }

    pub fn append(&mut self, next: Self) {
        if let (Keys::Ranges(ours), Keys::Ranges(theirs)) = (&mut self.keys, next.keys) {
            ours.extend(theirs);
            let dropped = next.former.dropped.iter();
            self.former
                .dropped
                .extend(dropped.map(|above| self.rows.len() + above));
            self.former.is_unmatched |= next.columns.len() != self.columns.len();
            self.rows.extend(next.rows);
            self.notes.extend(next.notes);
        }
    }

    /// The table, or `None` if it is not a random one.
    pub fn finish(
        mut self,
        context: &Context,
        doubt: Doubt,
    ) -> Result<Option<(TextTable, Notes)>, Remark> {
        let rows = std::mem::take(&mut self.rows);
        let count = rows.len() as i64;
        self.note_empty_rows(&rows);
        let entries = rows.into_iter().map(|row| Entry {
            cells: row.cells.iter().map(|cell| text(cell)).collect(),
            line: Some(row.number),
        });
        let (dice, keys, inferred) = match std::mem::replace(&mut self.keys, Keys::None) {
            Keys::Weights(weights) => {
                let table = Table::weighted(weights.into_iter().zip(entries));
                return self.name(table, false, context).map(Some);
            }
            Keys::Ranges(mut keys) => match self.dice_for_keys(&mut keys, context, doubt) {
                Some((dice, inferred)) => (dice, keys, inferred),
                None => return Ok(None),
            },
            Keys::None => match self.dice_for_rows(count, context, doubt) {
                Some((dice, totals, inferred)) => {
                    (dice, totals.into_iter().map(Key::from).collect(), inferred)
                }
                None => return Ok(None),
            },
        };
        if inferred {
            self.note(
                ProblemKind::Assumed,
                self.line,
                format!("no dice are named, so {dice} was inferred"),
            );
        }
        self.name(
            Table::new(dice, keys.into_iter().zip(entries)),
            inferred,
            context,
        )
        .map(Some)
    }

    fn note_empty_rows(&mut self, rows: &[Line]) {
        let mut empty = rows.iter().filter(|row| row.filled().next().is_none());
        let Some(first) = empty.next() else { return };
        let which = match empty.count() {
            0 => "this row has no result, and was left empty".into(),
            more => format!("this row and {more} more have no result, and were left empty"),
        };
        let message = format!("{which}; for a merged cell, repeat its text in each row");
        self.note(ProblemKind::Assumed, first.number, message);
    }

    fn name(
        self,
        table: Result<Table<Entry>, TableError>,
        inferred: bool,
        context: &Context,
    ) -> Result<(TextTable, Notes), Remark> {
        let [overlaps, no_repeats, reroll] = heading::flags(&self.header);
        let table = table.map_err(|error| Remark::at(self.line, error))?;
        let table = table.with_overlaps(overlaps).with_ends(if reroll {
            Ends::Reroll
        } else {
            Ends::Nearest
        });
        let columns = if self.part.is_some() {
            &[]
        } else {
            &self.columns[..]
        };
        let title = context.title(columns, self.origin);
        let name = crate::text_table::join_cells([title, self.part.unwrap_or_default()], ": ");
        let mut table = TextTable::new(name, table);
        if self.columns.iter().any(|column| !column.is_empty()) {
            table.columns = self.columns;
        }
        (table.id, table.former) = (self.id, self.former);
        if let Some(column) = self.former_column {
            table.former.name = Some(context.title(&[column], self.origin));
        }
        table.description = context.description.join("\n");
        (table.replacement, table.inferred, table.line) = (!no_repeats, inferred, Some(self.line));
        Ok((table, self.notes))
    }

    /// The dice, and whether they were inferred.
    fn dice_for_keys(
        &mut self,
        keys: &mut [Key],
        context: &Context,
        doubt: Doubt,
    ) -> Option<(Expr, bool)> {
        let Some(extent) = Extent::of(keys) else {
            return die::in_header(&self.header).map(|dice| (dice, false));
        };
        let said = self.dice_in_header(|dice| extent.matches(dice));
        let rolls = heading::heads_keys(&self.header);
        let measured = !rolls && heading::heads_measures(&self.header);
        let numbered = |dice: &Expr| {
            extent.low == 1
                && extent.high == die::totals(dice).len() as i64
                && self.origin == Origin::List
        };
        let titled = || {
            let exact = context.title_dice().find(|dice| extent.matches(dice));
            exact.or_else(|| {
                context
                    .title_dice()
                    .find(|dice| extent.suits(dice) || numbered(dice))
            })
        };
        let mentioned = || context.prose_dice().find(|dice| extent.matches(dice));
        let percent =
            || (self.header.contains('%') && extent.high <= 100).then(|| die::plain(100))?;
        let nearby = || {
            if measured {
                None
            } else {
                titled().or_else(mentioned)
            }
        };
        let stated = said.or_else(nearby).or_else(percent);
        let inferred = stated.is_none();
        let mut dice = match stated {
            Some(dice) => dice,
            None => {
                let (mut dice, usual) = die::infer(keys)?;
                // Under `Roll`, the keys 50, 90 and 100 are on a d100.
                if let Some(die) = die::usual(extent.high)
                    && rolls
                    && !usual
                    && die::ranges_from_edges(keys, &die).is_some()
                {
                    dice = die;
                }
                let plain = match self.origin {
                    Origin::Sheet => true,
                    Origin::List => usual && (extent.high > 4 || keys.len() < 4),
                    _ => {
                        rolls
                            || heading::heads_numbers(&self.header) && (usual || extent.low == 1)
                            || usual && !measured
                    }
                };
                (plain || doubt > Doubt::Strict && !measured).then_some(dice)?
            }
        };
        if die::is_literal(&self.header) {
            return Some((dice, false));
        } else if !inferred {
            dice = self.as_meant(dice, keys, extent);
        }
        read_zero(keys, &dice, extent);
        let [overlaps, ..] = heading::flags(&self.header);
        if (rolls || !inferred)
            && !overlaps
            && let Some((ranges, edge)) = die::ranges_from_edges(keys, &dice)
        {
            keys.clone_from_slice(&ranges);
            let message = format!("each key was read as the {edge} of its range");
            self.note(ProblemKind::Assumed, self.line, message);
        }
        Some((dice, inferred))
    }

    /// The dice that the header names. Of a choice, they are those that fit, or else the largest.
    fn dice_in_header(&mut self, fits: impl Fn(&Expr) -> bool) -> Option<Expr> {
        let offered = die::offered(&self.header).into_iter();
        let Some(dice) = offered.max_by_key(|dice| (fits(dice), dice.bounds().max)) else {
            return die::in_header(&self.header);
        };
        let message = format!("the header offers a choice of dice, and {dice} was taken");
        self.note(ProblemKind::Assumed, self.line, message);
        Some(dice)
    }

    /// `d66` may have 66 sides, `d44` may be two digits, and a list may number a 2d6 table from 1.
    fn as_meant(&mut self, dice: Expr, keys: &mut [Key], extent: Extent) -> Expr {
        let Some((low, high)) = die::bounds(&dice) else {
            return dice;
        };
        if low == 1
            && high == extent.high
            && let Some(digits) = die::digit_dice(keys)
        {
            return digits;
        }
        if low == 1 || extent.low != 1 {
            return dice;
        }
        let totals = die::totals(&dice);
        let counted = (1..)
            .zip(&*keys)
            .all(|(number, key)| *key == Key::from(number));
        if counted && keys.len() == totals.len() {
            let message = format!(
                "the rows are numbered from 1, and were given the totals of {dice} in order"
            );
            self.note(ProblemKind::Assumed, self.line, message);
            keys.iter_mut()
                .zip(totals)
                .for_each(|(key, total)| *key = total.into());
        } else if low % 10 == 1
            && high == extent.high
            && dice.to_string().ends_with(&format!("d{high}"))
        {
            return die::plain(high).unwrap_or(dice);
        }
        dice
    }

    /// The dice of rows that have no keys, the total of each row, and whether the dice were inferred.
    fn dice_for_rows(
        &mut self,
        count: i64,
        context: &Context,
        doubt: Doubt,
    ) -> Option<(Expr, Vec<i64>, bool)> {
        let fits = |dice: &Expr| die::totals(dice).len() as i64 == count;
        let said = self.dice_in_header(fits);
        if let Some(dice) = context.dice_for(said.clone(), count as usize) {
            let totals = die::totals(&dice);
            return Some((dice, totals, false));
        }
        let said = said.or_else(|| context.leading_dice());
        let single = self.origin != Origin::List && self.columns.len() == 1;
        if said.is_none() && !single && self.origin != Origin::Sheet && doubt < Doubt::AnyRows {
            return None;
        }
        if let Some(dice) = said {
            self.note(
                ProblemKind::Assumed,
                self.line,
                format!("{dice} does not fit its {count} rows, which have no keys"),
            );
        }
        Some((die::plain(count)?, (1..=count).collect(), true))
    }
}

/// On a die whose faces are printed from 0, that face is also the highest.
fn read_zero(keys: &mut [Key], dice: &Expr, extent: Extent) {
    let (0, Some(top)) = (extent.low, extent.high.checked_add(1)) else {
        return;
    };
    if die::bounds(dice) != Some((1, top)) || keys.iter().any(|key| key.contains(top)) {
        return;
    }
    for (index, key) in keys
        .iter_mut()
        .enumerate()
        .filter(|(_, key)| key.contains(0))
    {
        *key = if index > 0 && *key == Key::from(0) {
            top.into()
        } else {
            key.ranges().chain([top..=top]).collect()
        };
    }
}

/// A cell's text. One that only says to roll again on its own table gets the link to do so.
fn text(markup: &str) -> Text {
    let mut text = Text::from(markup);
    if let Some(times) = rolls_again(markup) {
        let mut link = Link::to_this_table();
        (link.times, link.duplicates) = (times, Duplicates::Reroll);
        text.extend([Part::Then, link.into()]);
    }
    text
}

fn rolls_again(cell: &str) -> Option<u32> {
    const FILLER: &str = "roll reroll re again on this table the and combine combining results result both use \
        using more times ignoring ignore rerolling duplicates duplicate further any of two three twice thrice";
    if cell.len() > 120 || !cell.starts_with(['R', 'r']) {
        return None;
    }
    let lower = cell.to_lowercase();
    let words: Vec<_> = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let plain = words
        .iter()
        .all(|word| FILLER.split_whitespace().any(|filler| filler == *word));
    let times = [
        (3, ["three", "thrice"]),
        (2, ["two", "twice"]),
        (1, ["again", "reroll"]),
    ];
    let times = times
        .iter()
        .find(|(_, words)| plain && has(words) && has(&["roll", "reroll"]));
    times.map(|&(times, _)| times)
}
