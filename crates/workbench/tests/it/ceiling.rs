//! What a stranger's request can and cannot spend.

use std::ops::ControlFlow;

use coldroll_workbench::Workbench;
use serde_json::{Value, json};

fn call(bench: &Workbench, request: &Value) -> Value {
    bench.call_json(&request.to_string()).parse().unwrap()
}

#[track_caller]
fn assert_refused(bench: &Workbench, request: &Value, words: &str) {
    let problem = call(bench, request)["problems"][0].to_string();
    assert!(problem.contains(words), "{request}: {problem}");
}

fn about(text: &str, key: &str, options: Value) -> Value {
    json!({ "subjects": [{ "text": text }], key: options })
}

/// A request of each kind that takes a limit, with that limit one above the usual.
fn greedy() -> Vec<(&'static str, Value)> {
    let files = json!([{ "name": "a.txt", "text": "fog\nrain" }]);
    let faces = json!({ "faces": [1] });
    vec![
        (
            "max_dice",
            json!({ "roll": { "dice": "d6", "source": faces, "notation": { "max_dice": 1_000_001 } } }),
        ),
        (
            "max_nesting",
            json!({ "outline": { "text": "d6", "notation": { "max_nesting": 257 } } }),
        ),
        (
            "max_work",
            json!({ "odds": about("d6", "notation", json!({ "max_work": 4_000_000_001_u64 })) }),
        ),
        (
            "max_memory",
            json!({ "odds": about("d6", "notation", json!({ "max_memory": 257 })) }),
        ),
        (
            "states",
            json!({ "solve": about("run", "strategy", json!({ "limit": { "states": 20_000_001 } })) }),
        ),
        (
            "trials",
            json!({ "simulate": about("d6", "trials", json!({ "count": 1_000_000_001, "precision": 1 })) }),
        ),
        (
            "threads",
            json!({ "odds": about("d6", "threads", json!(65)) }),
        ),
        (
            "max_depth",
            json!({ "table": { "files": files, "max_depth": 101 } }),
        ),
        (
            "max_rolls",
            json!({ "table": { "files": files, "max_rolls": 10_001 } }),
        ),
        (
            "max_steps",
            json!({ "table": { "files": files, "max_steps": 2_000_001 } }),
        ),
    ]
}

#[test]
fn only_the_host_raises_a_limit() {
    for (limit, request) in greedy() {
        assert_refused(
            &Workbench::new(),
            &request,
            &format!("`{limit}` may be at most"),
        );
        let raised = Workbench::new().capped(limit, 1 << 40).unwrap();
        for bench in [raised, Workbench::new().trusting()] {
            assert!(
                call(&bench, &request)["results"][0].is_object(),
                "{request}"
            );
        }
    }
    assert!(Workbench::new().capped("max_dise", 1).is_err());
}

#[test]
fn a_cap_holds_for_a_request_that_names_no_limit() {
    let mut bench = Workbench::new();
    for (limit, most) in [
        ("max_dice", 10),
        ("states", 5),
        ("trials", 50),
        ("max_rolls", 1),
    ] {
        bench = bench.capped(limit, most).unwrap();
    }
    let ask = |kind: &str, text| json!({ kind: { "subjects": [{ "text": text }] } });
    assert_refused(&bench, &ask("odds", "11d6"), "10 dice");
    assert_refused(&bench, &ask("solve", "run"), "over 5 states");
    assert_eq!(
        call(&bench, &ask("simulate", "d6"))["results"][0]["trials"],
        50
    );
    let part = about("run", "trials", json!({ "part": [100, 151] }));
    assert_refused(&bench, &json!({ "simulate": part }), "at most 50");

    let tables =
        json!([{ "name": "a.md", "text": "## A\n\n1. [[B]]\n2. [[B]]\n\n## B\n\n1. x\n2. y" }]);
    let messages = json!([{ "do": "hint" }, { "say": "roll on A" }]);
    let play = json!({ "play": { "subject": { "text": "run" }, "seed": "4", "tables": tables, "messages": messages } });
    let [capped, usual] =
        [bench, Workbench::new()].map(|bench| call(&bench, &play)["results"].take());
    assert!(usual[0]["hints"].to_string().contains("best") && usual[1]["error"].is_null());
    assert!(capped[0]["hints"].to_string().contains("too") && capped[1]["error"].is_object());
}

#[test]
fn raising_a_limit_is_advised_only_where_it_can_be_done() {
    let request = json!({ "odds": { "subjects": [{ "text": "1000001d6" }] } });
    let advice = |bench| call(&bench, &request)["problems"][0]["advice"].take();
    assert_eq!(advice(Workbench::new()), json!([]));
    assert_eq!(advice(Workbench::new().trusting())[0]["option"], "max_dice");
}

#[test]
fn rolls_of_every_kind_fill_a_response_and_can_be_cancelled() {
    let (source, times) = (json!({ "seed": "1" }), 1_000_000);
    let long = json!([{ "name": "a.txt", "text": format!("{0}\n{0}!", "x".repeat(100_000)) }]);
    for request in [
        json!({ "roll": { "dice": "d6", "source": source, "times": times } }),
        json!({ "roll": { "dice": "return 1", "file": "a.roll", "source": source, "times": times } }),
        json!({ "table": { "files": long, "action": { "roll": { "source": source, "times": 1000 } } } }),
    ] {
        assert_refused(&Workbench::new(), &request, "one response holds at most");
        let stopped = Workbench::new().watched(|_| ControlFlow::Break(()));
        assert_eq!(call(&stopped, &request)["cause"], "cancelled");
    }
}
