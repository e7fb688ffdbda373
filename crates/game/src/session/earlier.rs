//! The games that a session was before the game master's changes, and who sat where in them.

use super::{Session, protocol::to_json};
use crate::{Edit, Game, Playable, Seat, Violations, files::read_value};

impl<G: Game> Session<G> {
    /// The game as it was when the step with this number began.
    pub(super) fn game_at(&self, step: usize) -> &G {
        let later = self.earlier.iter().find(|(until, _)| *until >= step);
        later.map_or(&self.game, |(_, game)| game)
    }
}

impl<G: Playable> Session<G> {
    /// The seat that a player had in the game as it was after this step; none if they joined later.
    pub(super) fn seat_then(&self, step: usize, seat: Seat) -> Option<Seat> {
        let mut changes = self
            .earlier
            .iter()
            .rev()
            .take_while(|(until, _)| *until > step);
        changes.try_fold(seat, |seat, (until, game)| {
            follow_seat(seat, &self.game_at(until + 1).players(), &game.players())
        })
    }

    /// The seat that whoever took this step has now. The game master speaks for one who has left.
    pub(super) fn seat_now(&self, step: usize, seat: Seat) -> Seat {
        let mut changes = self.earlier.iter().skip_while(|(until, _)| *until < step);
        let followed = changes.try_fold(seat, |seat, (until, game)| {
            follow_seat(seat, &game.players(), &self.game_at(until + 1).players())
        });
        followed.unwrap_or(Seat::GameMaster)
    }

    /// Builds the games that the log has been through, going back from the last.
    pub(super) fn rebuild_earlier(&mut self) -> Result<(), Violations> {
        let changes = self
            .log
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, step)| !step.setup_was.is_empty());
        let mut known = None;
        for (index, step) in changes {
            let (setup, pack) =
                known.get_or_insert_with(|| (to_json(self.game.setup()), self.game.pack()));
            let damaged = |reason: &dyn std::fmt::Display| {
                Violations::one(format_args!("log.{index}.setup_was"), reason)
            };
            let reverted = step.setup_was.iter().try_for_each(|it| it.apply(setup));
            reverted.ok_or_else(|| damaged(&"the setup has no such part"))?;
            let setup = read_value(setup).map_err(|error| damaged(&error))?;
            let game = G::with_pack(setup, pack).map_err(|broken| damaged(&broken))?;
            self.earlier.insert(0, (self.forgotten + index, game));
        }
        Ok(())
    }
}

/// The seat that a player has among other players, if they have one.
pub(super) fn follow_seat(seat: Seat, from: &[String], to: &[String]) -> Option<Seat> {
    let Seat::Player(index) = seat else {
        return Some(seat);
    };
    let [from, to] = [from, to].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
    let place = (*Edit::follow(&from, &to).get(usize::from(index))?)?;
    Some(Seat::Player(place as u8))
}
