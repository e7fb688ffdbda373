//! Writing an action as the command that is typed for it.

use std::fmt::Display;

use coldroll_game::{Card, Cards, Lang, authoring::joined};

use super::{COMMANDS, when};
use crate::{
    Action, Id, Outcome, Use, Who,
    cards::{Edition, Reach},
    roster::Roster,
};

/// With hyphens for its spaces, no part of a name is taken for a keyword.
fn one_word(name: &str) -> String {
    joined(name.split_whitespace(), "-")
}

/// A card's id in English. In another language it is its name, if that reads back as the same card.
pub(super) fn typed(cards: &[impl Card], id: Id, lang: Lang) -> String {
    if lang == Lang::En {
        return id.to_string();
    }
    let name = cards.name_of(id.as_str(), lang);
    let is_same = cards.named(name).is_ok_and(|card| card.id() == id.as_str());
    if is_same && !name.contains([':', ';']) {
        name.into()
    } else {
        id.to_string()
    }
}

/// ` KEYWORD VALUE`, or nothing if there is no value.
fn clause(keyword: &str, value: Option<impl Display>, lang: Lang) -> String {
    value.map_or_else(String::new, |value| {
        format!(" {} {value}", COMMANDS.word(lang, keyword))
    })
}

/// ` KEYWORD`, if it applies.
fn flag(applies: bool, keyword: &str, lang: Lang) -> String {
    when(applies, format!(" {}", COMMANDS.word(lang, keyword)))
}

fn outcome(outcome: Option<Outcome>, lang: Lang) -> String {
    let word = if outcome == Some(Outcome::Success) {
        "hit"
    } else {
        "miss"
    };
    flag(outcome.is_some(), word, lang)
}

impl Roster {
    /// The command that reads back as this action, whoever's turn it is.
    pub fn command(&self, action: &Action, lang: Lang) -> String {
        let words = self.words_of(action, lang);
        let subject = match *action {
            Action::Leak { who, .. } | Action::Cool { who, .. } => Some(who),
            _ => action.actor(),
        };
        match subject {
            Some(who) if who != Who::FIRST || self.order.len() > 1 => {
                format!("{}: {words}", self.name(who, lang))
            }
            _ => words,
        }
    }

    pub fn completions(&self, lang: Lang) -> Vec<String> {
        let names = self
            .everyone()
            .map(|who| format!("{}:", self.name(who, lang)));
        let cards = self
            .pack
            .cards
            .iter()
            .map(|card| typed(&self.pack.cards, card.id, lang));
        let fittings = cards.map(|card| COMMANDS.spell(lang, "fit {}", &[&card]));
        names.chain(fittings).collect()
    }

    fn words_of(&self, action: &Action, lang: Lang) -> String {
        let name = |who: Who| one_word(self.name(who, lang));
        let card = |id: &Id| typed(&self.pack.cards, *id, lang);
        let verb = |verb| COMMANDS.spell(lang, verb, &[]);
        let with =
            |verb, value: &dyn Display| format!("{} {value}", COMMANDS.spell(lang, verb, &[]));
        match action {
            Action::Use(using) => [
                with("use", &card(&using.card)),
                self.mode_and_effects(using, lang),
                clause("on", using.target.map(name), lang),
                clause("amount", using.amount, lang),
                outcome(using.outcome, lang),
            ]
            .concat(),
            Action::SwitchOff { card: id, .. } => with("off", &card(id)),
            Action::Attack(attack) => {
                let ranged = when(attack.reach == Reach::Ranged, " ranged");
                let weapon = when(attack.with.is_some(), " with {}");
                let template = format!(
                    "attack{ranged}{weapon}{}",
                    when(attack.reaction, " reaction")
                );
                let weapon = attack.with.as_ref().map(card).unwrap_or_default();
                COMMANDS.spell(lang, &template, &[&weapon]) + &outcome(attack.outcome, lang)
            }
            Action::Check { .. } => verb("check"),
            Action::Finish { .. } => verb("done"),
            Action::Send(sending) => [
                with("send", &typed(&self.pack.scripts, sending.script, lang)),
                clause("via", sending.via.map(name), lang),
                clause("on", sending.target.map(name), lang),
                clause("heat", sending.heat, lang),
                clause("delay", sending.delay, lang),
                outcome(sending.outcome, lang),
            ]
            .concat(),
            Action::Release { ticket, .. } => with("release", ticket),
            Action::Dump { .. } => verb("dump"),
            Action::Choose { option, .. } => {
                with("choose", &typed(&self.pack.dilemma, *option, lang))
            }
            Action::Work { heat, .. } => with("work", heat),
            Action::Leak { heat, .. } => with("leak", heat),
            Action::Cool { heat, .. } => with("cool", heat),
            Action::Fit {
                card: id, edition, ..
            } => {
                let sort = edition.to_string().to_lowercase();
                with("fit", &card(id)) + &flag(*edition != Edition::Release, &sort, lang)
            }
            Action::Remove { card: id, .. } => with("remove", &card(id)),
            Action::Restock { card: id, .. } => with("restock", &card(id)),
            Action::StartConflict { order, hold } => {
                let names =
                    (!order.is_empty()).then(|| joined(order.iter().copied().map(name), ","));
                verb("start") + &clause("order", names, lang) + &flag(*hold, "hold", lang)
            }
            Action::NextTurn => verb("next"),
            Action::StartTurn { who } => with("turn", &name(*who)),
            Action::EndTurn => verb("end"),
            Action::NextRound => verb("round"),
            Action::EndConflict => verb("stop"),
            Action::Wait { minutes } => with("wait", minutes),
            Action::Breather { who: None } => verb("breather"),
            Action::Breather { who: Some(who) } => with("breather", &name(*who)),
        }
    }

    fn mode_and_effects(&self, using: &Use, lang: Lang) -> String {
        let card = self.pack.card_with_id(using.card).ok();
        let mode = card.and_then(|card| card.mode(using.mode));
        let called = |id: Id| match mode.map(|mode| mode.called(lang)) {
            Some(name) if name.chars().all(char::is_alphanumeric) => name.into(),
            _ => id.to_string(),
        };
        let linked = mode.map_or(&[][..], |mode| &mode.linked);
        let effects = using
            .linked
            .iter()
            .map(|&id| clause("with", Some(one_word(&typed(linked, id, lang))), lang));
        clause("mode", using.mode.map(called), lang) + &effects.collect::<String>()
    }
}
