//! One counter of Heat by itself: the arithmetic under all the other rules.

use crate::{Counter, Heat, HeatSource, Lock};

impl Counter {
    /// Its Heat.
    pub fn heat(&self) -> Heat {
        self.heat
    }

    /// Whether the Dilemma waits for its choice.
    pub fn is_overheated(&self) -> bool {
        self.choosing
    }

    /// Whether a Dump keeps it from activating implants and from Lifting.
    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// IH-09: implants, Scripts, abilities and Leaks all add to this one counter. Work also restarts
    /// the wait for cooling (IH-15). Call [`check_overheating`](Self::check_overheating) once the
    /// use has resolved.
    pub fn add(&mut self, heat: Heat, source: HeatSource) {
        self.heat = self.heat + heat;
        if source == HeatSource::Work && !heat.is_zero() {
            self.idle = 0;
        }
    }

    /// IH-20, IH-23: cooling stops at 0, where it ends the options of the Dilemma that are in force.
    /// It is no Dump, and locks nothing. Gives the Heat that came off.
    pub fn cool(&mut self, by: Heat) -> Heat {
        let by = by.min(self.heat);
        self.heat = self.heat - by;
        if self.heat.is_zero() {
            self.idle = 0;
            self.options.clear();
        }
        by
    }

    /// IH-15: outside a conflict, Heat falls by 1 for every `period` minutes without heating work.
    /// Those minutes outlast the lockout of a Dump. Gives the Heat that came off.
    pub fn rest(&mut self, minutes: u32, period: u16) -> Heat {
        let (idle, period) = (
            u64::from(self.idle) + u64::from(minutes),
            u64::from(period.max(1)),
        );
        self.lock = None;
        self.idle = (idle % period) as u16;
        self.cool(Heat(u32::try_from(idle / period).unwrap_or(u32::MAX)))
    }

    /// IH-17: Heat above capacity opens the Dilemma. Says whether it has just opened.
    #[inline]
    pub fn check_overheating(&mut self, capacity: i64) -> bool {
        let opens = self.heat.exceeds(capacity) && !self.choosing;
        self.choosing |= opens;
        opens
    }

    /// Answers the Dilemma with an option other than Dump, whose effects are the caller's to apply.
    pub fn answer(&mut self) {
        self.choosing = false;
    }

    /// IH-21, IH-22: a Dump takes Heat to 0, and locks implants and Lifting until the end of the
    /// owner's next turn. Gives the Heat that came off.
    pub fn dump(&mut self) -> Heat {
        self.answer();
        self.lock = Some(Lock::NextTurn);
        self.cool(self.heat)
    }

    /// Starts its owner's turn, which gives back Actions and Reactions, and is a lockout's last.
    pub fn start_turn(&mut self) {
        (self.actions_spent, self.reactions_spent) = (0, 0);
        self.lock = self.lock.map(|_| Lock::ThisTurn);
    }

    /// IH-22: a lockout ends with the first turn that began after the Dump. Says whether one ended.
    pub fn end_turn(&mut self) -> bool {
        self.actions_spent = 0;
        self.lock.take_if(|lock| *lock == Lock::ThisTurn).is_some()
    }
}
