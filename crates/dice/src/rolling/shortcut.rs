//! Totals of the rolls that people make most, in tight loops that hold no dice.
//!
//! The general evaluator pays for exact fractions and for keeping each die. A sum of plain terms
//! needs neither, and is seen beforehand not to overflow. It asks for the same dice in the same order.

use super::member::PoolId;
use crate::{
    Fault, RollError, Roller, Sides,
    notation::{
        faces::Faces,
        tree::{
            Comparison, End, Explosion, Node, Operator, Pick, Pool, Reading, Score, Source, Step,
            Test,
        },
    },
};

/// The most sides for which keeps are found by counting faces.
const COUNTED_SIDES: u32 = 100;

/// A sum of plain terms and a constant.
#[derive(Clone, Debug)]
pub(crate) struct Shortcut {
    pub(super) first: Term,
    pub(super) more: Vec<Term>,
    pub(super) constant: i64,
    pub(super) limit: u64,
    /// The extra dice that the limit leaves room for.
    pub(super) spare: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    /// 1 or -1.
    pub sign: i64,
    pub count: u32,
    pub sides: Sides,
    pub shape: Shape,
    pub pool: PoolId,
    /// The keep or drop as it was written, which decides the ties in a record.
    pub rank: Option<Rank>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rank {
    pub end: End,
    pub count: u32,
    /// Whether the dice that it picks are dropped, rather than kept.
    pub drops: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Sum,
    /// Only the die at this end counts.
    Best(End),
    /// All but the die at this end count.
    AllBut(End),
    /// So many dice from this end count.
    Keep(End, u32),
    /// These faces explode.
    Explode(Window),
    /// These faces are counted.
    Count(Window),
}

/// A run of faces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    low: u32,
    length: u32,
}

impl Window {
    fn of(test: &Test, sides: Sides) -> Option<Self> {
        let top = i64::from(sides.get());
        let (comparison, threshold) = match test {
            Test::Is(comparison, threshold) => (*comparison, threshold.as_number()?.whole()?),
            Test::TopFace => (Comparison::Equal, top),
            Test::Even | Test::Odd => return None,
        };
        let at = threshold.clamp(0, top + 1);
        let (low, high) = match comparison {
            Comparison::Less => (1, at - 1),
            Comparison::AtMost => (1, at),
            Comparison::Equal => (at, at),
            Comparison::AtLeast => (at, top),
            Comparison::Greater => (at + 1, top),
            Comparison::Unequal => return None,
        };
        let (low, high) = (low.max(1), high.min(top));
        Some(Self {
            low: low.try_into().ok()?,
            length: (high - low + 1).try_into().ok()?,
        })
    }

    #[inline]
    pub fn has(self, face: u32) -> bool {
        face.wrapping_sub(self.low) < self.length
    }
}

impl Shortcut {
    pub fn of(root: &Node, limit: u64) -> Option<Self> {
        let (first, rest) = match root.bare() {
            Node::Chain(first, rest) => (&**first, &rest[..]),
            node => (node, &[][..]),
        };
        let rest = rest.iter().map(|(operator, node)| (*operator, node));
        let (mut lead, mut more, mut constant, mut dice) = (None, Vec::new(), 0_i64, 0_u64);
        for (operator, node) in [(Operator::Add, first)].into_iter().chain(rest) {
            let sign = match operator {
                Operator::Add => 1,
                Operator::Subtract => -1,
                _ => return None,
            };
            if let Some(number) = node.as_number() {
                constant =
                    constant.checked_add(sign * i64::from(i32::try_from(number.whole()?).ok()?))?;
                continue;
            }
            let term = Term::of(sign, node.as_pool()?)?;
            dice += u64::from(term.count);
            match lead {
                None => lead = Some(term),
                Some(_) => more.push(term),
            }
        }
        // So many dice of the largest kind stay well inside 64 bits.
        (limit <= 1 << 30).then_some(Self {
            first: lead?,
            more,
            constant,
            limit,
            spare: limit.checked_sub(dice)?,
        })
    }

    #[inline]
    pub fn total<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<i64, RollError<R::Error>> {
        let Term {
            sign,
            count,
            sides,
            shape,
            ..
        } = self.first;
        if matches!(shape, Shape::Sum) && self.more.is_empty() {
            return Ok(self.constant + sign * sum(count, sides, dice).map_err(RollError::Roller)?);
        }
        self.modified_total(dice)
    }

    fn modified_total<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<i64, RollError<R::Error>> {
        let (mut total, mut spare) = (self.constant, self.spare);
        let (mut term, mut more) = (&self.first, self.more.iter());
        loop {
            let value = term.total(dice, &mut spare).map_err(RollError::Roller)?;
            let Some(value) = value else {
                return Err(Fault::TooManyDice(self.limit).into());
            };
            total += term.sign * value;
            match more.next() {
                Some(next) => term = next,
                None => return Ok(total),
            }
        }
    }
}

impl Term {
    fn of(sign: i64, pool: &Pool) -> Option<Self> {
        let Source::Dice { count, die } = &pool.source else {
            return None;
        };
        let Faces::Numbered(sides) = Faces::written(die)? else {
            return None;
        };
        let small = |node: &Node| u32::try_from(node.as_number()?.whole()?).ok();
        let count = small(count)?;
        let mut rank = None;
        let shape = match (&pool.steps[..], &pool.reading) {
            ([], Reading::Sum) => Shape::Sum,
            ([], Reading::Scores(scores)) => match &scores[..] {
                [(Score::Success, test)] => Shape::Count(Window::of(test, sides)?),
                _ => return None,
            },
            ([step @ (Step::Keep(picks) | Step::Drop(picks))], Reading::Sum) => {
                let [Pick::Rank(end, picked)] = &picks[..] else {
                    return None;
                };
                let picked = small(picked)?.min(count);
                rank = Some(Rank {
                    end: *end,
                    count: picked,
                    drops: matches!(step, Step::Drop(_)),
                });
                match step {
                    Step::Keep(_) => Shape::keeping(*end, picked, count, sides)?,
                    _ => Shape::keeping(end.opposite(), count - picked, count, sides)?,
                }
            }
            (
                [
                    Step::Explode {
                        picks,
                        style: Explosion::Plain,
                        most: None,
                    },
                ],
                Reading::Sum,
            ) => {
                let [Pick::Passing(test)] = &picks[..] else {
                    return None;
                };
                Shape::Explode(
                    Window::of(test, sides).filter(|window| window.length < sides.get())?,
                )
            }
            _ => return None,
        };
        Some(Self {
            sign,
            count,
            sides,
            shape,
            pool: pool.into(),
            rank,
        })
    }

    /// The term's value, or `None` if it needs more extra dice than are `spare`.
    #[inline]
    fn total<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        spare: &mut u64,
    ) -> Result<Option<i64>, R::Error> {
        let Self { count, sides, .. } = *self;
        Ok(Some(match self.shape {
            Shape::Sum => sum(count, sides, dice)?,
            Shape::Best(end) => sum_and_end(count, sides, end, dice)?.1,
            Shape::AllBut(end) => {
                let (sum, left_out) = sum_and_end(count, sides, end, dice)?;
                sum - left_out
            }
            Shape::Keep(end, kept) => keep(count, sides, end, kept, dice)?,
            Shape::Count(window) => (0..count).try_fold(0, |hits, _| {
                Ok(hits + i64::from(window.has(dice.die(sides)?)))
            })?,
            Shape::Explode(window) => return explode(count, sides, window, dice, spare),
        }))
    }
}

impl Shape {
    fn keeping(end: End, kept: u32, count: u32, sides: Sides) -> Option<Self> {
        match kept {
            _ if kept == count => Some(Self::Sum),
            1 => Some(Self::Best(end)),
            _ if kept == count - 1 => Some(Self::AllBut(end.opposite())),
            _ => (sides.get() <= COUNTED_SIDES).then_some(Self::Keep(end, kept)),
        }
    }
}

#[inline(always)]
fn sum<R: Roller + ?Sized>(count: u32, sides: Sides, dice: &mut R) -> Result<i64, R::Error> {
    if count >= 8 {
        return long_sum(count, sides, dice);
    }
    (0..count).try_fold(0, |sum, _| Ok(sum + i64::from(dice.die(sides)?)))
}

/// The compiler will not unroll a loop that may reject a word, and a large pool gains by it.
#[inline(never)]
fn long_sum<R: Roller + ?Sized>(count: u32, sides: Sides, dice: &mut R) -> Result<i64, R::Error> {
    let mut die = || dice.die(sides).map(i64::from);
    let mut sum = 0;
    for _ in 0..count / 4 {
        sum += die()? + die()? + die()? + die()?;
    }
    for _ in 0..count % 4 {
        sum += die()?;
    }
    Ok(sum)
}

/// The sum of the dice, and the die at one end.
#[inline]
fn sum_and_end<R: Roller + ?Sized>(
    count: u32,
    sides: Sides,
    end: End,
    dice: &mut R,
) -> Result<(i64, i64), R::Error> {
    let (mut sum, mut low, mut high) = (0, u32::MAX, 0);
    for _ in 0..count {
        let face = dice.die(sides)?;
        sum += i64::from(face);
        (low, high) = (low.min(face), high.max(face));
    }
    Ok((sum, if end == End::High { high } else { low }.into()))
}

#[inline(never)]
fn keep<R: Roller + ?Sized>(
    count: u32,
    sides: Sides,
    end: End,
    mut wanted: u32,
    dice: &mut R,
) -> Result<i64, R::Error> {
    let mut showing = [0_u32; COUNTED_SIDES as usize + 1];
    for _ in 0..count {
        showing[dice.die(sides)?.min(COUNTED_SIDES) as usize] += 1;
    }
    let take = |face: u32| {
        let taken = showing[face as usize].min(wanted);
        wanted -= taken;
        i64::from(taken) * i64::from(face)
    };
    let faces = 1..sides.get() + 1;
    Ok(match end {
        End::Low => faces.map(take).sum(),
        End::High => faces.rev().map(take).sum(),
    })
}

/// Like dice need no telling apart, so one count of the dice owed stands for every chain.
#[inline]
fn explode<R: Roller + ?Sized>(
    count: u32,
    sides: Sides,
    window: Window,
    dice: &mut R,
    spare: &mut u64,
) -> Result<Option<i64>, R::Error> {
    let (mut sum, mut owed) = (0, 0_u32);
    for _ in 0..count {
        let face = dice.die(sides)?;
        sum += i64::from(face);
        owed += u32::from(window.has(face));
    }
    while owed > 0 {
        if *spare == 0 {
            return Ok(None);
        }
        *spare -= 1;
        let face = dice.die(sides)?;
        sum += i64::from(face);
        owed -= u32::from(!window.has(face));
    }
    Ok(Some(sum))
}
