//! The open-ended game: Heat kept for a whole table.

use coldroll_game::{
    Cast, Checked, Choice, Edit, Game, Lang, NotUnderstood, Playable, Scenario, Seat, Status,
    UnknownName, Usage, Violations, authoring::Rolled,
};
use dice::{Roller, Throw};

use crate::{
    Action, Event, Id, Illegal, Pack, Setup, Sheet, Snapshot, State, View, Who, roster::Roster,
    rules::Referee, words::COMMANDS,
};

/// Keeps the Heat of characters and devices across rounds, turns and rest. It never ends.
///
/// The game master may take every action. A player decides for their own character and devices,
/// and may report whatever has no [actor](Action::actor). Every seat sees all that is in the scene.
///
/// # Example: cool down between fights
///
/// ```
/// use implant_heat::{Action, Heat, Scenario, Seat, Session, Source, Tracker};
///
/// let tracker = Tracker::from_text("name = 'Vera'")?;
/// let who = tracker.who("Vera")?;
/// let (mut session, gm) = (Session::start(tracker, Source::Seed(7))?, Seat::GameMaster);
///
/// session.act(gm, Action::Leak { who, heat: Heat(5) })?;
/// session.say(gm, "wait 25")?;
/// assert_eq!(session.view(gm).unwrap().gauges[0].heat, Heat(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tracker {
    roster: Roster,
}

impl Tracker {
    /// The character or device with this name.
    pub fn who(&self, name: &str) -> Result<Who, UnknownName> {
        self.roster.who(name)
    }

    /// The id of the card with this id or name, in either language.
    pub fn card(&self, name: &str) -> Result<Id, UnknownName> {
        Ok(self.roster.pack.card(name)?.id)
    }

    /// The id of the Script with this id or name, in either language.
    pub fn script(&self, name: &str) -> Result<Id, UnknownName> {
        Ok(self.roster.pack.script(name)?.id)
    }

    /// The numbers of a loadout as it is now.
    pub fn sheet(&self, state: &State, who: Who) -> Option<Sheet> {
        let member = self.roster.member(who).ok()?;
        let loadout = self.referee(state).loadouts().get(who.index())?;
        Some(Sheet::new(member, loadout, &self.roster.setup))
    }

    fn referee<'a>(&'a self, state: &'a State) -> Referee<'a> {
        let roster = &self.roster;
        Referee { roster, state }
    }
}

impl Game for Tracker {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(&self, _: &mut R, _: &mut impl FnMut(Event)) -> Rolled<R, State> {
        Ok(State::new(&self.roster))
    }

    fn status(&self, state: &State) -> Status {
        let seat = |who: Who| self.roster.members[who.index()].seat();
        Status::Turn(state.choosing().map_or(Seat::GameMaster, seat))
    }

    fn check(&self, state: &State, seat: Seat, action: &Action) -> Result<(), Illegal> {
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

    fn view(&self, state: &State, _: Seat) -> View {
        self.referee(state).view()
    }

    fn has_seat(&self, seat: Seat) -> bool {
        seat == Seat::GameMaster || self.roster.members.iter().any(|it| it.seat() == seat)
    }

    fn command(&self, action: &Action) -> String {
        self.roster.command(action, Lang::En)
    }
}

impl Scenario for Tracker {
    const NAME: &'static str = "heat";
    const ABOUT: &'static str =
        "Run a loadout of implants hot: a tracker to play, a fight to solve";
    const TEMPLATE: &'static str = include_str!("../data/heat.toml");

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Roster::new(setup, pack).map(|roster| Self { roster })
    }

    fn setup(&self) -> &Setup {
        &self.roster.setup
    }

    /// The whole pack, since any card of it may be installed in play.
    fn pack(&self) -> Pack {
        self.roster.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.roster.warnings()
    }
}

impl Playable for Tracker {
    type Snapshot = Snapshot;

    const SAMPLE: &'static [&'static str] = &["implants"];

    fn snapshot(&self, state: &State) -> Snapshot {
        self.referee(state).snapshot()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State, Violations> {
        snapshot.restore(&self.roster)
    }

    fn players(&self) -> Vec<String> {
        let characters = self.roster.members.iter().filter(|it| !it.is_device());
        characters.map(|member| member.name().into()).collect()
    }

    fn choices(&self, state: &State, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        self.referee(state).choices(seat, lang)
    }

    fn draw(&self, view: &View, lang: Lang) -> String {
        self.roster.draw(view, lang)
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        self.tell_with_dice(event, &[], lang)
    }

    fn tell_with_dice(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        self.roster.tell(event, rolls, lang)
    }

    fn knows_more(&self, seat: Seat, _: Seat) -> bool {
        seat == Seat::GameMaster && self.roster.hidden().next().is_some()
    }

    fn parse(&self, state: &State, seat: Seat, text: &str) -> Result<Action, NotUnderstood> {
        self.referee(state).parse(seat, text)
    }

    fn usage(&self, lang: Lang) -> Vec<Usage> {
        COMMANDS.usage(lang)
    }

    fn completions(&self, _: &State, _: Seat, lang: Lang) -> Vec<String> {
        self.roster.completions(lang)
    }

    fn prompt(&self, view: &View, lang: Lang) -> String {
        self.roster.prompt(view, lang)
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        Some(self.roster.command(action, lang))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.explain(lang, &|name| self.translate(name, lang))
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

    fn hints(&self, state: &State, _: Seat, lang: Lang) -> Vec<String> {
        self.referee(state).hints(lang)
    }
}
