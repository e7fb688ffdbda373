//! Heat, as a number.

use std::{fmt, ops};

use coldroll_game::{Validate, Violations};
use serde::{Deserialize, Serialize};

/// The most that one price, Leak, coolant or transfer can be.
pub(crate) const MOST_AT_ONCE: Heat = Heat(10_000);

/// An amount of Heat. Taking away more than there is leaves 0 (IH-09).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Heat(pub u32);

impl Heat {
    /// No Heat.
    pub const ZERO: Self = Self(0);

    /// Whether there is none.
    #[inline]
    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// IH-17: Heat overheats only when it is above capacity. Equal is safe, and so is 0.
    pub fn exceeds(self, capacity: i64) -> bool {
        i64::from(self.0) > capacity.max(0)
    }
}

impl ops::Add for Heat {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

impl ops::Sub for Heat {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0.saturating_sub(less.0))
    }
}

impl fmt::Display for Heat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Validate for Heat {
    fn validate(&self, broken: &mut Violations) {
        broken.range("", *self, Self::ZERO..=MOST_AT_ONCE);
    }
}
