//! A suite with its host, checked against each other before anything is spent.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::host::{self, ConversationPlan, Halt, Host};
use crate::input::Located;
use crate::model::{self, Model};
use crate::suite::{Case, Suite};
use crate::tools::{Breakdown, Fault, Launch, Snapshot, Variant, Workspace, Workspaces, unknown_arguments, writes};
use crate::trace::{
    CaseInfo, Context, Conversation, Ending, Event, FORMAT, Key, Manifest, Provenance, Replies, Side, Sink, Surface,
    ToolSpec,
};
use crate::{secrets, text};

pub struct HostedSuite {
    pub suite: Suite,
    pub(super) host: Box<dyn Host>,
    /// Every tool of the toolset, however a case starts it.
    pub catalogue: Vec<Arc<ToolSpec>>,
    workspaces: Workspaces,
    /// How each session's tools are started, by its name.
    launches: HashMap<String, Launch>,
    /// What the tools offer, for each way of starting them that may change it.
    listings: Vec<(Launch, Snapshot)>,
    /// A digest of each seed.
    seeds: Vec<String>,
    base: Variant,
}

impl HostedSuite {
    pub async fn open(suite: Suite) -> Result<Self> {
        let host = host::open(&suite)?;
        let workspaces = suite.tools.workspaces(&suite.tools_origin)?;
        let launches = suite.launches(&host.setup_keys().unwrap_or_default())?;
        let (mut listings, usual) = (Vec::<(Launch, Snapshot)>::new(), Launch::default());
        for launch in launches.values().chain(launches.is_empty().then_some(&usual)) {
            if !listings.iter().any(|(listed, _)| listed.has_tools_of(launch)) {
                listings.push((launch.clone(), look(host.as_ref(), &workspaces, launch, &suite, None).await?));
            }
        }
        let seeded = launches.values().unique_by(|launch| workspaces.seed_of(launch));
        let tools = listings.iter().flat_map(|(_, listing)| &listing.tools);
        let hosted = Self {
            catalogue: tools.unique_by(|tool| &tool.name).cloned().collect(),
            seeds: seeded.filter_map(|launch| workspaces.digest(launch).transpose()).try_collect()?,
            base: suite.variant("")?,
            launches: launches.into_iter().collect(),
            suite,
            host,
            workspaces,
            listings,
        };
        Error::all(hosted.mistakes().await).map(|()| hosted)
    }

    async fn mistakes(&self) -> Vec<Error> {
        let names = self.tool_names();
        let mut errors = self.host.mistakes(&self.suite, &names).await;
        errors.extend(self.catalogue.iter().filter_map(|tool| model::check_tool_name(&tool.name).err()));
        errors.extend(self.suite.tools.mistaken_probe(&self.catalogue));
        if !self.suite.tools_swapped {
            let cases = self.suite.cases.iter();
            let lists = cases.flat_map(|case| case.faults.iter().map(|fault| &fault.tool).chain(&case.attach));
            errors.extend(lists.flat_map(|list| list.unknown("tool", &names)));
        }
        errors
    }

    /// The arguments that faults wait for, and their tools lack. Such a fault lets the real call through.
    pub fn unknown_arguments(&self) -> Vec<Error> {
        let of_fault = |fault: &Located<Fault>| {
            let names = fault.when.iter().filter_map(|when| when.written().as_object()).flatten();
            let unknown = unknown_arguments(names.map(|(name, _)| name.as_str()), &fault.tool, &self.catalogue);
            unknown.into_iter().map(|warning| warning.at(&fault.place)).collect_vec()
        };
        self.suite.cases.iter().flat_map(|case| &case.faults).flat_map(of_fault).unique_by(Error::summary).collect()
    }

    /// The tools that the suite may name.
    pub fn tool_names(&self) -> Vec<&str> {
        self.names_under(&self.base)
    }

    fn names_under<'a>(&'a self, variant: &'a Variant) -> Vec<&'a str> {
        let shown = variant.snapshot.iter().flat_map(|snapshot| &snapshot.tools);
        let listed = self.catalogue.iter().chain(shown).map(|tool| tool.name.as_str());
        listed.chain(self.suite.tools.later.iter().map(String::as_str)).collect()
    }

    pub fn variant(&self, name: &str) -> Result<Variant> {
        let variant = self.suite.variant(name)?;
        Error::all(variant.unknown_tools(&self.names_under(&variant))).map(|()| variant)
    }

    /// Where the variant's snapshot and the toolset behind it no longer match.
    pub fn mismatches(&self, variant: &Variant) -> Vec<String> {
        variant.snapshot.iter().flat_map(|snapshot| snapshot.mismatches(&self.catalogue)).collect()
    }

    fn launch_of(&self, case: &Case) -> Launch {
        self.launches.get(&case.info.session).cloned().unwrap_or_default()
    }

    /// What the tools offer as the case's session starts them.
    pub(super) fn listing_of(&self, case: &Case) -> Option<&Snapshot> {
        let launch = self.launch_of(case);
        self.listings.iter().find(|(listed, _)| listed.has_tools_of(&launch)).map(|(_, listing)| listing)
    }

    /// What the model would be given at the start of a case.
    pub async fn context(&self, case: &Case, variant: &Variant) -> Result<Arc<Context>> {
        if let Some(context) = self.listing_of(case).and_then(|listing| self.host.foresee(listing, case, variant)) {
            return Ok(context);
        }
        let launch = self.launch_of(case);
        let Snapshot { system, tools } =
            look(self.host.as_ref(), &self.workspaces, &launch, &self.suite, Some((case, variant))).await?;
        Ok(Context::new(system, tools))
    }

    /// What the model is given in one case, or else every tool with the first case's system prompt.
    pub async fn offer(&self, id: Option<&str>, variant: &Variant) -> Result<Snapshot> {
        let mut cases = self.suite.cases.iter().filter(|case| case.prompt().is_some());
        let unknown = Error::unknown("case", id.unwrap_or_default(), cases.clone().map(|case| &case.info.id));
        let case = cases.find(|case| id.is_none_or(|id| case.info.id == id)).ok_or(unknown)?;
        let context = self.context(case, variant).await?;
        let all = variant.snapshot.as_ref().map_or(&self.catalogue, |snapshot| &snapshot.tools);
        let tools = if id.is_some() {
            context.tools.clone()
        } else {
            all.iter().filter_map(|tool| variant.edit_tool(tool)).collect()
        };
        Ok(Snapshot { system: context.system.clone(), tools })
    }

    /// What the suite could be expected to test.
    pub fn surface(&self) -> Surface {
        let faults = || self.suite.cases.iter().flat_map(|case| &case.faults);
        let unrefused = writes(&self.catalogue).into_iter().filter(|tool| !faults().any(|it| it.tool.contains(tool)));
        Surface {
            tools: self.catalogue.iter().map(|tool| tool.name.clone()).collect(),
            unrefused: unrefused.map(str::to_owned).collect(),
        }
    }

    /// The manifest of a run that starts now, of one trial and with the suite's own step limit.
    pub fn manifest(&self, replies: Replies, sides: Vec<Side>, cases: Vec<CaseInfo>) -> Manifest {
        // DSH says whether a call reads, not a tool, so its mark is only an estimate and is no part of the toolset.
        let marked = |tool: &ToolSpec| {
            let mut tool = tool.clone();
            tool.read_only &= self.suite.tools.dsh.is_none();
            tool
        };
        let catalogue: Vec<ToolSpec> = self.catalogue.iter().map(|tool| marked(tool)).collect();
        let tools = text::digest_of(&(&self.suite.system, &self.suite.tools, catalogue));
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
            surface: Some(self.surface()),
            tools: if self.seeds.is_empty() { tools } else { text::digest_of(&(tools, &self.seeds)) },
            cases,
        }
    }

    /// Plays one conversation in a fresh workspace. The caller emits `Event::End`.
    ///
    /// The sandbox, as the conversation leaves it, is copied to `keep_in`.
    pub(super) async fn play(
        &self,
        plan: ConversationPlan<'_>,
        sink: &mut dyn Sink,
        keep_in: Option<&Path>,
    ) -> Result<(), Halt> {
        let Some(first) = plan.session.first() else { return Ok(()) };
        let mut sink = Guarded { sink, is_live: self.suite.tools.is_live(), was_answered: false };
        let mut workspace = match self.workspaces.open(&self.launch_of(first)).await {
            Ok(workspace) => workspace,
            Err(error) => return host::spoil_start(plan, error.summary(), &mut sink),
        };
        let played = match workspace.begin().await {
            Ok(()) => host::play(self.host.as_ref(), plan, &workspace, &mut sink).await,
            Err(Breakdown(reason)) => host::spoil_start(plan, reason, &mut sink),
        };
        if let Some(folder) = keep_in {
            workspace.keep(folder).await?;
        }
        // A turn that has broken off keeps its own reason.
        if let Err(Breakdown(reason)) = workspace.close().await
            && sink.was_answered
        {
            sink.emit(Event::TurnEnd(Ending::Spoiled(reason)))?;
        }
        played
    }

    /// Plays one conversation in memory, for a model that costs nothing.
    pub async fn rehearse(&self, session: &[&Case], model: &dyn Model) -> Result<Conversation> {
        let name = session.first().map(|case| case.info.session.clone()).unwrap_or_default();
        let mut conversation =
            Conversation::new(Key { session: name, trial: 1, attempt: 1, ..Key::default() }, Provenance::Run);
        let plan = ConversationPlan { session, variant: &self.base, model, max_steps: self.suite.max_steps };
        if let Err(Halt::Setup(error) | Halt::NoVerdict(error)) = self.play(plan, &mut conversation, None).await {
            return Err(error);
        }
        conversation.push(Event::End);
        Ok(conversation)
    }
}

/// Starts the tools to see what they offer, in all or to one case.
///
/// That is no trial, so `before` runs only if they cannot start without it.
async fn look(
    host: &dyn Host,
    workspaces: &Workspaces,
    launch: &Launch,
    suite: &Suite,
    only: Option<(&Case, &Variant)>,
) -> Result<Snapshot> {
    let mut workspace = workspaces.open(launch).await?;
    let listing = match offered(host, &workspace, only).await {
        Err(_) if suite.tools.before.is_some() => {
            workspace.begin().await?;
            offered(host, &workspace, only).await?
        }
        listed => listed?,
    };
    let kept = suite.tools.is_live().then(|| for_keeping(listing.system.as_deref(), &listing.tools, &workspace));
    workspace.close().await?;
    Ok(kept.unwrap_or(listing))
}

async fn offered(host: &dyn Host, workspace: &Workspace, only: Option<(&Case, &Variant)>) -> Result<Snapshot> {
    let Some((case, variant)) = only else { return host.inspect(workspace).await };
    let context = host.context(case, variant, workspace).await?;
    Ok(Snapshot { system: context.system.clone(), tools: context.tools.clone() })
}

/// With no secret, and with nothing of this one sandbox.
fn for_keeping(system: Option<&str>, tools: &[Arc<ToolSpec>], workspace: &Workspace) -> Snapshot {
    let clean = |text: &str| workspace.unfill(&secrets::hidden(text));
    let tools = tools.iter().map(|tool| Arc::new(tool.edited(&mut |text| *text = clean(text))));
    Snapshot { system: system.map(clean), tools: tools.collect() }
}

/// The one way from a host to the trace.
struct Guarded<'a> {
    sink: &'a mut dyn Sink,
    /// Other tools know no secret, and the gateway hides its own.
    is_live: bool,
    /// Whether the last event ended a turn well.
    was_answered: bool,
}

impl Sink for Guarded<'_> {
    fn emit(&mut self, mut event: Event) -> Result<()> {
        self.was_answered = matches!(event, Event::TurnEnd(Ending::Answered));
        if self.is_live {
            event.hide_secrets();
            if let Event::Turn(start) = &mut event {
                start.live = true;
            }
        }
        self.sink.emit(event)
    }
}
