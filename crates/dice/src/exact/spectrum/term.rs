//! The part of the generating function in which the edge of a keep or drop lies on one face.
//!
//! A keep of `k` marks the members at the kept end, and a drop those at the other. The edge lies on a
//! face if under `k` are marked without it, but not with it. If `j` are marked without it, a keep
//! adds `k - j` members that show the face, and a drop takes that many away.

use super::{
    Face, PRODUCT_STEPS, Problem, Rank,
    complex::{Circle, Complex, Fixed},
    recipe::Evaluator,
};

pub(super) struct Terms<'a> {
    evaluator: Evaluator<'a, Complex>,
    rank: Rank,
    /// The steps in one [`term`](Self::term).
    pub steps: f64,
}

impl<'a> Terms<'a> {
    pub fn new(Problem { recipe, rank, .. }: &'a Problem) -> Self {
        let count = rank.count();
        Self {
            evaluator: Evaluator::new(recipe, count),
            rank: *rank,
            steps: recipe.steps(count) + (12.0 + 2.0 * count as f64) * PRODUCT_STEPS,
        }
    }

    /// The pool's generating function for each number of marked members. `kept` is that of each law
    /// over the faces before this one, which joins them if it is given a `worth`.
    pub fn marked(
        &mut self,
        face: &Face,
        kept: &[Complex],
        worth: Option<Complex>,
    ) -> Vec<Complex> {
        let keeps = matches!(self.rank, Rank::Keep(_));
        if face.is_lacking && keeps == worth.is_some() {
            return vec![Complex::default(); self.rank.count()];
        }
        self.evaluator.pool(&|law| {
            let (here, beyond) = (face.here[law], Complex::from(face.beyond[law]));
            let (kept, others) = match worth {
                Some(worth) => (kept[law] + worth * here, beyond),
                None => (kept[law], beyond + here.into()),
            };
            if keeps {
                [others, kept]
            } else {
                [kept, others]
            }
        })
    }

    /// The face's term, and what is [`marked`](Self::marked) after it, given what is before it.
    pub fn term(
        &mut self,
        face: &Face,
        kept: &[Complex],
        before: &[Complex],
        worth: Complex,
    ) -> (Complex, Vec<Complex>) {
        let after = self.marked(face, kept, Some(worth));
        let gaps = before.iter().zip(&after).map(|(&a, &b)| a - b);
        let term = match self.rank {
            Rank::Keep(_) => gaps.fold(Complex::default(), |sum, gap| (sum + gap) * worth),
            Rank::Drop(count) => {
                let undropped = gaps.rfold(Complex::default(), |sum, gap| sum * worth - gap);
                let dropped = (1..count).fold(worth, |power, _| power * worth);
                dropped.divider()(undropped)
            }
        };
        (term, after)
    }

    /// The furthest from 0 that the term can be, wherever no law's function is further than `kept`.
    pub fn bound(&mut self, face: &Face, kept: &[Complex]) -> Fixed {
        let before = self.marked(face, kept, None);
        Fixed(self.term(face, kept, &before, Complex::ONE).0.re)
    }
}

/// A drop divides by a power of the face's worth, which loses too many bits if that is near 0, as
/// it can be when the face owes a roll. But the term is a power series in the worth, so it is then
/// interpolated from a ring of worths that are large enough.
pub(super) struct Precision {
    /// The ring's radius is 2 to the minus this. A keep needs no ring.
    radius_bits: Option<u32>,
    /// The ring, as it would be with a radius of 1. Its size is a power of two.
    ring: Circle,
}

impl Precision {
    /// For terms that must be right to so many `bits`, and are to `spare` more before a division.
    pub fn of(problem: &Problem, bits: u32, spare: u32) -> Option<Self> {
        let radius_bits = match problem.rank {
            Rank::Drop(count) if !problem.rolls.is_empty() => {
                Some((spare as usize / count).min(50) as u32)
            }
            _ => None,
        };
        let nodes = radius_bits.map_or(Some(0), |radius| bits.checked_div(radius))? + 2;
        let ring = Circle::new(nodes.next_power_of_two().max(8) as usize);
        Some(Self { radius_bits, ring })
    }

    /// How many times a term is worked out, for this worth.
    pub fn tries(&self, worth: Complex) -> usize {
        match self.radius_bits {
            Some(bits) if worth.norm() < 1.0 / (1_u128 << (2 * bits)) as f64 => self.ring.len(),
            _ => 1,
        }
    }

    /// The value of `term` for a worth inside the ring.
    pub fn interpolate(&self, mut term: impl FnMut(Complex) -> Complex, worth: Complex) -> Complex {
        let bits = self.radius_bits.unwrap_or(0);
        (0..self.ring.len()).fold(Complex::default(), |sum, node| {
            let direction = self.ring.power(node, 1);
            // Lagrange's weight is the mean of the first powers of this ratio.
            let mut ratio = worth.doubled(bits) * direction.conjugate();
            let mut share = term(direction.halved(bits));
            for _ in 0..self.ring.len().ilog2() {
                share = (share + share * ratio).halved(1);
                ratio = ratio * ratio;
            }
            sum + share
        })
    }
}
