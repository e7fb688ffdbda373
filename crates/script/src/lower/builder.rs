//! Writing instructions, while keeping track of which variables are set, and to which constants.

use rustc_hash::FxHashMap;

use super::{Register, Role};
use crate::{
    Limits,
    code::{Instr, NONE, Op, Reg},
    error::{Result, Span, refuse},
    values::{Heap, Val},
};

/// The most instructions, and the most registers.
const LARGEST: usize = 30_000;

/// The most items that are handled in working out constants. The rest is left to the machine.
const FOLDED: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Constant(Val),
    Reg(Reg),
}

impl Operand {
    pub const NONE: Self = Self::Constant(Val::UNSET);
    pub const ZERO: Self = Self::Constant(Val::ZERO);
    pub const ONE: Self = Self::Constant(Val::ONE);
    pub const EMPTY: Self = Self::Constant(Val::EMPTY);

    pub fn constant(self) -> Option<Val> {
        match self {
            Self::Constant(value) => Some(value),
            Self::Reg(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Label(u32);

/// The registers that are surely set, each with its value if that is known.
type Known = FxHashMap<Reg, Option<Val>>;

pub(super) struct Builder {
    pub code: Vec<Instr>,
    pub registers: Vec<Register>,
    pub heap: Heap,
    /// Whether play can get here. What it cannot reach is checked, but not written.
    pub is_reached: bool,
    /// Whether what is written now serves only narration.
    pub is_optional: bool,
    known: Known,
    /// For each label, what is known at every jump to it so far.
    arrivals: Vec<Option<Known>>,
    constants: FxHashMap<Val, Reg>,
    folded: usize,
    spent: usize,
}

impl Builder {
    pub fn new(limits: Limits) -> Self {
        let (role, span) = (Role::Constant(Val::UNSET), Span::default());
        Self {
            code: Vec::new(),
            registers: vec![Register { role, span }],
            heap: Heap::new(limits),
            is_reached: true,
            is_optional: false,
            known: Known::default(),
            arrivals: Vec::new(),
            constants: FxHashMap::from_iter([(Val::UNSET, NONE)]),
            folded: 0,
            spent: 0,
        }
    }

    /// Counts a piece of the tree, so that functions which call others twice cannot hang the compiler.
    pub fn spend(&mut self, span: Span) -> Result<()> {
        self.spent += 1 + self.known.len() / 256;
        if self.spent > 10 * LARGEST || self.code.len().max(self.registers.len()) > LARGEST {
            let message =
                "the file is too long, once each function is written out where it is called";
            return refuse(
                span,
                message,
                "call a long function in a loop, and not in many places",
            );
        }
        Ok(())
    }

    pub fn register(&mut self, role: Role, span: Span) -> Result<Reg> {
        self.spend(span)?;
        self.registers.push(Register { role, span });
        Ok((self.registers.len() - 1) as Reg)
    }

    fn reg_of(&mut self, operand: Operand) -> Result<Reg> {
        let value = match operand {
            Operand::Reg(reg) => return Ok(reg),
            Operand::Constant(value) => value,
        };
        if let Some(&reg) = self.constants.get(&value) {
            return Ok(reg);
        }
        self.spent += self.heap.size(value) / 64;
        let reg = self.register(Role::Constant(value), Span::default())?;
        self.constants.insert(value, reg);
        Ok(reg)
    }

    /// Writes an instruction, and returns it if play can reach it.
    pub fn emit(
        &mut self,
        op: Op,
        to: Reg,
        args: &[Operand],
        span: Span,
    ) -> Result<Option<&mut Instr>> {
        if !self.is_reached {
            return Ok(None);
        }
        let mut instr = Instr::new(op, span);
        (instr.to, instr.is_optional) = (to, self.is_optional);
        for (reg, &operand) in instr.args.iter_mut().zip(args) {
            *reg = self.reg_of(operand)?;
        }
        self.code.push(instr);
        Ok(self.code.last_mut())
    }

    /// The value of an instruction, which is written unless its value can be worked out now.
    pub fn apply(&mut self, op: Op, args: &[Operand], span: Span) -> Result<Operand> {
        let constants = [0, 1, 2, 3].map(|n| args.get(n).unwrap_or(&Operand::NONE).constant());
        if let ([Some(a), Some(b), Some(c), Some(d)], true) = (constants, op.is_pure())
            && self.folded + self.heap.used() < FOLDED
        {
            self.folded += self.heap.work(op, a, b);
            // A fault is left for the machine to find, since no play may reach it.
            if let Ok(value) = self.heap.compute(op, [a, b, c, d]) {
                return Ok(Operand::Constant(value));
            }
        }
        let to = self.register(Role::Passing, span)?;
        self.emit(op, to, args, span).map(|_| Operand::Reg(to))
    }

    /// The same for an instruction that cannot fail, so that it goes if its value is not read.
    pub fn apply_safely(&mut self, op: Op, args: &[Operand], span: Span) -> Result<Operand> {
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let value = self.apply(op, args, span);
        self.is_optional = was_optional;
        value
    }

    /// Writes `reg = reg OP args`.
    pub fn update(&mut self, op: Op, reg: Reg, args: &[Operand], span: Span) -> Result<()> {
        self.forget(reg);
        self.emit(op, reg, &[&[Operand::Reg(reg)], args].concat(), span)
            .map(drop)
    }

    /// Sets a register to a value that has no other use.
    pub fn set(&mut self, reg: Reg, value: Operand, span: Span) -> Result<()> {
        self.known.insert(reg, value.constant());
        if let (Operand::Reg(from), Some(last)) = (value, self.code.last_mut())
            && last.to == from
            && self.is_reached
            && !last.op.updates()
            && matches!(self.registers[usize::from(from)].role, Role::Passing)
        {
            last.to = reg;
            return Ok(());
        }
        self.emit(Op::Move, reg, &[value], span).map(drop)
    }

    /// A new register with this value, which is then free to change.
    pub fn copy(&mut self, role: Role, value: Operand, span: Span) -> Result<Reg> {
        let reg = self.register(role, span)?;
        self.set(reg, value, span)?;
        self.known.remove(&reg);
        Ok(reg)
    }

    /// The value as it is now, whatever is set before it is used.
    pub fn held(&mut self, value: Operand, span: Span) -> Result<Operand> {
        match value {
            Operand::Constant(_) => Ok(value),
            Operand::Reg(_) => self.copy(Role::Passing, value, span).map(Operand::Reg),
        }
    }

    /// A register's value, after a check if it may be unset.
    pub fn get(&mut self, reg: Reg, span: Span) -> Result<Operand> {
        let known = self.known.get(&reg).copied();
        if known.is_none() {
            self.emit(Op::Check, NONE, &[Operand::Reg(reg)], span)?;
            if !self.is_optional {
                self.known.insert(reg, None);
            }
        }
        Ok(known.flatten().map_or(Operand::Reg(reg), Operand::Constant))
    }

    /// The last use of a register that several paths set.
    pub fn take(&mut self, reg: Reg, span: Span) -> Result<Operand> {
        let value = self.get(reg, span);
        self.drop(reg);
        value
    }

    pub fn drop(&mut self, reg: Reg) {
        self.known.remove(&reg);
    }

    /// Forgets a register's value, but not that it is set.
    pub fn forget(&mut self, reg: Reg) {
        self.known.entry(reg).and_modify(|value| *value = None);
    }

    pub fn label(&mut self) -> Label {
        self.arrivals.push(None);
        Label(self.arrivals.len() as u32 - 1)
    }

    /// Writes a jump of any kind, and returns it if play can reach it.
    pub fn jump_with(
        &mut self,
        op: Op,
        args: &[Operand],
        to: Label,
        span: Span,
    ) -> Result<Option<&mut Instr>> {
        let Some(instr) = self.emit(op, NONE, args, span)? else {
            return Ok(None);
        };
        instr.target = to.0;
        self.arrive(to);
        self.is_reached = op.falls_through();
        Ok(self.code.last_mut())
    }

    pub fn jump(&mut self, to: Label, span: Span) -> Result<()> {
        self.jump_with(Op::Jump, &[], to, span).map(drop)
    }

    /// Jumps if the truth of a value is `when`.
    pub fn jump_if(&mut self, value: Operand, when: bool, to: Label, span: Span) -> Result<()> {
        match value.constant() {
            Some(value) if value.is_true() == when => self.jump(to, span),
            Some(_) => Ok(()),
            None => self
                .jump_with(Op::JumpIf(when), &[value], to, span)
                .map(drop),
        }
    }

    fn arrive(&mut self, Label(label): Label) {
        let Some(there) = &mut self.arrivals[label as usize] else {
            self.arrivals[label as usize] = Some(self.known.clone());
            return;
        };
        there.retain(|reg, value| {
            let here = self.known.get(reg);
            value.take_if(|value| here != Some(&Some(*value)));
            here.is_some()
        });
    }

    /// Puts a label after the jumps to it.
    pub fn place(&mut self, label: Label) {
        if self.arrivals[label.0 as usize].is_none() {
            return;
        } else if self.is_reached {
            self.arrive(label);
        }
        self.known = self.arrivals[label.0 as usize].take().unwrap_or_default();
        self.is_reached = true;
        self.mark(label);
    }

    /// Puts a label before the jumps to it. Whatever can change before them must be forgotten.
    pub fn mark(&mut self, Label(target): Label) {
        if self.is_reached {
            let label = Instr::new(Op::Label, Span::default());
            self.code.push(Instr { target, ..label });
        }
    }
}
