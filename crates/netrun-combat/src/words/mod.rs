//! The game in words: typed commands in, and sentences out.

mod cards;
mod choices;
mod command;
mod draw;
mod facts;
mod parse;
mod tell;

use std::fmt::Display;

use coldroll_game::{Lang, say};

use crate::{
    CATALOGUE, Who,
    roster::{Roster, Stats, word},
};

pub(crate) use self::parse::{COMMANDS, DUEL_COMMANDS};

impl Roster {
    fn stats(&self, who: Who) -> Option<&Stats> {
        match who {
            Who::Sighted { card, .. } => self.programs.iter().find(|stats| stats.code == card),
            _ => self.program(who).map(|program| &self.programs[program]),
        }
    }

    /// The name in this language of whatever has this English name, such as `Bailiff@4`.
    pub fn translate(&self, english: &str, lang: Lang) -> String {
        let (plain, floor) = english.split_at(english.find('@').unwrap_or(english.len()));
        let mut names = self.programs.iter().map(|stats| &stats.name);
        match names.find(|name| name.get(Lang::En) == plain) {
            Some(name) => format!("{}{floor}", name.get(lang)),
            None => term(english, lang),
        }
    }

    fn runner_name(&self, runner: u8, lang: Lang) -> &str {
        let member = self.members.get(usize::from(runner));
        CATALOGUE.term(member.map_or("someone", |member| &member.runner.name), lang)
    }

    /// The name of a card, with what tells this copy from others.
    fn qualified(&self, who: Who, name: &str) -> String {
        let floor = match who {
            Who::Ice { floor, .. } if self.map.levels.len() > 1 => format!("@{floor}"),
            _ => String::new(),
        };
        let copy = match who {
            Who::Sighted { copy, .. } => copy.into(),
            _ => self.stats(who).map_or(0, |stats| stats.copy),
        };
        match copy {
            0 => format!("{name}{floor}"),
            copy => format!("{name}{floor}.{}", copy + 1),
        }
    }

    /// How someone is called in prose, such as `Bailiff@4` or `Ada's Gauze`.
    pub(crate) fn name(&self, who: Who, lang: Lang) -> String {
        let Some(stats) = self.stats(who) else {
            return match who {
                Who::Runner(runner) => self.runner_name(runner, lang).into(),
                _ => say!(lang, "something"),
            };
        };
        let name = if stats.class.is_ice() {
            self.qualified(who, stats.name.get(lang))
        } else {
            stats.name.get(lang).into()
        };
        match who.owner() {
            Some(owner) if self.members.len() > 1 => {
                say!(lang, "owned", owner = self.runner_name(owner, lang), name)
            }
            _ => name,
        }
    }

    /// How a command calls a copy in the runner's own deck, such as `gauze` or `gauze.2`.
    fn own_handle(&self, who: Who, lang: Lang) -> String {
        let handle = |stats: &Stats| match lang {
            Lang::En => self.qualified(who, &word(&stats.id)),
            _ => self.qualified(who, &stats.name.get(lang).replace([' ', ';'], "-")),
        };
        self.stats(who).map_or_else(|| "?".into(), handle)
    }

    /// How a command calls a target, such as `bailiff@4`, `ada` or `ada/gauze`.
    pub(crate) fn handle(&self, who: Who, lang: Lang) -> String {
        match (who, who.owner()) {
            (Who::Runner(runner), _) => word(self.runner_name(runner, lang)),
            (_, Some(owner)) => {
                format!(
                    "{}/{}",
                    word(self.runner_name(owner, lang)),
                    self.own_handle(who, lang)
                )
            }
            (_, None) => self.own_handle(who, lang),
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let (map, mut warnings) = (&self.map, Vec::new());
        match map.prize.map(|floor| (map.is_bottom(floor), map.id(floor))) {
            None => {
                warnings.push("the architecture has no File, so nobody can get out with one".into())
            }
            Some((false, id)) => warnings.push(format!(
                "no File is on the bottom floor, so the one to get is the deepest, on floor {id}"
            )),
            Some((true, _)) => {}
        }
        let unmanned = self.demons.is_empty() && !self.setup.architecture.floors.is_empty();
        if unmanned && let Some(armed) = map.levels.iter().find(|it| it.floor.weapon.is_some()) {
            let id = armed.id;
            warnings.push(format!(
                "no Demon is there to fire the weapon on floor {id}"
            ));
        }
        warnings
    }
}

/// A check, a stat or a class, by its name in this language.
fn term(english: impl Display, lang: Lang) -> String {
    CATALOGUE.term(&english.to_string(), lang).into()
}

fn signed(number: impl Display) -> String {
    format!("{number:+}")
}

fn either(holds: bool, yes: &'static str, no: &'static str) -> &'static str {
    if holds { yes } else { no }
}
