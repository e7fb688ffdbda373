use std::fmt;

use crate::{Fault, Label, RollError, Sides, Weights};

/// Where dice come from: a generator, a person at a table, a log, or a solver.
///
/// Only [`die`](Self::die) has to be written. The trait works as `dyn` and through `&mut`.
///
/// # Example: take the average of every die
///
/// ```
/// use dice::{Expr, Roll, Roller, Sides};
///
/// struct Average;
///
/// impl Roller for Average {
///     type Error = std::convert::Infallible;
///
///     fn die(&mut self, sides: Sides) -> Result<u32, Self::Error> {
///         Ok(sides.get() / 2 + 1)
///     }
/// }
///
/// assert_eq!("3d8+6".parse::<Expr>()?.roll(&mut Average)?, 21);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Roller {
    /// Why no die could be given. It is `Infallible` for a generator.
    type Error;

    /// Rolls one die, giving a face from 1 to its number of sides.
    fn die(&mut self, sides: Sides) -> Result<u32, Self::Error>;

    /// Called as each [`Roll`](crate::Roll) begins.
    ///
    /// A solver returns the index of one of the offer's [weights](Offer::weights), and no dice are
    /// rolled. Every other roller returns `None`, is asked for the dice, and then gets
    /// [`settle`](Self::settle).
    #[inline]
    fn branch(&mut self, offer: &Offer<'_>) -> Result<Option<usize>, RollError<Self::Error>> {
        let _ = offer;
        Ok(None)
    }

    /// Called when a roll that was not branched has had all its dice.
    #[inline]
    fn settle(&mut self) {}

    /// What the dice are rolled for. Rules may leave out work that nobody will see.
    #[inline]
    fn purpose(&self) -> Purpose {
        Purpose::Play
    }
}

/// What a [`Roller`]'s dice are rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Someone may look at every die and every event.
    Play,
    /// Only endings and measures are counted, and no roll is [branched](Roller::branch).
    Simulation,
    /// Only endings and measures are counted, and every roll is branched.
    Solving,
}

macro_rules! roller_through_pointer {
    ($($pointer:ty),*) => {$(
        impl<R: Roller + ?Sized> Roller for $pointer {
            type Error = R::Error;

            #[inline]
            fn die(&mut self, sides: Sides) -> Result<u32, R::Error> {
                (**self).die(sides)
            }

            #[inline]
            fn branch(&mut self, offer: &Offer<'_>) -> Result<Option<usize>, RollError<R::Error>> {
                (**self).branch(offer)
            }

            #[inline]
            fn settle(&mut self) {
                (**self).settle();
            }

            #[inline]
            fn purpose(&self) -> Purpose {
                (**self).purpose()
            }
        }
    )*};
}

roller_through_pointer!(&mut R, Box<R>);

/// A roll that is about to be made, as its [`Roller`] sees it. It prints as the roll does.
pub struct Offer<'a> {
    pub(crate) label: Label<'a>,
    pub(crate) roll: &'a dyn Offered,
}

/// A roll with the type of its outcomes erased.
pub(crate) trait Offered: fmt::Display {
    fn weights(&self) -> Result<&Weights, Fault>;
}

impl<'a> Offer<'a> {
    /// Whose roll it is and what it is for.
    #[inline]
    pub fn label(&self) -> Label<'a> {
        self.label
    }

    /// The weights of the roll's outcomes, which are built only when this is called.
    #[inline]
    pub fn weights(&self) -> Result<&'a Weights, Fault> {
        self.roll.weights()
    }
}

impl fmt::Display for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.roll.fmt(f)
    }
}

impl fmt::Debug for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Offer({self}, {:?})", self.label)
    }
}
