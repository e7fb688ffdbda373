//! The keys of the `hacker` scenario. `Roster::new` validates them against a pack.

use std::sync::LazyLock;

use coldroll_game::{
    Lang, Preset, Text,
    authoring::{Counted, literal, name_or_table, read_built_in},
};
use dice::Expr;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Crew, DeckKind, Readings, run_model};

/// Hackers, their decks, and a scene with targets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The place where the day begins. Any other exists by being named by a creature or device.
    pub start: String,
    /// Places that the hackers know of, whether or not anything is in them.
    pub places: Vec<String>,
    /// The lists of Apps that the hacker can shop from.
    pub sellers: Vec<String>,
    /// Whether the hacker has a workshop, to repair a dead deck in.
    pub workshop: bool,
    /// The hours that a downtime hack, a repair or shopping takes: 0 to 168.
    pub downtime_hours: u32,
    /// How many metres count as nearby.
    pub nearby: u32,
    /// The DR to attack and to defend.
    pub combat_dr: i32,
    /// Whether the others take their own turns in a fight. If not, the game master moves them.
    pub others_act: bool,
    /// The set of readings to start from.
    pub preset: Preset,
    /// Readings that override the preset.
    pub readings: Readings,
    /// The player's character, or a list of up to 12 for several players.
    pub hacker: Crew,
    /// The numbers of a Run on this site.
    pub run: Site,
    /// Everyone else, in the order of their turns.
    pub creatures: Vec<Creature>,
    /// The devices, whose turns come after.
    pub devices: Vec<Device>,
}

/// A player's hacker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    /// The name. In commands, `me` does as well.
    pub name: Text,
    /// Hit points. Once every hacker is at 0, the day is over.
    pub hp: i32,
    /// The dice that armour takes off damage, or 0.
    pub armour: Expr,
    /// Agility: -3 to 6.
    pub agility: i32,
    /// Knowledge: -3 to 6.
    pub knowledge: i32,
    /// Presence: -3 to 6.
    pub presence: i32,
    /// Strength: -3 to 6.
    pub strength: i32,
    /// Toughness: -3 to 6.
    pub toughness: i32,
    /// The damage of the hacker's weapon.
    pub damage: Expr,
    /// Whether the weapon is swung with Strength, rather than fired with Presence.
    pub melee: bool,
    /// What is installed in the hacker.
    pub cybertech: Vec<Cybertech>,
    /// Whether the hacker has insurance.
    pub insured: bool,
    /// The model of deck.
    pub deck: DeckKind,
    /// The deck's slots, in place of those that its model and Knowledge give: 1 to 1000.
    pub slots: Option<u32>,
    /// The hacker's Apps, by id or name. As many as fit are loaded, from the first.
    pub apps: Vec<String>,
    /// Glitches for each day: 0 to 100.
    pub glitches: u32,
    /// Money, in credits.
    pub credits: u32,
}

/// Someone other than the hacker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Creature {
    /// The name, which nothing else in the scene may have.
    pub name: Text,
    /// How many there are. Several are numbered after the name: `guard 1`, `guard 2`.
    pub count: u32,
    /// Whether it is unknown to the players, and takes no part, until the game master reveals it.
    pub hidden: bool,
    /// Whom it fights for.
    pub side: Side,
    /// Where it is. If left out, where the day begins.
    pub place: Option<String>,
    /// Its metres from where the hacker stands in that place.
    pub distance: u32,
    /// Hit points. At 0 it is down.
    pub hp: i32,
    /// The dice that armour takes off damage, or 0.
    pub armour: Expr,
    /// Agility: -3 to 6.
    pub agility: i32,
    /// Knowledge: -3 to 6.
    pub knowledge: i32,
    /// Presence: -3 to 6.
    pub presence: i32,
    /// Strength: -3 to 6.
    pub strength: i32,
    /// Toughness: -3 to 6.
    pub toughness: i32,
    /// The damage of its attack. If left out, it makes none.
    pub damage: Option<Expr>,
    /// Whether it attacks with Strength, rather than Presence.
    pub melee: bool,
    /// What is installed in it. A scan shows this.
    pub cybertech: Vec<Cybertech>,
    /// Its high-tech weapons. A scan shows them.
    pub weapons: Vec<String>,
    /// Its payment data. A scan shows it.
    pub payment: Option<String>,
    /// Whether it has insurance.
    pub insured: bool,
    /// From 0 for a punk to 4 for the rich.
    pub wealth: u32,
    /// Its Apps, by id or name. With any, it is a hacker, jacked in and with all of them loaded.
    pub apps: Vec<String>,
}

/// Whom a creature fights for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Side {
    /// The hacker, whom it follows from place to place.
    Friend,
    /// Nobody, until the hacker attacks it.
    Neutral,
    /// The hacker's enemies.
    #[default]
    Hostile,
}

/// A piece of cybertech: `"piston arm"`, or `{ name = "optics", head = true }`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cybertech {
    /// What it is.
    pub name: String,
    /// Whether it sits in the head.
    pub head: bool,
}

/// A piece of cybertech, with where it sits.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct InFull {
    /// What it is.
    name: String,
    /// Whether it sits in the head.
    head: bool,
}

impl<'de> Deserialize<'de> for Cybertech {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, table) = (
            |name| Self::new(name, false),
            |it: InFull| Self::new(it.name, it.head),
        );
        name_or_table(
            deserializer,
            "a name, or a table with `name` and `head`",
            name,
            table,
        )
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Cybertech {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Cybertech".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A piece of cybertech: its name alone if it is not in the head, or a table.",
            "anyOf": [{ "type": "string" }, InFull::json_schema(generator)],
        })
    }
}

/// A door, a turret, a terminal or any other machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Device {
    /// The name, which nothing else in the scene may have.
    pub name: Text,
    /// How many there are. Several are numbered after the name: `guard 1`, `guard 2`.
    pub count: u32,
    /// Whether it is unknown to the players, and takes no part, until the game master reveals it.
    pub hidden: bool,
    /// What it is.
    pub kind: DeviceKind,
    /// Where it is. If left out, where the day begins.
    pub place: Option<String>,
    /// Its metres from where the hacker stands in that place.
    pub distance: u32,
    /// Hit points. At 0 it is wrecked.
    pub hp: i32,
    /// The dice that armour takes off damage, or 0.
    pub armour: Expr,
    /// The damage of a defence's attack.
    pub damage: Option<Expr>,
    /// Whether it is a defence on mains power, or a machine with a large battery.
    pub powered: bool,
    /// Whether it is on the local network.
    pub networked: bool,
    /// Whether it is simple enough for a blackout. If left out, doors and lights are.
    pub simple: Option<bool>,
    /// Whether a door is locked.
    pub locked: bool,
    /// The place that a door leads to.
    pub leads_to: Option<String>,
}

/// What a device is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DeviceKind {
    /// A door, which bars its way while it is locked and working.
    Door,
    /// A light.
    Light,
    /// A turret, drone or other automatic defence. It is hostile.
    Defence,
    /// A way into the site's system, for a Run.
    Terminal,
    /// A camera, a vehicle, or anything else.
    #[default]
    Other,
}

/// The numbers of a Run on a site. They are those of `run::Setup` that are not the hacker's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Site {
    /// The security, which sets the attempt limit. It is medium if left out.
    pub security: Option<run_model::Security>,
    /// The most ICE that an attempt survives, in place of the deck's.
    pub ice_limit: Option<u32>,
    /// The attempt limit, in place of the security's.
    pub attempt_limit: Option<u32>,
    /// The saved Nodes that win: 3 if left out.
    pub nodes_needed: Option<u32>,
    /// The number of d6 in a roll: 3 if left out.
    pub pool: Option<u32>,
    /// The lowest face that is a Node: 6 if left out.
    pub node_from: Option<u32>,
    /// The highest face that is ICE: 2 if left out.
    pub ice_up_to: Option<u32>,
    /// The DR of the test on being booted: 12 if left out.
    pub boot_dr: Option<i32>,
}

pub(crate) const TEMPLATE: &str = include_str!("../data/hacker.toml");

impl Setup {
    /// The usual hacker and numbers, with no Apps, creatures or devices.
    pub fn empty() -> Self {
        let mut hacker = Character::default();
        hacker.apps.clear();
        Self {
            start: "lobby".into(),
            places: Vec::new(),
            sellers: vec!["core".into()],
            workshop: true,
            downtime_hours: 1,
            nearby: 5,
            combat_dr: 12,
            others_act: true,
            preset: Preset::default(),
            readings: Readings::default(),
            hacker: hacker.into(),
            run: Site::default(),
            creatures: Vec::new(),
            devices: Vec::new(),
        }
    }

    /// The Run that the first hacker would make on this site, to solve or simulate by itself.
    pub fn run_setup(&self) -> run_model::Setup {
        self.run_setup_of(&self.hacker)
    }

    pub(crate) fn run_setup_of(&self, hacker: &Character) -> run_model::Setup {
        let (site, usual) = (&self.run, run_model::Setup::default());
        run_model::Setup {
            deck: hacker.deck,
            security: site.security,
            ice_limit: site.ice_limit,
            attempt_limit: site.attempt_limit,
            nodes_needed: site.nodes_needed.unwrap_or(usual.nodes_needed),
            pool: site.pool.unwrap_or(usual.pool),
            node_from: site.node_from.unwrap_or(usual.node_from),
            ice_up_to: site.ice_up_to.unwrap_or(usual.ice_up_to),
            knowledge: hacker.knowledge,
            boot_dr: site.boot_dr.unwrap_or(usual.boot_dr),
            preset: self.preset,
            readings: self.readings,
        }
    }
}

/// The template's sample: a hacker with Apps, in a scene with a vault.
impl Default for Setup {
    fn default() -> Self {
        // The scene is read apart from the rest, since reading a `Setup` needs its defaults.
        #[derive(Deserialize)]
        struct Sample {
            creatures: Vec<Creature>,
            devices: Vec<Device>,
        }
        static SAMPLE: LazyLock<Sample> = LazyLock::new(|| read_built_in(TEMPLATE));
        Self {
            hacker: Character::default().into(),
            creatures: SAMPLE.creatures.clone(),
            devices: SAMPLE.devices.clone(),
            ..Self::empty()
        }
    }
}

impl Default for Character {
    fn default() -> Self {
        let apps = "Buzzkill, CTechAttak, Nok_Nok, De-fenc/der, Black Mirror, Vibe-Check, SigilTag, \
            Knockout, Domino";
        Self {
            name: Text::new("hacker", "хакер"),
            hp: 14,
            armour: literal("d2"),
            agility: 1,
            knowledge: 2,
            presence: 0,
            strength: 0,
            toughness: 0,
            damage: literal("d6"),
            melee: false,
            cybertech: Vec::new(),
            insured: false,
            deck: DeckKind::Plus,
            slots: None,
            apps: apps.split(", ").map(Into::into).collect(),
            glitches: 0,
            credits: 2000,
        }
    }
}

impl Default for Creature {
    fn default() -> Self {
        Self::new(Text::default())
    }
}

impl Creature {
    /// A hostile creature 10 m away, with 6 HP, every ability at 0, and nothing else.
    pub fn new(name: impl Into<Text>) -> Self {
        Self {
            name: name.into(),
            count: 1,
            hidden: false,
            side: Side::Hostile,
            place: None,
            distance: 10,
            hp: 6,
            armour: 0.into(),
            agility: 0,
            knowledge: 0,
            presence: 0,
            strength: 0,
            toughness: 0,
            damage: None,
            melee: false,
            cybertech: Vec::new(),
            weapons: Vec::new(),
            payment: None,
            insured: false,
            wealth: 0,
            apps: Vec::new(),
        }
    }
}

impl Cybertech {
    /// A piece of cybertech, in the head or elsewhere.
    pub fn new(name: impl Into<String>, head: bool) -> Self {
        let name = name.into();
        Self { name, head }
    }
}

impl Default for Device {
    fn default() -> Self {
        Self::new(Text::default(), DeviceKind::Other)
    }
}

impl Device {
    /// A device on the local network, 10 m away, with 6 HP.
    pub fn new(name: impl Into<Text>, kind: DeviceKind) -> Self {
        Self {
            name: name.into(),
            count: 1,
            hidden: false,
            kind,
            place: None,
            distance: 10,
            hp: 6,
            armour: 0.into(),
            damage: None,
            powered: false,
            networked: true,
            simple: None,
            locked: false,
            leads_to: None,
        }
    }
}

impl Counted for Creature {
    fn count(&self) -> u32 {
        self.count
    }

    fn handle(&self) -> &str {
        self.name.get(Lang::En)
    }

    fn copy(&self, number: u32) -> Self {
        Self {
            name: self.name.numbered(number),
            count: 1,
            ..self.clone()
        }
    }
}

impl Counted for Device {
    fn count(&self) -> u32 {
        self.count
    }

    fn handle(&self) -> &str {
        self.name.get(Lang::En)
    }

    fn copy(&self, number: u32) -> Self {
        Self {
            name: self.name.numbered(number),
            count: 1,
            ..self.clone()
        }
    }
}
