//! The characters and devices, as the game master changes them in play.

use coldroll_game::{Card, Cast, Edit, KeyType, Lang, Seat, Thing, Violations};
use serde::{Deserialize, Serialize};

use crate::{
    Character, Counter, Device, Event, Heat, Id, Implant, Lock, Setup, State, Who, cards::Kind,
    loadout::Loadout, roster::Roster, rules::Referee,
};

/// The keys of a character that list cards.
const LISTS: [&str; 5] = ["implants", "settings", "clothing", "abilities", "items"];

/// What the rules track of a character or a device.
#[derive(Serialize, Deserialize)]
struct Tracked {
    heat: Heat,
    /// Whether a Dump has locked it.
    locked: bool,
    /// The options of the Dilemma that are in force.
    options: Vec<Id>,
}

impl Tracked {
    fn of(counter: &Counter) -> Self {
        Self {
            heat: counter.heat,
            locked: counter.lock.is_some(),
            options: counter.options.clone(),
        }
    }

    fn put(self, counter: &mut Counter) {
        (counter.heat, counter.options) = (self.heat, self.options);
        counter.lock = self.locked.then(|| counter.lock.unwrap_or(Lock::NextTurn));
    }
}

impl Character {
    /// Lists the cards of a loadout in place of those that were written.
    fn carry(&mut self, loadout: &Loadout) {
        let of = |list| {
            loadout
                .parts()
                .iter()
                .filter(move |it| it.card.kind.list() == list)
        };
        let ids = |list| of(list).map(|it| it.card.id.to_string()).collect();
        let implants = of("implants").map(|it| Implant::new(it.card.id.as_str(), it.edition));
        self.implants = implants.collect();
        (self.settings, self.clothing) = (ids("settings"), ids("clothing"));
        (self.abilities, self.items) = (ids("abilities"), ids("items"));
    }
}

impl Referee<'_> {
    /// Every character, with the cards and the Heat that they have now.
    fn characters(self) -> Vec<Character> {
        let mut all = self.roster.setup.characters();
        for character in &mut all {
            if let Ok(who) = self.roster.who(&character.name) {
                character.carry(self.loadout(who));
                character.heat = self.counter(who).heat;
            }
        }
        all
    }

    fn thing(self, who: Who, entry: Thing) -> Thing {
        let name = Card::name(&self.roster.members[who.index()]);
        let thing = entry.named(name.get(Lang::En), name).without(&["count"]);
        if self.roster.heated(who).is_err() {
            return thing.without(&["heat"]);
        }
        thing
            .with(&Tracked::of(self.counter(who)))
            .with_fixed("capacity", self.loadout(who).capacity().total)
    }

    pub fn cast(self, seat: Seat) -> Cast {
        let (roster, state) = (self.roster.whole(), &self.whole_state());
        let (whole, setup) = (Referee { roster, state }, &roster.setup);
        let device = |it: &Device| {
            let keys = Thing::kind("device").with(it);
            keys.optional("name", KeyType::Text)
                .optional("operator", KeyType::Text)
        };
        let character = |it: &Character| Thing::kind("character").with(it);
        let characters = whole.characters();
        let operated =
            |(it, &by): (&Device, &usize)| device(it).with_value("operator", &*characters[by].name);
        let devices = setup.devices.iter().zip(&roster.operators).map(operated);
        let entries = characters.iter().map(character).chain(devices);
        let mut things = Vec::new();
        for (entry, who) in entries.zip(roster.everyone()) {
            let thing = whole.thing(who, entry);
            if seat == Seat::GameMaster {
                things.push(thing);
            } else if self.roster.in_scene(who).is_some() {
                things.push(thing.without(&["hidden"]));
            }
        }
        let game = Thing::game().with(setup).optional("dilemma", KeyType::List);
        things.push(game.only(&["dilemma", "numbers", "readings"]));
        let mut cast = Cast::new(things);
        if seat != Seat::GameMaster {
            return cast;
        }
        cast.allow(character(&Character::default()));
        cast.allow(device(&Device::default()));
        let cards = |list| {
            roster
                .pack
                .cards
                .iter()
                .filter(move |it| it.kind.list() == list)
        };
        for list in LISTS {
            cast.options(list, cards(list).map(|it| it.id.as_str()));
        }
        cast.options("card", cards(Kind::Device.list()).map(|it| it.id.as_str()));
        cast.options("operator", characters.iter().map(|it| &*it.name));
        cast.options("options", roster.options.iter().map(|it| it.id.as_str()));
        cast.options(
            "dilemma",
            roster.pack.dilemma.iter().map(|it| it.id.as_str()),
        );
        cast
    }

    pub fn recast(
        self,
        edit: &mut Edit,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Roster, State), Violations> {
        let (whole, mut state) = (self.roster.whole(), self.whole_state());
        let mut setup = whole.setup.clone();
        let edited = match (edit.kind(), edit.place()) {
            ("character" | "device", Some(_)) => whole.who(edit.name()).ok(),
            _ => None,
        };
        if let Some(who) = edited {
            let tracked = edit.take(&Tracked::of(&state.counters[who.index()]))?;
            Violations::gather(|broken| {
                broken.each("options", &tracked.options, |&it, broken| {
                    broken.ok("", self.roster.option(it))
                });
            })?;
            tracked.put(&mut state.counters[who.index()]);
        }
        let now = Referee {
            roster: whole,
            state: &state,
        };
        match edit.kind() {
            "character" => now.revise_characters(&mut setup, edit)?,
            "device" => revise_devices(&mut setup, edit)?,
            _ => edit.write(&mut setup)?,
        }
        let roster = Roster::new(setup, &self.roster.pack)?;
        let refitted = if edit.sets(&LISTS) { edited } else { None };
        let state = roster.take_over(self, state, refitted, events);
        Ok((roster, state))
    }

    fn revise_characters(self, setup: &mut Setup, edit: &Edit) -> Result<(), Violations> {
        let mut all = setup.characters();
        let old_names: Vec<String> = all.iter().map(|it| it.name.clone()).collect();
        if let Some(place) = edit.place()
            && edit.sets(&LISTS)
        {
            all[place] = self.characters().swap_remove(place);
        }
        edit.revise(&mut all)?;

        let old_names: Vec<&str> = old_names.iter().map(String::as_str).collect();
        let places = Edit::follow(&old_names, &Vec::from_iter(all.iter().map(|it| &*it.name)));
        let operators = &self.roster.operators;
        for (device, &operator) in setup.devices.iter_mut().zip(operators) {
            let Some(place) = places[operator] else {
                let name = device.name.as_ref().unwrap_or(&device.card);
                let message = format!("`{name}` needs another operator first");
                return Err(Violations::one("", message));
            };
            device.operator = Some(all[place].name.clone());
        }
        setup.set_characters(all)
    }
}

fn revise_devices(setup: &mut Setup, edit: &Edit) -> Result<(), Violations> {
    edit.revise(&mut setup.devices)?;
    // With no `card`, the name is that of one.
    for device in setup.devices.iter_mut().filter(|it| it.card.is_empty()) {
        device.card = edit.name().into();
        device.name.take_if(|name| *name == device.card);
    }
    Ok(())
}
