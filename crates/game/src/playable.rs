use std::fmt;

use dice::Throw;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    CATALOGUE, Cast, Catalogue, Content, Edit, Game, Lang, Scenario, Seat, Text, UnknownName,
    Violations,
    suggest::{closest, fold},
};

/// A scenario that people and bots can play in a [`Session`](crate::Session): it can be saved, and
/// it speaks in words.
///
/// Whatever is made for a seat gives away nothing that the seat's view hides. Actions and events
/// may come from a damaged file, so no method panics on an index that is out of range. A game
/// that speaks one language may ignore every `lang`.
///
/// `examples/vault.rs` implements it for a game with a secret.
pub trait Playable:
    Scenario
    + for<'a> Game<
        State: Send + Sync,
        Action: Serialize + DeserializeOwned + Send + Sync,
        Event: Serialize + DeserializeOwned + Send + Sync,
        View<'a>: Serialize,
    >
{
    /// The state as a save holds it. It is a stable format, so that `State` is free to change.
    type Snapshot: Serialize + DeserializeOwned;

    /// The keys of the setup that a scenario seldom means to leave as the template's sample.
    const SAMPLE: &'static [&'static str] = &[];

    /// The state, for a save.
    fn snapshot(&self, state: &Self::State) -> Self::Snapshot;

    /// The state from a save, refused if play could not go on from it.
    fn restore(&self, snapshot: Self::Snapshot) -> Result<Self::State, Violations>;

    /// Works out, from the events in a save's log, what its snapshot lacks because an earlier
    /// release wrote it.
    fn migrate(&self, _snapshot: &mut Self::Snapshot, _events: &[&Self::Event]) {}

    /// The players' names, in the order of their seats.
    fn players(&self) -> Vec<String>;

    /// Whether `seat` may know something that is kept from `than`.
    ///
    /// By default the game master does, and the players share all that they know. A game with no
    /// secrets says `false`. Where a player knows more than another, a session never tells the
    /// other of that player's actions or dice, and every message must name its seat.
    fn knows_more(&self, seat: Seat, than: Seat) -> bool {
        seat == Seat::GameMaster && than != Seat::GameMaster
    }

    /// Whether this seat may know whose turn it is. If not, it is told to wait for the game master.
    fn knows_turn(&self, state: &Self::State, seat: Seat) -> bool {
        let _ = (state, seat);
        true
    }

    /// The legal actions worth offering to this seat. An open-ended game lists the usual ones.
    fn choices(&self, state: &Self::State, seat: Seat, lang: Lang) -> Vec<Choice<Self::Action>>;

    /// The table as plain text, within 80 columns where it can be.
    fn draw(&self, view: &Self::View<'_>, lang: Lang) -> String;

    /// An event as plain text; empty if it goes without saying. It hides nothing, so for a player
    /// give it an event that has been through [`reveal`](Game::reveal).
    fn tell(&self, event: &Self::Event, lang: Lang) -> String;

    /// An event with the `rolls` that its reader saw since the event before, so that a check can
    /// show its dice and totals. Secret rolls are missing from them, unless the reader is the game
    /// master. By default it is told [without them](Self::tell).
    fn tell_with_dice(&self, event: &Self::Event, rolls: &[Throw], lang: Lang) -> String {
        let _ = rolls;
        self.tell(event, lang)
    }

    /// Reads one typed command. It reads back whatever [`command`](Game::command) writes for a
    /// choice. By default it knows those commands alone, and any beginning that fits only one.
    fn parse(
        &self,
        state: &Self::State,
        seat: Seat,
        text: &str,
    ) -> Result<Self::Action, NotUnderstood> {
        let mut choices = self.choices(state, seat, Lang::En);
        let commands: Vec<String> = choices.iter().map(|c| self.command(&c.action)).collect();
        let chosen = find_command(&commands, text)?;
        Ok(choices.swap_remove(chosen).action)
    }

    /// Splits a typed line into its commands. By default, semicolons and line breaks part them.
    fn split(&self, line: &str) -> Vec<String> {
        let parts = line.split([';', '\n']).map(str::trim);
        parts
            .filter(|part| !part.is_empty())
            .map(Into::into)
            .collect()
    }

    /// The forms of command, for help. A game whose choices say it all needs none.
    fn usage(&self, lang: Lang) -> Vec<Usage> {
        let _ = lang;
        Vec::new()
    }

    /// What a prompt may complete, besides the commands of the choices and the verbs of the usage.
    fn completions(&self, state: &Self::State, seat: Seat, lang: Lang) -> Vec<String> {
        let _ = (state, seat, lang);
        Vec::new()
    }

    /// The prompt at a terminal.
    fn prompt(&self, view: &Self::View<'_>, lang: Lang) -> String {
        let _ = view;
        format!("{}> ", self.translate(self.title(), lang))
    }

    /// An action as it is typed in a language other than English, if that is not its
    /// [`command`](Game::command). [`parse`](Self::parse) reads it back.
    fn spell(&self, action: &Self::Action, lang: Lang) -> Option<String> {
        let _ = (action, lang);
        None
    }

    /// A refusal in a language other than English.
    fn explain(&self, illegal: &Self::Illegal, lang: Lang) -> String {
        let _ = lang;
        illegal.to_string()
    }

    /// Translates English that is kept as data: the name of a player or a card, an ending, or what
    /// a roll is for. By default it is a [term](Catalogue::term) of the pack's catalogue.
    fn translate(&self, english: &str, lang: Lang) -> String {
        Self::Pack::catalogue().term(english, lang).into()
    }

    /// Who and what is in the game, with the keys that this seat may know. For the game master it
    /// also has the kinds that may be added. By default nothing can be changed in play.
    fn cast(&self, state: &Self::State, seat: Seat) -> Cast {
        let _ = (state, seat);
        Cast::default()
    }

    /// The game and the state after the game master's change to the [`cast`](Self::cast). The events
    /// are those of the new game, and the session checks the state as it would a save's.
    fn recast(
        &self,
        state: &Self::State,
        edit: &mut Edit,
        events: &mut dyn FnMut(Self::Event),
    ) -> Result<(Self, Self::State), Violations> {
        let _ = (state, events);
        Err(Violations::one(edit.kind(), "it cannot be changed in play"))
    }

    /// Odds that this seat could work out from its view, a line each.
    fn hints(&self, state: &Self::State, seat: Seat, lang: Lang) -> Vec<String> {
        let _ = (state, seat, lang);
        Vec::new()
    }
}

/// The place of the command that `text` spells out, or else of the only one that it begins.
fn find_command(commands: &[String], text: &str) -> Result<usize, NotUnderstood> {
    let typed = fold(text);
    let begun: Vec<usize> = (0..commands.len())
        .filter(|&index| !typed.is_empty() && fold(&commands[index]).starts_with(&typed))
        .collect();
    let whole = begun.iter().find(|&&index| fold(&commands[index]) == typed);
    match (whole, begun.as_slice()) {
        (Some(&index), _) | (None, &[index]) => Ok(index),
        _ => {
            let known = commands.iter().map(String::as_str);
            Err(NotUnderstood::unknown("choice", text, known))
        }
    }
}

/// An action on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<A> {
    /// The action.
    pub action: A,
    /// What it would do or need, in a few words.
    pub note: String,
}

impl<A> Choice<A> {
    /// An action with its note.
    pub fn new(action: A, note: impl Into<String>) -> Self {
        let note = note.into();
        Self { action, note }
    }
}

/// One form of command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Usage {
    /// Its verb, then what follows in capitals: `use APP on TARGET`.
    pub form: String,
    /// What it does.
    pub about: String,
    /// Whether only the game master may give it.
    pub game_master: bool,
}

impl Usage {
    /// A form of command, and what it does.
    pub fn new(form: impl Into<String>, about: impl Into<String>) -> Self {
        let (form, about) = (form.into(), about.into());
        Self {
            form,
            about,
            game_master: false,
        }
    }

    /// A form of command that only the game master may give.
    pub fn for_game_master(form: impl Into<String>, about: impl Into<String>) -> Self {
        Self {
            game_master: true,
            ..Self::new(form, about)
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = if self.game_master {
            " (game master)"
        } else {
            ""
        };
        write!(f, "{}{whose}: {}", self.form, self.about)
    }
}

/// Text that is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(&CATALOGUE, Lang::En))]
pub struct NotUnderstood(Box<Cause>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Told(Text),
    /// A word that is unknown, and the key of the sentence that says so.
    Unknown(&'static str, UnknownName),
}

impl NotUnderstood {
    /// An error with this message, in every language.
    pub fn new(message: impl ToString) -> Self {
        Self(Cause::Told(message.to_string().as_str().into()).into())
    }

    /// An error with the message that a function gives for each language.
    pub fn in_each_language(message: &dyn Fn(Lang) -> String) -> Self {
        Self(Cause::Told(Text::in_each_language(message)).into())
    }

    /// Says that `typed` is no `kind` (a command, a target…), and suggests the nearest known one.
    pub fn unknown<'a>(kind: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let unknown = UnknownName::new(kind, typed.trim(), closest(typed, known));
        Self(Cause::Unknown("there-is-no", unknown).into())
    }

    /// Its message in this language, by the catalogue of the game that it comes from.
    pub fn in_words(&self, catalogue: &Catalogue, lang: Lang) -> String {
        match &*self.0 {
            Cause::Told(text) => text.get(lang).into(),
            Cause::Unknown(key, unknown) => unknown.say(key, catalogue, lang),
        }
    }
}

impl From<UnknownName> for NotUnderstood {
    fn from(unknown: UnknownName) -> Self {
        Self(Cause::Unknown("nothing-is-called", unknown).into())
    }
}
