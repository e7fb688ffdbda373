//! The JSON Schemas, served from the files that each crate's tests keep current.

use serde::{Deserialize, Serialize};

use crate::{
    bench::Workbench,
    page::{Cell, Grid},
    problem::{Failure, Outcome, Problem},
    response::Response,
    results::{Described, Document, Output},
};

macro_rules! files {
    ($($name:literal),*) => {
        &[$(include_str!(concat!("../../schemas/", $name, ".schema.json"))),*]
    };
}

const OWN: &[&str] = files![
    "roll-output",
    "roll-file-output",
    "odds-output",
    "versus-output",
    "simulate-dice-output",
    "table-list-output",
    "table-roll-output",
    "table-odds-output",
    "table-check-output",
    "solve-output",
    "check-output",
    "sheet-output",
    "show-output",
    "schema-output",
    "workbench-request",
    "workbench-response"
];

/// A JSON Schema to give.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Schema {
    /// Its name. With none, they are listed.
    pub name: Option<String>,
}

#[derive(Deserialize)]
struct Head {
    title: String,
    #[serde(default)]
    description: String,
}

pub(crate) fn schema(bench: &Workbench, name: Option<&str>) -> Outcome<Response> {
    let mut texts: Vec<&[&str]> = bench.systems.iter().map(|system| system.schemas).collect();
    texts.push(dice::SCHEMAS);
    #[cfg(feature = "tables")]
    texts.push(tables::SCHEMAS);
    texts.extend([coldroll_game::SCHEMAS, coldroll_odds::SCHEMAS, OWN]);
    let texts = texts.concat();
    let heads = texts.iter().map(|text| serde_json::from_str(text));
    let heads: Vec<Head> = heads.collect::<Result<_, _>>().map_err(Failure::new)?;
    let Some(name) = name else {
        return Ok(list(heads));
    };
    let spellings = ["", "-scenario", "-pack"].map(|end| format!("{name}{end}"));
    let titles: Vec<String> = heads.into_iter().map(|head| head.title).collect();
    let place = titles.iter().position(|title| spellings.contains(title));
    let text = texts[place.ok_or_else(|| Problem::no_such("schema", name, &titles))?];
    Ok(Response {
        results: vec![Output::Document(Document::parse(text)?)],
        file: Some(text.into()),
        ..Response::default()
    })
}

fn list(heads: Vec<Head>) -> Response {
    let mut response = Response::default();
    let mut grid = Grid::new(["schema", "describes"]);
    for Head { title, description } in heads {
        let paragraph = description.split("\n\n").next().unwrap_or_default();
        let description = paragraph.replace('\n', " ");
        let sentence = description.split_inclusive(". ").next().unwrap_or_default();
        grid.row([&title, sentence.trim()].map(Cell::text));
        response.results.push(Output::Schema(Described {
            name: title,
            description,
        }));
    }
    response.grid(grid);
    response
}
