//! `rehearsal import`

use std::path::PathBuf;

use super::output;
use crate::engine::{Status, start};
use crate::error::Result;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  rehearsal import CHECKLIST.md --tools 'mcp: { command: [node, server.js] }'
  rehearsal import docs/scenarios.md --tools 'dsh: { plugin: . }' --out acceptance --name my-plugin";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Markdown checklist, in Chinese or English
    #[arg(value_name = "CHECKLIST")]
    checklist: PathBuf,
    /// Your plugin: a YAML file, or YAML such as 'dsh: { plugin: . }'. It is started once, to list its tools
    #[arg(long, value_name = "TOOLS")]
    tools: Option<String>,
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

pub async fn execute(args: &Args) -> Result<Status> {
    show(&start::import(&args.checklist, &args.out, args.name.as_deref(), args.tools.as_deref()).await?)
}

pub fn show(started: &start::Started) -> Result<Status> {
    output::print(|out| report::started::write(started, out))?;
    output::note(&report::started::next_steps(started));
    Ok(Status::Success)
}
