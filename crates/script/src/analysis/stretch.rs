//! Finding the stretches of code that only roll and compute. Each is one die, whose outcomes are
//! worked out once for each set of inputs. Any choice of stretches is right; these make it fast.

use std::{collections::BTreeMap, ops::Range};

use super::{Demands, Flow, Kind};
use crate::code::{Instr, NONE, Op, Reg};

/// The most instructions that are gone through in the search.
const MOST_WORK: usize = 2_000_000;

/// The deepest that stretches lie within each other.
const DEEPEST: usize = 12;

/// How a register is only ever added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Summed {
    Whole,
    ByItem,
}

/// A run of whole units, and how it meets the code around it.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub range: Range<usize>,
    /// The registers that its outcomes depend on.
    pub inputs: Vec<Reg>,
    /// Those that it sets, and that are read afterwards.
    pub outputs: Vec<Reg>,
    /// Those that it only adds to. What it adds does not depend on what they hold.
    pub sums: Vec<(Reg, Summed)>,
    /// Its instructions that roll.
    pub rolls: usize,
}

/// The stretches, in the order of their starts, and each before those within it.
pub(crate) fn stretches(code: &[Instr], demands: &Demands<'_>) -> Vec<Stretch> {
    let mut search = Search {
        code,
        demands,
        flow: Flow::of(code),
        found: Vec::new(),
        work: 0,
    };
    search.scan(0..code.len(), 0, 0);
    search.found
}

/// The registers that some code only adds to.
pub(crate) fn sums(code: &[Instr]) -> impl Iterator<Item = (Reg, Summed)> + use<> {
    let mut usage = Usage::default();
    usage.add(code);
    usage
        .0
        .into_iter()
        .filter_map(|(reg, (_, summed))| Some((reg, summed?)))
}

/// For each register that some code touches, whether it is written, and how if it is only added to.
#[derive(Default)]
struct Usage(BTreeMap<Reg, (bool, Option<Summed>)>);

impl Usage {
    fn add(&mut self, code: &[Instr]) {
        for instr in code {
            for reg in instr.reads().chain(instr.writes()) {
                let summed = match instr.op {
                    Op::Add | Op::Subtract | Op::Append if instr.feeds(reg) => Some(Summed::Whole),
                    Op::AddAt if instr.feeds(reg) => Some(Summed::ByItem),
                    _ => None,
                };
                let (is_written, so_far) = self.0.entry(reg).or_insert((false, summed));
                *is_written |= instr.writes().any(|written| written == reg);
                so_far.take_if(|so_far| Some(*so_far) != summed);
            }
        }
    }
}

struct Search<'a> {
    code: &'a [Instr],
    demands: &'a Demands<'a>,
    flow: Flow,
    found: Vec<Stretch>,
    work: usize,
}

impl Search<'_> {
    /// Looks for stretches in a range, which if it is `depth` deep is itself one, with so many `rolls`.
    fn scan(&mut self, range: Range<usize>, depth: usize, rolls: usize) {
        let (mut at, mut next_unit) = (range.start, range.start);
        while at < range.end && self.work < MOST_WORK && depth < DEEPEST {
            // Among a stretch's own units, each roll is taken by itself.
            let is_own_unit = depth > 0 && at == next_unit;
            let stretch = self.grow(at..range.end, !is_own_unit);
            let stretch = stretch.filter(|inner| !is_own_unit || inner.rolls < rolls);
            let stretch = stretch.or_else(|| if depth == 0 { self.pure_loop(at) } else { None });
            if is_own_unit {
                next_unit = self.flow.unit_from(at).map_or(range.end, |unit| unit.end);
            }
            let Some(stretch) = stretch else {
                at += 1;
                continue;
            };
            self.found.push(stretch.clone());
            at = stretch.range.end;
            next_unit = next_unit.max(at);
            if stretch.rolls > 0 {
                self.scan(stretch.range, depth + 1, stretch.rolls);
            }
        }
    }

    fn describe(&self, range: Range<usize>, usage: &Usage) -> Stretch {
        let (before, after) = (
            &self.demands.live[range.start],
            &self.demands.live[range.end],
        );
        let (mut inputs, mut outputs, mut sums) = (Vec::new(), Vec::new(), Vec::new());
        for (&reg, &(is_written, summed)) in &usage.0 {
            if let Some(summed) = summed {
                sums.push((reg, summed));
                continue;
            }
            inputs.extend(before.has(reg).then_some(reg));
            outputs.extend((is_written && after.has(reg)).then_some(reg));
        }
        let rolls = self.code[range.clone()]
            .iter()
            .filter(|instr| instr.op.is_chance())
            .count();
        Stretch {
            range,
            inputs,
            outputs,
            sums,
            rolls,
        }
    }

    fn of_range(&self, range: Range<usize>) -> Stretch {
        let mut usage = Usage::default();
        usage.add(&self.code[range.clone()]);
        self.describe(range, &usage)
    }

    /// Whether it leaves alone, or only adds to, something that lives through it. Only then can
    /// different states share its outcomes.
    fn is_shared(&self, stretch: &Stretch) -> bool {
        let mut live = self.demands.live[stretch.range.start].regs();
        live.any(|reg| !stretch.inputs.contains(&reg) && !self.demands.is_tally(reg))
    }

    /// Whether a unit can be in a stretch. A loop of rolls is left to the solver if it tallies, or
    /// if it is a `while` that has the whole state to itself.
    fn admits(&self, unit: &Range<usize>) -> bool {
        self.code[unit.clone()]
            .iter()
            .zip(unit.clone())
            .all(|(instr, foot)| {
                if !instr.op.is_latch() {
                    return !instr.op.is_choice() && !matches!(instr.op, Op::Round | Op::End);
                }
                let top = self.flow.target(instr).unwrap_or(foot);
                let turn = self.of_range(top..foot + 1);
                let tallies = turn.sums.iter().any(|&(reg, _)| self.demands.is_tally(reg));
                turn.rolls == 0 || (!tallies && (instr.op != Op::Repeat || self.is_shared(&turn)))
            })
    }

    /// The best stretch that begins a range. It takes in several rolls only if it may `join` them.
    fn grow(&mut self, within: Range<usize>, join: bool) -> Option<Stretch> {
        let (mut usage, mut best) = (Usage::default(), None::<Stretch>);
        let mut so_far = self.describe(within.start..within.start, &usage);
        while let Some(unit) = self.flow.unit_from(so_far.range.end)
            && unit.end <= within.end
            && self.admits(&unit)
        {
            self.work += unit.end - within.start;
            usage.add(&self.code[unit.clone()]);
            let longer = self.describe(within.start..unit.end, &usage);
            let (rolls, asks_more) = (
                longer.rolls > so_far.rolls,
                longer.inputs.len() > so_far.inputs.len(),
            );
            if longer.rolls == 0 && (asks_more || !longer.sums.is_empty()) {
                return None;
            } else if so_far.rolls > 0 && (rolls || asks_more) {
                let reads_dice =
                    |instr: &Instr| so_far.outputs.iter().any(|&reg| instr.touches(reg));
                if (rolls && !join)
                    || !(rolls || self.code[unit].iter().any(reads_dice))
                    || self.work > MOST_WORK
                {
                    break;
                }
                best = self.better(best, so_far);
            }
            so_far = longer;
        }
        self.better(best, so_far)
            .filter(|best| self.is_worthwhile(best))
    }

    /// A longer stretch is better if it finishes reading what the shorter one rolled, or adds to the
    /// same totals. Rolls that have nothing to do with each other would multiply their outcomes.
    fn better(&self, shorter: Option<Stretch>, longer: Stretch) -> Option<Stretch> {
        let Some(shorter) = shorter else {
            return Some(longer);
        };
        let holds_list = shorter
            .outputs
            .iter()
            .any(|&reg| self.demands.kinds.get(reg).may_be(Kind::LIST));
        let finishes = shorter
            .outputs
            .iter()
            .any(|reg| !longer.outputs.contains(reg))
            && longer.outputs.len() <= shorter.outputs.len();
        let adds_nothing = longer.outputs == shorter.outputs && longer.sums == shorter.sums;
        let is_better = (longer.rolls > shorter.rolls || holds_list) && (finishes || adds_nothing);
        Some(if is_better { longer } else { shorter })
    }

    fn is_worthwhile(&self, stretch: &Stretch) -> bool {
        let code = &self.code[stretch.range.clone()];
        let is_pool = |instr: &&Instr| {
            instr.op == Op::Pool || (instr.op == Op::Draw && instr.args[1] != NONE)
        };
        let mut pools = code.iter().filter(is_pool).peekable();
        let pays = pools.peek().is_some() || stretch.inputs.is_empty() || self.is_shared(stretch);
        let merges = stretch.rolls > 1
            || code.iter().any(|instr| instr.op.is_latch())
            || pools.any(|pool| !stretch.outputs.contains(&pool.to));
        stretch.rolls > 0 && pays && merges
    }

    /// A loop with no roll in it has one outcome, which is worth keeping too.
    fn pure_loop(&self, at: usize) -> Option<Stretch> {
        let unit = self.flow.unit_from(at)?;
        let is_its_latch =
            |instr: &Instr| instr.op.is_latch() && self.flow.target(instr) <= Some(at + 1);
        let is_entry = matches!(self.code[at].op, Op::Jump | Op::Label);
        let is_loop = is_entry && self.code[unit.clone()].iter().any(is_its_latch);
        (is_loop && self.admits(&unit))
            .then(|| self.of_range(unit))
            .filter(|stretch| stretch.rolls == 0)
    }
}
