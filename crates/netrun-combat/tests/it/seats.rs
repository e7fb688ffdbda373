//! What rivals in one session may know of each other, and do to each other.

use netrun_combat::{
    AnySession, Ask, Lang, Message, Netrun, Scenario, Seat, Session, SessionError, Source,
    Standing, Status,
};

use crate::table::{HIT, MISS};

/// Two rivals on real dice. The one who goes first has jacked in and begun a Backdoor.
fn rivals() -> (Session<Netrun>, Seat, Seat) {
    let scenario = r#"
        architecture.floors = [{ holds = "password" }, { holds = "file" }]
        runners = [{ name = "Ada", side = "red" }, { name = "Bo", side = "blue" }]
    "#;
    let mut session =
        Session::start(Netrun::from_text(scenario).unwrap(), Source::RealDice).unwrap();
    for face in [9, 2] {
        if session.wanted().is_some() {
            session.give(&[face]).unwrap();
        }
    }
    let (ada, bo) = (Seat::Player(0), Seat::Player(1));
    assert_eq!(session.status(), Status::Turn(ada));
    let entered = session.enter(ada, "jack in; backdoor; down");
    assert_eq!((entered.accepted, entered.refusal), (2, None));
    assert_eq!(entered.untried, ["down"]);
    (session, ada, bo)
}

#[test]
fn a_rival_is_not_told_what_a_roll_is_for() {
    let (mut session, ada, bo) = rivals();
    assert_eq!(
        session.standing(ada).to_string(),
        "roll d10 for Backdoor (Ada)"
    );
    assert_eq!(session.standing(bo), Standing::Turn(Seat::GameMaster));

    let since = session.log().len();
    session.give_as(ada, &[7]).unwrap();
    let heard = |seat| -> String {
        session
            .told(since, seat, Lang::En)
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    assert!(heard(ada).starts_with("d10 for Backdoor (Ada): 7\n"));
    assert_eq!(heard(Seat::GameMaster), heard(ada));
    assert_eq!([heard(bo), heard(Seat::Player(2))], ["", ""]);
}

#[test]
fn a_player_cannot_undo_or_roll_for_a_rival() {
    let (mut session, ada, bo) = rivals();
    let before = session.save();
    assert_eq!(session.give_as(bo, &[1]), Err(SessionError::SecretRoll));
    assert_eq!(session.undo_as(bo), Err(SessionError::NotYours));
    for message in [Message::faces([1]), Message::ask(Ask::Undo)] {
        assert!(session.send(&message.by(bo)).error.is_some());
    }
    assert_eq!(session.save(), before);

    for seat in [ada, Seat::GameMaster] {
        assert_eq!(session.clone().undo_as(seat).unwrap().seat(), Some(ada));
    }
}

#[test]
fn a_player_rolls_their_slide_but_not_the_secret_meeting_after_it() {
    let text = "architecture.floors = [
                    { holds = 'file', ice = ['Bailiff'] },
                    { holds = 'file', ice = ['Bailiff'] },
                ]
                runners = [{}, { name = 'Bo', side = 'them' }]";
    let mut session = Session::start(Netrun::from_text(text).unwrap(), Source::RealDice).unwrap();
    session.give(&[9, 2]).unwrap();
    session.say(Seat::FIRST, "jack in").unwrap();
    session.give(&MISS).unwrap();
    session.say(Seat::FIRST, "slide bailiff to 2").unwrap();

    let before = session.save();
    let refused = Err(SessionError::SecretRoll);
    assert_eq!(session.give_as(Seat::FIRST, &[HIT, MISS].concat()), refused);
    assert_eq!(session.save(), before);
    session.give_as(Seat::FIRST, &HIT).unwrap();
    assert_eq!(session.give_as(Seat::FIRST, &MISS), refused);
    session.give_as(Seat::GameMaster, &MISS[..1]).unwrap();
    let asked = session.standing(Seat::FIRST).to_string();
    assert_eq!(asked, "roll d10 for Speed (Runner)");
    assert_eq!(
        session.standing(Seat::Player(1)),
        Standing::Turn(Seat::GameMaster)
    );
    session.give_as(Seat::FIRST, &MISS[1..]).unwrap();
}

#[test]
fn a_choice_prints_as_a_command_that_can_be_typed() {
    let mut session = Session::start(Netrun::from_text("").unwrap(), Source::Seed(1)).unwrap();
    let choice = session.choices(Seat::FIRST, Lang::En).remove(0);
    assert_eq!(choice.to_string(), "jack-in");
    session.say(Seat::FIRST, &choice.command).unwrap();
    assert_eq!(session.last_action(), Some((Seat::FIRST, &choice.action)));
}
