use std::{convert::Infallible, error::Error, fmt};

use dice::{Fault, ImpossibleFace};

use super::{Divergence, ErrorKind, Refusal};
use crate::{CATALOGUE, Catalogue, Ending, Lang, NotUnderstood, Seat, Text, say};

/// Why a session refused a call. The session is then as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SessionError<I> {
    /// The rules refused the action.
    Illegal(I),
    /// The text is not a command.
    NotUnderstood(NotUnderstood),
    /// The seat may not improvise so, or the game would break its rules.
    CannotImprovise(NotUnderstood),
    /// The game has no such player.
    NoSuchSeat(Seat),
    /// A player tried to take back, or to roll for, what someone else did.
    NotYours,
    /// A player gave a face for a roll that is hidden from the players.
    SecretRoll,
    /// The game has ended.
    Over(Ending),
    /// A step is waiting for real dice.
    DiceWanted,
    /// Faces were given that no roll wants.
    #[non_exhaustive]
    SpareFaces {
        /// How many were left over.
        unused: usize,
    },
    /// A face is not on its die.
    ImpossibleFace(ImpossibleFace),
    /// A roll failed by itself.
    Fault(Fault),
    /// Automatic steps went on and on with no choice and no ending.
    #[non_exhaustive]
    Endless {
        /// How many were made.
        steps: usize,
    },
    /// No seat has acted yet.
    NothingToUndo,
    /// Undo replays the log, and the log no longer fits the rules.
    Diverged(Divergence),
}

impl<I> From<NotUnderstood> for SessionError<I> {
    fn from(error: NotUnderstood) -> Self {
        Self::NotUnderstood(error)
    }
}

impl<I> From<ImpossibleFace> for SessionError<I> {
    fn from(face: ImpossibleFace) -> Self {
        Self::ImpossibleFace(face)
    }
}

impl<I> From<Fault> for SessionError<I> {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl<I> From<Divergence> for SessionError<I> {
    fn from(divergence: Divergence) -> Self {
        Self::Diverged(divergence)
    }
}

impl<I: fmt::Display> fmt::Display for SessionError<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(&CATALOGUE, Lang::En, &I::to_string))
    }
}

impl<I: Error> Error for SessionError<I> {}

impl<I> SessionError<I> {
    /// Its message in this language, by the catalogue of its game. `explain` words the rules' refusal.
    pub(crate) fn in_words(
        &self,
        catalogue: &Catalogue,
        lang: Lang,
        explain: &dyn Fn(&I) -> String,
    ) -> String {
        match self {
            Self::Illegal(illegal) => explain(illegal),
            Self::NotUnderstood(error) | Self::CannotImprovise(error) => {
                error.in_words(catalogue, lang)
            }
            Self::NoSuchSeat(seat) => say!(lang, "no-such-player", seat = seat.in_words(lang)),
            Self::NotYours => say!(lang, "not-yours"),
            Self::SecretRoll => say!(lang, "secret-roll"),
            Self::Over(ending) => ending.game_over(catalogue, lang),
            Self::DiceWanted => say!(lang, "dice-wanted"),
            Self::SpareFaces { unused } => say!(lang, "spare-faces", unused),
            Self::ImpossibleFace(ImpossibleFace { face, sides, .. }) => {
                say!(lang, "impossible-face", face, sides = sides.get())
            }
            Self::Fault(fault) => fault.to_string(),
            Self::Endless { steps } => say!(lang, "endless", steps),
            Self::NothingToUndo => say!(lang, "nothing-to-undo"),
            Self::Diverged(Divergence { agreed, reason }) => {
                let reason = catalogue.term(reason, lang);
                say!(lang, "cannot-undo", step = agreed + 1, reason)
            }
        }
    }

    /// The same error, with the rules' refusal turned into another type.
    fn map_illegal<J>(self, map: impl FnOnce(I) -> J) -> SessionError<J> {
        match self {
            Self::Illegal(illegal) => SessionError::Illegal(map(illegal)),
            Self::NotUnderstood(error) => SessionError::NotUnderstood(error),
            Self::CannotImprovise(error) => SessionError::CannotImprovise(error),
            Self::NoSuchSeat(seat) => SessionError::NoSuchSeat(seat),
            Self::NotYours => SessionError::NotYours,
            Self::SecretRoll => SessionError::SecretRoll,
            Self::Over(ending) => SessionError::Over(ending),
            Self::DiceWanted => SessionError::DiceWanted,
            Self::SpareFaces { unused } => SessionError::SpareFaces { unused },
            Self::ImpossibleFace(face) => SessionError::ImpossibleFace(face),
            Self::Fault(fault) => SessionError::Fault(fault),
            Self::Endless { steps } => SessionError::Endless { steps },
            Self::NothingToUndo => SessionError::NothingToUndo,
            Self::Diverged(divergence) => SessionError::Diverged(divergence),
        }
    }

    /// The same error, with the rules' refusal in words.
    pub(super) fn erase(self, explain: &dyn Fn(&I, Lang) -> String) -> AnyError {
        self.map_illegal(|it| IllegalAction(Text::in_each_language(&|lang| explain(&it, lang))))
    }
}

/// An error of the session's own, in which the rules have no part.
pub(super) type OwnError = SessionError<Infallible>;

impl OwnError {
    /// The same error, as one of any game.
    pub(super) fn widen<I>(self) -> SessionError<I> {
        self.map_illegal(|never| match never {})
    }
}

/// Why the rules of an [`AnySession`](super::AnySession) refused an action, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(Lang::En))]
pub struct IllegalAction(Text);

impl IllegalAction {
    /// Its message in this language.
    pub fn in_words(&self, lang: Lang) -> &str {
        self.0.get(lang)
    }
}

pub(super) type AnyError = SessionError<IllegalAction>;

impl Refusal {
    pub(super) fn of(error: &AnyError, catalogue: &Catalogue, lang: Lang) -> Self {
        use SessionError as E;
        let kind = match error {
            E::NotUnderstood(_) | E::NoSuchSeat(_) => ErrorKind::NotUnderstood,
            E::Illegal(_) | E::CannotImprovise(_) | E::Over(_) | E::NotYours => ErrorKind::Illegal,
            E::DiceWanted | E::SecretRoll | E::SpareFaces { .. } | E::ImpossibleFace(_) => {
                ErrorKind::Dice
            }
            E::NothingToUndo | E::Diverged(_) => ErrorKind::Undo,
            E::Fault(_) | E::Endless { .. } => ErrorKind::Fault,
        };
        let message = error.in_words(catalogue, lang, &|it| it.in_words(lang).into());
        Self { kind, message }
    }
}
