//! Dice notation, in every dialect.

#![no_main]

use dice::{Dialect, Expr, OddsLimits, ParseError, Parser, Roll, Seeded};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &dialect in Dialect::ALL {
        let parser = Parser::new().dialect(dialect).var("n", 2).max_dice(300);
        let whole = parser.parse(text);
        match &whole {
            Ok(expr) => check(&parser, expr),
            Err(error) => check_error(text, error),
        }
        match parser.parse_prefix(text) {
            Ok((order, rest)) => {
                assert!(text.ends_with(rest));
                let again = parser.parse_repeated(&order.to_string());
                assert_eq!(again.as_ref(), Ok(&order), "repeats print back");
                if whole.as_ref() != Ok(&order.expr) {
                    check(&parser, &order.expr);
                }
            }
            Err(error) => check_error(text, &error),
        }
    }
});

fn check_error(text: &str, error: &ParseError) {
    assert!(text.get(error.span()).is_some(), "{error}");
    assert!(!error.to_string().is_empty());
}

fn check(parser: &Parser, expr: &Expr) {
    let again = parser.parse(&expr.to_string());
    assert_eq!(again.as_ref(), Ok(expr), "it prints back");
    for warning in expr.warnings() {
        assert!(!warning.to_string().is_empty());
    }
    let _ = expr.bind(expr.variables().into_iter().map(|name| (name, 3)));

    let limits = OddsLimits::default()
        .with_work(300_000)
        .with_memory(1 << 20)
        .with_tail(1e-3);
    let (bounds, native) = (expr.bounds(), expr.to_native());
    let odds = expr.distribution_within(&limits);
    for &total in odds.iter().flat_map(|odds| odds.outcomes()) {
        assert!(bounds.contains(total), "odds of {total} in {bounds:?}");
    }

    for seed in 0..3 {
        let (mut for_total, mut for_record) = (Seeded::new(seed), Seeded::new(seed));
        let (total, record) = (expr.roll(&mut for_total), expr.record(&mut for_record));
        assert_eq!(total, record.clone().map(|record| record.total()));
        assert_eq!(for_total, for_record);
        if let Ok(native) = &native {
            assert_eq!(native.roll(&mut Seeded::new(seed)), total, "as {native}");
        }
        let Ok(record) = record else { continue };
        let total = record.total();
        assert!(bounds.contains(total), "rolled {total} in {bounds:?}");
        assert!(record.to_markdown(Some(30)).chars().count() <= 30);
        let _ = (record.to_string(), record.pools(), record.dice());
        if let Ok(odds) = &odds {
            let is_listed = odds.outcomes().contains(&total);
            assert!(is_listed || !odds.tail().is_zero(), "{total} has no odds");
        }
    }
}
