//! Naming the variable that makes a game too large.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Frame, Phase, State};
use crate::{code::Reg, program::Program, values::Cells};

/// The most states that are looked at.
const SAMPLE: usize = 100_000;

pub(crate) fn blame(program: &Program, states: &[State]) -> Option<String> {
    let is_paused = |state: &&State| matches!(state.phase, Phase::Rolling | Phase::Choosing);
    let paused = states.iter().filter(is_paused);
    let stride = paused.clone().count() / SAMPLE + 1;
    most_varied(
        program,
        paused.step_by(stride).map(|state| {
            (
                &program.site(state.at.into()).state.regs[..],
                state.cells.clone(),
            )
        }),
    )
}

/// The same among packed values of some registers.
pub(super) fn most_varied<'a>(
    program: &Program,
    states: impl Iterator<Item = (&'a [Reg], Cells)>,
) -> Option<String> {
    let mut frame = Frame::new(program);
    let mut values = FxHashMap::<Reg, (FxHashSet<Cells>, bool)>::default();
    for (regs, cells) in states.take(SAMPLE) {
        frame.begin(program);
        frame.load(regs, &cells);
        for &reg in regs {
            let (seen, is_list) = values.entry(reg).or_default();
            *is_list |= frame.get(reg).is_list();
            seen.insert(frame.packed(&[reg]));
        }
    }
    let (&reg, (seen, is_list)) = values
        .iter()
        .max_by_key(|(reg, (seen, _))| (seen.len(), **reg))?;
    let way_out = if *is_list {
        "keep it sorted, or keep only the counts or the total that the rules read"
    } else {
        "cap it with `min`, or `tally` it if no rule reads it"
    };
    let (name, line) = (
        program.name(reg),
        program.line(program.registers[usize::from(reg)].span),
    );
    let (file, count) = (&program.setup.file, seen.len());
    Some(format!(
        "`{name}` ({file}:{line}) has the most values, {count} or more; {way_out}"
    ))
}
