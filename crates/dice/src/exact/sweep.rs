//! The general method for pools: pass over the faces in order, counting how many dice show each.

use std::hash::Hash;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::{
    kernels::{log2, showing},
    limits::{Budget, entry_steps},
    sums::Sums,
};
use crate::Fault;

/// Like dice, as a sweep over a list of faces sees them.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// The pool whose count these dice add to.
    pub pool: usize,
    pub count: usize,
    /// The ways in which one die shows each face of the list.
    pub ways: Vec<UBig>,
}

/// What a sweep does after a face.
pub(super) enum Next<S> {
    Continue(S),
    /// The other faces cannot change this state.
    Settled(S),
}

/// A count of ways: a `UBig`, or the much faster `u128` if the dice [fit](fits_u128) in that.
pub(super) trait Ways: Default + Into<UBig> {
    /// The steps for a move that adds a product of such counts, when the total has this many bits.
    fn move_steps(bits: f64) -> f64;
    fn of(ways: UBig) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn add_product(&mut self, a: &Self, b: &Self);
}

impl Ways for u128 {
    fn move_steps(_: f64) -> f64 {
        15.0
    }

    fn of(ways: UBig) -> Self {
        ways.try_into().expect("no count exceeds the total")
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

impl Ways for UBig {
    fn move_steps(bits: f64) -> f64 {
        entry_steps(bits)
    }

    fn of(ways: UBig) -> Self {
        ways
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }
}

pub(super) fn fits_u128(kinds: &[Kind]) -> bool {
    bits(kinds) < 127.0
}

/// The states that have the same dice yet to show, but for those of the first kind. They move only
/// to states of a few other such groups, so the tables in use stay in the processor's nearest cache.
struct Group<S, W> {
    /// The dice yet to show of each kind after the first.
    left: Vec<usize>,
    /// By the dice of the first kind that are yet to show, from the most that any group can have.
    states: Vec<Sums<S, W>>,
}

/// The dice, part of the way through the faces. It holds all that does not depend on the states.
struct Progress<'a, W> {
    kinds: &'a [Kind],
    face: usize,
    /// The ways for one die of each kind to show a later face.
    later: Vec<UBig>,
    /// What one die of each kind adds to the key of a group.
    strides: Vec<u128>,
    /// By kind and by the dice left, the ways for each number of them to show this face.
    factors: Vec<FxHashMap<usize, Vec<W>>>,
}

impl<'a, W: Ways> Progress<'a, W> {
    fn new(kinds: &'a [Kind]) -> Result<Self, Fault> {
        let mut strides = vec![0];
        let mut stride = 1_u128;
        for kind in kinds.iter().skip(1) {
            // Dice with one face all show it at once, so they tell no groups apart.
            if kind.ways.iter().filter(|ways| !ways.is_zero()).count() <= 1 {
                strides.push(0);
                continue;
            }
            strides.push(stride);
            stride = stride.checked_mul(kind.count as u128 + 1).ok_or_else(|| {
                Fault::OutOfReach("there are too many kinds of dice; simulate instead".into())
            })?;
        }
        Ok(Self {
            kinds,
            face: 0,
            later: kinds.iter().map(|kind| kind.ways.iter().sum()).collect(),
            strides,
            factors: kinds.iter().map(|_| FxHashMap::default()).collect(),
        })
    }

    fn turn_to(&mut self, face: usize) {
        self.face = face;
        self.factors.iter_mut().for_each(FxHashMap::clear);
        for (later, kind) in self.later.iter_mut().zip(self.kinds) {
            *later -= &kind.ways[face];
        }
    }

    /// The fewest and the most of a kind's dice that can show this face.
    fn span(&self, kind: usize, left: usize) -> (usize, usize) {
        if self.kinds[kind].ways[self.face].is_zero() {
            (0, 0)
        } else if self.later[kind].is_zero() {
            (left, left)
        } else {
            (0, left)
        }
    }

    /// The numbers of a kind's dice that can show this face.
    fn choices(&self, kind: usize, left: usize) -> f64 {
        let (low, high) = self.span(kind, left);
        (high - low) as f64 + 1.0
    }

    /// Works out the factors that [`digit`](Self::digit) needs for these dice.
    fn prepare(&mut self, kind: usize, left: usize) {
        let (low, high) = self.span(kind, left);
        let ways = &self.kinds[kind].ways[self.face];
        self.factors[kind].entry(left).or_insert_with(|| {
            if low == high {
                vec![W::of(ways.pow(low))]
            } else {
                showing(left, ways).map(W::of).collect()
            }
        });
    }

    /// The ways for dice of the first kind and the others to show any of the later faces.
    fn finishing(&self, first: usize, others: &[usize]) -> W {
        let left = std::iter::once(first).chain(others.iter().copied());
        let each = self.later.iter().zip(left);
        W::of(each.map(|(ways, dice)| ways.pow(dice)).product())
    }

    fn digit(&self, kind: usize, left: usize) -> Digit<'_, W> {
        let least = self.span(kind, left).0;
        Digit {
            pool: self.kinds[kind].pool,
            stride: self.strides[kind],
            factors: &self.factors[kind][&left],
            least,
            shown: least,
        }
    }

    /// The first of the ways in which the dice of a group's `left` can show this face.
    fn first_choice(&self, left: &[usize]) -> Choice<'_, W> {
        let digits = (1..).zip(left).map(|(kind, &left)| self.digit(kind, left));
        let digits: Vec<_> = digits.collect();
        let each = digits.iter().zip(left);
        let key = each
            .map(|(it, left)| it.stride * (left - it.least) as u128)
            .sum();
        Choice { digits, key }
    }
}

/// How many dice of each kind after the first show a face. It turns as an odometer does.
struct Choice<'a, W> {
    digits: Vec<Digit<'a, W>>,
    /// The key of the group that it leads to.
    key: u128,
}

struct Digit<'a, W> {
    pool: usize,
    stride: u128,
    /// The ways for each number of dice from the `least` up.
    factors: &'a [W],
    least: usize,
    shown: usize,
}

impl<W> Digit<'_, W> {
    /// The counts of each pool, with so many more dice of this kind.
    #[inline]
    fn added<const POOLS: usize>(&self, counts: [usize; POOLS], shown: usize) -> [usize; POOLS] {
        std::array::from_fn(|pool| counts[pool] + if pool == self.pool { shown } else { 0 })
    }
}

impl<W: Ways> Choice<'_, W> {
    /// Returns `false` after the last choice.
    #[inline]
    fn advance(&mut self) -> bool {
        for digit in &mut self.digits {
            let turned = digit.shown - digit.least;
            if turned + 1 < digit.factors.len() {
                digit.shown += 1;
                self.key -= digit.stride;
                return true;
            }
            digit.shown = digit.least;
            self.key += digit.stride * turned as u128;
        }
        false
    }

    #[inline]
    fn read<const POOLS: usize>(&self, one: &W) -> ([usize; POOLS], W) {
        let (mut counts, mut factor) = ([0; POOLS], one.times(one));
        for digit in &self.digits {
            counts = digit.added(counts, digit.shown);
            factor = factor.times(&digit.factors[digit.shown - digit.least]);
        }
        (counts, factor)
    }

    fn left_of(&self, before: &[usize]) -> Vec<usize> {
        let each = before.iter().zip(&self.digits);
        each.map(|(left, digit)| left - digit.shown).collect()
    }
}

/// The bits in the number of ways that all the dice can fall.
fn bits(kinds: &[Kind]) -> f64 {
    let each = |kind: &Kind| kind.count as f64 * log2(&kind.ways.iter().sum());
    kinds.iter().map(each).sum()
}

/// The ways to end in each state. `step` gets a face's index and how many dice of each pool show it.
///
/// Every kind has ways for the same number of `faces`. `bulk` is the most words that a state
/// keeps on the heap. A state may come more than once in the result.
pub(super) fn sweep<S: Eq + Hash, W: Ways, const POOLS: usize>(
    kinds: &[Kind],
    faces: usize,
    (start, bulk): (S, usize),
    mut step: impl FnMut(&S, usize, [usize; POOLS]) -> Next<S>,
    budget: &mut Budget,
) -> Result<Vec<(S, UBig)>, Fault> {
    /// Past this many states, a table no longer fits in the processor's caches.
    const CACHED_STATES: usize = 50_000;
    let bits = bits(kinds);
    let state_bits = bits + 8.0 * (size_of::<S>() + 8 * bulk) as f64;
    let mut progress = Progress::<W>::new(kinds)?;
    let one = W::of(UBig::ONE);
    let mut settled = Sums::<S, W>::new();
    let mut states = Sums::new();
    states.insert(start, W::of(UBig::ONE));
    let mut layer = vec![Group {
        left: kinds.iter().skip(1).map(|kind| kind.count).collect(),
        states: vec![states],
    }];
    let mut most = kinds.first().map_or(0, |kind| kind.count);

    for face in 0..faces {
        progress.turn_to(face);
        let (mut moves, mut size, mut tables) = (0.0, 0, 0);
        // The dice of the first kind that can be left after this face.
        let (mut low, mut high) = (most, 0);
        for group in &layer {
            let others = (1..).zip(&group.left);
            let others: f64 = others
                .map(|(kind, &left)| progress.choices(kind, left))
                .product();
            for (first, states) in (0..=most)
                .rev()
                .zip(&group.states)
                .filter(|it| it.1.len() > 0)
            {
                moves += others * progress.choices(0, first) * (states.len() + kinds.len()) as f64;
                (size, tables) = (size + states.len(), tables + 1);
                let (least, greatest) = progress.span(0, first);
                (low, high) = (low.min(first - greatest), high.max(first - least));
            }
        }
        let misses = if size < CACHED_STATES { 0.0 } else { 80.0 };
        budget.spend(moves * (W::move_steps(bits) + 20.0 * bulk as f64 + misses))?;

        let mut next = FxHashMap::<u128, Group<S, W>>::default();
        let (mut done, mut held) = (0, settled.len());
        for Group { ref left, states } in layer {
            let sources = (0..=most).rev().zip(states).filter(|it| it.1.len() > 0);
            let sources: Vec<(usize, Vec<(S, W)>)> = sources
                .map(|(first, states)| (first, states.into_entries().collect()))
                .collect();
            (1..)
                .zip(left)
                .for_each(|(kind, &left)| progress.prepare(kind, left));
            sources
                .iter()
                .for_each(|(first, _)| progress.prepare(0, *first));
            let mut choice = progress.first_choice(left);
            loop {
                let (counts, factor) = choice.read(&one);
                if !next.contains_key(&choice.key) {
                    held += 8 + high - low;
                    budget.hold(held as f64, state_bits)?;
                }
                let target = next.entry(choice.key).or_insert_with(|| Group {
                    left: choice.left_of(left),
                    states: (low..=high).map(|_| Sums::new()).collect(),
                });
                for (index, &(first, ref states)) in sources.iter().enumerate() {
                    budget.report(done + index, tables)?;
                    let digit = progress.digit(0, first);
                    let sums = &mut target.states[high + digit.least - first..];
                    // The ways to show this face and any later ones, for states that are settled.
                    let mut finishing = FxHashMap::<usize, W>::default();
                    for (state, ways) in states {
                        let (ways, mut counts) =
                            (ways.times(&factor), digit.added(counts, digit.least));
                        let each = sums.iter_mut().zip(digit.factors);
                        for (more, (sums, factor)) in each.enumerate() {
                            let is_new = match step(state, face, counts) {
                                Next::Continue(state) => sums.add(state, &ways, factor),
                                Next::Settled(state) => {
                                    let first = first - digit.least - more;
                                    let factor = finishing.entry(first).or_insert_with(|| {
                                        progress.finishing(first, &target.left).times(factor)
                                    });
                                    settled.add(state, &ways, factor)
                                }
                            };
                            counts = digit.added(counts, 1);
                            if is_new {
                                held += 1;
                                budget.hold(held as f64, state_bits)?;
                            }
                        }
                    }
                }
                if !choice.advance() {
                    break;
                }
            }
            done += sources.len();
        }
        (layer, most) = (next.into_values().collect(), high);
        layer.retain(|group| group.states.iter().any(|states| states.len() > 0));
    }
    layer.retain(|group| group.left.iter().all(|&dice| dice == 0));
    let ends = layer
        .into_iter()
        .filter_map(|it| it.states.into_iter().nth(most));
    let ends = ends.chain([settled]).flat_map(Sums::into_entries);
    Ok(ends.map(|(state, ways)| (state, ways.into())).collect())
}

/// Refuses at once a sweep that never settles early, if it is too long even with a single state.
pub(super) fn foresee<W: Ways>(kinds: &[Kind], faces: usize, budget: &Budget) -> Result<(), Fault> {
    let mut moves = vec![1.0; faces];
    for kind in kinds {
        let dice = kind.count as f64 + 1.0;
        let shows = |ways: &UBig| !ways.is_zero();
        let first = kind.ways.iter().position(shows).unwrap_or(0);
        let last = kind.ways.iter().rposition(shows).unwrap_or(0);
        if first == last {
            continue;
        }
        for (face, moves) in moves.iter_mut().enumerate().take(last + 1).skip(first) {
            let inside = first < face && face < last && shows(&kind.ways[face]);
            *moves *= dice * if inside { (dice + 1.0) / 2.0 } else { 1.0 };
        }
    }
    budget.foresee(moves.iter().sum::<f64>() * 2.0 * W::move_steps(bits(kinds)))
}
