//! A first prompts file and rubric, for a person to finish.

use itertools::Itertools;

use super::words::regex;
use super::{Case, Checklist};
use crate::input::slots;

impl Checklist {
    pub fn slots(&self) -> Vec<&str> {
        let prompts = self.cases.iter().filter_map(|case| case.prompt.as_deref());
        prompts.flat_map(|prompt| slots::find(prompt).map(|(_, name)| name)).unique().collect()
    }

    pub fn tools(&self) -> Vec<&str> {
        self.cases.iter().flat_map(|case| case.tools.iter().flatten()).map(String::as_str).unique().collect()
    }

    /// `path` leads from the prompts file to the checklist.
    pub fn draft_prompts(&self, path: &str) -> String {
        let mut lines = vec![
            format!("checklist: {} # `rehearsal check` fails when the prompts drift from it", scalar(path)),
            String::new(),
            "# TODO: attach your plugin in place of these fixtures, as `mcp: { command: [PROGRAM, ARGUMENT] }`".into(),
            "# or `dsh: { plugin: PATH }`, or give them real descriptions, parameters and results.".into(),
            "tools:".into(),
            if self.tools().is_empty() { "  fixtures: []" } else { "  fixtures:" }.into(),
        ];
        for tool in self.tools() {
            lines.push(format!("    - name: {}", scalar(tool)));
            lines.push("      results: [{ text: \"Error: this tool is only a placeholder.\" }]".into());
        }
        if !self.slots().is_empty() {
            lines.push("\nvalues: # TODO: replace each with something that your data has".into());
            lines.extend(self.slots().into_iter().map(|slot| format!("  {0}: {0}", scalar(slot))));
        }
        lines.push("\ncases:".into());
        for case in &self.cases {
            lines.push(format!("  - id: {}", scalar(&case.id)));
            lines.extend((!case.title.is_empty()).then(|| format!("    title: {}", scalar(&case.title))));
            lines.extend(case.session.iter().map(|session| format!("    session: {}", scalar(session))));
            lines.push(match &case.prompt {
                Some(prompt) => format!("    source: checklist\n    prompt: {}", scalar(prompt)),
                None => format!("    manual: {}", scalar(&case.to_check().unwrap_or_else(|| case.title.clone()))),
            });
        }
        lines.join("\n") + "\n"
    }

    pub fn draft_rubric(&self) -> String {
        let mut lines =
            vec!["# TODO: turn into checks those parts of each `manual` line that a trace can show.".to_owned()];
        let prompted = self.cases.iter().filter(|case| case.prompt.is_some()).collect_vec();
        lines.push(if prompted.is_empty() { "cases: {}" } else { "cases:" }.into());
        for case in prompted {
            lines.push(format!("  {}:", scalar(&case.id)));
            lines.extend(case.tools.iter().map(|choice| match choice.as_slice() {
                [only] => format!("    - calls: {}", scalar(only)),
                _ => format!("    - calls: [{}]", choice.iter().map(|tool| scalar(tool)).join(", ")),
            }));
            let unsaid = || case.tools.is_empty().then(|| "The checklist does not say what to expect.".to_owned());
            lines.extend(case.to_check().or_else(unsaid).map(|text| format!("    - manual: {}", scalar(&text))));
        }
        lines.join("\n") + "\n"
    }
}

impl Case {
    fn to_check(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join(" "))
    }
}

/// Text as YAML reads it back, byte for byte. It is quoted only where it has to be.
fn scalar(text: &str) -> String {
    let is_plain = regex!(r"^[\p{L}「（]").is_match(text)
        && !regex!(r"(?i)^(true|false|null|yes|no|on|off|y|n|nan|inf|infinity)$|: | #|[:\s]$|[\p{C}\p{Zl}\p{Zp}]")
            .is_match(text);
    if is_plain {
        return text.to_owned();
    }
    let quoted = serde_json::Value::from(text).to_string();
    let escape = |found: &regex::Captures<'_>| found[0].chars().map(|c| format!("\\U{:08x}", u32::from(c))).join("");
    regex!(r"[\p{C}\p{Zl}\p{Zp}]").replace_all(&quoted, escape).into_owned()
}
