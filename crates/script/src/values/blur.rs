//! Replacing a value by one that stands for all those that the rest of the file cannot tell from it.

use super::{Heap, Val};

/// One thing that a file asks of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Is(i64),
    Below(i64),
    IsWord(Val),
}

/// The classes into which at most 64 tests divide numbers and words.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    tests: Vec<Test>,
    /// For each way of passing the tests, a number that does so.
    examples: Vec<(u64, i64)>,
}

/// All that a file asks of a list's items.
#[derive(Clone, Debug)]
pub(crate) enum Items {
    Classes(Classes),
    Sum,
    Max,
    Min,
    All,
}

/// What may be forgotten of a value.
#[derive(Clone, Debug)]
pub(crate) struct Blur {
    /// All that is asked of it if it is a number or a word.
    pub itself: Option<Classes>,
    pub items: Items,
    pub keeps_order: bool,
}

impl Classes {
    pub fn new(tests: Vec<Test>) -> Self {
        let mut classes = Self {
            tests,
            examples: Vec::new(),
        };
        let near = |number: i64| [number.saturating_sub(1), number, number.saturating_add(1)];
        for number in classes
            .numbers()
            .flat_map(near)
            .chain([0])
            .collect::<Vec<_>>()
        {
            classes.examples.push((classes.passed(number), number));
        }
        classes
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.tests.iter().filter_map(|test| match *test {
            Test::Is(number) | Test::Below(number) => Some(number),
            Test::IsWord(_) => None,
        })
    }

    fn passed(&self, number: i64) -> u64 {
        self.tests.iter().fold(0, |passed, test| {
            let passes = match *test {
                Test::Is(other) => number == other,
                Test::Below(bound) => number < bound,
                Test::IsWord(_) => false,
            };
            passed << 1 | u64::from(passes)
        })
    }

    /// A value of each class that the file names.
    pub fn examples(&self) -> impl Iterator<Item = Val> {
        let is_ranged = self.tests.iter().any(|test| matches!(test, Test::Below(_)));
        let numbers = self
            .examples
            .iter()
            .filter(move |(passed, _)| *passed != 0 || is_ranged);
        let words = self.tests.iter().filter_map(|test| match *test {
            Test::IsWord(word) => Some(word),
            _ => None,
        });
        numbers
            .filter_map(|&(_, number)| Val::of_small(number))
            .chain(words)
    }

    pub fn example(&self, heap: &mut Heap, value: Val) -> Val {
        if let Some(number) = heap.as_number(value) {
            let passed = self.passed(number);
            let example = self.examples.iter().find(|(own, _)| *own == passed);
            heap.number(example.map_or(number, |&(_, example)| example))
        } else if value.is_word() && !self.tests.contains(&Test::IsWord(value)) {
            Val::OTHER
        } else {
            value
        }
    }

    /// The same as [`describe`](Self::describe), but that `other` says what it is other than.
    pub fn describe_alone(&self, heap: &Heap, value: Val) -> String {
        let class = self.describe(heap, value);
        let named: Vec<String> = self.examples().map(|it| self.describe(heap, it)).collect();
        if class == "other" && !named.is_empty() {
            format!("not {}", named.join(" or "))
        } else {
            class
        }
    }

    /// The class of a value in words, such as `6`, `4 or more` or `other`.
    pub fn describe(&self, heap: &Heap, value: Val) -> String {
        let Some(number) = heap
            .as_number(value)
            .filter(|&n| !self.tests.contains(&Test::Is(n)))
        else {
            let other = || "other".into();
            return if value == Val::OTHER {
                other()
            } else {
                heap.export(value).to_string()
            };
        };
        let bounds = self.tests.iter().filter_map(|test| match *test {
            Test::Below(bound) => Some(bound),
            _ => None,
        });
        let low = bounds.clone().filter(|&bound| bound <= number).max();
        let high = bounds
            .filter(|&bound| bound > number)
            .min()
            .map(|bound| bound - 1);
        let is_within = |n| low.is_none_or(|low| low <= n) && high.is_none_or(|high| n <= high);
        let has_gaps = self
            .tests
            .iter()
            .any(|test| matches!(*test, Test::Is(n) if is_within(n)));
        let range = match (low, high) {
            (Some(low), Some(high)) if low == high => low.to_string(),
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more"),
            (None, Some(high)) => format!("{high} or less"),
            (None, None) => return "other".into(),
        };
        if has_gaps {
            format!("other {range}")
        } else {
            range
        }
    }
}

impl Blur {
    pub fn apply(&self, heap: &mut Heap, value: Val) -> Val {
        if !value.is_list() {
            return self
                .itself
                .as_ref()
                .map_or(value, |classes| classes.example(heap, value));
        }
        let mut items = heap.items(value).to_vec();
        self.apply_to_items(heap, &mut items);
        heap.list(&items).unwrap_or(value)
    }

    pub fn apply_to_items(&self, heap: &mut Heap, items: &mut [Val]) {
        let are_small = items.iter().all(|item| item.small().is_some());
        let summary = match &self.items {
            Items::Classes(classes) => {
                items
                    .iter_mut()
                    .for_each(|item| *item = classes.example(heap, *item));
                None
            }
            Items::Sum => items
                .iter()
                .try_fold(Val::ZERO, |sum, &item| sum.plus(item)),
            Items::Max if are_small => items.iter().max().copied(),
            Items::Min if are_small => items.iter().min().copied(),
            _ => None,
        };
        match (summary, &self.items, items) {
            (Some(sum), Items::Sum, [rest @ .., last]) => {
                rest.fill(Val::ZERO);
                *last = sum;
            }
            (Some(extreme), _, items) => items.fill(extreme),
            (None, _, _) if self.keeps_order => {}
            // Their bits are in the order of the numbers, and tell `True` from 1.
            (None, _, items) if items.iter().all(|item| item.small().is_some()) => {
                items.sort_unstable()
            }
            (None, _, items) => heap.sort(items),
        }
    }
}
