use std::collections::{BTreeMap, BTreeSet};

use dice::{Fault, Roll, RollError, Roller};

use crate::{Hit, Table};

/// The rows that have been drawn from one table, by their indexes from 0.
///
/// The table never changes, so one table serves any number of games, each with its own `Drawn`.
///
/// # Example: draw from a deck
///
/// ```
/// use tables::{Drawn, Table, dice::Scripted};
///
/// let deck = Table::weighted([(1, "sun"), (1, "moon"), (1, "star")])?;
/// let (mut drawn, mut dice) = (Drawn::new(), Scripted::new([2, 2, 3]));
/// assert_eq!(deck[drawn.draw(&deck, &mut dice)?], "moon");
/// assert_eq!(deck.without(&drawn).odds()?[0].to_string(), "1/2");
/// assert_eq!(deck[drawn.draw(&deck, &mut dice)?], "star");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(description = "The rows that have been drawn from a table, by their indexes from 0.")
)]
pub struct Drawn(BTreeSet<usize>);

impl Drawn {
    /// No rows.
    pub const fn new() -> Self {
        Self(BTreeSet::new())
    }

    /// Rolls among the rows that are left, and marks those of the hit as drawn.
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die, or a [`Fault`] if the dice fail or no row that is left
    /// can come up. Nothing is then marked.
    pub fn draw<T, R: Roller + ?Sized>(
        &mut self,
        table: &Table<T>,
        dice: &mut R,
    ) -> Result<Hit, RollError<R::Error>> {
        let hit = table.without(self).roll(dice)?;
        self.extend(table.hits(hit).map(|(row, _)| row));
        Ok(hit)
    }

    /// Marks a row as drawn, and says whether it was left before.
    pub fn insert(&mut self, row: usize) -> bool {
        self.0.insert(row)
    }

    /// Puts a row back, and says whether it had been drawn.
    pub fn remove(&mut self, row: usize) -> bool {
        self.0.remove(&row)
    }

    /// Whether the row has been drawn.
    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.0.contains(&row)
    }

    /// Whether every row is left.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The rows, in ascending order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().copied()
    }

    /// Fails if a row is not in the table, as when a saved state is loaded for another one.
    pub fn validate<T>(&self, table: &Table<T>) -> Result<(), Fault> {
        let end = table.rows().len() - 1;
        match self.0.last() {
            Some(&last) if last > end => Err(Fault::other(format!(
                "the row at index {last} is marked as drawn, but the table's last is at {end}"
            ))),
            _ => Ok(()),
        }
    }
}

impl Extend<usize> for Drawn {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, rows: I) {
        self.0.extend(rows);
    }
}

impl FromIterator<usize> for Drawn {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        Self(rows.into_iter().collect())
    }
}

/// The rows that have been drawn from the tables of a [`Book`](crate::Book), by each one's [handle](crate::Book::handle).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(description = "The rows that have been drawn from some tables.")
)]
pub struct Draws {
    /// The version of the format.
    #[cfg(feature = "serde")]
    version: crate::file::Version,
    /// The rows, by the name of their table.
    drawn: BTreeMap<String, Drawn>,
}

impl Draws {
    /// No rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rows drawn from one table.
    pub fn get(&self, handle: &str) -> &Drawn {
        self.drawn.get(handle).unwrap_or(crate::draw::NOTHING)
    }

    /// The rows drawn from one table, to change.
    pub fn get_mut(&mut self, handle: &str) -> &mut Drawn {
        self.drawn.entry(handle.into()).or_default()
    }
}
