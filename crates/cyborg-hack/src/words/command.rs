//! Writing an action as the command that is typed for it.

use std::fmt::{Debug, Display};

use coldroll_game::{
    Lang,
    authoring::{Words, joined},
};

use super::COMMANDS;
use crate::{Action, Use, roster::Roster};

impl Roster {
    /// An App's name if that would be read back as the same App, or else its id.
    fn spell_app<'a>(&'a self, id: &'a str, lang: Lang) -> &'a str {
        let name = self.pack.name_of(id, lang);
        let short = name.split_whitespace().count() <= Words::LONGEST_NAME && !name.contains(", ");
        let same = self.pack.app(name).is_ok_and(|app| app.id == id);
        if short && same { name } else { id }
    }

    fn spell_use(&self, using: &Use, lang: Lang) -> String {
        let name = |who| self.translate(who, lang);
        let clause =
            |keyword, value: &dyn Display| format!("{} {value}", COMMANDS.word(lang, keyword));
        let targets: Vec<&str> = using.targets.iter().map(|who| name(who)).collect();
        let parts = [
            Some(self.spell_app(&using.app, lang).to_owned()),
            (!targets.is_empty()).then(|| clause("on", &targets.join(", "))),
            using.at.as_ref().map(|place| clause("at", &name(place))),
            using.copies.map(|copies| clause("copies", &copies)),
            using.of.as_ref().map(|who| clause("of", &name(who))),
        ];
        joined(parts.into_iter().flatten(), " ")
    }

    pub(crate) fn command(&self, action: &Action, lang: Lang) -> String {
        let app = |id| self.spell_app(id, lang);
        let name = |who| self.translate(who, lang);
        let spell =
            |template: &str, values: &[&dyn Display]| COMMANDS.spell(lang, template, values);
        match action {
            Action::JackIn => spell("jack in", &[]),
            Action::JackOut => spell("jack out", &[]),
            Action::Load { app: id, replacing } => match replacing {
                Some(old) => spell("load {} for {}", &[&app(id), &app(old)]),
                None => spell("load {}", &[&app(id)]),
            },
            Action::Unload { app: id } => spell("unload {}", &[&app(id)]),
            Action::Use(using) => spell("use {}", &[&self.spell_use(using, lang)]),
            Action::Attack { target } => spell("attack {}", &[&name(target)]),
            Action::Test { ability, dr, kinds } => {
                let kinds = joined(kinds.iter().map(|it| format!(" {}", word_for(it))), "");
                spell(&format!("test {} {dr}{kinds}", word_for(ability)), &[])
            }
            Action::Go { place } => spell("go {}", &[&name(place)]),
            Action::Wait { time } => match time.parts() {
                Some((1, "rounds", _)) => spell("wait", &[]),
                Some(_) => spell("wait {}", &[&time.describe(lang)]),
                None => spell(&format!("wait {}", word_for(time)), &[]),
            },
            Action::Downtime { dr: None } => spell("downtime", &[]),
            Action::Downtime { dr: Some(dr) } => spell("downtime {}", &[dr]),
            Action::Shop { list } => spell("shop {}", &[&name(list)]),
            Action::Buy { trade: None } => spell("buy", &[]),
            Action::Buy { trade: Some(old) } => spell("buy for {}", &[&app(old)]),
            Action::Glitch { on } => spell(&format!("glitch {}", word_for(on)), &[]),
            Action::Divide { shares } => spell("divide {}", &[&joined(shares, " ")])
                .trim_end()
                .into(),
            Action::Harm { target, amount } => spell("harm {} {}", &[&name(target), amount]),
            Action::Heal { target, amount } => spell("heal {} {}", &[&name(target), amount]),
            Action::Strike { attacker, target } => {
                spell("strike {} on {}", &[&name(attacker), &name(target)])
            }
            Action::Hack { hacker, using } => spell(
                "hack {} with {}",
                &[&name(hacker), &self.spell_use(using, lang)],
            ),
            Action::Backlash { target } => spell("backlash {}", &[&name(target)]),
            Action::Grant { app: id } => spell("grant {}", &[&app(id)]),
            Action::NewDeck => spell("new-deck", &[]),
            Action::End => spell("end game", &[]),
            plain => spell(&word_for(plain), &[]),
        }
    }
}

fn word_for(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}
