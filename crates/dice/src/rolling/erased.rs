//! A roller with its type erased, so that the general evaluator is compiled once for all rollers.

use crate::{RollError, Roller, Sides};

/// The roller had no die to give. [`with_erased`] keeps its reason.
pub(crate) struct NoDie;

pub(crate) type AnyRoller<'a> = &'a mut dyn Roller<Error = NoDie>;

struct Erased<'a, R: Roller + ?Sized> {
    dice: &'a mut R,
    error: Option<R::Error>,
}

impl<R: Roller + ?Sized> Roller for Erased<'_, R> {
    type Error = NoDie;

    fn die(&mut self, sides: Sides) -> Result<u32, NoDie> {
        self.dice.die(sides).map_err(|error| {
            self.error = Some(error);
            NoDie
        })
    }
}

/// Makes a roll that only asks for dice, and gives back the roller's own error.
pub(crate) fn with_erased<R: Roller + ?Sized, T>(
    dice: &mut R,
    roll: impl FnOnce(AnyRoller<'_>) -> Result<T, RollError<NoDie>>,
) -> Result<T, RollError<R::Error>> {
    let mut erased = Erased { dice, error: None };
    match roll(&mut erased) {
        Ok(rolled) => Ok(rolled),
        Err(RollError::Fault(fault)) => Err(fault.into()),
        Err(RollError::Roller(NoDie)) => Err(RollError::Roller(
            erased.error.expect("the reason was kept"),
        )),
    }
}
