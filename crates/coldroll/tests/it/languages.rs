//! Games in Russian, with no English left in them, and the screen in either language.

use std::path::Path;

use coldroll_game::{Ask, Lang, Message, Source, Standing};
use coldroll_workbench::{Subject, Workbench};
use expect_test::expect_file;
use serde_json::Value;

use crate::run::{Desk, coldroll};

const SCENARIOS: [&str; 7] = ["hacker", "run", "apps", "netrun", "duel", "stream", "heat"];
const SYSTEMS: [&str; 4] = [
    "cyborg-hack",
    "netrun-combat",
    "stream-hack",
    "implant-heat",
];

/// The Latin letters that Russian has: dice, ids of rules, branches and levels, and parts of the sources' names.
const NOT_ENGLISH: [&str; 15] = [
    "d", "B", "b", "c", "CH", "AP", "BL", "NC", "SH", "IH", "CY", "BORG", "ELITE", "ZZZ", "Net",
];

#[track_caller]
fn assert_russian(text: &str) {
    // That note names keys of the scenario's file.
    for line in text
        .lines()
        .filter(|it| !it.starts_with("Состав взят из примера"))
    {
        let mut words = line.split(|c: char| !c.is_ascii_alphabetic());
        let english = words.find(|word| !word.is_empty() && !NOT_ENGLISH.contains(word));
        assert_eq!(english, None, "in: {line}");
    }
}

#[test]
fn every_game_is_played_in_russian_by_typing_its_choices() {
    for (name, seed) in SCENARIOS
        .iter()
        .flat_map(|name| (0..4).map(move |seed| (name, seed)))
    {
        let game = Workbench::new().start(&Subject::from(*name), &[], Source::Seed(seed));
        let mut session = game.unwrap().session;
        for step in 0..40 {
            let Some(seat) = session.awaited() else { break };
            let in_russian = |mut message: Message| {
                message.lang = Some(Lang::Ru);
                message.by(seat)
            };
            let now = session.send(&in_russian(Message::default()));
            assert_russian(&(now.picture + &session.prompt(seat, Lang::Ru)));
            assert_russian(&session.completions(seat, Lang::Ru).join("\n"));
            now.choices
                .iter()
                .for_each(|it| assert_russian(&it.to_string()));
            if step == 3 && seed == 0 {
                assert_russian(
                    &session
                        .send(&in_russian(Message::ask(Ask::Hint)))
                        .hints
                        .join("\n"),
                );
            }
            // The last choice often ends the game.
            let others = (now.choices.len() - 1).max(1);
            let command =
                &now.choices[(step * step + 7 * seed as usize + step / 2) % others].command;
            let reply = session.send(&in_russian(Message::say(command)));
            assert_eq!(reply.error, None, "{command}");
            assert_eq!(reply.steps[0].command.as_ref(), Some(command));
            reply
                .steps
                .iter()
                .for_each(|step| assert_russian(&step.to_string()));
            if let Standing::Over(ending) = reply.status {
                assert_russian(&session.translate(&ending, Lang::Ru));
            }
        }
    }
}

#[test]
fn help_mistakes_and_real_dice_are_in_russian() {
    let typed = "помощь\n\nабырвалг\n0\n99\n1\n3\n3\n3\n1\n1\n2\n2\nотменить\nроль никто\nроль ведущий\nжурнал\n";
    for name in SCENARIOS {
        let ran = Desk::new().pipe(&["play", name, "--real-dice", "--lang", "ru"], typed);
        assert!(ran.err.starts_with("ошибка: "), "{ran:?}");
        assert_russian(&ran.err);
        assert_russian(&ran.text());
    }
}

#[test]
fn the_frame_round_a_rules_file_is_in_russian() {
    let desk = Desk::new();
    desk.write(
        "игра.roll",
        "# Ставка\nreturn choose(1, 2) * roll(\"2d6\")\n",
    );
    let typed = "подсказка\nвзять 5\nвзять 2\n";
    let ran = desk.pipe(&["play", "игра.roll", "--seed", "1", "--lang", "ru"], typed);
    assert_russian(&ran.err);
    let transcript = ran.text().replace(".roll", "");
    assert!(transcript.contains("Вы берёте 2."), "{transcript}");
    assert_russian(&transcript);
}

#[test]
fn every_rule_and_card_is_shown_in_russian() {
    let outside_code = |text: &Value| {
        let pieces = text.as_str().unwrap_or_default().split('`');
        pieces.step_by(2).collect::<String>()
    };
    for system in SYSTEMS {
        for shown in coldroll(&["show", system, "--lang", "ru", "--format", "json"]).json() {
            for part in ["title", "source", "host", "ours"] {
                assert_russian(&outside_code(&shown["rule"][part]));
            }
            let details = shown["card"]["details"].as_array().into_iter().flatten();
            details.for_each(|detail| assert_russian(&outside_code(&detail[1])));
        }
    }
}

#[test]
fn show_finds_the_terms_of_the_sources() {
    for (term, id) in [
        ("Противодействие", "CH-06"),
        ("мтт", "IH-10"),
        ("Черный лед", "BL-01"),
        ("Black ICE", "BL-19"),
        ("ЭМИ", "BL-05"),
        ("Разряд", "NC-31"),
    ] {
        let shown = coldroll(&["show", term]).text();
        assert!(shown.contains(id), "{term}: {shown}");
    }
    let shown = coldroll(&["show", "CH-14", "--lang", "ru"]).text();
    assert!(shown.contains("хакер> дожать"), "{shown}");
}

#[test]
fn a_russian_locale_is_followed_except_in_json() {
    let play = |more: &[&str]| {
        let desk = Desk::new();
        let mut command = desk.command(&[&["play", "run", "--seed", "1"], more].concat());
        let output = command.env("LC_ALL", "ru_RU.UTF-8").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    // Other systems keep the locale elsewhere than in the environment.
    if cfg!(target_os = "linux") {
        assert!(play(&[]).contains("дожать"));
    }
    assert!(play(&["--lang", "en"]).is_ascii());
    assert!(play(&["--format", "json"]).is_ascii());
    assert!(play(&["--format", "json", "--lang", "ru"]).contains("дожать"));
}

#[test]
fn english_commands_work_in_russian_and_russian_ones_in_english() {
    let play = |lang, typed| {
        let ran = Desk::new().pipe(&["play", "run", "--seed", "1", "--lang", lang], typed);
        assert_eq!(ran.err, "");
        ran.text()
    };
    assert!(play("ru", "push\nundo\n").contains("Отменено: дожать"));
    assert!(play("en", "ДОЖ\nотменить\n").contains("Taken back: push"));
}

#[test]
fn a_name_may_be_typed_in_the_case_that_russian_gives_it() {
    for (name, typed) in [
        (
            "hacker",
            "атака охранника\nроль ведущий\nдобавить существо Громила\nранить Громилу 3\n",
        ),
        (
            "netrun",
            "подключиться\nактивировать Марлю\nроль ведущий\nдобавить нетраннера Ада\n",
        ),
        ("stream", "роль ведущий\nсостав глаз\nубрать сердце\n"),
        (
            "heat",
            "роль ведущий\nдобавить аппарат Дрон карточка=Боевой Дрон\nждать 10 минут\n",
        ),
    ] {
        let ran = Desk::new().pipe(&["play", name, "--seed", "1", "--lang", "ru"], typed);
        assert_eq!(ran.err, "", "{name}");
    }
}

#[test]
fn a_refused_change_is_explained_in_russian() {
    let hacker = "добавить существо\nдобавить существо Вася сколько=0\nбросок 1d0\nбросок 2d\n\
        бросок по икс\nзадать охранник урон=абв\nзадать охранник урон=2d\nзадать охранник урон=d0\n\
        задать охранник урон=2d6+\nзадать игра трактовки=абв\nзадать охранник сила=99\n";
    let netrun = "задать Нетраннер дека+=Кирка,Кирка,Кирка\nзадать Нетраннер дека=Привратник\n\
        добавить демон Нечто\nдобавить лёд Пристав этаж=99\n";
    let heat = "добавить персонаж Вася импланты=Ястребиный Глаз\n\
        добавить персонаж Вася импланты=Бронеплащ\nдобавить персонаж Вася, сын Пети\n";
    let stream = "добавить цель\nдобавить цель Дверь лёд=абв\n";
    for (name, typed) in [
        ("hacker", hacker),
        ("netrun", netrun),
        ("heat", heat),
        ("stream", stream),
    ] {
        let ran = Desk::new().pipe(&["play", name, "--as", "gm", "--lang", "ru"], typed);
        let refused = ran.err.matches("ошибка: ").count();
        assert_eq!(refused, typed.lines().count(), "{ran:?}");
        assert_russian(&ran.err);
    }
}

#[test]
fn the_table_and_its_choices_fit_80_by_24_and_are_not_repeated() {
    for (name, lang) in SCENARIOS
        .iter()
        .flat_map(|name| [(name, "en"), (name, "ru")])
    {
        let play = |typed| {
            let args = ["play", name, "--seed", "1", "--lang", lang, "--as", "1"];
            Desk::new().pipe(&args, typed).text()
        };
        let opening = play("");
        let table = play("look\n")[opening.len()..].to_owned();
        assert!(table.lines().count() <= 24, "{table}");
        assert!(
            table.lines().all(|line| line.chars().count() <= 80),
            "{table}"
        );
    }
    let transcript = Desk::new()
        .pipe(&["play", "hacker", "--seed", "1"], "jack in\n")
        .text();
    assert_eq!(transcript.matches("partner  ").count(), 1, "{transcript}");
}

/// Each `.typed` file is a command line and then what is typed, and its `.txt` is what is seen.
#[test]
fn an_evening_of_each_system_is_played_in_each_language() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/evenings");
    for name in ["hacker", "netrun", "stream", "heat"] {
        for lang in ["en", "ru"] {
            let path = folder.join(format!("{name}.{lang}.typed"));
            let file = std::fs::read_to_string(&path).unwrap();
            let (command, typed) = file.split_once('\n').unwrap();
            let args: Vec<&str> = command.split(' ').skip(1).collect();
            let transcript = Desk::new().transcript(&args, typed);
            if lang == "ru" {
                assert_russian(&transcript);
            }
            expect_file![path.with_extension("txt")].assert_eq(&transcript);
        }
    }
}
