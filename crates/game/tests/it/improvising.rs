//! Rolls and notes, which any seat may make in any game.

use coldroll_game::prelude::*;

use crate::{sessions::vault, vault::Vault};

const THIEF: Seat = Seat::FIRST;
const GM: Seat = Seat::GameMaster;

fn told(session: &Session<Vault>, since: usize, seat: Seat) -> String {
    let steps = session.told(since, seat, Lang::En);
    steps.iter().map(ToString::to_string).collect()
}

#[test]
fn the_game_master_rolls_real_dice_behind_the_screen_unless_aloud() {
    let mut session = vault();
    let since = session.steps();
    session.say(GM, "roll 2d6").unwrap();
    assert_eq!(session.standing(THIEF), Standing::Turn(GM));
    assert_eq!(session.give_as(THIEF, &[1]), Err(SessionError::SecretRoll));

    let mut session = Session::<Vault>::resume(&session.save()).unwrap();
    session.give_as(GM, &[3, 4]).unwrap();
    assert!(told(&session, since, GM).ends_with("2d6 = 7\n"));
    assert_eq!(told(&session, since, THIEF), "");

    session.say(GM, "roll aloud d4 + 1").unwrap();
    session.give_as(GM, &[2]).unwrap();
    assert!(told(&session, since, THIEF).ends_with("d4 + 1 = 3\n"));
    assert_eq!(session.replay(), Ok(()));
}

#[test]
fn a_note_runs_to_the_end_of_its_line_and_waits_for_no_dice() {
    let mut session = vault();
    session.say(THIEF, "try 6").unwrap();
    let (wanted, since) = (session.wanted().cloned(), session.steps());
    assert!(wanted.is_some());

    let entered = session.enter(THIEF, "note not six; try five");
    assert_eq!((entered.accepted, entered.refusal), (1, None));
    assert!(told(&session, since, GM).ends_with(": not six; try five\n"));
    assert_eq!(session.wanted(), wanted.as_ref());
    assert_eq!(session.say(THIEF, "roll d6"), Err(SessionError::DiceWanted));

    session.undo_as(THIEF).unwrap();
    assert_eq!(
        (session.steps(), session.wanted()),
        (since, wanted.as_ref())
    );
}

#[test]
fn a_bad_roll_or_note_is_refused_and_leaves_no_trace() {
    let mut session = Session::start(Vault::from_text("").unwrap(), Source::Seed(1)).unwrap();
    let (save, long) = (session.save(), format!("note {}", "a".repeat(2001)));
    for (command, reason) in [
        ("roll", "the form is `roll [aloud] DICE`"),
        ("roll 1001d6", "at most 1000 dice"),
        ("roll on loot", "no tables"),
        ("show CH-01", "no card or rule is called `CH-01`"),
        (&long, "1 to 2000 characters"),
        ("add guard", "there is no"),
    ] {
        let refusal = session.say(GM, command).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
        assert_eq!(session.save(), save);
    }
}
