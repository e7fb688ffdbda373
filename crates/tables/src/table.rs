use std::{borrow::Cow, fmt, ops::Index, sync::OnceLock};

use dice::{Distribution, Expr, Fault, Fraction, Roll, RollError, Roller, Sides};

use crate::{Draw, Drawn, Key, bands::Bands};

/// A random table whose rows hold a `T`.
///
/// It is a [`Roll`] whose outcome is a [`Hit`], so a solver sees one branch for each row. Index the
/// table with the hit to get the row's value. A total past either end takes the nearest row, and
/// one in a gap is rolled again; [`check`](Self::check) reports both.
///
/// With the `serde` feature it is stored like this, with `weight = 3` in place of each `roll` and
/// no `dice` for a weighted table:
///
/// ```toml
/// dice = "2d6"
/// rows = [
///     { roll = "2-6", result = "wary" },
///     { roll = 7, result = "bored" },
///     { roll = "8+", result = "warm" },
/// ]
/// ```
#[derive(Clone)]
pub struct Table<T> {
    dice: Expr,
    /// The die of a weighted table, whose keys are the running sums of its weights.
    pub(crate) weighted: Option<Sides>,
    /// The dice, if they are one plain die, which is quicker to throw than an expression.
    pub(crate) die: Option<Sides>,
    /// How many rows hold a face of that plain die. With fewer drawn, some row is surely left.
    pub(crate) on_die: usize,
    rows: Vec<Row<T>>,
    overlaps: bool,
    ends: Ends,
    pub(crate) bands: Bands,
    odds: OnceLock<Result<Distribution<Hit>, Fault>>,
}

/// A row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<T> {
    /// The totals on which it comes up.
    pub key: Key,
    /// What it holds.
    pub value: T,
}

/// What happens to a rolled total below the first row or above the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Ends {
    /// It takes the nearest row.
    #[default]
    Nearest,
    /// It is rolled again, as in Foundry.
    Reroll,
}

/// Where a roll landed: on one row, or on several that overlap.
///
/// It means something only to the table that gave it; another table may panic on it, as a slice
/// does on an index that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hit {
    pub(crate) row: u32,
    /// One more than the band, if several rows hold it; otherwise 0, so that a row's hits are all equal.
    pub(crate) shared: u32,
}

impl Hit {
    pub(crate) fn shared_band(self) -> Option<usize> {
        (self.shared as usize).checked_sub(1)
    }

    /// The index of the row, from 0; of the first, if there are several.
    #[inline]
    pub fn row(self) -> usize {
        self.row as usize
    }
}

/// Why rows do not make a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There are no rows, or none has a total or a weight.
    #[error("the table has no row that can be rolled")]
    Empty,
    /// The weights, or the rows, number more than a die can have sides.
    #[error("the table's rows or weights add up to over {}", u32::MAX)]
    TooLarge,
}

impl<T> Table<T> {
    /// A table on these dice, from each row's key and value.
    ///
    /// # Example: look up a reaction roll
    ///
    /// ```
    /// use tables::Table;
    ///
    /// let rows = [((..=6).into(), "wary"), ((7..).into(), "warm")];
    /// let reaction = Table::new("2d6".parse()?, rows)?;
    /// assert_eq!(reaction[reaction.at(9).unwrap()], "warm");
    /// assert_eq!(reaction.plus(-1).odds()?[0].to_string(), "7/12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TableError::Empty`] if no row holds a total, and [`TableError::TooLarge`] if there are
    /// more rows than a `u32` counts.
    pub fn new(dice: Expr, rows: impl IntoIterator<Item = (Key, T)>) -> Result<Self, TableError> {
        let rows = rows.into_iter().map(|(key, value)| Row { key, value });
        let rows: Vec<Row<T>> = rows.collect();
        u32::try_from(rows.len()).map_err(|_| TableError::TooLarge)?;
        let sides = dice
            .bounds()
            .max
            .and_then(|max| Sides::new(max.try_into().ok()?));
        let die = sides.filter(|&sides| plain_die(sides).as_ref() == Some(&dice));
        let top = die.map_or(0, |die| i64::from(die.get()));
        let holds_face = |row: &&Row<T>| {
            let mut ranges = row.key.ranges();
            ranges.any(|range| *range.start().max(&1) <= *range.end().min(&top))
        };
        Ok(Self {
            die,
            on_die: rows.iter().filter(holds_face).count(),
            dice,
            weighted: None,
            bands: Bands::new(&mut rows.iter().map(|row| &row.key)).ok_or(TableError::Empty)?,
            rows,
            overlaps: false,
            ends: Ends::default(),
            odds: OnceLock::new(),
        })
    }

    /// A table in which each row is as likely as its weight. Its die has a side for each point.
    ///
    /// # Example: make a table of loot
    ///
    /// ```
    /// use tables::{Table, dice::{Roll, Scripted}};
    ///
    /// let loot = Table::weighted([(3, "copper"), (2, "silver"), (1, "gold")])?;
    /// assert_eq!(loot.odds()?[1].to_string(), "1/3");
    /// assert_eq!(loot[loot.roll(&mut Scripted::new([6]))?], "gold");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TableError::Empty`] if no row has a weight, and [`TableError::TooLarge`] if the weights
    /// add up to more than a die can have sides.
    pub fn weighted(rows: impl IntoIterator<Item = (u32, T)>) -> Result<Self, TableError> {
        let mut sum = 0_u32;
        let mut keyed = Vec::new();
        for (weight, value) in rows {
            let low = i64::from(sum) + 1;
            sum = sum.checked_add(weight).ok_or(TableError::TooLarge)?;
            keyed.push((Key::from(low..=sum.into()), value));
        }
        let sides = Sides::new(sum).ok_or(TableError::Empty)?;
        let mut table = Self::new(plain_die(sides).ok_or(TableError::TooLarge)?, keyed)?;
        (table.weighted, table.die) = (Some(sides), Some(sides));
        Ok(table)
    }

    /// Says whether rows overlap on purpose, so that [`check`](Self::check) passes over it. Either
    /// way, a roll hits every row that holds its total.
    pub fn with_overlaps(self, overlaps: bool) -> Self {
        Self { overlaps, ..self }
    }

    /// Sets what happens to a rolled total past either end.
    pub fn with_ends(self, ends: Ends) -> Self {
        let odds = OnceLock::new();
        Self { ends, odds, ..self }
    }

    /// The same table with other values, such as ids turned into what they name.
    pub fn map_rows<'a, U>(&'a self, mut convert: impl FnMut(&'a T) -> U) -> Table<U> {
        let rows = self.rows.iter().map(|row| Row {
            key: row.key.clone(),
            value: convert(&row.value),
        });
        Table {
            dice: self.dice.clone(),
            weighted: self.weighted,
            die: self.die,
            on_die: self.on_die,
            rows: rows.collect(),
            overlaps: self.overlaps,
            ends: self.ends,
            bands: self.bands.clone(),
            odds: self.odds.clone(),
        }
    }

    /// The dice that the table is rolled on.
    pub fn dice(&self) -> &Expr {
        &self.dice
    }

    /// The rows, in the order given.
    pub fn rows(&self) -> &[Row<T>] {
        &self.rows
    }

    /// The rows' values, in the order given.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> {
        self.rows.iter().map(|row| &row.value)
    }

    /// Each row's weight, if the table was made from weights.
    pub fn weights(&self) -> Option<impl Iterator<Item = u32>> {
        let width = |(low, high): (i64, i64)| (high - low + 1) as u32;
        let weights = self
            .rows
            .iter()
            .map(move |row| row.key.bounds().map_or(0, width));
        self.weighted.map(|_| weights)
    }

    /// Whether rows may overlap on purpose.
    pub fn overlaps(&self) -> bool {
        self.overlaps
    }

    /// Whether any total is held by more than one row, on purpose or not.
    pub(crate) fn shares_totals(&self) -> bool {
        (0..self.bands.len()).any(|band| self.bands.get(band).rows > 1)
    }

    /// What happens to a rolled total past either end.
    pub fn ends(&self) -> Ends {
        self.ends
    }

    /// The hit for a given total, or `None` in a gap. Past either end it is the nearest row.
    #[inline]
    pub fn at(&self, total: i64) -> Option<Hit> {
        Draw::from(self).at(total)
    }

    /// The index and value of every row of a hit.
    pub fn hits(&self, hit: Hit) -> impl Iterator<Item = (usize, &T)> {
        Draw::from(self).hits(hit)
    }

    /// The roll with a modifier added to its total.
    #[inline]
    pub fn plus(&self, modifier: i64) -> Draw<'_, T> {
        Draw::from(self).plus(modifier)
    }

    /// The roll among the rows that have not been drawn.
    #[inline]
    pub fn without<'a>(&'a self, drawn: &'a Drawn) -> Draw<'a, T> {
        Draw::from(self).without(drawn)
    }

    /// The roll on other dice than the table's own.
    #[inline]
    pub fn on<'a>(&'a self, dice: &'a Expr) -> Draw<'a, T> {
        Draw::from(self).on(dice)
    }

    /// The exact chance of each row, in the order of [`rows`](Self::rows).
    ///
    /// # Errors
    ///
    /// If the dice have no exact odds, or none of their totals is on the table.
    pub fn odds(&self) -> Result<Vec<Fraction>, Fault> {
        Draw::from(self).odds()
    }
}

/// The die with this many sides, never the digit dice that `d66` and its like mean.
pub(crate) fn plain_die(sides: Sides) -> Option<Expr> {
    let digits = sides.get().to_string();
    let repeats = digits.len() > 1 && digits.bytes().all(|digit| digit == digits.as_bytes()[0]);
    let text = if repeats {
        format!("d({digits})")
    } else {
        format!("d{digits}")
    };
    text.parse().ok()
}

impl<T> Index<Hit> for Table<T> {
    type Output = T;

    /// The value of the row that was hit; of the first, if there are several.
    #[inline]
    fn index(&self, hit: Hit) -> &T {
        &self.rows[hit.row()].value
    }
}

impl<T> Roll for Table<T> {
    type Outcome = Hit;

    #[inline(always)]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<Hit, RollError<R::Error>> {
        Draw::from(self).throw(dice)
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution<Hit>>, Fault> {
        let odds = self.odds.get_or_init(|| Draw::from(self).hit_odds());
        odds.as_ref().map(Cow::Borrowed).map_err(Fault::clone)
    }
}

/// A table prints as its dice.
impl<T> fmt::Display for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dice.fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({}) ", self.dice)?;
        let rows = self
            .rows
            .iter()
            .map(|row| (row.key.to_string(), &row.value));
        f.debug_map().entries(rows).finish()
    }
}

impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.dice, self.weighted, self.overlaps, self.ends)
            == (&other.dice, other.weighted, other.overlaps, other.ends)
            && self.rows == other.rows
    }
}

impl<T: Eq> Eq for Table<T> {}
