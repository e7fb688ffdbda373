//! The keys of the `stream` scenario. `Roster::new` validates them against a pack.

use std::{collections::BTreeMap, sync::LazyLock};

use coldroll_game::{
    Preset,
    authoring::{literal, read_built_in},
};
use dice::Expr;
use serde::{Deserialize, Serialize};

use crate::{Costs, Effect, Operation, Readings, Software, SuccessLevels, Target};

pub(crate) const TEMPLATE: &str = include_str!("../data/stream.toml");

pub(crate) const SCRIPT: &str =
    "strm_open; log_dump; strm_inject open lens record send; strm_close";

/// The keys of the `stream` scenario, for play and for odds alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The set of readings. The source names no game, so all presets are the same here.
    pub preset: Preset,
    /// Readings that override the preset.
    pub readings: Readings,
    /// The roll that opens a stream. Its total is the cycle of the trace (SH-12).
    pub hacking_roll: Expr,
    /// The roll that lays a trap (SH-05).
    pub trap_roll: Expr,
    /// How the trap roll is read.
    pub success_levels: SuccessLevels,
    /// The cycles that each command takes.
    pub costs: Costs,
    /// The hacker.
    pub hacker: Character,
    /// The software that the hacker has prepared (SH-08).
    pub prepared: Vec<Software>,
    /// The grade of ICE on a target that names none.
    pub ice: String,
    /// The systems that can be hacked: from 1 to 1,000.
    pub targets: Vec<Target>,
    /// The current target when play begins. Left out, it is the first that is infected.
    pub target: Option<String>,
    /// The commands whose odds are wanted, at most 1,000 (SH-20). Play does not use them.
    pub script: String,
    /// Up to 24 objectives. If there are any, best play for them replaces the script (SH-21).
    pub objectives: Vec<Objective>,
    /// What is taken off the objectives' score.
    pub penalties: Penalties,
}

/// The template's sample: its targets, some prepared software and a script.
impl Default for Setup {
    fn default() -> Self {
        // The targets are read apart from the rest, since reading a `Setup` needs its defaults.
        #[derive(Deserialize)]
        struct Sample {
            targets: Vec<Target>,
        }
        static SAMPLE: LazyLock<Sample> = LazyLock::new(|| read_built_in(TEMPLATE));
        Self {
            prepared: vec![literal("open lens record send")],
            targets: SAMPLE.targets.clone(),
            script: SCRIPT.into(),
            ..Self::empty()
        }
    }
}

impl Setup {
    /// The usual hacker and numbers, with no target, software or script. Play needs a target.
    ///
    /// # Example: set up a terminal in code
    ///
    /// ```
    /// use stream_hack::{Cycles, Effect, Grade, GradeStep, Operation, Pack};
    /// use stream_hack::{Scenario, Setup, Target, Terminal};
    ///
    /// let mut pack = Pack::default();
    /// pack.operations.push(Operation::new("seize", "Seize", Effect::Capture));
    /// pack.grades.push(Grade::new("hound", "Hound", vec![GradeStep::new("seize", Cycles(2))]));
    ///
    /// let mut setup = Setup::empty();
    /// setup.ice = "Hound".into();
    /// setup.targets.push(Target::new("ear"));
    /// Terminal::with_pack(setup, &pack)?;
    /// # Ok::<(), stream_hack::Violations>(())
    /// ```
    pub fn empty() -> Self {
        Self {
            preset: Preset::default(),
            readings: Readings::default(),
            hacking_roll: 18.into(),
            trap_roll: 14.into(),
            success_levels: SuccessLevels::default(),
            costs: Costs::default(),
            hacker: Character::default(),
            prepared: Vec::new(),
            ice: "corporate".into(),
            targets: Vec::new(),
            target: None,
            script: String::new(),
            objectives: Vec::new(),
            penalties: Penalties::default(),
        }
    }
}

/// The hacker. Each skill is rated from 0 to 1,000, and one rated 0 is lacking (SH-02).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    /// Computer Hacking, which every hack needs. A roll reads it as `@hacking`.
    pub hacking: u16,
    /// Computer Programming, needed to prepare software. A roll reads it as `@programming`.
    pub programming: u16,
    /// Computers, also needed to prepare software. A roll reads it as `@computers`.
    pub computers: u16,
    /// The hacker's own implants, by name. With none, the ICE has nothing to infect (SH-16).
    pub cyberware: Vec<String>,
}

impl Default for Character {
    fn default() -> Self {
        Self::new(8, 6, 6)
    }
}

impl Character {
    /// A hacker with these skills and no cyberware.
    pub fn new(hacking: u16, programming: u16, computers: u16) -> Self {
        Self {
            hacking,
            programming,
            computers,
            cyberware: Vec::new(),
        }
    }

    pub(crate) fn skills(&self) -> [(&'static str, u16); 3] {
        [
            ("hacking", self.hacking),
            ("programming", self.programming),
            ("computers", self.computers),
        ]
    }

    /// SH-02: preparing software takes both Computer Programming and Computers.
    pub(crate) fn can_prepare(&self) -> bool {
        self.programming > 0 && self.computers > 0
    }

    /// SH-16: a hacker with no cyberware of their own cannot be infected in return.
    pub(crate) fn is_immune_to(&self, operation: &Operation) -> bool {
        operation.effect == Effect::Infect && self.cyberware.is_empty()
    }
}

/// Something worth doing within a stream (SH-21).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Objective {
    /// The command that achieves it: `log_dump`, `log_kill`, or `strm_inject` with its words.
    pub command: String,
    /// What it adds to the score.
    pub value: i32,
    /// Whether injected software must stay on the target to score. If false, it does its work at
    /// once, and `strm_terminate` does not take the value away.
    pub lasting: bool,
}

impl Objective {
    /// A command and its value.
    pub fn new(command: impl Into<String>, value: i32) -> Self {
        Self {
            command: command.into(),
            value,
            lasting: true,
        }
    }
}

impl Default for Objective {
    fn default() -> Self {
        Self::new("", 1)
    }
}

/// What is taken off the score (SH-21). A negative penalty is a reward.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Penalties {
    /// For being traced.
    pub traced: i32,
    /// For `strm_terminate`, which the owner notices.
    pub reboot: i32,
    /// Besides that, for rebooting a vital system that has no backup.
    pub fatal_risk: i32,
    /// For each operation of the ICE that `operations` does not list.
    pub operation: i32,
    /// For particular operations, by id or name.
    pub operations: BTreeMap<String, i32>,
}

impl Default for Penalties {
    fn default() -> Self {
        Self {
            traced: 10,
            reboot: 3,
            fatal_risk: 20,
            operation: 2,
            operations: BTreeMap::new(),
        }
    }
}
