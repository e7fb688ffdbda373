//! What seats are told of an improvisation.
//!
//! A seat is told only how its own cast has changed. So what is hidden from it cannot leak, and it
//! cannot tell something new from something revealed.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Cast, Edit, Key, Thing, Vocabulary, cast::HIDDEN};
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
        /// Whether the players do not know of it.
        hidden: bool,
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
    /// Commands call some things by other names, as when a floor is put in above them.
    #[non_exhaustive]
    Renamed {
        /// The old and the new name of each.
        names: Vec<[String; 2]>,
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
    let (mut remarks, mut names) = (Vec::new(), Vec::new());
    let mut newcomers: Vec<&Thing> = after.things.iter().collect();
    for old in &before.things {
        let new_name = edit.new_name(&old.kind, &old.name);
        let same = |it: &&Thing| it.kind == old.kind && Some(&*it.name) == new_name;
        let Some(place) = newcomers.iter().position(same) else {
            let (kind, name, title) = old.identity();
            remarks.push(Remark::Gone { kind, name, title });
            continue;
        };
        let new = newcomers.remove(place);
        let keys = changes(old, new, edit);
        if old.name != new.name && !keys.iter().any(|it| it.to == new.name || it.key == "name") {
            names.push([old.name.clone(), new.name.clone()]);
        }
        if !keys.is_empty() {
            let (kind, name, mut title) = new.identity();
            if keys.iter().any(|it| it.key == "name") {
                title.clone_from(&old.title);
            }
            remarks.push(Remark::Changed {
                kind,
                name,
                title,
                keys,
            });
        }
    }
    remarks.extend((!names.is_empty()).then_some(Remark::Renamed { names }));
    for new in newcomers {
        let ((kind, name, title), hidden) = (new.identity(), new.is_hidden());
        remarks.push(Remark::Appeared {
            kind,
            name,
            title,
            hidden,
        });
    }
    remarks
}

fn changes(old: &Thing, new: &Thing, edit: &Edit) -> Vec<KeyChange> {
    let change = |Key { key, value: to, .. }: &Key| {
        let from = match old.value(key) {
            // A key that is named for a kind follows its thing to a new name.
            Some(Value::String(name)) => edit.new_name(key, name).unwrap_or(name).into(),
            Some(from) => from.clone(),
            // To the game master, who alone sees `hidden`, a key that was not there is no news.
            None if old.key(HIDDEN).is_some() => return None,
            None => Value::Null,
        };
        let (key, to) = (key.clone(), to.clone());
        (from != to).then_some(KeyChange { key, from, to })
    };
    new.keys.iter().filter_map(change).collect()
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
            Self::Appeared {
                kind,
                title,
                hidden,
                ..
            } => {
                let mut name = words.title(kind, title, lang);
                if *hidden {
                    name = say!(lang, "marked-hidden", name);
                }
                say!(lang, "appeared", name)
            }
            Self::Renamed { names } => {
                let pair = |[from, to]: &[String; 2]| {
                    say!(
                        lang,
                        "is-now",
                        from = words.label(from, lang),
                        to = words.label(to, lang)
                    )
                };
                joined(names.iter().map(pair), ", ") + "."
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
            (Value::Null | Value::Bool(_), to) => say!(lang, "changed-to", key, to = describe(to)),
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
