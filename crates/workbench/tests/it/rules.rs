//! Rules files, in every question.

use serde_json::{Value, json};

use crate::{ask, refusal, results, text};

fn file(text: &str) -> Value {
    json!({ "file": "test.roll", "text": text })
}

fn first(method: &str, rules: &str) -> Value {
    results(&ask(json!({ method: { "subjects": [file(rules)] } })))[0].take()
}

#[test]
fn odds_have_fractions_unless_play_recurs_or_is_cut_off() {
    let plain = first("odds", "return roll('d4') > 1");
    assert_eq!(
        (&plain["mean_exact"], &plain["outcomes"][0]["value"]),
        (&json!("3/4"), &json!(0))
    );

    let recurring = first(
        "odds",
        "while True:\n  die = roll('d3')\n  if die > 1:\n    return die",
    );
    assert_eq!(
        (&recurring["mean"], &recurring["mean_exact"]),
        (&json!(2.5), &Value::Null)
    );

    let open = first("odds", "n = 0\nwhile roll('d2') == 2:\n  n += 1\nreturn n");
    assert!(
        open["mean_exact"].is_null() && (1e-30..1e-12).contains(&open["tail"].as_f64().unwrap())
    );
}

#[test]
fn outcomes_may_be_words_and_lists() {
    let odds = first(
        "odds",
        "if roll('d2') == 1:\n  return 'miss'\nreturn [1, True]",
    );
    let values = [0, 1].map(|place| &odds["outcomes"][place]["value"]);
    assert_eq!(
        (values, &odds["mean"]),
        ([&json!([1, 1]), &json!("miss")], &Value::Null)
    );
}

#[test]
fn play_that_never_ends_is_worth_0_whatever_its_total_was() {
    let rules = "total = 5\ntotal += roll('d3')\nif roll('d2') == 1:\n  while True:\n    roll('d6')\nreturn total";
    let (solved, odds) = (first("solve", rules), first("odds", rules));
    assert_eq!([&solved["value"], &odds["mean"]], [&json!(3.5); 2]);
    assert_eq!([&solved["endless"], &odds["endless"]], [&json!(0.5); 2]);
}

#[test]
fn a_file_is_swept_beside_dice() {
    let subjects = json!([file("N = 1\nreturn sum(pool(N, 'd6'))"), "(@N)d6"]);
    let found = results(&ask(
        json!({ "odds": { "subjects": subjects, "sweep": ["N=2,3"] } }),
    ));
    assert_eq!(found[1]["outcomes"], found[3]["outcomes"]);
    assert_eq!(found[1]["mean_exact"], "21/2");
}

#[test]
fn a_file_is_rolled_unless_it_comes_to_a_choice() {
    let roll = |rules| json!({ "roll": { "file": "test.roll", "dice": rules, "source": { "faces": [3, 5] } } });
    let rolled = ask(roll(
        "tally('dice', 2)\nreturn max(pool(2, 'd6', why='to hit'))",
    ));
    assert_eq!(text(&rolled), "2d6 to hit: 3 5\nResult: 5\ndice: 2\n");
    assert!(refusal(roll("return choose(pool(2, 'd6'))")).contains("comes to a choice"));
}

#[test]
fn faults_have_their_place() {
    let refused = |rules| refusal(json!({ "odds": { "subjects": [file(rules)] } }));
    assert!(refused("\nreturn 1 / 2").starts_with("test.roll:2: there is no `/`"));
    assert!(refused("\ngiven(roll('d6') > 6)").starts_with("test.roll:2: no play gets past"));
    let unset = refused("if roll('d2') > 1:\n    урон = 1\nreturn урон");
    assert!(unset.starts_with("test.roll:3: `урон` is read before it is set; set it on"));

    let checked =
        ask(json!({ "check": { "subject": file("if roll('d2') == 1:\n  a = 1\nreturn a") } }));
    assert_eq!(
        results(&checked)[0]["warnings"],
        json!(["test.roll:3: `a` may have no value here"])
    );
}
