//! `rehearsal import`

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::output;
use super::scaffold::Scaffold;
use super::schema::FileKind;
use crate::checklist::Checklist;
use crate::engine::Status;
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::text::{counted, printable};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  rehearsal import docs/scenarios.md --out acceptance --name my-plugin")]
pub struct Args {
    /// A Markdown checklist, in Chinese or English
    #[arg(value_name = "CHECKLIST")]
    checklist: PathBuf,
    /// The project to put the prompts and the rubric in
    #[arg(long, default_value = ".", value_name = "DIR")]
    out: PathBuf,
    /// The suite's name [default: that of the checklist's file]
    #[arg(long, value_parser = suite_name)]
    name: Option<String>,
}

fn suite_name(name: &str) -> Result<String, &'static str> {
    if name.is_empty() || name.contains(['/', '\\']) { Err("give a name, not a path") } else { Ok(name.to_owned()) }
}

pub fn execute(args: &Args) -> Result<Status> {
    let origin = Origin::Disk(args.checklist.clone());
    let checklist = Checklist::parse(&*origin.read()?);
    if checklist.cases.is_empty() {
        return Err(Error::new(format!("there is no case in {origin}"))
            .help("give each case a heading such as `## A1 Title`, and put its prompt in a code fence below"));
    }
    let name = args.name.clone().unwrap_or_else(|| origin.stem());
    let way_back = path_between(&args.out.join("prompts"), &args.checklist);
    let way_back = way_back.map_err(|cause| Error::io("read", &args.checklist, &cause))?;

    let mut scaffold = Scaffold::new(&args.out);
    scaffold
        .add(format!("prompts/{name}.yaml"), FileKind::Prompts.with_schema_line(&checklist.draft_prompts(&way_back)));
    scaffold.add(format!("rubrics/{name}.yaml"), FileKind::Rubric.with_schema_line(&checklist.draft_rubric()));
    FileKind::add_schemas(&mut scaffold);
    scaffold.write("give another `--out` or `--name`, or move the file away")?;
    output::print(|out| summarise(&checklist, out))?;
    output::note(&format!(
        "\nNext, see to each TODO in the two files. Then:\n{}  rehearsal run {name} --model PROVIDER:MODEL",
        scaffold.change_folder()
    ));
    Ok(Status::Success)
}

fn summarise(checklist: &Checklist, out: &mut dyn Write) -> io::Result<()> {
    let (prompted, manual): (Vec<_>, Vec<_>) = checklist.cases.iter().partition(|case| case.prompt.is_some());
    let mut lines = vec![format!(
        "\nFound {}, {}, {} and {}.",
        counted(prompted.len(), "prompt"),
        counted(manual.len(), "manual case"),
        counted(checklist.tools().len(), "tool"),
        counted(checklist.slots().len(), "slot"),
    )];
    if checklist.flattened {
        lines.push("The checklist has lost its line breaks, so a title may run on into its paragraph.".to_owned());
    }
    let unchecked = prompted.iter().filter(|case| case.tools.is_empty()).map(|case| &case.id).join(", ");
    if !unchecked.is_empty() {
        lines.push(format!("These name no tool to expect, and cannot pass until you give them a check: {unchecked}."));
    }
    if !checklist.unplaced.is_empty() {
        lines.push("\nNot placed in any case:".to_owned());
        lines.extend(checklist.unplaced.iter().map(|unplaced| match unplaced.place.line {
            0 => format!("  {}", unplaced.what),
            line => format!("  line {line}: {}", unplaced.what),
        }));
    }
    writeln!(out, "{}", printable(&lines.join("\n")))
}

/// A relative path, so that the project can move with its checklist. Absolute where they have only the root in common.
fn path_between(folder: &Path, file: &Path) -> io::Result<String> {
    let tidy = |path: &Path| std::path::absolute(path).map(|path| Origin::Disk(path).join("").path().to_owned());
    let (folder, file) = (tidy(folder)?, tidy(file)?);
    let common = folder.components().zip(file.components()).take_while(|(a, b)| a == b).collect_vec();
    if !common.iter().any(|(part, _)| matches!(part, Component::Normal(_))) {
        return Ok(file.display().to_string());
    }
    let up = folder.components().skip(common.len()).map(|_| Component::ParentDir);
    Ok(up.chain(file.components().skip(common.len())).map(|part| part.as_os_str().to_string_lossy()).join("/"))
}
