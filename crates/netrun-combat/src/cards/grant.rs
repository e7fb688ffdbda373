//! What a running Program or a piece of hardware does for its runner (NC-11).

use coldroll_game::{Validate, Violations, authoring::SmallSet};
use serde::{Deserialize, Serialize};

use super::effect::MOST_BONUS;
use crate::{Check, EffectKind, Scope};

/// One thing that a Booster or Defender does while it runs, or that hardware always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Grant {
    /// Changes one of the runner's checks.
    Bonus {
        /// The check.
        check: Check,
        /// What is added to it, so a penalty is negative.
        by: i8,
    },
    /// Takes this much off all brain damage, but not below 0.
    #[serde(alias = "armor")]
    Armour(u8),
    /// Cancels one hit on the runner, and then drops to 0 REZ.
    Shield {
        /// Whose hits it stops.
        #[serde(default)]
        from: Scope,
        /// Whether it stops only the hit's brain damage.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        brain_only: bool,
    },
    /// The ATK of enemy Attackers counts as 0 against the runner and their Programs.
    Jam,
    /// This effect does nothing to the runner or their deck.
    Immune(EffectKind),
}

impl Validate for Grant {
    fn validate(&self, broken: &mut Violations) {
        match *self {
            Self::Bonus { by, .. } => broken.range("bonus.by", by, -MOST_BONUS..=MOST_BONUS),
            Self::Armour(points) => broken.range("armour", points, 1..=100),
            Self::Shield { .. } | Self::Jam | Self::Immune(_) => {}
        }
    }
}

/// Several grants, added up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aid {
    bonus: [i16; Check::ALL.len()],
    immune: SmallSet<u16>,
    pub armour: u16,
    pub shield: Option<(Scope, bool)>,
    pub jam: bool,
}

impl Aid {
    pub fn of<'a>(grants: impl IntoIterator<Item = &'a Grant>) -> Self {
        let mut aid = Self::default();
        for grant in grants {
            match *grant {
                Grant::Bonus { check, by } => aid.bonus[check as usize] += i16::from(by),
                Grant::Armour(points) => aid.armour += u16::from(points),
                Grant::Shield { from, brain_only } => aid.shield = Some((from, brain_only)),
                Grant::Jam => aid.jam = true,
                Grant::Immune(kind) => aid.immune.insert(kind as u8),
            }
        }
        aid
    }

    #[inline]
    pub fn bonus(&self, check: Check) -> i16 {
        self.bonus[check as usize]
    }

    #[inline]
    pub fn resists(&self, kind: EffectKind) -> bool {
        self.immune.contains(kind as u8)
    }

    pub fn has_penalty(&self) -> bool {
        self.bonus.iter().any(|&by| by < 0)
    }

    /// Whether it does anything against the blows of ICE.
    pub fn guards(&self) -> bool {
        let shields = self.shield.is_some_and(|(from, _)| from.covers(true));
        shields || self.armour > 0 || self.bonus(Check::Defence) > 0
    }
}
