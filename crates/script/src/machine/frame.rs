//! Registers and their heap, and running the instructions that neither roll nor choose.

use super::plain::run_plain;
use crate::{
    analysis::Summed,
    code::{Instr, Op, Reg},
    error::{Problem, Result},
    lower::Role,
    program::Program,
    sites::{Site, Slots},
    values::{Cells, Heap, Val},
};

/// The garbage, in items, that is left for a later step to clear.
const LITTER: usize = 2_048;

/// The work on so many items counts as one step.
const STEP: i64 = 64;

pub(crate) struct Frame {
    regs: Box<[Val]>,
    pub heap: Heap,
    /// What may still be spent before the next roll or choice, in items.
    fuel: i64,
    full_tank: i64,
    /// The size of the heap at which its garbage is collected.
    crowded: usize,
    /// Whether that has happened since the frame was last cleared.
    has_collected: bool,
    /// How often it has been cleared. A handle is good only in the era in which it was made.
    pub era: u64,
    pub has_passed_junction: bool,
    buffer: Vec<Val>,
}

impl Frame {
    pub fn new(program: &Program) -> Self {
        let full_tank = i64::try_from(program.limits.steps)
            .unwrap_or(i64::MAX)
            .saturating_mul(STEP);
        Self {
            regs: program.initial.clone().into(),
            heap: program.heap.clone(),
            fuel: full_tank,
            full_tank,
            crowded: program.heap.capacity() / 16 + LITTER,
            has_collected: false,
            era: 0,
            has_passed_junction: false,
            buffer: Vec::new(),
        }
    }

    pub fn clear(&mut self, program: &Program) {
        self.regs.copy_from_slice(&program.initial);
        self.heap.clear();
        self.era += 1;
        (self.crowded, self.has_collected) = (self.heap.capacity() / 16 + LITTER, false);
    }

    /// Makes ready for values to be loaded.
    #[inline]
    pub fn begin(&mut self, program: &Program) {
        if self.heap.used() > LITTER || self.has_collected {
            self.clear(program);
        }
        self.refuel();
    }

    #[inline]
    pub fn refuel(&mut self) {
        self.fuel = self.full_tank;
    }

    #[inline(always)]
    pub fn get(&self, reg: Reg) -> Val {
        self.regs[usize::from(reg)]
    }

    #[inline(always)]
    pub fn set(&mut self, reg: Reg, value: Val) {
        self.regs[usize::from(reg)] = value;
    }

    /// Copies registers, to [`restore`](Self::restore) them in the same era.
    #[inline]
    pub fn copy(&self, regs: &[Reg], values: &mut Vec<Val>) {
        values.clear();
        values.extend(regs.iter().map(|&reg| self.get(reg)));
    }

    #[inline]
    pub fn restore(&mut self, regs: &[Reg], values: &[Val]) {
        for (&reg, &value) in regs.iter().zip(values) {
            self.set(reg, value);
        }
    }

    #[inline(always)]
    pub fn load(&mut self, regs: &[Reg], cells: &Cells) {
        let mut cells = cells.as_slice();
        for &reg in regs {
            self.regs[usize::from(reg)] = self.heap.unpack_next(&mut cells);
        }
    }

    /// Packs registers, forgetting what may be forgotten.
    #[inline(always)]
    pub fn save(&mut self, slots: &Slots, cells: &mut Cells) {
        if slots.blurs.is_empty() {
            return self.save_whole(&slots.regs, cells);
        }
        self.gather(slots, true);
        *cells = self.heap.pack_all(&self.buffer);
    }

    /// Writes over the cells where they lie: moving what was just written in small parts is slow.
    #[inline(always)]
    pub fn save_whole(&self, regs: &[Reg], cells: &mut Cells) {
        let values = regs.iter().map(|&reg| self.get(reg));
        if self.heap.pack_few(values, cells).is_none() {
            *cells = self.packed(regs);
        }
    }

    #[inline(never)]
    pub fn packed(&self, regs: &[Reg]) -> Cells {
        self.heap.pack_each(regs.iter().map(|&reg| self.get(reg)))
    }

    #[inline(never)]
    fn gather(&mut self, slots: &Slots, blurs: bool) {
        self.buffer.clear();
        self.buffer
            .extend(slots.regs.iter().map(|&reg| self.regs[usize::from(reg)]));
        for (place, blur) in if blurs { &slots.blurs[..] } else { &[] } {
            self.buffer[*place] = blur.apply(&mut self.heap, self.buffer[*place]);
        }
    }

    /// All that the outcomes at a site depend on: its inputs, and a nought for each of its sums.
    /// There is none if a sum holds something that has no nought.
    #[inline]
    pub fn key(&mut self, site: &Site, blurs: bool) -> Option<Cells> {
        self.gather(&site.inputs, blurs);
        let first = self.buffer.len() - site.sums.len();
        for (value, summed) in self.buffer[first..].iter_mut().zip(&site.sums) {
            *value = match summed {
                Summed::Whole if value.is_plain() => Val::ZERO,
                Summed::Whole if value.is_list() => Val::EMPTY,
                Summed::ByItem
                    if value.is_list() && self.heap.items(*value).iter().all(|v| v.is_plain()) =>
                {
                    self.heap.mapped(*value, |_, _, _| Ok(Val::ZERO)).ok()?
                }
                _ => return None,
            };
        }
        Some(self.heap.pack_all(&self.buffer))
    }

    /// Takes in one outcome of the roll or stretch at a site, and gives the place to go on from.
    #[inline]
    pub fn take_outcome(&mut self, program: &Program, at: usize, outcome: &Cells) -> Result<usize> {
        let (instr, site, mut cells) = (&program.lean[at], program.site(at), outcome.as_slice());
        if instr.op != Op::Stretch {
            let value = self.heap.unpack_next(&mut cells);
            return self.settle(instr, value).map(|()| site.end);
        }
        let (outputs, sums) = site
            .outputs
            .regs
            .split_at(site.outputs.regs.len() - site.sums.len());
        for &reg in outputs {
            self.regs[usize::from(reg)] = self.heap.unpack_next(&mut cells);
        }
        for (&reg, &summed) in sums.iter().zip(&site.sums) {
            let (so_far, more) = (self.get(reg), self.heap.unpack_next(&mut cells));
            let sum = so_far
                .plus(more)
                .map_or_else(|| self.add(summed, so_far, more), Ok);
            self.set(reg, sum.map_err(|problem| problem.at(instr.span))?);
        }
        Ok(site.end)
    }

    #[inline(never)]
    fn add(&mut self, summed: Summed, so_far: Val, more: Val) -> Result<Val> {
        match summed {
            Summed::Whole => self.heap.add(so_far, more),
            Summed::ByItem => self.heap.mapped(so_far, |heap, place, item| {
                heap.add(item, heap.items(more)[place])
            }),
        }
    }

    /// Runs up to a roll, a stretch, a choice, a `say` or the end, and gives its place.
    #[inline(always)]
    pub fn run(&mut self, program: &Program, code: &[Instr], from: usize) -> Result<usize> {
        self.run_until(program, code, from, None)
    }

    /// The same in a stretch of the lean code. It also stops at the stretch's `end`, and at the foot
    /// of a loop that rolls.
    pub fn run_within(&mut self, program: &Program, from: usize, end: usize) -> Result<usize> {
        self.run_until(program, &program.lean, from, Some(end))
    }

    #[inline(always)]
    fn run_until(
        &mut self,
        program: &Program,
        code: &[Instr],
        mut at: usize,
        end: Option<usize>,
    ) -> Result<usize> {
        loop {
            at = run_plain(&mut self.regs, &self.heap, code, at, end);
            let instr = &code[at];
            match instr.op {
                _ if Some(at) == end => return Ok(at),
                Op::Repeat | Op::CountDown | Op::Next => {
                    if end.is_some() && program.has_site(at) {
                        return Ok(at);
                    }
                    at = self.turn(program, code, at)?;
                }
                Op::Choose | Op::ChooseSome | Op::Stretch | Op::Say | Op::End => return Ok(at),
                Op::Roll | Op::Pool | Op::Draw | Op::Scatter | Op::Round => return Ok(at),
                // Dice that have been rolled need only be counted.
                Op::Share if !self.get(instr.args[0]).is_list() => return Ok(at),
                _ => at = self.work_out(program, code, at)?,
            }
        }
    }

    /// Runs the foot of a loop, and gives the place to go on from.
    #[inline(always)]
    pub fn turn(&mut self, program: &Program, code: &[Instr], at: usize) -> Result<usize> {
        let Instr {
            op,
            to,
            args: [reg, ..],
            target,
            is_junction,
            ..
        } = code[at];
        let left = self.get(reg);
        match op {
            Op::Repeat => {}
            _ if !left.is_true() => return Ok(at + 1),
            Op::CountDown => self.set(reg, left.minus(Val::ONE).unwrap_or(Val::ZERO)),
            _ => {
                self.set(to, self.heap.items(left)[0]);
                self.set(reg, left.part(1, left.len() - 1));
            }
        }
        self.has_passed_junction |= is_junction;
        self.spend(program, code, at, (at - target as usize).max(STEP as usize))?;
        Ok(target as usize)
    }

    #[inline(always)]
    pub fn spend(
        &mut self,
        program: &Program,
        code: &[Instr],
        at: usize,
        work: usize,
    ) -> Result<()> {
        self.fuel -= work as i64;
        if self.fuel < 0 {
            return Err(out_of_steps(program, code, at));
        }
        Ok(())
    }

    /// Runs one instruction whatever its operands are, and gives the place to go on from.
    #[inline(never)]
    fn work_out(&mut self, program: &Program, code: &[Instr], at: usize) -> Result<usize> {
        let instr = &code[at];
        if self.heap.used() > self.crowded {
            self.collect(program)
                .map_err(|problem| problem.at(instr.span))?;
        }
        let (args @ [a, b, c, _], used) = (instr.args.map(|reg| self.get(reg)), self.heap.used());
        let value = match instr.op {
            Op::Check => Err(not_set(program, instr.args[0])),
            Op::Branch(test) => self.heap.test(test, a, b).map(Val::of_truth),
            Op::Share => self.heap.compute(Op::Count, [a, c, c, c]),
            op => self.heap.compute(op, args),
        };
        self.spend(
            program,
            code,
            at,
            self.heap.work(instr.op, a, b) + self.heap.used() - used,
        )?;
        let value = value.map_err(|problem| problem.at(instr.span))?;
        if !instr.op.jumps() {
            self.set(instr.to, value);
        } else if value.is_true() {
            return Ok(instr.target as usize);
        }
        Ok(at + 1)
    }

    /// Clears the heap of all that no register holds.
    #[cold]
    fn collect(&mut self, program: &Program) -> Result<()> {
        let changed = (0..)
            .zip(self.regs.iter().zip(&program.initial))
            .filter(|(_, (now, first))| now != first);
        let regs: Vec<Reg> = changed.map(|(reg, _)| reg).collect();
        if regs
            .iter()
            .map(|&reg| self.heap.size(self.get(reg)))
            .sum::<usize>()
            > self.heap.capacity()
        {
            return Err(self.heap.too_large());
        }
        let cells = self.packed(&regs);
        self.clear(program);
        self.load(&regs, &cells);
        (self.crowded, self.has_collected) = (self.crowded.max(2 * self.heap.used()), true);
        Ok(())
    }
}

#[cold]
fn not_set(program: &Program, reg: Reg) -> Problem {
    let name = program.name(reg);
    match program.registers[usize::from(reg)].role {
        Role::Passing => Problem::new(format!("`{name}` gives no value here"))
            .help("end every path through the function with `return` and a value"),
        _ => Problem::new(format!("`{name}` is read before it is set")).help(format!(
            "set it on every path that leads here, as with `{name} = 0` beforehand"
        )),
    }
}

/// Blames the innermost `while` that is open, since a `for` always ends.
#[cold]
fn out_of_steps(program: &Program, code: &[Instr], at: usize) -> Problem {
    let steps = program.limits.steps;
    match code[at..]
        .iter()
        .find(|foot| foot.op == Op::Repeat && foot.target as usize <= at)
    {
        Some(foot) => Problem::new(format!(
            "this `while` takes over {steps} steps with no roll or choice"
        ))
        .help("change what its condition reads, or roll again, inside the loop")
        .at(foot.span),
        None => Problem::new(format!(
            "this takes over {steps} steps with no roll or choice"
        ))
        .help("go through fewer items")
        .at(code[at].span),
    }
}
