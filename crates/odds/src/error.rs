use std::fmt;

use coldroll_game::{Solvable, Status, dice::Fault};

use crate::Limit;

/// Why a question about a game has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// The work would pass one of the [`Limits`](crate::Limits).
    #[error("{}", limit.explain(*allowed, blame.as_deref()))]
    #[non_exhaustive]
    TooLarge {
        /// Which limit.
        limit: Limit,
        /// What it was set to.
        allowed: u64,
        /// What the game says is to [blame](Solvable::blame).
        blame: Option<String>,
    },
    /// Play does not come to an end.
    #[error("the game is endless: {cause}, as at [{state}]")]
    #[non_exhaustive]
    Endless {
        /// How that shows.
        cause: Endless,
        /// A state that shows it.
        state: String,
    },
    /// The rules refused an action that a policy chose, or that the game itself listed.
    #[error("`{action}` was chosen at [{state}], but the rules refuse it: {reason}")]
    #[non_exhaustive]
    Refused {
        /// Where it was chosen.
        state: String,
        /// The action's command.
        action: String,
        /// What the rules said.
        reason: String,
    },
    /// Play reached a state that the solution being followed does not hold.
    #[error("the solution has no play for [{state}]: it is for another setup or starting state")]
    #[non_exhaustive]
    Unsolved {
        /// The state.
        state: String,
    },
    /// The objective names an ending or a measure that the game does not have.
    #[error("the game has no {kind} `{name}`: it has {}", list(known))]
    #[non_exhaustive]
    Unknown {
        /// `ending` or `measure`.
        kind: &'static str,
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// The game breaks a promise of [`Solvable`].
    #[error("the game's rules are faulty: {0}")]
    Broken(String),
    /// The question has no answer under the game's [conventions](Solvable::conventions).
    #[error("{0}")]
    Unanswerable(String),
    /// A roll failed by itself.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// A simulation was asked for something that it cannot do.
    #[error("cannot simulate: {0}")]
    Simulation(String),
    /// The [`Watch`](crate::Watch) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// The way in which a game shows itself to be endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Endless {
    /// Whatever is chosen, no ending can be reached.
    NoEnding,
    /// No ending is reached under the policy that was given.
    Policy,
    /// A side gains by going round a loop once more, however often it has.
    Gain,
    /// A trial was still going after this many steps, the most that are allowed.
    Steps(u64),
}

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEnding => f.write_str("play can reach a point from which nothing ends it"),
            Self::Policy => f.write_str("the policy goes round a loop that it never leaves"),
            Self::Gain => f.write_str("a side gains without limit by going round a loop"),
            Self::Steps(steps) => write!(
                f,
                "a trial was still going after {steps} steps (the limit `trial_steps`)"
            ),
        }
    }
}

fn list(names: &[String]) -> String {
    match names {
        [] => "none".into(),
        _ => names.join(", "),
    }
}

impl OddsError {
    pub(crate) fn is_limit(&self, which: Limit) -> bool {
        matches!(self, Self::TooLarge { limit, .. } if *limit == which)
    }

    #[cold]
    pub(crate) fn endless<G: Solvable>(cause: Endless, game: &G, state: &G::State) -> Self {
        let state = describe(game, state);
        Self::Endless { cause, state }
    }

    #[cold]
    pub(crate) fn refused<G: Solvable>(
        game: &G,
        state: &G::State,
        action: &G::Action,
        reason: &G::Illegal,
    ) -> Self {
        Self::Refused {
            state: describe(game, state),
            action: game.command_in(state, action),
            reason: reason.to_string(),
        }
    }

    #[cold]
    pub(crate) fn unsolved<G: Solvable>(game: &G, state: &G::State) -> Self {
        let state = describe(game, state);
        Self::Unsolved { state }
    }

    #[cold]
    pub(crate) fn no_action<G: Solvable>(game: &G, state: &G::State) -> Self {
        Self::Broken(format!(
            "no action is listed at [{state:?}], {:?}",
            game.status(state)
        ))
    }
}

/// A state in the game's own words, if it has any for it.
pub(crate) fn describe<G: Solvable>(game: &G, state: &G::State) -> String {
    let facts = match game.status(state) {
        Status::Turn(_) => game.facts(state),
        Status::Automatic | Status::Over(_) => Vec::new(),
    };
    if facts.is_empty() {
        return game
            .whereabouts(state)
            .unwrap_or_else(|| format!("{state:?}"));
    }
    let words = facts.iter().map(|f| format!("{}: {}", f.name, f.value));
    words.collect::<Vec<_>>().join(", ")
}
