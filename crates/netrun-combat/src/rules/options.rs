//! The actions that are open to a seat.

use coldroll_game::{Seat, Status};

use super::Referee;
use crate::{
    Action, Check, Class, Grant, Who,
    state::{Actor, Flag, Storage},
};

impl<S: Storage> Referee<'_, S> {
    /// Every legal action of the seat, once for each set of interchangeable copies.
    pub fn options(self, seat: Seat, mut each: impl FnMut(Action)) {
        let mut offer = |action| {
            if self.check(seat, &action).is_ok() {
                each(action);
            }
        };
        let me = self.state.turn.acting;
        if self.status() == Status::Turn(seat) {
            match me.as_runner() {
                Some(runner) => self.offer_programs(runner, true, &mut offer),
                None => offer(Action::Proceed),
            }
            for target in self.targets(me).filter_map(|target| self.name(target)) {
                offer(Action::Zap { target });
            }
            if let Some(runner) = me.as_runner() {
                self.offer_programs(runner, false, &mut offer);
            }
            if !S::DUEL {
                self.offer_abilities(me, &mut offer);
            }
            offer(Action::Extinguish);
            offer(Action::EndTurn);
        }
        if seat == Seat::GameMaster && !S::DUEL {
            self.offer_rulings(&mut offer);
        }
    }

    fn offer_programs(self, runner: usize, attackers: bool, offer: &mut impl FnMut(Action)) {
        for index in self.roster.members[runner].deck.clone() {
            let (stats, copy) = (&self.roster.programs[index], self.copy(index));
            let repeats = (index - stats.copy..index).any(|twin| self.copy(twin) == copy);
            let Who::Program(program) = stats.who else {
                continue;
            };
            if repeats || attackers != (stats.class == Class::Attacker) {
                continue;
            }
            if copy.is(Flag::Active) {
                offer(Action::Deactivate { program });
                continue;
            }
            let mut activate = |target| offer(Action::Activate { program, target });
            activate(None);
            if !stats.blow.effects.is_empty() {
                for target in self.targets(Actor::runner(runner)) {
                    activate(self.name(target));
                }
            }
        }
    }

    fn offer_abilities(self, me: Actor, offer: &mut impl FnMut(Action)) {
        use Action::*;
        let map = &self.roster.map;
        for action in [JackIn, Copy, Unlock, Backdoor, EyeDee] {
            offer(action);
        }
        for floor in map.nodes.iter().map(|&node| map.id(node)) {
            offer(Control { floor });
            offer(Operate { floor });
        }
        let Some(runner) = me.as_runner() else { return };
        let ways = || map.neighbours(self.floor(runner)).map(|it| map.id(it));
        ways().for_each(|to| offer(Move { to }));
        for from in self.foes(me).filter_map(|foe| self.name(foe)) {
            ways().for_each(|to| offer(Slide { from, to }));
        }
        for action in [
            Pathfinder, Virus, Purge, Cloak, JackOut, Unplug, Scanner, WalkAway,
        ] {
            offer(action);
        }
    }

    fn offer_rulings(self, offer: &mut impl FnMut(Action)) {
        offer(Action::Alarm);
        for runner in self.runners().map(|runner| runner as u8) {
            offer(Action::CallIn { runner });
            offer(Action::Disconnect { runner });
        }
        for ice in self.order().filter_map(|actor| self.roster.who(actor)) {
            offer(Action::TakeOver { ice });
            offer(Action::HandBack { ice });
        }
    }

    /// The options of the seat whose turn it is, less those that can do nothing for the ending or
    /// the measures. Leaving them out is what keeps a full deck within a solver's reach.
    pub fn actions(self, mut each: impl FnMut(Action)) {
        match (self.status(), self.state.turn.acting.as_runner()) {
            (Status::Turn(seat), Some(runner)) => self.options(seat, |action| {
                if self.matters(runner, action) {
                    each(action);
                }
            }),
            (Status::Turn(_), None) => each(Action::Proceed),
            _ => {}
        }
    }

    fn matters(self, runner: usize, action: Action) -> bool {
        let copy = |slot| {
            let program = self.roster.program(Who::Program(slot))?;
            Some((&self.roster.programs[program], self.copy(program)))
        };
        match action {
            Action::EyeDee | Action::Operate { .. } | Action::Cloak => false,
            Action::Virus | Action::Purge => false,
            Action::Scanner => !self.body(runner).is_in() && !self.progress(runner).has_access,
            Action::Copy => self.roster.map.prize == Some(self.floor(runner)),
            Action::Pathfinder => (0..self.roster.map.levels.len())
                .any(|floor| !self.site(floor).seen.contains(self.side(runner))),
            // The Speed check is over by now. Any Defender is a decoy against a `derez` effect.
            Action::Activate {
                program,
                target: None,
            } if S::DUEL => copy(program).is_some_and(|(stats, _)| {
                let helps = |&check: &Check| stats.aid.bonus(check) > 0;
                let fights = [Check::Attack, Check::Zap, Check::Defence]
                    .iter()
                    .any(helps);
                let is_bonus = |grant: &Grant| matches!(grant, Grant::Bonus { .. });
                stats.class == Class::Defender || fights || !stats.grants.iter().all(is_bonus)
            }),
            Action::Deactivate { program } if S::DUEL => {
                copy(program).is_some_and(|(stats, copy)| {
                    !copy.works() || stats.class.hunts() || stats.aid.has_penalty()
                })
            }
            _ => true,
        }
    }
}
