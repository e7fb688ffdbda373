//! Every catalogue of the workspace says the same things in every language.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use coldroll_game::{Lang, Rule};
use fluent_syntax::{
    ast::{Entry, Resource},
    parser::parse,
    serializer::serialize,
};

/// Attributes that one language may have and another not: synonyms, and the cases of a noun.
fn is_optional(key: &str, attribute: &str) -> bool {
    key.starts_with("term-") || attribute == "also"
}

/// Each `key` and `key.attribute` of a folder, with the values that its message names.
fn keys(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut keys = BTreeMap::new();
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let resource = parse(&*source).unwrap_or_else(|it| panic!("{path:?}: {:?}", it.1));
        for entry in resource.body {
            let Entry::Message(mut message) = entry else {
                continue;
            };
            let key = message.id.name;
            for attribute in message.attributes.iter().map(|it| it.id.name) {
                if !is_optional(key, attribute) {
                    keys.insert(format!("{key}.{attribute}"), BTreeSet::new());
                }
            }
            message.comment = None;
            let body = vec![Entry::Message(message)];
            let text = serialize(&Resource { body });
            let name = |rest: &str| rest.split([' ', ',', ')']).next().unwrap().to_owned();
            let values = text.split('$').skip(1).map(name).collect();
            let earlier = keys.insert(key.into(), values);
            assert!(earlier.is_none(), "{path:?} repeats `{key}`");
        }
    }
    keys
}

/// The keys that translate a crate's rules, whose English is in its data.
fn rule_keys(root: &Path) -> Vec<String> {
    let Ok(text) = fs::read_to_string(root.join("data/rules.toml")) else {
        return Vec::new();
    };
    let mut keys = Vec::new();
    for rule in Rule::read_all(&text).unwrap() {
        let key = format!("rule-{}", rule.id);
        let parts = [
            ("source", &rule.source),
            ("host", &rule.host),
            ("ours", &rule.ours),
        ];
        let parts = parts.iter().filter(|part| part.1.is_some());
        keys.extend(parts.map(|part| format!("{key}.{}", part.0)));
        keys.extend((1..=rule.examples.len()).map(|it| format!("{key}.example-{it}")));
        keys.push(key);
    }
    keys
}

fn crates() -> Vec<PathBuf> {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let crates = crates.map(|entry| entry.unwrap().path());
    crates.filter(|it| it.join("locales/en").is_dir()).collect()
}

#[test]
fn no_crate_replaces_a_shared_sentence() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("locales/en");
    let mut shared = keys(&own);
    shared.retain(|key, _| {
        !["term-", "word-", "cast-"]
            .iter()
            .any(|it| key.starts_with(it))
    });
    for folder in crates().iter().map(|root| root.join("locales/en")) {
        if folder.canonicalize().unwrap() != own.canonicalize().unwrap() {
            let repeated = keys(&folder).into_keys().find(|it| shared.contains_key(it));
            assert_eq!(repeated, None, "in {folder:?}");
        }
    }
}

#[test]
fn every_language_has_the_keys_and_values_of_english() {
    let mut faults = Vec::new();
    for root in &crates() {
        let mut english = keys(&root.join("locales/en"));
        english.extend(
            rule_keys(root)
                .into_iter()
                .map(|key| (key, BTreeSet::new())),
        );
        for lang in Lang::all().skip(1) {
            let folder = root.join("locales").join(lang.code());
            let other = keys(&folder);
            for key in BTreeSet::from_iter(english.keys().chain(other.keys())) {
                let fault = match (english.get(key), other.get(key)) {
                    (Some(_), None) => "is missing",
                    (None, Some(_)) => "is not in English",
                    (ours, theirs) if ours != theirs => "names other values",
                    _ => continue,
                };
                faults.push(format!("{}: `{key}` {fault}", folder.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
