//! A session with its game's types hidden behind words and JSON.

use std::{any::Any, fmt::Debug, sync::Arc};

use super::{
    Divergence, Entered, IllegalAction, Message, Offered, Reply, Session, SessionError, Source,
    Standing, ToldStep, Undone,
    engine::Engine,
    improvising::with_words,
    protocol::{to_json, to_text},
};
use crate::{Cast, Content, Lang, Listing, NotUnderstood, Playable, Seat, Tables, Usage};

mod sealed {
    pub trait Sealed {}
}

impl<G: Playable> sealed::Sealed for Session<G> {}

/// A [`Session`] of any game, as `Box<dyn AnySession>`, for a bot or a terminal that runs several.
///
/// Actions, views and events are JSON, and go through [`send`](Self::send). The host decides who may
/// speak for which seat: a message can ask for the game master's view.
///
/// # Example: run any game from a chat
///
/// ```
/// # #[path = "../../examples/vault.rs"] mod vault;
/// # use vault::Vault;
/// use coldroll_game::prelude::*;
///
/// fn answer(session: &mut dyn AnySession, seat: Seat, line: &str) -> String {
///     let entered = session.enter(seat, line);
///     let told = session.told(entered.since, seat, Lang::En);
///     let mut text: String = told.iter().map(ToString::to_string).collect();
///     text.extend(entered.refusal.map(|refusal| format!("{refusal}\n")));
///     text + &session.draw(seat, Lang::En)
/// }
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let vault = Vault::from_text("hears_on = 13")?;
/// let mut session: Box<dyn AnySession> = Box::new(Session::start(vault, Source::Seed(7))?);
/// assert!(answer(&mut *session, Seat::FIRST, "try 6").ends_with("Quiet.\nA locked vault."));
/// assert_eq!(session.undo_as(Seat::FIRST)?.command.unwrap(), "try 6");
/// # Ok(()) }
/// ```
pub trait AnySession: Any + Debug + Send + Sync + sealed::Sealed {
    /// The scenario's name.
    fn scenario(&self) -> &'static str;

    /// The cards of this game's own pack.
    fn cards(&self, lang: Lang) -> Vec<Listing>;

    /// The players' names, in the order of their seats. A player may not know of all the others.
    fn players(&self) -> Vec<String>;

    /// See [`Session::seats`].
    fn seats(&self) -> Vec<Seat>;

    /// See [`Playable::knows_more`].
    fn knows_more(&self, seat: Seat, than: Seat) -> bool;

    /// See [`Session::source`].
    fn source(&self) -> Source;

    /// Answers a message. A refusal is part of the reply, and changes nothing.
    fn send(&mut self, message: &Message) -> Reply;

    /// Reads a message from a line of JSON, or gives the reply that refuses it.
    fn read(&self, line: &str) -> Result<Message, Box<Reply>>;

    /// Answers a line of JSON with a line of JSON.
    fn send_json(&mut self, line: &str) -> String;

    /// See [`Session::enter`].
    fn enter(&mut self, seat: Seat, line: &str) -> Entered<IllegalAction>;

    /// Takes back the last action, and says what it was.
    ///
    /// # Errors
    ///
    /// Those of [`Session::undo_as`].
    fn undo_as(&mut self, seat: Seat) -> Result<Undone, SessionError<IllegalAction>>;

    /// See [`Session::steps`].
    fn steps(&self) -> usize;

    /// See [`Session::told`]. It tells the other seats what a message set off.
    fn told(&self, since: usize, seat: Seat, lang: Lang) -> Vec<ToldStep>;

    /// See [`Session::draw`].
    fn draw(&self, seat: Seat, lang: Lang) -> String;

    /// See [`Session::choices`].
    fn choices(&self, seat: Seat, lang: Lang) -> Vec<Offered>;

    /// See [`Session::hints`].
    fn hints(&self, seat: Seat, lang: Lang) -> Vec<String>;

    /// See [`Session::standing`].
    fn standing(&self, seat: Seat) -> Standing;

    /// See [`Session::awaited`].
    fn awaited(&self) -> Option<Seat>;

    /// Splits a typed line into its commands.
    fn split(&self, line: &str) -> Vec<String>;

    /// See [`Session::usage`].
    fn usage(&self) -> Vec<Usage>;

    /// See [`Session::usage_in`].
    fn usage_in(&self, lang: Lang) -> Vec<Usage>;

    /// What a prompt may complete for this seat.
    fn completions(&self, seat: Seat, lang: Lang) -> Vec<String>;

    /// This seat's prompt at a terminal, which asks for a real die if one is wanted of it.
    fn prompt(&self, seat: Seat, lang: Lang) -> String;

    /// Translates English that the game keeps as data: a name, an ending, a title or a warning.
    fn translate(&self, english: &str, lang: Lang) -> String;

    /// See [`Session::set_tables`].
    fn set_tables(&mut self, tables: Arc<dyn Tables>);

    /// See [`Session::cast`].
    fn cast(&self, seat: Seat, lang: Lang) -> Cast;

    /// The cast as rows of a name and what it is, or with a name, of that one's keys and values.
    ///
    /// # Errors
    ///
    /// If the seat knows of nothing, and of no kind, that has the name.
    fn describe(
        &self,
        seat: Seat,
        name: &str,
        lang: Lang,
    ) -> Result<Vec<[String; 2]>, NotUnderstood>;

    /// The keys of the [sample](Playable::SAMPLE) that this game has left as they are.
    fn sample_keys(&self) -> Vec<&'static str>;

    /// See [`Session::save`].
    fn save(&self) -> String;

    /// See [`Session::save_changes`].
    fn save_changes(&mut self) -> Option<String>;

    /// See [`Session::keep_last`].
    ///
    /// # Errors
    ///
    /// If the steps to be forgotten no longer replay. Keeping none never fails.
    fn keep_last(&mut self, steps: usize) -> Result<(), Divergence>;

    /// See [`Session::replay`].
    fn replay(&self) -> Result<(), Divergence>;
}

impl<G: Playable> AnySession for Session<G> {
    fn scenario(&self) -> &'static str {
        G::NAME
    }

    fn cards(&self, lang: Lang) -> Vec<Listing> {
        self.game().pack().listings(lang)
    }

    fn players(&self) -> Vec<String> {
        self.game.players()
    }

    fn seats(&self) -> Vec<Seat> {
        self.seats()
    }

    fn knows_more(&self, seat: Seat, than: Seat) -> bool {
        self.engine().knows_more(seat, than)
    }

    fn source(&self) -> Source {
        self.source()
    }

    fn send(&mut self, message: &Message) -> Reply {
        <dyn Engine>::send(self, message)
    }

    fn read(&self, line: &str) -> Result<Message, Box<Reply>> {
        self.engine().read(line)
    }

    fn send_json(&mut self, line: &str) -> String {
        answer_in_json(self, line)
    }

    fn enter(&mut self, seat: Seat, line: &str) -> Entered<IllegalAction> {
        Engine::enter(self, seat, line)
    }

    fn undo_as(&mut self, seat: Seat) -> Result<Undone, SessionError<IllegalAction>> {
        <dyn Engine>::undo_for(self, seat, seat, Lang::En)
    }

    fn steps(&self) -> usize {
        self.steps()
    }

    fn told(&self, since: usize, seat: Seat, lang: Lang) -> Vec<ToldStep> {
        self.told(since, seat, lang)
    }

    fn draw(&self, seat: Seat, lang: Lang) -> String {
        self.draw(seat, lang)
    }

    fn choices(&self, seat: Seat, lang: Lang) -> Vec<Offered> {
        self.engine().choices(seat, lang)
    }

    fn hints(&self, seat: Seat, lang: Lang) -> Vec<String> {
        self.hints(seat, lang)
    }

    fn standing(&self, seat: Seat) -> Standing {
        self.standing(seat)
    }

    fn awaited(&self) -> Option<Seat> {
        self.awaited()
    }

    fn split(&self, line: &str) -> Vec<String> {
        self.split(line)
    }

    fn usage(&self) -> Vec<Usage> {
        self.usage()
    }

    fn usage_in(&self, lang: Lang) -> Vec<Usage> {
        self.usage_in(lang)
    }

    fn translate(&self, english: &str, lang: Lang) -> String {
        self.engine().translate_phrase(english, lang)
    }

    fn completions(&self, seat: Seat, lang: Lang) -> Vec<String> {
        let Some(state) = self.state_to_choose_in(seat) else {
            return Vec::new();
        };
        let mut words = self.game.completions(state, seat, lang);
        words.extend(with_words(&self.game, |it| {
            self.cast(seat, lang).completions(it, lang)
        }));
        with_commands(words, self, seat, lang)
    }

    fn prompt(&self, seat: Seat, lang: Lang) -> String {
        if let Standing::Dice(wanted) = self.standing(seat) {
            return wanted.ask(&self.engine().tell_roll(&wanted.roll, lang), lang) + "> ";
        }
        let view = self.seated_view(seat);
        view.map_or_else(|| "> ".into(), |view| self.game.prompt(&view, lang))
    }

    fn set_tables(&mut self, tables: Arc<dyn Tables>) {
        self.set_tables(tables);
    }

    fn cast(&self, seat: Seat, lang: Lang) -> Cast {
        self.cast(seat, lang)
    }

    fn describe(
        &self,
        seat: Seat,
        name: &str,
        lang: Lang,
    ) -> Result<Vec<[String; 2]>, NotUnderstood> {
        with_words(&self.game, |words| {
            self.cast(seat, lang).rows(name, words, lang)
        })
    }

    fn sample_keys(&self) -> Vec<&'static str> {
        if G::SAMPLE.is_empty() {
            return Vec::new();
        }
        let (setup, sample) = (to_json(self.game.setup()), to_json(&G::Setup::default()));
        let keys = G::SAMPLE.iter().copied();
        keys.filter(|key| setup[key] == sample[key]).collect()
    }

    fn save(&self) -> String {
        self.save()
    }

    fn save_changes(&mut self) -> Option<String> {
        self.save_changes()
    }

    fn keep_last(&mut self, steps: usize) -> Result<(), Divergence> {
        self.keep_last(steps)
    }

    fn replay(&self) -> Result<(), Divergence> {
        self.replay()
    }
}

fn answer_in_json(session: &mut dyn AnySession, line: &str) -> String {
    let reply = match session.read(line) {
        Ok(message) => session.send(&message),
        Err(refusal) => *refusal,
    };
    to_text(&reply)
}

/// A game's own words, with the commands of a seat's choices and the verbs of the usage.
fn with_commands(
    mut words: Vec<String>,
    session: &dyn AnySession,
    seat: Seat,
    lang: Lang,
) -> Vec<String> {
    let choices = session.choices(seat, lang);
    words.extend(choices.into_iter().map(|choice| choice.command));
    for usage in session.usage_in(lang) {
        let verb = usage.form.split_whitespace().next();
        words.extend(
            verb.filter(|it| !it.starts_with(char::is_uppercase))
                .map(Into::into),
        );
    }
    words.sort();
    words.dedup();
    words
}
