//! How far chains of explosions must be followed. These are estimates: if one falls short, the tail
//! is too large, and the roll is followed again and further.

use std::f64::consts::LN_2;

use super::odds::Odds;
use crate::notation::Ratio;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// What is cut off may have a probability of about 2 to the minus this.
    pub bits: f64,
    /// The number of dice, each of which may start a chain.
    pub dice: f64,
    /// How many of the chains are added together. Which ones is not known.
    pub summed: f64,
    /// Whether some step makes high faces likelier than a new die does.
    pub is_lifted: bool,
}

impl Reach {
    /// A number of explosions that `chains` chains together all but never exceed, when each die
    /// explodes with this chance.
    pub fn explosions(self, chains: f64, chance: f64) -> f64 {
        const LONGEST: f64 = 1e7;
        let goal = -self.bits * LN_2;
        let mut count = 0.0;
        let mut log_chance = chains * (-chance).ln_1p();
        while count < LONGEST {
            let ratio = chance * (chains + count) / (count + 1.0);
            let rest = ratio.max(chance);
            if rest < 1.0 && log_chance + (rest / (1.0 - rest)).ln() < goal {
                break;
            }
            log_chance += ratio.ln();
            count += 1.0;
        }
        count
    }

    /// How far the chains' sum all but never goes past its least. With this chance a die adds
    /// `going`, which is not always 0, and brings another; otherwise it adds `last`.
    pub fn rise(self, chance: f64, going: &Odds, last: &Odds) -> f64 {
        /// Chernoff's bound overstates a tail by about this many bits.
        const SLACK: f64 = 4.0;
        let (going, last) = (Floats::of(going), Floats::of(last));
        let lift = if self.is_lifted {
            last.most - last.mean
        } else {
            0.0
        };
        let bound = |chains: f64, bits: f64| {
            let at = |rate: f64| {
                let again = chance * going.log_moment(rate).exp();
                let each = last.log_moment(rate) + ((1.0 - chance) / (1.0 - again)).ln();
                let total = (chains * each + (bits - SLACK).max(1.0) * LN_2) / rate;
                if again < 1.0 { total } else { f64::INFINITY }
            };
            least_of(at, -chance.ln() / going.mean) + chains * (lift - last.least)
        };
        let all = bound(self.dice, self.bits);
        if self.summed >= self.dice {
            return all;
        }
        let fewer = self.summed.min(self.dice - self.summed);
        let choices = fewer * (std::f64::consts::E * self.dice / fewer).log2();
        all.min(bound(self.summed, self.bits + choices))
    }
}

/// The least value of a function that falls and then rises between 0 and `end`.
pub(super) fn least_of(function: impl Fn(f64) -> f64, end: f64) -> f64 {
    let (mut low, mut high, mut least) = (0.0, end, f64::INFINITY);
    for _ in 0..14 {
        let (left, right) = (0.55 * low + 0.45 * high, 0.45 * low + 0.55 * high);
        let (at_left, at_right) = (function(left), function(right));
        if at_left <= at_right {
            high = right;
        } else {
            low = left;
        }
        least = least.min(at_left).min(at_right);
    }
    least
}

/// The listed part of some odds, roughly.
struct Floats {
    entries: Vec<(f64, f64)>,
    least: f64,
    most: f64,
    mean: f64,
}

impl Floats {
    fn of(odds: &Odds) -> Self {
        let values = odds.outcomes.iter().map(|&value| float(value));
        let chances = odds.weights.probabilities().iter().copied();
        let mut entries: Vec<(f64, f64)> = values.zip(chances).collect();
        if entries.is_empty() {
            entries.push((0.0, 1.0));
        }
        Self {
            least: entries[0].0,
            most: entries[entries.len() - 1].0,
            mean: entries.iter().map(|(value, chance)| value * chance).sum(),
            entries,
        }
    }

    /// The logarithm of the mean of e to the power of `rate` times the value.
    fn log_moment(&self, rate: f64) -> f64 {
        let term = |&(value, chance): &(f64, f64)| chance * (rate * (value - self.most)).exp();
        self.entries.iter().map(term).sum::<f64>().ln() + rate * self.most
    }
}

pub(super) fn float(value: Ratio) -> f64 {
    let (numerator, denominator) = value.terms();
    numerator as f64 / denominator as f64
}
