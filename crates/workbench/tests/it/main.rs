//! The workbench, asked as a host asks it.

mod ceiling;
mod charts;
mod games;
mod json;
mod odds;
mod outline;
mod qualifiers;
mod rules;
mod stored;
mod worked;

use coldroll_workbench::{Failure, Format, Response, Workbench};
use serde_json::Value;

/// Answers a request that is written in JSON. Its subjects may be plain strings.
fn try_ask(mut request: Value) -> Result<Response, Failure> {
    for question in request.as_object_mut().unwrap().values_mut() {
        let subjects = question.get_mut("subjects").and_then(Value::as_array_mut);
        for subject in subjects.into_iter().flatten().filter(|s| s.is_string()) {
            *subject = serde_json::json!({ "text": subject });
        }
    }
    Workbench::new().answer(&serde_json::from_value(request).unwrap())
}

#[track_caller]
fn ask(request: Value) -> Response {
    try_ask(request).unwrap()
}

#[track_caller]
fn refusal(request: Value) -> String {
    try_ask(request).unwrap_err().to_string()
}

fn text(response: &Response) -> String {
    response.render(Format::Text).unwrap()
}

fn results(response: &Response) -> Value {
    serde_json::to_value(&response.results).unwrap()
}
