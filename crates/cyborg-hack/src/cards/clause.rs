//! A card's effects as an author writes them, and the reading of their dice as numbers.

use std::{convert::Infallible, fmt, ops::RangeInclusive};

use coldroll_game::{Validate, Violations};
use dice::{Expr, Fault};
use serde::{Deserialize, Serialize};
use tables::Key;

use crate::{Condition, DeckHarm, Effect, Modifier, Outcome, Prompt, Resistance, Span, Whom};

/// The totals that a card's dice may give.
pub(crate) const AMOUNT: RangeInclusive<i32> = -1_000_000..=1_000_000;

/// The most Backlash results that one effect may bring.
pub(crate) const MOST_BACKLASHES: i32 = 100;

/// One effect on a card, with its dice unrolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Clause {
    /// The totals of the card's `roll` on which it counts. If left out, it always does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Key>,
    /// Whom it lands on. If left out, the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Whom<Expr>>,
    /// What it does to each.
    #[serde(rename = "do")]
    pub effect: Effect<Expr>,
    /// A test by which each avoids it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resist: Option<Resistance<Expr>>,
    /// How long it takes to land.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Span<Expr>>,
    /// How long it takes to go from each to the next, nearest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apart: Option<Span<Expr>>,
}

/// What a card needs to know of the hacker and the target. Its dice may name the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Circumstances {
    /// `@knowledge`: the hacker's Knowledge.
    pub knowledge: i32,
    /// `@cybertech`: the pieces of cybertech in the target.
    pub cybertech: u32,
    /// `@head`: how many of those are in its head.
    pub head: u32,
    /// `@count`: the copies or targets that the hacker asks for.
    pub count: u32,
    /// The target's wealth, from 0 to 4.
    pub wealth: u32,
    /// What conditions on the hacker, such as a Backlash's, add to the DR of an App.
    pub extra_dr: i32,
    /// What they add to the hacker's risk.
    pub extra_risk: i32,
    /// Whether a Glitch makes the damage as high as it can be (CH-10).
    pub maximised: bool,
}

impl Circumstances {
    /// A hacker with this Knowledge, and one target with no cybertech and no money.
    pub fn new(knowledge: i32) -> Self {
        Self {
            knowledge,
            cybertech: 0,
            head: 0,
            count: 1,
            wealth: 0,
            extra_dr: 0,
            extra_risk: 0,
            maximised: false,
        }
    }

    pub(crate) fn bind(&self, amount: &Expr) -> Result<Expr, Fault> {
        if amount.variables().is_empty() {
            return Ok(amount.clone());
        }
        let values = [
            ("knowledge", self.knowledge.into()),
            ("cybertech", self.cybertech.into()),
            ("head", self.head.into()),
            ("count", self.count.into()),
        ];
        let bound = amount.bind(values);
        bound.map_err(|error| Fault::other(format!("{amount}: {error}")))
    }
}

/// What is said to be rolled for when the dice are damage.
pub(crate) const DAMAGE: &str = "damage";

/// Notes dice that could not be rolled, clauses that make no sense, and those that this kind of
/// card cannot have.
pub(super) fn validate_clauses(
    roll: &Option<Expr>,
    clauses: &[Clause],
    broken: &mut Violations,
    forbidden: impl Fn(&Clause) -> Option<&str>,
) {
    if let Some(roll) = roll {
        broken.under("roll", |broken| validate_amount(roll, broken));
    }
    broken.each("effects", clauses, |clause, broken| {
        clause.validate(broken);
        let chosen = roll.is_some() || clause.on.is_none();
        broken.require(chosen, "on", "the card has no `roll`");
        if let Some(fault) = forbidden(clause) {
            broken.add("do", fault);
        }
    });
}

/// Tries an amount at both ends of what its names can be.
fn validate_amount(amount: &Expr, broken: &mut Violations) {
    let mut most = Circumstances::new(6);
    (most.cybertech, most.head, most.count) = (100, 100, 100);
    let names = "@knowledge, @cybertech, @head and @count";
    let checked = [Circumstances::new(-3), most].iter().try_for_each(|case| {
        let bound = case.bind(amount).map_err(|it| Violations::one("", it))?;
        check_dice(&bound, names)
    });
    broken.nest("", checked);
}

/// Notes what is wrong with dice that are rolled as they stand.
pub(crate) fn validate_dice(key: impl fmt::Display, dice: &Expr, broken: &mut Violations) -> bool {
    broken.nest(key, check_dice(dice, "none")).is_some()
}

fn check_dice(dice: &Expr, known: &str) -> Result<(), Violations> {
    let fits = |total: i64| i32::try_from(total).is_ok_and(|total| AMOUNT.contains(&total));
    let message = match (dice.variables().first(), dice.bounds()) {
        (Some(name), _) => format!("@{name} has no value: the names known here are {known}"),
        (_, ends) if ends.min.into_iter().chain(ends.max).all(fits) => return Ok(()),
        _ => format!("{dice} can go beyond a million"),
    };
    Err(Violations::one("", message))
}

impl Clause {
    /// An effect that always lands on the target, at once. Set its other fields after.
    pub fn new(effect: Effect<Expr>) -> Self {
        Self {
            on: None,
            to: None,
            effect,
            resist: None,
            after: None,
            apart: None,
        }
    }
}

impl Validate for Clause {
    fn validate(&self, broken: &mut Violations) {
        let mut reader = Reader(|amount: &Expr, _: &'static str| {
            validate_amount(amount, broken);
            Ok::<_, Infallible>(0)
        });
        let Ok(outcome) = reader.clause(self);
        let alarm = match outcome.effect {
            Effect::FalseAlarm(span) => Some(span),
            _ => None,
        };
        for (key, span) in [
            ("after", outcome.after),
            ("apart", outcome.apart),
            ("do", alarm),
        ] {
            let message = "a delay is in rounds, minutes, hours, days or weeks";
            broken.require(span.is_none_or(|it| it.rounds().is_some()), key, message);
        }
        broken.check("resist", &outcome.resist);
        let finds_nobody = outcome.to.is_at_large() && outcome.to.groups().is_empty();
        broken.require(!finds_nobody, "to", "it needs a group to pick from");

        if let Effect::Condition(condition) = &outcome.effect {
            broken.check("do.condition.until", &condition.until);
            broken.check("do.condition.modifiers", &condition.modifiers);
        }
        if let Effect::Backlash(count) = &self.effect {
            let most = count.bounds().max.unwrap_or(0);
            let message = format_args!("{count} can be over {MOST_BACKLASHES}");
            broken.require(most <= i64::from(MOST_BACKLASHES), "do.backlash", message);
        }
    }
}

impl Validate for Resistance {
    fn validate(&self, broken: &mut Violations) {
        broken.require(!self.test.is_empty(), "", "a test needs an ability");
    }
}

impl Validate for Modifier {
    fn validate(&self, broken: &mut Violations) {
        use Modifier::*;
        if let BonusDice { dice, .. }
        | EachRound { dice, .. }
        | EachAct { dice, .. }
        | Payout { dice, .. } = self
        {
            validate_dice("", dice, broken);
        }
        if let Bonus { tests, .. } | BonusDice { tests, .. } | Dr { tests, .. } = self {
            broken.require(!tests.is_empty(), "", "it needs a kind of test, or `all`");
        }
    }
}

/// Turns each amount of a clause into a number, given the amount and what it is for.
pub(crate) struct Reader<F>(pub F);

impl<E, F: FnMut(&Expr, &'static str) -> Result<i32, E>> Reader<F> {
    pub fn clause(&mut self, clause: &Clause) -> Result<Outcome, E> {
        Ok(Outcome {
            to: self.whom(clause.to.as_ref().unwrap_or(&Whom::Target))?,
            effect: self.effect(&clause.effect)?,
            resist: self.resistance(&clause.resist)?,
            after: clause.after.as_ref().map(|it| self.span(it)).transpose()?,
            apart: clause.apart.as_ref().map(|it| self.span(it)).transpose()?,
        })
    }

    fn whom(&mut self, whom: &Whom<Expr>) -> Result<Whom, E> {
        Ok(match whom {
            Whom::Target => Whom::Target,
            Whom::Hacker => Whom::Hacker,
            Whom::Nearest { of, count } => Whom::Nearest {
                of: of.clone(),
                count: self.0(count, "targets")?,
            },
            Whom::All { of, within } => Whom::All {
                of: of.clone(),
                within: within.as_ref().map(|n| self.0(n, "metres")).transpose()?,
            },
            Whom::Nearby(of) => Whom::Nearby(of.clone()),
            Whom::Network(of) => Whom::Network(of.clone()),
        })
    }

    fn effect(&mut self, effect: &Effect<Expr>) -> Result<Effect, E> {
        Ok(match *effect {
            Effect::Damage {
                ref amount,
                ignores_armour,
                divided,
            } => Effect::Damage {
                amount: self.0(amount, DAMAGE)?,
                ignores_armour,
                divided,
            },
            Effect::Hp(ref amount) => Effect::Hp(self.0(amount, "HP")?),
            Effect::Destroy => Effect::Destroy,
            Effect::Ability {
                ability,
                ref amount,
            } => {
                let amount = self.0(amount, ability.name())?;
                Effect::Ability { ability, amount }
            }
            Effect::Condition(ref condition) => Effect::Condition(self.condition(condition)?),
            Effect::Trigger => Effect::Trigger,
            Effect::Unlock => Effect::Unlock,
            Effect::Mark { ref most } => self.0(most, "marks").map(|most| Effect::Mark { most })?,
            Effect::FalseAlarm(ref span) => Effect::FalseAlarm(self.span(span)?),
            Effect::Scan => Effect::Scan,
            Effect::Survey => Effect::Survey,
            Effect::Backlash(ref count) => Effect::Backlash(self.0(count, "Backlash results")?),
            Effect::Reflect => Effect::Reflect,
            Effect::Misfire => Effect::Misfire,
            Effect::Deck(ref harm) => Effect::Deck(self.harm(harm)?),
            Effect::Prompt(ref prompt) => Effect::Prompt(self.prompt(prompt)?),
        })
    }

    fn condition(&mut self, condition: &Condition<Expr>) -> Result<Condition, E> {
        let modifiers = condition.modifiers.iter().map(|it| self.modifier(it));
        Ok(Condition {
            modifiers: modifiers.collect::<Result<_, E>>()?,
            lasts: self.span(&condition.lasts)?,
            until: self.resistance(&condition.until)?,
        })
    }

    fn modifier(&mut self, modifier: &Modifier<Expr>) -> Result<Modifier, E> {
        use Modifier::*;
        let mut number = |amount| self.0(&amount, "modifier");
        Ok(match modifier.clone() {
            Bonus { tests, amount } => number(amount).map(|amount| Bonus { tests, amount })?,
            BonusDice { tests, dice } => BonusDice { tests, dice },
            Dr { tests, amount } => number(amount).map(|amount| Dr { tests, amount })?,
            Risk(amount) => Risk(number(amount)?),
            CritFrom(face) => CritFrom(number(face)?),
            MeleeDamage(amount) => MeleeDamage(number(amount)?),
            DrAgainst(amount) => DrAgainst(number(amount)?),
            DrHalved => DrHalved,
            EachRound {
                dice,
                ignores_armour,
            } => EachRound {
                dice,
                ignores_armour,
            },
            EachAct {
                dice,
                ignores_armour,
            } => EachAct {
                dice,
                ignores_armour,
            },
            Payout { dice, over } => number(over).map(|over| Payout { dice, over })?,
            Copies(count) => Copies(number(count)?),
            Blind => Blind,
            CannotAct => CannotAct,
            Unconscious => Unconscious,
            RandomTargets => RandomTargets,
            Overlooked => Overlooked,
            Controlled => Controlled,
            Off => Off,
            Linked => Linked,
            Tracked => Tracked,
            Hunted => Hunted,
            Note(text) => Note(text),
        })
    }

    fn harm(&mut self, harm: &DeckHarm<Expr>) -> Result<DeckHarm, E> {
        Ok(match harm {
            DeckHarm::Dead { repair_dr } => {
                self.0(repair_dr, "DR").map(|repair_dr| DeckHarm::Dead { repair_dr })?
            }
            DeckHarm::Frozen { fine } => {
                self.0(fine, "fine").map(|fine| DeckHarm::Frozen { fine })?
            }
            DeckHarm::Reboot => DeckHarm::Reboot,
            DeckHarm::Explode => DeckHarm::Explode,
            DeckHarm::DestroyApp => DeckHarm::DestroyApp,
            DeckHarm::DestroySlots(count) => DeckHarm::DestroySlots(self.0(count, "slots")?),
        })
    }

    fn prompt(&mut self, prompt: &Prompt<Expr>) -> Result<Prompt, E> {
        Ok(match prompt {
            Prompt::Alarm => Prompt::Alarm,
            Prompt::Recording { minutes } => Prompt::Recording {
                minutes: self.0(minutes, "minutes")?,
            },
            Prompt::Map { metres } => {
                self.0(metres, "metres").map(|metres| Prompt::Map { metres })?
            }
            Prompt::Valuables => Prompt::Valuables,
            Prompt::Arrival { who, count } => Prompt::Arrival {
                who: who.clone(),
                count: self.0(count, "arrivals")?,
            },
            Prompt::Exposure => Prompt::Exposure,
            Prompt::Broadcast { metres } => Prompt::Broadcast {
                metres: self.0(metres, "metres")?,
            },
            Prompt::Hunters => Prompt::Hunters,
            Prompt::Misfire => Prompt::Misfire,
            Prompt::Data => Prompt::Data,
            Prompt::Response => Prompt::Response,
            Prompt::Favour => Prompt::Favour,
            Prompt::Creditor => Prompt::Creditor,
            Prompt::Ruling(text) => Prompt::Ruling(text.clone()),
        })
    }

    fn span(&mut self, span: &Span<Expr>) -> Result<Span, E> {
        let count = span.parts().map_or(Ok(0), |(n, unit, _)| self.0(n, unit))?;
        Ok(match span {
            Span::Rounds(_) => Span::Rounds(count),
            Span::Minutes(_) => Span::Minutes(count),
            Span::Hours(_) => Span::Hours(count),
            Span::Days(_) => Span::Days(count),
            Span::Weeks(_) => Span::Weeks(count),
            Span::Fight => Span::Fight,
            Span::Today => Span::Today,
            Span::Forever => Span::Forever,
        })
    }

    fn resistance(&mut self, given: &Option<Resistance<Expr>>) -> Result<Option<Resistance>, E> {
        let read =
            |it: &Resistance<Expr>| Ok(Resistance::new(it.test.clone(), self.0(&it.dr, "DR")?));
        given.as_ref().map(read).transpose()
    }
}
