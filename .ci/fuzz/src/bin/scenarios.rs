//! Scenarios, packs and settings. An input holds any of them, with form feeds between.

#![no_main]

use coldroll_fuzz::{Files, SYSTEMS, System, assert_keeps, below, look, mutate, pick, source};
use game::{FileKind, dice::Seeded};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use serde_json::Value;

const BETWEEN: &str = "\x0c";

fuzz_target!(|text: &str| -> Corpus {
    let (mut files, mut name, mut rules) = (Files::default(), None, None);
    for part in text.split(BETWEEN) {
        match FileKind::of(part) {
            Ok(FileKind::Scenario(named)) => (files.scenario, name) = (part, Some(named)),
            Ok(FileKind::Pack(named)) => {
                files.packs.push(part);
                rules = Some(named);
            }
            _ => files.settings.extend(part.parse()),
        }
    }
    let of_rules = || (SYSTEMS.iter()).find(|system| Some(system.rules) == rules.as_deref());
    let Some(system) = name.as_deref().and_then(System::named).or_else(of_rules) else {
        return Corpus::Reject;
    };
    let seed = text.len() as u64;
    // Only files that validate are kept, so that oddities which pass validation build up.
    let Some(mut session) = (system.load)(&files, source(seed)) else {
        return Corpus::Reject;
    };
    (system.play)(&mut *session, 16, &mut Seeded::new(seed));
    look(&mut *session);
    if seed.is_multiple_of(3) {
        assert_keeps(system, &*session);
    }
    Corpus::Keep
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(data, size, max_size, seed, edit)
});

fn edit(text: &str, dice: &mut Seeded) -> Option<String> {
    let mut parts: Vec<String> = text.split(BETWEEN).map(Into::into).collect();
    let index = below(parts.len(), dice);
    match below(40, dice) {
        0..=3 => return None,
        4 => parts = defaults(dice)?,
        5..=9 => parts.push(setting(&mutate::parse(&parts[0])?, dice)?),
        choice => {
            let mut file = mutate::parse(&parts[index])?;
            let key = file.get("pack").map_or("setup", |_| "pack");
            mutate::change(&mut file, key, dice);
            let as_toml = (choice < 14).then(|| toml::to_string(&file).ok());
            parts[index] = as_toml.flatten().unwrap_or_else(|| file.to_string());
        }
    }
    Some(parts.join(BETWEEN))
}

/// A default setup with every key spelled out, and a few of the cards that it uses.
fn defaults(dice: &mut Seeded) -> Option<Vec<String>> {
    let system = pick(&*SYSTEMS, dice)?;
    let mut save = system.some_save(dice);
    let (mut setup, mut pack) = (save["setup"].take(), save["pack"].take());
    for field in pack.as_object_mut()?.values_mut() {
        if let Value::Array(cards) = field {
            let count = cards.len();
            cards.retain(|_| below(count, dice) < 2);
        }
    }
    (setup["scenario"], pack["pack"]) = (system.name.into(), system.rules.into());
    Some(vec![setup.to_string(), pack.to_string()])
}

/// A setting for one of the keys of this setup.
fn setting(mut value: &Value, dice: &mut Seeded) -> Option<String> {
    let mut path = Vec::new();
    while path.is_empty() || below(6, dice) > 0 {
        let children: Vec<(String, &Value)> = match value {
            Value::Array(items) => (0..).map(|i: usize| i.to_string()).zip(items).collect(),
            Value::Object(fields) => fields.keys().cloned().zip(fields.values()).collect(),
            _ => break,
        };
        let (key, child) = pick(&children, dice)?.clone();
        path.push(key);
        value = child;
    }
    let mut value = value.clone();
    mutate::change(&mut value, path.last()?, dice);
    let text = format!("{}={}", path.join("."), toml::Value::try_from(value).ok()?);
    Some(match below(3, dice) {
        0 => mutate::scramble(&text),
        _ => text,
    })
}
