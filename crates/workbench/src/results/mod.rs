//! The results that a program reads. A field may be added, but never renamed, retyped or removed.

mod answer;
mod content;
mod dice;
mod document;
mod game;
mod outline;
#[cfg(feature = "tables")]
mod tables;

pub use answer::*;
pub use content::*;
pub use document::Document;
pub(crate) use document::{Json, Keys};
pub use game::*;
pub use outline::*;
use serde::{Deserialize, Deserializer, Serialize};

pub use self::dice::*;
#[cfg(feature = "tables")]
pub use self::tables::*;

/// One result. In JSON it is the object alone, which the schema named here describes.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Output {
    /// `roll-output`.
    Roll(Rolled),
    /// `roll-file-output`.
    RolledFile(Box<RolledFile>),
    /// `odds-output`.
    Odds(Box<Odds>),
    /// `versus-output`.
    Versus(Box<Versus>),
    /// `simulate-dice-output`.
    Sampled(Box<Sampled>),
    /// `solve-output`.
    Answer(Box<Answer>),
    /// `check-output`.
    Check(Checked),
    /// The outline of a text.
    Outline(Box<Outlined>),
    /// `show-output`.
    Show(Box<Shown>),
    /// `schema-output`.
    Schema(Described),
    /// `sheet-output`.
    #[cfg(feature = "implant-heat")]
    Sheets(Sheets),
    /// `table-list-output`.
    #[cfg(feature = "tables")]
    TableListed(Box<TableListed>),
    /// `table-roll-output`.
    #[cfg(feature = "tables")]
    TableRolled(Box<TableRolled>),
    /// `table-odds-output`.
    #[cfg(feature = "tables")]
    TableOdds(Box<TableOdds>),
    /// `table-check-output`.
    #[cfg(feature = "tables")]
    TableFlaw(Box<TableFlaw>),
    /// A saved game, described.
    Game(Box<DescribedGame>),
    /// `session-reply`.
    Reply(Box<coldroll_game::Reply>),
    /// A scenario, a pack or a schema, in JSON; or any result that was read from JSON.
    Document(Document),
}

/// Results hold more than their JSON says, so one that is read back stays a [`Document`].
impl<'de> Deserialize<'de> for Output {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Keys::deserialize(deserializer).map(|keys| Self::Document(Document(keys)))
    }
}
