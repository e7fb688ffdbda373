//! `coldroll table`.

use std::path::{Component, Path, PathBuf};

use clap::value_parser;
use coldroll_workbench::{
    File, Problem, Request, Response, TableAction, TableFile, TableRequest, TableRoll, TableState,
    Workbench,
};
use serde_json::Value;

use super::roll::SourceArgs;
use crate::{
    failure::Outcome,
    files::{self, Busy, EncodingArg, Stored},
    output::{Format, Output},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  coldroll table list dungeon.md
  coldroll table roll dungeon.md --table traps --modifier 2
  coldroll table odds loot.json gems.csv --table 1 --nested
  coldroll table convert loot.json --output loot.md")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// List the tables in some files, or with --table the rows of one
    List(Files),
    /// Roll on a table, and on the tables that it links to
    Roll(Roll),
    /// Give the exact odds of each row
    Odds {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        throw: Throw,
        /// Follow links, and give the odds of the rows at which they end
        #[arg(long)]
        nested: bool,
        /// The most steps of arithmetic to spend on following links [default: 2000000]
        #[arg(long, value_name = "N")]
        max_steps: Option<usize>,
    },
    /// Find gaps, overlaps, rows that cannot come up, missing links and endless loops
    Check {
        #[command(flatten)]
        files: Files,
        /// The most steps of arithmetic to spend on finding loops [default: 2000000]
        #[arg(long, value_name = "N")]
        max_steps: Option<usize>,
    },
    /// Write tables in another format
    Convert(Convert),
}

#[derive(Debug, clap::Args)]
struct Files {
    /// Markdown, HTML, lists, CSV, .xlsx, .ods, Foundry, Roll20, Datasworn, or our JSON or TOML; - for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The table, by its number in the list or by any part of its name
    #[arg(long, short, value_name = "NUMBER|NAME")]
    table: Option<String>,
    /// Read the files as this format, whatever they look like
    #[arg(long, value_name = "FORMAT")]
    from: Option<String>,
    /// Take the first row of a sheet or a list as a result, whatever it looks like
    #[arg(long)]
    no_header: bool,
    #[command(flatten)]
    encoding: EncodingArg,
}

#[derive(Debug, clap::Args)]
struct Throw {
    /// Use this total of the dice, and roll none
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    total: Option<i64>,
    /// Add this to the total
    #[arg(long, short, value_name = "N", allow_negative_numbers = true)]
    modifier: Option<i64>,
    /// Roll these dice in place of the table's
    #[arg(long, value_name = "EXPR")]
    dice: Option<String>,
    /// Take only this column, by its heading or its number
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Draw without replacement, keeping the rows drawn so far in this file
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Put this table's drawn rows back first
    #[arg(long)]
    reset: bool,
}

#[derive(Debug, clap::Args)]
struct Roll {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    throw: Throw,
    /// Roll this many times
    #[arg(long, short = 'n', value_name = "N", value_parser = value_parser!(u64).range(1..))]
    times: Option<u64>,
    /// Never give the same row twice
    #[arg(long)]
    no_repeats: bool,
    #[command(flatten)]
    source: SourceArgs,
    /// How deep links may nest [default: 100]
    #[arg(long, value_name = "N")]
    max_depth: Option<u8>,
    /// The most rolls that may make up one result [default: 10000]
    #[arg(long, value_name = "N")]
    max_rolls: Option<usize>,
}

#[derive(Debug, clap::Args)]
struct Convert {
    #[command(flatten)]
    files: Files,
    /// markdown, csv, foundry, roll20, json or toml; by default, the extension of --output
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace a file that exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn run(args: Args, output: &mut Output) -> Outcome {
    let request = match args.action {
        Action::Roll(args) => return roll(args, output),
        Action::Convert(args) => return convert(args, output),
        Action::List(files) => files.request(TableAction::List)?,
        Action::Check { files, max_steps } => {
            let mut request = files.request(TableAction::Check)?;
            request.max_steps = max_steps;
            request
        }
        Action::Odds {
            files,
            throw,
            nested,
            max_steps,
        } => {
            let action = if nested {
                TableAction::NestedOdds
            } else {
                TableAction::Odds
            };
            let mut request = files.request(action)?;
            request.max_steps = max_steps;
            let state = match &throw.state {
                Some(path) if path.exists() => files::read_text(path, EncodingArg::default())?,
                _ => String::new(),
            };
            throw.add_to(&mut request, state);
            request
        }
    };
    Workbench::new()
        .trusting()
        .answer_in_parts(&Request::Table(request), |part| output.respond(part))
}

fn roll(args: Roll, output: &mut Output) -> Outcome {
    let mut rolls = TableRoll::from(args.source.faces()?);
    (rolls.times, rolls.no_repeats) = (args.times, args.no_repeats);
    let mut request = args.files.request(TableAction::Roll(rolls))?;
    (request.max_depth, request.max_rolls) = (args.max_depth, args.max_rolls);
    let lock = |path: &PathBuf| Stored::open(path, Busy::Wait);
    let mut stored = args.throw.state.as_ref().map(lock).transpose()?;
    let state = stored
        .as_mut()
        .map(|file| file.read(EncodingArg::default()));
    args.throw
        .add_to(&mut request, state.transpose()?.unwrap_or_default());
    Workbench::new()
        .trusting()
        .answer_in_parts(&Request::Table(request), |mut part: Response| {
            // The draws are stored, and the next run let in, before anyone is shown them.
            if let (Some(mut file), Some(draws)) = (stored.take(), part.file.take()) {
                file.write(&draws)?;
            }
            output.respond(part)
        })
}

fn convert(args: Convert, output: &mut Output) -> Outcome {
    let extension = args
        .output
        .as_ref()
        .and_then(|path| path.extension()?.to_str());
    let is_format =
        |name: &&str| !name.eq_ignore_ascii_case("tsv") && name.parse::<tables::Format>().is_ok();
    let printed = match output.format() {
        Format::Markdown => Some("markdown"),
        Format::Csv => Some("csv"),
        Format::Json => Some("json"),
        _ => None,
    };
    let Some(format) = args
        .to
        .as_deref()
        .or(extension.filter(is_format))
        .or(printed)
    else {
        let problem = Problem::new("there is no format to convert to");
        return Err(problem
            .help("add --to markdown, csv, foundry, roll20, json or toml")
            .into());
    };
    if let Some(Ok(target)) = args.output.as_ref().map(|path| path.canonicalize())
        && args
            .files
            .paths
            .iter()
            .any(|path| path.canonicalize().is_ok_and(|path| path == target))
    {
        let message =
            "the output would replace a file that is being read, of which only the tables are kept";
        return Err(Problem::new(message)
            .help("give --output another name")
            .into());
    }
    let request = args.files.request(TableAction::Convert(format.into()))?;
    let response = Workbench::new().answer(&Request::Table(request))?;
    response.warnings.iter().for_each(crate::terminal::warn);
    let text = response.file.unwrap_or_default();
    match &args.output {
        Some(path) => Stored::create(path, args.force)?.write(&text),
        None => output.file(&text),
    }
}

impl Files {
    fn request(self, action: TableAction) -> Outcome<TableRequest> {
        let mut request = TableRequest::default();
        for path in &self.paths {
            let mut file = TableFile::default();
            file.name = if path == Path::new("-") {
                "input".into()
            } else {
                path.display().to_string()
            };
            file.bytes = files::read_bytes(path)?;
            request.files.push(file);
        }
        (request.action, request.table, request.from) = (action, self.table, self.from);
        request.no_header = self.no_header;
        request.encoding = Some(self.encoding.encoding.to_string());
        Ok(request)
    }
}

impl Throw {
    /// Adds these options, with the text of the state file.
    fn add_to(self, request: &mut TableRequest, text: String) {
        let throw = &mut request.throw;
        (throw.total, throw.modifier) = (self.total, self.modifier.unwrap_or(0));
        (throw.dice, throw.column, throw.reset) = (self.dice, self.column, self.reset);
        let Some(path) = self.state else { return };

        // Tables' files are named from the state's folder, so that all can be moved together.
        let mut folder = path.canonicalize().unwrap_or_default();
        folder.pop();
        for file in &mut request.files {
            file.lasting_name = Some(way_from(&folder, file.name.as_ref()));
        }
        let saved: Value = serde_json::from_str(&text).unwrap_or_default();
        let tables = saved["tables"].as_array().into_iter().flatten();
        let named = tables.filter_map(|table| table["file"].as_str());
        let mut state = TableState::default();
        state.gone = named
            .filter(|name| !folder.join(name).exists())
            .map(Into::into)
            .collect();
        state.file = File::new(path.display().to_string(), text);
        throw.state = Some(state);
    }
}

/// The way from a folder to a file, or `-` for a pipe, which has no path.
fn way_from(folder: &Path, file: &Path) -> String {
    let Ok(file) = file.canonicalize() else {
        return "-".into();
    };
    let shared = file
        .components()
        .zip(folder.components())
        .take_while(|(a, b)| a == b)
        .count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let steps = up.chain(file.components().skip(shared));
    let steps: Vec<_> = steps
        .map(|step| step.as_os_str().to_string_lossy())
        .collect();
    steps.join("/")
}
