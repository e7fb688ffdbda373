use coldroll_game::{
    Card, FileKind, Setting, Text, check_cards, find_card, locate, merge_cards, prelude::*,
    read_value,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::vault::Vault;

#[test]
fn a_bad_scenario_is_refused_with_its_place() {
    for (text, message) in [
        (
            "\nhears_no = 3",
            "line 2: hears_no: unknown key `hears_no`; did you mean `hears_on`?",
        ),
        (
            "{\n\n\"z\": 3}",
            "line 3: z: unknown key `z`; the keys here are hears_on",
        ),
        (
            "hears_on = 'x'",
            "line 1: hears_on: found string \"x\", expected a whole number",
        ),
        ("hears_on = nan", "line 1: NaN is not a finite number"),
        (
            "hears_on = 2026-01-02",
            "line 1: a date or time must be in quotes",
        ),
        (
            "{\"hears_on\": 3, \"hears_on\": 4}",
            "line 1: the key `hears_on` is given twice",
        ),
        (
            "scenario = 'run'",
            "line 1: scenario: this is for `run`, not `vault`",
        ),
        ("hears_on = 99", "hears_on: 99 is not between 2 and 13"),
    ] {
        assert_eq!(Vault::from_text(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn deep_nesting_is_an_error() {
    for opening in ["a = ", "{\"a\": "] {
        assert!(Vault::from_text(&(opening.to_owned() + &"[".repeat(100_000))).is_err());
    }
}

#[test]
fn a_file_says_what_it_is() {
    assert_eq!(
        FileKind::of("\u{feff}pack = 'x'"),
        Ok(FileKind::Pack("x".into()))
    );
    assert_eq!(
        FileKind::of(&crate::sessions::vault().save()),
        Ok(FileKind::Save("vault".into()))
    );
    assert!(FileKind::of("a = 1").is_err());
}

#[test]
fn a_key_is_found_in_either_syntax() {
    let line = |text, key| locate(text, key).map(|place| place.line);
    let toml = "[[crew]]\nhp = 1\n[[crew]]\nname = 'ё'\nhp = 2";
    assert_eq!(
        [
            line(toml, "crew.1.hp"),
            line(toml, "crew.1.x"),
            line(toml, "x")
        ],
        [Some(5), Some(3), None]
    );
    assert_eq!(
        line("{\"crew\": [{\"hp\": 1},\n{\"hp\": 2}]}", "crew.1.hp"),
        Some(2)
    );
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Member {
    name: String,
    hp: u8,
    crew: Vec<Member>,
}

fn set(settings: &[&str]) -> Result<Member, String> {
    let settings: Vec<Setting> = settings.iter().map(|text| text.parse().unwrap()).collect();
    Setting::apply_all(&settings, &Member::default()).map_err(|error| error.to_string())
}

#[test]
fn a_setting_is_toml_or_else_text() {
    for name in [
        "a; b = c",
        "1984",
        "true",
        "3 # three",
        "1, 2",
        "5,",
        "2026-01-02",
        "",
    ] {
        assert_eq!(set(&[&format!("name={name}")]).unwrap().name, name);
    }
    assert_eq!(set(&["name='quoted'"]).unwrap().name, "quoted");
    let member = set(&[
        "crew=[{hp = 1}]",
        "crew.0.name=7",
        "crew[1].hp=2",
        "crew[1].name=8",
    ])
    .unwrap();
    let crew: Vec<_> = member
        .crew
        .iter()
        .map(|m| (m.hp, m.name.as_str()))
        .collect();
    assert_eq!(crew, [(1, "7"), (2, "8")]);
}

#[test]
fn a_bad_setting_names_its_key() {
    for (setting, message) in [
        (
            "hp=300",
            "hp: found integer `300`, expected a whole number from 0 to 255",
        ),
        ("nmae=x", "nmae: unknown key `nmae`; did you mean `name`?"),
        (
            "crew.3.hp=1",
            "crew.3.hp: `3` is no place in a list: give 0 to 0",
        ),
        ("hp.max=1", "hp.max: 0 is a single value, with no key `max`"),
    ] {
        assert_eq!(set(&[setting]).unwrap_err(), message);
    }
}

struct Named(&'static str, Text);

impl Card for Named {
    fn id(&self) -> &str {
        self.0
    }

    fn name(&self) -> &Text {
        &self.1
    }
}

#[test]
fn cards_are_found_by_any_name_and_replaced_by_id() {
    let mut cards = vec![
        Named("a", Text::new("Black Ice", "Чёрный лёд")),
        Named("b", "Gauze".into()),
    ];
    assert_eq!(
        ["A", "black-ice", "ЧЕРНЫЙ ЛЕД"].map(|name| find_card(&cards, "card", name)),
        [Ok(0), Ok(0), Ok(0)]
    );
    let typeset = [Named("c", "Fool’s Gold".into())];
    assert_eq!(find_card(&typeset, "card", "fool's gold"), Ok(0));
    let unknown = find_card(&cards, "Program", "Guaze").unwrap_err();
    assert_eq!(
        unknown.to_string(),
        "no Program is called `Guaze`; did you mean `Gauze`?"
    );

    merge_cards(
        &mut cards,
        vec![Named("b", "Lint".into()), Named("b", "Felt".into())],
    );
    assert_eq!(cards[1].1.get(Lang::Ru), "Lint");
    assert_eq!(
        check_cards(&cards).unwrap_err().to_string(),
        "b: two cards have this id"
    );
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Gang {
    boss: Thug,
    thugs: Vec<Thug>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Thug {
    hp: u8,
}

#[test]
fn a_lone_table_and_a_list_of_one_mean_the_same() {
    let meant = read_value::<Gang>(&json!({"boss": {"hp": 9}, "thugs": [{"hp": 3}]})).unwrap();
    let swapped = read_value(&json!({"boss": [{"hp": 9}], "thugs": {"hp": 3}}));
    assert_eq!(swapped, Ok(meant));
}

#[test]
fn a_table_for_a_list_says_so_where_it_cannot_be_read() {
    let refusal = |gang| read_value::<Gang>(&gang).unwrap_err().to_string();
    assert_eq!(
        refusal(json!({"thugs": {"guard": {"hp": 3}}})),
        "thugs.guard: unknown key `guard`; the keys here are hp; this is a list, so put each item under double brackets"
    );
    assert_eq!(
        refusal(json!({"thugs": {"hpp": 3}})),
        "thugs.hpp: unknown key `hpp`; did you mean `hp`?"
    );
    assert_eq!(
        refusal(json!({"boss": [{"hp": 9}, {"hp": 8}]})),
        "boss: found a list of 2 tables, but there can be only one, under single brackets"
    );
}
