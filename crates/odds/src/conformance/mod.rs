//! The checks that every game should pass, for its tests.
//!
//! The kit plays seeded games by random choices, and makes each [`Check`] as it goes. It returns a
//! transcript to keep as a golden file, so that a change to the rules shows as a change to a game.
//!
//! ```
//! use coldroll_odds::{conformance::Kit, game::{Solvable, schema::Described}};
//!
//! fn conforms<G: Described + Solvable>(game: &G) -> String {
//!     Kit::new(game).both().unwrap()
//! }
//! ```

/// Fails a check, with a message, unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $check:ident, $($message:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            return Err(super::Check::$check.failed(format_args!($($message)+)));
        }
    }};
}

mod damage;
mod failure;
mod playable;
mod referee;
mod rolls;
mod secrets;
mod solvable;

use coldroll_game::{Game, Playable, Seat, Solvable, schema::Described};
pub use failure::{Check, Failure};

/// Checks one setup of a game. Finish with [`playable`](Self::playable),
/// [`solvable`](Self::solvable) or [`both`](Self::both).
///
/// # Example: test a game's rules and odds
///
/// ```
/// use coldroll_odds::{conformance::Kit, game::Scenario};
/// use cyborg_hack::apps::Apps;
///
/// Kit::new(&Apps::from_text("")?).games(2).trials(200).solvable()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Kit<'a, G> {
    game: &'a G,
    seed: u64,
    games: u64,
    actions: usize,
    trials: u64,
    states: u64,
    commands: Vec<String>,
}

impl<'a, G: Game> Kit<'a, G> {
    /// The usual checks, which take about a second for a small game.
    pub fn new(game: &'a G) -> Self {
        Self {
            game,
            seed: 1,
            games: 6,
            actions: 40,
            trials: 2_000,
            states: 50_000,
            commands: Vec::new(),
        }
    }

    /// Sets the seed, which is 1 at first.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the number of games that are played, which is 6 at first and at least 1.
    pub fn games(mut self, games: u64) -> Self {
        self.games = games.max(1);
        self
    }

    /// Sets the most actions in one game, which is 40 at first.
    pub fn actions(mut self, actions: usize) -> Self {
        self.actions = actions;
        self
    }

    /// Sets the number of trials that are compared with each exact answer, which is 2,000 at first.
    pub fn trials(mut self, trials: u64) -> Self {
        self.trials = trials;
        self
    }

    /// Sets the most states that are solved, which is 50,000 at first. The transcript says so if
    /// the game has more.
    pub fn states(mut self, states: u64) -> Self {
        self.states = states;
        self
    }

    /// Adds typed commands that an open-ended game does not list among its choices. Each may be
    /// played wherever it is understood and legal.
    pub fn commands(mut self, commands: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.commands.extend(commands.into_iter().map(Into::into));
        self
    }

    /// Checks the rules, sessions, saves, commands and schemas, and tells the longest game.
    ///
    /// # Errors
    ///
    /// The first [`Check`] that does not hold.
    pub fn playable(&self) -> Result<String, Failure>
    where
        G: Described,
    {
        playable::check(self)
    }

    /// Checks the rules, what the game declares, and its odds, and tells the longest game.
    ///
    /// # Errors
    ///
    /// The first [`Check`] that does not hold.
    pub fn solvable(&self) -> Result<String, Failure>
    where
        G: Solvable<State: Sync, Action: Sync> + Sync,
    {
        Ok(format!(
            "{}\n{}",
            solvable::play(self)?,
            solvable::odds(self)?
        ))
    }

    /// Checks that `seat` cannot tell this game from a `twin` that differs only in what is hidden
    /// from it.
    ///
    /// Both games get the same commands, and the same faces for rolls that are for the same thing.
    /// At every choice, the seat's replies, hints, prompts, completions and refusals must be the
    /// same in both, and so must the dice that it is asked for. A game stops once `found_out` says
    /// that the seat has come upon the difference fairly: write it from the whole state, not from
    /// the seat's view.
    ///
    /// # Example: two lairs look alike until the door is open
    ///
    /// ```
    /// use coldroll_odds::{conformance::Kit, game::prelude::*};
    ///
    /// fn keeps_its_secret<G: Playable>(door_is_open: fn(&G, &G::State) -> bool) {
    ///     let rat = G::from_text("behind_the_door = 'rat'").unwrap();
    ///     let dragon = G::from_text("behind_the_door = 'dragon'").unwrap();
    ///     Kit::new(&rat).secrets(&dragon, Seat::FIRST, door_is_open).unwrap();
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Check::Secrets`], with the commands so far and the two texts where they part. It is also
    /// the error if nothing was compared, or if the game's `has_seat` or `knows_more` is untrue.
    pub fn secrets(
        &self,
        twin: &G,
        seat: Seat,
        found_out: impl Fn(&G, &G::State) -> bool,
    ) -> Result<(), Failure>
    where
        G: Playable,
    {
        secrets::check(self, twin, seat, &found_out)
    }

    /// Makes all the checks of both.
    ///
    /// # Errors
    ///
    /// The first [`Check`] that does not hold.
    pub fn both(&self) -> Result<String, Failure>
    where
        G: Described + Solvable,
    {
        solvable::play(self)?;
        Ok(format!("{}\n{}", self.playable()?, solvable::odds(self)?))
    }
}
