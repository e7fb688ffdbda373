//! Finding an item's number from its hash, in four bytes a slot.

use std::hash::{Hash, Hasher};

/// 2^64 over the golden ratio, whose multiples are spread evenly.
pub(super) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The items below which a table has room to spare.
const SMALL: usize = 1 << 12;

/// A hash table of the numbers 0, 1, 2…, for items that are kept elsewhere.
///
/// A slot holds an item's number plus 1 in its low bits, and its hash in the bits that are left.
/// At most half of the slots are full, and fewer while the table is small, since a second look is
/// a mispredicted branch.
#[derive(Clone)]
pub(super) struct Index {
    slots: Vec<u32>,
    /// Each item's hash, so that growing does not touch the items.
    hashes: Vec<u32>,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            slots: vec![0; 1024],
            hashes: Vec::with_capacity(256),
        }
    }
}

impl Index {
    /// The most that it holds for each item of a large table, but for the item's hash.
    pub const ITEM_BYTES: usize = 16;

    /// The item with this hash for which `is_it` holds.
    #[inline(always)]
    pub fn find(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        let mask = (self.slots.len() - 1) as u32;
        let mut at = hash;
        loop {
            let slot = self.slots[(at & mask) as usize];
            let item = (slot & mask).checked_sub(1)? as usize;
            if slot ^ hash <= mask && is_it(item) {
                return Some(item);
            }
            at = at.wrapping_add(1);
        }
    }

    /// Starts to bring the place of this hash into the cache, for a look-up that comes soon.
    #[inline(always)]
    pub fn fetch(&self, hash: u32) {
        std::hint::black_box(self.slots[hash as usize & (self.slots.len() - 1)]);
    }

    /// Adds the next item, and returns its number.
    #[inline]
    pub fn push(&mut self, hash: u32) -> usize {
        let item = self.hashes.len();
        self.hashes.push(hash);
        let spare = if item < SMALL { 4 } else { 2 };
        if item * spare < self.slots.len() {
            self.place(item);
        } else {
            self.grow(spare);
        }
        item
    }

    #[cold]
    fn grow(&mut self, times: usize) {
        let size = self.slots.len() * times;
        // The old slots are freed first, so that the two tables are never held together.
        self.slots = Vec::new();
        self.slots = vec![0; size];
        (0..self.hashes.len()).for_each(|item| self.place(item));
    }

    #[inline]
    fn place(&mut self, item: usize) {
        let (hash, mask) = (self.hashes[item], (self.slots.len() - 1) as u32);
        let mut at = hash & mask;
        while self.slots[at as usize] != 0 {
            at = at.wrapping_add(1) & mask;
        }
        self.slots[at as usize] = hash & !mask | (item as u32 + 1);
    }

    /// Takes each item's hash. No item can be added afterwards.
    pub fn take_hashes(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.hashes)
    }
}

#[inline(always)]
pub(super) fn hash(item: &(impl Hash + ?Sized)) -> u32 {
    let mut lanes = Lanes([0; 4]);
    item.hash(&mut lanes);
    lanes.finish() as u32
}

/// A hasher that deals words out to four sums in turn. A state is many small fields, and with one
/// sum each would wait for the multiplication before it.
struct Lanes([u64; 4]);

impl Hasher for Lanes {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let [a, b, c, d] = self.0;
        self.0 = [b, c, d, a.wrapping_add(word).wrapping_mul(SPREAD)];
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.write_u64(
                rest.iter()
                    .fold(0, |word, &byte| word << 8 | u64::from(byte)),
            );
        }
    }

    #[inline(always)]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        let [a, b, c, d] = self.0;
        let all = a.rotate_left(47) ^ b.rotate_left(29) ^ c.rotate_left(13) ^ d;
        let product = u128::from(all) * u128::from(SPREAD);
        (product >> 64) as u64 ^ (product as u64 >> 32)
    }
}
