//! Going on among other runners, floors and ICE.

use coldroll_game::{Edit, Violations, authoring::SmallSet};
use dice::Scripted;

use super::{Play, Referee};
use crate::{
    Event, Holds, Presence, State,
    cast::{Tracked, TrackedFloor, TrackedGuard, TrackedRunner},
    roster::{HOME_SIDE, Roster, Stats},
    state::{Actor, Boxed, Flag, Site, Turn},
};

/// A step of the game master's, which rolls no dice.
type Ruling<'a, 'e> = Play<'a, Boxed, Scripted, &'e mut dyn FnMut(Event)>;

/// Where each floor and Program of one roster is in the next. Runners keep their seats.
pub(crate) struct Moves {
    pub floors: Vec<Option<usize>>,
    programs: Vec<Option<usize>>,
    runners: usize,
}

impl Moves {
    /// A copy stays the same copy while its floor or its deck has one of its card for it.
    pub fn new(
        old: Referee<'_, Boxed>,
        new: &Roster,
        floors: Vec<Option<usize>>,
        removed: Option<usize>,
    ) -> Self {
        let mut free: Vec<usize> = (0..new.programs.len()).collect();
        let mut follow = |(program, was): (usize, &Stats)| {
            let home = match was.owner() {
                None if was.class.hunts() => floors[was.home].or(floors[old.copy(program).floor()]),
                _ => Some(0),
            };
            let is_same =
                |it: &Stats| it.id == was.id && it.owner() == was.owner() && Some(it.home) == home;
            let is_heir = |it: &mut usize| removed != Some(program) && is_same(&new.programs[*it]);
            free.extract_if(.., is_heir).next()
        };
        Self {
            programs: old
                .roster
                .programs
                .iter()
                .enumerate()
                .map(&mut follow)
                .collect(),
            runners: new.members.len(),
            floors,
        }
    }

    pub fn actor(&self, actor: Actor) -> Actor {
        match (actor.as_runner(), actor.as_program()) {
            (Some(runner), _) if runner >= self.runners => Actor::NOBODY,
            (_, Some(program)) => self.programs[program].map_or(Actor::NOBODY, Actor::program),
            _ => actor,
        }
    }

    /// Whoever stood on a floor that is gone stands on the nearest above it.
    fn floor(&self, floor: usize, old: &Roster) -> usize {
        old.map
            .path_up(floor)
            .find_map(|it| self.floors[it])
            .unwrap_or(0)
    }
}

impl Roster {
    /// The state of an older roster as it is in this one, with what the game master has set.
    pub fn take_over(
        &self,
        old: Referee<'_, Boxed>,
        moves: &Moves,
        tracked: Option<Tracked>,
        edit: &Edit,
        mut events: &mut dyn FnMut(Event),
    ) -> Result<State, Violations> {
        let (mut left, dice) = (old.state.clone(), &mut Scripted::new([]));
        let mut untold: &mut dyn FnMut(Event) = &mut drop;
        Play {
            roster: old.roster,
            state: &mut left,
            dice,
            events: &mut untold,
        }
        .dismiss(moves);

        let mut state = self.carried(
            Referee {
                state: &left,
                ..old
            },
            moves,
        );
        let mut play = Play {
            roster: self,
            state: &mut state,
            dice,
            events: &mut events,
        };
        match tracked {
            Some(Tracked::Runner(runner, tracked)) => play.set_runner(runner, tracked, edit)?,
            Some(Tracked::Floor(floor, tracked)) => play.set_floor(floor, tracked, edit)?,
            Some(Tracked::Guard(program, tracked)) => play.set_guard(program, tracked)?,
            None => {}
        }
        for demon in self
            .demons
            .clone()
            .filter(|&it| !moves.programs.contains(&Some(it)))
        {
            play.wake(demon);
        }
        play.mend();
        Ok(state)
    }

    fn carried(&self, old: Referee<'_, Boxed>, moves: &Moves) -> State {
        let mut state = State::<Boxed>::new(self);
        let runners = old.runners().take(self.members.len());
        for runner in runners.clone() {
            let (member, mut body, mut progress) = (
                &self.members[runner],
                old.body(runner),
                old.progress(runner),
            );
            body.floor = moves.floor(body.floor.into(), old.roster) as u8 * u8::from(body.is_in());
            body.hp = body.hp.min(member.max_hp);
            body.slowed = body.slowed.min(member.actions - 1);
            progress.virus = progress.virus.min(self.setup.virus_actions - 1);
            let met = std::mem::take(&mut progress.met);
            for ice in old.roster.hunters.iter().filter(|&&it| met.contains(it)) {
                moves.programs[*ice]
                    .into_iter()
                    .for_each(|it| progress.met.insert(it));
            }
            (state.bodies[runner], state.progress[runner]) = (body, progress);
        }
        for (was, &program) in moves.programs.iter().enumerate() {
            let (Some(program), mut copy) = (program, old.copy(was)) else {
                continue;
            };
            let stands = self.programs[program].class.hunts()
                && (copy.is(Flag::Active) || self.programs[program].owner().is_none());
            copy.set_floor(if stands {
                moves.floor(copy.floor(), old.roster)
            } else {
                0
            });
            copy.set_target(moves.actor(copy.target()));
            state.copies[program] = copy;
        }
        for (was, &floor) in moves.floors.iter().enumerate() {
            let (Some(floor), site) = (floor, old.site(was)) else {
                continue;
            };
            let (before, now) = (&old.roster.map.levels[was], &self.map.levels[floor]);
            let mut kept = self.fresh_site(floor);
            if before.floor.holds == now.floor.holds {
                let holder = moves.actor(site.holder);
                let is_unchallenged = !holder.is_someone() || site.held_at == before.dv;
                kept = Site {
                    seen: kept.seen,
                    identified: kept.identified,
                    copied: SmallSet::default(),
                    holder,
                    held_at: if is_unchallenged {
                        now.dv
                    } else {
                        site.held_at
                    },
                    ..site
                };
            }
            kept.virus = site
                .virus
                .filter(|&(_, by)| usize::from(by) < self.members.len());
            // What a side knows goes with each of its runners.
            for runner in runners.clone() {
                let (side, is_same) = (
                    self.members[runner].side,
                    before.floor.holds == now.floor.holds,
                );
                if site.seen.contains(old.side(runner)) {
                    kept.seen.insert(side);
                }
                if is_same && site.identified.contains(old.side(runner)) {
                    kept.identified.insert(side);
                }
                if is_same && site.copied.contains(runner) {
                    kept.copied.insert(runner);
                }
            }
            state.sites[floor] = kept;
        }

        // Those who are left keep their order, and a new runner goes last.
        let (turn, moved) = (old.state.turn, |it| {
            Some(moves.actor(it)).filter(|it| it.is_someone())
        });
        let newcomers = (runners.len()..self.members.len()).map(Actor::runner);
        let mut order = old.order().filter_map(moved).chain(newcomers);
        state
            .order
            .fill_with(|| order.next().unwrap_or(Actor::NOBODY));
        state.turn = moved(turn.acting).map_or(Turn::BETWEEN, |acting| Turn { acting, ..turn });
        state.turn.next = old.order().take(turn.next.into()).filter_map(moved).count() as u8;
        if let Some(runner) = state.turn.acting.as_runner() {
            state.turn.actions = turn.actions.min(self.members[runner].actions);
        }
        state
    }
}

impl Ruling<'_, '_> {
    /// Takes out of play whatever the next roster lacks.
    fn dismiss(&mut self, moves: &Moves) {
        for (program, _) in moves
            .programs
            .iter()
            .enumerate()
            .filter(|it| it.1.is_none())
        {
            self.stop(program);
        }
        for runner in moves.runners..self.roster.members.len() {
            self.send_out(runner, Presence::Gone);
        }
    }

    fn send_out(&mut self, runner: usize, presence: Presence) {
        if self.body(runner).is_in() {
            self.withdraw(runner, presence);
        }
        self.body(runner).presence = presence;
    }

    fn set_runner(
        &mut self,
        runner: usize,
        to: TrackedRunner,
        edit: &Edit,
    ) -> Result<(), Violations> {
        let (was, most) = (*self.body(runner), self.roster.members[runner].max_hp);
        let hp = if edit.sets(&["hp"]) { to.hp } else { was.hp };
        Violations::gather(|broken| broken.range("hp", hp, 0..=most))?;
        let presence = match to.presence {
            presence if edit.sets(&["presence"]) || edit.is_removal() => presence,
            _ if hp == 0 => Presence::Flatlined,
            _ if edit.sets(&["floor"]) && to.floor.is_some() => Presence::JackedIn,
            Presence::Flatlined => Presence::Outside,
            presence => presence,
        };
        self.body(runner).hp = if presence == Presence::Flatlined {
            0
        } else {
            hp.max(1)
        };
        if presence != Presence::JackedIn {
            self.send_out(runner, presence);
        } else if !was.is_in() {
            self.progress(runner).wait = 0;
            self.jack_in(runner);
        }
        if let (Some(floor), true) = (to.floor, edit.sets(&["floor"])) {
            self.body(runner).floor = self.roster.floor_called("floor", floor)? as u8;
        }
        if edit.sets(&["burning", "held", "slowed"]) {
            let body = self.body(runner);
            (body.burning, body.held, body.slowed) = (to.burning, to.held, to.slowed);
        }
        if edit.is_removal() {
            self.state
                .sites
                .iter_mut()
                .for_each(|site| site.copied.remove(runner));
        }
        Ok(())
    }

    /// NC-38: the game master shows a floor to every side, or has them forget it and all below it.
    fn set_floor(&mut self, floor: usize, to: TrackedFloor, edit: &Edit) -> Result<(), Violations> {
        let (roster, mut everyone, mut home) =
            (self.roster, SmallSet::default(), SmallSet::default());
        home.insert(HOME_SIDE);
        everyone.insert(HOME_SIDE);
        roster
            .members
            .iter()
            .for_each(|member| everyone.insert(member.side));
        if edit.sets(&["hidden"]) && to.hidden {
            let is_below = |&other: &usize| roster.map.path_up(other).any(|it| it == floor);
            for other in (0..roster.map.levels.len()).filter(is_below) {
                self.site(other).seen = home;
            }
        } else if edit.sets(&["hidden"]) {
            self.site(floor).seen = everyone;
        }
        if edit.sets(&["secrets"]) {
            self.site(floor).identified = if to.secrets.is_empty() {
                everyone
            } else {
                home
            };
        }
        if edit.sets(&["closed"]) {
            let is_password = roster.map.levels[floor].floor.holds == Holds::Password;
            Violations::gather(|broken| {
                broken.require(is_password, "closed", "only a Password is")
            })?;
            self.site(floor).open = !to.closed;
        }
        Ok(())
    }

    fn set_guard(&mut self, program: usize, to: TrackedGuard) -> Result<(), Violations> {
        let (stats, was) = (&self.roster.programs[program], *self.copy(program));
        Violations::gather(|broken| broken.range("rez", to.rez, 0..=stats.rez))?;
        let floor = self.roster.floor_called("floor", to.floor)?;
        if to.rez == 0 || floor != was.floor() {
            self.stop(program);
        }
        let is_stopped = !self.copy(program).works();
        let copy = self.copy(program);
        copy.set_floor(floor);
        copy.set(Flag::Taken, to.taken);
        if to.rez > 0 {
            copy.set(Flag::Destroyed, false);
            copy.run(to.rez);
        }
        match (to.rez > 0 && is_stopped, stats.class.hunts()) {
            (true, true) => copy.set_target(Actor::WAITING),
            (true, false) => self.wake(program),
            (false, _) => {}
        }
        Ok(())
    }

    /// A Demon that comes into play detects the intruders who are there.
    fn wake(&mut self, demon: usize) {
        let intruder = self.referee().intruders().next();
        if let Some(runner) = intruder {
            self.detect(demon, Some(runner as u8));
        }
    }

    /// Draws the consequences: who sees what, where ICE goes, and whose turn it is.
    fn mend(&mut self) {
        let roster = self.roster;
        for (runner, member) in roster.members.iter().enumerate() {
            let body = *self.body(runner);
            for floor in 0..roster.map.levels.len() {
                let stands = body.is_in() && usize::from(body.floor) == floor;
                if stands || self.site(floor).seen.contains(member.side) {
                    roster
                        .map
                        .path_up(floor)
                        .for_each(|it| self.site(it).seen.insert(member.side));
                }
            }
        }
        self.pursue();
        for &ice in &roster.hunters {
            let target = self.copy(ice).target();
            if target.is_someone() && !self.referee().reaches(Actor::program(ice), target) {
                self.lose_target(ice);
            }
        }
        self.sort_copies();
        self.settle();
    }
}
