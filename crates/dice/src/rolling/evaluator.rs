//! The plain way to roll a tree. Totals and records both come from it, so they use dice alike.

use smallvec::SmallVec;

use super::{
    erased::{AnyRoller, NoDie},
    member::{Entry, Journal, Member},
    steps::Rerolls,
};
use crate::{
    Fault, RollError,
    notation::{
        Ratio,
        faces::{Check, Faces},
        tree::{Die, End, Node, Operator, Pool, Reading, Score, Source, Test},
    },
};

pub(super) type Rolled<T> = Result<T, RollError<NoDie>>;

/// How many members can be held before the heap is needed.
pub(super) const HELD: usize = 96;

/// How many times a roll may look over each die that its limit allows, so that modifiers stacked on
/// a huge pool cannot stall it.
const LOOKS: u64 = 128;

/// Rolls a tree for its value, with at most `limit` dice.
pub(crate) fn evaluate(root: &Node, dice: AnyRoller<'_>, limit: u64) -> Rolled<Ratio> {
    Evaluator::<false>::new(dice, limit).value(root)
}

/// The same, with a journal of every die.
pub(super) fn evaluate_with_journal(
    root: &Node,
    dice: AnyRoller<'_>,
    limit: u64,
) -> Rolled<(Ratio, Box<Journal>)> {
    let mut evaluator = Evaluator::<true>::new(dice, limit);
    Ok((evaluator.value(root)?, Box::new(evaluator.journal)))
}

/// Rolls a tree, and keeps a journal if `RECORD`.
pub(super) struct Evaluator<'a, const RECORD: bool> {
    dice: AnyRoller<'a>,
    limit: u64,
    rolled: u64,
    looks: u64,
    locals: SmallVec<[Ratio; 16]>,
    /// The members of the pools under way, outermost first.
    pub(super) members: SmallVec<[Member; HELD]>,
    journal: Journal,
    /// What a lasting reroll leaves for the explosion after it.
    pub(super) lasting: Option<Rerolls>,
}

/// A pool under way.
#[derive(Clone, Copy)]
pub(super) struct Open<'t> {
    /// Where its members begin.
    pub base: usize,
    /// Its entry in the journal.
    pub origin: u32,
    /// Its die. A group has none, and takes no step that needs one.
    pub faces: Option<Faces<'t>>,
    /// Whether its count was negative.
    negated: bool,
}

impl<'t> Open<'t> {
    pub fn faces(self) -> Result<Faces<'t>, Fault> {
        self.faces
            .ok_or_else(|| Fault::other("a group has no die to roll"))
    }
}

impl<'a, const RECORD: bool> Evaluator<'a, RECORD> {
    /// An evaluator that rolls at most `limit` dice.
    #[inline]
    fn new(dice: AnyRoller<'a>, limit: u64) -> Self {
        Self {
            dice,
            limit,
            rolled: 0,
            looks: 0,
            locals: SmallVec::new(),
            members: SmallVec::new(),
            journal: Journal::default(),
            lasting: None,
        }
    }

    #[inline]
    pub fn value(&mut self, node: &Node) -> Rolled<Ratio> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Pool(pool) => self.pool(pool),
            Node::Chain(first, rest) => self.chain(first, rest),
            _ => self.rarer(node),
        }
    }

    fn chain(&mut self, first: &Node, rest: &[(Operator, Node)]) -> Rolled<Ratio> {
        let mut left = self.value(first)?;
        for (operator, node) in rest {
            left = operator.apply(left, self.value(node)?)?;
        }
        Ok(left)
    }

    fn rarer(&mut self, node: &Node) -> Rolled<Ratio> {
        match node {
            Node::Variable(name) => Err(Fault::Unbound(name.clone()).into()),
            Node::Local(index) => Ok(self.locals[self.locals.len() - 1 - index]),
            Node::Let(binding) => {
                let value = self.value(&binding.value)?;
                self.locals.push(value);
                let body = self.value(&binding.body);
                self.locals.pop();
                body
            }
            Node::If(choice) => match self.value(&choice.test)? {
                Ratio::ZERO => self.value(&choice.otherwise),
                _ => self.value(&choice.then),
            },
            Node::Unary(unary, inner) => Ok(unary.apply(self.value(inner)?)?),
            Node::Extreme(end, nodes) => self.extreme(*end, nodes),
            Node::Labelled(inner, _) => self.value(inner),
            Node::Number(_) | Node::Pool(_) | Node::Chain(..) => self.value(node),
        }
    }

    fn extreme(&mut self, end: End, nodes: &[Node]) -> Rolled<Ratio> {
        let mut best = self.value(&nodes[0])?;
        for node in &nodes[1..] {
            best = match end {
                End::Low => best.min(self.value(node)?),
                End::High => best.max(self.value(node)?),
            };
        }
        Ok(best)
    }

    fn pool(&mut self, pool: &Pool) -> Rolled<Ratio> {
        if let (false, Source::Dice { count, die }, [], Reading::Sum) =
            (RECORD, &pool.source, &pool.steps[..], &pool.reading)
        {
            return self.plain_sum(pool, count, die);
        }
        let (open, bonus) = self.gather(pool)?;
        let value = signed(self.read(open, &pool.reading, bonus)?, open.negated)?;
        self.close(open, value);
        Ok(value)
    }

    fn plain_sum(&mut self, pool: &Pool, count: &Node, die: &Die) -> Rolled<Ratio> {
        let (count, negated) = pool.dice_for(self.value(count)?)?;
        let faces = self.pick_up(count, die)?;
        let mut sum = 0_i128;
        for _ in 0..count {
            sum += i128::from(faces.roll(self.dice).map_err(RollError::Roller)?);
        }
        let sum = i64::try_from(sum).map_err(|_| Fault::Overflow)?;
        Ok(signed(sum.into(), negated)?)
    }

    /// Works out a die's faces, and counts so many dice against the limit.
    #[inline]
    fn pick_up<'t>(&mut self, count: u64, die: &'t Die) -> Rolled<Faces<'t>> {
        let faces = match die {
            Die::Sides(sides) => Faces::Numbered(self.value(sides)?.sides()?),
            _ => Faces::written(die).ok_or_else(|| Fault::Sides("0".into()))?,
        };
        self.spend(count)?;
        Ok(faces)
    }

    #[inline]
    fn spend(&mut self, dice: u64) -> Result<(), Fault> {
        self.rolled = self.rolled.saturating_add(dice);
        if self.rolled > self.limit {
            return Err(Fault::TooManyDice(self.limit));
        }
        Ok(())
    }

    /// Counts a pass over a pool's members against the limit.
    #[inline]
    pub(super) fn look_over(&mut self, open: Open<'_>) -> Result<&mut [Member], Fault> {
        self.looks += (self.members.len() - open.base) as u64;
        if self.looks / LOOKS > self.limit.max(100_000) {
            return Err(Fault::other(
                "the roll has too many modifiers for so many dice",
            ));
        }
        Ok(&mut self.members[open.base..])
    }

    /// Rolls a die that a step calls for.
    #[inline]
    pub(super) fn extra(&mut self, open: Open<'_>) -> Rolled<Member> {
        self.spend(1)?;
        let face = open.faces()?.roll(self.dice).map_err(RollError::Roller)?;
        Ok(Member::new(face, open.origin, Member::EXTRA))
    }

    /// Makes a pool's members and takes its steps. Also gives its bonus.
    fn gather<'t>(&mut self, pool: &'t Pool) -> Rolled<(Open<'t>, Ratio)> {
        let mut open = Open {
            base: self.members.len(),
            origin: self.journal.entries.len() as u32,
            faces: None,
            negated: false,
        };
        if RECORD {
            self.journal.entries.push(Entry {
                pool: pool.into(),
                sides: None,
                result: None,
            });
        }
        let mut bonus = Ratio::ZERO;
        match &pool.source {
            Source::Dice { count, die } => self.throw(&mut open, pool, count, die)?,
            Source::Totals(nodes) => self.totals(open, nodes)?,
            Source::Merged { parts, bonus: node } => bonus = self.merge(parts, node.as_ref())?,
        }
        for step in &pool.steps {
            self.step(open, step)?;
        }
        Ok((open, bonus))
    }

    fn throw<'t>(
        &mut self,
        open: &mut Open<'t>,
        pool: &Pool,
        count: &Node,
        die: &'t Die,
    ) -> Rolled<()> {
        let (count, negated) = pool.dice_for(self.value(count)?)?;
        let faces = self.pick_up(count, die)?;
        (open.faces, open.negated) = (Some(faces), negated);
        if RECORD {
            self.journal.entries[open.origin as usize].sides = Some(faces.sides());
        }
        for _ in 0..count {
            let face = faces.roll(self.dice).map_err(RollError::Roller)?;
            self.members.push(Member::new(face, open.origin, 0));
        }
        Ok(())
    }

    fn totals(&mut self, open: Open<'_>, nodes: &[Node]) -> Rolled<()> {
        for (index, node) in (0..).zip(nodes) {
            let value = self.value(node)?;
            self.members.push(Member {
                value,
                ..Member::new(index, open.origin, 0)
            });
        }
        Ok(())
    }

    fn merge(&mut self, parts: &[Node], bonus: Option<&Node>) -> Rolled<Ratio> {
        for part in parts.iter().filter_map(Node::as_pool) {
            self.gather(part)?;
        }
        bonus.map_or(Ok(Ratio::ZERO), |bonus| self.value(bonus))
    }

    fn close(&mut self, open: Open<'_>, value: Ratio) {
        if RECORD {
            let Journal { entries, members } = &mut self.journal;
            let start = members.len();
            members.extend_from_slice(&self.members[open.base..]);
            entries[open.origin as usize].result = Some((start..members.len(), value));
        }
        self.members.truncate(open.base);
    }

    #[inline]
    pub(super) fn check(&mut self, open: Open<'_>, test: &Test) -> Rolled<Check> {
        Ok(match test {
            Test::Is(comparison, threshold) => Check::Is(*comparison, self.value(threshold)?),
            Test::TopFace => open.faces()?.is_top(),
            Test::Even => Check::Parity(0),
            Test::Odd => Check::Parity(1),
        })
    }

    fn read(&mut self, open: Open<'_>, reading: &Reading, bonus: Ratio) -> Rolled<Ratio> {
        let members = &self.members[open.base..];
        match reading {
            Reading::Sum => Ok(sum(members)?.plus(bonus)?),
            Reading::Scores(scores) => self.scored(open, scores, bonus),
            Reading::Matches => Ok(largest_set(members)),
            Reading::Straight => Ok(longest_run(members)),
        }
    }

    fn scored(&mut self, open: Open<'_>, scores: &[(Score, Test)], bonus: Ratio) -> Rolled<Ratio> {
        let mut checks = SmallVec::<[(Score, Check); 8]>::new();
        for (score, test) in scores {
            checks.push((*score, self.check(open, test)?));
        }
        let mut total = Ratio::ZERO;
        for member in self
            .look_over(open)?
            .iter_mut()
            .filter(|member| member.in_play())
        {
            total = total.plus(worth(member, &checks, bonus)?)?;
        }
        Ok(total)
    }
}

#[inline]
fn signed(value: Ratio, negated: bool) -> Result<Ratio, Fault> {
    if negated {
        Ratio::ZERO.minus(value)
    } else {
        Ok(value)
    }
}

/// Adds up the members in play. Only the whole sum of integers has to fit, whatever their order.
fn sum(members: &[Member]) -> Result<Ratio, Fault> {
    let (mut integers, mut fractions) = (0_i128, Ratio::ZERO);
    for member in members.iter().filter(|member| member.in_play()) {
        match member.value.whole() {
            Some(value) => integers += i128::from(value),
            None => fractions = fractions.plus(member.value)?,
        }
    }
    fractions.plus(i64::try_from(integers).map_err(|_| Fault::Overflow)?.into())
}

fn worth(member: &mut Member, checks: &[(Score, Check)], bonus: Ratio) -> Result<Ratio, Fault> {
    let value = member.value.plus(bonus)?;
    let mut worth = if checks[0].0.counts() {
        Ratio::ZERO
    } else {
        value
    };
    let mut failed = false;
    for (score, check) in checks {
        if !(check.passes(value) || failed && !score.counts()) {
            continue;
        }
        failed = *score != Score::Success;
        worth = match score {
            Score::Success | Score::CountedFailure => worth.plus(1.into())?,
            Score::Failure => worth.minus(1.into())?,
            Score::Deduct => (-1).into(),
            Score::Invert => Ratio::ZERO.minus(value)?,
        };
        let (mark, change) = match score {
            Score::Success => (Member::SUCCESS, 1),
            _ => (Member::FAILURE, -1),
        };
        member.marks |= mark;
        member.score += change;
    }
    Ok(worth)
}

fn sorted_values(members: &[Member]) -> SmallVec<[Ratio; HELD]> {
    let in_play = members.iter().filter(|member| member.in_play());
    let mut values: SmallVec<_> = in_play.map(|member| member.value).collect();
    values.sort_unstable();
    values
}

fn largest_set(members: &[Member]) -> Ratio {
    let values = sorted_values(members);
    let sizes = values.chunk_by(PartialEq::eq).map(<[_]>::len);
    (sizes.max().unwrap_or(0) as i64).into()
}

fn longest_run(members: &[Member]) -> Ratio {
    let mut values = sorted_values(members);
    values.dedup();
    let next = |value: &Ratio| {
        value
            .plus(1.into())
            .ok()
            .filter(|next| values.binary_search(next).is_ok())
    };
    let follows = |value: &Ratio| {
        value
            .minus(1.into())
            .is_ok_and(|last| values.binary_search(&last).is_ok())
    };
    let starts = values.iter().filter(|value| !follows(value));
    let lengths = starts.map(|&start| std::iter::successors(Some(start), next).count());
    (lengths.max().unwrap_or(0) as i64).into()
}
