//! Each rule's examples, its code and its row in the rulebook. The rules crates share this file,
//! and say beside it how an example of theirs is played.
//!
//! `UPDATE_EXPECT=1 cargo test` rewrites `data/code.toml` and the rulebook's table.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use coldroll_game::{Content, Lang, Rule};
use expect_test::expect_file;

use super::{Pack, play};

/// The file that holds a rule's code or its card, from the crate's root, and the function if any.
type Place = (String, Option<String>);

fn in_crate(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_crate(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn every_rule_has_an_example_that_shows_what_it_claims() {
    let mut faults = String::new();
    for rule in Pack::rules() {
        assert!(!rule.examples.is_empty(), "{} has no example", rule.id);
        for example in &rule.examples {
            let played = play(example, Lang::En).and_then(|worked| example.check(&worked));
            if let Err(fault) = played.and_then(|()| play(example, Lang::Ru)) {
                writeln!(faults, "{}: {fault}", rule.id).unwrap();
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn ids_run_from_1_with_no_gap() {
    let mut counts = BTreeMap::<&str, u32>::new();
    for rule in Pack::rules() {
        let (series, _) = rule.id.split_once('-').unwrap();
        let count = counts.entry(series).or_default();
        *count += 1;
        assert_eq!(rule.id, format!("{series}-{count:02}"));
    }
}

#[test]
fn the_index_of_code_is_current() {
    let mut index = String::from(
        "# Where each rule is carried out. `UPDATE_EXPECT=1 cargo test` writes this from the doc\n\
         # comments that begin with a rule's id.\n",
    );
    for (id, places) in scan() {
        let known = Pack::rules().iter().any(|rule| rule.id == id);
        assert!(known, "{places:?} names {id}, which is no rule");
        writeln!(index, "{id} = [").unwrap();
        for (file, function) in places {
            let function = function.map(|name| format!(", function = \"{name}\""));
            let (system, function) = (Pack::SYSTEM, function.unwrap_or_default());
            writeln!(
                index,
                "    {{ file = \"crates/{system}/{file}\"{function} }},"
            )
            .unwrap();
        }
        index += "]\n";
    }
    expect_file![in_crate("data/code.toml")].assert_eq(&index);
}

#[test]
fn every_rule_is_named_by_a_function() {
    let places = scan();
    let is_named = |id: &&String| places.get(*id).is_some_and(|it| it[0].1.is_some());
    let ids = Pack::rules().iter().map(|rule| &rule.id);
    let unnamed: Vec<&String> = ids.filter(|id| !is_named(id)).collect();
    assert!(unnamed.is_empty(), "no doc comment begins with {unnamed:?}");
}

#[test]
fn every_rule_is_in_the_rulebook() {
    let mut places = scan();
    let mut table = String::from("| Id | Rule | Code |\n| --- | --- | --- |\n");
    for rule in Pack::rules() {
        let places = places.remove(&rule.id).unwrap_or_default();
        let links: Vec<String> = places.iter().map(link).collect();
        let (id, text, links) = (&rule.id, in_markdown(rule), links.join(", "));
        writeln!(table, "| {id} | {text} | {links} |").unwrap();
    }
    let path = format!("../../docs/{}.md", Pack::SYSTEM);
    let page = read(&path);
    let (before, rest) = page.split_once("<!-- rules -->").unwrap();
    let (_, after) = rest.split_once("<!-- /rules -->").unwrap();
    let page = format!("{before}<!-- rules -->\n\n{table}\n<!-- /rules -->{after}");
    expect_file![in_crate(path)].assert_eq(&page);
}

fn in_markdown(rule: &Rule) -> String {
    let mut text = format!("*{}.*", rule.title);
    let parts = [
        ("", &rule.source),
        ("**host** ", &rule.host),
        ("**ours** ", &rule.ours),
    ];
    for (mark, part) in parts {
        if let Some(part) = part {
            write!(text, " {mark}{}", part.trim()).unwrap();
        }
    }
    text.replace('\n', " ").replace('|', "\\|")
}

fn link((file, function): &Place) -> String {
    let text = function
        .as_ref()
        .map_or("card".into(), |it| format!("`{it}`"));
    format!("[{text}](../crates/{}/{file})", Pack::SYSTEM)
}

/// The places of each rule id: the functions that name it, and then the card that has it.
fn scan() -> BTreeMap<String, Vec<Place>> {
    let mut places = BTreeMap::<String, Vec<Place>>::new();
    for file in files_under("src") {
        for (id, function) in functions_by_id(&read(&file)) {
            let place = (file.clone(), Some(function));
            places.entry(id).or_default().push(place);
        }
    }
    for card in Pack::built_in().listings(Lang::En) {
        if is_id(&card.id) {
            let place = ("data/pack.toml".into(), None);
            places.entry(card.id).or_default().push(place);
        }
    }
    places
}

fn files_under(folder: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(in_crate(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(files_under(&path));
        } else if path.ends_with(".rs") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Each id with which a function's doc comment begins, as in `/// CH-12, CH-13: …`, and that
/// function. It relies on rustfmt's layout.
fn functions_by_id(source: &str) -> Vec<(String, String)> {
    let (mut found, mut doc, mut owner) = (Vec::new(), String::new(), None);
    for line in source.lines() {
        let code = line.trim_start();
        if let Some(text) = code.strip_prefix("///") {
            doc += text;
            continue;
        } else if code.starts_with("#[") {
            continue;
        } else if line.starts_with("impl") {
            owner = type_of_impl(line);
        } else if line == "}" {
            owner = None;
        }
        let doc = std::mem::take(&mut doc);
        let (Some((ids, _)), Some((_, name))) = (doc.split_once(':'), code.split_once("fn "))
        else {
            continue;
        };
        let ids: Vec<&str> = ids.split(',').map(str::trim).collect();
        if ids.iter().all(|id| is_id(id)) {
            let function = match owner {
                Some(owner) => format!("{owner}::{}", identifier(name)),
                None => identifier(name).into(),
            };
            found.extend(ids.iter().map(|&id| (id.into(), function.clone())));
        }
    }
    found
}

/// The type in `impl Type {`, `impl<T> Type<T> {` or `impl<T> Trait for Type<T> {`.
fn type_of_impl(line: &str) -> Option<&str> {
    let mut depth = 0;
    let outside_brackets = |c: char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ' ' && depth == 0
    };
    let words = line.split(outside_brackets).filter(|&word| word != "{");
    words.last().map(identifier)
}

fn identifier(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    &text[..end.unwrap_or(text.len())]
}

fn is_id(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'A'..=b'Z', b'A'..=b'Z', b'-', b'0'..=b'9', b'0'..=b'9']
    )
}
