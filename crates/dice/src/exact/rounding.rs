//! Lower bounds for exploding rolls whose fractions are too long to hold.
//!
//! The same methods run again, but each long number is rounded down to a fixed length, and what is
//! negligible is left out. All that is lost goes to the tail, so the tail proves how close the
//! result is, whatever the estimates here say.

use dashu_int::UBig;

use super::{
    arithmetic::add,
    limits::{Budget, entry_steps},
    odds::Odds,
};
use crate::{
    Distribution, Fault, Weights,
    distribution::{Beyond, Stretch},
    notation::Ratio,
};

/// One rounding may lose this many bits less than the whole roll may, since a loss is repeated in
/// every die that it concerns.
const SPARE_BITS: usize = 14;

/// The further bits that are kept, so that what a list loses can be shared among its entries.
const ENTRY_BITS: usize = 20;

impl<T> Distribution<T> {
    /// The same odds, rounded down if the budget says so and their numbers are long. Nothing is then
    /// known of where the tail lies.
    pub(super) fn rounded_within(self, budget: &mut Budget) -> Result<Self, Fault> {
        let kept = budget.rounding().map(|bits| bits + SPARE_BITS + ENTRY_BITS);
        let Some(kept) = kept.filter(|&kept| self.bits() > kept as f64 + 1.0) else {
            return Ok(self);
        };
        budget.spend(self.size() * (entry_steps(0.0) + self.bits() / 8.0))?;
        let negligible = UBig::from((1 << ENTRY_BITS) / self.outcomes.len().max(1));
        let Weights { ways, total, .. } = self.weights;
        let ways = ways.into_iter().map(|ways| (ways << kept) / &total);
        let entries = self.outcomes.into_iter().zip(ways);
        let (outcomes, ways) = entries.filter(|(_, ways)| *ways > negligible).unzip();
        let mut rounded = Self::from_parts(outcomes, Weights::new(ways, UBig::ONE << kept));
        let anywhere = Stretch {
            ways: rounded.weights.rest.clone(),
            least: None,
            most: None,
        };
        rounded.beyond = self
            .beyond
            .map(|it| Beyond::new(vec![anywhere], it.moments));
        Ok(rounded)
    }
}

/// The dice of a chain before its last, each of which adds `going` in `ways` of `total`. Runs of
/// under twice so many dice are those of under so many, with or without just so many more.
pub(super) fn rounded_run(
    (ways, total): (&UBig, &UBig),
    going: &Odds,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    let mut runs = Odds::from_ways(vec![(Ratio::ZERO, total - ways)], total.clone());
    let mut more = Odds::mixed_within(vec![(ways.clone(), going.clone())], total, budget)?;
    while !more.outcomes.is_empty() {
        let longer = add(&runs, &more, budget)?;
        let both = vec![(UBig::ONE, runs), (UBig::ONE, longer)];
        runs = Odds::mixed_within(both, &UBig::ONE, budget)?.rounded_within(budget)?;
        more = add(&more, &more, budget)?;
    }
    Ok(runs)
}
