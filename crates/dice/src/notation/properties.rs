//! What holds for every expression.

use proptest::{collection::vec, prelude::*, sample::select};

use super::generate::{expressions, seeded, texts};
use crate::{Dialect, Expr, Parser, Roll, Roller, Seeded, Sides};

const PIECES: &str = "1 2 6 66 0 9223372036854775807 .5 d d d% dF к k kh l h ! o p r x e u s a cs cf f df ms /r c \
                      mi min max( floor( matches( let if then else ; , ( ) { } [ ] [[ @ @n # + - * / % ^ < > = ≥ − é \0";

fn scraps() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = PIECES
        .split(' ')
        .chain([" ", " ", "\u{a0}", "\n"])
        .collect();
    vec(select(pieces), 0..6).prop_map(|pieces| pieces.concat())
}

/// Valid texts with scraps spliced in, which get further into the parser than noise does.
fn damaged_texts() -> impl Strategy<Value = String> {
    let text = select(Dialect::ALL).prop_flat_map(texts);
    let damaged = (text, scraps(), 0..40_usize, 0..3_usize).prop_map(|(text, scrap, at, cut)| {
        let (before, after) = (text.chars().take(at), text.chars().skip(at + cut));
        before.chain(scrap.chars()).chain(after).collect()
    });
    prop_oneof![4 => damaged, 2 => scraps(), 1 => any::<String>()]
}

/// Counts the dice that are asked for.
struct Counting(Seeded, usize);

impl Roller for Counting {
    type Error = std::convert::Infallible;

    fn die(&mut self, sides: Sides) -> Result<u32, Self::Error> {
        self.1 += 1;
        self.0.die(sides)
    }
}

fn assert_prints_back(expr: &Expr) {
    let printed = expr.to_string();
    let again = Expr::parse_in(&printed, expr.dialect());
    assert_eq!(again.as_ref(), Ok(expr), "{printed}");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn printing_then_parsing_gives_the_same_tree(expr in expressions()) {
        assert_prints_back(&expr);
    }

    #[test]
    fn every_roll_lies_within_the_bounds(expr in expressions(), seed: u64) {
        let (bounds, mut dice) = (expr.bounds(), Seeded::new(seed));
        for total in (0..40).filter_map(|_| expr.roll(&mut dice).ok()) {
            prop_assert!(bounds.contains(total), "{total} is outside {bounds:?}");
        }
    }

    #[test]
    fn the_shortcut_rolls_as_the_evaluator_does(expr in expressions(), seed: u64) {
        let (mut quick, mut plain) = (Seeded::new(seed), Seeded::new(seed));
        for _ in 0..10 {
            prop_assert_eq!(expr.throw(&mut quick), expr.throw_plainly(&mut plain));
            prop_assert_eq!(&quick, &plain);
        }
    }

    #[test]
    fn total_and_record_agree(expr in expressions(), seed: u64) {
        let (mut for_total, mut for_record) = (Seeded::new(seed), Seeded::new(seed));
        let (total, record) = (expr.roll(&mut for_total), expr.record(&mut for_record));
        prop_assert_eq!(total, record.clone().map(|record| record.total()));
        prop_assert_eq!(for_total, for_record);
        if let Ok(record) = record {
            let mut asked = Counting(Seeded::new(seed), 0);
            let plain = expr.record_plainly(&mut asked).unwrap();
            prop_assert_eq!((record.dice(), record.pools()), (plain.dice(), plain.pools()));
            prop_assert_eq!(record.to_string(), plain.to_string());
            prop_assert!(record.dice().len() == asked.1 || expr.to_string().contains("d66"));
            prop_assert!(record.to_markdown(Some(30)).chars().count() <= 30);
        }
    }

    #[test]
    fn a_conversion_to_native_rolls_the_same(expr in expressions(), seed: u64) {
        if let Ok(native) = expr.to_native() {
            prop_assert_eq!(native.dialect(), Dialect::Native);
            prop_assert_eq!(native.roll(&mut Seeded::new(seed)), expr.roll(&mut Seeded::new(seed)));
        } else {
            prop_assert_ne!(expr.dialect(), Dialect::Native);
        }
    }

    #[test]
    fn no_text_causes_a_panic(text in damaged_texts()) {
        for &dialect in Dialect::ALL {
            let parser = Parser::new().dialect(dialect).var("n", 2).max_dice(10_000);
            match parser.parse_prefix(&text) {
                Ok((order, rest)) => {
                    prop_assert!(text.ends_with(rest));
                    assert_prints_back(&order.expr);
                    let bounds = order.expr.bounds();
                    prop_assert!(order.expr.roll(&mut Seeded::new(1)).iter().all(|&total| bounds.contains(total)));
                }
                Err(error) => prop_assert!(text.get(error.span()).is_some(), "{error}"),
            }
        }
    }
}
