use dashu_int::IBig;
use serde::{Deserialize, Serialize};

use crate::Figure;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A simulated chance or mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the trials.
    pub mean: f64,
    /// The 95% interval. One trial says nothing of a total, so that has the widest there can be.
    pub interval: [f64; 2],
}

impl Estimate {
    /// The farther of the interval's ends from the mean.
    pub fn margin(&self) -> f64 {
        (self.mean - self.interval[0]).max(self.interval[1] - self.mean)
    }

    /// Wilson's interval, which keeps its width when every trial, or none, is a hit.
    pub(super) fn of_chance(hits: u64, trials: u64) -> Self {
        let (n, mean) = (trials as f64, hits as f64 / trials as f64);
        let centre = (hits as f64 + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (n * mean * (1.0 - mean) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        let low = if hits == 0 { 0.0 } else { centre - half };
        let high = if hits == trials { 1.0 } else { centre + half };
        let interval = [low, high];
        Self { mean, interval }
    }

    /// Student's interval, but no narrower than a total that was never seen, one away, could make it.
    pub(super) fn of_total(sum: i128, squares: u128, trials: u64) -> Self {
        let (n, mean) = (trials as f64, sum as f64 / trials as f64);
        if trials < 2 {
            let interval = [i64::MIN as f64, i64::MAX as f64];
            return Self { mean, interval };
        }
        let variance = scatter(sum, squares, trials).to_f64().value().max(0.0) / (n * (n - 1.0));
        let half = (student(trials - 1) * (variance / n).sqrt()).max(Z * Z / (n + Z * Z));
        let interval = [mean - half, mean + half];
        Self { mean, interval }
    }
}

/// The sum of the squared differences between every two trials' totals.
pub(super) fn scatter(sum: i128, squares: u128, trials: u64) -> IBig {
    IBig::from(squares) * trials - IBig::from(sum).pow(2)
}

/// The 97.5th percentile of Student's t: a table, and then Fisher's expansion.
fn student(freedom: u64) -> f64 {
    const FEW: [f64; 6] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];
    if (1..=FEW.len() as u64).contains(&freedom) {
        return FEW[freedom as usize - 1];
    }
    let n = freedom as f64;
    Z + (2.372_27 + (2.822_50 + 2.555_85 / n) / n) / n
}

impl From<Estimate> for Figure {
    fn from(estimate: Estimate) -> Self {
        Self {
            value: estimate.mean,
            interval: Some(estimate.interval),
        }
    }
}
