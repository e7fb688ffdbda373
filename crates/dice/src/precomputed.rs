//! Common rolls whose counting and odds are worked out once, so that rules can stay plain in a
//! simulator's or a solver's inner loop.

use std::{borrow::Cow, fmt, num::NonZeroU8, sync::OnceLock};

use crate::{Distribution, Fault, Label, Roll, RollError, Roller, Sides};

/// A pool of dice with `SIDES` sides, read as how many show each of two kinds of face.
///
/// # Example: count hits and glitches
///
/// ```
/// use std::num::NonZeroU8;
///
/// use dice::{FaceCounts, Roll, Scripted};
///
/// let four = NonZeroU8::new(4).unwrap();
/// let pool = FaceCounts::<6>::new(four, |face| [face >= 5, face == 1]);
/// assert_eq!(pool.roll(&mut Scripted::new([6, 1, 5, 3]))?, [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FaceCounts<const SIDES: usize> {
    count: NonZeroU8,
    /// What each face adds: 1 to the low byte for the first kind, and 1 to the next for the second.
    /// One addition then counts both.
    worth: [u32; SIDES],
}

impl<const SIDES: usize> FaceCounts<SIDES> {
    const DIE: Sides = Sides::new(SIDES as u32).expect("a die has a side");

    /// This many dice. `kinds` says whether a face is of each kind.
    pub fn new(count: NonZeroU8, kinds: impl Fn(u32) -> [bool; 2]) -> Self {
        let worth = std::array::from_fn(|index| {
            let [first, second] = kinds(index as u32 + 1).map(u32::from);
            first | second << 8
        });
        Self { count, worth }
    }

    /// The number of dice.
    pub fn count(&self) -> u8 {
        self.count.get()
    }

    /// What one face adds to the counts, as when a die is rolled again.
    pub fn read(&self, face: u32) -> [u8; 2] {
        counts(self.worth(face))
    }

    #[inline(always)]
    fn worth(&self, face: u32) -> u32 {
        let index = (face as usize).wrapping_sub(1);
        self.worth.get(index).copied().unwrap_or(0)
    }
}

#[inline(always)]
fn counts(total: u32) -> [u8; 2] {
    let [first, second, ..] = total.to_le_bytes();
    [first, second]
}

impl<const SIDES: usize> fmt::Display for FaceCounts<SIDES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{SIDES}", self.count)
    }
}

impl<const SIDES: usize> Roll for FaceCounts<SIDES> {
    type Outcome = [u8; 2];

    #[inline(always)]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<[u8; 2], RollError<R::Error>> {
        let mut total = 0;
        for _ in 0..self.count.get() {
            total += self.worth(Self::DIE.throw(dice)?);
        }
        Ok(counts(total))
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution<[u8; 2]>>, Fault> {
        let die = Self::DIE.distribution()?.map(|&face| self.worth(face));
        let mut totals = Distribution::certain(0);
        for _ in 0..self.count.get() {
            totals = totals.combine(&die, |total, worth| total + worth);
        }
        Ok(Cow::Owned(totals.map(|&total| counts(total))))
    }
}

/// The odds that one roll, with any lead, is higher than another. Each lead's are worked out once.
///
/// # Example: look up an opposed roll
///
/// ```
/// use dice::{OpposedOdds, Roll, Sides};
///
/// let d10 = Sides::D10.distribution()?.map(|&face| face as i16);
/// let odds = OpposedOdds::new(&d10, &d10);
/// assert_eq!(odds.chance(0), 0.45);
/// assert_eq!(odds.chance(100), 1.0);
/// # Ok::<(), dice::Fault>(())
/// ```
#[derive(Debug)]
pub struct OpposedOdds {
    /// The second roll less the first, which the lead must exceed.
    deficits: Distribution<i32>,
    /// The highest lead that never wins.
    hopeless: i32,
    /// The odds of each lead from that one to the lowest that always wins.
    by_lead: Vec<OnceLock<(Distribution<bool>, f64)>>,
}

impl OpposedOdds {
    /// The first of these against the second, which wins ties.
    pub fn new(first: &Distribution<i16>, second: &Distribution<i16>) -> Self {
        let deficits = first.combine(second, |&a, &b| i32::from(b) - i32::from(a));
        let [hopeless, most] = [deficits.min(), deficits.max()].map(|end| *end.unwrap_or(&0));
        let by_lead = (hopeless..=most + 1).map(|_| OnceLock::new()).collect();
        Self {
            deficits,
            hopeless,
            by_lead,
        }
    }

    /// Whether the first is higher once the lead is added to it.
    #[inline(always)]
    pub fn wins(&self, lead: i16) -> &Distribution<bool> {
        &self.entry(lead).0
    }

    /// The chance of that.
    #[inline]
    pub fn chance(&self, lead: i16) -> f64 {
        self.entry(lead).1
    }

    #[inline(always)]
    fn entry(&self, lead: i16) -> &(Distribution<bool>, f64) {
        let index = (i32::from(lead) - self.hopeless).max(0) as usize;
        self.by_lead[index.min(self.by_lead.len() - 1)].get_or_init(|| {
            let wins = self.deficits.map(|&deficit| i32::from(lead) > deficit);
            let chance = wins.probability(&true).to_f64();
            (wins, chance)
        })
    }
}

/// One of these at random, by a die with a side for each. A choice of one or none rolls no die.
///
/// # Example: pick a target
///
/// ```
/// let targets = ["guard", "turret", "rival"];
/// let picked = dice::pick(targets, "a target", &mut dice::Scripted::new([2]))?;
/// assert_eq!(picked, Some("turret"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn pick<'a, I: IntoIterator<IntoIter: Clone>, R: Roller + ?Sized>(
    items: I,
    label: impl Into<Label<'a>>,
    dice: &mut R,
) -> Result<Option<I::Item>, RollError<R::Error>> {
    let mut items = items.into_iter();
    let place = pick_place(items.clone().count(), label.into(), dice)?;
    Ok(items.nth(place))
}

fn pick_place<R: Roller + ?Sized>(
    count: usize,
    label: Label<'_>,
    dice: &mut R,
) -> Result<usize, RollError<R::Error>> {
    match u32::try_from(count).ok().and_then(Sides::new) {
        Some(die) if count > 1 => Ok(die.roll_for(label, dice)? as usize - 1),
        _ => Ok(0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counted_faces_equal_the_dice_thrown_one_by_one() {
        for count in (1..=4).filter_map(NonZeroU8::new) {
            let pool = FaceCounts::<6>::new(count, |face| [face >= 5, face % 2 == 1]);
            let plain = Distribution::enumerate(|dice| pool.throw(dice)).unwrap();
            assert_eq!(*pool.distribution().unwrap(), plain);
        }
    }

    #[test]
    fn opposed_odds_equal_the_two_rolls_compared() {
        let first = Distribution::from_weights([(-3, 1), (0, 2), (7, 1)]).unwrap();
        let second = Distribution::from_weights([(1, 1), (2, 5)]).unwrap();
        let odds = OpposedOdds::new(&first, &second);
        for lead in -12..=12 {
            let plain = first.combine(&second, |a, b| a + lead > *b);
            assert_eq!(*odds.wins(lead), plain, "{lead}");
        }
    }
}
