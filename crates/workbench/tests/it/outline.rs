//! The outline of a text in an editor.

use serde_json::{Value, json};

use crate::{ask, results};

fn outline(text: &str) -> Value {
    results(&ask(json!({ "outline": { "text": text } })))[0].take()
}

#[test]
fn dice_are_a_subject_for_each_line() {
    let found = outline("# weapons\naxe: 1d12+@str\n\nd20+@str >= @ac\n");
    assert_eq!(found["subjects"][0]["name"], "axe");
    assert_eq!(found["subjects"][0]["text"], "1d12+@str");
    assert_eq!(found["subjects"][1]["text"], "d20+@str >= @ac");
    let unset = |name| json!({ "name": name, "value": null, "about": "" });
    assert_eq!(found["settings"], json!([unset("str"), unset("ac")]));
}

#[test]
fn a_text_is_known_for_what_it_is_even_with_a_slip_in_it() {
    for (text, kind) in [
        ("", "dice"),
        ("2d6 +", "dice"),
        ("d20 = 20", "dice"),
        ("if it hits: 2d6", "dice"),
        ("{1d6, 1d8}kh1", "dice"),
        ("return roll('d6'", "rules"),
        ("кости = pool(2,", "rules"),
        ("scenario = 'run'\npool =", "scenario"),
        (r#"{"scenario": "run"}"#, "scenario"),
    ] {
        assert_eq!(outline(text)["kind"], kind, "{text}");
    }
    for example in coldroll_script::EXAMPLES {
        assert_eq!(outline(example.text)["kind"], "rules", "{}", example.name);
    }
}

#[test]
fn a_game_gives_its_settings_and_what_can_be_asked() {
    let file = outline("N = 2  # dice\nreturn choose(N, roll('d4'), thumb=N)");
    let setting = json!({ "name": "N", "value": 2, "about": "dice" });
    assert_eq!(file["settings"], json!([setting]));
    assert_eq!(file["has_choices"], true);
    let table = outline("T = {'a': [1, 2]}\nreturn T['a']");
    assert_eq!(table["settings"][0]["value"], "{'a': [1, 2]}");
    assert_eq!(outline("return roll('d4')")["has_choices"], false);

    let run = outline("scenario = 'run'\npool = 5");
    let pool = json!({ "name": "pool", "value": 5, "about": "" });
    assert!(run["settings"].as_array().unwrap().contains(&pool));
    assert_eq!(run["policies"], json!(["save-any", "never-save"]));
}
