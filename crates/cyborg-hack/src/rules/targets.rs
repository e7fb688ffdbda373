//! Who is where, who can act, and whom an App or an effect finds.

use coldroll_game::{Lang, Seat, authoring::require};

use super::Referee;
use crate::{
    Ability, App, Circumstances, Deck, DeviceKind, Group, Illegal, Modifier, Role, Scaling, Side,
    Use, Whom,
    ids::Who,
    illegal::{Ruling, within},
    roster::Member,
    state::Coming,
    task::{Cause, Hack},
};

impl<'a> Referee<'a> {
    pub fn member(self, who: Who) -> &'a Member {
        &self.roster.members[who.0]
    }

    pub fn name(self, who: Who) -> String {
        self.roster.name(who).into()
    }

    /// Those who are up in this place and not hidden, in the order of their turns.
    pub fn present(self, place: usize) -> impl Iterator<Item = Who> + use<'a> {
        let there = move |&who: &Who| self[who].place == place && self.takes_part(who);
        self.roster.everyone().filter(there)
    }

    /// Whether this one is up, and is not kept hidden by the game master.
    pub fn takes_part(self, who: Who) -> bool {
        self[who].is_up() && !self.roster.is_hidden(who)
    }

    pub fn is_in(self, who: Who, groups: &[Group]) -> bool {
        let (member, body) = (self.member(who), &self[who]);
        let device = member.device.as_ref();
        let simple = matches!(member.kind(), Some(DeviceKind::Door | DeviceKind::Light));
        groups.iter().any(|group| match group {
            Group::Creature => device.is_none(),
            Group::Augmented => !member.sheet.cybertech.is_empty(),
            Group::Insured => member.sheet.insured,
            Group::Hacker => body.deck.as_ref().is_some_and(|it| !it.has_exploded()),
            Group::Device => device.is_some(),
            Group::LockedDoor => body.locked,
            Group::Light => member.kind() == Some(DeviceKind::Light),
            Group::Defence => member.kind() == Some(DeviceKind::Defence),
            Group::Powered => device.is_some_and(|it| it.powered),
            Group::SimpleDevice => device.is_some_and(|it| it.simple.unwrap_or(simple)),
        })
    }

    /// BL-05: cybertech or a deck that is switched off gives an App no way in.
    pub fn is_open_to(self, who: Who, groups: &[Group]) -> bool {
        let off = self[who].is(&Modifier::Off);
        let shut = |group| off && matches!(group, Group::Augmented | Group::Hacker);
        groups.iter().any(|&it| self.is_in(who, &[it]) && !shut(it))
    }

    /// The total of the modifiers that `amount` picks out. While this one's cybertech is switched
    /// off, it gains nothing from an App that works through cybertech (BL-05).
    pub fn boost(self, who: Who, amount: impl Fn(&Modifier) -> Option<i32>) -> i32 {
        let off = self[who].is(&Modifier::Off);
        let in_cybertech = |app: &App| app.targets == [Group::Augmented];
        let mut total = 0_i32;
        for held in &self[who].conditions {
            let dead = off && self.roster.pack.app(&held.card).is_ok_and(in_cybertech);
            for amount in held.modifiers.iter().filter_map(&amount) {
                total = total.saturating_add(if dead { amount.min(0) } else { amount });
            }
        }
        total
    }

    pub fn is_networked(self, who: Who) -> bool {
        let wired = || self.is_in(who, &[Group::Augmented, Group::Hacker]);
        let device = self.member(who).device.as_ref();
        self.takes_part(who) && device.map_or_else(wired, |device| device.networked)
    }

    /// AP-16, AP-24: nobody works while unconscious, and no device while it is switched off.
    pub fn is_working(self, who: Who) -> bool {
        self[who].is_awake() && !(self.member(who).device.is_some() && self[who].is(&Modifier::Off))
    }

    /// AP-23, CH-20: a condition may keep someone from acting at all.
    pub fn can_act(self, who: Who) -> bool {
        self.takes_part(who) && self.is_working(who) && !self[who].is(&Modifier::CannotAct)
    }

    pub fn may_act(self, who: Who) -> Ruling {
        require(self[who].is_up(), Illegal::Down(self.name(who)))?;
        require(self.takes_part(who), Illegal::Hidden(self.name(who)))?;
        require(self.can_act(who), Illegal::CannotAct(self.name(who)))
    }

    /// AP-07: whoever is controlled fights on its controller's side.
    pub fn side(self, who: Who) -> Side {
        let mut conditions = self[who].conditions.iter();
        let control = conditions.rfind(|held| held.modifiers.contains(&Modifier::Controlled));
        self[control.map_or(who, |held| held.by)].side
    }

    /// Whether an enemy in a hacker's place is awake, and so keeps a fight going.
    pub fn is_threatened(self) -> bool {
        let threatens = |who: Who| self[who].side == Side::Hostile && self[who].is_awake();
        let mut up = self.hackers().filter(|&who| self[who].is_up());
        up.any(|hacker| self.present(self[hacker].place).any(threatens))
    }

    /// This one's deck, if it works.
    pub fn deck(self, who: Who) -> Result<&'a Deck, Illegal> {
        let deck = self.state[who].deck.as_ref().ok_or(Illegal::NoDeck)?;
        deck.check_working()?;
        require(!self[who].is(&Modifier::Off), Illegal::DeckOff).map(|()| deck)
    }

    pub fn is_online(self, who: Who) -> bool {
        self.deck(who).is_ok_and(Deck::is_jacked_in)
    }

    /// The Apps of this role that this one could activate now.
    pub fn ready_apps(self, who: Who, role: Role) -> Vec<&'a App> {
        let Ok(deck) = self.deck(who) else {
            return Vec::new();
        };
        let apps = deck.loaded().iter().flat_map(|id| self.roster.pack.app(id));
        let is_ready = |app: &&App| app.role == role && deck.check(app).is_ok();
        apps.filter(is_ready).collect()
    }

    /// AP-05, CH-21: an App reaches its user's place and, for the hacker, any that is marked.
    pub fn reaches(self, who: Who, place: usize) -> bool {
        self[who].place == place || (self.is_hacker(who) && self.marks.contains(&place))
    }

    /// AP-19: an App that works once cannot land on someone it still affects. Any App needs a target
    /// that is up, of a group that it names, and open to it, wherever that is.
    pub fn may_target(self, app: &App, target: Who) -> Ruling {
        let is_due = |it: &Coming| it.landing.who == target && it.landing.cause.card == app.id;
        let held = self[target].conditions.iter().any(|it| it.card == app.id);
        if !self[target].is_up() {
            Err(Illegal::Down(self.name(target)))
        } else if !self.takes_part(target) {
            Err(Illegal::Hidden(self.name(target)))
        } else if !self.is_in(target, &app.targets) {
            Err(bad_aim(
                app,
                format!("a {}", app.describe_targets(Lang::En)),
            ))
        } else if !self.is_open_to(target, &app.targets) {
            Err(Illegal::TechOff(self.name(target)))
        } else if app.once && (held || self.coming.iter().any(is_due)) {
            Err(Illegal::StillAffected(self.name(target)))
        } else {
            Ok(())
        }
    }

    /// Checks a use of an App. A defence is aimed at the sender of the `incoming` hack.
    pub fn aim(self, by: Who, using: &Use, incoming: Option<&Hack>) -> Result<Hack, Illegal> {
        let (app, roster) = (self.roster.pack.app(&using.app)?, &self.roster);
        self.deck(by)?.check(app)?;
        let seat = if self.is_hacker(by) {
            by.seat()
        } else {
            Seat::GameMaster
        };
        let defence = app.role == Role::Defence;
        match incoming {
            None if defence => return Err(Illegal::NothingToAnswer(app.title())),
            Some(_) if !defence => return Err(Illegal::Unanswered),
            _ => {}
        }
        let several = matches!(app.scales, Some(Scaling::Targets(_)));
        let copied = matches!(app.scales, Some(Scaling::Copies(_)));
        let aimed = !defence && !app.targets.is_empty();
        let seeks = app.traces && self.is_hacker(by);
        let fault = match using.targets.len() {
            1.. if !aimed => Some("no target".into()),
            0 if aimed && !seeks => Some(format!("a target: a {}", app.describe_targets(Lang::En))),
            2.. if !several => Some("one target".into()),
            _ if using.at.is_some() && (aimed || defence) => Some("no place".into()),
            _ if using.copies.is_some() && !copied => Some("no number of copies".into()),
            _ if using.of.is_some() && !app.makes_copies() => Some("nobody to copy".into()),
            _ => None,
        };
        fault.map_or(Ok(()), |takes: String| Err(bad_aim(app, takes)))?;
        let mut targets = Vec::new();
        for name in &using.targets {
            let target = self.find(seat, name)?;
            let traced = app.traces && self.is_online(target);
            if !traced && !self.reaches(by, self[target].place) {
                return Err(Illegal::OutOfReach(self.name(target)));
            } else if targets.contains(&target) {
                return Err(bad_aim(app, "each target once".into()));
            }
            self.may_target(app, target)?;
            targets.push(target);
        }
        let place = match (&using.at, targets.first()) {
            (Some(name), _) => self.find_place(seat, name)?,
            (None, Some(&target)) if self.reaches(by, self[target].place) => self[target].place,
            (None, _) => self[by].place,
        };
        if !self.reaches(by, place) {
            return Err(Illegal::OutOfReach(roster.place_name(place).into()));
        }
        let subject = using.of.as_ref().map_or(Ok(by), |it| self.find(seat, it))?;
        let count = using.copies.unwrap_or(targets.len().max(1) as u32);
        within("the number of copies or targets", count.into(), 1, 100)?;
        targets.extend(incoming.map(|hack| hack.by));
        Ok(Hack {
            app: app.id.clone(),
            by,
            targets,
            subject,
            place,
            count,
        })
    }

    /// AP-08: the enemy that a trace finds when it is aimed at nobody, an unknown one if it can.
    pub fn quarry(self, app: &App) -> Option<Who> {
        let enemies = self.roster.everyone().filter(|&who| {
            let online = self.side(who) == Side::Hostile && self.is_online(who);
            online && self.may_target(app, who).is_ok()
        });
        enemies.min_by_key(|&who| self.knows(who))
    }

    pub fn circumstances(self, by: Who, target: Who, count: u32) -> Circumstances {
        let sheet = &self.member(target).sheet;
        Circumstances {
            cybertech: sheet.cybertech.len() as u32,
            head: sheet.cybertech.iter().filter(|it| it.head).count() as u32,
            wealth: sheet.wealth,
            count,
            ..Circumstances::new(self[by].ability(Ability::Knowledge))
        }
    }

    /// BL-07, CH-21: an effect lands on its target, or on those of some groups who are within its
    /// distance or on the network, nearest first.
    pub fn recipients(self, whom: &Whom, target: Who, cause: &Cause) -> Vec<Who> {
        let centre = self.member(cause.by).sheet.distance;
        let metres = |who: Who| self.member(who).sheet.distance.abs_diff(centre);
        let fits =
            |who, of: &[Group]| self.is_open_to(who, of) || (cause.backlash && self.is_in(who, of));
        let around = |of: &[Group], reach: u32, with_centre: bool| {
            let mut found: Vec<Who> = self.present(cause.place).collect();
            found.retain(|&it| {
                fits(it, of) && metres(it) <= reach && (with_centre || it != cause.by)
            });
            found.sort_by_key(|&who| metres(who));
            found
        };
        match whom {
            Whom::Target => vec![target],
            Whom::Hacker => vec![cause.by],
            Whom::Nearest { of, count } => {
                let mut found = around(of, u32::MAX, false);
                found.truncate(usize::try_from(*count).unwrap_or(0));
                found
            }
            Whom::All { of, within } => {
                around(of, within.map_or(u32::MAX, |m| m.max(0) as u32), true)
            }
            Whom::Nearby(of) => around(of, self.roster.setup.nearby, false),
            Whom::Network(of) => {
                let found = |&who: &Who| self.is_networked(who) && fits(who, of);
                self.roster.everyone().filter(found).collect()
            }
        }
    }

    /// Those whom `by` has linked (AP-29).
    pub fn linked_by(self, by: Who) -> Vec<Who> {
        let is_linked = |&who: &Who| {
            let mut conditions = self[who].conditions.iter();
            conditions.any(|held| held.by == by && held.modifiers.contains(&Modifier::Linked))
        };
        let shown = self
            .roster
            .everyone()
            .filter(|&who| !self.roster.is_hidden(who));
        shown.filter(is_linked).collect()
    }

    /// AP-29: an App that lands on one who is linked lands on all whom its user has linked. Gives
    /// the place in `hit` of the first who is linked, and those others.
    pub fn dominoes(self, by: Who, hit: &[Who]) -> Option<(usize, Vec<Who>)> {
        let mut linked = self.linked_by(by);
        let first = hit.iter().position(|who| linked.contains(who))?;
        linked.retain(|who| !hit.contains(who));
        Some((first, linked))
    }
}

fn bad_aim(app: &App, takes: String) -> Illegal {
    let app = app.title();
    Illegal::BadAim { app, takes }
}
