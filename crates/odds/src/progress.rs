//! Reports on long work, and its cancellation.

use std::ops::ControlFlow;

use crate::{Limit, Limits, OddsError};

/// Is told of progress many times a second, perhaps from several threads. It cancels the work by
/// returning `ControlFlow::Break(())`.
///
/// # Example: cancel from another thread
///
/// ```
/// use std::{ops::ControlFlow, sync::atomic::{AtomicBool, Ordering}};
///
/// use coldroll_odds::{OddsError, Progress, Solver, game::Scenario};
/// use cyborg_hack::run::Run;
///
/// let run = Run::from_text("")?;
/// let stop = AtomicBool::new(true);
/// let watch = |_: Progress| {
///     if stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
/// };
/// let solution = Solver::new(&run).watch(&watch).solve::<f64>();
/// assert_eq!(solution.unwrap_err(), OddsError::Cancelled);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Watch<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// How much of it is done.
    pub done: u64,
    /// How much there is at most, if that is known.
    pub total: Option<u64>,
}

/// A part of the work, which says what its [`Progress`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// States are being found.
    Exploring,
    /// States are being given their values.
    Solving,
    /// States are being given their values in fractions.
    Verifying,
    /// Measures are being followed through the game.
    Measuring,
    /// Trials are being played.
    Simulating,
}

/// The work between two calls of a watch.
const REPORT_EVERY: u64 = 1 << 16;

/// Counts a solver's work and memory against their limits, and keeps its watch informed.
#[derive(Clone)]
pub(crate) struct Meter<'a> {
    pub limits: Limits,
    pub progress: Progress,
    /// The bytes that are in use. Whoever frees some puts it back to what it was.
    pub held: u64,
    /// Whether the work is a solution that can be done without, and is given up if it settles slowly.
    pub is_tentative: bool,
    watch: Option<Watch<'a>>,
    spent: u64,
    next_report: u64,
}

impl<'a> Meter<'a> {
    pub fn new(limits: Limits, watch: Option<Watch<'a>>, held: u64) -> Self {
        Self {
            limits,
            progress: Progress {
                stage: Stage::Exploring,
                done: 0,
                total: None,
            },
            held,
            is_tentative: false,
            watch,
            spent: 0,
            next_report: 0,
        }
    }

    pub fn begin(&mut self, stage: Stage, total: Option<usize>) {
        self.progress = Progress {
            stage,
            done: 0,
            total: total.map(|total| total as u64),
        };
        self.next_report = self.spent;
    }

    /// A meter for one of several threads, with its share of the memory that is left.
    pub fn share(&self, threads: usize) -> Self {
        let mut share = self.clone();
        share.limits.memory = self.spare() / threads as u64;
        (share.held, share.spent) = (0, 0);
        share.next_report = REPORT_EVERY;
        share
    }

    /// Moves the work that a [`share`](Self::share) has counted to this meter.
    pub fn collect(&mut self, share: &mut Self) -> Result<(), OddsError> {
        (share.progress, share.next_report) = (self.progress, REPORT_EVERY);
        self.spent = self.spent.saturating_add(std::mem::take(&mut share.spent));
        self.spend(0)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The bytes that may still be used.
    pub fn spare(&self) -> u64 {
        self.limits.memory.saturating_sub(self.held)
    }

    /// Fails unless there is room for this many more bytes.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<(), OddsError> {
        Limit::Memory.check(self.held.saturating_add(bytes as u64), self.limits.memory)
    }

    /// Counts this many more bytes as in use, or fails.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), OddsError> {
        self.afford(bytes)?;
        self.held += bytes as u64;
        Ok(())
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), OddsError> {
        self.spent = self.spent.saturating_add(work as u64);
        if self.spent < self.next_report {
            return Ok(());
        }
        self.report()
    }

    #[cold]
    fn report(&mut self) -> Result<(), OddsError> {
        self.next_report = self
            .spent
            .saturating_add(REPORT_EVERY)
            .min(self.limits.work);
        Limit::Work.check(self.spent, self.limits.work)?;
        match self.watch {
            Some(watch) if watch(self.progress).is_break() => Err(OddsError::Cancelled),
            _ => Ok(()),
        }
    }
}
