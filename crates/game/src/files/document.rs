use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{FORMAT_VERSION, ReadError, locate, node::Node, reader::read_tree, tree};

/// A parsed file, from which a header is taken before the rest is read as a type.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    text: String,
    tree: Node,
}

impl Document {
    pub(crate) fn parse(text: &str) -> Result<Self, ReadError> {
        let mut document = Self {
            tree: tree::parse(text)?,
            text: text.into(),
        };
        document.take::<String>("$schema")?;
        Ok(document)
    }

    /// Removes a key from the top, and reads its value.
    pub(crate) fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, ReadError> {
        let Node::Table(top) = &mut self.tree else {
            return Ok(None);
        };
        let read = top.shift_remove(key).as_ref().map(read_tree).transpose();
        read.map_err(|error| self.error_at(key, error.message))
    }

    /// Removes the format's version, which is 1 if it is left out, and refuses one that is unknown.
    pub(crate) fn take_version(&mut self) -> Result<(), ReadError> {
        match self.take::<u32>("version")? {
            None | Some(1..=FORMAT_VERSION) => Ok(()),
            Some(version) => Err(self.error_at(
                "version",
                format!("this release reads format versions up to {FORMAT_VERSION}, not {version}"),
            )),
        }
    }

    /// Removes the key that says what the file is for, and refuses a file for something else.
    pub(crate) fn take_name(&mut self, key: &str, expected: &str) -> Result<(), ReadError> {
        match self.take::<String>(key)? {
            Some(name) if name != expected => {
                Err(self.error_at(key, format!("this is for `{name}`, not `{expected}`")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        read_tree(&self.tree).map_err(|error| self.error_at(&error.key, error.message))
    }

    fn error_at(&self, key: &str, message: String) -> ReadError {
        ReadError {
            message,
            key: key.into(),
            place: locate(&self.text, key),
        }
    }
}

/// Reads JSON as a type, as scenarios and packs are read.
///
/// # Errors
///
/// If it has another shape. The error names the key, and suggests a known one for a mistyped one.
pub fn read_value<T: DeserializeOwned>(value: &Value) -> Result<T, ReadError> {
    read_tree(&Node::from_json(value))
}
