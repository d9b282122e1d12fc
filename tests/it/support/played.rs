use serde_json::Value;

use super::{Project, Request, Server, calls, say};

/// One turn against a stand-in, in which the scripted model makes some calls in order.
pub struct Played {
    /// The last request, which holds the system prompt, the tools and every result.
    pub request: Request,
}

impl Played {
    /// `keys` are further keys of the case, in YAML's flow style.
    #[track_caller]
    pub fn new(standin: &str, keys: &str, made: &[(&str, Value)]) -> Self {
        let prompts = format!("tools: {{ standin: {standin} }}\ncases: [{{ id: c, prompt: Go., {keys} }}]");
        let project = Project::with_suite(&prompts, "cases: { c: [answer: { contains: Done }] }");
        let server = Server::script((!made.is_empty()).then(|| calls(made)).into_iter().chain([say("Done.")]));
        project.run("s", &server, &[]).exits(0);
        Self { request: server.requests().pop().unwrap() }
    }

    pub fn text(&self, call: usize) -> &str {
        self.request.results()[call]
    }

    #[track_caller]
    pub fn json(&self, call: usize) -> Value {
        serde_json::from_str(self.text(call)).unwrap_or_else(|_| panic!("not JSON: {}", self.text(call)))
    }

    pub fn tools(&self) -> Vec<&str> {
        let tools = self.request.body["tools"].as_array().into_iter().flatten();
        tools.map(|tool| tool["function"]["name"].as_str().unwrap()).collect()
    }
}
