//! The points on which tables differ.

use coldroll_game::Preset;
use serde::{Deserialize, Serialize};

use crate::Verdict;

/// Readings that override the preset. Each that is left out follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Readings {
    /// Which failed hacks bring Backlash (CH-06, CH-09).
    pub backlash_on: Option<BacklashOn>,
    /// Whether a Run's +2 DR to defend comes on top of the +2 for being jacked in (CH-11).
    pub run_penalty_stacks: Option<bool>,
    /// When the count of attempts boots the hacker (CH-16).
    pub booted_when: Option<BootedWhen>,
    /// Which way round the table of security levels goes (CH-17).
    pub security_limits: Option<SecurityLimits>,
}

impl Readings {
    /// The reading of CH-06 that holds under this preset.
    pub fn backlash_under(&self, preset: Preset) -> BacklashOn {
        self.backlash_on.unwrap_or(match preset {
            Preset::CoreBook => BacklashOn::Fumble,
            _ => BacklashOn::Failure,
        })
    }
}

/// Which failed hacks bring Backlash (CH-06).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BacklashOn {
    /// Every failure, as the source has it.
    #[default]
    Failure,
    /// Only a fumble, as the core book has it.
    Fumble,
}

impl BacklashOn {
    /// CH-06: a failed hack brings Backlash, or under the core book's reading only a fumbled one
    /// does.
    #[inline]
    pub fn follows(self, verdict: Verdict) -> bool {
        match self {
            Self::Failure => !verdict.passed(),
            Self::Fumble => verdict == Verdict::Fumble,
        }
    }
}

/// When the count of attempts boots the hacker (CH-16).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BootedWhen {
    /// When it goes over the limit, so a limit of 3 allows four attempts.
    #[default]
    Exceeds,
    /// When it gets to the limit, so a limit of 3 allows three.
    Reaches,
}

/// Which way round the table of security levels goes (CH-17).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SecurityLimits {
    /// Easy 2, medium 3, nightmare 6, which makes nightmare the easiest.
    #[default]
    Printed,
    /// Easy 6, medium 3, nightmare 2.
    Reversed,
}
