//! Apps, as cards.

use coldroll_game::{Lang, Text, Validate, Violations};
use dice::Expr;
use serde::{Deserialize, Serialize};

use super::clause::validate_clauses;
use crate::{Circumstances, Clause, Effect, Group, Modifier, ability::DR};

/// An App.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct App {
    /// Its permanent id, such as `AP-07`.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// Other names that it goes by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Text>,
    /// What it does, for a person.
    #[serde(default)]
    pub description: Text,
    /// The DR to activate it: 12 if left out (CH-04).
    #[serde(default = "usual_dr")]
    pub dr: i32,
    /// What raises that DR.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scales: Option<Scaling>,
    /// The part that it plays in a fight.
    #[serde(default)]
    pub role: Role,
    /// The groups that its target may be of. With none, it takes no target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Group>,
    /// Whether it is refused on a target that its last use still affects.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub once: bool,
    /// Whether it reaches a target who is jacked in anywhere, and looks for one if given none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub traces: bool,
    /// Dice whose total picks among the effects that have an `on`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<Expr>,
    /// What it does when it works.
    pub effects: Vec<Clause>,
}

/// The part that an App plays in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// It provokes nobody, though a hacker at whom it is aimed may defend against it.
    #[default]
    Utility,
    /// It starts a fight with the hostile, and a hacker may defend against it.
    Attack,
    /// It answers an incoming hack and stops it. Failure brings no Backlash.
    Defence,
}

/// What raises an App's DR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scaling {
    /// This much for each copy after the first.
    Copies(i32),
    /// This much for each target after the first. Only such an App takes several.
    Targets(i32),
    /// This much for each step of the target's wealth, from 0 to 4.
    Wealth(i32),
}

coldroll_game::impl_card!(App, "App", aliases);

fn usual_dr() -> i32 {
    12
}

impl App {
    /// An App at DR12 that takes no target and has these effects. Set its other fields after.
    ///
    /// # Example: make a card in code
    ///
    /// ```
    /// use cyborg_hack::{App, Clause, Content, Effect, Group, Hacker, Pack, Scenario, Setup};
    ///
    /// let damage = Effect::Damage { amount: "d4".parse()?, ignores_armour: true, divided: false };
    /// let mut hiccup = App::new("hiccup", "Hiccup", vec![Clause::new(damage)]);
    /// hiccup.targets.push(Group::Augmented);
    ///
    /// let (mut pack, mut setup) = (Pack::built_in().clone(), Setup::empty());
    /// pack.apps.push(hiccup);
    /// setup.hacker.apps.push("Hiccup".into());
    /// Hacker::with_pack(setup, &pack)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(id: impl Into<String>, name: impl Into<Text>, effects: Vec<Clause>) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            dr: usual_dr(),
            effects,
            ..Self::default()
        }
    }

    /// Its English name, for a refusal.
    pub(crate) fn title(&self) -> String {
        self.name.get(Lang::En).into()
    }

    /// CH-04: an App is activated at its own DR, which is 12 unless its card says otherwise, and
    /// which copies, targets or wealth may raise. Conditions are not counted here.
    pub fn dr_in(&self, circumstances: &Circumstances) -> i32 {
        let (step, steps) = match self.scales {
            Some(Scaling::Copies(step) | Scaling::Targets(step)) => {
                (step, circumstances.count.saturating_sub(1))
            }
            Some(Scaling::Wealth(step)) => (step, circumstances.wealth),
            None => (0, 0),
        };
        let steps = i32::try_from(steps).unwrap_or(i32::MAX);
        self.dr.saturating_add(step.saturating_mul(steps))
    }

    /// Whether it shows copies of someone, who may be named.
    pub(crate) fn makes_copies(&self) -> bool {
        self.leaves(|modifier| matches!(modifier, Modifier::Copies(_)))
    }

    /// Whether it links its targets (AP-29).
    pub(crate) fn links(&self) -> bool {
        self.leaves(|modifier| matches!(modifier, Modifier::Linked))
    }

    /// Whether one of its conditions has such a modifier.
    fn leaves(&self, wanted: fn(&Modifier<Expr>) -> bool) -> bool {
        self.effects.iter().any(|clause| {
            matches!(&clause.effect, Effect::Condition(it) if it.modifiers.iter().any(wanted))
        })
    }
}

impl Validate for App {
    fn validate(&self, broken: &mut Violations) {
        use Scaling::*;
        broken.range("dr", self.dr, DR);
        if let Some(Copies(step) | Targets(step) | Wealth(step)) = self.scales {
            broken.range("scales", step, DR);
        }
        let (aimed, defence) = (!self.targets.is_empty(), self.role == Role::Defence);
        let by_target = matches!(self.scales, Some(Targets(_) | Wealth(_)));
        let message = "the DR goes by the target, but the App has no `targets`";
        broken.require(aimed || !by_target, "scales", message);
        let message = "only an App with `targets` has one to trace";
        broken.require(!self.traces || (aimed && !defence), "traces", message);
        validate_clauses(&self.roll, &self.effects, broken, |clause| {
            match clause.effect {
                Effect::Reflect if !defence || clause.after.is_some() => {
                    Some("only a defence can `reflect`, and at once")
                }
                Effect::Misfire => Some("only a Backlash can `misfire`"),
                _ => None,
            }
        });
    }
}
