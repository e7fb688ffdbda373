//! The syntax tree that all four dialects parse into.
//!
//! Its meaning does not depend on the dialect, except for the rounding in [`Tree::total`]. Parts
//! are evaluated from left to right, and each part's dice are independent of every other's.

use std::{cmp::Ordering, hash::Hash};

use super::{Dialect, Inverse, Ratio};
use crate::Fault;

/// A whole expression.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub root: Node,
    pub dialect: Dialect,
    /// The words after the roll, trimmed and not empty.
    pub comment: Option<Box<str>>,
    /// Whether arithmetic was typed straight after a count's target, as in `d100<=12*5`.
    pub has_open_target: bool,
}

impl Tree {
    /// What makes two expressions the same, however they were typed.
    pub fn meaning(&self) -> impl Eq + Hash {
        (&self.root, self.dialect, &self.comment)
    }

    /// The integer total for the root's value: Avrae truncates, and the others round down.
    #[inline]
    pub fn total(&self, value: Ratio) -> i64 {
        match self.dialect {
            Dialect::Avrae => value.trunc(),
            _ => value.floor(),
        }
    }
}

/// Something with an exact value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Number(Ratio),
    /// An `@name` that was given no value: [`Fault::Unbound`]. One with a value is a `Number`.
    Variable(Box<str>),
    /// The value of an enclosing `Let`: 0 is the innermost, 1 the one around it, and so on.
    Local(usize),
    Let(Box<Let>),
    If(Box<If>),
    /// The first operand, then each operator applied in turn from the left. The list is not empty
    /// and its operators share one [`Precedence`]; a power has just one.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Unary(Unary, Box<Node>),
    /// `max(…)` or `min(…)` of one or more values.
    Extreme(End, Vec<Node>),
    Pool(Box<Pool>),
    /// `1d6[fire]`, which has the value of what is labelled.
    Labelled(Box<Node>, Box<str>),
}

/// Evaluates `value` once, then `body`, in which it is `Local(0)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Let {
    pub name: Box<str>,
    pub value: Node,
    pub body: Node,
}

/// Evaluates `test`, then only `then` if that is not 0, or else only `otherwise`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct If {
    pub test: Node,
    pub then: Node,
    pub otherwise: Node,
}

/// Members (dice or totals), changed by each step in turn and then read as one value.
///
/// The nodes inside a pool are its arguments. Each is evaluated once for the whole pool, even if
/// the pool is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub source: Source,
    /// Each acts on the members still in play. `Explode`, `Reroll`, `Unique`, `Mark` and
    /// [`Test::TopFace`] occur only when the source is `Dice`.
    pub steps: Vec<Step>,
    pub reading: Reading,
    /// Whether the count may be negative, as in Foundry. Then as many dice are rolled as its size,
    /// and the pool's value is negated.
    pub signed: bool,
}

/// Where a pool's members come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// `count` like dice. The count passes through [`Ratio::count`].
    Dice { count: Node, die: Die },
    /// `{2d6, 1d12}`: one member for each node's value, which may be a fraction.
    Totals(Vec<Node>),
    /// `{3d12+4d10}`: the members that each part leaves in play. [`Node::as_pool`] holds for every
    /// part, and its reading is `Sum`.
    ///
    /// Only Roll20 has a `bonus`, as in `{3d20+5}>21`. It plays no part in the steps. Under
    /// `Reading::Scores` it is added to each member before the tests; otherwise it is added once, to
    /// the sum.
    Merged {
        parts: Vec<Node>,
        bonus: Option<Node>,
    },
}

/// A kind of die. Its listed faces are equally likely.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Die {
    /// 1 to the node's value, which passes through [`Ratio::sides`].
    Sides(Node),
    /// These faces, which may repeat: `d{0,0,1,2}`, `dF`, Avrae's `d%`. It is not empty.
    Faces(Box<[i64]>),
    /// `d66`: `digits` dice of `sides` sides, read as a decimal number. It is one member.
    Digits { sides: u8, digits: u8 },
}

impl Die {
    /// Whether the die lists just these faces.
    pub fn lists(&self, faces: &[i64]) -> bool {
        matches!(self, Self::Faces(own) if **own == *faces)
    }
}

/// A modifier.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Only the members that some pick selects stay in play. Only Avrae has several picks.
    Keep(Vec<Pick>),
    /// The members that some pick selects leave play.
    Drop(Vec<Pick>),
    /// Each selected member leaves play for a new die. Unless `once`, so does each new die whose
    /// face passes a test, and it is [`Fault::Endless`] if that happens and every face would.
    ///
    /// `Pick::Rank` occurs only with `once`. `most` (Foundry's `r1<3`) caps the new dice in all,
    /// taking members from the left and finishing each chain first; with it nothing is endless.
    ///
    /// A `lasting` reroll (Roll20's) is followed by an explosion, and acts on each extra die of that
    /// too, before the die can explode. Neither step then has a `most` or a `Pick::Rank`.
    Reroll {
        picks: Vec<Pick>,
        once: bool,
        most: Option<u32>,
        lasting: bool,
    },
    /// Each selected member brings an extra die. Unless the style is `Once`, so does each extra die
    /// whose natural face passes a test. `Pick::Rank`, `most` and `Endless` are as for `Reroll`;
    /// Avrae's `ra` is `Once` with a `most` of 1.
    Explode {
        picks: Vec<Pick>,
        style: Explosion,
        most: Option<u32>,
    },
    /// `min2`: a member below the node's value takes that value.
    AtLeast(Node),
    /// `max5`: a member above the node's value takes that value.
    AtMost(Node),
    /// From the left, a member equal to an earlier one is rerolled until it equals none of them. It
    /// is [`Fault::Endless`] if more members are in play than the die has different faces.
    Unique,
    /// Orders the members, with this end first. It changes no value.
    Sort(End),
    /// Marks members as critical successes (`High`) or failures (`Low`). It changes no value.
    Mark(End, Test),
}

/// What becomes of an explosion's extra dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Explosion {
    /// Each is a new member.
    Plain,
    /// Each is a new member, and does not itself explode.
    Once,
    /// Each is added to the member that began the chain.
    Compounding,
    /// Each is a new member, worth 1 less than its face.
    Penetrating,
    /// Each is added to the member that began the chain, less 1.
    CompoundingPenetrating,
}

impl Explosion {
    /// Whether the extra dice are added to the member that began the chain.
    pub fn compounds(self) -> bool {
        matches!(self, Self::Compounding | Self::CompoundingPenetrating)
    }

    /// Whether each extra die is worth 1 less than its face.
    pub fn penetrates(self) -> bool {
        matches!(self, Self::Penetrating | Self::CompoundingPenetrating)
    }
}

/// A way to select members. All the picks of a step look at the pool as it was before the step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pick {
    /// So many members ([`Ratio::count`]) from this end, or all if there are fewer. Among equals it
    /// takes the leftmost from either end, so Avrae's `kh1kl1` keeps one die of a double.
    Rank(End, Node),
    /// The members whose value passes.
    Passing(Test),
}

/// A test of one member's present value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// The value compares so with the node's.
    Is(Comparison, Node),
    /// The value is the die's highest face.
    TopFace,
    /// The value is an even integer.
    Even,
    /// The value is an odd integer.
    Odd,
}

/// How the members left in play become one value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Sum,
    /// The sum of the members' worths. A member starts at 0 if some score [`counts`](Score::counts),
    /// and otherwise at its value; then each score whose test it passes acts on that, in order. A
    /// score that does not count also acts on a member that an earlier one made a failure. The list
    /// is not empty.
    Scores(Vec<(Score, Test)>),
    /// The size of the largest set of equal members; 0 with none.
    Matches,
    /// The length of the longest run of values that each exceed the last by 1; 0 with no members.
    Straight,
}

/// What passing a test does to a member's worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Score {
    /// Adds 1.
    Success,
    /// Subtracts 1.
    Failure,
    /// Adds 1, but shows as a failure: Foundry's `cf`.
    CountedFailure,
    /// Makes it -1: Foundry's `df`.
    Deduct,
    /// Makes it minus the member's value: Foundry's `sf`.
    Invert,
}

impl Score {
    /// Whether this score makes the pool a count, in which face values play no part.
    pub fn counts(self) -> bool {
        matches!(self, Self::Success | Self::Failure | Self::CountedFailure)
    }
}

/// An end of an ordering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Low,
    High,
}

impl End {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Low => Self::High,
            Self::High => Self::Low,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    #[inline]
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        let order = left.cmp(&right);
        match self {
            Self::Less => order == Ordering::Less,
            Self::AtMost => order != Ordering::Greater,
            Self::Equal => order == Ordering::Equal,
            Self::Unequal => order != Ordering::Equal,
            Self::AtLeast => order != Ordering::Less,
            Self::Greater => order == Ordering::Greater,
        }
    }

    /// The comparison that holds just when this one does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    /// 1 if it holds, or else 0.
    Compare(Comparison),
    Add,
    Subtract,
    Multiply,
    /// Exact division.
    Divide,
    /// Avrae's `//`.
    FloorDivide,
    /// `%` with the divisor's sign.
    Modulo,
    /// `%` with the dividend's sign, as in Roll20 and Foundry.
    Remainder,
    /// The exponent must be an integer.
    Power,
}

/// How tightly something binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Open,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: Ratio, right: Ratio) -> Result<Ratio, Fault> {
        match self {
            Self::Compare(comparison) => Ok(i64::from(comparison.holds(left, right)).into()),
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::FloorDivide => Ok(left.over(right)?.floor().into()),
            Self::Modulo => left.modulo(right),
            Self::Remainder => left.remainder(right),
            Self::Power => left.power(right),
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::Compare(_) => Precedence::Comparison,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Power => Precedence::Power,
            _ => Precedence::Product,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Negate,
    Floor,
    Ceil,
    /// Halves go up.
    Round,
    Trunc,
    Abs,
    /// -1, 0 or 1.
    Sign,
    /// A root or a logarithm. It is `rounded` just when it is the operand of a rounding.
    Inverse {
        function: Inverse,
        rounded: bool,
    },
}

impl Unary {
    pub fn apply(self, value: Ratio) -> Result<Ratio, Fault> {
        match self {
            Self::Abs if value >= Ratio::ZERO => Ok(value),
            Self::Negate | Self::Abs => Ratio::ZERO.minus(value),
            Self::Floor => Ok(value.floor().into()),
            Self::Ceil => Ok(value.ceil().into()),
            Self::Round => Ok(value.round().into()),
            Self::Trunc => Ok(value.trunc().into()),
            Self::Sign => Ok((value.cmp(&Ratio::ZERO) as i64).into()),
            Self::Inverse { function, rounded } => function.apply(value, rounded),
        }
    }
}

impl From<i64> for Node {
    fn from(value: i64) -> Self {
        Self::Number(value.into())
    }
}

impl Node {
    /// The node without its labels.
    pub fn bare(&self) -> &Self {
        let mut node = self;
        while let Self::Labelled(inner, _) = node {
            node = inner;
        }
        node
    }

    /// The pool that this node is, labels aside.
    pub fn as_pool(&self) -> Option<&Pool> {
        match self.bare() {
            Self::Pool(pool) => Some(pool),
            _ => None,
        }
    }

    /// The number that this node is, labels aside.
    pub fn as_number(&self) -> Option<Ratio> {
        match self.bare() {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Whether this node, or any within it, passes the test.
    pub fn contains(&self, test: fn(&Self) -> bool) -> bool {
        let mut found = test(self);
        self.each_child(&mut |child| found = found || child.contains(test));
        found
    }

    /// Whether the node has dice anywhere in it.
    pub fn rolls(&self) -> bool {
        self.contains(
            |node| matches!(node, Self::Pool(pool) if matches!(pool.source, Source::Dice { .. })),
        )
    }

    /// Whether every `@name` in the node has a value.
    pub fn is_bound(&self) -> bool {
        !self.contains(|node| matches!(node, Self::Variable(_)))
    }

    /// Calls `visit` on each node directly inside this one, in the order of evaluation.
    pub fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Local(_) => {}
            Self::Let(binding) => [&binding.value, &binding.body].into_iter().for_each(visit),
            Self::If(choice) => [&choice.test, &choice.then, &choice.otherwise]
                .into_iter()
                .for_each(visit),
            Self::Chain(first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, node)| visit(node));
            }
            Self::Unary(_, inner) | Self::Labelled(inner, _) => visit(inner),
            Self::Extreme(_, nodes) => nodes.iter().for_each(visit),
            Self::Pool(pool) => pool.each_argument(visit),
        }
    }
}

impl Pool {
    /// The scores that read the pool, if any do.
    pub fn scores(&self) -> &[(Score, Test)] {
        match &self.reading {
            Reading::Scores(scores) => scores,
            _ => &[],
        }
    }

    /// The number of dice to roll when the count has this value, and whether the pool is negated.
    #[inline]
    pub fn dice_for(&self, count: Ratio) -> Result<(u64, bool), Fault> {
        match count.whole() {
            Some(count @ ..0) if self.signed => Ok((count.unsigned_abs(), true)),
            _ => Ok((count.count()?, false)),
        }
    }

    pub fn each_argument<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        match &self.source {
            Source::Dice { count, die } => {
                visit(count);
                if let Die::Sides(sides) = die {
                    visit(sides);
                }
            }
            Source::Totals(nodes) => nodes.iter().for_each(&mut *visit),
            Source::Merged { parts, bonus } => parts.iter().chain(bonus).for_each(&mut *visit),
        }
        for step in &self.steps {
            match step {
                Step::Keep(picks)
                | Step::Drop(picks)
                | Step::Reroll { picks, .. }
                | Step::Explode { picks, .. } => {
                    for pick in picks {
                        if let Pick::Rank(_, node) | Pick::Passing(Test::Is(_, node)) = pick {
                            visit(node);
                        }
                    }
                }
                Step::AtLeast(node) | Step::AtMost(node) | Step::Mark(_, Test::Is(_, node)) => {
                    visit(node);
                }
                Step::Unique | Step::Sort(_) | Step::Mark(..) => {}
            }
        }
        for (_, test) in self.scores() {
            if let Test::Is(_, node) = test {
                visit(node);
            }
        }
    }
}
