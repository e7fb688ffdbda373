//! Reading typed commands.

use coldroll_game::{
    Cards, NotUnderstood, Seat, Text,
    authoring::{Commands, Parsed, Words},
    not_understood, say,
};

use super::command::typed;
use crate::{
    Action, Attack, CATALOGUE, Heat, Id, Outcome, Sending, Use, Who,
    cards::{Card, DilemmaOption, Edition, Mode, Reach, Sent},
    rules::Referee,
};

pub(crate) static COMMANDS: Commands = Commands::new(&CATALOGUE, "command-");

const EDITIONS: [(&str, Edition); 3] = [
    ("prototype", Edition::Prototype),
    ("release", Edition::Release),
    ("limited", Edition::Limited),
];

const USE: [&str; 8] = [
    "mode", "with", "on", "amount", "hit", "miss", "pass", "fail",
];
const ATTACK: [&str; 7] = ["with", "ranged", "reaction", "hit", "miss", "pass", "fail"];
const SEND: [&str; 8] = ["via", "on", "heat", "delay", "hit", "miss", "pass", "fail"];

impl<'a> Referee<'a> {
    pub fn parse(self, seat: Seat, text: &str) -> Parsed<Action> {
        let (named, text) = match text.split_once(':') {
            Some((name, rest)) => (Some(self.roster.who(name.trim())?), rest),
            None => (None, text),
        };
        let who = named.unwrap_or_else(|| self.subject(seat));
        let read = |words: &mut Words| Ok((self.action(who, named, words)?, words.is_in_full()));
        // The name of an option is a command by itself, unless it is also a whole verb.
        match COMMANDS.read(text.split_whitespace(), read) {
            Ok((action, true)) => Ok(action),
            read => self.answer(who, text).or(read.map(|(action, _)| action)),
        }
    }

    /// `named` is `who`, if the command began with their name.
    fn action(self, mut who: Who, named: Option<Who>, words: &mut Words) -> Parsed<Action> {
        let card = |words: &mut Words| Parsed::Ok(self.card(words)?.id);
        let someone = |words: &mut Words| words.name("a name", |name| self.roster.who(name));
        Ok(match words.verb() {
            "use" => Action::Use(self.using(who, words)?),
            "attack" => Action::Attack(self.attack(who, words)?),
            "check" => Action::Check { who },
            "off" => card(words).map(|card| Action::SwitchOff { who, card })?,
            "done" => Action::Finish { who },
            "send" => Action::Send(self.sending(who, words)?),
            "release" => self.release(who, words)?,
            "dump" => Action::Dump { who },
            "choose" => self.answer(who, &words.phrase("an option", &[])?)?,
            verb @ ("work" | "leak" | "cool") => {
                let heat = Heat(words.number("an amount of Heat")?);
                if words.take("on") {
                    who = someone(words)?;
                }
                match verb {
                    "work" => Action::Work { who, heat },
                    "leak" => Action::Leak { who, heat },
                    _ => Action::Cool { who, heat },
                }
            }
            "fit" => {
                let card = card(words)?;
                let edition = words.optional(|words| words.one_of("edition", &EDITIONS))?;
                let edition = edition.unwrap_or_default();
                Action::Fit { who, card, edition }
            }
            "remove" => card(words).map(|card| Action::Remove { who, card })?,
            "restock" => card(words).map(|card| Action::Restock { who, card })?,
            "start" => self.start(words)?,
            "next" => Action::NextTurn,
            "turn" => match named {
                Some(who) if words.left().is_empty() => Action::StartTurn { who },
                _ => someone(words).map(|who| Action::StartTurn { who })?,
            },
            "end" => Action::EndTurn,
            "round" => Action::NextRound,
            "stop" => Action::EndConflict,
            "wait" => {
                let minutes = words.number("a number of minutes")?;
                words.skip("minutes");
                Action::Wait { minutes }
            }
            "breather" => Action::Breather {
                who: words.optional(someone)?.or(named),
            },
            verb => unreachable!("`{verb}` has a form but no action"),
        })
    }

    fn card(self, words: &mut Words) -> Parsed<&'a Card> {
        words.name("a card", |name| self.roster.pack.card(name))
    }

    fn target(self, words: &mut Words, keywords: &[&str]) -> Parsed<Option<Who>> {
        Ok(Some(self.roster.who(&words.phrase("a name", keywords)?)?))
    }

    fn using(self, who: Who, words: &mut Words) -> Parsed<Use> {
        let card = self.card(words)?;
        let (mut using, mut effects) = (Use::new(who, card.id), Vec::new());
        let mut mode_name = words.until(&USE);
        loop {
            if words.take("with") {
                effects.push(words.phrase("an effect", &USE)?);
                continue;
            }
            match words.clause(&USE) {
                Some("mode") if mode_name.is_empty() => mode_name = words.phrase("a mode", &USE)?,
                Some("mode") => return Err(words.stray("mode")),
                Some("on") => using.target = self.target(words, &USE)?,
                Some("amount") => using.amount = Some(Heat(words.number("an amount of Heat")?)),
                Some(word) => read_outcome(word, &mut using.outcome)?,
                None => break,
            }
        }
        if !mode_name.is_empty() {
            using.mode = Some(mode_of(card, &mode_name)?);
        }
        let linked = card.mode(using.mode).map_or(&[][..], |mode| &mode.linked);
        for name in effects {
            using.linked.push(linked.named(&name)?.id);
        }
        Ok(using)
    }

    fn attack(self, who: Who, words: &mut Words) -> Parsed<Attack> {
        let mut attack = Attack::new(who, None);
        while let Some(keyword) = words.clause(&ATTACK) {
            match keyword {
                "with" => attack.with = Some(self.card(words)?.id),
                "ranged" => attack.reach = Reach::Ranged,
                "reaction" => attack.reaction = true,
                word => read_outcome(word, &mut attack.outcome)?,
            }
        }
        Ok(attack)
    }

    fn sending(self, who: Who, words: &mut Words) -> Parsed<Sending> {
        let script = words.name("a Script", |name| self.roster.pack.script(name))?;
        let mut sending = Sending::new(who, script.id);
        while let Some(keyword) = words.clause(&SEND) {
            match keyword {
                "via" => sending.via = self.target(words, &SEND)?,
                "on" => sending.target = self.target(words, &SEND)?,
                "heat" => sending.heat = Some(Heat(words.number("an amount of Heat")?)),
                "delay" => sending.delay = Some(words.number("a number of rounds")?),
                word => read_outcome(word, &mut sending.outcome)?,
            }
        }
        Ok(sending)
    }

    fn release(self, who: Who, words: &mut Words) -> Parsed<Action> {
        let name = words.phrase("a Script, or the number of a Send", &[])?;
        if let Ok(ticket) = name.trim_start_matches('#').parse() {
            return Ok(Action::Release { who, ticket });
        }
        let script = self.roster.pack.script(&name)?.id;
        let named = |send: &&Sent| send.who == who && send.script == script;
        let missing = || {
            NotUnderstood::in_each_language(&|lang| {
                say!(
                    lang,
                    "nothing-to-release",
                    script = typed(&self.roster.pack.scripts, script, lang)
                )
            })
        };
        let ticket = self.state.sends().find(named).ok_or_else(missing)?.ticket;
        Ok(Action::Release { who, ticket })
    }

    fn answer(self, who: Who, name: &str) -> Parsed<Action> {
        match self.roster.pack.option(name).map(|option| option.id) {
            Ok(option) => Ok(Action::Choose { who, option }),
            Err(_) if DilemmaOption::is_dump(name) => Ok(Action::Dump { who }),
            Err(unknown) => Err(unknown.into()),
        }
    }

    fn start(self, words: &mut Words) -> Parsed<Action> {
        let (mut order, mut hold) = (Vec::new(), words.take("hold"));
        if words.take("order") {
            for name in words.phrase("names", &["hold"])?.split(',') {
                order.push(self.roster.who(name.trim())?);
            }
            hold = hold || words.take("hold");
        }
        Ok(Action::StartConflict { order, hold })
    }
}

/// Reads `hit`, `pass`, `miss` or `fail`.
fn read_outcome(word: &str, outcome: &mut Option<Outcome>) -> Parsed<()> {
    let told = match word {
        "hit" | "pass" => Outcome::Success,
        _ => Outcome::Failure,
    };
    let agrees = outcome.replace(told).is_none_or(|earlier| earlier == told);
    if agrees {
        Ok(())
    } else {
        Err(not_understood!("hit-and-miss"))
    }
}

/// The id of the card's mode that has this id, or else this name.
fn mode_of(card: &Card, name: &str) -> Parsed<Id> {
    let is_called = |mode: &&Mode| {
        let mut names = mode
            .name
            .iter()
            .flat_map(Text::all)
            .chain([mode.id.as_str()]);
        names.any(|known| known.to_lowercase() == name.to_lowercase())
    };
    let exact = card.modes.iter().find(|mode| mode.id == name);
    let found = exact.or_else(|| card.modes.iter().find(is_called));
    let ids = card.modes.iter().map(|mode| mode.id.as_str());
    Ok(found
        .ok_or_else(|| NotUnderstood::unknown("mode", name, ids))?
        .id)
}
