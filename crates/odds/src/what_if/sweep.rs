//! What if: the same question under many settings.

use std::{fmt, ops::RangeInclusive};

use coldroll_game::Setting;

use super::{Axis, AxisError, axis::MOST_POINTS};

/// Values that differ by less than this share count as equal, since they come from floats.
const TOLERANCE: f64 = 1e-12;

/// Every combination of the values of some [`Axis`]es. With none, it is a single point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sweep {
    axes: Vec<Axis>,
}

impl Sweep {
    /// The sweep over these axes, of which the last changes fastest. It has at most 10,000 points.
    ///
    /// # Errors
    ///
    /// [`AxisError::Repeated`] if two axes have one key, and [`AxisError::TooMany`] past the limit.
    pub fn new(axes: impl IntoIterator<Item = Axis>) -> Result<Self, AxisError> {
        Self::within(axes, MOST_POINTS)
    }

    /// [`new`](Self::new), with another limit on the points.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new).
    pub fn within(axes: impl IntoIterator<Item = Axis>, most: usize) -> Result<Self, AxisError> {
        let axes: Vec<Axis> = axes.into_iter().collect();
        let mut points = 1_usize;
        for (index, axis) in axes.iter().enumerate() {
            if axes[..index].iter().any(|other| other.key() == axis.key()) {
                return Err(AxisError::Repeated(axis.key().into()));
            }
            points = (points.checked_mul(axis.settings().len()))
                .filter(|&points| points <= most)
                .ok_or(AxisError::TooMany(most))?;
        }
        Ok(Self { axes })
    }

    /// The axes.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The settings of each point, one for each axis.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec<Setting>> {
        (0..self.stride(0)).map(|point| {
            let axes = self.axes.iter().enumerate();
            axes.map(|(index, axis)| axis.settings()[self.place(point, index)].clone())
                .collect()
        })
    }

    /// Asks a question at each point, and stops at the first error.
    pub fn run<T, E>(
        &self,
        mut ask: impl FnMut(&[Setting]) -> Result<T, E>,
    ) -> Result<Swept<T>, E> {
        let answer = |settings: Vec<Setting>| {
            let value = ask(&settings)?;
            Ok(SweepPoint { settings, value })
        };
        Ok(Swept {
            points: self.points().map(answer).collect::<Result<_, E>>()?,
            sweep: self.clone(),
        })
    }

    /// The number of points in the axes from this one on.
    fn stride(&self, axis: usize) -> usize {
        (self.axes[axis..].iter().map(|axis| axis.settings().len())).product()
    }

    /// Which value of an axis a point has.
    fn place(&self, point: usize, axis: usize) -> usize {
        point % self.stride(axis) / self.stride(axis + 1)
    }
}

/// Some settings, and the answer under them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint<T> {
    /// A setting for each axis.
    pub settings: Vec<Setting>,
    /// The answer.
    pub value: T,
}

/// The answers at every point of a [`Sweep`].
#[derive(Clone, Debug, PartialEq)]
pub struct Swept<T> {
    sweep: Sweep,
    points: Vec<SweepPoint<T>>,
}

impl<T> Swept<T> {
    /// The axes.
    pub fn axes(&self) -> &[Axis] {
        self.sweep.axes()
    }

    /// The points, with the last axis changing fastest.
    pub fn points(&self) -> &[SweepPoint<T>] {
        &self.points
    }

    /// The neighbouring points that go against a trend along this key, or along every key for
    /// `None`, with the other keys held still.
    ///
    /// `known` gives the range in which an answer lies: `value..=value` if it is exact. Two ranges
    /// that overlap count as equal.
    pub fn against(
        &self,
        trend: Trend,
        key: Option<&str>,
        known: impl Fn(&T) -> RangeInclusive<f64>,
    ) -> Vec<Reversal<'_, T>> {
        let mut reversals = Vec::new();
        for (index, axis) in self.axes().iter().enumerate() {
            if key.is_some_and(|key| key != axis.key()) {
                continue;
            }
            for (point, to) in self.points.iter().enumerate() {
                if self.sweep.place(point, index) > 0 {
                    let from = &self.points[point - self.sweep.stride(index + 1)];
                    if !trend.allows(&known(&from.value), &known(&to.value)) {
                        let key = axis.key();
                        reversals.push(Reversal { key, from, to });
                    }
                }
            }
        }
        reversals
    }
}

/// Two neighbouring points that go against a [`Trend`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Reversal<'a, T> {
    /// The key in which they differ.
    pub key: &'a str,
    /// The earlier point.
    pub from: &'a SweepPoint<T>,
    /// The later point.
    pub to: &'a SweepPoint<T>,
}

/// How an answer should move from each value of an axis to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trend {
    /// It never falls.
    Increasing,
    /// It never rises.
    Decreasing,
    /// It always rises.
    StrictlyIncreasing,
    /// It always falls.
    StrictlyDecreasing,
}

impl Trend {
    fn allows(self, from: &RangeInclusive<f64>, to: &RangeInclusive<f64>) -> bool {
        let below = |a: &RangeInclusive<f64>, b: &RangeInclusive<f64>| {
            b.start() - a.end() > TOLERANCE * a.end().abs().max(b.start().abs())
        };
        match self {
            Self::Increasing => !below(to, from),
            Self::Decreasing => !below(from, to),
            Self::StrictlyIncreasing => below(from, to),
            Self::StrictlyDecreasing => below(to, from),
        }
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Increasing => "increasing",
            Self::Decreasing => "decreasing",
            Self::StrictlyIncreasing => "strictly-increasing",
            Self::StrictlyDecreasing => "strictly-decreasing",
        })
    }
}
