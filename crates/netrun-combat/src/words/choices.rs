//! The actions on offer, what each would need, and the odds against a runner.

use coldroll_game::{Choice, Lang, Seat, Status, say};

use super::{
    cards::{effects, grants},
    signed,
};
use crate::{
    Action, Check, Class, Who,
    rules::{Referee, Score},
    state::{Actor, Storage},
    tactics::Style,
};

fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if chance < 1.0 => ">99%".into(),
        rounded => format!("{rounded}%"),
    }
}

fn opposed(mine: Score, theirs: Score, lang: Lang) -> String {
    let chance = percent(mine.chance_against(theirs));
    say!(
        lang,
        "odds-opposed",
        chance,
        mine = signed(mine.bonus),
        theirs = signed(theirs.bonus)
    )
}

fn over(score: Score, dv: u8, lang: Lang) -> String {
    let chance = percent(score.chance_against(Score::dv(dv)));
    say!(lang, "odds-over", chance, bonus = signed(score.bonus), dv)
}

impl<S: Storage> Referee<'_, S> {
    pub(crate) fn choices(self, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        let mut choices = Vec::new();
        self.options(seat, |action| {
            let note = match self.roster.seated(seat) {
                Some(runner) => self.note(runner, action, lang),
                None => self.master_note(action, lang),
            };
            choices.push(Choice::new(action, note.unwrap_or_default()));
        });
        choices
    }

    fn master_note(self, action: Action, lang: Lang) -> Option<String> {
        let (roster, me) = (self.roster, self.state.turn.acting);
        let score = || me.as_program().map(|demon| self.demon_score(demon));
        Some(match action {
            Action::Proceed if self.is_demon(me) => {
                let order = self.ordered(me.index()).unwrap_or(Action::EndTurn);
                say!(lang, "note-orders", command = roster.command(&order, lang))
            }
            Action::Proceed => {
                let target = roster.who(self.copy(me.as_program()?).target())?;
                say!(lang, "note-attacks", target = roster.name(target, lang))
            }
            Action::Zap { target } => opposed(score()?, self.defence(roster.actor(target)?), lang),
            Action::Control { floor } => match self.site(roster.map.index(floor)?) {
                site if site.holder.is_someone() => over(score()?, site.held_at, lang),
                _ => say!(lang, "note-free-node"),
            },
            Action::Disconnect { .. } => say!(lang, "note-unsafe"),
            _ => return None,
        })
    }

    fn note(self, me: usize, action: Action, lang: Lang) -> Option<String> {
        let (roster, here) = (self.roster, self.floor(me));
        let score = |check| self.score(me, check);
        let dv = roster.map.levels[here].dv;
        let on = |program, target| {
            opposed(
                self.offence(me, program, target),
                self.defence(target),
                lang,
            )
        };
        let over = |score, dv| over(score, dv, lang);
        Some(match action {
            Action::Zap { target } => {
                format!(
                    "{}: {}",
                    on(None, self.find(target)?),
                    roster.setup.zap_damage
                )
            }
            Action::Activate { program, target } => {
                let program = roster.program(Who::Program(program))?;
                let stats = &roster.programs[program];
                let effects = effects(&stats.blow.effects, lang);
                match (stats.class, target.and_then(|target| self.find(target))) {
                    (Class::Attacker, Some(foe)) => {
                        format!("{}: {effects}", on(Some(program), foe))
                    }
                    (_, Some(_)) => say!(lang, "note-hunts", effects),
                    (class, None) if class.hunts() => say!(lang, "note-waits", effects),
                    _ => grants(&stats.grants, lang),
                }
            }
            Action::Slide { from, .. } => opposed(
                score(Check::Slide),
                self.stat(roster.stats(from)?.perception),
                lang,
            ),
            Action::Backdoor => over(score(Check::Backdoor), dv),
            Action::EyeDee => over(score(Check::EyeDee), dv),
            Action::Control { .. } => over(score(Check::Control), self.site(here).held_at),
            Action::Purge => over(score(Check::Virus), self.site(here).virus?.0),
            Action::Virus => {
                let left = roster.setup.virus_actions - self.progress(me).virus;
                let check = over(score(Check::Virus), roster.setup.virus_dv);
                say!(lang, "note-virus", left, check)
            }
            Action::Scanner => match roster.architecture.access_dv {
                Some(dv) => format!(
                    "{}, {}",
                    over(score(Check::Scanner), dv),
                    say!(lang, "note-whole-turn")
                ),
                None => say!(lang, "note-whole-turn"),
            },
            Action::Pathfinder => {
                say!(
                    lang,
                    "note-pathfinder",
                    bonus = signed(score(Check::Pathfinder).bonus)
                )
            }
            Action::Cloak => say!(
                lang,
                "note-cloak",
                bonus = signed(score(Check::Cloak).bonus)
            ),
            Action::Move { to } if to.depth > roster.map.id(here).depth => say!(lang, "note-down"),
            Action::Move { .. } => say!(lang, "note-up"),
            Action::Copy | Action::Unlock => say!(lang, "note-free"),
            Action::Extinguish => say!(lang, "note-whole-turn"),
            Action::JackOut if self.has_prize(me) => say!(lang, "note-with-file"),
            Action::JackOut => say!(lang, "note-without-file"),
            Action::Unplug => say!(lang, "note-unplug"),
            Action::WalkAway => say!(lang, "note-give-up"),
            _ => return None,
        })
    }

    /// The odds of each enemy within reach, and what the tactics would do.
    pub(crate) fn hints(self, seat: Seat, lang: Lang) -> Vec<String> {
        let (roster, view, mut hints) = (self.roster, self.view(seat), Vec::new());
        let Some(me) = roster.seated(seat).map(Actor::runner) else {
            return hints;
        };
        let threat = |foe: Actor| {
            let (stats, name) = (
                &roster.programs[foe.as_program()?],
                roster.name(view.named(foe)?, lang),
            );
            let (attack, effects) = (stats.attack, effects(&stats.blow.effects, lang));
            let odds = |score| opposed(score, self.defence(me), lang);
            Some(match stats.class {
                Class::Demon => {
                    say!(
                        lang,
                        "hint-demon",
                        name,
                        odds = odds(self.demon_score(foe.index()))
                    )
                }
                Class::AntiProgram => {
                    say!(lang, "hint-anti-program", name, attack, effects)
                }
                _ => say!(
                    lang,
                    "hint-ice",
                    name,
                    odds = odds(self.stat(attack)),
                    effects
                ),
            })
        };
        if self.is_present(me) {
            hints.extend(self.foes(me).filter_map(threat));
        }
        if self.status() == Status::Turn(seat) {
            let [careful, bold] = [Style::Careful, Style::Bold]
                .map(|style| roster.command(&view.choose(style), lang));
            hints.push(say!(lang, "hint-tactics", careful, bold));
        }
        hints
    }
}
