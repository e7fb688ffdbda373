//! `roll`, and the options that every command with dice shares.

use coldroll_workbench::{
    Faces, Notation, Request, Roll, Workbench,
    dice::{Dialect, Seed},
};

use super::numbers;
use crate::{failure::Outcome, files::EncodingArg, output::Output, subjects};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  coldroll roll 2d20kh1+5
  coldroll roll '6x 4d6kh3'
  coldroll roll '5d10!10>=8' --faces 10,3,8,1,7,9")]
pub struct Args {
    /// What to roll, such as 4d6kh3 or a .roll file; quote it if it has a space, < > ! * ( or #
    #[arg(allow_hyphen_values = true)]
    expr: String,
    /// The rest of an expression that was typed with spaces and no quotes.
    #[arg(hide = true, allow_negative_numbers = true)]
    more: Vec<String>,
    /// Roll it this many times
    #[arg(long, short = 'n', value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    times: Option<u64>,
    #[command(flatten)]
    source: SourceArgs,
    /// Give @NAME a value; repeat for more names
    #[arg(long, visible_alias = "var", value_name = "NAME=N")]
    set: Vec<String>,
    /// Shorten each line of text or Markdown to this many characters
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    encoding: EncodingArg,
}

#[derive(Debug, clap::Args)]
pub struct SourceArgs {
    /// Roll the dice that this number always gives
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Use dice that you rolled; give a custom face by its place in the list, so 1 to 3 for dF
    #[arg(
        long,
        value_name = "3,5,6",
        value_delimiter = ',',
        conflicts_with = "seed"
    )]
    faces: Option<Vec<u32>>,
}

impl SourceArgs {
    pub fn faces(self) -> Outcome<Faces> {
        Ok(match self.faces {
            Some(faces) => Faces::Faces(faces),
            None => Faces::Seed(numbers::seed(self.seed)?),
        })
    }
}

#[derive(Debug, clap::Args)]
pub struct NotationArgs {
    /// Whose notation the dice are in: native, roll20, foundry or avrae [default: native]
    #[arg(long, value_name = "D")]
    dialect: Option<Dialect>,
    /// The most dice in one roll [default: 1000000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_dice: Option<u64>,
    /// The deepest nesting of brackets, up to 1000 [default: 256]
    #[arg(long, value_name = "N", hide_short_help = true, value_parser = clap::value_parser!(u16).range(..=1000))]
    max_nesting: Option<u16>,
}

impl From<NotationArgs> for Notation {
    fn from(args: NotationArgs) -> Self {
        let mut notation = Self::default();
        notation.dialect = args.dialect.unwrap_or_default();
        notation.max_dice = args.max_dice;
        notation.max_nesting = args.max_nesting;
        notation
    }
}

pub fn run(args: Args, output: &mut Output) -> Outcome {
    let mut roll = Roll::default();
    roll.dice = [vec![args.expr], args.more].concat().join(" ");
    if roll
        .dice
        .to_lowercase()
        .trim_end_matches(".txt")
        .ends_with(".roll")
        && !roll.dice.contains('#')
    {
        let file = subjects::read(roll.dice.as_ref(), args.encoding)?;
        (roll.file, roll.dice) = (Some(file.name), file.text);
    }
    roll.source = Some(args.source.faces()?);
    roll.times = args.times;
    roll.set = args.set;
    roll.notation = args.notation.into();
    roll.max_length = args.max_length;
    Workbench::new()
        .trusting()
        .answer_in_parts(&Request::Roll(roll), |part| output.respond(part))
}
