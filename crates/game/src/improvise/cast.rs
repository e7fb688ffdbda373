//! Who and what is in a game, as data from which tools can be built.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Vocabulary;
use crate::{
    Lang, Text,
    authoring::{Parsed, joined},
    say,
    session::to_json,
};

/// The key of a thing that the players do not know of.
pub(super) const HIDDEN: &str = "hidden";
/// The key that lists the keys which the players do not know.
pub(super) const SECRETS: &str = "secrets";
/// The key of a kind that names a thing to copy.
pub(super) const LIKE: &str = "like";

/// A longer list of options is left to `show`.
const MOST_OPTIONS_SHOWN: usize = 6;

/// Who and what is in a game, as far as one seat knows, and what the game master may add.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cast {
    /// What may be added, each with its keys at their defaults. A player is told of none.
    pub kinds: Vec<Thing>,
    /// What is in the game, each with its keys as they are now.
    pub things: Vec<Thing>,
    /// The tables that the host has for rolling on.
    pub tables: Vec<String>,
}

/// Someone or something in a game, or a kind of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Thing {
    /// What it is, such as `creature`.
    pub kind: String,
    /// What commands call it. A kind has no name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What a person calls it, in the language that was asked for.
    pub label: String,
    /// Its keys, in alphabetical order. It can be hidden if one is `hidden`, and the options of
    /// `secrets` are the keys that can be hidden by themselves.
    pub keys: Vec<Key>,
    #[serde(skip)]
    pub(super) title: Text,
    /// Shorter names, which will do if nothing else has them.
    #[serde(skip)]
    pub(super) aliases: Vec<Text>,
}

/// One key of a [`Thing`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Key {
    /// Its name, which is that of the scenario's key where there is one.
    pub key: String,
    /// Its name in the language that was asked for.
    pub label: String,
    /// What sort of value it takes.
    #[serde(rename = "type")]
    pub takes: KeyType,
    /// Its value; null if it has none.
    pub value: Value,
    /// The usual values, or items of a list.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// Whether it follows from the others, and cannot be set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fixed: bool,
}

/// What sort of value a [`Key`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum KeyType {
    /// A whole number.
    Number,
    /// True or false.
    Flag,
    /// A name, dice or other text, which may be a table by language.
    Text,
    /// A list.
    List,
    /// A table of further keys.
    Table,
}

impl KeyType {
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Bool(_) => Self::Flag,
            Value::Array(_) => Self::List,
            Value::Object(keys) if !keys.contains_key("en") => Self::Table,
            _ => Self::Text,
        }
    }
}

impl Thing {
    /// A kind of thing that the game master may add.
    pub fn kind(kind: &str) -> Self {
        Self::new(kind, "", &Text::default())
    }

    /// Something in the game, which commands call `name` and people call `title`.
    pub fn new(kind: &str, name: &str, title: &Text) -> Self {
        Self {
            kind: kind.into(),
            name: name.into(),
            title: title.clone(),
            ..Self::default()
        }
    }

    /// Something of this kind and with these keys.
    pub fn named(self, name: &str, title: &Text) -> Self {
        Self {
            keys: self.keys,
            ..Self::new(&self.kind, name, title)
        }
    }

    /// The game itself, for the keys of the setup that belong to nothing in it.
    pub fn game() -> Self {
        Self::new("game", "game", &Text::default())
    }

    /// Adds a shorter name, which will do if nothing else has it.
    pub fn alias(mut self, alias: &Text) -> Self {
        self.aliases.push(alias.clone());
        self
    }

    /// Adds each field of a struct as a key, in place of any that has its name.
    pub fn with(self, fields: &impl Serialize) -> Self {
        self.with_json(to_json(fields))
    }

    fn with_json(mut self, fields: Value) -> Self {
        for (key, value) in fields.as_object().into_iter().flatten() {
            self = self.put(key, KeyType::of(value), value.clone());
        }
        self
    }

    /// Adds one key.
    pub fn with_value(self, key: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.put(key, KeyType::of(&value), value)
    }

    /// Gives the usual values of one of its keys.
    pub fn options<'a>(mut self, key: &str, options: impl IntoIterator<Item = &'a str>) -> Self {
        if let Some(key) = self.keys.iter_mut().find(|it| it.key == key) {
            key.options = options.into_iter().map(Into::into).collect();
        }
        self
    }

    /// Adds a key that cannot be set.
    pub fn with_fixed(self, key: &str, value: impl Into<Value>) -> Self {
        let mut thing = self.with_value(key, value);
        thing
            .keys
            .iter_mut()
            .for_each(|it| it.fixed |= it.key == key);
        thing
    }

    /// Says what a key takes that may have no value, and adds it if it was left out.
    pub fn optional(self, key: &str, takes: KeyType) -> Self {
        let value = self.value(key).cloned().unwrap_or_default();
        self.put(key, takes, value)
    }

    /// Drops these keys.
    pub fn without(mut self, keys: &[&str]) -> Self {
        self.keys.retain(|it| !keys.contains(&&*it.key));
        self
    }

    /// Drops all but these keys.
    pub fn only(mut self, keys: &[&str]) -> Self {
        self.keys.retain(|it| keys.contains(&&*it.key));
        self
    }

    /// The value of a key, if it has that key.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.key(key).map(|it| &it.value)
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.value(HIDDEN) == Some(&Value::Bool(true))
    }

    /// Its kind, its name and its title.
    pub(super) fn identity(&self) -> (String, String, Text) {
        (self.kind.clone(), self.name.clone(), self.title.clone())
    }

    pub(super) fn key(&self, key: &str) -> Option<&Key> {
        self.keys.iter().find(|it| it.key == key)
    }

    fn put(mut self, key: &str, takes: KeyType, value: Value) -> Self {
        self.keys.retain(|it| it.key != key);
        let place = self.keys.partition_point(|it| it.key.as_str() < key);
        let key = Key {
            key: key.into(),
            label: String::new(),
            takes,
            value,
            options: Vec::new(),
            fixed: false,
        };
        self.keys.insert(place, key);
        self
    }
}

impl Cast {
    /// These things, and no kinds to add: what a player knows.
    pub fn new(things: Vec<Thing>) -> Self {
        Self {
            things,
            ..Self::default()
        }
    }

    /// Adds a kind. If it has a `name`, a new one may be given `like`, and the name of one to copy.
    pub fn allow(&mut self, kind: Thing) {
        let others = self.things.iter().filter(|it| it.kind == kind.kind);
        let others: Vec<&str> = others.map(|it| &*it.name).collect();
        self.kinds.push(match kind.key("name") {
            Some(_) => kind.optional(LIKE, KeyType::Text).options(LIKE, others),
            None => kind,
        });
    }

    /// Gives the usual values of a key, wherever it stands.
    pub fn options<'a>(&mut self, key: &str, options: impl IntoIterator<Item = &'a str>) {
        self.set_options(key, options.into_iter().map(Into::into).collect());
    }

    fn set_options(&mut self, key: &str, options: Vec<String>) {
        let all = self.kinds.iter_mut().chain(&mut self.things);
        for found in all.flat_map(|it| &mut it.keys).filter(|it| it.key == key) {
            found.options.clone_from(&options);
        }
    }

    /// A labelled cast for reading: each kind with its things, or the keys of what has this name.
    pub(crate) fn rows(
        &self,
        name: &str,
        words: Vocabulary<'_>,
        lang: Lang,
    ) -> Parsed<Vec<[String; 2]>> {
        if name.is_empty() {
            let all = self.things.iter().chain(&self.kinds);
            let kinds: IndexSet<&str> = all.map(|it| &*it.kind).collect();
            return Ok(kinds
                .into_iter()
                .map(|kind| [words.label(kind, lang), self.listed(kind, lang)])
                .collect());
        }
        let (kind, rest) = name.split_once(' ').unwrap_or((name, ""));
        let thing = words.find(self, None, name).or_else(|error| {
            let other = words
                .find_kind(self, name)
                .or_else(|_| words.find(self, Some(kind), rest));
            other.map_err(|_| error)
        })?;
        let row = |key: &Key| {
            let mut value = words.describe(&key.value, lang);
            if (2..=MOST_OPTIONS_SHOWN).contains(&key.options.len()) {
                let options = key.options.iter().map(|it| words.label(it, lang));
                value += &format!(" ({})", joined(options, ", "));
            }
            [key.label.clone(), value]
        };
        Ok(thing.keys.iter().map(row).collect())
    }

    fn listed(&self, kind: &str, lang: Lang) -> String {
        let names = self.things.iter().filter(|it| it.kind == kind).map(|it| {
            if it.is_hidden() {
                say!(lang, "marked-hidden", name = it.label)
            } else {
                it.label.clone()
            }
        });
        match joined(names, ", ") {
            names if names.is_empty() => say!(lang, "none"),
            names => names,
        }
    }

    /// Fills in the labels.
    pub(crate) fn labelled(mut self, words: Vocabulary<'_>, lang: Lang) -> Self {
        for thing in self.kinds.iter_mut().chain(&mut self.things) {
            thing.label = words.title(&thing.kind, &thing.title, lang);
            for key in &mut thing.keys {
                key.label = words.label(&key.key, lang);
            }
        }
        self
    }
}
