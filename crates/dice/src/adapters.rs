//! Rolls made from other rolls.

use std::{borrow::Cow, fmt, sync::OnceLock};

use crate::{Distribution, Fault, Roll, RollError, Roller};

/// A roll read through a function: see [`Roll::map`].
#[derive(Clone, Copy, Debug)]
pub struct Mapped<A, F> {
    pub(crate) roll: A,
    pub(crate) read: F,
}

impl<A: fmt::Display, F> fmt::Display for Mapped<A, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.roll.fmt(f)
    }
}

impl<A: Roll, T: Clone + Ord, F: Fn(A::Outcome) -> T> Roll for Mapped<A, F> {
    type Outcome = T;

    #[inline]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<T, RollError<R::Error>> {
        self.roll.throw(dice).map(&self.read)
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution<T>>, Fault> {
        let odds = self.roll.distribution()?;
        Ok(Cow::Owned(odds.map(|outcome| (self.read)(outcome.clone()))))
    }
}

/// Two independent rolls made as one: see [`Roll::and`].
#[derive(Clone, Copy, Debug)]
pub struct Pair<A, B> {
    pub(crate) first: A,
    pub(crate) second: B,
}

impl<A: fmt::Display, B: fmt::Display> fmt::Display for Pair<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.first, self.second)
    }
}

impl<A: Roll, B: Roll> Roll for Pair<A, B> {
    type Outcome = (A::Outcome, B::Outcome);

    #[inline]
    fn throw<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
    ) -> Result<Self::Outcome, RollError<R::Error>> {
        Ok((self.first.throw(dice)?, self.second.throw(dice)?))
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution<Self::Outcome>>, Fault> {
        let (first, second) = (self.first.distribution()?, self.second.distribution()?);
        Ok(Cow::Owned(
            first.combine(&second, |a, b| (a.clone(), b.clone())),
        ))
    }
}

/// A roll that builds its distribution once, when first asked: see [`Roll::cached`].
///
/// # Example: keep the odds of a roll that a game makes often
///
/// ```
/// use dice::{Cached, Dice, Roll, Sides};
///
/// static SEARCH: Cached<Dice> = Cached::new(Dice::new(2, Sides::D6));
/// assert_eq!(SEARCH.distribution()?.at_least(&8).to_string(), "5/12");
/// # Ok::<(), dice::Fault>(())
/// ```
#[derive(Clone)]
pub struct Cached<A: Roll> {
    roll: A,
    odds: OnceLock<Result<Distribution<A::Outcome>, Fault>>,
}

impl<A: Roll> Cached<A> {
    /// The same as [`Roll::cached`], for a `static`.
    pub const fn new(roll: A) -> Self {
        Self {
            roll,
            odds: OnceLock::new(),
        }
    }

    /// The roll inside.
    pub fn get(&self) -> &A {
        &self.roll
    }
}

impl<A: Roll> fmt::Display for Cached<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.roll.fmt(f)
    }
}

impl<A: Roll> fmt::Debug for Cached<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cached({})", self.roll)
    }
}

impl<A: Roll> Roll for Cached<A> {
    type Outcome = A::Outcome;

    #[inline]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<A::Outcome, RollError<R::Error>> {
        self.roll.throw(dice)
    }

    #[inline(always)]
    fn distribution(&self) -> Result<Cow<'_, Distribution<A::Outcome>>, Fault> {
        let build = || self.roll.distribution().map(Cow::into_owned);
        match self.odds.get_or_init(build) {
            Ok(odds) => Ok(Cow::Borrowed(odds)),
            Err(fault) => Err(fault.clone()),
        }
    }
}
