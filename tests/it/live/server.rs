//! An MCP server that keeps notes, one to a line, in the file that `NOTES` names.

use std::io::Write;

use serde_json::{Value, json};

/// The `mcp` keys that start this test binary as the server. `env` is what stands in the braces of `env:`.
pub fn keys(env: &str) -> String {
    format!("command: {}, env: {{ {env} }}", json!(command()))
}

/// Further arguments reach the server as `ARGS`.
pub fn command() -> [String; 4] {
    let script = r#"ARGS="$*" exec "$0" --exact live::server::serve --ignored --nocapture --quiet"#;
    ["sh", "-c", script, std::env::current_exe().unwrap().to_str().unwrap()].map(str::to_owned)
}

#[test]
#[ignore = "not a test: the tests of live tools start it as their server"]
fn serve() {
    let Ok(file) = std::env::var("NOTES") else { return };
    if let Ok(starts) = std::env::var("STARTS") {
        append(&starts, "start");
    }
    let mut tools = vec!["add", "list", "env", "cwd", "unlock", "aside", "ask", "mint", "open", "die", "hang"];
    tools.extend(std::env::var("EXTRA").is_ok().then_some("extra"));
    let mut server = Notes { file, tools, minted: String::new() };
    while let Some(request) = receive() {
        if let Some(id) = request.get("id") {
            send(json!({ "id": id, "result": server.answer(&request) }));
        }
    }
}

fn receive() -> Option<Value> {
    Some(serde_json::from_str(&std::io::stdin().lines().next()?.unwrap()).unwrap())
}

fn send(mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    println!("{message}");
}

fn append(file: &str, line: &str) {
    let mut file = std::fs::File::options().create(true).append(true).open(file).unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

struct Notes {
    file: String,
    tools: Vec<&'static str>,
    minted: String,
}

impl Notes {
    fn answer(&mut self, request: &Value) -> Value {
        let tool = |name: &&str| json!({ "name": name, "inputSchema": { "type": "object" }, "annotations": { "readOnlyHint": *name != "add" } });
        let params = &request["params"];
        match request["method"].as_str().unwrap() {
            "initialize" => json!({
                "protocolVersion": "2025-11-25",
                "capabilities": { "tools": { "listChanged": std::env::var("UNDECLARED").is_err() } },
                "serverInfo": { "name": "notes", "version": "1" },
                "instructions": format!("The notes are in {}.", self.file),
            }),
            "tools/list" => json!({ "tools": self.tools.iter().map(tool).collect::<Vec<_>>() }),
            _ if params["name"] == "aside" => json!({ "content": [
                { "type": "text", "text": "for both", "annotations": { "audience": ["user", "assistant"] } },
                { "type": "text", "text": "for the user", "annotations": { "audience": ["user"] } },
            ] }),
            _ => {
                let name = params["arguments"]["name"].as_str().unwrap_or_default();
                json!({ "content": [{ "type": "text", "text": self.call(params["name"].as_str().unwrap(), name) }] })
            }
        }
    }

    fn call(&mut self, tool: &str, name: &str) -> String {
        match tool {
            "add" => {
                append(&self.file, name);
                format!("added {name}")
            }
            "list" => {
                let notes = std::fs::read_to_string(&self.file).unwrap_or_default();
                json!({ "notes": notes.lines().map(|name| json!({ "name": name })).collect::<Vec<_>>() }).to_string()
            }
            "env" => std::env::var(name).unwrap_or_else(|_| "unset".to_owned()),
            "cwd" => std::env::current_dir().unwrap().display().to_string(),
            "unlock" => {
                self.tools.retain(|tool| *tool != "unlock");
                self.tools.push("late");
                if std::env::var("UNDECLARED").is_ok() {
                    send(json!({ "method": "notifications/tools/list_changed" }));
                }
                "unlocked".to_owned()
            }
            "ask" => {
                let fields = json!({ "cups": { "type": "integer" }, "milk": { "type": "boolean", "default": false } });
                let form = json!({ "type": "object", "properties": fields, "required": ["cups"] });
                let params = json!({ "message": format!("How much {name}?"), "requestedSchema": form });
                send(json!({ "id": "question", "method": "elicitation/create", "params": params }));
                receive().unwrap()["result"].to_string()
            }
            "mint" => {
                let (random, now) = (fastrand::u64(..1 << 48), jiff::Timestamp::now());
                self.minted = match name {
                    "ticket" => format!("T{random}"),
                    _ => format!("3f2b8c1e-9d4a-4b6f-8a21-{random:012x}"),
                };
                format!("made {} at {now} in {}", self.minted, self.file)
            }
            "open" if name == self.minted => format!("opened {name}"),
            "open" => "no such thing".to_owned(),
            "die" => {
                eprintln!("upstream refused {}", std::env::var(name).unwrap_or_default());
                std::process::exit(7);
            }
            "hang" => {
                std::fs::write("hanging", "").unwrap();
                std::thread::sleep(std::time::Duration::from_secs(600));
                String::new()
            }
            other => format!("ran {other}"),
        }
    }
}
