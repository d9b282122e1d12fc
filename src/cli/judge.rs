//! Asks the judge model what scoring left open, and keeps its rulings.

use std::io::{BufRead, Write};
use std::path::Path;

use futures::StreamExt;

use super::output;
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::model::{Gateway, Message, Model, ModelError, ModelSettings, Request};
use crate::run::Plan;
use crate::score::judge::{INSTRUCTIONS, Inquiry, Ruling};
use crate::score::{self, Rubric};
use crate::suite::Settings;
use crate::text::counted;
use crate::trace::{Context, RULINGS_FILE, StoredRun};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Judge")]
pub struct JudgeFlags {
    /// The model that answers `judge` checks. Without one they are skipped
    #[arg(long, value_name = "MODEL")]
    judge: Option<String>,
    /// The judge's endpoint, if its name has no provider
    #[arg(long, value_name = "URL")]
    judge_base_url: Option<String>,
    /// The environment variable that holds the judge's key
    #[arg(long, value_name = "VAR")]
    judge_api_key_env: Option<String>,
}

pub struct Judge {
    name: String,
    gateway: Gateway,
}

impl JudgeFlags {
    pub fn name<'a>(&'a self, settings: &'a Settings) -> Option<&'a str> {
        self.judge.as_deref().or(settings.judge.as_deref())
    }

    /// None if no judge is named.
    pub fn open(&self, settings: &Settings) -> Result<Option<Judge>> {
        let Some(name) = self.name(settings) else { return Ok(None) };
        let flags = ModelSettings {
            base_url: self.judge_base_url.clone(),
            api_key_env: self.judge_api_key_env.clone(),
            ..ModelSettings::default()
        };
        Ok(Some(Judge {
            name: name.to_owned(),
            gateway: Gateway::open(name, &settings.for_model(name, flags), Plan::USUAL_CONCURRENCY)?,
        }))
    }
}

/// Enters the rulings kept in a folder. One that cannot be read is simply asked for again.
pub fn recall_rulings(rubric: &Rubric, folder: &Origin) {
    kept_rulings(folder).for_each(|ruling| rubric.docket.enter(ruling));
}

/// The judge that last ruled on these runs, if the rubric has any use for one.
pub fn judge_of<'a>(rubric: &Rubric, runs: impl IntoIterator<Item = &'a StoredRun>) -> Option<String> {
    let runs = runs.into_iter().filter(|_| rubric.needs_judge());
    runs.flat_map(|run| kept_rulings(&run.folder)).last().map(|ruling| ruling.judge)
}

fn kept_rulings(folder: &Origin) -> impl Iterator<Item = Ruling> + use<> {
    let lines =
        folder.join(RULINGS_FILE).open().into_iter().flat_map(|file| file.split(b'\n').map_while(std::io::Result::ok));
    lines.filter_map(|line| serde_json::from_slice(&line).ok())
}

impl Judge {
    /// Has every `judge` check of a run ruled on, and keeps the rulings in its folder.
    pub async fn settle_run(&self, rubric: &Rubric, run: &StoredRun) -> Result<()> {
        self.settle(rubric, &run.folder, || score::score_run(rubric, std::slice::from_ref(run)).map(drop)).await
    }

    /// `score` scores the conversations once, which shows what has to be asked.
    pub async fn settle(&self, rubric: &Rubric, folder: &Origin, score: impl Fn() -> Result<()>) -> Result<()> {
        if !rubric.needs_judge() {
            return Ok(());
        }
        rubric.docket.appoint(&self.name);
        recall_rulings(rubric, folder);
        // One ruling can bring another into play, through `if`.
        loop {
            score()?;
            let open = rubric.docket.take_open();
            if open.is_empty() {
                return Ok(());
            }
            output::note(&format!("Putting {} to the judge, {}.", counted(open.len(), "question"), self.name));
            let mut answers = futures::stream::iter(&open)
                .map(async |inquiry| (inquiry, self.ask(inquiry).await))
                .buffer_unordered(Plan::USUAL_CONCURRENCY);
            while let Some((inquiry, answer)) = answers.next().await {
                match answer? {
                    Ok(ruling) => {
                        if let Origin::Disk(folder) = folder {
                            keep(&ruling, folder)?;
                        }
                        rubric.docket.enter(ruling);
                    }
                    Err(reason) => rubric.docket.enter_failure(inquiry, reason),
                }
            }
        }
    }

    /// The outer error is a wrong set-up. The inner one spoils only this check.
    async fn ask(&self, inquiry: &Inquiry) -> Result<Result<Ruling, String>> {
        let context = Context::new(Some(INSTRUCTIONS.to_owned()), Vec::new());
        let request = Request {
            context: &context,
            history: &[Message::User(inquiry.message.clone())],
            max_tokens: None,
            messages_body: None,
        };
        Ok(match self.gateway.reply(request).await {
            Ok(reply) => inquiry.read(&self.name, &reply.text),
            Err(ModelError::Setup(error)) => return Err(error),
            Err(ModelError::Outage(error)) => Err(format!("the judge failed: {}", error.summary())),
            Err(ModelError::Spoiled(reason) | ModelError::Exhausted(reason)) => {
                Err(format!("the judge failed: {reason}"))
            }
            Err(ModelError::Withheld) => Err("the judge was not asked".to_owned()),
        })
    }
}

fn keep(ruling: &Ruling, folder: &Path) -> Result<()> {
    let path = folder.join(RULINGS_FILE);
    let append = || {
        std::fs::create_dir_all(folder)?;
        let line = format!("{}\n", serde_json::to_string(ruling)?);
        std::fs::File::options().append(true).create(true).open(&path)?.write_all(line.as_bytes())
    };
    append().map_err(|cause| Error::io("write to", &path, &cause))
}
