//! The game master's changes to a game in play.

#[path = "../../../game/tests/support/improvising.rs"]
mod support;

use cyborg_hack::{Game, Hacker, Lang, Scenario, Seat, Session, Source, Status};
use expect_test::expect_file;

use self::support::{GM, is_like_any_action, keeps_secrets, start, tell, transcript};

const SCENARIO: &str = r#"
[[hacker]]
name = "Ada"
glitches = 2
[[hacker]]
name = "Bo"
deck = "basic"
apps = ["Black Mirror", "Buzzkill", "NetPeep"]
"#;

#[test]
fn the_game_master_follows_players_who_do_the_unexpected() {
    let script = r#"
        0> jack in
        0> jack out
        1> jack in
        gm> add creature thug count=2 damage=d4 cybertech=piston arm, wired reflexes
        gm> add creature sniper hidden place=roof like=guard
        gm> set door locked=no; set Bo credits+=500 apps+=Domino
        gm> strike sniper on Ada
        gm> set rival side=friend
        0> go vault
        gm> set guard place=vault; harm Ada 3
        gm> set Ada hp=1
        0> accept
        gm> reveal sniper; reveal guard cybertech; hide turret
        1> wait
        gm> remove thug 1; remove guard; remove thug 2
        gm> add hacker Cy apps=Buzzkill
        gm> remove Bo
        gm> heal Ada 5; set Ada place=garage
        gm> set game combat_dr=14
        gm> add creature rival
        gm> set door kind=light
        gm> set Cy agility=9
        gm> set rivl hp=2
        gm> add monster
    "#;
    let told = transcript(&mut start::<Hacker>(SCENARIO), script);
    expect_file!["../golden/improvised.txt"].assert_eq(&told);
}

#[test]
fn a_phones_quotes_and_dashes_are_read_as_plain_ones() {
    let told = |line: &str| tell(&mut start::<Hacker>(SCENARIO), GM, line, GM);
    let plain = told(r#"add creature "Old; Tom" hp=3; set "Old; Tom" hp-=1"#);
    assert!(
        plain.contains("New: Old; Tom.") && !plain.contains('!'),
        "{plain}"
    );
    assert_eq!(
        told("add creature “Old; Tom” hp=3; set „Old; Tom“ hp–=1"),
        plain
    );
    assert!(told(r#"add creature "the “Boss”""#).contains("New: the “Boss”."));
}

#[test]
fn a_change_is_undone_saved_and_replayed_like_any_action() {
    is_like_any_action::<Hacker>(SCENARIO);
}

#[test]
fn nothing_that_is_hidden_reaches_a_player() {
    let secrets = |_: &_| {
        "add creature sniper hidden damage=d6 apps=Buzzkill cybertech=optics; \
         add creature spotter hidden place=roof; add device hatch hidden kind=door leads_to=cellar; \
         add device camera hidden kind=terminal; set sniper hp=3; remove camera; \
         note the sniper waits".into()
    };
    let probes = [
        "attack sniper",
        "attack snipr",
        "go roof",
        "go cellar",
        "use Buzzkill on sniper",
    ];
    keeps_secrets::<Hacker>(SCENARIO, secrets, true, &probes);
}

#[test]
fn a_count_makes_several_and_its_faults_are_reported_once() {
    let guards = "devices = []\n[[creatures]]\nname = 'guard'\ncount = 3\ncybertech = ['optics']\n";
    let view = start::<Hacker>(guards).view(GM).unwrap();
    let names: Vec<&str> = view.others.iter().map(|it| &*it.name).collect();
    assert_eq!(names, ["guard 1", "guard 2", "guard 3"]);

    let refusal = |text: String| Hacker::from_text(&text).unwrap_err().to_string();
    assert_eq!(
        refusal(format!("{guards}hp = 0")),
        "creatures.0.hp: 0 is not between 1 and 1000000"
    );
    assert_eq!(
        refusal(guards.replace('3', "4000000000")),
        "creatures: there may be 500 at the most, not 4000000000"
    );
}

#[test]
fn hackers_take_turns_with_their_own_means_until_all_are_down() {
    let (mut session, ada, bo) = (start::<Hacker>(SCENARIO), Seat::Player(0), Seat::Player(1));
    tell(&mut session, GM, "set Bo credits=7", GM);
    let credits = [ada, bo].map(|seat| session.view(seat).unwrap().credits);
    assert_eq!(credits, [2000, 7]);

    tell(&mut session, ada, "wait 3 rounds", GM);
    for _ in 0..3 {
        assert_eq!(session.status(), Status::Turn(bo));
        tell(&mut session, bo, "wait", GM);
    }
    assert_eq!(session.status(), Status::Turn(ada));
    tell(&mut session, GM, "set Ada hp=0", GM);
    assert_eq!(session.status(), Status::Turn(bo));
    tell(&mut session, GM, "set Bo hp=0", GM);
    assert_eq!(session.status(), Status::Over(cyborg_hack::DOWN));
    assert!(!session.game().has_seat(Seat::Player(2)));
}

#[test]
fn keys_are_read_however_they_are_typed() {
    let cast = |command: &str| {
        let mut session = start::<Hacker>("");
        session.say(GM, command).unwrap();
        session.cast(GM, Lang::En)
    };
    let plain = cast("add creature Old Tom side=friend hp=3 melee=true weapons=[\"axe\", \"saw\"]");
    for command in [
        "add creature Old Tom side friend hp 3 melee weapons axe, saw",
        "ADD Creature \"Old Tom\" Side = Friend  HP = 3 melee yes weapons=axe,saw",
        "добавить существо «Old Tom» сторона=союзник hp=3 ближний-бой оружие=axe, saw",
    ] {
        assert_eq!(cast(command), plain, "{command}");
    }
}

#[test]
fn a_word_that_may_mean_hidden_is_never_taken_for_part_of_a_name() {
    let mut session = start::<Hacker>("");
    for command in ["add hacker Mo hidden", "add creature ninja hiden"] {
        assert!(tell(&mut session, GM, command, Seat::FIRST).contains("has no key"));
    }
    let told = tell(
        &mut session,
        GM,
        "add creature Mr Melee hp=3, side=friend; add creature \"x;y\"",
        GM,
    );
    assert_eq!(told, "New: Mr Melee.\nNew: x;y.\n");
    let told = tell(&mut session, GM, "set guard name=Old Tom hp 20", GM);
    assert_eq!(
        told,
        "guard: hp 20 (was 8); max_hp 20 (was 8); name Old Tom (was guard).\n"
    );
}

#[test]
fn a_hack_that_waits_is_lost_with_its_sender_or_its_reach() {
    for change in [
        "set rival hp=0",
        "set rival apps=",
        "set hacker place=vault",
        "remove rival",
    ] {
        let mut session = Session::start(Hacker::from_text("").unwrap(), Source::Seed(4)).unwrap();
        session.enter(Seat::FIRST, "jack in; use Buzzkill on guard");
        assert!(session.view(GM).unwrap().question.is_some());
        session.say(GM, change).unwrap();
        let view = session.view(GM).unwrap();
        assert_eq!(
            (view.question, view.hacker.conditions),
            (None, vec![]),
            "{change}"
        );
    }
}
