//! Our own host: ask the model, run its calls, give it the results, until it answers.

use std::sync::Arc;

use async_trait::async_trait;

use super::toolbox::Toolbox;
use super::{ConversationPlan, Halt, Host, after_failure, end_turn, ending_of, shown, spoil_start};
use crate::error::{Error, Result};
use crate::model::{Message, Request};
use crate::suite::{Case, Suite};
use crate::tools::{Breakdown, Snapshot, ToolSource, Toolset, Variant, Workspace};
use crate::trace::{Context, Decision, Ending, Event, Sink, TurnStart};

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
        self.is_live.then(|| shown([self.system.clone(), listing.system.clone()], &listing.tools, case, variant))
    }

    async fn context(&self, case: &Case, variant: &Variant, workspace: &Workspace) -> Result<Arc<Context>> {
        let mut toolbox = Toolbox::new(self.tools.open(workspace).await?, None, self.system.as_deref(), variant);
        toolbox.begin_case(case)?;
        case.turns.iter().take(1).for_each(|turn| toolbox.begin_turn(turn));
        let context = toolbox.context();
        toolbox.close().await;
        Ok(context)
    }

    async fn play(&self, plan: ConversationPlan<'_>, workspace: &Workspace, sink: &mut dyn Sink) -> Result<(), Halt> {
        let toolset = match self.tools.open(workspace).await {
            Ok(toolset) => toolset,
            Err(error) => return Ok(spoil_start(plan, error.summary(), sink)?),
        };
        let toolbox = Toolbox::new(toolset, workspace.probe(), self.system.as_deref(), plan.variant);
        let mut dialogue = Dialogue { plan, toolbox, sink, history: Vec::new(), context: None };
        let played = dialogue.play().await;
        dialogue.toolbox.close().await;
        played
    }
}

fn unknown_outcomes(case: &Case, toolset: &dyn Toolset) -> Vec<Error> {
    let outcomes = case.faults.iter().filter_map(|fault| fault.outcome.as_ref());
    let strays = outcomes.filter(|outcome| !toolset.outcomes().contains(&outcome.as_str()));
    strays.map(|outcome| Error::unknown("outcome", outcome, toolset.outcomes()).at(&outcome.place)).collect()
}

struct Dialogue<'a> {
    plan: ConversationPlan<'a>,
    toolbox: Toolbox<'a>,
    sink: &'a mut dyn Sink,
    history: Vec<Message>,
    /// The last one that the trace was told of.
    context: Option<Arc<Context>>,
}

impl Dialogue<'_> {
    async fn play(&mut self) -> Result<(), Halt> {
        if let Err(Breakdown(reason)) = self.toolbox.probe().await {
            return Ok(spoil_start(self.plan, reason, self.sink)?);
        }
        for case in self.plan.session {
            self.toolbox.begin_case(case)?;
            for turn in &case.turns {
                let (ending, halt) = self.turn(turn).await?;
                let is_answered = match ending {
                    Some(ending) => end_turn(ending, self.toolbox.changes().await, self.sink)?,
                    None => false,
                };
                if !is_answered {
                    return halt.map_or(Ok(()), Err);
                }
            }
        }
        Ok(())
    }

    async fn turn(&mut self, turn: &TurnStart) -> Result<(Option<Ending>, Option<Halt>)> {
        self.toolbox.begin_turn(turn);
        self.sink.emit(Event::Turn(turn.clone()))?;
        if let Some(Breakdown(reason)) = self.toolbox.shortfall() {
            return Ok((Some(Ending::Spoiled(reason)), None));
        }
        if turn.fresh {
            self.history.clear();
        }
        self.history.extend(turn.preceded_by.iter().chain([&turn.prompt]).cloned().map(Message::User));
        for _ in 0..self.plan.max_steps {
            if let Err(Breakdown(reason)) = self.toolbox.refresh().await {
                return Ok((Some(Ending::Spoiled(reason)), None));
            }
            let context = self.current_context()?;
            let request =
                Request { context: &context, history: &self.history, max_tokens: turn.max_tokens, messages_body: None };
            let reply = match self.plan.model.reply(request).await {
                Ok(reply) => reply,
                Err(error) => return Ok(after_failure(error)),
            };
            self.sink.emit(Event::Reply(reply.clone()))?;
            let (ending, calls) = (ending_of(&reply, turn.max_tokens), reply.calls.clone());
            self.history.push(Message::Assistant(Box::new(reply)));
            if ending.is_some() {
                return Ok((ending, None));
            }
            for call in calls {
                let result = match self.toolbox.call(&context, &call).await {
                    Ok(result) => result,
                    Err(Breakdown(reason)) => return Ok((Some(Ending::Spoiled(reason)), None)),
                };
                for decision in self.toolbox.take_decisions() {
                    self.sink.emit(Event::Decision(Decision { call: Some(call.id.clone()), ..decision }))?;
                }
                self.history.push(Message::Tool { call_id: call.id.clone(), text: result.text.clone() });
                self.sink.emit(Event::Result { call: call.id, result })?;
            }
        }
        Ok((Some(Ending::StepLimit(self.plan.max_steps)), None))
    }

    fn current_context(&mut self) -> Result<Arc<Context>> {
        let context = self.toolbox.context();
        if self.context.as_ref().is_none_or(|last| last.id != context.id) {
            self.sink.emit(Event::Context(context.clone()))?;
            self.context = Some(context.clone());
        }
        Ok(context)
    }
}
