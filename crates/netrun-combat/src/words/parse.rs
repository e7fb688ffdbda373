//! Reading typed commands.

use coldroll_game::{
    Lang, NotUnderstood, Seat,
    authoring::{Commands, Parsed, Words, joined},
    not_understood, say,
};

use super::command::ONE_WORD;
use crate::{
    Action, CATALOGUE, FloorId, Slot, Who,
    roster::{Roster, word},
    rules::Referee,
    state::Storage,
    view::Picture,
};

/// A duel has this many commands, which are the first in the table.
pub(crate) const DUEL_COMMANDS: usize = 5;

pub(crate) static COMMANDS: Commands = Commands::new(&CATALOGUE, "command-");

impl<S: Storage> Referee<'_, S> {
    /// Reads a command. What is left out is filled in where only one legal action fits.
    pub fn parse(self, seat: Seat, text: &str) -> Parsed<Action> {
        let (roster, text, mut options) = (self.roster, text.trim(), Vec::new());
        self.options(seat, |action| options.push(action));
        let spelt = |lang| options.iter().find(|it| roster.command(it, lang) == text);
        if let Some(&action) = Lang::all().find_map(spelt) {
            return Ok(action);
        }
        let here = roster.seated(seat).map_or(0, |runner| self.floor(runner));
        let reader = Reader {
            roster,
            picture: self.view(seat).picture(),
            here: roster.map.id(here),
        };
        let meant = COMMANDS.read(text.split_whitespace(), |words| reader.meanings(words))?;
        options.retain(|action| meant.contains(action));
        let legal = meant.iter().find(|action| self.check(seat, action).is_ok());
        match (&options[..], legal.or(meant.first())) {
            ([action], _) | ([], Some(action)) => Ok(*action),
            ([], None) => Err(not_understood!("means-nothing", text)),
            (several, _) => Err(NotUnderstood::in_each_language(&|lang| {
                let commands = joined(several.iter().map(|it| roster.command(it, lang)), "`, `");
                say!(lang, "say-which", commands)
            })),
        }
    }
}

/// Reads names and floors, among those that a seat can see.
struct Reader<'a> {
    roster: &'a Roster,
    picture: Picture<'a>,
    here: FloorId,
}

impl Reader<'_> {
    /// Every action that a command could mean, legal or not.
    fn meanings(&self, words: &mut Words) -> Parsed<Vec<Action>> {
        use Action::*;
        let ice = |name: String| {
            self.called("ICE", &name, |who| who.as_runner().is_none().then_some(who))
        };
        let runners = |name: String| self.called("runner", &name, Who::as_runner);
        Ok(match words.verb() {
            "zap" => each(self.enemies(&words.rest())?, |target| Zap { target }),
            "activate" => {
                let (name, target) = around(&words.rest(), "on");
                let targets: Vec<Option<Who>> = match self.enemies(&target) {
                    any if target.is_empty() => {
                        let enemies = any.into_iter().flatten().map(Some);
                        [None].into_iter().chain(enemies).collect()
                    }
                    named => named?.into_iter().map(Some).collect(),
                };
                let with = |program| each(targets.clone(), |target| Activate { program, target });
                self.own(&name)?.into_iter().flat_map(with).collect()
            }
            "deactivate" => each(self.own(&words.rest())?, |program| Deactivate { program }),
            "move" => each(self.floors(&words.skip("to").rest())?, |to| Move { to }),
            way @ ("down" | "up") => each(self.floors(way)?, |to| Move { to }),
            "slide" => {
                let (name, way) = around(&words.skip("from").rest(), "to");
                let ways = self.floors(&way)?;
                let with = |from| each(ways.clone(), |to| Slide { from, to });
                self.enemies(&name)?.into_iter().flat_map(with).collect()
            }
            "control" => each(self.nodes(words)?, |floor| Control { floor }),
            "operate" => each(self.nodes(words)?, |floor| Operate { floor }),
            "take-over" => each(ice(words.rest())?, |ice| TakeOver { ice }),
            "hand-back" => each(ice(words.rest())?, |ice| HandBack { ice }),
            "disconnect" => each(runners(words.rest())?, |runner| Disconnect { runner }),
            "call-in" => each(runners(words.rest())?, |runner| CallIn { runner }),
            verb => {
                if verb == "end" {
                    words.take("turn");
                }
                let plain = ONE_WORD.iter().filter(|entry| entry.0 == verb);
                plain.map(|entry| entry.1).collect()
            }
        })
    }

    fn own(&self, name: &str) -> Parsed<Vec<Slot>> {
        self.called("loaded Program", name, |who| match who {
            Who::Program(slot) if self.picture.seat == Seat::Player(slot.runner) => Some(slot),
            _ => None,
        })
    }

    fn enemies(&self, name: &str) -> Parsed<Vec<Who>> {
        let master = self.picture.seat == Seat::GameMaster;
        let is_enemy = |who| master || self.in_sight().any(|seen| seen == (who, true));
        self.called("enemy in sight", name, |it| is_enemy(it).then_some(it))
    }

    /// Everyone in sight, and whether they are hostile.
    fn in_sight(&self) -> impl Iterator<Item = (Who, bool)> {
        let programs = self.picture.programs.iter().map(|it| (it.who, it.hostile));
        let runners = self.picture.runners.iter();
        programs.chain(runners.map(|it| (Who::Runner(it.runner), it.hostile)))
    }

    /// Those that `pick` accepts and that the text names, wholly or else by a beginning. With
    /// no text, they all are.
    fn called<T>(&self, kind: &str, text: &str, pick: impl Fn(Who) -> Option<T>) -> Parsed<Vec<T>> {
        CATALOGUE.find(text, |text| self.called_exactly(kind, text, &pick))
    }

    fn called_exactly<T>(
        &self,
        kind: &str,
        text: &str,
        pick: &impl Fn(Who) -> Option<T>,
    ) -> Parsed<Vec<T>> {
        let known = || {
            self.in_sight()
                .map(|it| it.0)
                .filter(|&it| pick(it).is_some())
        };
        let typed = word(text);
        for test in [str::eq, |name: &str, typed: &str| name.starts_with(typed)] {
            let fits = |name: &String| test(&word(name), &typed);
            let named = known().filter(|&who| self.spellings(who).iter().any(fits));
            let found: Vec<T> = named.filter_map(pick).collect();
            if !found.is_empty() {
                return Ok(found);
            }
        }
        if typed.is_empty() {
            return Err(NotUnderstood::in_each_language(&|lang| {
                say!(lang, "there-is-none", kind = CATALOGUE.term(kind, lang))
            }));
        }
        let names: Vec<String> = known().flat_map(|who| self.spellings(who)).collect();
        Err(NotUnderstood::unknown(
            kind,
            text,
            names.iter().map(String::as_str),
        ))
    }

    /// Everything that a person might type for someone.
    fn spellings(&self, who: Who) -> Vec<String> {
        let (roster, mut all) = (self.roster, Vec::new());
        all.extend(Lang::all().map(|lang| roster.handle(who, lang)));
        let stats = roster.stats(who).into_iter();
        for name in stats.flat_map(|it| it.name.all().chain([it.id.as_str()])) {
            all.extend([name.into(), roster.qualified(who, name)]);
            let owner = who.owner().map(|owner| roster.runner_name(owner, Lang::En));
            all.extend(owner.map(|owner| format!("{owner}/{name}")));
        }
        all
    }

    /// The floors that a move could be to. One that is not there is left for the rules to refuse.
    fn floors(&self, text: &str) -> Parsed<Vec<FloorId>> {
        let (here, ways) = (self.here, self.picture.ways());
        let below = ways.clone().filter(|way| way.0 == here).map(|way| way.1);
        let above = ways.filter(|way| way.1 == here).map(|way| way.0);
        let mut beyond = here;
        beyond.depth += 1;
        Ok(match text {
            _ if COMMANDS.is(text, "down") => below.chain([beyond]).collect(),
            _ if COMMANDS.is(text, "up") => above.chain([here]).collect(),
            "" => below.chain(above).chain([here]).collect(),
            _ => vec![floor_id(text)?],
        })
    }

    fn nodes(&self, words: &mut Words) -> Parsed<Vec<FloorId>> {
        let seen = self.picture.floors.iter().map(|floor| floor.id);
        Ok(
            match words.optional(|words| floor_id(words.word("a floor")?))? {
                Some(floor) => vec![floor],
                None => [self.here].into_iter().chain(seen).collect(),
            },
        )
    }
}

/// A floor, whose branch may be a letter of another alphabet, by its place in `branch-letters`.
fn floor_id(text: &str) -> Parsed<FloorId> {
    let alphabets = Lang::all().filter_map(|lang| CATALOGUE.text(lang, "branch-letters"));
    let mut letters = alphabets.flat_map(|letters| letters.chars().zip('a'..='z'));
    let in_latin =
        letters.find_map(|(letter, latin)| Some(format!("{}{latin}", text.strip_suffix(letter)?)));
    in_latin.as_deref().unwrap_or(text).parse()
}

fn each<T>(items: Vec<T>, action: impl Fn(T) -> Action) -> Vec<Action> {
    items.into_iter().map(action).collect()
}

/// The text before and after the last word such as `on`, so that a name may hold that word.
fn around(text: &str, word: &str) -> (String, String) {
    let words: Vec<&str> = text.split_whitespace().collect();
    let at = words.iter().rposition(|typed| COMMANDS.is(typed, word));
    let (before, after) = at.map_or((&words[..], &[][..]), |at| (&words[..at], &words[at + 1..]));
    (
        before.join(" ").to_lowercase(),
        after.join(" ").to_lowercase(),
    )
}
