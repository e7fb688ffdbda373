//! What a plan is made of in play: its state, choices, events and view.

use coldroll_game::{OutOfTurn, authoring::SmallSet};
use serde::{Deserialize, Serialize};

use crate::{Command, Cycles, state::Trace};

/// Where a plan stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The open stream, once its roll is made.
    pub(super) trace: Option<Trace>,
    /// A script's other open streams, whose clocks stand still.
    pub(super) aside: Vec<Trace>,
    /// The clock of an open stream whose secret roll is not made yet; otherwise 0.
    pub(super) blind: Cycles,
    /// The script's next line.
    pub(super) line: u16,
    /// The objectives whose commands have run.
    pub(super) done: SmallSet<u32>,
    /// Whether a stream that has ended was traced.
    pub(super) traced: bool,
    pub(super) trap_failed: bool,
    pub(super) over: bool,
}

impl State {
    #[inline]
    pub(super) fn is_trapped(&self) -> bool {
        self.trace.is_some_and(|trace| trace.trapped)
    }

    /// Forgets the stream, and all else that no longer matters.
    pub(super) fn leave(&mut self, over: bool) {
        self.traced |= self.trace.take().is_some_and(Trace::is_traced);
        (self.blind, self.done, self.trap_failed) = Default::default();
        self.over = over;
    }
}

/// A choice within a stream that has objectives. A script has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Runs an objective's command.
    Pursue {
        /// An index into the setup's `objectives`.
        objective: usize,
    },
    /// `trap`.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Trap,
    /// `strm_close`.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Close,
    /// `strm_terminate`.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Terminate,
}

/// What happens in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// Time passes: up to the ICE's next step, or to the end of the command.
    #[non_exhaustive]
    Elapsed {
        /// How much.
        cycles: Cycles,
    },
    /// A secret roll turns out to have been reached before this command began. The clock goes back
    /// to the stream's start and runs forward again, so that the ICE's steps fall on their cycles.
    #[non_exhaustive]
    Rewound {
        /// How far back. As much is [`Elapsed`](Self::Elapsed) again.
        cycles: Cycles,
    },
    /// A command has run.
    #[non_exhaustive]
    Ran {
        /// The command.
        command: Command,
        /// What it took.
        cycles: Cycles,
    },
    /// A trap is laid.
    #[non_exhaustive]
    TrapLaid {
        /// How long it holds the ICE back.
        delay: Cycles,
    },
    /// An objective is scored.
    #[non_exhaustive]
    Achieved {
        /// An index into the setup's `objectives`.
        objective: usize,
    },
    /// The ICE has found the hacker.
    #[non_exhaustive]
    Traced {
        /// Whether a trap tells the hacker.
        reported: bool,
    },
    /// The ICE has finished an operation, and it was not foiled.
    #[non_exhaustive]
    Operation {
        /// An index into the pack's `operations`.
        operation: usize,
        /// Whether a trap tells the hacker.
        reported: bool,
    },
    /// A vital system with no backup has been rebooted.
    FatalRisk,
}

coldroll_game::refusals! {
    /// Why a plan refuses an action.
    #[derive(Copy)]
    pub enum Illegal as "plan-refusal" {
        SecondTrap = "SH-05",
        OutOfTurn(why: OutOfTurn) = "SH-20",
        NotOpen = "SH-21",
    }
}
