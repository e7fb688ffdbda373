//! The targets and the hacker, as the game master changes them in play.

use coldroll_game::{Cast, Edit, KeyType, Seat, Text, Thing, Violations};
use serde::{Deserialize, Serialize};

use crate::{
    Cycles, Entry, Installed, Secret, Software, State, Target,
    roster::{Ice, Roster},
    rules::Referee,
    state::{Stream, System},
};

/// What the rules track of a target.
#[derive(Serialize, Deserialize)]
struct TrackedTarget {
    infected: bool,
    hardline: bool,
    log: Vec<Text>,
    software: Vec<Software>,
    /// Whether a stream is open to it.
    stream: bool,
    trace_in: Option<Cycles>,
}

/// What the rules track of the hacker.
#[derive(Serialize, Deserialize)]
struct TrackedHacker {
    prepared: Vec<Software>,
    infected: bool,
}

impl TrackedTarget {
    fn of(system: &System) -> Self {
        Self {
            infected: system.infected,
            hardline: system.hardline,
            log: system.log.iter().map(|it| it.text.clone()).collect(),
            software: system
                .software
                .iter()
                .map(|it| it.software.clone())
                .collect(),
            stream: system.stream.is_some(),
            trace_in: system.stream.and_then(|it| it.trace.trace_in()),
        }
    }

    /// What was there already keeps the number of the stream that left it.
    fn put(self, system: &mut System, broken: &mut Violations) {
        (system.infected, system.hardline) = (self.infected, self.hardline);
        let (mut log, stream) = (std::mem::take(&mut system.log), None);
        for text in self.log {
            let old = log.extract_if(.., |it| it.text == text).next();
            system.log.push(old.unwrap_or(Entry { text, stream }));
        }
        let mut installed = std::mem::take(&mut system.software);
        for software in self.software {
            let old = installed
                .extract_if(.., |it| it.software == software)
                .next();
            system
                .software
                .push(old.unwrap_or(Installed { software, stream }));
        }
        let is_open = system.stream.is_some();
        broken.require(
            is_open || !self.stream,
            "stream",
            "only `strm_open` opens one",
        );
        if !self.stream || !self.infected {
            system.stream = None;
        }
        match (&mut system.stream, self.trace_in) {
            (Some(stream), Some(due)) if !stream.trace.is_traced() => {
                broken.range("trace_in", due.0, 1..=Cycles::MOST.0);
                stream.trace.due = due;
                stream.roll = Cycles((stream.clock + due).0.saturating_sub(stream.delay.0));
            }
            (None, Some(_)) if is_open => {}
            (_, due) => broken.require(due.is_none(), "trace_in", "no trace is under way"),
        }
    }
}

impl TrackedHacker {
    fn of(state: &State) -> Self {
        Self {
            prepared: state.prepared.clone(),
            infected: state.hacker_infected,
        }
    }
}

impl Referee<'_> {
    pub fn cast(self, seat: Seat) -> Cast {
        let Self { roster, state } = self;
        let hacker = Thing::new("hacker", "hacker", &Text::default());
        let hacker = hacker
            .with(&roster.setup.hacker)
            .with(&TrackedHacker::of(state));
        let thing = |(target, system): (&Target, &System)| {
            let thing = Thing::new("target", &target.id, &target.name).with(target);
            let thing = thing.with(&TrackedTarget::of(system)).without(&["count"]);
            thing.optional("trace_in", KeyType::Number)
        };
        let targets = roster.targets.iter().zip(&state.systems);
        if seat != Seat::GameMaster {
            let known = targets.filter(|(target, _)| !target.hidden).map(|it| {
                let secrets: Vec<&str> = it.0.secrets.iter().map(|it| it.key()).collect();
                let keys = [
                    "name",
                    "description",
                    "infected",
                    "hardline",
                    "vital",
                    "stream",
                ];
                thing(it).only(&keys).without(&secrets)
            });
            return Cast::new(known.chain([hacker.without(&["infected"])]).collect());
        }
        let keys = [
            "hacking_roll",
            "trap_roll",
            "success_levels",
            "costs",
            "ice",
            "readings",
        ];
        let game = Thing::game().with(&roster.setup).only(&keys);
        let mut cast = Cast::new(targets.map(thing).chain([hacker, game]).collect());
        cast.allow(Thing::kind("target").with(&Target::default()));
        cast.options("ice", roster.pack.grades.iter().map(|it| &*it.id));
        cast.options("secrets", Secret::ALL.map(Secret::key));
        cast
    }

    pub fn recast(self, edit: &mut Edit) -> Result<(Roster, State), Violations> {
        let (mut setup, mut state) = (self.roster.setup.clone(), self.state.clone());
        match (edit.kind(), edit.place()) {
            ("target", place) => {
                if let Some(place) = place {
                    let tracked = edit.take(&TrackedTarget::of(&state.systems[place]))?;
                    Violations::gather(|broken| tracked.put(&mut state.systems[place], broken))?;
                }
                edit.revise(&mut setup.targets)?;

                setup.target = None;
            }
            ("hacker", _) => {
                let tracked = edit.take(&TrackedHacker::of(&state))?;
                (state.prepared, state.hacker_infected) = (tracked.prepared, tracked.infected);
                edit.write(&mut setup.hacker)?;
                if !setup.hacker.can_prepare() {
                    setup.prepared.clear();
                }
            }
            _ => edit.write(&mut setup)?,
        }
        let roster = Roster::new(setup, &self.roster.pack)?;
        let state = state.moved(self.roster, &roster);
        Ok((roster, state))
    }
}

impl State {
    /// The same state among the targets of another roster.
    fn moved(self, old: &Roster, new: &Roster) -> Self {
        let ids = [old, new].map(|roster| Vec::from_iter(roster.targets.iter().map(|it| &*it.id)));
        let places = Edit::follow(&ids[0], &ids[1]);
        let mut systems: Vec<System> = new.targets.iter().map(System::new).collect();
        for (mut system, &place) in self.systems.into_iter().zip(&places) {
            let Some(place) = place else { continue };
            if new.targets[place].hidden {
                system.stream = None;
            }
            system
                .stream
                .iter_mut()
                .for_each(|it| it.face(&new.ice[place]));
            systems[place] = system;
        }
        let mut state = Self { systems, ..self };
        let current = places[self.current].filter(|&place| !new.targets[place].hidden);
        state.current = current
            .or(state.newest_stream())
            .unwrap_or(new.first_target);
        state
    }
}

impl Stream {
    /// Goes on against a grade of ICE that may have more operations, or fewer.
    fn face(&mut self, ice: &Ice) {
        let Some(done) = &mut self.trace.operations else {
            return;
        };
        *done = (*done).min(ice.steps.len() as u8);
        self.trace.due = match ice.steps.get(usize::from(*done)) {
            Some(next) if self.trace.due == Cycles(0) => next.cycles,
            Some(_) => self.trace.due,
            None => Cycles(0),
        };
    }
}
