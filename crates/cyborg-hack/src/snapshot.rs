//! The state as a save holds it.

use coldroll_game::Violations;
use dice::Expr;
use serde::{Deserialize, Serialize};

use crate::{
    Effect, Event, Offer, Outcome, Pack, State, Test,
    ability::ABILITY,
    body::Body,
    cards::{MOST_BACKLASHES, validate_dice},
    ids::Who,
    roster::{GLITCHES, Roster, START},
    rules::{LONGEST_WAIT, Referee},
    run_model::{self, RunRules, Shown},
    state::{Coming, Player},
    task::{Cause, Damage, Hack, Landing, Shot, Stake, Task, Trial},
    units::DAY,
};

/// A hacker's day as a save holds it. The format is stable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// The rounds since the first day began.
    clock: u64,
    /// Whose turn it is; nobody's between rounds.
    turn: Option<Who>,
    /// The round until which the hacker lets turns pass.
    wait_until: u64,
    /// Whether a fight is on.
    fight: bool,
    /// Whether the player has ended the game.
    ended: bool,
    /// The hacker, the creatures and the devices.
    bodies: Vec<Body>,
    /// The places that are marked, oldest first.
    marks: Vec<usize>,
    /// The places that the hacker has been in and left, but for the first. A save of 0.1.0 has them
    /// only in its log.
    visited: Option<Vec<usize>>,
    /// The hacker's credits.
    credits: u32,
    /// The hacker's Glitches.
    glitches: u32,
    /// Whether a Glitch lowers the DR of the hacker's next test.
    dr_lowered: bool,
    /// Whether a Glitch maximises the next damage that the hacker deals.
    maximised: bool,
    /// The rounds by which today's false alarms delay a response.
    delay: u64,
    /// The Run that is under way.
    run: Option<run_model::Snapshot>,
    /// The App that a seller offers.
    offer: Option<Offer>,
    /// The effects that have yet to land.
    coming: Vec<Coming>,
    /// What the rules have yet to do, with the next thing last.
    agenda: Vec<SavedTask>,
    /// Whether that next thing waits for the hacker's answer.
    paused: bool,
    /// The number of conditions that have begun, which gives each its serial number.
    serials: u64,
    /// The hackers after the first, whose own keys are above.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<SavedPlayer>,
    /// The hacker who was last asked for an answer.
    #[serde(default)]
    asked: Who,
}

/// What a player's hacker has, and a creature lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedPlayer {
    /// The round until which they let turns pass.
    wait_until: u64,
    /// Their credits.
    credits: u32,
    /// Their Glitches.
    glitches: u32,
    /// Whether a Glitch lowers the DR of their next test.
    dr_lowered: bool,
    /// Whether a Glitch maximises the next damage that they deal.
    maximised: bool,
    /// Their Run, if one is under way.
    run: Option<run_model::Snapshot>,
    /// The App that a seller offers them.
    offer: Option<Offer>,
}

impl SavedPlayer {
    fn of(player: &Player) -> Self {
        Self {
            wait_until: player.wait_until,
            credits: player.credits,
            glitches: player.glitches,
            dr_lowered: player.dr_lowered,
            maximised: player.maximised,
            run: player.run.map(Into::into),
            offer: player.offer.clone(),
        }
    }

    fn restore(self, rules: &RunRules, pack: &Pack, clock: u64, broken: &mut Violations) -> Player {
        let run = self
            .run
            .and_then(|run| broken.nest("run", rules.restore(run)));
        broken.require(
            run.is_none_or(|run| run.phase.goes_on()),
            "run",
            "this Run is over",
        );
        let latest = clock.saturating_add(LONGEST_WAIT);
        broken.range("wait_until", self.wait_until, 0..=latest);
        broken.range("glitches", self.glitches, GLITCHES);
        if let Some(offer) = &self.offer {
            broken.ok("offer", pack.app(&offer.app));
        }
        Player {
            wait_until: self.wait_until,
            credits: self.credits,
            glitches: self.glitches,
            dr_lowered: self.dr_lowered,
            maximised: self.maximised,
            run,
            offer: self.offer,
        }
    }
}

/// Something that the rules have yet to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum SavedTask {
    /// Move the clock on.
    NextRound,
    /// Begin this one's turn, with its recurring damage and tests.
    Turn(Who),
    /// Let this one act.
    Act(Who),
    /// Have this one attack a random target, with this App or else with its weapon.
    Stray(Who, Option<Hack>),
    /// Roll a test.
    Test(Trial),
    /// Roll the d20 of a test again.
    Reroll(Trial, Test),
    /// Give a test, whose d20 shows this face, its consequences. A Glitch may come first.
    Settle(Trial, Test, u32),
    /// Give the target of a working App the chance to defend.
    Deliver(Shot),
    /// Roll an App's effects. A defence may come first.
    Fire(Shot),
    /// Find whom an effect lands on, given its target.
    Spread(Outcome, Who, Cause),
    /// Divide damage evenly among these. The hacker's own shares may come first.
    Share(Outcome, Vec<Who>, Cause),
    /// Apply an effect to one creature or device.
    Land(Landing),
    /// Roll on the Backlash table for this victim, whose hack failed.
    Backlash(Who, Option<Hack>),
    /// Roll the effects of this Backlash. A Glitch may come first.
    Suffer(Who, Option<Hack>, String),
    /// Roll a condition's damage to this one, which may ignore armour.
    #[serde(rename = "sting")]
    ConditionDamage(Who, Expr, bool),
    /// Take this damage, and then what armour has absorbed already. A Glitch may come first.
    Wound(Who, i32, i32),
    /// Take d6 off damage to the hacker, of which armour has absorbed the second number already.
    Soak(i32, i32),
    /// Roll in the Run.
    RunRoll,
    /// Roll one ICE die again, of a roll that showed these Nodes and ICE.
    RerollIce(u8, u8),
    /// Add these Nodes and ICE to the attempt. A Glitch may come first.
    Tally(u8, u8),
    /// Roll an App from this list, and its price.
    Shop(String),
}

impl From<Task> for SavedTask {
    fn from(task: Task) -> Self {
        match task {
            Task::NextRound => Self::NextRound,
            Task::Turn(who) => Self::Turn(who),
            Task::Act(who) => Self::Act(who),
            Task::RandomAttack(who, hack) => Self::Stray(who, hack),
            Task::Test(trial) => Self::Test(trial),
            Task::Reroll(trial, test) => Self::Reroll(trial, test),
            Task::Settle(trial, test, face) => Self::Settle(trial, test, face),
            Task::Deliver(shot) => Self::Deliver(shot),
            Task::Fire(shot) => Self::Fire(shot),
            Task::Spread(outcome, who, cause) => Self::Spread(outcome, who, cause),
            Task::Share(outcome, whom, cause) => Self::Share(outcome, whom, cause),
            Task::Land(landing) => Self::Land(landing),
            Task::Backlash(who, hack) => Self::Backlash(who, hack),
            Task::Suffer(who, hack, card) => Self::Suffer(who, hack, card),
            Task::ConditionDamage(who, dice, past_armour) => {
                Self::ConditionDamage(who, dice, past_armour)
            }
            Task::Wound(who, damage) => Self::Wound(who, damage.amount, damage.absorbed),
            Task::Soak(damage) => Self::Soak(damage.amount, damage.absorbed),
            Task::RunRoll => Self::RunRoll,
            Task::RerollIce(shown) => Self::RerollIce(shown.nodes, shown.ice),
            Task::Tally(shown) => Self::Tally(shown.nodes, shown.ice),
            Task::Shop(list) => Self::Shop(list),
        }
    }
}

impl SavedTask {
    fn restore(self) -> Task {
        match self {
            Self::NextRound => Task::NextRound,
            Self::Turn(who) => Task::Turn(who),
            Self::Act(who) => Task::Act(who),
            Self::Stray(who, hack) => Task::RandomAttack(who, hack),
            Self::Test(trial) => Task::Test(trial),
            Self::Reroll(trial, test) => Task::Reroll(trial, test),
            Self::Settle(trial, test, face) => Task::Settle(trial, test, face),
            Self::Deliver(shot) => Task::Deliver(shot),
            Self::Fire(shot) => Task::Fire(shot),
            Self::Spread(outcome, who, cause) => Task::Spread(outcome, who, cause),
            Self::Share(outcome, whom, cause) => Task::Share(outcome, whom, cause),
            Self::Land(landing) => Task::Land(landing),
            Self::Backlash(who, hack) => Task::Backlash(who, hack),
            Self::Suffer(who, hack, card) => Task::Suffer(who, hack, card),
            Self::ConditionDamage(who, dice, past_armour) => {
                Task::ConditionDamage(who, dice, past_armour)
            }
            Self::Wound(who, amount, absorbed) => Task::Wound(who, Damage { amount, absorbed }),
            Self::Soak(amount, absorbed) => Task::Soak(Damage { amount, absorbed }),
            Self::RunRoll => Task::RunRoll,
            Self::RerollIce(nodes, ice) => Task::RerollIce(Shown { nodes, ice }),
            Self::Tally(nodes, ice) => Task::Tally(Shown { nodes, ice }),
            Self::Shop(list) => Task::Shop(list),
        }
    }
}

impl Referee<'_> {
    pub fn snapshot(self) -> Snapshot {
        let state = self.state.clone();
        let first = SavedPlayer::of(&state.players[0]);
        Snapshot {
            clock: state.clock,
            turn: state.turn,
            wait_until: first.wait_until,
            fight: state.fight,
            ended: state.ended,
            bodies: state.bodies,
            marks: state.marks,
            visited: Some(state.visited),
            credits: first.credits,
            glitches: first.glitches,
            dr_lowered: first.dr_lowered,
            maximised: first.maximised,
            delay: state.delay,
            run: first.run,
            offer: first.offer,
            coming: state.coming,
            agenda: state.agenda.into_iter().map(Into::into).collect(),
            paused: state.paused,
            serials: state.serials,
            others: state.players[1..].iter().map(SavedPlayer::of).collect(),
            asked: state.asked,
        }
    }
}

impl Snapshot {
    /// Finds the places that the hacker has left, if the save does not list them.
    pub(crate) fn recall_visits(&mut self, roster: &Roster, events: &[&Event]) {
        if self.visited.is_some() {
            return;
        }
        let (mut visited, mut here) = (Vec::new(), START);
        for event in events {
            let Event::Moved { place } = event else {
                continue;
            };
            if here != START && !visited.contains(&here) {
                visited.push(here);
            }
            let mut places = 0..roster.places.len();
            here = places
                .find(|&it| roster.place_name(it) == place)
                .unwrap_or(START);
        }
        self.visited = Some(visited);
    }

    /// The state, refused if play could not go on from it.
    pub(crate) fn restore(self, roster: &Roster) -> Result<State, Violations> {
        let mut broken = Violations::default();
        let first = SavedPlayer {
            wait_until: self.wait_until,
            credits: self.credits,
            glitches: self.glitches,
            dr_lowered: self.dr_lowered,
            maximised: self.maximised,
            run: self.run,
            offer: self.offer,
        };
        let (pack, clock, rules) = (&roster.pack, self.clock, &roster.run_rules);
        let mut players = vec![first.restore(&rules[0], pack, clock, &mut broken)];
        broken.length("others", &self.others, rules.len() - 1);
        let others = self.others.into_iter().zip(&rules[1..]);
        players.extend(broken.each("others", others, |(it, rules), broken| {
            it.restore(rules, pack, clock, broken)
        }));
        broken.range("asked", self.asked.0, 0..=players.len() - 1);
        let state = State {
            clock,
            turn: self.turn,
            fight: self.fight,
            ended: self.ended,
            bodies: self.bodies,
            players,
            marks: self.marks,
            visited: self.visited.unwrap_or_default(),
            delay: self.delay,
            asked: self.asked,
            coming: self.coming,
            agenda: self.agenda.into_iter().map(SavedTask::restore).collect(),
            paused: self.paused,
            serials: self.serials,
        };
        let referee = roster.referee(&state);
        referee.validate(&mut broken);
        if broken.is_empty() && state.paused && referee.question().is_none() {
            broken.add("paused", "nothing waits for an answer");
        }
        broken.into_result().map(|()| state)
    }
}

impl<'a> Referee<'a> {
    fn validate(self, broken: &mut Violations) {
        broken.length("bodies", &self.bodies, self.roster.members.len());
        broken.range("clock", self.clock, 0..=1_000_000_000 * DAY);
        broken.range("serials", self.serials, 0..=u64::MAX / 2);
        broken.under("turn", |broken| self.audit(broken).everyone(&self.turn));
        broken.under("marks", |broken| self.audit(broken).places(&self.marks));
        broken.under("visited", |broken| self.audit(broken).places(&self.visited));
        let bodies = self.bodies.iter().zip(&self.roster.bodies);
        broken.each("bodies", bodies, |(body, first), broken| {
            self.audit(broken).body(body, first)
        });
        broken.each("coming", &self.coming, |it, broken| {
            self.audit(broken).landing(&it.landing)
        });
        let running = self.player(self.me).is_some_and(|it| it.run.is_some());
        let run = running.then(|| self.run_rules());
        broken.each("agenda", &self.agenda, |task, broken| {
            self.audit(broken).task(task, run)
        });
    }

    fn audit(self, broken: &'a mut Violations) -> Audit<'a> {
        let roster = self.roster;
        Audit { roster, broken }
    }
}

/// Notes whatever a restored record names that the game lacks.
struct Audit<'a> {
    roster: &'a Roster,
    broken: &'a mut Violations,
}

impl Audit<'_> {
    fn everyone<'w>(&mut self, all: impl IntoIterator<Item = &'w Who>) {
        for &Who(index) in all {
            let message = format_args!("there is no creature or device {index}");
            self.broken
                .require(index < self.roster.members.len(), "", message);
        }
    }

    fn places(&mut self, all: &[usize]) {
        for &index in all.iter().filter(|&&it| it >= self.roster.places.len()) {
            self.broken.add("", format!("there is no place {index}"));
        }
    }

    fn body(&mut self, body: &Body, first: &Body) {
        self.places(&[body.place]);
        let same = body.deck.is_some() == first.deck.is_some();
        self.broken.require(same, "", "its deck is not the setup's");
        if let Some(deck) = &body.deck {
            self.broken.nest("deck", deck.validate(&self.roster.pack));
        }
        for value in body.abilities {
            self.broken.range("abilities", value, ABILITY);
        }
        self.broken.range("hp", body.hp, 0..=i32::MAX);
        let roster = self.roster;
        self.broken
            .each("conditions", &body.conditions, |held, broken| {
                broken.check("modifiers", &held.modifiers);
                Audit { roster, broken }.everyone([&held.by, &held.subject]);
            });
    }

    fn hacks<'h>(&mut self, hacks: impl IntoIterator<Item = &'h Hack>) {
        for hack in hacks {
            self.broken.ok("", self.roster.pack.app(&hack.app));
            self.places(&[hack.place]);
            self.everyone(hack.targets.iter().chain([&hack.by, &hack.subject]));
        }
    }

    fn effect(&mut self, effect: &Effect, whom: &[Who], cause: &Cause) {
        match effect {
            Effect::Condition(it) => self.broken.check("modifiers", &it.modifiers),
            Effect::Backlash(count) if *count > MOST_BACKLASHES => {
                self.broken.add("", "too many results")
            }
            _ => {}
        }
        self.everyone(whom.iter().chain([&cause.by, &cause.subject]));
        self.places(&[cause.place]);
        self.hacks(&cause.about);
    }

    fn landing(&mut self, landing: &Landing) {
        self.effect(&landing.effect, &[landing.who], &landing.cause);
    }

    fn trial(&mut self, trial: &Trial) {
        self.everyone([&trial.who]);
        match &trial.stake {
            Stake::Activate(hack) => self.hacks([hack]),
            Stake::Resist(landing) => self.landing(landing),
            Stake::Attack(who) | Stake::Defend(who) => self.everyone([who]),
            _ => {}
        }
    }

    fn task(&mut self, task: &Task, run: Option<&RunRules>) {
        match task {
            Task::NextRound | Task::Soak(_) | Task::RunRoll => {}
            Task::Turn(who) | Task::Act(who) | Task::Wound(who, _) => self.everyone([who]),
            Task::Test(trial) | Task::Reroll(trial, _) => self.trial(trial),
            Task::Settle(trial, _, face) => {
                self.broken.range("", *face, 1..=20);
                self.trial(trial);
            }
            Task::Deliver(shot) | Task::Fire(shot) => {
                self.everyone([&shot.target]);
                self.hacks(shot.answers.iter().chain([&shot.hack]));
            }
            Task::Spread(outcome, who, cause) => self.effect(&outcome.effect, &[*who], cause),
            Task::Share(outcome, whom, cause) => self.effect(&outcome.effect, whom, cause),
            Task::Land(landing) => self.landing(landing),
            Task::RandomAttack(who, hack)
            | Task::Backlash(who, hack)
            | Task::Suffer(who, hack, _) => {
                self.everyone([who]);
                self.hacks(hack);
                if let Task::Suffer(.., id) = task {
                    self.broken.ok("", self.roster.pack.backlash(id));
                }
            }
            Task::ConditionDamage(who, dice, _) => {
                self.everyone([who]);
                validate_dice("", dice, self.broken);
            }
            Task::RerollIce(shown) | Task::Tally(shown) => {
                let fits = run.is_some_and(|rules| rules.could_show(*shown));
                self.broken.require(fits, "", "no Run has this roll");
            }
            Task::Shop(list) => _ = self.broken.ok("", self.roster.pack.list(list)),
        }
    }
}
