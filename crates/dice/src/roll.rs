use std::{borrow::Cow, cell::OnceCell, fmt};

use crate::{
    Cached, Distribution, Fault, Label, Mapped, Offer, Pair, RollError, Roller, Weights,
    roller::Offered,
};

/// Anything that can be rolled: a die, an expression, a table, a test, or a type of your own.
///
/// Its [`Outcome`](Self::Outcome) says how little of the dice the rules look at: a total, a band,
/// two counts. A solver takes the roll as one chance node with a branch for each outcome, so the
/// fewer there are, the larger the games that it can solve. It prints as what a person would pick
/// up, such as `3d6`.
///
/// # Example: count the sixes
///
/// ```
/// use dice::{Roll, RollError, Roller, Scripted, Sides};
///
/// struct Sixes;
///
/// impl std::fmt::Display for Sixes {
///     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         f.write_str("2d6")
///     }
/// }
///
/// impl Roll for Sixes {
///     type Outcome = u8;
///
///     fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<u8, RollError<R::Error>> {
///         Ok(u8::from(Sides::D6.throw(dice)? == 6) + u8::from(Sides::D6.throw(dice)? == 6))
///     }
/// }
///
/// assert_eq!(Sixes.roll(&mut Scripted::new([6, 2]))?, 1);
/// assert_eq!(Sixes.distribution()?.probability(&2).to_string(), "1/36");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Roll: fmt::Display {
    /// What the rules learn from the roll.
    type Outcome: Clone + Ord;

    /// Throws the dice one by one, offering no branch.
    ///
    /// Write this, and call it on the parts of a larger roll. Rules call [`roll`](Self::roll) or
    /// [`roll_for`](Self::roll_for).
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R)
    -> Result<Self::Outcome, RollError<R::Error>>;

    /// The exact odds of each outcome.
    ///
    /// By default it tries every way in which the dice can fall, on every call. Override it for a
    /// large roll, and keep one that a solver meets often in [`cached`](Self::cached).
    ///
    /// # Errors
    ///
    /// [`Fault::OutOfReach`] if that is too much work, and any fault that some fall of the dice would give.
    fn distribution(&self) -> Result<Cow<'_, Distribution<Self::Outcome>>, Fault> {
        Distribution::enumerate(|dice| self.throw(dice)).map(Cow::Owned)
    }

    /// Makes the roll.
    ///
    /// # Errors
    ///
    /// [`RollError::Roller`] if the roller has no die to give, and [`RollError::Fault`] if the roll itself
    /// fails, as by dividing by zero, passing the limit on dice or meeting an `@name` with no value.
    #[inline]
    fn roll<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<Self::Outcome, RollError<R::Error>> {
        self.roll_for(Label::default(), dice)
    }

    /// Makes the roll, with a label for logs and for whoever is asked for real dice.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    #[inline(always)]
    fn roll_for<'a, R: Roller + ?Sized>(
        &self,
        label: impl Into<Label<'a>>,
        dice: &mut R,
    ) -> Result<Self::Outcome, RollError<R::Error>> {
        let roll = OnDemand {
            roll: self,
            odds: OnceCell::new(),
        };
        let label = label.into();
        let branch = dice.branch(&Offer { label, roll: &roll })?;
        // Left to the end of its scope, even an empty cell would cost a call on every roll.
        if let Some(odds) = roll.odds.get() {
            if let Some(index) = branch {
                return Ok(outcome(odds, index)?);
            }
            drop(roll);
        } else {
            std::mem::forget(roll);
        }
        // A solver that retraces a way picks its branch without a look at the weights.
        if let Some(index) = branch {
            // With an arm for each, borrowed odds need no call to a destructor.
            return Ok(match self.distribution()? {
                Cow::Borrowed(odds) => outcome(odds, index)?,
                Cow::Owned(odds) => outcome(&odds, index)?,
            });
        }
        let outcome = self.throw(dice);
        dice.settle();
        outcome
    }

    /// The same dice, read through a function. Outcomes that read alike become one branch.
    #[inline]
    fn map<T: Clone + Ord, F: Fn(Self::Outcome) -> T>(self, read: F) -> Mapped<Self, F>
    where
        Self: Sized,
    {
        Mapped { roll: self, read }
    }

    /// This roll and then another, as one roll with both outcomes.
    ///
    /// # Example: find the odds of an opposed roll
    ///
    /// ```
    /// use dice::{Roll, Sides};
    ///
    /// let wins = Sides::D8.and(Sides::D6).map(|(ours, theirs)| ours > theirs);
    /// assert_eq!(wins.distribution()?.probability(&true).to_string(), "9/16");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    fn and<B: Roll>(self, second: B) -> Pair<Self, B>
    where
        Self: Sized,
    {
        Pair {
            first: self,
            second,
        }
    }

    /// The same roll, keeping its distribution once that has been built.
    fn cached(self) -> Cached<Self>
    where
        Self: Sized,
    {
        Cached::new(self)
    }
}

impl<T: Roll + ?Sized> Roll for &T {
    type Outcome = T::Outcome;

    #[inline]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<T::Outcome, RollError<R::Error>> {
        (**self).throw(dice)
    }

    #[inline]
    fn distribution(&self) -> Result<Cow<'_, Distribution<T::Outcome>>, Fault> {
        (**self).distribution()
    }
}

/// Holds a roll's distribution between the roller's look at the weights and the pick of an outcome.
struct OnDemand<'a, T: Roll + ?Sized> {
    roll: &'a T,
    odds: OnceCell<Cow<'a, Distribution<T::Outcome>>>,
}

impl<T: Roll + ?Sized> OnDemand<'_, T> {
    #[inline]
    fn odds(&self) -> Result<&Distribution<T::Outcome>, Fault> {
        if let Some(odds) = self.odds.get() {
            return Ok(odds);
        }
        let odds = self.roll.distribution()?;
        Ok(self.odds.get_or_init(|| odds))
    }
}

#[inline]
fn outcome<T: Clone>(odds: &Distribution<T>, index: usize) -> Result<T, Fault> {
    #[cold]
    fn missing() -> Fault {
        Fault::other("the roller chose an outcome that the roll does not have")
    }
    odds.outcomes().get(index).cloned().ok_or_else(missing)
}

impl<T: Roll + ?Sized> fmt::Display for OnDemand<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.roll.fmt(f)
    }
}

impl<T: Roll + ?Sized> Offered for OnDemand<'_, T> {
    fn weights(&self) -> Result<&Weights, Fault> {
        self.odds().map(Distribution::weights)
    }
}
