//! The solver's roller, which takes a step through every way in which its rolls can fall.

use coldroll_game::dice::{Offer, Purpose, RollError, Roller, Sides, Weights};
use dashu_int::{UBig, ops::BitTest};

use crate::{
    Limit, Limits, OddsError,
    number::{heap_bytes, whole},
};

/// The chance below which a way through an open-ended step is cut off.
const NEGLIGIBLE: f64 = 1e-15;

/// Why a solver's dice stopped a step short. Pass it on with `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solver stopped this step")]
pub struct Halt(
    /// The limit that was passed, or none if the way was only too unlikely to follow.
    Option<Limit>,
);

/// A roll on the current way.
struct Fork {
    taken: usize,
    outcomes: usize,
    /// Where its outcomes begin in `chances` and `ways`.
    offset: usize,
}

/// Gives each combination of outcomes in turn, as an odometer does.
pub(super) struct Paths {
    exact: bool,
    limits: Limits,
    forks: Vec<Fork>,
    /// How many forks the step has passed on this run.
    used: usize,
    /// For each outcome of each fork, the chance of the whole way up to and including it.
    chances: Vec<f64>,
    /// The same in whole numbers, each out of its fork's entry in `totals`.
    ways: Vec<UBig>,
    totals: Vec<UBig>,
    tried: u64,
    /// The memory that the step may use.
    spare_bytes: u64,
    /// The chance that was cut off in this step.
    pub tail: f64,
}

impl Paths {
    pub fn new(exact: bool, limits: Limits) -> Self {
        Self {
            exact,
            limits,
            forks: Vec::new(),
            used: 0,
            chances: Vec::new(),
            ways: Vec::new(),
            totals: Vec::new(),
            tried: 0,
            spare_bytes: limits.memory,
            tail: 0.0,
        }
    }

    /// Makes ready for a new step. The last one must have been turned to its end.
    #[inline]
    pub fn begin(&mut self, spare_bytes: u64) {
        (self.tried, self.tail, self.spare_bytes) = (0, 0.0, spare_bytes);
    }

    /// The chance of the current way.
    #[inline]
    pub fn chance(&self) -> f64 {
        self.forks
            .last()
            .map_or(1.0, |fork| self.chances[fork.offset + fork.taken])
    }

    /// The same as a numerator and a denominator, if the roller is exact.
    #[inline]
    pub fn exact_chance(&self) -> (&UBig, &UBig) {
        static ONE: UBig = UBig::ONE;
        match (self.forks.last(), self.totals.last()) {
            (Some(fork), Some(total)) => (&self.ways[fork.offset + fork.taken], total),
            _ => (&ONE, &ONE),
        }
    }

    /// The number of rolls on the current way.
    #[inline]
    pub fn depth(&self) -> usize {
        self.forks.len()
    }

    /// Takes in a run that failed. Only one that was cut off is no error.
    #[cold]
    pub fn excuse(&self, error: RollError<Halt>) -> Result<(), OddsError> {
        let limit = match error {
            RollError::Roller(Halt(None)) => return Ok(()),
            RollError::Roller(Halt(Some(limit))) => limit,
            RollError::Fault(fault) => return Err(fault.into()),
        };
        Err(limit.passed(match limit {
            Limit::Rolls => self.limits.rolls,
            Limit::Paths => self.limits.paths,
            _ => self.limits.memory,
        }))
    }

    /// Turns to the next way. Returns `false` after the last.
    #[inline(always)]
    pub fn turn(&mut self) -> Result<bool, OddsError> {
        if self.used != self.forks.len() {
            return Err(unrepeatable());
        }
        self.used = 0;
        self.tried += 1;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.outcomes {
                Limit::Paths.check(self.tried + 1, self.limits.paths)?;
                return Ok(true);
            }
            self.chances.truncate(fork.offset);
            if self.exact {
                self.ways.truncate(fork.offset);
                self.totals.pop();
            }
            self.forks.pop();
        }
        Ok(false)
    }

    /// The outcome of a roll that this way has in common with the last.
    #[inline(always)]
    fn retrace(&mut self) -> Option<usize> {
        let taken = self.forks.get(self.used)?.taken;
        self.used += 1;
        Some(taken)
    }

    /// Meets a new roll, and takes its first outcome.
    fn fork(
        &mut self,
        chances: impl ExactSizeIterator<Item = f64>,
        ways: impl Fn(usize) -> UBig,
        total: impl FnOnce() -> UBig,
    ) -> Result<usize, Halt> {
        let (before, depth, outcomes) = (self.chance(), self.depth() as u64, chances.len());
        if outcomes == 0 || (depth >= self.limits.open_ended && before < NEGLIGIBLE) {
            self.tail += before.max(f64::MIN_POSITIVE);
            return Err(Halt(None));
        }
        if depth >= self.limits.rolls {
            return Err(Halt(Some(Limit::Rolls)));
        }
        if outcomes as u64 > self.limits.paths {
            return Err(Halt(Some(Limit::Paths)));
        }
        let mut bytes_each = size_of::<f64>();
        if self.exact {
            bytes_each += size_of::<UBig>() + heap_bytes(self.exact_chance().1.bit_len());
        }
        if (self.chances.len() + outcomes) as u64 * bytes_each as u64 > self.spare_bytes {
            return Err(Halt(Some(Limit::Memory)));
        }
        if self.exact {
            let (so_far, out_of) = self.exact_chance();
            let (so_far, out_of) = (so_far.clone(), out_of * total());
            self.ways.extend((0..outcomes).map(|i| ways(i) * &so_far));
            self.totals.push(out_of);
        }
        self.forks.push(Fork {
            taken: 0,
            outcomes,
            offset: self.chances.len(),
        });
        self.chances.extend(chances.map(|chance| chance * before));
        self.used += 1;
        Ok(0)
    }

    #[inline(never)]
    fn fork_on(&mut self, weights: &Weights) -> Result<usize, Halt> {
        let before = self.chance();
        let chances = weights.probabilities().iter().copied();
        let ways = |index| whole(&weights.ways(index));
        let taken = self.fork(chances, ways, || whole(&weights.total()));
        if taken.is_ok() && !weights.is_complete() {
            self.tail += (before * weights.tail().to_f64()).max(f64::MIN_POSITIVE);
        }
        taken
    }
}

#[cold]
fn unrepeatable() -> OddsError {
    OddsError::Broken("a step depends on more than its state, action and dice".into())
}

impl Roller for Paths {
    type Error = Halt;

    #[inline]
    fn die(&mut self, sides: Sides) -> Result<u32, Halt> {
        let sides = sides.get();
        let taken = match self.retrace() {
            Some(taken) => taken,
            None => {
                let chances = std::iter::repeat_n(1.0 / f64::from(sides), sides as usize);
                self.fork(chances, |_| UBig::ONE, || sides.into())?
            }
        };
        Ok(taken as u32 + 1)
    }

    /// No call is given the offer itself, so the compiler leaves out the making of its label.
    #[inline(always)]
    fn branch(&mut self, offer: &Offer<'_>) -> Result<Option<usize>, RollError<Halt>> {
        match self.retrace() {
            Some(taken) => Ok(Some(taken)),
            None => self
                .fork_on(offer.weights()?)
                .map(Some)
                .map_err(RollError::Roller),
        }
    }

    #[inline]
    fn purpose(&self) -> Purpose {
        Purpose::Solving
    }
}
