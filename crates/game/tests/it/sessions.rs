use coldroll_game::{FileKind, Move, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::vault::{Event, Vault};

const THIEF: Seat = Seat::FIRST;

/// A vault whose code is 4, on real dice.
pub fn vault() -> Session<Vault> {
    let mut session = Session::start(Vault::from_text("").unwrap(), Source::RealDice).unwrap();
    session.give(&[4]).unwrap();
    session
}

fn deaf_guard(seed: u64) -> Session<Vault> {
    Session::start(
        Vault::from_text("hears_on = 13").unwrap(),
        Source::Seed(seed),
    )
    .unwrap()
}

fn edited(session: &Session<Vault>, pointer: &str, value: Value) -> String {
    let mut save: Value = serde_json::from_str(&session.save()).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    save.to_string()
}

#[test]
fn an_action_commits_before_the_next_step_asks_for_dice() {
    let mut session = vault();
    let steps = session.act(THIEF, 1).unwrap();
    assert!(steps[0].events().eq(&[Event::Wrong]));
    assert_eq!(
        session.wanted().unwrap().to_string(),
        "roll 2d6 for listening (Guard)"
    );
    assert_eq!(session.give(&[6]).unwrap(), []);
    assert_eq!(
        session.wanted().unwrap().to_string(),
        "die 2 of 2d6 for listening (Guard): a d6"
    );
    session.give(&[4]).unwrap();
    assert_eq!(session.status(), Status::Over(Ending::new("caught")));
}

#[test]
fn each_refusal_names_its_cause_and_changes_nothing() {
    type Call = fn(&mut Session<Vault>) -> String;
    let mut session = vault();
    let refuses = |session: &mut Session<Vault>, call: Call, message: &str| {
        let before = session.save();
        assert_eq!(call(session), message);
        assert_eq!(session.save(), before);
    };
    let s = &mut session;
    refuses(
        s,
        |s| s.act(Seat::GameMaster, 1).unwrap_err().to_string(),
        "it is the turn of player 1",
    );
    refuses(
        s,
        |s| s.say(Seat::Player(1), "try 1").unwrap_err().to_string(),
        "this game has no player 2",
    );
    refuses(
        s,
        |s| s.say(THIEF, "tyr 2").unwrap_err().to_string(),
        "there is no choice `tyr 2`; did you mean `try 2`?",
    );
    refuses(
        s,
        |s| s.undo().unwrap_err().to_string(),
        "there is nothing to undo",
    );
    refuses(
        s,
        |s| s.give(&[1]).unwrap_err().to_string(),
        "1 of the faces given would not be used",
    );
    s.act(THIEF, 1).unwrap();
    refuses(
        s,
        |s| s.give(&[1, 7]).unwrap_err().to_string(),
        "a d6 cannot show 7: its faces are 1 to 6",
    );
    refuses(
        s,
        |s| s.give(&[1, 1, 1]).unwrap_err().to_string(),
        "1 of the faces given would not be used",
    );
    refuses(
        s,
        |s| s.act(THIEF, 4).unwrap_err().to_string(),
        "a roll is waiting for its dice: give the faces, or undo",
    );
    s.give(&[6, 6]).unwrap();
    refuses(
        s,
        |s| s.act(THIEF, 4).unwrap_err().to_string(),
        "the game is over: caught",
    );
}

#[test]
fn endless_automatic_steps_are_an_error() {
    let mut session = vault();
    session.set_step_limit(0);
    assert!(matches!(
        session.act(THIEF, 1),
        Err(SessionError::Endless { steps: 0, .. })
    ));
    assert_eq!(session.log().len(), 1);
}

#[test]
fn undo_takes_back_the_state_but_not_the_generator() {
    let mut session = deaf_guard(1);
    let guess = |session: &mut Session<Vault>| {
        let faces: Vec<u32> = session.act(THIEF, 0).unwrap()[1].faces().collect();
        assert_eq!(
            session.undo(),
            Ok(Move::Act {
                seat: THIEF,
                action: 0
            })
        );
        assert_eq!(session.log().len(), 1);
        faces
    };
    let mut dice = Seeded::new(1);
    let faces = [(); 5].map(|()| dice.die(dice::Sides::D6).unwrap());
    assert_eq!(
        [guess(&mut session), guess(&mut session)].concat(),
        faces[1..]
    );
}

#[test]
fn a_save_keeps_a_roll_that_is_half_given() {
    let mut session = vault();
    session.act(THIEF, 1).unwrap();
    session.give(&[6]).unwrap();
    let mut resumed = Session::<Vault>::resume(&session.save()).unwrap();
    assert_eq!(resumed.wanted(), session.wanted());
    assert!(resumed.give(&[3]).unwrap()[0].events().eq(&[Event::Quiet]));
}

#[test]
fn a_save_keeps_a_start_that_waits_for_dice() {
    let session = Session::start(Vault::from_text("").unwrap(), Source::RealDice).unwrap();
    let resumed = Session::<Vault>::resume(&session.save()).unwrap();
    assert_eq!(
        (resumed.state().is_none(), resumed.wanted()),
        (true, session.wanted())
    );
}

#[test]
fn a_damaged_save_names_its_damage() {
    let session = deaf_guard(1);
    let error = |text: &str| Session::<Vault>::resume(text).unwrap_err().to_string();
    for (pointer, value, message) in [
        (
            "/state/code",
            json!(9),
            "state.code: 9 is not between 1 and 6",
        ),
        (
            "/state",
            json!(null),
            "state: a game that has started needs both its state and its log",
        ),
        (
            "/setup/hears_on",
            json!(1),
            "setup.hears_on: 1 is not between 2 and 13",
        ),
        (
            "/save",
            json!("run"),
            "line 1: save: this is for `run`, not `vault`",
        ),
        (
            "/version",
            json!(2),
            "line 1: version: this release reads format versions up to 1, not 2",
        ),
        (
            "/generator/state",
            json!("00"),
            "line 1: generator.state: a generator is 64 hexadecimal digits, not all 0",
        ),
    ] {
        assert_eq!(error(&edited(&session, pointer, value)), message);
    }
    assert_eq!(
        error(&session.save()[..40]),
        "line 1: the text ends too soon: it may have been cut short"
    );
}

#[test]
fn a_save_opens_after_its_rules_change_and_replay_says_where() {
    let mut session = vault();
    session.act(THIEF, 1).unwrap();
    session.give(&[4, 4]).unwrap();
    let changed = edited(&session, "/setup/hears_on", json!(8));
    let mut resumed = Session::<Vault>::resume(&changed).unwrap();
    assert_eq!(
        resumed.replay().unwrap_err().to_string(),
        "the log does not replay at step 3: the same dice give other events",
    );
    resumed.act(THIEF, 4).unwrap();
    assert_eq!(resumed.status(), Status::Over(Ending::new("opened")));
}

#[test]
fn replay_notices_an_edited_state() {
    let resumed = Session::<Vault>::resume(&edited(&vault(), "/state/code", json!(5))).unwrap();
    assert_eq!(resumed.replay().unwrap_err().agreed, 1);
}

#[test]
fn a_session_that_keeps_its_last_steps_plays_on_alike() {
    let (mut whole, mut short) = (deaf_guard(1), deaf_guard(1));
    for _ in 0..50 {
        whole.act(THIEF, 0).unwrap();
        short.act(THIEF, 0).unwrap();
        short.keep_last(4).unwrap();
        short = Session::resume(&short.save()).unwrap();
    }
    assert_eq!(short.log(), &whole.log()[97..]);
    assert_eq!(
        short.told(99, THIEF, Lang::En),
        whole.told(99, THIEF, Lang::En)
    );
    assert_eq!(short.events(99, THIEF), whole.events(99, THIEF));
    assert_eq!(short.replay(), Ok(()));
    let undone = [(); 3].map(|()| short.undo());
    assert_eq!(
        undone,
        [
            Ok(Move::Act {
                seat: THIEF,
                action: 0
            }),
            Ok(Move::Act {
                seat: THIEF,
                action: 0
            }),
            Err(SessionError::NothingToUndo)
        ]
    );
}

#[test]
fn a_snapshot_takes_up_the_automatic_step_that_was_due() {
    let mut session = vault();
    session.act(THIEF, 1).unwrap();
    let (game, snapshot) = (Vault::from_text("").unwrap(), session.snapshot().unwrap());
    let resumed = Session::from_snapshot(game, snapshot, Source::RealDice).unwrap();
    let resumed = Session::<Vault>::resume(&resumed.save()).unwrap();
    assert_eq!((resumed.wanted(), resumed.steps()), (session.wanted(), 0));
}

#[test]
fn a_change_is_as_long_in_a_long_game_as_in_a_short_one() {
    let mut session = deaf_guard(1);
    let lengths = [(); 300].map(|()| {
        session.act(THIEF, 0).unwrap();
        session.save_changes().unwrap().len()
    });
    assert!(lengths[299] <= lengths[1] + 2, "{lengths:?}");
    assert_eq!(session.save_changes(), None);
}

#[test]
fn changes_that_are_cut_short_anywhere_lose_only_the_last() {
    let mut session = deaf_guard(1);
    let mut stored = session.save() + "\n";
    for _ in 0..3 {
        let (before, whole) = (session.save(), stored.len());
        session.act(THIEF, 0).unwrap();
        stored.extend(session.save_changes());
        for end in whole..stored.len() - 1 {
            assert_eq!(
                Session::<Vault>::resume(&stored[..end]).unwrap().save(),
                before
            );
        }
    }
    assert_eq!(FileKind::of(&stored), Ok(FileKind::Save("vault".into())));

    let mut lines: Vec<&str> = stored.split_inclusive('\n').collect();
    lines.remove(2);
    assert_eq!(
        Session::<Vault>::resume(&lines.concat())
            .unwrap_err()
            .to_string(),
        "line 3 of the save is damaged: it does not follow from the lines before it"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 64,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_save_with_its_changes_is_the_session(calls in prop::collection::vec((0..6usize, any::<bool>()), 0..24)) {
        let mut session = deaf_guard(1);
        let mut stored = session.save() + "\n";
        for (call, is_stored) in calls {
            match call {
                0 => _ = session.undo(),
                1 => session.keep_last(0).unwrap(),
                2 => session.keep_last(3).unwrap(),
                _ => _ = session.act(THIEF, 0).unwrap(),
            }
            if is_stored {
                stored.extend(session.save_changes());
                prop_assert_eq!(Session::<Vault>::resume(&stored).unwrap().save(), session.save());
            }
        }
    }

    #[test]
    fn saving_after_every_call_changes_nothing(seed: u64, calls in prop::collection::vec(0..9u32, 0..12)) {
        let (mut kept, mut saved) = (deaf_guard(seed), deaf_guard(seed));
        for call in calls {
            for session in [&mut kept, &mut saved] {
                let _ = if call > 6 { session.undo().map(drop) } else { session.act(THIEF, call).map(drop) };
            }
            saved = Session::resume(&saved.save()).unwrap();
        }
        prop_assert_eq!(saved.save(), kept.save());
        prop_assert_eq!(saved.replay(), Ok(()));
    }
}
