//! Improvising: the game master's changes to a game in play, and any seat's rolls and notes.
//!
//! A game lists who and what is in it as a [`Cast`], and carries out an [`Edit`] by building itself
//! again from a changed setup. All else is here, and is compiled once for all games: reading the
//! commands, checking names and keys, and telling each seat how its own cast has changed.

mod aside;
mod cast;
mod edit;
mod keys;
mod parse;
mod remark;
mod revert;
mod vocabulary;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::{
    aside::Tables,
    cast::{Cast, Key, KeyType, Thing},
    edit::Edit,
    remark::{KeyChange, Remark, Remarked},
};
pub(crate) use self::{
    aside::{look_up, make_aside},
    parse::{split_commands, verb_of},
    remark::differences,
    revert::Revert,
    vocabulary::Vocabulary,
};

/// Something done at the table that is no action of the rules.
///
/// The first five are the game master's. Their kinds, names and keys are those of the [`Cast`]. The
/// rest are any seat's, and are told to the game master and the seat's allies, or `aloud` to all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Improvisation {
    /// Brings someone or something into the game.
    Add {
        /// What it is, such as `creature`.
        kind: String,
        /// Its name.
        #[serde(default)]
        name: String,
        /// The keys that differ from those of its kind.
        #[serde(default)]
        keys: BTreeMap<String, Value>,
    },
    /// Changes some of its keys.
    Set {
        /// What it is, if its name alone would not tell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
        /// Its name.
        name: String,
        /// The new values.
        keys: BTreeMap<String, Value>,
    },
    /// Takes it out of the game.
    Remove {
        /// What it is, if its name alone would not tell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
        /// Its name.
        name: String,
    },
    /// Keeps it, or one of its keys, from the players.
    Hide {
        /// What it is, if its name alone would not tell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
        /// Its name.
        name: String,
        /// One of the options of its `secrets`; the whole of it if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    /// Makes it, or one of its keys, known to the players.
    Reveal {
        /// What it is, if its name alone would not tell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
        /// Its name.
        name: String,
        /// One of the options of its `secrets`; the whole of it if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    /// Rolls dice.
    Roll {
        /// Any dice expression.
        dice: String,
        /// Whether every seat is told.
        #[serde(default)]
        aloud: bool,
    },
    /// Rolls on one of the host's tables.
    Table {
        /// Its name.
        table: String,
        /// Whether every seat is told.
        #[serde(default)]
        aloud: bool,
    },
    /// Reads out a card or a rule.
    Show {
        /// Its id or name.
        name: String,
        /// Whether every seat is told.
        #[serde(default)]
        aloud: bool,
    },
    /// Adds a note to the log.
    Note {
        /// What it says.
        text: String,
        /// Whether every seat is told.
        #[serde(default)]
        aloud: bool,
    },
}

impl Improvisation {
    /// For one that leaves the game as it is, whether every seat is told of it.
    pub(crate) fn aside(&self) -> Option<bool> {
        match *self {
            Self::Roll { aloud, .. }
            | Self::Table { aloud, .. }
            | Self::Show { aloud, .. }
            | Self::Note { aloud, .. } => Some(aloud),
            _ => None,
        }
    }

    pub(crate) fn rolls_dice(&self) -> bool {
        matches!(self, Self::Roll { .. } | Self::Table { .. })
    }
}
