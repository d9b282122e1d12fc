//! `--dry-run`: what a run would play, and roughly what that would take.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;

use super::{PreparedRun, Shortfall};
use crate::compare::rough_context_tokens;
use crate::engine::judging::RULING_TOKENS;
use crate::engine::matchup;
use crate::error::Result;
use crate::run::HostedSuite;
use crate::score::meaning::INSTRUCTIONS;
use crate::score::{Check, Rubric};
use crate::suite::Case;
use crate::text::rough_tokens;
use crate::tools::Variant;

/// A turn is taken to be one call and then an answer, of these sizes in tokens.
const CALL: usize = 50;
const RESULT: usize = 300;
const ANSWER: usize = 150;

/// At most: the same words are ruled on once.
#[derive(Debug, Default, Serialize)]
pub struct JudgeForecast {
    pub name: String,
    pub questions: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cost: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Forecast {
    pub suite: String,
    pub conversations: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// With no cache hit. None unless every model has prices.
    pub cost: Option<f64>,
    /// What each suspect of a comparison would add, on each side that is played again.
    pub fresh_trials: u32,
    pub sessions: Vec<Line>,
    /// Beside the figures above, which are the models' alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge: Option<JudgeForecast>,
    #[serde(flatten)]
    pub shortfall: Shortfall,
}

/// One session on one side, with the tokens of all its trials.
#[derive(Debug, Serialize)]
pub struct Line {
    pub model: String,
    pub variant: String,
    pub session: String,
    pub cases: Vec<String>,
    pub prompts: Vec<String>,
    pub trials: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cost: Option<f64>,
}

impl PreparedRun<'_> {
    pub async fn forecast(&self) -> Result<Forecast> {
        let Self { hosted, manifest, .. } = self;
        let selected: HashSet<&str> =
            manifest.cases.iter().filter(|case| case.is_played()).map(|case| case.id.as_str()).collect();
        let sessions = hosted.suite.sessions(|case| selected.contains(case.info.id.as_str()));
        let (mut lines, mut judge) = (Vec::new(), JudgeForecast::default());
        for (name, trials) in manifest.schedule().into_iter().filter(|(_, trials)| !trials.is_empty()) {
            let Some(session) = sessions.get(name) else { continue };
            for (side, variant) in self.sides.iter() {
                let turns: usize = session.iter().map(|case| case.turns.len()).sum();
                let one = OneTrial::of(hosted, &self.rubric, session, variant).await?;
                let input_tokens = (one.input * trials.len()) as u64;
                judge.questions += one.questions * trials.len();
                judge.input_tokens += (one.judges_input * trials.len()) as u64;
                let output_tokens = (turns * (CALL + ANSWER) * trials.len()) as u64;
                lines.push(Line {
                    cost: self.scoring.engine.settings.uncached_cost(&side.model, input_tokens, output_tokens),
                    model: side.model,
                    variant: side.variant,
                    session: name.to_owned(),
                    cases: session.iter().map(|case| case.info.id.clone()).collect(),
                    prompts: session.iter().flat_map(|case| &case.turns).map(|turn| turn.prompt.clone()).collect(),
                    trials: trials.len(),
                    input_tokens,
                    output_tokens,
                });
            }
        }
        let (engine, output_tokens) = (self.scoring.engine, judge.questions as u64 * RULING_TOKENS);
        let judge = engine.judge_name().filter(|_| judge.questions > 0).map(|name| {
            let cost = engine.settings.uncached_cost(name, judge.input_tokens, output_tokens);
            JudgeForecast { name: name.to_owned(), output_tokens, cost, ..judge }
        });
        Ok(Forecast {
            judge,
            suite: manifest.suite.clone(),
            conversations: lines.iter().map(|line| line.trials).sum(),
            input_tokens: lines.iter().map(|line| line.input_tokens).sum(),
            output_tokens: lines.iter().map(|line| line.output_tokens).sum(),
            cost: lines.iter().map(|line| line.cost).sum(),
            fresh_trials: matchup::method_of(manifest).fresh_trials(),
            sessions: lines,
            shortfall: self.shortfall.clone(),
        })
    }
}

/// The input tokens of one trial of a session.
#[derive(Default)]
struct OneTrial {
    input: usize,
    questions: usize,
    judges_input: usize,
}

impl OneTrial {
    /// Every request, the judge's too, repeats the context and the conversation so far.
    async fn of(hosted: &HostedSuite, rubric: &Rubric, session: &[&Case], variant: &Variant) -> Result<Self> {
        let (mut total, mut so_far) = (Self::default(), 0);
        for case in session {
            let context = rough_context_tokens(hosted.context(case, variant).await?.as_ref());
            for turn in &case.turns {
                let said: usize = turn.preceded_by.iter().chain([&turn.prompt]).map(|text| rough_tokens(text)).sum();
                so_far = said + if turn.fresh { 0 } else { so_far };
                total.input += 2 * (context + so_far) + CALL + RESULT;
                so_far += CALL + RESULT + ANSWER;
                let own = if turn.lead_in { &[] } else { rubric.checks_of(&case.info.id) };
                let criteria = own.iter().chain(&rubric.always).flat_map(Check::criteria);
                for question in criteria.map(|criterion| criterion.text().to_owned()).unique() {
                    total.questions += 1;
                    total.judges_input += rough_tokens(INSTRUCTIONS) + context + so_far + rough_tokens(&question);
                }
            }
        }
        Ok(total)
    }
}
