//! Going back over the log: undo, replay, and forgetting old steps.

use super::{Move, Session, SessionError, log::attempt, protocol::to_json, supply::Supply};
use crate::{Game, Playable, Seat, Status};

/// The first point at which a log and the rules disagree: the log was edited, or a rule has been
/// corrected since.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the log does not replay at step {}: {reason}", agreed + 1)]
#[non_exhaustive]
pub struct Divergence {
    /// How many steps replay as they were logged.
    pub agreed: usize,
    /// What differs after them. It quotes no event, since one may be hidden from the reader.
    pub reason: String,
}

impl<G: Game> Session<G> {
    /// The last action of the rules, committed or waiting for its dice, and who took it.
    pub fn last_action(&self) -> Option<(Seat, &G::Action)> {
        let committed = || self.log.iter().rev().find_map(|step| step.cause.act());
        self.waiting_move().and_then(Move::act).or_else(committed)
    }

    /// The last action or improvisation, which [`undo`](Self::undo) would take back.
    pub(crate) fn last_move(&self) -> Option<&Move<G::Action>> {
        let mut committed = self.log.iter().rev().map(|step| &step.cause);
        self.waiting_move()
            .or_else(|| committed.find(|it| it.seat().is_some()))
    }

    /// The action or improvisation that is waiting for real dice.
    pub(super) fn waiting_move(&self) -> Option<&Move<G::Action>> {
        let (pending, _) = self.pending.as_ref()?;
        pending.cause.seat().and(Some(&pending.cause))
    }

    /// Takes back the last action or improvisation and all that followed it, and returns it.
    ///
    /// The generator is not wound back, so that undo cannot preview a roll.
    ///
    /// # Errors
    ///
    /// [`NothingToUndo`](SessionError::NothingToUndo) if no seat has a move in the log, and
    /// [`Diverged`](SessionError::Diverged) if the steps before it no longer replay.
    pub fn undo(&mut self) -> Result<Move<G::Action>, SessionError<G::Illegal>> {
        let undone = self.last_move().ok_or(SessionError::NothingToUndo)?.clone();
        if self.waiting_move().is_none()
            && let Some(kept) = self
                .log
                .iter()
                .rposition(|step| step.cause.seat().is_some())
        {
            self.state = self.state_after(kept)?;
            self.log.truncate(kept);
            let steps = self.steps();
            if let Some((_, game)) = self.earlier.pop_if(|(until, _)| *until == steps) {
                (self.game, self.is_setup_unsaved) = (game, true);
            }
        }
        self.pending = None;
        self.note_change();
        // A note may have come while an automatic step waited for its dice.
        if self.status() == Status::Automatic {
            self.run(Move::Automatic, Vec::new())?;
        }
        Ok(undone)
    }

    /// Forgets all but the last `steps` steps, so that the save of a long game stays small.
    ///
    /// Play goes on as it would have. Undo, replay and telling reach back only over what is kept.
    /// Steps keep their numbers: count them with [`steps`](Self::steps).
    ///
    /// # Errors
    ///
    /// If the steps to be forgotten no longer replay. Keeping none needs no replay, and never fails.
    ///
    /// # Example: keep a long game small
    ///
    /// ```
    /// # #[path = "../../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// # use coldroll_game::prelude::*;
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let mut session = Session::start(Vault::from_text("hears_on = 13")?, Source::Seed(7))?;
    /// for _ in 0..100 {
    ///     session.say(Seat::FIRST, "try 6")?;
    ///     session.keep_last(10)?;
    /// }
    /// assert_eq!((session.steps(), session.log().len()), (201, 10));
    /// assert_eq!(session.undo()?.seat(), Some(Seat::FIRST));
    /// # Ok(()) }
    /// ```
    pub fn keep_last(&mut self, steps: usize) -> Result<(), Divergence> {
        let dropped = self.log.len().saturating_sub(steps);
        if dropped == 0 {
            return Ok(());
        }
        self.origin = match steps {
            0 => self.state.clone(),
            _ => self.state_after(dropped)?,
        };
        self.log.drain(..dropped);
        self.forgotten += dropped;
        self.earlier.retain(|(until, _)| *until >= self.forgotten);
        self.note_change();
        Ok(())
    }

    /// The state after this many steps of the log, played again on their own dice.
    fn state_after(&self, steps: usize) -> Result<Option<G::State>, Divergence> {
        let mut state = self.origin.clone();
        for (agreed, logged) in (self.forgotten..).zip(&self.log[..steps]) {
            let differs = |reason: &str| Divergence {
                agreed,
                reason: reason.into(),
            };
            if state.is_none() != matches!(logged.cause, Move::Start) {
                return Err(differs("a game starts once, with its first step"));
            }
            let (game, mut dice) = (
                self.game_at(agreed),
                Supply::new(None, logged.faces().collect()),
            );
            let (next, step) = match (&logged.cause, self.improviser, &state) {
                (Move::Improvise { improvisation, .. }, ..) if improvisation.aside().is_some() => {
                    continue;
                }
                (Move::Improvise { improvisation, .. }, Some(improviser), Some(state)) => {
                    let made = (improviser.redo)(game, state, improvisation)
                        .map_err(|error| differs(&error.to_string()))?;
                    let games = [made.game.as_ref().unwrap_or(game), self.game_at(agreed + 1)];
                    if (improviser.setup)(games[0]) != (improviser.setup)(games[1]) {
                        return Err(differs("the same change gives another setup"));
                    }
                    (made.state, made.step)
                }
                _ if !logged.setup_was.is_empty() => {
                    return Err(differs("the same change gives another setup"));
                }
                _ => attempt(game, state.as_ref(), &logged.cause, &mut dice)
                    .map_err(|error| differs(&error.to_string()))?,
            };
            if !dice.unused_faces().is_empty() {
                return Err(differs("the rules roll fewer dice than were logged"));
            }
            if !step.events().eq(logged.events()) {
                return Err(differs("the same dice give other events"));
            }
            state = Some(next);
        }
        Ok(state)
    }
}

impl<G: Playable> Session<G> {
    /// Plays the log again on its own dice, and checks that it gives the same events and state.
    ///
    /// # Errors
    ///
    /// At the first step that the rules refuse, or to which they give other dice or events; or at
    /// the end, if the state differs.
    pub fn replay(&self) -> Result<(), Divergence> {
        let replayed = self.state_after(self.log.len())?;
        let replayed = replayed.map(|state| self.game.snapshot(&state));
        if to_json(&replayed) == to_json(&self.snapshot()) {
            return Ok(());
        }
        Err(Divergence {
            agreed: self.steps(),
            reason: "the saved state is not the one that the log leads to".into(),
        })
    }
}
