//! Puts open questions to the judge model, and keeps its rulings.

pub mod kept;

use futures::StreamExt;
use itertools::Itertools;

use crate::error::Result;
use crate::input::Origin;
use crate::model::{Gateway, Message, Model, ModelError, ModelSettings, Request};
use crate::run::{Plan, Progress};
use crate::score::Results;
use crate::score::meaning::{INSTRUCTIONS, Question, Ruling, Rulings};
use crate::text::counted;
use crate::trace::Context;

pub struct Judge {
    name: String,
    gateway: Gateway,
}

impl Judge {
    pub fn open(name: &str, settings: &ModelSettings) -> Result<Self> {
        Ok(Self { name: name.to_owned(), gateway: Gateway::open(name, settings, Plan::USUAL_CONCURRENCY)? })
    }

    /// Has all that `score` leaves open ruled on, and keeps the rulings in the folder.
    pub async fn settle(
        &self,
        rulings: &mut Rulings,
        folder: &Origin,
        progress: &dyn Progress,
        score: impl Fn(&Rulings) -> Result<Results>,
    ) -> Result<()> {
        rulings.judge = Some(self.name.clone());
        rulings.extend(kept::read(folder));
        // One ruling can bring another into play, through `if`.
        loop {
            let results = score(rulings)?;
            let open = results.every_trial().flat_map(|trial| &trial.open).unique_by(|it| &it.digest).collect_vec();
            if open.is_empty() {
                return Ok(());
            }
            progress.note(&format!("Putting {} to the judge, {}.", counted(open.len(), "question"), self.name));
            let asking = open.into_iter().map(|question| async move { (question, self.ask(question).await) });
            let mut answers = futures::stream::iter(asking.collect_vec()).buffer_unordered(Plan::USUAL_CONCURRENCY);
            while let Some((question, answer)) = answers.next().await {
                match answer? {
                    Ok(ruling) => {
                        kept::append(folder, &ruling)?;
                        rulings.extend([ruling]);
                    }
                    Err(reason) => drop(rulings.failures.insert(question.digest.clone(), reason)),
                }
            }
        }
    }

    /// The outer error is a wrong set-up. The inner one spoils only this check.
    async fn ask(&self, question: &Question) -> Result<Result<Ruling, String>> {
        let context = Context::new(Some(INSTRUCTIONS.to_owned()), Vec::new());
        let request = Request {
            context: &context,
            history: &[Message::User(question.message.clone())],
            max_tokens: None,
            messages_body: None,
        };
        Ok(match self.gateway.reply(request).await {
            Ok(reply) => question.read(&self.name, &reply.text),
            Err(ModelError::Setup(error)) => return Err(error),
            Err(ModelError::Outage(error)) => Err(format!("the judge failed: {}", error.summary())),
            Err(ModelError::Spoiled(reason) | ModelError::Exhausted(reason)) => {
                Err(format!("the judge failed: {reason}"))
            }
            Err(ModelError::Withheld) => Err("the judge was not asked".to_owned()),
        })
    }
}
