//! Rows of cells, before anything is known of what they mean.

use super::{die, heading, number};
use crate::{Key, former::Former};

/// The most columns that a grid may have.
pub const WIDEST: usize = 2000;

/// How many rows of titles and notes may come above a header.
const PREAMBLE: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: usize,
    /// Each cell's markup.
    pub cells: Vec<String>,
}

impl Line {
    pub fn new(number: usize, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self { number, cells }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn first(&self) -> &str {
        self.filled().next().map_or("", String::as_str)
    }
}

/// What a grid was in its file, which says how much it has to show to count as a random table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A table whose first row is marked as its header.
    Headed,
    /// A table in a document, with nothing marked.
    Bare,
    /// A spreadsheet.
    Sheet,
    /// A list, numbered or not. It has no header.
    List,
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub origin: Origin,
    /// What stood in rows above the header.
    pub titles: Vec<Line>,
    pub header: Option<Line>,
    pub body: Vec<Line>,
    pub width: usize,
    pub line: usize,
    /// The name by which a wiki links to it.
    pub anchor: Option<String>,
    /// The decimal mark that its file suggests, for numbers that do not show one.
    pub decimal_mark: Option<char>,
    pub former: Former,
}

impl Grid {
    /// Drops what is empty, and tells titles, header and body apart.
    pub fn new(origin: Origin, mut lines: Vec<Line>) -> Self {
        lines.retain(|line| line.filled().next().is_some());
        let mut grid = Self {
            origin,
            titles: Vec::new(),
            header: None,
            width: 0,
            line: lines.first().map_or(1, |line| line.number),
            body: lines,
            anchor: None,
            decimal_mark: None,
            former: Former::default(),
        };
        grid.drop_empty_columns();
        if origin != Origin::List && grid.width <= WIDEST {
            grid.part_header();
            grid.drop_empty_columns();
        }
        grid
    }

    /// Takes the titles and the header for rows after all.
    pub fn demote_header(&mut self) {
        if self.header.is_some() {
            self.former.dropped.pop();
        }
        let above = self.titles.drain(..).chain(self.header.take());
        self.body.splice(..0, above.collect::<Vec<_>>());
    }

    fn drop_empty_columns(&mut self) {
        let mut used = Vec::new();
        for line in self.header.iter().chain(&self.body) {
            used.resize(used.len().max(line.cells.len()), false);
            for (used, cell) in used.iter_mut().zip(&line.cells) {
                *used |= !cell.is_empty();
            }
        }
        for line in self.header.iter_mut().chain(&mut self.body) {
            let mut used = used.iter();
            line.cells.retain(|_| used.next() == Some(&true));
        }
        self.width = used.iter().filter(|&&used| used).count();
    }

    fn part_header(&mut self) {
        let lines = &self.body;
        let above = || {
            let rows = lines
                .iter()
                .take(PREAMBLE.min(lines.len().saturating_sub(1)));
            rows.take_while(|line| !number::is_rollable(line.cell(0)))
        };
        let heads = |at: usize, line: &Line| {
            let mut columns = line.cells.iter().enumerate();
            columns.any(|(column, cell)| {
                heading::heads_keys(cell) && holds_numbers(&lines[at + 1..], column)
            })
        };
        let lone = |line: &Line| self.width > 1 && line.filled().count() == 1;
        let titles = above().take_while(|line| lone(line)).count();
        let named = above().enumerate().filter(|&(at, line)| heads(at, line));
        let named = named
            .map(|(at, line)| (lone(line), at))
            .min()
            .map(|(_, at)| at);
        let (start, has_header) = match named {
            // A title may name the dice too, with the header below it.
            Some(at) if at < titles && above().count() > titles => (titles, true),
            Some(at) => (at, true),
            None => (
                titles,
                lines
                    .get(titles)
                    .is_some_and(|line| self.is_header(line, &lines[titles + 1..])),
            ),
        };
        self.titles = self.body.drain(..start).collect();
        self.header = has_header.then(|| self.body.remove(0));
        if self.width == 1
            && self.origin != Origin::Headed
            && heading::heads_results(self.heading(0))
            && !holds_numbers(&self.body, 0)
        {
            self.former.dropped.push(0);
        }
    }

    fn is_header(&self, line: &Line, rest: &[Line]) -> bool {
        let numeric = |column| number::is_rollable(line.cell(column));
        let Some(next) = rest.first() else {
            return !numeric(0) && line.filled().any(|cell| heading::heads_keys(cell));
        };
        if numeric(0) || number::is_date(line.cell(0)) {
            return !number::is_rollable(next.cell(0))
                && line.filled().all(|cell| number::is_rollable(cell));
        }
        let above_numbers = |column| !numeric(column) && holds_numbers(rest, column);
        self.origin == Origin::Headed
            || self.width == 1 && heading::heads_results(line.cell(0))
            || die::in_header(line.cell(0)).is_some() && line.cell(0).len() < 12
            || (0..self.width).any(above_numbers) && number::key(line.cell(0)).is_none()
            || self.width > 1
                && !(0..self.width).any(|column| numeric(column) && holds_numbers(rest, column))
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header
            .as_ref()
            .map_or("", |header| header.cell(column))
    }

    /// A grid of some of its lines and columns.
    pub fn select(&self, lines: &[Line], columns: &[usize]) -> Self {
        let pick = |line: &Line| Line::new(line.number, columns.iter().map(|&at| line.cell(at)));
        let lines = lines.iter().map(pick);
        Self {
            titles: Vec::new(),
            header: self.header.as_ref().map(pick),
            body: lines.filter(|line| !line.first().is_empty()).collect(),
            width: columns.len(),
            anchor: self.anchor.clone(),
            former: self.former.clone(),
            ..*self
        }
    }

    /// A column's keys, from the top.
    pub fn keys(&self, column: usize) -> Vec<Key> {
        self.body
            .iter()
            .filter_map(|line| number::key(line.cell(column)))
            .collect()
    }

    /// Adds the rows of a grid that goes on where this one stops, or else gives it back.
    pub fn extend(&mut self, next: Self) -> Option<Self> {
        let edge = |line: Option<&Line>| number::key(line?.cell(0))?.bounds();
        let goes_on = edge(self.body.last()).zip(edge(next.body.first()));
        let same = next.header.is_none()
            || (0..self.width).all(|column| self.heading(column) == next.heading(column));
        let retitled = next
            .titles
            .first()
            .is_some_and(|title| !says_continued(title.first()));
        let apart = retitled || heading::heads_weights(self.heading(0));
        if same
            && !apart
            && (self.origin == Origin::List) == (next.origin == Origin::List)
            && self.width == next.width
            && goes_on.is_some_and(|(last, first)| first.0 > last.1)
        {
            self.body.extend(next.body);
            return None;
        }
        Some(next)
    }
}

/// Whether most of what a column holds is keys or weights, or dates that were keys once.
pub fn holds_numbers(lines: &[Line], column: usize) -> bool {
    let cells = lines.iter().map(|line| line.cell(column));
    let (mut filled, mut numbers, mut dashes) = (0, 0, 0);
    for cell in cells.filter(|cell| !cell.is_empty()).take(200) {
        filled += 1;
        match number::key(cell) {
            Some(key) if key == Key::NEVER => dashes += 1,
            Some(_) => numbers += 1,
            None => numbers += usize::from(number::weight(cell).is_some() || number::is_date(cell)),
        }
    }
    numbers > 0 && (numbers + dashes) * 2 > filled
}

/// The first and last totals of keys that follow each other with no gap or overlap.
pub fn partition(keys: &[Key]) -> Option<(i64, i64)> {
    let mut spans = keys.iter().filter_map(Key::bounds);
    let first = spans.next()?;
    spans.try_fold(first, |(low, high), next| {
        (high.checked_add(1) == Some(next.0)).then_some((low, next.1))
    })
}

/// Whether a title says that its table goes on from the one before.
pub fn says_continued(title: &str) -> bool {
    title.to_lowercase().contains("(cont")
}
