//! Lists of messages: OpenAI chat and Anthropic Messages. They never clash, so one reader takes both.

use std::sync::Arc;

use serde_json::Value;

use super::content;
use crate::error::{Error, Result};
use crate::trace::{Context, Conversation, Event, Reply, ToolResult, ToolSpec, TurnStart};

/// How hosts open the messages that they write in the user's role.
const HOST_OPENINGS: [&str; 2] = ["<system-reminder>", "Current runtime context. This snapshot supersedes"];

/// A record that is a whole conversation: `{messages, …}` or a bare list.
pub fn whole(record: &Value, conversation: Conversation) -> Result<Conversation> {
    let mut chat = Chat::new(conversation);
    chat.set_context(record, &[]);
    for (index, message) in messages(record)?.iter().enumerate() {
        chat.take(message).map_err(|error| Error::new(format!("message {}: {}", index + 1, error.summary())))?;
    }
    Ok(chat.finish())
}

pub fn messages(record: &Value) -> Result<&[Value]> {
    let list = record.get("messages").unwrap_or(record).as_array();
    list.map(Vec::as_slice).ok_or_else(|| Error::new("`messages` is not a list"))
}

pub fn is_system(message: &Value) -> bool {
    matches!(message["role"].as_str(), Some("system" | "developer"))
}

/// The reply in an assistant's message that holds no results.
pub fn reply(message: &Value, blocks: &[Value]) -> Result<Reply> {
    let mut reply = content::reply(blocks)?;
    for call in content::blocks(&message["tool_calls"]).iter().chain(content::blocks(&message["function_call"])) {
        reply.calls.push(content::call(call)?);
    }
    if reply.text.is_empty() {
        reply.text = content::string(&message["refusal"]);
    }
    let reasoning = ["reasoning_content", "reasoning"].iter().find_map(|key| message[key].as_str());
    reply.reasoning = reply.reasoning.or(reasoning.map(str::to_owned));
    Ok(reply)
}

pub struct Chat {
    conversation: Conversation,
    system: Vec<String>,
    tools: Vec<Arc<ToolSpec>>,
    context_changed: bool,
    /// The ids and tools of the calls that have no result yet, by reply.
    unanswered: Vec<Vec<(String, String)>>,
}

impl Chat {
    pub fn new(conversation: Conversation) -> Self {
        Self { conversation, system: Vec::new(), tools: Vec::new(), context_changed: false, unanswered: Vec::new() }
    }

    /// Takes the `system` and `tools` of a request, and the system messages that open it.
    pub fn set_context(&mut self, request: &Value, system_messages: &[Value]) {
        let prompts = std::iter::once(&request["system"]).chain(system_messages.iter().map(|it| &it["content"]));
        self.system = prompts.filter(|prompt| !prompt.is_null()).map(|prompt| content::text(prompt, "\n\n")).collect();
        self.tools = content::tools(request.get("tools").unwrap_or(&request["functions"]));
        self.context_changed = true;
    }

    pub fn take(&mut self, message: &Value) -> Result<()> {
        let blocks = content::blocks(&message["content"]);
        if message.get("content").is_none() && message.get("parts").is_some() {
            return Err(Error::new("a message has `parts` in place of `content`"));
        }
        match message["role"].as_str() {
            _ if is_system(message) => {
                self.system.push(content::text(&message["content"], "\n\n"));
                self.context_changed = true;
            }
            Some("user") => self.hear_user(blocks),
            Some("assistant") => self.hear_assistant(message, blocks)?,
            Some("tool" | "function") => self.answer(message),
            Some(other) => return Err(Error::unknown("role", other, ["system", "user", "assistant", "tool"])),
            None => return Err(Error::new("a message has no `role`")),
        }
        Ok(())
    }

    /// Takes a message in the user's role that is known to be the host's.
    pub fn inject(&mut self, message: &Value) {
        let (results, rest): (Vec<_>, Vec<_>) =
            content::blocks(&message["content"]).iter().partition(|it| is_result(it));
        results.into_iter().for_each(|result| self.answer(result));
        rest.into_iter().filter_map(content::block_text).for_each(|text| self.conversation.push(Event::Injected(text)));
    }

    pub fn finish(mut self) -> Conversation {
        self.conversation.push(Event::End);
        self.conversation
    }

    fn hear_user(&mut self, blocks: &[Value]) {
        let (results, rest): (Vec<_>, Vec<_>) = blocks.iter().partition(|block| is_result(block));
        results.iter().for_each(|result| self.answer(result));
        let (injected, typed): (Vec<_>, Vec<_>) = rest
            .into_iter()
            .filter_map(content::block_text)
            .filter(|text| !text.trim().is_empty())
            .partition(|text| is_from_host(text));
        // A message of nothing but a picture is still the user speaking.
        if !typed.is_empty() || (results.is_empty() && injected.is_empty()) {
            self.conversation.push(Event::Turn(TurnStart { prompt: typed.join("\n"), ..TurnStart::default() }));
        }
        injected.into_iter().for_each(|text| self.conversation.push(Event::Injected(text)));
    }

    /// Tools that the provider runs leave their results inside the assistant's message, which is then several steps.
    fn hear_assistant(&mut self, message: &Value, blocks: &[Value]) -> Result<()> {
        if !blocks.iter().any(is_result) {
            self.say(reply(message, blocks)?);
            return Ok(());
        }
        for run in blocks.chunk_by(|a, b| is_result(a) == is_result(b)) {
            if run.iter().any(is_result) {
                run.iter().for_each(|result| self.answer(result));
            } else {
                self.say(content::reply(run)?);
            }
        }
        Ok(())
    }

    fn say(&mut self, mut reply: Reply) {
        if std::mem::take(&mut self.context_changed) && !(self.system.is_empty() && self.tools.is_empty()) {
            let system = (!self.system.is_empty()).then(|| self.system.join("\n\n"));
            self.conversation.push(Event::Context(Context::new(system, self.tools.clone())));
        }
        for (index, call) in reply.calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty()) {
            call.id = format!("call-{}", index + 1);
        }
        self.unanswered.retain(|calls| !calls.is_empty());
        self.unanswered.push(reply.calls.iter().map(|call| (call.id.clone(), call.name.clone())).collect());
        self.conversation.push(Event::Reply(reply));
    }

    /// Takes a `tool` message or a result block. Without an id it answers the first open call of its tool.
    fn answer(&mut self, result: &Value) {
        let id = ["tool_call_id", "tool_use_id"].iter().find_map(|key| content::id(&result[key]));
        let fits = |(call, tool): &(String, String)| match &id {
            Some(id) => id == call,
            None => result["name"].as_str().is_none_or(|name| name == tool),
        };
        let call =
            self.unanswered.iter_mut().rev().find_map(|calls| Some(calls.remove(calls.iter().position(fits)?).0));
        let text = content::text(&result["content"], "\n");
        self.conversation.push(match call {
            Some(call) => {
                let is_error = result["is_error"].as_bool();
                Event::Result { call, result: ToolResult { text, is_error, ..ToolResult::default() } }
            }
            // The log has lost the call, but the model still read this.
            None => Event::Injected(text),
        });
    }
}

fn is_result(block: &Value) -> bool {
    content::kind(block).ends_with("tool_result")
}

fn is_from_host(text: &str) -> bool {
    let text = text.trim();
    let typed_after = text.rsplit_once("</system-reminder>").is_some_and(|(_, rest)| !rest.is_empty());
    HOST_OPENINGS.iter().any(|opening| text.starts_with(opening)) && !typed_after
}
