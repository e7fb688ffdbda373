//! The tuned inner loops. Each counts ways for one shape of roll, and pays its estimate first.

mod convolution;
mod fair_keep;
mod fair_matches;
mod fair_straight;
mod fair_sum;
mod packed;
mod power;

pub(crate) use convolution::{convolve, convolve_steps};
pub(crate) use fair_keep::fair_keep;
pub(crate) use fair_matches::fair_matches;
pub(crate) use fair_straight::fair_straight;
pub(crate) use fair_sum::fair_sum;
pub(crate) use packed::{add_multiple, add_product, multiply, width_of};
pub(crate) use power::{power, power_steps};

use dashu_int::{UBig, ops::BitTest};

/// An estimate of the logarithm that is never too low.
pub(crate) fn log2(number: &UBig) -> f64 {
    match u32::try_from(number) {
        Ok(0 | 1) => 0.0,
        // Float logarithms differ between platforms, and a limit must not.
        Ok(small) => f64::from((u128::from(small).pow(4) - 1).ilog2() + 1) / 4.0,
        Err(_) => number.bit_len() as f64,
    }
}

/// The ways in which exactly 0, 1, 2… of `dice` show a face that has `ways`, the others apart.
pub(crate) fn showing(dice: usize, ways: &UBig) -> impl Iterator<Item = UBig> {
    let mut term = UBig::ONE;
    (0..=dice).map(move |shown| {
        if shown > 0 {
            term = &term * ways * (dice - shown + 1) / shown;
        }
        term.clone()
    })
}
