//! What waits out of the scene, untouched, while its owner is hidden.
//!
//! The rules never see it. The game master's changes are made to the state of the
//! [whole](Roster::whole) roster, which is then parted into the scene and this.

use std::sync::Arc;

use crate::{Counter, State, Who, cards::Sent, loadout::Loadout, roster::Roster, rules::Referee};

/// All that belongs to those who are hidden. Its Sends name places in the whole roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hidden {
    /// One for each who is hidden, in the order of the setup.
    pub members: Vec<(Loadout, Counter)>,
    /// The queued Sends from, through or at one of them. One that is only aimed at them goes on in
    /// the scene, and is here for its target.
    pub queue: Vec<Sent>,
    /// The same for captures and maintained Scripts.
    pub kept: Vec<Sent>,
    /// The Send that opened the Dilemma of one of them.
    pub sending: Option<u32>,
    /// The round in which they used their cards.
    pub round: u32,
}

impl Sent {
    /// The same Send among other places, unless its sender or its device has none.
    pub(crate) fn moved(&self, moved: &dyn Fn(Who) -> Option<Who>) -> Option<Self> {
        Some(Self {
            who: moved(self.who)?,
            via: self.via.map_or(Some(None), |via| moved(via).map(Some))?,
            target: self.target.and_then(moved),
            ..*self
        })
    }
}

impl Referee<'_> {
    /// The state of the whole roster, but for the conflict.
    pub fn whole_state(self) -> State {
        let (roster, whole) = (self.roster, self.roster.whole());
        let hidden = self.state.hidden.as_deref().cloned().unwrap_or_default();
        let (mut counters, mut loadouts) = (State::new(whole).counters, whole.loadouts.clone());
        for (who, (loadout, mut counter)) in roster.hidden().zip(hidden.members) {
            if hidden.round != self.state.round() {
                counter.used.clear();
            }
            (loadouts[who.index()], counters[who.index()]) = (loadout, counter);
        }
        for (who, place) in roster.everyone().zip(&roster.places) {
            loadouts[place.index()] = self.loadout(who).clone();
            counters[place.index()] = self.counter(who).clone();
        }
        let mut state = State {
            counters,
            queue: roster.join_sends(&self.state.queue, &hidden.queue),
            kept: roster.join_sends(&self.state.kept, &hidden.kept),
            tickets: self.state.tickets,
            sending: self.state.sending || hidden.sending == Some(self.state.tickets),
            ..State::default()
        };
        state.set_loadouts(loadouts, whole);
        state
    }
}

impl Roster {
    /// The place in the scene of one of the whole roster, unless they are hidden.
    pub fn in_scene(&self, place: Who) -> Option<Who> {
        self.everyone().find(|it| self.places[it.index()] == place)
    }

    /// The places in the whole roster of those who are hidden.
    pub fn hidden(&self) -> impl Iterator<Item = Who> {
        let everyone = self.whole().everyone();
        everyone.filter(|it| !self.places.contains(it))
    }

    fn join_sends(&self, in_scene: &[Sent], hidden: &[Sent]) -> Vec<Sent> {
        let widened = |it: &Sent| it.moved(&|who| Some(self.places[who.index()]));
        let mut sends: Vec<Sent> = in_scene.iter().filter_map(widened).collect();
        for send in hidden {
            if let Some(going) = sends.iter_mut().find(|it| it.ticket == send.ticket) {
                going.target = send.target;
            } else if send.moved(&|who| self.in_scene(who)).is_none() {
                let later = sends.iter().position(|it| it.ticket > send.ticket);
                sends.insert(later.unwrap_or(sends.len()), *send);
            }
        }
        sends
    }

    /// Parts a state of the whole roster, whose conflict is already that of the scene.
    pub fn scene(&self, state: State) -> State {
        let whole = Referee {
            roster: self.whole(),
            state: &state,
        };
        let member = |who| (whole.loadout(who).clone(), whole.counter(who).clone());
        let shown = |sends: &[Sent]| {
            let narrowed = |it: &Sent| it.moved(&|who| self.in_scene(who));
            sends.iter().filter_map(narrowed).collect()
        };
        let aside = |sends: &[Sent]| {
            let names_hidden = |it: &&Sent| {
                let mut named = [Some(it.who), it.via, it.target].into_iter().flatten();
                named.any(|who| self.in_scene(who).is_none())
            };
            sends.iter().filter(names_hidden).copied().collect()
        };
        let waits = |who| whole.counter(who).choosing;
        let hidden = Hidden {
            members: self.hidden().map(member).collect(),
            queue: aside(&state.queue),
            kept: aside(&state.kept),
            sending: (state.sending && self.hidden().any(waits)).then_some(state.tickets),
            round: state.round(),
        };
        let (loadouts, counters) = self.places.iter().copied().map(member).unzip();
        let mut scene = State {
            counters,
            queue: shown(&state.queue),
            kept: shown(&state.kept),
            hidden: (!hidden.members.is_empty()).then(|| Arc::new(hidden)),
            ..state
        };
        scene.set_loadouts(loadouts, self);
        scene
    }
}
