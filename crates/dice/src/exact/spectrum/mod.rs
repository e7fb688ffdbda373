//! Lower bounds for a keep or a drop, from the total's generating function at the roots of unity.
//!
//! At one such point, the sum of two rolls is a product of two numbers, and a chain of explosions
//! is a quotient. So any number of explosions costs hardly more than none. The function is a sum of
//! [terms](term), one for each face that the die at the edge of the keep or drop can show, and one
//! Fourier transform turns its values into odds.
//!
//! A sum of many dice is smooth, so most terms are negligible at all but the first points. That is
//! found first, which also tells the cost. Each error has a bound, and they all come off the odds.

mod complex;
mod recipe;
mod term;

use std::f64::consts::LN_2;

use dashu_int::UBig;

use super::{
    limits::{Budget, ENTRY_STEPS},
    odds::Odds,
    ranked::Worth,
    reach::least_of,
};
use crate::{Fault, notation::Span};
pub(super) use complex::Fixed;
use complex::{Circle, Complex, PLACES};
use recipe::Evaluator;
pub(super) use recipe::{Batch, Recipe, Step};
use term::{Precision, Terms};

/// The steps in a product of complex numbers.
const PRODUCT_STEPS: f64 = 7.0;

/// The circle has at most 2 to the power of this many points.
const MOST_POINT_BITS: u32 = 19;

/// The bits of a term that rounding leaves right, if the pool has only one die.
const RIGHT_BITS: u32 = 106;

/// What is done with so many members, which is at least 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rank {
    Keep(usize),
    Drop(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub worth: Worth<i64>,
    /// For each law, the chance of this face, and of one that is further from the kept end.
    pub here: Vec<Fixed>,
    pub beyond: Vec<Fixed>,
    /// Whether it stands for the members that a small pool lacks, and not for any that it can have.
    /// That face is the last of a keep, and the first of a drop.
    pub is_lacking: bool,
}

/// Each total of a roll, with its chance.
pub(super) type Chances = Vec<(i64, Fixed)>;

pub(super) struct Problem {
    pub recipe: Recipe,
    pub rank: Rank,
    /// From the end at which members are kept.
    pub faces: Vec<Face>,
    /// The kinds of roll that a kept member can owe.
    pub rolls: Vec<Chances>,
    /// No less than the mean number of dice, by which an error in one of them is multiplied.
    pub dice: f64,
}

/// The total's odds, which are short by a few times 2 to the minus `bits`. There are none if the
/// numbers here are too short for that.
pub(super) fn spectrum(
    mut problem: Problem,
    bits: u32,
    budget: &mut Budget,
) -> Result<Option<Odds>, Fault> {
    let likely = likely_edges(&problem, bits, budget)?;
    problem.faces.truncate(likely.len());
    let [low, high] = [-1.0, 1.0].map(|sign| furthest(&problem, sign, bits, budget));
    let (low, high) = (-low?.ceil(), high?.ceil());
    if high - low >= f64::from(1 << MOST_POINT_BITS) {
        return Ok(None);
    }
    let points = Circle::size_for((high - low) as usize + 1);
    let edges = likely.iter().filter(|&&is_likely| is_likely).count();

    // One total may be wrong by this many bits for each kind of error, and one term by fewer.
    let total_bits = bits + points.next_power_of_two().ilog2();
    let term_bits = total_bits + edges.next_power_of_two().ilog2();
    let noise_bits = (problem.dice as u64).max(1).ilog2() + 1;
    let spare_bits = RIGHT_BITS.checked_sub(term_bits + noise_bits);
    let Some(precision) = spare_bits.and_then(|spare| Precision::of(&problem, term_bits, spare))
    else {
        return Ok(None);
    };

    let tables = problem.rolls.len() as f64 + 2.0;
    budget.hold_bytes(tables * (points * size_of::<Complex>()) as f64)?;
    budget.spend(tables * points as f64 * (3.0 * ENTRY_STEPS + 20.0 * PRODUCT_STEPS))?;
    let circle = Circle::new(points);
    let rolls = problem.rolls.iter().map(|roll| {
        let mut terms = vec![Complex::default(); points];
        for &(total, chance) in roll {
            terms[circle.place(total)].re += chance.0;
        }
        circle.transform(&terms)
    });
    let mut sum = Sum {
        terms: Terms::new(&problem),
        problem: &problem,
        rolls: rolls.collect(),
        circle: &circle,
        precision,
    };
    let needs = sum.plan(&likely, term_bits, budget)?;
    let chances = circle.transform(&sum.values(&needs, budget)?);

    // The errors are rounding, terms left out, interpolation, and totals that wrap round the circle.
    let margin = 4 << (PLACES as u32 - total_bits);
    let entries = (low as i64..).take(points).filter_map(|total| {
        let ways = u128::try_from(chances[circle.place(-total)].re - margin).ok()?;
        Some((total.into(), UBig::from(ways)))
    });
    let odds = Odds::from_ways(entries.collect(), UBig::ONE << PLACES);
    odds.with_tail(Span::ANY).rounded_within(budget).map(Some)
}

/// Whether the edge is likely enough to lie on each face, up to the last that matters.
fn likely_edges(problem: &Problem, bits: u32, budget: &mut Budget) -> Result<Vec<bool>, Fault> {
    let (count, laws) = (problem.rank.count(), problem.faces[0].here.len());
    budget.hold_bytes(problem.recipe.len() as f64 * count as f64 * size_of::<Complex>() as f64)?;
    let (mut terms, mut kept) = (Terms::new(problem), vec![Complex::default(); laws]);
    let (mut likely, mut left) = (Vec::new(), Fixed::ONE.0);
    let negligible = Fixed::ONE.0.unbounded_shr(bits);
    for face in &problem.faces {
        budget.spend(2.0 * terms.steps)?;
        // This is a small part of the work to come.
        budget.foresee(32.0 * terms.steps * likely.len() as f64)?;
        let chance = terms.bound(face, &kept);
        likely.push(chance.0 > negligible / problem.faces.len() as i128);
        face.pass(&mut kept, Complex::ONE);
        left -= chance.0;
        if left < negligible {
            break;
        }
    }
    Ok(likely)
}

/// A number that the total times `sign` all but never reaches, by Chernoff's bound. It goes by all
/// the members, or else by as many of the best as are kept.
fn furthest(problem: &Problem, sign: f64, bits: u32, budget: &mut Budget) -> Result<f64, Fault> {
    let laws = problem.faces[0].here.len();
    let entries = problem.rolls.iter().map(Vec::len).sum::<usize>();
    let each = entries + problem.faces.len() * (1 + laws) + problem.recipe.len();
    budget.spend(6.0 * ENTRY_STEPS * each as f64)?;
    let bound = |place: f64| {
        let rate = (place - 20.0).exp2();
        let power = |total: i64| (sign * rate * total as f64).exp();
        let mean = |roll: &Chances| roll.iter().map(|(x, p)| power(*x) * p.to_f64()).sum();
        let rolls: Vec<f64> = problem.rolls.iter().map(mean).collect();
        let last = &problem.faces[problem.faces.len() - 1];
        let mut members: Vec<f64> = last.beyond.iter().map(|chance| chance.to_f64()).collect();
        let mut best = 1.0_f64;
        for Face { worth, here, .. } in &problem.faces {
            let worth = power(worth.score) * worth.owes.map_or(1.0, |kind| rolls[kind]);
            if !worth.is_finite() {
                return f64::INFINITY;
            }
            best = best.max(worth);
            for (member, chance) in members.iter_mut().zip(here) {
                *member += chance.to_f64() * worth.max(1.0);
            }
        }
        let all = Evaluator::new(&problem.recipe, 1).pool(&|law| [members[law], 0.0])[0];
        let kept = match problem.rank {
            Rank::Keep(count) => count as f64 * best.ln(),
            Rank::Drop(_) => f64::INFINITY,
        };
        (all.ln().min(kept) + f64::from(bits + MOST_POINT_BITS + 1) * LN_2) / rate
    };
    Ok(least_of(bound, 23.0))
}

impl Rank {
    fn count(self) -> usize {
        let (Self::Keep(count) | Self::Drop(count)) = self;
        count
    }
}

impl Face {
    /// Adds this face to each law's generating function over the faces at the kept end.
    fn pass(&self, kept: &mut [Complex], worth: Complex) {
        for (kept, &here) in kept.iter_mut().zip(&self.here).filter(|it| it.1.0 != 0) {
            *kept = *kept + worth * here;
        }
    }

    /// The steps in finding its worth at a point, and passing it.
    fn steps(&self) -> f64 {
        let laws = self.here.iter().filter(|chance| chance.0 != 0).count();
        self.here.len() as f64 + (2.0 + laws as f64 / 2.0) * PRODUCT_STEPS
    }
}

/// The sum of the terms, on the upper half of the circle. The lower half mirrors it.
struct Sum<'a> {
    problem: &'a Problem,
    circle: &'a Circle,
    /// The value of each roll's generating function at each point.
    rolls: Vec<Vec<Complex>>,
    terms: Terms<'a>,
    precision: Precision,
}

impl Sum<'_> {
    fn worth(&self, face: &Face, point: usize) -> Complex {
        let score = self.circle.power(point, face.worth.score);
        face.worth
            .owes
            .map_or(score, |kind| score * self.rolls[kind][point])
    }

    /// How many of the first points each face's term is needed at, once that work is paid for.
    ///
    /// From the last point down, it follows the furthest that each law's function has been from 0.
    /// Now and then it asks whether a term could matter if they were all so far.
    fn plan(
        &mut self,
        likely: &[bool],
        bits: u32,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Fault> {
        let faces = &self.problem.faces;
        let (laws, mut end) = (faces[0].here.len(), self.circle.len() / 2 + 1);
        let pass_steps: f64 = faces.iter().map(Face::steps).sum();
        // A plan that comes to nothing must leave most of the work for other methods.
        let bounds = 10.0 * likely.iter().filter(|&&is_likely| is_likely).count() as f64;
        budget.foresee(4.0 * (end as f64 * pass_steps + bounds * self.terms.steps))?;
        let (mut needs, mut steps) = (vec![0; faces.len()], 0.0);
        let mut peaks = vec![vec![0.0_f64; laws]; faces.len()];
        let is_open = |needs: &[usize], index: usize| likely[index] && needs[index] == 0;
        while end > 0 {
            let open = (0..faces.len()).filter(|&it| is_open(&needs, it)).count() as f64;
            if open == 0.0 {
                break;
            }
            let points = end * 5 / 6..end;
            let each = pass_steps + 3.0 * open * laws as f64;
            budget.spend(points.len() as f64 * each + 2.0 * open * self.terms.steps)?;
            for point in points.clone() {
                let mut kept = vec![Complex::default(); laws];
                for (index, face) in faces.iter().enumerate() {
                    if is_open(&needs, index) {
                        for (peak, kept) in peaks[index].iter_mut().zip(&kept) {
                            *peak = peak.max(kept.norm());
                        }
                    }
                    face.pass(&mut kept, self.worth(face, point));
                }
            }
            for (index, face) in faces.iter().enumerate() {
                let furthest = |peak: &f64| Fixed::from_f64(peak.sqrt()).into();
                let kept: Vec<Complex> = peaks[index].iter().map(furthest).collect();
                if is_open(&needs, index) && self.terms.bound(face, &kept).0 > Fixed::ONE.0 >> bits
                {
                    let tries = |point| self.precision.tries(self.worth(face, point));
                    steps += (0..end).map(tries).sum::<usize>() as f64 * self.terms.steps;
                    needs[index] = end;
                    budget.spend(end as f64 * 2.0 * PRODUCT_STEPS)?;
                    budget.foresee(steps)?;
                }
            }
            end = points.start;
        }
        let points = needs.iter().copied().max().unwrap_or(0);
        budget.spend(steps + points as f64 * pass_steps)?;
        Ok(needs)
    }

    /// The generating function at each point, over the number of points.
    fn values(&mut self, needs: &[usize], budget: &mut Budget) -> Result<Vec<Complex>, Fault> {
        let (faces, len) = (&self.problem.faces, self.circle.len());
        let points = needs.iter().copied().max().unwrap_or(0);
        let mut values = vec![Complex::default(); len];
        for point in 0..points {
            budget.report(point, points)?;
            let mut kept = vec![Complex::default(); faces[0].here.len()];
            let (mut sum, mut known) = (Complex::default(), None);
            for (face, &needs) in faces.iter().zip(needs) {
                let worth = self.worth(face, point);
                if point < needs {
                    let before = known.unwrap_or_else(|| self.terms.marked(face, &kept, None));
                    let (term, after) = if self.precision.tries(worth) == 1 {
                        self.terms.term(face, &kept, &before, worth)
                    } else {
                        let at = |worth| self.terms.term(face, &kept, &before, worth).0;
                        let term = self.precision.interpolate(at, worth);
                        (term, self.terms.marked(face, &kept, Some(worth)))
                    };
                    (sum, known) = (sum + term, Some(after));
                } else {
                    known = None;
                }
                face.pass(&mut kept, worth);
            }
            values[point] = sum * Fixed(Fixed::ONE.0 / len as i128);
            values[(len - point) % len] = values[point].conjugate();
        }
        Ok(values)
    }
}
