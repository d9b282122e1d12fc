//! A suite with its host, checked against each other before anything is spent.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::host::{self, ConversationPlan, Halt, Host};
use crate::model::{self, Model};
use crate::suite::{Case, Suite};
use crate::text;
use crate::tools::{Snapshot, Variant};
use crate::trace::{CaseInfo, Conversation, Event, FORMAT, Key, Manifest, Provenance, Replies, Side, ToolSpec};

pub struct HostedSuite {
    pub suite: Suite,
    pub host: Box<dyn Host>,
    /// Every tool of the toolset.
    pub catalogue: Vec<Arc<ToolSpec>>,
    base: Variant,
}

impl HostedSuite {
    pub async fn open(suite: Suite) -> Result<Self> {
        let host = host::open(&suite)?;
        let hosted = Self { catalogue: host.inspect(&suite).await?, base: suite.variant("")?, suite, host };
        let mut errors: Vec<Error> =
            hosted.catalogue.iter().filter_map(|tool| model::check_tool_name(&tool.name).err()).collect();
        if !hosted.suite.tools_swapped {
            let names = hosted.tool_names();
            let lists = hosted
                .suite
                .cases
                .iter()
                .flat_map(|case| case.faults.iter().map(|fault| &fault.tool).chain(&case.attach));
            errors.extend(lists.flat_map(|list| list.unknown("tool", &names)));
        }
        Error::all(errors).map(|()| hosted)
    }

    /// The tools that the suite may name.
    pub fn tool_names(&self) -> Vec<&str> {
        self.names_under(&self.base)
    }

    fn names_under<'a>(&'a self, variant: &'a Variant) -> Vec<&'a str> {
        let shown = variant.snapshot.iter().flat_map(|snapshot| &snapshot.tools);
        self.catalogue.iter().chain(shown).map(|tool| tool.name.as_str()).collect()
    }

    pub fn variant(&self, name: &str) -> Result<Variant> {
        let variant = self.suite.variant(name)?;
        Error::all(variant.unknown_tools(&self.names_under(&variant))).map(|()| variant)
    }

    /// Where the variant's snapshot and the toolset behind it no longer match.
    pub fn mismatches(&self, variant: &Variant) -> Vec<String> {
        variant.snapshot.iter().flat_map(|snapshot| snapshot.mismatches(&self.catalogue)).collect()
    }

    /// What the model is given in one case, or else every tool with the first case's system prompt.
    pub async fn offer(&self, id: Option<&str>, variant: &Variant) -> Result<Snapshot> {
        let mut cases = self.suite.cases.iter().filter(|case| case.prompt().is_some());
        let unknown = Error::unknown("case", id.unwrap_or_default(), cases.clone().map(|case| &case.info.id));
        let context = self
            .host
            .context(cases.find(|case| id.is_none_or(|id| case.info.id == id)).ok_or(unknown)?, variant)
            .await?;
        let all = variant.snapshot.as_ref().map_or(&self.catalogue, |snapshot| &snapshot.tools);
        let tools = if id.is_some() {
            context.tools.clone()
        } else {
            all.iter().filter_map(|tool| variant.edit_tool(tool)).collect()
        };
        Ok(Snapshot { system: context.system.clone(), tools })
    }

    /// The manifest of a run that starts now, of one trial and with the suite's own step limit.
    pub fn manifest(&self, replies: Replies, sides: Vec<Side>, cases: Vec<CaseInfo>) -> Manifest {
        let tools = (&self.suite.system, &self.suite.tools, &self.catalogue);
        Manifest {
            format: FORMAT,
            rehearsal: env!("CARGO_PKG_VERSION").to_owned(),
            started: format!("{:.3}", jiff::Timestamp::now()),
            suite: self.suite.name.clone(),
            prompts: None,
            language: self.suite.language,
            replies,
            sides,
            trials: 1,
            max_steps: self.suite.max_steps,
            shard: None,
            against: None,
            tools: text::digest_of(&tools),
            cases,
        }
    }

    /// Plays one conversation in memory, for a model that costs nothing.
    pub async fn rehearse(&self, session: &[&Case], model: &dyn Model) -> Result<Conversation> {
        let name = session.first().map(|case| case.info.session.clone()).unwrap_or_default();
        let mut conversation =
            Conversation::new(Key { session: name, trial: 1, attempt: 1, ..Key::default() }, Provenance::Run);
        let plan = ConversationPlan { session, variant: &self.base, model, max_steps: self.suite.max_steps };
        if let Err(Halt::Setup(error) | Halt::NoVerdict(error)) = self.host.play(plan, &mut conversation).await {
            return Err(error);
        }
        conversation.push(Event::End);
        Ok(conversation)
    }
}
