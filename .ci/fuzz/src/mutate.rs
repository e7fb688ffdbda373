//! Changes to JSON that keep its syntax, and mostly its types, so that they reach validation.

use std::{collections::HashMap, sync::LazyLock};

use game::dice::Seeded;
use serde_json::Value;

use crate::{SYSTEMS, below, pick};

#[rustfmt::skip]
const NUMBERS: [i64; 24] = [
    0, 1, 2, 3, 8, 16, 32, 64, 99, 100, 127, 255, 1000, 10_000, 32_767, 65_535, 1_000_000,
    (1 << 31) - 1, (1 << 32) - 1, i64::MAX, -1, -100, -(1 << 31), i64::MIN,
];

#[rustfmt::skip]
const TEXTS: [&str; 14] = [
    "", " ", "é 1", "0", "-1", "d1", "d2!", "1/0", "1/(d2-1)", "d6-9", "@x", "d2*2147483647",
    "d2*4611686018427387903", "-9223372036854775807",
];

/// The values that real files hold under each key.
static KNOWN: LazyLock<HashMap<String, Vec<Value>>> = LazyLock::new(|| {
    let mut dice = Seeded::new(0);
    let saves = SYSTEMS.iter().cycle().take(5 * SYSTEMS.len());
    let mut files: Vec<Value> = saves.map(|system| system.some_save(&mut dice)).collect();
    macro_rules! add {
        ($($path:literal),*) => {
            files.extend([$(include_str!(concat!("../../../crates/", $path))),*].map(parse).map(Option::unwrap))
        };
    }
    add!(
        "cyborg-hack/data/pack.toml",
        "cyborg-hack/tests/fixtures/save.json",
        "implant-heat/data/pack.toml",
        "implant-heat/tests/fixtures/save.json",
        "netrun-combat/data/pack.toml",
        "netrun-combat/tests/fixtures/pack.toml",
        "netrun-combat/tests/fixtures/save.json",
        "stream-hack/data/pack.toml",
        "stream-hack/tests/fixtures/save.json"
    );
    files.extend(include_str!("../seeds/requests").lines().filter_map(parse));
    let mut known = HashMap::new();
    files.iter().for_each(|file| learn(file, "", &mut known));
    known
});

fn learn(value: &Value, key: &str, known: &mut HashMap<String, Vec<Value>>) {
    let values = known.entry(key.into()).or_default();
    if !values.contains(value) {
        values.push(value.clone());
    }
    match value {
        Value::Array(items) => {
            (items.iter()).for_each(|item| learn(item, &format!("{key}[]"), known))
        }
        Value::Object(fields) => (fields.iter()).for_each(|(key, field)| learn(field, key, known)),
        _ => {}
    }
}

/// Reads JSON or TOML.
pub fn parse(text: &str) -> Option<Value> {
    (serde_json::from_str(text).ok()).or_else(|| toml::from_str(text).ok())
}

/// Changes one value somewhere within this one, which a file holds under `key`.
pub fn change(value: &mut Value, key: &str, dice: &mut Seeded) {
    let goes_deeper = below(10, dice) > 0;
    match value {
        Value::Array(items) if goes_deeper && !items.is_empty() => {
            let index = below(items.len(), dice);
            change(&mut items[index], &format!("{key}[]"), dice);
        }
        Value::Object(fields) if goes_deeper && !fields.is_empty() => {
            let index = below(fields.len(), dice);
            if let Some((key, field)) = fields.iter_mut().nth(index) {
                change(field, key, dice);
            }
        }
        _ => replace(value, key, dice),
    }
}

fn known(key: &str, dice: &mut Seeded) -> Option<Value> {
    pick(KNOWN.get(key)?, dice).cloned()
}

fn replace(value: &mut Value, key: &str, dice: &mut Seeded) {
    let number = NUMBERS[below(NUMBERS.len(), dice)];
    match (&mut *value, below(8, dice)) {
        (Value::Bool(flag), _) => *flag = !*flag,
        (_, 0) => *value = known(key, dice).unwrap_or_default(),
        (Value::Null, 1..=2) => *value = number.into(),
        (Value::Null, 3) => *value = true.into(),
        (Value::Number(old), 1..=3) => {
            let step = below(7, dice) as i64 - 3;
            *value = old.as_i64().unwrap_or(0).saturating_add(step).into();
        }
        (Value::Number(_), _) => *value = number.into(),
        (Value::String(text), 1..=2) => *text = TEXTS[below(TEXTS.len(), dice)].into(),
        (Value::String(text), 3) => *text = scramble(text),
        (Value::Array(items), 1) => items.truncate(below(items.len(), dice)),
        (Value::Array(items), 2) if !items.is_empty() => {
            items.swap_remove(below(items.len(), dice));
        }
        (Value::Array(items), 3..=4) => {
            let copies = [1, 1, 1, 2, 8, 70, 260][below(7, dice)];
            let item = pick(items, dice).cloned();
            items.extend(std::iter::repeat_n(item, copies).flatten());
        }
        (Value::Array(items), _) => items.extend(known(&format!("{key}[]"), dice)),
        (Value::Object(fields), 1..=2) => {
            let gone = fields.keys().nth(below(fields.len(), dice)).cloned();
            fields.retain(|key, _| Some(key) != gone.as_ref());
        }
        (Value::Object(fields), 3..=6) => {
            if let Some(Value::Object(other)) = known(key, dice) {
                let new = other
                    .into_iter()
                    .filter(|(key, _)| !fields.contains_key(key));
                fields.extend(pick(&new.collect::<Vec<_>>(), dice).cloned());
            }
        }
        (Value::Object(_), _) => *value = Value::Null,
        _ => *value = known(key, dice).unwrap_or_default(),
    }
}

/// libFuzzer's own mutation, on a piece of text.
pub fn scramble(text: &str) -> String {
    let room = text.len() + 24;
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(room, b' ');
    let size = libfuzzer_sys::fuzzer_mutate(&mut bytes, text.len().max(1), room);
    String::from_utf8_lossy(&bytes[..size]).into()
}

/// A custom mutator: `edit` rewrites the text. Where it declines, libFuzzer changes the bytes.
pub fn with(
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
    edit: impl FnOnce(&str, &mut Seeded) -> Option<String>,
) -> usize {
    let mut dice = Seeded::new(seed.into());
    let edited = edit(&String::from_utf8_lossy(&data[..size]), &mut dice);
    match edited.filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}
