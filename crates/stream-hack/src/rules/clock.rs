//! One stream's clock by itself.

use coldroll_game::Violations;
use serde::{Deserialize, Serialize};

use super::timing::Timed;
use crate::{
    Command, Cycles, Milestone, Pack, Readings,
    roster::{Ice, IceStep},
    state::Trace,
};

/// One stream against its ICE. It needs no terminal, so a tool with its own characters, rolls and
/// targets can keep one, and say how long each command took. Serde stores it with its grade's
/// steps, whose operations are known by their places in the pack.
///
/// # Example: run one stream on your own numbers
///
/// ```
/// use stream_hack::{Clock, Command, Content, Cycles, Milestone, Pack, Readings};
///
/// // The hacking roll came to 9.
/// let mut clock = Clock::new(Cycles(9), Pack::built_in(), "corporate", Readings::default())?;
/// clock.run(Command::Open, Cycles(1));
/// clock.run_trap(Cycles(1), Cycles(3));
/// assert_eq!(clock.trace_in(), Some(Cycles(10)));
///
/// let dump = clock.run(Command::Dump, Cycles(11));
/// assert_eq!(dump[0], Milestone::Traced { at: Cycles(10), reported: true });
/// assert_eq!((clock.elapsed(), clock.trace_in()), (Cycles(13), None));
/// # Ok::<(), stream_hack::Violations>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "SavedClock", try_from = "SavedClock")]
pub struct Clock {
    ice: Ice,
    trace: Trace,
    elapsed: Cycles,
    trace_wins_ties: bool,
}

impl Clock {
    /// A stream that is about to open with this hacking roll, against the named grade of ICE.
    ///
    /// # Errors
    ///
    /// If the pack is not valid, or has no such grade.
    pub fn new(
        roll: Cycles,
        pack: &Pack,
        grade: &str,
        readings: Readings,
    ) -> Result<Self, Violations> {
        Violations::gather(|broken| broken.pack(pack))?;
        let grade = pack.grade(grade).map_err(|it| Violations::one("ice", it))?;
        Ok(Self {
            ice: Ice::new(grade, pack),
            trace: Trace::new(roll.max(Cycles(1))),
            elapsed: Cycles(0),
            trace_wins_ties: readings.trace_wins_ties.unwrap_or(false),
        })
    }

    /// The cycles that the stream has been open.
    pub fn elapsed(&self) -> Cycles {
        self.elapsed
    }

    /// The cycles to the trace, unless it has happened.
    pub fn trace_in(&self) -> Option<Cycles> {
        self.trace.trace_in()
    }

    /// Whether a trap is laid, so that every command takes 1 more (SH-05).
    pub fn is_trapped(&self) -> bool {
        self.trace.trapped
    }

    /// Runs a command that takes this long in all, and gives what happens, in order.
    pub fn run(&mut self, command: Command, cycles: Cycles) -> Vec<Milestone> {
        self.run_timed(command, cycles, Cycles(0))
    }

    /// Runs a `trap` whose roll earned this many [levels](crate::SuccessLevels::of). If a trap is
    /// laid already, only the time passes.
    pub fn run_trap(&mut self, cycles: Cycles, levels: Cycles) -> Vec<Milestone> {
        self.run_timed(Command::Trap, cycles, levels)
    }

    fn run_timed(&mut self, command: Command, cycles: Cycles, delay: Cycles) -> Vec<Milestone> {
        let (timed, mut all) = (
            Timed {
                command,
                cycles,
                delay,
            },
            Vec::new(),
        );
        self.elapsed = self.elapsed + cycles;
        let (ice, ties) = (&self.ice, self.trace_wins_ties);
        self.trace.run(timed, ice, ties, |it| all.push(it));
        all
    }
}

/// A clock as it is stored.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedClock {
    grade: String,
    /// Each step's operation, as an index into the pack's, and its cycles.
    steps: Vec<(usize, Cycles)>,
    elapsed: Cycles,
    due: Cycles,
    operations: Option<u8>,
    trapped: bool,
    trace_wins_ties: bool,
}

impl From<Clock> for SavedClock {
    fn from(clock: Clock) -> Self {
        let steps = clock.ice.steps.iter().map(|it| (it.operation, it.cycles));
        Self {
            steps: steps.collect(),
            grade: clock.ice.grade,
            elapsed: clock.elapsed,
            due: clock.trace.due,
            operations: clock.trace.operations,
            trapped: clock.trace.trapped,
            trace_wins_ties: clock.trace_wins_ties,
        }
    }
}

impl TryFrom<SavedClock> for Clock {
    type Error = Violations;

    fn try_from(saved: SavedClock) -> Result<Self, Violations> {
        Violations::gather(|broken| {
            let (steps, done) = (saved.steps.len(), saved.operations.unwrap_or(0));
            broken.range("steps", steps, 1..=100);
            broken.range("operations", done.into(), 0..=steps);
        })?;
        let step = |(operation, cycles)| IceStep { operation, cycles };
        Ok(Self {
            ice: Ice {
                grade: saved.grade,
                steps: saved.steps.into_iter().map(step).collect(),
            },
            trace: Trace {
                due: saved.due,
                operations: saved.operations,
                trapped: saved.trapped,
            },
            elapsed: saved.elapsed,
            trace_wins_ties: saved.trace_wins_ties,
        })
    }
}
