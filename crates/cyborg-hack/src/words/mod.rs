//! The game in words: typed commands in, and sentences out.

mod cards;
mod choices;
mod command;
mod draw;
mod parse;
mod run_and_apps;
mod tell;

use std::fmt::Display;

use coldroll_game::{Cards, Lang, say};

use crate::{
    CATALOGUE, Illegal, Pack,
    roster::Roster,
    units::{DAY, HOUR, MINUTE},
};

pub(crate) use self::parse::{APPS_COMMANDS, COMMANDS, RUN_COMMANDS};

impl Roster {
    /// The name in this language of whatever has this English name, or else the name as given.
    pub(crate) fn translate<'a>(&'a self, name: &'a str, lang: Lang) -> &'a str {
        let member = self.members.translate(name, lang);
        member.unwrap_or_else(|| self.pack.translate(name, lang))
    }

    pub(crate) fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.explain(lang, &|text| match illegal {
            Illegal::BadAim { app, takes } if text == takes && takes.starts_with("a ") => {
                let targets = self.pack.app(app).map(|app| app.describe_targets(lang));
                say!(lang, "takes-target", targets = targets.unwrap_or_default())
            }
            _ => self.translate(text, lang).into(),
        })
    }
}

impl Pack {
    /// The name of the App or Backlash result with this id, or else the id itself.
    pub(crate) fn name_of<'a>(&'a self, id: &'a str, lang: Lang) -> &'a str {
        match self.apps.iter().find(|app| app.id == id) {
            Some(app) => app.name.get(lang),
            None => self.backlashes.name_of(id, lang),
        }
    }

    fn translate<'a>(&'a self, name: &'a str, lang: Lang) -> &'a str {
        if lang == Lang::En {
            return name;
        }
        let card = self.apps.translate(name, lang);
        card.or_else(|| self.backlashes.translate(name, lang))
            .or_else(|| self.lists.translate(name, lang))
            .unwrap_or_else(|| CATALOGUE.term(name, lang))
    }
}

/// An ability, a verdict or a place of the sample scene, by its name in this language.
fn term(english: impl Display, lang: Lang) -> String {
    CATALOGUE.term(&english.to_string(), lang).into()
}

fn signed(amount: impl Display) -> String {
    let amount = amount.to_string();
    let sign = if amount.starts_with('-') { "" } else { "+" };
    format!("{sign}{amount}")
}

/// A number of rounds to the nearest of the largest unit that it has two of, or that it just fills.
fn roughly(rounds: u64, lang: Lang) -> String {
    let nearest = |unit: u64| rounds.saturating_add(unit / 2) / unit;
    let (count, unit) = match (nearest(MINUTE), nearest(HOUR), nearest(DAY)) {
        (.., days @ 7..) if days % 7 == 0 => (days / 7, "weeks"),
        (_, hours, days) if hours == 24 || hours >= 48 => (days, "days"),
        (minutes, hours, _) if minutes == 60 || minutes >= 120 => (hours, "hours"),
        (minutes, ..) if rounds >= 2 * MINUTE => (minutes, "minutes"),
        _ => (rounds, "rounds"),
    };
    say!(lang, unit, count)
}

/// The day, and the time since it began.
fn time_of(clock: u64, lang: Lang) -> String {
    let (hours, minutes) = (clock % DAY / HOUR, clock % HOUR / MINUTE);
    let seconds = clock % MINUTE * 60 / MINUTE;
    let time = format!("{hours}:{minutes:02}:{seconds:02}");
    say!(lang, "time", day = clock / DAY + 1, time)
}
