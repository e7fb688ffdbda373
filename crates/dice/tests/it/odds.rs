//! Exact odds, against answers that were worked out by other means.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use dice::{Dialect, Dice, Distribution, Expr, Fault, Fraction, OddsLimits, Roll, Sides};

use crate::table_sized::{Sample, table_sized};

/// Reads `dialect: text`, or native text.
fn expr(text: &str) -> Expr {
    let (dialect, text) = text.split_once(": ").unwrap_or(("native", text));
    Expr::parse_in(text, dialect.parse::<Dialect>().unwrap()).unwrap()
}

#[track_caller]
fn odds(text: &str) -> Distribution {
    (expr(text).distribution_within(&OddsLimits::default()))
        .unwrap_or_else(|e| panic!("{text}: {e}"))
}

fn exactly(text: &str) -> Fraction {
    text.parse().unwrap()
}

#[test]
fn means_are_exact() {
    for (text, mean) in [
        ("4d6kh3", "15869/1296"),
        ("4d6dl1", "15869/1296"),
        ("2d20kh1", "553/40"),
        ("2d20kl", "287/40"),
        ("1000d6", "3500"),
        ("20d10kh10", "393214285667903797823/5000000000000000000"),
        (
            "100d20kh50",
            "24469081960407930982791645720238603647746788092297876316518136440252186146371360\
             975217328081426558564042588080425912660595388624019/3169126500570573503741758013\
             44000000000000000000000000000000000000000000000000000000000000000000000000000000\
             00000000000000000000",
        ),
        ("{3d12+4d10+5d8}kh5", "947713146061/23592960000"),
        ("{2d6, 1d12}kh1", "1223/144"),
        ("matches(10d10)", "274868911/100000000"),
        ("straight(10d10)", "19078060739/5000000000"),
        ("4dF", "0"),
        ("d%", "101/2"),
        ("d66", "77/2"),
        ("d(66)", "67/2"),
        ("2d{0,0,1,2}", "3/2"),
        ("(1d4)d6", "35/4"),
        ("0d6", "0"),
        ("-1d6", "-7/2"),
        ("1d1000", "1001/2"),
        ("10d10>=8", "3"),
        ("5d10>=8f1", "1"),
        ("5d10>=7>=10", "5/2"),
        ("3d6>3", "3/2"),
        ("2d6 >= 7", "7/12"),
        ("1d20+5>=15", "11/20"),
        ("2d6ro<3", "25/3"),
        ("1d6r1", "4"),
        ("4d6min2", "44/3"),
        ("6d4!o", "75/4"),
        ("4d6kh3kl1", "1253/432"),
        ("(3D6+30)*5", "405/2"),
        ("7/2+7/2", "7"),
        ("1d6/2", "3/2"),
        ("ceil(1d6/2)", "2"),
        ("2^3", "8"),
        ("2d4 × 1000", "5000"),
        ("1d6[fire]+2 # burn", "11/2"),
        ("let a = d6+1; (a > d10) + (a > d10)", "7/10"),
        ("roll20: 3d6>3", "2"),
        ("roll20: 1d6r<2", "9/2"),
        ("roll20: {3d20+5}>21", "3/4"),
        ("foundry: 1d6r<3", "25/6"),
        ("foundry: 1d66", "67/2"),
        ("foundry: 1d20cs<=(10+5)", "3/4"),
        ("avrae: 3d6>3", "215/216"),
        ("avrae: 1d%", "45"),
        ("avrae: 4d6k>4", "22/3"),
        ("1d6!", "21/5"),
        ("1d6!p", "4"),
        ("8d6!", "168/5"),
        ("3d6!!", "63/5"),
        ("1d6!*1d4-2", "17/2"),
        ("(1d4!)d6", "35/3"),
        ("1d6!-1d8!", "-33/35"),
        ("foundry: 5d10x>=9cs>=8", "15/8"),
    ] {
        assert_eq!(odds(text).mean_exact(), Some(exactly(mean)), "{text}");
    }
}

#[test]
fn dice_can_explode_and_then_drop() {
    assert!((odds("4d3!dl1").mean() - 10.9375).abs() < 1e-9);
}

#[test]
fn chances_of_at_least_a_total_are_exact() {
    for (text, floor, chance) in [
        (
            "let a = d10; if a == 10 then a + d10 else if a == 1 then a - d10 else a",
            12,
            "9/100",
        ),
        ("1d8!", 10, "7/64"),
        ("max(d8!, d6!)", 8, "71/288"),
        ("{d8!, d6!}kh1", 8, "71/288"),
        ("6d10!!kh3", 25, "12893877/25000000"),
    ] {
        assert_eq!(odds(text).at_least(&floor), exactly(chance), "{text}");
    }
}

#[test]
fn an_open_ended_roll_lists_exact_odds_until_the_tail_is_small() {
    for text in [
        "1d6!",
        "-3d6!",
        "20d6!",
        "5d10!!kh2",
        "4d6!dl1",
        "1d6!+1d300",
        "6d6kh3!",
    ] {
        let odds = odds(text);
        let tail = odds.tail().to_f64();
        assert!(
            odds.is_exact() && 0.0 < tail && tail < 1e-12,
            "{text}: {tail}"
        );

        // Following the roll much further changes nothing that was listed.
        let limits = OddsLimits::default().with_tail(1e-18);
        let further = expr(text).distribution_within(&limits).unwrap();
        assert!(further.tail().to_f64() < 1e-18, "{text}");
        for (total, chance) in odds.iter() {
            assert_eq!(further.probability(total), chance, "{text} at {total}");
        }
    }
}

#[test]
fn exact_moments_agree_with_the_listed_outcomes() {
    for text in [
        "4d6!",
        "2d6!p",
        "1d6!*1d4",
        "3d6!-1d4!",
        "(1d4!)d4",
        "5d10!10>=8f1",
        "3d6kh2!",
        "2d{-1,1,2}!<>1",
    ] {
        let odds = odds(text);
        // A map forgets all that is known of the tail.
        let listed = odds.map(|&total| total);
        assert_eq!(listed.variance_exact(), None);
        let variance = odds.variance_exact().unwrap().to_f64();
        assert!((odds.mean() - listed.mean()).abs() < 1e-8, "{text}");
        assert!((variance - listed.variance()).abs() < 1e-6, "{text}");
    }
    assert_eq!(odds("1d6!").variance_exact(), Some(exactly("266/25")));
    for text in ["1d6!/2", "max(d8!, d6!)", "let a = d6!; a*a"] {
        assert_eq!(odds(text).mean_exact(), None, "{text}");
    }
}

#[test]
fn a_bounded_question_about_endless_dice_has_no_tail() {
    for (text, total, chance) in [
        ("1d6! >= 8", 1, "5/36"),
        ("min(1d6!, 10)", 10, "1/12"),
        ("1d6!kh2", 12, "1/36"),
        ("2d6!!6>=9", 2, "1/81"),
        ("1d10!1>=8", 1, "1/3"),
        ("let a = d10!; if a > 5 then d6 else 0", 0, "1/2"),
    ] {
        let odds = odds(text);
        assert_eq!(odds.tail(), Fraction::ZERO, "{text}");
        assert_eq!(odds.probability(&total), exactly(chance), "{text}");
    }
}

#[test]
fn differences_and_remainders_of_endless_dice_are_exact() {
    let gap = odds("1d6!-1d6!");
    assert!(gap.is_exact() && gap.tail().to_f64() < 1e-12);
    assert_eq!(gap.probability(&0), exactly("1/7"));
    assert_eq!(
        (gap.at_least(&1), gap.at_most(&-1)),
        (exactly("3/7"), exactly("3/7"))
    );
    assert_eq!(gap.median(), Some(&0));
    assert_eq!(odds("(1d6!) > (1d6!)").probability(&1), exactly("3/7"));
    assert_eq!(odds("1d6! % 2").probability(&1), exactly("3/5"));
    assert_eq!(odds("1d6! % 7").tail(), Fraction::ZERO);
}

#[test]
fn closed_forms_agree_with_the_listed_outcomes() {
    type Reading = fn(i64, i64) -> i64;
    let cases: [(&str, &str, &str, Reading); 9] = [
        ("A-B", "2d6!+3", "1d4!p", |a, b| a - b),
        ("1d4-B+A-1d4!", "1d10!>=9", "2d6r1!", |a, b| a - b),
        ("A+B", "3*1d4!", "2-1d6!1", |a, b| a + b),
        ("abs(A-B)", "1d8!", "3d4!!", |a, b| (a - b).abs()),
        ("max(A-B, 0)", "1d8!", "1d6!", |a, b| (a - b).max(0)),
        ("(A) >= (B)", "2d6!", "1d12!", |a, b| (a >= b).into()),
        ("(A)%7", "1d6!", "0", |a, _| a % 7),
        ("(A)%-5", "3d4!>2", "0", |a, _| -(-a).rem_euclid(5)),
        ("(B)%12", "0", "4-2d6!", |_, b| b.rem_euclid(12)),
    ];
    for (form, a, b, read) in cases {
        let text = form
            .replace('A', &format!("({a})"))
            .replace('B', &format!("({b})"));
        let mut listed = odds(a).combine(&odds(b), |&a, &b| read(a, b));
        if form.starts_with("1d4") {
            listed = listed.combine(&odds("1d4-1d4!"), |a, b| a + b);
        }
        let (closed, slack) = (odds(&text), listed.tail());
        assert!(closed.is_exact(), "{text}");
        for (total, chance) in closed.iter() {
            let least = listed.probability(total);
            assert!(
                least <= chance && chance <= &least + &slack,
                "{text} at {total}"
            );
        }
    }
}

#[test]
fn a_tail_that_may_overlap_the_outcomes_leaves_lower_bounds() {
    let odds = odds("matches(2d6!)");
    assert!(!odds.is_exact() && odds.tail().to_f64() < 1e-12);
}

#[test]
fn a_modifier_between_two_keeps_is_in_reach() {
    // A 1 is rerolled only if eleven of the twenty dice show it, and can only raise the total.
    let gain = odds("20d20kh10r1kh5").mean() - odds("20d20kh5").mean();
    assert!(0.0 < gain && gain < 1e-7, "{gain}");
}

#[test]
fn a_die_that_nearly_always_explodes_is_in_reach() {
    let odds = odds("1d100!>5");
    assert!(odds.is_exact() && odds.tail().to_f64() < 1e-12);
    assert_eq!(odds.mean_exact(), Some(exactly("1010")));
    assert_eq!(odds.probability(&8), exactly("2/10000"));
}

#[test]
fn a_capped_reroll_takes_the_leftmost_of_the_dice_in_play() {
    for text in [
        "5d4kh3r1<3",
        "5d4dl1dh1r2<4",
        "5d3kl4dl2rr2>1",
        "3d3xo=3kh3r1<3",
    ] {
        let roll = expr(&format!("foundry: {text}"));
        let plain = Distribution::enumerate(|dice| roll.throw(dice)).unwrap();
        assert_eq!(*roll.distribution().unwrap(), plain, "{text}");
    }
    assert_eq!(odds("foundry: 8d6kh6r2<3").tail(), Fraction::ZERO);
}

/// The benchmarks ask this of 2,000 rolls. An unoptimised build is too slow for the larger d100s, and
/// for explosions on many faces.
#[test]
fn table_sized_rolls_are_in_reach() {
    let is_quick = |it: &Sample| it.exploding <= 0.25 && !it.roll.to_string().contains("d100");
    for Sample { roll, .. } in table_sized(1).filter(is_quick).take(60) {
        let odds = roll
            .distribution()
            .unwrap_or_else(|e| panic!("{roll}: {e}"));
        let mut dice = dice::Seeded::new(1);
        let rolled: i64 = (0..400).map(|_| roll.roll(&mut dice).unwrap()).sum();
        let error = (rolled as f64 / 400.0 - odds.mean()).abs();
        assert!(error <= odds.standard_deviation() / 4.0 + 0.02, "{roll}");
    }
}

#[test]
fn an_explosion_whose_fractions_are_too_long_has_close_lower_bounds() {
    let memory = |bytes| OddsLimits::default().with_memory(bytes);
    for (text, bytes) in [("6d10!>2", 300_000), ("4d6!!>2dh1", 50_000)] {
        let (roll, exact) = (expr(text), odds(text));
        let rounded = roll.distribution_within(&memory(bytes)).unwrap();
        assert!(exact.is_exact() && !rounded.is_exact(), "{text}");
        assert!(rounded.tail().to_f64() < 1e-12, "{text}");
        assert_eq!(rounded.mean_exact(), exact.mean_exact(), "{text}");
        for (total, chance) in exact.iter().step_by(10) {
            assert!(rounded.probability(total) <= chance, "{text} at {total}");
        }
    }
}

#[test]
fn bounds_are_those_of_the_whole_roll() {
    for (text, min, max) in [
        ("4d6kh3+1", Some(4), Some(19)),
        ("2d6!", Some(2), None),
        ("10-1d6!", None, Some(9)),
        ("1d6!-1d6!", None, None),
        ("4d6!kh3", Some(3), Some(18)),
        ("min(1d6!, 1000)", Some(1), Some(1000)),
        ("1d6!%7", Some(0), Some(6)),
    ] {
        let odds = odds(text);
        assert_eq!(
            (odds.min().copied(), odds.max().copied()),
            (min, max),
            "{text}"
        );
    }
}

#[test]
fn statistics_are_read_off_the_odds() {
    let two = odds("2d6");
    assert_eq!(two.variance_exact(), Some(exactly("35/6")));
    assert_eq!(
        (two.at_least(&13), two.at_most(&4)),
        (Fraction::ZERO, exactly("1/6"))
    );
    assert_eq!(two.modes().collect::<Vec<_>>(), [&7]);
    let quantiles = [(0, 1), (1, 6), (17, 100), (1, 1), (2, 1), (0, 0)];
    let quantiles = quantiles.map(|(parts, whole)| two.quantile(parts, whole).copied());
    assert_eq!(quantiles, [Some(2), Some(4), Some(5), Some(12), None, None]);
    assert_eq!(two.condition(|&total| total > 12), None);
    assert_eq!(
        odds("1d4").and_then(|count| odds(&format!("{count}d6"))),
        odds("(1d4)d6")
    );

    assert_eq!(odds("1d6!").quantile(1, 1), None);
    assert_eq!(odds("-1d6!").median(), Some(&-4));
    for odds in [two, odds("1d6!"), odds("-1d6!")] {
        assert!(
            odds.iter_at_least()
                .all(|(total, chance)| chance == odds.at_least(total))
        );
        assert!(
            odds.iter_at_most()
                .all(|(total, chance)| chance == odds.at_most(total))
        );
    }
}

#[test]
fn plain_dice_have_the_odds_that_enumeration_finds() {
    for (count, sides) in [(0, 6), (1, 1), (1, 10), (3, 6), (2, 101), (13, 2)] {
        let dice = Dice::new(count, Sides::new(sides).unwrap());
        let plain = Distribution::enumerate(|roller| dice.throw(roller)).unwrap();
        assert_eq!(*dice.distribution().unwrap(), plain, "{dice}");
    }
    let huge = Dice::new(u16::MAX, Sides::new(u32::MAX).unwrap());
    assert!(matches!(huge.distribution(), Err(Fault::OutOfReach(_))));
}

#[test]
fn a_fault_in_any_outcome_is_the_fault_of_the_odds() {
    for (text, fault) in [
        ("1d6/(1d20-20)", Fault::DivisionByZero),
        ("2^1d100", Fault::Overflow),
        ("10d{1,1000000000000000000}", Fault::Overflow),
        ("(1d6-2)d6", Fault::Count("-1".into())),
        ("1d6!>=(1d6)", Fault::Endless),
        ("1d6+@x", Fault::Unbound("x".into())),
    ] {
        assert_eq!(expr(text).distribution().err(), Some(fault), "{text}");
    }
    assert_eq!(odds("let a = 1d3-1; if a then 2/a else 0").mean(), 1.0);
}

#[test]
fn what_is_out_of_reach_is_refused_before_the_work_is_done() {
    // A watcher hears of work only after ten million steps.
    let limits = OddsLimits::default().with_watcher(|_| ControlFlow::Break(()));
    for text in [
        "9999d9999kh5000",
        "1000000d6",
        "1d4294967295",
        "100000d6!",
        "1d20000*1d20000",
        "matches(100000d100)",
        "matches({100d6+100d8+100d10})",
        "200d1000kh100r1kh90",
        "(1d2*4000000000000000000)d6kh1",
    ] {
        let fault = expr(text).distribution_within(&limits).unwrap_err();
        assert!(matches!(fault, Fault::OutOfReach(_)), "{text}: {fault}");
        assert!(fault.to_string().contains("simulate instead"), "{fault}");
    }
}

#[test]
fn limits_can_be_lowered_and_raised() {
    let (roll, limits) = (expr("50d10kh25"), OddsLimits::default);
    let refusal = |limits| roll.distribution_within(&limits).unwrap_err().to_string();
    assert!(refusal(limits().with_work(10_000)).contains("work limit of 1.0e4"));
    assert!(refusal(limits().with_memory(1000)).contains("memory limit"));
    assert!(refusal(limits().with_tail(f64::NAN)).contains("above 0 and below 1"));
    assert!(
        roll.distribution_within(&limits().with_work(u64::MAX).with_memory(u64::MAX))
            .is_ok()
    );
}

#[test]
fn long_work_reports_progress_and_can_be_cancelled() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let notes = heard.clone();
    let limits = OddsLimits::default().with_watcher(move |steps| {
        let mut notes = notes.lock().unwrap();
        notes.push(steps);
        if notes.len() < 2 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let result = expr("200d100kh100").distribution_within(&limits);
    assert_eq!(result, Err(Fault::Cancelled));
    assert!(matches!(heard.lock().unwrap()[..], [first, second] if first < second));
}

#[test]
fn the_deepest_expressions_fit_on_the_stack() {
    for (before, after) in [
        ("(0+", ")"),
        ("max(1,", ")"),
        ("(let a = 1; ", ")"),
        ("(if 1 then ", " else 0)"),
        ("(", ")d1"),
        ("{1,", "}kh1"),
        ("{0d2+", "}kh1"),
    ] {
        let nested = |depth: usize| format!("{}1d2{}", before.repeat(depth), after.repeat(depth));
        let deepest = (1..=256)
            .rev()
            .find_map(|depth| nested(depth).parse::<Expr>().ok());
        assert_eq!(
            deepest.unwrap().distribution().unwrap().mean(),
            1.5,
            "{before}"
        );
    }
    assert_eq!(odds(&format!("1d2{}", "ro3".repeat(100))).mean(), 1.5);
}

#[test]
fn a_precision_rounds_a_fraction_and_never_cuts_its_digits() {
    let fraction = |text: &str| text.parse::<dice::Fraction>().unwrap();
    assert_eq!(format!("{:.3}", fraction("1069/1296")), "0.825");
    assert_eq!(format!("{:.2}", fraction("-1/200")), "-0.01");
    assert_eq!(format!("{:.0}", fraction("25/2")), "13");
    assert_eq!(format!("{:>7.1}", fraction("1999/20")), "  100.0");
    assert_eq!(format!("{:<6}|", fraction("-5/6")), "-5/6  |");
    assert_eq!(format!("{:.2}", dice::Count::from(12_345)), "12345");
}
