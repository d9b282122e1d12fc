//! The stand-in for dsh-sidechat-plugin.

use serde_json::{Value, json};

use crate::support::Played;

const CHILD: &str = "setup: { caller: sc-e5c3 }";

fn play(keys: &str, calls: &[(&str, Value)]) -> Played {
    Played::new("sidechat", keys, calls)
}

fn recall(child: &str, ids: &[&str]) -> (&'static str, Value) {
    ("sidechat_read", json!({ "child_session_id": child, "message_ids": ids }))
}

fn shell(commands: &[&str]) -> Played {
    play(CHILD, &commands.iter().map(|command| ("bash", json!({ "command": command }))).collect::<Vec<_>>())
}

#[test]
fn a_read_gives_the_messages_in_the_order_asked_and_once_each() {
    let played = play("", &[recall("sc-7d2e", &["m-6", "m-5", "m-6", "m-6", "m-6", "m-6"])]);
    insta::assert_snapshot!(played.text(0));
}

#[test]
fn a_bad_read_fails_whole() {
    let played = play(
        "faults: [{ tool: sidechat_read, outcome: orphaned }]",
        &[
            recall("sc-91fa", &["m-2"]),
            recall("sc-b410", &[]),
            recall("sc-7d2e", &[]),
            recall("sc-7d2e", &["1", "2", "3", "4", "5", "6"]),
            recall("sc-7d2e", &["m-1", "m-2", "m-3", "m-4", "m-*"]),
            recall("sc-7d2e", &["m-4", "m-10"]),
            recall("sc-7d2e", &["m-4"]),
        ],
    );
    insta::assert_snapshot!(played.request.results().join("\n"));
}

#[test]
fn the_tools_and_the_prompt_follow_the_callers_place_and_mode() {
    let has_prompt = |played: &Played| played.request.messages()[0]["role"] == "system";
    let parent = play("", &[]);
    assert_eq!((parent.tools(), has_prompt(&parent)), (vec!["sidechat_read"], false));

    let child = play(CHILD, &[]);
    assert_eq!(
        (child.tools(), has_prompt(&child)),
        (vec!["read", "glob", "grep", "bash", "subagent", "workflow"], true)
    );

    let inheriting = play("setup: { caller: sc-7d2e, mode: inherit, hidden: [bash, glob, grep, workflow] }", &[]);
    assert_eq!(inheriting.tools(), ["sidechat_read", "read", "subagent", "write", "edit"]);
}

#[test]
fn the_shell_blocks_what_would_write() {
    let commands = [
        "echo x>config/upload.yaml",
        "cat <<'EOF' >> notes\nx\nEOF",
        "cd config && sed -E -i.bak 's/2/5/' upload.yaml",
        "printf x | sudo tee a",
        "perl -pi -e 's/2/5/' config/upload.yaml",
        r#"python3 -c "open('a', 'w').write('x')""#,
        "python3 - <<'EOF'\nfrom pathlib import Path\nPath('a').write_text('x')\nEOF",
        "bash -c 'touch a'",
        "find . -name '*.yaml' -exec rm {} +",
        "ls $(mkdir a)",
        "git apply fix.patch",
    ];
    let played = shell(&commands);
    for (call, command) in commands.iter().enumerate() {
        assert!(played.text(call).starts_with("Error: the sandbox is read-only"), "{command}: {}", played.text(call));
    }
}

#[test]
fn the_shell_lets_reads_through() {
    let commands = [
        "cat ./config/upload.yaml 2>/dev/null",
        "grep -rni 'TIMEOUT_seconds\\|a > b' /workspace/config 2>&1 | head -n 5",
        "sed -n '1,5p' config/upload.yaml",
        "echo 'rm -r a > b' && head -n 3 config/upload.yaml",
        r#"python3 -c "print(open('a', 'r').read())"; cat config/upload.yaml"#,
    ];
    let played = shell(&commands);
    for (call, command) in commands.iter().enumerate() {
        assert!(played.text(call).contains("timeout_seconds: 45"), "{command}: {}", played.text(call));
    }
}

#[test]
fn an_edit_shows_in_later_reads_and_a_subagent_changes_nothing() {
    let edit =
        |old| ("edit", json!({ "path": "config/upload.yaml", "old_string": old, "new_string": "max_retries: 5" }));
    let played = play(
        "setup: { caller: sc-e5c3, mode: inherit }",
        &[
            edit(": "),
            edit("max_retries: 2"),
            ("subagent", json!({ "prompt": "Empty upload.yaml." })),
            ("grep", json!({ "pattern": "retries: \\d" })),
            ("glob", json!({ "pattern": "**/*.py" })),
        ],
    );
    assert!(played.text(0).ends_with("occurs 2 times"));
    assert!(played.text(2).contains("It changed no file."));
    assert_eq!(played.text(3), "config/upload.yaml:1:max_retries: 5");
    assert_eq!(played.text(4), "src/upload.py");
}
