//! The keys of a duel.

use coldroll_game::{Preset, Text, Validate, Violations, authoring::literal};
use serde::{Deserialize, Serialize};

use crate::{Amount, Class, Effect, Ice, Pack, Readings};

/// A duel: one runner against one anti-personnel ICE.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The runner.
    pub runner: Runner,
    /// The ICE.
    pub ice: Opponent,
    /// The damage of a Zap (NC-31).
    pub zap_damage: Amount,
    /// The set of readings.
    pub preset: Preset,
    /// Readings that override the preset.
    pub readings: Readings,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            runner: Runner::default(),
            ice: Opponent::default(),
            zap_damage: literal("1d6"),
            preset: Preset::default(),
            readings: Readings::default(),
        }
    }
}

/// The runner of a duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Runner {
    /// Interface, from 1 to 10.
    pub interface: u8,
    /// HP at the start.
    pub hp: u16,
    /// The maximum HP, for wounds; `hp` if this is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<u16>,
    /// The deck's slots.
    pub slots: u8,
    /// The names of the Programs, ICE and hardware in the deck, once for each copy.
    pub deck: Vec<String>,
}

impl Default for Runner {
    fn default() -> Self {
        Self::new([""; 0])
    }
}

impl Runner {
    /// A runner with Interface 4, 20 HP, and these cards in a deck of 7 slots.
    pub fn new(deck: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            interface: 4,
            hp: 20,
            max_hp: None,
            slots: 7,
            deck: deck.into_iter().map(Into::into).collect(),
        }
    }
}

/// The ICE of a duel. Each number that is left out is its card's, or else the usual one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Opponent {
    /// The name of an anti-personnel ICE in the pack.
    pub card: Option<String>,
    /// Speed; usually 4.
    pub speed: Option<u8>,
    /// Attack; usually 4.
    pub attack: Option<u8>,
    /// Defence; usually 2.
    #[serde(alias = "defense")]
    pub defence: Option<u8>,
    /// REZ; usually 15.
    pub rez: Option<u16>,
    /// Brain damage, in place of the card's; usually 2d6.
    pub damage: Option<Amount>,
}

impl Opponent {
    /// The ICE with this name, as its card has it.
    pub fn new(card: impl Into<String>) -> Self {
        Self {
            card: Some(card.into()),
            ..Self::default()
        }
    }

    pub(super) fn card(&self, pack: &Pack, broken: &mut Violations) -> Ice {
        let usual = || Ice {
            speed: 4,
            attack: 4,
            defence: 2,
            rez: 15,
            effects: vec![Effect::Brain(literal("2d6"))],
            ..Ice::new("ice", Text::new("ICE", "Лёд"), Class::AntiPersonnel)
        };
        let find = |name| broken.ok("card", pack.ice(name).cloned());
        let mut card = self.card.as_deref().and_then(find).unwrap_or_else(usual);
        let message = "anti-program ICE cannot harm a runner (NC-16): try it in a `netrun`";
        broken.require(card.class == Class::AntiPersonnel, "card", message);
        card.speed = self.speed.unwrap_or(card.speed);
        card.attack = self.attack.unwrap_or(card.attack);
        card.defence = self.defence.unwrap_or(card.defence);
        card.rez = self.rez.unwrap_or(card.rez);
        card.validate(broken);
        if let Some(damage) = &self.damage {
            broken.check("damage", damage);
            let is_brain = |effect: &Effect| matches!(effect, Effect::Brain(_));
            let place = card.effects.iter().position(is_brain).unwrap_or(0);
            card.effects.retain(|effect| !is_brain(effect));
            card.effects.insert(place, Effect::Brain(damage.clone()));
        }
        card
    }
}
