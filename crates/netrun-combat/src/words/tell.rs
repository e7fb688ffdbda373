//! Events as sentences.

use std::collections::VecDeque;

use coldroll_game::{Lang, authoring::key_of, say};
use dice::{Request, Throw};

use super::{signed, term};
use crate::{
    Check, Event, FloorId, Who,
    roster::Roster,
    rules::{CRITICAL_FAILURE, CRITICAL_SUCCESS, RANDOM_PROGRAM},
};

/// The d10s of a check that its reader saw, in order.
struct CheckDice<'a>(VecDeque<&'a Throw>);

impl<'a> CheckDice<'a> {
    fn among(rolls: &'a [Throw]) -> Self {
        let is_check_die = |throw: &&Throw| {
            throw.request.dice == "d10"
                && throw.request.why != RANDOM_PROGRAM
                && throw.faces.len() == 1
        };
        Self(rolls.iter().filter(is_check_die).collect())
    }

    fn take_if(&mut self, test: impl Fn(&Request) -> bool) -> Option<i64> {
        self.0.front().filter(|throw| test(&throw.request))?;
        self.0.pop_front().map(|throw| throw.faces[0].face.into())
    }

    /// One side's sum, such as `10+3+4 = 17`; or `d10+4` if its die was not seen.
    fn sum(&mut self, who: &str, bonus: i16) -> String {
        let Some(face) = self.take_if(|roll| roll.who == who) else {
            return format!("d10{bonus:+}");
        };
        let added = self.take_if(|roll| roll.why == CRITICAL_SUCCESS);
        let extra = added.or_else(|| Some(-self.take_if(|roll| roll.why == CRITICAL_FAILURE)?));
        let total = face + extra.unwrap_or(0) + i64::from(bonus);
        let extra = extra.map_or_else(String::new, |extra| format!("{extra:+}"));
        format!("{face}{extra}{bonus:+} = {total}")
    }
}

impl Roster {
    fn floor_name(&self, floor: FloorId, lang: Lang) -> Option<&str> {
        let name = &self.map.levels[self.map.index(floor)?].floor.name;
        Some(name.as_ref()?.get(lang))
    }

    /// The name that is on someone's rolls.
    fn name_on_rolls(&self, who: Who) -> &str {
        match who {
            Who::Runner(runner) => self.runner_name(runner, Lang::En),
            _ => self.stats(who).map_or("", |stats| stats.name.get(Lang::En)),
        }
    }

    pub(crate) fn tell(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        use Event::*;
        let mut dice = CheckDice::among(rolls);
        let mut sum = |who, bonus| dice.sum(self.name_on_rolls(who), bonus);
        let name = |who| self.name(who, lang);
        let who = event.parties()[0].map(name).unwrap_or_default();
        let key = &key_of("event", event);
        match *event {
            RoundBegan => say!(lang, key),
            TakenOver { ice, taken } => say!(lang, key, ice = name(ice), taken),
            Waits { ice, .. } => say!(lang, key, who = name(ice)),
            JackedIn { .. }
            | Flatlined { .. }
            | Reset { .. }
            | Activated { .. }
            | Deactivated { .. }
            | Derezzed { .. }
            | Destroyed { .. }
            | Shielded { .. }
            | Extinguished { .. }
            | Purged { .. } => say!(lang, key, who),
            Initiative { total, .. } => say!(lang, key, who, total),
            TurnBegan { actions, .. } | Slowed { actions, .. } => say!(lang, key, who, actions),
            Checked {
                by,
                check,
                bonus,
                dv,
                passed,
            } => {
                say!(
                    lang,
                    key,
                    who,
                    passed,
                    check = term(check, lang),
                    sum = sum(by, bonus),
                    dv
                )
            }
            Scored {
                by,
                check,
                bonus,
                total,
            } => {
                say!(
                    lang,
                    key,
                    who,
                    total,
                    check = term(check, lang),
                    sum = sum(by, bonus)
                )
            }
            Opposed {
                by,
                check,
                bonus,
                target,
                against,
                won,
            } => {
                let key = match check {
                    Check::Speed | Check::Slide | Check::Zap => &key_of(key, &check),
                    _ => key,
                };
                let sums = say!(
                    lang,
                    "sums",
                    ours = sum(by, bonus),
                    theirs = sum(target, against)
                );
                say!(lang, key, who, won, target = name(target), sums)
            }
            Left { safely, .. } => say!(lang, key, who, safely),
            Gone { with_file, .. } => say!(lang, key, who, with_file),
            Moved { floor, .. } | Opened { floor, .. } => say!(lang, key, who, floor),
            Followed { target, .. } | Met { target, .. } => {
                say!(lang, key, who, target = name(target))
            }
            Detected { runner: None, .. } => say!(lang, "event-cameras", who),
            Detected {
                runner: Some(of), ..
            }
            | Traced { of, .. } => {
                say!(lang, key, who, runner = self.runner_name(of, lang))
            }
            Damaged { damage, rez, .. } => say!(lang, key, who, damage, rez),
            Hurt {
                runner,
                by,
                blocked,
                lost,
                hp,
            } => match blocked {
                0 => say!(lang, key, who, lost, hp, fire = by == Who::Runner(runner)),
                _ => say!(lang, "event-hurt-less", who, lost, hp, blocked),
            },
            Resisted { effect, .. } => say!(lang, key, who, effect = term(effect, lang)),
            Ignited { damage, .. } => say!(lang, key, who, damage),
            Held { turns, .. } => say!(lang, key, who, turns),
            Drained { stat, loss, .. } => say!(lang, key, who, loss, stat = term(stat, lang)),
            Marked {
                check, bonus, by, ..
            } => {
                say!(
                    lang,
                    key,
                    who,
                    bonus = signed(bonus),
                    check = term(check, lang),
                    by = name(by)
                )
            }
            Identified { floor, .. } => match self.floor_name(floor, lang) {
                Some(file) => say!(lang, "event-identified-as", who, file),
                None => say!(lang, key, who),
            },
            Copied { bottom, .. } => say!(lang, key, who, bottom),
            NodeTaken { floor, dv, .. } => say!(lang, key, who, floor, dv),
            Operated { floor, .. } => match self.floor_name(floor, lang) {
                Some(device) => say!(lang, "event-operated-device", who, floor, device),
                None => say!(lang, key, who, floor),
            },
            Fired {
                by, bonus, dv, hit, ..
            } => say!(lang, key, who, hit, by = name(by), sum = sum(by, bonus), dv),
            Mapped { floors, .. } => say!(lang, key, who, floors),
            VirusWork {
                actions_left: 0, ..
            } => say!(lang, "event-virus-done", who),
            VirusWork {
                actions_left: left, ..
            } => say!(lang, key, who, left),
            Infected { dv, .. } => say!(lang, key, who, dv),
        }
    }
}
