//! The points on which tables differ.

use coldroll_game::Preset;
use serde::{Deserialize, Serialize};

/// Readings that override the preset. Each that is left out follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Readings {
    /// Whose natural 10 adds a d10, and whose natural 1 subtracts one (NC-02).
    pub criticals: Option<Criticals>,
    /// Whether a runner under half their HP rolls at −2 (NC-04).
    pub wounds: Option<bool>,
    /// Whether a runner's ICE gets a Speed check when it is set on a target (NC-20).
    pub own_ice_speed_check: Option<bool>,
    /// What a Demon adds to its Zap and Control checks (NC-24).
    pub demon_checks: Option<DemonChecks>,
}

/// Who rolls criticals (NC-02).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Criticals {
    /// Nobody, as the source has it.
    None,
    /// Runners, but not Programs, ICE or Demons.
    Runners,
    /// Everyone, as the core book has it.
    Everyone,
}

/// What a Demon adds to its Zap and Control checks (NC-24).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DemonChecks {
    /// Its Combat Number, as the source has it.
    #[serde(alias = "combat-number")]
    CombatNumber,
    /// Its Interface, as the core book has it. Devices still use the Combat Number.
    Interface,
}

/// The readings in force, and with them the rules that need no scene: a tool with its own runners,
/// architecture and turn order gives the numbers, and applies what comes back.
///
/// # Example: fight one ICE on your own numbers
///
/// ```
/// use netrun_combat::{Check, Content, Effect, Pack, Preset, Readings, Rules, Scripted};
///
/// let rules = Rules::new(Preset::AsWritten, Readings::default());
/// let (pack, interface) = (Pack::built_in(), 4);
/// let (ice, pickaxe) = (pack.ice("Bailiff")?, pack.program("Pickaxe")?);
///
/// // 5 + 4 exceeds DV 8.
/// assert!(rules.check(Check::Backdoor, interface, 8, &mut Scripted::new([5]))?);
///
/// // The ICE rolls 1 for Speed and the runner 10, so the meeting does no harm.
/// assert!(rules.meet(ice, interface, &mut Scripted::new([1, 10]))?.is_none());
///
/// // Pickaxe rolls 9 against 2, and then 2d8.
/// let mut dice = Scripted::new([9, 2, 5, 6]);
/// let hits = rules.strike_ice(pickaxe, interface, ice, &mut dice)?.unwrap();
/// assert!(matches!(hits[0].effect, Effect::Damage { .. }));
/// assert_eq!(hits[0].amount, Some(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub(crate) criticals: Criticals,
    pub(crate) wounds: bool,
    pub(crate) own_ice_speed_check: bool,
    pub(crate) demon_checks: DemonChecks,
}

impl Rules {
    /// The preset, with these readings in place of its own.
    pub fn new(preset: Preset, readings: Readings) -> Self {
        let core = preset == Preset::CoreBook;
        let (criticals, demon_checks) = if core {
            (Criticals::Everyone, DemonChecks::Interface)
        } else {
            (Criticals::None, DemonChecks::CombatNumber)
        };
        Self {
            criticals: readings.criticals.unwrap_or(criticals),
            wounds: readings.wounds.unwrap_or(core),
            own_ice_speed_check: readings.own_ice_speed_check.unwrap_or(!core),
            demon_checks: readings.demon_checks.unwrap_or(demon_checks),
        }
    }
}
