use std::{error::Error, fmt::Debug};

use dice::{RollError, Roller};

use crate::{Ending, Seat, Status};

/// The rules of a game, written once for play, replay, simulation and solving.
///
/// `self` is the validated setup, and never changes. All chance goes through
/// [`Roll`](dice::Roll)s on the roller that is passed in, so a step depends on nothing but its
/// state, action and dice. A solver runs a step once for each combination of outcomes: keep a step
/// to one action, and make what follows it an [automatic](Status::Automatic) step.
///
/// The [crate's first example](crate#write-a-game-and-play-it) is a whole game.
pub trait Game {
    /// Everything that changes in play. Keep it small and bounded: no logs, names or spare counts.
    type State: Clone + Debug;
    /// What a seat can choose.
    type Action: Clone + Debug + PartialEq;
    /// What a step reports. It says what the dice meant; a recorder keeps their faces.
    type Event: Clone + Debug + PartialEq;
    /// What one seat can see. It may borrow from the game and the state, so as to cost nothing.
    type View<'a>
    where
        Self: 'a;
    /// Why an action is refused. Its message names the rule, and gives away nothing hidden.
    type Illegal: Error;

    /// Sets the game up.
    fn start<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        events: &mut impl FnMut(Self::Event),
    ) -> Result<Self::State, RollError<R::Error>>;

    /// What the game is waiting for.
    fn status(&self, state: &Self::State) -> Status;

    /// Whether this seat may take this action now. Everything is refused once the game is over.
    fn check(
        &self,
        state: &Self::State,
        seat: Seat,
        action: &Self::Action,
    ) -> Result<(), Self::Illegal>;

    /// Carries out an action that has passed [`check`](Self::check). Only [`step`](Self::step)
    /// can call it.
    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut Self::State,
        checked: Checked<'_, Self::Action>,
        dice: &mut R,
        events: &mut impl FnMut(Self::Event),
    ) -> Result<(), RollError<R::Error>>;

    /// Makes one automatic step. It does nothing unless the status is [`Status::Automatic`].
    #[inline]
    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut Self::State,
        dice: &mut R,
        events: &mut impl FnMut(Self::Event),
    ) -> Result<(), RollError<R::Error>> {
        let _ = (state, dice, events);
        Ok(())
    }

    /// What this seat can see.
    fn view<'a>(&'a self, state: &'a Self::State, seat: Seat) -> Self::View<'a>;

    /// Whether this seat is at the table. A session shows nothing to one that is not.
    fn has_seat(&self, seat: Seat) -> bool {
        let _ = seat;
        true
    }

    /// The event as this seat learns of it, or `None` if it does not. By default all see all.
    fn reveal(&self, event: &Self::Event, seat: Seat) -> Option<Self::Event> {
        let _ = seat;
        Some(event.clone())
    }

    /// The action in the game's own words, as a player would type it.
    fn command(&self, action: &Self::Action) -> String {
        format!("{action:?}").to_lowercase()
    }

    /// The same for an action that is listed in this state. Override it if an action is no more
    /// than a place in that list.
    fn command_in(&self, state: &Self::State, action: &Self::Action) -> String {
        let _ = state;
        self.command(action)
    }

    /// The name of an ending. Override it if the game's endings are [numbered](Ending::numbered).
    fn ending_name(&self, ending: Ending) -> &str {
        ending.name()
    }

    /// Checks an action and carries it out. Do not override it: a solver calls its two parts.
    ///
    /// A refused action changes nothing. A failed roll may leave the state half changed, so step a
    /// copy if the roller can fail, as a [`Session`](crate::Session) does.
    ///
    /// # Errors
    ///
    /// [`Illegal`](StepError::Illegal) if the action is refused, which changes nothing. If a roll
    /// fails instead, the state is left part of the way there.
    #[inline(always)]
    fn step<R: Roller + ?Sized>(
        &self,
        state: &mut Self::State,
        seat: Seat,
        action: &Self::Action,
        dice: &mut R,
        events: &mut impl FnMut(Self::Event),
    ) -> Result<(), StepError<Self::Illegal, R::Error>> {
        self.check(state, seat, action)
            .map_err(StepError::Illegal)?;
        Ok(self.apply(state, Checked { seat, action }, dice, events)?)
    }
}

/// An action that has passed [`Game::check`]. Only [`Game::step`] and [`Legal`] can make one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked<'a, A> {
    /// Who acts.
    pub seat: Seat,
    /// What they do.
    pub action: &'a A,
}

/// An action that is legal in one state, to be tried from there many times with only one check.
#[derive(Debug)]
pub struct Legal<'a, G: Game> {
    game: &'a G,
    state: &'a G::State,
    seat: Seat,
    action: &'a G::Action,
}

impl<'a, G: Game> Legal<'a, G> {
    /// Checks the action.
    #[inline]
    pub fn new(
        game: &'a G,
        state: &'a G::State,
        seat: Seat,
        action: &'a G::Action,
    ) -> Result<Self, G::Illegal> {
        game.check(state, seat, action)?;
        Ok(Self {
            game,
            state,
            seat,
            action,
        })
    }

    /// Makes `next` the state to which the action leads with these dice, whatever it was before.
    ///
    /// If a roll fails, `next` is left part of the way there.
    #[inline(always)]
    pub fn apply_into<R: Roller + ?Sized>(
        &self,
        next: &mut G::State,
        dice: &mut R,
        events: &mut impl FnMut(G::Event),
    ) -> Result<(), RollError<R::Error>> {
        let (seat, action) = (self.seat, self.action);
        next.clone_from(self.state);
        self.game
            .apply(next, Checked { seat, action }, dice, events)
    }
}

/// Why [`Game::step`] failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError<I, E> {
    /// The rules refused the action.
    #[error(transparent)]
    Illegal(I),
    /// A roll gave no outcome.
    #[error(transparent)]
    Roll(#[from] RollError<E>),
}
