//! A step of the full code, for people who watch: with narration, labels, and a history to save.
//!
//! A step makes one roll, and goes on to just before the next roll or choice. That depends on the
//! language alone, so a log replays under every compiler.

use std::{convert::Infallible, sync::Arc};

use dice::Roller;
use serde::{Deserialize, Serialize};

use super::{Event, Halt, Machine, Phase, State};
use crate::{
    Value,
    code::{Instr, NONE, Op, Reg},
    error::{Problem, Result, refuse},
    program::Program,
    values::{Cells, Die, Val},
};

/// The most times in a row that a game starts again for want of a `given`.
const MOST_RESTARTS: u32 = 10_000;

/// One thing that decided the course of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    /// What a roll, pool or draw gave.
    Rolled(Value),
    /// The option that was taken, or what was picked.
    Chose(Value),
}

/// A state as a save holds it. With the file's text, it gives every variable under any compiler.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// Every roll and choice since the game began.
    history: Vec<Moment>,
}

/// A history from its last moment back, shared with the states before.
#[derive(Clone, Default)]
struct Trail(Option<Arc<(Moment, Trail)>>);

impl Trail {
    fn push(&mut self, moment: Moment) {
        self.0 = Some(Arc::new((moment, std::mem::take(self))));
    }
}

/// A link at a time, since a long game would overflow the stack.
impl Drop for Trail {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

#[derive(Clone)]
pub(crate) struct Story {
    /// The place in the full code.
    at: usize,
    /// Every register that is no constant.
    registers: Cells,
    trail: Trail,
    restarts: u32,
}

impl std::fmt::Debug for Story {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Story").finish_non_exhaustive()
    }
}

impl State {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let last = self.story.as_ref().and_then(|story| story.trail.0.as_ref());
        let links = std::iter::successors(last, |link| link.1.0.as_ref());
        let mut history: Vec<Moment> = links.map(|link| link.0.clone()).collect();
        history.reverse();
        Snapshot { history }
    }
}

/// Gives the outcome of the roll that the machine has come to, or `None` to pause before it.
type Outcomes<'a, E> = &'a mut dyn FnMut(&mut Machine, &Instr) -> Result<Option<Val>, Halt<E>>;

fn variables(program: &Program) -> Vec<Reg> {
    let registers = (0..).zip(&program.registers);
    registers
        .filter(|(_, register)| register.constant().is_none())
        .map(|(reg, _)| reg)
        .collect()
}

impl Machine {
    /// Loads a state's values, and gives the instruction that it is at, unless the game is over.
    pub fn open<'p>(&mut self, program: &'p Program, state: &State) -> Option<&'p Instr> {
        let at = usize::from(state.at);
        let instr = if let Some(story) = &state.story {
            self.frame.load(&variables(program), &story.registers);
            &program.full[story.at]
        } else if state.phase == Phase::Over {
            return None;
        } else {
            self.frame.load(&program.site(at).state.regs, &state.cells);
            &program.lean[at]
        };
        (state.phase != Phase::Over).then_some(instr)
    }

    /// The text of an instruction's `why`.
    pub fn why(&self, instr: &Instr) -> String {
        self.frame
            .heap
            .export(self.frame.get(instr.args[3]))
            .to_string()
    }

    /// Makes a step from a state, or from the start. A state that is at a choice needs its `option`.
    pub fn narrate<E>(
        &mut self,
        program: &Program,
        from: Option<&State>,
        option: usize,
        dice: &mut dyn Roller<Error = E>,
        events: &mut dyn FnMut(Event),
    ) -> Result<State, Halt<E>> {
        let mut has_rolled = false;
        let mut outcomes = |machine: &mut Self, instr: &Instr| {
            if std::mem::replace(&mut has_rolled, true) {
                return Ok(None);
            }
            let why = machine.why(instr);
            machine
                .dice
                .throw(&mut machine.frame, instr, Some(&why), dice)
                .map(Some)
        };
        self.tell(program, from, option, &mut outcomes, events)
    }

    fn tell<E>(
        &mut self,
        program: &Program,
        from: Option<&State>,
        option: usize,
        outcomes: Outcomes<'_, E>,
        events: &mut dyn FnMut(Event),
    ) -> Result<State, Halt<E>> {
        self.frame.clear(program);
        let choice = from
            .and_then(|state| self.open(program, state))
            .filter(|instr| instr.op.is_choice());
        let (mut at, mut trail, mut restarts) = match from.and_then(|state| state.story.as_deref())
        {
            Some(story) => (story.at, story.trail.clone(), story.restarts),
            None => (0, Trail::default(), 0),
        };
        let tallies = |machine: &Self| -> Vec<i64> {
            let totals = program
                .outline
                .tallies
                .iter()
                .map(|&reg| machine.frame.get(reg));
            totals
                .map(|total| machine.frame.heap.as_number(total).unwrap_or(0))
                .collect()
        };
        let tallied = tallies(self);
        if let (Some(choice), Some(state)) = (choice, from) {
            let chosen = self.option(choice, option)?;
            let (seat, value) = (
                state.seat,
                self.frame.heap.export(self.named(choice, chosen)),
            );
            self.frame.set(choice.to, chosen);
            trail.push(Moment::Chose(value.clone()));
            events(Event::Chose { seat, value });
            at += 1;
        }

        let mut state = loop {
            at = self.frame.run(program, &program.full, at)?;
            let instr = &program.full[at];
            let first = self.frame.get(instr.args[0]);
            match instr.op {
                Op::Say => {
                    self.frame.spend(
                        program,
                        &program.full,
                        at,
                        64 * (1 + self.frame.heap.size(first)),
                    )?;
                    events(Event::Said {
                        text: self.frame.heap.export(first).to_string(),
                    });
                }
                Op::End if first == Val::UNSET => {
                    (at, trail, restarts) = (0, Trail::default(), restarts + 1);
                    if restarts > MOST_RESTARTS {
                        let message = format!("this has not held in {MOST_RESTARTS} tries");
                        return Ok(refuse(
                            program.outline.given,
                            message,
                            "ask for something likelier",
                        )?);
                    }
                    events(Event::Restarted);
                    self.frame.clear(program);
                    break None;
                }
                Op::End => break Some(self.end(program)),
                Op::Choose | Op::ChooseSome => {
                    if !self.take_only_option(instr)? {
                        let mut state = State::START;
                        self.pause_to_choose(program, instr, &mut state)?;
                        break Some(state);
                    }
                }
                _ => {
                    let Some(outcome) =
                        outcomes(self, instr).map_err(|halt| halt.at(instr.span))?
                    else {
                        break None;
                    };
                    let value = self.frame.heap.export(outcome);
                    self.frame.settle(instr, outcome)?;
                    self.frame.refuel();
                    trail.push(Moment::Rolled(value.clone()));
                    // A plain die says it all.
                    if instr.target == 0 {
                        events(Event::Rolled { value });
                    }
                }
            }
            at += 1;
        };

        for ((measure, before), now) in program
            .outline
            .measures
            .iter()
            .zip(tallied)
            .zip(tallies(self))
        {
            if now != before {
                events(Event::Tallied {
                    name: measure.name().into(),
                    amount: now.wrapping_sub(before),
                });
            }
        }
        if state
            .as_ref()
            .is_some_and(|state| state.phase == Phase::Over)
        {
            events(Event::Ended {
                value: self.frame.heap.export(self.frame.get(program.result)),
            });
        }
        let registers = self.frame.packed(&variables(program));
        let state =
            state.get_or_insert_with(|| State::new(Phase::Narrating, at, registers.clone()));
        state.story = Some(Arc::new(Story {
            at,
            registers,
            trail,
            restarts,
        }));
        Ok(state.clone())
    }

    /// Plays a history again.
    pub fn restore(&mut self, program: &Program, snapshot: &Snapshot) -> Result<State> {
        let (mut history, mut state) = (snapshot.history.iter().peekable(), None::<State>);
        let unfit = || Problem::new("the history does not fit the file");
        loop {
            let mut option = 0;
            if let Some(state) = &state {
                let Some(moment) = history.next() else {
                    return Ok(state.clone());
                };
                let Moment::Chose(value) = moment else {
                    return Err(unfit());
                };
                option = self
                    .options(program, state)
                    .iter()
                    .position(|own| own == value)
                    .ok_or_else(unfit)?;
            }
            let mut outcomes = |machine: &mut Self, instr: &Instr| match history
                .next_if(|moment| matches!(moment, Moment::Rolled(_)))
            {
                Some(Moment::Rolled(value)) => {
                    Ok(Some(machine.possible(instr, value)?.ok_or_else(unfit)?))
                }
                _ => Ok(None),
            };
            let told = self.tell::<Infallible>(
                program,
                state.as_ref(),
                option,
                &mut outcomes,
                &mut |_| {},
            );
            state = Some(told.map_err(|Halt::Problem(problem)| problem)?);
        }
    }

    /// What a player can name in a state, in order.
    pub fn options(&mut self, program: &Program, state: &State) -> Vec<Value> {
        (0..state.options.into())
            .filter_map(|place| self.option_in(program, state, place))
            .collect()
    }

    pub fn option_in(&mut self, program: &Program, state: &State, place: usize) -> Option<Value> {
        let at = (place < state.options.into()).then_some(usize::from(state.at))?;
        self.frame.begin(program);
        self.frame.load(&program.site(at).state.regs, &state.cells);
        let option = self.option(&program.lean[at], place).ok()?;
        Some(
            self.frame
                .heap
                .export(self.named(&program.lean[at], option)),
        )
    }

    /// The value, if the roll that the frame has come to can give it.
    fn possible(&mut self, instr: &Instr, value: &Value) -> Result<Option<Val>> {
        let (outcome, count) = (self.frame.heap.import(value)?, self.frame.count(instr)?);
        let heap = &self.frame.heap;
        let shown = match instr.args[1] {
            NONE => &[outcome][..],
            _ if outcome.is_list() => heap.items(outcome),
            _ => return Ok(None),
        };
        // Cards are looked for as they are taken from the deck.
        let die =
            (instr.op != Op::Draw).then(|| self.dice.read(heap, self.frame.get(instr.args[0])));
        let can_show = match die.transpose()?.as_deref() {
            Some(Die::Notation(expr)) => {
                let bounds = expr.bounds();
                shown.iter().all(|&face| {
                    heap.as_number(face)
                        .is_some_and(|total| bounds.contains(total))
                })
            }
            Some(Die::Faces(faces, _)) => shown
                .iter()
                .all(|&face| faces.iter().any(|own| heap.equal(own.0, face))),
            None => true,
        };
        let is_sorted = shown.is_sorted_by(|&a, &b| heap.order(a, b).is_le());
        Ok((can_show && is_sorted && shown.len() == count).then_some(outcome))
    }
}
