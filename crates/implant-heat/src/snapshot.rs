//! A tracker's state as a save holds it.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use coldroll_game::{Violations, authoring::require};
use serde::{Deserialize, Serialize};

use crate::{
    Conflict, Counter, Heat, Id, Illegal, Lock, Running, State, Who,
    cards::{Edition, Kind, Mode, Sent},
    hidden::Hidden,
    illegal::{MOST_CARDS, MOST_SENDS, Ruling},
    loadout::{Fitted, Loadout},
    roster::Roster,
    rules::Referee,
    state::Then,
};

/// A tracker's state as a save holds it. The format is stable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// The characters and then the devices.
    members: Vec<SavedMember>,
    /// The conflict, if one is on.
    conflict: Option<Conflict>,
    /// What follows the Dilemma that has interrupted the end of a round.
    then: Option<Then>,
    /// The Sends that have not run, oldest first.
    queue: Vec<Sent>,
    /// The captures and maintained Scripts, oldest first.
    kept: Vec<Sent>,
    /// The number of the last Send.
    tickets: u32,
    /// Whether the Dilemma that waits was opened by that Send, so that a Dump fails it.
    #[serde(default)]
    sending: bool,
    /// What belongs to those who are hidden. Without it, they are as the setup has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hidden: Option<SavedHidden>,
}

/// Those who are out of the scene. Places here count everyone in the setup, hidden or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedHidden {
    /// The hidden characters and then the hidden devices.
    members: Vec<SavedMember>,
    /// The Sends from, through or at one of them that have not run.
    queue: Vec<Sent>,
    /// Such captures and maintained Scripts.
    kept: Vec<Sent>,
    /// The number of the Send that opened the Dilemma of one of them.
    sending: Option<u32>,
    /// The round in which they used their cards.
    round: u32,
}

/// One character or device.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedMember {
    /// Its loadout, in the order of installation.
    cards: Vec<SavedCard>,
    /// Its Heat.
    heat: Heat,
    /// The minutes that it has towards its next point of cooling.
    idle_minutes: u16,
    /// Whether the Dilemma waits for its choice.
    choosing: bool,
    /// The options of the Dilemma that are in force.
    options: Vec<Id>,
    /// The lockout of a Dump.
    lock: Option<Lock>,
    /// The Actions spent this turn.
    actions_spent: u8,
    /// The Reactions spent since its turn began.
    reactions_spent: u8,
    /// The cards used this round, once for each use.
    used: Vec<Id>,
    /// Its modes that are switched on.
    running: Vec<Running>,
    /// The stock that is gone, by card.
    consumed: BTreeMap<Id, u32>,
}

/// One copy of a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedCard {
    /// The card.
    card: Id,
    /// Its edition.
    edition: Edition,
}

impl Referee<'_> {
    pub fn snapshot(self) -> Snapshot {
        let (state, member) = (self.state, |who| {
            SavedMember::of(self.loadout(who), self.counter(who))
        });
        Snapshot {
            members: self.roster.everyone().map(member).collect(),
            conflict: state.conflict.clone(),
            then: state.then,
            queue: state.queue.clone(),
            kept: state.kept.clone(),
            tickets: state.tickets,
            sending: state.sending,
            hidden: state.hidden.as_deref().map(SavedHidden::of),
        }
    }
}

impl Snapshot {
    pub(crate) fn restore(self, roster: &Roster) -> Result<State, Violations> {
        let (loadouts, counters) = Violations::gather(|broken| {
            broken.length("members", &self.members, roster.members.len());
            let members = roster.everyone().zip(self.members);
            let restored = broken.each("members", members, |(who, it), broken| {
                it.restore(roster, who, broken)
            });
            restored.into_iter().flatten().unzip()
        })?;
        let hidden = Violations::gather(|broken| {
            let restore = |it: SavedHidden| {
                broken.under("hidden", |broken| it.restore(roster, self.tickets, broken))
            };
            self.hidden.map(restore)
        })?;
        let mut state = State {
            hidden: hidden.map(Arc::new),
            refitted: None,
            counters,
            conflict: self.conflict,
            then: self.then,
            queue: self.queue,
            kept: self.kept,
            tickets: self.tickets,
            sending: self.sending,
        };
        state.set_loadouts(loadouts, roster);
        Violations::gather(|broken| {
            validate_clock(roster, &state, broken);
            validate_sends(roster, &state, broken);
        })?;
        Ok(state)
    }
}

impl SavedHidden {
    fn of(hidden: &Hidden) -> Self {
        let member = |(loadout, counter): &(_, _)| SavedMember::of(loadout, counter);
        Self {
            members: hidden.members.iter().map(member).collect(),
            queue: hidden.queue.clone(),
            kept: hidden.kept.clone(),
            sending: hidden.sending,
            round: hidden.round,
        }
    }

    fn restore(self, roster: &Roster, tickets: u32, broken: &mut Violations) -> Hidden {
        broken.length("members", &self.members, roster.hidden().count());
        let members = roster.hidden().zip(self.members);
        let restored = broken.each("members", members, |(who, it), broken| {
            it.restore(roster.whole(), who, broken)
        });
        validate_lists(roster.whole(), &self.kept, &self.queue, tickets, broken);
        Hidden {
            members: restored.into_iter().flatten().collect(),
            queue: self.queue,
            kept: self.kept,
            sending: self.sending,
            round: self.round,
        }
    }
}

impl SavedMember {
    fn of(loadout: &Loadout, counter: &Counter) -> Self {
        let saved = |part: &Fitted| SavedCard {
            card: part.card.id,
            edition: part.edition,
        };
        Self {
            cards: loadout.parts().iter().map(saved).collect(),
            heat: counter.heat,
            idle_minutes: counter.idle,
            choosing: counter.choosing,
            options: counter.options.clone(),
            lock: counter.lock,
            actions_spent: counter.actions_spent,
            reactions_spent: counter.reactions_spent,
            used: counter.used.clone(),
            running: counter.running.clone(),
            consumed: counter.consumed.iter().copied().collect(),
        }
    }

    fn restore(
        mut self,
        roster: &Roster,
        who: Who,
        broken: &mut Violations,
    ) -> Option<(Loadout, Counter)> {
        let loadout = broken.ok("cards", self.loadout(roster, who))?;
        self.options.sort_unstable();
        self.options.dedup();
        self.used.sort_unstable();
        self.running.sort_by_key(|running| running.card);
        self.consumed.retain(|_, gone| *gone > 0);
        let counter = Counter {
            heat: self.heat,
            idle: self.idle_minutes,
            choosing: self.choosing,
            lock: self.lock,
            actions_spent: self.actions_spent,
            reactions_spent: self.reactions_spent,
            options: self.options,
            used: self.used,
            running: self.running,
            consumed: self.consumed.into_iter().collect(),
        };
        if counter != Counter::default() {
            broken.ok("heat", roster.heated(who));
        }
        validate_counter(roster, &loadout, &counter, broken);
        Some((loadout, counter))
    }

    fn loadout(&self, roster: &Roster, who: Who) -> Ruling<Loadout> {
        require(self.cards.len() <= MOST_CARDS, Illegal::TooManyCards)?;
        let fitted = |saved: &SavedCard| {
            let card = roster.pack.card_with_id(saved.card)?;
            card.may_come_as(saved.edition)?;
            Ok(Fitted::new(card, saved.edition))
        };
        let first = &roster.loadouts[who.index()];
        let loadout = first.holding(self.cards.iter().map(fitted).collect::<Ruling<_>>()?);
        let changed = if roster.member(who)?.is_device() {
            loadout != *first
        } else {
            loadout.cards().any(|card| card.kind == Kind::Device)
        };
        require(!changed, Illegal::FixedDevice)?;
        loadout.require_cores().map(|()| loadout)
    }
}

fn validate_counter(
    roster: &Roster,
    loadout: &Loadout,
    counter: &Counter,
    broken: &mut Violations,
) {
    let numbers = &roster.setup.numbers;
    let (period, reactions) = (numbers.cooling_minutes, numbers.reactions);
    broken.range("idle_minutes", counter.idle, 0..=period - 1);
    broken.range("actions_spent", counter.actions_spent, 0..=numbers.actions);
    broken.range("reactions_spent", counter.reactions_spent, 0..=reactions);

    let over = counter.heat.exceeds(loadout.capacity().total);
    let message = "Heat is not over capacity (IH-24)";
    broken.require(over || !counter.choosing, "choosing", message);
    let ended = counter.heat.is_zero() && !counter.options.is_empty();
    broken.require(!ended, "options", "no option is in force at Heat 0 (IH-20)");
    for &option in &counter.options {
        broken.ok("options", roster.option(option));
    }
    for &card in &counter.used {
        broken.ok("used", roster.pack.card_with_id(card));
    }
    for running @ Running { card, mode, .. } in &counter.running {
        let fits = |mode: &Mode| mode.boost.is_some() || !running.boost;
        let fits = running.mode_in(loadout).is_some_and(fits) && running.turns != Some(0);
        let message = format_args!("`{card}` cannot be running mode `{mode}` like this");
        broken.require(fits, "running", message);
    }
    for &(card, gone) in &counter.consumed {
        let stock = loadout.card(card).map_or(0, |card| loadout.stock(card));
        broken.range(format_args!("consumed.{card}"), gone, 0..=stock);
    }
}

fn validate_clock(roster: &Roster, state: &State, broken: &mut Violations) {
    let between_turns = state.conflict.is_some() && state.turn().is_none();
    let held_up = between_turns && state.choosing().is_some();
    let message = "only a Dilemma holds up the end of a round";
    broken.require(held_up || state.then.is_none(), "then", message);
    let members = roster.members.iter().zip(&state.counters);
    broken.each("members", members, |(member, counter), broken| {
        let fits = counter.lock != Some(Lock::ThisTurn) || state.turn() == Some(member.turn);
        broken.require(fits, "lock", "their turn is not under way");
    });

    if let Some(conflict) = &state.conflict {
        let (referee, count) = (Referee { roster, state }, roster.order.len());
        broken.range("conflict.round", conflict.round, 1..=u32::MAX);
        broken.range("conflict.next", conflict.next.into(), 0..=count);
        broken.length("conflict.order", conflict.order(roster), count);
        broken.ok("conflict.order", referee.may_order(&conflict.order));
        broken.ok("conflict.turn", referee.may_order(conflict.turn.as_slice()));
    }
}

fn validate_sends(roster: &Roster, state: &State, broken: &mut Violations) {
    if state.sends().count() > MOST_SENDS {
        return broken.add("queue", Illegal::TooManySends);
    }
    let due = state.queue.iter().any(|send| send.delay == 0);
    let message = "only a Dilemma holds up a Script that is due";
    broken.require(!due || state.choosing().is_some(), "queue", message);
    let fits = !state.sending || state.holds_up_last_send();
    let message = "no Dilemma waits with the last Send in the queue";
    broken.require(fits, "sending", message);
    validate_lists(roster, &state.kept, &state.queue, state.tickets, broken);
}

fn validate_lists(
    roster: &Roster,
    kept: &[Sent],
    queue: &[Sent],
    tickets: u32,
    broken: &mut Violations,
) {
    let mut seen = HashSet::new();
    for (list, sends) in [("kept", kept), ("queue", queue)] {
        broken.each(list, sends, |send, broken| {
            broken.range("ticket", send.ticket, 1..=tickets);
            broken.require(seen.insert(send.ticket), "", "two Sends have this ticket");
            broken.ok("", roster.pack.script_with_id(send.script));
            for who in [send.who].into_iter().chain(send.via).chain(send.target) {
                broken.ok("", roster.member(who));
            }
        });
    }
}
