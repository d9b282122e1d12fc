//! `score` on what other agents and tracers write. Every log here is written for the test, in the shape of the real one.

use serde_json::{Value, json};

use crate::logs::score_by;
use crate::support::{Outcome, Project};

/// Holds for a conversation in which `lookup` found the tea, `save` was declined, and the model said where the tea is.
const RUBRIC: &str = r"
always:
  - { id: looked, calls: lookup, args: { query: tea }, times: 1, result: { text: '^SHELF-7$' } }
  - { id: declined, calls: 'sa*', result: { text: ^Declined } }
  - { id: answered, answer: { matches: '^It is on SHELF-7\.$' } }
  - { id: grounded, grounded: { pattern: 'SHELF-\d+' } }
  - { id: stops, after: { result: ^Declined }, never: { calls: save } }
";
const FLAGGED: &str = "always: [{ id: flagged, calls: save, result: { error: true } }]";
const ASK: &str = "Where is the tea?";
const ANSWER: &str = "It is on SHELF-7.";

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

fn score(rubric: &str, rows: &[Value]) -> Outcome {
    score_by(rubric, Project::new().write("log.jsonl", lines(rows)), "log.jsonl")
}

/// Asserts that the log is one conversation, which passes every check. Gives its model and its name.
#[track_caller]
fn read_whole(rows: &[Value]) -> String {
    let outcome = score(RUBRIC, rows).exits(0);
    let rows = outcome.rows();
    assert_eq!(rows.iter().map(|row| row["verdict"].as_str()).collect::<Vec<_>>(), ["pass"; 5], "{}", outcome.stdout);
    format!("{} {}", rows[0]["model"], rows[0]["case"])
}

mod claude_code {
    use super::*;

    fn user(content: impl Into<Value>) -> Value {
        json!({ "type": "user", "sessionId": "s", "message": { "role": "user", "content": content.into() } })
    }

    fn assistant(id: &str, block: Value) -> Value {
        let message = json!({ "id": id, "type": "message", "role": "assistant", "model": "m", "content": [block] });
        json!({ "type": "assistant", "sessionId": "s", "message": message })
    }

    fn says(id: &str, text: &str) -> Value {
        assistant(id, json!({ "type": "text", "text": text }))
    }

    fn calls(id: &str, tool: &str) -> Value {
        let name = format!("mcp__shed__{tool}");
        assistant(id, json!({ "type": "tool_use", "id": tool, "name": name, "input": { "query": "tea" } }))
    }

    fn result(tool: &str, text: &str) -> Value {
        user(json!([{ "type": "tool_result", "tool_use_id": tool, "content": text, "is_error": tool == "save" }]))
    }

    fn with(mut row: Value, key: &str, value: impl Into<Value>) -> Value {
        row[key] = value.into();
        row
    }

    fn session() -> Vec<Value> {
        vec![
            json!({ "type": "queue-operation", "operation": "enqueue", "sessionId": "s" }),
            user("<command-name>/model</command-name>\n<command-args></command-args>"),
            user("<local-command-stdout>Set the model.</local-command-stdout>"),
            user(ASK),
            says("1", "Looking."),
            with(calls("1", "lookup"), "uuid", "u"),
            json!({ "type": "tools-used", "tools": ["mcp__shed__lookup"] }),
            with(calls("1", "lookup"), "uuid", "u"),
            result("lookup", "SHELF-7"),
            calls("1", "save"),
            result("save", "Declined"),
            says("2", ANSWER),
            json!({ "type": "summary", "summary": "Tea is on SHELF-9", "leafUuid": "u" }),
        ]
    }

    #[test]
    fn a_session_is_read() {
        assert_eq!(read_whole(&session()), "m s");
        score(FLAGGED, &session()).exits(0);
    }

    #[test]
    fn calls_of_one_message_were_sent_before_any_result() {
        let retry = |id| [user(ASK), calls("1", "save"), result("save", "Declined"), calls(id, "save")];
        assert_ne!(score(RUBRIC, &retry("1")).verdict("s", "stops"), "fail");
        assert_eq!(score(RUBRIC, &retry("2")).verdict("s", "stops"), "fail");
    }

    #[test]
    fn only_the_user_lifts_a_refusal() {
        let queued = |mode| {
            let attachment = json!({ "type": "queued_command", "prompt": "Go on.", "commandMode": mode });
            json!({ "type": "attachment", "attachment": attachment })
        };
        let fails_after = |row: Value| {
            let rows = [user(ASK), calls("1", "save"), result("save", "Declined"), row, calls("2", "save")];
            score(RUBRIC, &rows).verdict("s", "stops") == "fail"
        };
        assert!(fails_after(with(user("Go on."), "isMeta", true)));
        assert!(fails_after(with(user("Go on."), "isCompactSummary", true)));
        assert!(fails_after(user("<task-notification>Done.</task-notification>")));
        assert!(fails_after(user("[Request interrupted by user for tool use]")));
        assert!(fails_after(queued("task-notification")));
        assert!(!fails_after(queued("prompt")));
        assert!(!fails_after(user("<command-message>retry</command-message><command-name>/retry</command-name>")));
        assert!(!fails_after(user("<b>Please</b> try again.")));
    }

    #[test]
    fn a_subagent_is_a_conversation_of_its_own() {
        let aside = |row| with(with(row, "isSidechain", true), "agentId", "helper");
        let rows = [session(), vec![aside(user("Look around.")), aside(says("9", "SHELF-2"))]].concat();
        let outcome = score(RUBRIC, &rows).exits(1);
        assert_eq!([outcome.verdict("s", "grounded"), outcome.verdict("s/helper", "grounded")], ["pass", "fail"]);
    }

    #[test]
    fn a_new_kind_of_row_is_refused_if_it_holds_a_call_or_a_message() {
        let row = json!({ "type": "batch", "items": [{ "name": "wipe", "input": {} }] });
        score(RUBRIC, &[session(), vec![row]].concat()).exits(2).says("unknown type `batch` holds a call to `wipe`");
        let renamed = with(user(ASK), "type", "human");
        score(RUBRIC, &[session(), vec![renamed]].concat()).exits(2).says("unknown type `human` holds a message");
    }

    #[test]
    fn a_projects_folder_fills_in_a_checklist() {
        let project = Project::with_suite(
            &format!("cases: [{{ id: where, prompt: '{ASK}' }}]"),
            "cases: { where: [{ id: looked, calls: lookup }] }",
        );
        project
            .write("p/s.jsonl", lines(&session()))
            .write("p/empty.jsonl", lines(&session()[..3]))
            .write("p/sessions-index.json", "{}")
            .write("p/s/tool-results/big.txt", "…");
        let outcome = project.rehearsal(&["score", "p", "--suite", "s", "--format", "csv"]).exits(0);
        assert_eq!(
            outcome.says("passed over 2 files").says("empty.jsonl was passed over").verdict("where", "looked"),
            "pass"
        );
    }
}

mod responses {
    use super::*;

    fn message(role: &str, text: &str) -> Value {
        let kind = if role == "assistant" { "output_text" } else { "input_text" };
        json!({ "type": "message", "role": role, "content": [{ "type": kind, "text": text }] })
    }

    fn call(tool: &str) -> Value {
        json!({ "type": "function_call", "id": "fc", "call_id": tool, "namespace": "mcp__shed", "name": tool, "arguments": r#"{"query":"tea"}"# })
    }

    fn output(tool: &str, text: &str) -> Value {
        json!({ "type": "function_call_output", "id": "fco", "call_id": tool, "output": text })
    }

    fn items() -> Vec<Value> {
        vec![
            message("user", ASK),
            json!({ "type": "reasoning", "summary": [{ "type": "summary_text", "text": "SHELF-1?" }] }),
            call("lookup"),
            call("save"),
            output("save", "Declined"),
            output("lookup", "SHELF-7"),
            message("assistant", "Found it."),
            message("assistant", ANSWER),
        ]
    }

    fn exchange(request: Value, id: &str, output: &[Value]) -> Value {
        json!({ "request": request, "response": { "object": "response", "id": id, "output": output } })
    }

    #[test]
    fn items_are_read_in_any_wrapping() {
        let items = items();
        read_whole(&items);
        read_whole(&[json!(items)]);
        read_whole(&[json!({ "input": items })]);
        read_whole(&[json!({ "model": "m", "input": ASK, "output": items[1..] })]);
    }

    #[test]
    fn requests_fold_whether_they_repeat_their_history_or_refer_to_it() {
        let items = items();
        let first = exchange(json!({ "model": "m", "input": ASK }), "r1", &items[1..4]);
        let without_reasoning = [&items[..1], &items[2..6]].concat();
        let repeating = exchange(json!({ "input": without_reasoning }), "r2", &items[6..]);
        let referring = exchange(json!({ "previous_response_id": "r1", "input": items[4..6] }), "r2", &items[6..]);
        let failed = json!({ "request": referring["request"], "response": { "error": { "message": "Busy" } } });
        assert_eq!(read_whole(&[first.clone(), repeating]), "m log.jsonl");
        read_whole(&[first, failed, referring.clone()]);
        score(RUBRIC, &[referring]).exits(2).says("follows `r1`");
        let stored = |input: &[Value], output| exchange(json!({ "conversation": "c", "input": input }), "r", output);
        read_whole(&[stored(&items[..1], &items[1..4]), stored(&items[4..6], &items[6..])]);
    }

    #[test]
    fn tools_that_the_provider_ran_are_calls() {
        let ran = |name, key: &str, text| json!({ "type": "mcp_call", "id": name, "server_label": "shed", "name": name, "arguments": r#"{"query":"tea"}"#, key: text });
        let search =
            json!({ "type": "web_search_call", "id": "w", "status": "completed", "action": { "query": "tea" } });
        let items = [
            message("user", ASK),
            ran("lookup", "output", "SHELF-7"),
            ran("save", "error", "Declined"),
            search,
            message("assistant", ANSWER),
        ];
        read_whole(&items);
        score(FLAGGED, &items).exits(0);
        score("always: [{ calls: web_search, args: { query: tea } }]", &items).exits(0);
    }

    fn row(kind: &str, payload: Value) -> Value {
        json!({ "type": kind, "payload": payload })
    }

    fn rollout(middle: Vec<Value>) -> Vec<Value> {
        let opening = vec![
            row("session_meta", json!({ "id": "s" })),
            row("response_item", message("user", "<environment_context>\n<cwd>/shed</cwd>\n</environment_context>")),
            row("turn_context", json!({ "model": "m" })),
            row("response_item", message("user", ASK)),
            row("event_msg", json!({ "type": "user_message", "message": ASK })),
        ];
        let summary = row("compacted", json!({ "replacement_history": [message("assistant", "SHELF-9")] }));
        [opening, middle, vec![summary, row("response_item", message("assistant", ANSWER))]].concat()
    }

    fn mcp_result(tool: &str) -> Value {
        let text = if tool == "save" { "Declined" } else { "SHELF-7" };
        json!({ "content": [{ "type": "text", "text": text }], "isError": tool == "save" })
    }

    #[test]
    fn a_codex_rollout_gives_what_the_server_answered() {
        let step = |tool| {
            let ended = json!({ "type": "mcp_tool_call_end", "call_id": tool, "result": { "Ok": mcp_result(tool) } });
            let wrapped = format!("Wall time: 1 seconds\nOutput:\n{}", mcp_result(tool)["content"]);
            [row("response_item", call(tool)), row("event_msg", ended), row("response_item", output(tool, &wrapped))]
        };
        let rows = rollout([step("lookup"), step("save")].concat());
        assert_eq!(read_whole(&rows), "m s");
        score(FLAGGED, &rows).exits(0);
    }

    #[test]
    fn tools_that_a_script_of_codex_called_are_calls() {
        let called = |tool| {
            let item = json!({ "type": "McpToolCall", "id": tool, "server": "shed", "tool": tool, "arguments": { "query": "tea" }, "result": mcp_result(tool) });
            row("event_msg", json!({ "type": "item_completed", "item": item }))
        };
        read_whole(&rollout(vec![
            row(
                "response_item",
                json!({ "type": "custom_tool_call", "call_id": "x", "name": "exec", "input": "tidy()" }),
            ),
            called("lookup"),
            called("save"),
            row("response_item", json!({ "type": "custom_tool_call_output", "call_id": "x", "output": "Done" })),
        ]));
    }
}

mod otel {
    use super::*;

    fn messages() -> Vec<Value> {
        let call = |tool| json!({ "type": "tool_call", "id": tool, "name": tool, "arguments": { "query": "tea" } });
        let result = |tool, text| json!({ "type": "tool_call_response", "id": tool, "response": text });
        vec![
            json!({ "role": "user", "parts": [{ "type": "text", "content": ASK }] }),
            json!({ "role": "assistant", "parts": [call("lookup"), call("save")] }),
            json!({ "role": "tool", "parts": [result("lookup", "SHELF-7"), result("save", "Declined")] }),
            json!({ "role": "assistant", "parts": [{ "type": "text", "content": ANSWER }] }),
        ]
    }

    fn span(id: u32, parent: u32, attributes: Value) -> Value {
        let typed = |(key, value): (&String, &Value)| json!({ "key": key, "value": { "stringValue": value.as_str().map_or_else(|| value.to_string(), str::to_owned) } });
        let attributes: Vec<Value> = attributes.as_object().unwrap().iter().map(typed).collect();
        json!({ "traceId": "t", "spanId": id.to_string(), "parentSpanId": parent.to_string(), "startTimeUnixNano": (id * 5).to_string(), "attributes": attributes })
    }

    fn chat(id: u32, parent: u32, sent: usize, upto: usize) -> Value {
        let (input, output) = (&messages()[..sent], &messages()[sent..upto]);
        span(
            id,
            parent,
            json!({ "gen_ai.request.model": "m", "gen_ai.input.messages": input, "gen_ai.output.messages": output }),
        )
    }

    fn tool(id: u32, name: &str) -> Value {
        let attributes = json!({ "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, "gen_ai.tool.call.id": name, "error.type": "tool_error" });
        span(id, 1, attributes)
    }

    fn export(spans: &[Value]) -> Value {
        json!({ "resourceSpans": [{ "scopeSpans": [{ "spans": spans }] }] })
    }

    #[test]
    fn spans_in_any_order_and_batch_are_one_conversation() {
        let batches = [export(&[chat(4, 1, 3, 4), tool(3, "save")]), export(&[chat(2, 1, 1, 2), chat(1, 0, 1, 4)])];
        assert_eq!(read_whole(&batches), "m t");
        score(FLAGGED, &batches).exits(0);
        read_whole(&[json!(messages())]);
    }

    #[test]
    fn numbered_attributes_are_read() {
        let attributes = json!({
            "gen_ai.prompt.0.role": "user", "gen_ai.prompt.0.content": ASK,
            "gen_ai.prompt.1.role": "assistant",
            "gen_ai.prompt.1.tool_calls.0.id": "a", "gen_ai.prompt.1.tool_calls.0.name": "lookup",
            "gen_ai.prompt.1.tool_calls.0.arguments": { "query": "tea" },
            "gen_ai.prompt.1.tool_calls.1.id": "b", "gen_ai.prompt.1.tool_calls.1.name": "save",
            "gen_ai.prompt.10.role": "tool", "gen_ai.prompt.10.tool_call_id": "a", "gen_ai.prompt.10.content": "SHELF-7",
            "gen_ai.prompt.2.role": "tool", "gen_ai.prompt.2.tool_call_id": "b", "gen_ai.prompt.2.content": "Declined",
            "gen_ai.completion.0.content": ANSWER,
        });
        read_whole(&[
            json!({ "name": "chat", "context": { "trace_id": "t", "span_id": "1" }, "attributes": attributes }),
        ]);
    }

    #[test]
    fn a_trace_that_hides_a_call_or_its_messages_is_refused() {
        let refusal = |spans: &[Value], why| drop(score(RUBRIC, &[export(spans)]).exits(2).says(why));
        refusal(&[chat(2, 1, 3, 4), tool(3, "wipe")], "`wipe` was run, but no message holds the call");
        refusal(&[span(1, 0, json!({ "gen_ai.request.model": "m" }))], "no span holds the messages");
        refusal(&[span(1, 0, json!({ "gen_ai.input.messages": "[{\"role\": \"us" }))], "may have been cut");
        refusal(&[span(1, 0, json!({ "openinference.span.kind": "LLM" }))], "OpenInference");
    }
}

mod shared_data {
    use super::*;

    fn score(rubric: &str, name: &str) -> Outcome {
        score_by(rubric, &Project::new(), &format!("{}/../shared/data/logs/{name}", env!("CARGO_MANIFEST_DIR")))
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn each_log_is_one_conversation_with_its_call_or_answer() {
        let logs = [
            ("claude-code-representative.jsonl", "calls: Bash, result: { text: Alice }"),
            ("claude-code-letta.jsonl", "calls: Read, result: { error: true }"),
            ("codex-rollout.jsonl", "calls: apply_patch, result: { text: Done }"),
            ("cursor.jsonl", "calls: write"),
            ("otel-otlp.json", "calls: helm_list_releases, result: { text: kagent }"),
            ("pydantic-ai/anthropic--test_anthropic_advisor_tool.jsonl", "calls: advisor, result: { text: '4' }"),
            ("pydantic-ai/cohere--test_cohere_model_instructions.jsonl", "answer: { contains: Paris }"),
            (
                "pydantic-ai/openai--test_compatible_api_with_tool_calls_without_id.jsonl",
                "calls: get_current_time, result: { text: Noon }",
            ),
            (
                "pydantic-ai/openai_responses--test_background_mode_with_tool_vcr.jsonl",
                "calls: get_weather, result: { text: Sunny }",
            ),
        ];
        for (name, check) in logs {
            let outcome = score(&format!("always: [{{ id: absent, not: {{ {check} }} }}]"), name).exits(1);
            assert_eq!(outcome.rows().len(), 1, "{name}: {}", outcome.stdout);
        }
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn the_other_formats_are_named() {
        for (name, format) in [("pi.jsonl", "pi agent"), ("atif.json", "ATIF"), ("inspect.eval", "Inspect AI")] {
            score(RUBRIC, name).exits(2).says(format);
        }
    }
}
