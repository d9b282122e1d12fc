//! Whether a suite still says what its checklist says.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{Checklist, words};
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
    let checklist = Checklist::parse(&file, None);
    let plain = |prompt: &str| {
        let prompt = words::with_plain_spaces(words::condition(prompt).map_or(prompt, |(_, rest)| rest).trim());
        // A flattened checklist cannot say where a prompt's lines broke.
        if checklist.flattened { prompt.split_whitespace().join(" ") } else { prompt }
    };
    let documented =
        checklist.cases.iter().filter_map(|case| Some((case, plain(case.prompt.as_deref()?)))).collect_vec();
    let by_id: HashMap<&str, _> = documented.iter().map(|entry| (entry.0.id.as_str(), entry)).collect();
    let prompts: HashSet<&String> = documented.iter().map(|(_, prompt)| prompt).collect();
    let claimed = |case: &&Case| case.info.manual.is_none() && case.info.source != Some(PromptSource::Ours);

    let mut compared = Vec::new();
    for case in suite.cases.iter().filter(claimed) {
        let (id, own) = (&case.info.id, plain(&case.template));
        let is_somewhere = prompts.contains(&own);
        let drift = match by_id.get(id.as_str()) {
            // A number that `import` gave moves when a section is added above it.
            Some((other, prompt)) if *prompt == own || (other.numbered && is_somewhere) => None,
            Some((other, prompt)) => Some((
                format!("the prompt of `{id}` has drifted; {} has: {}", other.place, excerpt(prompt, QUOTED_CHARS)),
                "make the two the same",
            )),
            None if is_somewhere || file.text.contains(&own) => None,
            None => Some((
                format!("the prompt of `{id}` is not in {}", file.name),
                "copy it from there, or mark the case `source: ours`",
            )),
        };
        compared.push(Compared { case: id.clone(), place: case.template.place.clone(), drift });
    }
    let own_ids: HashSet<&String> = suite.cases.iter().filter(claimed).map(|case| &case.info.id).collect();
    let own_prompts: HashSet<String> = suite.cases.iter().map(|case| plain(&case.template)).collect();
    for (case, prompt) in &documented {
        if !own_ids.contains(&case.id) && !own_prompts.contains(prompt) {
            let what = format!("no case has the checklist's prompt `{}`: {}", case.id, excerpt(prompt, QUOTED_CHARS));
            let drift = Some((what, "add the case to the suite"));
            compared.push(Compared { case: case.id.clone(), place: case.place.clone(), drift });
        }
    }
    Ok(compared)
}
