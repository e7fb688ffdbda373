//! Probability as values.

mod contest;
mod enumerate;
mod statistics;
#[cfg(feature = "serde")]
mod stored;
mod tail;
mod weighted;

use std::cmp::Ordering;

pub use contest::Contest;
use dashu_int::{UBig, ops::Gcd};
pub use enumerate::Enumerator;
pub(crate) use statistics::Moments;
pub(crate) use tail::{Beyond, Recurrence, Stretch};
pub use weighted::Weighted;

use crate::{Count, Fault, Fraction, Weights};

/// The exact odds of a roll: its outcomes in ascending order, each with its weight.
///
/// An open-ended roll lists its outcomes until the rest, its [`tail`](Self::tail), is very
/// unlikely. Two distributions are equal when they list the same outcomes with the same odds.
///
/// With the `serde` feature it is stored whole, with what is known of its tail. A fair coin is
/// `{"outcomes": [[0, "1"], [1, "1"]], "total": "2", "tail": null}`.
///
/// # Example: two dice, given that they make at least 10
///
/// ```
/// use dice::{Dice, Roll, Sides};
///
/// let roll = Dice::new(2, Sides::D6);
/// let odds = roll.distribution()?;
/// assert_eq!(odds.at_least(&10).to_string(), "1/6");
/// assert_eq!(odds.median(), Some(&7));
///
/// let high = odds.condition(|&total| total >= 10).ok_or("it never happens")?;
/// assert_eq!(high.mean_exact(), Some("32/3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution<T = i64> {
    pub(crate) outcomes: Vec<T>,
    pub(crate) weights: Weights,
    /// What is known of the tail. It is `None` if there is no tail, or nothing is known.
    pub(crate) beyond: Option<Box<Beyond<T>>>,
}

impl<T: PartialEq> PartialEq for Distribution<T> {
    fn eq(&self, other: &Self) -> bool {
        self.outcomes == other.outcomes && self.weights == other.weights
    }
}

impl<T: Eq> Eq for Distribution<T> {}

impl<T> Distribution<T> {
    /// The distribution with one outcome.
    pub fn certain(outcome: T) -> Self {
        Self::from_sorted(vec![outcome], vec![UBig::ONE], UBig::ONE)
    }

    /// The outcomes must be ascending and distinct, and none may have 0 ways.
    pub(crate) fn from_sorted(outcomes: Vec<T>, ways: Vec<UBig>, total: UBig) -> Self {
        Self::from_parts(outcomes, Weights::new(ways, total))
    }

    /// The outcomes must be ascending and distinct, with a weight for each.
    pub(crate) fn from_parts(outcomes: Vec<T>, weights: Weights) -> Self {
        Self {
            outcomes,
            weights,
            beyond: None,
        }
    }

    /// The outcomes that can come up, in ascending order.
    pub fn outcomes(&self) -> &[T] {
        &self.outcomes
    }

    /// The weights, in the order of [`outcomes`](Self::outcomes).
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Each outcome with its exact probability.
    pub fn iter(&self) -> impl Iterator<Item = (&T, Fraction)> {
        let outcomes = self.outcomes.iter().enumerate();
        outcomes.map(|(index, outcome)| (outcome, self.weights.probability(index)))
    }

    /// The probability of the outcomes that are not listed. It is 0 unless the roll is open-ended.
    pub fn tail(&self) -> Fraction {
        self.weights.tail()
    }

    /// The probability of a listed outcome that passes `test`.
    ///
    /// It leaves out the [`tail`](Self::tail) of an open-ended roll, which
    /// [`at_least`](Self::at_least) and [`at_most`](Self::at_most) can count.
    pub fn chance(&self, test: impl FnMut(&T) -> bool) -> Fraction {
        Fraction::ratio(self.listed_ways(test), self.weights.total.clone())
    }

    /// The distribution of a function of the outcome.
    ///
    /// # Example: an ability score's modifier
    ///
    /// ```
    /// use dice::{Dice, Roll, Sides};
    ///
    /// let score = Dice::new(3, Sides::D6);
    /// let modifier = score.distribution()?.map(|score| (score - 10).div_euclid(2));
    /// assert_eq!(modifier.probability(&0).to_string(), "1/4");
    /// # Ok::<(), dice::Fault>(())
    /// ```
    pub fn map<U: Ord>(&self, mut read: impl FnMut(&T) -> U) -> Distribution<U> {
        let entries = self.entries().map(|(x, ways)| (read(x), ways.clone()));
        Distribution::from_ways(entries.collect(), self.weights.total.clone())
    }

    /// The distribution of a function of this outcome and an independent one.
    ///
    /// # Example: damage less armour, and never below 0
    ///
    /// ```
    /// use dice::{Roll, Sides};
    ///
    /// let (damage, armour) = (Sides::D6.distribution()?, Sides::D4.distribution()?);
    /// let wounds = damage.combine(&armour, |damage, armour| damage.saturating_sub(*armour));
    /// assert_eq!(wounds.probability(&0).to_string(), "5/12");
    /// # Ok::<(), dice::Fault>(())
    /// ```
    pub fn combine<U, V: Ord>(
        &self,
        other: &Distribution<U>,
        mut read: impl FnMut(&T, &U) -> V,
    ) -> Distribution<V> {
        let mut merged = std::collections::BTreeMap::<V, UBig>::new();
        for (a, a_ways) in self.entries() {
            for (b, b_ways) in other.entries() {
                *merged.entry(read(a, b)).or_default() += a_ways * b_ways;
            }
        }
        let (outcomes, ways) = merged.into_iter().unzip();
        Distribution::from_sorted(outcomes, ways, &self.weights.total * &other.weights.total)
    }

    /// The distribution given that the outcome passes `test`, or `None` if no listed one does.
    ///
    /// A tail may pass too, so it stays as the tail of the result.
    pub fn condition(&self, mut test: impl FnMut(&T) -> bool) -> Option<Self>
    where
        T: Clone,
    {
        let passing = self.entries().filter(|(outcome, _)| test(outcome));
        let (outcomes, ways): (Vec<T>, Vec<UBig>) =
            passing.map(|(x, ways)| (x.clone(), ways.clone())).unzip();
        let total = ways.iter().sum::<UBig>() + &self.weights.rest;
        (!outcomes.is_empty()).then(|| Self::from_sorted(outcomes, ways, total))
    }

    /// The distribution of a second roll that depends on the outcome of this one.
    ///
    /// # Example: damage only on a hit
    ///
    /// ```
    /// use dice::{Distribution, Roll, Sides};
    ///
    /// let (hit, miss) = (Sides::D8.distribution()?.into_owned(), Distribution::certain(0));
    /// let attack = Sides::D20.distribution()?;
    /// let damage = attack.and_then(|&roll| if roll >= 11 { hit.clone() } else { miss.clone() });
    /// assert_eq!(damage.mean(), 2.25);
    /// # Ok::<(), dice::Fault>(())
    /// ```
    pub fn and_then<U: Ord>(&self, mut next: impl FnMut(&T) -> Distribution<U>) -> Distribution<U> {
        let parts = self.entries().map(|(x, ways)| (ways.clone(), next(x)));
        let parts: Vec<_> = parts.collect();
        let common = Distribution::mixing_scale(&parts);
        Distribution::mixed(parts, common, &self.weights.total)
    }

    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (&T, &UBig)> {
        self.outcomes.iter().zip(&self.weights.ways)
    }

    /// The ways of the listed outcomes that pass a test.
    pub(crate) fn listed_ways(&self, mut test: impl FnMut(&T) -> bool) -> UBig {
        let passing = self.entries().filter(|(outcome, _)| test(outcome));
        passing.map(|(_, ways)| ways).sum()
    }

    /// The same odds over the least total.
    pub(crate) fn reduced(mut self) -> Self {
        let Weights {
            ways, total, rest, ..
        } = &mut self.weights;
        let stretches = self.beyond.iter_mut().flat_map(|it| &mut it.stretches);
        let mut counts: Vec<&mut UBig> = stretches.map(|stretch| &mut stretch.ways).collect();
        counts.extend(ways.iter_mut().rev());
        let mut divisor = total.clone();
        for ways in &counts {
            if divisor.is_one() {
                return self;
            }
            if !(&**ways % &divisor).is_zero() {
                divisor = divisor.gcd(&**ways);
            }
        }
        for ways in counts.into_iter().chain([total, rest]) {
            *ways /= &divisor;
        }
        self
    }
}

impl<T: Ord> Distribution<T> {
    /// The distribution in which each outcome is as likely as its weight. Equal outcomes merge.
    ///
    /// It fails if every weight is 0.
    ///
    /// # Example: the weather
    ///
    /// ```
    /// let weather = dice::Distribution::from_weights([("sun", 3), ("rain", 2), ("snow", 1)])?;
    /// assert_eq!(weather.probability(&"rain").to_string(), "1/3");
    /// # Ok::<(), dice::Fault>(())
    /// ```
    pub fn from_weights(weighted: impl IntoIterator<Item = (T, u64)>) -> Result<Self, Fault> {
        let entries = weighted.into_iter().map(|(x, weight)| (x, weight.into()));
        let entries: Vec<(T, UBig)> = entries.collect();
        let total = sum_of_weights(entries.iter().map(|(_, ways)| ways))?;
        Ok(Self::from_ways(entries, total))
    }

    /// The distribution that follows one of these, each as likely as its weight. Their tails
    /// become its tail, of which nothing more is known.
    ///
    /// It fails if every weight is 0.
    ///
    /// # Example: one hit in twenty is a critical
    ///
    /// ```
    /// use dice::{Dice, Distribution, Roll, Sides};
    ///
    /// let damage = |count| Dice::new(count, Sides::D8).distribution().map(|it| it.into_owned());
    /// let hit = Distribution::mixture([(damage(1)?, 19), (damage(2)?, 1)])?;
    /// assert_eq!(hit.mean(), 4.725);
    /// # Ok::<(), dice::Fault>(())
    /// ```
    pub fn mixture(parts: impl IntoIterator<Item = (Self, u64)>) -> Result<Self, Fault> {
        let parts = parts
            .into_iter()
            .map(|(odds, weight)| (weight.into(), odds));
        let parts: Vec<(UBig, Self)> = parts.collect();
        let total = sum_of_weights(parts.iter().map(|(ways, _)| ways))?;
        let common = Self::mixing_scale(&parts);
        Ok(Self::mixed(parts, common, &total))
    }

    /// The distribution in which each outcome comes up in so many of `total` ways. Equal outcomes
    /// merge, and the ways that are left over become the [`tail`](Self::tail).
    ///
    /// # Errors
    ///
    /// A [`Fault::Other`] if the total is 0, or less than the sum of the ways.
    pub fn from_counts(
        counted: impl IntoIterator<Item = (T, Count)>,
        Count(total): Count,
    ) -> Result<Self, Fault> {
        let entries: Vec<(T, UBig)> = counted.into_iter().map(|(x, ways)| (x, ways.0)).collect();
        if total.is_zero() || entries.iter().map(|(_, ways)| ways).sum::<UBig>() > total {
            return Err(Fault::other(
                "the total must be above 0, and cover the ways",
            ));
        }
        Ok(Self::from_ways(entries, total))
    }

    /// The distribution with these probabilities. Equal outcomes merge, and what the
    /// probabilities lack of 1 becomes the [`tail`](Self::tail).
    ///
    /// # Errors
    ///
    /// A [`Fault::Other`] if a probability is negative, or they add up to more than 1.
    pub fn from_probabilities(
        chances: impl IntoIterator<Item = (T, Fraction)>,
    ) -> Result<Self, Fault> {
        let chances: Vec<(T, Fraction)> = chances.into_iter().collect();
        if chances.iter().any(|(_, chance)| chance.is_negative()) {
            return Err(Fault::other("a probability is negative"));
        }
        let total = common_multiple(chances.iter().map(|(_, chance)| chance.0.denominator()));
        let entries: Vec<(T, UBig)> = chances
            .into_iter()
            .map(|(x, p)| (x, &total / p.0.denominator() * p.numerator_abs().0))
            .collect();
        if entries.iter().map(|(_, ways)| ways).sum::<UBig>() > total {
            return Err(Fault::other("the probabilities add up to more than 1"));
        }
        Ok(Self::from_ways(entries, total))
    }

    /// Sorts and merges the entries, whose ways add up to at most `total`.
    pub(crate) fn from_ways(mut entries: Vec<(T, UBig)>, total: UBig) -> Self {
        entries.retain(|(_, ways)| !ways.is_zero());
        if !entries.is_sorted_by(|a, b| a.0 <= b.0) {
            let order = sorted_indexes(entries.len(), &|a, b| entries[a].0.cmp(&entries[b].0));
            let mut unsorted: Vec<_> = entries.drain(..).map(Some).collect();
            entries.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
        }
        entries.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            if same {
                kept.1 += &next.1;
            }
            same
        });
        let (outcomes, ways) = entries.into_iter().unzip();
        Self::from_sorted(outcomes, ways, total)
    }

    /// Each part in as many of the `total` ways as it is paired with. `common` is their
    /// [`mixing_scale`](Self::mixing_scale).
    pub(crate) fn mixed(parts: Vec<(UBig, Self)>, common: UBig, total: &UBig) -> Self {
        let mut entries = Vec::new();
        for (ways, part) in parts {
            let scale = &common * ways / &part.weights.total;
            let scaled = part.weights.ways.into_iter().map(|ways| ways * &scale);
            entries.extend(part.outcomes.into_iter().zip(scaled));
        }
        Self::from_ways(entries, common * total)
    }

    /// The least factor that lets each part's share be split into the part's own total.
    pub(crate) fn mixing_scale(parts: &[(UBig, Self)]) -> UBig {
        parts.iter().fold(UBig::ONE, |scale, (ways, part)| {
            let total = &part.weights.total;
            match &scale * ways % total {
                rest if rest.is_zero() => scale,
                rest => total / rest.gcd(total) * scale,
            }
        })
    }

    /// The probability of exactly this outcome.
    pub fn probability(&self, outcome: &T) -> Fraction {
        self.outcomes
            .binary_search(outcome)
            .map_or(Fraction::ZERO, |index| self.weights.probability(index))
    }
}

/// Sorting through indexes compiles the sort once, and not once for every type of outcome.
fn sorted_indexes(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..len).collect();
    indexes.sort_by(|&a, &b| compare(a, b));
    indexes
}

fn sum_of_weights<'a>(weights: impl Iterator<Item = &'a UBig>) -> Result<UBig, Fault> {
    let total: UBig = weights.sum();
    if total.is_zero() {
        return Err(Fault::other("no outcome has a weight above 0"));
    }
    Ok(total)
}

/// The least common multiple of numbers above 0.
fn common_multiple<'a>(numbers: impl Iterator<Item = &'a UBig>) -> UBig {
    numbers.fold(UBig::ONE, |multiple, number| {
        if (&multiple % number).is_zero() {
            multiple
        } else {
            number / (&multiple).gcd(number) * multiple
        }
    })
}
