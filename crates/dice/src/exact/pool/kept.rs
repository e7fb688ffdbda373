//! The total worth of the members that are kept by rank, after steps that are all local.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::{
    hand::{Hand, Hands, Member, Tray},
    layers::Overflow,
    plan::{Op, Scoring},
    ranks::Rule,
    windows::window_of,
    worths::{Part, Worths},
};
use crate::{
    Distribution, Fault,
    exact::{
        grid::{Grid, times},
        kernels::fair_keep,
        limits::ENTRY_STEPS,
        odds::Odds,
        ranked::{Group, Law, Owed, Problem, Start, State, Window, Worth, ranked},
    },
    notation::{Ratio, Span, tree::End},
};

/// Hands, each with the window that is still to be applied to it.
pub(super) type Trimmed = Distribution<(Hand, Window)>;

impl Tray<'_> {
    /// The total of what `ranking` leaves in play, after the `local` steps.
    pub fn kept_total(
        &mut self,
        hands: &Hands,
        ranking: Option<&Op>,
        (local, scoring): (&[Op], &Scoring),
        overflow: Option<Overflow>,
    ) -> Result<Odds, Fault> {
        let (cuts, union) = match ranking {
            Some(Op::Window(cuts)) => (&cuts[..], None),
            union => (&[][..], union),
        };
        self.budget.spend(hands.size() * 10.0 * ENTRY_STEPS)?;
        let trimmed = hands.map(|hand| self.trimmed(hand, window_of(cuts, hand.len())));
        if let Some(overflow) = overflow
            && self.horizon.is_none()
            && local.iter().all(Op::is_certain)
            && scoring.scores.is_empty()
            && let Some(total) = self.layered_total(&trimmed, (local, scoring), overflow)?
        {
            return Ok(total);
        }
        self.trimmed_total(trimmed, union, (local, scoring), overflow.map(|it| it.cut))
    }

    /// The total of what the windows and the `union` leave in play. No hand in the tail comes to less
    /// than `overflow`.
    pub fn trimmed_total(
        &mut self,
        trimmed: Trimmed,
        union: Option<&Op>,
        (local, scoring): (&[Op], &Scoring),
        overflow: Option<Ratio>,
    ) -> Result<Odds, Fault> {
        if let [(hand, window)] = &trimmed.outcomes[..]
            && window.keeps_all()
            && !(hand.has_ranks() || trimmed.is_open() || union.is_some())
        {
            return self.hand_total(hand, local, scoring, &mut Default::default());
        }

        let mut members = Vec::new();
        for (hand, _) in &trimmed.outcomes {
            members.extend(hand.groups().iter().map(|(member, _)| member.unranked()));
        }
        members.sort_unstable();
        members.dedup();
        let faces = self.faces(members.iter().copied())?;
        let worths = self.worths(faces, local, scoring)?;

        let kept = trimmed.outcomes.iter().map(|(_, window)| window.kept);
        let most = kept.clone().max().unwrap_or(0);
        let fewest = if union.is_some() {
            0
        } else {
            kept.min().unwrap_or(0)
        };
        let spoilt = worths.spoilt_from(fewest..=most)?;
        let cut = spoilt.into_iter().chain(overflow).min();
        let is_lost = |&member: &Member| self.law(member).is_open();
        let is_lost = members.iter().any(is_lost) || trimmed.is_open() && overflow.is_none();
        let is_lost = is_lost || self.budget.rounding().is_some();
        let tail = match cut {
            Some(cut) if !is_lost && worths.are_bounded_below() => Span::at_least(cut),
            _ => Span::ANY,
        };

        let grid = worths.grid(fewest..=most);
        let (parts, total) = match grid {
            Some(grid) if union.is_none() => {
                self.dense_parts(trimmed, &members, (&worths, grid), cut)?
            }
            _ => self.sparse_parts(&trimmed, union, &worths, cut)?,
        };
        worths.total(parts, &total, tail, self.budget)
    }

    /// The parts by a kernel, for worths that lie close together on a grid.
    fn dense_parts(
        &mut self,
        hands: Trimmed,
        members: &[Member],
        (worths, grid): (&Worths, Grid),
        cut: Option<Ratio>,
    ) -> Result<(Vec<Part>, UBig), Fault> {
        // The order among neighbouring faces of one worth makes no difference, so they are one face.
        let mut merged: Vec<Worth<i64>> = Vec::new();
        let mut places = Vec::new();
        for worth in &worths.each {
            let (score, owes) = (grid.index(worth.score), worth.owes);
            if merged.last() != Some(&Worth { score, owes }) {
                merged.push(Worth { score, owes });
            }
            places.push(merged.len() - 1);
        }
        let place = |value: Ratio| places[worths.index_of(value)];

        let (mut laws, mut known) = (Vec::new(), FxHashMap::<Member, usize>::default());
        let mut starts = Vec::new();
        self.budget
            .hold(merged.len() as f64 * members.len() as f64 / 8.0, 1.0)?;
        for ((hand, window), ways) in hands.entries() {
            let mut start = Start {
                state: State {
                    groups: Default::default(),
                    window: *window,
                    owed: worths.none_owed(),
                },
                ways: ways.clone(),
                score: 0,
            };
            for &(member, count) in hand.groups() {
                if let (Member::Shown(value), true) = (member, window.keeps_all()) {
                    start.score += start.state.settle(count, merged[place(value)]);
                    continue;
                }
                let law = *known.entry(member.unranked()).or_insert(laws.len());
                if law == laws.len() {
                    self.budget.tabulate(merged.len() as f64, 1.0)?;
                    let (odds, mut ways) = (self.law(member), vec![UBig::ZERO; merged.len()]);
                    odds.entries().for_each(|(&x, more)| ways[place(x)] += more);
                    let total = odds.total().clone();
                    laws.push(Law { ways, total });
                }
                start.state.join(law, member.window(count));
            }
            starts.push(start);
        }

        let problem = Problem {
            laws,
            starts,
            total: hands.weights.total,
            cut: cut.map(|cut| grid.index(cut)),
            from: self.favoured_end(&merged),
            worths: merged,
        };
        let part = |owed: Owed, first: i64, ways: Vec<UBig>| {
            let share: UBig = ways.iter().sum();
            let odds = grid.complete_odds(grid.value(first)?, (ways, share.clone()))?;
            Ok::<_, Fault>(Part { owed, share, odds })
        };
        if let Some((first, ways, total)) = self.fair_keep(&problem)? {
            return Ok((vec![part(worths.none_owed(), first, ways)?], total));
        }
        if problem.starts.is_empty() {
            return Ok((Vec::new(), UBig::ONE));
        }
        let (ends, total) = ranked(&problem, self.budget)?;
        let parts = ends.into_iter().map(|it| part(it.owed, it.first, it.ways));
        Ok((parts.collect::<Result<_, _>>()?, total))
    }

    /// Dice at the horizon are cheapest to reach from below, and rolls are best owed late.
    fn favoured_end(&self, worths: &[Worth<i64>]) -> Option<End> {
        if self.horizon.is_some() {
            return Some(End::Low);
        }
        let first_owing = worths.iter().position(|worth| worth.owes.is_some())?;
        Some(if first_owing < worths.len() / 2 {
            End::High
        } else {
            End::Low
        })
    }

    /// The least score, the ways for each, and their total, if fair dice are kept from one end.
    fn fair_keep(&mut self, problem: &Problem) -> Result<Option<(i64, Vec<UBig>, UBig)>, Fault> {
        let ([law], [start], None) = (&problem.laws[..], &problem.starts[..], problem.cut) else {
            return Ok(None);
        };
        let [Group { window, .. }] = start.state.groups[..] else {
            return Ok(None);
        };
        let least = problem.worths[0].score;
        let mut worths = problem.worths.iter().zip(least..);
        let is_plain = worths.all(|(worth, score)| worth.score == score && worth.owes.is_none());
        let is_fair = law
            .ways
            .iter()
            .all(|ways| ways * law.ways.len() == law.total);
        let is_one_sided = window.below == 0 || window.above == 0;
        if !(is_plain && is_fair && is_one_sided && start.ways == problem.total) {
            return Ok(None);
        }
        let (mut ways, total) = fair_keep(window.size(), law.ways.len(), window.kept, self.budget)?;
        if window.above > 0 {
            ways.reverse();
        }
        Ok(Some((
            start.score + least * window.kept as i64,
            ways,
            total,
        )))
    }

    /// The parts by following every sum, for any worths and any rule.
    fn sparse_parts(
        &mut self,
        hands: &Trimmed,
        union: Option<&Op>,
        worths: &Worths,
        cut: Option<Ratio>,
    ) -> Result<(Vec<Part>, UBig), Fault> {
        let ends = self.each(hands, 8, |tray, (hand, window)| {
            // One ranked group is as good as a window on a plain one.
            let (hand, window) = match *hand.groups() {
                [(member, count)] if union.is_none() => {
                    let window = member.window(count).then(*window);
                    (Hand::of(member.unranked(), window.size()), window)
                }
                _ => (hand.clone(), *window),
            };
            let rule = union.map_or(Rule::window(window), |op| Rule::of(op, hand.len()));
            let hands = tray.unranked(Hands::certain(hand), |_| true)?;
            tray.each(&hands, 8, |tray, hand| tray.sums(hand, &rule, worths))
        })?;
        let entries = ends.entries();
        let entries: Vec<_> = entries
            .filter(|((_, sum), _)| cut.is_none_or(|cut| *sum < cut))
            .collect();
        let parts = entries.chunk_by(|(a, _), (b, _)| a.0 == b.0).map(|alike| {
            let sums = alike.iter().map(|&((_, sum), ways)| (*sum, ways.clone()));
            let (sums, ways): (Vec<Ratio>, Vec<UBig>) = sums.unzip();
            let share: UBig = ways.iter().sum();
            Part {
                owed: alike[0].0.0.clone(),
                odds: Odds::from_sorted(sums, ways, share.clone()),
                share,
            }
        });
        Ok((parts.collect(), ends.total().clone()))
    }

    /// The rolls owed by the members that the rule takes, and the sum of their scores.
    fn sums(
        &mut self,
        hand: &Hand,
        rule: &Rule<'_>,
        worths: &Worths,
    ) -> Result<Distribution<(Owed, Ratio)>, Fault> {
        let mut fault = None;
        let start = ((worths.none_owed(), Ratio::ZERO), 4);
        let sums = self.tally(hand, rule, start, |(owed, sum), value, taken, _| {
            let (worth, mut owed) = (worths.each[worths.index_of(value)], owed.clone());
            if let Some(kind) = worth.owes {
                owed[kind] += taken as u32;
            }
            let sum = times(worth.score, taken).and_then(|more| sum.plus(more));
            let sum = sum.unwrap_or_else(|error| {
                fault = Some(error);
                Ratio::ZERO
            });
            (owed, sum)
        })?;
        fault.map_or(Ok(sums), Err)
    }
}
