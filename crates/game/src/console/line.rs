//! What a typed line asks for.

use crate::{
    Ask, CATALOGUE, Lang, Message, Reply, Source, Standing, authoring::Commands,
    improvise::verb_of, say,
};

/// The commands that a console answers itself, in every game.
pub(super) static OWN_COMMANDS: Commands = Commands::new(&CATALOGUE, "console-");

#[derive(Clone, Copy, Debug)]
pub(super) enum Line<'a> {
    Blank,
    Quit,
    Help,
    Ask(Ask),
    Sit(&'a str),
    /// The cast, or the keys of what has this name.
    Cast(&'a str),
    Write(&'a str),
    Json(&'a str),
    /// Faces, the number of a choice, or the game's own commands.
    Play(&'a str),
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
        match (OWN_COMMANDS.meaning(verb).unwrap_or_default(), rest.trim()) {
            _ if text.is_empty() => Self::Blank,
            ("quit", "") => Self::Quit,
            ("help", _) => Self::Help,
            ("hint", "") => Self::Ask(Ask::Hint),
            ("undo", "") => Self::Ask(Ask::Undo),
            ("look", "") => Self::Ask(Ask::Look),
            ("log", "") => Self::Ask(Ask::Log),
            ("cast", name) => Self::Cast(name),
            ("as", seat) => Self::Sit(seat),
            ("write", file) if !file.is_empty() => Self::Write(file),
            _ if text.starts_with('{') => Self::Json(text),
            _ => Self::Play(text),
        }
    }
}

impl Message {
    /// What a person means by a line of chat: `hint`, `undo`, `look`, `log` or `cast`, in any
    /// language; the faces of real dice, if it is only numbers; or else the game's own commands.
    ///
    /// No line can name its own seat, so with [`by`](Self::by) it is safe to take from anyone.
    ///
    /// # Example: read what a player typed
    ///
    /// ```
    /// use coldroll_game::{Ask, Message};
    ///
    /// assert_eq!(Message::typed("Undo"), Message::ask(Ask::Undo));
    /// assert_eq!(Message::typed("6, 2 3"), Message::faces([6, 2, 3]));
    /// assert_eq!(Message::typed("push; save"), Message::enter("push; save"));
    /// ```
    pub fn typed(line: &str) -> Self {
        match Line::read(line) {
            Line::Blank => Self::ask(Ask::Look),
            Line::Ask(ask) => Self::ask(ask),
            Line::Cast(_) => Self::ask(Ask::Cast),
            Line::Play(text) => read_faces(text, Lang::En).unwrap_or_else(|_| Self::enter(text)),
            _ => Self::enter(line),
        }
    }
}

/// The message for a line of play. A number is a face or a choice, by what the seat sees `now`.
pub(super) fn read_play(
    text: &str,
    now: &Reply,
    source: Source,
    lang: Lang,
) -> Result<Message, String> {
    let is_number = text.chars().all(|c| c.is_ascii_digit());
    match now.status {
        Standing::Dice(_) if verb_of(text).is_some() => Ok(Message::enter(text)),
        Standing::Dice(_) => read_faces(text, lang),
        // It is meant for someone else's die, and the session will say so.
        Standing::Turn(_) if is_number && now.choices.is_empty() && source == Source::RealDice => {
            read_faces(text, lang)
        }
        _ if is_number => read_choice(text, now, lang),
        _ => Ok(Message::enter(text)),
    }
}

fn read_faces(text: &str, lang: Lang) -> Result<Message, String> {
    let words = text.split([' ', ',', '\t']).filter(|word| !word.is_empty());
    let faces = words.map(|word| word.parse().map_err(|_| say!(lang, "not-a-face", word)));
    faces.collect::<Result<Vec<u32>, _>>().map(Message::faces)
}

fn read_choice(number: &str, now: &Reply, lang: Lang) -> Result<Message, String> {
    let index = number.parse().ok().and_then(|n: usize| n.checked_sub(1));
    match (
        index.and_then(|index| now.choices.get(index)),
        now.choices.len(),
    ) {
        (Some(choice), _) => Ok(Message {
            act: Some(choice.action.clone()),
            ..Message::default()
        }),
        (None, 0) => Err(say!(lang, "nothing-to-choose")),
        (None, most) => Err(say!(lang, "no-such-choice", number, most)),
    }
}
