//! A solver's step. It makes at most one roll, and stops at the next roll or choice.
//!
//! After a choice it also stops before the first roll, if that is wide or lies past a junction: the
//! ways to get there can then merge.

use std::{ops::ControlFlow, rc::Rc};

use dice::{Roll, Roller};

use super::{
    Halt, Machine, Phase, State,
    odds::{Odds, Tables},
};
use crate::{error::Result, program::Program, values::Val};

/// A roll with more outcomes than this is worth a state of its own.
const WIDE: usize = 10;

/// The last step that came to a roll. A solver makes it again for each outcome, and the way to the
/// roll need not be run again.
pub(super) struct Fork {
    from: State,
    option: usize,
    at: usize,
    /// The registers that matter at the roll. They are good for as long as the frame's era lasts.
    values: Vec<Val>,
    earlier: Vec<(usize, i64)>,
    era: u64,
    odds: Option<Rc<Odds>>,
}

impl Default for Fork {
    fn default() -> Self {
        Self {
            from: State::START,
            option: 0,
            at: 0,
            values: Vec::new(),
            earlier: Vec::new(),
            era: 0,
            odds: None,
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn branch<R: Roller + ?Sized>(
        &mut self,
        program: &Program,
        state: &mut State,
        option: usize,
        dice: &mut R,
        count: &mut impl FnMut(usize, i64),
    ) -> Result<(), Halt<R::Error>> {
        let (from, fork) = (state.phase, &self.fork);
        let is_again = fork.era == self.frame.era && fork.option == option && fork.from == *state;
        let reached = match &fork.odds {
            Some(odds) if is_again => {
                self.frame
                    .restore(&program.site(fork.at).live, &fork.values);
                self.earlier.clone_from(&fork.earlier);
                ControlFlow::Continue(odds.clone())
            }
            _ => self.run_to_fork(program, state, option)?,
        };
        let stop = match reached {
            ControlFlow::Break(stop) => stop,
            ControlFlow::Continue(odds) => {
                let (outcome, _) = &odds.outcomes[odds.roll(dice)? as usize];
                let next = self.frame.take_outcome(program, self.fork.at, outcome)?;
                self.run_to_stop(program, next)?
            }
        };
        self.pause(program, stop, true, state)?;
        self.count(program, [from, state.phase], count);
        Ok(())
    }

    /// Gives the odds of the step's roll, or the place at which it stops with none.
    #[inline(never)]
    fn run_to_fork(
        &mut self,
        program: &Program,
        state: &State,
        option: usize,
    ) -> Result<ControlFlow<usize, Rc<Odds>>> {
        let (mut at, has_chosen) = (
            self.enter(program, state, option)?,
            state.phase == Phase::Choosing,
        );
        self.frame.has_passed_junction = false;
        let odds = loop {
            at = self.run_to_stop(program, at)?;
            if !program.lean[at].op.may_roll() || (has_chosen && self.frame.has_passed_junction) {
                return Ok(ControlFlow::Break(at));
            }
            let key = Tables::key(program, &mut self.frame, at);
            match key.map_or(Ok(None), |key| self.tables.odds(program, at, &key))? {
                Some(odds) => break odds,
                None => at += 1,
            }
        };
        if has_chosen && odds.outcomes.len() > WIDE {
            return Ok(ControlFlow::Break(at));
        }
        let fork = &mut self.fork;
        fork.from.clone_from(state);
        (fork.option, fork.at, fork.era) = (option, at, self.frame.era);
        fork.odds = Some(odds.clone());
        fork.earlier.clone_from(&self.earlier);
        self.frame.copy(&program.site(at).live, &mut fork.values);
        Ok(ControlFlow::Continue(odds))
    }
}
