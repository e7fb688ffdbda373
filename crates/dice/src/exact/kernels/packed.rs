//! Rows of big numbers in one flat buffer.
//!
//! No count of ways exceeds the total, so the width is known beforehand. That saves an allocation
//! and a length check for each operation, which is most of the cost at these sizes.

use dashu_int::{DoubleWord, UBig, Word};

/// A row of numbers, each `width` words wide with the lowest word first.
#[derive(Clone, Debug, Default)]
pub(super) struct Packed {
    pub(super) width: usize,
    pub(super) words: Vec<Word>,
}

impl Packed {
    pub(super) fn zeros(len: usize, width: usize) -> Self {
        Self {
            width,
            words: vec![0; len * width],
        }
    }

    #[inline]
    pub(super) fn slot(&self, index: usize) -> &[Word] {
        &self.words[index * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn slot_mut(&mut self, index: usize) -> &mut [Word] {
        &mut self.words[index * self.width..][..self.width]
    }

    pub(super) fn set(&mut self, index: usize, number: &UBig) {
        let (low, high) = self.slot_mut(index).split_at_mut(number.as_words().len());
        low.copy_from_slice(number.as_words());
        high.fill(0);
    }

    pub(super) fn unpack(&self) -> Vec<UBig> {
        let slots = self.words.chunks_exact(self.width);
        slots.map(UBig::from_words).collect()
    }
}

/// The words that hold any number up to this one.
pub(crate) fn width_of(most: &UBig) -> usize {
    most.as_words().len().max(1)
}

/// A double word's low and high halves.
#[inline]
pub(super) fn split(both: DoubleWord) -> (Word, Word) {
    (both as Word, (both >> Word::BITS) as Word)
}

/// `sum += term * factor` over the words that both have, and the carry out of those.
#[inline]
pub(crate) fn add_multiple(sum: &mut [Word], term: &[Word], factor: Word) -> Word {
    let mut carry = 0;
    for (sum, &word) in sum.iter_mut().zip(term) {
        // The carry goes in last, so that only one addition waits for the word before.
        let product = DoubleWord::from(word) * DoubleWord::from(factor) + DoubleWord::from(*sum);
        let (low, high) = split(product);
        let overflows;
        (*sum, overflows) = low.overflowing_add(carry);
        carry = high + Word::from(overflows);
    }
    carry
}

/// `number *= factor`, where the result is known to fit.
pub(crate) fn multiply(number: &mut [Word], factor: Word) {
    let mut carry = 0;
    for word in number {
        let product = DoubleWord::from(*word) * DoubleWord::from(factor);
        (*word, carry) = split(product + DoubleWord::from(carry));
    }
}

/// `sum += term * factor`, where the result is known to fit.
#[inline]
pub(crate) fn add_product(sum: &mut [Word], term: &[Word], factor: &[Word]) {
    let used = term.iter().rposition(|&word| word != 0);
    let Some(last) = used else { return };
    let term = &term[..=last];
    let (short, long) = if term.len() < factor.len() {
        (term, factor)
    } else {
        (factor, term)
    };
    for (shift, &by) in short.iter().enumerate() {
        let (low, high) = sum[shift..].split_at_mut(long.len());
        let mut carry = add_multiple(low, long, by);
        for sum in high {
            if carry == 0 {
                break;
            }
            (*sum, carry) = split(DoubleWord::from(*sum) + DoubleWord::from(carry));
        }
    }
}
