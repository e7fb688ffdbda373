//! Spreadsheets.

use expect_test::expect;

use super::*;

#[test]
fn any_separator_will_do_with_or_without_a_header() {
    let files = [
        r#"d4,Find
1-3,"a, ""b"""
4,"c
d""#,
        "d4;Find\n1-3;a, b\n4;c",
        "d4\tFind\n1-3\ta\n4\tc",
        "1-3|a, b\n4|c",
        "sep=;\nRoll;Find\n1-3;a\n4;b",
        r#"d4, Find
1-3, "a, b"
4, c"#,
        "Cellar finds,,\n,,\n,2D6,Find\n,2-7,a\n,8+,b\n,,",
        "Cellar\nSaved,2031\n\nd2,Find\n1.0,a\n2.0,b",
        "Find,Weight\na,3\nb,1\nTotal,4",
        "Find;Chance\na;0,25\nb;0,75",
        "a,3\nb,1\nc,3",
        "Name,Job\nAda,smith\nBram,cook",
        r#""Ada, smith"
Bram"#,
        "Smiths,\nd2,Name\n1,Ada\n2,Bram\n,\nInns,\nd2,Name\n1,Ox\n2,Elm",
        "d2,Sum\n1,'=1+1\n2,'tis",
    ];
    expect![[r#"
        loot <1d4> 1-3 = a, "b"; 4 = c⏎d
        loot <1d4> 1-3 = a, b; 4 = c
        loot <1d4> 1-3 = a; 4 = c
        loot <1d4> 1-3 = a, b; 4 = c
          loot.csv:1: loot: no dice are named, so 1d4 was inferred
        loot <1d4> 1-3 = a; 4 = b
          loot.csv:2: loot: no dice are named, so 1d4 was inferred
        loot <1d4> 1-3 = a, b; 4 = c
        Cellar finds <2d6> 2-7 = a; 8+ = b
        Cellar <1d2> 1 = a; 2 = b
        loot <1d4> 1-3 = a; 4 = b
          loot.csv:4: loot: this row was taken for a total
        loot <1d4> 1 = a; 2-4 = b
        loot <1d7> 1-3 = a; 4 = b; 5-7 = c
          loot.csv:1: loot: the numbers have no header and are not keys, so they were read as weights
        loot <1d2> 1 = Ada | smith; 2 = Bram | cook
          loot.csv:1: loot: the first row was taken for a header
          loot.csv:1: loot: no dice are named, so 1d2 was inferred
        loot <1d2> 1 = Ada, smith; 2 = Bram
          loot.csv:1: loot: no dice are named, so 1d2 was inferred
        Smiths <1d2> 1 = Ada; 2 = Bram
        Inns <1d2> 1 = Ox; 2 = Elm
        loot <1d2> 1 = =1+1; 2 = 'tis
    "#]].assert_eq(&read_each("loot.csv", &files));
}

#[test]
fn a_range_that_became_a_date_is_refused() {
    let files = [
        "d6,Find\n02-Jan,a\n3-6,b",
        "d6,Find\n1,a\n2/6/2031,b",
        "d6;Find\n1;a\n02.июн;b",
        "d6,Find\n2031-01-02,a\n2031-03-06,b",
        "d6,Find\n1,a\n47885,b",
    ];
    expect![[r#"
        error: loot.csv:2: the key "02-Jan" is a date, which a spreadsheet made of a range; format the column as text and type the range again
        error: loot.csv:3: the key "2/6/2031" is a date, which a spreadsheet made of a range; format the column as text and type the range again
        error: loot.csv:3: the key "02.июн" is a date, which a spreadsheet made of a range; format the column as text and type the range again
        error: loot.csv:2: the key "2031-01-02" is a date, which a spreadsheet made of a range; format the column as text and type the range again
        error: loot.csv:3: the key "47885" is a date, which a spreadsheet made of a range; format the column as text and type the range again
    "#]].assert_eq(&read_each("loot.csv", &files));
}

#[test]
fn what_cannot_be_read_is_named() {
    let files = [
        r#"d2,Find
1,"a
2,b"#,
        "Find,Weight\na,-1\nb,2",
        "Find,Weight\na,4294967295\nb,2",
        "",
        "Weight\n3\n1",
    ];
    expect![[r#"
        error: loot.csv:2: a cell opens a quote that is never closed
        loot <1d2> — = a; 1-2 = b
          loot.csv:2: loot: "-1" is not a weight of 0 or more, so its row cannot be rolled
        error: loot.csv:1: the table's rows or weights add up to over 4294967295
        error: loot.csv: the file is empty
        error: loot.csv:1: the table has weights, but no results beside them
    "#]]
    .assert_eq(&read_each("loot.csv", &files));
}

#[test]
fn a_byte_order_mark_is_honoured_and_no_encoding_is_guessed() {
    let text = "\u{feff}к2;Находка\r\n1;Ржавый ключ\r\n2;Старая карта\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for file in [&little, &big] {
        assert_eq!(book("a.csv", file).tables(), book("a.csv", text).tables());
    }
    let western = b"d2,Mood\n1,Calm\n2,Na\xefve";
    expect![[r#"
        error: a.csv:1: this line is not UTF-8 text: it holds zero bytes
        error: a.csv:3: this line is not UTF-8 text
    "#]]
    .assert_eq(&(read("a.csv", &little[2..]) + &read("a.csv", western)));

    let (mut named, mut options) = (tables::Book::new(), tables::ReadOptions::default());
    options.encoding = "windows-1252".parse().unwrap();
    named
        .read_all(options, &[("a.csv", western)])
        .remove(0)
        .unwrap();
    let expected = book("a.csv", "d2,Mood\n1,Calm\n2,Naïve");
    assert_eq!(named.tables(), expected.tables());
}

#[test]
fn numbers_are_read_as_spreadsheets_spell_them() {
    let files = [
        "Find;Weight\na;1.500\nb;0,5",
        "Find,Weight\na,\"1,500\"\nb,0.5",
        "Find,Weight\na,1.5E+03\nb,5E-01\nc,０．５",
        "Find,Weight\na,1.500\nb,3",
        "Roll,Find\n1.00E+00,a\0\n2.00E+00,b",
        "```csv\nWorth,Find,d2\n2 sp,a,1\n1 cp,b,2\n```",
        "d6,Worth\n1,2 sp\n2-6,1 cp",
        "d6,Find",
    ];
    expect![[r#"
        loot <1d3001> 1-3000 = a; 3001 = b
        loot <1d3001> 1-3000 = a; 3001 = b
        loot <1d3002> 1-3000 = a; 3001 = b; 3002 = c
        loot <1d9> 1-3 = a; 4-9 = b
          loot.csv:2: loot: the weight 1.500 was read as a decimal
        loot <1d2> 1 = a; 2 = b
          loot.csv:1: loot: no dice are named, so 1d2 was inferred
        loot <1d2> 1 = 2 sp | a; 2 = 1 cp | b
        loot <1d6> 1 = 2 sp; 2-6 = 1 cp
        error: loot.csv:1: the table has no rows under its header
    "#]]
    .assert_eq(&read_each("loot.csv", &files));
}

#[test]
fn numbers_with_only_weights_beside_them_are_the_results() {
    assert_eq!(
        read("a.csv", "#,Weight\n1,3\n2,5"),
        "a <1d8> 1-3 = 1; 4-8 = 2\n"
    );
}

#[test]
fn a_total_of_the_named_dice_is_no_date() {
    let file = "d50000,Find\n1-39999,a\n40000,b\n40001+,c";
    assert_eq!(
        read("a.csv", file),
        "a <1d50000> 1-39999 = a; 40000 = b; 40001+ = c\n"
    );
}

#[test]
fn tables_under_one_header_are_parted() {
    let files = [
        "Item,Weight,,Gem,Weight\nrope,1,,opal,5\nlamp,2,,jet,1\nsack,1,,,",
        "Weight,Item,Weight,Item\n1,rope,3,sack\n2,lamp,,",
        "Region,d2,Foe\nForest,1,wolf\n,2,bear\nHills,1,goat\nHills,2,troll",
        "Region,d4,Foe\nForest,1,wolf\n,2,bear\nHills,3,goat\nHills,4,troll",
        "d2,Foe,Region\n1,wolf,Forest\n2,bear,forest.\n1,goat,Hills\n2,troll,Hills",
        "Item,Weight,Gem,Weight,Remarks\nrope,1,opal,5,rare\nlamp,2,jet,1,",
        "Night %,Day %,Foe\n10,50,rat\n30,30,orc\n60,20,imp",
    ];
    expect![[r#"
        Item <1d4> 1 = rope; 2-3 = lamp; 4 = sack
        Gem <1d6> 1-5 = opal; 6 = jet
        a <1d6> 1 = rope; 2-3 = lamp; 4-6 = sack
        Forest <1d2> 1 = wolf; 2 = bear
        Hills <1d2> 1 = goat; 2 = troll
        a <1d4> 1 = Forest | wolf; 2 =  | bear; 3 = Hills | goat; 4 = Hills | troll
        Forest <1d2> 1 = wolf; 2 = bear
        Hills <1d2> 1 = goat; 2 = troll
        Item <1d3> 1 = rope; 2-3 = lamp
        Gem <1d6> 1-5 = opal | rare; 6 = jet | 
        Night % <1d100> 1-10 = rat; 11-40 = orc; 41-100 = imp
        Day % <1d100> 1-50 = rat; 51-80 = orc; 81-100 = imp
          a:1: Night %: the percentages add up to 100, so they were read as chances
          a:1: Day %: the percentages add up to 100, so they were read as chances
    "#]]
    .assert_eq(&read_each("a", &files));
}
