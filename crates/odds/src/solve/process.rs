//! Chance with no choices, solved from a start and a step.

use std::{fmt, hash::Hash, ops::ControlFlow};

use coldroll_game::{
    Conventions, Ending, Goal,
    dice::{Offer, Purpose, RollError, Roller, Sides},
    heap_bytes,
};

use super::{
    builder::{Builder, count_state},
    graph::Mover,
    index::hash,
    paths::{Halt, Paths},
    question::{Question, Rules},
    states::States,
};
use crate::{
    Endless, Ends, Limits, Number, OddsError, Watch,
    ledger::{Declared, Ledger},
    threads::Threads,
};

/// Something that goes on by dice alone until it has a result, such as a duel to the death.
///
/// Its step is given a state and the dice. It goes on with `Continue` and the next state, or ends
/// with `Break` and a result. States may recur, and there need not be a last one: they are then
/// followed until the chance of getting further is below 1e-12.
///
/// # Example: find who wins a duel, and with how much life left
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
///
/// use coldroll_odds::{Fraction, Process, game::dice::{Roll, Sides}};
///
/// // Both have 3 hit points. Each round the knight hits on 3 to 6, or else the troll does.
/// let duel = Process::new((3, 3), |&(knight, troll): &(u8, u8), dice| {
///     let is_hit = Sides::D6.map(|face| face >= 3).roll(dice)?;
///     Ok(match if is_hit { (knight, troll - 1) } else { (knight - 1, troll) } {
///         (0, _) => Break(None),
///         (left, 0) => Break(Some(left)),
///         both => Continue(both),
///     })
/// });
/// let ends = duel.solve::<Fraction>()?;
/// assert_eq!(ends.chance(&None).unwrap().to_string(), "17/81");
/// assert_eq!(ends.chance(&Some(3)).unwrap().to_string(), "8/27");
/// assert_eq!(ends.steps.to_string(), "107/27");
/// # Ok::<(), coldroll_odds::OddsError>(())
/// ```
pub struct Process<'a, S, T> {
    start: S,
    step: Box<Step<'a, S, T>>,
    limits: Limits,
    watch: Option<Watch<'a>>,
}

type Step<'a, S, T> =
    dyn Fn(&S, &mut ProcessDice<'_>) -> Result<ControlFlow<T, S>, RollError<Halt>> + 'a;

impl<'a, S, T> Process<'a, S, T>
where
    S: Clone + fmt::Debug + Eq + Hash,
    T: Clone + fmt::Debug + Ord + Hash,
{
    /// The process that begins at `start`. A step must depend only on its state and its dice.
    pub fn new(
        start: S,
        step: impl Fn(&S, &mut ProcessDice<'_>) -> Result<ControlFlow<T, S>, RollError<Halt>> + 'a,
    ) -> Self {
        Self {
            start,
            step: Box::new(step),
            limits: Limits::default(),
            watch: None,
        }
    }

    /// Sets the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reports progress to a function that can cancel the work.
    pub fn watch(mut self, watch: Watch<'a>) -> Self {
        self.watch = Some(watch);
        self
    }

    /// Finds the chance of each result, in `f64` or [`Fraction`](crate::Fraction)s. The results
    /// are in ascending order.
    ///
    /// # Errors
    ///
    /// [`OddsError::TooLarge`] past a limit, [`OddsError::Fault`] if a roll fails, and
    /// [`OddsError::Cancelled`] if the watch says so.
    pub fn solve<N: Number>(&self) -> Result<Ends<T, N>, OddsError> {
        let question = question(N::EXACT, self.limits, self.watch)?;
        let mut run = Run {
            process: self,
            states: States::default(),
        };
        let ends = question.ends(&mut run)?;
        let result = |node: usize| {
            let result = run.states.list[node - 1].clone().break_value();
            result.expect("a process is over at a result")
        };
        let mut ends = ends.map(result, N::from_amount);
        ends.outcomes.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(ends)
    }
}

impl<S: fmt::Debug, T> fmt::Debug for Process<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Process")
            .field("start", &self.start)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

fn question(
    exact: bool,
    limits: Limits,
    watch: Option<Watch<'_>>,
) -> Result<Question<'_>, OddsError> {
    let endings = ["over", "endless"].map(Ending::new);
    let mut conventions = Conventions::default();
    (conventions.open_ended, conventions.endless) = (true, Some(endings[1]));
    let declared = Declared {
        endings: endings.into(),
        ending_names: endings.map(|ending| ending.to_string()).into(),
        conventions,
        ..Declared::default()
    };
    let goal = Goal::Chance(endings[0]);
    Ok(Question {
        ledger: Ledger::of(declared, &goal, &goal, &Ending::to_string)?,
        aim: std::cmp::Ordering::Greater,
        opponents: &[],
        endless: Endless::NoEnding,
        held: 0,
        threads: Threads::new(1, None),
        exact,
        limits,
        watch,
    })
}

/// The dice of a [`Process`]. Its step is run once for each way in which they can fall.
pub struct ProcessDice<'a>(&'a mut Paths);

impl Roller for ProcessDice<'_> {
    type Error = Halt;

    #[inline]
    fn die(&mut self, sides: Sides) -> Result<u32, Halt> {
        self.0.die(sides)
    }

    #[inline]
    fn branch(&mut self, offer: &Offer<'_>) -> Result<Option<usize>, RollError<Halt>> {
        self.0.branch(offer)
    }

    fn purpose(&self) -> Purpose {
        self.0.purpose()
    }
}

impl fmt::Debug for ProcessDice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProcessDice").finish_non_exhaustive()
    }
}

/// A process, and the states and results that it has led to.
struct Run<'a, S, T> {
    process: &'a Process<'a, S, T>,
    states: States<ControlFlow<T, S>>,
}

impl<S: Eq + Hash, T: Eq + Hash> Run<'_, S, T> {
    /// Takes in where a step led.
    fn arrive(
        &mut self,
        next: ControlFlow<T, S>,
        builder: &mut Builder<'_>,
    ) -> Result<(), OddsError> {
        let (hash, chance) = (hash(&next), builder.paths.chance());
        if let Some(node) = self.states.find(hash, &next) {
            return builder.add_way(node, chance);
        }
        count_state(
            &mut builder.meter,
            self.states.len() + 1,
            size_of_val(&next) + heap_bytes(&next),
        )?;
        builder.add_way(self.states.add(hash, next), chance)
    }
}

impl<S, T> Rules for Run<'_, S, T>
where
    S: Clone + fmt::Debug + Eq + Hash,
    T: Clone + fmt::Debug + Eq + Hash,
{
    fn start(&mut self, builder: &mut Builder<'_>) -> Result<(), OddsError> {
        self.arrive(ControlFlow::Continue(self.process.start.clone()), builder)?;
        builder.close_choice()?;
        builder.close_node(Mover::Nobody);
        Ok(())
    }

    fn explore(&mut self, until: usize, builder: &mut Builder<'_>) -> Result<(), OddsError> {
        while builder.graph.len() < until
            && let Some(next) = self.states.at(builder.graph.len()).cloned()
        {
            let ControlFlow::Continue(state) = next else {
                builder.add_ending(0)?;
                continue;
            };
            let mut has_more = true;
            while has_more {
                match (self.process.step)(&state, &mut ProcessDice(&mut builder.paths)) {
                    Ok(next) => self.arrive(next, builder)?,
                    Err(error) => builder.paths.excuse(error)?,
                }
                has_more = builder.next_way()?;
            }
            builder.close_choice()?;
            builder.close_node(Mover::Nobody);
        }
        Ok(())
    }

    fn states(&self) -> usize {
        self.states.len()
    }

    fn describe(&self, node: usize) -> String {
        format!("{:?}", self.states.list[node - 1])
    }
}
