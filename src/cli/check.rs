//! `rehearsal check`

use super::Exit;
use super::flags::SuiteFlags;
use super::output::{self, Output};
use crate::audit::{Audit, Audits};
use crate::error::Result;
use crate::input::Origin;
use crate::run::HostedSuite;
use crate::score::Rubric;
use crate::suite::{self, Settings};

const EXAMPLES: &str = "\
Examples:
  rehearsal check                           Every suite of this project, or else the bundled ones
  rehearsal check zotero --format csv       What made each check fail

The exit status is 1 if the reference fails, a check cannot fail, or a model that does nothing passes a case.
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
}

pub async fn execute(args: Args) -> Result<Exit> {
    let named: Vec<Origin> = args.suites.iter().map(|name| suite::find_prompts(name)).collect::<Result<_>>()?;
    let suites =
        [named, suite::project_suites(), suite::bundled_suites()].into_iter().find(|suites| !suites.is_empty());
    let settings = Settings::load()?;
    let (mut audits, mut exit) = (Audits::default(), Exit::Success);
    for prompts in suites.unwrap_or_default() {
        match audit(prompts, &args.overrides, &settings).await {
            Ok(audit) => {
                exit = exit.max(Exit::failure_if(!audit.is_clean()));
                audits.suites.push(audit);
            }
            Err(error) => exit = exit.max(output::complain(&error)),
        }
    }
    args.output.show_listing(&audits)?;
    Ok(exit)
}

async fn audit(prompts: Origin, overrides: &SuiteFlags, settings: &Settings) -> Result<Audit> {
    let suite = overrides.load(prompts, settings)?;
    let rubric = Rubric::load(&suite::rubric_beside(&suite.origin)?)?;
    let hosted = HostedSuite::open(suite).await?;
    rubric.lint(&hosted.suite, &hosted.tool_names())?;
    Audit::of(&hosted, &rubric).await
}
