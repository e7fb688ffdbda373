//! The way back from a changed setup to the one before, so that a save holds only the last in full.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What one key of a setup was before a step changed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Revert {
    /// The key.
    key: String,
    /// For a list, where the part that was changed begins and ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<[usize; 2]>,
    /// What the key held, or that part of it.
    was: Value,
}

impl Revert {
    pub fn between(before: &Value, after: &Value) -> Vec<Self> {
        let tables = [before, after].into_iter().filter_map(Value::as_object);
        let keys: BTreeSet<&String> = tables.flat_map(|table| table.keys()).collect();
        let changed = keys.into_iter().filter(|&key| before[key] != after[key]);
        changed
            .map(|key| Self::of(key, &before[key], &after[key]))
            .collect()
    }

    fn of(key: &str, before: &Value, after: &Value) -> Self {
        let (part, was) = match (before, after) {
            (Value::Array(old), Value::Array(new)) => {
                let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
                let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
                let kept = ends.take_while(|(a, b)| a == b).count();
                (
                    Some([start, new.len() - kept]),
                    old[start..old.len() - kept].into(),
                )
            }
            _ => (None, before.clone()),
        };
        let key = key.into();
        Self { key, part, was }
    }

    /// Puts the key back, unless a damaged save gives a part that the setup does not have.
    pub fn apply(&self, setup: &mut Value) -> Option<()> {
        let value = setup
            .as_object_mut()?
            .entry(&self.key)
            .or_insert(Value::Null);
        match self.part {
            Some([start, end]) => {
                let list = value.as_array_mut()?;
                list.get(start..end)?;
                list.splice(start..end, self.was.as_array()?.iter().cloned());
            }
            None => value.clone_from(&self.was),
        }
        Some(())
    }
}
