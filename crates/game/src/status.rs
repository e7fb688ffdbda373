//! Who acts next, or how the game ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{CATALOGUE, Catalogue, Lang, say};

/// A place at the table: someone who acts, and who sees only part of the game.
///
/// In JSON it is `{"player": 0}` or `"game-master"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    /// A player, counted from 0.
    Player(u8),
    /// The game master, who sees everything.
    GameMaster,
}

impl Seat {
    /// The first player, and the only one in a solo game.
    pub const FIRST: Self = Self::Player(0);

    /// `player 1` or `the game master`, in this language.
    pub fn in_words(self, lang: Lang) -> String {
        match self {
            Self::Player(index) => say!(lang, "player", number = u16::from(index) + 1),
            Self::GameMaster => say!(lang, "game-master"),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Lang::En))
    }
}

/// A way in which a game can end, known by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending(Identity);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Identity {
    Name(&'static str),
    Number(u32),
}

impl Ending {
    /// The ending with this name, such as `"won"`. Programs match on it, so it is permanent.
    pub const fn new(name: &'static str) -> Self {
        Self(Identity::Name(name))
    }

    /// An ending of a game that is made at run time, which names it in
    /// [`Game::ending_name`](crate::Game::ending_name).
    pub const fn numbered(number: u32) -> Self {
        Self(Identity::Number(number))
    }

    /// The ending's name. It is empty for a [`numbered`](Self::numbered) one, so code that serves
    /// every game asks [`Game::ending_name`](crate::Game::ending_name).
    pub const fn name(self) -> &'static str {
        match self.0 {
            Identity::Name(name) => name,
            Identity::Number(_) => "",
        }
    }

    /// The number of a [`numbered`](Self::numbered) ending.
    pub const fn number(self) -> Option<u32> {
        match self.0 {
            Identity::Name(_) => None,
            Identity::Number(number) => Some(number),
        }
    }

    /// Says that the game is over, and how if the ending has a name of its own.
    pub(crate) fn game_over(self, catalogue: &Catalogue, lang: Lang) -> String {
        match self.0 {
            Identity::Name(name) => say!(lang, "over-as", ending = catalogue.term(name, lang)),
            Identity::Number(_) => say!(lang, "over"),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Identity::Name(name) => f.pad(name),
            Identity::Number(number) => f.pad(&format!("ending {number}")),
        }
    }
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// This seat must choose. Others may act off turn where the rules allow it.
    Turn(Seat),
    /// Nobody chooses: [`Game::advance`](crate::Game::advance) makes the next step.
    Automatic,
    /// The game is over.
    Over(Ending),
}

impl Status {
    /// Succeeds only if it is this seat's turn: the whole check of a game with no other.
    #[inline]
    pub fn require_turn(self, seat: Seat) -> Result<(), OutOfTurn> {
        if self == Self::Turn(seat) {
            Ok(())
        } else {
            Err(OutOfTurn { status: self })
        }
    }
}

/// A seat acted when it was not its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(Lang::En))]
pub struct OutOfTurn {
    status: Status,
}

impl OutOfTurn {
    /// Its message in this language.
    pub fn in_words(self, lang: Lang) -> String {
        match self.status {
            Status::Turn(seat) => say!(lang, "turn-of", seat = seat.in_words(lang)),
            Status::Automatic => say!(lang, "automatic-step-first"),
            Status::Over(ending) => ending.game_over(&CATALOGUE, lang),
        }
    }
}
