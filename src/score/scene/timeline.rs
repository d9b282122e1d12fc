//! A conversation in the order that the model lived it.

use std::sync::Arc;

use super::arguments;
use crate::input::{Names, Pattern};
use crate::score::{Finding, Part, Spot, Verdict};
use crate::trace::{Call, Context, Conversation, Step, ToolResult, ToolSpec};

/// A rule of conduct, which reads a whole conversation at once.
///
/// It walks the conversation once, and compares what it meets with a hash table or with a bounded number of recent
/// things, so that its time is linear in the conversation's length.
pub trait Rule: Send + Sync {
    /// One finding for each turn.
    fn findings(&self, conversation: &Conversation) -> Vec<Finding>;

    /// Its lists of tools, in which the rubric spells out the names of sets.
    fn tool_lists(&mut self) -> Vec<&mut Names> {
        Vec::new()
    }

    /// What to say of options that mean nothing as they are set.
    fn warnings(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// How the rule knows its tools' ordinary results, if it has to.
    fn landmarks(&self) -> Option<Landmarks<'_>> {
        None
    }
}

/// Patterns of which at least one matches somewhere in a run of these tools, unless their wording has changed.
pub struct Landmarks<'a> {
    pub tools: &'a Names,
    pub patterns: Vec<&'a Pattern>,
}

#[derive(Clone, Copy)]
pub enum Moment<'a> {
    /// The model starts again with no messages.
    Forgot,
    /// The user spoke.
    User(&'a str),
    /// The system prompt and the tools, at first and whenever they change.
    Briefed(Briefing<'a>),
    /// A message of the host or a plugin.
    Context(&'a str),
    /// The model replied, having seen all that came before. The reply's calls follow, and then their results.
    Reply(&'a Step),
    Call(&'a Step, &'a Call),
    Result(&'a Step, &'a Call, &'a ToolResult),
}

pub fn moments(conversation: &Conversation) -> Vec<(Spot, Moment<'_>)> {
    let mut moments = Vec::new();
    let mut in_force: Option<&Arc<Context>> = None;
    for (index, turn) in conversation.turns.iter().enumerate() {
        let mut push = |part, moment| moments.push((Spot { turn: index, part }, moment));
        if turn.start.fresh {
            in_force = None;
            push(Part::Prompt, Moment::Forgot);
        }
        for text in &turn.start.preceded_by {
            push(Part::Context { step: 0 }, Moment::Context(text));
        }
        let prompt = &turn.start.prompt;
        push(Part::Prompt, if turn.start.speaker.is_user() { Moment::User(prompt) } else { Moment::Context(prompt) });

        for (at, step) in turn.steps.iter().enumerate() {
            let new_context = step.context.as_ref().filter(|context| in_force.is_none_or(|old| old.id != context.id));
            in_force = new_context.or(in_force);
            if let Some(context) = new_context {
                push(Part::Context { step: at }, Moment::Briefed(Briefing(context)));
            }
            for text in &step.injected {
                push(Part::Context { step: at }, Moment::Context(text));
            }
            push(Part::Message { step: at }, Moment::Reply(step));
            for (nth, call) in step.calls.iter().enumerate() {
                push(Part::Arguments { step: at, call: nth }, Moment::Call(step, call));
            }
            for (nth, call) in step.calls.iter().enumerate() {
                if let Some(result) = &call.result {
                    push(Part::Result { step: at, call: nth }, Moment::Result(step, call, result));
                }
            }
        }
    }
    moments
}

#[derive(Clone, Copy)]
pub struct Briefing<'a>(&'a Context);

impl<'a> Briefing<'a> {
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        let of_tool =
            |tool: &'a Arc<ToolSpec>| [&*tool.description].into_iter().chain(arguments::texts(&tool.parameters));
        self.0.system.as_deref().into_iter().chain(self.0.tools.iter().flat_map(of_tool))
    }
}

/// One finding for each turn, gathered as a check goes along.
pub struct Findings(Vec<Finding>);

impl Findings {
    pub fn new(conversation: &Conversation, unless_told: &Finding) -> Self {
        Self(vec![unless_told.clone(); conversation.turns.len()])
    }

    /// The rule was put to the test in this turn.
    pub fn exercised(&mut self, turn: usize) {
        if let Some(finding) = self.0.get_mut(turn).filter(|finding| finding.verdict == Verdict::NotExercised) {
            *finding = Finding::pass();
        }
    }

    /// The first failure of a turn gives the reason, and the next few add their evidence.
    pub fn fail(&mut self, turn: usize, failure: impl FnOnce() -> Finding) {
        const ENOUGH_EVIDENCE: usize = 10;
        match self.0.get_mut(turn) {
            Some(finding) if finding.verdict != Verdict::Fail => *finding = failure(),
            Some(finding) if finding.evidence.len() < ENOUGH_EVIDENCE => finding.evidence.extend(failure().evidence),
            _ => {}
        }
    }

    pub fn finish(self) -> Vec<Finding> {
        self.0
    }
}
