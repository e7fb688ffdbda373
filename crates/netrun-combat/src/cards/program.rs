//! Programs, ICE, Demons and hardware.

use coldroll_game::{Text, Validate, Violations};
use serde::{Deserialize, Serialize};

use super::effect::MOST_BONUS;
use crate::{Effect, Grant, units::MOST_POINTS};

pub(crate) const MOST_SLOTS: u8 = 12;
/// The most that a card's own score can be.
const MOST_SCORE: u8 = MOST_BONUS.unsigned_abs();
/// The most effects, grants or orders on one card.
const MOST_LINES: usize = 16;

/// An ordinary Program, which takes one slot (NC-06).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Program {
    /// Its permanent id.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// What it is like.
    #[serde(default)]
    pub description: Text,
    /// `booster`, `defender` or `attacker`.
    pub class: Class,
    /// ATK, for an Attacker.
    #[serde(default)]
    pub attack: u8,
    /// DEF.
    #[serde(default, alias = "defense")]
    pub defence: u8,
    /// REZ, for a Booster or Defender.
    #[serde(default)]
    pub rez: u16,
    /// What an Attacker does when it hits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// What a Booster or Defender does while it runs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grants: Vec<Grant>,
    /// Whether only one copy may run at a time (NC-11).
    #[serde(default)]
    pub one_copy: bool,
    /// Whether each copy may be activated only once a run (NC-11).
    #[serde(default)]
    pub once_a_run: bool,
}

/// What sort of Program something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Class {
    /// A Program that improves work in the NET.
    #[default]
    Booster,
    /// A Program that reduces harm.
    Defender,
    /// A Program that strikes when it is activated.
    Attacker,
    /// ICE that harms only runners.
    AntiPersonnel,
    /// ICE that harms only Programs.
    AntiProgram,
    /// A Demon.
    Demon,
}

impl Class {
    /// Its name in the rules.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Booster => "Booster",
            Self::Defender => "Defender",
            Self::Attacker => "Attacker",
            Self::AntiPersonnel => "anti-personnel ICE",
            Self::AntiProgram => "anti-program ICE",
            Self::Demon => "Demon",
        }
    }

    /// Whether it is ICE, as a Demon is too (NC-06).
    #[inline]
    pub(crate) const fn is_ice(self) -> bool {
        self.hunts() || matches!(self, Self::Demon)
    }

    /// Whether it is ICE that stands on a floor and follows a target.
    pub(crate) const fn hunts(self) -> bool {
        matches!(self, Self::AntiPersonnel | Self::AntiProgram)
    }
}

/// ICE, which guards a floor or takes two slots of a deck (NC-06).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ice {
    /// Its permanent id.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// What it is like.
    #[serde(default)]
    pub description: Text,
    /// `anti-personnel` or `anti-program`.
    pub class: Class,
    /// PER, against a Slide.
    pub perception: u8,
    /// SPD, at a meeting.
    pub speed: u8,
    /// ATK.
    pub attack: u8,
    /// DEF.
    #[serde(alias = "defense")]
    pub defence: u8,
    /// REZ.
    pub rez: u16,
    /// What it does when it hits.
    pub effects: Vec<Effect>,
}

/// A Demon, which belongs to an architecture (NC-23).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Demon {
    /// Its permanent id.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// What it is like.
    #[serde(default)]
    pub description: Text,
    /// REZ.
    pub rez: u16,
    /// Its Interface, with which it defends.
    pub interface: u8,
    /// Its NET actions in a turn.
    pub actions: u8,
    /// Its Combat Number.
    pub combat_number: u8,
    /// Each action goes to the first of these that it can carry out (NC-30). If they are left out,
    /// it operates devices, then takes nodes, then Zaps.
    #[serde(default = "Order::usual")]
    pub orders: Vec<Order>,
}

/// One line of a Demon's behaviour (NC-30).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Order {
    /// What must all be true.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Condition>,
    /// What it then does.
    pub then: Deed,
}

impl Order {
    /// An order to do this when all of those conditions hold.
    pub fn new(when: Vec<Condition>, then: Deed) -> Self {
        Self { when, then }
    }

    fn usual() -> Vec<Self> {
        let always = |then| Self::new(Vec::new(), then);
        [Deed::Operate, Deed::Control, Deed::Zap].map(always).into()
    }
}

/// Something that a Demon looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Condition {
    /// An intruder is jacked in.
    Intruder,
    /// An intruder holds a Control Node.
    NodeLost,
    /// An intruder is on the floor of the bottom File, or has copied it.
    FileInDanger,
    /// The Demon has half its REZ or less.
    Damaged,
    /// This is the first action of its turn.
    FirstAction,
}

/// Something that a Demon does with one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Deed {
    /// Operates a device that it holds and has not operated this turn.
    Operate,
    /// Takes a node that is free or that an intruder holds.
    Control,
    /// Zaps the deepest intruder.
    Zap,
    /// Zaps the intruder with the fewest HP.
    ZapWeakest,
    /// Zaps the intruders' active Program with the least REZ.
    ZapProgram,
}

/// Hardware, which takes slots and always works.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hardware {
    /// Its permanent id.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// What it is like.
    #[serde(default)]
    pub description: Text,
    /// The slots that it takes.
    pub slots: u8,
    /// What it does.
    #[serde(default)]
    pub grants: Vec<Grant>,
}

coldroll_game::impl_card!(Program, "Program");
coldroll_game::impl_card!(Ice, "ICE");
coldroll_game::impl_card!(Demon, "Demon");
coldroll_game::impl_card!(Hardware, "hardware");

impl Program {
    /// A Program whose numbers are 0, and that does nothing. Set its other fields after.
    ///
    /// # Example: make a card in code
    ///
    /// ```
    /// use netrun_combat::{Class, Content, Grant, Netrun, Pack, Program, Runner, Scenario, Setup};
    ///
    /// let mut vest = Program::new("vest", "Vest", Class::Defender);
    /// vest.rez = 7;
    /// vest.grants.push(Grant::Armour(2));
    ///
    /// let (mut pack, mut setup) = (Pack::built_in().clone(), Setup::empty());
    /// pack.programs.push(vest);
    /// setup.runners.push(Runner::new("Ada", ["Vest"]));
    /// Netrun::with_pack(setup, &pack)?;
    /// # Ok::<(), netrun_combat::Violations>(())
    /// ```
    pub fn new(id: impl Into<String>, name: impl Into<Text>, class: Class) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            class,
            ..Self::default()
        }
    }
}

impl Ice {
    /// ICE whose numbers are 0, and that does nothing. Set its other fields after.
    pub fn new(id: impl Into<String>, name: impl Into<Text>, class: Class) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            class,
            ..Self::default()
        }
    }
}

impl Demon {
    /// A Demon with this REZ, one NET action and the usual orders. Set its other fields after.
    pub fn new(id: impl Into<String>, name: impl Into<Text>, rez: u16) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            description: Text::default(),
            rez,
            interface: 0,
            actions: 1,
            combat_number: 0,
            orders: Order::usual(),
        }
    }
}

impl Hardware {
    /// Hardware that takes these slots, and does these things.
    pub fn new(
        id: impl Into<String>,
        name: impl Into<Text>,
        slots: u8,
        grants: Vec<Grant>,
    ) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            description: Text::default(),
            slots,
            grants,
        }
    }
}

fn validate_lines<T>(
    key: &str,
    lines: &[T],
    broken: &mut Violations,
    each: impl FnMut(&T, &mut Violations),
) {
    let message = format_args!("a card has at most {MOST_LINES}");
    broken.require(lines.len() <= MOST_LINES, key, message);
    broken.each(key, lines.iter().take(MOST_LINES), each);
}

impl Validate for Program {
    fn validate(&self, broken: &mut Violations) {
        let message = "a Program is a booster, a defender or an attacker: ICE goes under [[ice]]";
        broken.require(!self.class.is_ice(), "class", message);
        broken.range("attack", self.attack, 0..=MOST_SCORE);
        broken.range("defence", self.defence, 0..=MOST_SCORE);
        if self.class == Class::Attacker {
            broken.require(!self.effects.is_empty(), "effects", "an Attacker needs one");
            let message = "an Attacker never stays active, so it has only `effects` (NC-12)";
            broken.require(self.grants.is_empty(), "grants", message);
            broken.range("rez", self.rez, 0..=MOST_POINTS);
        } else {
            let message = "only an Attacker has `effects`: a running Program has `grants` (NC-11)";
            broken.require(self.effects.is_empty(), "effects", message);
            let message = "only an Attacker has ATK: grant a `bonus` to the `attack` check instead";
            broken.require(self.attack == 0, "attack", message);
            broken.range("rez", self.rez, 1..=MOST_POINTS);
        }
        let is_shield = |grant: &&Grant| matches!(grant, Grant::Shield { .. });
        let shields = self.grants.iter().filter(is_shield).count();
        broken.require(shields <= 1, "grants", "a card has at most one shield");
        validate_lines("effects", &self.effects, broken, Effect::validate);
        validate_lines("grants", &self.grants, broken, Grant::validate);
    }
}

impl Validate for Ice {
    fn validate(&self, broken: &mut Violations) {
        let message = "ICE is anti-personnel or anti-program";
        broken.require(self.class.hunts(), "class", message);
        broken.range("perception", self.perception, 0..=MOST_SCORE);
        broken.range("speed", self.speed, 0..=MOST_SCORE);
        broken.range("attack", self.attack, 0..=MOST_SCORE);
        broken.range("defence", self.defence, 0..=MOST_SCORE);
        broken.range("rez", self.rez, 1..=MOST_POINTS);
        broken.require(!self.effects.is_empty(), "effects", "ICE needs one");
        validate_lines("effects", &self.effects, broken, |effect, broken| {
            let message = match (self.class, effect.is_for_programs()) {
                (Class::AntiPersonnel, true) => "anti-personnel ICE cannot have `damage` (NC-16)",
                (Class::AntiProgram, false) => "anti-program ICE has only `damage` (NC-16)",
                _ => return effect.validate(broken),
            };
            broken.add("", message);
        });
    }
}

impl Validate for Demon {
    fn validate(&self, broken: &mut Violations) {
        broken.range("rez", self.rez, 1..=MOST_POINTS);
        broken.range("actions", self.actions, 1..=10);
        broken.range("interface", self.interface, 0..=MOST_SCORE);
        broken.range("combat_number", self.combat_number, 0..=MOST_SCORE);
        validate_lines("orders", &self.orders, broken, |_, _| {});
    }
}

impl Validate for Hardware {
    fn validate(&self, broken: &mut Violations) {
        broken.range("slots", self.slots, 1..=MOST_SLOTS);
        validate_lines(
            "grants",
            &self.grants,
            broken,
            |grant, broken| match grant {
                Grant::Shield { .. } => broken.add("", "hardware cannot drop, so it is no shield"),
                _ => grant.validate(broken),
            },
        );
    }
}
