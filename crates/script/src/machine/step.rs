//! A step of the lean code: what a solver's and a simulation's have in common.

use dice::{Purpose, Roller};

use super::{Event, Halt, Machine, NO_THUMB, Phase, State};
use crate::{
    code::{Op, Reg},
    error::Result,
    program::Program,
    values::Val,
};

impl Machine {
    /// Makes a step. A state that is at a choice needs its `option`.
    #[inline(always)]
    pub fn step<R: Roller + ?Sized>(
        &mut self,
        program: &Program,
        state: &mut State,
        option: usize,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Result<(), Halt<R::Error>> {
        let mut count = |measure, amount| events(Event::Counted { measure, amount });
        if dice.purpose() == Purpose::Solving {
            self.branch(program, state, option, dice, &mut count)
        } else {
            self.simulate(program, state, option, dice, &mut count)
        }
    }

    /// Loads a state, takes its option, and gives the place to go on from.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        program: &Program,
        state: &State,
        option: usize,
    ) -> Result<usize> {
        self.earlier.clear();
        for &reg in &program.counted {
            self.frame.set(reg, Val::ZERO);
        }
        if state.phase == Phase::Starting {
            return Ok(0);
        }
        let at = usize::from(state.at);
        self.frame.load(&program.site(at).state.regs, &state.cells);
        if state.phase != Phase::Choosing {
            return Ok(at);
        }
        let chosen = self.option(&program.lean[at], option)?;
        self.frame.set(program.lean[at].to, chosen);
        Ok(at + 1)
    }

    /// Runs up to a roll, a stretch of rolls, a choice or the end, and gives its place.
    #[inline(never)]
    pub(super) fn run_to_stop(&mut self, program: &Program, mut at: usize) -> Result<usize> {
        loop {
            at = self.frame.run(program, &program.lean, at)?;
            let instr = &program.lean[at];
            at = match instr.op {
                Op::Choose | Op::ChooseSome if self.take_only_option(instr)? => at + 1,
                Op::Stretch if !program.site(at).rolls => {
                    self.memo.pass(program, &mut self.frame, at)?
                }
                Op::Round => {
                    self.end_round(program);
                    at + 1
                }
                _ => return Ok(at),
            };
        }
    }

    /// Sets aside what the tallies have gained so far.
    fn end_round(&mut self, program: &Program) {
        for &(measure, reg) in &program.tallies {
            let amount = self.gain(reg);
            if amount != 0 {
                self.earlier.push((measure, amount));
                self.frame.set(reg, Val::ZERO);
            }
        }
    }

    #[inline(always)]
    fn gain(&self, reg: Reg) -> i64 {
        self.frame.heap.as_number(self.frame.get(reg)).unwrap_or(0)
    }

    /// Writes the state at a stop. Where a simulation pauses before a roll depends on what it
    /// remembers, so only a solver may forget anything there.
    #[inline(never)]
    pub(super) fn pause(
        &mut self,
        program: &Program,
        at: usize,
        is_solving: bool,
        state: &mut State,
    ) -> Result<()> {
        state.story = None;
        let instr = &program.lean[at];
        if instr.op.is_choice() {
            return self.pause_to_choose(program, instr, state);
        } else if instr.op == Op::End {
            *state = self.end(program);
            return Ok(());
        }
        (state.phase, state.at) = (Phase::Rolling, at as u16);
        (state.seat, state.options, state.thumb) = (0, 0, NO_THUMB);
        let held = &program.site(at).state;
        if is_solving {
            self.frame.save(held, &mut state.cells);
        } else {
            self.frame.save_whole(&held.regs, &mut state.cells);
        }
        Ok(())
    }

    /// Gives what each measure has gained on the way between two phases.
    #[inline(always)]
    pub(super) fn count(
        &self,
        program: &Program,
        [from, to]: [Phase; 2],
        each: &mut impl FnMut(usize, i64),
    ) {
        let outline = &program.outline;
        if let (Phase::Choosing, Some(choices)) = (from, outline.choices) {
            each(choices, 1);
        }
        for &(measure, amount) in &self.earlier {
            each(measure, amount);
        }
        let mut count = |measure, reg| {
            let amount = self.gain(reg);
            if amount != 0 {
                each(measure, amount);
            }
        };
        for &(measure, reg) in &program.tallies {
            count(measure, reg);
        }
        match (outline.result, program.carried) {
            (Some(measure), _) if to == Phase::Over => count(measure, program.result),
            (Some(measure), Some(total)) => count(measure, total),
            _ => {}
        }
    }

    /// The state of a game that has ended. Where a total is carried, the result is only its last part.
    pub(super) fn end(&mut self, program: &Program) -> State {
        let result = self.frame.get(program.result);
        let kept = if program.carried.is_some() {
            Val::UNSET
        } else {
            result
        };
        let ending = program.outline.ending_of(result);
        State::new(
            Phase::Over,
            ending.into(),
            self.frame.heap.pack_all(&[kept]),
        )
    }
}
