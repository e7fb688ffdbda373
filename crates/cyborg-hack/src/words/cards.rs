//! Cards and their effects in words: what `show` prints, and the log.

use std::fmt::{self, Debug, Display};

use coldroll_game::{
    Lang, Listing,
    authoring::{joined, key_of, listed},
    say,
};
use dice::Expr;

use super::{signed, term};
use crate::{
    App, AppList, Backlash, CATALOGUE, Clause, Condition, DeckHarm, Effect, Group, Modifier, Pack,
    Price, Prompt, Resistance, Role, Scaling, Scope, Span, Whom,
};

fn tests(scopes: &[Scope], lang: Lang) -> String {
    let name = |scope: &Scope| say!(lang, &key_of("scope", scope));
    match scopes {
        [Scope::All] => say!(lang, "all-tests"),
        _ => say!(
            lang,
            "tests",
            scopes = listed(scopes.iter().map(name), "and", lang)
        ),
    }
}

fn groups(groups: &[Group], lang: Lang) -> String {
    let name = |group: &Group| say!(lang, &key_of("group", group));
    listed(groups.iter().map(name), "or", lang)
}

/// Translates the values that a card's dice name, such as `@knowledge`.
fn with_values(text: &str, lang: Lang) -> String {
    let mut pieces = text.split('@');
    let mut said = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(char::is_alphanumeric);
        let name = &piece[..piece.len() - rest.len()];
        match CATALOGUE.text(lang, &format!("value-{name}")) {
            Some(value) => said.extend([value, rest]),
            None => said.extend(["@", piece]),
        }
    }
    said
}

impl<N: Display> Resistance<N> {
    /// The test, such as `Toughness DR14`.
    pub fn describe(&self, lang: Lang) -> String {
        let abilities = listed(self.test.iter().map(|it| term(it, lang)), "or", lang);
        say!(lang, "resistance", abilities, dr = self.dr)
    }
}

impl<N: Display + Debug> Modifier<N> {
    /// What it does.
    pub fn describe(&self, lang: Lang) -> String {
        let key = &key_of("modifier", self);
        match self {
            Self::Bonus { tests: on, amount } | Self::Dr { tests: on, amount } => {
                say!(lang, key, amount = signed(amount), tests = tests(on, lang))
            }
            Self::BonusDice { tests: on, dice } => {
                say!(
                    lang,
                    "modifier-bonus",
                    amount = signed(dice),
                    tests = tests(on, lang)
                )
            }
            Self::Risk(amount) | Self::MeleeDamage(amount) | Self::DrAgainst(amount) => {
                say!(lang, key, amount = signed(amount))
            }
            Self::CritFrom(count) | Self::Copies(count) => say!(lang, key, count),
            Self::EachRound {
                dice,
                ignores_armour,
            }
            | Self::EachAct {
                dice,
                ignores_armour,
            } => {
                say!(
                    lang,
                    key,
                    damage = say!(lang, "damage", amount = dice, ignores_armour)
                )
            }
            Self::Payout { dice, over } => say!(lang, key, dice, over),
            Self::Note(text) => text.get(lang).into(),
            _ => say!(lang, key),
        }
    }
}

pub(crate) fn modifiers<N: Display + Debug>(modifiers: &[Modifier<N>], lang: Lang) -> String {
    joined(modifiers.iter().map(|it| it.describe(lang)), ", ")
}

impl<N: Display + Debug> Condition<N> {
    /// What it does, and for how long.
    pub fn describe(&self, lang: Lang) -> String {
        let (does, lasts) = (modifiers(&self.modifiers, lang), self.lasts.describe(lang));
        match (self.until.as_ref().map(|it| it.describe(lang)), &self.lasts) {
            (None, _) => say!(lang, "condition-for", does, lasts),
            (Some(test), Span::Forever) => say!(lang, "condition-until", does, test),
            (Some(test), _) => say!(lang, "condition-for-or-until", does, lasts, test),
        }
    }
}

impl<N: Display + Debug> DeckHarm<N> {
    /// What befalls the deck.
    pub fn describe(&self, lang: Lang) -> String {
        let key = &key_of("deck", self);
        match self {
            Self::Dead { repair_dr: number }
            | Self::Frozen { fine: number }
            | Self::DestroySlots(number) => {
                say!(lang, key, number)
            }
            Self::Reboot | Self::Explode | Self::DestroyApp => say!(lang, key),
        }
    }
}

impl<N: Display + Debug> Prompt<N> {
    /// The question for the game master.
    pub fn describe(&self, lang: Lang) -> String {
        let key = &key_of("ask", self);
        match self {
            Self::Recording { minutes } => say!(lang, key, minutes),
            Self::Map { metres } | Self::Broadcast { metres } => say!(lang, key, metres),
            Self::Arrival { who, count } => say!(lang, key, who = who.get(lang), count),
            Self::Ruling(text) => text.get(lang).into(),
            _ => say!(lang, key),
        }
    }
}

impl<N: Display + Debug> Effect<N> {
    /// What it does.
    pub fn describe(&self, lang: Lang) -> String {
        let key = &key_of("effect", self);
        match self {
            Self::Damage {
                amount,
                ignores_armour,
                divided,
            } => {
                say!(
                    lang,
                    key,
                    damage = say!(lang, "damage", amount, ignores_armour),
                    divided
                )
            }
            Self::Hp(amount) => say!(lang, key, amount = signed(amount)),
            Self::Ability { ability, amount } => {
                say!(
                    lang,
                    key,
                    amount = signed(amount),
                    ability = term(ability, lang)
                )
            }
            Self::Condition(condition) => condition.describe(lang),
            Self::Mark { most: count } | Self::Backlash(count) => say!(lang, key, count),
            Self::FalseAlarm(span) => say!(lang, key, span = span.describe(lang)),
            Self::Deck(harm) => harm.describe(lang),
            Self::Prompt(prompt) => say!(lang, key, question = prompt.describe(lang)),
            _ => say!(lang, key),
        }
    }
}

impl Clause {
    pub(crate) fn describe(&self, lang: Lang) -> String {
        let whom = self.to.as_ref().and_then(|whom| {
            let key = &key_of("whom", whom);
            Some(match whom {
                Whom::Target => return None,
                Whom::Hacker => say!(lang, key),
                Whom::Nearest { of, count } => say!(lang, key, groups = groups(of, lang), count),
                Whom::All {
                    of,
                    within: Some(metres),
                } => say!(lang, "whom-within", groups = groups(of, lang), metres),
                Whom::All { of, .. } | Whom::Nearby(of) | Whom::Network(of) => {
                    say!(lang, key, groups = groups(of, lang))
                }
            })
        });
        let openers = [
            self.on.as_ref().map(|key| {
                say!(
                    lang,
                    "clause-on",
                    key = CATALOGUE.phrase(&key.to_string(), lang, &str::to_owned)
                )
            }),
            self.after
                .as_ref()
                .map(|it| say!(lang, "clause-after", span = it.describe(lang))),
            whom,
            self.apart
                .as_ref()
                .map(|it| say!(lang, "clause-apart", span = it.describe(lang))),
            self.resist
                .as_ref()
                .map(|it| say!(lang, "clause-failing", test = it.describe(lang))),
        ];
        let opener = joined(openers.into_iter().flatten(), ", ");
        let colon = if opener.is_empty() { "" } else { ": " };
        let effect = self.effect.describe(lang);
        with_values(&format!("{opener}{colon}{effect}"), lang)
    }
}

/// Adds a card's roll and effects to its listing.
fn with_clauses(listing: Listing, roll: &Option<Expr>, clauses: &[Clause], lang: Lang) -> Listing {
    let add = |listing: Listing, clause: &Clause| listing.with("Effect", clause.describe(lang));
    let roll = roll.as_ref().map(|it| with_values(&it.to_string(), lang));
    let listing = listing.with_some("Roll", roll);
    clauses.iter().fold(listing, add)
}

impl App {
    pub(crate) fn describe_targets(&self, lang: Lang) -> String {
        groups(&self.targets, lang)
    }

    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        let dr = match self.scales {
            None => self.dr.to_string(),
            Some(by @ (Scaling::Copies(step) | Scaling::Targets(step) | Scaling::Wealth(step))) => {
                say!(lang, &key_of("dr", &by), dr = self.dr, step)
            }
        };
        let mut listing = Listing::new("App", self, self.description.get(lang)).with("DR", dr);
        if self.role == Role::Defence {
            listing = listing.with("Use", say!(lang, "app-defence"));
        } else if !self.targets.is_empty() {
            let (targets, traces, once) = (self.describe_targets(lang), self.traces, self.once);
            listing = listing.with("Target", say!(lang, "app-targets", targets, traces, once));
        }
        with_clauses(listing, &self.roll, &self.effects, lang)
    }
}

impl Backlash {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        let listing = Listing::new("Backlash", self, self.description.get(lang));
        with_clauses(listing, &self.roll, &self.effects, lang)
    }

    /// What it does, a line each, but for what its victim does not notice.
    pub(super) fn effect_lines(&self, lang: Lang) -> Vec<String> {
        let roll = self.roll.iter().map(|roll| say!(lang, "roll-wanted", roll));
        let roll = roll.map(|it| with_values(&it, lang));
        let noticed = self.effects.iter().filter(|it| !it.effect.is_unnoticed());
        let lines = roll.chain(noticed.map(|clause| clause.describe(lang)));
        lines.map(|line| format!("- {line}")).collect()
    }
}

impl AppList {
    pub(crate) fn listing(&self, pack: &Pack, lang: Lang) -> Listing {
        let mut listing = Listing::new("App list", self, self.description.get(lang));
        listing = listing.with("Roll", self.table.dice());
        for row in self.table.rows() {
            let name = pack.app(&row.value).map(|app| app.name.get(lang));
            listing = listing.with(&row.key.to_string(), name.unwrap_or(&row.value));
        }
        listing
    }
}

impl<N: Display> Price<N> {
    pub(super) fn describe(&self, lang: Lang) -> String {
        match self {
            Self::Favour => say!(lang, "price-favour"),
            Self::Trade => say!(lang, "price-trade"),
            Self::Credits(sum) => format!("{sum}¤"),
            Self::Creditor => say!(lang, "price-creditor"),
        }
    }
}

impl<N: Display> Span<N> {
    pub(super) fn describe(&self, lang: Lang) -> String {
        match (self.parts(), self) {
            (Some((count, unit, _)), _) => say!(lang, unit, count),
            (None, Self::Fight) => say!(lang, "span-fight"),
            (None, Self::Today) => say!(lang, "span-today"),
            (None, _) => say!(lang, "span-forever"),
        }
    }
}

impl<N: Display> Display for Price<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Lang::En))
    }
}

impl<N: Display> Display for Span<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Lang::En))
    }
}
