//! A small MCP server for the tests, written against the wire format and not against rmcp.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::support::{Response, Server};

/// Names the file to which each stdio server adds its process id.
const PIDS_VARIABLE: &str = "MCP_TEST_PIDS";

/// The `mcp` keys that start this test binary as a server, from a shell that stays its parent as `npx` does.
pub fn stdio_keys() -> String {
    let us = std::env::current_exe().unwrap();
    let script = "\"$0\" --exact mcp_server::serve_stdio --ignored --nocapture --quiet; exit $?";
    format!("command: {}, env: {{ {PIDS_VARIABLE}: pids }}", json!(["sh", "-c", script, us]))
}

#[test]
#[ignore = "not a test: the other MCP tests start it as their server"]
fn serve_stdio() {
    let Ok(pids) = std::env::var(PIDS_VARIABLE) else { return };
    let mut pids = std::fs::File::options().create(true).append(true).open(pids).unwrap();
    pids.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
    let mut count = 0;
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        match request["params"]["name"].as_str() {
            Some("die") => {
                eprintln!("the disk is on fire");
                std::process::exit(7);
            }
            Some("hang") => {
                std::fs::write("hanging", "").unwrap();
                std::thread::sleep(std::time::Duration::from_secs(600));
            }
            _ => answer(&request, &mut count).into_iter().for_each(|response| println!("{response}")),
        }
    }
}

/// Answers calls as a stream of events, and all else as plain JSON. Each session counts for itself.
pub fn http() -> Server {
    let sessions = Mutex::new(HashMap::new());
    Server::start(move |request| {
        let mut sessions = sessions.lock().unwrap();
        let session = request.headers.get("mcp-session-id").cloned().unwrap_or_else(|| sessions.len().to_string());
        if request.body.is_null() {
            return Response::status(405, "");
        }
        if request.body["params"]["name"] == "die" {
            return Response::Raw(Vec::new());
        }
        let (kind, body) = match answer(&request.body, sessions.entry(session.clone()).or_default()) {
            None => return Response::status(202, ""),
            Some(answer) if request.body["method"] == "tools/call" => {
                ("text/event-stream", format!("data: {answer}\n\n"))
            }
            Some(answer) => ("application/json", answer.to_string()),
        };
        Response::status(200, body).header("content-type", kind).header("mcp-session-id", &session)
    })
}

/// A server of the 2026 protocol, which has no `initialize`.
pub fn http_without_handshake() -> Server {
    Server::start(|request| {
        let id = &request.body["id"];
        let (status, mut body) = match request.body["method"].as_str() {
            Some("initialize") => (400, json!({ "id": id, "error": { "code": -32601, "message": "no such method" } })),
            Some("server/discover") => {
                let (versions, capabilities) = (["2026-07-28"], json!({ "tools": {} }));
                let result = json!({ "supportedVersions": versions, "capabilities": capabilities });
                (200, json!({ "id": id, "result": result }))
            }
            _ => (200, answer(&request.body, &mut 0).unwrap_or_default()),
        };
        body["jsonrpc"] = json!("2.0");
        if let Some(result) = body.get_mut("result").and_then(Value::as_object_mut) {
            result.extend(
                [("resultType", json!("complete")), ("ttlMs", json!(0)), ("cacheScope", json!("private"))]
                    .map(|(key, value)| (key.to_owned(), value)),
            );
        }
        Response::status(status, body.to_string()).header("content-type", "application/json")
    })
}

fn answer(request: &Value, count: &mut u32) -> Option<Value> {
    let (id, params) = (request.get("id")?, &request["params"]);
    let tool = |name: &str| json!({ "name": name, "inputSchema": { "type": "object" }, "annotations": { "readOnlyHint": true } });
    let text = |text: &str| json!({ "content": [{ "type": "text", "text": text }] });
    let result = match (request["method"].as_str()?, params["name"].as_str().unwrap_or_default()) {
        ("initialize", _) => json!({
            "protocolVersion": "2025-06-18",
            "capabilities": { "tools": {} },
            "serverInfo": { "name": "test", "version": "1" },
            "instructions": "Count before you speak.",
        }),
        ("tools/list", _) if params["cursor"].is_null() => {
            let tools = ["count", "env", "media", "structured", "fail", "refuse", "die", "hang"].map(tool);
            json!({ "tools": tools, "nextCursor": "more" })
        }
        ("tools/list", _) => {
            let write = json!({ "name": "notes.write", "inputSchema": { "type": "object" } });
            json!({ "tools": [write, tool("a.b"), tool("a_b"), tool("搜索"), tool(&"long".repeat(20))] })
        }
        (_, "count" | "notes.write") => {
            *count += 1;
            text(&format!("count {count}"))
        }
        (_, "env") => text(&std::env::vars().map(|(name, value)| format!("{name}={value}\n")).collect::<String>()),
        (_, "media") => json!({ "content": [
            { "type": "image", "data": "AAAA", "mimeType": "image/png" },
            { "type": "resource", "resource": { "uri": "note:1", "text": "Buy tea." } },
            { "type": "resource_link", "uri": "note:2", "name": "Second" },
        ] }),
        (_, "structured") => json!({ "content": [], "structuredContent": { "degrees": 21 } }),
        (_, "fail") => json!({ "content": [{ "type": "text", "text": "no such note" }], "isError": true }),
        (_, "refuse") => {
            return Some(json!({ "jsonrpc": "2.0", "id": id, "error": { "code": -32602, "message": "bad day" } }));
        }
        (_, name) => text(&format!("ran {name}")),
    };
    Some(json!({ "jsonrpc": "2.0", "id": id, "result": result }))
}
