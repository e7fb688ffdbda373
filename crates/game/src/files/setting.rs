use std::{fmt, str::FromStr};

use indexmap::IndexMap;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{ReadError, node::Node, reader::read_tree, tree};

/// A change to one key of a setup, written `KEY=VALUE`.
///
/// The key is a path such as `readings.criticals` or `runners.0.hp`. The value is read as TOML, or
/// else as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    key: String,
    text: String,
    node: Node,
    value: Value,
}

impl Setting {
    /// Sets this key to the value that `text` spells.
    pub fn new(key: &str, text: &str) -> Self {
        let text = text.trim();
        // Inside an array, a `#` or a second line cannot drop part of the text unnoticed.
        let items = match tree::parse(&format!("value = [{text}]")) {
            Ok(Node::Table(mut top)) if !text.ends_with(',') => top.swap_remove("value"),
            _ => None,
        };
        let node = match items {
            Some(Node::List(mut items)) if items.len() == 1 => items.remove(0),
            _ => Node::Single(text.into()),
        };
        Self {
            key: key.trim().replace('[', ".").replace(']', ""),
            text: text.into(),
            value: node.to_json(),
            node,
        }
    }

    /// The key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value, as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value, as it was read.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// A copy of `setup` with these settings made, in order.
    ///
    /// # Errors
    ///
    /// If a key leads nowhere in the setup, or a value does not fit its key.
    pub fn apply_all<S: Serialize + DeserializeOwned>(
        settings: &[Self],
        setup: &S,
    ) -> Result<S, ReadError> {
        let json = serde_json::to_string(setup).map_err(|e| ReadError::new(e.to_string()))?;
        let mut tree = tree::parse(&json)?;
        for setting in settings {
            *setting.slot(&mut tree)? = setting.node.clone();
        }
        let mut result = read_tree(&tree);
        // A value such as 1984 is TOML's number, but may be meant as text.
        while let Err(error) = &result
            && let Some(setting) = settings.iter().rfind(|setting| setting.key == error.key)
            && let Node::Single(slot @ (Value::Number(_) | Value::Bool(_))) =
                setting.slot(&mut tree)?
        {
            *slot = setting.text.as_str().into();
            match read_tree(&tree) {
                Err(again) if again.key == error.key => break,
                other => result = other,
            }
        }
        result
    }

    /// The place in the tree that the key names, made if it is not there.
    fn slot<'a>(&self, tree: &'a mut Node) -> Result<&'a mut Node, ReadError> {
        const DEEPEST: usize = 32;
        let fail = |message: String| ReadError {
            key: self.key.clone(),
            ..ReadError::new(message)
        };
        if self.key.split('.').count() > DEEPEST {
            return Err(fail(format!("a key has at most {DEEPEST} parts")));
        }
        self.key.split('.').try_fold(tree, |node, part| {
            if *node == Node::NULL {
                *node = match part {
                    "0" => Node::List(Vec::new()),
                    _ => Node::Table(IndexMap::new()),
                };
            }
            match node {
                Node::Table(table) => Ok(table.entry(part.into()).or_insert(Node::NULL)),
                Node::List(list) => {
                    let length = list.len();
                    let index = part.parse().ok().filter(|&index: &usize| index <= length);
                    let index = index.ok_or_else(|| {
                        fail(format!(
                            "`{part}` is no place in a list: give 0 to {length}"
                        ))
                    })?;
                    list.resize(length.max(index + 1), Node::NULL);
                    Ok(&mut list[index])
                }
                Node::Single(value) => Err(fail(format!(
                    "{value} is a single value, with no key `{part}`"
                ))),
            }
        })
    }
}

impl FromStr for Setting {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.split_once('=') {
            Some((key, value)) if !key.trim().is_empty() => Ok(Self::new(key, value)),
            _ => Err(ReadError::new(format!(
                "a setting is KEY=VALUE, not `{text}`"
            ))),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.text)
    }
}
