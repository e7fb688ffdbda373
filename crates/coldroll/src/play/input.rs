//! Lines from a person, with history and completion, or from a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use coldroll_game::{Audience, Console};
use coldroll_workbench::{Ink, Problem, clean_line};
use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::DefaultHistory, validate::Validator,
};

use crate::{
    failure::{Failure, Outcome},
    output::Output,
};

/// The longest line that is read from a pipe, in bytes.
const LONGEST_LINE: u64 = 1 << 20;

pub enum Input {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    /// A pipe, whose lines are echoed to make a transcript.
    Script,
    /// A pipe, each of whose lines gets a reply in JSON, even one that is not UTF-8.
    Bot,
}

impl Input {
    pub fn new(audience: Audience) -> Outcome<Self> {
        match audience {
            Audience::People => {}
            Audience::Bot => return Ok(Self::Bot),
            _ => return Ok(Self::Script),
        }
        let config = Config::builder().auto_add_history(true);
        let editor = Editor::with_config(config.completion_type(CompletionType::List).build())?;
        Ok(Self::Terminal(Box::new(editor)))
    }

    /// The next line, or `None` at the end.
    pub fn line(&mut self, console: &Console, output: &mut Output) -> Outcome<Option<String>> {
        output.flush()?;
        match self {
            Self::Terminal(editor) => {
                let words = console.completions();
                let words = words.iter().map(|word| clean_line(word));
                editor.set_helper(Some(Completions(words.collect())));
                match editor.readline(&clean_line(&console.prompt())) {
                    Ok(line) => Ok(Some(line)),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(error) => Err(error.into()),
                }
            }
            Self::Script => {
                let Some(bytes) = piped_line()? else {
                    return Ok(None);
                };
                let line = String::from_utf8(bytes).map_err(|_| {
                    Problem::new("a piped line is not UTF-8").help("save the commands as UTF-8")
                })?;
                let line = line.trim_end();
                if !line.is_empty() {
                    output.inked(Ink::Strong, &(console.prompt() + line))?;
                }
                Ok(Some(line.into()))
            }
            Self::Bot => {
                Ok(piped_line()?.map(|bytes| String::from_utf8_lossy(&bytes).trim_end().into()))
            }
        }
    }

    /// Wipes a terminal's screen, what has scrolled off it, and the lines that the arrow keys recall.
    pub fn clear_screen(&mut self, output: &mut Output) -> Outcome {
        if let Self::Terminal(editor) = self {
            output.flush()?;
            editor.clear_history()?;
            if io::stdout().is_terminal() {
                editor.clear_screen()?;
                io::stdout().write_all(b"\x1b[3J")?;
            }
        }
        Ok(())
    }
}

fn piped_line() -> Outcome<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE {
        return Err(Failure::new(format!(
            "a line is over {LONGEST_LINE} bytes long"
        )));
    }
    Ok((length > 0).then_some(bytes))
}

pub struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    /// Completes the longest end of the line that begins a known command or name.
    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let breaks = typed.match_indices([' ', ';', '(']).map(|(at, _)| at + 1);
        let fitting = |start: usize| {
            let begun = typed[start..].to_lowercase();
            let words = self
                .0
                .iter()
                .filter(|word| word.to_lowercase().starts_with(&begun));
            let words: Vec<String> = words.cloned().collect();
            (!words.is_empty()).then_some((start, words))
        };
        Ok(std::iter::once(0)
            .chain(breaks)
            .find_map(fitting)
            .unwrap_or_default())
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}

impl Validator for Completions {}

impl Helper for Completions {}
