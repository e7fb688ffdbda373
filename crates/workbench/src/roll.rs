//! Rolling dice.

use dice::{Offer, RollError, Roller, Scripted, Seed, Seeded, Sides};
use serde::{Deserialize, Serialize};

use crate::{
    bench::Workbench,
    notation::Notation,
    page::{Block, Cell},
    problem::{Failure, Outcome, Problem},
    response::{Response, Sheet, Sink},
    results::{Output, Rolled},
    subject::read_settings,
};

/// A roll of some dice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Roll {
    /// What to roll, such as `4d6kh3`.
    pub dice: String,
    /// If `dice` is the text of a rules file, the name of that file.
    pub file: Option<String>,
    /// Where the faces come from.
    pub source: Option<Faces>,
    /// How many times to roll it: once unless it is given.
    pub times: Option<u64>,
    /// Values for `@names`, each as `NAME=N`.
    pub set: Vec<String>,
    /// How the dice are read, and their limits.
    pub notation: Notation,
    /// Shortens each line of the page to this many characters.
    pub max_length: Option<usize>,
}

/// Where faces come from. The workbench has no randomness of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Faces {
    /// The faces that this number always gives.
    Seed(Seed),
    /// Faces that were rolled by hand, in the order in which they are needed.
    Faces(Vec<u32>),
}

impl Roll {
    /// One roll of these dice, from this seed.
    ///
    /// # Example: roll what someone typed
    ///
    /// ```
    /// use coldroll_workbench::{Format, Request, Roll, Workbench};
    ///
    /// let response = Workbench::new().answer(&Request::Roll(Roll::new("4d6kh3", 3)))?;
    /// assert_eq!(response.render(Format::Text)?, "4d6kh3 (1 dropped, 4, 6, 6) = 16\n");
    /// # Ok::<(), coldroll_workbench::Failure>(())
    /// ```
    pub fn new(dice: &str, seed: u64) -> Self {
        Self {
            dice: dice.into(),
            source: Some(Faces::Seed(Seed(seed))),
            ..Self::default()
        }
    }
}

/// Seeded dice, or faces that were rolled by hand.
pub(crate) enum Cup {
    Seeded(Seeded, Seed),
    Scripted(Scripted),
}

impl Roller for Cup {
    type Error = Failure;

    fn die(&mut self, sides: Sides) -> Outcome<u32> {
        match self {
            Self::Seeded(dice, _) => dice.die(sides).map_err(Failure::new),
            Self::Scripted(dice) => dice.die(sides).map_err(Failure::new),
        }
    }

    /// Scripted dice are told of each roll, so that they can say which one ran out of faces.
    fn branch(&mut self, offer: &Offer<'_>) -> Result<Option<usize>, RollError<Failure>> {
        if let Self::Scripted(dice) = self {
            let _ = dice.branch(offer);
        }
        Ok(None)
    }

    fn settle(&mut self) {
        if let Self::Scripted(dice) = self {
            dice.settle();
        }
    }
}

impl From<RollError<Failure>> for Failure {
    fn from(error: RollError<Failure>) -> Self {
        match error {
            RollError::Roller(failure) => failure,
            RollError::Fault(fault) => fault.into(),
        }
    }
}

impl Cup {
    pub fn new(source: Option<&Faces>) -> Outcome<Self> {
        match source {
            Some(&Faces::Seed(seed)) => Ok(Self::Seeded(Seeded::new(seed.0), seed)),
            Some(Faces::Faces(faces)) => Ok(Self::Scripted(Scripted::new(faces.clone()))),
            None => Err(Failure::new("a roll needs a source: a seed, or faces")),
        }
    }

    pub fn seed(&self) -> Option<Seed> {
        match self {
            Self::Seeded(_, seed) => Some(*seed),
            Self::Scripted(_) => None,
        }
    }

    /// A warning, if faces were given that nothing took.
    pub fn left_over(&self) -> Option<Problem> {
        let Self::Scripted(dice) = self else {
            return None;
        };
        let unused: Vec<String> = dice.remaining().iter().map(u32::to_string).collect();
        let message = format!("the roll did not use these faces: {}", unused.join(", "));
        (!unused.is_empty()).then(|| Problem::new(message))
    }
}

/// Gives a part for each roll.
pub(crate) fn roll(bench: &Workbench, request: &Roll, each: Sink) -> Outcome {
    if let Some(name) = &request.file {
        #[cfg(feature = "script")]
        if crate::File::new(name, "").is_rules() {
            return crate::rules::roll(request, name, each);
        }
        return Err(Failure::new(format!(
            "{name} is no rules file, so it cannot be rolled"
        )));
    }
    let notation = bench.ceiling.notation(&request.notation)?;
    let order = notation.bind(&request.dice, &read_settings(&request.set)?)?;
    let mut warnings: Vec<Problem> = order.expr.warnings().into_iter().map(Into::into).collect();
    let times = order.times.saturating_mul(request.times.unwrap_or(1));
    let bullet = if times > 1 { "- " } else { "" };
    let room = request
        .max_length
        .map(|room| room.saturating_sub(bullet.len()));
    let mut cup = Cup::new(request.source.as_ref())?;
    for number in 1..=times {
        let record = order.expr.record(&mut cup)?;
        if number == times {
            warnings.extend(cup.left_over());
        }
        let text = record.to_text(request.max_length);
        let markdown = format!("{bullet}{}", record.to_markdown(room));
        let row = [Cell::whole(number), Cell::whole(record.total())];
        each(Response {
            page: vec![Block::Marked { text, markdown }],
            sheet: Sheet::of_roll(number, ["roll", "total"], row),
            results: vec![Output::Roll(Rolled {
                record,
                seed: cup.seed(),
            })],
            warnings: std::mem::take(&mut warnings),
            ..Response::default()
        })?;
    }
    Ok(())
}
