//! Reading `KEY=VALUE` as people type it, and writing it back.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{Key, KeyType, Thing, Vocabulary, cast::HIDDEN, vocabulary::name_in};
use crate::{Lang, Setting, authoring::Parsed, not_understood};

pub(super) fn is_operator(token: &str) -> bool {
    matches!(token, "=" | "+=" | "-=")
}

/// The double quotes of a keyboard, and those that a phone or a word processor puts in their place.
pub(super) const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// Undoes a phone's curly quotes and its dash in `-=`, except between straight quotes.
pub(super) fn straightened(text: &str) -> String {
    let (mut quoted, mut escaped) = (false, false);
    let straighten = |(at, c): (usize, char)| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        match c {
            _ if quoted => c,
            '–' | '−' if text[at + c.len_utf8()..].starts_with('=') => '-',
            _ if QUOTES.contains(&c) => '"',
            _ => c,
        }
    };
    text.char_indices().map(straighten).collect()
}

/// Parts text at spaces and operators, but not inside double quotes or brackets.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    let (mut depth, mut quoted, mut escaped) = (0_u32, false, false);
    for (at, c) in text.char_indices() {
        match c {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            _ if quoted => {}
            '[' | '{' | '«' => depth += 1,
            ']' | '}' | '»' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            // `>=` and the like belong to dice.
            '=' if !text[..at].ends_with(['<', '>', '!']) => {
                let sign = usize::from(text[start..at].ends_with(['+', '-']));
                tokens.extend([&text[start..at - sign], &text[at - sign..=at]]);
                start = at + 1;
            }
            _ if c.is_whitespace() => {
                tokens.push(&text[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    tokens.push(&text[start..]);
    tokens.retain(|token| !token.is_empty());
    tokens
}

/// Text without the quotes that it may be in.
pub(super) fn unquoted(text: &str) -> String {
    let angled = text.strip_prefix('«').and_then(|it| it.strip_suffix('»'));
    match (angled, straightened(text).parse()) {
        (Some(inner), _) => inner.into(),
        (_, Ok(Value::String(inner))) => inner,
        _ => text.into(),
    }
}

/// A name or a value, in quotes if it would not be read back without them.
pub(super) fn quoted(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "+-_@./'".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        Value::from(text).to_string()
    }
}

impl Vocabulary<'_> {
    /// The number of tokens before the next key. `is_bare` says that the words so far came after no
    /// operator, so that the next key may have none either.
    pub(super) fn before_key(self, thing: &Thing, tokens: &[&str], is_bare: bool) -> usize {
        let begins_key = |&at: &usize| match tokens.get(at + 1).copied() {
            Some(next) if is_operator(next) => true,
            next => at > 0 && self.is_bare_key(thing, tokens[at], next, is_bare),
        };
        (0..tokens.len()).find(begins_key).unwrap_or(tokens.len())
    }

    /// Whether a word with no operator after it is meant as a key, and not as part of a name.
    fn is_bare_key(self, thing: &Thing, word: &str, next: Option<&str>, is_bare: bool) -> bool {
        if word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) {
            return false;
        }
        // Taking `hidden` for part of a name would show the players what was meant to be kept from
        // them. So it is a key even where it is misspelt or unknown, and is then refused.
        let hidden: Vec<String> = Lang::all().map(|lang| self.label(HIDDEN, lang)).collect();
        let is_near = |it: &String| strsim::osa_distance(&word.to_lowercase(), it) <= 1;
        let is_meant = |key: &Key| match (key.takes, next) {
            (KeyType::Flag, _) => true,
            (KeyType::Number, Some(next)) if next.parse::<i64>().is_ok() => true,
            (_, next) => is_bare && next.is_some(),
        };
        let mut keys = thing.keys.iter().filter(|key| is_meant(key));
        hidden.iter().any(is_near) || keys.any(|key| self.is(word, &key.key))
    }

    /// Reads `hp=3 side friend locked deck+=Gauze costs.dump=d6` as the whole new value of each key.
    pub(super) fn read_keys(
        self,
        thing: &Thing,
        mut tokens: &[&str],
    ) -> Parsed<BTreeMap<String, Value>> {
        let mut keys = BTreeMap::new();
        while let [typed, rest @ ..] = tokens {
            let (head, inner) = typed.split_once('.').unwrap_or((typed, ""));
            let key = self.find_key(thing, head)?;
            let (operator, rest) = match rest {
                [operator, rest @ ..] if is_operator(operator) => (*operator, rest),
                _ => ("", rest),
            };
            let length = match (key.takes, rest.first()) {
                (KeyType::Flag, Some(next)) if operator.is_empty() => {
                    usize::from(self.flag(next).is_some())
                }
                _ => self.before_key(thing, rest, operator.is_empty()),
            };
            let text = rest[..length].join(" ");
            let text = text.trim_end_matches(',');
            let value = keys
                .entry(key.key.clone())
                .or_insert_with(|| key.value.clone());
            match (operator, key.takes) {
                ("", KeyType::Flag) if text.is_empty() => *value = true.into(),
                ("" | "+=" | "-=", _) if text.is_empty() => {
                    return Err(not_understood!("key-needs-value", key = typed));
                }
                ("+=" | "-=", _) => self.adjust(key, value, operator == "+=", text)?,
                _ if inner.is_empty() => *value = self.value(key, text),
                _ => self
                    .set_inner(value, inner, text)
                    .ok_or_else(|| not_understood!("key-has-no-parts", key = head))?,
            }
            tokens = &rest[length..];
        }
        Ok(keys)
    }

    fn flag(self, typed: &str) -> Option<bool> {
        let words = [
            ("true", true),
            ("yes", true),
            ("false", false),
            ("no", false),
        ];
        words
            .into_iter()
            .find(|(word, _)| self.is(typed, word))
            .map(|it| it.1)
    }

    fn value(self, key: &Key, text: &str) -> Value {
        match key.takes {
            KeyType::List if !text.starts_with('[') => self.items(key, text).into(),
            _ if text.is_empty() => Value::Null,
            KeyType::Flag => self.flag(text).map_or_else(|| text.into(), Value::from),
            KeyType::Text => self.item(key, text),
            _ => literal(text),
        }
    }

    /// One of the key's options in any language, or else text, or a table.
    fn item(self, key: &Key, text: &str) -> Value {
        match key.options.iter().find(|option| self.is(text, option)) {
            Some(option) => option.as_str().into(),
            None if text.starts_with('{') => literal(text),
            None => unquoted(text).into(),
        }
    }

    /// The items of a list in brackets, of one in quotes or braces, or of several apart by commas.
    fn items(self, key: &Key, text: &str) -> Vec<Value> {
        match literal(text) {
            Value::Array(items) => items,
            Value::Object(_) => vec![self.item(key, text)],
            Value::String(inner) if inner != text => vec![inner.into()],
            _ => {
                let items = text.split(',').map(str::trim).filter(|it| !it.is_empty());
                items.map(|item| self.item(key, item)).collect()
            }
        }
    }

    /// Adds to a number or a list, or takes from it.
    fn adjust(self, key: &Key, value: &mut Value, adds: bool, text: &str) -> Parsed<()> {
        match (value.as_i64(), text.parse::<i32>(), &mut *value) {
            (Some(now), Ok(by), _) => {
                let by = i64::from(by);
                *value = now.saturating_add(if adds { by } else { -by }).into();
            }
            (.., Value::Array(list)) if adds => list.extend(self.items(key, text)),
            (.., Value::Array(list)) => {
                for item in self.items(key, text) {
                    let name = self.describe(&item, Lang::En);
                    let is_it = |it: &Value| {
                        let it = name_in(it, Lang::En).unwrap_or(it);
                        self.is(&name, &self.describe(it, Lang::En))
                    };
                    let place = list.iter().rposition(is_it);
                    list.remove(place.ok_or_else(|| not_understood!("not-in-the-list", name))?);
                }
            }
            _ => return Err(not_understood!("cannot-add-to", text)),
        }
        Ok(())
    }

    /// Sets one key of a table, such as `dump` in `costs.dump`.
    fn set_inner(self, table: &mut Value, key: &str, text: &str) -> Option<()> {
        if table.is_null() {
            *table = Map::new().into();
        }
        let value = match self.flag(text) {
            Some(flag) => flag.into(),
            None if text.is_empty() => Value::Null,
            None => literal(text),
        };
        table.as_object_mut()?.insert(key.into(), value);
        Some(())
    }

    /// Writes keys so that [`read_keys`](Self::read_keys) reads them back.
    pub(super) fn spell_keys(self, keys: &BTreeMap<String, Value>, lang: Lang) -> String {
        let spell = |(key, value): (&String, &Value)| {
            let value = match value {
                Value::Null => String::new(),
                Value::Bool(_) => self.describe(value, lang),
                Value::String(text) => quoted(text),
                _ => value.to_string(),
            };
            format!(" {}={value}", self.label(key, lang))
        };
        keys.iter().map(spell).collect()
    }
}

/// A value in JSON or TOML, or else the text itself.
fn literal(text: &str) -> Value {
    text.parse()
        .unwrap_or_else(|_| Setting::new("", text).value().clone())
}
