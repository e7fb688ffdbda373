//! The workbench's JSON requests, with their sweeps, settings and named subjects.

#![no_main]

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU32, Ordering},
};

use coldroll_fuzz::{below, mutate};
use coldroll_workbench::Workbench;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use serde_json::{Value, json};

/// The work is cancelled after this many reports of progress.
const MOST_REPORTS: u32 = 30;

fuzz_target!(|text: &str| -> Corpus {
    let Ok(Value::Object(mut request)) = serde_json::from_str(text) else {
        return Corpus::Reject;
    };
    for (kind, fields) in request.iter_mut().filter(|(_, fields)| fields.is_object()) {
        lower_limits(kind, fields);
    }
    let format = ["text", "markdown", "csv", "svg"][text.len() % 4];
    request.insert("render".into(), json!([format]));
    let reports = AtomicU32::new(0);
    let bench = Workbench::new().watched(move |_| match reports.fetch_add(1, Ordering::Relaxed) {
        ..MOST_REPORTS => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    bench.call_json(&Value::Object(request).to_string());
    Corpus::Keep
});

fn lower_limits(kind: &str, fields: &mut Value) {
    let is_question = matches!(kind, "odds" | "solve" | "simulate");
    if is_question || matches!(kind, "roll" | "outline") {
        cap(fields, &["notation", "max_dice"], 300);
        cap(fields, &["notation", "max_work"], 300_000);
        cap(fields, &["notation", "max_memory"], 1);
    }
    if is_question {
        cap(fields, &["strategy", "limit", "states"], 100);
        cap(fields, &["strategy", "limit", "transitions"], 2_000);
        cap(fields, &["strategy", "limit", "work"], 200_000);
        cap(fields, &["strategy", "limit", "trial_steps"], 50);
        cap(fields, &["trials", "count"], 20);
    }
    if kind == "table" {
        cap(fields, &["max_steps"], 2_000);
    }
}

/// Sets the number at this path to `most`, unless it is less already.
fn cap(value: &mut Value, path: &[&str], most: u64) {
    match path {
        [] => *value = value.as_u64().unwrap_or(most).min(most).into(),
        [key, rest @ ..] if value.is_object() || value.is_null() => {
            cap(&mut value[key], rest, most)
        }
        _ => {}
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(data, size, max_size, seed, |text, dice| {
        let mut request = mutate::parse(text)?;
        match below(10, dice) {
            0 => return None,
            1..=4 => {
                let mut texts = texts(&mut request);
                let index = below(texts.len(), dice);
                let text = texts.get_mut(index)?;
                **text = mutate::scramble(text);
            }
            _ => mutate::change(&mut request, "", dice),
        }
        Some(request.to_string())
    })
});

fn texts(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(texts).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}
