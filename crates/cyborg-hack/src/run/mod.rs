//! The Run: push your luck for Nodes before the ICE or the attempt limit stops you (CH-11 to CH-18).
//!
//! ```
//! use cyborg_hack::{Game, Scenario, Scripted, Seat, Status, run};
//!
//! let run = run::Run::new(run::Setup::default())?;
//! let mut dice = Scripted::new([6, 6, 6]);
//! let mut state = run.start(&mut dice, &mut |_| {})?;
//! run.advance(&mut state, &mut dice, &mut |event| println!("{event}"))?;
//! run.step(&mut state, Seat::FIRST, &run::Action::Save, &mut dice, &mut |_| {})?;
//! assert_eq!(run.status(&state), Status::Over(run::WON));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use coldroll_game::{
    Checked, Choice, Ending, Fact, Game, Lang, Measure, Objective, Playable, Scenario, Seat,
    Solvable, Status, Tactic, Usage, Violations,
    authoring::{Parsed, Rolled},
};
use dice::{Cached, Roll, Roller, Throw};

use crate::{
    Pack, Test,
    ids::Owner,
    run_model::{RunRules, Shown},
    words::RUN_COMMANDS,
};

pub use crate::run_model::{Action, Event, Illegal, Phase, Security, Setup, Snapshot, State, View};

/// Enough Nodes were saved.
pub const WON: Ending = Ending::new("won");
/// The attempts ran out.
pub const BOOTED: Ending = Ending::new("booted");

/// Attempts begun. Each is a round under fire.
pub const ATTEMPTS: Measure = Measure::new("attempts");
/// Rolls of the pool.
pub const ROLLS: Measure = Measure::new("rolls");
/// Attempts that the ICE ended.
pub const CAUGHT: Measure = Measure::new("caught");
/// Backlash results suffered.
pub const BACKLASH: Measure = Measure::new("backlash");

/// One Run, from its first roll to the win, or to the Backlash of being booted.
///
/// # Example: play a Run on real dice
///
/// ```
/// use cyborg_hack::run::{Action, Run, WON};
/// use cyborg_hack::{Scenario, Seat, Session, Source, Status};
///
/// let mut session = Session::start(Run::from_text("nodes_needed = 2")?, Source::RealDice)?;
/// session.give(&[6, 6, 1])?;
/// let view = session.view(Seat::FIRST).unwrap();
/// assert_eq!((view.nodes, view.ice), (2, 1));
///
/// session.act(Seat::FIRST, Action::Save)?;
/// assert_eq!(session.status(), Status::Over(WON));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    run_rules: RunRules,
    boot_test: Cached<Test>,
    setup: Setup,
    pack: Pack,
}

/// The tactic `never-save`: push until saving wins.
#[inline]
pub fn never_save(view: &View) -> Action {
    if view.can_win() {
        Action::Save
    } else {
        Action::Push
    }
}

/// The tactic `save-any`: save as soon as there is a Node.
#[inline]
pub fn save_any(view: &View) -> Action {
    if view.nodes > 0 {
        Action::Save
    } else {
        Action::Push
    }
}

impl Run {
    #[inline(always)]
    fn roll<R: Roller + ?Sized>(&self, dice: &mut R) -> Rolled<R, Shown> {
        self.run_rules.roll_pool(Owner::HACKER.name, dice)
    }

    /// The test on being booted, or one Backlash that it brought. Each is a step, so that their outcomes add
    /// rather than multiply for the solver. Few Runs come to it, so it stays out of the simulation's loop.
    #[cold]
    fn boot<R: Roller + ?Sized>(
        &self,
        phase: Phase,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R, Phase> {
        let due = if phase == Phase::Booting {
            let label = Owner::HACKER.label("Knowledge, on being booted");
            let (test, verdict) = (*self.boot_test.get(), self.boot_test.roll_for(label, dice)?);
            let backlashes = verdict.backlashes_on_boot();
            events(Event::BootTest {
                test,
                verdict,
                backlashes,
            });
            backlashes
        } else {
            let row = self.pack.roll_backlash_row(Owner::HACKER, dice)?;
            events(Event::Backlash { row });
            u8::from(phase == Phase::TwoBacklashes)
        };
        Ok(match due {
            0 => Phase::Booted,
            1 => Phase::OneBacklash,
            _ => Phase::TwoBacklashes,
        })
    }
}

impl Game for Run {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View;
    type Illegal = Illegal;

    #[inline(always)]
    fn start<R: Roller + ?Sized>(&self, _: &mut R, _: &mut impl FnMut(Event)) -> Rolled<R, State> {
        Ok(State::default())
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        // Comparisons, since a `match` here compiles to a jump that is often mispredicted.
        if state.phase == Phase::Choosing {
            Status::Turn(Seat::FIRST)
        } else if (state.phase as u8) < Phase::Won as u8 {
            Status::Automatic
        } else {
            Status::Over(if state.phase == Phase::Won {
                WON
            } else {
                BOOTED
            })
        }
    }

    #[inline(always)]
    fn check(&self, state: &State, seat: Seat, _: &Action) -> Result<(), Illegal> {
        match (state.phase, seat) {
            (Phase::Choosing, Seat::FIRST) => Ok(()),
            (Phase::Choosing, _) => Err(Illegal::NotTheHacker),
            _ => Err(Illegal::NoRoll),
        }
    }

    #[inline(always)]
    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        checked: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        match checked.action {
            Action::Push => self.run_rules.tally(state, self.roll(dice)?, events),
            Action::Save => self.run_rules.save(state, events),
        }
        Ok(())
    }

    #[inline(always)]
    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        match state.phase {
            Phase::Opening => {
                events(self.run_rules.opening(state));
                self.run_rules.tally(state, self.roll(dice)?, events);
            }
            Phase::Booting | Phase::OneBacklash | Phase::TwoBacklashes => {
                state.phase = self.boot(state.phase, dice, events)?
            }
            Phase::Choosing | Phase::Won | Phase::Booted => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn has_seat(&self, seat: Seat) -> bool {
        matches!(seat, Seat::FIRST | Seat::GameMaster)
    }

    #[inline]
    fn view(&self, state: &State, _: Seat) -> View {
        self.run_rules.view(state)
    }
}

impl Solvable for Run {
    #[inline(always)]
    fn actions(&self, state: &State, mut each: impl FnMut(Action)) {
        // Ties go to the first, so a sure win is taken and a lost cause is played out.
        let first = never_save(&self.run_rules.view(state));
        each(first);
        each(match first {
            Action::Push => Action::Save,
            Action::Save => Action::Push,
        });
    }

    fn objective(&self) -> Objective {
        Objective::chance_of(WON)
    }

    fn endings(&self) -> Vec<Ending> {
        vec![WON, BOOTED]
    }

    fn measures(&self) -> Vec<Measure> {
        vec![ATTEMPTS, ROLLS, CAUGHT, BACKLASH]
    }

    #[inline(always)]
    fn measure(&self, event: &Event, mut each: impl FnMut(&Measure, i64)) {
        match *event {
            Event::Attempt { .. } => each(const { &ATTEMPTS }, 1),
            Event::Rolled { .. } => each(const { &ROLLS }, 1),
            Event::Caught { .. } => each(const { &CAUGHT }, 1),
            Event::Backlash { .. } => each(const { &BACKLASH }, 1),
            _ => {}
        }
    }

    fn length(&self) -> Option<Measure> {
        Some(ATTEMPTS)
    }

    fn facts(&self, state: &State) -> Vec<Fact> {
        let view = self.run_rules.view(state);
        vec![
            Fact::number("attempts left", view.attempts - view.attempts_spent),
            Fact::number("saved", view.saved),
            Fact::number("Nodes", view.nodes),
            Fact::number("ICE", view.ice),
        ]
    }

    fn tactics(&self) -> Vec<Tactic<Self>> {
        let (any, never) = ("save as soon as there is a Node", "push until saving wins");
        vec![
            Tactic::<Self>::new("save-any", any, save_any),
            Tactic::<Self>::new("never-save", never, never_save),
        ]
    }
}

impl Scenario for Run {
    const NAME: &'static str = "run";
    const ABOUT: &'static str = "CY_BORG: push your luck for Nodes before you are booted";
    const TEMPLATE: &'static str = include_str!("../../data/run.toml");

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Violations::gather(|broken| {
            let run_rules = setup.run_rules(broken);
            broken.pack(pack);
            Self {
                run_rules,
                boot_test: Test::new(setup.knowledge, setup.boot_dr).cached(),
                setup,
                pack: pack.backlash_only(),
            }
        })
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn pack(&self) -> Pack {
        self.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.setup.warnings()
    }
}

impl Playable for Run {
    type Snapshot = Snapshot;

    fn snapshot(&self, state: &State) -> Snapshot {
        (*state).into()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State, Violations> {
        self.run_rules.restore(snapshot)
    }

    fn knows_more(&self, _: Seat, _: Seat) -> bool {
        false
    }

    fn players(&self) -> Vec<String> {
        vec!["hacker".into()]
    }

    fn choices(&self, state: &State, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        if self.status(state) != Status::Turn(seat) {
            return Vec::new();
        }
        let [push, save] = self.run_rules.notes(state, lang);
        vec![
            Choice::new(Action::Push, push),
            Choice::new(Action::Save, save),
        ]
    }

    fn draw(&self, view: &View, lang: Lang) -> String {
        view.draw(lang)
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        self.tell_with_dice(event, &[], lang)
    }

    fn tell_with_dice(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        match *event {
            Event::Backlash { row } => self.pack.tell_row(row, lang),
            _ => event.tell(rolls, lang),
        }
    }

    fn usage(&self, lang: Lang) -> Vec<Usage> {
        RUN_COMMANDS.usage(lang)
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        Some(RUN_COMMANDS.spell(lang, &self.command(action), &[]))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.explain(lang, &str::to_owned)
    }

    fn parse(&self, _: &State, _: Seat, text: &str) -> Parsed<Action> {
        RUN_COMMANDS.read(text.split_whitespace(), |words| match words.verb() {
            "push" => Ok(Action::Push),
            _ => Ok(Action::Save),
        })
    }
}
