//! The views of `odds`, and the options that mean the same for every subject.

use expect_test::expect;
use serde_json::json;

use crate::{ask, refusal, results, text};

#[test]
fn a_statistic_stands_against_a_setting_for_each_subject() {
    let subjects = ["sword: (1d20 >= @ac) * 1d8", "missile: 1d4+1"];
    let response = ask(json!({ "odds": { "subjects": subjects, "sweep": ["ac=11..21:5"] } }));
    expect![[r#"
        Compared: mean
        ac  sword  missile
        11   2.25      3.5
        16  1.125      3.5
        21      0      3.5

        `all` shows every distribution.
    "#]]
    .assert_eq(&text(&response));
    assert_eq!(response.results.len(), 4, "the missile is worked out once");
}

#[test]
fn each_statistic_has_its_known_value() {
    for (stat, value) in [
        ("mean", 7.0),
        ("deviation", (35.0_f64 / 6.0).sqrt()),
        ("median", 7.0),
        ("percentile=90", 10.0),
        ("min", 2.0),
        ("max", 12.0),
        ("at-least=10", 1.0 / 6.0),
        ("at-most=3", 1.0 / 12.0),
        ("exactly=12", 1.0 / 36.0),
    ] {
        let response = ask(json!({ "odds": { "subjects": ["2d6"], "view": { "stat": stat } } }));
        let found = results(&response)[0]["statistic"]["value"]
            .as_f64()
            .unwrap();
        assert!((found - value).abs() < 1e-12, "{stat} is {found}");
    }
    let of = |subject, stat| json!({ "odds": { "subjects": [subject], "view": { "stat": stat } } });
    assert!(refusal(of("1d6!", "max")).contains("open-ended"));
    assert!(refusal(of("run", "mean")).contains("exactly=OUTCOME"));
    assert!(refusal(of("run", "exactly=wno")).contains("did you mean `won`"));
    assert!(refusal(of("2d6", "maen")).contains("did you mean `mean`"));
}

#[test]
fn distributions_are_summarised_transposed_and_set_against_each_other() {
    let laid_out = |layout| {
        let view = json!({ "layout": layout });
        text(&ask(
            json!({ "odds": { "subjects": ["pair: 2d2", "1d4"], "view": view } }),
        ))
    };
    expect![[r#"
              mean  deviation  25%  median  75%  range
        pair     3     0.7071    2       3    3  2 to 4
        1d4    2.5      1.118    1       2    3  1 to 4
    "#]]
    .assert_eq(&laid_out("summary"));
    expect![[r#"
        chance        1        2        3        4
        pair         0%  25.000%  50.000%  25.000%
        1d4     25.000%  25.000%  25.000%  25.000%
    "#]]
    .assert_eq(&laid_out("transposed"));
    expect![[r#"
        roll  against    beats     ties    loses
        pair  1d4      50.000%  25.000%  25.000%
    "#]]
    .assert_eq(&laid_out("versus"));
}

#[test]
fn a_contest_has_its_exact_chances_at_each_setting() {
    let question = json!({
        "subjects": ["1d6+@b", "1d6"], "sweep": ["b=0,1"], "view": { "layout": "versus" },
    });
    let pairs = results(&ask(json!({ "odds": question })));
    let exact =
        |pair: usize| ["beats", "ties", "loses"].map(|key| pairs[pair][key]["exact"].clone());
    assert_eq!(exact(0), ["5/12", "1/6", "5/12"]);
    assert_eq!(exact(1), ["7/12", "5/36", "5/18"]);
}

#[test]
fn settings_sweeps_trends_and_tuning_work_on_dice_and_games_under_every_method() {
    for (subject, set, key, stat) in [
        ("1d20+@b >= @dc", "b=2", "dc=6..18:6", None),
        (
            "run",
            "deck=plus",
            "nodes_needed=2..6:2",
            Some("exactly=won"),
        ),
        ("run", "deck=plus", "nodes_needed=2..6:2", None),
    ] {
        let mut middle = None;
        for method in ["solve", "odds", "simulate"] {
            let mut question = json!({ "subjects": [subject], "set": [set], "sweep": [key] });
            if method == "odds" {
                question["view"] = json!({ "stat": stat });
            } else if method == "simulate" {
                question["trials"] = json!({ "count": 4000 });
            }
            for (trend, reversals) in [("strictly-decreasing", 0), ("increasing", 2)] {
                question["expect"] = json!([trend]);
                let response = ask(json!({ method: question }));
                assert_eq!(
                    response.unmet.len(),
                    reversals,
                    "{method} {subject} {trend}"
                );
                middle.get_or_insert(results(&response)[1].clone());
            }
            let middle = middle.as_ref().unwrap();
            (question["sweep"], question["expect"]) = (json!([]), json!([]));
            question["tune"] = json!({ "vary": key, "target": middle["value"] });
            let tuned = results(&ask(json!({ method: question })));
            assert_eq!(
                tuned[0]["settings"], middle["settings"],
                "{method} {subject}"
            );
        }
    }
}

#[test]
fn a_target_that_is_missed_only_by_rounding_is_reached() {
    let file = json!({ "file": "t.roll", "text": "N = 1\nreturn roll('d2!') > N" });
    let tune = json!({ "vary": "N=1..3", "target": 0.5 });
    let response = ask(json!({ "solve": { "subjects": [file], "tune": tune } }));
    assert_eq!(response.warnings, []);
}

#[test]
fn a_key_goes_to_the_subjects_that_have_it() {
    let question = json!({ "subjects": ["run", "1d6 >= @n"], "set": ["n=4", "nodes_needed=2"] });
    let found = results(&ask(json!({ "solve": question })));
    assert!((found[0]["value"].as_f64().unwrap() - 0.97634).abs() < 1e-5);
    assert_eq!(found[1]["value"], 0.5);
    let slip = json!({ "subjects": ["run", "1d6"], "sweep": ["nodes_neded=2,3"] });
    assert!(refusal(json!({ "solve": slip })).contains("did you mean `nodes_needed`"));
}

#[test]
fn a_games_endings_and_measures_are_distributions() {
    let endings = ask(json!({ "odds": { "subjects": ["run"] } }));
    expect![[r#"
        run with best play
        outcome   chance
        won      91.639%  ██████████████████████████████
        booted    8.361%  ██▊
    "#]]
    .assert_eq(&text(&endings));
    assert_eq!(results(&endings)[0]["mean"], json!(null));
    let question = json!({ "subjects": ["run"], "view": { "of": "attempts" } });
    let attempts = &results(&ask(json!({ "odds": question })))[0];
    assert!((attempts["mean"].as_f64().unwrap() - 2.6865).abs() < 1e-4);
    assert_eq!(
        (&attempts["max"], &attempts["tail"]),
        (&json!(4), &json!(0.0))
    );
}

#[test]
fn a_count_that_no_die_can_meet_is_refused_at_any_setting() {
    for method in ["odds", "solve", "simulate"] {
        let question = json!({ "subjects": ["2d6>=@t"], "sweep": ["t=2..12"] });
        assert!(refusal(json!({ method: question })).contains("2d6 >= 7"));
    }
}

#[test]
fn a_test_is_not_warned_of_for_what_a_swept_name_makes_of_it() {
    let warnings = |subject, sweep| {
        let question = json!({ "subjects": [subject], "sweep": [sweep] });
        ask(json!({ "odds": question })).warnings.len()
    };
    assert_eq!(warnings("1d20+@b >= 15", "b=4..20"), 0);
    assert_eq!(warnings("1d20+@b >= 5", "b=4..10"), 0);
    assert_eq!(warnings("(1d6 >= 0) + @b", "b=4..10"), 1);
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    for view in [
        json!({ "layout": "versus", "stat": "median" }),
        json!({ "layout": "summary", "reading": "at-least" }),
    ] {
        refusal(json!({ "odds": { "subjects": ["2d6", "1d12"], "view": view } }));
    }
    let contest = json!({
        "subjects": ["1d8", "1d6+@b"], "view": { "layout": "versus" },
        "sweep": ["b=0..2"], "expect": ["increasing"],
    });
    assert!(refusal(json!({ "odds": contest })).contains("as a test"));
}

#[test]
fn a_colon_in_a_label_or_a_comment_names_nothing() {
    for subject in ["1d6[fire: hot]", "1d6 # note: hot"] {
        let found = results(&ask(json!({ "odds": { "subjects": [subject] } })));
        assert_eq!(
            (&found[0]["name"], &found[0]["mean"]),
            (&json!(null), &json!(3.5))
        );
    }
}

#[test]
fn a_lone_test_is_told_and_drawn_as_a_chance() {
    let response = ask(json!({ "odds": { "subjects": ["1d20+5 >= 15"], "exact": true } }));
    assert!(text(&response).contains("chance 55.000% (11/20), where 1 is yes and 0 is no"));
    let chart = response.chart.unwrap();
    assert_eq!(chart.categories, ["yes", "no"]);
    assert_eq!(chart.series[0].points[0].y, 0.55);
}

#[test]
fn a_likely_slip_in_dice_or_their_settings_is_warned_of() {
    let warnings = |dice: &str, key: &str, value: &str| {
        let response = ask(json!({ "odds": { "subjects": [dice], key: [value] } }));
        let warnings = response.warnings.into_iter();
        warnings.map(|it| it.message).collect::<Vec<_>>()
    };
    assert!(warnings("3d6<=@skill", "sweep", "skill=3..18")[0].contains("tests each die"));
    assert!(warnings("d100<=@skill+20", "sweep", "skill=10,20")[0].contains("is 1 or 0"));
    assert_eq!(warnings("1d20", "set", "b=1"), ["there is no @b to set"]);
    assert_eq!(warnings("3d6<=@face", "sweep", "face=1..6"), [""; 0]);
    assert_eq!(warnings("1d20+@b >= 5", "sweep", "b=4..10"), [""; 0]);
    assert!(!refusal(json!({ "odds": { "subjects": ["4d6 drop lowest"] } })).contains("roll20"));
}
