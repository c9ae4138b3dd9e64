//! XLSX and ODS, written here as their standards lay them out.

use std::io::{Cursor, Write};

use crate::*;

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each tab is its attributes, and what stands in its `worksheet`.
fn xlsx(tabs: &[(&str, String)]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut sheets, mut links) = (Vec::new(), String::new(), String::new());
    for ((attributes, body), id) in tabs.iter().zip(1..) {
        sheets += &format!(r#"<sheet {attributes} sheetId="{id}" r:id="r{id}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{id}" Type="{OFFICE}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
        parts.push((format!("xl/worksheets/{id}.xml"), format!("<worksheet>{body}</worksheet>")));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    parts.push(("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")));
    parts.push((
        "xl/workbook.xml".to_owned(),
        format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>"#),
    ));
    parts.push((
        "xl/_rels/workbook.xml.rels".to_owned(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    zipped(&parts)
}

/// Rows of cells between bars. `=FORMULA=RESULT` is a formula.
fn data(rows: &[&str]) -> String {
    let row = |(text, row): (&&str, usize)| {
        let cell = |(text, column): (&str, char)| match text
            .strip_prefix('=')
            .and_then(|it| it.split_once('='))
        {
            Some((formula, "")) => format!(r#"<c r="{column}{row}"><f>{formula}</f></c>"#),
            Some((formula, result)) => {
                format!(r#"<c r="{column}{row}"><f>{formula}</f><v>{result}</v></c>"#)
            }
            None if text.parse::<f64>().is_ok() => {
                format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#)
            }
            None => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        format!(
            r#"<row r="{row}">{}</row>"#,
            text.split('|').zip('A'..).map(cell).collect::<String>()
        )
    };
    format!("<sheetData>{}</sheetData>", rows.iter().zip(1..).map(row).collect::<String>())
}

fn ods(rows: &str) -> Vec<u8> {
    let table = format!(r#"<table:table table:name="Cards">{rows}</table:table>"#);
    zipped(&[
        ("mimetype".to_owned(), "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml".to_owned(), "<manifest:manifest></manifest:manifest>".to_owned()),
        (
            "content.xml".to_owned(),
            format!(
                "<office:document-content><office:body><office:spreadsheet>{table}</office:spreadsheet></office:body></office:document-content>"
            ),
        ),
    ])
}

fn ods_row(attributes: &str, cells: &str) -> String {
    let cell = |text: &str| match text {
        "" => "<table:table-cell/>".to_owned(),
        _ if text.starts_with('<') => text.to_owned(),
        _ if text.parse::<f64>().is_ok() => {
            format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#)
        }
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    format!(
        "<table:table-row {attributes}>{}</table:table-row>",
        cells.split('|').map(cell).collect::<String>()
    )
}

const ALLIES: [&str; 4] = [
    "My allies",
    "",
    "Name|Cost|Attack|Health|Tribe|Keywords|Copies",
    "Épée Bearer|=1+1=2|2.9999999999999996|4|elf|guard, first strike|2",
];
const TRICKS: [&str; 2] =
    ["Name|Cost|Power|Text|Copies", "Zap|1|=B2*3=3|Deal {power} damage; then, \"rest\".|3"];

#[test]
fn every_visible_tab_of_cards_is_read() {
    let tabs = [
        (r#"name="Read me""#, data(&["Ideas", "More elves"])),
        (r#"name="Allies""#, data(&ALLIES)),
        (r#"name="Old" state="hidden""#, data(&TRICKS)),
        (r#"name="Tricks""#, data(&TRICKS)),
        (r#"name="Deck""#, data(&["Card|Count", "Zap|3"])),
    ];
    assert_as_clean(xlsx(&tabs));
    let old = load(&[source(r#"sheet("cards.csv").tab("old").of_type("trick");"#, xlsx(&tabs))]);
    assert_eq!(old.cards().len(), 1);
    assert!(
        mistakes(r#"sheet("cards.csv").tab("Trick");"#, xlsx(&tabs))
            .contains("did you mean `Tricks`?")
    );
}

#[test]
fn a_bad_cell_is_told_with_its_tab() {
    let told = mistakes(
        SCRIPT,
        xlsx(&[(
            r#"name="Tricks""#,
            data(&TRICKS).replace("<v>3</v></c><c r=\"D2", "</c><c r=\"D2"),
        )]),
    );
    assert!(told.starts_with("mine/cards.csv:2:3: tab `Tricks`, row 2, column C (Power): its formula was saved without"), "{told}");
}

#[test]
fn cells_that_are_merged_downwards_hold_for_each_row() {
    let merged = data(&["type|name", "trick|Zap", "|Zip"])
        + r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    let spanned = r#"<table:table-cell table:number-rows-spanned="2" office:value-type="string"><text:p>trick</text:p></table:table-cell>|Zap"#;
    let rows = ["type|name", spanned, "<table:covered-table-cell/>|Zip"]
        .map(|row| ods_row("", row))
        .concat();
    for book in [xlsx(&[(r#"name="A""#, merged)]), ods(&rows)] {
        assert_eq!(card(&load(&[source(r#"sheet("cards.csv");"#, book)]), "Zip")["type"], "trick");
    }
}

#[test]
fn an_open_document_with_its_million_empty_rows() {
    let rows = [
        ods_row(r#"table:number-rows-repeated="2""#, ""),
        ods_row("", "name|type|cost|attack|health|power|tribe|keywords|text|copies"),
        ods_row("", "Épée Bearer|ally|2|3|4||elf|guard, first strike||2"),
        ods_row(
            "",
            r#"Zap|trick|1|||3|||Deal {power} damage; then, "rest".|3|<table:table-cell table:number-columns-repeated="16374"/>"#,
        ),
        ods_row(
            r#"table:number-rows-repeated="1048571""#,
            r#"<table:table-cell table:number-columns-repeated="16384"/>"#,
        ),
    ];
    assert_as_clean(ods(&rows.concat()));
    assert!(
        mistakes(SCRIPT, ods(&rows.concat().replace(r#"value="1""#, r#"value="1.5""#)))
            .contains("row 5, column C")
    );
}

#[test]
fn a_small_file_that_stands_for_a_vast_one_is_refused() {
    let far = r#"<sheetData><row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let wide = r#"<table:table-cell table:number-columns-repeated="200" office:value-type="string"><text:p>x<text:s text:c="30000"/></text:p></table:table-cell>"#;
    for book in [
        xlsx(&[(r#"name="A""#, far.to_owned())]),
        xlsx(&[(r#"name="A""#, " ".repeat(65_000_000))]),
        ods(&ods_row(r#"table:number-rows-repeated="1000000""#, "x")),
        ods(&ods_row(r#"table:number-rows-repeated="10000""#, wide)),
    ] {
        assert!(book.len() < 1_000_000);
        assert!(mistakes(SCRIPT, book).contains("this sheet is too large"));
    }
}
