//! Feeds bytes to the readers of prompts, rubrics, logs, traces and answers. The first byte chooses which.
//!
//! Usage: `RUSTC_BOOTSTRAP=1 cargo fuzz run --sanitizer none parsers`

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use rehearsal::Suite;
use serde_json::json;

const PROMPTS: &str = include_str!("../../tests/data/example/prompts/papers.yaml");
const RUBRIC: &str = include_str!("../../tests/data/example/rubrics/papers.yaml");
const MANIFEST: &str = include_str!("../../tests/data/format-1/run.json");

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));

thread_local! {
    static CONDUCT: Suite = load(PROMPTS.as_bytes(), b"include: zotero-conduct").expect("the bundled rules");
}

fn write(name: &str, content: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::create_dir_all(path.parent().expect("a folder")).and_then(|()| std::fs::write(&path, content)).expect("a file");
    path
}

fn load(prompts: &[u8], rubric: &[u8]) -> Option<Suite> {
    write("rubrics/s.yaml", rubric);
    Suite::load(write("prompts/s.yaml", prompts).to_str()?).map_err(|error| error.to_string()).ok()
}

fn score(path: PathBuf) {
    CONDUCT.with(|suite| suite.score(path).map_err(|error| error.to_string()).ok());
}

/// The prompt, a call's text, its result and the answer, between NUL bytes.
fn conversation(text: &str) -> String {
    let mut parts = text.split('\0');
    let [prompt, note, result, answer] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let step = |tool: &str| {
        let function = json!({ "name": tool, "arguments": json!({ "markdown": note, "title": note }).to_string() });
        let call = json!({ "role": "assistant", "tool_calls": [{ "id": "1", "function": function }] });
        [call, json!({ "role": "tool", "tool_call_id": "1", "content": result })]
    };
    let mut messages = vec![json!({ "role": "user", "content": prompt })];
    messages.extend(["zotero_retrieve", "zotero_create_note", "zotero_create_item"].into_iter().flat_map(step));
    messages.push(json!({ "role": "assistant", "content": answer }));
    json!({ "messages": messages }).to_string()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((kind, content)) = data.split_first() else { return };
    match kind {
        b'p' => drop(load(content, RUBRIC.as_bytes())),
        b'r' => drop(load(PROMPTS.as_bytes(), content)),
        b'l' => score(write("log.jsonl", content)),
        b't' => {
            write("run/run.json", MANIFEST.as_bytes());
            score(write("run/trace.jsonl", content));
        }
        _ => score(write("log.jsonl", conversation(&String::from_utf8_lossy(content)).as_bytes())),
    }
});
