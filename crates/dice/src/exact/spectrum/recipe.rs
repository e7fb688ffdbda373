//! How a pool is made of independent members, as a formula for its generating function.
//!
//! Each member stands for a power series in a mark, `a + b u`, and the formula gives the pool's:
//! the coefficient of `u^j` is for the rolls in which `j` members are marked.

use std::ops::{Add, Mul, Sub};

use super::complex::{Complex, Fixed};

/// A set of members that a [`Recipe`] has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) struct Batch(usize);

impl Batch {
    /// What never happens.
    pub const NEVER: Self = Self(0);
    /// No members.
    pub const EMPTY: Self = Self(1);
}

/// Something that happens with a probability.
pub(in crate::exact) type Chance = (Fixed, Batch);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) enum Step {
    Never,
    Empty,
    /// One member, with the law that has this index.
    Member(usize),
    Either(Chance, Chance),
    Both(Batch, Batch),
    /// The first, again and again, until the second happens.
    Until(Chance, Chance),
}

/// Steps that each use only those before them. The last makes the pool.
#[derive(Debug)]
pub(in crate::exact) struct Recipe(Vec<Step>);

impl Recipe {
    pub fn new() -> Self {
        Self(vec![Step::Never, Step::Empty])
    }

    pub fn push(&mut self, step: Step) -> Batch {
        self.0.push(step);
        Batch(self.0.len() - 1)
    }

    /// So many independent batches like this one. There must be at least one.
    pub fn repeat(&mut self, each: Batch, count: usize) -> Batch {
        let mut all = each;
        for bit in (0..count.ilog2()).rev() {
            all = self.push(Step::Both(all, all));
            if count >> bit & 1 == 1 {
                all = self.push(Step::Both(all, each));
            }
        }
        all
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The steps of work in one [`Evaluator::pool`] of so many terms.
    pub(super) fn steps(&self, terms: usize) -> f64 {
        let (mut lengths, mut products) = (Vec::<usize>::new(), 0.0);
        let pairs = |a: usize, b: usize| {
            let excess = (a + b).saturating_sub(terms + 1) as f64;
            a as f64 * b as f64 - excess * (excess + 1.0) / 2.0
        };
        for step in &self.0 {
            let of = |Batch(index)| lengths[index];
            let (length, more) = match *step {
                Step::Never => (0, 0.0),
                Step::Empty => (1, 0.0),
                Step::Member(_) => (2, 0.0),
                Step::Either((_, a), (_, b)) => (of(a).max(of(b)), (of(a) + of(b)) as f64 / 2.0),
                Step::Both(a, b) => {
                    let share = if a == b { 0.6 } else { 1.0 };
                    let length = (of(a) + of(b)).saturating_sub(1);
                    (length, share * pairs(of(a), of(b)))
                }
                Step::Until((_, a), _) => (terms, 8.0 + terms as f64 + pairs(of(a), terms)),
            };
            lengths.push(length.min(terms));
            products += 1.5 + more;
        }
        products * super::PRODUCT_STEPS
    }
}

/// The coefficients of a series.
pub(super) trait Number:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ONE: Self;
    fn times(self, chance: Fixed) -> Self;
    fn divider(self) -> impl Fn(Self) -> Self;
}

impl Number for Complex {
    const ONE: Self = Self::ONE;

    #[inline]
    fn times(self, chance: Fixed) -> Self {
        self * chance
    }

    fn divider(self) -> impl Fn(Self) -> Self {
        self.divider()
    }
}

/// Floats serve for bounds, and are infinite where a chain's series does not converge.
impl Number for f64 {
    const ONE: Self = 1.0;

    fn times(self, chance: Fixed) -> Self {
        self * chance.to_f64()
    }

    fn divider(self) -> impl Fn(Self) -> Self {
        move |other| other / self.max(0.0)
    }
}

/// Works a recipe out, again and again in the same room.
pub(super) struct Evaluator<'a, T> {
    recipe: &'a Recipe,
    terms: usize,
    series: Vec<Vec<T>>,
}

impl<'a, T: Number> Evaluator<'a, T> {
    pub fn new(recipe: &'a Recipe, terms: usize) -> Self {
        let series = vec![Vec::new(); recipe.len()];
        Self {
            recipe,
            terms,
            series,
        }
    }

    /// The first terms of the pool's series, given that of a member with each law.
    pub fn pool(&mut self, member: &dyn Fn(usize) -> [T; 2]) -> Vec<T> {
        for (index, step) in self.recipe.0.iter().enumerate() {
            let (earlier, [series, ..]) = self.series.split_at_mut(index) else {
                break;
            };
            let of = |Batch(index)| &earlier[index][..];
            let term = |(chance, batch): Chance, power: usize| match of(batch).get(power) {
                Some(&term) if chance == Fixed::ONE => term,
                Some(&term) => term.times(chance),
                None => T::default(),
            };
            series.clear();
            match *step {
                Step::Never => {}
                Step::Empty => series.push(T::ONE),
                Step::Member(law) => series.extend(member(law).into_iter().take(self.terms)),
                Step::Either(a, b) => {
                    let powers = 0..of(a.1).len().max(of(b.1).len());
                    series.extend(powers.map(|power| term(a, power) + term(b, power)));
                }
                Step::Both(a, b) => {
                    let length = (of(a).len() + of(b).len()).saturating_sub(1);
                    series.extend((0..length.min(self.terms)).map(|power| {
                        if a == b {
                            term_of_square(of(a), power)
                        } else {
                            term_of_product(of(a), of(b), power)
                        }
                    }));
                }
                Step::Until(going, last) => {
                    let divide = (T::ONE - term(going, 0)).divider();
                    for power in 0..self.terms {
                        let longer = term_of_product(of(going.1), series, power).times(going.0);
                        series.push(divide(term(last, power) + longer));
                    }
                }
            }
        }
        let mut pool = self.series[self.series.len() - 1].clone();
        pool.resize(self.terms, T::default());
        pool
    }
}

#[inline]
fn term_of_product<T: Number>(a: &[T], b: &[T], power: usize) -> T {
    let powers = (power + 1).saturating_sub(b.len())..a.len().min(power + 1);
    powers.fold(T::default(), |sum, own| sum + a[own] * b[power - own])
}

/// Each pair of unlike terms comes twice in a square, so it takes half the products.
#[inline]
fn term_of_square<T: Number>(a: &[T], power: usize) -> T {
    let half = term_of_product(&a[..power.div_ceil(2)], a, power);
    match power % 2 {
        0 => half + half + a[power / 2] * a[power / 2],
        _ => half + half,
    }
}
