use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

impl Request {
    pub fn messages(&self) -> &[Value] {
        self.body["messages"].as_array().unwrap()
    }

    /// The text of the last user message.
    pub fn prompt(&self) -> &str {
        self.messages().iter().rfind(|message| message["role"] == "user").unwrap()["content"].as_str().unwrap()
    }

    /// The tool results since the last user message.
    pub fn results(&self) -> Vec<&str> {
        let turn = self.messages().rsplit(|message| message["role"] == "user").next().unwrap();
        turn.iter()
            .filter(|message| message["role"] == "tool")
            .map(|message| message["content"].as_str().unwrap())
            .collect()
    }
}

#[derive(Clone, Debug)]
pub enum Response {
    Http {
        status: u16,
        headers: Vec<(String, String)>,
        body: Vec<u8>,
    },
    /// These bytes, and then the connection closes. None at all is a dropped connection.
    Raw(Vec<u8>),
}

impl Response {
    pub fn status(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self::Http { status, headers: Vec::new(), body: body.into() }
    }

    /// A chat completion with this message.
    pub fn completion(message: Value, finish_reason: &str) -> Self {
        let choices = json!([{ "index": 0, "message": message, "finish_reason": finish_reason }]);
        let usage = json!({ "prompt_tokens": 100_000, "completion_tokens": 10 });
        Self::status(200, json!({ "model": "scripted", "choices": choices, "usage": usage }).to_string())
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        if let Self::Http { headers, .. } = &mut self {
            headers.push((name.to_owned(), value.to_owned()));
        }
        self
    }
}

pub fn say(text: &str) -> Response {
    Response::completion(json!({ "role": "assistant", "content": text }), "stop")
}

pub fn call(tool: &str, arguments: Value) -> Response {
    calls(&[(tool, arguments)])
}

/// Parallel calls. Arguments that are a JSON string are sent as that text, so they need not be valid.
pub fn calls(calls: &[(&str, Value)]) -> Response {
    let call = |(index, (name, arguments)): (usize, &(&str, Value))| {
        let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        json!({ "id": format!("call_{index}"), "type": "function", "function": { "name": name, "arguments": arguments } })
    };
    let calls: Vec<Value> = calls.iter().enumerate().map(call).collect();
    Response::completion(json!({ "role": "assistant", "content": null, "tool_calls": calls }), "tool_calls")
}

/// A scripted model. Each connection has a thread, so a handler may block.
pub struct Server {
    /// The base URL.
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub fn start(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = server.requests.clone();
        let handler = Arc::new(move |request: Request| {
            requests.lock().unwrap().push(request.clone());
            handler(&request)
        });
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let handler = handler.clone();
                std::thread::spawn(move || serve(&stream, handler.as_ref()));
            }
        });
        server
    }

    /// Gives these responses in order, and then refuses.
    pub fn script(responses: impl IntoIterator<Item = Response>) -> Self {
        let responses = Mutex::new(responses.into_iter().collect::<VecDeque<_>>());
        Self::start(move |_| {
            responses.lock().unwrap().pop_front().unwrap_or_else(|| Response::status(400, "the script has ended"))
        })
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

/// Until the client goes away.
fn serve(mut stream: &TcpStream, handler: &dyn Fn(Request) -> Response) -> Option<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let mut head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let path = head.next()?.split(' ').nth(1)?.to_owned();
        let header =
            |line: String| line.split_once(':').map(|(name, value)| (name.to_lowercase(), value.trim().to_owned()));
        let headers: BTreeMap<_, _> = head.filter_map(header).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        match handler(Request { path, headers, body: serde_json::from_slice(&body).unwrap_or_default() }) {
            Response::Raw(bytes) => return stream.write_all(&bytes).ok(),
            Response::Http { status, headers, body } => {
                let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
                let head = format!("HTTP/1.1 {status} Scripted\r\ncontent-length: {}\r\n{headers}\r\n", body.len());
                stream.write_all(&[head.as_bytes(), &body].concat()).ok()?;
            }
        }
    }
}
