//! How much of each value the rest of the file reads. It is liveness, by degrees: a value may be
//! read whole, or with no regard to its order, or only through tests against constants, or not at all.

use super::{Flow, Kind, Kinds, any_order::gives_the_same};
use crate::{
    code::{Comparison, Instr, NONE, Op, Reg},
    error::{Problem, Result},
    lower::{Lowered, Role},
    values::{Blur, Classes, Items, Test, Val},
};

/// The most registers that are live, added up over every instruction that is gone through.
const MOST_WORK: usize = 8_000_000;

/// What is read of a value, or of a list's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sight {
    /// Only whether it passes these tests, a bit each.
    Tests(u64),
    Sum,
    Max,
    Min,
    All,
}

const UNSEEN: Sight = Sight::Tests(0);

impl Sight {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Tests(a), Self::Tests(b)) => Self::Tests(a | b),
            (UNSEEN, sight) | (sight, UNSEEN) => sight,
            _ if self == other => self,
            _ => Self::All,
        }
    }

    /// What must be kept of each item by itself. A sum or an extreme needs them all.
    fn of_each(self) -> Self {
        if matches!(self, Self::Tests(_)) {
            self
        } else {
            Self::All
        }
    }
}

/// What is read of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    /// If it is a number or a word.
    itself: Sight,
    /// If it is a list. Its length is always read, and so is all of any list within it.
    items: Sight,
    pub order: bool,
}

impl Demand {
    const PRESENCE: Self = Self::scalar(UNSEEN);
    const WHOLE: Self = Self::list(Sight::All, true);

    const fn scalar(itself: Sight) -> Self {
        Self {
            itself,
            items: UNSEEN,
            order: false,
        }
    }

    const fn list(items: Sight, order: bool) -> Self {
        Self {
            itself: Sight::All,
            items,
            order,
        }
    }

    /// For a value that is put into a list of which this is read.
    fn of_item(self) -> Self {
        Self {
            itself: self.items.of_each(),
            ..Self::WHOLE
        }
    }

    /// What is read of the items of a list that is sorted to give this one.
    fn before_sorting(self) -> Sight {
        if self.order { Sight::All } else { self.items }
    }

    fn or(self, other: Self) -> Self {
        Self {
            itself: self.itself.or(other.itself),
            items: self.items.or(other.items),
            order: self.order || other.order,
        }
    }
}

/// The registers that are read from some point on, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Live(Vec<(Reg, Demand)>);

impl Live {
    fn search(&self, reg: Reg) -> Result<usize, usize> {
        self.0.binary_search_by_key(&reg, |&(own, _)| own)
    }

    pub(super) fn get(&self, reg: Reg) -> Option<Demand> {
        Some(self.0[self.search(reg).ok()?].1)
    }

    pub fn has(&self, reg: Reg) -> bool {
        self.search(reg).is_ok()
    }

    pub fn regs(&self) -> impl Iterator<Item = Reg> {
        self.0.iter().map(|&(reg, _)| reg)
    }

    fn add(&mut self, reg: Reg, demand: Demand) {
        match self.search(reg) {
            Ok(place) => self.0[place].1 = self.0[place].1.or(demand),
            Err(place) => self.0.insert(place, (reg, demand)),
        }
    }

    fn take(&mut self, reg: Reg) -> Option<Demand> {
        Some(self.0.remove(self.search(reg).ok()?).1)
    }
}

pub(crate) struct Demands<'a> {
    file: &'a Lowered,
    pub(super) kinds: &'a Kinds,
    tests: Vec<Test>,
    /// What is live before each instruction, and then after the last.
    pub live: Vec<Live>,
    /// Whether each instruction has an effect that anything can see.
    pub(super) needed: Vec<bool>,
}

impl<'a> Demands<'a> {
    pub fn of(code: &[Instr], file: &'a Lowered, kinds: &'a Kinds) -> Result<Self> {
        let mut demands = Self {
            file,
            kinds,
            tests: Vec::new(),
            live: vec![Live::default(); code.len() + 1],
            needed: vec![false; code.len()],
        };
        let mut tallies = Live::default();
        for reg in (0..file.registers.len() as Reg).filter(|&reg| demands.is_tally(reg)) {
            tallies.add(reg, Demand::WHOLE);
        }
        let (flow, mut work, mut has_grown) = (Flow::of(code), 0, true);
        while std::mem::take(&mut has_grown) {
            for (at, instr) in code.iter().enumerate().rev() {
                let next = instr.op.falls_through().then(|| &demands.live[at + 1]);
                let mut live = next.unwrap_or(&tallies).clone();
                for &(reg, demand) in flow
                    .target(instr)
                    .iter()
                    .flat_map(|&to| &demands.live[to].0)
                {
                    live.add(reg, demand);
                }
                let in_order = instr.op == Op::Next && !gives_the_same(code, at, &flow, &demands);
                let is_needed = demands.pass(instr, in_order, &mut live);
                has_grown |= std::mem::replace(&mut demands.needed[at], is_needed) != is_needed;
                work += live.0.len();
                if work > MOST_WORK {
                    return Err(
                        Problem::new("the file keeps too many names in use for too long")
                            .help("keep like values in a list, and go through it in a loop"),
                    );
                }
                // Only a label can be reached from below, where this sweep has already been.
                has_grown |= instr.op == Op::Label && live != demands.live[at];
                demands.live[at] = live;
            }
        }
        Ok(demands)
    }

    pub(super) fn constant(&self, reg: Reg) -> Option<Val> {
        self.file.registers[usize::from(reg)].constant()
    }

    pub(super) fn is_tally(&self, reg: Reg) -> bool {
        matches!(
            self.file.registers[usize::from(reg)].role,
            Role::Tally(_) | Role::Carried
        )
    }

    /// Takes what is live after an instruction to what is live before it, and says if it is needed.
    fn pass(&mut self, instr: &Instr, in_order: bool, live: &mut Live) -> bool {
        let out = live.take(instr.to);
        let is_idle = instr.op.is_pure() && out.is_none() && !self.may_fail(instr);
        if is_idle || instr.op == Op::Say || (instr.op == Op::Check && instr.is_optional) {
            return false;
        }
        let (out, [a, b, ..]) = (out.unwrap_or(Demand::PRESENCE), instr.args);
        let (whole, bag) = (Demand::WHOLE, |items| Demand::list(items, false));
        let alike = Demand::list(out.items, out.order);
        let [of_a, of_b] = match instr.op {
            Op::Move => [out, whole],
            Op::Check => [Demand::PRESENCE, whole],
            Op::Add | Op::Multiply | Op::Items | Op::Reverse => [alike; 2],
            Op::Append => [alike, out.of_item()],
            Op::Len => [bag(UNSEEN), whole],
            Op::Truth(_) | Op::JumpIf(_) => {
                let (zero, blank) = (self.equality(Val::ZERO), self.equality(Val::BLANK));
                [Demand::scalar(zero.or(blank)), whole]
            }
            Op::Compare(comparison) | Op::Branch(comparison) => [
                self.compared(comparison, b),
                self.compared(comparison.mirrored(), a),
            ],
            Op::Contains | Op::Count => [bag(self.sought(b)), self.sought_in(a)],
            Op::Remove => [
                Demand::list(out.items.of_each().or(self.sought(b)), out.order),
                whole,
            ],
            Op::Sum => [bag(Sight::Sum), whole],
            Op::Max => [bag(self.extreme(out.itself).unwrap_or(Sight::Max)), out],
            Op::Min => [bag(self.extreme(out.itself).unwrap_or(Sight::Min)), out],
            Op::Sort => [bag(out.before_sorting()), whole],
            Op::Distinct | Op::Subsets | Op::Menu => [bag(Sight::All), whole],
            Op::Index => [Demand::list(out.itself, true), whole],
            Op::Slice => [Demand::list(out.items.of_each(), true), whole],
            Op::Next => [Demand::list(out.itself, in_order), whole],
            Op::Draw => {
                let left = live.take(a).map_or(UNSEEN, Demand::before_sorting);
                let drawn = if b == NONE {
                    out.itself
                } else {
                    out.before_sorting()
                };
                [bag(left.of_each().or(drawn.of_each())), whole]
            }
            _ => [whole; 2],
        };
        for (reg, demand) in instr.args.into_iter().zip([of_a, of_b, whole, whole]) {
            if self.constant(reg).is_none() {
                live.add(reg, demand);
            }
        }
        true
    }

    /// Whether an instruction must be run for the sake of its faults. A counter that nothing reads
    /// is never worked out, so it cannot overflow.
    fn may_fail(&self, instr: &Instr) -> bool {
        let [a, b, c, d] = instr.args;
        let [of_a, of_b] = [a, b].map(|reg| self.kinds.get(reg));
        let are_numbers = of_a.is_number() && of_b.is_number();
        let is_safe = match instr.op {
            Op::Move | Op::Truth(_) | Op::Text => true,
            Op::Compare(comparison) => comparison.is_equality() || are_numbers,
            Op::Add if of_a.is_list() && of_b.is_list() => true,
            Op::Add | Op::Subtract | Op::Greater | Op::Lesser => are_numbers || instr.feeds(a),
            Op::Multiply | Op::Abs => are_numbers,
            Op::Append | Op::AddAt => instr.feeds(a),
            Op::Divide | Op::Remainder => are_numbers && self.constant(b).is_some_and(Val::is_true),
            Op::Items | Op::Len | Op::Reverse | Op::Distinct => !of_a.may_be(Kind::NUMBER),
            Op::Count | Op::Contains => of_a.is_list(),
            Op::Slice => {
                of_a.is_list() && of_b.is_number() && self.kinds.get(c).is_number() && d == NONE
            }
            Op::Sum | Op::Sort => of_a.is_list_of_numbers(),
            Op::Max | Op::Min => of_a.is_list_of_numbers() && b != NONE,
            _ => false,
        };
        !is_safe && !instr.is_optional
    }

    fn test(&mut self, test: Test) -> Sight {
        let place = self.tests.iter().position(|&known| known == test);
        match place.unwrap_or(self.tests.len()) {
            64.. => Sight::All,
            bit => {
                self.tests.extend(place.is_none().then_some(test));
                Sight::Tests(1 << bit)
            }
        }
    }

    fn equality(&mut self, value: Val) -> Sight {
        match value.small() {
            Some(number) => self.test(Test::Is(number)),
            None if value.is_word() => self.test(Test::IsWord(value)),
            None => Sight::All,
        }
    }

    /// What is read of the values among which this one is looked for.
    fn sought(&mut self, reg: Reg) -> Sight {
        self.constant(reg)
            .map_or(Sight::All, |value| self.equality(value))
    }

    /// What is read of a value that is looked for in this list.
    fn sought_in(&mut self, list: Reg) -> Demand {
        let Some(list) = self.constant(list).filter(|list| list.is_list()) else {
            return Demand::WHOLE;
        };
        let items = self.file.heap.items(list).iter();
        let itself = items.fold(UNSEEN, |sight, &item| sight.or(self.equality(item)));
        Demand {
            itself,
            ..Demand::WHOLE
        }
    }

    /// What is read of a value that is compared with `other`.
    fn compared(&mut self, comparison: Comparison, other: Reg) -> Demand {
        let itself = match (comparison, self.constant(other).and_then(Val::small)) {
            _ if comparison.is_equality() => self.sought(other),
            (Comparison::LESS | Comparison::AT_LEAST, Some(number)) => {
                self.test(Test::Below(number))
            }
            (_, Some(number)) => self.test(Test::Below(number + 1)),
            (_, None) => Sight::All,
        };
        if itself == Sight::All {
            Demand::WHOLE
        } else {
            Demand::scalar(itself)
        }
    }

    /// If the greatest or least item is only tested, the items matter only by the ranges between
    /// the numbers in those tests.
    fn extreme(&mut self, sight: Sight) -> Option<Sight> {
        let mut ranges = UNSEEN;
        for test in self.tests_in(sight)? {
            let bounds = match test {
                Test::Is(number) => [number, number + 1],
                Test::Below(bound) => [bound; 2],
                Test::IsWord(_) => return None,
            };
            ranges = bounds.iter().fold(ranges, |ranges, &bound| {
                ranges.or(self.test(Test::Below(bound)))
            });
        }
        Some(ranges)
    }

    fn tests_in(&self, sight: Sight) -> Option<Vec<Test>> {
        let Sight::Tests(bits) = sight else {
            return None;
        };
        let tests = (0..)
            .zip(&self.tests)
            .filter(|(bit, _)| bits >> bit & 1 == 1);
        Some(tests.map(|(_, &test)| test).collect())
    }

    /// What may be forgotten of a register before an instruction, if anything.
    pub fn blur(&self, at: usize, reg: Reg) -> Option<Blur> {
        let (demand, kind) = (
            self.live[at].get(reg).unwrap_or(Demand::PRESENCE),
            self.kinds.get(reg),
        );
        let classes = |sight| self.tests_in(sight).map(Classes::new);
        let blurs_list = kind.may_be(Kind::LIST) && (demand.items != Sight::All || !demand.order);
        let blurs_itself = kind.may_be(Kind::NUMBER | Kind::WORD) && demand.itself != Sight::All;
        (blurs_list || blurs_itself).then(|| Blur {
            itself: classes(demand.itself),
            items: match demand.items {
                Sight::Sum => Items::Sum,
                Sight::Max => Items::Max,
                Sight::Min => Items::Min,
                sight => classes(sight).map_or(Items::All, Items::Classes),
            },
            keeps_order: demand.order,
        })
    }
}
