//! What `import` and `init` wrote, and what is left to do.

use std::io::{self, Write};

use itertools::Itertools;

use super::figures::left_out;
use crate::engine::start::{DraftSummary, Started};
use crate::text::{counted, printable};

/// How many names a line gives before it only counts.
const LISTED: usize = 12;

pub fn write(started: &Started, out: &mut dyn Write) -> io::Result<()> {
    let files = [("wrote", &started.files.new), ("kept ", &started.files.kept)];
    let files =
        files.iter().flat_map(|(verb, paths)| paths.iter().map(move |path| format!("{verb} {}", path.display())));
    let paragraphs = std::iter::once(files.collect()).chain(started.summary.iter().flat_map(paragraphs));
    let mut paragraphs = paragraphs.filter(|lines: &Vec<String>| !lines.is_empty()).map(|lines| lines.join("\n"));
    writeln!(out, "{}", printable(&paragraphs.join("\n\n")))
}

pub fn next_steps(started: &Started) -> String {
    let word = |text: &str| {
        let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
        if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
    };
    let folder = started.files.folder.to_string_lossy();
    let change_folder = if folder.is_empty() { String::new() } else { format!("  cd {}\n", word(&folder)) };
    let suite = word(&started.suite);
    format!(
        "\nNext:\n{change_folder}  rehearsal check {suite}\n  rehearsal run {suite} --model PROVIDER:MODEL --judge PROVIDER:MODEL"
    )
}

fn paragraphs(summary: &DraftSummary) -> Vec<Vec<String>> {
    let mut found = vec![format!(
        "The suite has {} and {}. Their checks: {} of calls, {} for the judge and {} manual.",
        counted(summary.prompts, "prompt"),
        counted(summary.manual_cases, "manual case"),
        summary.call_checks,
        summary.judged_checks,
        summary.manual_checks,
    )];
    if !summary.unspecified.is_empty() {
        let cases = listed(&summary.unspecified);
        found.push(format!(
            "Nothing is expected of these, so the judge only asks whether the request was met: {cases}."
        ));
    }
    if summary.flattened {
        found.push("The checklist has lost its line breaks, so a title may run on into its paragraph.".to_owned());
    }
    if !summary.slots.is_empty() {
        found
            .push(format!("These slots stand for their own names until you set `values`: {}.", listed(&summary.slots)));
    }
    if summary.writes_are_guessed {
        found
            .push("No tool is marked as read-only, so the rubric's `writes` go by their names. Look them over.".into());
    }
    found.extend(summary.placeholders.iter().map(|tools| {
        format!(
            "No plugin is attached, only {}. To attach yours, give `--tools`.",
            counted(tools.len(), "placeholder tool")
        )
    }));

    let unknown = summary.unknown_tools.iter().map(|(name, advice)| format!("{name}: {advice}"));
    let blocked = summary.blocked.iter().map(|(tool, cases)| match cases.as_slice() {
        [] => tool.clone(),
        cases => format!("{tool}, expected in {}", listed(cases)),
    });
    let unplaced = summary.unplaced.iter().map(|unplaced| match unplaced.place.line {
        0 => unplaced.what.clone(),
        line => format!("line {line}: {}", unplaced.what),
    });
    vec![
        found,
        under("Not placed in any case:", unplaced),
        under("The checklist names tools that the plugin does not have, so nothing checks for them:", unknown),
        under("These may change things. A call of one is an error until you list it under `tools.allow`:", blocked),
    ]
}

/// Nothing if there are no lines.
fn under(heading: &str, lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = lines.map(|line| format!("  {line}")).peekable();
    lines.peek().map(|_| heading.to_owned()).into_iter().chain(lines).collect()
}

fn listed(names: &[String]) -> String {
    let more = left_out(names.len(), LISTED).map(|more| format!(" and {more} more"));
    names.iter().take(LISTED).join(", ") + &more.unwrap_or_default()
}
