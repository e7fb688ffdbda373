//! How many trials had each value.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The values from 0 up to this are counted in an array. Most are, and a search for each would be a
/// fifth of the time of a short game.
const SMALL: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<i64, u64>", into = "BTreeMap<i64, u64>")]
pub(super) struct Histogram {
    small: [u64; SMALL],
    others: BTreeMap<i64, u64>,
}

impl Default for Histogram {
    fn default() -> Self {
        Self {
            small: [0; SMALL],
            others: BTreeMap::new(),
        }
    }
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: i64, trials: u64) {
        match usize::try_from(value) {
            Ok(index @ ..SMALL) => self.small[index] += trials,
            _ => *self.others.entry(value).or_default() += trials,
        }
    }

    /// Each value that came up, in ascending order, with its trials.
    pub fn iter(&self) -> impl Iterator<Item = (i64, u64)> {
        let copied = |(&value, &trials): (&i64, &u64)| (value, trials);
        let below = self.others.range(..0).map(copied);
        let small = (0..).zip(self.small).filter(|&(_, trials)| trials > 0);
        below.chain(small).chain(self.others.range(0..).map(copied))
    }

    pub fn trials(&self) -> u128 {
        self.iter().map(|(_, trials)| u128::from(trials)).sum()
    }
}

impl From<BTreeMap<i64, u64>> for Histogram {
    fn from(counts: BTreeMap<i64, u64>) -> Self {
        let mut histogram = Self::default();
        for (value, trials) in counts {
            histogram.add(value, trials);
        }
        histogram
    }
}

impl From<Histogram> for BTreeMap<i64, u64> {
    fn from(histogram: Histogram) -> Self {
        histogram.iter().collect()
    }
}
