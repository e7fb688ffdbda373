//! What seats are told of an improvisation.
//!
//! A seat is told only how its own cast has changed. So what is hidden from it cannot leak, and it
//! cannot tell something new from something revealed.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Cast, Edit, Thing, Vocabulary};
use crate::{Lang, Seat, Text, authoring::joined, say};

/// What came of an [`Improvisation`](super::Improvisation), as one seat learns of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remark {
    /// Something is added or revealed.
    #[non_exhaustive]
    Appeared {
        /// What it is.
        kind: String,
        /// What commands call it.
        name: String,
        /// What people call it.
        title: Text,
    },
    /// Something is removed or hidden.
    #[non_exhaustive]
    Gone {
        /// What it was.
        kind: String,
        /// What commands called it.
        name: String,
        /// What people called it.
        title: Text,
    },
    /// Keys of something change, or become known.
    #[non_exhaustive]
    Changed {
        /// What it is.
        kind: String,
        /// What commands call it.
        name: String,
        /// What people call it.
        title: Text,
        /// The keys.
        keys: Vec<KeyChange>,
    },
    /// Dice are rolled.
    #[non_exhaustive]
    Rolled {
        /// The player's name; null for the game master.
        by: Option<String>,
        /// The expression.
        dice: String,
        /// What it came to.
        total: i64,
    },
    /// A table is rolled on.
    #[non_exhaustive]
    Drawn {
        /// The player's name; null for the game master.
        by: Option<String>,
        /// The table.
        table: String,
        /// What it gave.
        text: String,
    },
    /// A card or a rule is read out.
    #[non_exhaustive]
    Shown {
        /// Its id or name.
        name: String,
    },
    /// A note is made.
    #[non_exhaustive]
    Noted {
        /// The player's name; null for the game master.
        by: Option<String>,
        /// What it says.
        text: String,
    },
}

/// The new value of one key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KeyChange {
    /// The key.
    pub key: String,
    /// What it was; null if it had no value, or was unknown.
    pub from: Value,
    /// What it is.
    pub to: Value,
}

/// A remark in the log, with the seats that are told it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Remarked {
    /// The seats, as they are numbered after the step.
    pub to: Vec<Seat>,
    /// What they are told.
    pub remark: Remark,
}

/// How one seat's cast differs after an edit.
pub(crate) fn differences(before: &Cast, after: &Cast, edit: &Edit) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut newcomers: Vec<&Thing> = after.things.iter().collect();
    for old in &before.things {
        let renamed = edit
            .renamed
            .iter()
            .find(|[kind, name, _]| (kind, name) == (&old.kind, &old.name));
        let new_name = renamed.map_or(&old.name, |[.., name]| name);
        let same = |it: &&Thing| it.kind == old.kind && it.name == *new_name;
        let Some(place) = newcomers.iter().position(same) else {
            let Thing {
                kind, name, title, ..
            } = old.clone();
            remarks.push(Remark::Gone { kind, name, title });
            continue;
        };
        let new = newcomers.remove(place);
        let keys = changes(old, new);
        if !keys.is_empty() {
            let Thing {
                kind, name, title, ..
            } = new.clone();
            remarks.push(Remark::Changed {
                kind,
                name,
                title,
                keys,
            });
        }
    }
    for Thing {
        kind, name, title, ..
    } in newcomers.into_iter().cloned()
    {
        remarks.push(Remark::Appeared { kind, name, title });
    }
    remarks
}

fn changes(old: &Thing, new: &Thing) -> Vec<KeyChange> {
    let change = |key: &str, from: Value, to: Value| {
        let key = key.into();
        (from != to).then_some(KeyChange { key, from, to })
    };
    let was = |key| old.value(key).cloned().unwrap_or_default();
    let keys = new
        .keys
        .iter()
        .filter_map(|it| change(&it.key, was(&it.key), it.value.clone()));
    let mut keys: Vec<KeyChange> = keys.collect();
    if !keys.iter().any(|it| it.key == "name" || it.key == "id") {
        keys.extend(change(
            "id",
            old.name.clone().into(),
            new.name.clone().into(),
        ));
    }
    keys
}

impl Remark {
    /// The remark in words. `look_up` gives the text of a card or a rule.
    pub(crate) fn tell(
        &self,
        words: Vocabulary<'_>,
        look_up: &dyn Fn(&str) -> String,
        lang: Lang,
    ) -> String {
        let who = |by: &Option<String>| match by {
            Some(name) => (words.translate)(name, lang),
            None => Seat::GameMaster.in_words(lang),
        };
        match self {
            Self::Appeared { kind, title, .. } => {
                say!(lang, "appeared", name = words.title(kind, title, lang))
            }
            Self::Gone { kind, title, .. } => {
                say!(lang, "gone", name = words.title(kind, title, lang))
            }
            Self::Changed {
                kind, title, keys, ..
            } => {
                let keys = joined(keys.iter().map(|it| it.tell(words, lang)), "; ");
                format!("{}: {keys}.", words.title(kind, title, lang))
            }
            Self::Rolled { by, dice, total } => say!(lang, "rolled", who = who(by), dice, total),
            Self::Drawn { by, table, text } => say!(lang, "drawn", who = who(by), table, text),
            Self::Shown { name } => look_up(name),
            Self::Noted { by, text } => say!(lang, "noted", who = who(by), text),
        }
    }
}

impl KeyChange {
    fn tell(&self, words: Vocabulary<'_>, lang: Lang) -> String {
        let (key, describe) = (words.label(&self.key, lang), |it| words.describe(it, lang));
        match (&self.from, &self.to) {
            (Value::Array(from), Value::Array(to)) => {
                let (mut lost, mut items) = (Vec::from_iter(from), Vec::new());
                for item in to {
                    match lost.iter().position(|it| *it == item) {
                        Some(place) => _ = lost.remove(place),
                        None => items.push(format!("+{}", describe(item))),
                    }
                }
                items.extend(lost.into_iter().map(|item| format!("-{}", describe(item))));
                if items.is_empty() {
                    items.push(describe(&self.to));
                }
                format!("{key} {}", items.join(", "))
            }
            (Value::Object(from), Value::Object(to)) if !to.contains_key("en") => {
                let mut inner = to.clone();
                inner.retain(|key, value| from.get(key) != Some(value));
                format!("{key} {}", words.describe(&inner.into(), lang))
            }
            (Value::Null | Value::Bool(_), to) => format!("{key} {}", describe(to)),
            (from, to) => say!(
                lang,
                "changed-from",
                key,
                to = describe(to),
                from = describe(from)
            ),
        }
    }
}
