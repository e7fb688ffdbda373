//! Who and what is in the game: a setup, validated and indexed.

mod map;
mod stats;

pub(crate) use self::{
    map::Map,
    stats::{Blow, Stats},
};

use std::ops::Range;

use coldroll_game::{Card, Cards, Lang, Seat, Text, Violations, authoring::SmallSet};
use dice::Seeded;

use crate::{
    Architecture, Effect, EffectKind, Hardware, Holds, Pack, Rules, Runner, Setup, Slot, Who,
    architecture::MOST_DV,
    cards::{Aid, MOST_SLOTS},
    pack::{DeckCard, Installable},
    setup::{ARCHITECTURE, USUAL_SEED},
    state::{Actor, MOST_PROGRAMS, MOST_RUNNERS},
    units::MOST_POINTS,
};

/// The number of the architecture's side.
pub(crate) const HOME_SIDE: u8 = 0;

/// What never changes about a runner.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub runner: Runner,
    name: Text,
    pub side: u8,
    pub max_hp: u16,
    /// NET actions in a turn (NC-03).
    pub actions: u8,
    /// Their Programs, with copies of one card side by side.
    pub deck: Range<usize>,
    /// Those of them that have grants.
    pub aids: Vec<usize>,
    pub hardware: Vec<Hardware>,
    pub built_in: Aid,
    /// The floors whose Passwords they know.
    pub passwords: SmallSet<u64>,
}

impl Card for Member {
    fn noun() -> &'static str {
        "runner"
    }

    fn id(&self) -> &str {
        &self.runner.name
    }

    fn name(&self) -> &Text {
        &self.name
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub setup: Setup,
    pub architecture: Architecture,
    /// The whole pack, since the game master may bring in any card; in a duel, the cards in use.
    pub pack: Pack,
    pub rules: Rules,
    pub map: Map,
    pub members: Vec<Member>,
    /// The architecture's ICE, then its Demons, then each deck.
    pub programs: Vec<Stats>,
    pub demons: Range<usize>,
    /// All ICE but the Demons.
    pub hunters: Vec<usize>,
    /// The Programs that can mark a runner.
    pub markers: Vec<usize>,
    /// Each run of interchangeable copies.
    pub twins: Vec<Range<usize>>,
    pub zap: Blow,
    /// Whether the runners are of several sides, so that ICE may fight out of someone's sight.
    pub has_rivals: bool,
}

impl Roster {
    pub fn new(setup: &Setup, pack: &Pack) -> Result<Self, Violations> {
        Violations::gather(|broken| broken.pack(pack))?;
        let mut roster = Violations::gather(|broken| {
            let laid = broken.under("architecture", |it| lay_out(&setup.architecture, pack, it));
            let (architecture, map) = laid.unwrap_or_default();
            let mut roster = Self::empty(setup, architecture, map);
            roster.add_guards(pack);
            broken.check("zap_damage", &setup.zap_damage);
            broken.range("virus_actions", setup.virus_actions, 1..=100);
            broken.range("virus_dv", setup.virus_dv, 0..=MOST_DV);

            let message = format_args!("there must be from 1 to {MOST_RUNNERS}");
            let seated = (1..=MOST_RUNNERS).contains(&setup.runners.len());
            broken.require(seated, "runners", message);
            let runners = setup.runners.iter().take(MOST_RUNNERS);
            broken.each("runners", runners, |runner, broken| {
                roster.add_runner(runner, pack, broken);
                let mut guards = roster.programs[..roster.demons.end].iter();
                let distinct =
                    guards.all(|guard| roster.handle(guard.who, Lang::En) != word(&runner.name));
                let message =
                    "a command could not tell this runner from the ICE or Demon of that name";
                broken.require(distinct, "name", message);
            });
            let count = roster.programs.len();
            let message =
                format_args!("{count} Programs, ICE and Demons are over {MOST_PROGRAMS} in all");
            broken.require(count <= MOST_PROGRAMS, "", message);
            roster
        })?;
        roster.index();
        roster.pack = pack.clone();
        Ok(roster)
    }

    pub fn empty(setup: &Setup, architecture: Architecture, map: Map) -> Self {
        let dice = &setup.zap_damage;
        let to_program = Effect::Damage {
            dice: dice.clone(),
            ice: None,
            destroy: false,
        };
        Self {
            setup: setup.clone(),
            architecture,
            pack: Pack::default(),
            rules: Rules::new(setup.preset, setup.readings),
            map,
            members: Vec::new(),
            programs: Vec::new(),
            demons: 0..0,
            hunters: Vec::new(),
            markers: Vec::new(),
            twins: Vec::new(),
            zap: Blow::new(&[Effect::Brain(dice.clone()), to_program]),
            has_rivals: false,
        }
    }

    /// Adds a copy to the group that began at `first`.
    fn add_copy(&mut self, first: usize, mut stats: Stats) -> &mut Stats {
        let group = self.programs[first..].iter();
        stats.copy = group.filter(|it| it.id == stats.id).count();
        let place = self.programs.len();
        self.programs.push(stats);
        &mut self.programs[place]
    }

    /// Adds the architecture's ICE and Demons. A name that is not found has been reported.
    fn add_guards(&mut self, pack: &Pack) {
        // The map has a place for each name, so one that is left out would shift all below it.
        let mut names = self.map.levels.iter().flat_map(|level| &level.floor.ice);
        if names.any(|name| pack.ice(name).is_err()) {
            return;
        }
        for (home, level) in self.map.levels.clone().into_iter().enumerate() {
            let (floor, first) = (level.id, self.programs.len());
            let cards = level.floor.ice.iter().flat_map(|name| pack.ice(name));
            for (place, card) in (0..=u8::MAX).zip(cards) {
                let stats = Stats::ice(Who::Ice { floor, place }, card);
                self.add_copy(first, stats).home = home;
            }
        }
        let (names, first) = (self.architecture.demons.clone(), self.programs.len());
        let cards = names.iter().flatten().flat_map(|name| pack.demon(name));
        for (index, card) in (0..=u8::MAX).zip(cards) {
            self.add_copy(first, Stats::demon(Who::Demon(index), card));
        }
        self.demons = first..self.programs.len();
    }

    pub fn add_runner(&mut self, runner: &Runner, pack: &Pack, broken: &mut Violations) {
        let max_hp = runner.max_hp.unwrap_or(runner.hp);
        broken.range("interface", runner.interface, 1..=10);
        broken.range("reflexes", runner.reflexes, 0..=20);
        broken.range("hp", runner.hp, 1..=MOST_POINTS);
        if runner.max_hp.is_some() {
            broken.range("max_hp", max_hp, runner.hp.min(MOST_POINTS)..=MOST_POINTS);
        }
        broken.range("slots", runner.slots, 1..=MOST_SLOTS);
        broken.range("joins_in_round", runner.joins_in_round, 1..=100);
        let name = word(&runner.name);
        broken.require(!name.is_empty(), "name", "a runner needs a name");
        let unique = self.members.iter().all(|m| word(&m.runner.name) != name);
        broken.require(unique, "name", "another runner has this name");

        let is_ally = |other: &&Member| word(&other.runner.side) == word(&runner.side);
        let side = match self.members.iter().find(is_ally) {
            _ if word(&runner.side) == ARCHITECTURE => HOME_SIDE,
            Some(ally) => ally.side,
            None => self.members.len() as u8 + 1,
        };
        let leads_at_home = side == HOME_SIDE && self.members.is_empty();
        let message = "the first runner must be an intruder, since the ending is that side's";
        broken.require(!leads_at_home, "side", message);

        let (map, mut passwords) = (&self.map, SmallSet::default());
        broken.each("passwords", &runner.passwords, |&id, broken| {
            match map.index(id) {
                Some(at) if map.levels[at].floor.holds == Holds::Password => passwords.insert(at),
                // With no floors, the architecture has been refused already.
                _ => broken.require(map.depth == 0, "", format!("floor {id} is no Password")),
            }
        });

        let first = self.programs.len();
        let hardware = broken.under("deck", |broken| self.install(runner, side, pack, broken));
        let deck = first..self.programs.len();
        let grants = |&program: &usize| !self.programs[program].grants.is_empty();
        self.members.push(Member {
            runner: runner.clone(),
            name: runner.name.as_str().into(),
            side,
            max_hp,
            actions: runner.net_actions(),
            aids: deck.clone().filter(grants).collect(),
            deck,
            built_in: Aid::of(hardware.iter().flat_map(|card| &card.grants)),
            hardware,
            passwords,
        });
    }

    /// NC-06: a Program takes one slot of a deck and ICE two, and a Demon fits none. Any number of
    /// copies may be installed. This adds a deck's Programs, and gives its hardware.
    fn install(
        &mut self,
        runner: &Runner,
        side: u8,
        pack: &Pack,
        broken: &mut Violations,
    ) -> Vec<Hardware> {
        let (all, mut cards, mut slots) = (pack.installable(), Vec::new(), 0);
        broken.each("", &runner.deck, |name, broken| {
            let Some(&Installable { card, .. }) = broken.ok("", all.named(name)) else {
                return;
            };
            slots += match card {
                DeckCard::Program(_) => 1,
                DeckCard::Ice(_) => 2,
                DeckCard::Hardware(card) => usize::from(card.slots),
                DeckCard::Demon => {
                    return broken
                        .add("", format!("{name} is a Demon, which fits no deck (NC-06)"));
                }
            };
            if slots <= usize::from(MOST_SLOTS) {
                let twin = cards.iter().rposition(|other| *other == card);
                cards.insert(twin.map_or(cards.len(), |twin| twin + 1), card);
            }
        });
        let room = runner.slots;
        let message = format_args!("these take {slots} slots, and the deck has {room} (NC-06)");
        broken.require(slots <= usize::from(room), "", message);

        let (first, mut hardware) = (self.programs.len(), Vec::new());
        for card in cards {
            let place = self.programs.len() - first;
            let who = Who::Program(Slot::new(self.members.len() as u8, place as u8));
            match card {
                DeckCard::Program(it) => self.add_copy(first, Stats::program(who, it)).side = side,
                DeckCard::Ice(it) => self.add_copy(first, Stats::ice(who, it)).side = side,
                DeckCard::Hardware(it) => hardware.push(it.clone()),
                DeckCard::Demon => {}
            }
        }
        hardware
    }

    /// Builds the lists that spare the rules a search.
    pub fn index(&mut self) {
        for index in 0..self.programs.len() {
            let (earlier, rest) = self.programs.split_at_mut(index);
            let stats = &mut rest[0];
            let clashes = |a: &Stats, b: &Stats| a.code == b.code && a.id != b.id;
            while earlier.iter().any(|other| clashes(other, stats)) {
                stats.code = stats.code.wrapping_add(1);
            }
            self.hunters.extend(stats.class.hunts().then_some(index));
            let marks = stats.blow.has(EffectKind::Mark);
            self.markers.extend(marks.then_some(index));
            // ICE keeps its place, since initiative and other ICE point to it.
            if stats.copy > 0 && !stats.class.is_ice() {
                self.twins.pop_if(|run| run.end == index && stats.copy > 1);
                self.twins.push(index - stats.copy..index + 1);
            }
        }
        self.has_rivals = self.members.iter().any(|m| m.side != self.members[0].side);
    }

    /// The cards that are in play.
    pub fn cards_in_use(&self, pack: &Pack) -> Pack {
        let mut ids: Vec<&str> = self.programs.iter().map(|it| &*it.id).collect();
        let hardware = self.members.iter().flat_map(|member| &member.hardware);
        ids.extend(hardware.map(Card::id));
        pack.only(&ids)
    }

    pub fn actor(&self, who: Who) -> Option<Actor> {
        let (mut programs, place) = match who {
            Who::Runner(index) => return self.seated(Seat::Player(index)).map(Actor::runner),
            Who::Program(slot) => (
                self.members.get(usize::from(slot.runner))?.deck.clone(),
                slot.place,
            ),
            Who::Ice { floor, place } => {
                (self.map.levels[self.map.index(floor)?].ice.clone(), place)
            }
            Who::Demon(index) => (self.demons.clone(), index),
            Who::Sighted { .. } => return None,
        };
        programs.nth(place.into()).map(Actor::program)
    }

    /// The index of a Program, ICE or Demon.
    pub fn program(&self, who: Who) -> Option<usize> {
        self.actor(who)?.as_program()
    }

    #[inline]
    pub fn who(&self, actor: Actor) -> Option<Who> {
        let runner = actor.as_runner().map(Who::runner);
        runner.or_else(|| Some(self.programs[actor.as_program()?].who))
    }

    #[inline]
    pub fn side(&self, actor: Actor) -> u8 {
        match (actor.as_runner(), actor.as_program()) {
            (Some(runner), _) => self.members[runner].side,
            (_, Some(program)) => self.programs[program].side,
            _ => HOME_SIDE,
        }
    }

    #[inline]
    pub fn is_ice(&self, actor: Actor) -> bool {
        matches!(actor.as_program(), Some(it) if self.programs[it].class.is_ice())
    }

    /// The runner in this seat.
    pub fn seated(&self, seat: Seat) -> Option<usize> {
        match seat {
            Seat::Player(index) => Some(index.into()).filter(|&index| index < self.members.len()),
            Seat::GameMaster => None,
        }
    }

    /// The name on a roll.
    #[inline]
    pub fn plain_name(&self, actor: Actor) -> &str {
        match (actor.as_runner(), actor.as_program()) {
            (Some(runner), _) => &self.members[runner].runner.name,
            (_, Some(program)) => self.programs[program].name.get(Lang::En),
            _ => "",
        }
    }
}

/// A name as one word of a command: in lower case, with hyphens for all but letters and digits.
pub(crate) fn word(name: &str) -> String {
    let name = name.to_lowercase().replace('ё', "е");
    let parts = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-")
}

/// The floors and Demons that a setup stands for, and their map.
fn lay_out(
    given: &Architecture,
    pack: &Pack,
    broken: &mut Violations,
) -> Option<(Architecture, Map)> {
    broken.range("access_dv", given.access_dv.unwrap_or(0), 0..=MOST_DV);
    let generated = given.floors.is_empty();
    let message = "a seed generates floors, so give either it or `floors`";
    broken.require(generated || given.seed.is_none(), "seed", message);
    let message = "branches need the `floors` of a main line";
    broken.require(!generated || given.branches.is_empty(), "branches", message);
    let difficulty = broken.ok("difficulty", pack.difficulty(&given.difficulty))?;

    let mut laid = given.clone();
    if generated {
        let mut dice = Seeded::new(laid.seed.take().unwrap_or(USUAL_SEED).0);
        let rolled = broken.ok("difficulty", difficulty.generate(&mut dice))?;
        (laid.floors, laid.branches) = (rolled.floors, rolled.branches);
        laid.demons = laid.demons.or(rolled.demons);
    }
    let demons = laid.demons.as_deref().unwrap_or_default();
    broken.under("demons", |broken| pack.validate_demons(demons, broken));
    let map = Map::new(&laid, difficulty.dv, pack, broken);
    Some((laid, map))
}
