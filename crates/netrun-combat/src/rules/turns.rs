//! Initiative, turns, entering and leaving, and how a game ends.

use coldroll_game::{
    Ending, Seat, Status,
    authoring::{Rolled, SmallSet, require},
};
use dice::{Roll, Roller, Sides};

use super::{Play, Referee};
use crate::{
    Class, Event, Illegal, Presence, Runner, State,
    action::Cost,
    illegal::Ruling,
    roster::{HOME_SIDE, Roster},
    state::{
        Actor, Body, CopyState, Flag, List, MOST_RUNNERS, Phase, Progress, Site, Storage, Turn,
    },
};

/// A runner of the first side got out alive with the bottom File.
pub const GOT_FILE: Ending = Ending::new("got-file");
/// The first side left without it, and all of them lived.
pub const RETREATED: Ending = Ending::new("retreated");
/// The first side failed, and one of its runners is at 0 HP.
pub const FLATLINED: Ending = Ending::new("flatlined");
/// The ICE of a duel is at 0 REZ.
pub const WON: Ending = Ending::new("won");
/// The ICE of a duel forced the runner out.
pub const EJECTED: Ending = Ending::new("ejected");

impl Runner {
    /// NC-03: a turn has 2, 3, 4 or 5 NET actions, at Interface 1–3, 4–6, 7–9 or 10.
    pub fn net_actions(&self) -> u8 {
        2 + self.interface.saturating_sub(1) / 3
    }
}

impl Roster {
    /// NC-26: the first Demon starts in control of every node. This is a floor before anyone jacks in.
    pub fn fresh_site(&self, floor: usize) -> Site {
        let held = !self.demons.is_empty() && self.map.nodes.contains(&floor);
        let mut home = SmallSet::default();
        home.insert(HOME_SIDE);
        Site {
            seen: home,
            identified: home,
            copied: SmallSet::default(),
            open: false,
            holder: if held {
                Actor::program(self.demons.start)
            } else {
                Actor::NOBODY
            },
            held_at: self.map.levels[floor].dv,
            operated: false,
            virus: None,
        }
    }

    /// A copy as it is before anyone jacks in, which the game master may have taken over.
    fn fresh_copy(&self, program: usize, taken: bool) -> CopyState {
        let (stats, mut copy) = (&self.programs[program], CopyState::IDLE);
        copy.set(Flag::Taken, taken && stats.class.is_ice());
        if stats.owner().is_none() {
            copy.run(stats.rez);
            copy.set_floor(stats.home);
            if stats.class != Class::Demon {
                copy.set_target(Actor::WAITING);
            }
        }
        copy
    }
}

impl<'a, S: Storage> Referee<'a, S> {
    /// NC-03: a turn has its NET actions, or else one action in the flesh. Moving is free.
    pub(super) fn may_spend(self, cost: Cost) -> Ruling {
        match cost {
            Cost::Net => require(self.state.turn.actions > 0, Illegal::NoActions),
            Cost::Flesh => require(self.state.turn.fresh, Illegal::TurnBegun),
            Cost::Free | Cost::GameMaster => Ok(()),
        }
    }

    /// Initiative, from the top.
    pub fn order(self) -> impl Iterator<Item = Actor> + 'a {
        let order = self.state.order.as_ref().iter().copied();
        order.take_while(|actor| actor.is_someone())
    }

    pub fn status(self) -> Status {
        let turn = self.state.turn;
        match turn.phase {
            Phase::Choice => Status::Turn(match turn.acting.as_runner() {
                Some(runner) => Seat::Player(runner as u8),
                None => Seat::GameMaster,
            }),
            Phase::Meeting | Phase::Automatic => Status::Automatic,
            Phase::Won => Status::Over(if S::DUEL { WON } else { GOT_FILE }),
            Phase::Flatlined => Status::Over(FLATLINED),
            Phase::Withdrawn => Status::Over(if S::DUEL { EJECTED } else { RETREATED }),
        }
    }

    /// How the game has ended, if it has.
    pub fn outcome(self) -> Option<Phase> {
        if S::DUEL {
            return match self.body(0).presence {
                _ if !self.copy(0).works() => Some(Phase::Won),
                Presence::JackedIn => None,
                Presence::Flatlined => Some(Phase::Flatlined),
                _ => Some(Phase::Withdrawn),
            };
        }
        let goes_on = |runner| !self.body(runner).is_done() && self.side(runner) != HOME_SIDE;
        if self.runners().any(goes_on) {
            return None;
        }
        let ours = || self.runners().filter(|&r| self.side(r) == self.side(0));
        let is = |runner, presence| self.body(runner).presence == presence;
        let won = ours().any(|r| is(r, Presence::Gone) && self.has_prize(r));
        let fell = ours().any(|r| is(r, Presence::Flatlined));
        Some(match (won, fell) {
            (true, _) => Phase::Won,
            (_, true) => Phase::Flatlined,
            _ => Phase::Withdrawn,
        })
    }

    /// What the phase is, once there is someone to act and the game is not over.
    pub fn phase_of_turn(self) -> Phase {
        match self.state.turn.acting.as_program() {
            Some(ice) if !self.copy(ice).is(Flag::Taken) => Phase::Automatic,
            _ => Phase::Choice,
        }
    }
}

impl<S: Storage> State<S> {
    /// The state before initiative is rolled.
    pub(crate) fn new(roster: &Roster) -> Self {
        let bodies = roster.members.iter().map(|member| Body {
            hp: member.runner.hp,
            presence: if S::DUEL {
                Presence::JackedIn
            } else {
                Presence::Outside
            },
            ..Body::default()
        });
        let progress = roster.members.iter().map(|member| Progress {
            wait: member.runner.joins_in_round - 1,
            has_access: roster.architecture.access_dv.is_none() || member.side == HOME_SIDE,
            ..Progress::default()
        });
        let taken = roster.setup.game_master_plays_ice;
        let copies = (0..roster.programs.len()).map(|program| roster.fresh_copy(program, taken));
        let sites = (0..roster.map.levels.len()).map(|floor| roster.fresh_site(floor));
        let ice = std::iter::repeat_n(Actor::NOBODY, roster.hunters.len() + roster.demons.len());
        let order = (0..roster.members.len()).map(Actor::runner).chain(ice);
        Self {
            bodies: List::of(bodies, Body::default()),
            progress: List::of(progress, Progress::default()),
            copies: List::of(copies, CopyState::IDLE),
            sites: List::of(sites, roster.fresh_site(0)),
            order: List::of(order, Actor::NOBODY),
            turn: Turn::BETWEEN,
        }
    }
}

impl<S: Storage, R: Roller + ?Sized, E: FnMut(Event)> Play<'_, S, R, E> {
    /// NC-03: initiative is REF + d10. A tie goes to the higher REF, and then to the earlier seat.
    pub fn start(&mut self) -> Rolled<R> {
        let members = &self.roster.members;
        if members.len() > 1 {
            let mut ranks = [(0, 0); MOST_RUNNERS];
            for (runner, member) in (0..).zip(members) {
                let (me, reflexes) = (usize::from(runner), member.runner.reflexes);
                let label = self.label("initiative", Actor::runner(me));
                let total = reflexes + Sides::D10.roll_for(label, self.dice)? as u8;
                ranks[me] = (total, reflexes);
                self.emit(Event::Initiative { runner, total });
            }
            let rank = |it: &Actor| (std::cmp::Reverse(it.as_runner().map(|r| ranks[r])), it.0);
            self.state.order.as_mut()[..members.len()].sort_unstable_by_key(rank);
        }
        self.emit(Event::RoundBegan);
        self.next_turn();
        self.settle();
        Ok(())
    }

    pub(super) fn spend(&mut self, cost: Cost) {
        let turn = &mut self.state.turn;
        match cost {
            Cost::Net => (turn.actions, turn.fresh) = (turn.actions - 1, false),
            Cost::Flesh => (turn.actions, turn.fresh) = (0, false),
            Cost::Free | Cost::GameMaster => {}
        }
    }

    /// Goes on to the next thing that needs a choice or a die.
    pub(super) fn settle(&mut self) {
        self.state.turn.phase = loop {
            let (referee, turn) = (self.referee(), self.state.turn);
            if let Some(ending) = referee.outcome() {
                self.clear_turn();
                self.state.turn.next = 0;
                break ending;
            }
            if referee.meeting().is_some() {
                break Phase::Meeting;
            }
            // A runner who can still move for free ends their own turn.
            let finished = match turn.acting.as_runner() {
                Some(runner) if !S::DUEL => referee.body(runner).is_done(),
                _ => turn.actions == 0,
            };
            match (turn.acting.is_someone(), finished) {
                (false, _) => self.next_turn(),
                (true, true) => self.end_turn(),
                (true, false) => break referee.phase_of_turn(),
            }
        };
    }

    fn clear_turn(&mut self) {
        if let Some(runner) = self.state.turn.acting.as_runner() {
            for program in self.roster.members[runner].deck.clone() {
                self.copy(program).set(Flag::Used, false);
            }
        }
        self.sort_copies();
        if !S::DUEL {
            for &node in &self.roster.map.nodes {
                self.site(node).operated = false;
            }
        }
        let next = self.state.turn.next;
        self.state.turn = Turn::BETWEEN;
        self.state.turn.next = next;
    }

    pub(super) fn end_turn(&mut self) {
        let acting = self.state.turn.acting;
        self.clear_turn();
        if let Some(runner) = acting.as_runner() {
            let body = self.body(runner);
            body.held = body.held.saturating_sub(1);
            let fire = body.burning.into();
            if fire > 0 {
                self.wound(runner, acting, fire, 0);
            }
        }
    }

    fn next_turn(&mut self) {
        let (acting, actions) = loop {
            let order = self.state.order.as_ref();
            let next = order.get(usize::from(self.state.turn.next)).copied();
            let Some(actor) = next.filter(|actor| actor.is_someone()) else {
                self.state.turn.next = 0;
                for progress in self.state.progress.as_mut() {
                    progress.wait = progress.wait.saturating_sub(1);
                }
                self.emit(Event::RoundBegan);
                continue;
            };
            self.state.turn.next += 1;
            let Some(runner) = actor.as_runner() else {
                break (actor, self.roster.programs[usize::from(actor.0)].actions);
            };
            if !self.body(runner).is_done() && self.referee().progress(runner).wait == 0 {
                let lost = std::mem::take(&mut self.body(runner).slowed);
                let actions = self.roster.members[runner].actions - lost;
                let runner = runner as u8;
                self.emit(Event::TurnBegan { runner, actions });
                break (actor, actions);
            }
        };
        let turn = &mut self.state.turn;
        (turn.acting, turn.actions, turn.fresh) = (acting, actions, true);
    }

    /// NC-14: ICE that meets a target goes to the top of initiative. The turn under way is finished
    /// first, so it acts in the next round.
    pub(super) fn put_on_top(&mut self, ice: usize) {
        self.dequeue(ice);
        let order = self.state.order.as_mut();
        order.rotate_right(1);
        order[0] = Actor::program(ice);
        self.state.turn.next += 1;
    }

    pub(super) fn dequeue(&mut self, ice: usize) {
        let (order, turn) = (self.state.order.as_mut(), &mut self.state.turn);
        let Some(place) = order.iter().position(|&actor| actor == Actor::program(ice)) else {
            return;
        };
        order[place] = Actor::NOBODY;
        order[place..].rotate_left(1);
        turn.next -= u8::from(place < usize::from(turn.next));
        if turn.acting == Actor::program(ice) {
            turn.actions = 0;
        }
    }

    /// NC-05: a runner jacks in at the top floor, where the Demons detect an intruder at once.
    pub(super) fn jack_in(&mut self, me: usize) {
        let (runner, side) = (me as u8, self.referee().side(me));
        self.body(me).presence = Presence::JackedIn;
        self.progress(me).has_entered = true;
        self.site(0).seen.insert(side);
        self.emit(Event::JackedIn { runner });
        if side != HOME_SIDE {
            for demon in self.roster.demons.clone() {
                self.detect(demon, Some(runner));
            }
        }
    }

    pub(super) fn walk_away(&mut self, me: usize) {
        self.body(me).presence = Presence::Gone;
        let (runner, with_file) = (me as u8, false);
        self.emit(Event::Gone { runner, with_file });
    }

    /// NC-05: an exit without jacking out applies the effect of every enemy ICE that was met and is
    /// still active. The ICE that forces one has struck already, and does not strike again.
    pub(super) fn exit_unsafely(&mut self, runner: usize, forced_by: Actor) -> Rolled<R> {
        for &ice in &self.roster.hunters {
            let referee = self.referee();
            let met = referee.progress(runner).met.contains(ice) && referee.copy(ice).works();
            if met && Actor::program(ice) != forced_by && referee.body(runner).is_in() {
                let stats = &self.roster.programs[ice];
                match stats.class {
                    Class::AntiProgram => self.land_effect(ice, Actor::runner(runner))?,
                    _ => _ = self.afflict(Actor::program(ice), &stats.blow, runner)?,
                }
            }
        }
        if self.body(runner).is_in() {
            self.leave(runner, false);
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, me: usize, safely: bool) {
        let (runner, with_file) = (me as u8, self.referee().has_prize(me));
        self.emit(Event::Left { runner, safely });
        if with_file {
            self.emit(Event::Gone { runner, with_file });
            self.withdraw(me, Presence::Gone);
        } else {
            self.withdraw(me, Presence::Outside);
        }
    }

    /// NC-05: leaving deactivates every Program. When the last runner leaves, the architecture
    /// resets.
    pub(super) fn withdraw(&mut self, runner: usize, presence: Presence) {
        let (me, hp) = (Actor::runner(runner), self.body(runner).hp);
        *self.body(runner) = Body {
            hp,
            presence,
            ..Body::default()
        };
        for program in self.roster.members[runner].deck.clone() {
            self.switch_off(program);
            self.copy(program).set(Flag::Spent, false);
        }
        self.sort_copies();
        self.release(me);
        for &marker in &self.roster.markers {
            if self.copy(marker).mark() == Some(runner) {
                self.copy(marker).set_mark(None);
            }
        }
        self.forget_run(runner);
        let referee = self.referee();
        if referee.outcome().is_none() && referee.runners().all(|r| !referee.body(r).is_in()) {
            self.reset();
            let runner = runner as u8;
            self.emit(Event::Reset { runner });
        }
    }

    /// Forgets the ICE that the runner has met, and any Virus half written. A duel keeps neither.
    fn forget_run(&mut self, runner: usize) {
        if !S::DUEL {
            let progress = self.progress(runner);
            (progress.met, progress.virus) = Default::default();
        }
    }

    /// NC-05: once nobody is inside, the ICE, Demons, Passwords and nodes are as they began. Viruses
    /// stay, and so does what the runners know and have copied.
    fn reset(&mut self) {
        for program in 0..self.roster.demons.end {
            self.dequeue(program);
            let taken = self.copy(program).is(Flag::Taken);
            *self.copy(program) = self.roster.fresh_copy(program, taken);
        }
        for floor in 0..self.roster.map.levels.len() {
            let (fresh, site) = (self.roster.fresh_site(floor), self.site(floor));
            (site.open, site.operated) = (false, false);
            (site.holder, site.held_at) = (fresh.holder, fresh.held_at);
        }
    }
}
