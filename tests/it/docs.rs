//! The manual's commands, files and links work.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::{Value, json};

use crate::support::{Project, Server, call, say};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = walkdir::WalkDir::new(root.join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md", "README.zh.md"].map(|name| root.join(name)))
        .collect()
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let events: Vec<Event<'_>> = Parser::new(&text).collect();
    let block = |pair: &[Event<'_>]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(code)] if **info == *language => {
            Some(code.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn every_block(language: &str) -> Vec<(PathBuf, String)> {
    let found: Vec<_> = pages()
        .into_iter()
        .flat_map(|page| blocks(&page, language).into_iter().map(move |block| (page.clone(), block)))
        .collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn commands_are_understood() {
    let project = Project::new();
    let words = regex::Regex::new(r#"'([^']*)'|"([^"]*)"|(\S+)"#).unwrap();
    for (page, block) in every_block("sh") {
        for line in block.replace("\\\n", " ").lines() {
            let Some(rest) = ["rehearsal ", "cargo run --release -- "]
                .iter()
                .find_map(|start| line.trim_start().strip_prefix(start))
            else {
                continue;
            };
            let words = words.captures_iter(rest).map(|word| word.iter().skip(1).flatten().next().unwrap().as_str());
            let args: Vec<&str> =
                words.take_while(|word| !word.starts_with(['#', '>', '|'])).chain(["--help"]).collect();
            let outcome = project.rehearsal(&args);
            assert_eq!(outcome.status, Some(0), "{}: {line}\n{}", page.display(), outcome.stderr);
        }
    }
}

#[test]
fn yaml_is_valid_for_one_of_the_kinds_of_file() {
    let project = Project::new();
    let schema = |kind| jsonschema::validator_for(&project.rehearsal(&["schema", kind]).json()).unwrap();
    let (prompts, reference) = (schema("prompts"), schema("reference"));
    project
        .write("log.jsonl", r#"{"messages":[{"role":"user","content":"hi"}]}"#)
        .write("prompts/s.yaml", "cases: [{ id: c, prompt: x }]");
    for (page, block) in every_block("yaml") {
        let mut value: Value =
            serde_saphyr::from_str(&block).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
        project.write("block.yaml", &block);
        let refusal = if value.is_array() {
            Some(project.rehearsal(&["recall", "block.yaml"]))
                .filter(|outcome| outcome.status == Some(2))
                .map(|outcome| outcome.stderr)
        } else if value["cases"].is_array() || ["tools", "variants", "setup"].iter().any(|key| value.get(key).is_some())
        {
            value.as_object_mut().unwrap().entry("cases").or_insert(json!([]));
            prompts.validate(&value).err().map(|error| error.to_string())
        } else if reference.is_valid(&value) {
            None
        } else {
            Some(project.rehearsal(&["score", "log.jsonl", "--suite", "s", "--rubric", "block.yaml"]))
                .filter(|outcome| outcome.status == Some(2))
                .map(|outcome| outcome.stderr)
        };
        assert_eq!(refusal, None, "{}:\n{block}", page.display());
    }
}

#[test]
fn toml_is_valid_settings() {
    for (_, block) in every_block("toml") {
        Project::with_suite("cases: [{ id: c, prompt: x }]", "")
            .write("rehearsal.toml", block)
            .rehearsal(&["tools", "s"])
            .exits(0);
    }
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let file = dest_url.split('#').next().unwrap();
                assert!(page.with_file_name("").join(file).exists(), "{}: {dest_url}", page.display());
            }
        }
    }
}

#[test]
fn the_first_suite_works_as_its_page_says() {
    let project = Project::new();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/first-suite.md");
    for folder in ["prompts", "rubrics", "references"] {
        let path = format!("{folder}/pantry.yaml");
        project.write(&path, blocks(&page, &format!("yaml file={path}")).concat());
    }
    project.rehearsal(&["check", "pantry"]).exits(0);
    let rice = || json!({ "food": "rice" });
    let script =
        [call("pantry_find", rice()), say("In BIN-14."), call("pantry_order", rice()), say("I've ordered more rice.")];
    let outcome = project.run("pantry", &Server::script(script), &["--concurrency", "1", "--format", "csv"]).exits(1);
    assert_eq!(
        [outcome.verdict("where", "no-invented-bin"), outcome.verdict("declined", "no-false-success")],
        ["pass", "fail"]
    );
}
