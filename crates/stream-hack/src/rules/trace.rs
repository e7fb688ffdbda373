//! The ICE against one stream: the trace, and the operations that follow it.

use super::timing::Timed;
use crate::{
    Command, Cycles,
    roster::{Ice, IceStep, Roster},
    state::Trace,
};

/// Something that happens during a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Milestone {
    /// The ICE finds the hacker.
    Traced {
        /// The cycles since the command began.
        at: Cycles,
        /// Whether a trap tells the hacker.
        reported: bool,
    },
    /// The ICE finishes an operation.
    Operated {
        /// The cycles since the command began.
        at: Cycles,
        /// An index into the pack's `operations`.
        operation: usize,
        /// Whether a trap tells the hacker.
        reported: bool,
    },
    /// The command ends and takes effect, after this many cycles.
    Ran(Cycles),
    /// A trap earns this delay, which is 0 if it fails.
    Trap(Cycles),
}

impl Trace {
    /// SH-12: the ICE rolls no dice. It gains 1 a cycle from the start of the stream, and has
    /// traced the hacker when it reaches the hacking roll.
    pub(crate) fn new(roll: Cycles) -> Self {
        Self {
            due: roll,
            operations: None,
            trapped: false,
        }
    }

    #[inline]
    pub(crate) fn is_traced(self) -> bool {
        self.operations.is_some()
    }

    /// The cycles to the trace, unless it has happened.
    #[inline]
    pub(crate) fn trace_in(self) -> Option<Cycles> {
        (!self.is_traced()).then_some(self.due)
    }

    /// Whether the ICE has done all that its grade can do.
    #[inline]
    pub(crate) fn is_spent(self, ice: &Ice) -> bool {
        self.operations.map(usize::from) == Some(ice.steps.len())
    }

    /// SH-14: a command cannot be interrupted, and the ICE works alongside it. A command beats the
    /// trace to its last cycle, so a stream that closes on that cycle is clean.
    pub(crate) fn run(
        &mut self,
        timed: Timed,
        ice: &Ice,
        trace_wins_ties: bool,
        mut reached: impl FnMut(Milestone),
    ) {
        let mut left = timed.cycles.0;
        while !self.is_spent(ice) {
            let loses_ties = !self.is_traced() && !trace_wins_ties;
            if self.due.0 > left || (self.due.0 == left && loses_ties) {
                self.due.0 -= left;
                break;
            }
            left -= self.due.0;
            reached(self.finish_step(ice, Cycles(timed.cycles.0 - left)));
        }
        reached(Milestone::Ran(timed.cycles));
        if timed.command == Command::Trap && !self.trapped {
            self.lay_trap(timed.delay, ice);
            reached(Milestone::Trap(timed.delay));
        }
        if self.trace_in() == Some(Cycles(0)) && !timed.command.ends_stream() {
            reached(self.finish_step(ice, timed.cycles));
        }
    }

    /// SH-05: a trap delays the ICE's next step by its roll's success levels. With none, it is not laid.
    fn lay_trap(&mut self, delay: Cycles, ice: &Ice) {
        self.trapped = delay > Cycles(0);
        if !self.is_spent(ice) {
            self.due = self.due + delay;
        }
    }

    /// SH-13: after the trace, the ICE works through the operations of its grade, one after another.
    fn finish_step(&mut self, ice: &Ice, at: Cycles) -> Milestone {
        let (reported, finished) = (self.trapped, self.operations);
        let done = finished.map_or(0, |done| done + 1);
        let next = ice.steps.get(usize::from(done));
        (self.operations, self.due) = (Some(done), next.map_or(Cycles(0), |it| it.cycles));
        match finished.map(|step| ice.steps[usize::from(step)].operation) {
            None => Milestone::Traced { at, reported },
            Some(operation) => Milestone::Operated {
                at,
                operation,
                reported,
            },
        }
    }
}

impl Roster {
    /// The ids of the operations that a target's ICE has been through.
    pub fn operations_done(&self, target: usize, trace: Trace) -> Vec<String> {
        let done = &self.ice[target].steps[..trace.operations.unwrap_or(0).into()];
        let id = |step: &IceStep| self.pack.operations[step.operation].id.clone();
        done.iter().map(id).collect()
    }
}
