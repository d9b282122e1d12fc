//! Whether a suite still says what its checklist says.

use itertools::Itertools;

use super::Checklist;
use crate::error::{Place, Result};
use crate::suite::{Case, Suite};
use crate::text::excerpt;
use crate::trace::PromptSource;

const QUOTED_CHARS: usize = 200;

/// One prompt, of the suite or of its checklist, set against the other.
pub struct Compared {
    pub case: String,
    pub place: Place,
    /// What is wrong, and what to do about it.
    pub drift: Option<(String, &'static str)>,
}

/// Nothing if the suite names no checklist.
pub fn compare_prompts(suite: &Suite) -> Result<Vec<Compared>> {
    let Some(origin) = &suite.checklist else { return Ok(Vec::new()) };
    let file = origin.read().map_err(|error| error.at(&origin.place))?;
    let checklist = Checklist::parse(&file);
    // A flattened checklist cannot say where a prompt's lines broke.
    let same = |a: &str, b: &str| {
        if checklist.flattened { a.split_whitespace().eq(b.split_whitespace()) } else { a.trim() == b.trim() }
    };
    let documented = checklist.cases.iter().filter_map(|case| Some((case, case.prompt.as_deref()?))).collect_vec();
    let claimed = |case: &&Case| case.info.manual.is_none() && case.info.source != Some(PromptSource::Ours);

    let mut compared = Vec::new();
    for case in suite.cases.iter().filter(claimed) {
        let id = &case.info.id;
        let is_somewhere = documented.iter().any(|(_, prompt)| same(prompt, &case.template));
        let drift = match documented.iter().find(|(other, _)| other.id == *id) {
            // A number that `import` gave moves when a section is added above it.
            Some((other, prompt)) if same(prompt, &case.template) || (other.numbered && is_somewhere) => None,
            Some((other, prompt)) => Some((
                format!("the prompt of `{id}` has drifted; {} has: {}", other.place, excerpt(prompt, QUOTED_CHARS)),
                "make the two the same",
            )),
            None if is_somewhere => None,
            None => Some((
                format!("the prompt of `{id}` is not in {}", file.name),
                "copy it from there, or mark the case `source: ours`",
            )),
        };
        compared.push(Compared { case: id.clone(), place: case.template.place.clone(), drift });
    }
    for (case, prompt) in documented {
        let is_covered = |own: &Case| (own.info.id == case.id && claimed(&own)) || same(&own.template, prompt);
        if !suite.cases.iter().any(is_covered) {
            let what = format!("no case has the checklist's prompt `{}`: {}", case.id, excerpt(prompt, QUOTED_CHARS));
            let drift = Some((what, "add the case to the suite"));
            compared.push(Compared { case: case.id.clone(), place: case.place.clone(), drift });
        }
    }
    Ok(compared)
}
