//! A game's kinds, keys and values, as people say them in each language.

use serde_json::Value;

use super::{Cast, Key, Thing};
use crate::{
    Catalogue, Lang, NotUnderstood, Text,
    authoring::{Parsed, joined},
    closest, not_understood, say,
    suggest::fold,
};

/// The words of one game. Its catalogue has a `cast-…` message for each kind, key and keyword.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub catalogue: &'static Catalogue,
    /// Translates the English name of a card or a place.
    pub translate: &'a dyn Fn(&str, Lang) -> String,
}

impl Vocabulary<'_> {
    pub fn label(self, word: &str, lang: Lang) -> String {
        match self.catalogue.text(lang, &format!("cast-{word}")) {
            Some(label) => label.into(),
            None if lang == Lang::En => word.into(),
            None => (self.translate)(word, lang),
        }
    }

    /// What a thing is called, or else what its kind is.
    pub(super) fn title(self, kind: &str, title: &Text, lang: Lang) -> String {
        match title.get(lang) {
            "" => self.label(kind, lang),
            title if lang == Lang::En => title.into(),
            title => (self.translate)(title, lang),
        }
    }

    /// Whether typed text is this word, in any language.
    pub(super) fn is(self, typed: &str, word: &str) -> bool {
        let typed = fold(typed);
        fold(word) == typed || Lang::all().any(|lang| fold(&self.label(word, lang)) == typed)
    }

    /// A value for reading, which is not always one that could be typed back.
    pub fn describe(self, value: &Value, lang: Lang) -> String {
        match value {
            Value::Null => say!(lang, "none"),
            Value::Bool(true) => self.label("yes", lang),
            Value::Bool(false) => self.label("no", lang),
            Value::Number(number) => number.to_string(),
            Value::String(text) if text.is_empty() => say!(lang, "none"),
            Value::String(text) => self.label(text, lang),
            Value::Array(items) if items.is_empty() => say!(lang, "none"),
            Value::Array(items) => joined(items.iter().map(|it| self.describe(it, lang)), ", "),
            Value::Object(keys) => match name_in(value, lang) {
                Some(name) => self.describe(name, lang),
                None => {
                    let given = keys.iter().filter(|(_, value)| !value.is_null());
                    let pair = |(key, value): (&String, _)| {
                        format!("{} {}", self.label(key, lang), self.describe(value, lang))
                    };
                    let mut pairs: Vec<String> = given.map(pair).collect();
                    pairs.sort();
                    format!("({})", pairs.join(", "))
                }
            },
        }
    }

    pub fn find_kind<'c>(self, cast: &'c Cast, typed: &str) -> Parsed<&'c Thing> {
        let find = |typed: &str| {
            cast.kinds
                .iter()
                .find(|it| self.is(typed, &it.kind))
                .ok_or(())
        };
        self.catalogue.find(typed, find).map_err(|()| {
            NotUnderstood::in_each_language(&|lang| {
                let kinds = joined(cast.kinds.iter().map(|it| self.label(&it.kind, lang)), ", ");
                say!(lang, "add-what", kinds)
            })
        })
    }

    /// The thing with this name, or else the only one with this title or alias.
    pub fn find<'c>(self, cast: &'c Cast, kind: Option<&str>, typed: &str) -> Parsed<&'c Thing> {
        self.catalogue
            .find(typed, |typed| self.find_as_typed(cast, kind, typed))
    }

    fn find_as_typed<'c>(
        self,
        cast: &'c Cast,
        kind: Option<&str>,
        typed: &str,
    ) -> Parsed<&'c Thing> {
        let is_of_kind = |it: &&Thing| kind.is_none_or(|kind| self.is(kind, &it.kind));
        let (all, name) = (cast.things.iter().filter(is_of_kind), fold(typed));
        let titles = |it: &Thing| -> Vec<String> {
            Lang::all()
                .map(|lang| self.title(&it.kind, &it.title, lang))
                .collect()
        };
        let tests: [&dyn Fn(&Thing) -> bool; 3] = [
            &|it| fold(&it.name) == name,
            &|it| titles(it).iter().any(|title| fold(title) == name),
            &|it| {
                it.aliases
                    .iter()
                    .flat_map(Text::all)
                    .any(|alias| fold(alias) == name)
            },
        ];
        for test in tests {
            let found: Vec<&Thing> = all.clone().filter(|it| test(it)).collect();
            match found[..] {
                [] => {}
                [only] => return Ok(only),
                _ => {
                    return Err(NotUnderstood::in_each_language(&|lang| {
                        let spell =
                            |it: &&Thing| format!("`{} {}`", self.label(&it.kind, lang), it.name);
                        say!(
                            lang,
                            "which-one",
                            typed,
                            names = joined(found.iter().map(spell), ", ")
                        )
                    }));
                }
            }
        }
        let known: Vec<String> = all
            .flat_map(|it| [vec![it.name.clone()], titles(it)].concat())
            .collect();
        Err(NotUnderstood::in_each_language(&|lang| {
            let fault = say!(lang, "not-in-the-game", name = typed);
            match closest(typed, known.iter().map(String::as_str)) {
                Some(meant) => say!(lang, "did-you-mean", fault, meant),
                None => say!(lang, "cast-lists-them", fault),
            }
        }))
    }

    /// The key of a thing or a kind that may be given a value.
    pub(super) fn find_key<'c>(self, thing: &'c Thing, typed: &str) -> Parsed<&'c Key> {
        match thing.keys.iter().find(|it| self.is(typed, &it.key)) {
            Some(key) if key.fixed => Err(not_understood!("key-is-fixed", key = typed)),
            Some(key) => Ok(key),
            None => Err(NotUnderstood::in_each_language(&|lang| {
                let free = thing.keys.iter().filter(|it| !it.fixed);
                let keys: Vec<String> = free.map(|it| self.label(&it.key, lang)).collect();
                let name = self.title(&thing.kind, &thing.title, lang);
                let fault = say!(lang, "no-such-key", name, key = typed);
                match closest(typed, keys.iter().map(String::as_str)) {
                    Some(meant) => say!(lang, "did-you-mean", fault, meant),
                    None => say!(lang, "the-keys-are", fault, keys = keys.join(", ")),
                }
            })),
        }
    }
}

/// The text of a table by language, or the name of an item that is a table.
pub(super) fn name_in(item: &Value, lang: Lang) -> Option<&Value> {
    let keys = [lang.code(), "en", "name", "card"];
    keys.into_iter().find_map(|key| item.get(key))
}
