//! `rehearsal init`

use std::path::PathBuf;

use super::output;
use super::scaffold::Scaffold;
use super::schema::FileKind;
use crate::engine::Status;
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::score::Rubric;
use crate::suite::{self, Overrides, Suite};

const STARTER: &str = "starter";
const EXAMPLES: &str = "\
Examples:
  rehearsal init                            A small suite in this folder, to run and then change
  rehearsal init acceptance --from zotero   A copy of a bundled suite, which then goes before the bundled one";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to put the project
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    /// Copy this bundled suite
    #[arg(long, value_name = "SUITE")]
    from: Option<String>,
}

pub fn execute(args: &Args) -> Result<Status> {
    let mut scaffold = Scaffold::new(&args.folder);
    match &args.from {
        Some(name) => copy_bundled(name, &mut scaffold)?,
        None => {
            let mut add = |folder: &str, kind: FileKind, yaml: &str| {
                scaffold.add(format!("{folder}/{STARTER}.yaml"), kind.with_schema_line(yaml));
            };
            add("prompts", FileKind::Prompts, include_str!("starter/prompts.yaml"));
            add("rubrics", FileKind::Rubric, include_str!("starter/rubric.yaml"));
            add("references", FileKind::Reference, include_str!("starter/reference.yaml"));
        }
    }
    scaffold.add_if_missing("rehearsal.toml", include_str!("starter/settings.toml"));
    FileKind::add_schemas(&mut scaffold);
    scaffold.write("give another folder, or move the file away")?;
    let (change_folder, name) = (scaffold.change_folder(), args.from.as_deref().unwrap_or(STARTER));
    output::note(&format!(
        "\nNext:\n{change_folder}  rehearsal check {name}\n  rehearsal run {name} --model PROVIDER:MODEL"
    ));
    Ok(Status::Success)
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
