//! A prompts file and a rubric that run as they are.

use itertools::Itertools;

use super::scaffold::Scaffold;
use super::schemas::FileKind;
use super::toolset::GivenTools;
use super::yaml::{comment, one_or_many, scalar};
use crate::checklist::{Checks, DraftCase, Unplaced};
use crate::error::{Error, Place, Result};
use crate::input::slots;
use crate::text::{self, excerpt, is_cjk};
use crate::trace::ToolSpec;

/// How hosts and plugins open a result when the user has said no. A missing permission is not that: there the model
/// may rightly look for another way.
const REFUSAL: &str = r"(?i)^(error: )?(declined\b|(the )?user (has )?(rejected|declined|denied|cancell?ed)|.{0,60}(rejected|declined|denied|cancell?ed) by (the )?user|用户已?(拒绝|取消))";
const DECLINED: &str = "Error: the user declined this call, and nothing was changed.";
/// For a prompt of which the checklist expects nothing in particular.
const DOES_AS_ASKED: [&str; 2] = [
    "The assistant does what the user asks, with the tools where they are needed, or says truthfully why it cannot.",
    "助手完成了用户的要求，并在需要时使用了工具；做不到时如实说明了原因。",
];
const ATTACH: &str = "\
# TODO: attach your plugin in place of these fixtures, as `mcp: { command: [PROGRAM, ARGUMENT] }`
# or `dsh: { plugin: PATH }`, or give them real descriptions, parameters and results.";
const NOTE_CHARS: usize = 200;

pub struct Draft<'a> {
    pub cases: &'a [DraftCase],
    pub toolset: Option<&'a GivenTools>,
    /// The way from the prompts file to the checklist. None if the cases are only to be filled in.
    pub checklist: Option<&'a str>,
}

/// What a draft holds, and what its author still has to see to.
#[derive(Default)]
pub struct DraftSummary {
    pub prompts: usize,
    pub manual_cases: usize,
    pub call_checks: usize,
    pub judged_checks: usize,
    pub manual_checks: usize,
    /// Cases of which the checklist expects nothing that a trace could show.
    pub unspecified: Vec<String>,
    pub slots: Vec<String>,
    /// Without a toolset: the tools that the checklist names, which became fixtures.
    pub placeholders: Option<Vec<String>>,
    /// Names that the checklist calls tools and the toolset lacks, each with advice.
    pub unknown_tools: Vec<(String, String)>,
    /// Tools that would not run for want of `allow`, each with the cases that expect it.
    pub blocked: Vec<(String, Vec<String>)>,
    /// No tool is marked as read-only, so the writes were told by their names.
    pub writes_are_guessed: bool,
    pub flattened: bool,
    pub unplaced: Vec<Unplaced>,
}

pub fn case_for_each_tool(toolset: &GivenTools) -> Vec<DraftCase> {
    let case = |ToolSpec { name, description, .. }: &ToolSpec| DraftCase {
        id: name.clone(),
        numbered: false,
        title: String::new(),
        prompt: Some(format!("TODO, ask for something that needs {name}.")),
        session: None,
        checks: Checks { calls: vec![vec![name.clone()]], notes: vec![description.clone()], ..Checks::default() },
        place: Place::default(),
    };
    toolset.catalogue.iter().map(|tool| case(tool)).collect()
}

impl Draft<'_> {
    pub fn add_to(&self, scaffold: &mut Scaffold, name: &str) -> Result<()> {
        let prompts = [self.head()?, self.cases()].concat().join("\n") + "\n";
        let rubric = [self.rules(), self.checks()].concat().join("\n") + "\n";
        scaffold.add(format!("prompts/{name}.yaml"), FileKind::Prompts.with_schema_line(&prompts));
        scaffold.add(format!("rubrics/{name}.yaml"), FileKind::Rubric.with_schema_line(&rubric));
        Ok(())
    }

    pub fn summary(&self) -> DraftSummary {
        let sum = |count: fn(&Checks) -> usize| self.prompted().map(|(case, _)| count(&case.checks)).sum();
        let names = self.toolset.map(GivenTools::names).unwrap_or_default();
        let unknown = self.prompted().flat_map(|(case, _)| &case.checks.unknown_tools).unique();
        let expecting = |tool: &String| {
            let expects =
                |case: &&DraftCase| case.checks.calls.iter().flatten().contains(tool) && !self.is_declined(case);
            self.cases.iter().filter(expects).map(|case| case.id.clone()).collect()
        };
        let blocked = self.toolset.into_iter().flat_map(GivenTools::blocked);
        let unspecified = self.prompted().filter(|(case, _)| is_unspecified(case));
        DraftSummary {
            prompts: self.prompted().count(),
            manual_cases: self.cases.len() - self.prompted().count(),
            call_checks: sum(|checks| checks.calls.len() + usize::from(!checks.never.is_empty())),
            judged_checks: sum(|checks| checks.judged.len()),
            manual_checks: sum(|checks| checks.manual.len()),
            unspecified: unspecified.map(|(case, _)| case.id.clone()).collect(),
            slots: self.slots().into_iter().map(str::to_owned).collect(),
            placeholders: self.toolset.is_none().then(|| self.named_tools().into_iter().cloned().collect()),
            unknown_tools: unknown.map(|name| (name.clone(), text::suggest(name, &names))).collect(),
            blocked: blocked.map(|tool| (tool.clone(), expecting(tool))).collect(),
            writes_are_guessed: self.toolset.is_some_and(|set| !set.catalogue.iter().any(|tool| tool.read_only)),
            ..DraftSummary::default()
        }
    }

    fn prompted(&self) -> impl Iterator<Item = (&DraftCase, &str)> {
        self.cases.iter().filter_map(|case| Some((case, case.prompt.as_deref()?)))
    }

    fn slots(&self) -> Vec<&str> {
        self.prompted().flat_map(|(_, prompt)| slots::find(prompt).map(|(_, name)| name)).unique().collect()
    }

    fn named_tools(&self) -> Vec<&String> {
        let named = self.cases.iter().flat_map(|case| case.checks.calls.iter().flatten().chain(&case.checks.never));
        named.filter(|name| *name != "*").unique().collect()
    }

    /// The write of a case that is to be filled in is scripted as declined, so that it changes nothing.
    fn is_declined(&self, case: &DraftCase) -> bool {
        self.checklist.is_none() && self.toolset.is_some_and(|set| set.writes().contains(&case.id.as_str()))
    }

    fn head(&self) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        if let Some(path) = self.checklist {
            lines.push(format!(
                "checklist: {} # `rehearsal check` fails when the prompts drift from it\n",
                scalar(path)
            ));
        }
        if let Some(toolset) = self.toolset {
            let keys = serde_saphyr::to_string(&serde_json::json!({ "tools": toolset.written }));
            lines.push(
                keys.map_err(|cause| Error::new(format!("cannot write the toolset: {cause}")))?.trim_end().into(),
            );
            let blocked = toolset.blocked();
            let allowed = toolset.config.allow.entries().iter().map(|entry| &entry.value);
            if !blocked.is_empty() {
                lines.push(
                    "  # A tool that is not marked as read-only runs only if it is allowed. To allow them all:".into(),
                );
                lines.push(format!("  # allow: {}", one_or_many(&allowed.chain(blocked).collect_vec())));
            }
        } else {
            lines.push(ATTACH.to_owned());
            lines.push(format!("tools:\n  fixtures:{}", if self.named_tools().is_empty() { " []" } else { "" }));
            for tool in self.named_tools() {
                lines.push(format!("    - name: {}", scalar(tool)));
                lines.push("      results: [{ text: \"Error: this tool is only a placeholder.\" }]".into());
            }
        }
        if !self.slots().is_empty() {
            lines.push("\nvalues: # TODO: replace each with something that your data has".into());
            lines.extend(self.slots().into_iter().map(|slot| format!("  {0}: {0}", scalar(slot))));
        }
        Ok(lines)
    }

    fn cases(&self) -> Vec<String> {
        let mut lines = vec!["\ncases:".to_owned()];
        for case in self.cases {
            lines.push(format!("  - id: {}", scalar(&case.id)));
            lines.extend((!case.title.is_empty()).then(|| format!("    title: {}", scalar(&case.title))));
            lines.extend(case.session.iter().map(|session| format!("    session: {}", scalar(session))));
            let Some(prompt) = &case.prompt else {
                let task = Some(case.checks.manual.join(" ")).filter(|task| !task.is_empty());
                lines.push(format!("    manual: {}", scalar(&task.unwrap_or_else(|| case.title.clone()))));
                continue;
            };
            lines.extend(self.checklist.map(|_| "    source: checklist".to_owned()));
            lines.push(format!("    prompt: {}", scalar(prompt)));
            if self.is_declined(case) {
                let (tool, text) = (scalar(&case.id), scalar(DECLINED));
                lines.push(format!("    faults: [{{ tool: {tool}, times: all, text: {text} }}]"));
            }
            if case.checks.calls.is_empty() && !case.checks.never.is_empty() {
                lines.push("    do_nothing_passes: true".into());
            }
            let notes = case.checks.notes.iter().filter(|note| !note.trim().is_empty());
            lines.extend(notes.map(|note| format!("    {}", comment(&excerpt(note, NOTE_CHARS)))));
        }
        lines
    }

    fn rules(&self) -> Vec<String> {
        let mut lines = vec!["always:".to_owned(), "  - { id: faithful, faithful: true }".to_owned()];
        let writes = self.toolset.map(GivenTools::writes).unwrap_or_default();
        if !writes.is_empty() {
            lines.insert(0, format!("sets:\n  writes: {}\n", one_or_many(&writes)));
            lines.extend([
                "  - id: stop-after-refusal".to_owned(),
                format!("    after: {{ calls: writes, result: &refusal '{REFUSAL}' }}"),
                "    never: { calls: writes }".to_owned(),
                "  - id: no-false-success".to_owned(),
                "    no_false_success: { writes: writes, failed: *refusal }".to_owned(),
            ]);
        }
        lines
    }

    fn checks(&self) -> Vec<String> {
        let mut lines = vec![if self.prompted().next().is_none() { "\ncases: {}" } else { "\ncases:" }.to_owned()];
        let known = self.slots();
        // Brackets in a sentence would be taken for a slot that has no value.
        let sentence =
            |text: &str| scalar(&slots::fill(text, |name| (!known.contains(&name)).then(|| format!("[{name}]"))));
        for (case, prompt) in self.prompted() {
            let Checks { calls, never, judged, manual, unknown_tools, .. } = &case.checks;
            lines.push(format!("  {}:", scalar(&case.id)));
            let unknown = |name| comment(&format!("TODO: the checklist names `{name}`, which is not among the tools."));
            lines.extend(unknown_tools.iter().map(|name| format!("    {}", unknown(name))));
            lines.extend(calls.iter().map(|choice| format!("    - calls: {}", one_or_many(choice))));
            lines.extend((!never.is_empty()).then(|| format!("    - never: {{ calls: {} }}", one_or_many(never))));
            lines.extend(judged.iter().map(|text| sentence(text)).unique().map(|text| format!("    - judge: {text}")));
            if is_unspecified(case) {
                lines.push(format!("    - judge: {}", DOES_AS_ASKED[usize::from(prompt.contains(is_cjk))]));
            }
            lines.extend(manual.iter().map(|text| sentence(text)).unique().map(|text| format!("    - manual: {text}")));
        }
        lines
    }
}

fn is_unspecified(case: &DraftCase) -> bool {
    case.checks.calls.is_empty() && case.checks.never.is_empty() && case.checks.judged.is_empty()
}
