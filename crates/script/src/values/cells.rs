//! Values packed small, so that they stand apart from any heap and equal values have equal bits.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::{
    Heap, Val,
    val::{LIST, TABLE},
};

/// A row of packed values. Whoever unpacks it knows how many there are.
///
/// A small number, a truth value or a word of the file takes one cell, which holds its [`Val`].
/// Anything else begins with a header: a kind in five bits, of which the lowest two are set, and a
/// length in the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    /// Padded with zeros.
    Few([i16; FEW]),
    Many(Box<[i16]>),
}

const FEW: usize = 11;

const NUMBER: i64 = 0b0_1011;
const UNSET: i64 = 0b0_1111;
const TEXT: i64 = 0b1_0011;
/// The length in a header which says that the true length is in the next two cells.
const LONG: usize = 0x7ff;

impl Cells {
    pub const EMPTY: Self = Self::Few([0; FEW]);

    pub fn new(cells: &[i16]) -> Self {
        if cells.len() > FEW {
            return Self::Many(cells.into());
        }
        let mut few = [0; FEW];
        few[..cells.len()].copy_from_slice(cells);
        Self::Few(few)
    }

    #[inline]
    pub fn as_slice(&self) -> &[i16] {
        match self {
            Self::Few(cells) => cells,
            Self::Many(cells) => cells,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Few(_) => 0,
            Self::Many(cells) => size_of_val(&**cells) + 16,
        }
    }
}

impl Hash for Cells {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            // Whole words, the last of which overlaps the one before.
            Self::Few(cells) => {
                for start in [0, 4, FEW - 4] {
                    let cell =
                        |place: usize| u64::from(cells[start + place] as u16) << (16 * place);
                    state.write_u64(cell(0) | cell(1) | cell(2) | cell(3));
                }
            }
            Self::Many(cells) => i16::hash_slice(cells, state),
        }
    }
}

#[inline]
fn header(kind: i64, len: usize) -> i16 {
    (kind as usize | len << 5) as i16
}

fn begin(kind: i64, len: usize, into: &mut Vec<i16>) {
    into.push(header(kind, len.min(LONG)));
    if len >= LONG {
        into.extend([len as i16, (len >> 16) as i16]);
    }
}

impl Heap {
    /// The value's one cell, if it takes only one and has no header.
    #[inline(always)]
    fn cell(&self, value: Val) -> Option<i16> {
        let cell = i16::try_from(value.0).ok()?;
        if value.small().is_some() {
            return Some(cell);
        }
        (value.word_id()? < self.fixed_words).then_some(cell)
    }

    /// Packs values into a few cells, if they are few and flat, as most states are.
    #[inline(always)]
    pub fn pack_few(&self, values: impl Iterator<Item = Val>, into: &mut Cells) -> Option<()> {
        let Cells::Few(cells) = into else { return None };
        *cells = [0; FEW];
        let mut cells = cells.iter_mut();
        for value in values {
            if let Some(cell) = self.cell(value) {
                *cells.next()? = cell;
                continue;
            } else if !value.is_list() {
                return None;
            }
            *cells.next()? = header(LIST, value.len());
            for &item in self.items(value) {
                *cells.next()? = self.cell(item)?;
            }
        }
        Some(())
    }

    pub fn pack_all(&self, values: &[Val]) -> Cells {
        self.pack_each(values.iter().copied())
    }

    #[inline]
    pub fn pack_each(&self, values: impl Iterator<Item = Val> + Clone) -> Cells {
        let mut few = Cells::EMPTY;
        if self.pack_few(values.clone(), &mut few).is_some() {
            return few;
        }
        let mut cells = Vec::with_capacity(64);
        values.for_each(|value| self.pack(value, &mut cells));
        Cells::new(&cells)
    }

    /// Packs the list of these items.
    pub fn pack_list(&self, items: &[Val]) -> Cells {
        let mut cells = Vec::with_capacity(items.len() + 1);
        self.pack_items(LIST, items, &mut cells);
        Cells::new(&cells)
    }

    fn pack_items(&self, kind: i64, items: &[Val], into: &mut Vec<i16>) {
        begin(kind, items.len(), into);
        for &item in items {
            match self.cell(item) {
                Some(cell) => into.push(cell),
                None => self.pack(item, into),
            }
        }
    }

    fn pack(&self, value: Val, into: &mut Vec<i16>) {
        if let Some(cell) = self.cell(value) {
            into.push(cell);
        } else if value.is_list() || value.is_table() {
            self.pack_items(value.kind(), self.items(value), into);
        } else if let Some(number) = self.as_number(value) {
            // As few cells as hold it, from the highest, which has the sign.
            let len = (1..4)
                .find(|len| matches!(number >> (16 * len - 1), 0 | -1))
                .unwrap_or(4);
            begin(NUMBER, len, into);
            into.extend((0..len).rev().map(|cell| (number >> (16 * cell)) as i16));
        } else if let Some(text) = self.as_word(value) {
            begin(TEXT, text.len(), into);
            into.extend(text.bytes().map(i16::from));
        } else {
            begin(UNSET, 0, into);
        }
    }

    /// Takes one value off the front.
    #[inline(always)]
    pub fn unpack_next(&mut self, cells: &mut &[i16]) -> Val {
        let (first, rest) = (cells[0], &cells[1..]);
        let value;
        (value, *cells) = if first & 3 == 3 {
            self.unpack_after(first, rest)
        } else {
            (Val(first.into()), rest)
        };
        value
    }

    /// Gives the value with this header, and the cells that are left. Most are lists of numbers.
    #[inline(never)]
    fn unpack_after<'c>(&mut self, first: i16, mut rest: &'c [i16]) -> (Val, &'c [i16]) {
        let (kind, len) = (i64::from(first & 31), usize::from(first as u16 >> 5));
        if kind == LIST && len < LONG && rest[..len].iter().all(|cell| cell & 2 == 0) {
            let start = self.items.len();
            rest[..len]
                .iter()
                .for_each(|&cell| self.items.push(Val(cell.into())));
            return (Val::of_items(LIST, start, len, 0), &rest[len..]);
        }
        (self.unpack_any(kind, len, &mut rest), rest)
    }

    #[inline(never)]
    fn unpack_any(&mut self, kind: i64, mut len: usize, cells: &mut &[i16]) -> Val {
        let mut take = |count: usize| cells.split_off(..count).unwrap_or_default();
        if len == LONG {
            let halves = take(2);
            len = usize::from(halves[0] as u16) | usize::from(halves[1] as u16) << 16;
        }
        match kind {
            LIST | TABLE => self.unpack_items(kind, len, cells),
            NUMBER => {
                let parts = take(len);
                let join = |high: i64, &low: &i16| high << 16 | i64::from(low as u16);
                self.number(parts[1..].iter().fold(parts[0].into(), join))
            }
            TEXT => {
                let bytes: Vec<u8> = take(len).iter().map(|&byte| byte as u8).collect();
                self.intern(&String::from_utf8_lossy(&bytes))
            }
            _ => Val::UNSET,
        }
    }

    fn unpack_items(&mut self, kind: i64, len: usize, cells: &mut &[i16]) -> Val {
        let items: SmallVec<[Val; 16]> = (0..len).map(|_| self.unpack_next(cells)).collect();
        self.items.extend_from_slice(&items);
        self.handle(kind, self.items.len() - len)
    }
}
