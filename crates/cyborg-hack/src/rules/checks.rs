//! Tests in a scene: what modifies them, their odds, and what follows from them.

use coldroll_game::{Lang, authoring::Rolled};
use dice::{Distribution, Expr, Fault, Roll, Roller, Sides};

use super::{Play, Referee};
use crate::{
    Ability, Event, Modifier, Resistance, Scope, Test, Verdict,
    body::Body,
    ids::Who,
    task::{Stake, Task, Trial},
};

/// What being jacked in, or a Run, adds to a DR (CH-03, CH-11).
const DISTRACTED: i32 = 2;
/// What a Glitch takes off a DR (CH-10).
const GLITCH_EASES: i32 = 4;
/// What each false copy is worth, in DR (AP-28).
const PER_COPY: i32 = 2;

/// A test with every modifier in it.
pub(crate) struct Modified {
    pub test: Test,
    /// Dice that are added to the bonus.
    pub extra: Vec<Expr>,
    /// How a second d20 is set against the first, if one is rolled.
    keep: Option<Keep>,
}

/// Which of two faces counts.
type Keep = fn(u32, u32) -> u32;

impl Modified {
    pub fn is_hopeless(&self) -> bool {
        self.extra.is_empty() && !self.test.read(20).passed()
    }

    fn with(&self, extra: i64) -> Test {
        let extra = extra.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let bonus = self.test.bonus.saturating_add(extra);
        Test { bonus, ..self.test }
    }

    pub fn odds(&self) -> Result<Distribution<Verdict>, Fault> {
        let mut faces = Sides::D20.distribution()?.into_owned();
        if let Some(keep) = self.keep {
            faces = faces.combine(&faces, |&a, &b| keep(a, b));
        }
        let mut extra = Distribution::certain(0_i64);
        for dice in &self.extra {
            extra = extra.combine(&*dice.distribution()?, |sum, &n| sum.saturating_add(n));
        }
        Ok(faces.combine(&extra, |&face, &extra| self.with(extra).read(face)))
    }
}

impl Body {
    /// AP-20: a condition may widen the faces that crit.
    fn crit_from(&self) -> u32 {
        let lowest = |from: u32, modifier: &Modifier| match modifier {
            Modifier::CritFrom(face) => from.min((*face).max(0) as u32),
            _ => from,
        };
        self.modifiers().fold(20, lowest)
    }

    /// AP-26, BL-11, CH-20: a combat test against the blind rolls twice and keeps the better die. Their own
    /// tests of combat and sight keep the worse.
    fn second_die(&self, combat: bool, sight: bool, against: Option<&Self>) -> Option<Keep> {
        let better = combat && against.is_some_and(|other| other.is(&Modifier::Blind));
        let worse = (combat || sight) && self.is(&Modifier::Blind);
        (better != worse).then_some(if better { u32::max } else { u32::min })
    }
}

impl Referee<'_> {
    /// AP-16, BL-17: an effect that can be resisted lands only on a failed test, which is of
    /// whichever of its abilities is best for the one who makes it.
    pub fn resisting(self, who: Who, resistance: &Resistance, stake: Stake) -> Trial {
        let trial = |ability| Trial::new(who, ability, resistance.dr, stake.clone());
        let margin = |trial: &Trial| {
            let test = self.modified(trial).test;
            i64::from(test.dr) - i64::from(test.bonus)
        };
        let trials = resistance.test.iter().copied().map(trial);
        let best = trials.min_by_key(margin);
        best.unwrap_or_else(|| trial(Ability::Toughness))
    }

    /// The false copies of `target` that `attacker` sees.
    fn copies(self, attacker: Who, target: Who) -> i32 {
        let seen = self[attacker].conditions.iter();
        let seen = seen.filter(|held| held.subject == target);
        let copies = seen.flat_map(|held| &held.modifiers).map(|it| match it {
            Modifier::Copies(count) => *count,
            _ => 0,
        });
        copies.fold(0, i32::saturating_add)
    }

    pub fn modified(self, trial: &Trial) -> Modified {
        let (who, stake) = (trial.who, &trial.stake);
        let body = &self[who];
        let (kinds, against): (&[Scope], _) = match stake {
            Stake::Activate(hack) => match hack.targets[..] {
                [target] => (&[Scope::Apps, Scope::Tech], Some(target)),
                _ => (&[Scope::Apps, Scope::Tech], None),
            },
            Stake::Attack(target) if !self.member(who).sheet.melee => {
                (&[Scope::Sight], Some(*target))
            }
            Stake::Attack(other) | Stake::Defend(other) => (&[], Some(*other)),
            Stake::Downtime | Stake::Repair | Stake::Boot => (&[Scope::Tech], None),
            Stake::Resist(_) | Stake::ShakeOff(_) => (&[], None),
            Stake::Other(kinds) => (kinds, None),
        };
        let against = against.filter(|&other| other != who).map(|it| &self[it]);
        let own = [Scope::All, trial.ability.into()];
        let applies = |scope: &Scope| own.contains(scope) || kinds.contains(scope);
        let counts = |tests: &[Scope]| tests.iter().any(applies);

        let dr = self.dr_of(trial, counts, against);
        let (bonus, extra) = self.bonuses(trial, counts);
        let mut test = Test::new(bonus, dr);
        test.crit_from = body.crit_from();
        if matches!(stake, Stake::Activate(_)) {
            test.risk = self.risk(who);
        }
        let combat = matches!(stake, Stake::Attack(_) | Stake::Defend(_));
        let keep = body.second_die(combat, kinds.contains(&Scope::Sight), against);
        Modified { test, extra, keep }
    }

    /// AP-02, AP-19: conditions add numbers, or dice, to the tests that they name. Gives the whole
    /// bonus, and those dice.
    fn bonuses(self, trial: &Trial, counts: impl Fn(&[Scope]) -> bool) -> (i32, Vec<Expr>) {
        let bonus = self.boost(trial.who, |modifier| match modifier {
            Modifier::Bonus { tests, amount } => counts(tests).then_some(*amount),
            _ => None,
        });
        let body = &self[trial.who];
        let dice = body.modifiers().filter_map(|modifier| match modifier {
            Modifier::BonusDice { tests, dice } => counts(tests).then(|| dice.clone()),
            _ => None,
        });
        (
            bonus.saturating_add(body.ability(trial.ability)),
            dice.collect(),
        )
    }

    /// AP-14, AP-21, BL-06, BL-13: conditions add to the DR of their bearer's tests, or of tests against
    /// their bearer. One that halves the DR does so last, rounding down.
    fn dr_of(
        self,
        trial: &Trial,
        counts: impl Fn(&[Scope]) -> bool,
        against: Option<&Body>,
    ) -> i32 {
        let harder = self[trial.who].sum(|modifier| match modifier {
            Modifier::Dr { tests, amount } => counts(tests).then_some(*amount),
            _ => None,
        });
        let exposure = |modifier: &Modifier| match modifier {
            Modifier::DrAgainst(amount) => Some(*amount),
            _ => None,
        };
        let exposed = against.map_or(0, |other| other.sum(exposure));
        let changes = [harder, exposed, self.situation(trial)];
        let dr = changes.into_iter().fold(trial.dr, i32::saturating_add);
        let halved = against.is_some_and(|other| other.is(&Modifier::DrHalved));
        if halved { dr.div_euclid(2) } else { dr }
    }

    /// A test as it stands for a new die, whose fumble no Glitch has cancelled (CH-10).
    pub fn for_reroll(self, trial: &Trial, test: Test) -> Test {
        test.at_risk(self.modified(trial).test.risk)
    }

    /// CH-03, CH-11: a hacker who is jacked in is at +2 DR on every test but a hack, and in a Run
    /// that is the +2 to defend unless the reading stacks them. A Glitch and false copies count
    /// here too.
    fn situation(self, trial: &Trial) -> i32 {
        let player = self.player(trial.who);
        let jacked_in = player.is_some() && self.is_online(trial.who);
        let in_a_run = player.is_some_and(|it| it.run.is_some());
        let stacks = self.roster.setup.readings.run_penalty_stacks == Some(true);
        let (distractions, copies) = match trial.stake {
            Stake::Activate(_) | Stake::Downtime | Stake::Boot => (0, 0),
            Stake::Defend(attacker) => (
                i32::from(jacked_in) + i32::from(stacks && in_a_run),
                self.copies(attacker, trial.who).saturating_neg(),
            ),
            Stake::Attack(target) => (jacked_in.into(), self.copies(trial.who, target)),
            _ => (jacked_in.into(), 0),
        };
        let eased = GLITCH_EASES * i32::from(player.is_some_and(|it| it.dr_lowered));
        let copies = copies.saturating_mul(PER_COPY);
        copies.saturating_add(distractions * DISTRACTED - eased)
    }

    /// What a test is rolled for, such as `Agility, to dodge guard`.
    fn purpose(self, trial: &Trial) -> String {
        let card = |id| self.roster.pack.name_of(id, Lang::En);
        let purpose = match &trial.stake {
            Stake::Activate(hack) => format!("to run {}", card(&hack.app)),
            Stake::Resist(landing) => format!("to resist {}", card(&landing.cause.card)),
            Stake::ShakeOff(serial) => {
                let mut conditions = self[trial.who].conditions.iter();
                let held = conditions.find(|held| held.serial == *serial);
                let name = held.map_or("a condition", |held| card(&held.card));
                format!("to shake off {name}")
            }
            Stake::Attack(target) if self.knows(*target) => {
                format!("to hit {}", self.name(*target))
            }
            Stake::Defend(other) if self.knows(*other) => format!("to dodge {}", self.name(*other)),
            Stake::Attack(_) => "to hit".into(),
            Stake::Defend(_) => "to dodge".into(),
            Stake::Downtime => "to dig for data".into(),
            Stake::Repair => "to repair the deck".into(),
            Stake::Boot => "on being booted".into(),
            Stake::Other(_) => return trial.ability.name().into(),
        };
        format!("{}, {purpose}", trial.ability)
    }

    /// BL-02: conditions add to the risk, which is the highest face on which an App fumbles.
    pub fn risk(self, who: Who) -> u32 {
        let more = self[who].sum(|modifier| match modifier {
            Modifier::Risk(amount) => Some(*amount),
            _ => None,
        });
        let deck = self[who].deck.as_ref();
        deck.map_or(1, |deck| deck.risk().saturating_add_signed(more))
    }
}

impl<R: ?Sized> Play<'_, R> {
    /// Tells how a test stands, and offers a Glitch if it has failed.
    pub fn read_test(&mut self, trial: Trial, test: Test, face: u32) {
        let (who, verdict) = (trial.who, test.read(face));
        self.emit_about(who, |who| Event::Tested {
            who,
            ability: trial.ability,
            test,
            face,
            verdict,
        });
        self.do_next(Task::Settle(trial, test, face));
        if !verdict.passed() {
            self.offer_glitch(who);
        }
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    /// Rolls the d20 of a test. `which` says, if need be, which of its dice this is.
    pub fn roll_face(&mut self, trial: &Trial, which: &str) -> Rolled<R, u32> {
        let why = self.referee().purpose(trial) + which;
        Sides::D20.roll_for(self.owner(trial.who).label(&why), self.dice)
    }

    pub fn roll_test(&mut self, trial: Trial) -> Rolled<R> {
        if !self.state[trial.who].is_up() {
            return Ok(());
        }
        let modified = self.referee().modified(&trial);
        if let Some(player) = self.state.players.get_mut(trial.who.0) {
            player.dr_lowered = false;
        }
        let mut face = self.roll_face(&trial, "")?;
        if let Some(keep) = modified.keep {
            face = keep(face, self.roll_face(&trial, ", second die")?);
        }
        let mut extra = 0;
        for dice in &modified.extra {
            let why = format!("a bonus to {}", trial.ability);
            extra += i64::from(self.roll(dice, &why, trial.who)?);
        }
        self.read_test(trial, modified.with(extra), face);
        Ok(())
    }

    pub fn settle(&mut self, trial: Trial, verdict: Verdict) -> Rolled<R> {
        let (who, passed) = (trial.who, verdict.passed());
        match trial.stake {
            Stake::Activate(hack) => self.settle_hack(hack, verdict)?,
            Stake::Resist(landing) if !passed => self.do_next(Task::Land(*landing)),
            Stake::ShakeOff(serial) if passed => self.end_conditions(who, |it| it.serial == serial),
            Stake::Attack(target) => self.settle_blow(who, target, passed, verdict)?,
            Stake::Defend(attacker) => {
                self.settle_blow(attacker, who, !passed, Verdict::Success)?
            }
            Stake::Downtime => self.settle_downtime(who, verdict),
            Stake::Repair if passed => self.restore_deck(who, crate::Deck::repair),
            Stake::Boot => self.settle_boot(who, verdict),
            Stake::Resist(_) | Stake::ShakeOff(_) | Stake::Repair | Stake::Other(_) => {}
        }
        Ok(())
    }
}
