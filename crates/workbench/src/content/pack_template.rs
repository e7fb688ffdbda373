//! A pack to start from, with every key explained in the words of its schema.

use std::collections::VecDeque;

use coldroll_game::authoring::{joined, wrapped};
use serde_json::Value;

use crate::results::{Json, Keys};

/// Types that any key's own description covers.
const SELF_EVIDENT: [&str; 2] = ["Expr", "Text"];

/// The cards in TOML, each key under its description, and then all that those keys may hold.
pub(super) fn explain(cards: &Keys, schema: &Value) -> String {
    let mut glossary = Glossary {
        schema,
        waiting: VecDeque::new(),
        met: SELF_EVIDENT.into(),
    };
    let mut text = String::new();
    for (list, about) in properties(schema) {
        let (Some(Json::List(items)), Some(name)) = (cards.get(list), reference(&about["items"]))
        else {
            continue;
        };
        let [Json::Table(card)] = &items[..] else {
            continue;
        };
        glossary.met.push(name);
        text += &format!("{}[[{list}]]\n", comment("# ", description(about)));
        let keys = &schema["$defs"][name];
        for (key, value) in card {
            text += &comment("# ", description(&keys["properties"][key]));
            text += &format!("{key} = {}\n", in_toml(value, true));
        }
        for (key, about) in properties(keys) {
            if !card.contains_key(key) {
                text += &format!("{}# {key} =\n", comment("# ", description(about)));
            }
            glossary.note(key, about);
        }
        text.push('\n');
    }
    let is_header = |key: &str| ["$schema", "pack", "version"].contains(&key);
    for (key, about) in
        properties(schema).filter(|(key, _)| !cards.contains_key(*key) && !is_header(key))
    {
        text += &format!("{}# [{key}]\n\n", comment("# ", description(about)));
        glossary.note(key, about);
    }
    text + &glossary.finish()
}

/// What the keys of cards may hold, each type once, under the first key that takes it.
struct Glossary<'a> {
    schema: &'a Value,
    waiting: VecDeque<(&'a str, &'a str)>,
    met: Vec<&'a str>,
}

impl<'a> Glossary<'a> {
    fn finish(mut self) -> String {
        let mut sections: Vec<(Vec<&str>, String)> = Vec::new();
        while let Some((key, name)) = self.waiting.pop_front() {
            let body = self.entries(key, &self.schema["$defs"][name], "#   ");
            match sections.iter_mut().find(|(_, known)| *known == body) {
                Some((keys, _)) if !keys.contains(&key) => keys.push(key),
                None if !body.is_empty() => sections.push((vec![key], body)),
                _ => {}
            }
        }
        let section =
            |(keys, body): (Vec<&str>, String)| format!("# In `{}`:\n{body}", keys.join("`, `"));
        joined(sections.into_iter().map(section), "\n")
    }

    /// Notes the types that a key takes.
    fn note(&mut self, key: &'a str, about: &'a Value) {
        if let Some(name) = reference(about).filter(|name| !self.met.contains(name)) {
            self.met.push(name);
            self.waiting.push_back((key, name));
        }
        for inner in alternatives(about).chain(about.get("items")) {
            self.note(key, inner);
        }
    }

    /// A line for each key or value of a type, and for those that are spelt out within it.
    fn entries(&mut self, under: &'a str, about: &'a Value, margin: &str) -> String {
        self.note(under, about);
        let mut text = String::new();
        for (key, inner) in properties(about) {
            let described = if inner.get("description").is_some() {
                inner
            } else {
                about
            };
            text += &comment(&format!("{margin}{key}: "), description(described));
            text += &self.entries(key, inner, &format!("{margin}  "));
        }
        for other in alternatives(about) {
            match other.get("const") {
                Some(value) => text += &comment(&format!("{margin}{value}: "), description(other)),
                None => text += &self.entries(under, other, margin),
            }
        }
        text
    }
}

fn properties(about: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let mut all = Vec::from_iter(about["properties"].as_object().into_iter().flatten());
    // Their order must not depend on the features of `serde_json`.
    all.sort_by_key(|(key, _)| *key);
    all.into_iter().map(|(key, value)| (key.as_str(), value))
}

fn alternatives(about: &Value) -> impl Iterator<Item = &Value> {
    ["oneOf", "anyOf"]
        .into_iter()
        .filter_map(|key| about[key].as_array())
        .flatten()
}

fn reference(about: &Value) -> Option<&str> {
    about["$ref"].as_str()?.strip_prefix("#/$defs/")
}

fn description(about: &Value) -> &str {
    about["description"].as_str().unwrap_or_default()
}

/// Text after a heading that begins with `#`, wrapped as a comment.
fn comment(heading: &str, text: &str) -> String {
    let text = wrapped(heading, text.split_whitespace().map(Into::into), " ");
    text.map_or(String::new(), |text| text.replace("\n ", "\n#") + "\n")
}

/// A value on one line, but for the tables of an outermost list, which get one each.
fn in_toml(value: &Json, is_outermost: bool) -> String {
    match value {
        Json::Single(value) => value.to_string(),
        Json::Table(keys) => {
            let pair = |(key, value): (&String, &Json)| {
                format!("{key} = {}", in_toml(value, is_outermost))
            };
            format!("{{ {} }}", joined(keys.iter().map(pair), ", "))
        }
        Json::List(items) => {
            let all = items.iter().map(|item| in_toml(item, false));
            match items.first() {
                Some(Json::Table(_)) if is_outermost => {
                    format!("[\n    {},\n]", joined(all, ",\n    "))
                }
                _ => format!("[{}]", joined(all, ", ")),
            }
        }
    }
}
