//! The commands. Each turns its arguments into a request.

mod content;
mod numbers;
mod play;
mod question;
mod roll;
mod table;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use coldroll_workbench::{New, Request, Schema};

use crate::{
    failure::Outcome,
    output::{Format, Output},
};

/// Roll dice and tables, play tabletop rules, and get their exact odds.
#[derive(Debug, Parser)]
#[command(name = "coldroll", version, max_term_width = 100)]
#[command(after_help = "Examples:
  coldroll odds '2d20kh1+5 >= 15'
  coldroll new rules > mine.roll
  coldroll solve mine.roll
  coldroll play run

`coldroll help COMMAND` gives a command's options.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How results are printed
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Roll dice, and show what happened to each
    Roll(roll::Args),
    /// Roll on random tables from your files, and check, convert or get the odds of them
    Table(table::Args),
    /// Work out the exact odds of dice or of a game's outcomes, or compare several
    Odds(question::Odds),
    /// Play a game at the terminal, or from a pipe in JSON lines
    Play(play::PlayArgs),
    /// Go on with a saved game
    Resume(play::SaveArgs),
    /// Tell a saved game, and check that its dice still give the same result
    Replay(play::SaveArgs),
    /// Find a game's exact value and best play
    Solve(question::Solve),
    /// Find the setting that brings a value nearest to a target
    Tune(question::Tune),
    /// Play a game, or roll dice, many times
    Simulate(question::Simulate),
    /// Add up the parts of a simulation that was split across machines
    Merge(question::Merge),
    /// Print a commented scenario, pack or rules file to start from
    New {
        /// `rules` for a rules file; a scenario; or a rules system, such as cyborg-hack, to start a pack
        scenario: String,
        /// After `rules`: the example to print, or `list` to name them
        example: Option<String>,
    },
    /// Generate a NET architecture, as a netrun scenario to edit and load
    Architecture(content::Architecture),
    /// Validate a scenario, a pack, a rules file or a saved game
    Check(content::Check),
    /// Print an implant loadout's numbers, and every rule that it breaks
    Sheet(content::Sheet),
    /// Show a rule, a card, or what a rules system holds
    Show(content::Show),
    /// Print the JSON Schema of a file or a message
    Schema {
        /// The schema to print; with none, they are listed
        name: Option<String>,
    },
    /// Print a script that completes commands in your shell
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

impl Command {
    pub fn run(self, output: &mut Output) -> Outcome {
        let request = match self {
            Self::Roll(args) => return roll::run(args, output),
            Self::Table(args) => return table::run(args, output),
            Self::Play(args) => return play::play(args, output),
            Self::Resume(args) => return play::resume(args, output),
            Self::Replay(args) => return play::replay(args, output),
            Self::Completions { shell } => return output.file(&completions(shell)),
            Self::Odds(args) => args.request()?,
            Self::Solve(args) => args.request()?,
            Self::Tune(args) => args.request()?,
            Self::Simulate(args) => args.request()?,
            Self::Merge(args) => args.request()?,
            Self::New { scenario, example } => {
                let mut new = New::default();
                (new.name, new.example) = (scenario, example);
                Request::New(new)
            }
            Self::Architecture(args) => args.request()?,
            Self::Check(args) => args.request()?,
            Self::Sheet(args) => args.request()?,
            Self::Show(args) => args.request(output.format())?,
            Self::Schema { name } => {
                let mut schema = Schema::default();
                schema.name = name;
                Request::Schema(schema)
            }
        };
        output.answer(&request)
    }
}

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "coldroll", &mut script);
    String::from_utf8_lossy(&script).into()
}
