//! The runners, floors, ICE and Demons, as the game master changes them in play.

use std::collections::BTreeSet;

use coldroll_game::{Cast, Content, Edit, KeyType, Lang, Seat, Text, Thing, Violations, say};
use serde::{Deserialize, Serialize};

use crate::{
    Class, Event, Floor, FloorId, Holds, Pack, Presence, Runner, State, Who,
    layout::{HOLDS, Layout},
    roster::{HOME_SIDE, Roster},
    rules::{Moves, Referee},
    state::{Actor, Boxed, Flag},
};

/// What the rules track of a runner.
#[derive(Serialize, Deserialize)]
pub(crate) struct TrackedRunner {
    pub hp: u16,
    pub presence: Presence,
    pub floor: Option<FloorId>,
    pub burning: u8,
    pub held: u8,
    pub slowed: u8,
}

/// What the rules track of a floor.
#[derive(Serialize, Deserialize)]
pub(crate) struct TrackedFloor {
    /// Whether a side of intruders has yet to see it.
    pub hidden: bool,
    /// It holds `name` while one has yet to identify its File.
    pub secrets: Vec<String>,
    pub closed: bool,
}

/// What the rules track of the architecture's ICE, or of a Demon.
#[derive(Serialize, Deserialize)]
pub(crate) struct TrackedGuard {
    pub rez: u16,
    pub floor: FloorId,
    /// Whether the game master plays it.
    pub taken: bool,
}

/// What is set of one of them, by its index before the change.
pub(crate) enum Tracked {
    Runner(usize, TrackedRunner),
    Floor(usize, TrackedFloor),
    Guard(usize, TrackedGuard),
}

/// Where a new floor goes.
#[derive(Serialize, Deserialize)]
struct NewFloor {
    below: FloorId,
    /// Whether it begins a branch, rather than going into that floor's line.
    branch: bool,
}

/// New ICE or Demons.
#[derive(Serialize, Deserialize)]
struct NewGuard {
    card: String,
    floor: FloorId,
    count: u8,
}

fn kind_of(class: Class) -> &'static str {
    if class == Class::Demon {
        "demon"
    } else {
        "ice"
    }
}

fn floor_thing(id: FloorId) -> Thing {
    let title = Text::in_each_language(&|lang| say!(lang, "floor-title", id));
    Thing::new("floor", &id.to_string(), &title)
}

fn with_floor(thing: Thing, floor: &Floor) -> Thing {
    let thing = thing.with(floor).with_value("ice", floor.ice.clone());
    let thing = thing
        .optional("dv", KeyType::Number)
        .optional("name", KeyType::Text);
    thing.optional("weapon", KeyType::Table)
}

impl Roster {
    fn runner_thing(&self, runner: usize) -> Thing {
        let name = self.members[runner].runner.name.as_str();
        Thing::new("runner", name, &name.into())
    }

    /// The architecture's ICE or Demon with this card, as someone calls it.
    fn guard_thing(&self, who: Who, card: &str) -> Option<Thing> {
        let stats = self.programs.iter().find(|it| it.id == card)?;
        let kind = kind_of(stats.class);
        let title = Text::in_each_language(&|lang| self.name(who, lang));
        Some(Thing::new(kind, title.get(Lang::En), &title).alias(&stats.name))
    }

    /// The cards that may be brought in. A save of an earlier release holds only those in use.
    fn whole_pack(&self) -> Pack {
        let mut pack = Pack::built_in().clone();
        pack.extend(self.pack.clone());
        pack
    }
}

impl Referee<'_, Boxed> {
    fn tracked_runner(self, runner: usize) -> TrackedRunner {
        let body = self.body(runner);
        TrackedRunner {
            hp: body.hp,
            presence: body.presence,
            floor: body.is_in().then(|| self.roster.map.id(body.floor.into())),
            burning: body.burning,
            held: body.held,
            slowed: body.slowed,
        }
    }

    fn tracked_floor(self, floor: usize) -> TrackedFloor {
        let site = self.site(floor);
        let sides = || self.runners().map(|runner| self.side(runner));
        let is_file = self.roster.map.levels[floor].floor.holds == Holds::File;
        let is_unidentified = is_file && !sides().all(|side| site.identified.contains(side));
        TrackedFloor {
            hidden: !sides().all(|side| site.seen.contains(side)),
            secrets: Vec::from_iter(is_unidentified.then(|| "name".into())),
            closed: self.is_closed(floor),
        }
    }

    fn tracked_guard(self, program: usize) -> TrackedGuard {
        let copy = self.copy(program);
        TrackedGuard {
            rez: copy.rez(),
            floor: self.roster.map.id(copy.floor()),
            taken: copy.is(Flag::Taken),
        }
    }

    /// New ICE lies in wait where the first intruder is.
    fn new_guard(self, card: &str) -> NewGuard {
        let floor = self
            .intruders()
            .next()
            .map_or(0, |runner| self.floor(runner));
        NewGuard {
            card: card.into(),
            floor: self.roster.map.id(floor),
            count: 1,
        }
    }

    /// A new floor goes at the bottom of the main line.
    fn new_floor(self) -> NewFloor {
        NewFloor {
            below: self
                .roster
                .map
                .id(self.roster.architecture.floors.len() - 1),
            branch: false,
        }
    }

    pub fn cast(self, seat: Seat) -> Cast {
        if seat != Seat::GameMaster {
            return self.cast_in_sight(seat);
        }
        let (roster, pack, mut things) = (self.roster, self.roster.whole_pack(), Vec::new());
        for (runner, member) in roster.members.iter().enumerate() {
            let thing = roster
                .runner_thing(runner)
                .with(&member.runner)
                .without(&["joins_in_round"]);
            things.push(
                thing
                    .with(&self.tracked_runner(runner))
                    .with_value("max_hp", member.max_hp),
            );
        }
        for (floor, level) in roster.map.levels.iter().enumerate() {
            let has_seen = |&runner: &usize| {
                self.side(runner) != HOME_SIDE && self.site(floor).seen.contains(self.side(runner))
            };
            let seen_by = self
                .runners()
                .filter(has_seen)
                .map(|it| &*roster.members[it].runner.side);
            let thing =
                with_floor(floor_thing(level.id), &level.floor).with(&self.tracked_floor(floor));
            things.push(thing.with_fixed("seen_by", Vec::from_iter(BTreeSet::from_iter(seen_by))));
        }
        for (program, stats) in roster.programs[..roster.demons.end].iter().enumerate() {
            things.extend(roster.guard_thing(stats.who, &stats.id).map(|thing| {
                let thing = thing
                    .with(&self.tracked_guard(program))
                    .with_fixed("max_rez", stats.rez);
                thing.without(if stats.class.hunts() { &[] } else { &["floor"] })
            }));
        }
        let keys = [
            "zap_damage",
            "virus_actions",
            "virus_dv",
            "preset",
            "readings",
        ];
        things.push(Thing::game().with(&roster.setup).only(&keys));

        let mut cast = Cast::new(things);
        let runner = Thing::kind("runner").with(&Runner::default());
        cast.allow(runner.optional("max_hp", KeyType::Number));
        cast.allow(with_floor(Thing::kind("floor"), &Floor::default()).with(&self.new_floor()));
        let ice = pack.ice.iter().map(|it| it.name.get(Lang::En));
        let demons = pack.demons.iter().map(|it| it.name.get(Lang::En));
        cast.allow(
            Thing::kind("ice")
                .with(&self.new_guard(""))
                .options("card", ice.clone()),
        );
        let demon = Thing::kind("demon")
            .with(&self.new_guard(""))
            .without(&["floor"]);
        cast.allow(demon.options("card", demons));

        let floors: Vec<String> = roster
            .map
            .levels
            .iter()
            .map(|it| it.id.to_string())
            .collect();
        for key in ["floor", "below", "passwords"] {
            cast.options(key, floors.iter().map(String::as_str));
        }
        let programs = pack.programs.iter().map(|it| it.name.get(Lang::En));
        let hardware = pack.hardware.iter().map(|it| it.name.get(Lang::En));
        cast.options("deck", programs.chain(ice.clone()).chain(hardware));
        cast.options("ice", ice);
        cast.options("holds", HOLDS.map(|(name, _)| name));
        cast.options("presence", ["outside", "jacked-in", "gone", "flatlined"]);
        cast.options("side", ["intruders", "architecture"]);
        cast.options("preset", ["as-written", "core-book"]);
        cast.options("secrets", ["name"]);
        cast
    }

    /// What a runner knows, which is made from their view alone.
    fn cast_in_sight(self, seat: Seat) -> Cast {
        let (roster, view, mut things) = (self.roster, self.view(seat), Vec::new());
        for runner in view.runners() {
            let thing = roster.runner_thing(runner.runner.into()).with(&runner);
            let thing = thing.without(&["runner", "wounded", "has_file"]);
            things.push(
                match &roster.members[usize::from(runner.runner)].runner.deck {
                    _ if runner.hostile => thing,
                    deck => thing.with_value("deck", deck.clone()),
                },
            );
        }
        for floor in view.floors() {
            things.push(
                floor_thing(floor.id)
                    .with(&floor)
                    .only(&["holds", "dv", "name", "closed", "prize"]),
            );
        }
        for guard in view.programs().filter(|it| it.who.owner().is_none()) {
            let thing = roster.guard_thing(guard.who, guard.card);
            things.extend(thing.map(|thing| thing.with(&guard).only(&["rez", "floor"])));
        }
        Cast::new(things)
    }

    pub fn recast(
        self,
        edit: &mut Edit,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Roster, State), Violations> {
        let (old, mut setup) = (self.roster, self.roster.setup.clone());
        let mut layout = Layout::of(old);
        let (mut tracked, mut removed) = (None, None);
        match (edit.kind(), edit.place()) {
            ("runner", Some(runner)) => {
                tracked = self.revise_runner(runner, &mut setup.runners, edit)?
            }
            ("runner", None) => edit.revise(&mut setup.runners)?,
            ("floor", Some(floor)) if edit.is_removal() => {
                // ICE that has left the floor belongs from now on where it stands.
                for ice in old.map.levels[floor].ice.clone() {
                    layout.add_guard(&old.programs[ice].id, Some(self.copy(ice).floor()));
                }
                layout.remove(floor)?;
            }
            ("floor", Some(floor)) => {
                tracked = Some(Tracked::Floor(
                    floor,
                    edit.take(&self.tracked_floor(floor))?,
                ));
                layout.revise(floor, edit)?;
            }
            ("floor", None) => {
                let NewFloor { below, branch } = edit.take(&self.new_floor())?;
                let floor = layout.add(old.floor_called("below", below)?, branch);
                layout.revise(floor, edit)?;
                layout.take_name_as_holds(floor);
            }
            (kind @ ("ice" | "demon"), Some(place)) => {
                let program = place + if kind == "ice" { 0 } else { old.demons.start };
                if edit.is_removal() {
                    layout.remove_guard(&old.programs[program]);
                    removed = Some(program);
                } else {
                    tracked = Some(Tracked::Guard(
                        program,
                        edit.take(&self.tracked_guard(program))?,
                    ));
                }
            }
            (kind @ ("ice" | "demon"), None) => {
                let is_ice = kind == "ice";
                let NewGuard { card, floor, count } = edit.take(&self.new_guard(edit.name()))?;
                let floor = is_ice
                    .then(|| old.floor_called("floor", floor))
                    .transpose()?;
                (0..count).for_each(|_| layout.add_guard(&card, floor));
            }
            _ => edit.write(&mut setup)?,
        }
        let floors = layout.write(old, &mut setup);
        let new = Roster::new(&setup, &old.whole_pack())?;
        let moves = Moves::new(self, &new, floors, removed);
        note_new_names(old, &new, &moves, edit);
        let state = new.take_over(self, &moves, tracked, edit, events)?;
        Ok((new, state))
    }

    /// Only the last seat is given up. Any other runner is gone for good and keeps theirs, so that
    /// nobody's seat becomes a rival's.
    fn revise_runner(
        self,
        runner: usize,
        runners: &mut Vec<Runner>,
        edit: &mut Edit,
    ) -> Result<Option<Tracked>, Violations> {
        let mut tracked = edit.take(&self.tracked_runner(runner))?;
        if edit.is_removal() && runner > 0 && runner + 1 == runners.len() {
            return edit.revise(runners).map(|()| None);
        } else if edit.is_removal() {
            tracked.presence = Presence::Gone;
        }
        let entry = &mut runners[runner];
        edit.write(entry)?;
        entry.hp = entry.hp.min(entry.max_hp.unwrap_or(entry.hp));
        Ok(Some(Tracked::Runner(runner, tracked)))
    }
}

/// Floors are named by their depth and ICE by its floor, so one change may rename many.
fn note_new_names(old: &Roster, new: &Roster, moves: &Moves, edit: &mut Edit) {
    for (level, &floor) in old.map.levels.iter().zip(&moves.floors) {
        let name = floor.map(|floor| new.map.id(floor).to_string());
        edit.rename("floor", &level.id.to_string(), name);
    }
    for (program, stats) in old.programs[..old.demons.end].iter().enumerate() {
        let kind = kind_of(stats.class);
        let moved = new.who(moves.actor(Actor::program(program)));
        let name = moved.map(|who| new.name(who, Lang::En));
        edit.rename(kind, &old.name(stats.who, Lang::En), name);
    }
}
