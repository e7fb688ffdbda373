use std::{fmt, ops::ControlFlow, sync::Arc};

use crate::Fault;

/// How much exact odds may cost, and how far an open-ended roll is followed.
///
/// Work is counted, not timed, so the same question gets the same answer on every machine.
///
/// # Example: follow an exploding die further
///
/// ```
/// use dice::{Expr, OddsLimits};
///
/// let patient = OddsLimits::default().with_work(100_000_000_000).with_tail(1e-30);
/// let odds = "1d6!".parse::<Expr>()?.distribution_within(&patient)?;
/// assert!(odds.tail().to_f64() < 1e-30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OddsLimits {
    work: u64,
    memory: u64,
    tail: f64,
    watcher: Option<Watcher>,
}

#[derive(Clone)]
struct Watcher(Arc<dyn Fn(u64) -> ControlFlow<()> + Send + Sync>);

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

impl Default for OddsLimits {
    fn default() -> Self {
        Self {
            work: 4_000_000_000,
            memory: 256 << 20,
            tail: 1e-12,
            watcher: None,
        }
    }
}

impl OddsLimits {
    /// Allows this many steps of work, each of about a nanosecond. The default is 4 billion.
    ///
    /// An exploding roll that is over a limit may take as much again, to find close lower bounds.
    #[must_use]
    pub fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Allows any one table of odds this many bytes. The default is 256 MiB.
    #[must_use]
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Lists an open-ended roll until the rest is less likely than this. The default is 1e-12.
    ///
    /// Asking for odds fails unless it is above 0 and below 1.
    #[must_use]
    pub fn with_tail(self, tail: f64) -> Self {
        Self { tail, ..self }
    }

    /// Tells `watcher` the steps done so far, now and then during long work. If it breaks, the odds
    /// fail with [`Fault::Cancelled`].
    #[must_use]
    pub fn with_watcher(
        self,
        watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let watcher = Some(Watcher(Arc::new(watcher)));
        Self { watcher, ..self }
    }

    /// The most steps of work.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The most bytes in one table.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The probability that the outcomes left unlisted stay under.
    pub fn tail(&self) -> f64 {
        self.tail
    }
}

/// The steps that making, storing or looking up one entry of a table takes, its arithmetic apart.
pub(crate) const ENTRY_STEPS: f64 = 100.0;

/// The 64-bit words in a number of this many bits, for estimates.
pub(crate) fn words(bits: f64) -> f64 {
    (bits / 64.0).floor() + 1.0
}

/// The steps that multiplying numbers of these lengths in words takes.
pub(crate) fn product_steps(a: f64, b: f64) -> f64 {
    let (short, long) = (a.min(b), a.max(b));
    long * short.min(6.0 * short.sqrt()).min(450.0)
}

/// What is left of the limits. Each method pays its estimate here before it starts.
///
/// Estimates are floats so that they cannot overflow.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: OddsLimits,
    spent: f64,
    /// The latest payment, which is for work that may still be going on.
    paid: f64,
    /// The steps done when the watcher was last told.
    told: f64,
    /// If odds may be rounded down, they may lose about 2 to the minus this in all.
    rounding: Option<usize>,
}

impl Budget {
    pub(crate) fn new(limits: &OddsLimits) -> Self {
        Self {
            limits: limits.clone(),
            spent: 0.0,
            paid: 0.0,
            told: 0.0,
            rounding: None,
        }
    }

    /// Begins again with the whole of `work`, and lets odds be rounded down from now on.
    pub(crate) fn begin_rounding(&mut self, bits: usize, work: u64) {
        self.limits.work = work.saturating_add(self.spent as u64);
        self.rounding = Some(bits);
    }

    /// The budget when only so much had been `spent`. Its watcher hears of no progress, but can cancel.
    pub(crate) fn as_it_was(&self, spent: f64) -> Self {
        let mut limits = self.limits.clone();
        if let Some(Watcher(watcher)) = limits.watcher.take() {
            let told = self.told as u64;
            limits = limits.with_watcher(move |_| watcher(told));
        }
        Self {
            limits,
            spent,
            ..*self
        }
    }

    pub(crate) fn rounding(&self) -> Option<usize> {
        self.rounding
    }

    pub(crate) fn spent(&self) -> f64 {
        self.spent
    }

    /// Fails if work that is sure to come would not fit, without paying for it yet.
    #[inline]
    pub(crate) fn foresee(&self, steps: f64) -> Result<(), Fault> {
        if self.spent + steps <= self.limits.work as f64 {
            return Ok(());
        }
        Err(self.too_much_work(steps))
    }

    #[cold]
    fn too_much_work(&self, steps: f64) -> Fault {
        let (needed, limit) = (self.spent + steps, self.limits.work as f64);
        let needed = if steps > limit && needed.is_finite() {
            format!("about {needed:.1e} steps, which is ")
        } else {
            String::new()
        };
        refusal(format!(
            "they take {needed}over the work limit of {limit:.1e} steps"
        ))
    }

    pub(crate) fn spend(&mut self, steps: f64) -> Result<(), Fault> {
        self.foresee(steps)?;
        self.spent += steps;
        self.paid = steps;
        self.report(0, 1)
    }

    /// Tries work that can be done without, and gives it up if it takes over `most` steps.
    pub(crate) fn attempt<T>(
        &mut self,
        most: f64,
        work: impl FnOnce(&mut Self) -> Result<Option<T>, Fault>,
    ) -> Result<Option<T>, Fault> {
        let limit = self.limits.work;
        let allowed = most.min((limit as f64 - self.spent) / 2.0);
        self.limits.work = (self.spent + allowed) as u64;
        let result = work(self);
        self.limits.work = limit;
        match result {
            Err(Fault::OutOfReach(_)) => Ok(None),
            result => result,
        }
    }

    /// Says that so many parts of the work last paid for are done.
    pub(crate) fn report(&mut self, parts: usize, of: usize) -> Result<(), Fault> {
        const INTERVAL: f64 = 1e7;
        let Some(Watcher(watcher)) = &self.limits.watcher else {
            return Ok(());
        };
        let done = self.spent - self.paid * (1.0 - parts as f64 / of as f64);
        if done >= self.told + INTERVAL {
            self.told = done;
            if watcher(done as u64).is_break() {
                return Err(Fault::Cancelled);
            }
        }
        Ok(())
    }

    /// Fails if a table of this many numbers, each of this many bits, would be too large.
    pub(crate) fn hold(&self, entries: f64, bits: f64) -> Result<(), Fault> {
        const ENTRY_BYTES: f64 = 32.0;
        self.hold_bytes(entries * (ENTRY_BYTES + 8.0 * words(bits)))
    }

    pub(crate) fn hold_bytes(&self, bytes: f64) -> Result<(), Fault> {
        const MIB: f64 = (1 << 20) as f64;
        let limit = self.limits.memory.min(isize::MAX as u64 / 4) as f64;
        if bytes <= limit {
            return Ok(());
        }
        Err(refusal(format!(
            "they need a table of {:.1e} bytes, which is over the memory limit of {} MiB",
            bytes,
            (limit / MIB * 100.0).round() / 100.0
        )))
    }

    /// Pays for a table whose numbers are only copied or added.
    pub(crate) fn copy(&mut self, entries: f64, bits: f64) -> Result<(), Fault> {
        self.hold(entries, bits)?;
        self.spend(entries * (ENTRY_STEPS + 2.0 * words(bits)))
    }

    /// Pays for building a table entry by entry, with one product for each.
    pub(crate) fn tabulate(&mut self, entries: f64, bits: f64) -> Result<(), Fault> {
        self.hold(entries, bits)?;
        self.spend(entries * entry_steps(bits))
    }
}

/// The steps for one entry that takes a product of this many bits.
pub(crate) fn entry_steps(bits: f64) -> f64 {
    let half = words(bits / 2.0);
    ENTRY_STEPS + product_steps(half, half)
}

fn refusal(why: String) -> Fault {
    Fault::OutOfReach(format!("{why}; simulate instead, or raise the limit").into())
}
