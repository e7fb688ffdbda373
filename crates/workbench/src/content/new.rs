//! A scenario or a pack to start from.

use coldroll_game::FORMAT_VERSION;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{pack_template::explain, schema::schema};
use crate::{
    bench::Workbench,
    problem::{Failure, Outcome},
    response::Response,
    results::{Document, Json, Keys, Output},
};

/// A file to start from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct New {
    /// A scenario; a rules system, for a pack; or `rules`, for a rules file.
    pub name: String,
    /// For `rules`, the example that is wanted, or `list` to name them.
    pub example: Option<String>,
}

/// The file in TOML with its comments, and as the result, in JSON.
pub(crate) fn new(bench: &Workbench, request: &New) -> Outcome<Response> {
    let wanted = &request.name;
    #[cfg(feature = "script")]
    if wanted == "rules" {
        return crate::rules::new(request.example.as_deref().unwrap_or_default());
    }
    if request.example.is_some() {
        return Err(Failure::new(format!(
            "`{wanted}` has no examples: `rules` has"
        )));
    }
    let (kind, name, about, toml, keys);
    if let Ok(library) = bench.library(wanted) {
        (kind, name) = ("pack", library.name);
        about = "A card of each kind. A new id adds a card, and a built-in id replaces that card.";
        keys = first_cards((library.built_in)()?.0);
        let schema = schema(bench, Some(&format!("{name}-pack")))?
            .file
            .unwrap_or_default();
        toml = explain(&keys, &serde_json::from_str(&schema).map_err(Failure::new)?);
    } else {
        let system = bench.system(wanted)?;
        (kind, name, about) = ("scenario", system.name, system.about);
        keys = (system.default_setup)()?.0;
        toml = system.template.into();
    }
    let schema = format!("{name}-{kind}");
    let header: [(&str, Value); 3] = [
        ("$schema", format!("./{schema}.schema.json").into()),
        (kind, name.into()),
        ("version", FORMAT_VERSION.into()),
    ];
    let mut json = Keys::from(header.map(|(key, value)| (key.into(), Json::Single(value))));
    json.extend(keys);
    Ok(Response {
        results: vec![Output::Document(Document(json))],
        file: Some(format!(
            "#:schema ./{schema}.schema.json\n\
             # For completion in an editor: coldroll schema {schema} > {schema}.schema.json\n\n\
             # {about}\n\
             {kind} = \"{name}\"\n\
             version = {FORMAT_VERSION}\n\n\
             {toml}"
        )),
        ..Response::default()
    })
}

/// The first card of each kind.
fn first_cards(mut pack: Keys) -> Keys {
    pack.retain(|_, cards| {
        let Json::List(cards) = cards else {
            return false;
        };
        cards.truncate(1);
        matches!(&cards[..], [Json::Table(card)] if card.contains_key("id"))
    });
    pack.values_mut().for_each(drop_nulls);
    pack
}

/// TOML has no null, and a missing key means the same.
fn drop_nulls(value: &mut Json) {
    match value {
        Json::Table(keys) => {
            keys.retain(|_, value| !matches!(value, Json::Single(Value::Null)));
            keys.values_mut().for_each(drop_nulls);
        }
        Json::List(items) => items.iter_mut().for_each(drop_nulls),
        Json::Single(_) => {}
    }
}
