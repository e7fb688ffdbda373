//! Going on among other characters, devices and numbers.

use coldroll_game::Edit;
use dice::Scripted;

use super::{Play, Referee};
use crate::{
    Conflict, Counter, Event, Lock, State, Who, cards::Sent, loadout::Loadout, roster::Roster,
    state::Then,
};

impl Roster {
    /// The state of an older roster as it is in this one. `changed` is its whole state, with the game
    /// master's changes made. `refitted` takes the cards that the setup now lists, and everyone else
    /// keeps theirs.
    pub fn take_over(
        &self,
        old: Referee<'_>,
        changed: State,
        refitted: Option<Who>,
        mut events: &mut dyn FnMut(Event),
    ) -> State {
        let (whole, unchanged) = (self.whole(), old.whole_state());
        let before = Referee {
            roster: old.roster.whole(),
            state: &unchanged,
        };
        let names =
            [before.roster, whole].map(|it| Vec::from_iter(it.members.iter().map(|it| it.name())));
        let places = Edit::follow(&names[0], &names[1]);
        let moved = |who: Who| places[who.index()].map(|place| Who(place as u8));
        let stays = |who: Who| self.in_scene(moved(old.roster.places[who.index()])?);
        let send = |send: &Sent| send.moved(&moved);
        let conflict = old.state.conflict.as_ref();
        let mut state = State {
            conflict: conflict.map(|it| self.reorder(it, old.roster, &stays)),
            then: old.state.then,
            queue: changed.queue.iter().filter_map(send).collect(),
            kept: changed.kept.iter().filter_map(send).collect(),
            counters: State::new(whole).counters,
            ..changed
        };
        let turn = state.turn().map(|who| self.places[who.index()]);
        let (mut loadouts, mut unsettled) = (whole.loadouts.clone(), Vec::new());
        for (was, mut counter) in before.roster.everyone().zip(changed.counters) {
            let Some(who) = moved(was) else { continue };
            let (member, loadout) = (&whole.members[who.index()], &mut loadouts[who.index()]);
            if refitted != Some(was) && !member.is_device() {
                *loadout = loadout.holding(before.loadout(was).parts().to_vec());
            }
            let shown = self.in_scene(who);
            let has_turn = shown.is_some() && turn == Some(member.turn);
            if counter.lock == Some(Lock::ThisTurn) && !has_turn {
                counter.lock = Some(Lock::NextTurn);
            }
            let numbers =
                |counter: &Counter, loadout: &Loadout| (counter.heat, loadout.capacity().total);
            let differs =
                numbers(&counter, loadout) != numbers(before.counter(was), before.loadout(was));
            let brings_dilemma = counter.choosing && old.roster.in_scene(was).is_none();
            match shown {
                Some(who) if differs || brings_dilemma => unsettled.push(who),
                None if differs => {
                    counter.choosing = counter.heat.exceeds(loadout.capacity().total)
                }
                _ => {}
            }
            if member.has_counter {
                state.counters[who.index()] = self.trimmed(counter, loadout);
            }
        }
        state.set_loadouts(loadouts, whole);
        let mut state = self.scene(state);
        let loadouts = state.refitted.clone();

        // Starting a turn may roll dice, so the next round starts with none.
        let then = state.then;
        state.then = then.map(|_| Then::Round);
        let mut play = Play {
            roster: self,
            loadouts: loadouts.as_deref().unwrap_or(&self.loadouts),
            state: &mut state,
            in_use: "",
            dice: &mut Scripted::new([]),
            events: &mut events,
        };
        for who in unsettled {
            play.counter(who).choosing = false;
            play.check_overheating(who);
        }
        play.state.sending &= play.state.holds_up_last_send();
        let went_on = play.carry_on();
        debug_assert!(went_on.is_ok());
        state.then = state.then.and(then);
        state
    }

    /// Those who are left keep their order, and newcomers go last.
    fn reorder(
        &self,
        conflict: &Conflict,
        old: &Roster,
        moved: &dyn Fn(Who) -> Option<Who>,
    ) -> Conflict {
        let stays = |&who: &Who| moved(who).filter(|who| self.order.contains(who));
        let was = conflict.order(old);
        let mut order: Vec<Who> = was.iter().filter_map(stays).collect();
        let newcomers: Vec<Who> = self
            .order
            .iter()
            .copied()
            .filter(|it| !order.contains(it))
            .collect();
        order.extend(newcomers);
        Conflict {
            round: conflict.round,
            turn: conflict.turn.as_ref().and_then(stays),
            next: was[..conflict.next.into()].iter().filter_map(stays).count() as u8,
            order,
        }
    }

    /// A counter without what its cards and the numbers no longer allow.
    fn trimmed(&self, mut counter: Counter, loadout: &Loadout) -> Counter {
        let numbers = &self.setup.numbers;
        counter.idle = counter.idle.min(numbers.cooling_minutes - 1);
        counter.actions_spent = counter.actions_spent.min(numbers.actions);
        counter.reactions_spent = counter.reactions_spent.min(numbers.reactions);
        let is_hot = !counter.heat.is_zero();
        counter
            .options
            .retain(|&it| is_hot && self.option(it).is_ok());
        counter.running.retain(|it| it.mode_in(loadout).is_some());
        for (card, gone) in &mut counter.consumed {
            *gone = loadout
                .card(*card)
                .map_or(0, |card| loadout.stock(card))
                .min(*gone);
        }
        counter
    }
}
