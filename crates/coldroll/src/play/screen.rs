//! A console's cues, laid out and coloured. What is already on the screen is not printed again.

use std::io;

use coldroll_game::{Cue, Lang, Offered, say};
use coldroll_workbench::{Ink, Problem, clean_line};
use terminal_size::{Height, Width, terminal_size_of};

use super::{
    changes::changed,
    choices::lay_out,
    flow::{columns, wrap},
};
use crate::{failure::Outcome, output::Output, terminal};

/// The columns and rows that a transcript is laid out for.
const USUAL_SIZE: (usize, usize) = (80, 24);
/// The rows that the prompt takes, with the blank ones before the table and the choices.
const FRAME: usize = 3;
/// The columns that are left for `error: ` before a refusal.
const LABEL: usize = 9;

pub struct Screen {
    lang: Lang,
    /// The table as it was last drawn, whether or not all of it was printed.
    table: Vec<String>,
    /// The commands that were last on offer, and their lines.
    commands: Vec<String>,
    choices: Vec<String>,
    turn: Option<String>,
    /// Whether dice have fallen since the table was drawn, so that the same question may be a new one.
    has_rolled: bool,
    /// Whether the reader has been told that some lines are left out.
    is_explained: bool,
}

/// The terminal's columns and rows, if that is where the output goes.
fn size() -> Option<(usize, usize)> {
    let (Width(width), Height(height)) = terminal_size_of(io::stdout())?;
    Some((usize::from(width).max(20), height.into()))
}

/// Prose, which a terminal would otherwise break in the middle of a word, short of a margin.
fn wrapped(text: &str, margin: usize) -> String {
    match size() {
        Some((width, _)) => text
            .lines()
            .flat_map(|it| wrap(it, width - margin))
            .collect::<Vec<_>>()
            .join("\n"),
        None => text.into(),
    }
}

fn prose(text: &str, ink: Option<Ink>, output: &mut Output) -> Outcome {
    let text = wrapped(text, 0);
    match ink {
        Some(ink) => output.inked(ink, &text),
        None => output.line(&text),
    }
}

impl Screen {
    pub fn new(lang: Lang) -> Self {
        Self {
            lang,
            table: Vec::new(),
            commands: Vec::new(),
            choices: Vec::new(),
            turn: None,
            has_rolled: false,
            is_explained: false,
        }
    }

    /// Has the next table and its choices printed whole.
    pub fn forget(&mut self) {
        self.table.clear();
        self.choices.clear();
        self.turn = None;
    }

    pub fn show(&mut self, cue: &Cue, output: &mut Output) -> Outcome {
        self.has_rolled |= matches!(cue, Cue::Roll(_));
        match cue {
            Cue::Heading(text) => prose(text, Some(Ink::Strong), output),
            Cue::Note(text) => prose(text, Some(Ink::Faint), output),
            Cue::Text(text) => prose(text, None, output),
            Cue::Roll(text) => prose(&format!("  {text}"), Some(Ink::Faint), output),
            Cue::Event(text) | Cue::Hint(text) => prose(&format!("  {text}"), None, output),
            Cue::Picture(text) => self.show_table(text, output),
            Cue::Ending(text) => output.inked(Ink::Strong, &format!("\n{text}")),
            Cue::Choices { turn, offered } => self.show_choices(turn.as_deref(), offered, output),
            Cue::Help(rows) => {
                let rows: Vec<_> = rows
                    .iter()
                    .map(|row| row.each_ref().map(|it| clean_line(it)))
                    .collect();
                let (width, _) = size().unwrap_or(USUAL_SIZE);
                output.line(&columns(&rows, width * 9 / 20, width).join("\n"))
            }
            Cue::Reply(reply) => output.json(reply),
            Cue::Refusal(reason) => {
                output.flush()?;
                terminal::error(&Problem::new(wrapped(reason, LABEL)));
                Ok(())
            }
            Cue::Clear | Cue::Write(_) | Cue::Quit => Ok(()),
        }
    }

    fn show_table(&mut self, picture: &str, output: &mut Output) -> Outcome {
        let (width, _) = size().unwrap_or(USUAL_SIZE);
        let table: Vec<String> = picture.lines().flat_map(|line| wrap(line, width)).collect();
        let lines = changed(&self.table, &table, std::mem::take(&mut self.has_rolled));
        if !lines.is_empty() {
            output.inked(Ink::Accent, &format!("\n{}", lines.join("\n")))?;
        }
        if lines.len() < table.len() && !std::mem::replace(&mut self.is_explained, true) {
            output.inked(Ink::Faint, &say!(self.lang, "only-changes"))?;
        }
        self.table = table;
        Ok(())
    }

    /// A number must mean what it was last shown to mean, so a new list is printed whole.
    fn show_choices(
        &mut self,
        turn: Option<&str>,
        offered: &[Offered],
        output: &mut Output,
    ) -> Outcome {
        let (width, height) = size().unwrap_or(USUAL_SIZE);
        let room = height.saturating_sub(FRAME + self.table.len() + usize::from(turn.is_some()));
        let commands: Vec<String> = offered.iter().map(|it| it.command.clone()).collect();
        let lines = lay_out(offered, width, room);
        let before = if commands == self.commands {
            &self.choices[..]
        } else {
            &[]
        };
        let new = changed(before, &lines, false);
        let new_turn = turn.filter(|&turn| self.turn.as_deref() != Some(turn));
        if !new.is_empty() || new_turn.is_some() {
            output.line("")?;
        }
        if let Some(turn) = new_turn {
            output.inked(Ink::Strong, turn)?;
        }
        new.into_iter().try_for_each(|line| output.line(line))?;
        (self.commands, self.choices, self.turn) = (commands, lines, turn.map(Into::into));
        Ok(())
    }
}
