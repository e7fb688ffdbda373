//! One App, used again and again as the risk climbs (CH-04 to CH-06).

use coldroll_game::{
    Checked, Choice, Ending, Fact, Game, Lang, Measure, Objective, Playable, Preset, Scenario,
    Seat, Solvable, Status, Tactic, Usage, Violations,
    authoring::{Parsed, Rolled},
    say,
};
use dice::{Roll, Roller, Throw};
use serde::{Deserialize, Serialize};

pub use crate::run::BACKLASH;
use crate::{
    BacklashOn, Pack, Readings, Test, Verdict,
    ability::{ABILITY, DR},
    deck::Risk,
    ids::Owner,
    words::APPS_COMMANDS,
};

/// Every use was made with no Backlash.
pub const CLEAN: Ending = Ending::new("clean");
/// The App burned, and brought Backlash.
pub const BURNED: Ending = Ending::new("burned");

/// Uses of the App.
pub const USES: Measure = Measure::new("uses");
/// Uses on which it worked.
pub const SUCCESSES: Measure = Measure::new("successes");

/// The keys of the `apps` scenario.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The hacker's Knowledge: -3 to 6.
    pub knowledge: i32,
    /// The App's DR: 0 to 100.
    pub dr: i32,
    /// How many times the hacker means to use it: 0 to 1000.
    pub uses: u32,
    /// The risk at the first use: 0 to 20. A fresh hacker's is 1.
    pub risk: u32,
    /// The set of readings to start from.
    pub preset: Preset,
    /// Readings that override the preset.
    pub readings: Readings,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            knowledge: 2,
            dr: 12,
            uses: 3,
            risk: Risk::FRESH.0,
            preset: Preset::default(),
            readings: Readings::default(),
        }
    }
}

/// How far the hacker has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    used: u32,
    burned: bool,
}

/// How far the hacker has got, as a save holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// The uses so far.
    used: u32,
    /// Whether the App has burned.
    burned: bool,
}

/// How far the hacker has got. Nothing is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// The uses so far.
    pub used: u32,
    /// The uses that the hacker means to make.
    pub uses: u32,
    /// The test for the next.
    pub test: Test,
    /// Whether the App has burned.
    pub burned: bool,
}

/// All that the hacker can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Activate the App.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Use,
}

/// What comes of a use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The App is activated.
    #[non_exhaustive]
    Used {
        /// The test.
        test: Test,
        /// How it came out.
        verdict: Verdict,
    },
    /// The App burns, and the Backlash table is rolled.
    #[non_exhaustive]
    Backlash {
        /// The row, from 1: see [`Pack::backlash_in_row`].
        row: u32,
    },
}

coldroll_game::refusals! {
    /// Why a use is refused.
    #[derive(Copy)]
    pub enum Illegal as "apps-refusal" {
        OutOfTurn = "CH-04",
        Burned = "CH-06",
    }
}

/// A hacker who uses one App until the uses are made or Backlash strikes.
///
/// # Example: find the chance of two uses with no Backlash
///
/// ```
/// use cyborg_hack::{Scenario, apps::Apps};
///
/// // Each use needs 10 or more on the d20.
/// let apps = Apps::from_text("knowledge = 2\ndr = 12\nuses = 2")?;
/// assert_eq!(coldroll_odds::solve_exact(&apps)?.value().to_string(), "121/400");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Apps {
    setup: Setup,
    reading: BacklashOn,
    pack: Pack,
}

impl Apps {
    #[inline]
    fn test(&self, state: &State) -> Test {
        let risk = self.setup.risk + state.used;
        Test::new(self.setup.knowledge, self.setup.dr).at_risk(risk)
    }
}

impl Game for Apps {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(&self, _: &mut R, _: &mut impl FnMut(Event)) -> Rolled<R, State> {
        Ok(State::default())
    }

    fn status(&self, state: &State) -> Status {
        if state.burned {
            Status::Over(BURNED)
        } else if state.used >= self.setup.uses {
            Status::Over(CLEAN)
        } else {
            Status::Turn(Seat::FIRST)
        }
    }

    #[inline]
    fn check(&self, state: &State, seat: Seat, _: &Action) -> Result<(), Illegal> {
        match self.status(state).require_turn(seat) {
            Ok(()) => Ok(()),
            Err(_) if state.burned => Err(Illegal::Burned),
            Err(_) => Err(Illegal::OutOfTurn),
        }
    }

    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        _: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let test = self.test(state);
        let verdict = test.roll_for(Owner::HACKER.label("Knowledge, to run the App"), dice)?;
        events(Event::Used { test, verdict });
        state.used += 1;
        if self.reading.follows(verdict) {
            state.burned = true;
            let row = self.pack.roll_backlash_row(Owner::HACKER, dice)?;
            events(Event::Backlash { row });
        }
        Ok(())
    }

    fn has_seat(&self, seat: Seat) -> bool {
        matches!(seat, Seat::FIRST | Seat::GameMaster)
    }

    fn view(&self, state: &State, _: Seat) -> View {
        View {
            used: state.used,
            uses: self.setup.uses,
            test: self.test(state),
            burned: state.burned,
        }
    }
}

impl Solvable for Apps {
    fn actions(&self, _: &State, mut each: impl FnMut(Action)) {
        each(Action::Use);
    }

    fn objective(&self) -> Objective {
        Objective::chance_of(CLEAN)
    }

    fn endings(&self) -> Vec<Ending> {
        vec![CLEAN, BURNED]
    }

    fn measures(&self) -> Vec<Measure> {
        vec![USES, SUCCESSES, BACKLASH]
    }

    fn measure(&self, event: &Event, mut each: impl FnMut(&Measure, i64)) {
        match event {
            Event::Used { verdict, .. } => {
                each(const { &USES }, 1);
                if verdict.passed() {
                    each(const { &SUCCESSES }, 1);
                }
            }
            Event::Backlash { .. } => each(const { &BACKLASH }, 1),
        }
    }

    fn length(&self) -> Option<Measure> {
        Some(USES)
    }

    fn facts(&self, state: &State) -> Vec<Fact> {
        vec![Fact::number("risk", self.test(state).risk)]
    }

    fn tactics(&self) -> Vec<Tactic<Self>> {
        let about = "use the App each time, which is all there is to do";
        vec![Tactic::<Self>::new("always-use", about, |_| Action::Use)]
    }
}

impl Scenario for Apps {
    const NAME: &'static str = "apps";
    const ABOUT: &'static str = "CY_BORG: use one App several times with no Backlash";
    const TEMPLATE: &'static str = include_str!("../../data/apps.toml");

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        let mut broken = Violations::default();
        broken.range("knowledge", setup.knowledge, ABILITY);
        broken.range("dr", setup.dr, DR);
        broken.range("uses", setup.uses, 0..=1000);
        broken.range("risk", setup.risk, 0..=20);
        broken.pack(pack);
        broken.into_result().map(|()| Self {
            reading: setup.readings.backlash_under(setup.preset),
            setup,
            pack: pack.backlash_only(),
        })
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn pack(&self) -> Pack {
        self.pack.clone()
    }
}

impl Playable for Apps {
    type Snapshot = Snapshot;

    fn snapshot(&self, &State { used, burned }: &State) -> Snapshot {
        Snapshot { used, burned }
    }

    fn restore(&self, Snapshot { used, burned }: Snapshot) -> Result<State, Violations> {
        let mut broken = Violations::default();
        broken.range("used", used, burned.into()..=self.setup.uses);
        broken.into_result().map(|()| State { used, burned })
    }

    fn knows_more(&self, _: Seat, _: Seat) -> bool {
        false
    }

    fn players(&self) -> Vec<String> {
        vec!["hacker".into()]
    }

    fn choices(&self, state: &State, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        let choice = Choice::new(Action::Use, say!(lang, "note-use"));
        Vec::from_iter(self.check(state, seat, &Action::Use).ok().map(|()| choice))
    }

    fn draw(&self, view: &View, lang: Lang) -> String {
        let (bonus, dr, risk) = (view.test.bonus, view.test.dr, view.test.risk);
        let (used, uses, burned) = (view.used, view.uses, view.burned);
        let test = say!(lang, "apps-test", bonus = format!("{bonus:+}"), dr, risk);
        format!("{}\n{test}", say!(lang, "apps-count", used, uses, burned))
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        self.tell_with_dice(event, &[], lang)
    }

    fn tell_with_dice(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        match *event {
            Event::Used { test, verdict } => test.tell_use(verdict, rolls, lang),
            Event::Backlash { row } => self.pack.tell_row(row, lang),
        }
    }

    fn usage(&self, lang: Lang) -> Vec<Usage> {
        APPS_COMMANDS.usage(lang)
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        Some(APPS_COMMANDS.spell(lang, &self.command(action), &[]))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.explain(lang, &str::to_owned)
    }

    fn parse(&self, _: &State, _: Seat, text: &str) -> Parsed<Action> {
        APPS_COMMANDS.read(text.split_whitespace(), |_| Ok(Action::Use))
    }

    fn hints(&self, state: &State, seat: Seat, lang: Lang) -> Vec<String> {
        let test = self.test(state);
        let (good, bad) = (
            test.percent(Verdict::passed),
            test.percent(|it| self.reading.follows(it)),
        );
        let hint = say!(lang, "hint-use", good, bad);
        Vec::from_iter(self.check(state, seat, &Action::Use).ok().map(|()| hint))
    }
}
