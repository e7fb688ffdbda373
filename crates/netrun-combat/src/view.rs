//! What each seat sees. The tactics, too, learn of the state only through a view.

use coldroll_game::Seat;
use serde::{Serialize, Serializer};

use crate::{
    Action, Check, Class, FloorId, Holds, Mode, Presence, Stat, Who,
    rules::Referee,
    state::{Actor, Boxed, Flag, Storage},
};

/// A floor that has been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FloorView<'a> {
    /// Its name.
    pub id: FloorId,
    /// The floor above it.
    pub above: Option<FloorId>,
    /// What it is.
    pub holds: Holds,
    /// The DV of its Password or File, or the DV to take its node.
    pub dv: Option<u8>,
    /// Its device, or what its File is once that is identified.
    pub name: Option<&'a coldroll_game::Text>,
    /// Whether its Password is closed.
    pub closed: bool,
    /// Whether no floor is deeper.
    pub bottom: bool,
    /// Whether its File is the one to get out with.
    pub prize: bool,
    /// Whether a runner of this side has copied its File.
    pub copied: bool,
    /// Who holds its node, if they are in sight.
    pub holder: Option<Who>,
    /// The DV to remove the Virus on it.
    pub virus: Option<u8>,
}

/// A runner who is an ally, or is on a floor that has been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RunnerView<'a> {
    /// Their number, which is that of their seat.
    pub runner: u8,
    /// Their name.
    pub name: &'a str,
    /// Whether they are an enemy of the viewer.
    pub hostile: bool,
    /// Where they are.
    pub presence: Presence,
    /// Their floor, while they are jacked in.
    pub floor: Option<FloorId>,
    /// Their Interface.
    pub interface: u8,
    /// Their HP.
    pub hp: u16,
    /// Their maximum HP.
    pub max_hp: u16,
    /// Whether they roll at −2.
    pub wounded: bool,
    /// The damage that they take at the end of each turn.
    pub burning: u8,
    /// The ends of their turns that must pass before they are free.
    pub held: u8,
    /// The NET actions that they have lost from their next turn.
    pub slowed: u8,
    /// Whether they are known to have the bottom File.
    pub has_file: bool,
}

/// A Program, ICE or Demon that is an ally's, or is in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ProgramView<'a> {
    /// How an action names it.
    pub who: Who,
    /// The id of its card.
    pub card: &'a str,
    /// What sort it is.
    pub class: Class,
    /// Whether it is an enemy of the viewer.
    pub hostile: bool,
    /// Its state.
    pub mode: Mode,
    /// Its REZ.
    pub rez: u16,
    /// Its full REZ.
    pub max_rez: u16,
    /// Whether it has been activated this turn.
    pub used: bool,
    /// Whether it has had its one use of the run.
    pub spent: bool,
    /// Where active ICE is, if that floor has been seen.
    pub floor: Option<FloorId>,
    /// Whom ICE is after.
    pub target: Option<Who>,
}

/// A view with its lists gathered, as it is sent and drawn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Picture<'a> {
    /// Whose view it is.
    pub seat: Seat,
    /// Whose turn it is, if they are in sight.
    pub acting: Option<Who>,
    /// The NET actions that they have left.
    pub actions_left: u8,
    /// Those in sight, in the order of initiative.
    pub initiative: Vec<Who>,
    /// The floors that have been seen.
    pub floors: Vec<FloorView<'a>>,
    /// The unseen floors to which a seen one is known to lead, each after that one.
    pub unexplored: Vec<(FloorId, FloorId)>,
    /// The runners in sight.
    pub runners: Vec<RunnerView<'a>>,
    /// The Programs, ICE and Demons in sight.
    pub programs: Vec<ProgramView<'a>>,
    /// What marks add to the viewer's checks.
    pub marks: Vec<(Check, i8)>,
    /// The viewer's stat losses.
    pub drained: Vec<(Stat, u8)>,
}

impl Picture<'_> {
    /// Each known way down: a floor, and one below it.
    pub fn ways(&self) -> impl Iterator<Item = (FloorId, FloorId)> + Clone {
        let seen = self.floors.iter().filter_map(|it| Some((it.above?, it.id)));
        seen.chain(self.unexplored.iter().copied())
    }
}

/// What one seat can see. It borrows from the state, so it costs nothing to make.
///
/// A runner sees the floors that their side has seen and whatever stands on them (NC-38).
#[derive(Clone, Copy)]
pub struct View<'a, S: Storage = Boxed> {
    referee: Referee<'a, S>,
    seat: Seat,
}

impl<S: Storage> Serialize for View<'_, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.picture().serialize(serializer)
    }
}

#[cfg(feature = "schema")]
impl<S: Storage> schemars::JsonSchema for View<'_, S> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "View".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Picture::json_schema(generator)
    }
}

/// It prints only what the seat can see.
impl<S: Storage> std::fmt::Debug for View<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.picture().fmt(f)
    }
}

impl<'a, S: Storage> Referee<'a, S> {
    pub fn view(self, seat: Seat) -> View<'a, S> {
        View {
            referee: self,
            seat,
        }
    }
}

impl<'a, S: Storage> View<'a, S> {
    /// The seat's runner, with the scene. The caller asks it only about that runner, their deck,
    /// their floor and the enemies within their reach, all of which are in plain sight.
    pub(crate) fn own(self) -> Option<(usize, Referee<'a, S>)> {
        Some((self.referee.roster.seated(self.seat)?, self.referee))
    }

    /// Whose view it is.
    pub fn seat(self) -> Seat {
        self.seat
    }

    /// Whether the seat may take this action now.
    pub fn allows(self, action: &Action) -> bool {
        self.referee.check(self.seat, action).is_ok()
    }

    /// Lists what the seat may do now, once for each set of interchangeable copies.
    pub fn options(self, each: impl FnMut(Action)) {
        self.referee.options(self.seat, each);
    }

    fn side(self) -> Option<u8> {
        self.own().map(|(runner, referee)| referee.side(runner))
    }

    /// Whether it is of the viewer's side. All are, to the game master.
    fn knows(self, actor: Actor) -> bool {
        self.seat == Seat::GameMaster || self.side() == Some(self.referee.roster.side(actor))
    }

    /// NC-38: a runner's view hides the floors that their side has not seen.
    pub(crate) fn has_seen(self, floor: usize) -> bool {
        let seen = |side| self.referee.site(floor).seen.contains(side);
        S::DUEL || self.seat == Seat::GameMaster || self.side().is_some_and(seen)
    }

    fn sees(self, actor: Actor) -> bool {
        let referee = self.referee;
        let there = match actor.as_program() {
            // Derezzed ICE and Demons lie where they fell.
            Some(p) if referee.roster.programs[p].owner().is_none() && !referee.copy(p).works() => {
                true
            }
            _ => referee.is_present(actor),
        };
        self.knows(actor) || there && self.has_seen(referee.floor_of(actor).unwrap_or(0))
    }

    /// What the viewer calls someone, if they are in sight.
    pub(crate) fn named(self, actor: Actor) -> Option<Who> {
        let who = self.referee.roster.who(actor)?;
        match actor.as_program() {
            _ if !self.sees(actor) => None,
            Some(program) => Some(self.program_name(program)),
            None => Some(who),
        }
    }

    /// What the viewer calls a Program that is in sight.
    fn program_name(self, program: usize) -> Who {
        let programs = &self.referee.roster.programs;
        if self.knows_origin(program) {
            return programs[program].who;
        }
        let is_twin = |&other: &usize| {
            programs[other].sighted(0) == programs[program].sighted(0)
                && self.sees(Actor::program(other))
                && !self.knows_origin(other)
        };
        programs[program].sighted((0..program).filter(is_twin).count() as u8)
    }

    /// Whether the viewer can tell which floor a Program guards, or its place in its deck.
    fn knows_origin(self, program: usize) -> bool {
        let stats = &self.referee.roster.programs[program];
        self.knows(Actor::program(program)) || stats.owner().is_none() && self.has_seen(stats.home)
    }

    /// Whose turn it is, if they are in sight.
    pub fn acting(self) -> Option<Who> {
        self.named(self.referee.state.turn.acting)
    }

    /// The NET actions that they have left.
    pub fn actions_left(self) -> u8 {
        self.acting().map_or(0, |_| self.referee.state.turn.actions)
    }

    /// Those in sight, in the order of initiative.
    pub fn initiative(self) -> impl Iterator<Item = Who> + 'a {
        let is_done = move |runner| self.referee.body(runner).is_done();
        let order = self.referee.order();
        let playing = order.filter(move |actor| !actor.as_runner().is_some_and(is_done));
        playing.filter_map(move |actor| self.named(actor))
    }

    /// Whether the way to a floor is known: it has been seen, or an open floor leads to it.
    pub(crate) fn knows_way(self, floor: usize) -> bool {
        let above = self.referee.roster.map.levels[floor].above;
        self.has_seen(floor)
            || above.is_some_and(|above| self.has_seen(above) && !self.referee.is_closed(above))
    }

    /// The known ways from a seen floor down to an unseen one.
    pub fn unexplored(self) -> impl Iterator<Item = (FloorId, FloorId)> + 'a {
        let levels = &self.referee.roster.map.levels;
        let floors = (0..levels.len()).filter(move |&f| !self.has_seen(f) && self.knows_way(f));
        floors.filter_map(move |floor| Some((levels[levels[floor].above?].id, levels[floor].id)))
    }

    /// The floors that have been seen: the main line from the top, then each branch.
    pub fn floors(self) -> impl Iterator<Item = FloorView<'a>> {
        let (referee, map) = (self.referee, &self.referee.roster.map);
        let sites = map.levels.iter().zip(referee.state.sites.as_ref());
        let seen = sites
            .enumerate()
            .filter(move |&(floor, _)| self.has_seen(floor));
        seen.map(move |(floor, (level, site))| {
            let (holds, name) = (level.floor.holds, level.floor.name.as_ref());
            let identified = holds != Holds::File
                || self
                    .side()
                    .is_none_or(|side| site.identified.contains(side));
            let has_copy = |r| site.copied.contains(r) && self.knows(Actor::runner(r));
            FloorView {
                id: level.id,
                above: level.above.map(|above| map.levels[above].id),
                holds,
                dv: holds.has_dv().then_some(site.held_at),
                name: if identified { name } else { None },
                closed: referee.is_closed(floor),
                bottom: map.is_bottom(floor),
                prize: map.prize == Some(floor),
                copied: referee.runners().any(has_copy),
                holder: self.named(site.holder),
                virus: site.virus.map(|(dv, _)| dv),
            }
        })
    }

    /// The runners in sight.
    pub fn runners(self) -> impl Iterator<Item = RunnerView<'a>> {
        let referee = self.referee;
        let in_sight = move |&runner: &usize| self.sees(Actor::runner(runner));
        referee.runners().filter(in_sight).map(move |runner| {
            let (member, body) = (&referee.roster.members[runner], referee.body(runner));
            let hostile = !self.knows(Actor::runner(runner));
            RunnerView {
                runner: runner as u8,
                name: &member.runner.name,
                hostile,
                presence: body.presence,
                floor: body
                    .is_in()
                    .then(|| referee.roster.map.id(body.floor.into())),
                interface: member.runner.interface,
                hp: body.hp,
                max_hp: member.max_hp,
                wounded: referee.is_wounded(runner),
                burning: body.burning,
                held: body.held,
                slowed: body.slowed,
                has_file: !hostile && referee.has_prize(runner),
            }
        })
    }

    /// The Programs, ICE and Demons in sight, the viewer's own deck included.
    pub fn programs(self) -> impl Iterator<Item = ProgramView<'a>> {
        let referee = self.referee;
        let all = referee.roster.programs.iter().enumerate();
        let seen = all.filter(move |&(p, _)| self.sees(Actor::program(p)));
        seen.map(move |(program, stats)| {
            let copy = referee.copy(program);
            let loose = stats.owner().is_none() || copy.is(Flag::Active);
            let stands = stats.class.hunts() && loose && self.has_seen(copy.floor());
            ProgramView {
                who: self.program_name(program),
                card: &stats.id,
                class: stats.class,
                hostile: !self.knows(Actor::program(program)),
                mode: copy.mode(),
                rez: copy.rez(),
                max_rez: stats.rez,
                used: copy.is(Flag::Used),
                spent: copy.is(Flag::Spent),
                floor: stands.then(|| referee.roster.map.id(copy.floor())),
                target: self.named(copy.target()),
            }
        })
    }

    pub(crate) fn picture(self) -> Picture<'a> {
        let (mut marks, mut drained) = Default::default();
        if let Some((runner, referee)) = self.own() {
            marks = referee.marks(runner).collect();
            drained = referee.progress(runner).losses();
        }
        Picture {
            seat: self.seat,
            acting: self.acting(),
            actions_left: self.actions_left(),
            initiative: self.initiative().collect(),
            floors: self.floors().collect(),
            unexplored: self.unexplored().collect(),
            runners: self.runners().collect(),
            programs: self.programs().collect(),
            marks,
            drained,
        }
    }
}
