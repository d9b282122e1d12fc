//! What the readers of messages make of them, and how that adds up to a conversation.

use std::sync::Arc;

use crate::trace::{Call, Context, Conversation, Event, Reply, Speaker, ToolCall, ToolResult, ToolSpec, TurnStart};

pub enum Piece {
    System(String),
    /// Tools that join those that the model has.
    Tools(Vec<Arc<ToolSpec>>),
    Prompt(String),
    /// In the user's role, but written by the host.
    Injected(String),
    Reply(Reply),
    /// In formats that list a reply's reasoning, text and calls one by one. Those that follow each other are one reply.
    PartOfReply(Reply),
    Result(Returned),
}

/// A result, and what the log says of the call that it answers.
pub struct Returned {
    pub call: Option<String>,
    pub tool: Option<String>,
    pub result: ToolResult,
}

impl Piece {
    pub fn reply(&self) -> Option<&Reply> {
        match self {
            Self::Reply(reply) | Self::PartOfReply(reply) => Some(reply),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Transcript {
    pub conversation: Conversation,
    /// Who writes the prompts. A subagent gets them from the agent that started it.
    pub speaker: Speaker,
    system: Vec<String>,
    tools: Vec<Arc<ToolSpec>>,
    context_changed: bool,
    /// The calls that have no result yet, by reply.
    unanswered: Vec<Vec<OpenCall>>,
    /// Nothing has come since the latest part of a reply.
    in_reply: bool,
}

struct OpenCall {
    id: String,
    id_is_ours: bool,
    tool: String,
}

impl Transcript {
    pub fn new(conversation: Conversation) -> Self {
        Self { conversation, ..Self::default() }
    }

    /// Replaces the system prompt and the tools.
    pub fn set_context(&mut self, system: Vec<String>, tools: Vec<Arc<ToolSpec>>) {
        (self.system, self.tools, self.context_changed) = (system, tools, true);
    }

    pub fn push(&mut self, piece: Piece) {
        let was_in_reply = std::mem::replace(&mut self.in_reply, matches!(piece, Piece::PartOfReply(_)));
        match piece {
            Piece::System(text) => {
                self.system.push(text);
                self.context_changed = true;
            }
            Piece::Tools(tools) => {
                self.tools.retain(|known| tools.iter().all(|tool| tool.name != known.name));
                self.tools.extend(tools);
                self.context_changed = true;
            }
            Piece::Prompt(prompt) => {
                self.conversation.push(Event::Turn(TurnStart {
                    prompt,
                    speaker: self.speaker,
                    ..TurnStart::default()
                }));
            }
            Piece::Injected(text) => self.conversation.push(Event::Injected(text)),
            Piece::PartOfReply(part) if was_in_reply && !self.starts_second_message(&part) => self.add_to_reply(part),
            Piece::Reply(reply) | Piece::PartOfReply(reply) => self.say(reply),
            Piece::Result(returned) => self.answer(returned),
        }
    }

    /// Adds to the turn's latest reply, even if some of its calls have had their results.
    pub fn add_to_reply(&mut self, mut part: Reply) {
        let Some(step) = self.conversation.turns.last_mut().and_then(|turn| turn.steps.last_mut()) else {
            return self.say(part);
        };
        self.unanswered.push(open_calls(&mut part.calls, step.calls.len()));
        step.calls.extend(part.calls.iter().map(Call::from));
        step.reply.calls.append(&mut part.calls);
        append_line(&mut step.reply.text, &part.text);
        if let Some(thought) = &part.reasoning {
            append_line(step.reply.reasoning.get_or_insert_default(), thought);
        }
    }

    /// Records a call that the code of another call made.
    pub fn dispatch(&mut self, call: ToolCall, result: ToolResult) {
        if self.conversation.turns.last().is_none_or(|turn| turn.steps.is_empty()) {
            self.say(Reply::default());
        }
        let id = call.id.clone();
        self.conversation.push(Event::Dispatch(call));
        self.conversation.push(Event::Result { call: id, result });
    }

    pub fn finish(mut self) -> Conversation {
        self.conversation.push(Event::End);
        self.conversation
    }

    /// A remark and then the answer are two messages, and only the second is the answer.
    fn starts_second_message(&self, part: &Reply) -> bool {
        let latest = self.conversation.turns.last().and_then(|turn| turn.steps.last());
        !part.text.is_empty() && latest.is_some_and(|step| !step.reply.text.is_empty() || !step.calls.is_empty())
    }

    fn say(&mut self, mut reply: Reply) {
        if std::mem::take(&mut self.context_changed) && !(self.system.is_empty() && self.tools.is_empty()) {
            let system = (!self.system.is_empty()).then(|| self.system.join("\n\n"));
            self.conversation.push(Event::Context(Context::new(system, self.tools.clone())));
        }
        self.unanswered.retain(|calls| !calls.is_empty());
        self.unanswered.push(open_calls(&mut reply.calls, 0));
        self.conversation.push(Event::Reply(reply));
    }

    /// Where the call or the result has no id, the result answers the first open call of its tool.
    fn answer(&mut self, Returned { call, tool, result }: Returned) {
        let mut close = |fits: &dyn Fn(&OpenCall) -> bool| {
            self.unanswered.iter_mut().rev().find_map(|calls| Some(calls.remove(calls.iter().position(fits)?).id))
        };
        let same_tool = |open: &OpenCall| tool.as_ref().is_none_or(|tool| *tool == open.tool);
        let answered = close(&|open| call.as_ref() == Some(&open.id))
            .or_else(|| close(&|open| (call.is_none() || open.id_is_ours) && same_tool(open)));
        self.conversation.push(match answered {
            Some(call) => Event::Result { call, result },
            // The log has lost the call, but the model still read this.
            None => Event::Injected(result.text),
        });
    }
}

/// Gives an id to each call that has none. `before` counts the calls that the reply has already.
fn open_calls(calls: &mut [ToolCall], before: usize) -> Vec<OpenCall> {
    let open = |(index, call): (usize, &mut ToolCall)| {
        let id_is_ours = call.id.is_empty();
        if id_is_ours {
            call.id = format!("call-{}", before + index + 1);
        }
        OpenCall { id: call.id.clone(), id_is_ours, tool: call.name.clone() }
    };
    calls.iter_mut().enumerate().map(open).collect()
}

fn append_line(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push('\n');
    }
    text.push_str(more);
}
