//! A hacker's whole day as a game that can be played.

use coldroll_game::{
    Cast, Checked, Choice, Edit, Game, Lang, NotUnderstood, Playable, Scenario, Seat, Status,
    Usage, Violations, authoring::Rolled,
};
use dice::{Fault, Roller};

use crate::{
    Action, Event, Illegal, Pack, Setup, Snapshot, State, View,
    illegal::Ruling,
    roster::Roster,
    rules::{Play, Referee},
    setup::TEMPLATE,
    words::COMMANDS,
};

/// A hacker's day: Apps on targets, fights with other hackers, Runs, downtime and rest.
///
/// Each hacker has a seat. The [game master](Seat::GameMaster) may act whenever a player
/// has a free turn, but need not: everyone else takes their own turns.
///
/// # Example: use an App on a guard, with actions as values
///
/// ```
/// use cyborg_hack::{Action, Creature, Cybertech, Hacker, Setup, Use};
/// use cyborg_hack::{Scenario, Seat, Session, Source};
///
/// let (mut setup, mut guard) = (Setup::empty(), Creature::new("guard"));
/// guard.cybertech.push(Cybertech::new("optics", true));
/// setup.creatures.push(guard);
/// setup.hacker.apps.push("Buzzkill".into());
///
/// let mut session = Session::start(Hacker::new(setup)?, Source::RealDice)?;
/// session.act(Seat::FIRST, Action::JackIn)?;
/// session.act(Seat::FIRST, Use::new("Buzzkill").on("guard").into())?;
/// assert_eq!(session.wanted().unwrap().sides.get(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hacker {
    roster: Roster,
}

impl Hacker {
    fn referee<'a>(&'a self, state: &'a State) -> Referee<'a> {
        self.roster.referee(state)
    }
}

impl Game for Hacker {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(&self, _: &mut R, _: &mut impl FnMut(Event)) -> Rolled<R, State> {
        Ok(State::new(&self.roster))
    }

    fn status(&self, state: &State) -> Status {
        self.referee(state).status()
    }

    fn check(&self, state: &State, seat: Seat, action: &Action) -> Ruling {
        self.referee(state).check(seat, action)
    }

    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        checked: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let mut play = Play::new(&self.roster, state, dice, events);
        let taken = play.take(checked.seat, checked.action);
        taken.map_err(|illegal| Fault::other(illegal.to_string()))?;
        play.proceed()
    }

    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        match self.status(state) {
            Status::Automatic => Play::new(&self.roster, state, dice, events).proceed(),
            _ => Ok(()),
        }
    }

    fn has_seat(&self, seat: Seat) -> bool {
        match seat {
            Seat::Player(index) => usize::from(index) < self.roster.setup.hacker.all().len(),
            Seat::GameMaster => true,
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        self.referee(state).seated(seat).view(seat)
    }

    fn reveal(&self, event: &Event, seat: Seat) -> Option<Event> {
        match (event, seat) {
            (Event::Unseen { event }, Seat::GameMaster) => Some(Event::clone(event)),
            (_, Seat::Player(_)) if self.roster.is_secret(event) => None,
            _ => Some(event.clone()),
        }
    }

    fn command(&self, action: &Action) -> String {
        self.roster.command(action, Lang::En)
    }
}

impl Scenario for Hacker {
    const NAME: &'static str = "hacker";
    const ABOUT: &'static str = "CY_BORG: a hacker's day of Apps, Backlash and Runs under fire";
    const TEMPLATE: &'static str = TEMPLATE;

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Roster::new(setup, pack).map(|roster| Self { roster })
    }

    fn setup(&self) -> &Setup {
        &self.roster.setup
    }

    /// The whole pack, since a seller or the game master may bring in any App of it.
    fn pack(&self) -> Pack {
        self.roster.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.roster.setup.run_setup().warnings()
    }
}

impl Playable for Hacker {
    type Snapshot = Snapshot;

    const SAMPLE: &'static [&'static str] = &["hacker", "creatures", "devices"];

    fn snapshot(&self, state: &State) -> Snapshot {
        self.referee(state).snapshot()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State, Violations> {
        snapshot.restore(&self.roster)
    }

    fn migrate(&self, snapshot: &mut Snapshot, events: &[&Event]) {
        snapshot.recall_visits(&self.roster, events);
    }

    fn players(&self) -> Vec<String> {
        let hackers = self.roster.setup.hacker.all().iter();
        hackers.map(|it| it.name.get(Lang::En).into()).collect()
    }

    fn choices(&self, state: &State, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        self.referee(state).seated(seat).choices(seat, lang)
    }

    fn draw(&self, view: &View, lang: Lang) -> String {
        self.roster.draw(view, lang)
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        self.roster.tell(event, lang)
    }

    fn parse(&self, state: &State, seat: Seat, text: &str) -> Result<Action, NotUnderstood> {
        self.referee(state).seated(seat).parse(seat, text)
    }

    fn usage(&self, lang: Lang) -> Vec<Usage> {
        COMMANDS.usage(lang)
    }

    fn completions(&self, state: &State, seat: Seat, lang: Lang) -> Vec<String> {
        let referee = self.referee(state).seated(seat);
        let places = referee.places_known_to(seat).into_iter();
        let names = referee.known_to(seat).map(|who| self.roster.name(who));
        let names = names.chain(places.map(|place| self.roster.place_name(place)));
        let decks = referee[referee.me].deck.iter();
        let apps = decks.flat_map(|deck| deck.loaded().iter().chain(deck.spare()));
        apps.map(|id| self.roster.pack.name_of(id, lang))
            .chain(names.map(|name| self.roster.translate(name, lang)))
            .map(Into::into)
            .collect()
    }

    fn prompt(&self, view: &View, lang: Lang) -> String {
        self.roster.prompt(view, lang)
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        Some(self.roster.command(action, lang))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        self.roster.explain(illegal, lang)
    }

    fn translate(&self, english: &str, lang: Lang) -> String {
        self.roster.translate(english, lang).into()
    }

    fn cast(&self, state: &State, seat: Seat) -> Cast {
        self.referee(state).cast(seat)
    }

    fn recast(
        &self,
        state: &State,
        edit: &mut Edit,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Self, State), Violations> {
        let (roster, state) = self.referee(state).recast(edit, events)?;
        Ok((Self { roster }, state))
    }

    fn hints(&self, state: &State, seat: Seat, lang: Lang) -> Vec<String> {
        self.referee(state).seated(seat).hints(seat, lang)
    }
}
