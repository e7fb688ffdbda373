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

const CAPS: [(&str, u64); 9] = [
    ("max_dice", 300),
    ("max_work", 300_000),
    ("max_memory", 1),
    ("max_steps", 2_000),
    ("states", 100),
    ("transitions", 2_000),
    ("work", 200_000),
    ("trial_steps", 50),
    ("trials", 20),
];

/// The work is cancelled after this many reports of progress.
const MOST_REPORTS: u32 = 30;

fuzz_target!(|text: &str| -> Corpus {
    let Ok(Value::Object(mut request)) = serde_json::from_str(text) else {
        return Corpus::Reject;
    };
    let format = ["text", "markdown", "csv", "svg"][text.len() % 4];
    request.insert("render".into(), json!([format]));
    let reports = AtomicU32::new(0);
    let mut bench =
        Workbench::new().watched(move |_| match reports.fetch_add(1, Ordering::Relaxed) {
            ..MOST_REPORTS => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
    for (limit, most) in CAPS {
        bench = bench.capped(limit, most).expect("it is a limit");
    }
    bench.call_json(&Value::Object(request).to_string());
    Corpus::Keep
});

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
