//! Which of a file's words can come to be in a register.

use rustc_hash::FxHashSet;

use super::Kinds;
use crate::{
    code::{Instr, NONE, Op, Reg},
    lower::Lowered,
    values::Val,
};

/// Depths within a value, a bit each: itself, its items, and so on. The last bit is all the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Depths(u8);

impl Depths {
    pub const ITSELF: Self = Self(1);
    pub const ITEMS: Self = Self(2);
    const DEEPEST: u8 = 1 << 7;

    /// The same places, in a list that holds the value.
    fn deeper(self) -> Self {
        Self(self.0 << 1 | self.0 & Self::DEEPEST)
    }

    /// The same places, in one of its items.
    fn shallower(self) -> Self {
        Self(self.0 >> 1 | self.0 & Self::DEEPEST)
    }

    fn within(self) -> Self {
        Self(self.0 & !1)
    }
}

pub(crate) struct Words<'a> {
    file: &'a Lowered,
    kinds: &'a Kinds,
    /// The instructions that set each register.
    pub writers: Vec<Vec<&'a Instr>>,
}

impl<'a> Words<'a> {
    pub fn of(file: &'a Lowered, kinds: &'a Kinds) -> Self {
        let mut writers = vec![Vec::new(); file.registers.len()];
        for instr in file.code.iter().filter(|instr| instr.to != NONE) {
            writers[usize::from(instr.to)].push(instr);
        }
        Self {
            file,
            kinds,
            writers,
        }
    }

    /// The words at these depths of a register, and perhaps a few more, in the order of the file.
    /// Those that are put together in play are left out.
    pub fn within(&self, reg: Reg, depths: Depths) -> Vec<Val> {
        let constant = |reg: Reg| self.file.registers[usize::from(reg)].constant();
        let (mut open, mut seen) = (vec![(reg, depths)], FxHashSet::default());
        let mut found = Vec::new();
        while let Some((reg, depths)) = open.pop() {
            if depths.0 == 0 || !self.kinds.get(reg).may_hold_words() || !seen.insert((reg, depths))
            {
                continue;
            }
            found.extend(constant(reg).map(|value| (value, depths)));
            for instr in &self.writers[usize::from(reg)] {
                match (instr.op, constant(instr.args[0])) {
                    (op @ (Op::Index | Op::Roll | Op::Pool), Some(table)) if table.is_table() => {
                        let parts = self.file.heap.items(table).iter();
                        let parts = parts.skip(usize::from(op == Op::Index)).step_by(2);
                        let depths = if op == Op::Pool {
                            depths.shallower()
                        } else {
                            depths
                        };
                        found.extend(parts.map(|&part| (part, depths)));
                    }
                    _ => open.extend(instr.args.into_iter().zip(sources(instr, depths))),
                }
            }
        }

        let (mut words, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((value, depths)) = found.pop() {
            if value.is_word() && depths != depths.within() {
                words.push(value);
            } else if (value.is_list() || value.is_table())
                && depths.0 > 1
                && seen.insert((value, depths))
            {
                let items = self.file.heap.items(value).iter();
                found.extend(items.map(|&item| (item, depths.shallower())));
            }
        }
        words.sort_unstable();
        words.dedup();
        words
    }
}

/// Where in its first three operands an instruction finds what it puts at these depths.
fn sources(instr: &Instr, depths: Depths) -> [Depths; 3] {
    let (none, within) = (Depths(0), depths.within());
    match instr.op {
        Op::Move | Op::Greater | Op::Lesser => [depths, depths, none],
        Op::Max | Op::Min => [depths.deeper(), depths, none],
        Op::Index | Op::Next | Op::Choose | Op::Roll => [depths.deeper(), none, none],
        Op::Draw if instr.args[1] == NONE => [depths.deeper(), none, none],
        Op::Add | Op::Multiply => [within, within, none],
        Op::Append => [within, depths.shallower(), none],
        Op::SetAt | Op::AddAt => [within, none, depths.shallower()],
        Op::Options => [Depths(within.0 | depths.shallower().0 & 1), none, none],
        Op::Entries | Op::Subsets | Op::ChooseSome => [depths.shallower().within(), none, none],
        Op::Faces => [within.deeper(), none, none],
        Op::Text | Op::SignedText | Op::Numeral => [none; 3],
        _ => [within, none, none],
    }
}
