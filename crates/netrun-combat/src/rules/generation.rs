//! Rolling up an architecture.

use coldroll_game::authoring::Rolled;
use dice::{Dice, Fault, Roll, Roller, Sides, pick};

use crate::{Architecture, Branch, Difficulty, Floor, FloorId, Holds};

/// The floors above the first that a branch may have.
const LOBBY: u32 = 2;

/// A line of floors, below the floor of the main line that is at depth `from`.
#[derive(Clone, Copy)]
struct Line {
    from: u32,
    length: u32,
}

/// NC-37: an architecture has 3d6 floors, a branch for each d10 in a row of 7 or more, none of them
/// above the third floor, and one deepest floor. Gives the main line, then the branches from the top
/// down, and which of them is the deepest.
fn roll_shape<R: Roller + ?Sized>(dice: &mut R) -> Rolled<R, (Vec<Line>, usize)> {
    let line = |length| Line { from: 0, length };
    let floors = Dice::new(3, Sides::D6).roll_for("the number of floors", dice)? as u32;
    // Each line needs a floor below the lobby, and one more is kept back to break a tie for depth.
    let fit = (floors - LOBBY - 1) as usize;
    let mut lines = vec![line(LOBBY + u32::from(fit > 0))];
    while lines.len() < fit && Sides::D10.roll_for("a branch", dice)? >= 7 {
        lines.push(line(1));
    }
    let all = 0..lines.len();
    for _ in all.end..fit {
        lines[pick(all.clone(), "a floor's line", dice)?.unwrap_or(0)].length += 1;
    }
    let forks = LOBBY..lines[0].length;
    for branch in &mut lines[1..] {
        branch.from = pick(forks.clone(), "a fork", dice)?.unwrap_or(LOBBY);
    }
    lines.sort_by_key(|line| line.from);

    let depth = |index: usize| lines[index].from + lines[index].length;
    let deepest = all.clone().map(depth).max();
    let tied = all.filter(|&index| Some(depth(index)) == deepest);
    let bottom = pick(tied, "the deepest line", dice)?.unwrap_or(0);
    Ok((lines, bottom))
}

impl Difficulty {
    /// NC-37: rolls up an architecture, whose floors come from this difficulty's tables and whose
    /// deepest floor is a File. A seed's is `generate(&mut Seeded::new(seed))`.
    ///
    /// # Example: roll up an architecture
    ///
    /// ```
    /// use netrun_combat::{Content, Holds, Pack, Seeded};
    ///
    /// let advanced = Pack::built_in().difficulty("advanced")?;
    /// let architecture = advanced.generate(&mut Seeded::new(7))?;
    ///
    /// let branches = architecture.branches.iter().flat_map(|branch| &branch.floors);
    /// let mut floors = architecture.floors.iter().chain(branches);
    /// assert!(floors.any(|floor| floor.holds == Holds::File));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die, or a [`Fault`] if this difficulty has no table of
    /// floors.
    pub fn generate<R: Roller + ?Sized>(&self, dice: &mut R) -> Rolled<R, Architecture> {
        let message = format!("`{}` has no table of floors to generate from", self.id);
        let usual = self.floors.as_ref().ok_or(Fault::other(message))?;
        let lobby = self.lobby.as_ref().unwrap_or(usual);
        let (lines, bottom) = roll_shape(dice)?;
        let (mut architecture, mut has_node) = (Architecture::new([]), false);
        architecture.difficulty = self.id.clone();
        for (index, line) in lines.into_iter().enumerate() {
            let mut floors = Vec::new();
            for above in line.from..line.from + line.length {
                let table = if above < LOBBY { lobby } else { usual };
                floors.push(table[table.roll_for("a floor", dice)?].clone());
            }
            floors.extend((index == bottom).then(|| Floor::new(Holds::File)));
            has_node |= floors.iter().any(|floor| floor.holds == Holds::Node);
            let depth = line.from as u8;
            let from = FloorId { line: 0, depth };
            match index {
                0 => architecture.floors = floors,
                _ => architecture.branches.push(Branch { from, floors }),
            }
        }
        if has_node && let Some(table) = &self.demons {
            architecture.demons = Some(table[table.roll_for("Demons", dice)?].clone());
        }
        Ok(architecture)
    }
}
