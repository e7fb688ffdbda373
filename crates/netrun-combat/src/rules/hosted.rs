//! One roll at a time, for a host that keeps its own runners and turn order.

use coldroll_game::{Lang, authoring::Rolled};
use dice::{Label, Roll, Roller};

use super::checks::{Hand, Showdown};
use crate::{Check, Class, Effect, Ice, Program, Rules};

/// One effect of a blow that has landed, for the host to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The effect, as the card has it.
    pub effect: &'a Effect,
    /// The total of its dice, if it has any. No Defender has reduced it.
    pub amount: Option<u16>,
}

/// The effects of a blow, or `None` if it missed.
type Hits<'a> = Option<Vec<Hit<'a>>>;

/// A runner's `bonus` is all that they add to the d10: Interface, Boosters and wounds.
impl Rules {
    /// A runner's check against a DV (NC-01).
    pub fn check<R: Roller + ?Sized>(
        &self,
        check: Check,
        bonus: i8,
        dv: u8,
        dice: &mut R,
    ) -> Rolled<R, bool> {
        let runner = self.runner_score(bonus.into()).hand(check.name(), "runner");
        Showdown([runner, Hand::dv(dv)]).roll(dice)
    }

    /// The Speed check of a meeting, and the ICE's effects if it is the quicker (NC-13).
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die, or a [`Fault`](dice::Fault) if the dice of an effect
    /// fail.
    pub fn meet<'a, R: Roller + ?Sized>(
        &self,
        ice: &'a Ice,
        bonus: i8,
        dice: &mut R,
    ) -> Rolled<R, Hits<'a>> {
        let runner = self.runner_score(bonus.into()).hand("Speed", "runner");
        let hands = [self.hand_of(ice, "Speed", ice.speed), runner];
        land(hands, &ice.effects, false, dice)
    }

    /// The ICE's attack on a runner with this bonus or, if it is anti-program ICE, on a Program with
    /// this Defence (NC-15).
    ///
    /// # Errors
    ///
    /// Those of [`meet`](Self::meet).
    pub fn attack<'a, R: Roller + ?Sized>(
        &self,
        ice: &'a Ice,
        bonus: i8,
        dice: &mut R,
    ) -> Rolled<R, Hits<'a>> {
        let target = match ice.class {
            Class::AntiProgram => self.program_score(bonus.into()).hand("Defence", "Program"),
            _ => self.runner_score(bonus.into()).hand("Defence", "runner"),
        };
        let hands = [self.hand_of(ice, "Attack", ice.attack), target];
        land(hands, &ice.effects, false, dice)
    }

    /// An Attacker's strike on ICE (NC-12).
    ///
    /// # Errors
    ///
    /// Those of [`meet`](Self::meet).
    pub fn strike_ice<'a, R: Roller + ?Sized>(
        &self,
        attacker: &'a Program,
        bonus: i8,
        ice: &Ice,
        dice: &mut R,
    ) -> Rolled<R, Hits<'a>> {
        let runner = self.runner_score(i16::from(bonus) + i16::from(attacker.attack));
        let hands = [
            runner.hand("Attack", "runner"),
            self.hand_of(ice, "Defence", ice.defence),
        ];
        let effects = attacker.effects.iter().filter(|it| it.is_for_programs());
        land(hands, effects, true, dice)
    }

    fn hand_of<'a>(&self, ice: &'a Ice, why: &'static str, number: u8) -> Hand<'a> {
        self.program_score(number.into())
            .hand(why, ice.name.get(Lang::En))
    }
}

/// Rolls the check, and then the dice of each effect if the first hand wins.
fn land<'a, R: Roller + ?Sized>(
    hands: [Hand; 2],
    effects: impl IntoIterator<Item = &'a Effect>,
    on_ice: bool,
    dice: &mut R,
) -> Rolled<R, Hits<'a>> {
    let won = Showdown(hands).roll(dice)?;
    let roll = |effect: &'a Effect| {
        let label = Label::new(effect.kind().name()).by(hands[0].who);
        let amount = effect
            .dice(on_ice)
            .map(|it| it.roll(label, dice))
            .transpose()?;
        Ok(Hit { effect, amount })
    };
    won.then(|| effects.into_iter().map(roll).collect())
        .transpose()
}
