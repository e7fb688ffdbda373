//! Games of any type, behind one face.

mod hint;
mod loaded;
mod solvable;
mod system;

pub(crate) use hint::quick;
pub(crate) use loaded::Loaded;
pub(crate) use solvable::{AnySolution, AnySolvable, Driven, Outline};
pub use system::System;
pub(crate) use system::{Builder, Library};
