//! Exact answers. The rules are run to find a graph of states, whose strongly connected components
//! are solved last first, by policy iteration where one holds a loop.
//!
//! Only `explore`, `found`, `states`, `solver`, `solution` and `process` know a game's types. The
//! rest works on numbers, and is compiled once.

mod answer;
mod best_play;
mod builder;
mod cells;
mod chain;
mod components;
mod equations;
mod explore;
mod floats;
mod found;
mod fractions;
mod graph;
mod index;
mod loops;
mod lotteries;
mod measures;
mod paths;
mod process;
mod question;
mod solution;
mod solver;
mod states;

pub(crate) use found::Solved;
pub use paths::Halt;
pub use process::{Process, ProcessDice};
pub use solution::{ActionValue, Decision, Solution};
pub use solver::{Solver, solve, solve_exact};
