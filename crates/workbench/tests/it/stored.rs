//! Requests and saves as users stored them. What is under `fixtures/` is never rewritten.

use std::collections::BTreeSet;

use coldroll_workbench::{
    File, Workbench,
    game::{Ask, Message, Seat},
    schemas,
};
use serde_json::Value;

/// Each has a `request`, and the `values` at some paths of its response.
fn stored_requests() -> Vec<Value> {
    let lines = include_str!("../fixtures/requests.jsonl").lines();
    lines.map(|line| line.parse().unwrap()).collect()
}

fn is_same(a: &Value, b: &Value) -> bool {
    let floats = a.as_f64().zip(b.as_f64());
    floats.map_or(a == b, |(a, b)| (a - b).abs() < 1e-12)
}

#[test]
fn a_stored_request_has_the_same_answer() {
    let mut changed = Vec::new();
    for (line, stored) in (1..).zip(stored_requests()) {
        let response = Workbench::new().call_json(&stored["request"].to_string());
        let response: Value = response.parse().unwrap();
        for (path, value) in stored["values"].as_object().unwrap() {
            let found = response.pointer(path);
            if !found.is_some_and(|found| is_same(found, value)) {
                let found = found.unwrap_or(&response["problems"]);
                changed.push(format!("line {line}: {path} is {found}, not {value}"));
            }
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn every_key_of_a_request_is_in_a_stored_one() {
    fn keys<'a>(schema: &'a Value, all: &mut BTreeSet<&'a String>) {
        all.extend(
            schema["properties"]
                .as_object()
                .iter()
                .flat_map(|it| it.keys()),
        );
        let inner = schema.as_object().into_iter().flat_map(|it| it.values());
        for part in inner.chain(schema.as_array().into_iter().flatten()) {
            keys(part, all);
        }
    }
    let (schema, mut missing) = (schemas().remove(0).json, BTreeSet::new());
    keys(&schema, &mut missing);
    let stored: String = stored_requests()
        .iter()
        .map(|it| it["request"].to_string())
        .collect();
    missing.retain(|key| !stored.contains(&format!("\"{key}\":")));
    assert_eq!(missing, BTreeSet::new());
}

/// Checks that the save replays, that the game master reads `all`, and that a player reads all but
/// the `secrets`. With every move undone it must be a new game again.
#[track_caller]
fn opens_whole(save: &str, all: &[&str], secrets: &[&str]) {
    let bench = Workbench::new();
    let mut game = bench.resume(&File::new("save.json", save)).unwrap();
    assert_eq!(game.warnings, []);
    let [master, player] = [Seat::GameMaster, Seat::FIRST].map(|seat| {
        let reply = game.session.send(&Message::ask(Ask::Log).by(seat));
        let steps: String = reply.steps.iter().map(ToString::to_string).collect();
        steps + &reply.picture
    });
    for words in all {
        assert!(
            master.contains(words) && player.contains(words),
            "{words}\n{player}"
        );
    }
    for words in secrets {
        assert!(
            master.contains(words) && !player.contains(words),
            "{words}\n{master}"
        );
    }

    let undo = Message::ask(Ask::Undo).by(Seat::GameMaster);
    while game.session.send(&undo).error.is_none() {}
    let undone: Value = game.session.save().parse().unwrap();
    assert_eq!(undone["log"].as_array().unwrap().len(), 1);
    game.session.replay().unwrap();
}

#[test]
fn an_improvised_save_of_each_system_opens_whole() {
    opens_whole(
        include_str!("../fixtures/improvised-hacker.json"),
        &[
            "12/14 HP",
            "thug 2",
            "New: sniper",
            "Gone: lamps",
            "door: locked no",
            "The lights go out.",
        ],
        &["HIDDEN, friend", "2d6", "loot"],
    );
    opens_whole(
        include_str!("../fixtures/improvised-netrun.json"),
        &["HP 26/30", "Gnat@2", "d10 = 9"],
        &["Bailiff@6\n", "8b  empty"],
    );
    opens_whole(
        include_str!("../fixtures/improvised-stream.json"),
        &[
            "cycle 1, roll 18",
            "New: Drone",
            "Lobby infolayer: infected yes",
        ],
        &["A tail.", "hidden yes"],
    );
    opens_whole(
        include_str!("../fixtures/improvised-heat.json"),
        &["7/9", "New: Rook"],
        &["Rook: hidden yes", "d6 = 1"],
    );
}
