//! `--dry-run`: what a run would play, and roughly what that would take.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;

use super::{PreparedRun, Shortfall};
use crate::compare::rough_context_tokens;
use crate::engine::{Spending, matchup};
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
#[derive(Serialize)]
pub struct JudgeForecast {
    pub name: String,
    pub questions: usize,
    #[serde(flatten)]
    pub spending: Spending,
}

#[derive(Serialize)]
pub struct Forecast {
    pub suite: String,
    pub conversations: usize,
    #[serde(flatten)]
    pub spending: Spending,
    /// What each suspect of a comparison would add, on each side that is played again.
    pub fresh_trials: u32,
    pub sessions: Vec<SessionForecast>,
    /// Beside the figures above, which are the models' alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge: Option<JudgeForecast>,
    #[serde(flatten)]
    pub shortfall: Shortfall,
}

/// One session on one side, with the tokens of all its trials.
#[derive(Serialize)]
pub struct SessionForecast {
    pub model: String,
    pub variant: String,
    pub session: String,
    pub cases: Vec<String>,
    pub prompts: Vec<String>,
    pub trials: usize,
    #[serde(flatten)]
    pub spending: Spending,
}

impl PreparedRun<'_> {
    pub async fn forecast(&self) -> Result<Forecast> {
        let Self { hosted, manifest, .. } = self;
        let selected: HashSet<&str> =
            manifest.cases.iter().filter(|case| case.is_played()).map(|case| case.id.as_str()).collect();
        let sessions = hosted.suite.sessions(|case| selected.contains(case.info.id.as_str()));
        let (engine, mut lines, mut questions, mut judges_input) = (self.scoring.engine, Vec::new(), 0, 0);
        for (name, trials) in manifest.schedule().into_iter().filter(|(_, trials)| !trials.is_empty()) {
            let Some(session) = sessions.get(name) else { continue };
            for (side, variant) in self.sides.iter() {
                let turns: usize = session.iter().map(|case| case.turns.len()).sum();
                let one = OneTrial::of(hosted, &self.rubric, session, variant).await?;
                let (input, output) = (one.input * trials.len(), turns * (CALL + ANSWER) * trials.len());
                questions += one.questions * trials.len();
                judges_input += one.judges_input * trials.len();
                lines.push(SessionForecast {
                    spending: engine.spending(Some(&side.model), input, output),
                    model: side.model,
                    variant: side.variant,
                    session: name.to_owned(),
                    cases: session.iter().map(|case| case.info.id.clone()).collect(),
                    prompts: session.iter().flat_map(|case| &case.turns).map(|turn| turn.prompt.clone()).collect(),
                    trials: trials.len(),
                });
            }
        }
        let judge = engine.judge_name().filter(|_| questions > 0).map(|name| {
            let spending = engine.spending_on_rulings(Some(name), questions, judges_input);
            JudgeForecast { name: name.to_owned(), questions, spending }
        });
        Ok(Forecast {
            judge,
            suite: manifest.suite.clone(),
            conversations: lines.iter().map(|line| line.trials).sum(),
            spending: Spending {
                input_tokens: lines.iter().map(|line| line.spending.input_tokens).sum(),
                output_tokens: lines.iter().map(|line| line.spending.output_tokens).sum(),
                cost: lines.iter().map(|line| line.spending.cost).sum(),
            },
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
