//! The result of `describe`.

use coldroll_game::{Listing, Seat, Usage};
use dice::Seed;
use serde::Serialize;

/// What a host needs to lay out a saved game. It is not for a player, who may not know all the seats.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DescribedGame {
    /// The scenario's name.
    pub scenario: String,
    /// Its rules system.
    pub system: String,
    /// What the game is, in a line.
    pub about: String,
    /// Every seat.
    pub seats: Vec<DescribedSeat>,
    /// The seat that is to act or to roll; null once the game is over.
    pub awaited: Option<Seat>,
    /// The seed of its dice; null for real dice.
    pub seed: Option<Seed>,
    /// The forms of its commands.
    pub usage: Vec<Usage>,
    /// The cards of the pack in the save.
    pub cards: Vec<Listing>,
}

/// One seat of a game.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DescribedSeat {
    /// The seat.
    pub seat: Seat,
    /// Its player's name; empty for the game master.
    pub name: String,
    /// The place in `seats` of the first that knows just what this one does, and so can share its screen.
    pub circle: usize,
}
