//! Turns, rounds and days.

use super::{Play, Referee};
use crate::{
    Event, Modifier,
    body::{ActiveCondition, Expiry},
    ids::Who,
    run_model::Phase,
    task::{Stake, Task},
    units::DAY,
};

/// The most rounds that one wait may take.
pub(crate) const LONGEST_WAIT: u64 = 28 * DAY;

impl Referee<'_> {
    pub fn tomorrow(self) -> u64 {
        (self.clock / DAY + 1) * DAY
    }

    /// CH-20: a condition of N rounds covers N of its bearer's turns. This is the round by which
    /// `who` will have had this many more.
    pub fn after_turns(self, who: Who, turns: u64) -> u64 {
        let begun = self.turn.is_some_and(|turn| who <= turn);
        (self.clock + u64::from(begun)).saturating_add(turns)
    }

    /// AP-08, AP-31, CH-20: at the start of its bearer's turn a condition deals its damage, and then
    /// comes any test to end it. A hopeless test is not rolled.
    fn upkeep(self, who: Who, held: &ActiveCondition) -> Vec<Task> {
        let mut tasks = Vec::new();
        for modifier in held.modifiers.iter().cloned() {
            if let Modifier::EachRound {
                dice,
                ignores_armour,
            } = modifier
            {
                tasks.push(Task::ConditionDamage(who, dice, ignores_armour));
            }
        }
        let stake = Stake::ShakeOff(held.serial);
        let test = held.until.as_ref().map(|it| self.resisting(who, it, stake));
        let test = test.filter(|trial| !self.modified(trial).is_hopeless());
        tasks.extend(test.map(Task::Test));
        tasks
    }

    fn upkeep_of(self, who: Who) -> Vec<Task> {
        let conditions = self[who].conditions.iter();
        conditions.flat_map(|held| self.upkeep(who, held)).collect()
    }

    /// The next round in which anything can happen.
    fn next_stop(self) -> u64 {
        let mut everyone = self.roster.everyone();
        if self.fight || everyone.any(|who| !self.upkeep_of(who).is_empty()) {
            return self.clock + 1;
        }
        let conditions = self.bodies.iter().flat_map(|body| &body.conditions);
        let ends = conditions.filter_map(|held| match held.ends {
            Expiry::At(round) => Some(round),
            Expiry::Fight | Expiry::Never => None,
        });
        let stops = ends.chain(self.coming.iter().map(|coming| coming.due));
        let up = self.hackers().filter(|&who| self[who].is_up());
        let waits = up.map(|who| self.players[who.0].wait_until);
        let stop = stops.chain(waits).fold(self.tomorrow(), u64::min);
        stop.max(self.clock + 1)
    }
}

impl<R: ?Sized> Play<'_, R> {
    /// CH-19: each round the hackers go first, then the creatures and the devices as listed. This
    /// makes what is put on the agenda after it the whole of this one's turn.
    pub fn end_turn(&mut self, Who(index): Who) {
        let next = self.roster.everyone().nth(index + 1);
        self.do_next(next.map_or(Task::NextRound, Task::Turn));
    }

    /// AP-13: a condition may cost its bearer damage for each act or move. This makes what is put on
    /// the agenda after it one of those.
    pub fn pay_for_acting(&mut self, who: Who) {
        let mut tasks = Vec::new();
        for modifier in self.state[who].modifiers().cloned() {
            if let Modifier::EachAct {
                dice,
                ignores_armour,
            } = modifier
            {
                tasks.push(Task::ConditionDamage(who, dice, ignores_armour));
            }
        }
        self.do_all_next(tasks);
    }

    /// Ends the hacker's turn, and lets turns pass for this many rounds in all.
    pub fn pass(&mut self, rounds: u64) {
        self.mine().wait_until = self.state.clock + rounds;
        self.end_turn(self.me());
    }

    pub fn next_round(&mut self) {
        let tomorrow = self.referee().tomorrow();
        let clock = self.referee().next_stop();
        (self.state.clock, self.state.turn) = (clock, None);
        let is_over = |it: &ActiveCondition| matches!(it.ends, Expiry::At(at) if at <= clock);
        for who in self.roster.everyone() {
            self.end_conditions(who, is_over);
        }
        if clock == tomorrow {
            self.new_day();
        }
        self.do_next(Task::Turn(Who::FIRST));
        let due = self.state.coming.extract_if(.., |it| it.due <= clock);
        let due = due.map(|coming| Task::Land(coming.landing)).collect();
        self.do_all_next(due);
    }

    /// CH-07, CH-20: a new day refreshes every deck and the hacker's Glitches, and ends the conditions
    /// that waited for a fight that never came.
    fn new_day(&mut self) {
        if !self.state.fight {
            self.end_fight();
        }
        for body in &mut self.state.bodies {
            body.deck.iter_mut().for_each(crate::Deck::new_day);
        }
        for (player, hacker) in self
            .state
            .players
            .iter_mut()
            .zip(self.roster.setup.hacker.all())
        {
            player.glitches = hacker.glitches;
        }
        self.state.delay = 0;
        let day = self.state.clock / DAY + 1;
        self.emit(Event::NewDay { day });
    }

    pub fn begin_turn(&mut self, who: Who) {
        self.state.turn = Some(who);
        self.do_next(Task::Act(who));
        self.do_all_next(self.referee().upkeep_of(who));
    }

    /// Leaves the agenda empty, and so the choice to the player, unless the turn is spoken for.
    pub fn hacker_acts(&mut self, me: Who) {
        let (able, run) = (self.referee().can_act(me), self.mine().run);
        let pressed = self.state.fight || run.is_some();
        let clock = self.state.clock;
        let waits = clock < self.mine().wait_until && !(able && pressed);
        if waits || !self.state[me].is_up() {
            return self.end_turn(me);
        }
        let until = std::mem::take(&mut self.mine().wait_until);
        let cut_short = clock < until;
        if cut_short || (until > 0 && !pressed) {
            self.emit(Event::Waited { clock });
        }
        if able && run.is_some_and(|run| run.phase == Phase::Opening) {
            self.do_next(Task::RunRoll);
        }
    }
}
