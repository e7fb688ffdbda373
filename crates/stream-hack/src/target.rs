//! The systems that can be hacked, and what is on them.

use coldroll_game::{Lang, Text, authoring::Counted};
use serde::{Deserialize, Serialize};

use crate::Software;

/// An implant or another system, as it is when play begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Target {
    /// The one word by which commands name it. Left out, it is made from the name.
    pub id: String,
    /// Its name. Left out, it is the id.
    pub name: Text,
    /// What the hacker knows of it.
    pub description: Text,
    /// Whether it is infected, and so can be hacked (SH-01).
    pub infected: bool,
    /// Whether the hacker has a hardline to it, and so can infect it (SH-01).
    pub hardline: bool,
    /// Its grade of ICE. Left out, it is the scenario's `ice`.
    pub ice: Option<String>,
    /// Whether it keeps its owner alive (SH-11).
    pub vital: bool,
    /// Whether something else takes over while it reboots (SH-11).
    pub backup: bool,
    /// Where it has been and how it was used, oldest first (SH-06).
    pub log: Vec<Text>,
    /// What it senses now, such as an eye's video (SH-06).
    pub feeds: Vec<Text>,
    /// The software already on it.
    pub software: Vec<Software>,
    /// How many there are. Several are numbered after the id and the name: `eye-1`, `eye-2`.
    pub count: u32,
    /// Whether the hacker does not know of it, and so cannot reach it, until it is revealed (SH-18).
    pub hidden: bool,
    /// What the hacker is not told of it (SH-18).
    pub secrets: Vec<Secret>,
}

/// A key of a target that the game master may keep from the hacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Secret {
    /// Its description.
    Description,
    /// Whether it is vital.
    Vital,
}

impl Secret {
    pub(crate) const ALL: [Self; 2] = [Self::Description, Self::Vital];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Description => "description",
            Self::Vital => "vital",
        }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::new("")
    }
}

impl Counted for Target {
    fn count(&self) -> u32 {
        self.count
    }

    fn handle(&self) -> &str {
        &self.id
    }

    fn copy(&self, number: u32) -> Self {
        let mut copy = self.clone();
        (copy.id, copy.count) = (format!("{}-{number}", self.id), 1);
        if !self.name.get(Lang::En).is_empty() {
            copy.name = self.name.numbered(number);
        }
        copy
    }
}

impl Target {
    /// An empty target with this id, not yet infected.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: Text::default(),
            description: Text::default(),
            infected: false,
            hardline: false,
            ice: None,
            vital: false,
            backup: false,
            log: Vec::new(),
            feeds: Vec::new(),
            software: Vec::new(),
            count: 1,
            hidden: false,
            secrets: Vec::new(),
        }
    }

    /// Gives a target that has only a name an id to match.
    pub(crate) fn make_id(&mut self) {
        if self.id.is_empty() {
            let name = self
                .name
                .get(Lang::En)
                .to_lowercase()
                .replace(['\'', '’'], "");
            let words = name.split(|c: char| !c.is_alphanumeric());
            self.id = words
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join("-");
        }
    }

    /// Whether the hacker has been told that it is vital.
    pub(crate) fn is_known_vital(&self) -> bool {
        self.vital && !self.secrets.contains(&Secret::Vital)
    }

    /// SH-11: a reboot can kill if the system is vital and has no backup.
    pub(crate) fn reboot_can_kill(&self) -> bool {
        self.vital && !self.backup
    }
}

coldroll_game::impl_card!(Target, "target");

/// One line of a target's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    /// What it says.
    pub text: Text,
    /// The number of the stream that made it, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stream: Option<u32>,
}

/// Software on a target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Installed {
    /// Its instructions.
    pub software: Software,
    /// The number of the stream that injected it, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stream: Option<u32>,
}
