//! Whether a suite still says what its checklist says.

use itertools::Itertools;

use super::Checklist;
use crate::error::{Error, Result};
use crate::suite::{Case, Suite};
use crate::text::excerpt;
use crate::trace::PromptSource;

const QUOTED_CHARS: usize = 200;

/// One error for each prompt that differs from the checklist that the suite names, is not in it, or is missing
/// from the suite. `Err` if the checklist cannot be read.
pub fn drift(suite: &Suite) -> Result<Vec<Error>> {
    let Some(origin) = &suite.checklist else { return Ok(Vec::new()) };
    let file = origin.read().map_err(|error| error.at(&origin.place))?;
    let checklist = Checklist::parse(&file);
    // A flattened checklist cannot say where a prompt's lines broke.
    let same = |a: &str, b: &str| {
        if checklist.flattened { a.split_whitespace().eq(b.split_whitespace()) } else { a.trim() == b.trim() }
    };
    let documented = checklist.cases.iter().filter_map(|case| Some((case, case.prompt.as_deref()?))).collect_vec();
    let claimed = |case: &&Case| case.info.manual.is_none() && case.info.source != Some(PromptSource::Ours);

    let mut drifted = Vec::new();
    for case in suite.cases.iter().filter(claimed) {
        let id = &case.info.id;
        let is_somewhere = documented.iter().any(|(_, prompt)| same(prompt, &case.template));
        let error =
            match documented.iter().find(|(other, _)| other.id == *id) {
                Some((_, prompt)) if same(prompt, &case.template) => continue,
                // A number that `import` gave moves when a section is added above it.
                Some((other, _)) if other.numbered && is_somewhere => continue,
                Some((other, prompt)) => Error::new(format!("the prompt of `{id}` is not the checklist's"))
                    .help(format!("{} has: {}", other.place, excerpt(prompt, QUOTED_CHARS))),
                None if is_somewhere => continue,
                None => Error::new(format!("the prompt of `{id}` is not in {}", file.name))
                    .help("copy it from there, or mark the case `source: ours`"),
            };
        drifted.push(error.at(&case.template.place));
    }
    for (case, prompt) in documented {
        let is_covered = |own: &Case| (own.info.id == case.id && claimed(&own)) || same(&own.template, prompt);
        if !suite.cases.iter().any(is_covered) {
            let error = Error::new(format!("the suite lacks the checklist's prompt `{}`", case.id)).at(&case.place);
            drifted.push(error.help(format!("add a case to {} with: {}", suite.origin, excerpt(prompt, QUOTED_CHARS))));
        }
    }
    Ok(drifted)
}
