//! A rules file as a game.

use std::{
    fmt,
    num::NonZeroU16,
    sync::{Arc, OnceLock},
};

use coldroll_game::{
    Checked, Ending, Game, Lang, OutOfTurn, Scenario, Seat, Status, Violations, say,
};
use dice::{Purpose, RollError, Roller};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Event, Limits, Setting, Setup, State, Value, View,
    code::Op,
    error::{Problem, Span},
    machine::{Machine, Phase},
    playable::{command, words},
    program::Program,
    values::Val,
};

const MOST_WARNINGS: usize = 20;

/// A compiled `.roll` file: a [`Scenario`] that can be played, simulated and solved. It is cheap
/// to clone.
///
/// # Example: change a setting, and solve
///
/// ```
/// use coldroll_script::{RulesFile, Setup};
///
/// let text = "
/// DICE = 2
/// return 6 in pool(DICE, 'd6')
/// ";
/// let file = RulesFile::compile(Setup::new("sixes.roll", text).set("DICE", 3))?;
/// assert_eq!(coldroll_odds::solve_exact(&file)?.value().to_string(), "91/216");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct RulesFile {
    pub(crate) program: Arc<Program>,
    /// The seats that play has shown, where the text does not say.
    pub(crate) seats: OnceLock<u8>,
}

/// One of the options of a choice.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// Its place among them, from 1.
    pub(crate) option: NonZeroU16,
    /// The option as a player types it. It may be left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[allow(
        clippy::box_collection,
        reason = "a solver holds millions of actions, and this halves them"
    )]
    pub(crate) command: Option<Box<String>>,
}

impl Action {
    /// The option at this place, from 0.
    #[inline]
    pub(crate) fn at(place: u16) -> Self {
        Self {
            option: NonZeroU16::MIN.saturating_add(place),
            command: None,
        }
    }

    #[inline]
    pub(crate) fn place(&self) -> usize {
        usize::from(self.option.get()) - 1
    }
}

impl PartialEq for Action {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.option == other.option
    }
}

impl Eq for Action {}

/// Why an action is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// It is not that seat's turn to choose.
    OutOfTurn(OutOfTurn),
    /// The choice has no such option. A `thumb=` that names none is refused in this way.
    #[non_exhaustive]
    NoSuchOption {
        /// The line of the choice.
        line: usize,
    },
}

impl Illegal {
    pub(crate) fn in_words(&self, lang: Lang) -> String {
        match self {
            Self::OutOfTurn(reason) => reason.in_words(lang),
            Self::NoSuchOption { line } => say!(lang, "no-such-option", line),
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Lang::En))
    }
}

impl std::error::Error for Illegal {}

impl RulesFile {
    /// Compiles a file, under the default [`Limits`].
    ///
    /// # Errors
    ///
    /// At the first thing that can be seen to be wrong without running it. A fault that only
    /// running shows is a [`Fault`](dice::Fault) of the step that meets it, in the same words.
    pub fn compile(setup: Setup) -> Result<Self, Error> {
        Self::compile_within(setup, Limits::default())
    }

    /// [`compile`](Self::compile), under these limits.
    ///
    /// # Errors
    ///
    /// Those of [`compile`](Self::compile).
    pub fn compile_within(setup: Setup, limits: Limits) -> Result<Self, Error> {
        Program::new(setup, limits, false).map(Self::of)
    }

    fn of(program: Program) -> Self {
        let (program, seats) = (Arc::new(program), OnceLock::new());
        Self { program, seats }
    }

    /// The same game with fewer states, if it keeps a running total that it only returns. The total
    /// is counted towards the measure `result` as it grows, so [`result`](Self::result) is `None`.
    ///
    /// Its means are this file's unless some way of playing never ends: such play has the result 0
    /// here, and whatever was counted there.
    pub fn for_means(&self) -> Option<Self> {
        let Program {
            setup,
            limits,
            can_carry,
            ..
        } = &*self.program;
        can_carry.then(|| {
            Program::new(setup.clone(), *limits, true)
                .ok()
                .map(Self::of)
        })?
    }

    /// The same game with its open-ended rolls followed twice as far, if it has a `given`, and until
    /// [`Limits::digits`] is as high as it goes.
    ///
    /// What is cut off grows by as much as the condition is rare. Ask again with this while a
    /// solver's `tail` is too large, or it finds that the condition never holds.
    pub fn finer(&self) -> Option<Self> {
        let (setup, mut limits) = (&self.program.setup, self.program.limits);
        self.program.outline.discarded?;
        limits.digits = limits.digits.max(1).checked_mul(2)?;
        Self::compile_within(setup.clone(), limits).ok()
    }

    /// The comment at the top of the file.
    pub fn about(&self) -> String {
        about(&self.program.setup.text)
    }

    /// The settings, in the order of the file.
    pub fn settings(&self) -> &[Setting] {
        &self.program.outline.settings
    }

    /// Whether play can come to a choice, as far as the text shows.
    pub fn has_choices(&self) -> bool {
        !self.program.choices.is_empty()
    }

    /// Whether the file names its objective. If not, it is the result, or else the first ending.
    pub fn states_objective(&self) -> bool {
        self.program.outline.is_objective_stated
    }

    /// What may be a fault, as only running can tell: a name that some path leaves unset, or a sum
    /// of constants that has no value. Each is a line that begins `FILE:LINE:`.
    pub fn doubts(&self) -> Vec<String> {
        let (program, mut heap) = (&*self.program, self.program.heap.clone());
        let mut doubts = Vec::new();
        for instr in &program.full {
            let constants = instr
                .args
                .map(|reg| program.registers[usize::from(reg)].constant());
            let message = match constants {
                _ if instr.op == Op::Check => {
                    format!("`{}` may have no value here", program.name(instr.args[0]))
                }
                [Some(a), Some(b), Some(c), Some(d)]
                    if instr.op.is_pure() && heap.used() < heap.capacity() =>
                {
                    let Err(problem) = heap.compute(instr.op, [a, b, c, d]) else {
                        continue;
                    };
                    program.explain(problem).message
                }
                _ => continue,
            };
            let doubt = self.placed(instr.span, &message);
            if !doubts.contains(&doubt) && doubts.len() < MOST_WARNINGS {
                doubts.push(doubt);
            }
        }
        doubts
    }

    fn placed(&self, span: Span, message: &str) -> String {
        format!(
            "{}:{}: {message}",
            self.program.setup.file,
            self.program.line(span)
        )
    }

    /// What to report if a solver finds that the file's `given` never holds.
    pub fn never_given(&self) -> Option<Error> {
        let outline = &self.program.outline;
        let digits = self.program.limits.digits;
        let problem = Problem::new("no play gets past `given`").help(format!(
            "ask for something that can happen, with a chance above 1e-{digits}"
        ));
        outline
            .discarded
            .map(|_| self.program.explain(problem.at(outline.given)))
    }

    /// What the game returned, if it is over: an ending's word, or the result.
    pub fn result(&self, state: &State) -> Option<Value> {
        let is_known = state.phase == Phase::Over && self.program.carried.is_none();
        let read = |machine: &mut Machine| {
            let heap = &mut machine.frame.heap;
            let result = heap.unpack_next(&mut state.cells.as_slice());
            (result != Val::UNSET).then(|| heap.export(result))
        };
        is_known.then(|| Machine::with(&self.program, read))?
    }

    /// Makes a step. Play keeps its story for as long as someone may be watching.
    fn make<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        option: usize,
        mut dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Result<(), RollError<R::Error>> {
        let (program, is_start) = (&*self.program, state.phase == Phase::Starting);
        let is_watched = dice.purpose() == Purpose::Play && (is_start || state.story.is_some());
        let made = if is_watched || state.phase == Phase::Narrating {
            let from = (!is_start).then_some(&*state);
            let narrate =
                |machine: &mut Machine| machine.narrate(program, from, option, &mut dice, events);
            Machine::with(program, narrate).map(|next| *state = next)
        } else {
            Machine::with(program, |machine| {
                machine.step(program, state, option, dice, events)
            })
        };
        made.map_err(|halt| halt.explain(program))
    }

    #[cold]
    fn is_misnamed(&self, state: &State, action: &Action) -> bool {
        words(&self.command(action)) != words(&self.command_in(state, action))
    }

    #[cold]
    fn no_such_option(&self, state: &State) -> Illegal {
        let line = self
            .program
            .line(self.program.lean[usize::from(state.at)].span);
        Illegal::NoSuchOption { line }
    }
}

/// The comment at the top of a text, on one line.
pub(crate) fn about(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = text.split(crate::syntax::is_break);
    let comment: Vec<&str> = lines
        .skip_while(|line| line.trim().is_empty() || line.starts_with("```"))
        .map_while(|line| line.trim().strip_prefix('#'))
        .map(str::trim)
        .collect();
    comment.join(" ")
}

impl fmt::Debug for RulesFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RulesFile({})", self.program.setup.file)
    }
}

impl Game for RulesFile {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;
    type Illegal = Illegal;

    #[inline]
    fn start<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Result<State, RollError<R::Error>> {
        let mut state = State::START;
        self.make(&mut state, 0, dice, events).map(|()| state)
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        if state.phase == Phase::Choosing {
            // The seats after the first are one side, so the last can act for any that play missed.
            let seat = if state.story.is_some() {
                state.seat.min(self.seats() - 1)
            } else {
                state.seat
            };
            Status::Turn(Seat::Player(seat))
        } else if state.phase == Phase::Over {
            Status::Over(Ending::numbered(state.at.into()))
        } else {
            Status::Automatic
        }
    }

    #[inline(always)]
    fn check(&self, state: &State, seat: Seat, action: &Action) -> Result<(), Illegal> {
        self.status(state)
            .require_turn(seat)
            .map_err(Illegal::OutOfTurn)?;
        if action.place() >= state.options.into()
            || (action.command.is_some() && self.is_misnamed(state, action))
        {
            return Err(self.no_such_option(state));
        }
        Ok(())
    }

    #[inline]
    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        checked: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Result<(), RollError<R::Error>> {
        self.make(state, checked.action.place(), dice, events)
    }

    #[inline]
    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Result<(), RollError<R::Error>> {
        if matches!(state.phase, Phase::Rolling | Phase::Narrating) {
            self.make(state, 0, dice, events)?;
        }
        Ok(())
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, _: Seat) -> View<'a> {
        View { file: self, state }
    }

    fn has_seat(&self, seat: Seat) -> bool {
        !matches!(seat, Seat::Player(index) if index >= self.seats())
    }

    fn command(&self, action: &Action) -> String {
        action
            .command
            .as_deref()
            .cloned()
            .unwrap_or_else(|| format!("option {}", action.option))
    }

    fn command_in(&self, state: &State, action: &Action) -> String {
        let option = Machine::with(&self.program, |machine| {
            machine.option_in(&self.program, state, action.place())
        });
        option.map_or_else(|| "thumb".into(), |option| command(&option))
    }

    fn ending_name(&self, ending: Ending) -> &str {
        let named = |number| self.program.outline.endings.get(number as usize);
        ending
            .number()
            .and_then(named)
            .map_or(ending.name(), String::as_str)
    }
}

impl Scenario for RulesFile {
    const NAME: &'static str = "rules";
    const ABOUT: &'static str = "any mechanic, written in a .roll file";
    const TEMPLATE: &'static str = concat!(
        "# The name of the rules file, and its text. Each of its settings is a key too.\n",
        "file = \"rules.roll\"\ntext = '''\n",
        include_str!("../examples/starter.roll"),
        "'''\n",
    );

    type Setup = Setup;
    type Pack = ();

    fn with_pack(setup: Setup, (): &()) -> Result<Self, Violations> {
        Self::compile(setup).map_err(|error| Violations::one("", error))
    }

    fn setup(&self) -> &Setup {
        &self.program.setup
    }

    fn pack(&self) {}

    fn title(&self) -> &str {
        let file = &self.program.setup.file;
        file.rsplit(['/', '\\']).next().unwrap_or(file)
    }

    fn warnings(&self) -> Vec<String> {
        let warnings = self.program.outline.warnings.iter().take(MOST_WARNINGS);
        warnings
            .map(|(span, message)| self.placed(*span, message))
            .collect()
    }
}
