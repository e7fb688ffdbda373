//! What a table may settle for itself: readings of the rules, and their numbers.

use coldroll_game::{Validate, Violations, authoring::literal};
use dice::Expr;
use serde::{Deserialize, Serialize};

use crate::{Cycles, units::MOST_COST};

/// The points on which tables differ. One that is left out follows the preset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Readings {
    /// Whether the trace comes before a command that ends on the same cycle (SH-14). Preset: no.
    pub trace_wins_ties: Option<bool>,
    /// Whether the hacking roll is hidden from the hacker (SH-18). Preset: no.
    pub secret_roll: Option<bool>,
}

/// The cycles that each command takes. A fixed cost is at most 10,000.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Costs {
    /// `strm_open` (SH-04).
    pub open: Cycles,
    /// `trap` (SH-05).
    pub trap: Cycles,
    /// What a trap adds to every later command (SH-05).
    pub trap_overhead: Cycles,
    /// `log_dump` (SH-06).
    pub dump: Expr,
    /// `log_kill` (SH-07).
    pub kill: Cycles,
    /// Each word of `strm_inject` (SH-08).
    pub word: Cycles,
    /// What `strm_inject` adds for software that was not prepared (SH-08).
    pub unprepared: Expr,
    /// `strm_close` (SH-09).
    pub close: Expr,
    /// `strm_terminate` (SH-10).
    pub terminate: Cycles,
}

impl Default for Costs {
    fn default() -> Self {
        Self {
            open: Cycles(1),
            trap: Cycles(1),
            trap_overhead: Cycles(1),
            dump: literal("d10"),
            kill: Cycles(1),
            word: Cycles(1),
            unprepared: literal("d10"),
            close: literal("d6+1"),
            terminate: Cycles(1),
        }
    }
}

impl Validate for Costs {
    fn validate(&self, broken: &mut Violations) {
        broken.range("open", self.open.0, 1..=MOST_COST);
        broken.range("trap", self.trap.0, 1..=MOST_COST);
        broken.range("trap_overhead", self.trap_overhead.0, 0..=MOST_COST);
        broken.range("kill", self.kill.0, 1..=MOST_COST);
        broken.range("word", self.word.0, 1..=MOST_COST);
        broken.range("terminate", self.terminate.0, 1..=MOST_COST);
    }
}

/// How a trap roll is read as success levels (SH-03).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SuccessLevels {
    /// The lowest total for one level, for two, and so on, rising. Under the first, a roll fails.
    pub thresholds: Vec<i32>,
    /// Past the last threshold, a level is added for every this many; 0 adds none.
    pub then_every: u32,
}

impl Default for SuccessLevels {
    fn default() -> Self {
        Self {
            thresholds: vec![9, 11, 13, 15, 17, 21],
            then_every: 3,
        }
    }
}

impl SuccessLevels {
    /// SH-03: a total earns a level for each threshold that it reaches, and more past the last one.
    /// With no level, the roll has failed.
    pub fn of(&self, total: i64) -> i64 {
        let reached = self.thresholds.iter().filter(|&&it| total >= i64::from(it));
        let last = self.thresholds.last().map_or(total, |&last| last.into());
        let beyond = total.saturating_sub(last).max(0);
        let more = beyond.checked_div(self.then_every.into()).unwrap_or(0);
        more.saturating_add(reached.count() as i64)
    }
}

impl Validate for SuccessLevels {
    fn validate(&self, broken: &mut Violations) {
        let list = &self.thresholds;
        broken.require(!list.is_empty(), "thresholds", "give at least one");
        let rising = list.is_sorted_by(|a, b| a < b);
        broken.require(rising, "thresholds", "each must be higher than the last");
    }
}
