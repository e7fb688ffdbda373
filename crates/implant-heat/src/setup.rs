//! The keys of the `heat` scenario. `Roster::new` validates them against a pack.

use coldroll_game::{
    Preset, Validate, Violations,
    authoring::{Counted, name_or_table},
};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Heat, Numbers, Readings, cards::Edition};

const USUAL_BODY: u8 = 3;

/// A loadout, whoever else is at the table, and the fight by which the loadout is judged.
///
/// The keys from `name` to `items` describe the first character, who is the one that fights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The first character's name.
    pub name: String,
    /// Their Body, which is their limit on implants.
    pub body: u8,
    /// Their bonus to capacity, besides those on their cards.
    pub bonus: i16,
    /// Whether they can send Scripts.
    pub lifter: bool,
    /// Their Cores, implants and coverings, in the order of installation.
    pub implants: Vec<Implant>,
    /// Their Settings, by id or name.
    pub settings: Vec<String>,
    /// What they wear.
    pub clothing: Vec<String>,
    /// Their class abilities.
    pub abilities: Vec<String>,
    /// What they carry.
    pub items: Vec<String>,
    /// The other characters in the tracker.
    pub others: Vec<Character>,
    /// Terminals, drones, heat sinks and Relays.
    pub devices: Vec<Device>,
    /// The options of the Dilemma besides Dump. By default the tracker offers all in the pack, and
    /// the fight none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dilemma: Option<Vec<String>>,
    /// The length of the fight.
    pub rounds: u32,
    /// The Leak that may open each round of the fight.
    pub leak: Leak,
    /// The damage from their own Dilemmas at which the fighter goes down. By default none does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<u16>,
    /// The set of readings. The source's game is unknown, so the presets are alike.
    pub preset: Preset,
    /// Readings that override the preset.
    pub readings: Readings,
    /// The numbers of the rules.
    pub numbers: Numbers,
}

/// A sample loadout.
impl Default for Setup {
    fn default() -> Self {
        let implants = ["combat-core", "arc-lance", "sonic-pulse"];
        Self {
            implants: implants.map(Implant::from).into(),
            ..Self::empty()
        }
    }
}

impl Setup {
    /// One character, `Owner`, with Body 3 and nothing installed.
    pub fn empty() -> Self {
        Self {
            name: "Owner".into(),
            body: USUAL_BODY,
            bonus: 0,
            lifter: false,
            implants: Vec::new(),
            settings: Vec::new(),
            clothing: Vec::new(),
            abilities: Vec::new(),
            items: Vec::new(),
            others: Vec::new(),
            devices: Vec::new(),
            dilemma: None,
            rounds: 5,
            leak: Leak::default(),
            health: None,
            preset: Preset::default(),
            readings: Readings::default(),
            numbers: Numbers::default(),
        }
    }

    /// The first character.
    pub(crate) fn first(&self) -> Character {
        Character {
            name: self.name.clone(),
            body: self.body,
            bonus: self.bonus,
            lifter: self.lifter,
            implants: self.implants.clone(),
            settings: self.settings.clone(),
            clothing: self.clothing.clone(),
            abilities: self.abilities.clone(),
            items: self.items.clone(),
            ..Character::default()
        }
    }

    /// The first character, and then the others.
    pub(crate) fn characters(&self) -> Vec<Character> {
        [&[self.first()], &self.others[..]].concat()
    }

    pub(crate) fn set_characters(&mut self, all: Vec<Character>) -> Result<(), Violations> {
        let mut all = all.into_iter();
        let message = "there must be a character, and the first cannot be hidden";
        let first = all
            .next()
            .filter(|it| !it.hidden)
            .ok_or_else(|| Violations::one("", message))?;
        (self.name, self.body, self.bonus, self.lifter) =
            (first.name, first.body, first.bonus, first.lifter);
        (self.implants, self.settings, self.clothing) =
            (first.implants, first.settings, first.clothing);
        (self.abilities, self.items, self.others) = (first.abilities, first.items, all.collect());
        Ok(())
    }
}

impl Validate for Setup {
    fn validate(&self, broken: &mut Violations) {
        broken.range("rounds", self.rounds, 1..=10_000);
        broken.check("leak.heat", &self.leak.heat);
        broken.range("leak.out_of", self.leak.out_of, 1..=10_000);
        broken.range("leak.chance", self.leak.chance, 0..=self.leak.out_of);
        broken.range("health", self.health.unwrap_or(1), 1..=u16::MAX);
        broken.check("numbers", &self.numbers);
    }
}

/// A character and their loadout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    /// Their name.
    pub name: String,
    /// Their Body, which is their limit on implants.
    pub body: u8,
    /// Their bonus to capacity, besides those on their cards.
    pub bonus: i16,
    /// Whether they can send Scripts.
    pub lifter: bool,
    /// Their Cores, implants and coverings, in the order of installation.
    pub implants: Vec<Implant>,
    /// Their Settings, by id or name.
    pub settings: Vec<String>,
    /// What they wear.
    pub clothing: Vec<String>,
    /// Their class abilities.
    pub abilities: Vec<String>,
    /// What they carry.
    pub items: Vec<String>,
    /// How many there are. Several are numbered after the name: `Guard 1`, `Guard 2`.
    pub count: u32,
    /// Whether they are out of the scene, unknown to the players, until the game master reveals them.
    pub hidden: bool,
    /// The Heat that they come in with.
    pub heat: Heat,
}

impl Character {
    /// A character with Body 3 and nothing installed.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            body: USUAL_BODY,
            bonus: 0,
            lifter: false,
            implants: Vec::new(),
            settings: Vec::new(),
            clothing: Vec::new(),
            abilities: Vec::new(),
            items: Vec::new(),
            count: 1,
            hidden: false,
            heat: Heat::ZERO,
        }
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new("")
    }
}

impl Counted for Character {
    fn count(&self) -> u32 {
        self.count
    }

    fn handle(&self) -> &str {
        &self.name
    }

    fn copy(&self, number: u32) -> Self {
        Self {
            name: format!("{} {number}", self.name),
            count: 1,
            ..self.clone()
        }
    }
}

/// A machine apart from its operator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Device {
    /// Its card's id or name.
    pub card: String,
    /// What it is called; by default, what its card is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the character who runs it; by default, the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
    /// Whether it has a turn of its own, rather than sharing its operator's.
    pub own_turn: bool,
    /// How many there are. Several are numbered after the name: `Guard 1`, `Guard 2`.
    pub count: u32,
    /// Whether it is out of the scene, unknown to the players, until the game master reveals it.
    pub hidden: bool,
    /// The Heat that it comes in with.
    pub heat: Heat,
}

impl Device {
    /// The device on the card with this id or name, run by the first character.
    pub fn new(card: impl Into<String>) -> Self {
        Self {
            card: card.into(),
            name: None,
            operator: None,
            own_turn: false,
            count: 1,
            hidden: false,
            heat: Heat::ZERO,
        }
    }
}

impl Default for Device {
    fn default() -> Self {
        Self::new("")
    }
}

impl Counted for Device {
    fn count(&self) -> u32 {
        self.count
    }

    fn handle(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.card)
    }

    fn copy(&self, number: u32) -> Self {
        Self {
            name: Some(format!("{} {number}", self.handle())),
            count: 1,
            ..self.clone()
        }
    }
}

/// The Leak that may open each round of the fight: `chance` times in `out_of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Leak {
    /// The Heat that it adds.
    pub heat: Heat,
    /// The highest face of the die on which it comes; 0 for never.
    pub chance: u32,
    /// The sides of the die.
    pub out_of: u32,
}

impl Default for Leak {
    fn default() -> Self {
        Self {
            heat: Heat(2),
            chance: 1,
            out_of: 4,
        }
    }
}

/// An implant in a setup: `"blade"`, or `{ card = "blade", edition = "limited" }`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Implant {
    /// The card's id or name.
    pub card: String,
    /// Its edition.
    pub edition: Edition,
}

impl Implant {
    /// This edition of the card with this id or name.
    pub fn new(card: impl Into<String>, edition: Edition) -> Self {
        let card = card.into();
        Self { card, edition }
    }
}

/// A Release.
impl From<&str> for Implant {
    fn from(card: &str) -> Self {
        Self::new(card, Edition::Release)
    }
}

/// An implant with its edition.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct InFull {
    /// The card's id or name.
    card: String,
    /// Its edition.
    #[serde(default)]
    edition: Edition,
}

impl<'de> Deserialize<'de> for Implant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expecting = "an implant's name, or a table with `card` and `edition`";
        let name = |card| Self::new(card, Edition::Release);
        name_or_table(deserializer, expecting, name, |it: InFull| {
            Self::new(it.card, it.edition)
        })
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Implant {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Implant".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "An implant: its id or name alone for a Release, or a table.",
            "anyOf": [{ "type": "string" }, InFull::json_schema(generator)],
        })
    }
}
