//! Who is at the table, whom the game waits for, and what each seat may know of that.
//!
//! Whatever a seat is told here, refusals included, follows from its [`Standing`]. So it cannot tell
//! a hidden player's turn from a hidden roll.

use dice::Request;

use super::{SessionError, Standing, engine::Engine, error::OwnError};
use crate::{Seat, Status};

impl dyn Engine {
    /// The players' seats in order, and then the game master's.
    pub(super) fn seats(&self) -> Vec<Seat> {
        let players = (0..=u8::MAX).take(self.players().len()).map(Seat::Player);
        players.chain([Seat::GameMaster]).collect()
    }

    pub(super) fn has_seat(&self, seat: Seat) -> bool {
        match seat {
            Seat::Player(index) => usize::from(index) < self.players().len(),
            Seat::GameMaster => true,
        }
    }

    pub(super) fn require_seat(&self, seat: Seat) -> Result<(), OwnError> {
        if self.has_seat(seat) {
            Ok(())
        } else {
            Err(SessionError::NoSuchSeat(seat))
        }
    }

    /// Whether any player keeps a secret from another.
    pub(super) fn has_rivals(&self) -> bool {
        let mut players = self.seats();
        players.pop();
        let knows_more = |&seat: &Seat| players.iter().any(|&than| self.knows_more(seat, than));
        players.iter().any(knows_more)
    }

    /// The player whose name is on a roll.
    pub(super) fn named_on(&self, roll: &Request) -> Option<Seat> {
        let mut players = (0..=u8::MAX).zip(self.players());
        let (index, _) = players.find(|(_, name)| *name == roll.who)?;
        Some(Seat::Player(index))
    }

    /// The seat that is asked for the wanted die. There is none if anyone may roll it.
    pub(super) fn roller(&self) -> Option<Seat> {
        let roll = &self.wanted()?.roll;
        match self.waiting_seat() {
            // A roll that is no part of the game may be for few eyes.
            seat if self.waits_to_improvise() => seat,
            _ if roll.secret => Some(Seat::GameMaster),
            Some(player @ Seat::Player(_)) => Some(player),
            // Among rivals, any label may name someone who is out of sight.
            _ if self.has_rivals() => Some(self.named_on(roll).unwrap_or(Seat::GameMaster)),
            _ => None,
        }
    }

    /// The one seat that must choose or roll before play goes on.
    pub(super) fn awaited(&self) -> Option<Seat> {
        match (self.wanted(), self.status()) {
            (Some(_), _) => self.roller(),
            (None, Status::Turn(seat)) => Some(seat),
            (None, _) => None,
        }
    }

    /// What the session waits for, as this seat may be told it.
    pub(super) fn standing(&self, seat: Seat) -> Standing {
        if !self.has_seat(seat) {
            return self.standing_for_stranger();
        }
        let is_master = seat == Seat::GameMaster;
        match (self.wanted(), self.status()) {
            (Some(wanted), _) if is_master || self.roller().is_none_or(|roller| roller == seat) => {
                Standing::Dice(wanted.clone())
            }
            (None, Status::Over(ending)) => Standing::Over(self.ending_name(ending)),
            (None, Status::Turn(turn)) if is_master || turn == seat => Standing::Turn(turn),
            (_, Status::Turn(turn)) if turn != seat && self.knows_turn(seat) => {
                Standing::Turn(turn)
            }
            _ => Standing::Turn(Seat::GameMaster),
        }
    }

    /// What someone with no seat is told: only whether the game is over.
    pub(super) fn standing_for_stranger(&self) -> Standing {
        match self.status() {
            Status::Over(ending) => Standing::Over(self.ending_name(ending)),
            _ => Standing::Turn(Seat::GameMaster),
        }
    }

    /// Refuses this many faces from a player who is not being asked for a die.
    pub(super) fn require_roller(&self, seat: Seat, faces: usize) -> Result<(), OwnError> {
        self.require_seat(seat)?;
        match self.standing(seat) {
            Standing::Dice(_) => Ok(()),
            Standing::Turn(turn) if turn != seat && seat != Seat::GameMaster => Err(match turn {
                Seat::GameMaster => SessionError::SecretRoll,
                Seat::Player(_) => SessionError::NotYours,
            }),
            _ => Err(SessionError::SpareFaces { unused: faces }),
        }
    }
}
