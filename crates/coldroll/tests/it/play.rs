//! `play`, `resume` and `replay`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::run::{Desk, coldroll};

const SAVED: [&str; 6] = ["play", "run", "--seed", "3", "--save", "game.json"];

#[test]
fn a_person_plays_on_real_dice() {
    let typed = "6 6 1\nhint\npush\n1,1\n2\nundo\n2\n6 3 4\nsave\n";
    let transcript = Desk::new()
        .pipe(&["play", "run", "--real-dice"], typed)
        .text();
    expect_test::expect_file!["../golden/run-on-real-dice.txt"].assert_eq(&transcript);
}

#[test]
fn a_secret_roll_is_made_by_whoever_runs_the_table() {
    let play = |typed: &str| {
        let (secret, roll) = ("--set=readings.secret_roll=true", "--set=hacking_roll=d20");
        Desk::new().pipe(&["play", "stream", "--real-dice", secret, roll], typed)
    };
    assert_eq!(play("strm_open\n12\nlog_kill\n").err, "");
    assert!(
        play("as 1\nstrm_open\n12\n")
            .err
            .contains("the game master's to make")
    );
}

const WARDEN: &str =
    "--set=runners=[{name='Ada',reflexes=20},{name='Warden',side='architecture',reflexes=0}]";

#[test]
fn an_intruder_is_not_told_of_an_unseen_defender_or_the_seed() {
    let play = |more: &[&str], typed: &str| {
        let ran = Desk::new().pipe(
            &[&["play", "netrun", "--seed=4711", WARDEN], more].concat(),
            typed,
        );
        ran.out + &ran.err
    };
    for seen in [
        play(&["--as=1"], "end\nlook\nlog\nhint\nend\nas wardn\n"),
        play(&["--as=1", "--format=json"], "end\nlog\nend\n"),
        play(
            &["--format=json"],
            "{\"seat\":{\"player\":0},\"say\":\"end\"}\n{}\nlook\n",
        ),
        play(&[], "end\n"),
    ] {
        for secret in ["Warden", "4711", "\"player\":1"] {
            assert!(!seen.contains(secret), "{secret} is in {seen}");
        }
    }
    assert!(play(&["--as=1"], "end\n").ends_with("Turn: the game master\n"));
    assert!(play(&["--as=gm"], "").contains("Seed 4711."));
    assert!(play(&[], "end\njack in\n").contains("Warden jacks in."));
}

#[test]
fn a_second_game_on_one_save_is_refused() {
    let desk = Desk::new();
    desk.pipe(&SAVED, "").text();
    let mut first = desk
        .command(&["resume", "game.json", "--format=json"])
        .spawn()
        .unwrap();
    let mut input = first.stdin.take().unwrap();
    let mut replies = BufReader::new(first.stdout.take().unwrap()).lines();
    input.write_all(b"push\n").unwrap();
    assert_eq!(replies.by_ref().take(2).count(), 2);

    let saved = desk.read("game.json");
    for args in [
        &["resume", "game.json"][..],
        &[&SAVED[..], &["--force"]].concat(),
    ] {
        assert!(desk.pipe(args, "save\n").refusal().contains("in use"));
    }
    assert_eq!(desk.read("game.json"), saved);
    drop(input);
    first.wait().unwrap();
    desk.pipe(&["resume", "game.json"], "").text();
    assert!(
        desk.run(&["resume", "lost.json"])
            .refusal()
            .contains("cannot read lost.json")
    );
}

#[test]
fn a_long_game_appends_its_steps_and_a_kill_loses_none() {
    let long = [
        "play",
        "netrun",
        "--seed=1",
        "--save=game.json",
        "--format=json",
    ];
    let opening = "end;".repeat(2_000) + "\n";
    let (whole, killed) = (Desk::new(), Desk::new());
    whole
        .pipe(&long, format!("{opening}end\njack in\nundo\nend\nend\n"))
        .text();

    let mut child = killed.command(&long).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    write!(input, "{opening}end\njack in\nundo\nend\n").unwrap();
    let replies = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(replies.take(6).count(), 6);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(killed.read("game.json").lines().count(), 5);

    killed.run(&["check", "game.json"]).text();
    killed.pipe(&["resume", "game.json"], "end\n").text();
    assert!(killed.read("game.json") == whole.read("game.json"));
    assert_eq!(whole.read("game.json").lines().count(), 1);
}

#[test]
fn a_bot_gets_one_reply_for_each_line() {
    let lines = "{\"faces\": [6, 6, 1]}\n{\"do\": \"hint\"}\nnonsense\n{broken\npush\n6 3 3\n{\"say\": \"save\"}\n";
    let replies = Desk::new()
        .pipe(&["play", "run", "--real-dice", "--format", "json"], lines)
        .json();
    let refused: Vec<bool> = replies
        .iter()
        .map(|reply| !reply["error"].is_null())
        .collect();
    assert_eq!(
        refused,
        [false, false, false, true, true, false, false, false]
    );
    assert!(
        replies[2]["choices"][0]["value"]
            .as_f64()
            .is_some_and(|p| 0.9 < p && p < 1.0)
    );
    assert_eq!(replies[7]["status"], json!({ "over": "won" }));
    let schema = &coldroll(&["schema", "session-reply", "--format", "json"]).json()[0];
    for reply in &replies {
        jsonschema::validate(schema, reply).unwrap();
    }
}

#[test]
fn a_mistake_names_its_cause_and_leaves_the_save_alone() {
    let desk = Desk::new();
    desk.pipe(
        &["play", "run", "--real-dice", "--save", "game.json"],
        "6\n",
    )
    .text();
    let before = desk.read("game.json");
    for (line, cause) in [
        ("7", "a d6 cannot show 7"),
        ("1 2 3", "1 of the faces given would not be used"),
        ("push", "`push` is not a face"),
        ("as nobody", "there is no seat `nobody`"),
        ("undo", "nothing to undo"),
    ] {
        let ran = desk.pipe(&["resume", "game.json"], line);
        assert!(ran.err.contains(cause), "{ran:?}");
        assert_eq!(desk.read("game.json"), before);
    }
}

#[test]
fn a_resumed_game_goes_on_as_if_it_had_never_stopped() {
    let (whole, parted) = (Desk::new(), Desk::new());
    whole.pipe(&SAVED, "push\nsave\nundo\npush\n").text();
    parted.pipe(&SAVED, "push\nsave\n").text();
    parted.pipe(&["resume", "game.json"], "undo\npush\n").text();
    assert_eq!(parted.read("game.json"), whole.read("game.json"));
    assert!(
        parted
            .run(&["replay", "game.json"])
            .text()
            .contains("> push")
    );
}

#[test]
fn a_new_game_does_not_replace_a_save_unasked() {
    let desk = Desk::new();
    desk.write("game.json", "precious");
    assert!(
        desk.run(&SAVED)
            .refusal()
            .contains("game.json already exists")
    );
    assert!(
        desk.pipe(&["play", "run"], "write game.json")
            .err
            .contains("already exists")
    );
    assert_eq!(desk.read("game.json"), "precious");
    desk.run(&[&SAVED[..], &["--force"]].concat()).text();
    desk.run(&["check", "game.json"]).text();
}

#[test]
fn a_damaged_save_is_refused_and_kept() {
    let desk = Desk::new();
    desk.pipe(&SAVED, "push\n").text();
    let good = desk.read("game.json");
    let mut impossible: Value = serde_json::from_str(&good).unwrap();
    impossible["state"]["ice"] = json!(99);
    for (text, cause) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (impossible.to_string(), "state.ice"),
        (
            good.replace("\"version\":1", "\"version\":9"),
            "format versions up to 1",
        ),
        (String::new(), "does not say what it is"),
    ] {
        desk.write("game.json", &text);
        let message = desk.pipe(&["resume", "game.json"], "push\n").refusal();
        assert!(message.contains(cause), "{message}");
        assert_eq!(desk.read("game.json"), text);
    }
}

#[test]
fn replay_fails_on_edited_dice() {
    let desk = Desk::new();
    desk.pipe(&SAVED, "push\n").text();
    desk.write(
        "game.json",
        desk.read("game.json")
            .replacen("\"face\":6", "\"face\":3", 1),
    );
    let ran = desk.run(&["replay", "game.json"]);
    assert_eq!(
        (ran.status, ran.err.contains("does not replay at step 2")),
        (1, true)
    );
}

#[test]
fn a_kill_at_any_moment_leaves_a_good_save() {
    for replies in [1, 7, 20] {
        let desk = Desk::new();
        let mut child = desk
            .command(&[&SAVED[..], &["--format", "json"]].concat())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        input
            .write_all("push\nundo\n".repeat(500).as_bytes())
            .unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(output.by_ref().take(replies).count(), replies);
        child.kill().unwrap();
        child.wait().unwrap();
        desk.run(&["replay", "game.json"]).text();
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let mut child = desk.command(&["play", "run"]).spawn().unwrap();
    drop(child.stdout.take());
    // The program may have noticed already.
    let _ = child.stdin.take().unwrap().write_all(b"look\nlook\n");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_person_rolls_on_any_file_and_a_bot_only_on_those_given() {
    let desk = Desk::new();
    desk.write("loot.txt", "a gem\n");
    desk.write("diary.txt", "a secret\n");
    let typed = "roll on loot.txt\nroll on diary.txt\n";
    let person = desk.pipe(&["play", "run", "--seed", "1"], typed).text();
    assert!(person.contains("a gem") && person.contains("a secret"));

    let bot = ["play", "run", "--tables", "loot.txt", "--format", "json"];
    let bot = desk.pipe(&bot, typed).text();
    assert!(bot.contains("a gem") && !bot.contains("a secret"));
}

#[test]
fn a_tables_flaws_are_told_once_in_play() {
    let desk = Desk::new();
    desk.write("loot.txt", "d2 Loot\n1 [[Gemz]]\n2 a rope\n");
    for args in [
        &["play", "run"][..],
        &["play", "run", "--tables", "loot.txt"],
    ] {
        let name = if args.len() > 2 { "loot" } else { "loot.txt" };
        let ran = desk.pipe(args, format!("roll on {name}\n").repeat(2));
        assert_eq!(ran.err.matches("\"Gemz\" is missing").count(), 1, "{ran:?}");
    }
}

#[test]
fn a_game_says_which_of_the_sample_cast_it_uses() {
    let opening = |args: &[&str]| {
        Desk::new()
            .pipe(&[&["play", "hacker"], args].concat(), "")
            .text()
    };
    assert!(
        opening(&["--set", "creatures=[]"]).contains("gives no `hacker`, `devices` of its own")
    );
    let own = [
        "--set=creatures=[]",
        "--set=devices=[]",
        "--set=hacker.hp=9",
    ];
    assert!(!opening(&own).contains("sample"));
}

#[test]
fn a_script_that_is_not_utf8_is_refused_and_a_bot_still_gets_its_reply() {
    let (desk, note) = (Desk::new(), b"note \xcf\xf0\xee\xe3\xee\xed\n");
    assert!(
        desk.pipe(&["play", "run"], note)
            .refusal()
            .contains("not UTF-8")
    );
    let replies = desk.pipe(&["play", "run", "--format", "json"], b"\xff\nlook\n");
    assert_eq!(replies.json().len(), 3);
}
