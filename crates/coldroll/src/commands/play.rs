//! `play`, `resume` and `replay`.

use std::{path::PathBuf, sync::Arc};

use coldroll_game::{AnySession, Audience, Console, Lang, Source, dice::Seed};
use coldroll_workbench::{File, Notation, Opened, Workbench};

use super::numbers;
use crate::{
    failure::{Failure, Outcome},
    files::EncodingArg,
    output::Output,
    play::{self, SaveFile, Screen, Table, TableFiles},
    subjects::{self, Changes, Language},
    terminal,
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  coldroll play run
  coldroll play hacker --save night.json
  coldroll play mine.roll --real-dice

In the game, `help` lists the commands.")]
pub struct PlayArgs {
    /// A built-in scenario (`coldroll show` lists them), a scenario file or a rules file
    scenario: String,
    #[command(flatten)]
    changes: Changes,
    /// Roll from this seed, for the same dice every time
    #[arg(long, conflicts_with = "real_dice")]
    seed: Option<Seed>,
    /// Ask for your own rolls
    #[arg(long)]
    real_dice: bool,
    /// Save to this file after every step
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that exists
    #[arg(long, requires = "save")]
    force: bool,
    #[command(flatten)]
    viewer: Viewer,
}

#[derive(Debug, clap::Args)]
pub struct SaveArgs {
    /// A saved game
    file: PathBuf,
    #[command(flatten)]
    viewer: Viewer,
    #[command(flatten)]
    language: Language,
    #[command(flatten)]
    encoding: EncodingArg,
}

#[derive(Debug, clap::Args)]
struct Viewer {
    /// Sit in this seat: a player's name or number, or gm [default: whoever's turn it is]
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,
    /// A file of random tables, for `roll on TABLE`; may be repeated
    #[arg(long, value_name = "FILE")]
    tables: Vec<PathBuf>,
}

impl Viewer {
    fn console(
        &self,
        mut session: Box<dyn AnySession>,
        audience: Audience,
        lang: Lang,
    ) -> Outcome<Console> {
        session.set_tables(Arc::new(TableFiles::open(&self.tables, audience)?));
        let mut console = Console::new(session, audience, lang);
        if let Some(name) = &self.seat {
            console
                .sit(name)
                .map_err(|error| Failure::new(error.in_words(&crate::CATALOGUE, lang)))?;
        }
        Ok(console)
    }
}

fn warn(game: &Opened, lang: Lang) {
    for mut warning in game.warnings.iter().cloned() {
        warning.message = game.session.translate(&warning.message, lang);
        terminal::warn(&warning);
    }
}

pub fn play(args: PlayArgs, output: &mut Output) -> Outcome {
    let (audience, Changes { set, content }) = (play::audience(output)?, args.changes);
    let lang = content.language.settle(output.format());
    let subject = content.subject(&args.scenario, &Notation::default())?;
    let source = if args.real_dice {
        Source::RealDice
    } else {
        Source::Seed(numbers::seed(args.seed)?.0)
    };
    let game = Workbench::new().start(&subject, &set, source)?;
    warn(&game, lang);
    let mut console = args.viewer.console(game.session, audience, lang)?;
    let create = |path: PathBuf| SaveFile::create(&path, args.force, console.session());
    let save = args.save.map(create).transpose()?;
    let opening = console.begin(&game.about);
    Table { console, save }.run(opening, output)
}

pub fn resume(args: SaveArgs, output: &mut Output) -> Outcome {
    let audience = play::audience(output)?;
    let lang = args.language.settle(output.format());
    let (save, text) = SaveFile::open(&args.file, args.encoding)?;
    let game = Workbench::new().resume(&File::new(args.file.display().to_string(), text))?;
    warn(&game, lang);
    let mut console = args.viewer.console(game.session, audience, lang)?;
    let (opening, save) = (console.resume(&game.about), Some(save));
    Table { console, save }.run(opening, output)
}

pub fn replay(args: SaveArgs, output: &mut Output) -> Outcome {
    let audience = play::audience(output)?;
    let lang = args.language.settle(output.format());
    let game = Workbench::new().resume(&subjects::read(&args.file, args.encoding)?)?;
    let mut console = args.viewer.console(game.session, audience, lang)?;
    let mut screen = Screen::new(lang);
    let shown = console
        .recap()
        .iter()
        .try_for_each(|cue| screen.show(cue, output));
    // A save's only warning is that its log no longer fits the rules.
    if game.warnings.is_empty() {
        shown
    } else {
        Err(Failure::DoesNotHold(game.warnings))
    }
}
