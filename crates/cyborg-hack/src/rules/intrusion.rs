//! The Run within a scene, where each attempt is a round under fire.

use coldroll_game::authoring::{Rolled, require};
use dice::Roller;

use super::Play;
use crate::{
    Ability, DeviceKind, Event, Illegal, Verdict,
    ids::Who,
    illegal::Ruling,
    run_model::{self, Phase, RunRules, Shown},
    task::{Stake, Task, Trial},
};

impl<R: ?Sized> Play<'_, R> {
    /// CH-11: a Run needs a working terminal in the hacker's place, and is declared in place of an
    /// action.
    pub fn begin_run(&mut self) -> Ruling {
        let (referee, me) = (self.referee(), self.me());
        let terminal = |who| referee.member(who).kind() == Some(DeviceKind::Terminal);
        let is_way_in = |who| terminal(who) && referee.is_working(who);
        let access = referee.present(referee.here()).any(is_way_in);
        require(access, Illegal::NoAccess)?;
        require(referee.deck(me)?.is_jacked_in(), Illegal::NotJackedIn)?;
        self.mine().run = Some(run_model::State::default());
        self.provoke(me, &[]);
        self.do_next(Task::RunRoll);
        Ok(())
    }

    /// Makes a move of the Run, and ends the turn if the attempt has ended.
    pub fn in_run(
        &mut self,
        make: impl FnOnce(&RunRules, &mut run_model::State, &mut dyn FnMut(run_model::Event)),
    ) {
        let (roster, me) = (self.roster, self.me());
        let Some(mut state) = self.mine().run else {
            return self.end_turn(me);
        };
        make(&roster.run_rules[me.0], &mut state, &mut |event| {
            self.emit_own(me, Event::Run { event });
        });
        self.mine().run = state.phase.goes_on().then_some(state);
        if state.phase != Phase::Choosing {
            self.end_turn(me);
            self.pay_for_acting(me);
        }
        if state.phase == Phase::Booting {
            let dr = roster.setup.run_setup().boot_dr;
            self.do_next(Task::Test(Trial::new(
                me,
                Ability::Knowledge,
                dr,
                Stake::Boot,
            )));
        }
    }

    pub fn tally(&mut self, shown: Shown) {
        self.in_run(|run_rules, state, mut events| run_rules.tally(state, shown, &mut events));
    }

    /// Offers a Glitch if the roll would end the attempt.
    fn next_tally(&mut self, state: &run_model::State, shown: Shown) {
        self.do_next(Task::Tally(shown));
        if self.referee().run_rules().is_caught(state, shown.ice) {
            self.offer_glitch(self.me());
        }
    }

    pub fn settle_boot(&mut self, me: Who, verdict: Verdict) {
        for _ in 0..verdict.backlashes_on_boot() {
            self.do_next(Task::Backlash(me, None));
        }
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    pub fn roll_in_run(&mut self) -> Rolled<R> {
        if let Some(state) = self.mine().run {
            let me = self.me();
            let run_rules = &self.roster.run_rules[me.0];
            if state.phase == Phase::Opening {
                let event = run_rules.opening(&state);
                self.emit_own(me, Event::Run { event });
            }
            let shown = run_rules.roll_pool(self.roster.name(me), self.dice)?;
            self.next_tally(&state, shown);
        }
        Ok(())
    }

    pub fn reroll_ice(&mut self, shown: Shown) -> Rolled<R> {
        if let Some(state) = self.mine().run {
            let me = self.me();
            let (hacker, run_rules) = (self.roster.name(me), &self.roster.run_rules[me.0]);
            let shown = run_rules.reroll_ice(shown, hacker, self.dice)?;
            self.next_tally(&state, shown);
        }
        Ok(())
    }
}
