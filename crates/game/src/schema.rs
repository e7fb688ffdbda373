//! JSON Schemas of what a game stores and exchanges.

use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Serializer, Value, json, ser::PrettyFormatter};

use crate::{
    Content, FORMAT_VERSION, Game, Message, Playable, Reply, Scenario, session::save::SaveOf,
};

/// A schema, with the name by which files and the command line know it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schema {
    /// Its name, such as `run-scenario`.
    pub name: String,
    /// The schema, in JSON Schema 2020-12.
    pub json: Value,
}

impl Schema {
    /// The schema of a type, under this name.
    pub fn of<T: JsonSchema>(name: impl Into<String>) -> Self {
        let name = name.into();
        let mut json = SchemaGenerator::default()
            .into_root_schema_for::<T>()
            .to_value();
        json["title"] = name.as_str().into();
        json.sort_all_objects();
        Self { name, json }
    }

    /// The name of its file, such as `run-scenario.schema.json`.
    pub fn file_name(&self) -> String {
        format!("{}.schema.json", self.name)
    }

    /// The text of its file. It is indented with tabs, which are smaller in a program that embeds it.
    pub fn text(&self) -> String {
        let mut text = Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b"\t"));
        // As a `Schema`, it is written with its title and description first.
        let schema = <&schemars::Schema>::try_from(&self.json);
        match schema.and_then(|schema| schema.serialize(&mut text)) {
            Ok(()) => format!("{}\n", String::from_utf8_lossy(&text.into_inner())),
            Err(_) => format!("{}\n", self.json),
        }
    }

    /// Adds the keys that say what a file is.
    fn headed(mut self, kind: &str, name: &str) -> Self {
        let keys = &mut self.json["properties"];
        keys["$schema"] = json!({ "type": "string", "description": "The schema, for editors." });
        keys[kind] =
            json!({ "const": name, "description": format!("What this {kind} file is for.") });
        keys["version"] = json!({
            "type": "integer",
            "minimum": 1,
            "maximum": FORMAT_VERSION,
            "description": "The version of the file format.",
        });
        self.json.sort_all_objects();
        self
    }
}

/// A playable game all of whose stored and exchanged types have schemas.
pub trait Described:
    Playable<Snapshot: JsonSchema>
    + Scenario<Setup: JsonSchema, Pack: JsonSchema>
    + Game<Action: JsonSchema, Event: JsonSchema, View<'static>: JsonSchema>
{
}

impl<G> Described for G where
    G: Playable<Snapshot: JsonSchema>
        + Scenario<Setup: JsonSchema, Pack: JsonSchema>
        + Game<Action: JsonSchema, Event: JsonSchema, View<'static>: JsonSchema>
{
}

/// The schema of a scenario file, `NAME-scenario`.
pub fn scenario<G: Scenario<Setup: JsonSchema>>() -> Schema {
    let schema = Schema::of::<G::Setup>(format!("{}-scenario", G::NAME));
    let mut schema = schema.headed("scenario", G::NAME);
    schema.json["properties"]["packs"] = json!({
        "type": "array",
        "items": { "type": "string" },
        "description": "Pack files to add, relative to this file.",
    });
    schema.json.sort_all_objects();
    schema
}

/// The schema of a pack file, `SYSTEM-pack`.
pub fn pack<P: Content + JsonSchema>() -> Schema {
    Schema::of::<P>(format!("{}-pack", P::SYSTEM)).headed("pack", P::SYSTEM)
}

/// The schema of a saved session, `NAME-save`.
pub fn save<G: Described>() -> Schema {
    Schema::of::<SaveOf<G>>(format!("{}-save", G::NAME)).headed("save", G::NAME)
}

/// A game's schemas: `NAME-scenario`, `NAME-save`, `NAME-action`, `NAME-event` and `NAME-view`.
pub fn game<G: Described>() -> Vec<Schema> {
    vec![
        scenario::<G>(),
        save::<G>(),
        Schema::of::<G::Action>(format!("{}-action", G::NAME)),
        Schema::of::<G::Event>(format!("{}-event", G::NAME)),
        Schema::of::<G::View<'static>>(format!("{}-view", G::NAME)),
    ]
}

/// The schemas of a session's JSON form: `session-message` and `session-reply`.
pub fn protocol() -> Vec<Schema> {
    vec![
        Schema::of::<Message>("session-message"),
        Schema::of::<Reply>("session-reply"),
    ]
}
