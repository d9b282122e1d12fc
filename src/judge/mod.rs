//! Puts open questions to the judge model, under the budget, and keeps its rulings.

pub mod kept;
mod reply;

use std::collections::HashSet;
use std::sync::Arc;

use futures::StreamExt;
use itertools::Itertools;

use crate::error::Result;
use crate::host::Halt;
use crate::input::Origin;
use crate::model::{Gateway, Message, Model, ModelError, ModelSettings, Request};
use crate::run::{Meter, Progress};
use crate::score::meaning::{INSTRUCTIONS, Question, Ruling, Rulings, instructions_digest};
use crate::score::{Effort, TrialResult};
use crate::text::{counted, rough_tokens};
use crate::trace::{Context, Language, Reply};

pub struct Judge<'a> {
    pub name: String,
    gateway: Gateway,
    context: Arc<Context>,
    concurrency: usize,
    meter: Arc<Meter>,
    progress: &'a dyn Progress,
    /// A question that it failed on is not put again until the next command.
    asked: HashSet<String>,
}

impl<'a> Judge<'a> {
    pub fn open(
        name: &str,
        settings: &ModelSettings,
        concurrency: usize,
        meter: Arc<Meter>,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let gateway = Gateway::open(name, settings, concurrency)?;
        let context = Context::new(Some(INSTRUCTIONS.to_owned()), Vec::new());
        Ok(Self { name: name.to_owned(), gateway, context, concurrency, meter, progress, asked: HashSet::new() })
    }

    /// Has all that `score` leaves open ruled on, and keeps in the folder every ruling that it uses.
    ///
    /// A judge that is down or refuses, or a spent budget, stops it. What was in flight is still kept.
    pub async fn settle(
        &mut self,
        rulings: &mut Rulings,
        folder: &Origin,
        language: Language,
        score: impl Fn(&Rulings) -> Result<Vec<TrialResult>>,
    ) -> Result<(), Halt> {
        rulings.judge = Some(self.name.clone());
        // One ruling can bring another question into play, through `if`.
        loop {
            let trials = score(rulings)?;
            let open = trials.iter().flat_map(TrialResult::open_questions);
            let open = open.filter(|question| self.asked.insert(question.digest.clone())).collect_vec();
            if open.is_empty() || !self.meter.allows_more() {
                kept::copy_used(folder, &trials)?;
                self.gateway.take_warnings().iter().for_each(|text| self.progress.note(&format!("warning: {text}")));
                return self.meter.halt().map_or(Ok(()), Err);
            }
            self.progress.note(&format!("Putting {} to the judge, {}.", counted(open.len(), "question"), self.name));
            self.progress.begin(open.len(), "questions");
            let asking = self.in_cache_order(open).into_iter().map(|question| self.ask(question, language));
            let mut answers = futures::stream::iter(asking.collect_vec()).buffer_unordered(self.concurrency);
            while let Some(answer) = answers.next().await {
                self.progress.advance();
                answer.iter().try_for_each(|ruling| kept::append(folder, ruling))?;
                rulings.extend(answer);
            }
            self.progress.end();
        }
    }

    /// Whether this very command has put the question to it.
    pub fn was_asked(&self, inquiry: &str) -> bool {
        self.asked.contains(inquiry)
    }

    /// A turn's later questions go out soon after its first, though not with it, so that a prompt cache can serve them.
    fn in_cache_order<'q>(&self, open: Vec<&'q Question>) -> Vec<&'q Question> {
        let mut turns: indexmap::IndexMap<&str, usize> = indexmap::IndexMap::new();
        let placed = open.into_iter().map(|question| {
            let turn = turns.entry(question.subject());
            let window = turn.index() / self.concurrency;
            ((window, *turn.and_modify(|earlier| *earlier += 1).or_default()), question)
        });
        placed.sorted_by_key(|(place, _)| *place).map(|(_, question)| question).collect()
    }

    /// None if no request was sent. A reply that cannot be read is asked for once more.
    async fn ask(&self, question: &Question, language: Language) -> Option<Ruling> {
        let (mut replies, mut outcome): (Vec<Reply>, Option<Result<Ruling, String>>) = (Vec::new(), None);
        while replies.len() < 2 && !matches!(outcome, Some(Ok(_))) && self.meter.allows_more() {
            let slip = outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
            let message = question.message(language, slip.map(String::as_str));
            let sent = rough_tokens(&message);
            let history = [Message::User(message)];
            let request = Request { context: &self.context, history: &history, max_tokens: None, messages_body: None };
            let reply = match self.gateway.reply(request).await {
                Ok(reply) => reply,
                Err(error) => {
                    outcome = Some(Err(self.failure(error)));
                    break;
                }
            };
            self.meter.charge(&self.name, reply.usage);
            let cut = sign_of_cut(sent, &reply);
            outcome = Some(cut.clone().map_or_else(|| reply::read(&reply, question), Err));
            replies.push(reply);
            if cut.is_some() {
                break;
            }
        }
        let effort: Effort = replies.iter().map(|reply| Effort { usage: reply.usage, ..Effort::default() }).sum();
        Some(Ruling {
            inquiry: question.digest.clone(),
            judge: self.name.clone(),
            instructions: instructions_digest(),
            usage: Some(effort.usage).filter(|_| !replies.is_empty()),
            model: replies.pop().and_then(|reply| reply.model),
            ..outcome?.unwrap_or_else(|reason| Ruling { failed: true, reason, ..Ruling::default() })
        })
    }

    /// Why the request failed. What would fail every other one too stops the asking.
    fn failure(&self, error: ModelError) -> String {
        let (error, halt): (_, fn(_) -> _) = match error {
            ModelError::Spoiled(reason) | ModelError::Exhausted(reason) => return reason,
            ModelError::Withheld => return "the request was not sent".to_owned(),
            ModelError::Outage(error) => (error, Halt::NoVerdict),
            ModelError::Setup(error) => (error, Halt::Setup),
        };
        let reason = error.summary();
        self.meter.stop(halt(error.within("the judge's request")));
        reason
    }
}

/// Some servers drop what does not fit their context without a word, and only their count of tokens shows it.
fn sign_of_cut(sent: usize, reply: &Reply) -> Option<String> {
    /// No real context is this small, so a lower count is no count of the whole prompt.
    const LEAST_CONTEXT: u64 = 1024;
    let read = reply.usage.input.filter(|&read| read >= LEAST_CONTEXT && read < sent as u64 * 2 / 5)?;
    Some(format!("its server read {read} tokens of about {sent}, so it cut the conversation; give it a larger context"))
}
