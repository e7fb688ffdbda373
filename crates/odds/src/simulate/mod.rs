//! Monte Carlo. Each trial has its own stream of dice and only whole numbers are summed, so a result
//! does not depend on how the trials were shared out.

mod estimate;
mod histogram;
mod schedule;
mod simulator;
mod tally;
mod trial;

pub use estimate::Estimate;
pub use schedule::Schedule;
pub use simulator::{Simulator, simulate};
pub use tally::{MergeError, Tally};
