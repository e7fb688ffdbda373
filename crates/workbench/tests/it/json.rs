//! `call_json`, and the schemas that describe it.

use coldroll_workbench::{Failure, Format, Response, Workbench, schemas};
use expect_test::expect_file;
use serde_json::{Value, json};

fn call(request: &str) -> Value {
    serde_json::from_str(&Workbench::new().call_json(request)).unwrap()
}

#[test]
fn the_stored_schemas_are_current() {
    for schema in schemas() {
        let path = format!(
            "{}/schemas/{}",
            env!("CARGO_MANIFEST_DIR"),
            schema.file_name()
        );
        expect_file![path].assert_eq(&schema.text());
    }
}

#[test]
fn every_request_and_its_response_fit_their_schemas() {
    let [requests, responses] =
        [0, 1].map(|at| jsonschema::validator_for(&schemas()[at].json).unwrap());
    let loot = json!([{ "name": "loot.md", "text": "|d4|Loot|\n|-|-|\n|1-3|coins|\n|4|a gem|" }]);
    for request in [
        json!({ "roll": { "dice": "2x 4d6kh3", "source": { "seed": "1" } }, "render": ["csv"] }),
        json!({ "odds": { "subjects": [{ "text": "2d6" }] }, "render": ["text", "svg"] }),
        json!({ "solve": { "subjects": [{ "text": "run" }], "sweep": ["deck=basic,plus"] } }),
        json!({ "simulate": { "subjects": [{ "text": "3d6" }], "trials": { "count": 10 } } }),
        json!({ "play": { "subject": { "text": "duel" } } }),
        json!({ "table": { "files": loot, "action": "list" } }),
        json!({ "table": { "files": loot, "action": { "roll": { "source": { "faces": [4] } } } } }),
        json!({ "new": { "name": "stream" } }),
        json!({ "outline": { "text": "N = 2\nreturn roll(f'{N}d6')" }, "results": true }),
        json!({ "check": { "subject": { "file": "a.toml", "text": "scenario = 'run'\npool = 0" } } }),
        json!({ "show": { "name": "CH-12" } }),
        json!({ "schema": { "name": "workbench-request" } }),
        json!({ "architecture": { "seed": "1" } }),
        json!({ "sheet": { "subject": { "text": "heat" } } }),
    ] {
        requests.validate(&request).unwrap();
        let response = call(&request.to_string());
        assert!(response["results"][0].is_object(), "{request}: {response}");
        responses.validate(&response).unwrap();
    }
}

#[test]
fn a_failure_is_data_with_its_place_and_no_flag() {
    let failure = call(r#"{"odds": {"subjects": [{"text": "4d6cs>3 + 2d20x"}]}}"#);
    let problem = &failure["problems"][0];
    assert_eq!(failure["cause"], "refused");
    assert_eq!(problem["place"]["line"], 1);
    assert_eq!(problem["advice"][0]["option"], "dialect foundry");
    for (request, says) in [
        ("{", "EOF"),
        (r#"{"odds": {"subject": []}}"#, "unknown key `subject`"),
        (r#"{"odds": {"exact": 1}}"#, "odds.exact"),
        (
            r#"{"new": {"name": "run", "lang": "ru"}}"#,
            "unknown key `lang`",
        ),
        (r#"{"odd": {}}"#, "did you mean `odds`"),
        (r#"{"show": {}, "rendr": []}"#, "`rendr`"),
        (r#"{"render": []}"#, "one key"),
        (r#"{"odds": {}}"#, "nothing to ask about"),
        (r#"{"roll": {"dice": "1d6"}}"#, "a seed, or faces"),
    ] {
        let message = call(request)["problems"][0]["message"].to_string();
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn a_response_and_a_failure_are_read_back() {
    let json = call(r#"{"odds": {"subjects": [{"text": "d4"}]}, "render": ["markdown", "svg"]}"#);
    let response: Response = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(crate::results(&response), json["results"]);
    for (format, name) in [(Format::Markdown, "markdown"), (Format::Svg, "svg")] {
        assert_eq!(response.render(format).unwrap(), json["rendered"][name]);
    }
    assert!(response.render(Format::Csv).is_err());

    let json = call(r#"{"odds": {"subjects": [{"text": "2d6 +"}]}}"#);
    assert!(serde_json::from_value::<Response>(json.clone()).is_err());
    let failure: Failure = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(serde_json::to_value(failure).unwrap(), json);
}

#[test]
fn the_results_can_be_left_out() {
    let response = call(r#"{"odds": {"subjects": [{"text": "2d6"}]}, "results": false}"#);
    assert_eq!(response["results"], json!([]));
    assert_eq!(response["chart"]["series"][0]["points"][0]["x"], 2.0);
}

#[test]
fn a_save_is_described_with_the_seats_that_may_share_a_screen() {
    let started = call(r#"{"play": {"subject": {"text": "netrun"}, "seed": "5"}}"#);
    let save = json!({ "name": "save.json", "text": started["file"] });
    let described = call(&json!({ "describe": { "save": save } }).to_string());
    let game = &described["results"][0];
    assert_eq!(game["system"], "netrun-combat");
    assert_eq!(game["seed"], "5");
    let seats = game["seats"].as_array().unwrap();
    let master = seats.iter().find(|it| it["seat"] == "game-master").unwrap();
    let runner = seats.iter().find(|it| it["seat"] == json!({ "player": 0 }));
    assert_ne!(runner.unwrap()["circle"], master["circle"]);
    assert!(game["cards"].to_string().contains("Pickaxe"));
}

#[test]
fn a_save_holds_what_a_table_gave_and_needs_no_table() {
    let loot = json!([{ "name": "loot.md", "text": "|d4|Loot|\n|-|-|\n|1-3|coins|\n|4|a gem|" }]);
    let messages = json!([{ "do": "cast" }, { "say": "roll on loot" }, { "faces": [4] }]);
    let play = json!({ "subject": { "text": "stream" }, "tables": loot, "messages": messages });
    let played = call(&json!({ "play": play }).to_string());
    assert_eq!(
        played["results"][0]["cast"]["tables"]
            .as_array()
            .unwrap()
            .len(),
        1
    );

    let save = json!({ "file": "game.json", "text": played["file"] });
    let opened = call(&json!({ "play": { "subject": save } }).to_string());
    let told = &opened["results"][0]["steps"][0]["happened"][1];
    assert_eq!(told["remark"]["text"], "a gem");
    assert_eq!(opened["warnings"], json!([]));
}

#[test]
fn a_packs_template_explains_every_key_and_value_of_its_schema() {
    fn words<'a>(schema: &'a Value, all: &mut Vec<&'a str>) {
        all.extend(schema["const"].as_str());
        all.extend(
            schema["properties"]
                .as_object()
                .into_iter()
                .flat_map(|it| it.keys().map(String::as_str)),
        );
        let keys = schema.as_object().into_iter().flatten();
        let inner = keys.filter(|(key, _)| !["Expr", "Dialect", "Text"].contains(&key.as_str()));
        let inner = inner
            .map(|(_, value)| value)
            .chain(schema.as_array().into_iter().flatten());
        inner.for_each(|it| words(it, all));
    }
    for system in [
        "cyborg-hack",
        "netrun-combat",
        "stream-hack",
        "implant-heat",
    ] {
        let template = call(&json!({ "new": { "name": system } }).to_string())["file"].to_string();
        let (schema, mut all) = (
            call(&json!({ "schema": { "name": system } }).to_string()),
            Vec::new(),
        );
        words(&schema["results"][0]["$defs"], &mut all);
        assert!(all.len() > 10);
        for word in all {
            let forms = [
                format!(" {word}: "),
                format!("\\\"{word}\\\": "),
                format!("{word} ="),
            ];
            assert!(
                forms.iter().any(|it| template.contains(it)),
                "{system}: {word}"
            );
        }
    }
}
