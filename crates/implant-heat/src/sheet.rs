//! A loadout's numbers.

use coldroll_game::{Text, Violations};
use dice::Expr;
use serde::Serialize;

use crate::{
    Capacity, Id, InstallPrice, Pack, Setup,
    cards::{Edition, Kind},
    loadout::{Fitted, Loadout},
    roster::{Member, Roster},
};

/// The numbers of one character's or device's loadout.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sheet {
    /// Whose it is.
    pub name: String,
    /// Their Body; null for a device.
    pub body: Option<u8>,
    /// Capacity with its breakdown; null for a device with no thermal rating.
    pub capacity: Option<Capacity>,
    /// The price of it all, in credits.
    pub price: u64,
    /// The Style of it all.
    pub style: i64,
    /// The limit on implants: Body, as cards change it (IH-28).
    pub limit: u32,
    /// The implants and Cores that count towards the limit.
    pub counted: u32,
    /// The cyberpsychosis load (IH-29).
    pub load: u32,
    /// The cards, in the order of installation.
    pub cards: Vec<SheetLine>,
}

/// One card of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SheetLine {
    /// The card's id.
    pub card: Id,
    /// Its name.
    pub name: Text,
    /// Its sort.
    pub kind: Kind,
    /// Its edition, if it is an implant.
    pub edition: Option<Edition>,
    /// The price of that edition.
    pub price: u64,
    /// The Style of that edition.
    pub style: i64,
    /// The damage of installing it, if it is an implant (IH-25).
    pub install: Option<Expr>,
    /// What it adds to the cyberpsychosis load.
    pub load: u32,
    /// Whether it is over the limit, and so adds double.
    pub over_limit: bool,
}

impl Sheet {
    /// The sheets of a setup's characters and then its devices, with every rule that it breaks.
    ///
    /// A broken setup still has its numbers: only a card that cannot be found is left out.
    ///
    /// # Example: find the capacity of your own character
    ///
    /// ```
    /// use implant_heat::{Content, Pack, Setup, Sheet};
    ///
    /// let mut setup = Setup::empty();
    /// setup.implants = vec!["Neural Core".into(), "Hawk Eye".into()];
    /// let (sheets, broken) = Sheet::all(&setup, Pack::built_in());
    /// broken.into_result()?;
    /// assert_eq!(sheets[0].capacity.unwrap().total, 8);
    /// # Ok::<(), implant_heat::Violations>(())
    /// ```
    pub fn all(setup: &Setup, pack: &Pack) -> (Vec<Self>, Violations) {
        let mut broken = Violations::default();
        let roster = Roster::gather(setup, pack, &mut broken);
        let sheet = |(member, loadout)| Self::new(member, loadout, setup);
        let members = roster.members.iter().zip(&roster.loadouts);
        let sheets = members.map(sheet).collect();
        (sheets, broken)
    }

    /// IH-28, IH-29: the limit on implants is Body, as cards change it. Each counted implant adds
    /// its load, and those installed after the limit was reached add double.
    pub(crate) fn new(member: &Member, loadout: &Loadout, setup: &Setup) -> Self {
        let changes = loadout.parts().iter().map(|it| i32::from(it.card.limit));
        let limit = u32::from(member.body.unwrap_or(0)).saturating_add_signed(changes.sum());
        let mut counted = 0;
        let line = |part: &Fitted| {
            let Fitted { card, edition } = part;
            counted += u32::from(card.is_counted());
            let over_limit = card.is_counted() && counted > limit;
            let times = u32::from(card.is_counted()) + u32::from(over_limit);
            SheetLine {
                card: card.id,
                name: card.name.clone(),
                kind: card.kind,
                edition: card.kind.is_implant().then_some(*edition),
                price: edition.price(card.price, &setup.numbers),
                style: edition.style(card.style),
                install: install_damage(part, setup).cloned(),
                load: u32::from(card.load.unwrap_or(1)) * times,
                over_limit,
            }
        };
        let cards: Vec<SheetLine> = loadout.parts().iter().map(line).collect();
        Self {
            name: member.name().into(),
            body: member.body,
            capacity: member.has_counter.then_some(*loadout.capacity()),
            price: cards.iter().map(|line| line.price).sum(),
            style: cards.iter().map(|line| line.style).sum(),
            limit,
            counted,
            load: cards.iter().map(|line| line.load).sum(),
            cards,
        }
    }
}

/// IH-25: installing an implant deals the damage of the band that its price is in.
pub(crate) fn install_damage<'a>(part: &Fitted, setup: &'a Setup) -> Option<&'a Expr> {
    let price = match setup.readings.install_price.unwrap_or_default() {
        InstallPrice::Card => part.card.price.into(),
        InstallPrice::Paid => part.edition.price(part.card.price, &setup.numbers),
    };
    let bands = &setup.numbers.install;
    let band = bands.iter().rfind(|band| band.from <= price)?;
    part.card.kind.is_implant().then_some(&band.damage)
}
