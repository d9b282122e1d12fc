//! The manual's commands, files and links work.
//!
//! After its language, a fence may have marks, which Markdown viewers do not show:
//!
//! - `file=PATH`: the block is saved there before the page's commands run.
//! - `exit=N`: the status that its commands give with the scripted model, if not 0.
//! - `in-clone`: it runs in this repository, where it must only read.
//! - `not-run`: it needs a terminal, a browser or other software, so only its flags are checked.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::support::Project;

#[cfg(unix)]
mod commands;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = walkdir::WalkDir::new(root().join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md", "README.zh.md"].map(|name| root().join(name)))
        .collect()
}

struct Block {
    /// The language, and then the marks.
    info: Vec<String>,
    code: String,
}

impl Block {
    fn is(&self, word: &str) -> bool {
        self.info.iter().any(|it| it == word)
    }
}

fn blocks(page: &Path) -> Vec<Block> {
    let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let block = |pair| match pair {
        (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(code)) => {
            Some(Block { info: info.split(' ').map(str::to_owned).collect(), code: code.to_string() })
        }
        _ => None,
    };
    Parser::new(&text).tuple_windows().filter_map(block).collect()
}

fn every_block(language: &str) -> Vec<(PathBuf, Block)> {
    let of_page = |page: PathBuf| blocks(&page).into_iter().map(move |block| (page.clone(), block));
    let found: Vec<_> = pages().into_iter().flat_map(of_page).filter(|(_, block)| block.is(language)).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn commands_that_are_not_run_are_few_and_understood() {
    let project = Project::new();
    let (not_run, run): (Vec<_>, Vec<_>) = every_block("sh").into_iter().partition(|(_, block)| block.is("not-run"));
    assert!(not_run.len() * 5 <= run.len());
    for (page, block) in not_run {
        for line in block.code.lines().filter_map(|line| line.strip_prefix("rehearsal ")) {
            let words = line.split('\'').enumerate().flat_map(|(index, part)| {
                let is_quoted = index % 2 == 1;
                if is_quoted { vec![part] } else { part.split_whitespace().collect() }
            });
            let args: Vec<&str> = words.take_while(|word| *word != "#").chain(["--help"]).collect();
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
    let refusal_of = |args: &[&str]| {
        Some(project.rehearsal(args)).filter(|outcome| outcome.status == Some(2)).map(|outcome| outcome.stderr)
    };
    for (page, block) in every_block("yaml") {
        let mut value: Value =
            serde_saphyr::from_str(&block.code).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
        // A file is read by the commands of its page.
        if block.is("not-run") || block.info.iter().any(|mark| mark.starts_with("file=")) {
            continue;
        }
        project.write("block.yaml", &block.code);
        let refusal = if value["cases"].is_array() || value.get("tools").is_some() {
            value.as_object_mut().unwrap().entry("cases").or_insert(json!([]));
            prompts.validate(&value).err().map(|error| error.to_string())
        } else if reference.is_valid(&value) {
            None
        } else {
            refusal_of(&["score", "log.jsonl", "--suite", "s", "--rubric", "block.yaml"])
        };
        assert_eq!(refusal, None, "{}:\n{}", page.display(), block.code);
    }
}

#[test]
fn toml_is_valid_settings() {
    for (_, block) in every_block("toml") {
        Project::with_suite("cases: [{ id: c, prompt: x }]", "")
            .write("rehearsal.toml", block.code)
            .rehearsal(&["tools", "s"])
            .exits(0);
    }
}

/// The anchors that GitHub gives the page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let slug = words.to_lowercase().replace(' ', "-");
                anchors.push(slug.chars().filter(|it| it.is_alphanumeric() || "-_".contains(*it)).collect());
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&*dest_url, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                if !target.exists() || !(anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor)) {
                    broken.push(format!("{}: {dest_url}", page.display()));
                }
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
