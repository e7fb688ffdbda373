//! Going on among other hackers, creatures and devices.

use coldroll_game::{Card, Cards, Edit};

use super::{Play, Referee};
use crate::{
    State,
    ids::Who,
    roster::{Roster, START},
    task::{Cause, Hack, Landing, Stake, Task, Trial},
};

/// Where each member and place of one roster is in the next. Its methods renumber a record, and give
/// `None` if it names someone who is gone.
struct Moves {
    members: Vec<Option<usize>>,
    places: Vec<Option<usize>>,
}

impl Roster {
    /// The state of an older roster as it is in this one. What someone has brought about, or was
    /// about to, goes with them.
    pub fn take_over(&self, old: Referee<'_>) -> State {
        let names = [old.roster, self].map(|it| Vec::from_iter(it.members.iter().map(Card::id)));
        let places = old
            .roster
            .places
            .iter()
            .map(|it| self.places.index_of(it.id()).ok());
        let moves = Moves {
            members: Edit::follow(&names[0], &names[1]),
            places: places.collect(),
        };
        let fresh = State::new(self);
        let mut state = State {
            bodies: fresh.bodies,
            players: fresh.players,
            marks: old
                .marks
                .iter()
                .filter_map(|&it| moves.places[it])
                .collect(),
            visited: old
                .visited
                .iter()
                .filter_map(|&it| moves.places[it])
                .collect(),
            ..old.state.clone()
        };
        for hacker in state.hackers() {
            state[hacker].place = moves.places[old.here()].unwrap_or(START);
        }
        for was in old.roster.everyone() {
            let (Some(who), mut body) = (moves.of(was), old[was].clone()) else {
                continue;
            };
            body.place = moves.places[body.place].unwrap_or(self.bodies[who.0].place);
            body.conditions
                .retain_mut(|held| moves.all([&mut held.by, &mut held.subject]).is_some());
            state[who] = body;
            if let Some(player) = old.player(was) {
                state.players[who.0] = player.clone();
            }
        }
        state
            .coming
            .retain_mut(|it| moves.landing(&mut it.landing).is_some());
        self.take_over_turn(&mut state, old, moves);
        state
    }

    fn take_over_turn(&self, state: &mut State, old: Referee<'_>, mut moves: Moves) {
        let turns = moves.members.clone();
        let turn_from = |Who(first)| {
            let next = turns[first..].iter().flatten().next();
            next.map_or(Task::NextRound, |&it| Task::Turn(Who(it)))
        };
        let last_before = |Who(last)| turns[..=last].iter().flatten().last().map(|&it| Who(it));
        state.turn = old.turn.and_then(last_before);
        state.asked = moves.of(old.asked).unwrap_or(Who::FIRST);
        let has_left = old.turn.filter(|&who| moves.of(who).is_none());

        for member in &mut moves.members {
            member.take_if(|it| self.is_hidden(Who(*it)));
        }
        let renumbered = |mut task: Task| match task {
            Task::Turn(who) => Some(turn_from(who)),
            Task::Act(who) => Some(turns[who.0].map_or(turn_from(who), |it| Task::Act(Who(it)))),
            Task::RunRoll | Task::RerollIce(_) | Task::Tally(_) | Task::Shop(_)
                if has_left.is_some() =>
            {
                None
            }
            _ => moves.task(&mut task).map(|()| task),
        };
        let agenda: Vec<Option<Task>> = old.agenda.iter().cloned().map(renumbered).collect();
        state.paused &= matches!(agenda.last(), Some(Some(_))) && moves.of(old.asked).is_some();
        state.agenda = agenda.into_iter().flatten().collect();
        if state.agenda.is_empty() {
            state.agenda.extend(has_left.map(turn_from));
        }
    }
}

impl Referee<'_> {
    /// Whether the sender of a hack that waits for a defence can still send it, and reach the defender.
    fn can_still_land(self, hack: &Hack) -> bool {
        let traces = self.roster.pack.app(&hack.app).is_ok_and(|app| app.traces);
        let reaches = traces || self.reaches(hack.by, self[self.asked].place);
        reaches && self.can_act(hack.by) && self.is_online(hack.by)
    }
}

impl Play<'_, ()> {
    /// Draws the consequences of the game master's change.
    pub fn mend(&mut self) {
        if let Some(Task::Fire(shot)) = self.state.question()
            && !self.referee().can_still_land(&shot.hack)
        {
            self.state.agenda.pop();
            self.state.paused = false;
        }
        self.tidy();
        let is_of_a_run =
            |task: &Task| matches!(task, Task::RunRoll | Task::RerollIce(_) | Task::Tally(_));
        let runner = self.state.turn.and_then(|who| self.state.player(who));
        if runner.is_none_or(|it| it.run.is_none()) {
            self.state.paused &= !self.state.agenda.last().is_some_and(is_of_a_run);
            self.state.agenda.retain(|task| !is_of_a_run(task));
            self.tidy();
        }
        // A game that had ended goes on with the first hacker's turn.
        let is_free = self.state.turn.is_some_and(|who| self.state.is_hacker(who));
        if self.state.agenda.is_empty()
            && !is_free
            && self.state.hackers().any(|it| self.state[it].is_up())
        {
            self.do_next(Task::NextRound);
        }
    }
}

impl Moves {
    fn of(&self, who: Who) -> Option<Who> {
        self.members[who.0].map(Who)
    }

    fn all<'w>(&self, all: impl IntoIterator<Item = &'w mut Who>) -> Option<()> {
        all.into_iter()
            .try_for_each(|who| self.of(*who).map(|moved| *who = moved))
    }

    fn hacks<'h>(&self, hacks: impl IntoIterator<Item = &'h mut Hack>) -> Option<()> {
        hacks.into_iter().try_for_each(|hack| {
            hack.place = self.places[hack.place].unwrap_or(START);
            self.all(
                hack.targets
                    .iter_mut()
                    .chain([&mut hack.by, &mut hack.subject]),
            )
        })
    }

    fn cause(&self, cause: &mut Cause) -> Option<()> {
        cause.place = self.places[cause.place].unwrap_or(START);
        if self.hacks(&mut cause.about).is_none() {
            cause.about = None;
        }
        self.all([&mut cause.by, &mut cause.subject])
    }

    fn landing(&self, landing: &mut Landing) -> Option<()> {
        self.all([&mut landing.who])
            .and(self.cause(&mut landing.cause))
    }

    fn trial(&self, trial: &mut Trial) -> Option<()> {
        self.all([&mut trial.who])?;
        match &mut trial.stake {
            Stake::Activate(hack) => self.hacks([hack]),
            Stake::Resist(landing) => self.landing(landing),
            Stake::Attack(who) | Stake::Defend(who) => self.all([who]),
            _ => Some(()),
        }
    }

    fn task(&self, task: &mut Task) -> Option<()> {
        match task {
            Task::ConditionDamage(who, ..) | Task::Wound(who, _) => self.all([who]),
            Task::Test(trial) | Task::Reroll(trial, _) | Task::Settle(trial, ..) => {
                self.trial(trial)
            }
            Task::Deliver(shot) | Task::Fire(shot) => {
                self.all([&mut shot.target])?;
                self.hacks(shot.answers.iter_mut().chain([&mut shot.hack]))
            }
            Task::Spread(_, who, cause) => self.all([who]).and(self.cause(cause)),
            Task::Share(_, whom, cause) => {
                *whom = whom.iter().filter_map(|&who| self.of(who)).collect();
                whom.first().and(self.cause(cause))
            }
            Task::Land(landing) => self.landing(landing),
            Task::RandomAttack(who, hack) => self.all([who]).and(self.hacks(hack)),
            // The Backlash of a hack comes even if its target is gone.
            Task::Backlash(who, hack) | Task::Suffer(who, hack, _) => {
                if self.hacks(&mut *hack).is_none() {
                    *hack = None;
                }
                self.all([who])
            }
            _ => Some(()),
        }
    }
}
