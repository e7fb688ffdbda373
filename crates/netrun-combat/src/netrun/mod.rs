//! A whole netrun.

use coldroll_game::{
    Cast, Edit, Ending, Fact, Measure, Objective, Seat, Solvable, Tactic, Violations,
};

use crate::{
    Action, Architecture, Event, FLATLINED, FLATLINES, GOT_FILE, HP_LOST, ICE_DEREZZED, Net,
    PROGRAMS_DESTROYED, Pack, RETREATED, ROUNDS, Setup, State, View, roster::Roster,
    scenario::Variant, state::Boxed, tactics::Style,
};

/// Runners enter an architecture, and try to get out with the File at its bottom.
///
/// # Example: build an architecture in code, and enter it
///
/// ```
/// use netrun_combat::{Action, Architecture, Floor, Holds, Netrun, Runner, Setup};
/// use netrun_combat::{Scenario, Seat, Session, Source};
///
/// let mut setup = Setup::empty();
/// let floors = [Floor::new(Holds::Password), Floor::with_ice(["Gnat"]), Floor::new(Holds::File)];
/// setup.architecture = Architecture::new(floors);
/// setup.runners.push(Runner::new("Ada", ["Pickaxe"]));
///
/// let mut session = Session::start(Netrun::new(setup)?, Source::Seed(7))?;
/// session.act(Seat::FIRST, Action::JackIn)?;
/// let floors_seen = |seat| session.view(seat).unwrap().floors().count();
/// assert_eq!((floors_seen(Seat::FIRST), floors_seen(Seat::GameMaster)), (1, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Netrun = Net<Boxed>;

impl Variant for Boxed {
    const NAME: &'static str = "netrun";
    const ABOUT: &'static str =
        "Get the File from the bottom of a NET architecture, and get out alive";
    const TEMPLATE: &'static str = include_str!("../../data/netrun.toml");

    const SAMPLE: &'static [&'static str] = &["runners"];

    type Setup = Setup;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Netrun, Violations> {
        Roster::new(&setup, pack).map(|roster| Net { setup, roster })
    }

    fn cast(game: &Netrun, state: &State, seat: Seat) -> Cast {
        game.referee(state).cast(seat)
    }

    fn recast(
        game: &Netrun,
        state: &State,
        edit: &mut Edit,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Netrun, State), Violations> {
        let (roster, state) = game.referee(state).recast(edit, events)?;
        let setup = roster.setup.clone();
        Ok((Net { setup, roster }, state))
    }
}

impl Netrun {
    /// The architecture, with its floors written out even if it was generated.
    pub fn architecture(&self) -> &Architecture {
        &self.roster.architecture
    }
}

impl Solvable for Netrun {
    fn actions(&self, state: &State, each: impl FnMut(Action)) {
        self.referee(state).actions(each);
    }

    fn objective(&self) -> Objective {
        let (members, mut objective) = (&self.roster.members, Objective::chance_of(GOT_FILE));
        for (seat, member) in (0..).zip(members) {
            if member.side != members[0].side {
                objective = objective.against(Seat::Player(seat));
            }
        }
        objective
    }

    fn endings(&self) -> Vec<Ending> {
        vec![GOT_FILE, RETREATED, FLATLINED]
    }

    fn measures(&self) -> Vec<Measure> {
        vec![ROUNDS, HP_LOST, PROGRAMS_DESTROYED, ICE_DEREZZED, FLATLINES]
    }

    fn measure(&self, event: &Event, each: impl FnMut(&Measure, i64)) {
        self.count(event, each);
    }

    fn length(&self) -> Option<Measure> {
        Some(ROUNDS)
    }

    fn facts(&self, state: &State) -> Vec<Fact> {
        self.referee(state).facts()
    }

    fn tactics(&self) -> Vec<Tactic<Self>> {
        let careful =
            "raises its Defenders, fights all that it meets, and jacks out at two fifths of its HP";
        let bold = "runs for the File with the ICE behind it, and fights only when it is held";
        vec![
            Tactic::new("careful", careful, |it: &View| it.choose(Style::Careful)),
            Tactic::new("bold", bold, |it: &View| it.choose(Style::Bold)),
        ]
    }

    fn hides_information(&self) -> bool {
        true
    }
}
