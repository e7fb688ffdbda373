//! Reading dice expressions, for every request that takes one.

use coldroll_game::Setting;
use dice::{Dialect, Fault, OddsLimits, ParseError, Parser, Repeated, Warning};
use serde::{Deserialize, Serialize};

use crate::{
    file::looks_like_rules,
    problem::{Advice, Failure, Outcome, Problem},
};

/// Deeper brackets than this could overflow the stack.
const MOST_NESTING: u16 = 1000;

/// How dice are read, and their limits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Notation {
    /// Whose notation the dice are in.
    pub dialect: Dialect,
    /// The most dice in one roll: a million unless it is given.
    pub max_dice: Option<u64>,
    /// The deepest nesting of brackets, up to 1,000. The usual 256 fits a stack of 2 MB.
    pub max_nesting: Option<u16>,
    /// Exact odds list an open-ended roll until the rest is less likely than this: 1e-12.
    pub tail: Option<f64>,
    /// The most steps of work for exact odds, each about a nanosecond: 4 billion.
    pub max_work: Option<u64>,
    /// The largest table of exact odds, in MiB: 256.
    pub max_memory: Option<u64>,
}

impl Notation {
    /// Whether a text is a dice expression.
    pub fn reads(&self, text: &str) -> bool {
        self.parse(text, &[]).is_ok()
    }

    /// Reads an expression, in which the names that have no setting are left without values.
    pub(crate) fn parse(&self, text: &str, settings: &[Setting]) -> Outcome<Repeated> {
        let mut parser = Parser::new().dialect(self.dialect);
        for setting in settings {
            let value = setting.text().parse().map_err(|_| {
                Failure::new(format!(
                    "{setting}: dice take a whole number that fits in 64 bits"
                ))
            })?;
            parser = parser.var(setting.key(), value);
        }
        if let Some(dice) = self.max_dice {
            parser = parser.max_dice(dice);
        }
        if let Some(depth) = self.max_nesting {
            parser = parser.max_nesting(depth.min(MOST_NESTING).into());
        }
        let read = parser.parse_repeated(text);
        read.map_err(|error| unreadable(text, &error).into())
    }

    /// Reads an expression in which every name must have a value.
    pub(crate) fn bind(&self, text: &str, settings: &[Setting]) -> Outcome<Repeated> {
        let order = self.parse(text, settings)?;
        match order.expr.variables().first() {
            Some(&name) => Err(Fault::Unbound(name.into()).into()),
            None => Ok(order),
        }
    }

    pub(crate) fn limits(&self) -> OddsLimits {
        let usual = OddsLimits::default();
        let memory = self.max_memory.map(|mib| mib.saturating_mul(1 << 20));
        OddsLimits::default()
            .with_tail(self.tail.unwrap_or(usual.tail()))
            .with_work(self.max_work.unwrap_or(usual.work()))
            .with_memory(memory.unwrap_or(usual.memory()))
    }
}

fn unreadable(text: &str, error: &ParseError) -> Problem {
    let mut problem = Problem::new(error.message()).at(None, text, error.span());
    let is_over = |unit| error.message().contains("limit") && error.message().ends_with(unit);
    for (unit, option) in [("dice", "max_dice"), ("levels", "max_nesting")] {
        if is_over(unit) {
            return problem.advise(Advice::raise(option));
        }
    }
    if looks_like_rules(text) {
        return problem.help("this is the language of rules files: save it as a .roll file");
    }
    problem.help = error.suggestion().map(Into::into);
    let reads_it = |dialect| Advice::option(format!("dialect {dialect}"), "would read it");
    // A dialect that takes the words at fault for a comment would only hide the mistake.
    let reads_all = |&&dialect: &&Dialect| {
        let read = Parser::new().dialect(dialect).parse_repeated(text);
        let comment = read.as_ref().ok().and_then(|read| read.expr.comment());
        comment.is_none_or(|comment| text.rfind(comment) > Some(error.span().end))
    };
    problem
        .advice
        .extend(error.dialects().iter().filter(reads_all).map(reads_it));
    problem
}

impl From<Warning> for Problem {
    fn from(warning: Warning) -> Self {
        let mut problem = Self::new(warning.message());
        problem.help = warning.suggestion().map(Into::into);
        problem
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let problem = Problem::of_fault(&fault);
        let out_of_reach = |option| {
            let simulate = Advice::request("simulate", "takes the same dice");
            problem
                .clone()
                .advise(simulate)
                .advise(Advice::raise(option))
        };
        Self::from(match &fault {
            Fault::Cancelled => return Self::cancelled(),
            Fault::OutOfReach(why) if why.contains("work limit") => out_of_reach("max_work"),
            Fault::OutOfReach(why) if why.contains("memory limit") => out_of_reach("max_memory"),
            Fault::TooManyDice(_) => problem.advise(Advice::raise("max_dice")),
            Fault::Unbound(name) => {
                problem.advise(Advice::option(format!("set {name}=N"), "gives it one"))
            }
            _ => problem,
        })
    }
}
