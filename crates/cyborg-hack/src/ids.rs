//! How the rules name creatures, devices and the owners of rolls.

use coldroll_game::Seat;
use dice::Label;
use serde::{Deserialize, Serialize};

/// A hacker, a creature or a device, counted from 0 in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Who(pub usize);

impl Who {
    /// The first hacker, whose turn opens each round.
    pub const FIRST: Self = Self(0);

    /// The seat of one who is known to be a player's hacker.
    pub fn seat(self) -> Seat {
        Seat::Player(self.0 as u8)
    }
}

/// Whose dice a roll is made with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Owner<'a> {
    pub name: &'a str,
    /// Whether the game master makes the roll out of the player's sight.
    pub secret: bool,
}

impl<'a> Owner<'a> {
    /// The player of a game that has no scene.
    pub(crate) const HACKER: Self = Self {
        name: "hacker",
        secret: false,
    };

    #[inline]
    pub(crate) fn label(self, why: &'a str) -> Label<'a> {
        let label = Label::new(why).by(self.name);
        if self.secret { label.secret() } else { label }
    }
}
