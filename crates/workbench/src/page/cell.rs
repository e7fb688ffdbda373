use dice::Fraction;
use serde::{Deserialize, Serialize};

use crate::text::{clean_line, inert, number, percent};

/// The width of a full bar, in columns.
const BAR_WIDTH: f64 = 30.0;

/// One value of a grid. A person gets it rounded, and CSV gets all its digits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cell {
    /// Words.
    Text(String),
    /// Words that may be cut short where there is little room.
    Prose(String),
    /// A whole number.
    Whole(i128),
    /// Any other number.
    Number(f64),
    /// A probability, shown as a percentage.
    Chance(f64),
    /// A fraction.
    Exact(Fraction),
    /// A bar, from 0 for none to 1 for the full width. CSV leaves its column out.
    Bar(f64),
    /// Nothing.
    Empty,
}

impl Cell {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn whole(value: impl TryInto<i128>) -> Self {
        value.try_into().map_or(Self::Empty, Self::Whole)
    }

    pub(crate) fn exact(fraction: Option<Fraction>) -> Self {
        fraction.map_or(Self::Empty, Self::Exact)
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Number(_) | Self::Chance(_))
    }

    /// The cell as a person is shown it.
    pub fn for_person(&self) -> String {
        match self {
            Self::Text(text) | Self::Prose(text) => clean_line(text),
            Self::Whole(value) => value.to_string(),
            // What is left of floats that cancel is no figure.
            Self::Number(value) if value.abs() < 1e-13 => "0".into(),
            Self::Number(value) => number(*value),
            Self::Chance(chance) => percent(*chance),
            Self::Exact(fraction) => fraction.to_string(),
            Self::Bar(share) => bar(*share),
            Self::Empty => String::new(),
        }
    }

    pub(super) fn for_spreadsheet(&self) -> String {
        match self {
            Self::Text(text) | Self::Prose(text) => inert(text),
            Self::Number(value) | Self::Chance(value) => value.to_string(),
            other => other.for_person(),
        }
    }
}

fn bar(share: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * BAR_WIDTH * 8.0).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
