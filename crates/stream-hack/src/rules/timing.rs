//! How long a command takes, and the rolls that decide it.

use std::borrow::Cow;

use coldroll_game::authoring::Rolled;
use dice::{Distribution, Expr, Fault, Label, Roll, Roller};

use crate::{
    Action, Command, Cycles, Software,
    roster::{Timing, TrapRoll},
};

/// What the dice of a trap are said to be for.
pub(crate) const TRAP_ROLL: &str = "the trap roll";

/// A command with all that its cost depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hack {
    pub(crate) command: Command,
    words: u32,
    unprepared: bool,
    /// The total of the hacking roll, if the table has given it.
    total: Option<u32>,
}

impl Hack {
    pub const fn new(command: Command) -> Self {
        Self {
            command,
            words: 0,
            unprepared: false,
            total: None,
        }
    }

    /// The action as the clock sees it, unless it takes no cycles. Software is prepared only as its
    /// exact sequence of words (SH-08).
    pub fn of(action: &Action, prepared: &[Software]) -> Option<Self> {
        let mut hack = Self::new(action.command()?);
        if let Action::Inject { software } = action {
            hack.words = software.words().count() as u32;
            hack.unprepared = !prepared.contains(software);
        } else if let Action::Open { roll, .. } = action {
            hack.total = *roll;
        }
        Some(hack)
    }
}

/// A command whose dice have fallen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timed {
    pub(crate) command: Command,
    pub(crate) cycles: Cycles,
    /// What a trap earns; 0 if it fails, and for any other command.
    pub(crate) delay: Cycles,
}

/// The cost of a command: so many cycles, and perhaps a roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price<'a> {
    fixed: Cycles,
    roll: Option<(&'a Expr, &'static str)>,
    overhead: Cycles,
}

impl Price<'_> {
    #[inline]
    fn with(self, rolled: i64) -> Result<Cycles, Fault> {
        Ok((self.fixed + Cycles::of(rolled)?).max(Cycles(1)) + self.overhead)
    }

    #[inline]
    fn timed(self, command: Command, rolled: i64, levels: i64) -> Result<Timed, Fault> {
        Ok(Timed {
            command,
            cycles: self.with(rolled)?,
            delay: Cycles::of(levels)?,
        })
    }

    /// Its dice, if it has any, and the cycles that are added to them.
    pub(crate) fn parts(&self) -> (Option<&Expr>, Cycles) {
        (self.roll.map(|(roll, _)| roll), self.fixed + self.overhead)
    }

    /// The most that it can come to, if there is a most.
    pub(crate) fn worst(self) -> Option<Cycles> {
        let rolled = self.roll.map_or(Some(0), |(roll, _)| roll.bounds().max);
        self.with(rolled?).ok()
    }
}

impl Timing {
    /// SH-05, SH-06, SH-08, SH-09: what each command takes. Injecting takes a cycle a word, and a
    /// roll more if the software was not prepared. Under a trap every command takes longer.
    #[inline]
    pub(crate) fn price(&self, hack: Hack, trapped: bool) -> Price<'_> {
        let costs = &self.costs;
        let (fixed, roll) = match hack.command {
            Command::Open => (costs.open, None),
            Command::Trap => (costs.trap, None),
            Command::Dump => (Cycles(0), Some((&costs.dump, "the cycles of log_dump"))),
            Command::Kill => (costs.kill, None),
            Command::Inject => {
                let writing = (&costs.unprepared, "the cycles of unprepared software");
                (
                    Cycles(costs.word.0 * hack.words),
                    hack.unprepared.then_some(writing),
                )
            }
            Command::Close => (Cycles(0), Some((&costs.close, "the cycles of strm_close"))),
            Command::Terminate => (costs.terminate, None),
        };
        let overhead = Cycles(if trapped { costs.trap_overhead.0 } else { 0 });
        Price {
            fixed,
            roll,
            overhead,
        }
    }

    /// SH-03: the hacking roll is the scenario's dice, unless the table has given a total of its own.
    /// It never fails.
    pub(crate) fn roll_hacking<R: Roller + ?Sized>(
        &self,
        hack: Hack,
        dice: &mut R,
    ) -> Rolled<R, Cycles> {
        let label = hackers("the hacking roll");
        let total = match hack.total {
            Some(total) => total.into(),
            None if self.secret_roll => self.hacking.roll_for(label.secret(), dice)?,
            None => self.hacking.roll_for(label, dice)?,
        };
        Ok(Cycles::of(total.max(1))?)
    }

    /// Makes a command's own rolls.
    pub(crate) fn roll<R: Roller + ?Sized>(
        &self,
        hack: Hack,
        trapped: bool,
        dice: &mut R,
    ) -> Rolled<R, Timed> {
        let price = self.price(hack, trapped);
        let extra = match price.roll {
            Some((roll, why)) => roll.roll_for(hackers(why), dice)?,
            None => 0,
        };
        let levels = match hack.command {
            Command::Trap => self.trap.roll_for(hackers(TRAP_ROLL), dice)?,
            _ => 0,
        };
        price.timed(hack.command, extra, levels).map_err(Into::into)
    }

    /// Each way in which [`roll`](Self::roll) can come out, with its chance.
    pub(crate) fn odds(&self, hack: Hack, trapped: bool) -> Result<Vec<(Timed, f64)>, Fault> {
        let (price, command) = (self.price(hack, trapped), hack.command);
        let is_trap = command == Command::Trap;
        // No command has both a rolled cost and a trap roll.
        let totals = match price.roll {
            Some((roll, _)) => roll.distribution()?,
            None if is_trap => self.trap.distribution()?,
            None => Cow::Owned(Distribution::certain(0)),
        };
        let way = |(&total, &chance): (&i64, &f64)| {
            let (extra, levels) = if is_trap { (0, total) } else { (total, 0) };
            Ok((price.timed(command, extra, levels)?, chance))
        };
        let chances = totals.weights().probabilities();
        totals.outcomes().iter().zip(chances).map(way).collect()
    }

    pub(crate) fn trap_can_fail(&self) -> bool {
        let TrapRoll { total, levels } = self.trap.get();
        total.bounds().min.is_none_or(|min| levels.of(min) == 0)
    }
}

/// The label of one of the hacker's rolls.
#[inline]
fn hackers(why: &str) -> Label<'_> {
    Label::new(why).by("hacker")
}
