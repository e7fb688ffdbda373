//! Running a compiled file, one step of a game at a time.
//!
//! A [`State`] holds only packed values. A step unpacks them into the registers of its thread's
//! machine, runs up to the next pause, and packs what still matters.

mod blame;
mod branch;
mod chance;
mod choice;
mod frame;
mod memo;
mod odds;
mod plain;
mod simulate;
mod spread;
mod state;
mod step;
mod story;
mod sums;

use std::{cell::Cell, collections::VecDeque};

use dice::{Fault, RollError};

pub(crate) use self::{
    blame::blame,
    frame::Frame,
    state::{NO_THUMB, Phase},
};
use self::{
    branch::Fork, chance::Dice, choice::Menus, memo::Memo, odds::Tables, simulate::Visited,
};
pub use self::{
    state::{Event, State},
    story::{Moment, Snapshot},
};
use crate::{
    error::{Problem, Span},
    program::Program,
};

/// A frame, and all that has been worked out for one file. None of it changes a result.
pub(crate) struct Machine {
    program: u64,
    pub frame: Frame,
    dice: Dice,
    tables: Tables,
    memo: Memo,
    menus: Menus,
    fork: Fork,
    visited: Visited,
    /// What the tallies gained in the rounds that have ended during this step, in order.
    earlier: Vec<(usize, i64)>,
    /// The faces that a simulation has thrown for the memo, and must now give to the code.
    replay: VecDeque<u32>,
}

thread_local! {
    /// The machine that this thread used last. Keeping only one bounds what a host holds.
    static KEPT: Cell<Option<Box<Machine>>> = const { Cell::new(None) };
}

impl Machine {
    #[inline(always)]
    pub fn with<T>(program: &Program, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = KEPT.take().filter(|machine| machine.program == program.id);
        let mut machine = kept.unwrap_or_else(|| Self::new(program));
        machine.frame.begin(program);
        let done = work(&mut machine);
        KEPT.set(Some(machine));
        done
    }

    #[cold]
    fn new(program: &Program) -> Box<Self> {
        Box::new(Self {
            program: program.id,
            frame: Frame::new(program),
            dice: Dice::default(),
            tables: Tables::new(program),
            memo: Memo::new(program),
            menus: Menus::default(),
            fork: Fork::default(),
            visited: Visited::default(),
            earlier: Vec::new(),
            replay: VecDeque::new(),
        })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // It fails only if the thread is ending, and the machine with it.
        let _ = KEPT
            .try_with(|kept| kept.set(kept.take().filter(|machine| machine.program != self.id)));
    }
}

/// Why a step stopped short.
pub(crate) enum Halt<E> {
    Problem(Problem),
    Roller(E),
}

impl<E> From<Problem> for Halt<E> {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl<E> From<RollError<E>> for Halt<E> {
    fn from(error: RollError<E>) -> Self {
        match error {
            RollError::Roller(error) => Self::Roller(error),
            RollError::Fault(fault) => Self::Problem(Problem::new(fault)),
        }
    }
}

impl<E> Halt<E> {
    fn at(self, span: Span) -> Self {
        match self {
            Self::Problem(problem) => Self::Problem(problem.at(span)),
            roller => roller,
        }
    }

    pub fn explain(self, program: &Program) -> RollError<E> {
        match self {
            Self::Problem(problem) => {
                let fault = if problem.is_out_of_reach() {
                    Fault::OutOfReach
                } else {
                    Fault::Other
                };
                fault(program.explain(problem).to_string().into()).into()
            }
            Self::Roller(error) => RollError::Roller(error),
        }
    }
}
