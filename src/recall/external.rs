//! An author's own retriever: a program that answers one line of JSON with another.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};

use super::Retrieved;
use super::scenario::NOW;
use crate::error::{Error, Result};
use crate::input::limits;
use crate::standins::memory::{Budget, Card};
use crate::text;
use crate::tools::child::{self, Child};

const PROTOCOL: &str = r#"for each line that it reads it must print one line such as {"ranked": ["id"]}, and flush it"#;

pub struct External {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    deadline: Duration,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    ranked: Vec<String>,
    context: Option<Vec<String>>,
}

impl External {
    /// `deadline` is for each answer; the first includes the program's start.
    pub fn start(program: &str, arguments: &[String], deadline: Duration) -> Result<Self> {
        let mut command = child::command(program);
        command.args(arguments);
        let (child, input, output) = Child::spawn(command).map_err(|cause| {
            Error::new(format!("cannot start the retriever `{program}`: {cause}"))
                .help("give the program and its arguments, as in `--retriever 'node retriever.mjs'`")
        })?;
        Ok(Self { child, input, output: BufReader::new(output), deadline })
    }

    pub async fn retrieve<'c>(&mut self, cards: &'c [Card], query: &str, budget: Budget) -> Result<Retrieved<'c>> {
        let Budget { max_chars, recent_days } = budget;
        let request =
            json!({ "query": query, "cards": cards, "now": NOW, "maxChars": max_chars, "recentDays": recent_days });
        let line = self.exchange(format!("{request}\n").as_bytes()).await?;
        let answer: Answer = serde_json::from_slice(&line).map_err(|cause| {
            let line = text::excerpt(&String::from_utf8_lossy(&line), 120);
            Error::new(format!("the retriever answered `{line}`: {cause}"))
                .help(format!("{PROTOCOL}; its logs belong on standard error"))
        })?;
        let ranked = named(&answer.ranked, cards)?;
        Ok(match answer.context {
            Some(ids) => Retrieved { offered: ranked.clone(), ranked, context: named(&ids, cards)? },
            None => Retrieved::packed(cards, ranked, budget),
        })
    }

    async fn exchange(&mut self, request: &[u8]) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        let mut output = (&mut self.output).take(limits::TOOL_RESULT_BYTES as u64);
        let send = async {
            self.input.write_all(request).await?;
            self.input.flush().await
        };
        // Both at once, or a program that prints before it has read all of a long request would block us and itself.
        let both = async { tokio::try_join!(send, output.read_until(b'\n', &mut line)) };
        let problem = match tokio::time::timeout(self.deadline, both).await {
            Ok(Ok(((), 1..))) => return Ok(line),
            Ok(_) => match self.child.ended().await {
                Some(status) => format!("ended without an answer ({status})"),
                None => "closed its input or output".to_owned(),
            },
            Err(_) => format!("gave no answer within {} s (see `--timeout`)", self.deadline.as_secs_f64()),
        };
        let said = Some(self.child.stderr()).filter(|said| !said.is_empty()).map(|said| format!("; it said:\n{said}"));
        Err(Error::new(format!("the retriever {problem}{}", said.unwrap_or_default())).help(PROTOCOL))
    }
}

fn named<'c>(ids: &[String], cards: &'c [Card]) -> Result<Vec<&'c Card>> {
    let card = |(at, id): (usize, &String)| match cards.iter().find(|card| card.id == *id) {
        Some(_) if ids[..at].contains(id) => Err(Error::new(format!("the retriever returned `{id}` twice"))),
        Some(card) => Ok(card),
        None => Err(Error::new(format!("the retriever returned `{id}`, which is no card of this scenario"))
            .help("each request brings its own cards: keep none from an earlier one")),
    };
    ids.iter().enumerate().map(card).collect()
}
