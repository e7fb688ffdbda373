//! The results of `table`.

use dice::{Fraction, Seed};
use serde::Serialize;
use tables::ProblemKind;

/// Which table a result is about.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableHeading {
    /// The table's number, from 1, across the files given.
    pub index: usize,
    /// Its name.
    pub name: String,
    /// The dice that are rolled on it.
    pub die: String,
    /// Whether the dice were inferred from the rows.
    pub inferred: bool,
    /// Whether its rows have weights, rather than ranges.
    pub weighted: bool,
    /// The headings of its columns.
    pub columns: Vec<String>,
    /// The file that it is in.
    pub file: String,
    /// Its line there, if that is known.
    pub line: Option<usize>,
}

/// One table of `table list`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableListed {
    /// The table.
    #[serde(flatten)]
    pub heading: TableHeading,
    /// How many rows it has.
    pub rows: usize,
    /// The format that its file was read as.
    pub format: String,
}

/// One roll of `table roll`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableRolled {
    /// The result.
    #[serde(flatten)]
    pub rolled: tables::Rolled,
    /// The seed that gives these rolls again; null if the faces were given.
    pub seed: Option<Seed>,
}

/// The result of `table odds`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableOdds {
    /// The table.
    #[serde(flatten)]
    pub heading: TableHeading,
    /// Its rows in key order, or if `nested` was asked for, the rows at which its links end.
    pub rows: Vec<RowOdds>,
    /// The probability that is not listed, where the dice are open-ended.
    pub tail: f64,
    /// What qualifies these figures, such as how the table was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A row and its chance.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RowOdds {
    /// The row, as written.
    pub text: String,
    /// Its chance; or how often it comes up on average, where one roll can give it twice.
    pub p: f64,
    /// The same as a fraction.
    pub exact: Fraction,
    /// The totals that give it.
    pub key: String,
    /// The number of the table that it is in.
    pub index: usize,
}

/// One problem that `table check` found.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableFlaw {
    /// Its kind.
    pub kind: ProblemKind,
    /// The file that it is in.
    pub file: String,
    /// Its line there, if that is known.
    pub line: Option<usize>,
    /// The number of the table that has it, if one does.
    pub index: Option<usize>,
    /// The problem, in words.
    pub message: String,
}
