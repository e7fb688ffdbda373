//! Looking up a rule, a card, a scenario or a rules system.

use coldroll_game::{FileKind, Lang, Listing, Rule, Worked, closest, find_card};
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
        overview(&mut response, bench, &shelves);
        return Ok(response);
    }
    let bare = |id: &str| id.replace(['-', ' '], "").to_uppercase();
    for shelf in &shelves {
        if shelf.library.name.eq_ignore_ascii_case(name) {
            shelf.contents(&mut response, lang);
        }
        if let Some(rule) = (shelf.library.rules)()
            .iter()
            .find(|rule| bare(&rule.id) == bare(name))
        {
            shelf.rule(&mut response, rule, examples(bench, rule, lang)?);
        }
        // Cards of different kinds may share a name.
        for card in &shelf.cards {
            if find_card(std::slice::from_ref(card), "card", name).is_ok() {
                shelf.card(&mut response, card, lang);
            }
        }
    }
    if let Ok(system) = bench.system(name) {
        let of = owner(system).map(|owner| format!(" of {owner}"));
        response.heading(format!(
            "{} (a scenario{})",
            system.name,
            of.unwrap_or_default()
        ));
        response.line(system.about);
        response.advise(Advice::request(
            format!("new {}", system.name),
            "prints its keys",
        ));
        response.results.push(describe(system));
    }
    if response.results.is_empty() {
        return Err(unknown(name, bench, &shelves).into());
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
            worked.extend(system.work(example, lang)?);
        }
    }
    Ok(worked)
}

fn unknown(name: &str, bench: &Workbench, shelves: &[Shelf]) -> Problem {
    let cards = shelves.iter().flat_map(|shelf| &shelf.cards);
    let mut known: Vec<&str> = cards.flat_map(|card| card.name.all()).collect();
    known.extend(
        shelves
            .iter()
            .map(|shelf| shelf.library.name)
            .chain(bench.names()),
    );
    let problem = Problem::new(format!("no rule or card is called `{name}`"));
    match closest(name, known) {
        Some(meant) => problem.help(format!("did you mean `{meant}`?")),
        None => problem.advise(Advice::request("show", "lists what there is")),
    }
}

fn overview(response: &mut Response, bench: &Workbench, shelves: &[Shelf]) {
    let mut scenarios = Grid::new(["scenario", "system", "what it is"]);
    for system in &bench.systems {
        scenarios.row(
            [
                system.name,
                owner(system).unwrap_or(ANY_SYSTEM),
                system.about,
            ]
            .map(Cell::text),
        );
        response.results.push(describe(system));
    }
    let mut libraries = Grid::new(["system", "rules", "cards"]);
    for Shelf { library, cards } in shelves {
        let [rules, cards] = [(library.rules)().len(), cards.len()].map(Cell::whole);
        libraries.row([Cell::text(library.name), rules, cards]);
    }
    response.grid(scenarios);
    response.grid(libraries);
    response.advise(Advice::request(
        "show SYSTEM",
        "lists a system's rules and cards",
    ));
}

/// What is shown for the rules system of a scenario that has none.
const ANY_SYSTEM: &str = "any";

fn owner(system: &System) -> Option<&'static str> {
    let name = system.library.name;
    (name != <() as coldroll_game::Content>::SYSTEM).then_some(name)
}

fn describe(system: &System) -> Output {
    Output::Show(Box::new(Shown::Scenario {
        scenario: system.name.into(),
        system: owner(system).unwrap_or(ANY_SYSTEM).into(),
        about: system.about.into(),
        solvable: system.builder.is_some(),
    }))
}

impl Shelf {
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
        let mut rules = Grid::new(["id", "rule"]);
        for rule in (self.library.rules)() {
            rules.row([&rule.id, &rule.title].map(Cell::text));
            response.results.push(self.rule_result(rule, Vec::new()));
        }
        let mut cards = Grid::new(["id", "kind", "name"]);
        for card in &self.cards {
            cards.row([&card.id, &card.kind, card.name.get(lang)].map(Cell::text));
            response.results.push(self.card_result(card));
        }
        for (heading, grid) in [("Rules", rules), ("Cards", cards)] {
            response.heading(heading);
            response.grid(grid);
        }
    }

    fn rule(&self, response: &mut Response, rule: &Rule, examples: Vec<Worked>) {
        response.heading(format!(
            "{} {} ({})",
            rule.id, rule.title, self.library.name
        ));
        let parts = [
            ("", &rule.source),
            ("Host game: ", &rule.host),
            ("Our ruling: ", &rule.ours),
        ];
        for (mark, text) in parts {
            if let Some(text) = text {
                response.line(format!("{mark}{}", text.trim()));
            }
        }
        for code in &rule.code {
            response.line(format!("Code: {code}"));
        }
        for example in &examples {
            response.heading("Example");
            response.line(&example.about);
            response.page.push(Block::Verbatim(example.to_string()));
        }
        response.results.push(self.rule_result(rule, examples));
    }

    fn card(&self, response: &mut Response, card: &Listing, lang: Lang) {
        let name = card.name.get(lang);
        response.heading(format!(
            "{name} ({} {}, {})",
            card.kind, card.id, self.library.name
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
            details.row(["also called".into(), others.join(", ")].map(Cell::Text));
        }
        for (heading, value) in &card.details {
            details.row([heading, value].map(Cell::text));
        }
        response.grid(details);
        response.results.push(self.card_result(card));
    }
}
