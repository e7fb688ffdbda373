//! A rule, with its code and its worked examples.

use coldroll_workbench::{Format, System, Workbench};
use serde_json::json;

use crate::{ask, results, text};

#[test]
fn a_rule_is_shown_with_its_code_and_an_example_as_played() {
    let answer = ask(json!({ "show": { "name": "ih15" } }));
    let shown = &results(&answer)[0];
    let code = &shown["rule"]["code"][0];
    let [file, function] = ["file", "function"].map(|key| code[key].as_str().unwrap());
    assert!(file.starts_with("crates/implant-heat/src/"), "{file}");
    assert!(text(&answer).contains(&format!("Code: {file}: {function}")));

    let step = &shown["examples"][0]["steps"][1];
    assert_eq!(step["command"], "wait 25");
    assert_eq!(step["lines"][1], "Owner: -2 Heat, now 5.");
    assert!(text(&answer).contains("gm> wait 25\n  25 minutes pass.\n"));
    let markdown = answer.render(Format::Markdown).unwrap();
    assert!(markdown.contains("\n    gm> wait 25\n"), "{markdown}");
}

#[test]
fn every_rule_of_every_system_is_shown_with_an_example() {
    for system in [
        "cyborg-hack",
        "implant-heat",
        "netrun-combat",
        "stream-hack",
    ] {
        let listed = results(&ask(json!({ "show": { "name": system } })));
        let rules = listed.as_array().unwrap().iter();
        let ids: Vec<&str> = rules.filter_map(|it| it["rule"]["id"].as_str()).collect();
        assert!(ids.len() > 20, "{system}");
        for id in ids {
            let shown = results(&ask(json!({ "show": { "name": id } })));
            assert!(shown[0]["examples"][0]["about"].is_string(), "{id}");
        }
    }
}

#[test]
fn an_example_is_left_out_if_the_workbench_lacks_its_scenario() {
    let bench = Workbench::empty().with(System::played::<cyborg_hack::run::Run>());
    let has_example = |id: &str| {
        let request = serde_json::from_value(json!({ "show": { "name": id } })).unwrap();
        text(&bench.answer(&request).unwrap()).contains("Example")
    };
    assert_eq!(["CH-12", "CH-01"].map(has_example), [true, false]);
}

#[test]
fn a_scenario_comes_before_the_rules_that_share_its_name() {
    let shown = results(&ask(json!({ "show": { "name": "heat" } })));
    assert_eq!(shown[0]["scenario"], "heat");
    assert_eq!(shown[1]["rule"]["id"], "IH-09");
}
