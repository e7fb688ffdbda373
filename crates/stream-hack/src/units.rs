//! Cycles, as a number.

use std::{fmt, ops::Add};

use coldroll_game::authoring::counted;
use dice::Fault;
use serde::{Deserialize, Serialize};

/// The most that a fixed cost may be.
pub(crate) const MOST_COST: u32 = 10_000;

/// A number of cycles, the unit of time within a stream.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Cycles(pub u32);

impl Cycles {
    /// The most that a roll or a clock may come to. A few of these add up within a `u32`.
    pub(crate) const MOST: Self = Self(1_000_000_000);

    /// The cycles that a total stands for: none if it is negative.
    #[inline]
    pub(crate) fn of(total: i64) -> Result<Self, Fault> {
        let most = Self::MOST.0;
        match u32::try_from(total.max(0)) {
            Ok(cycles) if cycles <= most => Ok(Self(cycles)),
            _ => Err(Fault::other(format!(
                "{total} cycles is over the limit of {most}"
            ))),
        }
    }
}

/// The sum saturates.
impl Add for Cycles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.0, "cycles"))
    }
}
