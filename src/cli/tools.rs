//! `rehearsal tools`

use std::io::{self, Write};
use std::path::PathBuf;

use super::flags::SuiteFlags;
use super::output;
use crate::engine::{Offer, Status};
use crate::error::{Error, Result};
use crate::report::offer::{write_csv, write_text};
use crate::run::write_atomically;
use crate::suite::{self, Settings};

const EXAMPLES: &str = "\
Examples:
  rehearsal tools zotero --case W1                          What the model is given in that case
  rehearsal tools --from ~/.dsh/sessions --save real.json   Your plugin's real schemas and system prompt
  rehearsal tools zotero --snapshot real.json               Where they and the stand-in no longer match";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A suite's name, or the path of a prompts file
    #[arg(required_unless_present = "from")]
    suite: Option<String>,
    /// Take them from a session log, or the newest in a folder. With a suite, say where its toolset differs
    #[arg(long, value_name = "LOG")]
    from: Option<PathBuf>,
    /// Only what this case is offered [default: every tool, and the first case's system prompt]
    #[arg(long, value_name = "ID", conflicts_with = "from")]
    case: Option<String>,
    /// Under this variant
    #[arg(long, conflicts_with = "from")]
    variant: Option<String>,
    /// Write them to a snapshot file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// What to write to standard output. JSON is the snapshot itself
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    overrides: SuiteFlags,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

pub async fn execute(args: Args) -> Result<Status> {
    let Offer { snapshot, remarks, mismatches } = match (&args.suite, &args.from) {
        (Some(name), from) => {
            let suite = args.overrides.engine(Settings::load()?)?.load_suite(suite::find_prompts(name)?)?;
            match from {
                Some(log) => Offer::in_log(log, Some(suite)).await?,
                None => Offer::of_suite(suite, args.case.as_deref(), args.variant.as_deref()).await?,
            }
        }
        (None, Some(log)) => Offer::in_log(log, None).await?,
        (None, None) => return Err(Error::new("there is nothing to list").help("name a suite, or a log with `--from`")),
    };
    let as_json = |out: &mut dyn Write| {
        serde_json::to_writer_pretty(&mut *out, &snapshot).map_err(io::Error::from).and_then(|()| writeln!(out))
    };
    if let Some(path) = &args.save {
        write_atomically(path, as_json)?;
        output::note(&format!("Saved in {}. Give it to `run` with `--snapshot`.", path.display()));
    }
    match args.format {
        Format::Text => output::print(|out| write_text(&snapshot, &remarks, out)),
        Format::Json => output::print_verbatim(as_json),
        Format::Csv => output::print_verbatim(|out| write_csv(&snapshot, out)),
    }?;
    let unshown = remarks.iter().filter(|_| !matches!(args.format, Format::Text));
    mismatches.iter().chain(unshown).for_each(|mismatch| output::warn(mismatch));
    Ok(Status::Success)
}
