//! Totals in bulk, for Monte Carlo work.

mod choice;
#[cfg(any(feature = "simd", test))]
mod lanes;
#[cfg(any(not(feature = "simd"), test))]
mod scalar;
#[cfg(any(feature = "simd", test))]
mod search;
mod table;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

#[cfg(any(feature = "simd", test))]
use fearless_simd::Level;
#[cfg(not(any(feature = "simd", test)))]
use scalar::{self as lanes, Level};
pub use table::SampleTable;
use table::{BLOCK, Block};
pub use tally::Tally;

use crate::{Expr, Fault, OddsLimits, Roll, Seeded, exact};

/// The generators that take turns to give a block's words. It is part of the seeded sequence.
const LANES: usize = 8;

/// Draws the totals of any expression in bulk.
///
/// Trials are numbered, and a trial's total depends only on the seed and its number: not on the
/// machine, its vector instructions, or how the trials are shared among calls and threads. The totals
/// have the distribution of [`Roll::roll`], but are not the sequence that [`Seeded`] would give.
///
/// The totals of a roll that is not too large come from a table of its exact odds, and each total's probability is
/// right to within 2^-63, the tail of an open-ended roll included. Any other expression is rolled die
/// by die, with no bias.
///
/// # Example: share a job between threads
///
/// ```
/// use dice::Sampler;
///
/// let sampler = Sampler::new(&"8d6!".parse()?)?;
/// let (mut tally, other) = std::thread::scope(|scope| {
///     let other = scope.spawn(|| sampler.tally(7, 60_000..100_000));
///     Ok::<_, dice::Fault>((sampler.tally(7, 0..60_000)?, other.join().unwrap()?))
/// })?;
/// tally.merge(&other);
/// assert_eq!(tally, sampler.tally(7, 0..100_000)?);
/// assert!((tally.mean().unwrap() - 33.6).abs() < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampler {
    expr: Expr,
    table: Option<SampleTable>,
    level: Level,
}

impl Sampler {
    /// Prepares to draw an expression's totals.
    ///
    /// # Errors
    ///
    /// Any [`Fault`] that the odds for its table show a roll can have, such as a division by zero.
    pub fn new(expr: &Expr) -> Result<Self, Fault> {
        let limits = OddsLimits::default().with_tail(1e-20);
        let odds = choice::gets_a_table(&expr.tree().root)
            .then(|| exact::unrounded(expr.tree(), &limits, &mut exact::Budget::new(&limits)));
        let table = match odds {
            Some(Ok(odds)) => SampleTable::new(&odds),
            None | Some(Err(Fault::OutOfReach(_))) => None,
            Some(Err(fault)) => return Err(fault),
        };
        Ok(Self {
            expr: expr.clone(),
            table,
            level: Level::new(),
        })
    }

    /// The table that totals are drawn from, or `None` if they are rolled die by die.
    pub fn table(&self) -> Option<&SampleTable> {
        self.table.as_ref()
    }

    /// Fills `totals` with the trials numbered from `first`. Slices of 4,096 or more are fastest.
    ///
    /// # Example: a thousand hit points
    ///
    /// ```
    /// let mut totals = [0; 1000];
    /// dice::Sampler::new(&"2d8+2".parse()?)?.fill(7, 0, &mut totals)?;
    /// assert!(totals.iter().all(|total| (4..=18).contains(total)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Fault::Overflow`] if the trials' numbers pass `u64::MAX`, and the fault of any roll that
    /// fails. Rolls can fail only if there is no [`table`](Self::table).
    pub fn fill(&self, seed: u64, first: u64, mut totals: &mut [i64]) -> Result<(), Fault> {
        let end = first
            .checked_add(totals.len() as u64)
            .ok_or(Fault::Overflow)?;
        let Some(table) = &self.table else {
            for (trial, total) in (first..end).zip(totals) {
                *total = self.roll(seed, trial)?;
            }
            return Ok(());
        };
        let mut block = Block::new(self.level);
        for (index, part) in blocks(first..end) {
            let (now, later) = totals.split_at_mut(part.len());
            block.draw(seed, index);
            match now.try_into() {
                Ok(whole) => table.fill(&mut block, whole),
                Err(_) => now.copy_from_slice(&whole_block(table, &mut block)[part]),
            }
            totals = later;
        }
        Ok(())
    }

    /// Draws these trials and tallies them. It fails if a roll does.
    pub fn tally(&self, seed: u64, trials: Range<u64>) -> Result<Tally, Fault> {
        let Some(table) = &self.table else {
            return trials.map(|trial| self.roll(seed, trial)).collect();
        };
        let (mut block, mut counts) = (Block::new(self.level), vec![[0; 4]; table.totals().len()]);
        for (index, part) in blocks(trials) {
            block.draw(seed, index);
            if part.len() == BLOCK {
                table.count(&mut block, &mut counts);
                continue;
            }
            for total in &whole_block(table, &mut block)[part] {
                counts[table.totals().partition_point(|lower| lower < total)][0] += 1;
            }
        }
        let mut tally = Tally::default();
        for (&total, counts) in table.totals().iter().zip(counts) {
            tally.add(total, counts.iter().sum());
        }
        Ok(tally)
    }

    fn roll(&self, seed: u64, trial: u64) -> Result<i64, Fault> {
        Ok(self.expr.throw(&mut Seeded::stream(seed, trial))?)
    }
}

#[inline(never)]
fn whole_block(table: &SampleTable, block: &mut Block) -> [i64; BLOCK] {
    let mut totals = [0; BLOCK];
    table.fill(block, &mut totals);
    totals
}

/// The blocks that hold these trials, each with the part of it that is wanted.
fn blocks(mut trials: Range<u64>) -> impl Iterator<Item = (u64, Range<usize>)> {
    std::iter::from_fn(move || {
        let (index, start) = (trials.start / BLOCK as u64, trials.start % BLOCK as u64);
        let length = trials
            .end
            .saturating_sub(trials.start)
            .min(BLOCK as u64 - start);
        trials.start += length;
        (length > 0).then_some((index, start as usize..(start + length) as usize))
    })
}

/// Draws on a `rand` generator. A [`SampleTable`] does so too, and gives plain totals.
#[cfg(feature = "rand-0_10")]
impl rand::distr::Distribution<Result<i64, Fault>> for Sampler {
    #[inline]
    fn sample<R: rand::Rng + ?Sized>(&self, rng: &mut R) -> Result<i64, Fault> {
        match &self.table {
            Some(table) => Ok(table.sample(rng)),
            None => Ok(self.expr.throw(&mut crate::FromRng(rng))?),
        }
    }
}
