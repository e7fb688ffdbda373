//! The workbench as a WebAssembly module: one call, from JSON to JSON.

use std::{ops::ControlFlow, panic};

use coldroll_workbench::{Progress, Workbench};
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

/// Answers a `workbench-request` with a `workbench-response`.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    Workbench::new().watched(watch).call_json(request)
}

fn watch(work: Progress) -> ControlFlow<()> {
    let total = work.total.map(|total| total as f64);
    if progress(work.unit, work.done as f64, total) {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}
