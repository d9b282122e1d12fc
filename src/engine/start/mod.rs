//! Starts a suite: from a checklist, from a toolset, from a bundled suite, or from nothing.

mod draft;
mod scaffold;
mod schemas;
mod toolset;
mod yaml;

use std::path::Path;

pub use draft::DraftSummary;
pub use schemas::FileKind;

use self::draft::Draft;
use self::scaffold::{Scaffold, Written, path_between};
use self::toolset::GivenTools;
use crate::checklist::Checklist;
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
    pub summary: Option<DraftSummary>,
}

/// `tools` is a YAML file or YAML, as `--tools` takes it.
pub async fn import(checklist: &Path, folder: &Path, name: Option<&str>, tools: Option<&str>) -> Result<Started> {
    let origin = Origin::Disk(checklist.to_owned());
    let file = origin.read()?;
    let toolset = GivenTools::open(tools, folder).await?;
    let read = Checklist::parse(&file, toolset.as_ref().map(GivenTools::names));
    if read.cases.is_empty() {
        return Err(Error::new(format!("there is no case in {origin}"))
            .help("give each case a heading such as `## A1 Title`, and put its prompt in a code fence below"));
    }
    let way_back = path_between(&folder.join("prompts"), checklist)?;
    let draft = Draft { cases: &read.cases, toolset: toolset.as_ref(), checklist: Some(&way_back) };
    let summary = DraftSummary { flattened: read.flattened, unplaced: read.unplaced, ..draft.summary() };
    let suite = name.map_or_else(|| origin.stem(), str::to_owned);
    let mut scaffold = Scaffold::new(folder);
    draft.add_to(&mut scaffold, &suite)?;
    let files = finish(scaffold, "give another `--out` or `--name`, or move the file away")?;
    Ok(Started { suite, files, summary: Some(summary) })
}

/// `bundled` names a suite to copy.
pub async fn init(folder: &Path, bundled: Option<&str>, tools: Option<&str>) -> Result<Started> {
    let mut scaffold = Scaffold::new(folder);
    let (suite, summary) = match (bundled, GivenTools::open(tools, folder).await?) {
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
