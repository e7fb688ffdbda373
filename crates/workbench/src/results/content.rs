//! The results of `check`, `sheet`, `show` and `schema`.

use coldroll_game::{Listing, Rule, Worked};
use serde::Serialize;

/// The result of `check`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Checked {
    /// The file, as it was named.
    pub file: String,
    /// `scenario`, `pack` or `save`.
    pub kind: String,
    /// The scenario or the rules system that the file is for.
    pub name: String,
    /// Whether it breaks no rule.
    pub valid: bool,
    /// Every rule that it breaks.
    pub errors: Vec<String>,
    /// What is allowed, but may surprise its author.
    pub warnings: Vec<String>,
}

/// The result of `sheet`.
#[cfg(feature = "implant-heat")]
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sheets {
    /// Whether the loadouts break no rule.
    pub valid: bool,
    /// Every rule that they break.
    pub errors: Vec<String>,
    /// The numbers of each character and device.
    pub sheets: Vec<implant_heat::Sheet>,
}

/// One scenario, rule or card that `show` found.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// A built-in scenario.
    #[non_exhaustive]
    Scenario {
        /// Its name.
        scenario: String,
        /// The rules system that it belongs to.
        system: String,
        /// What it is, in a line.
        about: String,
        /// Whether it can be solved and simulated, as well as played.
        solvable: bool,
    },
    /// A numbered rule.
    #[non_exhaustive]
    Rule {
        /// The rules system that it belongs to.
        system: String,
        /// The rule.
        rule: Rule,
        /// Its worked examples, as played. They are left out where a whole system is listed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        examples: Vec<Worked>,
    },
    /// A card.
    #[non_exhaustive]
    Card {
        /// The rules system that it belongs to.
        system: String,
        /// The card.
        card: Listing,
    },
}

/// One of the schemas that `schema` lists.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Described {
    /// The name by which it is asked for.
    pub name: String,
    /// What it describes.
    pub description: String,
}
