//! Who and what is in the game: a setup, validated.

use std::ops::RangeInclusive;

use coldroll_game::{Card, Cards, Lang, Text, Validate, Violation, Violations};

use crate::{
    Ability, BacklashOn, Character, Creature, Deck, DeckKind, Device, DeviceKind, Pack, Setup,
    Side,
    ability::{ABILITY, DR},
    body::Body,
    cards::validate_dice,
    ids::Who,
    run_model::RunRules,
};

pub(crate) const HP: RangeInclusive<i32> = 1..=1_000_000;
pub(crate) const GLITCHES: RangeInclusive<u32> = 0..=100;

/// The most creatures, and the most devices.
const MOST: usize = 500;
/// The most places that a setup lists: as many as creatures and devices can name.
const MOST_PLACES: usize = 3 * MOST;
/// The most players.
const MOST_HACKERS: usize = 12;
/// The longest name, in characters.
const LONGEST_NAME: usize = 40;
/// The place where the day begins.
pub(crate) const START: usize = 0;

/// A hacker, a creature or a device. A device has a creature's numbers too, so one rule serves.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub sheet: Creature,
    pub device: Option<Device>,
    /// The place that a door leads to.
    pub leads_to: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Place(Text);

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub setup: Setup,
    pub pack: Pack,
    /// The numbers of a Run on this site, for each hacker.
    pub run_rules: Vec<RunRules>,
    /// The hackers, then the creatures, then the devices.
    pub members: Vec<Member>,
    /// The place where the day begins, then the others.
    pub places: Vec<Place>,
    /// Each member as the day finds it.
    pub bodies: Vec<Body>,
    /// For each place, whether it is entered from outside rather than from another place.
    outer: Vec<bool>,
    /// The places that the hackers know of from the start.
    pub charted: Vec<usize>,
}

impl Card for Member {
    fn noun() -> &'static str {
        "creature or device"
    }

    fn id(&self) -> &str {
        self.sheet.name.get(Lang::En)
    }

    fn name(&self) -> &Text {
        &self.sheet.name
    }
}

impl Card for Place {
    fn noun() -> &'static str {
        "place"
    }

    fn id(&self) -> &str {
        self.0.get(Lang::En)
    }

    fn name(&self) -> &Text {
        &self.0
    }
}

impl Member {
    pub fn kind(&self) -> Option<DeviceKind> {
        self.device.as_ref().map(|device| device.kind)
    }

    fn of_hacker(hacker: &Character) -> Self {
        let sheet = Creature {
            side: Side::Friend,
            distance: 0,
            hp: hacker.hp,
            armour: hacker.armour.clone(),
            agility: hacker.agility,
            knowledge: hacker.knowledge,
            presence: hacker.presence,
            strength: hacker.strength,
            toughness: hacker.toughness,
            damage: Some(hacker.damage.clone()),
            melee: hacker.melee,
            cybertech: hacker.cybertech.clone(),
            insured: hacker.insured,
            apps: hacker.apps.clone(),
            ..Creature::new(hacker.name.clone())
        };
        Self::of_creature(sheet)
    }

    fn of_creature(sheet: Creature) -> Self {
        Self {
            sheet,
            device: None,
            leads_to: None,
        }
    }

    fn of_device(device: &Device) -> Self {
        let sheet = Creature {
            side: match device.kind {
                DeviceKind::Defence => Side::Hostile,
                _ => Side::Neutral,
            },
            hidden: device.hidden,
            place: device.place.clone(),
            distance: device.distance,
            hp: device.hp,
            armour: device.armour.clone(),
            damage: device.damage.clone(),
            ..Creature::new(device.name.clone())
        };
        Self {
            device: Some(device.clone()),
            ..Self::of_creature(sheet)
        }
    }

    fn abilities(&self) -> [i32; 5] {
        let it = &self.sheet;
        [
            it.agility,
            it.knowledge,
            it.presence,
            it.strength,
            it.toughness,
        ]
    }

    /// A deck with this member's Apps, of which as many as fit are loaded.
    fn stock(&self, mut deck: Deck, pack: &Pack, broken: &mut Violations) -> Deck {
        broken.each("apps", &self.sheet.apps, |name, broken| {
            match pack.app(name) {
                Ok(app) if deck.owns(app) => broken.add("", format!("`{name}` is there twice")),
                Ok(app) => deck.load(app).unwrap_or_else(|_| deck.acquire(app)),
                Err(unknown) => broken.add("", unknown),
            }
        });
        deck
    }
}

impl Validate for Member {
    fn validate(&self, broken: &mut Violations) {
        let sheet = &self.sheet;
        validate_names("name", sheet.name.all(), broken);
        broken.range("hp", sheet.hp, HP);
        broken.range("wealth", sheet.wealth, 0..=4);
        broken.range("cybertech", sheet.cybertech.len(), 0..=100);
        for (ability, value) in Ability::ALL.into_iter().zip(self.abilities()) {
            broken.range(ability.name().to_lowercase(), value, ABILITY);
        }
        validate_dice("armour", &sheet.armour, broken);
        if let Some(damage) = &sheet.damage {
            validate_dice("damage", damage, broken);
        }
        validate_names("place", sheet.place.as_deref(), broken);
        let Some(device) = &self.device else { return };
        for (key, given, kind) in [
            ("locked", device.locked, DeviceKind::Door),
            ("leads_to", device.leads_to.is_some(), DeviceKind::Door),
            ("damage", device.damage.is_some(), DeviceKind::Defence),
        ] {
            let message = format!("only a {kind:?} has this").to_lowercase();
            broken.require(!given || device.kind == kind, key, message);
        }
        validate_names("leads_to", device.leads_to.as_deref(), broken);
    }
}

fn validate_names<'a>(
    key: &str,
    names: impl IntoIterator<Item = &'a str>,
    broken: &mut Violations,
) {
    for name in names {
        if !name.chars().any(char::is_alphanumeric) {
            broken.add(key, "a name needs a letter or a digit");
        } else if name.chars().count() > LONGEST_NAME {
            broken.add(key, format!("a name has at most {LONGEST_NAME} characters"));
        } else if name.contains(|c: char| c == ',' || c.is_control()) {
            broken.add(key, "a name has no comma or control character");
        }
    }
}

impl Roster {
    pub fn new(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Violations::gather(|broken| Self::build(setup, pack, broken))
    }

    fn build(setup: Setup, pack: &Pack, broken: &mut Violations) -> Self {
        broken.pack(pack);
        broken.range("downtime_hours", setup.downtime_hours, 0..=168);
        broken.range("combat_dr", setup.combat_dr, DR);
        broken.each("sellers", &setup.sellers, |it, broken| {
            broken.ok("", pack.list(it))
        });
        let priced = setup.sellers.is_empty() || pack.price_table.is_some();
        broken.require(priced, "sellers", "the pack has no `price_table`");
        broken.range("hacker", setup.hacker.all().len(), 1..=MOST_HACKERS);
        validate_names("start", [&*setup.start], broken);
        validate_names("places", setup.places.iter().map(String::as_str), broken);
        broken.range("places", setup.places.len(), 0..=MOST_PLACES);

        let mut roster = Self {
            setup: setup.clone(),
            pack: pack.clone(),
            run_rules: Vec::new(),
            members: Vec::new(),
            places: vec![Place(setup.start.as_str().into())],
            bodies: Vec::new(),
            outer: Vec::new(),
            charted: Vec::new(),
        };
        roster.add_everyone(&setup, broken);
        for name in setup.places.iter().take(MOST_PLACES) {
            let place = roster.add_place(name);
            roster.charted.push(place);
        }
        roster.outer = roster.outer_places();
        roster.charted.extend(roster.open_places());
        if broken.is_empty()
            && let Err(repeats) = coldroll_game::check_cards(&roster.members)
        {
            for Violation { key: name, .. } in repeats.iter() {
                broken.add("", format_args!("two are called `{name}`"));
            }
        }
        roster
    }

    fn add_everyone(&mut self, setup: &Setup, broken: &mut Violations) {
        let hackers = setup.hacker.all();
        for (index, hacker) in hackers.iter().enumerate().take(MOST_HACKERS) {
            // The hacker's Knowledge is reported with the hacker, not with the Run.
            let mut run = setup.run_setup_of(hacker);
            run.knowledge = 0;
            let mut reported = Violations::default();
            let site = if index == 0 {
                &mut *broken
            } else {
                &mut reported
            };
            self.run_rules
                .push(site.under("run", |broken| run.run_rules(broken)));

            let key = match hackers {
                [_] => "hacker".into(),
                _ => format!("hacker.{index}"),
            };
            broken.under(key, |broken| {
                let deck = Deck::with_slots(hacker.deck, hacker.slots());
                broken.range("slots", deck.slots(), 1..=1000);
                broken.range("glitches", hacker.glitches, GLITCHES);
                self.add(Member::of_hacker(hacker), Some(deck), broken);
            });
        }
        self.setup.creatures =
            broken.each_copy("creatures", &setup.creatures, MOST, |it, broken| {
                let mut deck = Deck::with_slots(DeckKind::Basic, it.apps.len() as u32);
                deck.jacked_in = true;
                let deck = (deck.slots() > 0).then_some(deck);
                self.add(Member::of_creature(it.clone()), deck, broken);
            });
        self.setup.devices = broken.each_copy("devices", &setup.devices, MOST, |it, broken| {
            self.add(Member::of_device(it), None, broken)
        });
    }

    fn add(&mut self, mut member: Member, deck: Option<Deck>, broken: &mut Violations) {
        member.validate(broken);
        let (sheet, device) = (&member.sheet, member.device.as_ref());
        let body = Body {
            place: sheet.place.as_ref().map_or(START, |it| self.add_place(it)),
            side: sheet.side,
            hp: sheet.hp,
            abilities: member.abilities(),
            deck: deck.map(|deck| member.stock(deck, &self.pack, broken)),
            locked: device.is_some_and(|device| device.locked),
            ..Body::default()
        };
        member.leads_to = device.and_then(|it| Some(self.add_place(it.leads_to.as_ref()?)));
        self.bodies.push(body);
        self.members.push(member);
    }

    pub fn backlash_on(&self) -> BacklashOn {
        self.setup.readings.backlash_under(self.setup.preset)
    }

    fn add_place(&mut self, name: &str) -> usize {
        self.places.index_of(name).unwrap_or_else(|_| {
            self.places.push(Place(name.into()));
            self.places.len() - 1
        })
    }

    pub fn doors_to(&self, place: usize) -> impl Iterator<Item = Who> {
        let everyone = self.everyone();
        everyone.filter(move |door| self.members[door.0].leads_to == Some(place))
    }

    /// Which places have no door, or have none that a walk from the start or from those comes to.
    fn outer_places(&self) -> Vec<bool> {
        let places = 0..self.places.len();
        let doorless: Vec<bool> = places
            .map(|place| self.doors_to(place).next().is_none())
            .collect();
        let mut reached = doorless.clone();
        reached[START] = true;
        let mut waiting: Vec<usize> = (0..reached.len()).filter(|&it| reached[it]).collect();
        while let Some(place) = waiting.pop() {
            for (door, body) in self.members.iter().zip(&self.bodies) {
                if let Some(beyond) = door.leads_to
                    && body.place == place
                    && !reached[beyond]
                {
                    reached[beyond] = true;
                    waiting.push(beyond);
                }
            }
        }
        let is_outer = |place: usize| doorless[place] || !reached[place];
        (0..reached.len()).map(is_outer).collect()
    }

    /// The outer places that something names which is not hidden.
    fn open_places(&self) -> Vec<usize> {
        let shown = self.everyone().filter(|&who| !self.is_hidden(who));
        let named = |Who(it)| [Some(self.bodies[it].place), self.members[it].leads_to];
        let places = shown.flat_map(named).flatten();
        places.filter(|&place| self.outer[place]).collect()
    }

    /// Whether this one takes no part until the game master reveals it.
    pub fn is_hidden(&self, who: Who) -> bool {
        self.members[who.0].sheet.hidden
    }

    /// Whether the place is entered from outside.
    pub fn is_outer(&self, place: usize) -> bool {
        self.outer[place]
    }

    /// The name by which actions and events know it.
    pub fn name(&self, who: Who) -> &str {
        self.members[who.0].id()
    }

    pub fn place_name(&self, place: usize) -> &str {
        self.places[place].id()
    }

    pub fn everyone(&self) -> impl Iterator<Item = Who> + use<> {
        (0..self.members.len()).map(Who)
    }
}

impl Character {
    pub(crate) fn slots(&self) -> u32 {
        self.slots.unwrap_or(self.deck.slots(self.knowledge))
    }
}
