//! Who and what is in the game: a setup, validated.

use std::{borrow::Cow, fmt};

use coldroll_game::{Cards, Lang, UnknownName, Violations, authoring::Rolled};
use dice::{Cached, Distribution, Expr, Fault, Roll, Roller};

use crate::{
    Character, Costs, Cycles, Grade, GradeStep, Illegal, Pack, Setup, SuccessLevels, Target,
    software::words,
};

const MOST_TARGETS: usize = 1000;

/// The hacker, the targets and their ICE.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub setup: Setup,
    pub pack: Pack,
    pub timing: Timing,
    /// The setup's targets, each with a name.
    pub targets: Vec<Target>,
    /// The ICE of each target.
    pub ice: Vec<Ice>,
    pub first_target: usize,
}

impl Roster {
    pub fn new(mut setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Violations::gather(|broken| {
            broken.pack(pack);
            let timing = Timing::new(&setup, broken);
            for (skill, rating) in setup.hacker.skills() {
                broken.range(format_args!("hacker.{skill}"), rating, 0..=1000);
            }
            let skilled = setup.prepared.is_empty() || setup.hacker.can_prepare();
            broken.require(skilled, "prepared", Illegal::CannotPrepare);
            let usual = broken.ok("ice", pack.grade(&setup.ice));
            let mut ice = Vec::new();
            setup.targets.iter_mut().for_each(Target::make_id);
            broken.require(
                !setup.targets.is_empty(),
                "targets",
                "a scenario has 1 to 1000 targets, not 0",
            );
            setup.targets =
                broken.each_copy("targets", &setup.targets, MOST_TARGETS, |target, broken| {
                    let message =
                        "a target needs an id of one word, with no brackets, quotes or commas";
                    broken.require(has_plain_id(target), "id", message);
                    let grade = target
                        .ice
                        .as_ref()
                        .map_or(usual, |it| broken.ok("ice", pack.grade(it)));
                    ice.extend(grade.map(|it| Ice::new(it, pack)));
                });
            let targets: Vec<Target> = setup.targets.iter().map(named).collect();
            if targets.iter().all(has_plain_id) {
                broken.nest("targets", coldroll_game::check_cards(&targets));
            }
            let shown = || (0..targets.len()).filter(|&it| !targets[it].hidden);
            broken.require(
                targets.is_empty() || shown().next().is_some(),
                "targets",
                "at least one must not be hidden",
            );
            let first_target = match &setup.target {
                Some(name) => broken.ok("target", find_shown(&targets, name)),
                None => shown().find(|&it| targets[it].infected).or(shown().next()),
            };
            Self {
                ice,
                first_target: first_target.unwrap_or(0),
                pack: pack.clone(),
                setup,
                timing,
                targets,
            }
        })
    }
}

/// The place of a target that is not hidden. No other is taken or suggested.
pub(crate) fn find_shown(targets: &[Target], name: &str) -> Result<usize, UnknownName> {
    let (places, shown): (Vec<usize>, Vec<&Target>) =
        targets.iter().enumerate().filter(|it| !it.1.hidden).unzip();
    shown.index_of(name).map(|index| places[index])
}

fn has_plain_id(target: &Target) -> bool {
    words(&target.id).eq([&*target.id])
}

/// The target, named after its id if it has no name.
fn named(target: &Target) -> Target {
    let mut target = target.clone();
    if target.name.get(Lang::En).is_empty() {
        target.name = target.id.as_str().into();
    }
    target
}

/// A grade of ICE, with its operations looked up.
#[derive(Clone, Debug)]
pub(crate) struct Ice {
    pub grade: String,
    pub steps: Vec<IceStep>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct IceStep {
    /// An index into the pack's operations.
    pub(crate) operation: usize,
    pub(crate) cycles: Cycles,
}

impl Ice {
    pub fn new(grade: &Grade, pack: &Pack) -> Self {
        let step = |&GradeStep {
                        ref operation,
                        cycles,
                    }| {
            let operation = pack.operations.index_of(operation).ok()?;
            Some(IceStep { operation, cycles })
        };
        let steps = grade.steps.iter().filter_map(step).collect();
        let grade = grade.id.clone();
        Self { grade, steps }
    }
}

/// A setup's rolls, costs and readings, with the hacker's skills filled in.
#[derive(Clone, Debug)]
pub(crate) struct Timing {
    pub hacking: Expr,
    pub trap: Cached<TrapRoll>,
    pub costs: Costs,
    pub trace_wins_ties: bool,
    pub secret_roll: bool,
}

impl Timing {
    pub fn new(setup: &Setup, broken: &mut Violations) -> Self {
        broken.check("costs", &setup.costs);
        broken.check("success_levels", &setup.success_levels);
        let mut bind = |key, roll| broken.under(key, |it| with_skills(roll, &setup.hacker, it));
        let (total, levels) = (
            bind("trap_roll", &setup.trap_roll),
            setup.success_levels.clone(),
        );
        Self {
            hacking: bind("hacking_roll", &setup.hacking_roll),
            trap: TrapRoll { total, levels }.cached(),
            costs: Costs {
                dump: bind("costs.dump", &setup.costs.dump),
                unprepared: bind("costs.unprepared", &setup.costs.unprepared),
                close: bind("costs.close", &setup.costs.close),
                ..setup.costs
            },
            trace_wins_ties: setup.readings.trace_wins_ties.unwrap_or(false),
            secret_roll: setup.readings.secret_roll.unwrap_or(false),
        }
    }
}

fn with_skills(roll: &Expr, hacker: &Character, broken: &mut Violations) -> Expr {
    let skills = hacker.skills().map(|(name, rating)| (name, rating.into()));
    let bound = if roll.variables().is_empty() {
        Ok(roll.clone())
    } else {
        roll.bind(skills)
    };
    let Some(roll) = broken.ok("", bound) else {
        return roll.clone();
    };
    if let Some(name) = roll.variables().first() {
        let message = format!("@{name} is no skill: use @hacking, @programming or @computers");
        broken.add("", message);
    }
    broken.ok("", Cycles::of(roll.bounds().min.unwrap_or(0)));
    roll
}

/// The trap roll, read as success levels.
#[derive(Clone, Debug)]
pub(crate) struct TrapRoll {
    pub total: Expr,
    pub levels: SuccessLevels,
}

impl fmt::Display for TrapRoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.total.fmt(f)
    }
}

impl Roll for TrapRoll {
    type Outcome = i64;

    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Rolled<R, i64> {
        Ok(self.levels.of(self.total.throw(dice)?))
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution>, Fault> {
        let totals = self.total.distribution()?;
        Ok(Cow::Owned(totals.map(|&total| self.levels.of(total))))
    }
}
