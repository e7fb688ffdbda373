//! Glitches.

use coldroll_game::authoring::{Rolled, require};
use dice::{Roll, Roller, Sides};

use super::Play;
use crate::{
    Event, Glitch, Illegal, Test, Verdict,
    illegal::Ruling,
    task::{Damage, Task, Trial},
};

impl<R: ?Sized> Play<'_, R> {
    /// CH-10: a Glitch takes 4 off a DR before the roll, maximises damage, cancels a fumble,
    /// rerolls a die, or takes d6 off damage.
    pub fn glitch(&mut self, on: Glitch) -> Ruling {
        require(self.mine().glitches > 0, Illegal::NoGlitch)?;
        let left = self.mine().glitches - 1;
        self.mine().glitches = left;
        self.emit_own(self.me(), Event::Glitched { on, left });
        let question = self.state.question().cloned();
        let before_a_roll = matches!(question, None | Some(Task::Fire(_)));
        let instead = match (on, question) {
            (Glitch::Ease, _) if before_a_roll && !self.mine().dr_lowered => {
                self.mine().dr_lowered = true;
                return Ok(());
            }
            (Glitch::Maximise, None) if !self.mine().maximised => {
                self.mine().maximised = true;
                return Ok(());
            }
            (Glitch::Cancel, Some(Task::Settle(trial, test, face)))
                if test.read(face) == Verdict::Fumble =>
            {
                self.withdraw_question();
                self.read_test(trial, Test { risk: 0, ..test }, face);
                return Ok(());
            }
            (Glitch::Reroll, Some(Task::Settle(trial, test, _))) => {
                let test = self.referee().for_reroll(&trial, test);
                Task::Reroll(trial, test)
            }
            (Glitch::Reroll, Some(Task::Suffer(who, failed, _))) => Task::Backlash(who, failed),
            (Glitch::Reroll, Some(Task::Tally(shown))) => Task::RerollIce(shown),
            (Glitch::Soak, Some(Task::Wound(_, damage))) => Task::Soak(damage),
            _ => return Err(Illegal::GlitchWasted),
        };
        self.withdraw_question();
        self.do_next(instead);
        Ok(())
    }

    fn withdraw_question(&mut self) {
        self.state.agenda.pop();
        self.state.paused = false;
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    pub fn soak(&mut self, damage: Damage) -> Rolled<R> {
        let me = self.state.asked;
        let face = Sides::D6.roll_for(self.owner(me).label("the Glitch"), self.dice)?;
        let off = damage.amount.min(face as i32);
        self.wound_next(me, damage.amount - off, damage.absorbed.saturating_add(off));
        Ok(())
    }

    pub fn reroll_test(&mut self, trial: Trial, test: Test) -> Rolled<R> {
        let face = self.roll_face(&trial, ", again")?;
        self.read_test(trial, test, face);
        Ok(())
    }
}
