//! Reading typed commands.

use std::str::FromStr;

use coldroll_game::{
    Cards, NotUnderstood,
    authoring::{Commands, Parsed, Words, joined},
    not_understood,
};

use crate::{
    Action, CATALOGUE,
    rules::Referee,
    software::{CLOSING, DOUBLE_QUOTES, OPENING, is_gap, is_quote, words},
};

pub(super) static COMMANDS: Commands = Commands::new(&CATALOGUE, "command-");

/// SH-17: reads commands as people type them, apart by semicolons or new lines, in any letter case,
/// with or without brackets and quotes. A mistyped one gets a suggestion.
///
/// # Example: read a line of commands
///
/// ```
/// use stream_hack::{Action, parse_commands};
///
/// assert_eq!(parse_commands("LOG_DUMP(); strm_close")?, [Action::Dump, Action::Close]);
/// # Ok::<(), stream_hack::game::NotUnderstood>(())
/// ```
pub fn parse_commands(text: &str) -> Result<Vec<Action>, NotUnderstood> {
    split(text).into_iter().map(parse).collect()
}

impl FromStr for Action {
    type Err = NotUnderstood;

    fn from_str(text: &str) -> Parsed<Self> {
        match split(text)[..] {
            [] => parse(""),
            [command] => parse(command),
            _ => Err(not_understood!("one-command")),
        }
    }
}

impl Referee<'_> {
    /// Reads a command, in which the sample scene's targets and software may be in any language.
    pub fn parse(self, text: &str) -> Parsed<Action> {
        let mut action = text.parse()?;
        let is_target = |name: &str| self.roster.targets.index_of(name).is_ok();
        match &mut action {
            Action::Open {
                target: Some(target),
                ..
            }
            | Action::Switch { target }
            | Action::Infect { target }
            | Action::Hardline { target, .. }
            | Action::Record { target, .. }
                if !is_target(target) =>
            {
                if let Some(english) = CATALOGUE.original(target).filter(|it| is_target(it)) {
                    *target = english.into();
                }
            }
            Action::Inject { software } if !self.state.prepared.contains(software) => {
                let english = CATALOGUE.original(&software.to_string());
                let mut prepared = self.state.prepared.iter();
                if let Some(same) = prepared.find(|it| Some(&*it.to_string()) == english) {
                    software.clone_from(same);
                }
            }
            _ => {}
        }
        Ok(action)
    }
}

fn parse(command: &str) -> Parsed<Action> {
    // A command that follows a bracket with no semicolon must not be injected as words.
    let after_bracket = command
        .split_once(CLOSING)
        .and_then(|it| words(it.1).next());
    let target = |words: &mut Words| words.phrase("a target", &[]);
    let software = |words: &mut Words| words.rest().parse();
    COMMANDS.read(words(command), |words| {
        Ok(match (words.verb(), after_bracket) {
            ("record", _) => record(words, command)?,
            ("strm_open", word) if word.is_none_or(|word| COMMANDS.is(word, "roll")) => {
                open(words)?
            }
            (_, Some(word)) => return Err(words.stray(word)),
            ("trap", _) => Action::Trap,
            ("log_dump", _) => Action::Dump,
            ("log_kill", _) => Action::Kill,
            ("strm_inject", _) => software(words).map(|software| Action::Inject { software })?,
            ("strm_close", _) => Action::Close,
            ("strm_terminate", _) => Action::Terminate,
            ("switch", _) => target(words).map(|target| Action::Switch { target })?,
            ("infect", _) => target(words).map(|target| Action::Infect { target })?,
            ("prepare", _) => software(words).map(|software| Action::Prepare { software })?,
            (verb, _) => Action::Hardline {
                target: target(words)?,
                connected: verb == "hardline",
            },
        })
    })
}

fn open(words: &mut Words) -> Parsed<Action> {
    // A target may have `roll` in its name, so only `roll` before a number begins the total.
    let is_number = |word: &str| {
        word.trim_start_matches(['-', '+'])
            .starts_with(char::is_numeric)
    };
    let is_total = |pair: &[&str]| COMMANDS.is(pair[0], "roll") && is_number(pair[1]);
    let length = words.left().windows(2).position(is_total);
    let name = (0..length.unwrap_or(words.left().len())).flat_map(|_| words.word("a target"));
    let target = Some(joined(name, " ")).filter(|name| !name.is_empty());
    let roll = words.optional(|words| words.skip("roll").number("a total"))?;
    Ok(Action::Open { target, roll })
}

/// The line for the log is taken as it was typed, without the quotes or brackets around it.
fn record(words: &mut Words, command: &str) -> Parsed<Action> {
    let what = "a target and a line for its log";
    let (target, arguments) = (words.word(what)?.into(), after_word(command));
    let text = after_word(arguments)
        .trim_start_matches(DOUBLE_QUOTES)
        .trim();
    let mut text = text.strip_prefix(',').unwrap_or(text).trim();
    if arguments.trim_start().starts_with(OPENING) {
        text = text.strip_suffix(CLOSING).unwrap_or(text);
    }
    let quoted = text
        .strip_prefix(is_quote)
        .and_then(|it| it.strip_suffix(is_quote));
    let text = quoted.unwrap_or(text).trim().to_owned();
    if text.is_empty() {
        words.word(what)?;
    }
    words.rest();
    Ok(Action::Record { target, text })
}

/// What follows the first word of a text.
fn after_word(text: &str) -> &str {
    let word = text.trim_start_matches(|c| is_gap(c) || is_quote(c));
    word.trim_start_matches(|c| !is_gap(c))
}

/// The commands of a text, leaving out any that have no word.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for mut line in text.split(['\n', '\r']) {
        while !line.is_empty() {
            let (command, rest) = line.split_at(command_length(line));
            if words(command).next().is_some() {
                commands.push(command.trim());
            }
            line = rest.strip_prefix(';').unwrap_or(rest);
        }
    }
    commands
}

/// Where a line's first command ends: at a semicolon that its arguments do not hold in quotes.
fn command_length(line: &str) -> usize {
    let (mut begun, mut quoted, mut after_gap) = (false, false, true);
    let mut first_quoted = None;
    for (index, c) in line.char_indices() {
        match c {
            ';' if quoted => first_quoted = first_quoted.or(Some(index)),
            ';' => return index,
            _ if DOUBLE_QUOTES.contains(&c) => {
                let opens = !quoted && begun && after_gap;
                (quoted, first_quoted) = (opens, None);
            }
            _ => {}
        }
        begun |= !is_gap(c) && !is_quote(c);
        after_gap = is_gap(c) && !CLOSING.contains(&c);
    }
    // A quote that is never closed holds nothing.
    first_quoted.unwrap_or(line.len())
}
