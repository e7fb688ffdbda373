//! Assembling code, and what the machine needs at each place where it can pause.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{
    analysis::{Demands, Flow, Kinds, Stretch, Summed, stretches, sums},
    code::{Instr, NONE, Op, Reg},
    lower::{Lowered, Role},
    values::Blur,
};

/// Registers that are packed together, with what may be forgotten of some of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    pub regs: Vec<Reg>,
    /// Each with its place in `regs`.
    pub blurs: Vec<(usize, Blur)>,
}

/// A roll, a stretch, a choice, or the foot of a loop that rolls within a stretch.
#[derive(Debug, Default)]
pub(crate) struct Site {
    /// What a game that pauses here holds.
    pub state: Slots,
    /// The same registers, and those that are counted.
    pub live: Vec<Reg>,
    /// What matters here to the stretch that this is in.
    pub within: Slots,
    pub totals: Option<Totals>,
    /// What a roll or a stretch depends on, and then the sums of a stretch.
    pub inputs: Slots,
    /// What it sets, and then the same sums.
    pub outputs: Slots,
    pub sums: Vec<Summed>,
    /// The instruction after it.
    pub end: usize,
    pub rolls: bool,
}

/// The numbers, or lists of them, that a `for` within a stretch only adds to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Totals {
    /// Tells the loop from any other.
    foot: usize,
    pub regs: Vec<Reg>,
}

impl Site {
    /// Notes those totals of the loop round it that matter here. They are held in full.
    fn set_totals(&mut self, totals: Option<&Totals>) {
        let Some(Totals { foot, regs }) = totals else {
            return;
        };
        let Slots {
            regs: within,
            blurs,
        } = &mut self.within;
        blurs.retain(|&(place, _)| !regs.contains(&within[place]));
        let regs = regs
            .iter()
            .copied()
            .filter(|reg| within.contains(reg))
            .collect();
        self.totals = Some(Totals { foot: *foot, regs });
    }
}

/// Assembles the lean code, with a site for each instruction at which the machine can pause.
pub(crate) fn assemble_with_sites(
    code: &[Instr],
    file: &Lowered,
    kinds: &Kinds,
    demands: &Demands<'_>,
    counted: &[Reg],
) -> (Vec<Instr>, Vec<Option<Box<Site>>>) {
    let stretches = stretches(code, demands);
    let (mut lean, addresses) = assemble(code, &stretches);
    let survey = Survey {
        file,
        code,
        kinds,
        counted,
        flow: Flow::of(code),
        demands,
        stretches,
        addresses,
    };
    for foot in survey.junctions() {
        lean[foot].is_junction = true;
    }
    let sites = survey.sites(lean.len());
    (lean, sites)
}

/// Replaces labels by addresses, and puts an instruction before each stretch. Also gives, for each
/// instruction, the address of the first that was written for it.
pub(crate) fn assemble(code: &[Instr], stretches: &[Stretch]) -> (Vec<Instr>, Vec<usize>) {
    let (mut assembled, mut addresses, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    let mut stretches = stretches.iter().peekable();
    for (at, &instr) in code.iter().enumerate() {
        addresses.push(assembled.len());
        while let Some(stretch) = stretches.next_if(|stretch| stretch.range.start == at) {
            let first_roll = code[stretch.range.clone()]
                .iter()
                .find(|instr| instr.op.is_chance());
            assembled.push(Instr::new(Op::Stretch, first_roll.unwrap_or(&instr).span));
        }
        labels.push(assembled.len());
        assembled.extend((instr.op != Op::Label).then_some(instr));
    }
    // Code that never ends has no `End`, so a stretch can reach past its last instruction.
    addresses.push(assembled.len());
    let flow = Flow::of(code);
    for instr in &mut assembled {
        if let Some(label) = flow.target(instr) {
            instr.target = labels[label] as u32;
        }
    }
    (assembled, addresses)
}

/// All that has been found out about the lean code.
struct Survey<'a> {
    file: &'a Lowered,
    code: &'a [Instr],
    kinds: &'a Kinds,
    counted: &'a [Reg],
    flow: Flow,
    demands: &'a Demands<'a>,
    stretches: Vec<Stretch>,
    addresses: Vec<usize>,
}

impl Survey<'_> {
    fn sites(&self, len: usize) -> Vec<Option<Box<Site>>> {
        let mut sites: Vec<Option<Box<Site>>> = (0..len).map(|_| None).collect();
        let mut coming = self.stretches.iter().peekable();
        let (mut open, mut totals): (Vec<&Stretch>, Option<Totals>) = (Vec::new(), None);
        let feet: FxHashMap<usize, usize> = self
            .flow
            .loops(self.code)
            .map(|turn| (turn.start, turn.end - 1))
            .collect();
        for (at, instr) in self.code.iter().enumerate() {
            open.retain(|stretch| at < stretch.range.end);
            totals.take_if(|totals| totals.foot < at);
            if let (None, false, Some(&foot)) = (&totals, open.is_empty(), feet.get(&at)) {
                totals = self.totals(at, foot);
            }
            let mut address = self.addresses[at];
            let mut add = |mut site: Site| {
                site.set_totals(totals.as_ref());
                sites[address] = Some(Box::new(site));
                address += 1;
            };
            while let Some(stretch) = coming.next_if(|stretch| stretch.range.start == at) {
                open.push(stretch);
                add(self.of_stretch(&open));
            }
            let rolls_each_turn = || {
                let top = self.flow.target(instr).unwrap_or(at);
                self.code[top..at].iter().any(|instr| instr.op.is_chance())
            };
            if instr.op.is_chance() {
                add(self.of_roll(at, &open));
            } else if instr.op.is_choice() {
                add(self.of_choice(at));
            } else if instr.op.is_latch() && !open.is_empty() && rolls_each_turn() {
                add(self.pause(at, &open));
            }
        }
        sites
    }

    fn totals(&self, top: usize, foot: usize) -> Option<Totals> {
        let turn = &self.code[top..=foot];
        if turn.iter().any(|instr| instr.op == Op::Repeat) {
            return None;
        }
        let is_total = |&(reg, summed): &(Reg, Summed)| {
            summed == Summed::ByItem || self.kinds.get(reg).is_number()
        };
        let regs: Vec<Reg> = sums(turn).filter(is_total).map(|(reg, _)| reg).collect();
        (!regs.is_empty()).then_some(Totals { foot, regs })
    }

    /// The addresses of the feet of the loops that are [junctions](Instr::is_junction).
    fn junctions(&self) -> impl Iterator<Item = usize> {
        let held_at = |at: usize| {
            self.code[at]
                .op
                .is_choice()
                .then(|| self.held_at_choice(at).count())
        };
        let held: Vec<Option<usize>> = (0..self.code.len()).map(held_at).collect();
        let is_junction = move |turn: &Range<usize>| {
            let between = self.demands.live[turn.start]
                .regs()
                .filter(|&reg| self.is_held(reg));
            let within = held[turn.clone()].iter().flatten().min();
            within.is_some_and(|&within| between.count() < within)
        };
        self.flow
            .loops(self.code)
            .filter(is_junction)
            .map(|turn| self.addresses[turn.end - 1])
    }

    /// These registers as they are read from `at` on. The sums of the `open` stretches hold only
    /// what has been added, so no test of their whole applies, and their items keep their places.
    fn slots(&self, regs: impl Iterator<Item = Reg>, at: usize, open: &[&Stretch]) -> Slots {
        let regs: Vec<Reg> = regs.collect();
        let blur = |(place, &reg)| {
            let mut blur = self.demands.blur(at, reg)?;
            let mut sums = open.iter().flat_map(|stretch| &stretch.sums);
            match sums.find(|&&(sum, _)| sum == reg) {
                Some((_, Summed::ByItem)) => return None,
                Some((_, Summed::Whole)) => blur.itself = None,
                None => {}
            }
            Some((place, blur))
        };
        let blurs = regs.iter().enumerate().filter_map(blur).collect();
        Slots { regs, blurs }
    }

    /// Whether a game must hold a register over a pause. What is counted is reported and cleared.
    fn is_held(&self, reg: Reg) -> bool {
        let role = &self.file.registers[usize::from(reg)].role;
        !matches!(role, Role::Constant(_) | Role::Tally(_) | Role::Carried)
    }

    fn pause(&self, at: usize, open: &[&Stretch]) -> Site {
        let live = || self.demands.live[at].regs();
        let held = || live().filter(|&reg| self.is_held(reg));
        let outermost = open
            .first()
            .map_or(&[][..], |stretch| &self.code[stretch.range.clone()]);
        let touched = live().filter(|&reg| outermost.iter().any(|instr| instr.touches(reg)));
        Site {
            state: self.slots(held(), at, &[]),
            live: held().chain(self.counted.iter().copied()).collect(),
            within: self.slots(touched, at, open),
            ..Site::default()
        }
    }

    /// The site of the last of the `open` stretches.
    fn of_stretch(&self, open: &[&Stretch]) -> Site {
        let Stretch {
            range,
            inputs,
            outputs,
            sums,
            rolls,
        } = open[open.len() - 1];
        let summed = || sums.iter().map(|&(reg, _)| reg);
        let mut inputs = self.slots(inputs.iter().copied(), range.start, open);
        inputs.regs.extend(summed());
        Site {
            inputs,
            outputs: self.slots(outputs.iter().copied().chain(summed()), range.end, open),
            sums: sums.iter().map(|&(_, summed)| summed).collect(),
            end: self.addresses[range.end],
            rolls: *rolls > 0,
            ..self.pause(range.start, open)
        }
    }

    fn of_roll(&self, at: usize, open: &[&Stretch]) -> Site {
        let instr = &self.code[at];
        let is_variable = |&reg: &Reg| self.file.registers[usize::from(reg)].constant().is_none();
        Site {
            inputs: self.slots(instr.reads().filter(is_variable), at, open),
            outputs: self.slots([instr.to].into_iter(), at + 1, open),
            end: self.addresses[at + 1],
            rolls: true,
            ..self.pause(at, open)
        }
    }

    fn of_choice(&self, at: usize) -> Site {
        Site {
            state: self.slots(self.held_at_choice(at), at, &[]),
            ..Site::default()
        }
    }

    /// The state holds the options. It has fields of its own for the seat and the rule of thumb.
    fn held_at_choice(&self, at: usize) -> impl Iterator<Item = Reg> {
        let (to, options) = (self.code[at].to, self.code[at].args[0]);
        let is_read =
            move |reg| reg == options || (reg != to && self.demands.live[at + 1].has(reg));
        let live = self.demands.live[at].regs();
        live.filter(move |&reg| reg != NONE && is_read(reg) && self.is_held(reg))
    }
}
