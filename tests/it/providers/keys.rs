//! A key goes only to the host that it was named for, and into no file or message.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::json;

use super::{answer, project, refusal};
use crate::support::{Outcome, Project, Response, Server, call, say};

const KEY: &str = "sk-made-up-0123456789";

fn run(project: &Project, env: &[(&str, &str)], flags: &[&str]) -> Outcome {
    let mut command = project.command(&[&["run", "s", "--out", "run"], flags].concat());
    command.envs(env.iter().copied()).output().unwrap().into()
}

fn with_key(project: &Project, server: &Server, key: &str) -> Outcome {
    run(project, &[("MY_KEY", key)], &["--model", "m", "--base-url", &server.url, "--api-key-env", "MY_KEY"])
}

#[test]
fn a_providers_key_does_not_go_to_another_host() {
    let variables = [
        "DEEPSEEK_API_KEY",
        "OPENAI_API_KEY",
        "OPENAI_ADMIN_KEY",
        "OPENAI_ORG_ID",
        "GEMINI_API_KEY",
        "ZHIPUAI_API_KEY",
    ];
    for model in ["m", "openai:m", "deepseek:m", "gemini:m", "zhipu:m"] {
        let server = Server::script([answer()]);
        let flags = ["--model", model, "--base-url", &server.url];
        let outcome = run(&project(""), &variables.map(|name| (name, KEY)), &flags).exits(0);
        assert_eq!(outcome.stderr.contains("requests go to"), model != "m");
        let request = &server.requests()[0];
        assert_eq!(request.body["model"], "m");
        assert!(!format!("{request:?}").contains(KEY), "{request:?}");
    }
}

#[test]
fn a_key_in_the_settings_stays_with_its_base_url() {
    let (own, other) = (Server::script([answer()]), Server::script([answer()]));
    let settings = format!("base_url = '{}'\napi_key_env = 'MY_KEY'\nheaders = {{ x-team = 'blue' }}", own.url);
    run(&project(&settings), &[("MY_KEY", KEY)], &["--model", "m"]).exits(0);
    run(&project(&settings), &[("MY_KEY", KEY)], &["--model", "m", "--base-url", &other.url]).exits(0);
    for (header, value) in [("authorization", format!("Bearer {KEY}")), ("x-team", "blue".to_owned())] {
        assert_eq!(own.requests()[0].headers.get(header), Some(&value));
        assert_eq!(other.requests()[0].headers.get(header), None);
    }
}

#[test]
fn a_key_can_go_in_a_header_of_its_own() {
    let server = Server::script([answer()]);
    let settings = format!("base_url = '{}'\napi_key_env = 'MY_KEY'\napi_key_header = 'api-key'", server.url);
    run(&project(&settings), &[("MY_KEY", KEY)], &["--model", "m"]).exits(0);
    let headers = &server.requests()[0].headers;
    assert_eq!((headers["api-key"].as_str(), headers.get("authorization")), (KEY, None));
}

#[test]
fn a_line_end_is_trimmed_and_an_impossible_key_is_refused() {
    let server = Server::script([answer()]);
    with_key(&project(""), &server, &format!("{KEY}\r\n")).exits(0);
    assert_eq!(server.requests()[0].headers["authorization"], format!("Bearer {KEY}"));
    with_key(&project(""), &server, "").exits(2).says("MY_KEY is empty");
    with_key(&project(""), &server, "sk-密钥").exits(2).says("a character that no key has");
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn a_key_given_in_place_of_its_variable_is_not_printed() {
    let server = Server::script([]);
    let outcome = project("").run("s", &server, &["--api-key-env", KEY]).exits(2).says("not the key itself");
    assert!(!outcome.stderr.contains(KEY));
}

#[test]
fn a_key_that_the_server_echoes_reaches_no_file_or_message() {
    let echo = format!("{} {KEY}", "x".repeat(380));
    for responses in [
        vec![refusal(401, json!({ "message": format!("bad key {KEY}") }))],
        vec![Response::status(400, echo.clone())],
        vec![Response::status(500, echo), call("find", json!({ "title": KEY })), say(&format!("On shelf 4, {KEY}"))],
    ] {
        let project = project("");
        let outcome = with_key(&project, &Server::script(responses), KEY);
        let files = std::fs::read_dir(project.path("run")).unwrap().map(|file| std::fs::read(file.unwrap().path()));
        let files: String = files.flatten().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect();
        let all = [outcome.stdout, outcome.stderr, files].concat();
        assert!(all.contains("[redac") && !all.contains("sk-made"), "{all}");
    }
}

#[test]
fn a_key_in_a_header_is_hidden_whatever_white_space_follows_it() {
    for end in [" ", r"\n"] {
        let server = Server::script([refusal(401, json!({ "message": format!("bad key {KEY}.") }))]);
        let settings = format!("base_url = '{}'\nheaders = {{ x-api-key = \"{KEY}{end}\" }}", server.url);
        let outcome = run(&project(&settings), &[], &["--model", "m"]).exits(2).says("bad key [redac");
        assert!(!outcome.stderr.contains("sk-made"), "{}", outcome.stderr);
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Server::script([answer()]);
    let moved = Response::status(307, "").header("location", &format!("{}/chat/completions", elsewhere.url));
    with_key(&project(""), &Server::script([moved]), KEY).exits(2).says("redirects are not followed");
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn loopback_goes_past_a_proxy() {
    let (proxy, server) = (Server::script([answer()]), Server::script([answer()]));
    let env = ["HTTP_PROXY", "http_proxy", "ALL_PROXY"].map(|name| (name, proxy.url.as_str()));
    run(&project(""), &env, &["--model", "m", "--base-url", &server.url]).exits(0);
    assert!(proxy.requests().is_empty());
}

#[test]
fn a_socks_proxy_carries_the_request() {
    let (server, listener) = (Server::script([answer()]), TcpListener::bind("127.0.0.1:0").unwrap());
    let proxy = format!("socks5h://{}", listener.local_addr().unwrap());
    let target = server.url.trim_start_matches("http://").trim_end_matches("/v1").to_owned();
    let relay = std::thread::spawn(move || {
        let mut client = &listener.accept().unwrap().0;
        let read = move |count: u8| {
            let mut bytes = vec![0; count.into()];
            { client }.read_exact(&mut bytes).map(|()| bytes).unwrap()
        };
        read(read(2)[1]);
        client.write_all(&[5, 0]).unwrap();
        let host = read(read(5)[4]);
        read(2);
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        let mut upstream = &TcpStream::connect(target).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || std::io::copy(&mut { upstream }, &mut { client }));
            std::io::copy(&mut client, &mut upstream).ok();
            upstream.shutdown(std::net::Shutdown::Both).ok();
        });
        host
    });
    run(&project(""), &[("ALL_PROXY", &proxy)], &["--model", "m", "--base-url", "http://model.invalid/v1"]).exits(0);
    assert_eq!(relay.join().unwrap(), b"model.invalid");
}

#[test]
fn a_missing_model_or_key_is_explained() {
    for (flags, said) in [
        (&[][..], &["DEEPSEEK_API_KEY", "--base-url", "scripts/local-model"][..]),
        (&["--model", "deepseek:deepseek-flash"], &["DEEPSEEK_API_KEY is not set"]),
        (&["--model", "deepsek:deepseek-flash"], &["did you mean `deepseek`"]),
        (&["--model", "gpt"], &["--base-url"]),
        (&["--model", "openai:"], &["names no model"]),
        (&["--model", "m", "--base-url", "localhost/v1"], &["must start with http://"]),
    ] {
        said.iter().fold(run(&project(""), &[], flags).exits(2), |outcome, text| outcome.says(text));
    }
}
