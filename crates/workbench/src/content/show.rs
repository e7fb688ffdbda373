//! Looking up a rule, a card, a scenario or a rules system.

use coldroll_game::{FileKind, Lang, Listing, Rule, Worked, closest, find_card, say};
use serde::{Deserialize, Serialize};

use crate::{
    bench::Workbench,
    file::File,
    games::{Library, System},
    page::{Block, Cell, Grid},
    problem::{Advice, Failure, Outcome, Problem},
    response::Response,
    results::{Output, Shown},
};

/// Something to look up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Show {
    /// A rule's id, a card's id or name, a scenario or a rules system. With none, they are listed.
    pub name: String,
    /// Packs whose cards are looked through too.
    pub packs: Vec<File>,
    /// The language of names and descriptions.
    pub lang: Lang,
}

/// A rules system, with the cards that are loaded for it.
struct Shelf {
    library: Library,
    cards: Vec<Listing>,
}

pub(crate) fn show(bench: &Workbench, request: &Show) -> Outcome<Response> {
    let (name, lang) = (&request.name, request.lang);
    let shelves = shelves(bench, request)?;
    let mut response = Response::default();
    if name.is_empty() {
        overview(&mut response, bench, &shelves, lang);
        return Ok(response);
    }
    if let Ok(system) = bench.system(name) {
        response.heading(match owner(system) {
            Some(owner) => say!(lang, "show-scenario-of", name = system.name, owner),
            None => say!(lang, "show-scenario", name = system.name),
        });
        response.line(about(system, lang));
        response.advise(Advice::request(
            format!("new {}", system.name),
            &say!(lang, "show-keys"),
        ));
        response.results.push(describe(system, lang));
    }
    for shelf in &shelves {
        if shelf.library.name.eq_ignore_ascii_case(name) {
            shelf.contents(&mut response, lang);
        }
        let catalogue = (shelf.library.catalogue)();
        let topics = catalogue.topics(name);
        let is_named =
            |card: &&Listing| find_card(std::slice::from_ref(*card), "card", name).is_ok();
        for rule in (shelf.library.rules)() {
            // A card's own rule has the card's name as its title, but is asked for by its id.
            let is_card = shelf
                .cards
                .iter()
                .filter(is_named)
                .any(|card| card.id == rule.id);
            if rule.has_id(name) || !is_card && rule.is_about(name, catalogue) {
                let rule = rule.translated(catalogue, lang);
                shelf.rule(&mut response, &rule, examples(bench, &rule, lang)?, lang);
            }
        }
        // Cards of different kinds may share a name.
        for card in &shelf.cards {
            if is_named(&card) || topics.contains(&card.id.as_str()) {
                shelf.card(&mut response, card, lang);
            }
        }
    }
    if response.results.is_empty() {
        return Err(unknown(name, bench, &shelves, lang).into());
    }
    Ok(response)
}

fn shelves(bench: &Workbench, request: &Show) -> Outcome<Vec<Shelf>> {
    let mut packs = Vec::new();
    for file in &request.packs {
        let FileKind::Pack(system) = file.kind()? else {
            return Err(Failure::new(format!("{} is not a pack", file.name)));
        };
        packs.push((bench.library(&system)?.name, file));
    }
    let shelf = |library: Library| {
        let own = packs.iter().filter(|(system, _)| *system == library.name);
        let own: Vec<File> = own.map(|&(_, file)| file.clone()).collect();
        let cards = (library.listings)(&own, request.lang)?;
        Ok(Shelf { library, cards })
    };
    bench.libraries().into_iter().map(shelf).collect()
}

/// The rule's examples, as played in those of their scenarios that the workbench has.
fn examples(bench: &Workbench, rule: &Rule, lang: Lang) -> Outcome<Vec<Worked>> {
    let mut worked = Vec::new();
    for example in &rule.examples {
        if let Ok(system) = bench.system(&example.scenario) {
            let Some(mut played) = system.work(example, lang)? else {
                continue;
            };
            // A simulation's trial and the faults of a setup are told only in English.
            if lang != Lang::En && (example.solved || played.refusal.is_some()) {
                (played.refusal, played.steps) = (None, Vec::new());
            }
            worked.push(played);
        }
    }
    Ok(worked)
}

fn unknown(name: &str, bench: &Workbench, shelves: &[Shelf], lang: Lang) -> Problem {
    let cards = shelves.iter().flat_map(|shelf| &shelf.cards);
    let mut known: Vec<&str> = cards.flat_map(|card| card.name.all()).collect();
    known.extend(
        shelves
            .iter()
            .map(|shelf| shelf.library.name)
            .chain(bench.names()),
    );
    let problem = Problem::new(say!(lang, "show-unknown", name));
    match closest(name, known) {
        Some(meant) => problem.help(say!(lang, "show-meant", meant)),
        None => problem.advise(Advice::request("show", &say!(lang, "show-lists"))),
    }
}

fn overview(response: &mut Response, bench: &Workbench, shelves: &[Shelf], lang: Lang) {
    let mut scenarios = grid(["scenario", "system", "about"], lang);
    for system in &bench.systems {
        scenarios.row(
            [
                system.name,
                owner(system).unwrap_or(&say!(lang, "any-system")),
                about(system, lang),
            ]
            .map(Cell::text),
        );
        response.results.push(describe(system, lang));
    }
    let mut libraries = grid(["system", "rules", "cards"], lang);
    for Shelf { library, cards } in shelves {
        let [rules, cards] = [(library.rules)().len(), cards.len()].map(Cell::whole);
        libraries.row([Cell::text(library.name), rules, cards]);
    }
    response.grid(scenarios);
    response.grid(libraries);
    response.advise(Advice::request(
        "show SYSTEM",
        &say!(lang, "show-lists-system"),
    ));
}

fn owner(system: &System) -> Option<&'static str> {
    let name = system.library.name;
    (name != <() as coldroll_game::Content>::SYSTEM).then_some(name)
}

fn grid<const N: usize>(columns: [&str; N], lang: Lang) -> Grid {
    Grid::new(columns.map(|key| say!(lang, &format!("column-{key}"))))
}

fn about(system: &System, lang: Lang) -> &'static str {
    let about = (system.library.catalogue)().term(system.about, lang);
    crate::CATALOGUE.term(about, lang)
}

fn describe(system: &System, lang: Lang) -> Output {
    Output::Show(Box::new(Shown::Scenario {
        scenario: system.name.into(),
        system: owner(system).unwrap_or("any").into(),
        about: about(system, lang).into(),
        solvable: system.builder.is_some(),
    }))
}

impl Shelf {
    fn term<'a>(&self, english: &'a str, lang: Lang) -> &'a str {
        (self.library.catalogue)().term(english, lang)
    }

    fn rule_result(&self, rule: &Rule, examples: Vec<Worked>) -> Output {
        let (system, rule) = (self.library.name.into(), rule.clone());
        Output::Show(Box::new(Shown::Rule {
            system,
            rule,
            examples,
        }))
    }

    fn card_result(&self, card: &Listing) -> Output {
        let (system, card) = (self.library.name.into(), card.clone());
        Output::Show(Box::new(Shown::Card { system, card }))
    }

    fn contents(&self, response: &mut Response, lang: Lang) {
        let mut rules = grid(["id", "rule"], lang);
        for rule in (self.library.rules)() {
            let rule = &rule.translated((self.library.catalogue)(), lang);
            rules.row([&rule.id, &rule.title].map(Cell::text));
            response.results.push(self.rule_result(rule, Vec::new()));
        }
        let mut cards = grid(["id", "kind", "name"], lang);
        for card in &self.cards {
            cards.row([&card.id, self.term(&card.kind, lang), card.name.get(lang)].map(Cell::text));
            response.results.push(self.card_result(card));
        }
        for (heading, grid) in [("show-rules", rules), ("show-cards", cards)] {
            response.heading(say!(lang, heading));
            response.grid(grid);
        }
    }

    fn rule(&self, response: &mut Response, rule: &Rule, examples: Vec<Worked>, lang: Lang) {
        response.heading(format!(
            "{} {} ({})",
            rule.id, rule.title, self.library.name
        ));
        let parts = [
            ("show-source", &rule.source),
            ("show-host", &rule.host),
            ("show-ours", &rule.ours),
        ];
        for (key, text) in parts {
            if let Some(text) = text {
                response.line(say!(lang, key, text = text.trim()));
            }
        }
        for code in &rule.code {
            response.line(match code.function {
                Some(_) => say!(lang, "show-code", code),
                None => say!(lang, "show-code-card", file = code.file),
            });
        }
        for example in &examples {
            response.heading(say!(lang, "show-example"));
            response.line(&example.about);
            response.page.push(Block::Verbatim(example.in_words(lang)));
        }
        response.results.push(self.rule_result(rule, examples));
    }

    fn card(&self, response: &mut Response, card: &Listing, lang: Lang) {
        let name = card.name.get(lang);
        response.heading(format!(
            "{name} ({} {}, {})",
            self.term(&card.kind, lang),
            card.id,
            self.library.name
        ));
        response.line(&card.description);
        let mut details = Grid::new(["", ""]);
        let aliases = card.aliases.iter().flat_map(|alias| alias.all());
        let others: Vec<&str> = card
            .name
            .all()
            .chain(aliases)
            .filter(|&other| other != name)
            .collect();
        if !others.is_empty() {
            details.row([say!(lang, "show-also"), others.join(", ")].map(Cell::Text));
        }
        for (heading, value) in &card.details {
            details.row([self.term(heading, lang), value].map(Cell::text));
        }
        response.grid(details);
        response.results.push(self.card_result(card));
    }
}
