//! What a character or a device can have.

use std::{collections::HashSet, fmt};

use coldroll_game::{Text, Validate, Violations};
use serde::{Deserialize, Serialize};

use super::mode::{Blow, Cost, Mode};
use crate::{Heat, Id};

/// An implant, a Setting, a garment, a class ability, an item or a device.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Card {
    /// Its permanent id.
    pub id: Id,
    /// What sort of card it is.
    pub kind: Kind,
    /// Its name.
    pub name: Text,
    /// What it does, passive functions included.
    #[serde(default)]
    pub description: Text,
    /// Its price in credits, as a Release.
    #[serde(default)]
    pub price: u32,
    /// Its Style, as a Release. It may be negative.
    #[serde(default)]
    pub style: i16,
    /// The id of the Core that an implant needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core: Option<Id>,
    /// Whether a Core stays out of the limit on implants.
    #[serde(default)]
    pub exempt: bool,
    /// What a counted implant adds to the cyberpsychosis load; 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<u16>,
    /// Its bonus to capacity, besides the 1 of a functional implant or a Core.
    #[serde(default)]
    pub capacity: i16,
    /// The capacity that a Setting costs.
    #[serde(default)]
    pub reserves: u16,
    /// Its change to the limit on implants.
    #[serde(default)]
    pub limit: i16,
    /// A device's own capacity. A device with none has no Heat counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thermal: Option<u16>,
    /// Whether each copy can be used once a round, rather than all sharing one use.
    #[serde(default)]
    pub stacks: bool,
    /// The ammunition, doses or print stock of each copy.
    #[serde(default)]
    pub stock: u16,
    /// Its weapon. If a mode deploys it, it can attack only while that mode runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Blow>,
    /// The Heat of each attack with its weapon.
    #[serde(default)]
    pub weapon_heat: Heat,
    /// The stock that each attack with its weapon uses up.
    #[serde(default)]
    pub weapon_supplies: u16,
    /// The ways to use it, the usual one first. A card with none is passive.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<Mode>,
}

coldroll_game::impl_card!(Card, "card");

impl Card {
    /// A card that costs nothing and does nothing. Set its other fields after.
    ///
    /// # Example: make a card in code
    ///
    /// ```
    /// use implant_heat::{Card, Content, Heat, Kind, Mode, Pack, Scenario, Setup, Tracker};
    ///
    /// let mut flare = Mode::default();
    /// flare.heat = Heat(3);
    /// let mut torch = Card::new("palm-torch".parse()?, "Palm Torch", Kind::Implant);
    /// torch.modes.push(flare);
    ///
    /// let (mut pack, mut setup) = (Pack::built_in().clone(), Setup::empty());
    /// pack.cards.push(torch);
    /// setup.implants.push("Palm Torch".into());
    /// Tracker::with_pack(setup, &pack)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(id: Id, name: impl Into<Text>, kind: Kind) -> Self {
        Self {
            id,
            name: name.into(),
            kind,
            ..Self::default()
        }
    }

    /// The mode with this id or, with none, the first.
    #[inline]
    pub fn mode(&self, id: Option<Id>) -> Option<&Mode> {
        let named = |mode: &&Mode| id.is_none_or(|id| mode.id == id);
        self.modes.iter().find(named)
    }

    /// IH-28: functional implants and Cores count towards the limit, unless the card is exempt.
    pub(crate) fn is_counted(&self) -> bool {
        self.kind.is_functional() && !self.exempt
    }

    /// Whether its weapon must be deployed before it attacks.
    pub(crate) fn deploys(&self) -> bool {
        self.modes.iter().any(|mode| mode.deploys)
    }

    /// Reports keys that mean nothing on this kind of card, so that none is silently ignored.
    fn validate_keys(&self, broken: &mut Violations) {
        use Kind::*;
        let kind = self.kind;
        let adds_capacity = kind.is_functional() || matches!(kind, Clothing | Ability | Item);
        for (key, given, allowed, rule) in [
            ("core", self.core.is_some(), kind.is_implant(), "IH-26"),
            ("exempt", self.exempt, kind == Core, "IH-28"),
            ("load", self.load.is_some(), self.is_counted(), "IH-29"),
            ("capacity", self.capacity != 0, adds_capacity, "IH-11"),
            ("reserves", self.reserves != 0, kind == Setting, "IH-10"),
            ("limit", self.limit != 0, kind != Device, "IH-28"),
            ("thermal", self.thermal.is_some(), kind == Device, "IH-31"),
        ] {
            let message = format_args!("this {kind} cannot have `{key}` ({rule})");
            broken.require(allowed || !given, key, message);
        }
    }
}

impl Validate for Card {
    fn validate(&self, broken: &mut Violations) {
        let (short, unarmed) = (
            "this is more than the card's `stock`",
            "the card has no `weapon`",
        );
        let (armed, heats) = (self.weapon.is_some(), !self.weapon_heat.is_zero());
        self.validate_keys(broken);
        broken.check("weapon", &self.weapon);
        broken.check("weapon_heat", &self.weapon_heat);
        broken.require(self.weapon_supplies <= self.stock, "weapon_supplies", short);
        let priced = heats || self.weapon_supplies > 0;
        broken.require(armed || !priced, "weapon", unarmed);

        // Otherwise it would be an activation that escapes IH-02 and IH-22.
        let passive = self.kind.is_implant() && !self.deploys();
        let message =
            "a passive implant makes no Heat: give it a mode that deploys or strikes (IH-03)";
        broken.require(!(passive && heats), "weapon_heat", message);

        let relay = self.kind == Kind::Device && self.thermal.is_none();
        let inert = self.modes.is_empty() && !armed;
        let message =
            "a device with no thermal rating only passes a signal: make this an item (IH-31)";
        broken.require(inert || !relay, "thermal", message);

        let mut seen = HashSet::new();
        broken.each("modes", &self.modes, |mode, broken| {
            mode.validate(broken);
            broken.require(seen.insert(mode.id), "id", "two modes have this id");
            broken.require(mode.supplies <= self.stock, "supplies", short);
            broken.require(armed || !mode.deploys, "deploys", unarmed);
            let free = mode.cost == Cost::Free && mode.minutes == 0;
            let message = "a carried item takes an Action, a Reaction or minutes (IH-06)";
            broken.require(self.kind != Kind::Item || !free, "cost", message);
        });
    }
}

/// A sort of card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// An implant that others need.
    Core,
    /// A functional implant.
    #[default]
    Implant,
    /// An implant for looks, which adds no capacity and is outside the limit.
    StyleImplant,
    /// A covering of part of the body, which adds no capacity and is outside the limit.
    Covering,
    /// A covering of the whole body.
    FullCovering,
    /// A Setting, which costs capacity.
    Setting,
    /// Something worn.
    Clothing,
    /// A class ability.
    Ability,
    /// Carried equipment, which heats its owner.
    Item,
    /// A machine apart from its operator.
    Device,
}

impl Kind {
    /// Whether it is installed in the body.
    pub fn is_implant(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Core | Implant | StyleImplant | Covering | FullCovering
        )
    }

    /// Whether it adds 1 to capacity (IH-10).
    pub(crate) fn is_functional(self) -> bool {
        matches!(self, Self::Core | Self::Implant)
    }

    /// The key of a setup under which such a card is listed.
    pub(crate) fn list(self) -> &'static str {
        match self {
            Self::Setting => "settings",
            Self::Clothing => "clothing",
            Self::Ability => "abilities",
            Self::Item => "items",
            Self::Device => "devices",
            _ => "implants",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Core => "Core",
            Self::Implant => "implant",
            Self::StyleImplant => "style implant",
            Self::Covering => "covering",
            Self::FullCovering => "full-body covering",
            Self::Setting => "Setting",
            Self::Clothing => "clothing",
            Self::Ability => "ability",
            Self::Item => "item",
            Self::Device => "device",
        })
    }
}
