//! Reading and writing the typed commands that improvise.

use super::{
    Cast, Improvisation, Thing, Vocabulary,
    cast::HIDDEN,
    keys::{QUOTES, is_operator, quoted, straightened, tokens, unquoted},
};
use crate::{
    CATALOGUE, Lang, NotUnderstood, Usage,
    authoring::{Commands, Parsed, Words},
    not_understood, say,
};

static COMMANDS: Commands = Commands::new(&CATALOGUE, "improvise-");

/// The keys that harm comes off, each with the key of its most.
const POINTS: [(&str, &str); 2] = [("hp", "max_hp"), ("rez", "max_rez")];

/// The first word of a text, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The English verb of a command that improvises. It is never cut short, so that it takes no
/// abbreviation from a game.
pub(crate) fn verb_of(text: &str) -> Option<&'static str> {
    COMMANDS.meaning(first_word(text).0)
}

/// Splits typed text into commands. A note runs to the end of its line, and another improvisation to
/// a semicolon that is not in quotes. The game splits the rest.
pub(crate) fn split_commands(text: &str, split: &dyn Fn(&str) -> Vec<String>) -> Vec<String> {
    let (mut commands, mut rest) = (Vec::new(), text);
    loop {
        let starts = rest.match_indices(ends_command(true)).map(|(at, _)| at + 1);
        let ours = |at: usize| Some((at, verb_of(&rest[at..])?));
        let Some((start, verb)) = std::iter::once(0).chain(starts).find_map(ours) else {
            commands.extend(split(rest));
            return commands;
        };
        commands.extend(split(&rest[..start]));
        let (line, ends) = (rest[start..].trim_start(), ends_command(verb != "note"));
        let (command, after) = line.split_once(ends).unwrap_or((line, ""));
        commands.push(command.trim_end().into());
        rest = after;
    }
}

/// A test of each character in turn, for the end of a line or else a semicolon outside quotes.
fn ends_command(at_semicolon: bool) -> impl FnMut(char) -> bool {
    let mut is_quoted = false;
    move |c| {
        is_quoted = c != '\n' && is_quoted != QUOTES.contains(&c);
        c == '\n' || (c == ';' && at_semicolon && !is_quoted)
    }
}

/// Says how a command with this verb goes.
fn misuse(verb: &str) -> NotUnderstood {
    NotUnderstood::in_each_language(&|lang| {
        let rows = COMMANDS.usage(lang).into_iter();
        let forms = rows.filter(|row| verb_of(&row.form) == Some(verb));
        let forms: Vec<String> = forms.map(|row| format!("`{}`", row.form)).collect();
        say!(lang, "type-it-so", forms = forms.join(", "))
    })
}

impl Cast {
    /// The commands that make sense in a game with this cast.
    pub(crate) fn usage(&self, lang: Lang) -> Vec<Usage> {
        let has_points = |it: &Thing| POINTS.iter().any(|(key, _)| it.key(key).is_some());
        let mut rows = COMMANDS.usage(lang);
        rows.retain(|row| match verb_of(&row.form) {
            Some("harm" | "heal") => self.things.iter().any(has_points),
            _ => !row.game_master || !self.kinds.is_empty(),
        });
        rows
    }

    /// The beginnings of the commands that name a kind, a thing or a table.
    pub(crate) fn completions(&self, words: Vocabulary<'_>, lang: Lang) -> Vec<String> {
        let spell = |template, name: &str| COMMANDS.spell(lang, template, &[&name]);
        let mut all: Vec<String> = self
            .tables
            .iter()
            .map(|it| spell("roll on {}", it))
            .collect();
        all.extend(
            self.kinds
                .iter()
                .map(|it| spell("add {}", &words.label(&it.kind, lang))),
        );
        for thing in self.things.iter().filter(|_| !self.kinds.is_empty()) {
            let name = match lang {
                Lang::En => thing.name.clone(),
                _ => words.title(&thing.kind, &thing.title, lang),
            };
            all.extend([spell("set {}", &name), spell("remove {}", &name)]);
            if thing.key(HIDDEN).is_some() {
                all.extend([spell("hide {}", &name), spell("reveal {}", &name)]);
            }
        }
        all
    }
}

impl Vocabulary<'_> {
    /// Reads a command. `cast` is the game master's, and is `None` for a player.
    pub fn parse(self, text: &str, cast: Option<&Cast>) -> Parsed<Improvisation> {
        let (verb, rest) = (verb_of(text).unwrap_or_default(), first_word(text).1);
        let plain = straightened(rest);
        match (verb, cast) {
            ("roll" | "show" | "note", _) => aside(verb, rest).ok_or_else(|| misuse(verb)),
            (_, None) => Err(not_understood!("game-master-only")),
            ("add", Some(cast)) => self.addition(cast, &tokens(&plain)),
            (_, Some(_)) if rest.is_empty() => Err(misuse(verb)),
            (_, Some(cast)) => self.change(verb, cast, &tokens(&plain)),
        }
    }

    fn addition(self, cast: &Cast, tokens: &[&str]) -> Parsed<Improvisation> {
        let (typed, rest) = tokens.split_first().unwrap_or((&"", &[]));
        let kind = self.find_kind(cast, typed)?;
        let (name, keys) = rest.split_at(self.before_key(kind, rest, true));
        Ok(Improvisation::Add {
            kind: kind.kind.clone(),
            name: unquoted(&name.join(" ")),
            keys: self.read_keys(kind, keys)?,
        })
    }

    fn change(self, verb: &str, cast: &Cast, tokens: &[&str]) -> Parsed<Improvisation> {
        let (thing, rest) = self.subject(cast, tokens)?;
        let name = thing.name.clone();
        let is_ambiguous = self.find(cast, None, &name).is_err();
        let kind = is_ambiguous.then(|| thing.kind.clone());
        let key = rest.first().map(|key| (*key).to_owned());
        Ok(match (verb, rest) {
            ("remove", []) => Improvisation::Remove { kind, name },
            ("hide", [] | [_]) => Improvisation::Hide { kind, name, key },
            ("reveal", [] | [_]) => Improvisation::Reveal { kind, name, key },
            ("set", [_, ..]) => {
                let keys = self.read_keys(thing, rest)?;
                Improvisation::Set { kind, name, keys }
            }
            ("harm" | "heal", [amount]) => {
                let amount = i64::from(amount.parse::<u32>().map_err(|_| misuse(verb))?);
                let number = |key| thing.value(key)?.as_i64();
                let points = |&(key, most)| Some((key, number(key)?, number(most)?));
                let (key, now, most) = POINTS
                    .iter()
                    .find_map(points)
                    .ok_or_else(|| not_understood!("cannot-be-harmed", name))?;
                let after = if verb == "harm" {
                    now - amount
                } else {
                    now + amount
                };
                let keys = [(key.into(), after.min(most.max(now)).max(0).into())].into();
                Improvisation::Set { kind, name, keys }
            }
            _ => return Err(misuse(verb)),
        })
    }

    /// The thing that the longest run of leading words names, perhaps after its kind, and the rest.
    fn subject<'c, 't>(
        self,
        cast: &'c Cast,
        tokens: &'t [&'t str],
    ) -> Parsed<(&'c Thing, &'t [&'t str])> {
        let operator = tokens.iter().position(|it| is_operator(it));
        let most = operator.map_or(tokens.len(), |at| at.saturating_sub(1));
        let most = most.clamp(1, Words::LONGEST_NAME);
        let find = |length: usize| {
            let name = |words: &[&str]| unquoted(&words.join(" "));
            let whole = self.find(cast, None, &name(&tokens[..length]));
            let thing = whole.or_else(|error| {
                let after_kind = self.find(cast, Some(tokens[0]), &name(&tokens[1..length]));
                after_kind.map_err(|_| error)
            })?;
            Ok((thing, &tokens[length..]))
        };
        // With no operator to mark the end of the name, the first word is the likeliest to be it.
        let likeliest = if operator.is_some() { most } else { 1 };
        let found = (1..=most).rev().find_map(|length| find(length).ok());
        found.map_or_else(|| find(likeliest), Ok)
    }

    /// The command that reads back as this improvisation.
    pub fn spell(self, improvisation: &Improvisation, lang: Lang) -> String {
        use Improvisation::*;
        let label = |word: &Option<String>| word.as_ref().map(|it| self.label(it, lang));
        let said = |aloud: bool| aloud.then(|| COMMANDS.word(lang, "aloud").to_owned());
        let (verb, before, subject, after) = match improvisation {
            Add { kind, name, keys } => {
                let name = if name.is_empty() {
                    String::new()
                } else {
                    quoted(name)
                };
                (
                    "add",
                    Some(self.label(kind, lang)),
                    name,
                    Some(self.spell_keys(keys, lang)),
                )
            }
            Set { kind, name, keys } => (
                "set",
                label(kind),
                quoted(name),
                Some(self.spell_keys(keys, lang)),
            ),
            Remove { kind, name } => ("remove", label(kind), quoted(name), None),
            Hide { kind, name, key } => ("hide", label(kind), quoted(name), label(key)),
            Reveal { kind, name, key } => ("reveal", label(kind), quoted(name), label(key)),
            Roll { dice, aloud } => ("roll", said(*aloud), dice.clone(), None),
            Table { table, aloud } => (
                "roll",
                said(*aloud),
                say!(lang, "word-roll-on"),
                Some(table.clone()),
            ),
            Show { name, aloud } => ("show", said(*aloud), name.clone(), None),
            Note { text, aloud } => ("note", said(*aloud), text.clone(), None),
        };
        let parts = [
            Some(COMMANDS.spell(lang, verb, &[])),
            before,
            Some(subject),
            after,
        ];
        let parts = parts.iter().flatten().map(|part| part.trim());
        parts
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// A roll, a card to show or a note, unless its text is missing.
fn aside(verb: &str, text: &str) -> Option<Improvisation> {
    let after = |keyword, text| {
        let (word, rest) = first_word(text);
        COMMANDS.is(word, keyword).then_some(rest)
    };
    let aloud = after("aloud", text).is_some();
    let text = after("aloud", text).unwrap_or(text);
    let table = after("on", text).or(after("roll-on", text));
    let text = match verb {
        "roll" => table.unwrap_or(text).to_owned(),
        _ => text.to_owned(),
    };
    (!text.is_empty()).then(|| match (verb, table) {
        ("roll", Some(_)) => Improvisation::Table {
            table: unquoted(&text),
            aloud,
        },
        ("roll", None) => Improvisation::Roll { dice: text, aloud },
        ("show", _) => Improvisation::Show {
            name: unquoted(&text),
            aloud,
        },
        _ => Improvisation::Note { text, aloud },
    })
}
