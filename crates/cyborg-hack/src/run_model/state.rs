//! Where a Run stands, and what is said and done in one.

use coldroll_game::Violations;
use serde::{Deserialize, Serialize};

use super::setup::RunRules;
use crate::{Test, Verdict};

/// The part of the procedure that a Run has come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// An attempt is about to have its first roll.
    #[default]
    Opening,
    /// The hacker pushes or saves.
    Choosing,
    /// The attempts are spent, and the test of CH-18 is to come.
    Booting,
    /// That test has failed, and one roll of Backlash is still due.
    OneBacklash,
    /// That test was fumbled, and two rolls of Backlash are due.
    TwoBacklashes,
    /// The Run is won.
    Won,
    /// The Run is lost.
    Booted,
}

impl Phase {
    /// Whether the hacker is still making attempts.
    pub(crate) fn goes_on(self) -> bool {
        matches!(self, Self::Opening | Self::Choosing)
    }
}

/// What one roll of the pool shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shown {
    pub nodes: u8,
    pub ice: u8,
}

/// A Run in progress, in five bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) phase: Phase,
    pub(crate) saved: u8,
    pub(crate) nodes: u8,
    pub(crate) ice: u8,
    pub(crate) spent: u8,
}

/// A Run as a save holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "RunSnapshot"))]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// The part of the procedure that it has come to.
    pub(crate) phase: Phase,
    /// The Nodes that are banked.
    pub(crate) saved: u8,
    /// The Nodes of this attempt.
    pub(crate) nodes: u8,
    /// The ICE of this attempt.
    pub(crate) ice: u8,
    /// The attempts that have ended without a win.
    pub(crate) attempts_spent: u8,
}

impl From<State> for Snapshot {
    fn from(state: State) -> Self {
        Self {
            phase: state.phase,
            saved: state.saved,
            nodes: state.nodes,
            ice: state.ice,
            attempts_spent: state.spent,
        }
    }
}

/// The table of a Run. Nothing is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "RunView"))]
#[non_exhaustive]
pub struct View {
    /// The part of the procedure that the Run has come to.
    pub phase: Phase,
    /// The Nodes that are banked.
    pub saved: u8,
    /// The Nodes of this attempt, as far as they are needed.
    pub nodes: u8,
    /// The saved Nodes that win.
    pub nodes_needed: u8,
    /// The ICE of this attempt.
    pub ice: u8,
    /// The most ICE that an attempt survives.
    pub ice_limit: u8,
    /// The attempts that have ended without a win.
    pub attempts_spent: u8,
    /// The attempts that the Run allows in all.
    pub attempts: u8,
}

impl View {
    /// Whether saving now wins.
    #[inline]
    pub fn can_win(&self) -> bool {
        self.nodes >= self.nodes_needed.wrapping_sub(self.saved)
    }
}

/// The hacker's choice after a roll (CH-14).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Roll again, keeping the Nodes and the ICE.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Push,
    /// Bank the Nodes, and end the attempt.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Save,
}

/// What happens in a Run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "RunEvent"))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// An attempt begins.
    #[non_exhaustive]
    Attempt {
        /// Which it is, from 1.
        number: u8,
        /// How many the Run allows.
        of: u8,
    },
    /// The pool is rolled.
    #[non_exhaustive]
    Rolled {
        /// The Nodes that it shows.
        nodes: u8,
        /// The ICE that it shows.
        ice: u8,
    },
    /// The ICE is over the limit, and the attempt ends.
    #[non_exhaustive]
    Caught {
        /// The ICE of the whole attempt.
        ice: u8,
        /// The unsaved Nodes that go with it.
        nodes_lost: u8,
    },
    /// Nodes are banked.
    #[non_exhaustive]
    Saved {
        /// Those of this attempt.
        nodes: u8,
        /// All that are now saved.
        total: u8,
    },
    /// Enough Nodes are saved.
    Won,
    /// The last attempt is spent.
    Booted,
    /// The booted hacker tests Knowledge (CH-18).
    #[non_exhaustive]
    BootTest {
        /// The test.
        test: Test,
        /// How it came out.
        verdict: Verdict,
        /// The Backlash results that follow.
        backlashes: u8,
    },
    /// The Backlash table is rolled. A Run by itself has no scene to apply the result to.
    #[non_exhaustive]
    Backlash {
        /// The row, from 1: see [`Pack::backlash_in_row`](crate::Pack::backlash_in_row).
        row: u32,
    },
}

coldroll_game::refusals! {
    /// Why an action in a Run is refused.
    #[derive(Copy)]
    pub enum Illegal as "run-refusal" {
        NotTheHacker = "CH-14",
        NoRoll = "CH-14",
    }
}

impl RunRules {
    #[inline(always)]
    pub fn view(&self, state: &State) -> View {
        View {
            phase: state.phase,
            saved: state.saved,
            nodes: state.nodes,
            nodes_needed: self.nodes_needed,
            ice: state.ice,
            ice_limit: self.ice_limit,
            attempts_spent: state.spent,
            attempts: self.attempts,
        }
    }

    pub fn restore(&self, snapshot: Snapshot) -> Result<State, Violations> {
        let state = State {
            phase: snapshot.phase,
            saved: snapshot.saved,
            nodes: snapshot.nodes,
            ice: snapshot.ice,
            spent: snapshot.attempts_spent,
        };
        let (needed, all) = (self.nodes_needed, self.attempts);
        let (most_nodes, most_ice) = match state.phase {
            Phase::Choosing => (needed.saturating_sub(state.saved), self.ice_limit),
            _ => (0, 0),
        };
        let (saves, attempts) = match state.phase {
            Phase::Won => (needed..=needed, 0..=all - 1),
            Phase::Opening | Phase::Choosing => (0..=needed - 1, 0..=all - 1),
            _ => (0..=needed - 1, all..=all),
        };
        Violations::gather(|broken| {
            broken.range("saved", state.saved, saves);
            broken.range("nodes", state.nodes, 0..=most_nodes);
            broken.range("ice", state.ice, 0..=most_ice);
            broken.range("attempts_spent", state.spent, attempts);
            state
        })
    }
}
