//! Suites: what to say to the model, and with which tools. A suite only declares things.

mod case;
mod launches;
mod project;
mod prompts;
mod reference;
mod settings;

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value};

pub use case::{Case, Session};
pub use project::{bundled_suites, find_prompts, find_rubric, project_suites, rubric_beside};
pub use prompts::{Needs, PromptsFile};
pub use reference::{FailingExample, Reference, Route};
pub use settings::{Overrides, Prices, Settings};

use crate::error::{Error, Result};
use crate::input::{Located, Origin};
use crate::text;
use crate::tools::{Snapshot, StandInName, ToolsConfig, Variant, VariantSpec};
use crate::trace::{self, CaseInfo, Language};

/// The name of the variant that changes nothing.
pub const BASE_VARIANT: &str = "base";
const DEFAULT_MAX_STEPS: u32 = 12;

#[derive(Clone, Debug)]
pub struct Suite {
    pub name: String,
    /// The prompts file.
    pub origin: Origin,
    pub language: Language,
    pub system: Option<String>,
    pub tools: ToolsConfig,
    /// The file that `tools` was written in.
    pub tools_origin: Origin,
    /// Whether `tools` replaced the suite's own.
    pub tools_swapped: bool,
    /// The stand-in that the prompts file names, whether or not it has been replaced.
    pub own_standin: Option<StandInName>,
    /// What every case's `setup` starts from.
    pub setup: Map<String, Value>,
    pub max_steps: u32,
    pub cases: Vec<Case>,
    pub reference: Option<Origin>,
    pub checklist: Option<Located<Origin>>,
    pub snapshot: Option<Arc<Snapshot>>,
    pub variants: IndexMap<String, VariantSpec>,
}

impl Suite {
    pub fn load(origin: Origin, overrides: &Overrides) -> Result<Self> {
        Self::from_file(origin.read_yaml()?, origin, overrides)
    }

    pub fn from_file(file: PromptsFile, origin: Origin, overrides: &Overrides) -> Result<Self> {
        let cases = case::resolve(&file, &overrides.values)?;
        let (tools, tools_origin) = overrides.tools.clone().unwrap_or_else(|| (file.tools.clone(), origin.clone()));
        tools.validate().map_err(|error| error.at(&tools.place))?;
        let snapshot = match (&overrides.snapshot, &tools.snapshot) {
            (Some(given), _) => Some(given.read_yaml()?),
            (None, Some(path)) => {
                Some(tools_origin.sibling(&**path).read_yaml().map_err(|error| error.at(&path.place))?)
            }
            (None, None) => None,
        };
        let mut prompts = cases.iter().filter_map(Case::prompt);
        let guessed = if prompts.next().is_some_and(|turn| turn.prompt.contains(text::is_cjk)) {
            Language::Zh
        } else {
            Language::En
        };
        Ok(Self {
            name: origin.stem(),
            language: file.language.unwrap_or(guessed),
            system: file.system,
            tools: tools.value,
            tools_origin,
            tools_swapped: overrides.tools.is_some(),
            own_standin: file.tools.standin,
            setup: file.setup,
            max_steps: file.max_steps.map_or(DEFAULT_MAX_STEPS, u32::from),
            reference: file.reference.map(|path| origin.sibling(path)),
            checklist: file.checklist.map(|path| Located { value: origin.sibling(&*path), place: path.place }),
            variants: file.variants,
            cases,
            snapshot,
            origin,
        })
    }

    pub fn case(&self, id: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.info.id == id)
    }

    /// Every case, with those marked that the selectors name or that come before one in its session.
    pub fn select(&self, selectors: &[String]) -> Result<Vec<CaseInfo>> {
        let mut cases: Vec<CaseInfo> = self.cases.iter().map(|case| case.info.clone()).collect();
        if selectors.is_empty() {
            return Ok(cases);
        }
        let mut named = std::collections::HashSet::new();
        for selector in selectors {
            let found = trace::select(selector, &cases);
            if found.is_empty() {
                return Err(Error::unknown("case", selector, cases.iter().map(|case| &case.id)));
            }
            named.extend(found.into_iter().map(|case| case.id.clone()));
        }
        let mut needed = std::collections::HashSet::new();
        for case in cases.iter_mut().rev() {
            if named.contains(&case.id) {
                needed.insert(case.session.clone());
            }
            case.selected = needed.contains(&case.session);
        }
        Ok(cases)
    }

    /// The conversations that the chosen cases form, by session name.
    pub fn sessions(&self, is_chosen: impl Fn(&Case) -> bool) -> IndexMap<&str, Session<'_>> {
        let mut sessions: IndexMap<&str, Session<'_>> = IndexMap::new();
        for case in self.cases.iter().filter(|case| case.info.manual.is_none() && is_chosen(case)) {
            sessions.entry(&case.info.session).or_default().push(case);
        }
        sessions
    }

    /// A variant of the suite by name, or one in a file of its own. No name, like `base`, changes nothing.
    pub fn variant(&self, name: &str) -> Result<Variant> {
        let file = Origin::Disk(name.into());
        let (name, spec, written_in) = match self.variants.get(name) {
            Some(spec) => (name.to_owned(), spec.clone(), &self.origin),
            None if name.is_empty() || name == BASE_VARIANT => (name.to_owned(), VariantSpec::default(), &self.origin),
            None if file.is_file() => (file.stem(), file.read_yaml()?, &file),
            None => {
                return Err(Error::unknown(
                    "variant",
                    name,
                    self.variants.keys().map(String::as_str).chain([BASE_VARIANT]),
                ));
            }
        };
        Variant::new(&name, spec, written_in, self.snapshot.clone())
    }
}
