//! What each pure instruction gives. The compiler works out constants with this too.

use dice::Fault;

use super::{Heap, Val};
use crate::{
    code::{Comparison, Op},
    error::{Problem, Result},
};

impl Heap {
    pub fn compute(&mut self, op: Op, [a, b, c, d]: [Val; 4]) -> Result<Val> {
        Ok(match op {
            Op::Move => a,
            Op::Add => self.add(a, b)?,
            Op::Multiply if !a.is_number() && b.is_number() => self.repeat(a, b)?,
            Op::Multiply if a.is_number() && !b.is_number() => self.repeat(b, a)?,
            Op::Subtract | Op::Multiply | Op::Divide | Op::Remainder | Op::Power => {
                self.arithmetic(op, a, b)?
            }
            Op::Abs => {
                let number = self.expect_number(a, "what `abs` takes")?;
                self.number(number.checked_abs().ok_or_else(overflow)?)
            }
            // Before its first item, a running `max` or `min` is unset.
            Op::Greater | Op::Lesser if a == Val::UNSET => b,
            Op::Greater => {
                if self.compare(b, a)?.is_gt() {
                    b
                } else {
                    a
                }
            }
            Op::Lesser => {
                if self.compare(b, a)?.is_lt() {
                    b
                } else {
                    a
                }
            }
            Op::Compare(comparison) => Val::of_truth(self.test(comparison, a, b)?),
            Op::Truth(truth) => Val::of_truth(a.is_true() == truth),
            Op::Whole => {
                let written = self.as_word(a).and_then(|word| word.trim().parse().ok());
                let number = written.map_or_else(|| self.expect_number(a, "what `int` takes"), Ok);
                self.number(number?)
            }
            Op::Text => self.word(&self.export(a).to_string())?,
            Op::SignedText => self.word(&format!("{:+}", self.expect_number(a, "this")?))?,
            Op::Numeral => match self.expect_number(a, "an `@name` in dice")? {
                number @ 0.. => self.word(&number.to_string())?,
                number => self.word(&format!("({number})"))?,
            },

            Op::Items => self.iterable(a)?,
            Op::Len => Val::of_count(self.iterable(a)?.len()),
            Op::Index => self.index(a, b)?,
            Op::Slice => self.slice(a, [b, c, d])?,
            Op::SetAt => self.set_at(a, b, c)?,
            Op::AddAt => {
                let item = self.index(self.changeable(a)?, b)?;
                let sum = self.add(item, c)?;
                self.set_at(a, b, sum)?
            }
            Op::Append => self.append(a, b)?,
            Op::Remove => self.without(a, self.find(self.changeable(a)?, b)?)?,
            Op::RemoveAt => self.without(a, self.place(self.changeable(a)?, b)?)?,
            Op::Contains => Val::of_truth(self.contains(a, b)?),
            Op::Count => {
                let items = self.items(self.expect_list(a)?).iter();
                Val::of_count(items.filter(|&&item| self.equal(item, b)).count())
            }
            Op::Find => Val::of_count(self.find(self.expect_list(a)?, b)?),
            Op::Sum => self.fold(a, Op::Add, Val::ZERO)?,
            Op::Max | Op::Min => {
                let step = if op == Op::Max {
                    Op::Greater
                } else {
                    Op::Lesser
                };
                match self.fold(a, step, Val::UNSET)? {
                    Val::UNSET if b == Val::UNSET => return Err(nothing_to_compare()),
                    Val::UNSET => b,
                    found => found,
                }
            }
            Op::Sort => self.sort_by(a, a)?,
            Op::SortBy => self.sort_by(a, b)?,
            Op::Reverse => self.reversed(a)?,
            Op::Distinct => self.rearranged(a, |heap, items| {
                heap.sort(items);
                items.dedup_by(|a, b| heap.equal(*a, *b));
            })?,
            Op::Subsets => self.subsets(a, b)?,
            Op::Range => self.range_list(a, b, c)?,
            Op::RangeLen => {
                let len = self.range_len(a, b, c)?;
                self.number(len.min(i64::MAX >> 2))
            }
            Op::Zip => self.zip(a)?,
            Op::Table => self.table(a)?,
            Op::Entries => self.entries(a)?,
            Op::Unpack => self.unpack(a, b)?,
            Op::Options => self.options(a)?,
            Op::Menu => self.menu(a, b, c)?,
            Op::Faces => self.all_faces(a)?,
            _ => unreachable!("{op:?} is not pure"),
        })
    }

    /// About how many items an instruction reads.
    pub fn work(&self, op: Op, a: Val, b: Val) -> usize {
        match op {
            Op::Move | Op::Append | Op::Truth(_) => 0,
            Op::Index | Op::Len | Op::Items | Op::Unpack if a.is_list() => 0,
            _ => self.size(a) + self.size(b),
        }
    }

    pub fn test(&self, comparison: Comparison, a: Val, b: Val) -> Result<bool> {
        if comparison.is_equality() {
            return Ok(self.equal(a, b) == (comparison == Comparison::EQUAL));
        }
        Ok(comparison.holds(self.compare(a, b)?))
    }

    #[inline]
    pub fn add(&mut self, a: Val, b: Val) -> Result<Val> {
        a.plus(b).map_or_else(|| self.join(a, b), Ok)
    }

    fn join(&mut self, a: Val, b: Val) -> Result<Val> {
        if a.is_list() && b.is_list() {
            let start = self.items.len();
            self.items.extend_from_within(Self::range(a));
            self.items.extend_from_within(Self::range(b));
            self.seal(start)
        } else if let (Some(a), Some(b)) = (self.as_word(a), self.as_word(b)) {
            self.word(&[a, b].concat())
        } else {
            self.arithmetic(Op::Add, a, b)
        }
    }

    fn repeat(&mut self, what: Val, times: Val) -> Result<Val> {
        let times = self.expect_number(times, "this")?.clamp(0, i32::MAX.into()) as usize;
        if let Some(word) = self.as_word(what) {
            // Anything longer is refused all the same.
            return self.word(&word.repeat(times.min(20_000 / word.len().max(1) + 1)));
        }
        self.admit(self.expect_list(what)?.len().saturating_mul(times), 0)?;
        self.list(&self.items(what).repeat(times))
    }

    fn arithmetic(&mut self, op: Op, a: Val, b: Val) -> Result<Val> {
        let (Some(x), Some(y)) = (self.as_number(a), self.as_number(b)) else {
            return Err(self.not_numbers(op, a, b));
        };
        // Rust's division rounds towards 0, and Python's rounds down.
        let is_short = || x.wrapping_rem(y) != 0 && (x < 0) != (y < 0);
        let number = match op {
            Op::Add => x.checked_add(y),
            Op::Subtract => x.checked_sub(y),
            Op::Multiply => x.checked_mul(y),
            Op::Divide | Op::Remainder if y == 0 => {
                return Err(Problem::new(Fault::DivisionByZero));
            }
            Op::Divide => x.checked_div(y).map(|ratio| ratio - i64::from(is_short())),
            Op::Remainder => Some(x.wrapping_rem(y) + if is_short() { y } else { 0 }),
            _ if y < 0 => {
                let problem = Problem::new(format!("{x} to the power {y} is no whole number"));
                return Err(problem.help("keep the power at 0 or more"));
            }
            _ => x.checked_pow(y.min(64 + y % 2) as u32),
        };
        Ok(self.number(number.ok_or_else(overflow)?))
    }

    #[cold]
    fn not_numbers(&self, op: Op, a: Val, b: Val) -> Problem {
        let verb = if op == Op::Add {
            "added"
        } else {
            "used in this sum"
        };
        let problem = Problem::new(format!(
            "{} and {} cannot be {verb}",
            self.name(a),
            self.name(b)
        ));
        problem.help(if a.is_list() || b.is_list() {
            "use `sum(dice)` for a list's total, `xs + [x]` to add an item, and `xs.remove(x)` to take one"
        } else {
            "dice in quotes are only a word until `roll(…)` rolls them, and f\"{n} hits\" puts a number in a word"
        })
    }

    fn fold(&mut self, list: Val, op: Op, start: Val) -> Result<Val> {
        let mut places = Self::range(self.iterable(list)?);
        places.try_fold(start, |so_far, place| match (op, self.items[place]) {
            (Op::Add, item) => self.add(so_far, item),
            (_, item) => self.compute(op, [so_far, item, item, item]),
        })
    }
}

fn overflow() -> Problem {
    Problem::new(Fault::Overflow).help("cap the number with `min` or `max`")
}

fn nothing_to_compare() -> Problem {
    Problem::new("the list is empty, so it has no greatest or least item").help("add `default=0`")
}
