//! The terminal as a game that can be played.

use coldroll_game::{
    Cast, Checked, Choice, Edit, Game, Lang, Playable, Scenario, Seat, Status, Usage, Violations,
    authoring::{Parsed, Rolled},
};
use dice::{Roller, Throw};

use crate::{
    Action, Event, Illegal, Pack, Setup, Snapshot, State, View, illegal::Ruling, roster::Roster,
    rules::Referee, setup::TEMPLATE, words::split,
};

/// The hacker's terminal: the `stream` scenario as it is played.
///
/// The hacker is [`Seat::FIRST`]. The game has no ending: streams open and close for as long as the
/// story needs. For odds, build a [`Plan`](crate::plan::Plan) from the same [`Setup`].
///
/// # Example: open a stream on the table's own hacking roll
///
/// ```
/// use stream_hack::{Action, Cycles, Scenario, Seat, Session, Source, Terminal};
///
/// let mut session = Session::start(Terminal::from_text("")?, Source::Seed(7))?;
/// session.act(Seat::FIRST, Action::Open { target: None, roll: Some(14) })?;
/// session.act(Seat::FIRST, Action::Kill)?;
///
/// let view = session.view(Seat::FIRST).unwrap();
/// let stream = view.targets[view.current].stream.as_ref().unwrap();
/// assert_eq!((stream.clock, stream.roll), (Cycles(2), Some(Cycles(14))));
/// assert!(stream.ice.is_none()); // only a trap shows the ICE
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terminal {
    roster: Roster,
}

impl Terminal {
    fn referee<'a>(&'a self, state: &'a State) -> Referee<'a> {
        let roster = &self.roster;
        Referee { roster, state }
    }
}

impl Game for Terminal {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(&self, _: &mut R, _: &mut impl FnMut(Event)) -> Rolled<R, State> {
        Ok(State::new(&self.roster))
    }

    fn status(&self, _: &State) -> Status {
        Status::Turn(Seat::FIRST)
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
        self.roster.play(state, checked.action, dice, events)
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        self.referee(state).view(seat)
    }

    fn has_seat(&self, seat: Seat) -> bool {
        matches!(seat, Seat::FIRST | Seat::GameMaster)
    }

    fn reveal(&self, event: &Event, seat: Seat) -> Option<Event> {
        self.roster.reveal(event, seat)
    }

    fn command(&self, action: &Action) -> String {
        action.to_string()
    }
}

impl Scenario for Terminal {
    const NAME: &'static str = "stream";
    const ABOUT: &'static str = "A hacker's stream into cyberware, against the clock of its ICE";
    const TEMPLATE: &'static str = TEMPLATE;

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Roster::new(setup, pack).map(|roster| Self { roster })
    }

    fn setup(&self) -> &Setup {
        &self.roster.setup
    }

    fn pack(&self) -> Pack {
        self.roster.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.roster.timing.warnings()
    }
}

impl Playable for Terminal {
    type Snapshot = Snapshot;

    const SAMPLE: &'static [&'static str] = &["targets"];

    fn snapshot(&self, state: &State) -> Snapshot {
        self.referee(state).snapshot()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State, Violations> {
        snapshot.restore(&self.roster)
    }

    fn players(&self) -> Vec<String> {
        vec!["hacker".into()]
    }

    fn choices(&self, state: &State, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        self.referee(state).choices(seat, lang)
    }

    fn draw(&self, view: &View, lang: Lang) -> String {
        self.roster.draw(view, lang)
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        self.roster.tell(event, lang)
    }

    fn tell_with_dice(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        self.roster.tell_trap_roll(rolls, lang).unwrap_or_default() + &self.tell(event, lang)
    }

    fn parse(&self, state: &State, _: Seat, text: &str) -> Parsed<Action> {
        self.referee(state).parse(text)
    }

    fn split(&self, line: &str) -> Vec<String> {
        split(line).into_iter().map(Into::into).collect()
    }

    fn usage(&self, lang: Lang) -> Vec<Usage> {
        self.roster.usage(lang)
    }

    fn completions(&self, _: &State, seat: Seat, lang: Lang) -> Vec<String> {
        self.roster.completions(seat, lang)
    }

    fn prompt(&self, view: &View, lang: Lang) -> String {
        self.roster.prompt(view, lang)
    }

    fn cast(&self, state: &State, seat: Seat) -> Cast {
        self.referee(state).cast(seat)
    }

    fn recast(
        &self,
        state: &State,
        edit: &mut Edit,
        _: &mut dyn FnMut(Event),
    ) -> Result<(Self, State), Violations> {
        let (roster, state) = self.referee(state).recast(edit)?;
        Ok((Self { roster }, state))
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        Some(action.spell(lang))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.explain(lang, &|name| self.translate(name, lang))
    }

    fn hints(&self, state: &State, seat: Seat, lang: Lang) -> Vec<String> {
        self.referee(state).hints(seat, lang)
    }
}
