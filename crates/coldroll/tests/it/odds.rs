//! `coldroll odds`.

use expect_test::expect;
use serde_json::json;

use crate::run::{Ran, coldroll};

fn odds(args: &str) -> Ran {
    coldroll(
        &["odds"]
            .into_iter()
            .chain(args.split(' '))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn one_roll_gets_bars() {
    expect![[r#"
        2d3kh1
        mean 2.4444 (22/9), standard deviation 0.6849, median 3, range 1 to 3

        total   chance                                  exact
            1  11.111%  ██████                          1/9
            2  33.333%  ██████████████████              1/3
            3  55.556%  ██████████████████████████████  5/9
    "#]]
    .assert_eq(&odds("2d3kh1 --exact").text());
}

#[test]
fn several_rolls_stand_side_by_side() {
    expect![[r#"
             mean  deviation  median  range
        2d2     3     0.7071       3  2 to 4
        1d4   2.5      1.118       2  1 to 4

        The chance of at least each total:

        total      2d2                       1d4
            1     100%  ███████████████     100%  ███████████████
            2     100%  ███████████████  75.000%  ███████████▎
            3  75.000%  ███████████▎     50.000%  ███████▌
            4  25.000%  ███▊             25.000%  ███▊
    "#]]
    .assert_eq(&odds("2d2 1d4 --at-least").text());
}

#[test]
fn a_swept_test_gets_a_row_for_each_value() {
    let ran = odds("1d20+@bonus>=15 --sweep bonus=0..1,14");
    assert_eq!(ran.err, "");
    expect![[r#"
        1d20+@bonus >= 15: chance
        bonus    value
        0      30.000%  █████████
        1      35.000%  ██████████▌
        14        100%  ██████████████████████████████
    "#]]
    .assert_eq(&ran.text());
}

#[test]
fn a_spreadsheet_gets_every_total() {
    expect![[r#"
        total,2d2,2d2 exact,"1d{1,3,5}","1d{1,3,5} exact"
        1,0,0,0.3333333333333333,1/3
        2,0.25,1/4,0.3333333333333333,1/3
        3,0.75,3/4,0.6666666666666666,2/3
        4,1,1,0.6666666666666666,2/3
        5,1,1,1,1
    "#]]
    .assert_eq(&odds("2d2 1d{1,3,5} --at-most --exact --format csv").text());
    assert_eq!(odds("30d6 --format csv").text().lines().count(), 152);
}

#[test]
fn a_wide_roll_is_grouped_unless_all_is_asked_for() {
    assert!(odds("1d1000").text().contains("\n981 to 1000  2.000%"));
    assert!(odds("1d1000 --all").text().contains("\n 1000  0.100%"));
}

#[test]
fn json_has_an_object_for_each_distribution() {
    let results = odds("-1d2 (@n)d2 --sweep n=1..2 --at-least --format json").json();
    assert_eq!(results.len(), 3);
    assert_eq!(results[0]["mean_exact"], "-3/2");
    assert_eq!(results[2]["settings"], json!({ "n": 2 }));
    let three = json!({ "value": 3, "p": 0.5, "exact": "1/2", "at_least": 0.75 });
    assert_eq!(results[2]["outcomes"][1], three);
}

#[test]
fn an_open_ended_roll_owns_up_to_its_tail() {
    let results = odds("1d6! matches(2d6!) --format json").json();
    assert_eq!(
        (&results[0]["min"], &results[0]["max"]),
        (&json!(1), &json!(null))
    );
    assert_eq!(results[0]["mean_exact"], "21/5");
    assert_eq!(results[0]["outcomes"][5]["exact"], "1/36");
    assert_eq!(results[1]["outcomes"][5]["exact"], json!(null));
    for result in results {
        let tail = result["tail"].as_f64().unwrap();
        assert!(0.0 < tail && tail < 1e-12);
    }
    assert!(odds("1d6!").text().contains("1d6! is open-ended"));
}

#[test]
fn markdown_and_charts_are_printed() {
    assert!(
        odds("1d4 --format markdown")
            .text()
            .contains("| 4 | 25.000% |")
    );
    for args in ["3d6", "3d6 1d20 --at-least", "1d20>=@dr --sweep dr=10..14"] {
        let chart = odds(&format!("{args} --format svg")).text();
        assert!(chart.starts_with("<svg") && chart.contains('%'), "{args}");
    }
}

#[test]
fn refusals_name_the_way_out() {
    for (args, help) in [
        ("9999d9999kh5000", "--max-memory"),
        ("100d6 --max-work 1e3", "--max-work"),
        ("1000d6 --max-memory 2 --format json", "--max-memory"),
        ("1d6/(1d2-1)", "division by zero"),
        ("1d6! --tail 0", "above 0 and below 1"),
        ("1d6+@a", "--set a=N"),
        ("1d6 --sweep a=1..3", "no @a"),
        ("1d6+@a --sweep a=1..3:0", "not a range"),
        ("1d6+@a --sweep a=x", "whole number"),
        ("1d6+@a --sweep a=1..9999999999", "limit of 10000"),
        ("1d6+@a --sweep a=1..1001", "at most 1000"),
        ("--at-leest 1d6", "no option --at-leest"),
    ] {
        let message = odds(args).refusal();
        assert!(message.contains(help), "{args}: {message}");
    }
}

#[test]
fn a_count_that_no_die_can_meet_is_refused_with_both_spellings() {
    let message = odds("2d6>=7").refusal();
    assert!(message.contains("2d6>=7") && message.contains("2d6 >= 7"));
}

#[test]
fn a_rules_file_needs_no_ending_and_unquoted_dice_get_advice() {
    let desk = crate::run::Desk::new();
    desk.write("heist.roll", "return roll('d4')");
    assert!(desk.run(&["odds", "heist"]).text().contains("mean 2.5"));
    assert!(
        desk.run(&["odds", "2d6", "+", "3"])
            .refusal()
            .contains("quotes")
    );
}
