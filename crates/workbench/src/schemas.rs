use coldroll_game::schema::Schema;
use serde_json::json;

use crate::{Request, json::Reply, results};

/// The schemas of requests, responses and results, made from their types.
pub fn schemas() -> Vec<Schema> {
    let mut request = Schema::of::<Request>("workbench-request");
    for variant in request.json["oneOf"].as_array_mut().into_iter().flatten() {
        variant["properties"]["render"] = json!({
            "description": "The formats in which the response is wanted as well.",
            "type": "array",
            "items": { "enum": ["text", "markdown", "csv", "svg"] },
        });
        variant["properties"]["results"] = json!({
            "description": "False leaves the results out of the response.",
            "type": "boolean",
        });
    }
    vec![
        request,
        Schema::of::<Reply>("workbench-response"),
        Schema::of::<results::Rolled>("roll-output"),
        Schema::of::<results::RolledFile>("roll-file-output"),
        Schema::of::<results::Odds>("odds-output"),
        Schema::of::<results::Versus>("versus-output"),
        Schema::of::<results::Sampled>("simulate-dice-output"),
        Schema::of::<results::TableListed>("table-list-output"),
        Schema::of::<results::TableRolled>("table-roll-output"),
        Schema::of::<results::TableOdds>("table-odds-output"),
        Schema::of::<results::TableFlaw>("table-check-output"),
        Schema::of::<results::Answer>("solve-output"),
        Schema::of::<results::Checked>("check-output"),
        Schema::of::<results::Sheets>("sheet-output"),
        Schema::of::<results::Shown>("show-output"),
        Schema::of::<results::Described>("schema-output"),
    ]
}
