//! Where a session's dice come from: a generator, or people at the table.

use std::{cell::Cell, fmt};

use dice::{Fault, Offer, Request, RollError, Roller, ScriptError, Scripted, Seed, Seeded, Sides};
use serde::{Deserialize, Serialize};

use super::error::OwnError;
use crate::{Lang, say};

/// Where a session's dice come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The portable generator, from this seed. The seed foretells every roll, secret ones included.
    Seed(u64),
    /// People roll, and [`Session::give`](super::Session::give) takes the faces.
    RealDice,
}

impl Source {
    /// The portable generator, from a seed that the operating system picks.
    #[cfg(feature = "entropy")]
    pub fn from_entropy() -> std::io::Result<Self> {
        Ok(Self::Seed(Seed::from_entropy()?.0))
    }

    pub(super) fn generator(self) -> Option<Generator> {
        match self {
            Self::Seed(seed) => Some(Generator {
                seed: Seed(seed),
                state: Seeded::new(seed),
            }),
            Self::RealDice => None,
        }
    }
}

/// A session's generator.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Generator {
    /// The seed that it started from.
    pub seed: Seed,
    /// Where it is now.
    state: Seeded,
}

/// The real die that a session is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Wanted {
    /// The die's number of sides.
    pub sides: Sides,
    /// The roll that it is part of.
    pub roll: Request,
    /// How many of that roll's dice already have a face.
    pub given: usize,
}

impl Wanted {
    /// The die for which the faces ran out, or else what went wrong with the roll.
    pub(super) fn from_error(error: RollError<ScriptError>) -> Result<Self, OwnError> {
        match error {
            RollError::Roller(ScriptError::OutOfFaces {
                sides,
                request,
                given,
                ..
            }) => {
                let roll = *request;
                Ok(Self { sides, roll, given })
            }
            RollError::Roller(ScriptError::ImpossibleFace(face)) => Err(face.into()),
            RollError::Roller(other) => Err(Fault::other(other.to_string()).into()),
            RollError::Fault(fault) => Err(fault.into()),
        }
    }

    /// Asks for the die, given its roll in words.
    pub(super) fn ask(&self, roll: &str, lang: Lang) -> String {
        match self.given {
            0 => say!(lang, "roll-wanted", roll),
            given => say!(
                lang,
                "die-wanted",
                number = given + 1,
                roll,
                die = self.sides
            ),
        }
    }

    /// The same die, without what it is for or whose it is.
    pub(super) fn unlabelled(&self) -> Self {
        let mut roll = Request::default();
        roll.dice = self.sides.to_string();
        roll.why = "a secret roll".into();
        roll.secret = true;
        Self {
            sides: self.sides,
            roll,
            given: 0,
        }
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ask(&self.roll.to_string(), Lang::En))
    }
}

/// The dice of some steps: a generator's if there is one, and otherwise the given faces.
pub(super) struct Supply {
    pub generator: Option<Generator>,
    faces: Scripted,
}

impl Supply {
    pub fn new(generator: Option<Generator>, faces: Vec<u32>) -> Self {
        let faces = Scripted::new(faces);
        Self { generator, faces }
    }

    pub fn unused_faces(&self) -> &[u32] {
        self.faces.remaining()
    }
}

/// Rolls from a supply, and counts the dice where an event sink can see the count while the rules
/// hold the roller.
pub(super) struct Counted<'a> {
    supply: &'a mut Supply,
    count: &'a Cell<usize>,
}

impl<'a> Counted<'a> {
    pub fn new(supply: &'a mut Supply, count: &'a Cell<usize>) -> Self {
        Self { supply, count }
    }
}

impl Roller for Counted<'_> {
    type Error = ScriptError;

    fn die(&mut self, sides: Sides) -> Result<u32, ScriptError> {
        self.count.set(self.count.get() + 1);
        match &mut self.supply.generator {
            Some(generator) => generator.state.die(sides).map_err(|never| match never {}),
            None => self.supply.faces.die(sides),
        }
    }

    fn branch(&mut self, offer: &Offer<'_>) -> Result<Option<usize>, RollError<ScriptError>> {
        self.supply.faces.branch(offer)
    }

    fn settle(&mut self) {
        self.supply.faces.settle();
    }
}
