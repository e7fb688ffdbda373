//! The loop that plays trials: the only part of a simulation that is compiled for each game.

use std::{convert::Infallible, ops::Range};

use coldroll_game::{
    Seat, Solvable, Status, StepError,
    dice::{Fault, Purpose, Roller, Seeded, Sides},
};

use super::tally::Counts;
use crate::{Detail, Endless, OddsError, ledger::Ledger};

/// All that decides how a trial goes, but for its number.
pub(super) struct Trials<'a, G: Solvable, P, D> {
    pub game: &'a G,
    pub from: Option<&'a G::State>,
    pub play: P,
    pub seed: u64,
    pub most_steps: u64,
    /// A closure, so that a constant one makes a loop which never asks what is counted.
    pub detail: D,
}

impl<G, P, D> Trials<'_, G, P, D>
where
    G: Solvable,
    P: Fn(&G::State, Seat) -> Option<G::Action>,
    D: Fn() -> Detail + Copy,
{
    pub fn count(
        &self,
        trials: Range<u64>,
        ledger: &mut Ledger,
        counts: &mut Counts,
    ) -> Result<(), OddsError> {
        let detail = (self.detail)();
        let timed = detail == Detail::Distributions;
        // Seeding is a long chain of multiplications. Done a trial ahead, nothing waits for it.
        let mut next = Seeded::stream(self.seed, trials.start);
        for trial in trials {
            let dice = std::mem::replace(&mut next, Seeded::stream(self.seed, trial + 1));
            let (mut dice, mut steps_left) = (Unwatched(dice), self.most_steps);
            let ending = loop {
                let ending = self.play(&mut dice, ledger, &mut steps_left)?;
                if ledger.discarded != Some(ending) {
                    break ending;
                }
                ledger.drain(timed).for_each(drop);
                steps_left = steps_left
                    .checked_sub(1)
                    .ok_or_else(|| never_kept(self.most_steps))?;
            };
            counts.endings[ending].trials += 1;
            if detail >= Detail::Means {
                for (count, entry) in counts.measures.iter_mut().zip(ledger.drain(timed)) {
                    if !count.add(&entry, timed) {
                        return Err(Fault::Overflow.into());
                    }
                }
            }
        }
        if ledger.overflowed {
            return Err(Fault::Overflow.into());
        }
        Ok(())
    }

    /// Plays one game, and gives the place of its ending.
    #[inline(always)]
    fn play(
        &self,
        dice: &mut Unwatched,
        ledger: &mut Ledger,
        steps_left: &mut u64,
    ) -> Result<usize, OddsError> {
        let (game, detail, steps_at_start) = (self.game, self.detail, *steps_left);
        let mut state = match self.from {
            Some(state) => state.clone(),
            None => game
                .start(dice, &mut sink(game, ledger, detail))
                .map_err(Fault::from)?,
        };
        // Each kind of step has a loop of its own. One `match` on the status compiles to an indirect
        // jump, which is mispredicted more often and found out later than these plain branches.
        let ending = loop {
            while game.status(&state) == Status::Automatic && *steps_left > 0 {
                *steps_left -= 1;
                let events = &mut sink(game, begin(ledger, detail()), detail);
                game.advance(&mut state, dice, events)
                    .map_err(Fault::from)?;
            }
            while let Status::Turn(seat) = game.status(&state)
                && *steps_left > 0
            {
                *steps_left -= 1;
                // The errors get a copy, so that the state itself can stay in registers.
                let Some(action) = (self.play)(&state, seat) else {
                    return Err(OddsError::unsolved(game, &{ state }));
                };
                let events = &mut sink(game, begin(ledger, detail()), detail);
                match game.step(&mut state, seat, &action, dice, events) {
                    Ok(()) => {}
                    Err(StepError::Roll(error)) => return Err(Fault::from(error).into()),
                    Err(StepError::Illegal(why)) => {
                        return Err(OddsError::refused(game, &{ state }, &{ action }, &why));
                    }
                }
            }
            if let Status::Over(ending) = game.status(&state) {
                break ledger.ending(ending)?;
            }
            if *steps_left == 0 {
                if steps_at_start < self.most_steps {
                    return Err(never_kept(self.most_steps));
                }
                let cause = Endless::Steps(self.most_steps);
                return Err(OddsError::endless(cause, game, &{ state }));
            }
        };
        if detail() == Detail::Means {
            ledger.add_steps((steps_at_start - *steps_left) as i64);
        }
        Ok(ending)
    }
}

#[cold]
fn never_kept(steps: u64) -> OddsError {
    OddsError::Unanswerable(format!(
        "every play was discarded for {steps} steps (the limit `trial_steps`): the condition seldom or never holds"
    ))
}

/// A trial's dice, which tell the rules that nobody sees them.
struct Unwatched(Seeded);

impl Roller for Unwatched {
    type Error = Infallible;

    #[inline]
    fn die(&mut self, sides: Sides) -> Result<u32, Infallible> {
        self.0.die(sides)
    }

    #[inline]
    fn purpose(&self) -> Purpose {
        Purpose::Simulation
    }
}

/// Counts a step that is about to be made, if events are dated. If not, all are counted at the end.
#[inline(always)]
fn begin(ledger: &mut Ledger, detail: Detail) -> &mut Ledger {
    if detail == Detail::Distributions {
        ledger.step();
    }
    ledger
}

/// Counts events. It is inlined where each is made, since there its kind is known.
#[inline(always)]
fn sink<'a, G: Solvable>(
    game: &'a G,
    ledger: &'a mut Ledger,
    detail: impl Fn() -> Detail + 'a,
) -> impl FnMut(G::Event) + 'a {
    #[inline(always)]
    move |event| {
        if detail() >= Detail::Means {
            ledger.note(game, &event, detail() == Detail::Distributions);
        }
    }
}
