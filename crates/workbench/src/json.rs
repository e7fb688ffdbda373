//! The whole workbench as one call from JSON to JSON.

use std::collections::BTreeMap;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    bench::Workbench,
    problem::{Failure, Outcome},
    response::{Format, Response},
};

/// What `call_json` gives back: a response, or else a failure.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum Reply {
    /// The request was answered.
    Answered {
        #[serde(flatten)]
        response: Box<Response>,
        /// The response in each format that the request listed under `render`.
        rendered: BTreeMap<Format, String>,
    },
    /// It was not.
    Failed(Failure),
}

fn read<T: DeserializeOwned>(value: Value) -> Outcome<T> {
    coldroll_game::read_value(&value).map_err(Failure::new)
}

impl Workbench {
    /// Answers a [`Request`](crate::Request) in JSON with a [`Response`] in JSON, or else with a
    /// [`Failure`], which is known by its `problems`. Beside its one key, the request may list
    /// under `render` the [`Format`]s that it wants as well, and say `"results": false` if it
    /// needs only the page and the chart: the fractions of a large roll are slow to write out.
    ///
    /// # Example: a bot's reply
    ///
    /// ```
    /// let reply = coldroll_workbench::Workbench::new()
    ///     .call_json(r#"{"odds": {"subjects": [{"text": "2d6"}]}, "render": ["markdown"]}"#);
    /// let reply: serde_json::Value = serde_json::from_str(&reply)?;
    /// assert_eq!(reply["results"][0]["mean_exact"], "7");
    /// assert!(reply["rendered"]["markdown"].to_string().contains("| 7 | 16.667% |"));
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn call_json(&self, request: &str) -> String {
        let reply = self.reply(request).unwrap_or_else(Reply::Failed);
        serde_json::to_string(&reply).expect("a reply is plain data")
    }

    fn reply(&self, request: &str) -> Outcome<Reply> {
        let mut keys: Map<String, Value> = serde_json::from_str(request).map_err(Failure::new)?;
        let formats: Vec<Format> = keys.remove("render").map_or(Ok(Vec::new()), read)?;
        let has_results = keys.remove("results").map_or(Ok(true), read)?;
        if keys.len() != 1 {
            let found: Vec<String> = keys.keys().map(|key| format!("`{key}`")).collect();
            let found = if found.is_empty() {
                "none".into()
            } else {
                found.join(", ")
            };
            return Err(Failure::new(format!(
                "a request has one key, such as `odds`, beside `render` and `results`; this has {found}"
            )));
        }
        let mut response = self.answer(&read(keys.into())?)?;
        if has_results {
            response.for_json()?;
        } else {
            response.results.clear();
        }
        let render = |format| Ok((format, response.render(format)?));
        let rendered = formats.into_iter().map(render).collect::<Outcome<_>>()?;
        let response = Box::new(response);
        Ok(Reply::Answered { response, rendered })
    }
}
