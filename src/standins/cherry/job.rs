//! What an agent does with a text that it is sent.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    #[serde(default)]
    keywords: Vec<String>,
    pub card: Option<JobCard>,
    pub seconds: u64,
    #[serde(default)]
    pub fails: bool,
    preamble: Option<Preamble>,
    reply: String,
}

impl Job {
    pub fn is_asked_for(&self, text: &str) -> bool {
        self.keywords.iter().any(|keyword| text.contains(keyword))
    }

    pub fn reply(&self) -> String {
        self.preamble.as_ref().map(|preamble| preamble.line.repeat(preamble.times)).unwrap_or_default() + &self.reply
    }
}

/// What makes a reply long.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Preamble {
    line: String,
    times: usize,
}

/// The card that a job raises as it starts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobCard {
    pub summary: String,
    #[serde(default)]
    pub questions: Vec<String>,
    #[serde(default)]
    pub unstreamed: bool,
}
