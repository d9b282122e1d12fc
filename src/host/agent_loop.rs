//! Our own host: ask the model, run its calls, give it the results, until it answers.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use super::dialogue::{Dialogue, Player, Stop};
use super::toolbox::Toolbox;
use super::{Host, shown};
use crate::error::{Error, Result};
use crate::model::Message;
use crate::suite::{Case, Suite};
use crate::tools::{CallResult, Snapshot, ToolSource, Toolset, Variant, Workspace};
use crate::trace::{Change, Context, Decision, Ending, Event, ToolSpec, TurnStart};

pub struct Loop {
    tools: Arc<dyn ToolSource>,
    system: Option<String>,
    is_live: bool,
}

impl Loop {
    pub fn new(suite: &Suite) -> Result<Self> {
        let tools = match suite.tools.standin {
            Some(name) => Arc::new(name),
            None => suite.tools.source(&suite.tools_origin)?,
        };
        Ok(Self { tools, system: suite.system.clone(), is_live: suite.tools.is_live() })
    }

    /// A stand-in tells a wrong `setup` only by applying it, after those of the session's earlier cases.
    async fn standin_mistakes(&self, suite: &Suite) -> Result<Vec<Error>> {
        let mut errors = Vec::new();
        for session in suite.sessions(|_| true).values() {
            let mut toolset = self.tools.open(&Workspace::default()).await?;
            for case in session {
                errors.extend(toolset.begin_case(&case.setup).err().map(|error| error.at(&case.setup.place)));
                if !suite.tools_swapped {
                    errors.extend(unknown_outcomes(case, toolset.as_ref()));
                }
            }
        }
        Ok(errors)
    }
}

#[async_trait]
impl Host for Loop {
    async fn inspect(&self, workspace: &Workspace) -> Result<Snapshot> {
        let mut toolset = self.tools.open(workspace).await?;
        let listing = Snapshot { system: toolset.system(), tools: toolset.catalogue().to_vec() };
        toolset.close().await;
        Ok(listing)
    }

    async fn mistakes(&self, suite: &Suite, tools: &[&str]) -> Vec<Error> {
        if suite.tools.standin.is_some() {
            return self.standin_mistakes(suite).await.unwrap_or_else(|error| vec![error]);
        }
        let mut errors = if self.is_live { suite.tools.allow.unknown("tool", tools) } else { Vec::new() };
        errors.extend(
            suite.cases.iter().filter_map(|case| Some(self.tools.mistake_in(&case.setup)?.at(&case.setup.place))),
        );
        errors
    }

    fn setup_keys(&self) -> Option<Vec<&'static str>> {
        self.tools.setup_keys()
    }

    fn foresee(&self, listing: &Snapshot, case: &Case, variant: &Variant) -> Option<Arc<Context>> {
        self.is_live.then(|| shown([self.system.clone(), listing.system.clone()], &listing.tools, &[], case, variant))
    }

    async fn context(&self, case: &Case, variant: &Variant, workspace: &Workspace) -> Result<Arc<Context>> {
        let mut toolbox = Toolbox::new(self.tools.open(workspace).await?, self.system.clone());
        toolbox.begin_case(case)?;
        case.turns.iter().take(1).for_each(|turn| toolbox.begin_turn(case, turn));
        let context = toolbox.context(case, variant);
        toolbox.toolset.close().await;
        Ok(context)
    }

    async fn start<'a>(&'a self, workspace: &Workspace) -> Result<Box<dyn Dialogue + 'a>> {
        let toolbox = Toolbox::new(self.tools.open(workspace).await?, self.system.clone());
        Ok(Box::new(Session { toolbox, history: Vec::new() }))
    }
}

fn unknown_outcomes(case: &Case, toolset: &dyn Toolset) -> Vec<Error> {
    let outcomes = case.faults.iter().filter_map(|fault| fault.outcome.as_ref());
    let strays = outcomes.filter(|outcome| !toolset.outcomes().contains(&outcome.as_str()));
    strays.map(|outcome| Error::unknown("outcome", outcome, toolset.outcomes()).at(&outcome.place)).collect()
}

struct Session {
    toolbox: Toolbox,
    history: Vec<Message>,
}

#[async_trait]
impl Dialogue for Session {
    fn begin_case(&mut self, case: &Case) -> Result<()> {
        self.toolbox.begin_case(case)
    }

    async fn turn(&mut self, case: &Case, start: &TurnStart, player: &mut Player<'_>) -> Result<(), Stop> {
        let Self { toolbox, history } = self;
        toolbox.begin_turn(case, start);
        if let Some(shortfall) = toolbox.shortfall(player.plan.variant) {
            return Err(shortfall.into());
        }
        if start.fresh {
            history.clear();
        }
        history.extend(start.preceded_by.iter().chain([&start.prompt]).cloned().map(Message::User));
        for _ in 0..player.plan.max_steps {
            toolbox.toolset.refresh().await?;
            let context = toolbox.context(case, player.plan.variant);
            let reply = player.ask(start, &context, history, None).await?;
            let calls = reply.calls.clone();
            history.push(Message::Assistant(Box::new(reply)));
            if calls.is_empty() {
                return Ok(());
            }
            for call in calls {
                let result = toolbox.call(&context, &call).await?;
                for decision in toolbox.toolset.take_decisions() {
                    player.sink.emit(Event::Decision(Decision { call: Some(call.id.clone()), ..decision }))?;
                }
                history.push(Message::Tool { call_id: call.id.clone(), text: result.text.clone() });
                player.sink.emit(Event::Result { call: call.id, result })?;
            }
        }
        Err(Stop::Ended(Ending::StepLimit(player.plan.max_steps)))
    }

    async fn probe(&mut self, tool: &str, arguments: Value) -> CallResult {
        let tool = ToolSpec::new(tool.to_owned(), String::new(), None, true);
        let result = self.toolbox.toolset.call(&tool, &arguments, None).await;
        self.toolbox.toolset.take_decisions();
        result
    }

    fn changes(&mut self) -> Option<Vec<Change>> {
        self.toolbox.changes()
    }

    async fn close(mut self: Box<Self>) {
        self.toolbox.toolset.close().await;
    }
}
