//! Where a game stands, and what it reports.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::story::Story;
use crate::{Value, values::Cells};

/// Where a game of a [`RulesFile`](crate::RulesFile) stands: a place in the file, and the values
/// that can still matter. Two states are equal if the odds cannot tell them apart.
#[derive(Debug)]
// In this order, the fields before the cells are read as one word.
#[repr(C)]
pub struct State {
    /// The place in the code, or once the game is over, the number of its ending.
    pub(crate) at: u16,
    pub(crate) options: u16,
    /// The option that the rule of thumb takes, from 1. It is past the last if that is no option.
    pub(crate) thumb: u16,
    pub(crate) phase: Phase,
    pub(crate) seat: u8,
    pub(crate) cells: Cells,
    /// All the rest, which is kept only in play.
    pub(crate) story: Option<Arc<Story>>,
}

pub(crate) const NO_THUMB: u16 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Before the first step. No game is ever seen in it.
    Starting,
    Rolling,
    /// The same in play, at a place in the full code and with all of its registers.
    Narrating,
    Choosing,
    Over,
}

impl State {
    pub(crate) const START: Self = Self::new(Phase::Starting, 0, Cells::EMPTY);

    #[inline]
    pub(super) const fn new(phase: Phase, at: usize, cells: Cells) -> Self {
        Self {
            phase,
            seat: 0,
            at: at as u16,
            options: 0,
            thumb: NO_THUMB,
            cells,
            story: None,
        }
    }

    #[inline]
    fn head(&self) -> u64 {
        let [at, options, thumb] = [self.at, self.options, self.thumb].map(u64::from);
        at | options << 16 | thumb << 32 | (self.phase as u64) << 48 | u64::from(self.seat) << 56
    }
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        let (cells, story) = (self.cells.clone(), self.story.clone());
        Self {
            cells,
            story,
            ..*self
        }
    }

    /// A solver does this for each outcome of each step.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        match (&mut self.cells, &other.cells, &self.story, &other.story) {
            (Cells::Few(own), Cells::Few(cells), None, None) => *own = *cells,
            _ => (self.cells, self.story) = (other.cells.clone(), other.story.clone()),
        }
        (self.at, self.options, self.thumb) = (other.at, other.options, other.thumb);
        (self.phase, self.seat) = (other.phase, other.seat);
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head() == other.head() && self.cells == other.cells
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.head());
        self.cells.hash(state);
    }
}

/// What happens in a game of a [`RulesFile`](crate::RulesFile).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A roll, pool or draw came out so.
    #[non_exhaustive]
    Rolled {
        /// What it gave.
        value: Value,
    },
    /// A seat made a choice.
    #[non_exhaustive]
    Chose {
        /// The seat, from 0.
        seat: u8,
        /// The option, or what was picked.
        value: Value,
    },
    /// The file narrates.
    #[non_exhaustive]
    Said {
        /// What it says.
        text: String,
    },
    /// A tally has grown.
    #[non_exhaustive]
    Tallied {
        /// Its name.
        name: String,
        /// By how much.
        amount: i64,
    },
    /// A `given` did not hold, so the game starts again.
    Restarted,
    /// The game ended.
    #[non_exhaustive]
    Ended {
        /// The ending or the result.
        value: Value,
    },
    /// A measure grew, where nobody is watching. It takes the place of all the others.
    #[serde(skip)]
    #[non_exhaustive]
    Counted {
        /// The measure's place among the game's.
        measure: usize,
        /// By how much.
        amount: i64,
    },
}
