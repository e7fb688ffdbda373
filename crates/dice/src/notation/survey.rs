//! One walk over a tree, which finds its bounds and the conditions that cannot be what was meant.

use super::{
    Dialect, Warning,
    faces::Faces,
    span::Span,
    tree::{
        Comparison, Die, End, Explosion, If, Let, Node, Operator, Pick, Pool, Reading, Score,
        Source, Step, Test, Tree, Unary,
    },
    warning::Advice,
};

pub(crate) struct Survey<'a> {
    /// The span of the whole expression's exact value.
    pub value: Span,
    pub warnings: Vec<Warning>,
    /// The first count that no die can meet, though the total of the dice can.
    pub unmet_count: Option<Warning>,
    dialect: Dialect,
    has_open_target: bool,
    locals: Vec<(&'a str, Span)>,
}

/// What is known of the members that a pool has in play.
#[derive(Clone, Copy)]
struct Members {
    count: Span,
    each: Span,
    /// The faces of a new die.
    faces: Span,
    /// A closer span for the sum than `count` and `each` give, while there is one.
    sum: Option<Span>,
}

impl Members {
    fn sum(self) -> Span {
        self.sum.unwrap_or_else(|| self.count.times(self.each))
    }

    fn alike(count: Span, each: Span) -> Self {
        Self {
            count,
            each,
            faces: each,
            sum: None,
        }
    }

    /// Adds these members to those gathered so far.
    fn join(&self, gathered: &mut Option<Self>) {
        *gathered = Some(gathered.map_or(*self, |other| Self {
            count: self.count.plus(other.count),
            each: self.each.or(other.each),
            faces: Span::ANY,
            sum: Some(self.sum().plus(other.sum())),
        }));
    }
}

/// The span of a value that is used as a count, which fails unless it is whole and at least `least`.
fn counted(span: Span, least: i64) -> Span {
    Span {
        whole: true,
        ..span.extreme(End::High, Span::exactly(least))
    }
}

impl<'a> Survey<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        Self::walk(&tree.root, tree.dialect, tree.has_open_target)
    }

    /// The span of a node that is inside no `let`.
    pub fn span(node: &'a Node) -> Span {
        Self::walk(node, Dialect::Native, false).value
    }

    fn walk(root: &'a Node, dialect: Dialect, has_open_target: bool) -> Self {
        let mut survey = Self {
            value: Span::ANY,
            warnings: Vec::new(),
            unmet_count: None,
            dialect,
            has_open_target,
            locals: Vec::new(),
        };
        survey.value = survey.node(root);
        survey
    }

    fn advice(&self) -> Advice<'a> {
        let names = self.locals.iter().map(|(name, _)| *name).collect();
        Advice::new(self.dialect, names)
    }

    fn warn(&mut self, word: impl FnOnce(Advice<'a>) -> Warning) {
        const MOST_WARNINGS: usize = 10;
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(word(self.advice()));
        }
    }

    // Each arm is a call, and loops are plain, so that the frames of a deep tree stay small.
    fn node(&mut self, node: &'a Node) -> Span {
        match node {
            Node::Number(number) => (*number).into(),
            Node::Variable(_) => Span {
                whole: true,
                ..Span::ANY
            },
            Node::Local(index) => self.locals[self.locals.len() - 1 - index].1,
            Node::Let(binding) => self.binding(binding),
            Node::If(choice) => self.choice(choice),
            Node::Chain(first, rest) => self.chain(first, rest),
            Node::Unary(unary, inner) => self.node(inner).unary(*unary),
            Node::Extreme(end, nodes) => self.extreme(*end, nodes),
            Node::Pool(pool) => self.pool(pool),
            Node::Labelled(inner, _) => self.node(inner),
        }
    }

    fn pool(&mut self, pool: &'a Pool) -> Span {
        let members = self.members(pool);
        let value = self.read(pool, &members);
        if pool.signed {
            value.or(value.negated())
        } else {
            value
        }
    }

    fn binding(&mut self, binding: &'a Let) -> Span {
        let value = self.node(&binding.value);
        self.locals.push((&binding.name, value));
        let body = self.node(&binding.body);
        self.locals.pop();
        body
    }

    fn choice(&mut self, choice: &'a If) -> Span {
        let test = self.node(&choice.test);
        // A branch that is never taken deserves no warning.
        match test.decides(Comparison::Unequal, Span::exactly(0)) {
            Some(true) => self.node(&choice.then),
            Some(false) => self.node(&choice.otherwise),
            None => self.node(&choice.then).or(self.node(&choice.otherwise)),
        }
    }

    fn extreme(&mut self, end: End, nodes: &'a [Node]) -> Span {
        let mut best = self.node(&nodes[0]);
        for node in &nodes[1..] {
            best = best.extreme(end, self.node(node));
        }
        best
    }

    fn chain(&mut self, first: &'a Node, rest: &'a [(Operator, Node)]) -> Span {
        let mut left = self.node(first);
        for (place, (operator, node)) in rest.iter().enumerate() {
            let right = self.node(node);
            if let (0, true, Node::Pool(pool)) = (place, self.has_open_target, first)
                && matches!(pool.scores(), [(Score::Success, _)])
                && !matches!(operator, Operator::Compare(_))
                && left == Span::integers(0, 1)
                && right != left
                && node.as_pool().is_none_or(|next| next.scores().is_empty())
            {
                self.warn(|advice| advice.open_target(pool));
            }
            if let (Operator::Compare(comparison), 1) = (*operator, rest.len())
                && left.point().and(right.point()).is_none()
                && let Some(holds) = left.decides(comparison, right)
            {
                self.warn(|advice| advice.settled_comparison(first, comparison, node, holds));
            }
            left = left.apply(*operator, right);
        }
        left
    }

    fn read(&mut self, pool: &'a Pool, members: &Members) -> Span {
        let bonus = match &pool.source {
            Source::Merged {
                bonus: Some(bonus), ..
            } => self.node(bonus),
            _ => Span::exactly(0),
        };
        match &pool.reading {
            Reading::Sum => members.sum().plus(bonus),
            Reading::Scores(scores) => {
                let worth = self.worth(pool, scores, members.each.plus(bonus), members.sum());
                members.count.times(worth)
            }
            Reading::Matches | Reading::Straight => members
                .count
                .or(members.count.extreme(End::Low, Span::exactly(1))),
        }
    }

    fn worth(
        &mut self,
        pool: &'a Pool,
        scores: &'a [(Score, Test)],
        each: Span,
        sum: Span,
    ) -> Span {
        let counts = scores.iter().any(|(score, _)| score.counts());
        let mut worth = if counts { Span::exactly(0) } else { each };
        for scoring @ (score, test) in scores {
            if let Test::Is(comparison, threshold) = test {
                let threshold = self.node(threshold);
                let for_sum = sum.decides(*comparison, threshold);
                if let Some(holds) = each.decides(*comparison, threshold) {
                    self.settled_count(pool, scoring, holds, for_sum != Some(false));
                }
            }
            worth = worth.or(match score {
                Score::Success | Score::CountedFailure => worth.plus(Span::exactly(1)),
                Score::Failure => worth.plus(Span::exactly(-1)),
                Score::Deduct => Span::exactly(-1),
                Score::Invert => each.negated(),
            });
        }
        worth
    }

    fn settled_count(
        &mut self,
        pool: &'a Pool,
        scoring: &'a (Score, Test),
        holds: bool,
        sum_can: bool,
    ) {
        self.warn(|advice| advice.settled_count(pool, scoring, holds));
        // Only where a space would make it a comparison can the text have been meant as one.
        let reads_two_ways = self.dialect == Dialect::Native && pool.scores().len() == 1;
        if !holds && sum_can && reads_two_ways && self.unmet_count.is_none() {
            self.unmet_count = Some(self.advice().settled_count(pool, scoring, holds));
        }
    }

    fn decides(&mut self, each: Span, test: &'a Test) -> Option<bool> {
        match test {
            Test::Is(comparison, threshold) => each.decides(*comparison, self.node(threshold)),
            Test::TopFace | Test::Even | Test::Odd => None,
        }
    }

    fn members(&mut self, pool: &'a Pool) -> Members {
        let mut members = self.source(pool);
        for step in &pool.steps {
            members = self.step(members, step);
        }
        members
    }

    fn source(&mut self, pool: &'a Pool) -> Members {
        match &pool.source {
            Source::Dice { count, die } => {
                let count = self.node(count);
                let size = if pool.signed {
                    count.unary(Unary::Abs)
                } else {
                    count
                };
                Members::alike(counted(size, 0), self.faces(die))
            }
            Source::Totals(nodes) => self.joined(nodes, false),
            Source::Merged { parts, .. } => self.joined(parts, true),
        }
    }

    /// The members of a group: each node's total, or each one's own members if they are `merged`.
    fn joined(&mut self, nodes: &'a [Node], merged: bool) -> Members {
        let mut all = None;
        for node in nodes {
            let next = match node.as_pool() {
                Some(part) if merged => self.members(part),
                _ => Members::alike(Span::exactly(1), self.node(node)),
            };
            next.join(&mut all);
        }
        all.expect("a group is not empty")
    }

    fn faces(&mut self, die: &'a Die) -> Span {
        match (Faces::written(die), die) {
            (Some(faces), _) => Span::integers(faces.range().0, faces.range().1),
            (None, Die::Sides(sides)) => counted(self.node(sides), 1).or(Span::exactly(1)),
            (None, _) => Span::ANY,
        }
    }

    fn step(&mut self, before: Members, step: &'a Step) -> Members {
        let mut after = Members {
            sum: None,
            ..before
        };
        let Members {
            count, each, faces, ..
        } = before;
        match step {
            Step::Keep(picks) => after.count = self.picked(before, step, picks),
            Step::Drop(picks) => {
                after.count = counted(count.plus(self.picked(before, step, picks).negated()), 0);
                if after.count == Span::exactly(0) && count != after.count {
                    self.warn(|advice| advice.drops_all(step));
                }
            }
            Step::Reroll {
                picks, once, most, ..
            } => {
                self.picked(before, step, picks);
                after.each = each.or(faces);
                if let ([Pick::Passing(Test::Is(comparison, node))], false, None) =
                    (&picks[..], once, most)
                    && let Some(threshold) = node.as_number().and_then(|number| number.whole())
                {
                    after.each = without(after.each, *comparison, threshold);
                }
            }
            Step::Explode { picks, style, most } => {
                let starts = self.picked(before, step, picks).or(Span::exactly(0));
                let extra = match (most, style) {
                    _ if starts == Span::exactly(0) => starts,
                    (Some(most), _) => Span::integers(0, i64::from(*most)),
                    (None, Explosion::Once) => starts,
                    (None, _) => Span::integers(0, None),
                };
                let worth = faces.plus(Span::exactly(-i64::from(style.penetrates())));
                if style.compounds() {
                    after.each = each.plus(extra.times(worth));
                } else {
                    after.each = each.or(worth);
                    after.count = count.plus(extra);
                    after.sum = Some(before.sum().plus(extra.times(after.each)));
                }
            }
            Step::AtLeast(least) => after.each = each.extreme(End::High, self.node(least)),
            Step::AtMost(most) => after.each = each.extreme(End::Low, self.node(most)),
            Step::Unique => after.each = each.or(faces),
            Step::Sort(_) => return before,
            Step::Mark(_, test) => {
                if let Some(holds) = self.decides(each, test) {
                    self.warn(|advice| advice.settled_step(step, holds));
                }
                return before;
            }
        }
        after
    }

    /// How many members the picks select.
    fn picked(&mut self, members: Members, step: &'a Step, picks: &'a [Pick]) -> Span {
        let mut picked = Span::exactly(0);
        for pick in picks {
            let these = match pick {
                Pick::Rank(_, count) => counted(self.node(count), 0),
                Pick::Passing(test) => {
                    let holds = self.decides(members.each, test);
                    if let Some(holds) = holds {
                        self.warn(|advice| advice.settled_step(step, holds));
                    }
                    Span::integers(0, (holds == Some(false)).then_some(0))
                }
            };
            picked = picked.extreme(End::High, these).or(picked.plus(these));
        }
        picked.extreme(End::Low, members.count)
    }
}

/// The span of what is left when the values that pass a comparison are rerolled away.
fn without(span: Span, comparison: Comparison, threshold: i64) -> Span {
    let at = Span::exactly(threshold);
    let beyond = |step| at.plus(Span::exactly(step));
    match comparison {
        _ if !span.whole => span,
        Comparison::Less => span.extreme(End::High, at),
        Comparison::Greater => span.extreme(End::Low, at),
        Comparison::AtMost => span.extreme(End::High, beyond(1)),
        Comparison::AtLeast => span.extreme(End::Low, beyond(-1)),
        Comparison::Equal if span.low == at.low => span.extreme(End::High, beyond(1)),
        Comparison::Equal if span.high == at.high => span.extreme(End::Low, beyond(-1)),
        Comparison::Equal | Comparison::Unequal => span,
    }
}
