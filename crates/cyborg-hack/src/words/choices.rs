//! The actions on offer, and their odds.

use coldroll_game::{Choice, Lang, Seat, say};

use super::{signed, term};
use crate::{
    Action, App, Glitch, Question, Role, Side, Span, Use, Verdict,
    ids::Who,
    rules::Referee,
    task::{Stake, Task, Trial},
};

impl Referee<'_> {
    /// The App on each target that it is likely to be meant for.
    fn uses(self, app: &App) -> Vec<Action> {
        let using = Use::new(&app.id);
        if app.targets.is_empty() || app.role == Role::Defence {
            let remote = self.marks.iter().filter(|&&place| place != self.here());
            let remote = remote.map(|&place| Use {
                at: Some(self.roster.place_name(place).into()),
                ..using.clone()
            });
            let all = [using.clone()].into_iter().chain(remote);
            return all.map(Action::Use).collect();
        }
        let meant = |&who: &Who| app.role != Role::Attack || self.side(who) != Side::Friend;
        let targets = self.known_to(self.me.seat()).filter(meant);
        let aimed = targets.map(|who| using.clone().on(self.name(who)));
        let unaimed = app.traces.then(|| using.clone());
        aimed.chain(unaimed).map(Action::Use).collect()
    }

    fn candidates(self, seat: Seat) -> Vec<Action> {
        if seat == Seat::GameMaster {
            return vec![Action::Fight, Action::Peace];
        }
        let (roster, deck) = (&self.roster, self[self.me].deck.as_ref());
        let mut all = vec![Action::Push, Action::Save, Action::JackIn];
        let loaded = deck.map_or(&[][..], |deck| deck.loaded());
        let apps = loaded.iter().filter_map(|id| self.roster.pack.app(id).ok());
        all.extend(apps.flat_map(|app| self.uses(app)));
        all.extend(Glitch::ALL.map(|(_, on)| Action::Glitch { on }));
        all.extend([Action::Accept, Action::Run]);
        let enemies = self
            .present(self.here())
            .filter(|&it| self.side(it) == Side::Hostile);
        let enemies = enemies.map(|who| self.name(who));
        all.extend(enemies.map(|target| Action::Attack { target }));
        let places = self.places_known_to(seat).into_iter();
        all.extend(places.map(|place| Action::Go {
            place: roster.place_name(place).into(),
        }));
        let spare = deck.map_or(&[][..], |deck| deck.spare());
        all.extend(spare.iter().map(|app| Action::Load {
            app: app.clone(),
            replacing: None,
        }));
        let trades = loaded.iter().chain(spare).cloned().map(Some);
        all.extend(trades.chain([None]).map(|trade| Action::Buy { trade }));
        all.extend([Action::Repair, Action::Pay, Action::Downtime { dr: None }]);
        let sellers = roster.setup.sellers.iter();
        let lists = sellers.filter_map(|name| Some(roster.pack.list(name).ok()?.id.clone()));
        all.extend(lists.map(|list| Action::Shop { list }));
        let time = Span::Rounds(1);
        all.extend([Action::JackOut, Action::Wait { time }, Action::Rest]);
        all.extend((!self.paused && self.mine().run.is_none()).then_some(Action::End));
        all
    }

    pub fn legal(self, seat: Seat) -> Vec<Action> {
        let mut actions = self.candidates(seat);
        actions.retain(|action| self.check(seat, action).is_ok());
        actions
    }

    pub fn choices(self, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        let noted = |action: &Action| Choice::new(action.clone(), self.note(action, lang));
        self.legal(seat).iter().map(noted).collect()
    }

    /// The test that an action of the hacker's begins with.
    fn trial(self, action: &Action) -> Option<Trial> {
        match action {
            Action::Use(using) => {
                let incoming = match self.state.question() {
                    Some(Task::Fire(shot)) => Some(&shot.hack),
                    _ => None,
                };
                let hack = self.aim(self.me, using, incoming).ok()?;
                Some(self.activating(self.roster.pack.app(&using.app).ok()?, hack))
            }
            Action::Attack { target } => {
                Some(self.striking(self.me, self.find(self.me.seat(), target).ok()?))
            }
            Action::Downtime { dr } => Some(Trial::downtime(self.me, *dr)),
            Action::Repair => Trial::repair(self.me, self[self.me].deck.as_ref()?).ok(),
            _ => None,
        }
    }

    fn note(self, action: &Action, lang: Lang) -> String {
        if let Some(trial) = self.trial(action) {
            let test = self.modified(&trial).test;
            return say!(
                lang,
                "test-at",
                ability = term(trial.ability, lang),
                bonus = signed(test.bonus),
                dr = test.dr
            );
        }
        let run = self
            .mine()
            .run
            .map(|state| self.run_rules().notes(&state, lang));
        let key = match (action, run) {
            (Action::Push, Some([push, _])) => return push,
            (Action::Save, Some([_, save])) => return save,
            (Action::JackIn, _) => "note-jack-in",
            (Action::Run, _) => "note-run",
            (Action::Glitch { on }, _) => return on.about(lang),
            (Action::Accept, _) => match self.question() {
                Some(Question::Divide { .. }) => "note-divide",
                Some(Question::Hack { .. }) => "note-take-hack",
                _ => "note-keep-glitches",
            },
            (Action::Shop { .. }, _) => "note-shop",
            (Action::Rest, _) => "note-rest",
            (Action::End, _) => "note-end",
            _ => return String::new(),
        };
        say!(lang, key)
    }

    /// The odds of a test, and of the Backlash that it may bring.
    fn odds(self, trial: &Trial, lang: Lang) -> Option<String> {
        let odds = self.modified(trial).odds().ok()?;
        let percent = |of: &dyn Fn(Verdict) -> bool| {
            let chance = 100.0 * odds.chance(|&verdict| of(verdict)).to_f64();
            format!("{}%", (chance * 10.0).round() / 10.0)
        };
        let (success, reading) = (percent(&Verdict::passed), self.roster.backlash_on());
        let bad = percent(&|verdict| reading.follows(verdict));
        let is_defence = |app: &App| app.role == Role::Defence;
        let defence = |id| self.roster.pack.app(id).is_ok_and(is_defence);
        Some(match &trial.stake {
            Stake::Activate(hack) if defence(&hack.app) => {
                say!(lang, "odds-defence", success, bad)
            }
            Stake::Activate(_) | Stake::Downtime => say!(lang, "odds-backlash", success, bad),
            _ => say!(lang, "odds", success),
        })
    }

    pub fn hints(self, seat: Seat, lang: Lang) -> Vec<String> {
        let mut hints = Vec::new();
        for action in self.legal(seat) {
            let odds = self
                .trial(&action)
                .and_then(|trial| self.odds(&trial, lang));
            hints
                .extend(odds.map(|odds| format!("{}: {odds}", self.roster.command(&action, lang))));
        }
        if seat != self.chooser().seat() {
            return hints;
        }
        if let Some(Task::Settle(trial, test, _)) = self.state.question() {
            let chance = self.for_reroll(trial, *test).percent(Verdict::passed);
            let ability = term(trial.ability, lang);
            hints.push(say!(lang, "hint-reroll", chance, ability));
        }
        if !self.paused
            && let Some(state) = self.mine().run
        {
            let [push, _] = self.run_rules().notes(&state, lang);
            hints.push(say!(lang, "hint-push", push));
        }
        for who in self.present(self.here()) {
            let armed = self.may_strike(who, self.me).is_ok() && self.side(who) == Side::Hostile;
            if armed
                && !self.overlooks(who, self.me)
                && let Some(odds) = self.odds(&self.striking(who, self.me), lang)
            {
                let name = self.member(who).sheet.name.get(lang);
                hints.push(say!(lang, "hint-defence", name, odds));
            }
        }
        hints
    }
}
