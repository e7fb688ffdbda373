//! Apps in a scene: activation, defence and Backlash.

use coldroll_game::authoring::Rolled;
use dice::{Fault, Roller, pick};

use super::{Play, Referee, cards::missing_card};
use crate::{
    Ability, App, Clause, Effect, Event, Modifier, Outcome, Prompt, Role, Side, Verdict, Whom,
    ids::Who,
    task::{Cause, Hack, Shot, Stake, Task, Trial},
};

impl Hack {
    /// An App used by one on another, or on nobody if it takes no target.
    pub fn between(referee: Referee<'_>, app: &App, by: Who, target: Who) -> Self {
        let aimed = !app.targets.is_empty() || app.role == Role::Defence;
        Self {
            app: app.id.clone(),
            by,
            targets: Vec::from_iter(aimed.then_some(target)),
            subject: by,
            place: referee[target].place,
            count: 1,
        }
    }
}

impl Referee<'_> {
    /// The test that activates an App (CH-04). The DR of a link counts those that are linked
    /// already (AP-29).
    pub fn activating(self, app: &App, hack: Hack) -> Trial {
        let target = *hack.targets.first().unwrap_or(&hack.by);
        let mut count = hack.count;
        if app.links() {
            let linked = self.linked_by(hack.by).into_iter();
            let others = linked.filter(|who| !hack.targets.contains(who)).count();
            count = count.saturating_add(others as u32);
        }
        let dr = app.dr_in(&self.circumstances(hack.by, target, count));
        Trial::new(hack.by, Ability::Knowledge, dr, Stake::Activate(hack))
    }

    /// CH-22: a defence answers any attack, and any other App that another side aims at its user.
    /// The player may also turn away a friend's.
    fn may_answer(self, defender: Who, app: &App, hack: &Hack) -> bool {
        let unwelcome = self.is_hacker(defender) || self.side(defender) != self.side(hack.by);
        let answerable = match app.role {
            Role::Attack => true,
            Role::Utility => unwelcome && !hack.targets.is_empty(),
            Role::Defence => false,
        };
        let in_a_run = self.player(defender).is_some_and(|it| it.run.is_some());
        answerable && defender != hack.by && self.can_act(defender) && !in_a_run
    }
}

impl<R: ?Sized> Play<'_, R> {
    pub fn begin_hack(&mut self, app: &App, hack: Hack) {
        let unknown = self.referee().least_known(hack.by, &hack.targets);
        let (who, id) = (self.name(hack.by), app.id.clone());
        let targets = hack.targets.iter().map(|&who| self.name(who)).collect();
        let event = Event::Uses {
            who,
            app: id,
            targets,
        };
        self.emit_of(unknown, event);
        if app.role == Role::Attack {
            self.provoke(hack.by, &hack.targets);
        }
        self.do_next(Task::Test(self.referee().activating(app, hack)));
    }

    /// Sends a working App to its targets, and to all who are linked to one (AP-29).
    fn launch(&mut self, app: &App, mut hack: Hack, answers: Option<Hack>) {
        let referee = self.referee();
        if app.traces && hack.targets.is_empty() {
            match referee.quarry(app) {
                Some(quarry) => hack.targets.push(quarry),
                None => return self.emit(Event::NoEffect { card: hack.app }),
            }
        }
        let mut targets = hack.targets.clone();
        let (_, mut linked) = referee.dominoes(hack.by, &targets).unwrap_or_default();
        if app.links() {
            linked.clear();
        }
        let fits = |&who: &Who| app.role == Role::Defence || referee.may_target(app, who).is_ok();
        targets.extend(linked.into_iter().filter(fits));
        if targets.is_empty() {
            targets.push(hack.by);
        }
        let shots = targets.into_iter().enumerate().map(|(index, target)| {
            Task::Deliver(Shot {
                hack: hack.clone(),
                target,
                first: index == 0,
                answers: answers.clone(),
            })
        });
        self.do_all_next(shots.collect());
    }

    /// BL-12, CH-06: a use brings the hunters of any data on the deck. If it fails, the App burns,
    /// and Backlash follows unless it is a defence.
    pub fn settle_hack(&mut self, hack: Hack, verdict: Verdict) -> Result<(), Fault> {
        let (app, by) = (self.app(&hack.app)?, hack.by);
        if self.state[by].is(&Modifier::Hunted) {
            self.prompt(by, Prompt::Hunters);
            self.end_conditions(by, |held| held.modifiers.contains(&Modifier::Hunted));
        }
        let reading = self.roster.backlash_on();
        let deck = self.state[by].deck.as_mut();
        if deck.is_some_and(|deck| deck.count_use(app, verdict, reading)) {
            let id = app.id.clone();
            self.emit_about(by, |who| Event::Burned { who, app: id });
            if app.role != Role::Defence {
                self.do_next(Task::Backlash(by, Some(hack)));
            }
        } else if verdict.passed() {
            let answers = (app.role == Role::Defence).then(|| self.stop_incoming());
            self.launch(app, hack, answers.flatten());
        }
        Ok(())
    }

    /// Takes off the agenda the hack that a defence was set in front of.
    fn stop_incoming(&mut self) -> Option<Hack> {
        let agenda = &mut self.state.agenda;
        let Some(Task::Fire(shot)) = agenda.pop_if(|task| matches!(task, Task::Fire(_))) else {
            return None;
        };
        let app = shot.hack.app.clone();
        self.emit_of(shot.target, Event::Stopped { app });
        Some(shot.hack)
    }

    /// CH-22, AP-08: the hacker chooses whether to defend; anyone else uses the first defence they have.
    /// A trace gives away both of its ends to a hacker who knows either.
    pub fn deliver(&mut self, shot: Shot) -> Result<(), Fault> {
        let (app, sender) = (self.app(&shot.hack.app)?, shot.hack.by);
        if app.traces && (self.referee().knows(sender) || self.referee().knows(shot.target)) {
            self.discover(sender);
            self.discover(shot.target);
        }
        let referee = self.roster.referee(self.state);
        // An enemy's App that takes no target may be answered by any hacker in its place.
        let at_large = shot.hack.targets.is_empty() && referee.side(sender) == Side::Hostile;
        let exposed = |&who: &Who| at_large && referee[who].place == shot.hack.place;
        let mut defenders: Vec<Who> = referee.hackers().filter(exposed).collect();
        if defenders.is_empty() {
            defenders.push(shot.target);
        }
        defenders.retain(|&who| referee.may_answer(who, app, &shot.hack));
        let answer = defenders.into_iter().find_map(|who| {
            let defence = *referee.ready_apps(who, Role::Defence).first()?;
            Some(Hack::between(referee, defence, who, sender))
        });
        self.do_next(Task::Fire(shot));
        match answer {
            Some(hack) if self.state.is_hacker(hack.by) => self.ask(hack.by),
            Some(hack) => self.begin_hack(self.app(&hack.app)?, hack),
            None => {}
        }
        Ok(())
    }

    /// AP-25: turns the incoming hack on its sender, or on one who is linked to the sender. What is
    /// reflected cannot be defended against in its turn.
    pub fn reflect(&mut self, target: Who, cause: &Cause) -> Result<(), Fault> {
        let Some(incoming) = &cause.about else {
            return Ok(());
        };
        let (app, referee) = (self.app(&incoming.app)?, self.referee());
        let lands = if app.targets.is_empty() {
            let mut reaches = app.effects.iter().map(|clause| &clause.to);
            reaches.any(|to| match to {
                Some(to) if to.is_at_large() => referee.is_open_to(target, to.groups()),
                _ => true,
            })
        } else {
            referee.may_target(app, target).is_ok()
        };
        let hack = Hack {
            targets: vec![target],
            count: incoming.count,
            ..Hack::between(referee, app, cause.by, target)
        };
        if lands {
            self.emit_affected(target, &Effect::Reflect, cause);
            self.do_next(Task::Fire(Shot {
                target,
                hack,
                first: true,
                answers: None,
            }));
        } else if target == incoming.by {
            self.emit_of(target, Event::NoEffect { card: hack.app });
        }
        Ok(())
    }

    fn spread_all(&mut self, outcomes: Vec<Outcome>, target: Who, cause: &Cause) {
        let spread = |outcome| Task::Spread(outcome, target, cause.clone());
        self.do_all_next(outcomes.into_iter().map(spread).collect());
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    pub fn fire(&mut self, shot: Shot) -> Rolled<R> {
        let Shot { hack, target, .. } = shot;
        let app = self.app(&hack.app)?;
        let mut circumstances = self.referee().circumstances(hack.by, target, hack.count);
        circumstances.maximised = self.state.player(hack.by).is_some_and(|it| it.maximised);
        let wanted = |it: &Clause| shot.first || matches!(it.to, None | Some(Whom::Target));
        let (effects, owner) = (app.effects(), Some(self.owner(hack.by)));
        let mut outcomes = effects.roll(owner, &circumstances, wanted, self.dice)?;
        // AP-25: an attack that takes no target has one only if it is reflected.
        if app.role == Role::Attack && app.targets.is_empty() && !hack.targets.is_empty() {
            outcomes.retain_mut(|outcome| {
                if !outcome.to.is_at_large() {
                    return true;
                }
                let among = std::mem::replace(&mut outcome.to, Whom::Target);
                self.referee().is_open_to(target, among.groups())
            });
        }
        let damage = |outcome: &Outcome| matches!(outcome.effect, Effect::Damage { .. });
        if outcomes.iter().any(damage) {
            self.spend_maximum(hack.by);
        }
        if outcomes.is_empty() {
            let card = app.id.clone();
            self.emit_of(hack.by, Event::NoEffect { card });
        }
        let cause = Cause {
            card: hack.app,
            backlash: false,
            by: hack.by,
            subject: hack.subject,
            place: hack.place,
            about: shot.answers,
        };
        self.spread_all(outcomes, target, &cause);
        Ok(())
    }

    pub fn roll_backlash(&mut self, victim: Who, failed: Option<Hack>) -> Rolled<R> {
        if self.state[victim].is_up() {
            let (pack, owner) = (&self.roster.pack, self.owner(victim));
            let row = pack.roll_backlash_row(owner, self.dice)?;
            let card = pack.backlash_in_row(row)?.id.clone();
            self.do_next(Task::Suffer(victim, failed, card.clone()));
            self.offer_glitch(victim);
            self.emit_about(victim, |who| Event::Backlash { who, card });
        }
        Ok(())
    }

    pub fn suffer(&mut self, victim: Who, failed: Option<Hack>, card: String) -> Rolled<R> {
        let effects = self
            .roster
            .pack
            .backlash(&card)
            .map_err(missing_card)?
            .effects();
        let circumstances = self.referee().circumstances(victim, victim, 1);
        let owner = Some(self.owner(victim));
        let outcomes = effects.roll(owner, &circumstances, |_| true, self.dice)?;
        let cause = Cause {
            card,
            backlash: true,
            by: victim,
            subject: victim,
            place: self.state[victim].place,
            about: failed,
        };
        self.spread_all(outcomes, victim, &cause);
        Ok(())
    }

    /// BL-09: the App lands on another target that it could have had, if there is one.
    pub fn misfire(&mut self, cause: &Cause) -> Rolled<R> {
        if let Some(failed) = &cause.about {
            let (app, referee) = (self.app(&failed.app)?, self.roster.referee(self.state));
            let mut others: Vec<Who> = referee.present(failed.place).collect();
            others
                .retain(|it| !failed.targets.contains(it) && referee.may_target(app, *it).is_ok());
            let label = self.owner(cause.by).label("the wrong target");
            if let Some(&target) = pick(&others, label, self.dice)? {
                let (targets, hack) = (vec![target], failed.clone());
                self.launch(app, Hack { targets, ..hack }, None);
                return Ok(());
            }
        }
        self.prompt(cause.by, Prompt::Misfire);
        Ok(())
    }
}
