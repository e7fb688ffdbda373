//! The workbench as a WebAssembly module: one call, from JSON to JSON.

use std::{collections::BTreeMap, ops::ControlFlow, panic};

use coldroll_workbench::{Failure, Progress, Workbench};
use wasm_bindgen::prelude::wasm_bindgen;

// `host` is the argument of the function that the build wraps round this module's JavaScript.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Hears of long work, and returns whether it should go on.
    fn progress(unit: &str, done: f64, total: Option<f64>) -> bool;
    /// Hears a panic's message, which the trap that follows would not give.
    fn panicked(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// Answers a `workbench-request` with a `workbench-response`, under the host's caps on its limits.
#[wasm_bindgen]
pub fn call(request: &str, caps: &str) -> String {
    match capped(caps) {
        Ok(bench) => bench.watched(watch).call_json(request),
        Err(failure) => serde_json::to_string(&failure).expect("a failure is plain data"),
    }
}

fn capped(caps: &str) -> Result<Workbench, Failure> {
    let caps: BTreeMap<String, u64> = serde_json::from_str(caps)
        .map_err(|error| Failure::new(format!("each cap must be a whole number: {error}")))?;
    caps.iter()
        .try_fold(Workbench::new(), |bench, (name, &most)| {
            bench.capped(name, most)
        })
}

fn watch(work: Progress) -> ControlFlow<()> {
    let total = work.total.map(|total| total as f64);
    if progress(work.unit, work.done as f64, total) {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}
