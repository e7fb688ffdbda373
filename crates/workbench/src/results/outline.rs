//! The result of `outline`.

use serde::Serialize;
use serde_json::Value;

use crate::subject::Subject;

/// What a text holds. A game that this workbench lacks has its subject, and nothing more.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outlined {
    /// How it is read.
    pub kind: TextKind,
    /// The subjects of a question about it.
    pub subjects: Vec<Subject>,
    /// What can be set, swept and tuned.
    pub settings: Vec<Adjustable>,
    /// Whether a player has choices, and so best play can be found.
    pub has_choices: bool,
    /// The measures whose totals have odds.
    pub measures: Vec<String>,
    /// The endings and measures that can be played for.
    pub goals: Vec<String>,
    /// The rules of thumb.
    pub policies: Vec<String>,
}

/// The ways to read a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TextKind {
    /// Each line is dice or a built-in scenario, perhaps after a name.
    #[default]
    Dice,
    /// A rules file.
    Rules,
    /// A scenario file.
    Scenario,
}

/// An `@name` of some dice, a setting of a rules file, or a key of a scenario.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Adjustable {
    /// Its name, as `set` takes it.
    pub name: String,
    /// The value that the text gives it: null for an `@name`, and empty for a key that is left out.
    pub value: Value,
    /// What a rules file says of it.
    pub about: String,
}
