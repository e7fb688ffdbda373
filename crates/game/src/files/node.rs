//! A tree of values that keeps its keys in the order of their file.
//!
//! The order of a `serde_json::Value` depends on a feature that any crate in a program may turn on.

use indexmap::IndexMap;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    /// Null, a boolean, a number or text.
    Single(Value),
    List(Vec<Node>),
    Table(IndexMap<String, Node>),
}

impl Node {
    pub(super) const NULL: Self = Self::Single(Value::Null);

    /// The same tree, with its keys in alphabetical order whatever the features of `serde_json`.
    pub(super) fn from_json(json: &Value) -> Self {
        match json {
            Value::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Value::Object(keys) => {
                let mut table = IndexMap::new();
                for (key, value) in keys {
                    table.insert(key.clone(), Self::from_json(value));
                }
                table.sort_keys();
                Self::Table(table)
            }
            single => Self::Single(single.clone()),
        }
    }

    /// The same as JSON, with its keys in alphabetical order.
    pub(super) fn to_json(&self) -> Value {
        let mut json = match self {
            Self::Single(value) => value.clone(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Table(keys) => keys
                .iter()
                .map(|(key, node)| (key, node.to_json()))
                .collect(),
        };
        json.sort_all_objects();
        json
    }
}
