//! Reading and printing expressions.

use dice::{Bounds, Dialect, Expr, Fault, Parser, Roll, RollError, Scripted, Seeded};
use expect_test::expect;

fn expr(text: &str) -> Expr {
    text.parse().unwrap()
}

#[test]
fn an_expression_prints_in_a_regular_form() {
    for (typed, printed) in [
        ("4D6K3", "4d6kh3"),
        ("4d6d", "4d6dl1"),
        ("к20\u{a0}–\u{a0}1", "1d20-1"),
        ("2Д6 ÷ 2T4 ≥ 1", "2d6/2d4 >= 1"),
        ("d%+d(66)+d66", "1d100+1d(66)+1d66"),
        ("((3d6+30))*5", "(3d6+30)*5"),
        ("2d6>(1d4)d6", "2d6 > (1d4)d6"),
        ("4d6>3dl1", "4d6dl1>3"),
        ("4dF>=-1", "4dF>=(-1)"),
        ("1d6rr<3", "1d6r<3"),
        ("3d6>=5 + 2d8>=5", "(3d6>=5)+(2d8>=5)"),
        ("1d6 [fire] [magic]#burn ", "1d6[fire, magic] # burn"),
        ("1 + IF 1 THEN 2 ELSE 3 + 4", "1+(if 1 then 2 else 3+4)"),
        ("let d = d6; d + d(d)", "let d = 1d6; d+1d(d)"),
        ("/r 2K6+k20+d00", "2d6+1d20+1d100"),
        ("4k6k3", "4d6kh3"),
        ("5d10>7k3", "5d10kh3>7"),
        ("2k6>1k6", "2d6 > 1d6"),
        ("let k2 = 3; k2", "let k2 = 3; k2"),
        ("2d4*1,000+1,234,567.5", "2d4*1000+1234567.5"),
        ("floor(1,000/d6)", "floor(1000/1d6)"),
        ("max(1,100,(2,000))", "max(1, 100, 2000)"),
        ("d{1,100}+{1,100}kh", "1d{1,100}+{1, 100}kh1"),
        ("3 # 4th try", "3 # 4th try"),
        ("1d6!!P>4", "1d6!!p>4"),
        ("-9223372036854775808", "-9223372036854775808"),
    ] {
        assert_eq!(expr(typed).to_string(), printed);
    }
    assert_eq!(Expr::from(-3), expr("-3"));
}

#[test]
fn errors_point_at_the_place_and_suggest_the_way_out() {
    let texts = [
        "",
        "1d6+",
        "1d",
        "(1d6",
        "1d6)",
        "1d6[fire",
        "2 d6",
        "4d6 kh3",
        "3d6x10",
        "4d6f1",
        "1d6r",
        "flor(1d6/2)",
        "1d20+str",
        "1 < 2 < 3",
        "max(4d6)",
        "matches(2d6+1d8)",
        "{2d6,1d8}!",
        "let d6 = 1; 2",
        "if 1 then 2",
        "6x 4d6kh3",
        "2d{1,d6}",
        "99999999999999999999d6",
        "2^0.5",
        "1к20+é",
    ];
    let shown = texts.map(|text| format!("{text}\n    {}\n", text.parse::<Expr>().unwrap_err()));
    expect![[r#"

            expected a number or dice, but the text ends (at character 1); write a roll such as `2d6+1`
        1d6+
            expected a number or dice, but the text ends (at character 5); write a roll such as `2d6+1`
        1d
            expected the die's number of sides, but the text ends (at character 3)
        (1d6
            this bracket is never closed (at character 1); add `)`
        1d6)
            `)` does not belong here (at character 4); it closes no bracket
        1d6[fire
            this label is never closed (at character 4); add `]`
        2 d6
            `d6` does not belong here (at character 3); remove the space before it
        4d6 kh3
            `kh3` does not belong here (at character 5); remove the space before it
        3d6x10
            `x10` does not belong here (at character 4); multiply with `*`, or explode with `!`; it is valid in the foundry dialect
        4d6f1
            failures subtract from a count of successes, and there is none (at character 4); give the target first, as in `5d10>7f1`
        1d6r
            expected the faces to reroll, but the text ends (at character 5); write `r1` or `r<3`; it is valid in the roll20 or foundry dialect
        flor(1d6/2)
            expected a number or dice, not `flor` (at character 1); did you mean `floor`?
        1d20+str
            expected a number or dice, not `str` (at character 6); a value from outside is written `@str`
        1 < 2 < 3
            comparisons cannot be chained (at character 1); for a range, write `let t = 2d6; (t >= 5) * (t <= 9)`; it is valid in the avrae dialect
        max(4d6)
            this needs several values, or a pool in braces (at character 4); write `max(d6, d8)` for the higher total, or `max({4d6})` for the highest die; it is valid in the foundry dialect
        matches(2d6+1d8)
            this function takes a pool of dice, not a number (at character 8); write one pool, such as `10d10` or `{3d6+2d8}`
        {2d6,1d8}!
            this modifier is for dice, not for a group (at character 10); attach it to the dice inside
        let d6 = 1; 2
            expected a new name, not `d6` (at character 5); write `let a = d6; a + a`
        if 1 then 2
            expected `else`, but the text ends (at character 12); write `if d20 >= 10 then 2d6 else 0`
        6x 4d6kh3
            repeats give several results, and one is wanted here (at character 1); leave them out, or multiply with `*`
        2d{1,d6}
            a die's faces must be whole numbers (at character 3); list them, as in `d{0,0,1,2}`
        99999999999999999999d6
            this number does not fit in 64 bits (at character 1)
        2^0.5
            an exponent must be a whole number, not 1/2 (at character 1)
        1к20+é
            expected a number or dice, not `é` (at character 6); a value from outside is written `@é`
    "#]].assert_eq(&shown.concat());
    assert_eq!("1к20+é".parse::<Expr>().unwrap_err().span(), 6..8);
}

#[test]
fn a_message_is_split_after_its_expression() {
    let split = |message| {
        let (order, rest) = Parser::new().parse_prefix(message)?;
        Ok::<_, dice::ParseError>((order.to_string(), rest))
    };
    for (message, order, rest) in [
        ("1d20+5 stealth", "1d20+5", "stealth"),
        ("1d20 + 5 - stealth check", "1d20+5", "- stealth check"),
        ("1d20 - d4 for bane", "1d20-1d4", "for bane"),
        ("2d6 damage", "2d6", "damage"),
        ("6x4d6k3 my stats", "6x 4d6kh3", "my stats"),
        ("1d6, please", "1d6", ", please"),
        ("1d6 # burn\nand more", "1d6 # burn", "and more"),
        ("1d6", "1d6", ""),
        ("/roll 3#1d20+5 to hit", "3x 1d20+5", "to hit"),
        ("2 # (1d6+1)*2", "2x (1d6+1)*2", ""),
        ("1d6,20 goblins", "1d6", ",20 goblins"),
    ] {
        assert_eq!(split(message), Ok((order.into(), rest)));
    }
    for message in [
        "1d20+",
        "1d20+ stealth",
        "1d20stealth",
        "4d6 kh3",
        "hello",
        "0x 1d6",
        "3#1d20+",
        "1.5#1d20",
        "1d6 r<3",
    ] {
        assert!(split(message).is_err(), "{message}");
    }
}

#[test]
fn names_get_values_when_parsed_or_later() {
    let open = expr("(@n)d10>=@target + @n");
    assert_eq!(open.variables(), ["n", "target"]);
    assert_eq!(
        open.roll(&mut Seeded::new(1)),
        Err(Fault::Unbound("n".into()).into())
    );
    assert_eq!(
        open.bind([("n", 3), ("target", 8)]),
        Ok(expr("3d10>=8 + 3"))
    );
    assert!(
        open.bind([("n", -1)])
            .unwrap_err()
            .message()
            .contains("not -1")
    );

    let parser = Parser::new()
        .var("n", 2)
        .var("t", 8)
        .var("zero", 0)
        .var("mod2", 7);
    for (text, bound) in [
        ("@nd6", "2d6"),
        ("@n d@t", "2d8"),
        ("@{n}d10>=@tf1", "2d10>=8f1"),
        ("@mod2", "7"),
    ] {
        assert_eq!(parser.parse(text), Ok(expr(bound)));
    }
    let guarded = parser.parse("if @zero then 6/@zero else 1").unwrap();
    assert_eq!(guarded.roll(&mut Seeded::new(1)), Ok(1));
}

#[test]
fn bounds_are_tight_for_common_rolls() {
    for (text, min, max) in [
        ("3d6+2", Some(5), Some(20)),
        ("4d6dl1", Some(3), Some(18)),
        ("1d4-1d6", Some(-5), Some(3)),
        ("d66", Some(11), Some(66)),
        ("1d6/2", Some(0), Some(3)),
        ("2d6r1", Some(4), Some(12)),
        ("5d10>=8f1", Some(-5), Some(5)),
        ("2d6!o", Some(2), Some(24)),
        ("2d6!", Some(2), None),
        ("10-1d6!", None, Some(9)),
        ("1d20+@str", None, None),
    ] {
        assert_eq!(expr(text).bounds(), Bounds { min, max }, "{text}");
    }
}

#[test]
fn sound_expressions_get_no_warning() {
    for text in [
        "1d6!>=5",
        "2d6!!>=6",
        "3d6>=5!!",
        "1d20+5>=15",
        "1d6! >= 20",
        "3 > 2",
        "(@n)d6>=@t",
        "0d6",
    ] {
        assert_eq!(expr(text).warnings(), [], "{text}");
    }
    assert_eq!(expr("1d6!>=8").warnings().len(), 1);
}

#[test]
fn arithmetic_that_seems_to_be_on_a_target_is_warned_of() {
    for text in [
        "d100<=@skill/2",
        "d100<=12*5",
        "d20>=11+1d4",
        "2d20kh1>=15 - 5",
    ] {
        let warnings = expr(text).warnings();
        assert!(warnings[0].message().contains("is 1 or 0"), "{text}");
    }
    for text in ["(d20>=11)*5", "d100 <= 12*5", "1d6>=5+2d8>=5", "5d10>=8+1"] {
        assert_eq!(expr(text).warnings(), [], "{text}");
    }
    assert_eq!(expr("d20>=11*5"), expr("(d20>=11)*5"));
}

#[test]
fn a_count_is_refused_if_only_the_total_can_meet_it() {
    for text in ["2d6>=7", "2d6=7", "4dF>1", "4d6kh3>=15", "1+(2d6>=7)"] {
        let refusal = expr(text).check_counts().unwrap_err();
        assert!(refusal.suggestion().unwrap().contains(' '), "{text}");
    }
    for text in [
        "2d6>=6",
        "2d6>=13",
        "2d6>=1",
        "2d6 >= 7",
        "2d6>=7!!",
        "2d6>=@t",
        "if 7 <= 6 then 2d6>=7 else 0",
    ] {
        assert_eq!(expr(text).check_counts(), Ok(()), "{text}");
    }
    let roll20 = Expr::parse_in("2d6>7", Dialect::Roll20).unwrap();
    assert_eq!(
        (roll20.check_counts(), roll20.warnings().len()),
        (Ok(()), 1)
    );
}

#[test]
fn compounded_dice_can_penetrate() {
    let roll = expr("2d6!!pkh1").roll(&mut Scripted::new([6, 5, 6, 3]));
    assert_eq!(roll, Ok(13));
    let mean = expr("1d6!!p").distribution().unwrap().mean_exact().unwrap();
    assert_eq!(mean.to_string(), "4");
}

#[test]
fn a_fault_that_depends_on_the_dice_comes_with_them() {
    let roll = |text, faces: &[u32]| expr(text).roll(&mut Scripted::new(faces.to_vec()));
    assert_eq!(roll("6/(1d6-1)", &[4]), Ok(2));
    for (text, faces, fault) in [
        ("6/(1d6-1)", &[1][..], Fault::DivisionByZero),
        ("(1d4-2)d6", &[1], Fault::Count("-1".into())),
        ("1d(1d2-1)", &[1], Fault::Sides("0".into())),
        ("1d(1d2)!", &[1, 1], Fault::Endless),
        ("2^(1d2/2)", &[1], Fault::Exponent("1/2".into())),
        ("9223372036854775807+1d2", &[1], Fault::Overflow),
        ("2d{9223372036854775807}", &[1, 1], Fault::Overflow),
    ] {
        assert_eq!(roll(text, faces), Err(RollError::Fault(fault)), "{text}");
    }
}

#[test]
fn conversion_to_native_keeps_the_meaning_or_fails() {
    let convert = |text, dialect| Expr::parse_in(text, dialect).unwrap().to_native().ok();
    assert_eq!(convert("3d6>3", Dialect::Roll20), Some(expr("3d6>=3")));
    assert_eq!(
        convert("1d66r<3", Dialect::Foundry),
        Some(expr("1d(66)ro<3"))
    );
    assert_eq!(
        convert("(1d6-4)/2", Dialect::Avrae),
        Some(expr("trunc((1d6-4)/2)"))
    );
    assert_eq!(convert("4d6k3", Dialect::Avrae), None);
    assert_eq!(convert("4d6kh1kl1", Dialect::Avrae), None);
}
