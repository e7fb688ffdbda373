//! The game in words: typed commands in, and sentences out.

mod cards;
mod choices;
mod command;
mod draw;
mod facts;
mod parse;
mod tell;

use coldroll_game::{Cards, Lang, Seat};

use crate::{
    CATALOGUE, Id, Who,
    cards::Sent,
    loadout::Loadout,
    roster::{Member, Roster},
    rules::Referee,
};

pub(crate) use self::parse::COMMANDS;

impl Roster {
    /// The name in this language of whatever has this id or English name.
    pub fn translate<'a>(&'a self, english: &'a str, lang: Lang) -> &'a str {
        let pack = &self.pack;
        let name = pack
            .cards
            .translate(english, lang)
            .or_else(|| pack.scripts.translate(english, lang))
            .or_else(|| pack.dilemma.translate(english, lang))
            .or_else(|| self.members.translate(english, lang));
        CATALOGUE.term(name.unwrap_or(english), lang)
    }

    /// The name of a linked effect, or else its id.
    fn effect_name(&self, id: Id, lang: Lang) -> String {
        let modes = self.pack.cards.iter().flat_map(|card| &card.modes);
        let mut effects = modes.flat_map(|mode| &mode.linked);
        let effect = effects.find(|it| it.id == id && lang != Lang::En);
        effect.map_or(id.as_str(), |it| it.name.get(lang)).into()
    }

    fn card_name(&self, id: Id, lang: Lang) -> String {
        self.pack.cards.name_of(id.as_str(), lang).into()
    }

    fn option_name(&self, id: Id, lang: Lang) -> String {
        self.pack.dilemma.name_of(id.as_str(), lang).into()
    }

    /// `Freeze #2`.
    fn send_name(&self, send: &Sent, lang: Lang) -> String {
        let name = self.pack.scripts.name_of(send.script.as_str(), lang);
        format!("{name} #{}", send.ticket)
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |(member, loadout): (&Member, &Loadout)| {
            let (name, capacity) = (member.name(), loadout.capacity().total);
            let warning = format!("{name} has capacity {capacity}, so any Heat overheats");
            (member.has_counter && capacity < 1).then_some(warning)
        };
        let members = self.members.iter().zip(&self.loadouts);
        members.filter_map(warning).collect()
    }
}

impl Referee<'_> {
    /// Whom a command is about if it names nobody.
    fn subject(&self, seat: Seat) -> Who {
        let waiting = |&who: &Who| {
            let theirs =
                seat == Seat::GameMaster || self.roster.members[who.index()].seat() == seat;
            theirs && self.counter(who).choosing
        };
        self.roster.everyone().find(waiting).unwrap_or(match seat {
            Seat::Player(place) if self.roster.member(Who(place)).is_ok() => Who(place),
            _ => self.state.turn().unwrap_or(Who::FIRST),
        })
    }
}

/// The text if the condition holds, and otherwise nothing.
fn when(holds: bool, text: impl Into<String>) -> String {
    if holds { text.into() } else { String::new() }
}
