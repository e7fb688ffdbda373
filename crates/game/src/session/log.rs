//! What a session remembers of each step, and how one step is made.

use std::cell::Cell;

use dice::{Recorder, ScriptError, Throw};
use serde::{Deserialize, Serialize};

use super::supply::{Counted, Supply};
use crate::{Game, Improvisation, Remarked, Seat, StepError, improvise::Revert};

/// What sets a step off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Move<A> {
    /// The game is set up.
    Start,
    /// The rules go on by themselves.
    Automatic,
    /// A seat acts.
    Act {
        /// Who acts.
        seat: Seat,
        /// What they do.
        action: A,
    },
    /// A seat does something that is no action of the rules.
    Improvise {
        /// Who does.
        seat: Seat,
        /// What they do.
        improvisation: Improvisation,
    },
}

impl<A> Move<A> {
    /// Whose move it is, unless the rules go on by themselves.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Self::Act { seat, .. } | Self::Improvise { seat, .. } => Some(*seat),
            Self::Start | Self::Automatic => None,
        }
    }

    /// Who acts and what they do, if it is an action of the rules.
    pub(super) fn act(&self) -> Option<(Seat, &A)> {
        match self {
            Self::Act { seat, action } => Some((*seat, action)),
            _ => None,
        }
    }
}

/// A roll or an event within a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Happening<E> {
    /// Dice were rolled.
    Roll(Throw),
    /// The rules reported something.
    Event(E),
    /// Some seats were told what came of an improvisation.
    Remark(Remarked),
}

/// One committed step of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step<A, E> {
    /// What set it off.
    pub cause: Move<A>,
    /// Its rolls and events, in order, with nothing hidden.
    pub happened: Vec<Happening<E>>,
    /// What it changed in the setup, as that was before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) setup_was: Vec<Revert>,
}

impl<A, E> Step<A, E> {
    pub(super) fn improvised(seat: Seat, improvisation: &Improvisation) -> Self {
        let improvisation = improvisation.clone();
        Self {
            cause: Move::Improvise {
                seat,
                improvisation,
            },
            happened: Vec::new(),
            setup_was: Vec::new(),
        }
    }

    /// Its events, with nothing hidden.
    pub fn events(&self) -> impl Iterator<Item = &E> {
        self.happened
            .iter()
            .filter_map(|happening| match happening {
                Happening::Event(event) => Some(event),
                _ => None,
            })
    }

    /// Its rolls, secret ones included.
    pub fn rolls(&self) -> impl Iterator<Item = &Throw> {
        self.happened
            .iter()
            .filter_map(|happening| match happening {
                Happening::Roll(throw) => Some(throw),
                _ => None,
            })
    }

    /// The face of every die that it rolled, in order.
    pub fn faces(&self) -> impl Iterator<Item = u32> {
        self.rolls()
            .flat_map(|throw| &throw.faces)
            .map(|die| die.face)
    }
}

pub(super) type StepOf<G> = Step<<G as Game>::Action, <G as Game>::Event>;

type Attempt<G> =
    Result<(<G as Game>::State, StepOf<G>), StepError<<G as Game>::Illegal, ScriptError>>;

/// Makes a step on a copy of the state. With no state, the step is the start.
///
/// Every step of a session comes through here, so the rules are compiled for one roller only.
pub(super) fn attempt<G: Game>(
    game: &G,
    state: Option<&G::State>,
    cause: &Move<G::Action>,
    supply: &mut Supply,
) -> Attempt<G> {
    let rolled = Cell::new(0);
    let mut dice = Recorder::new(Counted::new(supply, &rolled));
    let mut events = Vec::new();
    let mut sink = |event| events.push((rolled.get(), event));
    let state = match (state.cloned(), cause.act()) {
        (None, _) => game.start(&mut dice, &mut sink)?,
        (Some(mut state), Some((seat, action))) => {
            game.step(&mut state, seat, action, &mut dice, &mut sink)?;
            state
        }
        (Some(mut state), None) => {
            game.advance(&mut state, &mut dice, &mut sink)?;
            state
        }
    };
    let (_, throws) = dice.finish();
    let step = Step {
        cause: cause.clone(),
        happened: interleave(throws, events),
        setup_was: Vec::new(),
    };
    Ok((state, step))
}

/// Puts each event after the dice that had been rolled when it was reported.
fn interleave<E>(throws: Vec<Throw>, events: Vec<(usize, E)>) -> Vec<Happening<E>> {
    let mut happened = Vec::new();
    let mut events = events.into_iter().peekable();
    let mut rolled = 0;
    for throw in throws {
        while let Some((_, event)) = events.next_if(|&(after, _)| after <= rolled) {
            happened.push(Happening::Event(event));
        }
        rolled += throw.faces.len();
        happened.push(Happening::Roll(throw));
    }
    happened.extend(events.map(|(_, event)| Happening::Event(event)));
    happened
}
