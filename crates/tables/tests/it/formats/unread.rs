//! Files that are refused, by the name of what is wrong with them.

use expect_test::expect;

use super::*;

#[test]
fn a_format_that_is_not_read_is_named() {
    for (file, what) in [
        ("name: Moods\nrows:\n  - calm\n  - tense", "YAML"),
        (
            "- text: calm\n  weight: 3\n- text: tense\n  weight: 1",
            "YAML",
        ),
        ("moods: [calm, tense]\ngems: [opal, jet]", "YAML"),
        (
            "datasworn_version: 0.1.0\nrows:\n  - roll: { min: 1, max: 70 }\n    text: calm",
            "Datasworn's YAML",
        ),
        (
            "name: Moods\nformula: 1d2\nresults:\n  - text: calm",
            "Foundry's YAML",
        ),
        (
            "output\n  a [mood] rat\n\nmood\n  calm^3\n  tense",
            "Perchance",
        ),
        ("Table: Vermin\n3:Rats\nBats", "Inspiration Pad"),
        (":Start\n1,Rats\n2,Bats", "TableSmith"),
        (
            "==  ====\nd2  Mood\n==  ====\n1   calm\n2   wary\n==  ====",
            "reStructuredText",
        ),
        (
            ".. list-table:: Moods\n\n   * - 1\n     - calm",
            "reStructuredText",
        ),
        ("|===\n|d2 |Mood\n\n|1\n|calm\n|===", "AsciiDoc"),
        (
            "{| class=\"wikitable\"\n! d2 !! Mood\n|-\n| 1 || calm\n|}",
            "MediaWiki",
        ),
        (
            "\\begin{tabular}{ll}\n1 & calm \\\\\n\\end{tabular}",
            "LaTeX",
        ),
        (
            "[table]\n[tr][td]1[/td][td]calm[/td][/tr]\n[/table]",
            "BBCode",
        ),
        ("{\\rtf1\\ansi calm\\par}", "RTF"),
        (
            "<?xml version=\"1.0\"?>\n<root><row>calm</row></root>",
            "XML",
        ),
        ("[moods]\ncalm = 3\ntense = 1", "TOML or INI"),
        ("%PDF-1.7", "PDF"),
    ] {
        let refusal = read("a.txt", file);
        assert!(
            refusal.starts_with("error") && refusal.contains(what),
            "{file}\n{refusal}"
        );
    }
}

#[test]
fn lists_that_only_resemble_those_formats_are_read() {
    let files = [
        "Loot:\n- Sword: sharp\n- Axe: heavy",
        "---\ntags:\n  - loot\n---\nsword\naxe",
        "Loot\n  sword\n  axe",
        "Table: Loot\nsword\naxe\n\nTable: Gems\nopal",
    ];
    expect![[r#"
        Loot <1d2> 1 = Sword: sharp; 2 = Axe: heavy
          a.txt:2: Loot: no dice are named, so 1d2 was inferred
        a <1d2> 1 = sword; 2 = axe
          a.txt:5: a: no dice are named, so 1d2 was inferred
        Loot <1d2> 1 = sword; 2 = axe
          a.txt:2: Loot: no dice are named, so 1d2 was inferred
        Loot <1d2> 1 = sword; 2 = axe
        Gems <1d1> 1 = opal
          a.txt:2: Loot: no dice are named, so 1d2 was inferred
          a.txt:6: Gems: no dice are named, so 1d1 was inferred
    "#]]
    .assert_eq(&read_each("a.txt", &files));
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let files = [
        "version = 1\n[[tables]]\nname = “Gems”",
        "version = 1\n[[tables]]\nname\u{a0}= 'Gems'",
        "version\u{a0}= 1\n[[tables]]",
        "{“version”: 1, \"tables\": []}",
    ];
    expect![[r#"
        error: a:3: string values must be quoted, expected literal string; this line has a smart quote (“, U+201C): type a straight one
        error: a:3: invalid unquoted key, expected letters, numbers, `-`, `_`; this line has a no-break space ( , U+00A0): type a plain one
        error: a:1: invalid unquoted key, expected letters, numbers, `-`, `_`; this line has a no-break space ( , U+00A0): type a plain one
        error: a:1: this is not valid JSON: key must be a string; this line has a smart quote (“, U+201C): type a straight one
    "#]].assert_eq(&read_each("a", &files));
}
