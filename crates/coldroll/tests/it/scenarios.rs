//! Scenario and pack files: `new`, `check`, `schema`, `show` and `--set`.

use std::collections::BTreeSet;

use crate::run::{Desk, coldroll};

/// A field of each built-in scenario, without repeats.
pub fn listed(field: &str) -> BTreeSet<String> {
    let scenarios = coldroll(&["show", "--format", "json"]).json();
    (scenarios
        .iter()
        .map(|scenario| scenario[field].as_str().unwrap().into()))
    .collect()
}

#[test]
fn every_new_file_is_valid_and_fits_its_schema() {
    let desk = Desk::new();
    for name in listed("scenario").into_iter().chain(listed("system")) {
        if name == "rules" || name == "any" {
            continue;
        }
        let toml = coldroll(&["new", &name]).text();
        assert!(toml.starts_with(&format!("#:schema ./{name}-")));
        let json = coldroll(&["new", &name, "--format", "json"]).text();
        let schema = serde_json::from_str(&coldroll(&["schema", &name]).text()).unwrap();
        jsonschema::validate(&schema, &toml::from_str(&toml).unwrap()).unwrap();
        jsonschema::validate(&schema, &serde_json::from_str(&json).unwrap()).unwrap();
        for (file, text) in [("new.toml", toml), ("new.json", json)] {
            desk.write(file, text);
            assert!(desk.run(&["check", file]).text().contains("is a valid"));
        }
    }
}

#[test]
fn a_new_rules_file_is_valid_and_is_played_saved_and_resumed() {
    let desk = Desk::new();
    desk.write("new.roll", coldroll(&["new", "rules"]).text());
    desk.write(
        "new.json",
        coldroll(&["new", "rules", "pig", "--format", "json"]).text(),
    );
    assert!(
        coldroll(&["new", "rules", "list"])
            .text()
            .contains("yahtzee")
    );
    desk.run(&["play", "new.roll", "--seed", "1", "--save", "vault.json"])
        .text();
    for file in ["new.roll", "new.json", "vault.json"] {
        assert!(
            desk.run(&["check", file])
                .text()
                .contains("is a valid rules")
        );
    }
    assert!(
        desk.run(&["resume", "vault.json"])
            .text()
            .contains("gold = 0")
    );
}

#[test]
fn a_mistyped_key_is_shown_in_its_place() {
    let desk = Desk::new();
    desk.write("run.toml", "scenario = \"run\"\nice_limt = 3\n");
    expect_test::expect![[r#"
        error: ice_limt: unknown key `ice_limt`; did you mean `ice_limit`?
         --> run.toml:2:12
          |
        2 | ice_limt = 3
          |            ^
    "#]]
    .assert_eq(&desk.run(&["play", "run.toml"]).refusal());
    expect_test::expect![[r#"
        error: deck: unknown value `pluss`; did you mean `plus`?
    "#]]
    .assert_eq(&coldroll(&["play", "run", "--set", "deck=pluss"]).refusal());
    expect_test::expect![[r#"
        error: there is no scenario `rnu`; did you mean `run`?
         |
         = help: give a built-in scenario, or a file
    "#]]
    .assert_eq(&coldroll(&["play", "rnu"]).refusal());
}

#[test]
fn check_reports_every_broken_rule_and_exits_1() {
    let desk = Desk::new();
    desk.write(
        "run.json",
        r#"{"scenario": "run", "nodes_needed": 0, "knowledge": 40}"#,
    );
    let ran = desk.run(&["check", "run.json"]);
    assert_eq!(ran.status, 1);
    assert!(
        ["nodes_needed: 0", "knowledge: 40", "breaks 2 rules"]
            .iter()
            .all(|part| ran.err.contains(part))
    );
    assert!(
        desk.run(&["check", "missing.toml"])
            .refusal()
            .contains("cannot read missing.toml")
    );
}

#[test]
fn a_mistyped_file_is_not_taken_for_dice() {
    for name in ["pbta.rol", "fighter+1.toml", "ac=15.ROLL"] {
        let refusal = Desk::new().run(&["odds", name]).refusal();
        assert!(
            refusal.contains(&format!("cannot read {name}")),
            "{refusal}"
        );
    }
}

#[test]
fn a_file_opens_as_windows_saves_it() {
    let desk = Desk::new();
    let text = "\u{feff}scenario = \"run\"\r\n# Прогон\r\nnodes_needed = 4\r\n";
    desk.write("utf8.toml", text);
    desk.write(
        "utf16.toml",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    for file in ["utf8.toml", "utf16.toml"] {
        assert!(desk.run(&["play", file]).text().contains("4 win"));
    }
    desk.write(
        "cp1251.toml",
        b"scenario = \"run\"\n# \xcf\xf0\xee\xe3\xee\xed\n",
    );
    let refusal = desk.run(&["play", "cp1251.toml"]).refusal();
    assert!(refusal.contains("cp1251.toml:2: this line is not UTF-8"));
    assert!(refusal.contains("--encoding"));
    desk.run(&["play", "cp1251.toml", "--encoding", "windows-1251"])
        .text();
}

#[test]
fn the_first_error_of_a_file_is_the_one_reported() {
    let desk = Desk::new();
    desk.write(
        "run.toml",
        "scenario = 'run'\npool = 'x'\nattempt_limit = 'y'\n",
    );
    assert!(
        desk.run(&["check", "run.toml"])
            .refusal()
            .starts_with("error: pool")
    );
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let desk = Desk::new();
    for (text, name) in [
        ("scenario = “run”", "smart quote (“, U+201C)"),
        ("scenario = \"run”", "smart quote (”, U+201D)"),
        ("{\"scenario\": “run”}", "smart quote (“, U+201C)"),
        ("scenario\u{a0}= 'run'", "no-break space"),
        ("pack = 'cyborg-hack'\nversion =\u{a0}1", "no-break space"),
    ] {
        desk.write("pasted.toml", text);
        let refusal = desk.run(&["check", "pasted.toml"]).refusal();
        assert!(refusal.contains(name), "{refusal}");
    }
}

#[test]
fn control_characters_in_a_file_never_reach_the_terminal() {
    let desk = Desk::new();
    for text in [
        "scenario = \"run\"\n\"\\u001b[2J\" = 1\n",
        "scenario = \"\x1b[2J\u{9b}\"\n",
    ] {
        desk.write("evil.toml", text);
        let message = desk.run(&["check", "evil.toml"]).refusal();
        assert!(
            message.chars().all(|c| c == '\n' || !c.is_control()),
            "{message:?}"
        );
    }
}
