//! How many trials a simulation makes, and on which dice.

use std::ops::Range;

use coldroll_engines::Batch;
use coldroll_odds::Detail;
use dice::Seed;
use serde::{Deserialize, Serialize};

/// The number of trials, unless another is asked for.
const USUAL: u64 = 100_000;

/// The most trials that a precision takes, unless another number is asked for.
pub(crate) const FOR_PRECISION: u64 = 1_000_000_000;

/// The trials of a simulation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Trials {
    /// How many to make: 100,000 unless this or a precision is given.
    pub count: Option<u64>,
    /// The seed of their dice, which is 0 unless it is given.
    pub seed: Option<Seed>,
    /// Stop once the 95% interval is within this much of the mean.
    pub precision: Option<f64>,
    /// Make only the trials from the first number up to the second, and keep their counts for `merge`.
    pub part: Option<[u64; 2]>,
}

impl Trials {
    pub(crate) fn seed(&self) -> Seed {
        self.seed.unwrap_or(Seed(0))
    }

    pub(crate) fn range(&self) -> Range<u64> {
        let usual = self.precision.map_or(USUAL, |_| FOR_PRECISION);
        let [from, to] = self.part.unwrap_or([0, self.count.unwrap_or(usual)]);
        from..to
    }

    pub(crate) fn batch(&self, detail: Detail) -> Batch {
        Batch {
            seed: self.seed().0,
            range: self.range(),
            precision: self.precision,
            detail,
            is_choiceless: false,
        }
    }

    /// A warning, if this margin is wider than the precision that was asked for.
    pub(crate) fn shortfall(&self, margin: f64) -> Option<String> {
        let wanted = self.precision.filter(|&wanted| margin > wanted)?;
        Some(format!(
            "the trials ran out before the precision {wanted} was reached"
        ))
    }
}
