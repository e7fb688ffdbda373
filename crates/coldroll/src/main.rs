//! The `coldroll` command: arguments, files, the clock and the terminal, round the workbench.

mod commands;
mod failure;
mod files;
mod output;
mod play;
mod progress;
mod subjects;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::{commands::Cli, output::Output};

coldroll_game::catalogue!();

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut output = Output::new(cli.format);
    let result = cli.command.run(&mut output);
    let flushed = output.flush();
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
