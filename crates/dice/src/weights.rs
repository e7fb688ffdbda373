use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_ratio::Relaxed;

use crate::{Count, Fraction};

/// How likely each outcome of a [`Distribution`](crate::Distribution) is, without the outcomes.
///
/// Outcome `i` comes up in [`ways(i)`](Self::ways) of [`total`](Self::total) ways, and never in
/// none. For an open-ended roll the ways fall short of the total, by its [`tail`](Self::tail).
#[derive(Clone, Debug)]
pub struct Weights {
    pub(crate) ways: Vec<UBig>,
    pub(crate) total: UBig,
    /// The ways that no listed outcome has.
    pub(crate) rest: UBig,
    floats: OnceLock<Vec<f64>>,
}

impl Weights {
    /// The total must be above 0, and at least the sum of the ways.
    pub(crate) fn new(ways: Vec<UBig>, total: UBig) -> Self {
        let rest = &total - ways.iter().sum::<UBig>();
        Self::with_rest(ways, total, rest)
    }

    /// The ways and the rest must add up to the total.
    pub(crate) fn with_rest(ways: Vec<UBig>, total: UBig, rest: UBig) -> Self {
        debug_assert_eq!(ways.iter().sum::<UBig>() + &rest, total);
        Self {
            ways,
            total,
            rest,
            floats: OnceLock::new(),
        }
    }

    /// The number of outcomes.
    pub fn len(&self) -> usize {
        self.ways.len()
    }

    /// Whether no outcome is listed.
    pub fn is_empty(&self) -> bool {
        self.ways.is_empty()
    }

    /// The ways in which outcome `index` comes up; 0 past the end.
    pub fn ways(&self, index: usize) -> Count {
        Count(self.ways.get(index).cloned().unwrap_or_default())
    }

    /// The number of equally likely ways in all.
    pub fn total(&self) -> Count {
        Count(self.total.clone())
    }

    /// The exact probability of outcome `index`; 0 past the end.
    pub fn probability(&self, index: usize) -> Fraction {
        Fraction::ratio(self.ways(index).0, self.total.clone())
    }

    /// Each outcome's probability as the nearest `f64`, worked out once.
    #[inline]
    pub fn probabilities(&self) -> &[f64] {
        self.floats.get_or_init(|| {
            self.ways
                .iter()
                .map(|ways| share(ways, &self.total))
                .collect()
        })
    }

    /// Whether the listed outcomes are all that there are.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.rest.is_zero()
    }

    /// The probability of the outcomes that are not listed.
    pub fn tail(&self) -> Fraction {
        Fraction::ratio(self.rest.clone(), self.total.clone())
    }
}

/// `ways / total` as the nearest `f64`, without reducing the fraction.
pub(crate) fn share(ways: &UBig, total: &UBig) -> f64 {
    const EXACT_IN_F64: u64 = 1 << f64::MANTISSA_DIGITS;
    match (u64::try_from(ways), u64::try_from(total)) {
        (Ok(ways), Ok(total)) if total <= EXACT_IN_F64 => ways as f64 / total as f64,
        _ => Relaxed::from_parts(ways.clone().into(), total.clone())
            .to_f64()
            .value(),
    }
}

/// Weights are equal when their probabilities are, whatever their totals.
impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        if self.total == other.total {
            return self.ways == other.ways;
        }
        let mut pairs = self.ways.iter().zip(&other.ways);
        self.len() == other.len() && pairs.all(|(a, b)| a * &other.total == b * &self.total)
    }
}

impl Eq for Weights {}
