use std::{
    ops::ControlFlow,
    sync::Mutex,
    time::{Duration, Instant},
};

use coldroll_workbench::{Progress, Workbench};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that is over sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// A workbench that shows its progress on standard error, if that is a terminal, until it is dropped.
pub fn workbench() -> Workbench {
    let (started, shown) = (Instant::now(), Mutex::new(None));
    Workbench::new().trusting().watched(
        move |Progress {
                  unit, done, total, ..
              }| {
            if started.elapsed() > PATIENCE
                && let Ok(mut shown) = shown.lock()
            {
                shown.take_if(|(counted, _)| *counted != (unit, total));
                let (_, bar) = shown.get_or_insert_with(|| ((unit, total), bar(unit, total)));
                bar.set_position(done);
            }
            ControlFlow::Continue(())
        },
    )
}

fn bar(unit: &'static str, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{bar:30} {human_pos} of {human_len} {msg}, {eta} left",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner} {human_pos} {msg}, {elapsed}",
        ),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
