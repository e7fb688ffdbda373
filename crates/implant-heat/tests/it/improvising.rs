//! The game master's changes to a game in play.

#[path = "../../../game/tests/support/improvising.rs"]
mod support;

use coldroll_game::Session;
use expect_test::expect_file;
use implant_heat::Tracker;
use serde_json::json;

use self::support::{GM, is_like_any_action, keeps_secrets, start, tell, transcript};
use crate::table::CREW;

const SCENARIO: &str = r#"
[[others]]
name = "Mira"
lifter = true
implants = ["neural-core", "conversion-port"]
[[devices]]
card = "field-terminal"
operator = "Mira"
"#;

#[test]
fn the_game_master_follows_players_who_do_the_unexpected() {
    let script = r#"
        gm> start; use arc-lance hit
        gm> add character Guard count=2 implants=combat-core, blade heat=3
        gm> add character Sniper hidden like=Guard 1
        gm> add device field-terminal operator=Sniper name=Scope
        gm> next; next
        gm> leak 20
        gm> set Guard 1 heat=2
        gm> set Owner heat=30
        gm> remove Guard 1
        gm> set Owner bonus=25
        gm> next; reveal Sniper
        gm> set Mira implants+=combat-core name=Mirra
        gm> hide Guard 2; next; reveal Guard 2
        gm> remove Mirra
        gm> set Field Terminal operator=Owner; remove Mirra
        gm> Owner: remove sonic-pulse
        gm> set game numbers.base_capacity=1
        gm> hide Owner
        0> set Owner heat=0
        0> roll d20 + 2
    "#;
    let told = transcript(&mut start::<Tracker>(SCENARIO), script);
    expect_file!["../golden/improvised.txt"].assert_eq(&told);
}

fn enter(session: &mut Session<Tracker>, line: &str) -> String {
    let told = tell(session, GM, line, GM);
    assert!(!told.contains("! "), "{line}: {told}");
    told
}

#[test]
fn one_who_is_hidden_comes_back_with_all_that_was_theirs() {
    let busy = "Mira: fit coolant-shot; Mira: use coolant-shot; start; next; use hawk-eye; \
        send freeze via Relay hit; send scorch on Vera; send ping on Drone delay 2; \
        leak 30 on Mira; redline; leak 30 on Terminal; dump; end";
    let dilemma = "start; next; work 7; send logic-bomb; set Mira locked";
    for (before, hide, reveal) in [
        (busy, "hide Mira", "reveal Mira"),
        (
            busy,
            "hide Terminal; hide Drone; hide Mira",
            "reveal Drone; reveal Mira; reveal Terminal",
        ),
        (
            busy,
            "hide Mira; add character Tom; set Mira name=Mo",
            "set Mo name=Mira; remove Tom; reveal Mira",
        ),
        (busy, "hide Drone", "reveal Drone"),
        (busy, "спрятать Mira", "раскрыть Mira"),
        (dilemma, "hide Mira", "reveal Mira"),
    ] {
        // The order of turns is the scene's, and one who comes back goes last in it.
        let theirs = |session: &Session<Tracker>| {
            let mut state = json!(session.snapshot());
            state["conflict"].take();
            state
        };
        let mut session = start::<Tracker>(CREW);
        enter(&mut session, before);
        let was = theirs(&session);
        enter(&mut session, hide);
        assert_ne!(theirs(&session)["queue"], was["queue"], "{hide}");
        let mut session = Session::<Tracker>::resume(&session.save()).unwrap();
        enter(&mut session, reveal);
        assert_eq!(theirs(&session), was, "{hide}");
        session.replay().unwrap();
    }
}

#[test]
fn one_who_is_hidden_may_be_changed() {
    let mut session = start::<Tracker>(CREW);
    enter(&mut session, "hide Mira; set Mira heat=30");
    assert!(enter(&mut session, "reveal Mira").contains("Mira overheats: Heat 30"));
}

#[test]
fn a_change_is_undone_saved_and_replayed_like_any_action() {
    is_like_any_action::<Tracker>(SCENARIO);
}

#[test]
fn nothing_that_is_hidden_reaches_a_player() {
    let secrets = |_: &_| {
        "add character Sniper hidden heat=40; add device field-terminal name=Scope hidden; \
         set Sniper body=5; add character Spotter hidden; remove Spotter; note wait for it"
            .into()
    };
    let probes = [
        "Sniper: check",
        "Snipr: check",
        "turn Scope",
        "reveal Sniper",
    ];
    keeps_secrets::<Tracker>(SCENARIO, secrets, true, &probes);
}
