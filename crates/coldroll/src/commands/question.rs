//! `odds`, `solve`, `simulate`, `tune` and `merge`.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use coldroll_workbench::{
    self as workbench, Layout, Look, Parts, Problem, Question, Reading, Request, Section, Tuning,
    dice::Seed,
};

use super::{numbers, roll::NotationArgs};
use crate::{
    failure::Outcome,
    files::EncodingArg,
    subjects::{self, Changes},
};

/// What every question has.
#[derive(Debug, Args)]
struct Common {
    /// Dice in quotes, a .roll file, or a scenario or its file, perhaps after a name: 'greatsword: 2d6+3'
    #[arg(value_name = "SUBJECT", allow_hyphen_values = true)]
    first: String,
    /// More of them, to compare with the first
    #[arg(value_name = "MORE", allow_negative_numbers = true)]
    more: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", hide_short_help = true, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "Dice")]
    notation: NotationArgs,
    /// List an open-ended roll until the rest is less likely than this [default: 1e-12]
    #[arg(long, value_name = "P", hide_short_help = true)]
    tail: Option<f64>,
    /// The most steps of work for exact odds, each about a nanosecond [default: 4e9]
    #[arg(long, value_name = "STEPS", hide_short_help = true, value_parser = numbers::count)]
    max_work: Option<u64>,
    /// The largest table of odds, in MiB [default: 256]
    #[arg(long, value_name = "MIB", hide_short_help = true, value_parser = numbers::count)]
    max_memory: Option<u64>,
    #[command(flatten, next_help_heading = "Games")]
    strategy: StrategyArgs,
    #[command(flatten, next_help_heading = "Charts")]
    look: LookArgs,
}

#[derive(Debug, Args)]
struct StrategyArgs {
    /// Play by this rule of thumb, or `best` [default: best play, where it can be found]
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// Play for the most of this ending or measure, in place of the game's own goal
    #[arg(long, visible_alias = "maximize", value_name = "NAME")]
    maximise: Option<String>,
    /// Play for the least of this ending or measure
    #[arg(long, visible_alias = "minimize", value_name = "NAME")]
    minimise: Option<String>,
    /// Raise or lower a limit of the solver, such as states=5e7
    #[arg(long, value_name = "NAME=N", value_parser = numbers::limit)]
    limit: Vec<(String, u64)>,
}

#[derive(Debug, Args)]
struct LookArgs {
    /// The title of the chart and of the page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The name of the chart's totals or settings
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The name of the chart's figures
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// Draw the figures on a logarithmic scale
    #[arg(long)]
    log: bool,
}

#[derive(Debug, Args)]
struct SweepArgs {
    /// Try each of these values, or a range such as 1..10 or 0..100:5; repeat it for a grid
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<String>,
    /// Exit with status 1 unless the value is increasing or decreasing along each swept key, or
    /// along KEY; ties pass, unless it is strictly-increasing or strictly-decreasing
    #[arg(long, value_name = "[KEY=]TREND")]
    expect: Vec<String>,
}

const SECTIONS: [(&str, Section, &str); 6] = [
    ("value", Section::Value, "Only the value"),
    ("endings", Section::Endings, "The chance of each ending"),
    (
        "measures",
        Section::Measures,
        "Each measure's expected total",
    ),
    ("length", Section::Length, "The length of the game"),
    ("card", Section::Card, "What a player should do"),
    ("tactics", Section::Tactics, "What each rule of thumb loses"),
];

fn section() -> impl TypedValueParser<Value = Section> {
    let names = SECTIONS.map(|(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).map(|typed| {
        let found = SECTIONS.into_iter().find(|&(name, ..)| name == typed);
        found.map_or(Section::Value, |(_, section, _)| section)
    })
}

#[derive(Debug, Args)]
struct PartsArgs {
    /// Show only these parts [default: all that are quick to find]
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = section())]
    show: Vec<Section>,
    /// Show the distribution of this measure's total
    #[arg(long, value_name = "MEASURE")]
    distribution: Vec<String>,
    /// Show the chance that this measure has occurred by each round, or other unit of length
    #[arg(long, value_name = "MEASURE")]
    timeline: Vec<String>,
    /// The most lines in which to give best play [default: 12]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    lines: Option<u16>,
}

#[derive(Debug, Args)]
struct StatArgs {
    /// Take one figure of each distribution: mean, deviation, median, min, max, percentile=N,
    /// at-least=N, at-most=N or exactly=OUTCOME
    #[arg(long, value_name = "FIGURE")]
    stat: Option<String>,
    /// Take the total of this measure or tally, in place of a game's result
    #[arg(long, value_name = "NAME")]
    of: Option<String>,
}

impl Common {
    fn question(self) -> Outcome<Question> {
        let mut question = Question::default();
        question.notation = self.notation.into();
        question.notation.tail = self.tail;
        question.notation.max_work = self.max_work;
        question.notation.max_memory = self.max_memory;
        if self.first.starts_with("--") && !question.notation.reads(&self.first) {
            let problem = Problem::new(format!("there is no option {}", self.first));
            return Err(problem.help("--help lists them").into());
        }
        for argument in [self.first].iter().chain(&self.more) {
            let subject = self.changes.content.subject(argument, &question.notation)?;
            question.subjects.push(subject);
        }
        question.set = self.changes.set;
        question.threads = self.threads.map_or(0, usize::from);
        question.strategy.policy = self.strategy.policy;
        question.strategy.maximise = self.strategy.maximise;
        question.strategy.minimise = self.strategy.minimise;
        question.strategy.limit.extend(self.strategy.limit);
        question.look = self.look.into();
        Ok(question)
    }

    fn swept(self, SweepArgs { sweep, expect }: SweepArgs) -> Outcome<Question> {
        let mut question = self.question()?;
        (question.sweep, question.expect) = (sweep, expect);
        Ok(question)
    }
}

impl From<LookArgs> for Look {
    fn from(args: LookArgs) -> Self {
        let mut look = Self::default();
        (look.x_label, look.y_label) = (args.x_label, args.y_label);
        (look.title, look.log) = (args.title, args.log);
        look
    }
}

impl From<PartsArgs> for Parts {
    fn from(args: PartsArgs) -> Self {
        let mut parts = Self::default();
        (parts.distribution, parts.timeline) = (args.distribution, args.timeline);
        (parts.show, parts.lines) = (args.show, args.lines);
        parts
    }
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  coldroll odds 4d6kh3
  coldroll odds 'greatsword: 2d6' 'greataxe: 1d12' --at-least
  coldroll odds '1d20+@bonus >= 15' --sweep bonus=0..10
  coldroll odds 2d20kh1 1d20+3 --versus
  coldroll odds '8d6!' --title Fireball --format svg > fireball.svg")]
pub struct Odds {
    /// Show the chance of each total or more
    #[arg(long, conflicts_with = "at_most")]
    at_least: bool,
    /// Show the chance of each total or less
    #[arg(long)]
    at_most: bool,
    /// Show only the mean, deviation and quartiles
    #[arg(long, group = "layout")]
    summary: bool,
    /// Give each distribution a row, and each total a column
    #[arg(long, group = "layout")]
    transposed: bool,
    /// Show the chance that each beats, ties and loses to each other
    #[arg(long, group = "layout")]
    versus: bool,
    #[command(flatten)]
    stat: StatArgs,
    /// Show the odds as fractions too
    #[arg(long)]
    exact: bool,
    /// Show every total on a row of its own, however many or unlikely
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    common: Common,
}

impl Odds {
    pub fn request(self) -> Outcome<Request> {
        let mut question = self.common.swept(self.sweep)?;
        let view = &mut question.view;
        view.reading = match (self.at_least, self.at_most) {
            (true, _) => Reading::AtLeast,
            (_, true) => Reading::AtMost,
            _ => Reading::Exactly,
        };
        view.layout = match (self.summary, self.transposed, self.versus) {
            (true, ..) => Some(Layout::Summary),
            (_, true, _) => Some(Layout::Transposed),
            (.., true) => Some(Layout::Versus),
            _ => None,
        };
        (view.stat, view.of, view.all) = (self.stat.stat, self.stat.of, self.all);
        question.exact = self.exact;
        Ok(Request::Odds(question))
    }
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  coldroll solve run --set deck=plus --exact
  coldroll solve run --sweep security=easy,medium,nightmare --expect decreasing
  coldroll solve run --sweep ice_limit=2..5 --sweep nodes_needed=2..8 --format svg > grid.svg")]
pub struct Solve {
    /// Answer in fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    parts: PartsArgs,
    #[command(flatten)]
    common: Common,
}

impl Solve {
    pub fn request(self) -> Outcome<Request> {
        let mut question = self.common.swept(self.sweep)?;
        (question.exact, question.parts) = (self.exact, self.parts.into());
        Ok(Request::Solve(question))
    }
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  coldroll simulate 4d6kh3 --trials 1e9
  coldroll simulate run --policy save-any --precision 0.1%")]
pub struct Simulate {
    /// How many trials to make, such as 50000 or 1e6 [default: 100000]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    trials: Option<u64>,
    /// Make the trials that this number always gives, on any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Stop once the 95% interval is within this much of the mean, such as 0.001 or 0.1%
    #[arg(long, value_name = "MARGIN", value_parser = numbers::amount)]
    precision: Option<f64>,
    /// Make only the trials from FROM up to but not including TO, for `coldroll merge`
    #[arg(long, value_name = "FROM..TO", requires = "seed", conflicts_with_all = ["trials", "precision"], value_parser = numbers::part)]
    part: Option<[u64; 2]>,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    parts: PartsArgs,
    #[command(flatten)]
    common: Common,
}

impl Simulate {
    pub fn request(self) -> Outcome<Request> {
        let mut question = self.common.swept(self.sweep)?;
        let trials = &mut question.trials;
        (trials.count, trials.precision, trials.part) = (self.trials, self.precision, self.part);
        trials.seed = Some(numbers::seed(self.seed)?);
        question.parts = self.parts.into();
        Ok(Request::Simulate(question))
    }
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  coldroll tune run --vary nodes_needed=1..10 --target 50%
  coldroll tune '1d20+@bonus >= 15' --vary bonus=0..10 --target 65%")]
pub struct Tune {
    /// The key to vary, over a range or a list of values
    #[arg(long, value_name = "KEY=LO..HI")]
    vary: String,
    /// The value to aim for: 0.5, 50% or 1/2
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = numbers::amount)]
    target: f64,
    #[command(flatten)]
    stat: StatArgs,
    /// Answer in fractions
    #[arg(long)]
    exact: bool,
    /// Simulate each setting with this many trials, for a game that is too large to solve
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    trials: Option<u64>,
    /// The seed for --trials
    #[arg(long, value_name = "N", requires = "trials")]
    seed: Option<Seed>,
    #[command(flatten)]
    common: Common,
}

impl Tune {
    pub fn request(self) -> Outcome<Request> {
        let mut question = self.common.question()?;
        question.tune = Some(Tuning::new(self.vary, self.target));
        question.exact = self.exact;
        (question.view.stat, question.view.of) = (self.stat.stat, self.stat.of);
        Ok(if self.trials.is_some() {
            question.trials.count = self.trials;
            question.trials.seed = Some(numbers::seed(self.seed)?);
            Request::Simulate(question)
        } else if question.view.stat.is_some() || question.view.of.is_some() {
            Request::Odds(question)
        } else {
            Request::Solve(question)
        })
    }
}

#[derive(Debug, Args)]
pub struct Merge {
    /// Results of `coldroll simulate SCENARIO --seed N --part FROM..TO --format json`
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    parts: PartsArgs,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten, next_help_heading = "Charts")]
    look: LookArgs,
}

impl Merge {
    pub fn request(self) -> Outcome<Request> {
        let mut merge = workbench::Merge::default();
        for path in &self.files {
            merge.files.push(subjects::read(path, self.encoding)?);
        }
        (merge.parts, merge.look) = (self.parts.into(), self.look.into());
        Ok(Request::Merge(merge))
    }
}
