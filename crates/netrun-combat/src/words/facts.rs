//! A state in the words of a policy card.

use coldroll_game::{Fact, Lang, authoring::joined};

use super::either;
use crate::{
    Class, EffectKind, Holds, Mode,
    rules::Referee,
    state::{Actor, Flag, Storage},
};

impl<S: Storage> Referee<'_, S> {
    pub fn facts(self) -> Vec<Fact> {
        let (roster, turn, mut facts) = (self.roster, self.state.turn, Vec::new());
        if !S::DUEL {
            if roster.members.len() > 1 || roster.setup.game_master_plays_ice {
                facts.push(Fact::word("turn", roster.plain_name(turn.acting)));
            }
            self.floor_facts(&mut facts);
        }
        for runner in self.runners() {
            self.deck_facts(runner, &mut facts);
        }
        facts.push(Fact::number("actions left", turn.actions));
        for runner in self.runners() {
            facts.push(Fact::number(self.whose(runner, "HP"), self.body(runner).hp));
        }
        for (ice, stats) in roster.programs[..roster.demons.end].iter().enumerate() {
            let name = roster.name(stats.who, Lang::En);
            facts.push(Fact::number(name + " REZ", self.copy(ice).rez()));
        }
        facts
    }

    fn whose(self, runner: usize, what: &str) -> String {
        match self.roster.members.as_slice() {
            [_] => what.into(),
            members => format!("{}'s {what}", members[runner].runner.name),
        }
    }

    fn floor_facts(self, facts: &mut Vec<Fact>) {
        let (roster, map) = (self.roster, &self.roster.map);
        for runner in self.runners() {
            let place = match self.body(runner) {
                body if body.is_in() => map.id(body.floor.into()).to_string(),
                _ => either(
                    self.progress(runner).has_access,
                    "outside",
                    "no access point",
                )
                .into(),
            };
            let file = either(self.has_prize(runner), "yes", "no");
            facts.push(Fact::word(self.whose(runner, "File"), file));
            facts.push(Fact::word(self.whose(runner, "floor"), place));
        }
        for (floor, level) in map.levels.iter().enumerate() {
            let holder = self.site(floor).holder;
            let (kind, state) = match level.floor.holds {
                Holds::Password => ("Password", either(self.is_closed(floor), "closed", "open")),
                Holds::Node if holder.is_someone() => ("node", roster.plain_name(holder)),
                Holds::Node => ("node", "free"),
                Holds::File | Holds::Ice | Holds::Nothing => continue,
            };
            facts.push(Fact::word(format!("{kind} {}", level.id), state));
        }
        for &ice in &roster.hunters {
            let name = roster.name(roster.programs[ice].who, Lang::En);
            let state = match self.copy(ice).target() {
                Actor::WAITING => format!("waiting on {}", map.id(self.copy(ice).floor())),
                Actor::NOBODY => "no threat".into(),
                target => format!("after {}", roster.plain_name(target)),
            };
            facts.push(Fact::word(name, state));
        }
        let slid = either(self.state.turn.slid, "yes", "no");
        facts.push(Fact::word("slid", slid));
    }

    fn deck_facts(self, runner: usize, facts: &mut Vec<Fact>) {
        let (programs, body) = (&self.roster.programs, self.body(runner));
        let deck = self.roster.members[runner].deck.clone();

        let marked = u8::from(self.marks(runner).next().is_some());
        let conditions = [
            (EffectKind::Burn, "burning", body.burning),
            (EffectKind::Hold, "turns held", body.held),
            (EffectKind::Slow, "actions lost", body.slowed),
            (EffectKind::Mark, "marked", marked),
        ];
        for (kind, name, value) in conditions {
            if programs.iter().any(|stats| stats.blow.has(kind)) {
                facts.push(Fact::number(self.whose(runner, name), value));
            }
        }
        for first in deck.clone().filter(|&p| programs[p].copy == 0) {
            let copies = deck.clone().filter(|&p| p - programs[p].copy == first);
            let states = joined(copies.map(|program| self.state_of(program)), "/");
            let name = self.whose(runner, programs[first].name.get(Lang::En));
            facts.push(Fact::word(name, states));
        }
    }

    fn state_of(self, program: usize) -> &'static str {
        let (copy, class) = (self.copy(program), self.roster.programs[program].class);
        let used = copy.is(Flag::Used);
        match copy.mode() {
            Mode::Destroyed => "destroyed",
            Mode::Derezzed => "derezzed",
            Mode::Running | Mode::Waiting => {
                either(used && class.hunts(), "just started", "running")
            }
            Mode::Idle if copy.is(Flag::Spent) => "spent",
            Mode::Idle if used => "used",
            Mode::Idle => either(class == Class::Attacker, "ready", "idle"),
        }
    }
}
