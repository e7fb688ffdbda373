//! The hackers, creatures and devices, as the game master changes them in play.

use coldroll_game::{Card, Cards, Cast, Edit, KeyType, Lang, Seat, Thing, Violations};
use serde::{Deserialize, Serialize};

use crate::{
    Character, Creature, Deck, Device, DeviceKind, Event, Setup, Side, State,
    ability::ABILITY,
    body::ActiveCondition,
    deck::Risk,
    ids::Who,
    roster::{HP, Roster, START},
    rules::{Play, Referee},
};

const ABILITIES: [&str; 5] = ["agility", "knowledge", "presence", "strength", "toughness"];
const OF_A_DECK: [&str; 3] = ["risk", "jacked_in", "burned"];
const OF_A_PLAYER: [&str; 2] = ["credits", "glitches"];
/// The keys that the players know of whoever they know, besides its abilities.
const IN_SIGHT: [&str; 9] = [
    "name",
    "hp",
    "max_hp",
    "side",
    "place",
    "distance",
    "locked",
    "conditions",
    "kind",
];
/// The secret that a scan finds out.
const CYBERTECH: &str = "cybertech";
/// The keys that it shows.
const SCANNED: [&str; 3] = [CYBERTECH, "weapons", "payment"];

/// What the rules track of a hacker, a creature or a device.
#[derive(Serialize, Deserialize)]
struct Tracked {
    hp: i32,
    max_hp: i32,
    side: Side,
    place: String,
    agility: i32,
    knowledge: i32,
    presence: i32,
    strength: i32,
    toughness: i32,
    /// The names of the cards that its conditions came from.
    conditions: Vec<String>,
    /// It holds `cybertech` until a scan.
    secrets: Vec<String>,
    locked: bool,
    apps: Vec<String>,
    burned: Vec<String>,
    risk: u32,
    jacked_in: bool,
    credits: u32,
    glitches: u32,
}

impl Tracked {
    fn abilities(&self) -> [i32; 5] {
        [
            self.agility,
            self.knowledge,
            self.presence,
            self.strength,
            self.toughness,
        ]
    }
}

impl Referee<'_> {
    fn tracked(self, who: Who, seat: Seat) -> Tracked {
        let (body, deck, player) = (&self[who], self[who].deck.as_ref(), self.player(who));
        let name = |id: &String| self.roster.pack.name_of(id, Lang::En).to_owned();
        let noticed = |it: &&ActiveCondition| seat == Seat::GameMaster || !it.is_unnoticed();
        let [agility, knowledge, presence, strength, toughness] = body.abilities;
        let apps = deck
            .into_iter()
            .flat_map(|it| it.loaded().iter().chain(it.spare()));
        Tracked {
            hp: body.hp,
            max_hp: self.member(who).sheet.hp,
            side: body.side,
            place: self.roster.place_name(body.place).into(),
            agility,
            knowledge,
            presence,
            strength,
            toughness,
            conditions: body
                .conditions
                .iter()
                .filter(noticed)
                .map(|it| name(&it.card))
                .collect(),
            secrets: Vec::from_iter((!body.scanned).then(|| CYBERTECH.into())),
            locked: body.locked,
            apps: apps.map(name).collect(),
            burned: deck.into_iter().flat_map(Deck::burned).map(name).collect(),
            risk: deck.map_or(Risk::FRESH.0, Deck::risk),
            jacked_in: deck.is_none_or(Deck::is_jacked_in),
            credits: player.map_or(0, |it| it.credits),
            glitches: player.map_or(0, |it| it.glitches),
        }
    }

    fn thing(self, who: Who, seat: Seat) -> Thing {
        let (member, body) = (self.member(who), &self[who]);
        let (thing, mut lacks) = match (self.roster.setup.hacker.all().get(who.0), &member.device) {
            (Some(hacker), _) => (hacker_keys(hacker), vec!["side", "secrets"]),
            (_, Some(device)) => (
                device_keys(device),
                [&ABILITIES[..], &["secrets", "apps"]].concat(),
            ),
            (None, None) => (Thing::kind("creature").with(&member.sheet), Vec::new()),
        };
        lacks.push("count");
        lacks.extend((member.kind() != Some(DeviceKind::Door)).then_some("locked"));
        if body.deck.is_none() {
            lacks.extend(OF_A_DECK);
        }
        if !self.is_hacker(who) {
            lacks.extend(OF_A_PLAYER);
        }
        let thing = thing
            .named(member.id(), member.name())
            .with(&self.tracked(who, seat))
            .without(&lacks);
        match seat {
            _ if self.is_hacker(who) => thing,
            Seat::GameMaster => thing.with_fixed("known", self.knows(who)),
            Seat::Player(_) => {
                let scanned = if body.scanned { &SCANNED[..] } else { &[] };
                thing.only(&[&IN_SIGHT[..], &ABILITIES, scanned].concat())
            }
        }
    }

    pub fn cast(self, seat: Seat) -> Cast {
        let (setup, pack) = (&self.roster.setup, &self.roster.pack);
        let mut cast = Cast::new(
            self.known_to(seat)
                .map(|who| self.thing(who, seat))
                .collect(),
        );
        if seat != Seat::GameMaster {
            return cast;
        }
        let places = self
            .places_known_to(Seat::FIRST)
            .into_iter()
            .map(|it| self.roster.place_name(it));
        let game = Thing::game()
            .with(setup)
            .with_value("places", Vec::from_iter(places));
        cast.things
            .push(game.without(&["start", "hacker", "creatures", "devices"]));
        cast.allow(Thing::kind("creature").with(&self.newcomer::<Creature>()));
        cast.allow(device_keys(&self.newcomer()));
        cast.allow(hacker_keys(&Character::default()));
        for key in ["place", "leads_to"] {
            cast.options(key, self.roster.places.iter().map(Card::id));
        }
        for key in ["apps", "burned"] {
            cast.options(key, pack.apps.iter().map(|it| it.name.get(Lang::En)));
        }
        cast.options("sellers", pack.lists.iter().map(|it| &*it.id));
        cast.options("side", ["friend", "neutral", "hostile"]);
        cast.options("kind", ["door", "light", "defence", "terminal", "other"]);
        cast.options("deck", ["basic", "plus"]);
        cast.options("preset", ["as-written", "core-book"]);
        cast.options("secrets", [CYBERTECH]);
        cast
    }

    /// Whatever is added comes to the hacker's place, unless it is given another.
    fn newcomer<T: Entry>(self) -> T {
        let mut entry = T::default();
        *entry.place() = Some(self.roster.place_name(self.here()).into());
        entry
    }

    pub fn recast(
        self,
        edit: &mut Edit,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Roster, State), Violations> {
        let (old, mut setup) = (self.roster, self.roster.setup.clone());
        let is_changed = edit.place().is_some() && !edit.is_removal() && edit.kind() != "game";
        let who = match old.members.index_of(edit.name()) {
            Ok(index) if is_changed => Some(Who(index)),
            _ => None,
        };
        let tracked = who.map(|who| self.take_tracked(who, edit)).transpose()?;
        match edit.kind() {
            "creature" => self.revise(&mut setup.creatures, tracked.as_ref(), edit)?,
            "device" => self.revise(&mut setup.devices, tracked.as_ref(), edit)?,
            "hacker" => revise_hackers(&mut setup, tracked.as_ref(), edit)?,
            _ => edit.write(&mut setup)?,
        }
        // A place stays known, whatever becomes of all that was in it.
        for place in self
            .places_known_to(Seat::FIRST)
            .into_iter()
            .filter(|&it| it != START)
        {
            setup.chart(old.place_name(place));
        }
        let roster = Roster::new(setup, &old.pack)?;
        let mut state = roster.take_over(self);
        let mut no_dice = ();
        let mut play = Play::new(&roster, &mut state, &mut no_dice, events);
        if let Some((who, tracked)) = who.zip(tracked) {
            Violations::gather(|broken| play.set(&roster, who, tracked, edit, broken))?;
        }
        play.mend();
        Ok((roster, state))
    }

    /// HP that is set above the most raises the most.
    fn take_tracked(self, who: Who, edit: &mut Edit) -> Result<Tracked, Violations> {
        let mut tracked = edit.take(&self.tracked(who, Seat::GameMaster))?;
        if tracked.hp > self[who].hp && !edit.sets(&["max_hp"]) {
            tracked.max_hp = tracked.max_hp.max(tracked.hp);
        }
        Violations::gather(|broken| {
            broken.range("max_hp", tracked.max_hp, HP);
            for (key, value) in ABILITIES.into_iter().zip(tracked.abilities()) {
                broken.range(key, value, ABILITY);
            }
            tracked
        })
    }

    fn revise<T: Entry>(
        self,
        list: &mut Vec<T>,
        tracked: Option<&Tracked>,
        edit: &Edit,
    ) -> Result<(), Violations> {
        let (Some(tracked), Some(place)) = (tracked, edit.place()) else {
            if edit.is_removal() {
                return edit.revise(list);
            }
            let mut entry = self.newcomer();
            edit.write(&mut entry)?;
            list.push(entry);
            return Ok(());
        };
        let entry = &mut list[place];
        edit.write(entry)?;
        entry.follow(tracked, edit);
        if edit.sets(&["place", "hidden"]) {
            *entry.place() = Some(tracked.place.clone());
        }
        Ok(())
    }
}

fn hacker_keys(hacker: &Character) -> Thing {
    Thing::kind("hacker")
        .with(hacker)
        .optional("slots", KeyType::Number)
}

fn device_keys(device: &Device) -> Thing {
    Thing::kind("device")
        .with(device)
        .optional("simple", KeyType::Flag)
}

fn revise_hackers(
    setup: &mut Setup,
    tracked: Option<&Tracked>,
    edit: &Edit,
) -> Result<(), Violations> {
    if edit.is_removal() && setup.hacker.all().len() == 1 {
        return Err(Violations::one("", "there must be at least one hacker"));
    }
    edit.revise(&mut setup.hacker.0)?;
    if let Some((tracked, place)) = tracked.zip(edit.place()) {
        setup.hacker.0[place].hp = tracked.max_hp;
        setup.chart(&tracked.place);
    }
    Ok(())
}

impl Setup {
    fn chart(&mut self, place: &str) {
        if place != self.start && !self.places.iter().any(|it| it == place) {
            self.places.push(place.into());
        }
    }
}

/// A creature or a device of the setup.
trait Entry: Default + Serialize + serde::de::DeserializeOwned {
    fn place(&mut self) -> &mut Option<String>;

    /// Takes those of the tracked keys that the setup must agree with.
    fn follow(&mut self, tracked: &Tracked, edit: &Edit);
}

impl Entry for Creature {
    fn place(&mut self) -> &mut Option<String> {
        &mut self.place
    }

    fn follow(&mut self, tracked: &Tracked, edit: &Edit) {
        self.hp = tracked.max_hp;
        if edit.sets(&["apps"]) {
            self.apps.clone_from(&tracked.apps);
        }
    }
}

impl Entry for Device {
    fn place(&mut self) -> &mut Option<String> {
        &mut self.place
    }

    fn follow(&mut self, tracked: &Tracked, _: &Edit) {
        self.hp = tracked.max_hp;
        self.locked &= self.kind == DeviceKind::Door;
    }
}

impl Play<'_, ()> {
    /// Sets what is tracked of one who is in both rosters, where a change leaves them in their place.
    fn set(
        &mut self,
        roster: &Roster,
        who: Who,
        to: Tracked,
        edit: &Edit,
        broken: &mut Violations,
    ) {
        let is_hacker = self.state.is_hacker(who);
        if is_hacker {
            self.state.note_visit(who);
            let player = &mut self.state.players[who.0];
            (player.credits, player.glitches) = (to.credits, to.glitches);
        }
        let (body, fresh) = (&mut self.state[who], &roster.bodies[who.0]);
        body.place = roster.places.index_of(&to.place).unwrap_or(START);
        body.abilities = to.abilities();
        body.locked = to.locked && roster.members[who.0].kind() == Some(DeviceKind::Door);
        body.scanned = to.secrets.is_empty();
        body.side = if edit.sets(&["kind"]) {
            fresh.side
        } else {
            to.side
        };
        if edit.sets(&["hidden"]) {
            body.found = !roster.is_hidden(who);
        }

        let mut kept = to.conditions.clone();
        body.conditions.retain(|held| {
            let name = roster.pack.name_of(&held.card, Lang::En);
            kept.extract_if(.., |it| it == name).next().is_some()
        });
        broken.require(
            kept.is_empty(),
            "conditions",
            "only an App or a Backlash brings one about",
        );

        body.deck = fresh.deck.as_ref().map(|fresh| {
            let mut deck = body.deck.take().unwrap_or_else(|| fresh.clone());
            if edit.sets(&["deck", "slots"]) || (edit.sets(&["apps"]) && !is_hacker) {
                (deck.kind, deck.slots) = (fresh.kind, fresh.slots);
            }
            deck.set(&to, roster, broken);
            deck
        });
        broken.range("hp", to.hp, 0..=i32::MAX);
        let hp = if edit.sets(&["max_hp"]) {
            to.hp.min(to.max_hp)
        } else {
            to.hp
        };
        if hp != body.hp {
            self.set_hp(who, hp);
        }
    }
}

impl Deck {
    fn set(&mut self, to: &Tracked, roster: &Roster, broken: &mut Violations) {
        let mut ids = |key, names: &[String]| -> Vec<String> {
            let apps = names
                .iter()
                .filter_map(|name| broken.ok(key, roster.pack.app(name)));
            apps.map(|app| app.id.clone()).collect()
        };
        let (owned, burned) = (ids("apps", &to.apps), ids("burned", &to.burned));
        self.loaded.retain(|id| owned.contains(id));
        self.spare.retain(|id| owned.contains(id));
        for id in &owned {
            if !self.loaded.contains(id) && !self.spare.contains(id) {
                self.loaded.push(id.clone());
            }
        }
        let room = self.loaded.len().min(self.slots as usize);
        self.spare.extend(self.loaded.drain(room..));
        self.burned = burned.into_iter().filter(|id| owned.contains(id)).collect();
        (self.risk, self.jacked_in) = (Risk(to.risk), to.jacked_in);
    }
}
