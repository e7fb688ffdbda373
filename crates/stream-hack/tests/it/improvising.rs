//! The game master's changes to a game in play.

#[path = "../../../game/tests/support/improvising.rs"]
mod support;

use expect_test::expect_file;
use stream_hack::Terminal;

use self::support::{is_like_any_action, keeps_secrets, start, transcript};

const SCENARIO: &str = r#""#;

#[test]
fn the_game_master_follows_players_who_do_the_unexpected() {
    let script = r#"
        gm> add target Guard's arm infected ice=military vital secrets=vital
        gm> add target camera count=2 hidden hardline
        0> infect camera-1
        0> strm_open guards-arm; trap
        gm> set guards-arm trace_in=2 log+="23:58 Baton drawn, and put away."
        0> log_dump
        gm> reveal guards-arm vital; reveal camera 1
        gm> set guards-arm ice=consumer
        gm> hide heart; set lobby infected
        gm> set hacker hacking+=2 cyberware=optics, skull jack
        gm> set game costs.dump=d4 hacking_roll=2d10 + @hacking
        gm> remove guards-arm
        0> strm_open camera-1
        0> infect camera-1; strm_open camera-1
        0> note the camera faces the lift; we go at dawn
        gm> note they have not noticed the second camera
        gm> roll aloud 2d6
        0> show SH-07
        0> remove eye
        gm> set eye colour=blue
        gm> set eye ice=blakc
        gm> hide eye log
    "#;
    let told = transcript(&mut start::<Terminal>(SCENARIO), script);
    expect_file!["../golden/improvised.txt"].assert_eq(&told);
}

#[test]
fn a_change_is_undone_saved_and_replayed_like_any_action() {
    is_like_any_action::<Terminal>(SCENARIO);
}

#[test]
fn nothing_that_is_hidden_reaches_a_player() {
    let secrets = |_: &_| {
        "add target liver hidden infected vital; add target lung hidden; set liver ice=black; \
         remove lung; set heart backup; set eye log+=x; set eye log-=x; note the liver is a trap"
            .into()
    };
    let probes = [
        "switch liver",
        "switch livr",
        "strm_open liver",
        "infect lung",
        "reveal liver",
    ];
    keeps_secrets::<Terminal>(SCENARIO, secrets, true, &probes);
}

#[test]
fn a_secret_key_cannot_be_told_from_its_absence() {
    let scenario = "[[targets]]\nid = 'pump'\ninfected = true\nsecrets = ['vital', 'description']";
    let secrets = |_: &_| "set pump vital description=Keeps him alive".into();
    keeps_secrets::<Terminal>(scenario, secrets, true, &["hide pump"]);
}
