use coldroll_game::{Advice, prelude::*};
use serde_json::{Value, json};

use crate::{sessions::vault, vault::Vault};

fn send(session: &mut dyn AnySession, message: Value) -> Value {
    serde_json::from_str(&session.send_json(&message.to_string())).unwrap()
}

#[test]
fn a_player_is_told_nothing_secret() {
    let mut session = vault();
    let player = send(&mut session, json!({ "do": "log" }));
    assert_eq!(
        (&player["steps"], &player["view"]),
        (&json!([]), &Value::Null)
    );
    let master = send(&mut session, json!({ "do": "log", "seat": "game-master" }));
    assert_eq!(
        master["steps"][0]["happened"][0]["text"],
        "d6 for the code: 4"
    );
    assert_eq!(
        master["steps"][0]["happened"][1]["event"],
        json!({ "locked": 4 })
    );
    assert_eq!(master["picture"], "The code is 4.");
}

#[test]
fn a_request_for_secret_dice_does_not_say_why() {
    let mut session = Session::start(Vault::from_text("").unwrap(), Source::RealDice).unwrap();
    assert_eq!(
        send(&mut session, json!({}))["status"]["dice"]["roll"]["why"],
        "a secret roll"
    );
}

#[test]
fn a_named_player_is_never_asked_for_a_secret_die() {
    let mut session = Session::start(Vault::from_text("").unwrap(), Source::RealDice).unwrap();
    let reply = send(
        &mut session,
        json!({ "seat": { "player": 0 }, "faces": [4] }),
    );
    assert_eq!(reply["status"], json!({ "turn": "game-master" }));
    assert_eq!(reply["error"]["kind"], "dice");
    assert_eq!(session.awaited(), Some(Seat::GameMaster));
}

#[test]
fn a_seat_that_does_not_exist_is_shown_nothing() {
    let (mut session, stranger) = (vault(), Seat::Player(1));
    session.act(Seat::FIRST, 1).unwrap();
    assert_eq!(session.view(stranger), None);
    assert_eq!(session.draw(stranger, Lang::En), "");
    assert_eq!(session.standing(stranger), Standing::Turn(Seat::GameMaster));
    assert_eq!(session.told(0, stranger, Lang::En), []);
    assert_eq!(session.events(0, stranger), []);
    assert_eq!(
        session.act(stranger, 1),
        Err(SessionError::NoSuchSeat(stranger))
    );
}

#[test]
fn a_line_stops_at_a_real_die_and_an_undo_says_what_it_took_back() {
    let mut session = vault();
    let reply = send(&mut session, json!({ "enter": "try 1; try 2; try 3" }));
    assert_eq!(reply["untried"], json!(["try 2", "try 3"]));
    let reply = send(&mut session, json!({ "do": "undo" }));
    assert_eq!(
        reply["undone"],
        json!({ "seat": { "player": 0 }, "command": "try 1" })
    );
}

#[test]
fn an_adviser_speaks_only_to_the_seat_whose_turn_it_is() {
    let mut session = vault();
    session.set_adviser(|_, _, _, _| Advice::new(vec!["Try 3.".into()], vec![(3, 0.5)]));
    let reply = send(&mut session, json!({ "do": "hint" }));
    assert_eq!(reply["hints"], json!(["Try 3."]));
    let values = [1, 2].map(|choice| reply["choices"][choice]["value"].as_f64());
    assert_eq!(values, [None, Some(0.5)]);
    assert!(session.hints(Seat::GameMaster, Lang::En).is_empty());
    session.act(Seat::FIRST, 1).unwrap();
    assert!(session.hints(Seat::FIRST, Lang::En).is_empty());
}

#[test]
fn a_game_is_played_by_words_actions_and_faces() {
    let mut session = vault();
    let reply = send(&mut session, json!({ "say": "TRY 2" }));
    assert_eq!(reply["steps"][0]["command"], "try 2");
    let reply = send(&mut session, json!({ "faces": [1, 2] }));
    assert_eq!(
        reply["steps"][0]["happened"][0]["text"],
        "2d6 for listening (Guard): 1 2"
    );
    let reply = send(
        &mut session,
        json!({ "act": reply["choices"][3]["action"] }),
    );
    assert_eq!(reply["status"], json!({ "over": "opened" }));
    let reply = send(&mut session, json!({ "do": "undo" }));
    assert_eq!(reply["status"], json!({ "turn": { "player": 0 } }));
}

#[test]
fn a_line_of_chat_cannot_take_another_seat() {
    let mut session = vault();
    for line in ["as gm", r#"{"do": "log", "seat": "game-master"}"#] {
        let reply = session.send(&Message::typed(line).by(Seat::FIRST));
        assert!(reply.error.is_some(), "{line}");
        assert_eq!((reply.seat, reply.view), (Seat::FIRST, Value::Null));
    }
    assert_eq!(Message::typed("отмена"), Message::ask(Ask::Undo));
}

#[test]
fn a_bad_message_is_refused_in_json() {
    let mut session = vault();
    for (message, kind, cause) in [
        (
            json!({ "sya": "x" }),
            "not-understood",
            "did you mean `say`?",
        ),
        (json!([1]), "not-understood", "a message is a JSON object"),
        (
            json!({ "act": "x" }),
            "not-understood",
            "expected a whole number",
        ),
        (
            json!({ "act": 1, "do": "undo" }),
            "not-understood",
            "only one of",
        ),
        (
            json!({ "seat": { "player": 9 } }),
            "not-understood",
            "no player 10",
        ),
        (
            json!({ "act": 1, "seat": "game-master" }),
            "illegal",
            "turn of player 1",
        ),
        (json!({ "faces": [1] }), "dice", "would not be used"),
        (json!({ "do": "undo" }), "undo", "nothing to undo"),
    ] {
        let error = &send(&mut session, message)["error"];
        assert_eq!(error["kind"], kind);
        assert!(
            error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
    assert_eq!(session.save(), vault().save());
}

#[cfg(feature = "schema")]
#[test]
fn the_schemas_are_current_and_fit_real_messages() {
    use coldroll_game::schema;

    let [message, reply] = &schema::protocol()[..] else {
        panic!("the protocol has two schemas");
    };
    for schema in [message, reply] {
        let path = format!(
            "{}/schemas/{}",
            env!("CARGO_MANIFEST_DIR"),
            schema.file_name()
        );
        expect_test::expect_file![path].assert_eq(&schema.text());
    }
    let mut session = vault();
    for sent in [
        json!({ "say": "try 1" }),
        json!({ "faces": [9] }),
        json!({ "faces": [1, 1] }),
    ] {
        jsonschema::validate(&message.json, &sent).unwrap();
        jsonschema::validate(&reply.json, &send(&mut session, sent)).unwrap();
        let save = serde_json::from_str(&session.save()).unwrap();
        jsonschema::validate(&schema::save::<Vault>().json, &save).unwrap();
    }
}
