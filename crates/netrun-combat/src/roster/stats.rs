//! One copy of a Program, ICE or Demon, as the rules need it.

use coldroll_game::Text;

use crate::{
    Amount, Class, Demon, Effect, EffectKind, Grant, Ice, Order, Program, Who, cards::Aid,
};

/// What never changes about a copy. A number that its class lacks is 0.
#[derive(Clone, Debug)]
pub(crate) struct Stats {
    pub who: Who,
    pub side: u8,
    /// The floor on which the architecture's ICE starts.
    pub home: usize,
    /// Which copy of this card it is on its floor or in its deck, from 0.
    pub copy: usize,
    pub id: String,
    /// The number of its card in a [`Who::Sighted`]. It follows from the id, so it tells nothing
    /// of the other cards in the game.
    pub code: u16,
    pub name: Text,
    pub class: Class,
    pub rez: u16,
    pub perception: u8,
    pub speed: u8,
    /// ATK, or a Demon's Combat Number.
    pub attack: u8,
    /// DEF, or a Demon's Interface (NC-25).
    pub defence: u8,
    pub actions: u8,
    pub one_copy: bool,
    pub once_a_run: bool,
    pub blow: Blow,
    pub grants: Vec<Grant>,
    pub aid: Aid,
    pub orders: Vec<Order>,
}

/// The effects of a hit, and what follows from them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blow {
    pub effects: Vec<Effect>,
    pub hits_runners: bool,
    pub hits_programs: bool,
    /// Mean damage, for the tactics.
    pub brain: f64,
    pub to_ice: f64,
}

impl Blow {
    pub fn has(&self, kind: EffectKind) -> bool {
        self.effects.iter().any(|effect| effect.kind() == kind)
    }

    pub fn new(effects: &[Effect]) -> Self {
        let mean = |kind| {
            let dice = effects.iter().filter(|it| it.kind() == kind);
            dice.flat_map(|it| it.dice(true)).map(Amount::mean).sum()
        };
        Self {
            effects: effects.into(),
            hits_runners: !effects.iter().all(Effect::is_for_programs),
            hits_programs: effects.iter().any(Effect::is_for_programs),
            brain: mean(EffectKind::Brain),
            to_ice: mean(EffectKind::Damage),
        }
    }
}

impl Stats {
    fn blank(who: Who, id: &str, name: &Text, class: Class, rez: u16) -> Self {
        let mix = |code: u16, byte: u8| code.wrapping_mul(251).wrapping_add(byte.into());
        Self {
            who,
            side: 0,
            home: 0,
            copy: 0,
            id: id.into(),
            code: id.bytes().fold(0, mix),
            name: name.clone(),
            class,
            rez,
            perception: 0,
            speed: 0,
            attack: 0,
            defence: 0,
            actions: 1,
            one_copy: false,
            once_a_run: false,
            blow: Blow::default(),
            grants: Vec::new(),
            aid: Aid::default(),
            orders: Vec::new(),
        }
    }

    pub fn program(who: Who, card: &Program) -> Self {
        Self {
            attack: card.attack,
            defence: card.defence,
            one_copy: card.one_copy,
            once_a_run: card.once_a_run,
            blow: Blow::new(&card.effects),
            grants: card.grants.clone(),
            aid: Aid::of(&card.grants),
            ..Self::blank(who, &card.id, &card.name, card.class, card.rez)
        }
    }

    pub fn ice(who: Who, card: &Ice) -> Self {
        Self {
            perception: card.perception,
            speed: card.speed,
            attack: card.attack,
            defence: card.defence,
            blow: Blow::new(&card.effects),
            ..Self::blank(who, &card.id, &card.name, card.class, card.rez)
        }
    }

    /// NC-25: a Demon has no Defence, and defends with its Interface.
    pub fn demon(who: Who, card: &Demon) -> Self {
        Self {
            attack: card.combat_number,
            defence: card.interface,
            actions: card.actions,
            orders: card.orders.clone(),
            ..Self::blank(who, &card.id, &card.name, Class::Demon, card.rez)
        }
    }

    /// How it is known to someone who cannot tell where it came from.
    pub fn sighted(&self, copy: u8) -> Who {
        let (runner, card) = (self.who.owner(), self.code);
        Who::Sighted { runner, card, copy }
    }

    /// The runner in whose deck it is.
    #[inline]
    pub fn owner(&self) -> Option<usize> {
        self.who.owner().map(usize::from)
    }
}
