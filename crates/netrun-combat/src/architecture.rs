//! An architecture as an author writes it (NC-37).

use coldroll_game::{Text, Validate, Violations};
use dice::Seed;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Amount, FloorId};

pub(crate) const MOST_DV: u8 = 50;
const MOST_ICE: usize = 8;

/// A tree of floors: a main line and its branches. With no floors, it is generated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Architecture {
    /// A difficulty of the pack, which gives the usual DV and the generator's tables.
    pub difficulty: String,
    /// The seed from which it is generated if it has no floors; 1 if this is left out.
    #[serde(
        skip_serializing_if = "Option::is_none",
        deserialize_with = "read_seed"
    )]
    #[cfg_attr(feature = "schema", schemars(with = "Option<WrittenSeed>"))]
    pub seed: Option<Seed>,
    /// The main line, from the top.
    pub floors: Vec<Floor>,
    /// The branches, which are lettered from `b` in this order.
    pub branches: Vec<Branch>,
    /// The names of its Demons. If this is left out, only a generated architecture may have any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demons: Option<Vec<String>>,
    /// The DV of the Scanner check that an intruder must pass before jacking in, if one is needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access_dv: Option<u8>,
}

/// A seed: a number, or its digits in quotes, which is how one above 2^53 is kept whole in JSON.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "a seed is a whole number from 0 to 18446744073709551615"
)]
enum WrittenSeed {
    /// A number.
    Number(u64),
    /// Its digits.
    Digits(Seed),
}

fn read_seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Seed>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|seed| match seed {
        WrittenSeed::Number(number) => Seed(number),
        WrittenSeed::Digits(seed) => seed,
    }))
}

impl Default for Architecture {
    fn default() -> Self {
        Self::new([])
    }
}

impl Architecture {
    /// A main line of these floors, at the standard difficulty.
    pub fn new(floors: impl IntoIterator<Item = Floor>) -> Self {
        Self {
            difficulty: "standard".into(),
            seed: None,
            floors: floors.into_iter().collect(),
            branches: Vec::new(),
            demons: None,
            access_dv: None,
        }
    }
}

/// A line of floors that forks off another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Branch {
    /// The floor above its first, on the main line or an earlier branch.
    pub from: FloorId,
    /// Its floors, from the top.
    pub floors: Vec<Floor>,
}

impl Branch {
    /// These floors, below that one.
    pub fn new(from: FloorId, floors: impl IntoIterator<Item = Floor>) -> Self {
        let floors = floors.into_iter().collect();
        Self { from, floors }
    }
}

/// What a floor is (NC-37).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Holds {
    /// A Password, which closes the way down.
    Password,
    /// A File.
    File,
    /// A Control Node, with its device.
    Node,
    /// Only ICE.
    #[default]
    Ice,
    /// Nothing at all.
    Nothing,
}

impl Holds {
    pub(crate) fn has_dv(self) -> bool {
        !matches!(self, Self::Ice | Self::Nothing)
    }
}

/// A floor of an architecture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Floor {
    /// What it is; `ice` if this is left out.
    pub holds: Holds,
    /// The DV of its Password, File or node; that of the difficulty if this is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dv: Option<u8>,
    /// What a File turns out to be, or the device that a node runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    /// The names of the ICE that waits here. Any floor may have some.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ice: Vec<String>,
    /// What a node's device does to an intruder's body when a Demon operates it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Weapon>,
}

impl Floor {
    /// A floor with a Password, File or node at the difficulty's DV.
    pub fn new(holds: Holds) -> Self {
        Self {
            holds,
            ..Self::default()
        }
    }

    /// A floor with this ICE.
    pub fn with_ice(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            ice: names.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

impl Validate for Floor {
    fn validate(&self, broken: &mut Violations) {
        broken.range("dv", self.dv.unwrap_or(0), 0..=MOST_DV);
        let message = "name some ICE, or say what else the floor `holds` (NC-37)";
        broken.require(
            self.holds != Holds::Ice || !self.ice.is_empty(),
            "ice",
            message,
        );
        if !self.holds.has_dv() {
            let message = "only a Password, File or node has a DV: say which the floor `holds`";
            broken.require(self.dv.is_none(), "dv", message);
        }
        let message = format_args!("a floor has at most {MOST_ICE} ICE");
        broken.require(self.ice.len() <= MOST_ICE, "ice", message);
        if let Some(weapon) = &self.weapon {
            broken.require(self.holds == Holds::Node, "weapon", "only a node has one");
            broken.range("weapon.dv", weapon.dv, 0..=MOST_DV);
            broken.check("weapon.damage", &weapon.damage);
        }
    }
}

/// A device that strikes in the flesh.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    /// The DV that the Demon's Combat Number + d10 must exceed.
    pub dv: u8,
    /// What comes off HP. No Defender reduces it.
    pub damage: Amount,
}

impl Weapon {
    /// A device that does this damage when a Demon exceeds this DV.
    pub fn new(dv: u8, damage: Amount) -> Self {
        Self { dv, damage }
    }
}
