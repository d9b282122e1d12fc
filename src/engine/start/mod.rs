//! Starts a suite: from a checklist, from a toolset, from a bundled suite, or from nothing.

mod draft;
mod scaffold;
mod schemas;
mod toolset;
mod yaml;

use std::path::{Component, Path};

use itertools::Itertools;

pub use scaffold::Written;
pub use schemas::FileKind;

use self::draft::Draft;
use self::scaffold::Scaffold;
use self::toolset::Toolset;
use crate::checklist::{Checklist, Unplaced};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::Rubric;
use crate::suite::{self, Overrides, Suite};

const STARTER: &str = "starter";
/// The name of a suite that is drafted from a toolset alone.
const PLUGIN: &str = "plugin";

pub struct Started {
    pub suite: String,
    pub files: Written,
    /// None for a suite that was only copied.
    pub summary: Option<Summary>,
}

/// What a draft holds, and what its author still has to see to.
#[derive(Default)]
pub struct Summary {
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

/// `tools` is a YAML file or YAML, as `--tools` takes it.
pub async fn import(checklist: &Path, folder: &Path, name: Option<&str>, tools: Option<&str>) -> Result<Started> {
    let origin = Origin::Disk(checklist.to_owned());
    let file = origin.read()?;
    let toolset = Toolset::open(tools, folder).await?;
    let read = Checklist::parse(&file, toolset.as_ref().map(Toolset::names));
    if read.cases.is_empty() {
        return Err(Error::new(format!("there is no case in {origin}"))
            .help("give each case a heading such as `## A1 Title`, and put its prompt in a code fence below"));
    }
    let way_back = path_between(&folder.join("prompts"), checklist)?;
    let draft = Draft { cases: &read.cases, toolset: toolset.as_ref(), checklist: Some(&way_back) };
    let summary = Summary { flattened: read.flattened, unplaced: read.unplaced, ..draft.summary() };
    let suite = name.map_or_else(|| origin.stem(), str::to_owned);
    let mut scaffold = Scaffold::new(folder);
    draft.add_to(&mut scaffold, &suite)?;
    let files = finish(scaffold, "give another `--out` or `--name`, or move the file away")?;
    Ok(Started { suite, files, summary: Some(summary) })
}

/// `bundled` names a suite to copy.
pub async fn init(folder: &Path, bundled: Option<&str>, tools: Option<&str>) -> Result<Started> {
    let mut scaffold = Scaffold::new(folder);
    let (suite, summary) = match (bundled, Toolset::open(tools, folder).await?) {
        (Some(name), _) => copy_bundled(name, &mut scaffold).map(|()| (name, None))?,
        (None, Some(toolset)) => {
            let draft = Draft { cases: &draft::case_for_each_tool(&toolset), toolset: Some(&toolset), checklist: None };
            draft.add_to(&mut scaffold, PLUGIN)?;
            (PLUGIN, Some(draft.summary()))
        }
        (None, None) => {
            let mut add = |folder: &str, kind: FileKind, yaml: &str| {
                scaffold.add(format!("{folder}/{STARTER}.yaml"), kind.with_schema_line(yaml));
            };
            add("prompts", FileKind::Prompts, include_str!("starter/prompts.yaml"));
            add("rubrics", FileKind::Rubric, include_str!("starter/rubric.yaml"));
            add("references", FileKind::Reference, include_str!("starter/reference.yaml"));
            (STARTER, None)
        }
    };
    let files = finish(scaffold, "give another folder, or move the file away")?;
    Ok(Started { suite: suite.to_owned(), files, summary })
}

fn finish(mut scaffold: Scaffold, advice: &str) -> Result<Written> {
    scaffold.add_if_missing("rehearsal.toml", include_str!("starter/settings.toml"));
    FileKind::add_schemas(&mut scaffold);
    scaffold.write(advice)
}

/// Each file keeps its path, so that the paths in them stay right.
fn copy_bundled(name: &str, scaffold: &mut Scaffold) -> Result<()> {
    let bundled = suite::bundled_suites();
    let prompts = bundled.iter().find(|prompts| prompts.stem() == name);
    let prompts = prompts.ok_or_else(|| Error::unknown("bundled suite", name, bundled.iter().map(Origin::stem)))?;
    scaffold.add(prompts.path(), FileKind::Prompts.with_schema_line(&prompts.read()?.text));
    let own_rubric = suite::rubric_beside(prompts)?;
    for (origin, file) in &Rubric::load(&own_rubric)?.files {
        let text = FileKind::Rubric.with_schema_line(&file.text);
        if *origin == own_rubric {
            scaffold.add(origin.path(), text)
        } else {
            scaffold.add_if_missing(origin.path(), text)
        }
    }
    if let Some(reference) = Suite::load(prompts.clone(), &Overrides::default())?.reference {
        scaffold.add(reference.path(), reference.read()?.text.as_str());
    }
    Ok(())
}

/// A relative path, so that the project can move with what it names. Absolute where they have only the root in common.
fn path_between(folder: &Path, target: &Path) -> Result<String> {
    let tidy = |path: &Path| {
        let absolute = std::path::absolute(Path::new(".").join(path)).map_err(|cause| Error::io("find", path, &cause));
        absolute.map(|path| Origin::Disk(path).join("").path().to_owned())
    };
    let (folder, target) = (tidy(folder)?, tidy(target)?);
    let common = folder.components().zip(target.components()).take_while(|(a, b)| a == b).collect_vec();
    if !common.iter().any(|(part, _)| matches!(part, Component::Normal(_))) {
        return Ok(target.display().to_string());
    }
    let up = folder.components().skip(common.len()).map(|_| Component::ParentDir);
    let path =
        up.chain(target.components().skip(common.len())).map(|part| part.as_os_str().to_string_lossy()).join("/");
    Ok(if path.is_empty() { ".".to_owned() } else { path })
}
