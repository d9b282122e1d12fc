//! `rehearsal check`

use super::flags::{JudgingFlags, SuiteFlags};
use super::output::{self, Output};
use crate::engine::Status;
use crate::error::Result;
use crate::suite::Settings;

const EXAMPLES: &str = "\
Examples:
  rehearsal check                           Every suite of this project, or else the bundled ones
  rehearsal check zotero --format csv       What made each check fail
  rehearsal check --judge MODEL             Prove the judged checks too

The exit status is 1 if the reference fails, a check cannot fail, a model that does nothing passes a case, or a
labelled verdict that used to be right is wrong.
With an `mcp` or `dsh` toolset the reference's calls really run, as far as the suite allows them.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("language", |flag| flag.hide(true)))]
pub struct Args {
    /// Names of suites, or paths of prompts files [default: the project's, or else the bundled ones]
    #[arg(value_name = "SUITE")]
    suites: Vec<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    overrides: SuiteFlags,
    #[command(flatten)]
    judge: JudgingFlags,
}

pub async fn execute(args: Args) -> Result<Status> {
    let audits = args.judge.apply(args.overrides.engine(Settings::load()?)?).check(&args.suites).await?;
    audits.mistakes.iter().for_each(|error| output::note(&error.to_string()));
    args.output.show_listing(&audits).map(|()| audits.status())
}
