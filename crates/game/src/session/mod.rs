//! A game in play: its state, dice and log.
//!
//! `Session<G>` is compiled once for each game, so it only steps, saves and answers plain
//! questions, which `engine` lists. Who may be told what (`seats`, `telling`) and the JSON form
//! (`messages`) are written against those questions, and are compiled once for all games.

mod advice;
mod any;
mod changes;
mod earlier;
mod engine;
mod error;
mod history;
mod improviser;
mod improvising;
mod log;
mod messages;
mod protocol;
pub(crate) mod save;
mod seated;
mod seats;
mod supply;
mod telling;

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

pub use self::{
    advice::Advice,
    any::AnySession,
    error::{IllegalAction, SessionError},
    history::Divergence,
    log::{Happening, Move, Step},
    protocol::{
        Ask, ErrorKind, Message, Offered, Refusal, Reply, Standing, Told, ToldStep, Undone,
    },
    seated::Entered,
    supply::{Source, Wanted},
};
use self::{
    advice::Adviser,
    error::OwnError,
    improviser::Improviser,
    log::StepOf,
    supply::{Generator, Supply},
};
pub(crate) use self::{changes::split_changes, protocol::to_json};
use crate::{Game, Seat, Status, StepError, Tables};

/// The most automatic steps in a row, unless [`Session::set_step_limit`] says otherwise.
const STEP_LIMIT: usize = 100_000;

/// A step that is waiting for real dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Pending<A> {
    /// What set it off.
    cause: Move<A>,
    /// The faces given so far.
    faces: Vec<u32>,
}

type Stepped<'a, G> = Result<&'a [StepOf<G>], SessionError<<G as Game>::Illegal>>;

/// A game in play. It owns the game, its state, its dice and its log.
///
/// Each call works on a copy and commits only if it succeeds, so an error leaves the session as it
/// was. The automatic steps that follow an action are made in the same call.
///
/// A method that reports to a seat gives only what that seat may know: [`view`](Self::view),
/// [`draw`](Self::draw), [`told`](Self::told), [`events`](Self::events), [`choices`](Self::choices),
/// [`hints`](Self::hints) and [`standing`](Self::standing). The log, the steps that a call returns,
/// the state, the seed and [`wanted`](Self::wanted) are the host's, and hide nothing.
///
/// # Example: take a typed line, and tell the player what came of it
///
/// ```
/// # #[path = "../../examples/vault.rs"] mod vault;
/// # use vault::Vault;
/// use coldroll_game::prelude::*;
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut session = Session::start(Vault::from_text("hears_on = 13")?, Source::Seed(7))?;
/// let entered = session.enter(Seat::FIRST, "try 6; tyr 5");
/// assert_eq!(entered.accepted, 1);
/// assert!(entered.refusal.unwrap().to_string().ends_with("did you mean `try 5`?"));
///
/// let told = session.told(entered.since, Seat::FIRST, Lang::En);
/// assert_eq!(told[0].to_string(), "Wrong.\n");
/// assert_eq!(session.draw(Seat::FIRST, Lang::En), "A locked vault.");
/// # Ok(()) }
/// ```
pub struct Session<G: Game> {
    game: G,
    /// What the game was before the game master changed its setup, each with the number of the step
    /// that did.
    earlier: Vec<(usize, G)>,
    /// `None` while the start itself waits for real dice.
    state: Option<G::State>,
    generator: Option<Generator>,
    pending: Option<(Pending<G::Action>, Wanted)>,
    /// The state in which the log begins, unless it begins with the start.
    origin: Option<G::State>,
    /// How many steps have been dropped from the front of the log.
    forgotten: usize,
    log: Vec<StepOf<G>>,
    /// How many steps are as [`Session::save_changes`] last saw them, if anything has changed since.
    unsaved_from: Option<usize>,
    /// Whether the setup has changed since then too.
    is_setup_unsaved: bool,
    step_limit: usize,
    adviser: Option<Adviser<G>>,
    /// It is set before the first improvisation is made or read.
    improviser: Option<Improviser<G>>,
    tables: Option<Arc<dyn Tables>>,
}

impl<G: Game> Session<G> {
    /// Starts a game, and runs it up to its first choice or its first real die.
    ///
    /// # Errors
    ///
    /// [`Fault`](SessionError::Fault) if a roll fails, and [`Endless`](SessionError::Endless) if the
    /// automatic steps do not stop.
    pub fn start(game: G, source: Source) -> Result<Self, SessionError<G::Illegal>> {
        let mut session = Self::unstarted(game, source.generator());
        session.run(Move::Start, Vec::new())?;
        Ok(session)
    }

    fn unstarted(game: G, generator: Option<Generator>) -> Self {
        Self {
            game,
            earlier: Vec::new(),
            state: None,
            generator,
            pending: None,
            origin: None,
            forgotten: 0,
            log: Vec::new(),
            unsaved_from: None,
            step_limit: STEP_LIMIT,
            adviser: None,
            is_setup_unsaved: false,
            improviser: None,
            tables: None,
        }
    }

    /// The game, with any changes that the game master has made to its setup.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The whole state. There is none while the start itself waits for real dice.
    pub fn state(&self) -> Option<&G::State> {
        self.state.as_ref()
    }

    /// What this seat can see. There is nothing while the start itself waits for real dice, nor
    /// for a seat that the game [does not have](Game::has_seat).
    pub fn view(&self, seat: Seat) -> Option<G::View<'_>> {
        let state = self.state()?;
        self.game
            .has_seat(seat)
            .then(|| self.game.view(state, seat))
    }

    /// Whose turn it is, or how the game ended, with nothing hidden. It is automatic only while real
    /// dice are wanted.
    pub fn status(&self) -> Status {
        self.state()
            .map_or(Status::Automatic, |state| self.game.status(state))
    }

    /// Where the dice come from.
    pub fn source(&self) -> Source {
        match &self.generator {
            Some(generator) => Source::Seed(generator.seed.0),
            None => Source::RealDice,
        }
    }

    /// The real die that must be [given](Self::give) before play goes on, with nothing hidden.
    pub fn wanted(&self) -> Option<&Wanted> {
        self.pending.as_ref().map(|(_, wanted)| wanted)
    }

    /// Every committed step that has been [kept](Self::keep_last), with nothing hidden.
    pub fn log(&self) -> &[Step<G::Action, G::Event>] {
        &self.log
    }

    /// How many steps have been committed, including those that are no longer kept.
    pub fn steps(&self) -> usize {
        self.forgotten + self.log.len()
    }

    /// Sets the most automatic steps in a row, which is 100,000 at first.
    pub fn set_step_limit(&mut self, steps: usize) {
        self.step_limit = steps;
    }

    /// Takes an action, and returns the steps that were committed, with nothing hidden.
    ///
    /// With real dice that may be none yet: see [`wanted`](Self::wanted).
    ///
    /// # Errors
    ///
    /// - [`Illegal`](SessionError::Illegal) if the rules refuse the action.
    /// - [`NoSuchSeat`](SessionError::NoSuchSeat), [`Over`](SessionError::Over) or
    ///   [`DiceWanted`](SessionError::DiceWanted) if the seat cannot act at all.
    /// - The errors of [`start`](Self::start).
    pub fn act(&mut self, seat: Seat, action: G::Action) -> Stepped<'_, G> {
        if !self.game.has_seat(seat) {
            return Err(SessionError::NoSuchSeat(seat));
        }
        self.live_state()?;
        if self.pending.is_some() {
            return Err(SessionError::DiceWanted);
        }
        self.run(Move::Act { seat, action }, Vec::new())
    }

    /// Gives the faces of real dice, in the order in which they are wanted.
    ///
    /// # Errors
    ///
    /// [`ImpossibleFace`](SessionError::ImpossibleFace) if a face is not on its die,
    /// [`SpareFaces`](SessionError::SpareFaces) if one would be left over, and the errors of
    /// [`start`](Self::start).
    pub fn give(&mut self, faces: &[u32]) -> Stepped<'_, G> {
        let Some((pending, _)) = &self.pending else {
            let unused = faces.len();
            return Err(SessionError::SpareFaces { unused });
        };
        self.run(pending.cause.clone(), [&pending.faces, faces].concat())
    }

    /// The state, if the game has started and is not over.
    fn live_state(&self) -> Result<&G::State, SessionError<G::Illegal>> {
        if let Status::Over(ending) = self.status() {
            return Err(SessionError::Over(ending));
        }
        self.state().ok_or(SessionError::DiceWanted)
    }

    /// Makes a step and the automatic ones after it, and commits them together.
    fn run(&mut self, mut cause: Move<G::Action>, faces: Vec<u32>) -> Stepped<'_, G> {
        let mut supply = Supply::new(self.generator.clone(), faces);
        let mut state = self.state.clone();
        let (mut steps, mut recast) = (Vec::new(), None);
        let pending = loop {
            let faces = supply.unused_faces().to_vec();
            let game = recast.as_ref().unwrap_or(&self.game);
            let made = match self.make(game, state.as_ref(), &cause, &mut supply) {
                Ok(made) => made,
                Err(StepError::Illegal(refusal)) => return Err(refusal),
                Err(StepError::Roll(error)) => {
                    let wanted = Wanted::from_error(error).map_err(OwnError::widen)?;
                    break Some((Pending { cause, faces }, wanted));
                }
            };
            let status = made.game.as_ref().unwrap_or(game).status(&made.state);
            recast = made.game.or(recast);
            state = Some(made.state);
            steps.push(made.step);
            if status != Status::Automatic {
                match supply.unused_faces().len() {
                    0 => break None,
                    unused => return Err(SessionError::SpareFaces { unused }),
                }
            }
            if steps.len() > self.step_limit {
                let steps = self.step_limit;
                return Err(SessionError::Endless { steps });
            }
            cause = Move::Automatic;
        };
        if let Some(game) = recast {
            let before = std::mem::replace(&mut self.game, game);
            self.earlier.push((self.steps(), before));
            self.is_setup_unsaved = true;
        }
        self.state = state;
        self.generator = supply.generator;
        self.pending = pending;
        self.note_change();
        let first = self.log.len();
        self.log.append(&mut steps);
        Ok(&self.log[first..])
    }

    /// Notes that the session has changed, but not in the steps that its log now holds.
    fn note_change(&mut self) {
        let steps = self.steps();
        self.unsaved_from = Some(self.unsaved_from.map_or(steps, |from| from.min(steps)));
    }
}

impl<G: Game + Clone> Clone for Session<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            earlier: self.earlier.clone(),
            tables: self.tables.clone(),
            state: self.state.clone(),
            generator: self.generator.clone(),
            pending: self.pending.clone(),
            origin: self.origin.clone(),
            log: self.log.clone(),
            adviser: self.adviser.clone(),
            ..*self
        }
    }
}

impl<G: Game> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("state", &self.state)
            .field("pending", &self.pending)
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
