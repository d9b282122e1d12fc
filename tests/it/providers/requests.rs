//! What is sent.

use serde_json::{Value, json};

use super::{PROMPTS, Played, answer, finds, play, project};
use crate::support::Server;

fn fields(body: &Value) -> Vec<&str> {
    body.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn only_what_the_user_set_is_sent() {
    let played = play([answer()], &[]).passes();
    assert_eq!(played.requests.len(), 1);
    assert_eq!(played.requests[0].path, "/v1/chat/completions");
    assert_eq!(fields(&played.requests[0].body), ["model", "tools", "messages"]);

    let project = project("body = { seed = 7, thinking = { type = 'disabled' } }");
    let flags = ["--temperature", "0.3", "--max-tokens", "50"];
    let body = &Played::of(&project, &Server::script([answer()]), &flags).passes().requests[0].body;
    assert_eq!(
        json!([body["temperature"], body["max_tokens"], body["seed"], body["thinking"]]),
        json!([0.3, 50, 7, { "type": "disabled" }])
    );
}

#[test]
fn each_request_starts_with_the_one_before() {
    let requests = play([finds(), finds(), answer()], &[]).passes().requests;
    for pair in requests.windows(2) {
        let before = pair[0].body.to_string();
        assert!(pair[1].body.to_string().starts_with(before.strip_suffix("]}").unwrap()));
    }
    assert_eq!(fields(&requests[0].body["tools"][0]["function"]["parameters"]), ["type", "properties"]);
}

#[test]
fn the_output_limit_has_the_name_that_the_provider_reads() {
    for (model, settings, field) in [
        ("deepseek:m", "", "max_tokens"),
        ("openai:m", "", "max_completion_tokens"),
        ("m", "max_tokens_field = 'max_completion_tokens'", "max_completion_tokens"),
    ] {
        let server = Server::script([answer()]);
        project(settings)
            .rehearsal(&["run", "s", "--model", model, "--base-url", &server.url, "--max-tokens", "9"])
            .exits(0);
        assert_eq!(fields(&server.requests()[0].body), ["model", field, "tools", "messages"]);
    }
}

#[test]
fn the_smaller_output_limit_holds() {
    for (flag, sent) in [("10", 10), ("900", 500)] {
        let project = project("");
        project.write("prompts/s.yaml", PROMPTS.replace("id: c,", "id: c, max_tokens: 500,"));
        let played = Played::of(&project, &Server::script([answer()]), &["--max-tokens", flag]);
        assert_eq!(played.requests[0].body["max_tokens"], sent);
    }
}

#[test]
fn a_base_url_is_taken_as_people_paste_it() {
    for (suffix, path) in [
        ("/", "/v1/chat/completions"),
        ("/chat/completions", "/v1/chat/completions"),
        ("?api-version=1", "/v1/chat/completions?api-version=1"),
    ] {
        let server = Server::script([answer()]);
        let url = format!("{}{suffix}", server.url);
        project("").rehearsal(&["run", "s", "--model", "qwen3:8b", "--base-url", &url]).exits(0);
        let request = &server.requests()[0];
        assert_eq!((request.path.as_str(), &request.body["model"]), (path, &json!("qwen3:8b")));
    }
}

#[test]
fn bad_settings_and_tool_names_are_refused_before_any_request() {
    let server = Server::script([]);
    for (settings, said) in [
        ("timeout = 0", "`timeout` cannot be 0"),
        ("timeout = nan", "`timeout` cannot be NaN"),
        ("rate_limit = 0", "`rate_limit` cannot be 0"),
        ("temperature = -1", "`temperature` cannot be -1"),
        ("body = { messages = [] }", "`body` cannot set `messages`"),
        ("body = { max_completion_tokens = 5 }", "max_tokens_field"),
    ] {
        project(settings).run("s", &server, &[]).exits(2).says(said);
    }
    for (name, said) in [("books.find".to_owned(), "holds `.`"), ("f".repeat(65), "has 65 characters")] {
        let project = project("");
        project.write("prompts/s.yaml", PROMPTS.replace("name: find", &format!("name: {name}")));
        project.run("s", &server, &[]).exits(2).says(said);
    }
    assert!(server.requests().is_empty());
}

#[test]
fn a_temperature_that_deepseek_would_ignore_is_warned_of() {
    for (settings, warns) in [("", true), ("body = { thinking = { type = 'disabled' } }", false)] {
        let server = Server::script([answer()]);
        let flags = ["run", "s", "--model", "deepseek:m", "--base-url", &server.url, "--temperature", "0"];
        assert_eq!(project(settings).rehearsal(&flags).exits(0).stderr.contains("ignores the temperature"), warns);
    }
}
