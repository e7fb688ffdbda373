//! A session as a dialogue of typed lines, for a terminal, a web page or a pipe.

mod bot;
mod cue;
mod line;
mod person;
mod seating;
mod showing;

use std::collections::BTreeMap;

pub use self::cue::Cue;
use self::{
    line::{Line, OWN_COMMANDS},
    seating::Handover,
};
use crate::{AnySession, Ask, Lang, Message, Reply, Seat};

/// Who is in front of a [`Console`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// People who share a screen. Play pauses when it passes between seats with secrets.
    People,
    /// Lines that were written beforehand. They need not answer a pause.
    Script,
    /// A program, which gets one [`Cue::Reply`] for each line.
    Bot,
}

/// A session of any game, driven by typed lines.
///
/// It reads choices by number, faces, the game's commands and its own (`hint`, `undo`, `as` and so
/// on), and answers in [`Cue`]s. The host only reads lines and shows cues. Unless it is told to
/// [sit](Self::sit) in one seat, it follows the turn, and pauses to hand the screen over wherever
/// one seat knows more than the other.
///
/// # Example: play a game from typed lines
///
/// ```
/// # #[path = "../../examples/vault.rs"] mod vault;
/// # use vault::Vault;
/// use coldroll_game::{Audience, Console, Cue, prelude::*};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let session = Session::start(Vault::from_text("")?, Source::RealDice)?;
/// let mut console = Console::new(Box::new(session), Audience::People, Lang::En);
/// console.begin(Vault::ABOUT);
///
/// assert_eq!(console.prompt(), "Pass the screen to the game master, then press Enter> ");
/// console.enter("");
/// assert_eq!(console.prompt(), "roll d6 for the code> ");
/// assert!(console.enter("4").contains(&Cue::Roll("d6 for the code: 4".into())));
///
/// let cues = console.enter("");
/// assert_eq!(cues[..2], [Cue::Clear, Cue::Picture("A locked vault.".into())]);
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Console {
    session: Box<dyn AnySession>,
    audience: Audience,
    lang: Lang,
    /// The seat that has the screen.
    seat: Seat,
    /// Whether that seat was asked for, and so keeps the screen whoever's turn it is.
    is_fixed: bool,
    handover: Option<Handover>,
    /// For each seat, how many steps it has been told.
    told: BTreeMap<Seat, usize>,
    is_seed_shown: bool,
    /// The answer so far.
    cues: Vec<Cue>,
}

impl Console {
    /// A console that follows the turn, in this language.
    pub fn new(session: Box<dyn AnySession>, audience: Audience, lang: Lang) -> Self {
        let seats = session.seats();
        Self {
            audience,
            lang,
            seat: seats[0],
            is_fixed: false,
            handover: None,
            told: seats.iter().map(|&seat| (seat, 0)).collect(),
            is_seed_shown: false,
            cues: Vec::new(),
            session,
        }
    }

    /// The session, to be saved.
    pub fn session(&mut self) -> &mut dyn AnySession {
        &mut *self.session
    }

    /// Opens a new game: its title, all that has happened, and the table.
    pub fn begin(&mut self, title: &str) -> Vec<Cue> {
        self.open(title, Ask::Log)
    }

    /// Opens a game that was saved: its title and the table.
    pub fn resume(&mut self, title: &str) -> Vec<Cue> {
        let steps = self.session.steps();
        self.told.values_mut().for_each(|told| *told = steps);
        self.open(title, Ask::Look)
    }

    /// Tells the whole game and shows the table, for a reader who will not play on.
    pub fn recap(&mut self) -> Vec<Cue> {
        let reply = self.ask_unprompted(Ask::Log);
        if self.audience == Audience::Bot {
            return vec![Cue::Reply(reply.into())];
        }
        self.show_steps(&reply.steps, true);
        self.show_picture(&reply);
        self.show_ending(&reply);
        std::mem::take(&mut self.cues)
    }

    /// Answers a typed line.
    pub fn enter(&mut self, text: &str) -> Vec<Cue> {
        match (Line::read(text), self.audience) {
            (Line::Quit, _) => self.cues.push(Cue::Quit),
            (line, Audience::Bot) => self.answer_bot(line, text),
            (line, _) => self.answer_person(line),
        }
        std::mem::take(&mut self.cues)
    }

    /// Whether a line calls for the whole table, in a host that otherwise shows only what changed.
    pub fn wants_whole_table(text: &str) -> bool {
        matches!(
            Line::read(text),
            Line::Ask(Ask::Look | Ask::Undo) | Line::Sit(_)
        )
    }

    /// What to show where the next line is typed.
    pub fn prompt(&self) -> String {
        match &self.handover {
            Some(handover) => handover.prompt(self.lang),
            None => self.session.prompt(self.seat, self.lang),
        }
    }

    /// The language that it speaks. It reads commands in any.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// The commands and names that the next line may be completed to.
    pub fn completions(&self) -> Vec<String> {
        let mut words = match self.handover {
            Some(_) => Vec::new(),
            None => self.session.completions(self.seat, self.lang),
        };
        let usage = OWN_COMMANDS.usage(self.lang);
        let verbs = usage.iter().filter_map(|it| it.form.split(' ').next());
        let is_refused = |verb| {
            self.is_between_hands() && matches!(Line::read(verb), Line::Ask(_) | Line::Cast(_))
        };
        words.extend(verbs.filter(|verb| !is_refused(verb)).map(Into::into));
        words.sort();
        words.dedup();
        words
    }

    fn open(&mut self, title: &str, ask: Ask) -> Vec<Cue> {
        if self.audience == Audience::Bot {
            return vec![Cue::Reply(self.ask_unprompted(ask).into())];
        }
        self.find_first_reader();
        self.show_welcome(title);
        if ask == Ask::Log {
            self.show_sample();
        }
        if self.handover.is_none() {
            self.catch_up();
            self.show_table();
        }
        std::mem::take(&mut self.cues)
    }

    fn send(&mut self, mut message: Message) -> Reply {
        message.lang = message.lang.or(Some(self.lang));
        self.session.send(&message)
    }
}
