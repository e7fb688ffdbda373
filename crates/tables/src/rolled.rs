//! Rolling on a text table and on whatever its rows lead to.

use std::{borrow::Cow, cell::RefCell, collections::BTreeMap, fmt};

use dice::{Distribution, Expr, Fault, Roll, RollError, Roller};

use crate::{
    Book, Draw, Drawn, Draws, Duplicates, Entry, Hit, Limits, Link, Part, Query, Text,
    draw::LazyDeck, text_table::join_cells,
};

/// A result, with the path of rolls that led to it. Everything in it has been rolled once, for good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rolled {
    /// The table's name.
    pub table: String,
    /// The dice, with any modifier.
    pub dice: String,
    /// The total, with any modifier.
    pub total: i64,
    /// The totals before it, which fell in a gap or on a row that could not be taken.
    pub missed: Vec<i64>,
    /// The whole result, with its dice and links rolled.
    pub text: String,
    /// The rows that were hit: one, unless rows overlap.
    pub rows: Vec<RolledRow>,
    /// The inline dice of those rows, in order.
    pub inline: Vec<InlineRoll>,
    /// The rolls that the links of those rows led to, in order.
    pub nested: Vec<Rolled>,
    /// What could not be rolled, here or in a nested roll.
    pub warnings: Vec<String>,
}

/// A row that a roll hit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RolledRow {
    /// Its index in the table, from 0.
    pub index: usize,
    /// The totals on which it comes up.
    pub key: String,
    /// All its cells, as written.
    pub cells: Vec<String>,
    /// The cells that were asked for, with their dice and links rolled.
    pub results: Vec<String>,
}

/// Dice in a row's text, and what they gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct InlineRoll {
    /// The dice.
    pub dice: String,
    /// Their total.
    pub total: i64,
}

impl Book {
    /// Rolls on a table, and on every table that its row links to.
    ///
    /// Rows taken from tables without replacement are added to `draws`, unless the roll fails.
    ///
    /// # Example: draw without repeats
    ///
    /// ```
    /// # #[cfg(feature = "list")] {
    /// use tables::{Book, Draws, Query, dice::Seeded};
    ///
    /// let mut book = Book::new();
    /// book.read("names.txt", "Ash\nBirch\nCedar")?;
    /// let (mut query, mut draws, mut dice) = (Query::new(0), Draws::new(), Seeded::new(7));
    /// query.no_repeats = true;
    ///
    /// let mut draw = || book.roll(&query, &mut draws, &mut dice).map(|rolled| rolled.text);
    /// let mut names = [draw()?, draw()?, draw()?];
    /// names.sort();
    /// assert_eq!(names, ["Ash", "Birch", "Cedar"]);
    /// assert!(draw().is_err());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die. A [`Fault`] if the query names no table, its total
    /// falls in a gap, no row is left to draw, or the result passes the query's
    /// [limits](crate::Limits).
    pub fn roll<R: Roller + ?Sized>(
        &self,
        query: &Query,
        draws: &mut Draws,
        dice: &mut R,
    ) -> Result<Rolled, RollError<R::Error>> {
        Expansion::new(self, query.limits, draws, dice).roll(query)
    }

    /// [`roll`](Self::roll) again and again, without end. It gives the same results, and is quicker
    /// at drawing most of a long table.
    pub fn rolls<'a, R: Roller + ?Sized>(
        &'a self,
        query: &'a Query,
        draws: &'a mut Draws,
        dice: &'a mut R,
    ) -> impl Iterator<Item = Result<Rolled, RollError<R::Error>>> {
        let mut expansion = Expansion::new(self, query.limits, draws, dice);
        std::iter::repeat_with(move || expansion.roll(query))
    }
}

/// Where the dice put one roll.
struct Landing {
    dice: String,
    total: i64,
    missed: Vec<i64>,
    rows: Vec<usize>,
}

impl Landing {
    fn given(draw: Draw<'_, Entry>, total: i64, modifier: i64) -> Result<Self, Fault> {
        Ok(Self {
            dice: draw.to_string(),
            total: total.saturating_add(modifier),
            missed: Vec::new(),
            rows: draw.given(total)?.collect(),
        })
    }

    fn roll<R: Roller + ?Sized>(
        draw: Draw<'_, Entry>,
        name: &str,
        deck: Option<&LazyDeck>,
        dice: &mut R,
    ) -> Result<Self, RollError<R::Error>> {
        let totals = RefCell::default();
        let hit = Watched {
            draw,
            deck,
            totals: &totals,
        }
        .roll_for(name, dice)?;
        let mut missed = totals.into_inner();
        Ok(Self {
            dice: draw.to_string(),
            // A solver picks the hit and throws no dice.
            total: missed.pop().unwrap_or_else(|| draw.total_of(hit)),
            missed,
            rows: draw.hits(hit).map(|(row, _)| row).collect(),
        })
    }
}

/// A draw that keeps each total that it throws.
struct Watched<'a> {
    draw: Draw<'a, Entry>,
    deck: Option<&'a LazyDeck>,
    totals: &'a RefCell<Vec<i64>>,
}

impl fmt::Display for Watched<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw.fmt(f)
    }
}

impl Roll for Watched<'_> {
    type Outcome = Hit;

    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<Hit, RollError<R::Error>> {
        let keep = |total| self.totals.borrow_mut().push(total);
        self.draw.throw_telling(dice, self.deck, keep)
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution<Hit>>, Fault> {
        self.draw.distribution()
    }
}

struct Expansion<'a, R: ?Sized> {
    book: &'a Book,
    draws: &'a mut Draws,
    dice: &'a mut R,
    /// The tables and rows that this result has added to `draws`.
    taken: Vec<(usize, usize)>,
    /// The decks of the tables that have been drawn from, in step with `draws`.
    decks: BTreeMap<usize, LazyDeck>,
    left: Limits,
    limits: Limits,
}

impl<'a, R: Roller + ?Sized> Expansion<'a, R> {
    fn new(book: &'a Book, limits: Limits, draws: &'a mut Draws, dice: &'a mut R) -> Self {
        Self {
            book,
            draws,
            dice,
            taken: Vec::new(),
            decks: BTreeMap::new(),
            left: limits,
            limits,
        }
    }

    fn roll(&mut self, query: &Query) -> Result<Rolled, RollError<R::Error>> {
        let draw = query.draw(self.book, self.draws)?;
        let (handle, deck) = (self.book.handle(query.table), self.decks.get(&query.table));
        let landing = match query.total {
            Some(total) => Landing::given(draw, total, query.modifier)?,
            None => Landing::roll(draw, handle, deck, self.dice)?,
        };
        self.left = self.limits;
        self.taken.clear();
        if query.no_repeats {
            self.take(query.table, &landing);
        }
        let rolled = self.expand(query.table, landing, query.column, " | ");
        if rolled.is_err() {
            self.decks.clear();
            for &(table, row) in &self.taken {
                self.draws.get_mut(self.book.handle(table)).remove(row);
            }
        }
        rolled
    }

    fn take(&mut self, table: usize, landing: &Landing) {
        let drawn = self.draws.get_mut(self.book.handle(table));
        let deck = self.decks.entry(table).or_default();
        for &row in landing.rows.iter().filter(|&&row| drawn.insert(row)) {
            self.taken.push((table, row));
            if let Some(Some(deck)) = deck.get_mut() {
                deck.remove(row);
            }
        }
    }

    fn past(&self, table: usize, limit: fmt::Arguments<'_>) -> Fault {
        let name = self.book.handle(table);
        Fault::other(format!(
            "the result passed the limit of {limit} at the table {name:?}; check for a loop of links"
        ))
    }

    fn expand(
        &mut self,
        index: usize,
        landing: Landing,
        column: Option<usize>,
        gap: &str,
    ) -> Result<Rolled, RollError<R::Error>> {
        let (table, limits) = (&self.book.tables()[index], self.limits);
        self.left.rolls = self
            .left
            .rolls
            .checked_sub(1)
            .ok_or_else(|| self.past(index, format_args!("{} rolls", limits.rolls)))?;
        if !table.replacement {
            self.take(index, &landing);
        }
        let mut rolled = Rolled {
            table: table.name.clone(),
            dice: landing.dice,
            total: landing.total,
            missed: landing.missed,
            text: String::new(),
            rows: Vec::new(),
            inline: Vec::new(),
            nested: Vec::new(),
            warnings: Vec::new(),
        };
        for row_index in landing.rows {
            let row = &table.table.rows()[row_index];
            let mut results = Vec::new();
            for cell in row.value.column(column) {
                results.push(self.cell(cell, (index, row_index), &mut rolled)?);
            }
            let cells: Vec<_> = row.value.cells.iter().map(Text::as_written).collect();
            let size = cells
                .iter()
                .chain(&results)
                .map(|text| text.len() + 1)
                .sum();
            self.left.text = self
                .left
                .text
                .checked_sub(size)
                .ok_or_else(|| self.past(index, format_args!("{} bytes", limits.text)))?;
            rolled.rows.push(RolledRow {
                index: row_index,
                key: row.key.to_string(),
                cells,
                results,
            });
        }
        let rows = rolled.rows.iter().map(|row| join_cells(&row.results, gap));
        rolled.text = join_cells(rows, "; ");
        Ok(rolled)
    }

    /// `place` is the table and row that hold the cell.
    fn cell(
        &mut self,
        cell: &Text,
        place: (usize, usize),
        rolled: &mut Rolled,
    ) -> Result<String, RollError<R::Error>> {
        let mut stages = Vec::new();
        for parts in cell.parts().split(|part| *part == Part::Then) {
            let mut text = String::new();
            for part in parts {
                match part {
                    Part::Words(words) => text += words,
                    Part::Dice(dice) => text += &self.inline(dice, rolled)?,
                    Part::Link(link) => match self.book.follow(place.0, link) {
                        Some(to) => text += &self.link(link, to, place, rolled)?,
                        None if link.optional && !stages.is_empty() => {}
                        None => match link.as_dice() {
                            Some(dice) => text += &self.inline(&dice, rolled)?,
                            None => text += rolled.missing(link),
                        },
                    },
                    Part::Then => {}
                }
            }
            stages.push(text);
        }
        Ok(join_cells(stages, " → "))
    }

    fn inline(&mut self, dice: &Expr, rolled: &mut Rolled) -> Result<String, RollError<R::Error>> {
        match dice.roll_for(rolled.table.as_str(), self.dice) {
            Ok(total) => {
                let dice = dice.to_string();
                rolled.inline.push(InlineRoll { dice, total });
                Ok(total.to_string())
            }
            Err(RollError::Fault(fault)) => {
                rolled.warn(format!("{dice} could not be rolled: {fault}"));
                Ok(format!("[[{dice}]]"))
            }
            Err(error) => Err(error),
        }
    }

    /// One of a link's rolls, after it has `seen` some rows; `None` if no row is left.
    fn land(
        &mut self,
        link: &Link,
        to: usize,
        seen: &Drawn,
    ) -> Result<Option<Landing>, RollError<R::Error>> {
        let handle = self.book.handle(to);
        let mut barred = Cow::Borrowed(self.draws.get(handle));
        let mut deck = self.decks.get(&to);
        if link.duplicates == Duplicates::Reroll && seen.rows().any(|row| !barred.contains(row)) {
            barred.to_mut().extend(seen.rows());
            deck = None;
        }
        let draw = self.book.tables()[to].table.without(&barred);
        let draw = link.dice.as_ref().map_or(draw, |dice| draw.on(dice));
        if !barred.is_empty() && draw.is_exhausted() {
            return Ok(None);
        }
        Landing::roll(draw, handle, deck, self.dice).map(Some)
    }

    fn link(
        &mut self,
        link: &Link,
        to: usize,
        place: (usize, usize),
        rolled: &mut Rolled,
    ) -> Result<String, RollError<R::Error>> {
        let (table, handle) = (&self.book.tables()[to], self.book.handle(to));
        let depth = self.limits.depth;
        self.left.depth = self
            .left
            .depth
            .checked_sub(1)
            .ok_or_else(|| self.past(to, format_args!("{depth} nested links")))?;
        let column = link.column.as_ref().and_then(|name| table.column(name));
        if let (Some(name), None) = (&link.column, column) {
            rolled.warn(format!("the table {handle:?} has no column {name:?}"));
        }
        let reroll = link.duplicates == Duplicates::Reroll;
        let mut seen = Drawn::from_iter((reroll && to == place.0).then_some(place.1));
        let mut results = Vec::new();
        for _ in 0..link.times {
            let Some(landing) = self.land(link, to, &seen)? else {
                rolled.warn(format!("the table {handle:?} has no rows left"));
                results.extend(results.is_empty().then(|| link.caption().to_owned()));
                break;
            };
            let again = landing.rows.iter().any(|&row| seen.contains(row));
            seen.extend(landing.rows.iter().copied());
            let nested = self.expand(to, landing, column, ", ")?;
            let worse = again && link.duplicates == Duplicates::MakeItWorse;
            results.push(nested.text.clone() + if worse { " (again: make it worse)" } else { "" });
            for warning in &nested.warnings {
                rolled.warn(warning.clone());
            }
            rolled.nested.push(nested);
        }
        self.left.depth += 1;
        Ok(join_cells(results, "; "))
    }
}

impl Rolled {
    /// The words that stand for a link to a table that is not there.
    fn missing<'a>(&mut self, link: &'a Link) -> &'a str {
        if !link.optional {
            self.warn(link.why_missing());
        }
        link.caption()
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
