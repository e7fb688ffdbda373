//! The total of the dice that are kept by rank, in any mixture of hands: order statistics by a sweep
//! of the faces.
//!
//! A state is the dice yet to show, and it holds a row of ways by the score so far. All the hands
//! are swept together, so that those which come to the same state share the rest of the work.
//! Dropped dice are never followed one by one: those before the first kept die are counted when it
//! shows, and those after the last when that does.

mod die;
mod order;
mod rounded_row;
mod row;
mod state;
mod window;

use std::{collections::hash_map::Entry, ops::Range, rc::Rc};

use dashu_int::{UBig, ops::Gcd};
use rustc_hash::FxHashMap;

use super::{
    kernels::log2,
    limits::{Budget, ENTRY_STEPS, entry_steps, words},
};
use crate::{Fault, notation::tree::End};
use die::Die;
use order::Order;
use rounded_row::{RoundedRow, close_log2};
use row::{ExactRow, Row};
pub(super) use state::{Group, Owed, State, Worth};
pub(super) use window::Window;

/// The ways in which a die shows each face, from the lowest, and its ways in all.
pub(super) struct Law {
    pub ways: Vec<UBig>,
    pub total: UBig,
}

/// A hand, with the ways to have it and what it has scored already.
pub(super) struct Start {
    pub state: State,
    pub ways: UBig,
    pub score: i64,
}

pub(super) struct Problem {
    pub laws: Vec<Law>,
    /// One for each face, from the lowest. No sum of them comes near the ends of an `i64`.
    pub worths: Vec<Worth<i64>>,
    /// There is at least one.
    pub starts: Vec<Start>,
    /// What the starts' ways are out of.
    pub total: UBig,
    /// Scores from here up are not wanted.
    pub cut: Option<i64>,
    /// The end to sweep from, if the worths favour one.
    pub from: Option<End>,
}

/// The ways to end with these rolls owed, for each score from the `first`.
pub(super) struct Scores {
    pub owed: Owed,
    pub first: i64,
    pub ways: Vec<UBig>,
}

/// The ways to end with each score, and what they are out of.
pub(super) fn ranked(problem: &Problem, budget: &mut Budget) -> Result<(Vec<Scores>, UBig), Fault> {
    match budget.rounding() {
        Some(_) => sweep::<RoundedRow>(problem, budget, false),
        None => sweep::<ExactRow>(problem, budget, false),
    }
}

/// A dry run has rows of the same lengths with no numbers in them. It finds no ways, but it pays
/// nearly what the real one does, and so fails in a fraction of the time.
fn sweep<R: Row>(
    problem: &Problem,
    budget: &mut Budget,
    is_dry: bool,
) -> Result<(Vec<Scores>, UBig), Fault> {
    /// A sweep has a dry run once it has taken so many steps, and this share went on arithmetic.
    const LONG: f64 = 1e8;
    const ARITHMETIC: f64 = 0.75;
    let (began, mut is_tried) = (budget.spent(), is_dry || budget.rounding().is_some());
    let order = Order::of(problem);
    // The least that a kept die can score, from each point of the order on.
    let mut least = vec![0; order.faces.len() + 1];
    let mut lowest = i64::MAX;
    for (index, &(face, _)) in order.faces.iter().enumerate().rev() {
        lowest = lowest.min(problem.worths[face].score);
        least[index] = lowest;
    }

    let mut sweep = Sweep::<R>::new(problem, &order, least[0], budget, is_dry)?;
    let outside = order.faces.len() - order.band.len();
    for (index, &(face, from)) in order.faces.iter().enumerate() {
        if index == outside {
            sweep.enter(&problem.laws, &order.band, face)?;
        }
        let before = sweep.budget.spent();
        sweep.meet(face, from, problem.worths[face], least[index + 1])?;
        // Rows only lengthen, so if they are whole each face of the band costs about as much as the
        // last. Otherwise the work can die down, but it lasts for a fair share of the faces.
        let (end, share) = if index < outside {
            (outside, 12.0)
        } else if index > outside && sweep.is_whole() {
            (order.faces.len(), 2.0)
        } else {
            (order.faces.len(), 12.0)
        };
        let steps = (sweep.budget.spent() - before) * (end - index - 1) as f64;
        sweep.budget.foresee(steps / share)?;
        let spent = sweep.budget.spent() - began;
        if !is_tried && spent > LONG && sweep.adds * MOVE_STEPS < spent * (1.0 - ARITHMETIC) {
            self::sweep::<R>(problem, &mut sweep.budget.as_it_was(began), true)?;
            is_tried = true;
        }
    }
    let ends = sweep.rows.into_iter().map(|(state, row)| Scores {
        owed: state.owed,
        first: row.live().start,
        ways: row.ways(&sweep.total),
    });
    let ends = ends.filter(|scores| scores.ways.iter().any(|ways| !ways.is_zero()));
    Ok((ends.collect(), R::out_of(&sweep.total)))
}

struct Sweep<'a, R> {
    budget: &'a mut Budget,
    dice: Vec<Die<'a>>,
    /// The die that stands for all of them, once only the band is left.
    shared: Option<usize>,
    rows: FxHashMap<State, R>,
    /// What the rows are out of, when the ways of the dice yet to show are counted in their units.
    total: UBig,
    /// The 64-bit words in the total, for estimates.
    words: f64,
    cut: Option<i64>,
    /// The least that a kept die can yet score.
    least: i64,
    /// The slots in all the rows, as near as matters.
    held: usize,
    /// When rounding, the [prospects](Die::prospects) of each die after the present face and at it.
    prospects: Vec<[[f64; 3]; 2]>,
    /// The logarithm of the ways that are then too few to follow.
    negligible: f64,
    /// Whether the states that are being made still have groups to be counted at the present face.
    is_mid_face: bool,
    is_dry: bool,
    /// How many times a row has been added to another.
    adds: f64,
}

/// The steps for finding a state, and working out a factor for it.
const MOVE_STEPS: f64 = 1.5 * ENTRY_STEPS;

/// The room that a state takes, in slots.
const STATE_SLOTS: usize = 16;

impl<'a, R: Row> Sweep<'a, R> {
    fn new(
        problem: &'a Problem,
        order: &Order,
        least: i64,
        budget: &'a mut Budget,
        is_dry: bool,
    ) -> Result<Self, Fault> {
        let die = |law: &'a Law| {
            let mut met = order.faces.iter().map(|&(face, _)| &law.ways[face]);
            let first = met.find(|ways| !ways.is_zero());
            Die::new(&law.ways, &law.total, first.unwrap_or(&law.total))
        };
        let mut sweep = Self {
            budget,
            dice: problem.laws.iter().map(die).collect(),
            shared: None,
            rows: FxHashMap::default(),
            total: problem.total.clone(),
            words: 1.0,
            cut: problem.cut,
            least,
            held: 0,
            prospects: Vec::new(),
            negligible: 0.0,
            is_mid_face: false,
            is_dry,
            adds: 0.0,
        };
        let starts = problem.starts.iter();
        let starts: Vec<&Start> = starts
            .filter(|it| it.score < sweep.limit(&it.state))
            .collect();
        let mut ways: Vec<UBig> = starts.iter().map(|start| start.ways.clone()).collect();
        for (index, law) in problem.laws.iter().enumerate() {
            let sides = &law.total / sweep.dice[index].unit();
            if sides.is_one() {
                continue;
            }
            let counts: Vec<usize> = starts.iter().map(|it| it.state.dice_of(index)).collect();
            let most = counts.iter().copied().max().unwrap_or(0);
            let bits = log2(&sweep.total) + most as f64 * log2(&sides);
            sweep.budget.tabulate(ways.len() as f64 + 1.0, bits)?;
            sweep.total *= sides.pow(most);
            for (ways, count) in ways.iter_mut().zip(counts) {
                *ways *= sides.pow(most - count);
            }
        }
        let divisor = ways
            .iter()
            .fold(sweep.total.clone(), |divisor, ways| divisor.gcd(ways));
        sweep.total /= &divisor;
        sweep.words = words(log2(&sweep.total));
        sweep.foresee(problem)?;
        sweep.look_ahead();

        let (one, mut rows) = (R::one(&sweep.total, is_dry), FxHashMap::default());
        for (start, ways) in starts.into_iter().zip(ways) {
            let state = start.state.clone();
            sweep.add(&mut rows, state, &one, start.score, &(ways / &divisor))?;
        }
        sweep.rows = rows;
        Ok(sweep)
    }

    /// Refuses at once if the hand that keeps the most dice is too much by itself.
    fn foresee(&self, problem: &Problem) -> Result<(), Fault> {
        let kept = problem.starts.iter().map(|start| start.state.window.kept);
        let (kept, faces) = (kept.max().unwrap_or(0) as f64, problem.worths.len() as f64);
        let inner_faces = if self.is_whole() { faces - 2.0 } else { 0.0 };
        let slots = kept.powi(3) * inner_faces.max(0.0).powi(2) / 16.0;
        self.budget.foresee(slots * self.words)
    }

    /// Whether no score is ever left out of a row.
    fn is_whole(&self) -> bool {
        self.cut.is_none() && self.budget.rounding().is_none()
    }

    /// Brings what [`wanted`](Self::wanted) goes by up to date with the dice.
    fn look_ahead(&mut self) {
        /// Some millions of ends of rows are left out.
        const SPARE_BITS: usize = 22;
        if let Some(bits) = self.budget.rounding() {
            let prospects = |die: &Die| [false, true].map(|is_open| die.prospects(is_open));
            self.prospects = self.dice.iter().map(prospects).collect();
            self.negligible = close_log2(&self.total) - (bits + SPARE_BITS) as f64;
        }
    }

    /// About the logarithm of the most ways in which a state's dice can fall.
    fn bits_to_come(&self, state: &State) -> f64 {
        let bits = |group: &Group| {
            let Window { below, kept, above } = group.window;
            let is_open = self.is_mid_face && !group.is_counted;
            let [low, middle, high] = self.prospects[group.law][usize::from(is_open)];
            // Dice that may lie on a face already met can be any of the group's.
            let is_unsettled = below > 0 && low > middle || above > 0 && high > middle;
            let size = group.window.size();
            let choices = if is_unsettled {
                size.min(kept.min(below + above) * (size.ilog2() as usize + 1))
            } else {
                0
            };
            below as f64 * low + kept as f64 * middle + above as f64 * high + choices as f64
        };
        state.groups.iter().map(bits).sum()
    }

    /// The scores of a row that matter to a state, if they are moved up by `shift` and times `factor`.
    fn wanted(&self, state: &State, row: &R, shift: i64, factor: &UBig) -> Range<i64> {
        let scores = row.significant(|| self.negligible - self.bits_to_come(state) - log2(factor));
        scores.start..scores.end.min(self.limit(state) - shift)
    }

    /// The score from which a state can no longer end under the cut.
    fn limit(&self, state: &State) -> i64 {
        let to_come = state.window.kept as i64 * self.least;
        self.cut.map_or(i64::MAX / 2, |cut| cut - to_come)
    }

    /// Adds a multiple of a row, moved up by `shift`, to the row of a state. It says whether any of
    /// it was wanted.
    fn add(
        &mut self,
        rows: &mut FxHashMap<State, R>,
        state: State,
        row: &R,
        shift: i64,
        factor: &UBig,
    ) -> Result<bool, Fault> {
        self.adds += 1.0;
        let scores = self.wanted(&state, row, shift, factor);
        if scores.is_empty() || factor.is_zero() {
            return self.budget.spend(MOVE_STEPS).map(|()| false);
        }
        let slots = (scores.end - scores.start) as f64;
        self.budget
            .spend(MOVE_STEPS + slots * R::slot_steps(self.words, factor))?;

        let target = rows.entry(state).or_default();
        let before = target.slots();
        if before > 0 {
            let (low, high) = (target.live().start, target.live().end);
            let reach = high.max(scores.end + shift) - low.min(scores.start + shift);
            self.hold(reach as f64)?;
        }
        target.add(row, scores, shift, factor);
        let state_slots = if before == 0 { STATE_SLOTS } else { 0 };
        self.held += target.slots().saturating_sub(before) + state_slots;
        Ok(true)
    }

    fn hold(&self, more_slots: f64) -> Result<(), Fault> {
        let slots = self.held as f64 + more_slots;
        self.budget
            .hold_bytes(8.0 * R::slot_words(self.words) * slots)
    }

    /// Gives a row, times a factor, to a state. That is free if the state has none yet.
    fn keep(
        &mut self,
        rows: &mut FxHashMap<State, R>,
        state: State,
        mut row: R,
        factor: &UBig,
    ) -> Result<(), Fault> {
        let scores = self.wanted(&state, &row, 0, factor);
        if scores.is_empty() {
            return Ok(());
        }
        row.retain(scores);
        if factor.is_one()
            && let Entry::Vacant(slot) = rows.entry(state.clone())
        {
            slot.insert(row);
            return self.budget.spend(MOVE_STEPS);
        }
        self.add(rows, state, &row, 0, factor).map(drop)
    }

    /// Makes every die's unit small enough for this face, and the rows' total large enough.
    fn refine(&mut self, face: usize) -> Result<(), Fault> {
        for index in 0..self.dice.len() {
            let Some(times) = self.dice[index].refine(face) else {
                continue;
            };
            let counts = self.rows.keys().map(|state| state.dice_of(index));
            let most = counts.max().unwrap_or(0);
            let more_bits = most as f64 * log2(&times);
            self.words = words(log2(&self.total) + more_bits);
            self.hold(0.0)?;
            let slot_steps = 10.0 + R::slot_words(self.words) * R::slot_words(words(more_bits));
            self.budget.spend(self.held as f64 * slot_steps)?;
            self.total *= times.pow(most);
            for (state, row) in self.rows.iter_mut().filter(|_| !self.is_dry) {
                row.scale(&times.pow(most - state.dice_of(index)), &self.total);
            }
        }
        Ok(())
    }

    /// Brings all the dice to one kind, now that only the band is left. `face` is its first.
    fn enter(&mut self, laws: &[Law], band: &Range<usize>, face: usize) -> Result<(), Fault> {
        self.refine(face)?;
        let mut live = (0..laws.len()).filter(|&law| self.dice[law].has_faces_left());
        let Some(first) = live.next() else {
            return Ok(());
        };
        let ways = &laws[first].ways[band.clone()];
        let common = || {
            ways.iter()
                .fold(ways[0].clone(), |divisor, ways| divisor.gcd(ways))
        };
        let shared = self.dice[first].remainder(live.next().map(|_| common()));
        self.shared = Some(self.dice.len());
        self.dice.push(shared);
        self.look_ahead();

        let mut rows = FxHashMap::default();
        for (mut state, row) in std::mem::take(&mut self.rows) {
            let factor = self.tidy(&mut state).unwrap_or(UBig::ONE);
            if let [group] = &mut state.groups[..]
                && Some(group.law) == self.shared
            {
                group.window = state.window;
                state.window = Window::all(state.window.kept);
            }
            self.keep(&mut rows, state, row, &factor)?;
        }
        self.rows = rows;
        Ok(())
    }

    /// Counts the dice that show a face. No later face scores under `least`.
    fn meet(&mut self, face: usize, from: End, worth: Worth<i64>, least: i64) -> Result<(), Fault> {
        self.budget.spend(self.dice.len() as f64 * ENTRY_STEPS)?;
        self.refine(face)?;
        self.dice.iter_mut().for_each(|die| die.turn_to(face, from));
        self.look_ahead();
        self.held = self
            .rows
            .values()
            .map(|row| row.slots() + STATE_SLOTS)
            .sum();
        let mut face = Face {
            from,
            worth,
            least,
            moves: FxHashMap::default(),
            uncounted: FxHashMap::default(),
            counted: FxHashMap::default(),
        };
        face.counted.reserve(self.rows.len());
        let mut states: Vec<(State, R)> = self.rows.drain().collect();
        while !states.is_empty() {
            // A state feeds only those with fewer dice, which by then have their own rows in place.
            states.sort_unstable_by_key(|(state, _)| state.window.size());
            for (state, row) in states {
                self.count_a_group(&mut face, state, row)?;
            }
            states = face.uncounted.drain().collect();
        }
        (self.rows, self.least) = (face.counted, least);
        Ok(())
    }

    /// Follows each number of dice that can show the face, in the first group not yet counted.
    fn count_a_group(&mut self, face: &mut Face<R>, mut state: State, row: R) -> Result<(), Fault> {
        let is_due = |group: &Group| !group.is_counted && self.dice[group.law].shows_this_face();
        let first = state.groups.iter().position(is_due);
        let is_last = state.groups.iter().filter(|group| is_due(group)).count() <= 1;
        let before = self.least;
        self.is_mid_face = !is_last;
        if is_last {
            self.least = face.least;
        }
        let mut can_stay = true;
        if let Some(index) = first {
            state.groups[index].is_counted = true;
            let group = state.groups[index];
            can_stay = self.dice[group.law].has_faces_left();
            let moves = self.moves(face, group)?;
            let fewest = if can_stay { 1 } else { moves.len() };
            let (mut has_mattered, mut is_past) = (false, false);
            for (shown, ways) in (1..).zip(moves.iter()).skip(fewest - 1) {
                // Past the likeliest number of dice, each is less likely than the one before. The
                // last move stands for all the greater numbers too.
                if is_past && shown < moves.len() {
                    continue;
                }
                let (mut next, shift) = state.showing(index, shown, face.from, face.worth);
                if row.live().start + shift >= self.limit(&next) {
                    continue;
                }
                let factor = if is_last { self.tidy(&mut next) } else { None };
                let product = factor.map(|factor| factor * ways);
                let factor = product.as_ref().unwrap_or(ways);
                let matters = self.add(face.rows(is_last), next, &row, shift, factor)?;
                is_past = has_mattered && !matters && self.budget.rounding().is_some();
                has_mattered |= matters;
            }
        }
        if can_stay {
            let factor = if is_last { self.tidy(&mut state) } else { None };
            self.keep(face.rows(is_last), state, row, &factor.unwrap_or(UBig::ONE))?;
        }
        (self.least, self.is_mid_face) = (before, false);
        Ok(())
    }

    fn moves(&mut self, face: &mut Face<R>, group: Group) -> Result<Rc<Vec<UBig>>, Fault> {
        if let Some(moves) = face.moves.get(&group) {
            return Ok(moves.clone());
        }
        let Window { below, kept, above } = group.window;
        self.budget.hold(kept as f64, 64.0 * self.words)?;
        let terms = (kept + 2 * below.min(above)) as f64;
        let powers = 4.0 * entry_steps(64.0 * self.words);
        self.budget
            .spend(powers + terms * (2.0 * ENTRY_STEPS + 10.0 * self.words))?;
        let moves: Rc<Vec<UBig>> = if self.is_dry {
            vec![UBig::ONE; kept].into()
        } else {
            self.dice[group.law].moves(group.window, face.from).into()
        };
        face.moves.insert(group, moves.clone());
        Ok(moves)
    }

    /// Puts a state in its plainest form between two faces. It gives a factor for its row, if any.
    fn tidy(&self, state: &mut State) -> Option<UBig> {
        if state.window.kept == 0 && !state.groups.is_empty() {
            let groups = state.groups.iter();
            let ways = groups.map(|group| self.dice[group.law].finishing(group.window));
            if let Some(ways) = ways.product::<Option<UBig>>() {
                state.groups.clear();
                state.window = Window::default();
                return Some(ways);
            }
        }
        let mut factor = None;
        for group in &mut state.groups {
            group.is_counted = false;
            if let Some(shared) = self.shared
                && group.law != shared
                && group.window.keeps_all()
                && let Some(times) = self.dice[group.law].multiple_of(&self.dice[shared])
            {
                group.law = shared;
                factor = Some(times.pow(group.window.kept) * factor.unwrap_or(UBig::ONE));
            }
        }
        if state.groups.len() > 1 {
            state.groups.sort_unstable();
            state.groups.dedup_by(|next, group| {
                let are_plain = group.window.keeps_all() && next.window.keeps_all();
                let are_alike = are_plain && group.law == next.law;
                if are_alike {
                    group.window.kept += next.window.kept;
                }
                are_alike
            });
        }
        factor
    }
}

/// The work on one face.
struct Face<R> {
    from: End,
    worth: Worth<i64>,
    /// The least that a later face scores.
    least: i64,
    moves: FxHashMap<Group, Rc<Vec<UBig>>>,
    /// The states that still have a group to be counted.
    uncounted: FxHashMap<State, R>,
    counted: FxHashMap<State, R>,
}

impl<R> Face<R> {
    fn rows(&mut self, are_counted: bool) -> &mut FxHashMap<State, R> {
        if are_counted {
            &mut self.counted
        } else {
            &mut self.uncounted
        }
    }
}
