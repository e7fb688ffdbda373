//! The outcomes of a stretch: all the ways through it are followed together, and merged wherever
//! they come to the same.
//!
//! The earliest place in the code is always taken next, and at the foot of a loop, those with the
//! most turns left. So all who can meet at a place have arrived before any goes on.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap, rc::Rc};

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Frame,
    blame::most_varied,
    odds::{Odds, Tables, common_factor},
    sums::{FURTHEST, Term, Terms, product},
};
use crate::{
    code::Op,
    error::{Problem, Result},
    program::Program,
    sites::{Site, Slots, Totals},
    values::{Cells, Val},
};

/// A `while` is followed for so many turns, in case it ends, unless it has more than `CROWDED`
/// ways to be by then. After `LONGEST` turns it is left to the solver.
const PATIENCE: usize = 64;
const CROWDED: usize = 1_000;
const LONGEST: usize = 5_000;

/// A place in the code, and the turns that are left if it is the foot of a loop.
type Place = (usize, Reverse<usize>);

/// The ways to have come to a place with each set of values, out of a total.
#[derive(Default)]
struct Crowd {
    ways: FxHashMap<Cells, Terms>,
    total: UBig,
}

/// What has been seen at the foot of a `while`.
#[derive(Default)]
struct Watch {
    seen: FxHashSet<Cells>,
    turns: usize,
}

struct Spread<'a> {
    program: &'a Program,
    stretch: &'a Site,
    frame: &'a mut Frame,
    waiting: BTreeMap<Place, Crowd>,
    /// Where those who left the last place have got to. Their ways have one total.
    arriving: Vec<(Place, FxHashMap<Cells, Terms>)>,
    /// The memory that they take.
    bytes: usize,
    /// The values of the one who is leaving, and the frame's era if it has been loaded.
    leaving: (Vec<Val>, Option<u64>),
    work: u64,
}

/// The odds of the stretch at `at`, whose key the frame holds, or `None` if it is left to the solver.
pub(super) fn spread(
    tables: &mut Tables,
    program: &Program,
    frame: &mut Frame,
    at: usize,
) -> Result<Option<Odds>> {
    let stretch = program.site(at);
    let mut spread = Spread {
        program,
        stretch,
        frame,
        waiting: BTreeMap::new(),
        arriving: Vec::new(),
        bytes: 0,
        leaving: (Vec::new(), None),
        work: 0,
    };
    let first = spread.frame.run_within(program, at + 1, stretch.end)?;
    spread.arrive_alone(first, Cow::Owned(UBig::ONE))?;
    spread.merge(UBig::ONE);

    // What is cut off is far below the limit, since many stretches may each lose so much.
    let negligible = 13 + usize::from(program.limits.digits) * 10 / 3;
    let (mut watches, mut is_cut) = (FxHashMap::<usize, Watch>::default(), false);
    while let Some(((at, _), mut crowd)) = spread.waiting.pop_first() {
        crowd.ways.values_mut().for_each(Terms::sort);
        if at == stretch.end {
            let least = if is_cut {
                (&crowd.total >> negligible) / crowd.ways.len()
            } else {
                UBig::ZERO
            };
            let outcome = |(cells, mut terms): (Cells, Terms)| Some((cells, terms.list.pop()?.1));
            let outcomes = crowd.ways.into_iter().filter_map(outcome);
            let outcomes = outcomes.filter(|(_, ways)| *ways > least);
            return Ok(Some(Odds::new(outcomes.collect(), crowd.total)));
        } else if program.lean[at].op == Op::Repeat {
            let watch = watches.entry(at).or_default();
            let known = watch.seen.len();
            watch.seen.extend(crowd.ways.keys().cloned());
            watch.turns += 1;
            if watch.seen.len() == known
                || watch.turns > LONGEST
                || known > program.limits.outcomes as usize
            {
                return Ok(None);
            } else if (watch.turns >= PATIENCE || crowd.ways.len() > CROWDED)
                && crowd.ways.values().flat_map(Terms::ways).sum::<UBig>()
                    < &crowd.total >> negligible
            {
                is_cut = true;
                continue;
            }
        }
        let has_odds = spread.leave(tables, at, crowd)?;
        if !has_odds {
            return Ok(None);
        }
    }
    Ok(None)
}

impl Crowd {
    /// Brings the ways to a multiple of their total, and says how many there were to change.
    fn scale_to(&mut self, total: &UBig) -> usize {
        if self.total == *total {
            return 0;
        }
        let factor = total / std::mem::replace(&mut self.total, total.clone());
        let all = self.ways.values_mut().flat_map(Terms::ways_mut);
        all.map(|ways| *ways *= &factor).count()
    }

    /// Brings the total to one that serves after each has rolled its own die, and gives what each
    /// one's ways are then to be multiplied by.
    fn share_total(&mut self, dice: &[Rc<Odds>]) -> Vec<UBig> {
        if dice.iter().all(|die| die.total == dice[0].total) {
            self.total *= &dice[0].total;
            return vec![UBig::ONE; dice.len()];
        }
        // Ways that a die's total divides, as they often do, need no larger total.
        let (mut needs, mut common) = (Vec::new(), UBig::ONE);
        for (terms, die) in self.ways.values_mut().zip(dice) {
            let shared = common_factor(&die.total, terms.ways());
            terms.ways_mut().for_each(|ways| *ways /= &shared);
            let need = &die.total / shared;
            common = common_multiple(&common, &need);
            needs.push(need);
        }
        self.total *= &common;
        needs.iter().map(|need| &common / need).collect()
    }
}

fn common_multiple(a: &UBig, b: &UBig) -> UBig {
    if a == b { a.clone() } else { a / a.gcd(b) * b }
}

impl<'a> Spread<'a> {
    fn totals(&self, at: usize) -> Option<&'a Totals> {
        (at != self.stretch.end).then(|| self.program.site(at).totals.as_ref())?
    }

    /// Loads one of a crowd. That is quicker the second time, if nobody else has been loaded since.
    #[inline]
    fn load(&mut self, at: usize, cells: &Cells) {
        let (regs, (values, era)) = (&self.program.site(at).within.regs, &mut self.leaving);
        self.frame.begin(self.program);
        if era.replace(self.frame.era) == Some(self.frame.era) {
            return self.frame.restore(regs, values);
        }
        self.frame.load(regs, cells);
        if self.program.lean[at].op == Op::Draw {
            Tables::key(self.program, self.frame, at);
        }
        self.frame.copy(regs, values);
    }

    /// Takes a crowd on from its place, unless it meets a stretch that has no odds.
    fn leave(&mut self, tables: &mut Tables, at: usize, mut crowd: Crowd) -> Result<bool> {
        let (program, op) = (self.program, self.program.lean[at].op);
        let mut keys = Vec::new();
        if !op.is_latch() {
            for cells in crowd.ways.keys() {
                self.frame.begin(program);
                self.frame.load(&program.site(at).within.regs, cells);
                keys.extend(Tables::key(program, self.frame, at));
            }
        }
        // An inner stretch whose outcomes few would share is gone through like any other code.
        let is_unshared = || {
            let distinct = keys.iter().collect::<FxHashSet<_>>().len();
            distinct > 8 && 2 * distinct > keys.len()
        };
        if keys.len() < crowd.ways.len() || (op == Op::Stretch && is_unshared()) {
            for (cells, terms) in crowd.ways {
                self.leaving.1 = None;
                self.follow(at, &cells, None, terms.reach, terms.into_terms())?;
            }
            self.merge(crowd.total);
            return Ok(true);
        }

        let dice = keys.iter().map(|key| tables.odds(program, at, key));
        let Some(dice) = dice.collect::<Result<Option<Vec<_>>>>()? else {
            return Ok(false);
        };
        let factors = crowd.share_total(&dice);
        for (((cells, terms), die), factor) in crowd.ways.iter().zip(&dice).zip(&factors) {
            self.leaving.1 = None;
            for (outcome, weight) in &die.outcomes {
                let weight = product(weight, factor);
                let weighed = terms
                    .list
                    .iter()
                    .map(|(sums, ways)| (*sums, product(ways, &weight)));
                self.follow(at, cells, Some(outcome), terms.reach, weighed)?;
            }
        }
        self.merge(crowd.total);
        Ok(true)
    }

    /// Takes those with the same cells on to the next place where ways can merge: all together
    /// while they stay in the loop that has their sums, and else one at a time.
    #[inline(always)]
    fn follow<'t>(
        &mut self,
        at: usize,
        cells: &Cells,
        outcome: Option<&Cells>,
        reach: u32,
        terms: impl ExactSizeIterator<Item = Term<'t>>,
    ) -> Result<()> {
        let totals = self.totals(at);
        let regs = totals.map_or(&[][..], |totals| &totals.regs);
        if terms.len() > 1 {
            self.load(at, cells);
            if let Ok(next) = self.run(at, outcome)
                && self.totals(next) == totals
                && let Some((more, further)) = self.frame.take_sums(regs, FURTHEST - reach)
            {
                let terms = terms.map(|(sums, ways)| (sums + more, ways));
                return self.arrive(next, reach + further, terms);
            }
        }
        for (sums, ways) in terms {
            self.load(at, cells);
            if sums != 0 {
                self.frame.set_sums(regs, sums);
            }
            let next = self.run(at, outcome)?;
            self.arrive_alone(next, ways)?;
        }
        Ok(())
    }

    fn run(&mut self, at: usize, outcome: Option<&Cells>) -> Result<usize> {
        let (program, frame) = (self.program, &mut *self.frame);
        let next = match outcome {
            Some(outcome) => frame.take_outcome(program, at, outcome)?,
            None if program.lean[at].op.is_latch() => frame.turn(program, &program.lean, at)?,
            None => at + 1,
        };
        frame.run_within(program, next, self.stretch.end)
    }

    fn arrive_alone(&mut self, at: usize, ways: Cow<'_, UBig>) -> Result<()> {
        let taken = self
            .totals(at)
            .and_then(|totals| self.frame.take_sums(&totals.regs, FURTHEST));
        let (sums, reach) = taken.unwrap_or_default();
        self.arrive(at, reach, std::iter::once((sums, ways)))
    }

    /// Adds terms to those of the frame's values, at the place that it has come to.
    #[inline(always)]
    fn arrive<'t>(
        &mut self,
        at: usize,
        reach: u32,
        terms: impl ExactSizeIterator<Item = Term<'t>>,
    ) -> Result<()> {
        let (count, known) = (terms.len(), self.terms_at(at));
        let before = known.list.len();
        known.add(reach, terms);
        let bits = known.ways().next().map_or(0, UBig::bit_len);
        let added = known.list.len().saturating_sub(before);
        self.bytes += added * (128 + bits / 8);
        self.work += (count * (16 + bits / 32)) as u64;
        let most = u64::from(self.program.limits.outcomes);
        if self.bytes as u64 > 512 * most || self.work > 2_000 * most {
            return Err(self.too_many_ways(at));
        }
        Ok(())
    }

    fn slots(&self, at: usize) -> &'a Slots {
        if at == self.stretch.end {
            &self.stretch.outputs
        } else {
            &self.program.site(at).within
        }
    }

    fn terms_at(&mut self, at: usize) -> &mut Terms {
        let instr = &self.program.lean[at];
        let left = match (instr.op, self.frame.get(instr.args[0])) {
            _ if at == self.stretch.end => 0,
            (Op::CountDown, left) => left.small().unwrap_or(0) as usize,
            (Op::Next, left) => left.len(),
            _ => 0,
        };
        let (place, mut cells) = ((at, Reverse(left)), Cells::EMPTY);
        self.frame.save(self.slots(at), &mut cells);
        let known = self.arriving.iter().rposition(|(own, _)| *own == place);
        let index = known.unwrap_or_else(|| {
            self.arriving.push((place, FxHashMap::default()));
            self.arriving.len() - 1
        });
        self.work += (48 + cells.heap_bytes() / 2 + self.arriving.len() - index) as u64;
        self.arriving[index]
            .1
            .entry(cells)
            .or_insert_with_key(|cells| {
                self.bytes += 128 + cells.heap_bytes();
                Terms::default()
            })
    }

    /// Blames what varies most among those who have arrived at a place.
    #[cold]
    fn too_many_ways(&mut self, at: usize) -> Problem {
        let (program, regs, totals) = (self.program, &self.slots(at).regs, self.totals(at));
        let arrivals = self.arriving.iter().filter(|((own, _), _)| *own == at);
        let all = arrivals
            .flat_map(|(_, all)| all)
            .flat_map(|(cells, terms)| terms.list.iter().map(move |&(sums, _)| (cells, sums)));
        let whole = all.map(|(cells, sums)| {
            self.frame.begin(program);
            self.frame.load(regs, cells);
            if let (Some(totals), true) = (totals, sums != 0) {
                self.frame.set_sums(&totals.regs, sums);
            }
            (&regs[..], self.frame.packed(regs))
        });
        let blamed = most_varied(program, whole);
        Problem::out_of_reach("these rolls can fall in too many ways to follow")
            .help(blamed.unwrap_or_else(|| "roll fewer dice, or simulate".into()))
    }

    /// Adds those who have arrived, whose ways are out of this total, to those who wait.
    fn merge(&mut self, total: UBig) {
        self.bytes = 0;
        for (place, ways) in self.arriving.drain(..) {
            let (total, crowd) = (total.clone(), self.waiting.entry(place).or_default());
            let mut arrivals = Crowd { ways, total };
            if crowd.ways.is_empty() {
                *crowd = arrivals;
                continue;
            }
            let common = common_multiple(&crowd.total, &arrivals.total);
            self.work += (crowd.scale_to(&common) * (8 + common.bit_len() / 32)) as u64;
            arrivals.scale_to(&common);
            if crowd.ways.len() < arrivals.ways.len() {
                std::mem::swap(crowd, &mut arrivals);
            }
            for (cells, mut terms) in arrivals.ways {
                terms.sort();
                let known = crowd.ways.entry(cells).or_default();
                known.add(terms.reach, terms.into_terms());
            }
        }
    }
}
