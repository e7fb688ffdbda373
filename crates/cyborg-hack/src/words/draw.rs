//! The scene as a picture in text.

use coldroll_game::{
    Lang,
    authoring::{joined, listed, wrapped},
    say,
};

use super::{cards::modifiers, roughly, term, time_of};
use crate::{
    Ability, Affliction, Deck, DeviceKind, Figure, Group, KnownPlace, Offer, Question, Side, View,
    roster::Roster,
};

impl Roster {
    pub(crate) fn draw(&self, view: &View, lang: Lang) -> String {
        let me = &view.hacker;
        let score = |it| format!("{:.3} {:+}", term(it, lang), me.ability(it));
        let (name, abilities) = (
            self.translate(&me.name, lang),
            Ability::ALL.map(score).join(" "),
        );
        let (hp, full_hp, credits, glitches) = (me.hp, me.full_hp, view.credits, view.glitches);
        let (place, time) = (term(&me.place, lang), time_of(view.clock, lang));
        let mut lines = vec![
            say!(lang, "scene", place, time, fight = view.fight),
            say!(
                lang, "hacker", name, hp, full_hp, abilities, credits, glitches
            ),
        ];
        lines.extend(self.draw_conditions(&me.conditions, lang));
        lines.extend(self.draw_deck(&view.deck, view.risk, lang));
        lines.extend(self.draw_others(view, lang));
        let title = |id| self.pack.name_of(id, lang);
        for it in &view.coming {
            let (who, time) = (self.translate(&it.who, lang), roughly(it.rounds, lang));
            lines.push(say!(lang, "coming", card = title(&it.card), who, time));
        }
        lines.dedup();
        if let Some(Offer { app, price }) = &view.offer {
            lines.push(say!(
                lang,
                "on-offer",
                app = title(app),
                price = price.describe(lang)
            ));
        }
        lines.extend(view.run.map(|run| run.draw(lang)));
        lines.extend(view.question.iter().map(|it| self.ask(it, lang)));
        lines.join("\n")
    }

    pub(crate) fn prompt(&self, view: &View, lang: Lang) -> String {
        let prompt = match (view.run, view.deck.is_jacked_in()) {
            (Some(_), _) => term("run", lang),
            (None, true) => say!(lang, "prompt-risk", risk = view.risk),
            (None, false) => term(&view.hacker.place, lang),
        };
        prompt + "> "
    }

    fn draw_deck(&self, deck: &Deck, risk: u32, lang: Lang) -> Vec<String> {
        let link = match (deck.has_exploded(), deck.repair_dr(), deck.fine()) {
            (true, ..) => say!(lang, "link-exploded"),
            (_, Some(dr), _) => say!(lang, "link-dead", dr),
            (.., Some(fine)) => say!(lang, "link-frozen", fine),
            _ => say!(lang, "link", jacked_in = deck.is_jacked_in()),
        };
        let (kind, used, slots) = (term(deck.kind(), lang), deck.loaded().len(), deck.slots());
        let mut lines = vec![say!(lang, "deck", kind, link, risk, used, slots)];
        let app = |id: &String| {
            say!(
                lang,
                "app",
                name = self.pack.name_of(id, lang),
                burned = deck.burned().contains(id)
            )
        };
        for (key, apps) in [("apps-loaded", deck.loaded()), ("apps-spare", deck.spare())] {
            lines.extend(wrapped(
                &format!("  {:6} ", say!(lang, key)),
                apps.iter().map(app),
                ", ",
            ));
        }
        lines
    }

    /// The creatures and devices, place by place, from the hacker's own.
    fn draw_others(&self, view: &View, lang: Lang) -> Vec<String> {
        let name = |it: &Figure| self.translate(&it.name, lang).to_owned();
        let width = view.others.iter().map(|it| name(it).chars().count()).max();
        let (width, here) = (width.unwrap_or(0), view.hacker.place.as_str());
        let mut places: Vec<&KnownPlace> = view.places.iter().collect();
        places.sort_by_key(|place| place.name != here);
        let mut lines = Vec::new();
        for KnownPlace { name: place, seen } in places {
            let note = match (view.marks.contains(place), seen) {
                (true, _) => say!(lang, "place-marked"),
                (_, true) => String::new(),
                (_, false) => say!(lang, "place-not-seen"),
            };
            lines.push(if place == here {
                say!(lang, "place-here", note)
            } else {
                say!(lang, "place-other", place = term(place, lang), note)
            });
            for it in view.others.iter().filter(|it| it.place == *place) {
                let (hp, tags) = match it.hp {
                    0 => (say!(lang, "figure-down"), String::new()),
                    hp => (
                        say!(lang, "figure-hp", hp, full_hp = it.full_hp),
                        tags(it, lang),
                    ),
                };
                let distance = say!(lang, "metres", metres = it.distance);
                let line = format!("  {:width$} {distance:>5} {hp:>9}  {tags}", name(it));
                lines.push(line.trim_end().into());
                lines.extend(self.draw_conditions(&it.conditions, lang));
            }
        }
        lines
    }

    /// A line for each condition. Repeats of one share a line, with the time until the last is over.
    fn draw_conditions(&self, conditions: &[Affliction], lang: Lang) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, condition) in conditions.iter().enumerate() {
            let is_same = |it: &&Affliction| {
                (&it.card, &it.modifiers, &it.until)
                    == (&condition.card, &condition.modifiers, &condition.until)
            };
            if conditions[..index].iter().any(|it| is_same(&it)) {
                continue;
            }
            let repeats = conditions.iter().filter(is_same);
            let card = match (
                self.pack.name_of(&condition.card, lang),
                repeats.clone().count(),
            ) {
                (card, 1) => card.into(),
                (card, count) => format!("{card} ×{count}"),
            };
            let rounds = repeats.filter_map(|it| it.rounds_left).max();
            let parts = [
                Some(modifiers(&condition.modifiers, lang)),
                rounds.map(|rounds| say!(lang, "time-left", time = roughly(rounds, lang))),
                condition.for_the_fight.then(|| say!(lang, "for-the-fight")),
                condition
                    .until
                    .as_ref()
                    .map(|it| say!(lang, "until", test = it.describe(lang))),
            ];
            lines.push(format!(
                "    {card}: {}",
                joined(parts.into_iter().flatten(), "; ")
            ));
        }
        lines
    }

    fn ask(&self, question: &Question, lang: Lang) -> String {
        let name = |who| self.translate(who, lang);
        let title = |id| self.pack.name_of(id, lang);
        match question {
            Question::Test { verdict } => {
                say!(lang, "question-test", verdict = term(verdict, lang))
            }
            Question::Backlash { card } => {
                let backlash = self.pack.backlash(card);
                let effects = backlash.map(|it| it.effect_lines(lang)).unwrap_or_default();
                say!(lang, "question-backlash", card = title(card)) + "\n" + &effects.join("\n")
            }
            Question::Damage { amount } => say!(lang, "question-damage", amount),
            Question::Ice { ice } => say!(lang, "question-ice", ice),
            Question::Hack { by, app } => {
                say!(lang, "question-hack", app = title(app), by = name(by))
            }
            Question::Divide { total, among } => {
                let among = listed(among.iter().map(|who| name(who)), "and", lang);
                say!(lang, "question-divide", total, among)
            }
        }
    }
}

fn tags(figure: &Figure, lang: Lang) -> String {
    let is = |group| figure.groups.contains(&group);
    let tags = [
        (figure.hidden, "tag-hidden"),
        (figure.side == Side::Hostile, "tag-hostile"),
        (figure.side == Side::Friend, "tag-friend"),
        (is(Group::Hacker), "tag-deck"),
        (is(Group::Augmented), "tag-cybertech"),
        (is(Group::Insured), "tag-insured"),
        (is(Group::LockedDoor), "tag-locked"),
        (is(Group::Defence), "tag-defence"),
        (is(Group::Powered), "tag-powered"),
        (figure.device == Some(DeviceKind::Terminal), "tag-terminal"),
        (figure.going, "tag-going"),
    ];
    let held = tags.into_iter().filter(|&(holds, _)| holds);
    joined(held.map(|(_, tag)| say!(lang, tag)), ", ")
}
