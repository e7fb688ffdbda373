//! One distribution, of a roll or of a game, and the chances that can be read off it.

use dice::{Count, Distribution, Fault, Fraction};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::number;

/// Which chance is shown for a total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reading {
    /// The chance of that total.
    #[default]
    Exactly,
    /// The chance of that total or more.
    AtLeast,
    /// The chance of that total or less.
    AtMost,
}

impl Reading {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exactly => "chance",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        }
    }
}

/// The totals that share a row, from the lowest to the highest.
pub(crate) type Span = (i64, i64);

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The odds of the totals or, where there are `words`, of places in that list.
    pub odds: Distribution,
    /// The outcomes, unless all are numbers.
    pub words: Option<Vec<Value>>,
    /// Whether the odds were found in floats, so that their fractions mean nothing.
    pub is_rounded: bool,
}

impl From<Distribution> for Column {
    fn from(odds: Distribution) -> Self {
        Self {
            odds,
            words: None,
            is_rounded: false,
        }
    }
}

/// A chance from 0 to 1, as the fraction that the float stands for, to within 2^-256.
fn dyadic(chance: f64) -> Fraction {
    let mut bytes = [0; 33];
    let mut rest = chance;
    for byte in bytes.iter_mut().rev() {
        *byte = rest as u8;
        rest = rest.fract() * 256.0;
    }
    let mut whole = [0; 33];
    whole[32] = 1;
    let [bytes, whole] = [bytes, whole].map(|bytes| Count::from_le_bytes(&bytes));
    Fraction::from_counts(bytes, whole).unwrap_or(Fraction::ZERO)
}

impl Column {
    /// The odds of a game's distinct outcomes, each with its chance and perhaps its fraction.
    pub fn of_game(
        outcomes: Vec<(Value, f64, Option<Fraction>)>,
        tail: f64,
    ) -> Result<Self, Fault> {
        let is_rounded = outcomes.iter().any(|(.., exact)| exact.is_none());
        let are_numbers = outcomes.iter().all(|(value, ..)| value.is_i64());
        let (mut words, mut chances) = (Vec::new(), Vec::new());
        for (place, (value, chance, exact)) in (0..).zip(outcomes) {
            let total = if are_numbers { value.as_i64() } else { None };
            chances.push((
                total.unwrap_or(place),
                exact.unwrap_or_else(|| dyadic(chance)),
            ));
            words.push(value);
        }
        if is_rounded {
            // Floats miss 1 by their rounding, which must not be taken for a tail.
            let whole = chances.iter().fold(dyadic(tail), |sum, (_, p)| &sum + p);
            for (_, chance) in &mut chances {
                *chance = chance.checked_div(&whole).unwrap_or(Fraction::ZERO);
            }
        }
        Ok(Self {
            odds: Distribution::from_probabilities(chances)?,
            words: (!are_numbers).then_some(words),
            is_rounded,
        })
    }

    pub fn value_of(&self, total: i64) -> Value {
        let word = self.words.as_ref().map(|words| &words[total as usize]);
        word.map_or(total.into(), Value::clone)
    }

    /// The odds of its totals, if every outcome is a number.
    pub fn totals(&self) -> Option<&Distribution> {
        self.words.is_none().then_some(&self.odds)
    }

    pub fn has_fractions(&self) -> bool {
        !self.is_rounded && self.odds.is_exact()
    }

    pub fn mean_exact(&self) -> Option<Fraction> {
        if self.is_rounded {
            return None;
        }
        self.totals()?.mean_exact()
    }

    /// Whether it is 1 for a success and 0 for a failure.
    pub fn is_test(&self) -> bool {
        let is_test =
            |odds: &Distribution| odds.min() >= Some(&0) && matches!(odds.max(), Some(0 | 1));
        self.totals().is_some_and(is_test)
    }

    pub fn quartiles(&self) -> Option<[i64; 3]> {
        let quartile = |quarters| self.totals()?.quantile(quarters, 4).copied();
        Some([quartile(1)?, quartile(2)?, quartile(3)?])
    }

    /// What was cut off, as the rest of a sentence that begins with its name.
    pub fn cut_off(&self) -> Option<String> {
        let tail = self.odds.tail();
        let chance = number(tail.to_f64());
        (!tail.is_zero()).then(|| {
            if self.odds.is_exact() {
                format!("is open-ended: totals not worked out have chance {chance}.")
            } else if tail.to_f64() < 1e-12 {
                "is open-ended: its chances fall short by less than 1e-12 in all.".into()
            } else {
                format!("is open-ended: its chances fall short by {chance} in all.")
            }
        })
    }

    /// About how much memory the odds take.
    pub fn bytes(&self) -> u64 {
        32 * self.odds.outcomes().len() as u64 + self.number_bytes()
    }

    /// About how much of that is big numbers.
    pub fn number_bytes(&self) -> u64 {
        let weights = self.odds.weights();
        weights.len() as u64 * weights.total().to_le_bytes().len() as u64
    }

    /// The chance that is shown for each of some ascending spans of totals, where it is exact.
    pub fn fractions(&self, reading: Reading, spans: &[Span]) -> Vec<Option<Fraction>> {
        let (odds, totals) = (&self.odds, self.odds.outcomes());
        // For many rows, one pass over the odds beats a sum for each.
        let running: Vec<(&i64, Fraction)> = match reading {
            Reading::AtLeast if spans.len() >= totals.len() => odds.iter_at_least().collect(),
            Reading::AtMost if spans.len() >= totals.len() => odds.iter_at_most().collect(),
            _ => Vec::new(),
        };
        let is_known = |total: i64| match (totals.first(), totals.last()) {
            (Some(first), _) if total < *first => odds.min() == Some(first),
            (_, Some(last)) if total > *last => odds.max() == Some(last),
            _ => true,
        };
        let fraction = |&(low, high): &Span| {
            let index = match reading {
                Reading::AtMost => totals.partition_point(|&t| t <= high).checked_sub(1),
                _ => Some(totals.partition_point(|&total| total < low)),
            };
            if !(self.has_fractions() && is_known(low) && is_known(high)) {
                return None;
            }
            Some(
                match (index.and_then(|index| running.get(index)), reading) {
                    (Some((_, chance)), _) => chance.clone(),
                    (_, Reading::AtLeast) if odds.max().is_some_and(|&max| max < low) => {
                        Fraction::ZERO
                    }
                    (_, Reading::AtMost) if odds.min().is_some_and(|&min| min > high) => {
                        Fraction::ZERO
                    }
                    (_, Reading::AtLeast) => odds.at_least(&low),
                    (_, Reading::AtMost) => odds.at_most(&high),
                    _ if low == high => odds.probability(&low),
                    _ => odds.chance(|total| (low..=high).contains(total)),
                },
            )
        };
        spans.iter().map(fraction).collect()
    }

    /// [`fractions`](Self::fractions) as floats, which every span has.
    ///
    /// A total that can come up never gets 0, however unlikely it is.
    pub fn floats(&self, reading: Reading, spans: &[Span]) -> Vec<f64> {
        let (totals, chances) = (self.odds.outcomes(), self.odds.weights().probabilities());
        let sum = |part: &[f64]| {
            part.iter()
                .fold(0.0, |sum, p| sum + p.max(f64::MIN_POSITIVE))
        };
        let start = |low| totals.partition_point(|&total| total < low);
        let end = |high| totals.partition_point(|&total| total <= high);
        let tail = self.odds.tail().to_f64();
        let is_open_above = self.odds.max() != totals.last();
        let is_open_below = self.odds.min() != totals.first();

        let mut floats = Vec::with_capacity(spans.len());
        match reading {
            Reading::Exactly => {
                floats.extend(spans.iter().map(|&(a, b)| sum(&chances[start(a)..end(b)])));
            }
            Reading::AtLeast => {
                let (mut chance, mut done) = (if is_open_below { 0.0 } else { tail }, totals.len());
                for &(low, _) in spans.iter().rev() {
                    chance += sum(&chances[start(low)..done]);
                    done = start(low);
                    let is_certain = done == 0 && !is_open_below;
                    floats.push(if is_certain { 1.0 } else { chance.min(1.0) });
                }
                floats.reverse();
            }
            Reading::AtMost => {
                let (mut chance, mut done) = (if is_open_above { 0.0 } else { tail }, 0);
                for &(_, high) in spans {
                    chance += sum(&chances[done..end(high)]);
                    done = end(high);
                    let is_certain = done == totals.len() && !is_open_above;
                    floats.push(if is_certain { 1.0 } else { chance.min(1.0) });
                }
            }
        }
        floats
    }
}
