//! Lists, and text pasted from a PDF.

use expect_test::expect;

use super::*;

#[test]
fn a_wrapped_line_may_begin_with_a_number() {
    let files = [
        "d6 Cellar\n1-2 A rat that has slept for\n30 years\n3 Nothing\n4-6 A key that opens\nthe attic",
        "d4 Cellar\n1 A cask that lasts\n2 days\n2 Nothing\n3 A rope of\n1 fathom\n4 A ladder with\n12 rungs",
        "d4 Cellar\n1\nA rat\n2-4\nA cask",
        "d6 Cellar\n1 a 4 d\n2 b 5 e\n3 c 6 f",
        "d6\tCellar\n1-2\tA rat that\nsleeps\n3-6\tA cask",
    ];
    expect![[r#"
        d6 Cellar <1d6> 1-2 = A rat that has slept for 30 years; 3 = Nothing; 4-6 = A key that opens the attic
        d4 Cellar <1d4> 1 = A cask that lasts 2 days; 2 = Nothing; 3 = A rope of 1 fathom; 4 = A ladder with 12 rungs
          a.txt:8: 12 was read as part of the row above, not as a key
        d4 Cellar <1d4> 1 = A rat; 2-4 = A cask
        d6 Cellar <1d6> 1 = a; 2 = b; 3 = c; 4 = d; 5 = e; 6 = f
        a <1d6> 1-2 = A rat that sleeps; 3-6 = A cask
          a.txt:3: a: a line with no key was joined to the row above
    "#]].assert_eq(&read_each("a.txt", &files));
}

#[test]
fn keys_are_set_off_in_many_ways() {
    let files = [
        "1) a\n2) b\n3) c",
        "1.a\n2.b",
        "1 - a\n2 - 3 rats\n3 - 4 - b",
        "1 - 2 a\n3 - 4 b",
        "1,2 a\n3,4 b\n5,6 c",
        "1- a\n2- b\n3- c",
        "2d6 Mood\n6 or less: a\n7-9: b, c\n10+: d",
        "01-50 a\n51-00 b",
        "4dF Mood\n-4 to -1 a\n0 b\n+1 to +4 c",
        "d66 Mood\n11-26 a\n31-66 b",
        "d8 Mood\n1-4 a\n4-5 b\n7-8 c",
        "1 2d6 rats\n2 3 cats",
    ];
    expect![[r#"
        a <1d3> 1 = a; 2 = b; 3 = c
          a.txt:1: a: no dice are named, so 1d3 was inferred
        a <1d2> 1 = a; 2 = b
          a.txt:1: a: no dice are named, so 1d2 was inferred
        a <1d4> 1 = a; 2 = 3 rats; 3-4 = b
          a.txt:1: a: no dice are named, so 1d4 was inferred
        a <1d4> 1-2 = a; 3-4 = b
          a.txt:1: a: no dice are named, so 1d4 was inferred
        a <1d6> 1-2 = a; 3-4 = b; 5-6 = c
          a.txt:1: a: no dice are named, so 1d6 was inferred
        a <1d3> 1 = a; 2 = b; 3 = c
          a.txt:1: a: no dice are named, so 1d3 was inferred
        2d6 Mood <2d6> 6 or less = a; 7-9 = b, c; 10+ = d
        a <1d100> 1-50 = a; 51-100 = b
          a.txt:1: a: no dice are named, so 1d100 was inferred
        4dF Mood <4dF> -4 to -1 = a; 0 = b; 1-4 = c
        d66 Mood <1d66> 11-26 = a; 31-66 = b
        d8 Mood <1d8> 1-4 = a; 4-5 = b; 7-8 = c
        a <1d2> 1 = 2d6 rats; 2 = 3 cats
          a.txt:1: a: no dice are named, so 1d2 was inferred
    "#]]
    .assert_eq(&read_each("a.txt", &files));
}

#[test]
fn a_list_needs_no_keys() {
    let files = [
        "Ada\nBram, the elder\nCyr",
        "d4 Loot\n1 gem\n2 ropes\nHat\nCat",
        "2 gems\nHat\n3 cats\nOx\nElm\nKey\nMap",
        "### Smiths\nAda\nBram",
        "d3 Smiths\n### Who is in\nAda\nBram\nCyr",
        "Town\n\nd2 Smiths\nAda\nBram\n\nd3 Inns\nOx\nElm\nKey",
    ];
    expect![[r#"
        names <1d3> 1 = Ada; 2 = Bram, the elder; 3 = Cyr
          names.txt:1: names: no dice are named, so 1d3 was inferred
        d4 Loot <1d4> 1 = 1 gem; 2 = 2 ropes; 3 = Hat; 4 = Cat
        names <1d7> 1 = 2 gems; 2 = Hat; 3 = 3 cats; 4 = Ox; 5 = Elm; 6 = Key; 7 = Map
          names.txt:1: names: no dice are named, so 1d7 was inferred
        Smiths <1d2> 1 = Ada; 2 = Bram
          names.txt:2: Smiths: no dice are named, so 1d2 was inferred
        d3 Smiths <1d3> 1 = Ada; 2 = Bram; 3 = Cyr
        d2 Smiths <1d2> 1 = Ada; 2 = Bram
        d3 Inns <1d3> 1 = Ox; 2 = Elm; 3 = Key
    "#]]
    .assert_eq(&read_each("names.txt", &files));
}

#[test]
fn a_file_may_hold_several_lists() {
    let files = [
        "Smiths\n1 Ada\n2 Bram\n3 Cyr\nInns\n1 Ox\n2 Elm",
        "Smiths (d2)\n1. Ada\n2. Bram\nInns (d3)\nWhere to sleep.\n1. Ox\n2. Elm\n3. Key",
    ];
    expect![[r#"
        Smiths <1d3> 1 = Ada; 2 = Bram; 3 = Cyr
        Inns <1d2> 1 = Ox; 2 = Elm
          a.txt:2: Smiths: no dice are named, so 1d3 was inferred
          a.txt:6: Inns: no dice are named, so 1d2 was inferred
        Smiths (d2) <1d2> 1 = Ada; 2 = Bram
        Inns (d3) <1d3> 1 = Ox; 2 = Elm; 3 = Key
    "#]]
    .assert_eq(&read_each("a.txt", &files));
}

#[test]
fn markdown_lists_are_read() {
    let files = [
        "## 1d3 Inns\n\n1. **Ox**\n   - cheap\n\n1. Elm\n1. Key\n\nSleep well.",
        "## Inns (d4)\n- **1-3:** Ox\n- **4:** Elm",
        "**d2 Inns**\n* Ox\n* Elm",
        "# Inns\n- Ox\n- Elm\n- Key",
        "## 2d2 Inns\n1. Ox\n2. Elm\n3. Key",
    ];
    expect![[r#"
        1d3 Inns <1d3> 1 = Ox cheap; 2 = Elm; 3 = Key
        Inns (d4) <1d4> 1-3 = Ox; 4 = Elm
        d2 Inns <1d2> 1 = Ox; 2 = Elm
        Inns <1d3> 1 = Ox; 2 = Elm; 3 = Key
          a.md:2: Inns: no dice are named, so 1d3 was inferred
        2d2 Inns <2d2> 2 = Ox; 3 = Elm; 4 = Key
          a.md:2: 2d2 Inns: the rows are numbered from 1, and were given the totals of 2d2 in order
    "#]]
    .assert_eq(&read_each("a.md", &files));
}

#[test]
fn a_page_header_or_a_wrapped_page_number_costs_no_row() {
    let files = [
        "d6 Road\n1 Wolves\n2 Bear\n3 Patrol\n4 Storm\n\n42\nChapter 3: The Wilds\n\n5 Ghost\n6 Ogre",
        "Road\n1 Wolves\n2 Bear\n3 Patrol\n4 Storm\n5 Ghost\n\nTHE WILDS\nChapter Three\n\n6 Ogre",
        "d4 Road\n1 Wolves\n2 Bear\n3 Patrol\n4 Storm\n\nThe road is long.\n\n5 days are needed.",
        "d4 Road\n1. Wolves, see page\n4. They are hungry.\n2. Bear\n3. Storm\n4. Ghost",
    ];
    expect![[r#"
        d6 Road <1d6> 1 = Wolves; 2 = Bear; 3 = Patrol; 4 = Storm; 5 = Ghost; 6 = Ogre
        Road <1d6> 1 = Wolves; 2 = Bear; 3 = Patrol; 4 = Storm; 5 = Ghost; 6 = Ogre
          a:2: Road: no dice are named, so 1d6 was inferred
        d4 Road <1d4> 1 = Wolves; 2 = Bear; 3 = Patrol; 4 = Storm
        d4 Road <1d4> 1 = Wolves, see page 4. They are hungry.; 2 = Bear; 3 = Storm; 4 = Ghost
          a:3: 4. was read as part of the row above, not as a key
    "#]]
    .assert_eq(&read_each("a", &files));
}
