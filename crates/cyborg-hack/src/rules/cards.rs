//! Rolling the dice of cards and tables, which needs no scene.

use coldroll_game::{Lang, Text, UnknownName, authoring::Rolled};
use dice::{Expr, Fault, Label, Roll, Roller};
use tables::Table;

use crate::{
    App, AppList, Backlash, Circumstances, Clause, Outcome, Pack, Price,
    cards::{AMOUNT, DAMAGE, Reader},
    ids::Owner,
};

/// Rolls an amount, or takes its highest total if it is `maximised` and has one.
pub(super) fn roll_amount<R: Roller + ?Sized>(
    amount: &Expr,
    label: Label<'_>,
    maximised: bool,
    dice: &mut R,
) -> Rolled<R, i32> {
    let total = match amount.bounds().max {
        Some(highest) if maximised => highest,
        _ => amount.roll_for(label, dice)?,
    };
    let within = i32::try_from(total).ok().filter(|n| AMOUNT.contains(n));
    let fault = || Fault::other(format!("{amount} gave {total}, beyond a million"));
    Ok(within.ok_or_else(fault)?)
}

/// What an App and a Backlash have in common: a name, perhaps a roll, and effects.
#[derive(Clone, Copy)]
pub(super) struct Effects<'a>(&'a Text, &'a Option<Expr>, &'a [Clause]);

impl Effects<'_> {
    /// AP-15, AP-31, BL-20: a card's own `roll` picks which of its effects count. The dice of each
    /// that counts and is `wanted` are then rolled, in order. With no owner they go by the card's name.
    pub fn roll<R: Roller + ?Sized>(
        self,
        owner: Option<Owner<'_>>,
        circumstances: &Circumstances,
        wanted: impl Fn(&Clause) -> bool,
        dice: &mut R,
    ) -> Rolled<R, Vec<Outcome>> {
        let (name, Self(_, roll, clauses)) = (self.0.get(Lang::En), self);
        let mut reader = Reader(|amount: &Expr, why: &'static str| {
            let purpose = format!("the {why} of {name}");
            let label = owner.map_or(Label::new(why).by(name), |it| it.label(&purpose));
            let maximised = circumstances.maximised && why == DAMAGE;
            roll_amount(&circumstances.bind(amount)?, label, maximised, dice)
        });
        let total = roll.as_ref().map(|it| reader.0(it, "effect")).transpose()?;
        let counts = |clause: &&Clause| match (&clause.on, total) {
            (Some(key), Some(total)) => wanted(clause) && key.contains(total.into()),
            _ => wanted(clause),
        };
        let counted = clauses.iter().filter(counts);
        counted.map(|clause| reader.clause(clause)).collect()
    }
}

impl App {
    /// Rolls its effects on one target, as when it has worked.
    pub fn roll_effects<R: Roller + ?Sized>(
        &self,
        circumstances: &Circumstances,
        dice: &mut R,
    ) -> Rolled<R, Vec<Outcome>> {
        self.effects().roll(None, circumstances, |_| true, dice)
    }

    pub(super) fn effects(&self) -> Effects<'_> {
        Effects(&self.name, &self.roll, &self.effects)
    }
}

impl Backlash {
    /// Rolls its effects on a victim in these circumstances.
    pub fn roll_effects<R: Roller + ?Sized>(
        &self,
        victim: &Circumstances,
        dice: &mut R,
    ) -> Rolled<R, Vec<Outcome>> {
        self.effects().roll(None, victim, |_| true, dice)
    }

    pub(super) fn effects(&self) -> Effects<'_> {
        Effects(&self.name, &self.roll, &self.effects)
    }
}

impl Pack {
    /// Rolls on the Backlash table. Its effects come from [`Backlash::roll_effects`].
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die, or a [`Fault`] if the pack lacks the table, or the
    /// result that it names.
    pub fn roll_backlash<R: Roller + ?Sized>(&self, dice: &mut R) -> Rolled<R, &Backlash> {
        Ok(self.backlash_in_row(self.roll_backlash_row(Owner::default(), dice)?)?)
    }

    /// Rolls on the Backlash table, for the number of a row, from 1.
    pub(crate) fn roll_backlash_row<R: Roller + ?Sized>(
        &self,
        by: Owner,
        dice: &mut R,
    ) -> Rolled<R, u32> {
        let missing = || Fault::other("the pack has no `backlash_table`");
        let table = self.backlash_table.as_ref().ok_or_else(missing)?;
        let row = table.roll_for(by.label("Backlash"), dice)?.row();
        Ok(u32::try_from(row + 1).unwrap_or(u32::MAX))
    }

    /// The Backlash result in a row of the table, counted from 1.
    ///
    /// # Errors
    ///
    /// If the table has no such row, or the row names a result that is not in the pack.
    pub fn backlash_in_row(&self, row: u32) -> Result<&Backlash, Fault> {
        let rows = self.backlash_table.as_ref().map_or(&[][..], Table::rows);
        let found = (row as usize).checked_sub(1).and_then(|at| rows.get(at));
        let missing = || Fault::other(format!("the Backlash table has no row {row}"));
        let name = &found.ok_or_else(missing)?.value;
        self.backlash(name).map_err(missing_card)
    }

    /// Rolls a random App on a list (CH-08).
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die, or a [`Fault`] if the list names an App that is not in
    /// the pack.
    pub fn roll_app<R: Roller + ?Sized>(&self, list: &AppList, dice: &mut R) -> Rolled<R, &App> {
        self.roll_app_for(Owner::default(), list, dice)
    }

    /// CH-08: a seller's App is rolled on their list.
    pub(crate) fn roll_app_for<R: Roller + ?Sized>(
        &self,
        owner: Owner<'_>,
        list: &AppList,
        dice: &mut R,
    ) -> Rolled<R, &App> {
        let hit = list.table.roll_for(owner.label("a random App"), dice)?;
        Ok(self.app(&list.table[hit]).map_err(missing_card)?)
    }

    /// Rolls what a seller wants for an App (CH-08).
    ///
    /// # Errors
    ///
    /// The roller's error if it has no die, or a [`Fault`] if the pack has no table of prices.
    pub fn roll_price<R: Roller + ?Sized>(&self, dice: &mut R) -> Rolled<R, Price> {
        self.roll_price_for(Owner::default(), dice)
    }

    /// CH-08: its price is rolled on the price table: a favour, a trade, credits or a removal.
    pub(super) fn roll_price_for<R: Roller + ?Sized>(
        &self,
        by: Owner,
        dice: &mut R,
    ) -> Rolled<R, Price> {
        let missing = || Fault::other("the pack has no `price_table`");
        let table = self.price_table.as_ref().ok_or_else(missing)?;
        Ok(match &table[table.roll_for(by.label("the price"), dice)?] {
            Price::Favour => Price::Favour,
            Price::Trade => Price::Trade,
            Price::Creditor => Price::Creditor,
            Price::Credits(sum) => {
                Price::Credits(roll_amount(sum, by.label("credits"), false, dice)?.max(0))
            }
        })
    }
}

/// A checked state names only cards of its pack, so a missing one is a fault and not a refusal.
pub(super) fn missing_card(error: UnknownName) -> Fault {
    Fault::other(error.to_string())
}
