//! `rehearsal init`

use std::path::PathBuf;

use crate::engine::{Status, start};
use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  rehearsal init                              A small suite in this folder, to run and then change
  rehearsal init --tools 'dsh: { plugin: . }' Rules for your plugin, and a case to fill in for each tool
  rehearsal init acceptance --from zotero     A copy of a bundled suite, which then goes before the bundled one";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to put the project
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    /// Your plugin: a YAML file, or YAML such as 'dsh: { plugin: . }'. It is started once, to list its tools
    #[arg(long, value_name = "TOOLS", conflicts_with = "from")]
    tools: Option<String>,
    /// Copy this bundled suite
    #[arg(long, value_name = "SUITE")]
    from: Option<String>,
}

pub async fn execute(args: &Args) -> Result<Status> {
    super::import::show(&start::init(&args.folder, args.from.as_deref(), args.tools.as_deref()).await?)
}
