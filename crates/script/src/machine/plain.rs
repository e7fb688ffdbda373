//! The machine's inner loop: the usual instructions, on their usual operands.

use crate::{
    code::{Comparison, Instr, Op},
    values::{Heap, Val},
};

/// Runs up to `end`, or to the first instruction that needs more than this, and gives its place.
/// It calls nothing, so all that it uses can stay in the processor's registers.
#[inline(always)]
pub(super) fn run_plain(
    regs: &mut [Val],
    heap: &Heap,
    code: &[Instr],
    mut at: usize,
    end: Option<usize>,
) -> usize {
    while Some(at) != end {
        let instr = &code[at];
        let a = || regs[usize::from(instr.args[0])];
        let b = || regs[usize::from(instr.args[1])];
        let numbers = || a().small().zip(b().small());
        let jump_if = |holds| if holds { instr.target as usize } else { at + 1 };
        let value = match instr.op {
            Op::Move => Some(a()),
            Op::Add => a().plus(b()),
            Op::Subtract => a().minus(b()),
            Op::Multiply => numbers().and_then(|(x, y)| Val::of_small(x.checked_mul(y)?)),
            Op::Divide => numbers()
                .filter(|&(_, y)| y > 0)
                .and_then(|(x, y)| Val::of_small(x.div_euclid(y))),
            Op::Remainder => numbers()
                .filter(|&(_, y)| y > 0)
                .and_then(|(x, y)| Val::of_small(x.rem_euclid(y))),
            Op::Greater => numbers().map(|(x, y)| if y > x { b() } else { a() }),
            Op::Lesser => numbers().map(|(x, y)| if y < x { b() } else { a() }),
            Op::Compare(test) => holds(test, a(), b()).map(Val::of_truth),
            Op::Truth(truth) => Some(Val::of_truth(a().is_true() == truth)),
            Op::Items if a().is_list() => Some(a()),
            Op::Len if a().is_list() => Some(Val::of_count(a().len())),
            Op::Unpack if a().is_list() && b() == Val::of_count(a().len()) => Some(a()),
            Op::Index if a().is_list() => b()
                .small()
                .and_then(|place| heap.items(a()).get(usize::try_from(place).ok()?).copied()),
            Op::Jump => {
                at = jump_if(true);
                continue;
            }
            Op::JumpIf(truth) => {
                at = jump_if(a().is_true() == truth);
                continue;
            }
            Op::Branch(test) => {
                let Some(holds) = holds(test, a(), b()) else {
                    break;
                };
                at = jump_if(holds);
                continue;
            }
            Op::Check if a() != Val::UNSET => {
                at += 1;
                continue;
            }
            _ => break,
        };
        let Some(value) = value else { break };
        regs[usize::from(instr.to)] = value;
        at += 1;
    }
    at
}

#[inline(always)]
fn holds(test: Comparison, a: Val, b: Val) -> Option<bool> {
    match a.small().zip(b.small()) {
        Some((x, y)) => Some(test.holds(x.cmp(&y))),
        None if a.is_word() && test.is_equality() => Some((a == b) == (test == Comparison::EQUAL)),
        None => None,
    }
}
