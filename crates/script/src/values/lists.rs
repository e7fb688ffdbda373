//! Reading lists, and making one from another.

use super::{Heap, Val, val::LIST};
use crate::error::{Problem, Result};

/// The most options in one choice.
pub(crate) const MOST_OPTIONS: usize = u16::MAX as usize - 1;

impl Heap {
    pub fn expect_list(&self, value: Val) -> Result<Val> {
        if value.is_list() {
            return Ok(value);
        }
        let problem = Problem::new(format!("a list is needed here, not {}", self.name(value)));
        Err(if value.is_number() {
            problem
                .help("`range(n)` counts up to a number, and `pool(n, die)` gives a list of dice")
        } else {
            problem
        })
    }

    pub(super) fn changeable(&self, value: Val) -> Result<Val> {
        if value.is_table() {
            return Err(
                Problem::new("a table cannot be changed").help("keep what changes in a list")
            );
        }
        self.expect_list(value)
    }

    /// The list that `for` goes through.
    #[inline]
    pub fn iterable(&mut self, value: Val) -> Result<Val> {
        if value.is_table() {
            let keys: Vec<Val> = self.items(value).iter().step_by(2).copied().collect();
            self.list(&keys)
        } else if let Some(word) = self.as_word(value).map(str::to_owned) {
            let letter = |c: char| self.intern(c.encode_utf8(&mut [0; 4]));
            let letters: Vec<Val> = word.chars().map(letter).collect();
            self.list(&letters)
        } else {
            self.expect_list(value)
        }
    }

    /// The place that an index names, which counts from the end if it is negative.
    pub(super) fn place(&self, list: Val, index: Val) -> Result<usize> {
        let (index, len) = (self.expect_number(index, "an index")?, list.len() as i64);
        if (-len..len).contains(&index) {
            return Ok(if index < 0 { index + len } else { index } as usize);
        }
        Err(
            Problem::new(format!("{} has no item {index}", self.name(list)))
                .help("the first item is 0 and the last is -1; test `len(…)` first"),
        )
    }

    pub(super) fn index(&mut self, of: Val, index: Val) -> Result<Val> {
        if of.is_table() {
            let entry = self
                .items(of)
                .chunks(2)
                .find(|entry| self.equal(entry[0], index));
            let missing = || {
                Problem::new(format!(
                    "{} is no key of {}",
                    self.name(index),
                    self.name(of)
                ))
                .help("test with `in` first")
            };
            return entry.map(|entry| entry[1]).ok_or_else(missing);
        }
        let list = self.iterable(of)?;
        Ok(self.items(list)[self.place(list, index)?])
    }

    pub(super) fn slice(&mut self, of: Val, bounds: [Val; 3]) -> Result<Val> {
        let list = if of.is_word() {
            self.iterable(of)?
        } else {
            self.expect_list(of)?
        };
        let given =
            |bound| (bound != Val::UNSET).then(|| self.expect_number(bound, "a slice's bound"));
        let [from, to, step] = bounds.map(|bound| given(bound).transpose());
        let (len, step) = (list.len() as i64, step?.unwrap_or(1));
        let (low, high) = if step < 0 { (-1, len - 1) } else { (0, len) };
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        let within = |bound: i64| (if bound < 0 { bound + len } else { bound }).clamp(low, high);
        let from = from?.map_or(first, within);
        let count = steps_between(from, to?.map_or(last, within), step)?;
        let pick = |n| self.items(list)[(from + n * step) as usize];
        let items: Vec<Val> = (0..count).map(pick).collect();
        if of.is_word() {
            let letters = items.iter().filter_map(|&letter| self.as_word(letter));
            return self.word(&letters.collect::<String>());
        }
        self.list(&items)
    }

    pub(super) fn set_at(&mut self, list: Val, index: Val, item: Val) -> Result<Val> {
        let (place, start) = (self.place(self.changeable(list)?, index)?, self.items.len());
        self.items.extend_from_within(Self::range(list));
        self.items[start + place] = item;
        self.seal(start)
    }

    /// Whatever follows a list's last item is no part of it, so if that is free, the list can grow
    /// there and be the same as before to all who hold it.
    pub(super) fn append(&mut self, list: Val, item: Val) -> Result<Val> {
        let (mut start, len) = (self.changeable(list)?.start(), list.len());
        let bulk = list.bulk().max(self.bulk_of(item));
        self.admit(len + 1, bulk)?;
        if len == 0 || self.items.get(start + len) != Some(&Val::ROOM) {
            start = self.items.len();
            self.items.extend_from_within(Self::range(list));
            self.items.resize(start + 2 * len + 4, Val::ROOM);
        }
        self.items[start + len] = item;
        Ok(Val::of_items(LIST, start, len + 1, bulk))
    }

    pub fn without(&mut self, list: Val, place: usize) -> Result<Val> {
        let (all, start) = (Self::range(list), self.items.len());
        self.items.extend_from_within(all.start..all.start + place);
        self.items
            .extend_from_within(all.start + place + 1..all.end);
        self.seal(start)
    }

    #[inline]
    pub fn position(&self, list: Val, item: Val) -> Option<usize> {
        let mut items = self.items(list).iter();
        if item.is_word() {
            return items.position(|&own| own == item);
        }
        items.position(|&own| self.equal(own, item))
    }

    pub fn find(&self, list: Val, item: Val) -> Result<usize> {
        self.position(list, item).ok_or_else(|| {
            Problem::new(format!("{} is not in {}", self.name(item), self.name(list)))
                .help("test with `in` first")
        })
    }

    pub(super) fn contains(&mut self, within: Val, item: Val) -> Result<bool> {
        if let Some(word) = self.as_word(within) {
            let not_a_word = || Problem::new(format!("{} cannot be in a word", self.name(item)));
            return Ok(word.contains(self.as_word(item).ok_or_else(not_a_word)?));
        }
        let list = self.iterable(within)?;
        Ok(self.position(list, item).is_some())
    }

    pub(super) fn reversed(&mut self, list: Val) -> Result<Val> {
        let (list, start) = (self.iterable(list)?, self.items.len());
        self.items.extend_from_within(Self::range(list));
        self.items[start..].reverse();
        Ok(Val::of_items(LIST, start, list.len(), list.bulk()))
    }

    /// Sorts values of any sorts.
    pub fn sort(&self, items: &mut [Val]) {
        items.sort_by(|&a, &b| self.order(a, b));
    }

    pub fn rearranged(&mut self, list: Val, change: impl Fn(&Self, &mut Vec<Val>)) -> Result<Val> {
        let list = self.iterable(list)?;
        let mut items = self.items(list).to_vec();
        change(self, &mut items);
        self.list(&items)
    }

    /// A list with each item changed, given its place.
    #[inline]
    pub fn mapped(
        &mut self,
        list: Val,
        mut change: impl FnMut(&mut Self, usize, Val) -> Result<Val>,
    ) -> Result<Val> {
        let start = self.items.len();
        self.items.extend_from_within(Self::range(list));
        let mut bulk = 0;
        for place in 0..list.len() {
            let item = change(self, place, self.items[start + place])?;
            (self.items[start + place], bulk) = (item, bulk.max(self.bulk_of(item)));
        }
        Ok(Val::of_items(LIST, start, list.len(), bulk))
    }

    pub fn sorted(&mut self, list: Val) -> Result<Val> {
        let list = self.iterable(list)?;
        if self
            .items(list)
            .is_sorted_by(|&a, &b| self.order(a, b).is_le())
        {
            return Ok(list);
        }
        self.rearranged(list, |heap, items| heap.sort(items))
    }

    pub(super) fn sort_by(&mut self, list: Val, keys: Val) -> Result<Val> {
        let (list, keys) = (self.iterable(list)?, self.iterable(keys)?);
        let mut pairs: Vec<(&Val, &Val)> = self.items(keys).iter().zip(self.items(list)).collect();
        pairs.sort_by(|a, b| self.order(*a.0, *b.0));
        for two in pairs.windows(2) {
            self.compare(*two[0].0, *two[1].0)?;
        }
        let items: Vec<Val> = pairs.into_iter().map(|(_, &item)| item).collect();
        self.list(&items)
    }

    pub(super) fn range_len(&self, from: Val, to: Val, step: Val) -> Result<i64> {
        let [from, to, step] =
            [from, to, step].map(|v| self.expect_number(v, "what `range` takes"));
        steps_between(from?, to?, step?)
    }

    pub(super) fn range_list(&mut self, from: Val, to: Val, step: Val) -> Result<Val> {
        let len = self.range_len(from, to, step)?;
        self.admit(usize::try_from(len).unwrap_or(usize::MAX), 0)?;
        let [from, step] = [from, step].map(|v| self.as_number(v).unwrap_or_default());
        let number = |n: i64| self.number(from.wrapping_add(n.wrapping_mul(step)));
        let items: Vec<Val> = (0..len).map(number).collect();
        self.list(&items)
    }

    pub(super) fn zip(&mut self, columns: Val) -> Result<Val> {
        let columns = self.mapped(columns, |heap, _, column| heap.iterable(column))?;
        let shortest = self.items(columns).iter().min_by_key(|column| column.len());
        let shortest = shortest.copied().unwrap_or(Val::EMPTY);
        self.admit(shortest.len(), columns.len().max(1).ilog2())?;
        let rows = self.mapped(shortest, |heap, row, _| {
            heap.mapped(columns, |heap, _, column| Ok(heap.items(column)[row]))
        })?;
        self.admit(rows.len(), rows.bulk()).map(|()| rows)
    }

    pub(super) fn entries(&mut self, table: Val) -> Result<Val> {
        if !table.is_table() {
            return Err(Problem::new(format!(
                "`items()` is for a table, not {}",
                self.name(table)
            )));
        }
        let entries: Vec<Val> = (0..table.len() / 2).map(|n| table.part(2 * n, 2)).collect();
        self.list(&entries)
    }

    pub(super) fn unpack(&mut self, value: Val, names: Val) -> Result<Val> {
        let (list, names) = (self.iterable(value)?, names.small().unwrap_or_default());
        if list.len() as i64 == names {
            return Ok(list);
        }
        Err(Problem::new(format!(
            "{} cannot be shared among {names} names",
            self.name(list)
        ))
        .help("give one name to each item"))
    }

    pub(super) fn options(&mut self, listed: Val) -> Result<Val> {
        if !listed.is_list() && !listed.is_table() {
            return self.list(&[listed]);
        }
        let options = self.rearranged(listed, |heap, items| {
            let mut places: Vec<usize> = (0..items.len()).collect();
            places.sort_by(|&a, &b| heap.order(items[a], items[b]));
            places.dedup_by(|a, b| heap.equal(items[*a], items[*b]));
            places.sort_unstable();
            *items = places.iter().map(|&place| items[place]).collect();
        })?;
        match options.len() {
            0 => Err(no_options()),
            1..=MOST_OPTIONS => Ok(options),
            _ => Err(too_many_options(MOST_OPTIONS)),
        }
    }

    pub(super) fn menu(&mut self, items: Val, least: Val, most: Val) -> Result<Val> {
        let items = self.sorted(items)?;
        let (least, len) = (
            self.expect_number(least, "`least`")?.max(0),
            items.len() as i64,
        );
        let most = if most == Val::UNSET {
            len
        } else {
            self.expect_number(most, "`most`")?.min(len)
        };
        if least > most {
            return Err(no_options());
        }
        let bounds = self.list(&[least, most].map(|bound| Val::of_count(bound as usize)))?;
        self.add(bounds, items)
    }

    pub(super) fn subsets(&mut self, items: Val, size: Val) -> Result<Val> {
        let items = self.sorted(items)?;
        let (least, most) = if size == Val::UNSET {
            (0, items.len())
        } else {
            let size = usize::try_from(self.expect_number(size, "the size")?).unwrap_or(usize::MAX);
            (size, size)
        };
        let picks = self.selections(items, least, most, self.capacity() / 64)?;
        let lists: Vec<Val> = picks
            .iter()
            .map(|pick| self.list(pick))
            .collect::<Result<_>>()?;
        self.list(&lists)
    }

    /// Each distinct selection of `least` to `most` items of a sorted list, in sorted order.
    pub fn selections(
        &self,
        list: Val,
        least: usize,
        most: usize,
        limit: usize,
    ) -> Result<Vec<Vec<Val>>> {
        let items = self.items(list);
        let (mut found, mut places, mut next, mut size) = (Vec::new(), Vec::new(), 0, 0);
        if least == 0 {
            found.push(Vec::new());
        }
        loop {
            let can_reach_least = places.len() + items.len() - next >= least;
            if next < items.len() && places.len() < most && can_reach_least {
                places.push(next);
                next += 1;
                if places.len() >= least {
                    found.push(places.iter().map(|&place| items[place]).collect());
                    size += places.len();
                }
                if found.len() > limit || size > self.capacity() / 4 {
                    return Err(too_many_options(limit));
                }
            } else if let Some(last) = places.pop() {
                next = last + items[last..].partition_point(|&item| self.equal(item, items[last]));
            } else {
                return Ok(found);
            }
        }
    }

    /// A sorted list without the items of another, or `None` if it lacks one of them.
    pub fn less(&self, all: &[Val], taken: &[Val]) -> Option<Vec<Val>> {
        let mut taken = taken.iter().peekable();
        let is_left = |&item: &Val| taken.next_if(|&&next| self.equal(next, item)).is_none();
        let left = all.iter().copied().filter(is_left).collect();
        taken.next().is_none().then_some(left)
    }
}

fn steps_between(from: i64, to: i64, step: i64) -> Result<i64> {
    if step == 0 {
        return Err(Problem::new("a step cannot be 0"));
    }
    let (gap, step) = (i128::from(to) - i128::from(from), i128::from(step));
    Ok(((gap + step - step.signum()) / step).clamp(0, i64::MAX.into()) as i64)
}

fn no_options() -> Problem {
    Problem::new("there is nothing to choose from")
        .help("test for that first, as with `if options:`")
}

fn too_many_options(most: usize) -> Problem {
    Problem::new(format!(
        "there are too many ways to choose: the most is {most}"
    ))
    .help("choose in several steps, or fewer items at a time")
}
