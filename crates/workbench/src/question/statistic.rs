//! One figure that sums up a distribution.

use std::{collections::BTreeSet, fmt, str::FromStr};

use dice::Fraction;
use serde_json::Value;

use crate::{
    column::{Column, Reading, Span},
    problem::{Advice, Failure, Outcome, Problem},
    results::Amount,
    text::words_of,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Statistic {
    Mean,
    /// The mean of a test, which is 1 for a success and 0 for a failure.
    Success,
    Deviation,
    Percentile(u64),
    Min,
    Max,
    /// The chance of a total or a word, or of any of several, as they were typed.
    Chance(Reading, String),
}

/// The most outcomes that an error offers in place of a mistyped one.
const MOST_SUGGESTED: usize = 20;

const NAMES: [&str; 9] = [
    "mean",
    "deviation",
    "median",
    "min",
    "max",
    "percentile=N",
    "at-least=N",
    "at-most=N",
    "exactly=N",
];

impl FromStr for Statistic {
    type Err = Failure;

    fn from_str(text: &str) -> Outcome<Self> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        Ok(match (name.trim(), value.trim()) {
            ("mean", "") => Self::Mean,
            ("deviation", "") => Self::Deviation,
            ("median", "") => Self::Percentile(50),
            ("min", "") => Self::Min,
            ("max", "") => Self::Max,
            (_, "") => return Err(Problem::no_such("statistic", text, &NAMES).into()),
            ("percentile", share) => match share.parse() {
                Ok(share @ 0..=100) => Self::Percentile(share),
                _ => return Err(Failure::new("a percentile is a whole number from 0 to 100")),
            },
            ("at-least", total) => Self::Chance(Reading::AtLeast, total.into()),
            ("at-most", total) => Self::Chance(Reading::AtMost, total.into()),
            ("exactly", outcome) => Self::Chance(Reading::Exactly, outcome.into()),
            _ => return Err(Problem::no_such("statistic", text, &NAMES).into()),
        })
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mean => f.write_str("mean"),
            Self::Success => f.write_str("chance"),
            Self::Deviation => f.write_str("standard deviation"),
            Self::Percentile(50) => f.write_str("median"),
            Self::Percentile(share) => write!(f, "percentile {share}"),
            Self::Min => f.write_str("lowest total"),
            Self::Max => f.write_str("highest total"),
            Self::Chance(Reading::Exactly, wanted) => {
                let outcomes: Vec<&str> = alternatives(wanted).collect();
                write!(f, "chance of {}", outcomes.join(" or "))
            }
            Self::Chance(reading, total) => write!(f, "chance of {} {total}", reading.name()),
        }
    }
}

impl Statistic {
    /// What is taken when none is asked for.
    pub fn usual(is_test: bool) -> Self {
        if is_test { Self::Success } else { Self::Mean }
    }

    pub fn is_chance(&self) -> bool {
        matches!(self, Self::Success | Self::Chance(..))
    }

    /// If it is the chance of a word that is not among these outcomes, says so.
    pub fn stray_in(&self, column: &Column) -> Option<Problem> {
        let (Self::Chance(Reading::Exactly, wanted), Some(words)) = (self, &column.words) else {
            return None;
        };
        let words: Vec<String> = words.iter().map(words_of).collect();
        let is_stray = |name: &&str| !words.iter().any(|word| word == name);
        let stray = alternatives(wanted).find(is_stray);
        let stray = stray.filter(|_| is_stray(&wanted.as_str()))?;
        Some(Problem::no_such(
            "outcome",
            stray,
            &words[..words.len().min(MOST_SUGGESTED)],
        ))
    }

    pub fn of(&self, column: &Column) -> Outcome<Amount> {
        let odds = &column.odds;
        let total = |total: Option<&i64>| match total {
            Some(&total) => Ok(Amount::new(total as f64, None)),
            None => Err(Failure::new(format!(
                "the roll is open-ended, and has no {self}"
            ))),
        };
        match self {
            Self::Chance(reading, wanted) => chance(column, *reading, wanted),
            _ if column.words.is_some() => Err(not_numbers(self)),
            Self::Mean | Self::Success => Ok(Amount::new(odds.mean(), column.mean_exact())),
            Self::Deviation => Ok(Amount::new(odds.standard_deviation(), None)),
            Self::Percentile(share) => total(odds.quantile(*share, 100)),
            Self::Min => total(odds.min()),
            Self::Max => total(odds.max()),
        }
    }
}

fn not_numbers(figure: impl fmt::Display) -> Failure {
    let problem = Problem::new(format!(
        "the outcomes are not numbers, and have no {figure}"
    ));
    let advice = Advice::option("stat exactly=OUTCOME", "takes the chance of one");
    problem.advise(advice).into()
}

/// The outcomes in `success,raise`. One that is a list has commas of its own.
fn alternatives(wanted: &str) -> impl Iterator<Item = &str> {
    let is_list = wanted.starts_with('[');
    wanted.split(move |c| c == ',' && !is_list).map(str::trim)
}

/// The chance of any of the wanted outcomes, or of a number that is at least or at most the one.
fn chance(column: &Column, reading: Reading, wanted: &str) -> Outcome<Amount> {
    let total = |text: &str| {
        // Of `1,000` the second part is no total.
        let is_padded = text.len() > 1 && text.starts_with('0');
        let total = text.parse::<i64>().ok().filter(|_| !is_padded);
        total.ok_or_else(|| Failure::new(format!("`{wanted}` is not a total: write plain digits")))
    };
    let (reading, totals): (Reading, BTreeSet<i64>) = match (&column.words, reading) {
        (None, Reading::Exactly) => (
            reading,
            alternatives(wanted).map(total).collect::<Outcome<_>>()?,
        ),
        (None, _) => (reading, [total(wanted)?].into()),
        (Some(words), _) => {
            let bound = match reading {
                Reading::Exactly => 0,
                _ if words.iter().any(Value::is_i64) => total(wanted)?,
                _ => return Err(not_numbers(format!("chance of {} a total", reading.name()))),
            };
            let is_one_word = words.iter().any(|word| words_of(word) == wanted);
            let is_wanted = |word: &Value| match reading {
                Reading::Exactly if is_one_word => words_of(word) == wanted,
                Reading::Exactly => alternatives(wanted).any(|name| name == words_of(word)),
                Reading::AtLeast => word.as_i64().is_some_and(|number| number >= bound),
                Reading::AtMost => word.as_i64().is_some_and(|number| number <= bound),
            };
            let places = (0..).zip(words).filter(|(_, word)| is_wanted(word));
            (Reading::Exactly, places.map(|(place, _)| place).collect())
        }
    };
    let spans: Vec<Span> = totals.into_iter().map(|total| (total, total)).collect();
    let mut fractions = column.fractions(reading, &spans).into_iter();
    let exact = fractions.try_fold(Fraction::ZERO, |sum, more| Some(sum + more?));
    let floats = column.floats(reading, &spans);
    Ok(Amount::new(
        floats.iter().fold(0.0, |sum, p| sum + p),
        exact,
    ))
}
