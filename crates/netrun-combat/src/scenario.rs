//! The two scenarios as games that can be played: the same rules, each on its own storage.

use std::fmt;

use coldroll_game::{
    Cards, Cast, Checked, Choice, Edit, Game, Lang, Measure, Playable, Scenario, Seat, Status,
    UnknownName, Usage, Violations,
    authoring::{Parsed, Rolled},
};
use dice::{Roller, Throw};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Action, Event, Illegal, Pack, Snapshot, State, View, Who,
    illegal::Ruling,
    roster::Roster,
    rules::{Play, Referee},
    state::Storage,
    words::{COMMANDS, DUEL_COMMANDS},
};

/// The rounds that were begun.
pub const ROUNDS: Measure = Measure::new("rounds");

/// The HP that the first side lost.
pub const HP_LOST: Measure = Measure::new("hp-lost");

/// The first side's Programs that were destroyed.
pub const PROGRAMS_DESTROYED: Measure = Measure::new("programs-destroyed");

/// The architecture's ICE and Demons that were brought to 0 REZ.
pub const ICE_DEREZZED: Measure = Measure::new("ice-derezzed");

/// The first side's runners who were brought to 0 HP, whether or not an ally got the File.
pub const FLATLINES: Measure = Measure::new("flatlines");

/// A game in the NET: a [`Netrun`](crate::Netrun), or a [`Duel`](crate::duel::Duel).
#[derive(Clone, Debug)]
pub struct Net<S: Variant> {
    pub(crate) setup: S::Setup,
    pub(crate) roster: Roster,
}

/// What sets a scenario apart from the other, besides how it stores its state. Each item is that of
/// its [`Scenario`] or [`Playable`].
pub trait Variant: Storage {
    const NAME: &'static str;
    const ABOUT: &'static str;
    const TEMPLATE: &'static str;
    const SAMPLE: &'static [&'static str] = &[];

    type Setup: Clone + fmt::Debug + Default + Serialize + DeserializeOwned + Send + Sync;

    fn with_pack(setup: Self::Setup, pack: &Pack) -> Result<Net<Self>, Violations>;

    fn cast(_: &Net<Self>, _: &State<Self>, _: Seat) -> Cast {
        Cast::default()
    }

    fn recast(
        _: &Net<Self>,
        _: &State<Self>,
        edit: &mut Edit,
        _: &mut dyn FnMut(Event),
    ) -> Result<(Net<Self>, State<Self>), Violations> {
        Err(Violations::one(edit.kind(), Illegal::NotInDuel))
    }
}

impl<S: Variant> Net<S> {
    /// The runner with this name, in any letter case. Their number is that of their seat.
    pub fn who(&self, name: &str) -> Result<Who, UnknownName> {
        self.roster.members.index_of(name).map(Who::runner)
    }

    pub(crate) fn referee<'a>(&'a self, state: &'a State<S>) -> Referee<'a, S> {
        let roster = &self.roster;
        Referee { roster, state }
    }

    fn play<'a, R: ?Sized, E>(
        &'a self,
        state: &'a mut State<S>,
        dice: &'a mut R,
        events: &'a mut E,
    ) -> Play<'a, S, R, E> {
        Play {
            roster: &self.roster,
            state,
            dice,
            events,
        }
    }

    /// Says what an event adds to the measures, which are all of the first runner's side.
    pub(crate) fn count(&self, event: &Event, mut each: impl FnMut(&Measure, i64)) {
        let side = |runner: u8| {
            self.roster
                .members
                .get(usize::from(runner))
                .map(|it| it.side)
        };
        let ours = |runner: u8| side(runner) == side(0);
        match *event {
            Event::RoundBegan => each(&ROUNDS, 1),
            Event::Hurt { runner, lost, .. } if ours(runner) => each(&HP_LOST, lost.into()),
            Event::Flatlined { runner, .. } if ours(runner) => each(&FLATLINES, 1),
            Event::Destroyed { program, .. } if program.owner().is_some_and(ours) => {
                each(&PROGRAMS_DESTROYED, 1)
            }
            Event::Derezzed { program, .. } if program.owner().is_none() => each(&ICE_DEREZZED, 1),
            _ => {}
        }
    }
}

impl<S: Variant> Game for Net<S> {
    type State = State<S>;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a, S>;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R, State<S>> {
        let mut state = State::new(&self.roster);
        self.play(&mut state, dice, events).start()?;
        Ok(state)
    }

    fn status(&self, state: &State<S>) -> Status {
        self.referee(state).status()
    }

    fn check(&self, state: &State<S>, seat: Seat, action: &Action) -> Ruling {
        self.referee(state).check(seat, action)
    }

    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State<S>,
        checked: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        self.play(state, dice, events).apply(*checked.action)
    }

    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut State<S>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        self.play(state, dice, events).advance()
    }

    fn view<'a>(&'a self, state: &'a State<S>, seat: Seat) -> View<'a, S> {
        self.referee(state).view(seat)
    }

    fn has_seat(&self, seat: Seat) -> bool {
        seat == Seat::GameMaster || self.roster.seated(seat).is_some()
    }

    fn reveal(&self, event: &Event, seat: Seat) -> Option<Event> {
        self.roster.reveal(event, seat)
    }

    fn command(&self, action: &Action) -> String {
        self.roster.command(action, Lang::En)
    }
}

impl<S: Variant> Scenario for Net<S> {
    const NAME: &'static str = S::NAME;
    const ABOUT: &'static str = S::ABOUT;
    const TEMPLATE: &'static str = S::TEMPLATE;

    type Setup = S::Setup;
    type Pack = Pack;

    fn with_pack(setup: S::Setup, pack: &Pack) -> Result<Self, Violations> {
        S::with_pack(setup, pack)
    }

    fn setup(&self) -> &S::Setup {
        &self.setup
    }

    fn pack(&self) -> Pack {
        self.roster.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        if S::DUEL {
            Vec::new()
        } else {
            self.roster.warnings()
        }
    }
}

impl<S: Variant> Playable for Net<S> {
    type Snapshot = Snapshot;

    const SAMPLE: &'static [&'static str] = S::SAMPLE;

    fn snapshot(&self, state: &State<S>) -> Snapshot {
        self.referee(state).snapshot()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State<S>, Violations> {
        snapshot.restore(&self.roster)
    }

    fn players(&self) -> Vec<String> {
        let members = self.roster.members.iter();
        members.map(|member| member.runner.name.clone()).collect()
    }

    fn choices(&self, state: &State<S>, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        self.referee(state).choices(seat, lang)
    }

    fn draw(&self, view: &View<'_, S>, lang: Lang) -> String {
        self.roster.draw(&view.picture(), lang)
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        self.tell_with_dice(event, &[], lang)
    }

    fn tell_with_dice(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        self.roster.tell(event, rolls, lang)
    }

    fn knows_more(&self, seat: Seat, than: Seat) -> bool {
        self.roster.knows_more::<S>(seat, than)
    }

    fn knows_turn(&self, state: &State<S>, seat: Seat) -> bool {
        self.view(state, seat).acting().is_some()
    }

    fn parse(&self, state: &State<S>, seat: Seat, text: &str) -> Parsed<Action> {
        self.referee(state).parse(seat, text)
    }

    fn usage(&self, lang: Lang) -> Vec<Usage> {
        let mut usage = COMMANDS.usage(lang);
        usage.truncate(if S::DUEL { DUEL_COMMANDS } else { usize::MAX });
        usage
    }

    fn prompt(&self, view: &View<'_, S>, lang: Lang) -> String {
        self.roster.prompt(&view.picture(), lang)
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        Some(self.roster.command(action, lang))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.explain(lang, &|name| self.translate(name, lang))
    }

    fn translate(&self, english: &str, lang: Lang) -> String {
        self.roster.translate(english, lang)
    }

    fn cast(&self, state: &State<S>, seat: Seat) -> Cast {
        S::cast(self, state, seat)
    }

    fn recast(
        &self,
        state: &State<S>,
        edit: &mut Edit,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Self, State<S>), Violations> {
        S::recast(self, state, edit, events)
    }

    fn hints(&self, state: &State<S>, seat: Seat, lang: Lang) -> Vec<String> {
        self.referee(state).hints(seat, lang)
    }
}
