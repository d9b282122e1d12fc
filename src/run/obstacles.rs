//! Why a case cannot be played fairly with the tools at hand. The model is neither blamed nor credited for that.

use std::collections::HashMap;
use std::sync::Arc;

use super::HostedSuite;
use crate::input::Names;
use crate::standins;
use crate::suite::{Case, Needs};
use crate::tools::{Launch, Variant};
use crate::trace::ToolSpec;

/// Given a case and a test of whether a tool is offered: tools that the case cannot pass without, and that are not.
pub type Lacking<'a> = &'a dyn Fn(&Case, &dyn Fn(&Names) -> bool) -> Option<String>;

impl HostedSuite {
    /// The cases to skip, by id, with the reasons. A tool counts as offered if any of the variants offers it.
    pub fn obstacles(&self, variants: &[&Variant], lacking: Lacking<'_>) -> HashMap<&str, String> {
        let mut found = HashMap::new();
        for session in self.suite.sessions(|_| true).values() {
            let mut reasons = session.iter().enumerate().filter_map(|(index, case)| {
                let reason = self.unmet_need(case).or_else(|| self.unapplied_setup(case, session[0]));
                Some((index, reason.or_else(|| self.lacking_tool(case, variants, lacking))?))
            });
            let Some((first, reason)) = reasons.next() else { continue };
            let id = session[first].info.id.as_str();
            for later in &session[first + 1..] {
                found.insert(later.info.id.as_str(), format!("it follows `{id}` in its session, which is skipped"));
            }
            found.extend(reasons.chain([(first, reason)]).map(|(index, why)| (session[index].info.id.as_str(), why)));
        }
        found
    }

    /// The live tools that a call would not reach, for want of `allow`.
    pub fn blocked_tools(&self) -> Vec<String> {
        let blocked = self.catalogue.iter().filter(|tool| !self.suite.tools.lets_run(tool));
        blocked.map(|tool| tool.name.clone()).collect()
    }

    fn tools_of(&self, case: &Case) -> &[Arc<ToolSpec>] {
        self.listing_of(case).map_or(&[], |listing| &listing.tools)
    }

    fn unmet_need(&self, case: &Case) -> Option<String> {
        let Needs::Standin = case.needs?;
        self.suite.tools.standin.is_none().then(|| "the case needs the stand-in".to_owned())
    }

    /// `first` is the case that starts the session's tools.
    fn unapplied_setup(&self, case: &Case, first: &Case) -> Option<String> {
        let known = self.host.setup_keys()?;
        let setup = case.setup.as_object()?;
        let mut strays = Vec::new();
        for (key, value) in setup.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            match self.has_switched_tools(case, key) {
                None => strays.push(format!("`{key}`")),
                Some(has_them) if value.as_bool() == Some(has_them) => {}
                Some(true) => return Some(format!("its `setup` turns `{key}` off, and this toolset has those tools")),
                Some(false) => {
                    return Some(format!("its `setup` turns `{key}` on, and this toolset lacks those tools"));
                }
            }
        }
        let strays = strays.join(", ");
        if !strays.is_empty() {
            return Some(format!("this toolset cannot apply {strays} of the case's `setup`"));
        }
        let (late, _) = setup.iter().find(|(key, value)| {
            Launch::KEYS.contains(&key.as_str())
                && ![first.setup.get(key), self.suite.setup.get(*key)].contains(&Some(value))
        })?;
        Some(format!("`{late}` of its `setup` cannot change in a session, whose tools `{}` has started", first.info.id))
    }

    /// For a key that only turns some of a stand-in's tools on: whether this toolset has any of them.
    fn has_switched_tools(&self, case: &Case, key: &str) -> Option<bool> {
        let switched = standins::switched_by(self.suite.own_standin?, key)?;
        Some(self.tools_of(case).iter().any(|tool| switched.contains(&tool.name)))
    }

    fn lacking_tool(&self, case: &Case, variants: &[&Variant], lacking: Lacking<'_>) -> Option<String> {
        let tools = &self.suite.tools;
        let own = self.tools_of(case);
        let shown = variants.iter().flat_map(|variant| variant.snapshot.as_ref().map_or(own, |it| &it.tools));
        // In DSH, code can call a tool that is not attached.
        let attach = case.attach.as_ref().filter(|_| tools.dsh.is_none());
        let offered: Vec<&String> = shown
            .map(|tool| &tool.name)
            .chain(tools.later.iter())
            .filter(|name| attach.is_none_or(|names| names.contains(name)))
            .collect();
        let is_offered = |names: &Names| offered.iter().any(|name| names.contains(name));

        if let Some(expected) = lacking(case, &is_offered) {
            return Some(if variants.iter().all(|variant| variant.snapshot.is_some()) {
                format!("the snapshot has none of the tools that the case expects: {expected}")
            } else {
                format!("the case expects a call of {expected}, which the model is not offered")
            });
        }
        case.faults.iter().find_map(|fault| match &fault.outcome {
            _ if !is_offered(&fault.tool) => {
                Some(format!("its fault is on {}, which the model is not offered", fault.tool))
            }
            Some(outcome)
                if fault.text.is_none() && (tools.standin.is_none() || tools.standin != self.suite.own_standin) =>
            {
                Some(format!("this toolset cannot play the outcome `{}`, and its fault has no `text`", **outcome))
            }
            _ => None,
        })
    }
}
