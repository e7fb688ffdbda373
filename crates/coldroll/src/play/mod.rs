//! A game's console at a terminal or on a pipe.

mod changes;
mod choices;
mod flow;
mod input;
mod save_file;
mod screen;
mod tables;

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use coldroll_game::{Audience, Console, Cue, say};

use self::input::Input;
pub use self::{save_file::SaveFile, screen::Screen, tables::TableFiles};
use crate::{
    failure::{Failure, Outcome},
    output::{Format, Output},
    terminal,
};

/// Who is at the other end of standard input and output.
pub fn audience(output: &Output) -> Outcome<Audience> {
    match output.format() {
        Format::Json => Ok(Audience::Bot),
        Format::Text if io::stdin().is_terminal() => Ok(Audience::People),
        Format::Text => Ok(Audience::Script),
        _ => Err(Failure::new("a game is printed as text or as JSON")),
    }
}

/// A game, and the file that it is saved to.
pub struct Table {
    pub console: Console,
    pub save: Option<SaveFile>,
}

impl Table {
    /// Shows the opening, and then answers lines until they end.
    pub fn run(mut self, opening: Vec<Cue>, output: &mut Output) -> Outcome {
        let played = self.converse(opening, output);
        if let Some(save) = self.save {
            save.close(self.console.session())?;
        }
        played
    }

    fn converse(&mut self, mut cues: Vec<Cue>, output: &mut Output) -> Outcome {
        let mut input = Input::new(audience(output)?)?;
        let mut screen = Screen::new(self.console.lang());
        loop {
            for cue in cues {
                match cue {
                    Cue::Quit => return Ok(()),
                    Cue::Clear => {
                        screen.forget();
                        input.clear_screen(output)?;
                    }
                    Cue::Write(file) => screen.show(&self.save_to(Path::new(&file))?, output)?,
                    cue => screen.show(&cue, output)?,
                }
            }
            let Some(line) = input.line(&self.console, output)? else {
                return Ok(());
            };
            if Console::wants_whole_table(&line) {
                screen.forget();
            }
            cues = self.console.enter(&line);
            // A step is stored before anyone is told of it. If that fails, the next line tries again.
            if let Some(save) = &mut self.save {
                warn_on_failure(save.update(self.console.session()));
            }
        }
    }

    fn save_to(&mut self, path: &Path) -> Outcome<Cue> {
        let session = self.console.session();
        if !self.save.as_ref().is_some_and(|save| save.is_at(path)) {
            match SaveFile::create(path, false, session) {
                Ok(save) => {
                    let earlier = self.save.replace(save);
                    warn_on_failure(earlier.map_or(Ok(()), |earlier| earlier.close(session)));
                }
                Err(Failure::Refused(problems)) => {
                    let reasons: Vec<&str> = problems.iter().map(|p| &*p.message).collect();
                    return Ok(Cue::Refusal(reasons.join("; ")));
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(Cue::Text(say!(
            self.console.lang(),
            "saving-to",
            file = path.display()
        )))
    }
}

/// A file that cannot be written is no reason to lose the game that is still in memory.
fn warn_on_failure(written: Outcome) {
    if let Err(Failure::Refused(problems)) = written {
        problems.iter().for_each(terminal::warn);
    }
}
