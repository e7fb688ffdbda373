//! A change of the game master's, checked against the cast, for a game to carry out.

use std::collections::BTreeMap;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Cast, Improvisation, Thing, Vocabulary,
    cast::{HIDDEN, LIKE, SECRETS},
};
use crate::{
    Lang, NotUnderstood, Violations,
    authoring::{Parsed, joined},
    files::read_value,
    not_understood, say,
    session::to_json,
};

/// One thing of a [`Cast`] that is added, changed or removed. Hiding is a change of its keys.
///
/// A game [takes](Self::take) the keys that its state tracks, and [writes](Self::write) the rest
/// into its setup.
#[derive(Clone, Debug)]
pub struct Edit {
    kind: String,
    name: String,
    place: Option<usize>,
    is_removal: bool,
    keys: BTreeMap<String, Value>,
    /// The keys that the game has taken.
    taken: Vec<String>,
    /// The new name of each thing whose name changes, by its kind and its old name. One that is gone,
    /// and whose name another may take, has none.
    renamed: BTreeMap<(String, String), Option<String>>,
}

impl Edit {
    /// The kind of thing.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place among the cast's things of its kind; `None` if it is being added.
    pub fn place(&self) -> Option<usize> {
        self.place
    }

    /// Whether it is being removed.
    pub fn is_removal(&self) -> bool {
        self.is_removal
    }

    /// Whether any of these keys is given a value.
    pub fn sets(&self, keys: &[&str]) -> bool {
        self.keys.keys().any(|key| keys.contains(&&**key))
    }

    /// Sets those fields of a struct that are given, and keeps them from [`write`](Self::write).
    pub fn take<T: Serialize + DeserializeOwned>(&mut self, fields: &T) -> Result<T, Violations> {
        read(&self.take_json(to_json(fields)))
    }

    // This and `write_json` are apart from their callers so as to be compiled once for all types.
    fn take_json(&mut self, mut fields: Value) -> Value {
        for (key, value) in &self.keys {
            if let Some(field) = fields.get_mut(key) {
                *field = value.clone();
                self.taken.push(key.clone());
            }
        }
        fields
    }

    /// Sets every key that has not been taken, in a part of the setup.
    pub fn write<T: Serialize + DeserializeOwned>(&self, entry: &mut T) -> Result<(), Violations> {
        *entry = read(&self.write_json(to_json(entry)))?;
        Ok(())
    }

    fn write_json(&self, mut entry: Value) -> Value {
        for (key, value) in self.keys.iter().filter(|it| !self.taken.contains(it.0)) {
            entry[key] = value.clone();
        }
        entry
    }

    /// Adds, changes or removes the entry of a list whose order is that of the cast.
    pub fn revise<T>(&self, list: &mut Vec<T>) -> Result<(), Violations>
    where
        T: Default + Serialize + DeserializeOwned,
    {
        let place = self.place.unwrap_or(list.len());
        if self.is_removal {
            list.remove(place);
            return Ok(());
        }
        list.resize_with(list.len().max(place + 1), T::default);
        self.write(&mut list[place])
    }

    /// Where each of a list of names has gone in the list after the change. A list that keeps its
    /// length keeps its order, so that a name may change.
    pub fn follow(before: &[&str], after: &[&str]) -> Vec<Option<usize>> {
        if before.len() == after.len() {
            return (0..before.len()).map(Some).collect();
        }
        let place = |name| after.iter().position(|it| it == name);
        before.iter().map(place).collect()
    }

    /// Says that the change gives something a new name, or takes it away with its name, so that it is
    /// not mistaken for another.
    pub fn rename(&mut self, kind: &str, old: &str, new: Option<String>) {
        self.renamed.insert((kind.into(), old.into()), new);
    }

    /// What a thing is called after the change, unless it is known to be gone.
    pub(super) fn new_name<'a>(&'a self, kind: &str, old: &'a str) -> Option<&'a str> {
        let renamed = self.renamed.get(&(kind.into(), old.into()));
        renamed.map_or(Some(old), Option::as_deref)
    }

    /// Checks the names and keys of one of the game master's improvisations.
    pub(crate) fn new(
        improvisation: &Improvisation,
        cast: &Cast,
        words: Vocabulary<'_>,
    ) -> Parsed<Self> {
        use Improvisation::*;
        let (thing, keys) = match improvisation {
            Add { kind, name, keys } => {
                return Self::addition(words.find_kind(cast, kind)?, name, keys, cast, words);
            }
            Set { kind, name, keys } => {
                let thing = words.find(cast, kind.as_deref(), name)?;
                (thing, known_keys(thing, keys, words)?)
            }
            Remove { kind, name } => match words.find(cast, kind.as_deref(), name)? {
                thing if cast.kinds.iter().any(|it| it.kind == thing.kind) => {
                    (thing, BTreeMap::new())
                }
                _ => return Err(not_understood!("cannot-be-removed", name)),
            },
            Hide { kind, name, key } | Reveal { kind, name, key } => {
                let thing = words.find(cast, kind.as_deref(), name)?;
                let hides = matches!(improvisation, Hide { .. });
                (
                    thing,
                    [secrecy(thing, key.as_deref(), hides, words)?].into(),
                )
            }
            _ => return Err(not_understood!("nothing-changes")),
        };
        let mut alike = cast.things.iter().filter(|it| it.kind == thing.kind);
        Ok(Self {
            place: alike.position(|it| std::ptr::eq(it, thing)),
            is_removal: matches!(improvisation, Remove { .. }),
            ..Self::of(&thing.kind, &thing.name, keys)
        })
    }

    fn of(kind: &str, name: &str, keys: BTreeMap<String, Value>) -> Self {
        Self {
            kind: kind.into(),
            name: name.into(),
            place: None,
            is_removal: false,
            keys,
            taken: Vec::new(),
            renamed: BTreeMap::new(),
        }
    }

    fn addition(
        kind: &Thing,
        name: &str,
        given: &BTreeMap<String, Value>,
        cast: &Cast,
        words: Vocabulary<'_>,
    ) -> Parsed<Self> {
        let mut keys = known_keys(kind, given, words)?;
        if let Some(Value::String(like)) = keys.remove(LIKE) {
            let model = words.find(cast, Some(&kind.kind), &like)?;
            let is_own = |key: &str| ["id", "name", HIDDEN].contains(&key);
            for key in kind.keys.iter().map(|it| &it.key).filter(|it| !is_own(it)) {
                // A copy of someone who is hurt is whole.
                let value = model.value(&format!("max_{key}")).or(model.value(key));
                if let Some(value) = value.filter(|it| !it.is_null()) {
                    keys.entry(key.clone()).or_insert_with(|| value.clone());
                }
            }
        }
        if kind.key("name").is_some() && !name.is_empty() {
            keys.entry("name".into()).or_insert_with(|| name.into());
        }
        Ok(Self::of(&kind.kind, name, keys))
    }

    /// Notes the new name of the thing that was changed, if it has one.
    pub(crate) fn note_new_name(&mut self, before: &Cast, after: &Cast) {
        let names = |cast: &Cast| -> Vec<String> {
            let alike = cast.things.iter().filter(|it| it.kind == self.kind);
            alike.map(|it| it.name.clone()).collect()
        };
        let (before, after) = (names(before), names(after));
        if let Some(place) = self.place
            && before.len() == after.len()
            && !after.contains(&self.name)
        {
            let old = (self.kind.clone(), self.name.clone());
            self.renamed.insert(old, Some(after[place].clone()));
        }
    }

    /// What a game has against the change, under the keys that were typed where it can be.
    pub(crate) fn refusal(&self, broken: &Violations, words: Vocabulary<'_>) -> NotUnderstood {
        NotUnderstood::in_each_language(&|lang: Lang| {
            let lines = broken.iter().map(|fault| {
                let message = words
                    .catalogue
                    .phrase(&fault.message, lang, &|it| words.label(it, lang));
                let mut named = fault
                    .key
                    .split('.')
                    .filter(|it| it.parse::<usize>().is_err());
                let typed = named.clone().find(|part| self.keys.contains_key(*part));
                match typed.or(named.next_back()).unwrap_or_default() {
                    "" => message,
                    key => format!("{}: {message}", words.label(key, lang)),
                }
            });
            joined(lines, "; ")
        })
    }
}

fn read<T: DeserializeOwned>(json: &Value) -> Result<T, Violations> {
    read_value(json).map_err(|error| Violations::one(error.key(), error.message()))
}

/// The given values, under the names that the thing has for their keys.
fn known_keys(
    thing: &Thing,
    given: &BTreeMap<String, Value>,
    words: Vocabulary<'_>,
) -> Parsed<BTreeMap<String, Value>> {
    let known = |(key, value): (&String, &Value)| {
        Ok((words.find_key(thing, key)?.key.clone(), value.clone()))
    };
    given.iter().map(known).collect()
}

/// The key and value that hide or reveal a thing, or one of its keys.
fn secrecy(
    thing: &Thing,
    key: Option<&str>,
    hides: bool,
    words: Vocabulary<'_>,
) -> Parsed<(String, Value)> {
    let name = &thing.name;
    let Some(typed) = key else {
        let flag = thing.key(HIDDEN).map(|_| (HIDDEN.into(), hides.into()));
        return flag.ok_or_else(|| not_understood!("cannot-be-hidden", name));
    };
    let secrets = thing
        .key(SECRETS)
        .ok_or_else(|| not_understood!("keeps-no-secrets", name))?;
    let Some(key) = secrets.options.iter().find(|it| words.is(typed, it)) else {
        return Err(NotUnderstood::in_each_language(&|lang| {
            let keys = joined(secrets.options.iter().map(|it| words.label(it, lang)), ", ");
            say!(lang, "secrets-are", name, keys)
        }));
    };
    let is_secret = |it: &&String| match secrets.value.as_array() {
        _ if *it == key => hides,
        now => now.is_some_and(|now| now.iter().any(|secret| secret == *it)),
    };
    Ok((
        SECRETS.into(),
        secrets.options.iter().filter(is_secret).cloned().collect(),
    ))
}
