use std::convert::Infallible;

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

use crate::{Roller, Sides};

/// The step of SplitMix64.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The portable roller: a seed gives the same dice on every platform and in every release.
///
/// The generator is xoshiro256++, seeded through SplitMix64. It is fast and fair, but someone who
/// sees enough dice can predict the rest: where players may cheat, roll on a cryptographic
/// generator through `FromRng`.
///
/// # Example: roll the same dice again
///
/// ```
/// use dice::{Roll, Seeded, Sides};
///
/// let first = Sides::D20.roll(&mut Seeded::new(7))?;
/// assert_eq!(Sides::D20.roll(&mut Seeded::new(7))?, first);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    /// The roller for this seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        // This is `seed_from_u64`, which a simulation's loop could not inline.
        let mut state = [0; 32];
        for (bytes, step) in state.as_chunks_mut().0.iter_mut().zip(0..) {
            *bytes = mix(seed.wrapping_add(GOLDEN.wrapping_mul(step))).to_le_bytes();
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// One of 2^64 unrelated rollers for this seed, such as one for each trial of a simulation.
    #[inline]
    pub fn stream(seed: u64, index: u64) -> Self {
        // Hashing twice keeps nearby seeds from sharing their streams at an offset.
        Self::new(mix(mix(seed).wrapping_add(index)))
    }

    /// The generator's next 64 bits.
    #[inline]
    pub fn next_word(&mut self) -> u64 {
        self.0.next_u64()
    }
}

/// The SplitMix64 finaliser, a bijection that spreads each bit over the word.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Maps random words to a face with no bias, by Lemire's multiply-and-reject method.
#[inline]
pub(super) fn face(sides: Sides, mut word: impl FnMut() -> u64) -> u32 {
    let sides = u64::from(sides.get());
    loop {
        let product = u128::from(word()) * u128::from(sides);
        let low = product as u64;
        if low < sides {
            rarely();
            // This many of the 2^64 words are left over when they are shared among the faces.
            if low < sides.wrapping_neg() % sides {
                continue;
            }
        }
        return (product >> 64) as u32 + 1;
    }
}

/// Marks a branch as almost never taken. It leaves no call, which would cost the loop its registers.
#[cold]
#[inline(always)]
fn rarely() {}

impl Roller for Seeded {
    type Error = Infallible;

    #[inline]
    fn die(&mut self, sides: Sides) -> Result<u32, Infallible> {
        Ok(face(sides, || self.next_word()))
    }
}

/// A roller is stored as its 32 bytes of state, in hexadecimal.
#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{SeedableRng, Seeded, Xoshiro256PlusPlus};

    impl Serialize for Seeded {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let digits = self.0.state().map(|byte| format!("{byte:02x}"));
            serializer.serialize_str(&digits.concat())
        }
    }

    impl<'de> Deserialize<'de> for Seeded {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let text = String::deserialize(deserializer)?;
            let digits: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(16)).collect();
            let digits = digits
                .filter(|digits| digits.len() == 64 && digits.iter().any(|&digit| digit != 0))
                .ok_or_else(|| Error::custom("a generator is 64 hexadecimal digits, not all 0"))?;
            let state = std::array::from_fn(|i| (digits[2 * i] * 16 + digits[2 * i + 1]) as u8);
            Ok(Self(Xoshiro256PlusPlus::from_seed(state)))
        }
    }

    #[cfg(feature = "schema")]
    impl schemars::JsonSchema for Seeded {
        fn schema_name() -> std::borrow::Cow<'static, str> {
            "Seeded".into()
        }

        fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
            schemars::json_schema!({
                "type": "string",
                "pattern": "^[0-9a-f]{64}$",
                "description": "The state of a xoshiro256++ generator, in hexadecimal.",
            })
        }
    }
}
