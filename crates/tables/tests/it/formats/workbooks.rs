//! `.xlsx` and `.ods`.

use expect_test::expect;

use super::*;

#[test]
fn each_sheet_of_a_workbook_is_read_with_its_merged_cells() {
    let xlsx = include_bytes!("../../fixtures/sheets.xlsx");
    expect![[r#"
        Beasts <1d4> 1-2 = Rat | 0.3; 3 = Rat | 2; 4 = Wolf [[Gems]] | 1
        Gems <1d100> 1-75 = opal; 76-100 = jet
          a:2: Dated: the key "2031-01-02" is a date, which a spreadsheet made of a range; format the column as text and type the range again
    "#]].assert_eq(&read("a", xlsx));
    assert_eq!(
        read("a", include_bytes!("../../fixtures/sheets.ods")),
        read("a", xlsx)
    );
    assert!(read("a", &xlsx[..999]).starts_with("error: a: this cannot be read as .xlsx or .ods"));
}

#[test]
fn a_workbook_is_read_as_its_author_saw_it() {
    expect![[r#"
        Lairs <1d6> 1-2 = Rat | 7% | 06:30 | 2031-01-04; 3-6 = Wolf | 50% | 22:00 | 3
        Gems <1d100> 1-75 = opal; 76-100 = jet; — = pearl
          a:2: Lairs: 2031-01-04 is a date among numbers; if it was a range, format the column as text and type it again
    "#]].assert_eq(&read("a", include_bytes!("../../fixtures/shown.ods")));
    expect![[r#"
        Lairs <1d6> 1-2 = Rat | 7% | 06:30 | 2031-01-04; 3-6 = Wolf | 50% | 22:00 | 3
        Gems <1d100> 1-75 = opal; 76-100 = jet; — = pearl
          a:2: Lairs: 2031-01-04 is a date among numbers; if it was a range, format the column as text and type it again
          a:4: Gems: a formula has no saved value; open the file in a spreadsheet and save it
          a:4: Gems: "" is not a weight of 0 or more, so its row cannot be rolled
    "#]].assert_eq(&read("a", include_bytes!("../../fixtures/shown.xlsx")));
}

#[test]
fn a_small_workbook_cannot_take_all_memory() {
    use std::io::{Cursor, Write};

    for (columns, text) in [(90, "a".to_owned()), (1, "a".repeat(30_000))] {
        let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
        file.start_file("content.xml", zip::write::SimpleFileOptions::default())
            .unwrap();
        write!(
            file,
            r#"<table:table><table:table-row table:number-rows-repeated="1000000">
            <table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">{text}"#
        ).unwrap();
        let refusal = read("a", file.finish().unwrap().into_inner());
        assert!(
            refusal.contains("its cells would take over 512 MB"),
            "{refusal}"
        );
    }

    // A streamed archive gives its sizes only in the directory at its end.
    let mut file = zip::ZipWriter::new_stream(Vec::new());
    file.start_file("content.xml", zip::write::SimpleFileOptions::default())
        .unwrap();
    let mut bytes = file.finish().unwrap().into_inner();
    let size = 24 + bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[size..size + 4].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    assert!(read("a", bytes).contains("unpacks to over 512 MB"));
}
