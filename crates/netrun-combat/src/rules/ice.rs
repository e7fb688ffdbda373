//! ICE: meeting, attacking, following and waiting.

use coldroll_game::{
    Seat,
    authoring::{Rolled, require},
};
use dice::Roller;

use super::{Play, Referee};
use crate::{
    Action, Check, Class, Event, Illegal, Who,
    illegal::Ruling,
    state::{Actor, Flag, Storage},
};

impl<S: Storage> Referee<'_, S> {
    /// NC-19, NC-20: a runner lays their own ICE in wait only outside combat. In combat they set it
    /// on a target that it can attack.
    pub(super) fn may_let_loose(self, me: Actor, class: Class, target: Option<Who>) -> Ruling {
        let Some(target) = target else {
            return require(self.foes(me).next().is_none(), Illegal::InCombat);
        };
        // Anti-program ICE that is set on a runner hunts their Programs (NC-17).
        let prey = self.target(me, target)?;
        let on_ice = class == Class::AntiProgram && self.roster.is_ice(prey);
        require(on_ice || prey.as_runner().is_some(), Illegal::WrongPrey)
    }

    /// NC-22: the game master may take over any ICE or Demon, and hand it back. They also raise the
    /// alarm, call a late runner in, and say that one is out of range.
    pub(super) fn may_rule(self, action: &Action) -> Ruling {
        let seated = |index: u8| self.roster.seated(Seat::Player(index));
        let changes = match *action {
            Action::TakeOver { ice } | Action::HandBack { ice } => {
                let ice = self.roster.actor(ice).filter(|&it| self.roster.is_ice(it));
                let taken = self
                    .copy(ice.ok_or(Illegal::NotIce)?.index())
                    .is(Flag::Taken);
                taken == matches!(action, Action::HandBack { .. })
            }
            Action::Disconnect { runner } => {
                let inside = seated(runner).is_some_and(|runner| self.body(runner).is_in());
                return require(inside, Illegal::NotJackedIn);
            }
            Action::CallIn { runner } => seated(runner).is_some_and(|r| self.progress(r).wait > 0),
            _ => self.roster.demons.clone().any(|it| self.is_dormant(it)),
        };
        require(changes, Illegal::NothingToChange)
    }

    /// The first waiting ICE that has a target on its floor, with that target.
    #[inline(always)]
    pub fn meeting(self) -> Option<(usize, Actor)> {
        for &ice in &self.roster.hunters {
            if self.copy(ice).target() == Actor::WAITING
                && let Some(prey) = self.prey(ice)
            {
                return Some((ice, prey));
            }
        }
        None
    }

    /// NC-19: waiting ICE takes the first target on its floor that it can attack.
    #[cold]
    fn prey(self, ice: usize) -> Option<Actor> {
        let (stats, me) = (&self.roster.programs[ice], Actor::program(ice));
        let runners = self.runners().map(Actor::runner);
        let mut runners = runners.filter(|&runner| self.reaches(me, runner));
        if stats.class != Class::AntiProgram || stats.owner().is_none() {
            return runners.next();
        }
        self.foes(me).find(|foe| {
            foe.as_runner()
                .is_none_or(|r| self.working(r).next().is_some())
        })
    }
}

impl<S: Storage, R: Roller + ?Sized, E: FnMut(Event)> Play<'_, S, R, E> {
    /// NC-20: a runner's ICE that is set on a target starts a meeting, with a Speed check if the
    /// reading `own_ice_speed_check` is on. With no target it is laid in wait.
    pub(super) fn let_loose(
        &mut self,
        runner: usize,
        ice: usize,
        target: Option<Actor>,
    ) -> Rolled<R> {
        let (floor, rez) = (self.referee().floor(runner), self.roster.programs[ice].rez);
        self.copy(ice).run(rez);
        self.copy(ice).set_floor(floor);
        match target {
            Some(target) => self.meet(ice, target, self.roster.rules.own_ice_speed_check)?,
            None => self.wait(ice, runner),
        }
        Ok(())
    }

    /// NC-18: ICE that was slid from waits where it is, and coming back is a new meeting.
    pub(super) fn wait(&mut self, ice: usize, runner: usize) {
        self.dequeue(ice);
        self.copy(ice).set_target(Actor::WAITING);
        let (ice, runner) = (self.roster.programs[ice].who, runner as u8);
        self.emit(Event::Waits { ice, runner });
    }

    /// NC-13: on a meeting the ICE rolls Speed + d10 against the runner's Speed check, and its effect
    /// lands at once if it is higher. Nothing outruns a Demon (NC-28).
    pub(super) fn meet(&mut self, ice: usize, prey: Actor, speed_check: bool) -> Rolled<R> {
        let stats = &self.roster.programs[ice];
        self.copy(ice).set_target(prey);
        self.put_on_top(ice);
        if !S::DUEL
            && let Some(runner) = prey.as_runner()
        {
            self.progress(runner).met.insert(ice);
        }
        self.emit(Event::Met {
            ice: stats.who,
            target: self.who(prey),
        });
        let referee = self.referee();
        let theirs = match prey.as_runner() {
            _ if !speed_check || referee.is_demon(prey) => return Ok(()),
            Some(runner) => referee.score(runner, Check::Speed),
            None => referee.stat(self.roster.programs[prey.index()].speed),
        };
        let mine = (Actor::program(ice), referee.stat(stats.speed));
        if self.oppose(Check::Speed, mine, (prey, theirs))? {
            self.land_effect(ice, prey)?;
        }
        Ok(())
    }

    /// NC-16: anti-program ICE never attacks a runner, but a random one of their active Programs if
    /// they have any. Other ICE attacks its target.
    fn victim(&mut self, ice: usize, prey: Actor) -> Rolled<R, Option<Actor>> {
        let (Class::AntiProgram, Some(runner)) =
            (self.roster.programs[ice].class, prey.as_runner())
        else {
            return Ok(Some(prey));
        };
        let program = self.random_program(Actor::program(ice), runner, |_, copy| copy.works())?;
        Ok(program.map(Actor::program))
    }

    /// Lands the ICE's effect with no roll to hit.
    pub(super) fn land_effect(&mut self, ice: usize, prey: Actor) -> Rolled<R> {
        let (me, blow) = (Actor::program(ice), &self.roster.programs[ice].blow);
        let victim = self.victim(ice, prey)?;
        victim.map_or(Ok(()), |victim| self.hit(me, blow, victim))
    }

    /// NC-22: ICE and Demons play themselves, unless the game master has taken them over.
    pub(super) fn proceed(&mut self) -> Rolled<R> {
        let me = self.state.turn.acting;
        match me.as_program() {
            Some(demon) if !S::DUEL && self.referee().is_demon(me) => self.obey_orders(demon),
            Some(ice) => self.attack(ice),
            None => Ok(()),
        }
    }

    pub(super) fn take_over(&mut self, ice: Who, taken: bool) {
        let program = self.roster.program(ice).unwrap_or(0);
        self.copy(program).set(Flag::Taken, taken);
        self.emit(Event::TakenOver { ice, taken });
    }

    /// NC-15: on each of its turns ICE rolls Attack + d10 against its victim's defence, and its
    /// effect lands if it is higher.
    fn attack(&mut self, ice: usize) -> Rolled<R> {
        self.state.turn.actions = 0;
        let (me, stats) = (Actor::program(ice), &self.roster.programs[ice]);
        let (prey, score) = (self.copy(ice).target(), self.referee().stat(stats.attack));
        if let Some(victim) = self.victim(ice, prey)?
            && self.strike(me, Check::Attack, score, victim)?
        {
            self.hit(me, &stats.blow, victim)?;
        }
        Ok(())
    }

    /// NC-17: ICE follows its target to any floor, and so does any ICE that is after that one.
    pub(super) fn pursue(&mut self) {
        let left_behind = |referee: Referee<S>| {
            referee.roster.hunters.iter().find_map(|&ice| {
                let (target, here) = (referee.copy(ice).target(), referee.copy(ice).floor());
                let floor = referee.floor_of(target)?;
                (floor != here).then_some((ice, target, floor))
            })
        };
        while let Some((ice, target, floor)) = left_behind(self.referee()) {
            self.copy(ice).set_floor(floor);
            let (ice, target) = (self.roster.programs[ice].who, self.who(target));
            self.emit(Event::Followed { ice, target });
        }
    }

    /// The architecture's ICE waits for another target, but a runner's must be activated again (NC-21).
    pub(super) fn lose_target(&mut self, ice: usize) {
        let owned = self.roster.programs[ice].owner().is_some();
        self.dequeue(ice);
        let next = if owned { Actor::NOBODY } else { Actor::WAITING };
        self.copy(ice).set_target(next);
    }

    /// Lets go of someone who is no longer there. Their nodes are free.
    pub(super) fn release(&mut self, gone: Actor) {
        for &ice in &self.roster.hunters {
            if self.copy(ice).target() == gone {
                self.lose_target(ice);
            }
        }
        for &node in &self.roster.map.nodes {
            let dv = self.roster.map.levels[node].dv;
            let site = self.site(node);
            if site.holder == gone {
                (site.holder, site.held_at) = (Actor::NOBODY, dv);
            }
        }
    }
}
