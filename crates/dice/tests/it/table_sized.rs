//! Random rolls of the size that a table makes. The benchmarks' survey reads this file too.

use dice::{Expr, Seeded};

/// No table throws more dice than this for one roll, on average. `20d100!>5` throws 400.
const MOST_DICE: f64 = 500.0;

/// A random roll, and the largest share of the faces on which it explodes.
pub struct Sample {
    pub roll: Expr,
    pub exploding: f64,
}

/// Rolls of 2 to 20 dice, from d4 to d100, with any two or three keeps, drops, rerolls, clamps and
/// explosions. A threshold may lie at any face.
pub fn table_sized(seed: u64) -> impl Iterator<Item = Sample> {
    let mut dice = Picker(Seeded::new(seed));
    std::iter::repeat_with(move || dice.roll()).flatten()
}

struct Picker(Seeded);

impl Picker {
    fn between(&mut self, low: u64, high: u64) -> u64 {
        low + self.0.next_word() % (high - low + 1)
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(0, options.len() as u64 - 1) as usize]
    }

    /// A roll, unless its explosions bring too many dice.
    fn roll(&mut self) -> Option<Sample> {
        let count = self.between(2, 20);
        let sides = self.one_of(&[4, 6, 8, 10, 12, 20, 100]);
        let (mut text, mut thrown) = (format!("{count}d{sides}"), count as f64);
        let mut exploding = 0.0_f64;
        for _ in 0..self.between(2, 3) {
            let (name, number) = match self.between(1, 5) {
                1 => (self.one_of(&["kh", "kl"]), self.between(1, count - 1)),
                2 => (self.one_of(&["dl", "dh"]), self.between(1, count - 1)),
                3 => (self.one_of(&["min", "max"]), self.between(2, sides - 1)),
                4 => {
                    text += self.one_of(&["r", "ro"]);
                    self.test(1, sides).0
                }
                _ => {
                    let style = self.one_of(&["!", "!!", "!p", "!o"]);
                    let (test, faces) = self.test(sides, sides);
                    let chance = faces as f64 / sides as f64;
                    thrown *= if style == "!o" {
                        1.0 + chance
                    } else {
                        1.0 / (1.0 - chance)
                    };
                    exploding = exploding.max(chance);
                    text += style;
                    test
                }
            };
            text += &format!("{name}{number}");
        }
        let roll = text.parse().unwrap();
        (thrown <= MOST_DICE).then_some(Sample { roll, exploding })
    }

    /// A test for the `usual` face, or for those on one side of any face, and how many pass it.
    fn test(&mut self, usual: u64, sides: u64) -> ((&'static str, u64), u64) {
        let face = self.between(1, sides - 1);
        self.one_of(&[
            (("=", usual), 1),
            ((">", face), sides - face),
            (("<=", face), face),
        ])
    }
}
