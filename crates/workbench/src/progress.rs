//! Reports on long work, and its cancelling.

use std::{fmt, ops::ControlFlow, sync::Arc};

use serde::Serialize;

use crate::problem::{Failure, Outcome};

/// How far an answer has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted: `states`, `trials`, `steps`, `settings`, `rolls` or `messages`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are at most, if that is known.
    pub total: Option<u64>,
}

/// The host's watcher.
#[derive(Clone)]
pub(crate) struct Watcher(pub Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>);

impl Watcher {
    pub fn tell(&self, unit: &'static str, done: u64, total: Option<u64>) -> ControlFlow<()> {
        (self.0)(Progress { unit, done, total })
    }

    /// Tells of the work so far, and fails if it is not to go on.
    pub fn ask(&self, unit: &'static str, done: usize, total: Option<usize>) -> Outcome {
        match self.tell(unit, done as u64, total.map(|total| total as u64)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Failure::cancelled()),
        }
    }

    /// Tells of a solver's or a simulator's progress.
    pub fn relay(&self, progress: coldroll_odds::Progress) -> ControlFlow<()> {
        let is_simulating = progress.stage == coldroll_odds::Stage::Simulating;
        let unit = if is_simulating { "trials" } else { "states" };
        self.tell(unit, progress.done, progress.total)
    }

    /// A watcher for one of many settings, whose own progress would only flicker. It repeats how
    /// many settings are done, so that the work can still be cancelled.
    pub fn at_setting(&self, done: usize, total: usize) -> Outcome<Self> {
        if total == 1 {
            return Ok(self.clone());
        }
        self.ask("settings", done, Some(total))?;
        let outer = self.clone();
        let tell = move || outer.tell("settings", done as u64, Some(total as u64));
        Ok(Self(Arc::new(move |_| tell())))
    }
}

impl Default for Watcher {
    fn default() -> Self {
        Self(Arc::new(|_| ControlFlow::Continue(())))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}
