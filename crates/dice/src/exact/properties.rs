//! Every method gives what plain enumeration does. Enumeration follows only short chains of
//! explosions; the integration tests' oracle follows long ones.

use dashu_int::UBig;
use proptest::{collection::vec, prelude::*, sample::select};

use super::{kernels, limits::Budget};
use crate::{
    Dialect, Distribution, Expr, Fault, Fraction, OddsLimits, Roll,
    notation::generate::{expressions, seeded},
};

/// Enumeration cuts long chains short, so for those it gives bounds on each probability.
fn assert_agrees_with_enumeration(expr: &Expr) {
    assert_found_by_enumeration(expr, |limits| expr.distribution_within(limits));
}

fn assert_found_by_enumeration(
    expr: &Expr,
    method: impl Fn(&OddsLimits) -> Result<Distribution, Fault>,
) {
    let attempt =
        |deepest| Distribution::enumerate_within(deepest, 40_000, |dice| expr.throw(dice));
    let is_in_reach =
        |odds: &Result<Distribution, Fault>| !matches!(odds, Err(Fault::OutOfReach(_)));
    let Some(plain) = [12, 6].into_iter().map(attempt).find(is_in_reach) else {
        return;
    };
    let limits = OddsLimits::default().with_tail(1e-3).with_work(60_000_000);
    let (odds, plain) = match (method(&limits), plain) {
        (Ok(odds), Ok(plain)) => (odds, plain),
        (Ok(_), Err(fault)) => panic!("{expr:?} has odds, though it can fail: {fault}"),
        (Err(fault), Ok(plain)) => return assert!(plain.is_open(), "{expr:?}: {fault}"),
        (Err(_), Err(_)) => return,
    };
    if !plain.is_open() {
        return assert_eq!(odds, plain, "{expr:?}");
    }

    assert!(odds.tail().to_f64() < 1e-3, "{expr:?}");
    for (total, chance) in odds.iter() {
        assert!(
            chance <= plain.probability(total) + plain.tail(),
            "{expr:?} at {total}"
        );
    }
    let mut shortfall = Fraction::ZERO;
    for (total, chance) in plain.iter() {
        let missing = chance - odds.probability(total);
        if missing > Fraction::ZERO {
            let above_least = odds.tail_least().is_none_or(|least| least <= total);
            let below_most = odds.tail_most().is_none_or(|most| total <= most);
            assert!(
                above_least && below_most,
                "{expr:?} has {total} outside its tail"
            );
            shortfall += missing;
        }
    }
    assert!(shortfall <= odds.tail(), "{expr:?}");
}

/// Dice with runs of up to four of these modifiers, and then one of these readings.
fn long_pools(
    dialect: Dialect,
    [dice, modifiers, readings]: [&'static str; 3],
) -> impl Strategy<Value = Expr> {
    let one_of = |words: &'static str| select(words.split(' ').collect::<Vec<_>>());
    let parts = (one_of(dice), vec(one_of(modifiers), 2..5), one_of(readings));
    parts.prop_filter_map("not valid", move |(dice, modifiers, reading)| {
        let text = reading.replace('¶', &format!("{dice}{}", modifiers.concat()));
        Expr::parse_in(&text, dialect).ok()
    })
}

fn long_pools_of_any_dialect() -> impl Strategy<Value = Expr> {
    prop_oneof![
        3 => long_pools(Dialect::Native, [
            "2d3 3d3 2d4 4d2 3d{-1,0,0,2} 2d{1,2,5000}",
            "kh1 kh2 kl2 dl1 dh1 ! !! !p !!p !o !!1 !>=2 r1 ro<3 min2 max3 u sd",
            "¶ ¶ ¶sa>=2 ¶sa>=3f1 matches(¶) straight(¶) {¶+1d4}kh2 {¶,1d4!}kl1 ¶sa%3",
        ]),
        2 => long_pools(Dialect::Foundry, [
            "2d3 3d3 4d2 2d4",
            "kh2 kl2 dl1 x xo x1=2 x2>1 xo1<3 r<3 rr1 r1<3 rr2=1 rr2<3 rr3>1 min2",
            "¶ ¶ ¶cs>=2 ¶even ¶sf<3 ¶df1",
        ]),
        2 => long_pools(Dialect::Avrae, [
            "3d3 4d2 2d4 4d3",
            "kh1 kl1 k2 ph1 pl1 pl2 p1 rr1 ro<3 rol1 roh2 ra2 rah1 e3 mi2 ma2",
            "¶",
        ]),
    ]
}

/// Pools that explode and then keep or drop, with any modifiers before, between and after.
fn exploding_keeps() -> impl Strategy<Value = Expr> {
    let parts = [
        "1d4 2d3 3d3 3d4 3d{-1,0,0,2}",
        "   kh2 kl2 r1 !o1 !!>=2 !p dl1dh1",
        "! !! !p !!p !>=2 !p<=1",
        "   ro<2 max2 !1 !!1",
        "kh1 kh3 kl2 kl4 dl1 dl2 dh1 dh3",
        "   sa>=2f1 r1 ro>1 ! !!<=1 min2",
    ];
    let parts = parts.map(|words| select(words.split(' ').collect::<Vec<_>>()));
    parts.prop_filter_map("not valid", |parts| parts.concat().parse().ok())
}

/// Rounded odds are never over the exact ones, and so are short of them by no more than their tail.
/// Returns `false` if there are none to compare.
fn assert_rounding_only_loses(expr: &Expr, limits: OddsLimits) -> bool {
    let tail = limits.tail();
    let exact_limits = limits.clone().with_tail(tail / 1e3);
    let exact = super::unrounded(expr.tree(), &exact_limits, &mut Budget::new(&exact_limits));
    let (exact, rounded) = match (
        exact,
        super::rounded(expr.tree(), &limits, &mut Budget::new(&limits)),
    ) {
        (Err(_), _) | (_, Err(Fault::OutOfReach(_))) => return false,
        (Ok(exact), rounded) => (exact, rounded.unwrap().expect("the tail is small enough")),
    };
    assert!(rounded.tail().to_f64() < tail, "{expr:?}");
    for (total, chance) in rounded.iter() {
        let is_known = exact.is_exact() && exact.outcomes().binary_search(total).is_ok();
        let doubt = if is_known {
            Fraction::ZERO
        } else {
            exact.tail()
        };
        assert!(
            chance <= exact.probability(total) + doubt,
            "{expr:?} at {total}"
        );
        assert!(
            !rounded.is_exact() || chance >= exact.probability(total),
            "{expr:?} at {total}"
        );
    }
    if let (Some(rounded), Some(exact)) = (rounded.mean_exact(), exact.mean_exact()) {
        assert_eq!(rounded, exact, "{expr:?}");
    }
    true
}

/// These are too large to enumerate, so the methods leave out terms, rows and numbers of dice.
#[test]
fn rounding_only_loses_in_large_pools() {
    for text in [
        "17d4!4!o>1kl16",
        "12d6!p>4dh3",
        "10d6dl2!!>4kh5",
        "8d6!>3dl2r1",
        "3d4!!>2!<3",
        "12d6!p>4dh3dl1",
        "6d4dl1!!>3dl1dh1",
    ] {
        let (expr, limits) = (text.parse::<Expr>().unwrap(), OddsLimits::default());
        assert!(
            assert_rounding_only_loses(&expr, limits.with_tail(1e-9)),
            "{text}"
        );
    }
}

fn budget() -> Budget {
    Budget::new(&OddsLimits::default())
}

fn plain_product(a: &[UBig], b: &[UBig]) -> Vec<UBig> {
    let mut product = vec![UBig::ZERO; a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            product[i + j] += a * b;
        }
    }
    product
}

fn plain_power(die: &[UBig], dice: usize) -> Vec<UBig> {
    (0..dice).fold(vec![UBig::ONE], |sum, _| plain_product(&sum, die))
}

/// Rows whose numbers run to several words, so that every carry is exercised.
fn rows(len: std::ops::Range<usize>) -> impl Strategy<Value = Vec<UBig>> {
    let number = (any::<u64>(), 0..4_usize).prop_map(|(word, power)| UBig::from(word).pow(power));
    vec(prop_oneof![5 => number, 1 => Just(UBig::ZERO)], len)
}

fn odds_of(text: String) -> Distribution {
    let expr: Expr = text.parse().unwrap();
    expr.distribution().unwrap().into_owned()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_expression_has_the_odds_that_enumeration_finds(expr in expressions()) {
        assert_agrees_with_enumeration(&expr);
    }

    #[test]
    fn modifiers_in_any_order_have_the_odds_that_enumeration_finds(expr in long_pools_of_any_dialect()) {
        assert_agrees_with_enumeration(&expr);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn rounding_only_loses(expr in prop_oneof![long_pools_of_any_dialect(), expressions()], tail in select(&[1e-2, 1e-6])) {
        assert_rounding_only_loses(&expr, OddsLimits::default().with_work(30_000_000).with_tail(tail));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_rounded_keep_has_the_odds_that_enumeration_finds(expr in exploding_keeps()) {
        let rounded = |limits: &OddsLimits| {
            let odds = super::rounded(expr.tree(), limits, &mut Budget::new(limits));
            odds.map(|odds| odds.expect("the tail is small enough"))
        };
        assert_found_by_enumeration(&expr, rounded);
        assert_rounding_only_loses(&expr, OddsLimits::default().with_work(100_000_000).with_tail(1e-6));
    }
}

/// The spectrum takes no window that drops at both ends, so these have their runs summed apart.
#[test]
fn rounding_only_loses_where_a_drop_cannot_reach_the_explosions() {
    for text in ["5d6dl1dh1!p<=2dh2", "4d6dl1dh1!>4dl2r1"] {
        let limits = OddsLimits::default().with_tail(1e-9);
        assert!(
            assert_rounding_only_loses(&text.parse().unwrap(), limits),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_fair_sum_is_a_repeated_product(dice in 0..70_usize, sides in 1..9_usize) {
        let (ways, _) = kernels::fair_sum(dice, sides, &mut budget()).unwrap();
        prop_assert_eq!(ways, plain_power(&vec![UBig::ONE; sides], dice));
    }

    #[test]
    fn a_power_is_a_repeated_product(mut die in rows(1..6), dice in 1..9_usize) {
        die[0] += 1_u8;
        let plain = plain_power(&die, dice);
        prop_assert_eq!(kernels::power(&die, dice, plain.len(), &plain.iter().sum()), plain);
    }

    #[test]
    fn a_convolution_is_the_plain_product(a in rows(1..90), b in rows(1..90), len in 1..200_usize) {
        for b in [&b, &a] {
            let mut plain = plain_product(&a, b);
            let total = plain.iter().chain(&a).chain(b).sum();
            plain.truncate(len);
            prop_assert_eq!(kernels::convolve(&a, b, plain.len(), &total), plain);
        }
    }

    #[test]
    fn a_fair_keep_is_the_general_one(dice in 1..60_usize, sides in 1..8_usize, kept in 1..16_usize) {
        // Odd faces are not next to one another, so they take the general method.
        for end in ["kh", "kl"] {
            let fair = odds_of(format!("{}d{sides}{end}{kept}", dice + 1));
            let doubled: Vec<String> = (1..=sides).map(|face| (face * 2 + 1).to_string()).collect();
            let text = format!("({}d{{{}}}{end}{kept}-{})/2", dice + 1, doubled.join(","), kept.min(dice + 1));
            prop_assert_eq!(fair, odds_of(text));
        }
    }

    #[test]
    fn fair_sets_and_runs_are_the_general_ones(dice in 1..13, sides in 2..8) {
        // The `u` changes no odds, but it shows its die, so that the pool is no longer all alike.
        let uneven = format!("{{{}d{sides}+1d{sides}u}}", dice - 1);
        for reading in ["matches", "straight"] {
            let fair = odds_of(format!("{reading}({dice}d{sides})"));
            prop_assert_eq!(&fair, &odds_of(format!("{reading}({uneven})")));
        }
    }
}
