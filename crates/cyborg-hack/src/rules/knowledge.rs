//! What the hackers know of the scene, and the ways that lead through it.

use coldroll_game::{Cards, Seat, UnknownName};

use super::{Play, Referee};
use crate::{
    Event, Group, Illegal, Prompt,
    ids::{Owner, Who},
    illegal::Ruling,
    roster::{Roster, START},
};

impl<'a> Referee<'a> {
    /// Whether a hacker is in this place, has been there, or has marked it.
    pub fn has_seen(self, place: usize) -> bool {
        let seen = [&[START][..], &self.visited, &self.marks];
        self.is_occupied(place) || seen.iter().any(|places| places.contains(&place))
    }

    /// CH-24: the hackers know whoever is in a place that any of them has seen, or has been found,
    /// unless the game master keeps them hidden.
    pub fn knows(self, who: Who) -> bool {
        !self.roster.is_hidden(who) && (self[who].found || self.has_seen(self[who].place))
    }

    /// One of these that the hacker does not know, or else the first.
    pub fn least_known(self, first: Who, others: &[Who]) -> Who {
        let unknown = others.iter().copied().find(|&who| !self.knows(who));
        unknown.unwrap_or(first)
    }

    /// The creatures and devices that this seat knows, in the order of their turns.
    pub fn known_to(self, seat: Seat) -> impl Iterator<Item = Who> + use<'a> {
        let everyone = self.roster.everyone();
        everyone.filter(move |&who| seat == Seat::GameMaster || self.knows(who))
    }

    /// The places that this seat knows of, seen or not. They go by name, since the setup's order
    /// depends on what is in them.
    pub fn places_known_to(self, seat: Seat) -> Vec<usize> {
        let roster = &self.roster;
        let mut places = vec![START];
        places.extend(roster.charted.iter().chain(&self.visited));
        for who in self.known_to(seat) {
            places.push(self[who].place);
            places.extend(self.member(who).leads_to);
        }
        places.sort_by_key(|&place| roster.place_name(place));
        places.dedup();
        places
    }

    /// The one of this name among those that the seat knows. No other is taken or suggested.
    pub fn find(self, seat: Seat, name: &str) -> Result<Who, UnknownName> {
        let known: Vec<Who> = self.known_to(seat).collect();
        let members: Vec<_> = known.iter().map(|&who| self.member(who)).collect();
        match members.index_of(name) {
            Ok(index) => Ok(known[index]),
            Err(_) if name.eq_ignore_ascii_case("me") => Ok(self.seated(seat).me),
            Err(unknown) => Err(unknown),
        }
    }

    /// The place of this name among those that the seat knows of.
    pub fn find_place(self, seat: Seat, name: &str) -> Result<usize, UnknownName> {
        let known = self.places_known_to(seat);
        let all = &self.roster.places;
        let places: Vec<_> = known.iter().map(|&place| &all[place]).collect();
        places.index_of(name).map(|index| known[index])
    }

    /// CH-21: a place with doors is entered by one that the hacker has come to, and that is
    /// unlocked or not working.
    pub fn may_go(self, place: usize) -> Ruling {
        let roster = &self.roster;
        let outer = roster.is_outer(place);
        let reached = |&door: &Who| outer || self.has_seen(self[door].place);
        let doors: Vec<Who> = roster.doors_to(place).filter(reached).collect();
        let bars =
            |door: Who| roster.is_hidden(door) || (self[door].locked && self.is_working(door));
        let unbarred = doors.is_empty() && (outer || self.has_seen(place));
        if unbarred || !doors.iter().copied().all(bars) {
            return Ok(());
        }
        Err(match doors.into_iter().find(|&door| self.knows(door)) {
            Some(door) => Illegal::Locked(self.name(door)),
            None => Illegal::NoWay(roster.place_name(place).into()),
        })
    }
}

impl Roster {
    /// BL-12: the hacker does not notice hunted data, so only the game master is told of it, as of
    /// whatever the hacker does not see.
    pub fn is_secret(&self, event: &Event) -> bool {
        match event {
            Event::Unseen { .. } => true,
            Event::Prompt { prompt, .. } => *prompt == Prompt::Hunters,
            Event::Affected { effect, .. } => effect.is_unnoticed(),
            Event::ConditionEnded { card, .. } => {
                let mut clauses = self.pack.clauses_of(card).iter();
                clauses.any(|clause| clause.effect.is_unnoticed())
            }
            _ => false,
        }
    }
}

impl<'a, R: ?Sized> Play<'a, R> {
    /// This one as the owner of a roll, which is secret unless the hacker knows them.
    pub fn owner(&self, who: Who) -> Owner<'a> {
        Owner {
            name: self.roster.name(who),
            secret: !self.referee().knows(who),
        }
    }

    /// Tells of something that concerns this one, to the game master alone if it is unknown.
    pub fn emit_of(&mut self, who: Who, event: Event) {
        if self.referee().knows(who) {
            self.emit(event);
        } else {
            let event = Box::new(event);
            self.emit(Event::Unseen { event });
        }
    }

    /// The same, for an event that is made from their name.
    pub fn emit_about(&mut self, who: Who, event: impl FnOnce(String) -> Event) {
        self.emit_of(who, event(self.name(who)));
    }

    /// Makes this one known to the hacker from now on, wherever it is.
    pub fn discover(&mut self, who: Who) {
        if !self.referee().knows(who) && !self.roster.is_hidden(who) {
            self.state[who].found = true;
        }
    }

    /// AP-09: a map shows the devices within its reach, and so the places that they stand in.
    pub fn map(&mut self, metres: i32) {
        for who in self.roster.everyone() {
            let referee = self.referee();
            let near = i64::from(referee.member(who).sheet.distance) <= i64::from(metres);
            if near && referee.is_in(who, &[Group::Device]) {
                self.discover(who);
            }
        }
    }

    /// AP-32: shows every device and user on the local network.
    pub fn survey(&mut self) {
        let (mut devices, mut users) = (Vec::new(), Vec::new());
        for who in self.roster.everyone() {
            if !self.referee().is_networked(who) {
                continue;
            }
            self.discover(who);
            if self.referee().is_in(who, &[Group::Device]) {
                devices.push(self.name(who));
            } else {
                users.push(self.name(who));
            }
        }
        self.emit(Event::Network { devices, users });
    }
}
