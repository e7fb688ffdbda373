//! A plan as a game: its commands against the ICE.

use coldroll_game::{
    Checked, Game, Scenario, Seat, Status, Violations,
    authoring::{Rolled, SmallSet, literal},
};
use dice::Roller;

use super::{
    CLEAN, LEFT_OPEN, TRACED,
    belief::Belief,
    scoring::Scoring,
    script::Script,
    state::{Action, Event, Illegal, State},
};
use crate::{
    Command, Cycles, Milestone, Pack, Setup, Terminal,
    roster::Roster,
    rules::{Hack, Referee, Timed},
    setup::SCRIPT,
    state::Trace,
};

/// The `stream` scenario as it is solved: a script to run (SH-20), or objectives to play for
/// (SH-21).
///
/// The question for a script is the chance of [`CLEAN`], and for objectives the expected
/// [`SCORE`](super::SCORE).
///
/// # Example: find the chance to leave clean
///
/// ```
/// use stream_hack::{Scenario, plan::Plan};
///
/// // Opening takes 1 cycle and closing d6 + 1, so it is in time on 1 to 3.
/// let plan = Plan::from_text("script = 'strm_open; strm_close'\nhacking_roll = '5'")?;
/// assert_eq!(coldroll_odds::solve_exact(&plan)?.value().to_string(), "1/2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) roster: Roster,
    pub(super) scoring: Scoring,
    /// It is empty if there are objectives.
    pub(super) script: Script,
    /// There is one if objectives are played under a secret roll.
    pub(super) belief: Option<Belief>,
}

impl Scenario for Plan {
    const NAME: &'static str = Terminal::NAME;
    const ABOUT: &'static str = Terminal::ABOUT;
    const TEMPLATE: &'static str = Terminal::TEMPLATE;

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        let roster = Roster::new(setup, pack)?;
        Violations::gather(|broken| {
            let scoring = Scoring::new(&roster, broken);
            let (mut script, mut belief) = (Script::default(), None);
            if roster.setup.objectives.is_empty() {
                script = broken
                    .nest("script", Script::new(&roster))
                    .unwrap_or_default();
            } else {
                let (roster, state) = (&roster, &crate::State::new(&roster));
                let opens = Referee { roster, state }.check(Seat::FIRST, &literal("strm_open"));
                broken.ok("objectives", opens);
                belief = Belief::new(roster);
            }
            Self {
                roster,
                scoring,
                script,
                belief,
            }
        })
    }

    fn setup(&self) -> &Setup {
        &self.roster.setup
    }

    fn pack(&self) -> Pack {
        self.roster.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        let script = self.setup().script.trim();
        let mut warnings = self.roster.timing.warnings();
        if self.script.leaves_open {
            warnings.push("script: it leaves a stream open, so it is never clean (SH-20)".into());
        }
        if self.script.retries_trap {
            warnings.push("script: a repeated `trap` runs only if none is laid yet (SH-20)".into());
        }
        if !self.is_script() && !script.is_empty() && script != SCRIPT {
            warnings.push("script: it is not used, since there are objectives".into());
        }
        warnings
    }
}

impl Plan {
    pub(super) fn is_script(&self) -> bool {
        self.scoring.goals.is_empty()
    }

    /// Runs a command on the open stream, or on a new one.
    fn send<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        target: usize,
        hack: Hack,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let roster = &self.roster;
        if let (None, None) = (state.trace, &self.belief) {
            state.trace = Some(Trace::new(roster.timing.roll_hacking(hack, dice)?));
        }
        let rolled = roster.timing.roll(hack, state.is_trapped(), dice)?;
        let (command, cycles) = (rolled.command, rolled.cycles);
        if let (None, Some(belief)) = (state.trace, &self.belief) {
            self.uncover_roll(belief, state, rolled, dice, events)?;
        }
        match &mut state.trace {
            Some(trace) => self.run(trace, target, rolled, events),
            None => {
                events(Event::Elapsed { cycles });
                events(Event::Ran { command, cycles });
            }
        }
        if command == Command::Terminate && roster.targets[target].reboot_can_kill() {
            events(Event::FatalRisk);
        }
        Ok(())
    }

    /// Runs a command against the ICE, with the time cut at each of its steps.
    fn run(&self, trace: &mut Trace, target: usize, rolled: Timed, events: &mut impl FnMut(Event)) {
        let (roster, mut now) = (&self.roster, Cycles(0));
        let ties = roster.timing.trace_wins_ties;
        trace.run(rolled, &roster.ice[target], ties, |milestone| {
            if let Milestone::Traced { at, .. }
            | Milestone::Operated { at, .. }
            | Milestone::Ran(at) = milestone
                && at > now
            {
                let cycles = Cycles(at.0 - now.0);
                events(Event::Elapsed { cycles });
                now = at;
            }
            self.report(milestone, rolled.command, events);
        });
    }

    /// Makes the secret roll if this command gives it away, and tells what the ICE had done before
    /// the command's start. Otherwise only the clock moves.
    fn uncover_roll<R: Roller + ?Sized>(
        &self,
        belief: &Belief,
        state: &mut State,
        rolled: Timed,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let (roster, start) = (&self.roster, state.blind);
        let end = Cycles::of((start + rolled.cycles).0.into())?;
        let stays_blind = !rolled.command.ends_stream() && rolled.delay == Cycles(0);
        let Some(roll) = belief.uncover(start, stays_blind.then_some(end), dice)? else {
            state.blind = end;
            return Ok(());
        };
        let mut trace = Trace::new(roll);
        if roll > start {
            trace.due = Cycles(roll.0 - start.0);
        } else {
            let so_far = Timed {
                command: Command::Open,
                cycles: start,
                delay: Cycles(0),
            };
            events(Event::Rewound { cycles: start });
            self.run(&mut trace, roster.first_target, so_far, &mut |event| {
                if !matches!(event, Event::Ran { .. }) {
                    events(event);
                }
            });
        }
        (state.trace, state.blind) = (Some(trace), Cycles(0));
        Ok(())
    }

    /// Reports one milestone of a command.
    fn report(&self, milestone: Milestone, command: Command, events: &mut impl FnMut(Event)) {
        let Roster { pack, setup, .. } = &self.roster;
        match milestone {
            Milestone::Traced { reported, .. } => events(Event::Traced { reported }),
            Milestone::Operated {
                operation,
                reported,
                ..
            } => {
                if !setup.hacker.is_immune_to(&pack.operations[operation]) {
                    events(Event::Operation {
                        operation,
                        reported,
                    });
                }
            }
            Milestone::Ran(cycles) => events(Event::Ran { command, cycles }),
            Milestone::Trap(Cycles(0)) => {}
            Milestone::Trap(delay) => events(Event::TrapLaid { delay }),
        }
    }
}

impl Game for Plan {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(&self, _: &mut R, _: &mut impl FnMut(Event)) -> Rolled<R, State> {
        Ok(State::default())
    }

    /// SH-20: a script runs to its end by itself, and is clean if it closes every stream untraced.
    #[inline]
    fn status(&self, state: &State) -> Status {
        if state.over {
            Status::Over(match (self.script.leaves_open, state.traced) {
                (true, _) => LEFT_OPEN,
                (_, true) => TRACED,
                _ => CLEAN,
            })
        } else if self.is_script() || *state == State::default() {
            Status::Automatic
        } else {
            Status::Turn(Seat::FIRST)
        }
    }

    fn check(&self, state: &State, seat: Seat, action: &Action) -> Result<(), Illegal> {
        let turn = self.status(state).require_turn(seat);
        turn.map_err(Illegal::OutOfTurn)?;
        match *action {
            Action::Trap if state.is_trapped() => Err(Illegal::SecondTrap),
            Action::Pursue { objective } if !self.scoring.is_open(state.done, objective) => {
                Err(Illegal::NotOpen)
            }
            _ => Ok(()),
        }
    }

    /// SH-21: an objective scores once. Software that must last scores only when the stream is
    /// closed, and not if it is terminated.
    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        checked: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let goals = &self.scoring.goals;
        let hack = match *checked.action {
            Action::Pursue { objective } => goals[objective].hack,
            Action::Trap => Hack::new(Command::Trap),
            Action::Close => Hack::new(Command::Close),
            Action::Terminate => Hack::new(Command::Terminate),
        };
        self.send(state, self.roster.first_target, hack, dice, events)?;
        match *checked.action {
            Action::Pursue { objective } => {
                state.done.insert(objective);
                if !goals[objective].needs_close {
                    events(Event::Achieved { objective });
                }
            }
            Action::Trap => state.trap_failed = !state.is_trapped(),
            Action::Close => {
                for (objective, goal) in goals.iter().enumerate() {
                    if goal.needs_close && state.done.contains(objective) {
                        events(Event::Achieved { objective });
                    }
                }
                state.leave(true);
            }
            Action::Terminate => state.leave(true),
        }
        Ok(())
    }

    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        if self.status(state) != Status::Automatic {
            return Ok(());
        }
        let Some(line) = self.script.lines.get(usize::from(state.line)) else {
            let target = self.roster.first_target;
            return self.send(state, target, Hack::new(Command::Open), dice, events);
        };
        if line.switches {
            state.aside.extend(state.trace);
            state.trace = line.resumes.map(|index| state.aside.remove(index));
        }
        if !(line.hack.command == Command::Trap && state.is_trapped()) {
            self.send(state, line.target, line.hack, dice, events)?;
        }
        state.line += 1;
        if line.is_last {
            state.leave(usize::from(state.line) == self.script.lines.len());
        }
        Ok(())
    }

    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        // A script's roll is made at once, even if it is secret.
        let hidden = self.is_script() && self.roster.timing.secret_roll;
        let known = |trace: &Trace| !hidden || trace.trapped || seat == Seat::GameMaster;
        let trace = state.trace.filter(known);
        View {
            to_spare: trace.map(|trace| trace.trace_in().unwrap_or_default()),
            blind_for: Some(state.blind).filter(|&blind| blind > Cycles(0)),
            trapped: state.is_trapped(),
            trap_failed: state.trap_failed,
            plan: self,
            done: state.done,
        }
    }

    fn reveal(&self, event: &Event, seat: Seat) -> Option<Event> {
        let seen = match *event {
            Event::Traced { reported } => reported,
            Event::Operation {
                operation,
                reported,
            } => {
                let card = self.roster.pack.operations.get(operation);
                reported || card.is_some_and(|card| card.effect.is_felt())
            }
            // Where time is cut into pieces would show when the ICE acts.
            Event::Elapsed { .. } | Event::Rewound { .. } | Event::FatalRisk => false,
            _ => true,
        };
        (seen || seat == Seat::GameMaster).then_some(*event)
    }

    fn command(&self, action: &Action) -> String {
        match *action {
            Action::Pursue { objective } => match self.scoring.goals.get(objective) {
                Some(goal) => goal.measure.to_string(),
                None => format!("objective {objective}"),
            },
            Action::Trap => Command::Trap.to_string(),
            Action::Close => Command::Close.to_string(),
            Action::Terminate => Command::Terminate.to_string(),
        }
    }
}

/// What a seat knows of a plan's stream (SH-18).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The cycles that are left before the trace, and 0 after it. It is `None` if no stream is
    /// open, or the roll is secret and nothing has given it away.
    pub to_spare: Option<Cycles>,
    /// How long the stream has been open, while that is all that the hacker has to go on.
    pub blind_for: Option<Cycles>,
    /// Whether a trap is laid.
    pub trapped: bool,
    /// Whether a trap has been tried, and none is laid.
    pub trap_failed: bool,
    pub(super) plan: &'a Plan,
    pub(super) done: SmallSet<u32>,
}

impl View<'_> {
    /// The objectives that can still be pursued, as indexes into the setup's `objectives`.
    pub fn open_objectives(&self) -> impl Iterator<Item = usize> {
        self.plan.scoring.open(self.done)
    }
}
