use std::fmt;

use super::{
    Dialect, Printer,
    tree::{Comparison, Node, Pool, Precedence, Reading, Score, Step, Test},
};

/// Something in an expression that is valid, but can hardly be what was meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    message: String,
    suggestion: Option<String>,
    is_of_count: bool,
}

impl Warning {
    /// What looks wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The likely meaning, as advice to a person.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }

    /// Whether it is about dice that are counted, where their total may have been meant.
    pub fn is_of_count(&self) -> bool {
        self.is_of_count
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.suggestion()
            .map_or(Ok(()), |suggestion| write!(f, "; {suggestion}"))
    }
}

impl std::error::Error for Warning {}

/// Words a warning, quoting parts of the expression.
pub(super) struct Advice<'a>(Printer<'a>);

fn how_often(holds: bool) -> &'static str {
    if holds {
        "always holds"
    } else {
        "can never hold"
    }
}

impl<'a> Advice<'a> {
    pub fn new(dialect: Dialect, locals: Vec<&'a str>) -> Self {
        let mut printer = Printer::new(dialect);
        printer.locals = locals;
        Self(printer)
    }

    fn quote(&mut self, print: impl FnOnce(&mut Printer<'a>)) -> String {
        print(&mut self.0);
        std::mem::take(&mut self.0.out)
    }

    pub fn settled_comparison(
        mut self,
        left: &'a Node,
        comparison: Comparison,
        right: &'a Node,
        holds: bool,
    ) -> Warning {
        let could_count = self.0.dialect == Dialect::Native
            && matches!(left, Node::Pool(pool) if pool.reading == Reading::Sum)
            && matches!(right, Node::Number(_))
            && comparison != Comparison::Unequal;
        let [left, right] =
            [left, right].map(|node| self.quote(|printer| printer.node(node, Precedence::Sum)));
        let sign = comparison.sign();
        let pool = if left.ends_with(['!', 'o', 'p', 's']) {
            format!("{{{left}}}")
        } else {
            left.clone()
        };
        Warning {
            message: format!(
                "`{left} {sign} {right}` compares totals, and {}",
                how_often(holds)
            ),
            suggestion: could_count
                .then(|| format!("did you mean `{pool}{sign}{right}`, which counts dice?")),
            is_of_count: false,
        }
    }

    pub fn settled_count(
        mut self,
        pool: &'a Pool,
        (score, test): &'a (Score, Test),
        holds: bool,
    ) -> Warning {
        let condition = self.quote(|printer| printer.score(pool, *score, test));
        let whole = self.quote(|printer| printer.pool(pool));
        let suggestion = match (self.0.dialect, pool.scores(), test) {
            (Dialect::Native, [_], Test::Is(comparison, threshold)) => {
                let total = self.quote(|printer| {
                    printer.source(&pool.source);
                    pool.steps.iter().for_each(|step| printer.step(step));
                    printer.put(&format!(" {} ", comparison.sign()));
                    printer.node(threshold, Precedence::Sum);
                });
                Some(format!("did you mean `{total}`?"))
            }
            _ => None,
        };
        Warning {
            message: format!(
                "in `{whole}`, `{condition}` tests each die, and {}",
                how_often(holds)
            ),
            suggestion,
            is_of_count: true,
        }
    }

    /// For `1d20>=15-5`, which takes 5 from a count of one die.
    pub fn open_target(mut self, pool: &'a Pool) -> Warning {
        let count = self.quote(|printer| printer.pool(pool));
        Warning {
            message: format!("`{count}` is 1 or 0, and what follows changes that result"),
            suggestion: Some("to change the target, put spaces round the comparison".into()),
            is_of_count: true,
        }
    }

    pub fn settled_step(mut self, step: &'a Step, holds: bool) -> Warning {
        let explodes = matches!(step, Step::Explode { .. }) && self.0.dialect != Dialect::Avrae;
        let step = self.quote(|printer| printer.step(step));
        Warning {
            message: format!("the condition in `{step}` {}", how_often(holds)),
            suggestion: explodes
                .then(|| "the first condition after an explosion says which faces explode".into()),
            is_of_count: false,
        }
    }

    pub fn drops_all(mut self, step: &'a Step) -> Warning {
        Warning {
            message: format!(
                "`{}` drops every die",
                self.quote(|printer| printer.step(step))
            ),
            suggestion: Some(
                "to roll for the number of dice, use brackets, as in `(1d4)d6`".into(),
            ),
            is_of_count: false,
        }
    }
}
