//! Which seat has the screen, and how it passes to another.

use super::{Audience, Console, Cue, line::OWN_COMMANDS};
use crate::{CATALOGUE, Lang, NotUnderstood, Seat, Standing, closest, say};

/// The screen on its way to another seat.
#[derive(Debug)]
pub(super) struct Handover {
    to: Seat,
    /// What the seat that gives the screen up may call the next one.
    name: String,
    /// Whether the screen still shows something that must be wiped first.
    shows_secrets: bool,
}

impl Handover {
    pub fn prompt(&self, lang: Lang) -> String {
        let name = &self.name;
        if self.shows_secrets {
            say!(lang, "clear-screen-for", name) + "> "
        } else {
            say!(lang, "pass-screen-to", name) + "> "
        }
    }
}

impl Console {
    /// Keeps the screen for one seat: a player by name or by number from 1, or `gm`. With `auto`, it
    /// follows the turn again.
    ///
    /// # Errors
    ///
    /// If there is no such seat. The message names no player whom the present seat may not know of.
    pub fn sit(&mut self, name: &str) -> Result<(), NotUnderstood> {
        let typed = name.to_lowercase();
        let mut players = (0..=u8::MAX).zip(self.session.players());
        let player = players.find(|(index, player)| {
            let names = [player, &self.name_of(Seat::Player(*index))];
            names.iter().any(|name| name.to_lowercase() == typed)
                || typed.parse() == Ok(u16::from(*index) + 1)
        });
        let is_auto = OWN_COMMANDS.is(name, "auto");
        self.seat = match player {
            _ if is_auto => self.seat,
            Some((index, _)) => Seat::Player(index),
            None if OWN_COMMANDS.is(name, "gm") => Seat::GameMaster,
            None => return Err(self.no_such_seat(name)),
        };
        self.is_fixed = !is_auto;
        self.handover = None;
        Ok(())
    }

    fn no_such_seat(&self, name: &str) -> NotUnderstood {
        let known = self.known_players();
        NotUnderstood::in_each_language(&|lang| {
            let fault = say!(lang, "no-such-seat", name);
            match closest(name, known.iter().map(String::as_str)) {
                Some(meant) => say!(lang, "did-you-mean", fault, meant),
                None if known.is_empty() => say!(lang, "try-gm", fault),
                None => say!(lang, "try-seats", fault, seats = known.join(", ")),
            }
        })
    }

    /// Whether a seat with secrets has given the screen up, so that whoever types may be anyone.
    pub(super) fn is_between_hands(&self) -> bool {
        let is_wiped = self
            .handover
            .as_ref()
            .is_some_and(|handover| !handover.shows_secrets);
        is_wiped && self.audience == Audience::People && self.has_secrets(self.seat)
    }

    /// The players who keep nothing from whoever has the screen.
    pub(super) fn known_players(&self) -> Vec<String> {
        let players = (0..=u8::MAX).map(Seat::Player).zip(self.session.players());
        players
            .filter(|&(player, _)| {
                if self.is_between_hands() {
                    !self.has_secrets(player)
                } else {
                    !self.session.knows_more(player, self.seat)
                }
            })
            .map(|(seat, _)| self.name_of(seat))
            .collect()
    }

    pub(super) fn name_of(&self, seat: Seat) -> String {
        let name = match seat {
            Seat::Player(index) => self.session.players().into_iter().nth(index.into()),
            Seat::GameMaster => None,
        };
        match name {
            Some(name) if name != seat.to_string() => self.session.translate(&name, self.lang),
            _ => seat.in_words(self.lang),
        }
    }

    /// Whether a seat knows something that is kept from another.
    pub(super) fn has_secrets(&self, seat: Seat) -> bool {
        let mut others = self.session.seats().into_iter();
        others.any(|other| self.session.knows_more(seat, other))
    }

    pub(super) fn share_all(&self, one: Seat, other: Seat) -> bool {
        !self.session.knows_more(one, other) && !self.session.knows_more(other, one)
    }

    /// Answers `as SEAT`. Whoever types that means to see the seat, so there is no pause.
    pub(super) fn change_seats(&mut self, name: &str) {
        let before = self.seat;
        if let Err(error) = self.sit(name) {
            return self
                .cues
                .push(Cue::Refusal(error.in_words(&CATALOGUE, self.lang)));
        }
        if self.session.knows_more(before, self.seat) {
            self.cues.push(Cue::Clear);
        }
        self.told.insert(self.seat, self.session.steps());
        self.follow_the_turn();
        if self.handover.is_none() {
            self.show_seed();
            self.show_table();
        }
    }

    /// Answers `as SEAT` between hands, by sending the screen to that seat instead.
    pub(super) fn hand_over_to(&mut self, name: &str) {
        match self.sit(name) {
            Ok(()) => {
                self.handover = Some(Handover {
                    to: self.seat,
                    name: name.into(),
                    shows_secrets: false,
                });
            }
            Err(error) => self
                .cues
                .push(Cue::Refusal(error.in_words(&CATALOGUE, self.lang))),
        }
    }

    /// Follows a change of the players. One who has left the game leaves the screen to the first.
    pub(super) fn keep_a_seat(&mut self) {
        let (seats, steps) = (self.session.seats(), self.session.steps());
        self.told.retain(|seat, _| seats.contains(seat));
        if !seats.contains(&self.seat) {
            self.seat = seats[0];
        }
        for seat in seats {
            self.told.entry(seat).or_insert(steps);
        }
    }

    /// Settles who has the screen when it is still empty.
    pub(super) fn find_first_reader(&mut self) {
        self.follow_the_turn();
        if let Some(handover) = &mut self.handover {
            handover.shows_secrets = false;
        }
    }

    /// Gives the screen to the seat that the game waits for, or begins to hand it over.
    pub(super) fn follow_the_turn(&mut self) {
        self.handover = None;
        let standing = self.session.standing(self.seat);
        let Some(next) = self.session.awaited() else {
            return;
        };
        // The game master, once at the screen, types in all the dice of a step.
        if self.is_fixed || matches!(standing, Standing::Dice(_)) && self.has_secrets(self.seat) {
            return;
        }
        match standing {
            Standing::Turn(known) if !self.share_all(self.seat, next) => {
                let shows_secrets = self.has_secrets(self.seat);
                // To a player with rivals, the game master may stand for any of them.
                let name = match known {
                    Seat::GameMaster if shows_secrets => say!(self.lang, "whoever-is-next"),
                    _ => self.name_of(known),
                };
                self.handover = Some(Handover {
                    to: next,
                    name,
                    shows_secrets,
                });
            }
            _ => self.seat = next,
        }
    }

    /// Goes on after a pause.
    pub(super) fn continue_handover(&mut self) {
        let Some(mut handover) = self.handover.take() else {
            return;
        };
        if handover.shows_secrets {
            self.cues.push(Cue::Clear);
            if self.session.knows_more(handover.to, self.seat) {
                handover.shows_secrets = false;
                self.handover = Some(handover);
                return;
            }
        }
        self.seat = handover.to;
        self.show_seed();
        self.catch_up();
        self.show_table();
    }
}
