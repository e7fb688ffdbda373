//! One kind of die, part of the way through a sweep.

use dashu_int::{UBig, ops::Gcd};

use super::{Window, rounded_row::close_log2};
use crate::{exact::kernels::showing, notation::tree::End};

/// Its ways are counted in the largest unit that the faces met so far allow. A compounding die has
/// ever rarer faces, but few dice can reach them, so its numbers stay short for most of the sweep.
#[derive(Clone, Debug)]
pub(super) struct Die<'a> {
    ways: &'a [UBig],
    unit: UBig,
    /// The ways to show the present face.
    here: UBig,
    /// The ways to show a face that the sweep has yet to meet.
    left: UBig,
    /// The ways to show a face that it has met at each end, the present one included.
    passed_below: UBig,
    passed_above: UBig,
}

impl<'a> Die<'a> {
    /// The die with these ways of `total`, whose first face will be the one with `first` ways.
    pub fn new(ways: &'a [UBig], total: &UBig, first: &UBig) -> Self {
        let listed: UBig = ways.iter().sum();
        let unit = total.gcd(&listed).gcd(first);
        Self {
            ways,
            left: listed / &unit,
            unit,
            here: UBig::ZERO,
            passed_below: UBig::ZERO,
            passed_above: UBig::ZERO,
        }
    }

    pub fn unit(&self) -> &UBig {
        &self.unit
    }

    pub fn shows_this_face(&self) -> bool {
        !self.here.is_zero()
    }

    pub fn has_faces_left(&self) -> bool {
        !self.left.is_zero()
    }

    /// A die with just the faces that this one has left, and a unit that is `divisor` if given.
    pub fn remainder(&self, divisor: Option<UBig>) -> Self {
        let unit = divisor.unwrap_or_else(|| self.unit.clone());
        Self {
            ways: self.ways,
            left: &self.left * &self.unit / &unit,
            unit,
            here: UBig::ZERO,
            passed_below: UBig::ZERO,
            passed_above: UBig::ZERO,
        }
    }

    /// How many times the ways of `other` this die has on the faces left, if that is whole. The two
    /// must be in proportion there.
    pub fn multiple_of(&self, other: &Self) -> Option<UBig> {
        let is_whole = other.has_faces_left() && (&self.left % &other.left).is_zero();
        is_whole.then(|| &self.left / &other.left)
    }

    /// Makes the unit small enough for this face, and gives how many times smaller it became.
    pub fn refine(&mut self, face: usize) -> Option<UBig> {
        if (&self.ways[face] % &self.unit).is_zero() {
            return None;
        }
        let unit = (&self.unit).gcd(&self.ways[face]);
        let times = &self.unit / &unit;
        self.unit = unit;
        for ways in [
            &mut self.left,
            &mut self.passed_below,
            &mut self.passed_above,
        ] {
            *ways *= &times;
        }
        Some(times)
    }

    /// Meets the next face at one end. The unit must have been refined for it.
    pub fn turn_to(&mut self, face: usize, end: End) {
        self.here = &self.ways[face] / &self.unit;
        self.left -= &self.here;
        match end {
            End::Low => self.passed_below += &self.here,
            End::High => self.passed_above += &self.here,
        }
    }

    /// The logarithms of the ways for one die to be dropped below, kept, or dropped above. It shows
    /// the present face only if that `is_open` to it.
    pub fn prospects(&self, is_open: bool) -> [f64; 3] {
        let kept = if is_open {
            &self.left + &self.here
        } else {
            self.left.clone()
        };
        let dropped = |passed: &UBig| (&self.left + passed).max(kept.clone());
        [
            dropped(&self.passed_below),
            kept.clone(),
            dropped(&self.passed_above),
        ]
        .map(|ways| close_log2(&ways))
    }

    /// The ways for dice to show any of the faces left, unless some may lie on a face already met.
    pub fn finishing(&self, window: Window) -> Option<UBig> {
        let is_clear = |dropped: usize, passed: &UBig| dropped == 0 || passed.is_zero();
        (is_clear(window.below, &self.passed_below) && is_clear(window.above, &self.passed_above))
            .then(|| self.left.pow(window.size()))
    }

    /// The ways in which 1, 2, 3… of the window's kept dice show the present face, and those dropped
    /// before them show that face or an earlier one. The last entry, for all the kept dice, takes in
    /// the dice dropped after them too.
    pub fn moves(&self, window: Window, from: End) -> Vec<UBig> {
        let (size, (near, far)) = (window.size(), window.dropped_from(from));
        let (so_far, passed_far) = match from {
            End::Low => (&self.passed_below, &self.passed_above),
            End::High => (&self.passed_above, &self.passed_below),
        };
        // With none dropped before them, the earlier faces' long numbers would only cancel out.
        let so_far = if near == 0 { &self.here } else { so_far };
        let earlier = so_far - &self.here;
        let after = if far > 0 {
            &self.left + passed_far
        } else {
            self.left.clone()
        };

        // `front` is the ways for the dice up to the last one here, of which at most `near` may be
        // earlier. `excess` is the ways in which one more die would put too many there.
        let (mut front, mut excess) = (so_far.pow(near), earlier.pow(near + 1));
        let mut choices = binomial(size, near);
        let mut moves = (1..=size - near).map(|shown| {
            front *= so_far;
            if !excess.is_zero() {
                front -= &excess;
                excess = &excess * &self.here * (near + shown) / shown;
            }
            choices = &choices * (size - near - shown + 1) / (near + shown);
            &choices * &front
        });
        let mut partial = Vec::with_capacity(window.kept);
        partial.extend(moves.by_ref().take(window.kept - 1));
        let horner = |sum: UBig, ways: &UBig| sum * &after + ways;
        let all = if far <= near {
            moves.fold(UBig::ZERO, |sum, ways| horner(sum, &ways))
        } else {
            let reached = at_most(near, size, &earlier, &(&self.here + &after));
            let beyond = at_most(near, size, so_far, &after);
            reached - beyond - partial.iter().fold(UBig::ZERO, horner) * after.pow(far + 1)
        };
        partial.push(all);
        partial
    }
}

fn binomial(dice: usize, chosen: usize) -> UBig {
    let chosen = chosen.min(dice - chosen);
    (1..=chosen).fold(UBig::ONE, |ways, nth| ways * (dice - nth + 1) / nth)
}

/// The ways in which at most `most` of the dice fall in `these` ways, and the others in `those`.
fn at_most(most: usize, dice: usize, these: &UBig, those: &UBig) -> UBig {
    let terms = showing(dice, these).take(most + 1);
    terms.fold(UBig::ZERO, |sum, term| sum * those + term) * those.pow(dice - most)
}
