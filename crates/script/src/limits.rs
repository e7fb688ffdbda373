/// What one file may cost. A host that runs strangers' files lowers these, and the solver's limits.
///
/// ```
/// use coldroll_script::{Limits, RulesFile, Setup};
///
/// let mut limits = Limits::default();
/// limits.items = 1_000;
/// let file = RulesFile::compile_within(Setup::new("big.roll", "return [0] * 5000"), limits)?;
/// assert!(coldroll_odds::solve(&file).unwrap_err().to_string().contains("over 1000 items"));
/// # Ok::<(), coldroll_script::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most steps with no roll or choice: one million. A step is one turn of a loop, or work on
    /// 64 items of a list.
    pub steps: u64,
    /// The most items in a list: one million. All of a game's values may take 128 bytes for each.
    pub items: u32,
    /// The most outcomes that are listed for a pool, or for a stretch of rolls: one million.
    pub outcomes: u32,
    /// An open-ended roll is followed until the chance of the rest has this many noughts: 12. A rare
    /// `given` needs more: see [`RulesFile::finer`](crate::RulesFile::finer).
    pub digits: u8,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 1_000_000,
            items: 1_000_000,
            outcomes: 1_000_000,
            digits: 12,
        }
    }
}
