//! Reading scenarios, packs and saves from text, in TOML or JSON.

mod document;
mod error;
mod no_fields;
mod node;
mod place;
mod reader;
mod scenario_file;
mod setting;
mod tree;

pub(crate) use document::Document;
pub use document::read_value;
pub use error::ReadError;
pub use no_fields::no_fields;
pub use place::{Place, locate};
pub use scenario_file::ScenarioFile;
pub use setting::Setting;

use crate::Content;

/// The newest version of the scenario, pack and save formats, and the one that is written.
pub const FORMAT_VERSION: u32 = 1;

/// What a file holds, by the key at its top.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A setup of the named scenario.
    Scenario(String),
    /// Content for the named system.
    Pack(String),
    /// A saved session of the named scenario.
    Save(String),
}

impl FileKind {
    /// Tells what the text holds, without reading the rest of it.
    ///
    /// # Errors
    ///
    /// If it is not TOML or JSON, or has none of the keys `save`, `scenario` and `pack`.
    pub fn of(text: &str) -> Result<Self, ReadError> {
        let (text, _changes) = crate::session::split_changes(text);
        let mut document = Document::parse(text)?;
        if let Some(name) = document.take("save")? {
            Ok(Self::Save(name))
        } else if let Some(name) = document.take("scenario")? {
            Ok(Self::Scenario(name))
        } else if let Some(name) = document.take("pack")? {
            Ok(Self::Pack(name))
        } else {
            Err(ReadError::new(
                "the file does not say what it is: begin it with `scenario = \"NAME\"` or `pack = \"SYSTEM\"`",
            ))
        }
    }
}

/// Reads a pack in TOML or JSON. Add it to another with [`Content::extend`], and validate the whole.
///
/// # Errors
///
/// If the text is not TOML or JSON, is of a later version or another system, or has a key that
/// is unknown, missing or of the wrong type.
pub fn read_pack<P: Content>(text: &str) -> Result<P, ReadError> {
    let mut document = Document::parse(text)?;
    document.take_version()?;
    document.take_name("pack", P::SYSTEM)?;
    document.read()
}
