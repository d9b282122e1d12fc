//! Our own host: ask the model, run its calls, give it the results, until it answers.

use std::sync::Arc;

use async_trait::async_trait;

use super::toolbox::Toolbox;
use super::{ConversationPlan, Halt, Host, after_failure, ending_of};
use crate::error::{Error, Result};
use crate::model::{Message, Request};
use crate::suite::{Case, Suite};
use crate::tools::{Breakdown, ToolSource, Toolset, Variant};
use crate::trace::{Context, Ending, Event, Sink, ToolSpec, TurnStart};

pub struct Loop {
    tools: Arc<dyn ToolSource>,
    system: Option<String>,
}

impl Loop {
    pub fn new(suite: &Suite) -> Result<Self> {
        let tools = match suite.tools.standin {
            Some(name) => Arc::new(name),
            None => suite.tools.source(&suite.tools_origin)?,
        };
        Ok(Self { tools, system: suite.system.clone() })
    }
}

#[async_trait]
impl Host for Loop {
    async fn inspect(&self, suite: &Suite) -> Result<Vec<Arc<ToolSpec>>> {
        let mut toolset = self.tools.open().await?;
        let catalogue = toolset.catalogue().to_vec();
        let mut errors = Vec::new();
        if !suite.tools_swapped {
            errors.extend(suite.cases.iter().flat_map(|case| unknown_outcomes(case, toolset.as_ref())));
        }
        toolset.close().await;
        if suite.tools.standin.is_some() {
            for session in suite.sessions(|_| true).values() {
                let mut toolset = self.tools.open().await?;
                errors.extend(
                    session
                        .iter()
                        .filter_map(|case| Some(toolset.begin_case(&case.setup).err()?.at(&case.setup.place))),
                );
            }
        }
        Error::all(errors).map(|()| catalogue)
    }

    async fn context(&self, case: &Case, variant: &Variant) -> Result<Arc<Context>> {
        let mut toolbox = Toolbox::new(self.tools.open().await?, self.system.as_deref(), variant);
        toolbox.begin_case(case)?;
        case.turns.iter().take(1).for_each(|turn| toolbox.begin_turn(turn));
        let context = toolbox.context();
        toolbox.close().await;
        Ok(context)
    }

    async fn play(&self, plan: ConversationPlan<'_>, sink: &mut dyn Sink) -> Result<(), Halt> {
        let toolset = match self.tools.open().await {
            Ok(toolset) => toolset,
            // It opened for `inspect`, so this is a stray failure and spoils only one trial.
            Err(error) => {
                let first = plan.session.iter().flat_map(|case| &case.turns).next();
                sink.emit(Event::Turn(first.cloned().unwrap_or_default()))?;
                return Ok(sink.emit(Event::TurnEnd(Ending::Spoiled(error.summary())))?);
            }
        };
        let toolbox = Toolbox::new(toolset, self.system.as_deref(), plan.variant);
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
        for case in self.plan.session {
            self.toolbox.begin_case(case)?;
            for turn in &case.turns {
                let (ending, halt) = self.turn(turn).await?;
                let answered = ending == Some(Ending::Answered);
                if let Some(ending) = ending {
                    if let Some(changes) = self.toolbox.changes() {
                        self.sink.emit(Event::State(changes))?;
                    }
                    self.sink.emit(Event::TurnEnd(ending))?;
                }
                if !answered {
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
