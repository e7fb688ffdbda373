//! The same question under other settings.

mod axis;
mod sweep;
mod tune;

pub use axis::{Axis, AxisError};
use coldroll_game::{Content, LoadError, Scenario, Setting, Solvable};
pub use sweep::{Reversal, Sweep, SweepPoint, Swept, Trend};
pub use tune::Tuned;

use crate::{OddsError, solve};

/// Why a sweep or a tuning stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WhatIfError {
    /// A setting does not fit the setup, or breaks its rules.
    #[error(transparent)]
    Setup(#[from] LoadError),
    /// The game has no answer under some settings.
    #[error(transparent)]
    Odds(#[from] OddsError),
}

/// The same game with some of its keys changed. It may name built-in cards, and those that `game`
/// has in use.
///
/// # Errors
///
/// [`LoadError::Read`] for an unknown key or a value of the wrong type, and
/// [`LoadError::Invalid`] if the new setup breaks the rules.
pub fn vary<G: Scenario>(game: &G, settings: &[Setting]) -> Result<G, LoadError> {
    let mut pack = G::Pack::built_in().clone();
    pack.extend(game.pack());
    Ok(G::with_pack(
        Setting::apply_all(settings, game.setup())?,
        &pack,
    )?)
}

fn value<G: Scenario + Solvable>(game: &G, settings: &[Setting]) -> Result<f64, WhatIfError> {
    Ok(solve(&vary(game, settings)?)?.value())
}

/// The value of best play at every point of a sweep. For any other question, see [`Sweep::run`].
///
/// # Example: find what each Node more costs
///
/// ```
/// use coldroll_odds::{Sweep, game::Scenario, sweep};
/// use cyborg_hack::run::Run;
///
/// let swept = sweep(&Run::from_text("")?, &Sweep::new(["nodes_needed=2..4".parse()?])?)?;
/// let chances: Vec<_> = swept.points().iter().map(|it| format!("{:.2}", it.value)).collect();
/// assert_eq!(chances, ["0.98", "0.92", "0.81"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// At the first point that fails: [`WhatIfError::Setup`] if its settings make no game, and
/// [`WhatIfError::Odds`] if that game cannot be solved.
pub fn sweep<G: Scenario + Solvable>(game: &G, sweep: &Sweep) -> Result<Swept<f64>, WhatIfError> {
    sweep.run(|settings| value(game, settings))
}

/// The setting under which best play's value is nearest to a target. For any other question, and
/// for the method, see [`Axis::tune`].
///
/// # Example: make a Run that is won two times in three
///
/// ```
/// use coldroll_odds::{game::Scenario, tune};
/// use cyborg_hack::run::Run;
///
/// let tuned = tune(&Run::from_text("")?, &"nodes_needed=2..6".parse()?, 0.67)?;
/// assert_eq!(tuned.nearest().settings[0].to_string(), "nodes_needed=5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`sweep`].
pub fn tune<G: Scenario + Solvable>(
    game: &G,
    axis: &Axis,
    target: f64,
) -> Result<Tuned<f64>, WhatIfError> {
    axis.tune(target, |settings| value(game, settings), |&value| value)
}
