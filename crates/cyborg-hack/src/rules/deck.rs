//! Activating an App on a deck, and what Backlash does to one. None of it needs a scene.

use coldroll_game::{
    Lang, StepError,
    authoring::{Rolled, require},
};
use dice::{Roll, Roller, pick};

use crate::{
    App, Backlash, BacklashOn, Circumstances, Deck, DeckHarm, Illegal, Outcome, Pack, Role, Test,
    Verdict, deck::Risk, ids::Owner,
};

/// What came of activating an App.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activation<'a> {
    /// How the test came out.
    pub verdict: Verdict,
    /// Whether the App is burned for the day.
    pub burned: bool,
    /// The Backlash, if there was one. The hacker's armour is no help against it.
    pub backlash: Option<&'a Backlash>,
    /// The effects of the App if it worked, or else those of the Backlash.
    pub outcomes: Vec<Outcome>,
}

/// What a deck lost to a [`DeckHarm`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The id of the App that was destroyed.
    pub app: Option<String>,
    /// The slots that were destroyed.
    pub slots: u32,
}

impl Deck {
    /// CH-02: an App works only from a slot of a working deck that the hacker is jacked into, and not
    /// while it is burned (CH-06).
    ///
    /// # Errors
    ///
    /// The first of those that does not hold.
    pub fn check(&self, app: &App) -> Result<(), Illegal> {
        self.check_working()?;
        require(
            self.loaded.contains(&app.id),
            Illegal::NotLoaded(app.title()),
        )?;
        require(!self.burned.contains(&app.id), Illegal::Burned(app.title()))?;
        require(self.jacked_in, Illegal::NotJackedIn)
    }

    /// CH-04: activating an App is a Knowledge test at its DR, which fumbles at or under the risk.
    pub fn test(&self, app: &App, circumstances: &Circumstances) -> Test {
        let (dr, extra) = (app.dr_in(circumstances), circumstances.extra_dr);
        let risk = self.risk().saturating_add_signed(circumstances.extra_risk);
        Test::new(circumstances.knowledge, dr.saturating_add(extra)).at_risk(risk)
    }

    /// CH-05, CH-06: every use adds 1 to the risk, and a failed one burns the App for the day. This
    /// counts a use whose test the caller has rolled, and says whether it burned.
    ///
    /// Backlash follows a burn, unless the App is a [defence](Role::Defence).
    pub fn count_use(&mut self, app: &App, verdict: Verdict, reading: BacklashOn) -> bool {
        self.risk.0 = self.risk.0.saturating_add(1);
        let burns = reading.follows(verdict);
        if burns && self.owns(app) && !self.burned.contains(&app.id) {
            self.burned.push(app.id.clone());
        }
        burns
    }

    /// Activates an App: rolls its [`test`](Self::test), counts the use, and rolls the App's effects
    /// or a Backlash from the pack. The caller applies them.
    ///
    /// # Example: activate an App for your own character
    ///
    /// ```
    /// use cyborg_hack::{BacklashOn, Circumstances, Content, Deck, DeckKind, Pack, Scripted};
    ///
    /// let (pack, mut deck) = (Pack::built_in(), Deck::new(DeckKind::Basic, 2));
    /// let app = pack.app("Nok_Nok")?;
    /// deck.load(app)?;
    /// deck.jack_in()?;
    /// let (hacker, mut dice) = (Circumstances::new(2), Scripted::new([10]));
    /// let used = deck.activate(pack, app, &hacker, BacklashOn::Failure, &mut dice)?;
    /// assert!(used.verdict.passed());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If [`check`](Self::check) refuses the App, or a roll fails. The deck is then as it was.
    pub fn activate<'a, R: Roller + ?Sized>(
        &mut self,
        pack: &'a Pack,
        app: &App,
        circumstances: &Circumstances,
        reading: BacklashOn,
        dice: &mut R,
    ) -> Result<Activation<'a>, StepError<Illegal, R::Error>> {
        self.check(app).map_err(StepError::Illegal)?;
        let test = self.test(app, circumstances);
        let verdict = test.roll_for(app.name.get(Lang::En), dice)?;
        let (backlash, outcomes) = if verdict.passed() {
            (None, app.roll_effects(circumstances, dice)?)
        } else if reading.follows(verdict) && app.role != Role::Defence {
            let card = pack.roll_backlash(dice)?;
            let victim = Circumstances::new(circumstances.knowledge);
            (Some(card), card.roll_effects(&victim, dice)?)
        } else {
            (None, Vec::new())
        };
        Ok(Activation {
            verdict,
            burned: self.count_use(app, verdict, reading),
            backlash,
            outcomes,
        })
    }

    /// CH-07: a new day resets the risk and restores the burned Apps, but not destroyed ones.
    pub fn new_day(&mut self) {
        self.risk = Risk::FRESH;
        self.burned.clear();
    }

    /// Applies harm from a Backlash. `in_use` is the App that brought it on, if one did.
    pub fn suffer<R: Roller + ?Sized>(
        &mut self,
        harm: &DeckHarm,
        in_use: Option<&App>,
        dice: &mut R,
    ) -> Rolled<R, Loss> {
        self.suffer_for(Owner::default(), harm, in_use, dice)
    }

    /// BL-01, BL-03, BL-08, BL-14, BL-15: Backlash leaves a deck dead until it is repaired, destroys
    /// an App and its slot, reboots it, destroys empty slots or else an App, or freezes it for a fine.
    pub(crate) fn suffer_for<R: Roller + ?Sized>(
        &mut self,
        owner: Owner<'_>,
        harm: &DeckHarm,
        in_use: Option<&App>,
        dice: &mut R,
    ) -> Rolled<R, Loss> {
        let mut loss = Loss::default();
        let mut random = || pick(&self.loaded, owner.label("the App that is lost"), dice);
        match *harm {
            DeckHarm::Dead { repair_dr } => self.repair_dr = Some(repair_dr),
            DeckHarm::Frozen { fine } => {
                self.fine = Some(self.fine.unwrap_or(0).saturating_add_signed(fine.max(0)));
            }
            DeckHarm::Reboot => self.jacked_in = false,
            DeckHarm::Explode => {
                (self.exploded, self.repair_dr, self.fine, self.slots) = (true, None, None, 0);
                self.spare.append(&mut self.loaded);
            }
            DeckHarm::DestroyApp => {
                loss.app = match in_use.filter(|app| self.loaded.contains(&app.id)) {
                    Some(app) => Some(app.id.clone()),
                    None => random()?.cloned(),
                };
                loss.slots = self.slots.min(1);
            }
            DeckHarm::DestroySlots(count) => match self.empty_slots() {
                0 => loss.app = random()?.cloned(),
                empty => loss.slots = empty.min(count.try_into().unwrap_or(0)),
            },
        }
        if let Some(id) = &loss.app {
            self.forget(id);
        }
        self.slots -= loss.slots;
        self.jacked_in &= self.check_working().is_ok();
        Ok(loss)
    }
}
