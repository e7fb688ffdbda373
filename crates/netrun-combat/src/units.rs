//! The dice of an effect.

use std::{fmt, str::FromStr};

use coldroll_game::{Validate, Violations, authoring::Rolled};
use dice::{Cached, Expr, Label, Roll, Roller};
use serde::{Deserialize, Serialize};

/// The most HP or REZ that anything has, and the most that one roll gives.
pub(crate) const MOST_POINTS: u16 = 1000;

/// How much an effect does: dice such as `"2d6"`, or a number. A total below 0 counts as 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Expr", into = "Expr")]
pub struct Amount(Cached<Expr>);

impl Amount {
    /// The dice.
    pub fn expr(&self) -> &Expr {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) fn roll<R: Roller + ?Sized>(&self, label: Label, dice: &mut R) -> Rolled<R, u16> {
        Ok(points(self.0.roll_for(label, dice)?))
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0.distribution().map_or(0.0, |odds| {
            let chances = odds.outcomes().iter().zip(odds.weights().probabilities());
            chances.map(|(&x, p)| f64::from(points(x)) * p).sum()
        })
    }
}

#[inline]
fn points(total: i64) -> u16 {
    total.clamp(0, MOST_POINTS.into()) as u16
}

impl Validate for Amount {
    fn validate(&self, broken: &mut Violations) {
        if let Some(odds) = broken.ok("", self.0.distribution()) {
            let most = odds.outcomes().last().copied().unwrap_or(-1);
            let message =
                format_args!("{self} can give {most}, and the most allowed is {MOST_POINTS}");
            broken.require(most <= i64::from(MOST_POINTS), "", message);
            broken.require(most >= 0, "", format_args!("{self} is always below 0"));
        }
    }
}

impl From<Expr> for Amount {
    fn from(expr: Expr) -> Self {
        Self(expr.cached())
    }
}

impl FromStr for Amount {
    type Err = <Expr as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<Expr>().map(Self::from)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.expr() == other.expr()
    }
}

impl Eq for Amount {}

impl From<Amount> for Expr {
    fn from(amount: Amount) -> Self {
        amount.expr().clone()
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Amount {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        Expr::schema_name()
    }

    fn schema_id() -> std::borrow::Cow<'static, str> {
        Expr::schema_id()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Expr::json_schema(generator)
    }
}
