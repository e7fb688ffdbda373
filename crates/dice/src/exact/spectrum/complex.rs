//! Complex numbers in fixed point, and the Fourier transform. Being integers, they come out the
//! same on every platform.

use std::ops::{Add, Mul, Sub};

use dashu_int::UBig;

/// The bits after the point. The last four of a product may be wrong.
pub(super) const PLACES: usize = 124;

/// A real number between -8 and 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::exact) struct Fixed(pub i128);

impl Fixed {
    pub const ONE: Self = Self(1 << PLACES);

    /// The probability of so many `ways` in `total`, rounded down.
    pub fn chance(ways: &UBig, total: &UBig) -> Self {
        let scaled = (ways << PLACES) / total;
        Self(scaled.try_into().expect("a probability is at most 1"))
    }

    pub fn from_f64(number: f64) -> Self {
        Self((number * Self::ONE.0 as f64) as i128)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }
}

/// The product of two numbers in fixed point, without that of their lower words.
#[inline]
fn product(a: i128, b: i128) -> i128 {
    let halves = |x: i128| (x >> 64, i128::from((x as u64 >> 1) as i64));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    ((a_high * b_high) << (128 - PLACES)) + ((a_high * b_low + a_low * b_high) >> (PLACES - 65))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Complex {
    pub re: i128,
    pub im: i128,
}

impl Complex {
    pub const ONE: Self = Self::new(Fixed::ONE.0, 0);

    const fn new(re: i128, im: i128) -> Self {
        Self { re, im }
    }

    /// The number over 2 to the power of `bits`.
    pub fn halved(self, bits: u32) -> Self {
        Self::new(self.re >> bits, self.im >> bits)
    }

    /// The number times 2 to the power of `bits`.
    pub fn doubled(self, bits: u32) -> Self {
        Self::new(self.re << bits, self.im << bits)
    }

    pub fn conjugate(self) -> Self {
        Self::new(self.re, -self.im)
    }

    /// The square of its distance from 0, or a little more.
    #[inline]
    pub fn norm(self) -> f64 {
        const UNIT: f64 = (1.0 + 4.0 * f64::EPSILON) / (1_u64 << (PLACES - 64)) as f64;
        let [re, im] = [self.re, self.im].map(|x| (((x >> 64) as i64).abs() + 1) as f64 * UNIT);
        re * re + im * im
    }

    /// Division by this number, of others that are no further from 0.
    pub fn divider(self) -> impl Fn(Self) -> Self {
        let length = 128 - (self.re.abs() | self.im.abs()).leading_zeros();
        let shift = (PLACES as u32).saturating_sub(length);
        let large = self.doubled(shift);
        let norm = (large * large.conjugate()).re;
        // Each of Newton's steps doubles the places that are right.
        let mut inverse = Fixed::from_f64(1.0 / Fixed(norm).to_f64()).0;
        for _ in 0..2 {
            inverse += product(inverse, Fixed::ONE.0 - product(norm, inverse));
        }
        let inverse = large.conjugate() * Fixed(inverse);
        move |other| other.doubled(shift) * inverse
    }
}

impl From<Fixed> for Complex {
    fn from(Fixed(re): Fixed) -> Self {
        Self::new(re, 0)
    }
}

impl Add for Complex {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.re + other.re, self.im + other.im)
    }
}

impl Sub for Complex {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.re - other.re, self.im - other.im)
    }
}

impl Mul for Complex {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let re = product(self.re, other.re) - product(self.im, other.im);
        Self::new(re, product(self.re, other.im) + product(self.im, other.re))
    }
}

impl Mul<Fixed> for Complex {
    type Output = Self;

    #[inline]
    fn mul(self, Fixed(by): Fixed) -> Self {
        Self::new(product(self.re, by), product(self.im, by))
    }
}

/// Evenly spaced points round the unit circle, from 1.
pub(super) struct Circle(Vec<Complex>);

impl Circle {
    /// The fewest points from this many up that are quick to work with: 8 to 15, times a power of 2.
    pub fn size_for(points: usize) -> usize {
        points
            .max(8)
            .next_multiple_of(1 << (points.max(8).ilog2() - 3))
    }

    /// The number of `points` is one that [`size_for`](Self::size_for) gives.
    pub fn new(points: usize) -> Self {
        let first = points >> (points.ilog2() - 3);
        let powers = |step| std::iter::successors(Some(Complex::ONE), move |&x| Some(x * step));
        // Newton's method finds the first step from the start of its Taylor series.
        let angle = std::f64::consts::TAU / first as f64;
        let [re, im] = [
            1.0 - angle * angle / 2.0,
            angle - angle * angle * angle / 6.0,
        ];
        let mut step = Complex::new(Fixed::from_f64(re).0, Fixed::from_f64(im).0);
        for _ in 0..10 {
            let round = powers(step).nth(first).unwrap_or(Complex::ONE);
            step = step - step * (round - Complex::ONE) * Fixed(Fixed::ONE.0 / first as i128);
        }
        let mut circle: Vec<Complex> = powers(step).take(first).collect();
        while circle.len() < points {
            // Half a step is the square root of a step, which Heron's method finds.
            let closer = |root: Complex| (root + root.divider()(circle[1])).halved(1);
            let half = (0..10).fold(Complex::ONE, |root, _| closer(root));
            circle = circle.iter().flat_map(|&x| [x, x * half]).collect();
        }
        Self(circle)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Where so many steps round the circle end.
    #[inline]
    pub fn place(&self, steps: i64) -> usize {
        steps.rem_euclid(self.len() as i64) as usize
    }

    /// The point with this index, to a power.
    #[inline]
    pub fn power(&self, point: usize, exponent: i64) -> Complex {
        self.0[self.place(exponent * point as i64)]
    }

    /// The values of the polynomial with these coefficients, at as many evenly spaced points.
    pub fn transform(&self, terms: &[Complex]) -> Vec<Complex> {
        let points = self.0.iter().step_by(self.len() / terms.len());
        if terms.len() % 2 == 1 {
            let value = |&x| {
                terms
                    .iter()
                    .rfold(Complex::default(), |sum, &term| sum * x + term)
            };
            return points.map(value).collect();
        }
        let half = |start| Vec::from_iter(terms.iter().skip(start).step_by(2).copied());
        let [mut evens, mut odds] = [0, 1].map(|start| self.transform(&half(start)));
        for ((even, odd), &point) in evens.iter_mut().zip(&mut odds).zip(points) {
            let turned = *odd * point;
            (*even, *odd) = (*even + turned, *even - turned);
        }
        [evens, odds].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_transforms_give_the_terms_back() {
        for points in (8..16).chain([96, 1024, 15 << 7]) {
            let circle = Circle::new(points);
            let share = Fixed(Fixed::ONE.0 / points as i128);
            let terms =
                (0..points as i128).map(|index| Complex::from(Fixed(share.0 / (index + 1))));
            let terms: Vec<Complex> = terms.collect();
            let values: Vec<Complex> = circle
                .transform(&terms)
                .iter()
                .map(|&x| x * share)
                .collect();
            let back = circle.transform(&values);
            for (index, &term) in (0..).zip(&terms) {
                let error = back[circle.place(-index)] - term;
                assert!(
                    error.re.abs().max(error.im.abs()) < 1 << (PLACES - 106),
                    "{points}"
                );
            }
        }
    }
}
