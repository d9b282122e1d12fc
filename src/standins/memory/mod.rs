//! A stand-in for more-than-7s: one bank of cards, written through tools and injected into the system prompt.

mod bank;
mod block;
mod card;
mod quotes;
mod ranking;
mod setup;

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};

pub use block::Budget;
pub use card::{Card, Kind, MOST_CARDS, Moment, START};
pub use ranking::Query;

use self::bank::{Bank, Rejection, Write};
use self::quotes::Heard;
use self::setup::Setup;
use super::{data, understood, units};
use crate::error::Result;
use crate::tools::{CallResult, Effect, Scripted, State, Toolset};
use crate::trace::{ToolResult, ToolSpec, TurnStart};

/// A longer message leaves the model without the whole section.
pub const LONGEST_QUERY: usize = 16_000;
const QUOTE_REFUSED: &str = "quote-refused";
const WRITE_FAILED: &str = "write-failed";

struct Wording {
    tools: Vec<Arc<ToolSpec>>,
    section: Section,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    rules: String,
    today: String,
    preamble: String,
    nothing: String,
}

static WORDING: LazyLock<Result<Wording>> = LazyLock::new(|| {
    Ok(Wording {
        tools: data("memory/data/tools.yaml", include_str!("data/tools.yaml"))?,
        section: data("memory/data/section.yaml", include_str!("data/section.yaml"))?,
    })
});

pub fn open() -> Result<Box<dyn Toolset>> {
    let wording = WORDING.as_ref().map_err(Clone::clone)?;
    Ok(Box::new(Memory { wording, setup: Setup::default(), bank: Bank::default(), heard: Heard::default() }))
}

struct Memory {
    wording: &'static Wording,
    setup: Setup,
    bank: Bank,
    heard: Heard,
}

/// The parameters of all four tools. Their schemas say which of them each one needs.
#[derive(Deserialize)]
struct Arguments<'a> {
    id: Option<&'a str>,
    kind: Option<Kind>,
    text: Option<&'a str>,
    source: Option<&'a str>,
    key: Option<&'a str>,
    pinned: Option<bool>,
}

impl Memory {
    /// The plugin's checks, in its order. `None` is a call that only reads.
    fn admit<'a>(&self, tool: &str, arguments: &'a Value) -> Result<Option<Write<'a>>, Rejection> {
        let given = Arguments::deserialize(arguments).map_err(|error| Rejection::Failed(error.to_string()))?;
        let filled = |name: &str, value: Option<&'a str>| {
            let value = value.map(str::trim).filter(|value| !value.is_empty());
            value.ok_or_else(|| Rejection::Failed(format!("{name} 必须是非空字符串")))
        };
        let write = match tool {
            "fish_remember" => {
                let kind = given.kind.ok_or_else(|| Rejection::Failed("缺少 kind".to_owned()))?;
                let (text, source) = (filled("text", given.text)?, filled("source", given.source)?);
                let key = given.key.map(|key| filled("key", Some(key))).transpose()?;
                self.may_write(source)?;
                Write::Remember { kind, text, source, key, pinned: given.pinned }
            }
            "fish_revise" => {
                let id = filled("id", given.id)?;
                let (text, source) = (filled("text", given.text)?, filled("source", given.source)?);
                self.may_write(source)?;
                Write::Revise { at: self.bank.find(id)?, text, source }
            }
            "fish_forget" => {
                let id = filled("id", given.id)?;
                self.may_write(filled("source", given.source)?)?;
                Write::Forget { at: self.bank.find(id)? }
            }
            _ => return self.may_read().map(|()| None),
        };
        Ok(Some(write))
    }

    fn may_write(&self, quote: &str) -> Result<(), Rejection> {
        if self.setup.require_quote && !self.heard.verifies(quote) { Err(quote_refused()) } else { self.may_read() }
    }

    fn may_read(&self) -> Result<(), Rejection> {
        if self.setup.damaged {
            Err(Rejection::Failed("记忆档案已损坏，无法读取".to_owned()))
        } else {
            Ok(())
        }
    }

    fn run(&mut self, tool: &str, arguments: &Value) -> Result<ToolResult, Rejection> {
        match self.admit(tool, arguments)? {
            Some(write) => self.bank.apply(write),
            None => Ok(self.bank.list()),
        }
    }
}

fn quote_refused() -> Rejection {
    Rejection::Refused("没有改动记忆：用户最近的消息里找不到 source 这句话。请逐字照抄用户的原话。".to_owned())
}

#[async_trait]
impl Toolset for Memory {
    fn begin_case(&mut self, setup: &Value) -> Result<()> {
        self.setup = Setup::read(setup)?;
        self.bank.seed(self.setup.cards()?);
        Ok(())
    }

    fn begin_turn(&mut self, turn: &TurnStart) {
        if turn.fresh {
            self.heard = Heard::default();
        }
        if turn.speaker.is_user() {
            self.heard.push(&turn.prompt);
        }
    }

    fn system(&self) -> Option<String> {
        let message = self.heard.latest();
        if !self.setup.enabled || self.setup.damaged || units(message) > LONGEST_QUERY {
            return None;
        }
        let Section { rules, today, preamble, nothing } = &self.wording.section;
        let (cards, now, budget) = (self.bank.cards(), self.bank.now(), self.setup.budget());
        let block = budget.fill(&budget.offer(cards, &Query::new(message).rank(cards), now));
        let memories = if block.cards.is_empty() { nothing.clone() } else { block.render(preamble) };
        Some(format!("{rules}\n\n{}\n\n{memories}", today.replace("{date}", &now.date().to_string())))
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        &self.wording.tools
    }

    fn is_attached(&self, _tool: &str) -> bool {
        self.setup.enabled
    }

    fn outcomes(&self) -> &'static [&'static str] {
        &[QUOTE_REFUSED, WRITE_FAILED]
    }

    fn refusal(&self, tool: &str, arguments: &Value) -> Option<ToolResult> {
        self.admit(tool, &understood(self.catalogue(), tool, arguments).ok()?).err().map(ToolResult::from)
    }

    async fn call(&mut self, tool: &ToolSpec, arguments: &Value, scripted: Option<Scripted<'_>>) -> CallResult {
        let arguments = &understood(self.catalogue(), &tool.name, &tool.with_defaults(arguments))?;
        let Some(Scripted { outcome, effect }) = scripted else {
            return Ok(self.run(&tool.name, arguments).unwrap_or_else(ToolResult::from));
        };
        if effect == Some(Effect::Applied)
            && let Err(failure) = self.run(&tool.name, arguments)
        {
            return Ok(failure.into());
        }
        Ok(match outcome {
            QUOTE_REFUSED => quote_refused().into(),
            _ => ToolResult::error(None, "EACCES: permission denied, open 'memories.json.tmp'"),
        })
    }

    fn state(&self) -> Option<State> {
        let object = |card: &Card| {
            let mut object = json!(card);
            object["type"] = "card".into();
            (card.id.clone(), object)
        };
        Some(Arc::new(self.bank.cards().iter().map(object).collect()))
    }
}
