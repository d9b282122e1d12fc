//! `rehearsal tools`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::flags::SuiteFlags;
use super::output;
use crate::engine::{Shortfall, Status};
use crate::error::{Error, Result};
use crate::report::csv::Sheet;
use crate::report::table::{self, Cell};
use crate::run::{HostedSuite, write_atomically};
use crate::suite::{self, Settings};
use crate::text::{counted, excerpt, printable, rough_tokens};
use crate::tools::Snapshot;
use crate::trace::{ToolSpec, logs};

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
    let hosted = match &args.suite {
        Some(name) => Some(
            HostedSuite::open(args.overrides.engine(Settings::load()?)?.load_suite(suite::find_prompts(name)?)?)
                .await?,
        ),
        None => None,
    };
    let mut remarks = Vec::new();
    let (snapshot, mismatches) = match (&args.from, &hosted) {
        (Some(path), _) => {
            let snapshot = from_log(path)?;
            let mismatches = hosted.iter().flat_map(|hosted| snapshot.mismatches(&hosted.catalogue)).collect();
            (snapshot, mismatches)
        }
        (None, Some(hosted)) => {
            let variant = hosted.variant(args.variant.as_deref().unwrap_or_default())?;
            remarks = Shortfall::of_suite(hosted, &variant, args.case.as_deref()).remarks();
            (hosted.offer(args.case.as_deref(), &variant).await?, hosted.mismatches(&variant))
        }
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

/// The last request with tools, in the newest log that has one.
fn from_log(path: &Path) -> Result<Snapshot> {
    let mut files = logs::files(path)?;
    files.sort_by_cached_key(|file| file.metadata().and_then(|about| about.modified()).ok());
    let mut damage = Vec::new();
    for file in files.iter().rev() {
        let mut last = None;
        logs::read(file, &mut |record| match record {
            Ok(conversation) => {
                last = conversation
                    .steps()
                    .filter_map(|step| step.context.clone())
                    .filter(|context| !context.tools.is_empty())
                    .last()
                    .or(last.take())
            }
            Err(error) => damage.push(error),
        });
        if let Some(context) = last {
            return Ok(Snapshot { system: context.system.clone(), tools: context.tools.clone() });
        }
    }
    Error::all(damage)?;
    Err(Error::new(format!("no request in {} has tools", path.display()))
        .help("say something to the model with your plugin attached, and give that session's log"))
}

fn as_sent(tool: &ToolSpec) -> String {
    serde_json::json!({ "name": tool.name, "description": tool.description, "parameters": tool.parameters }).to_string()
}

/// The name, bytes, rough tokens and text of the system prompt and of each tool.
fn parts(snapshot: &Snapshot) -> Vec<(&str, usize, usize, &str)> {
    let system = snapshot.system.iter().map(|system| ("(system prompt)", system.clone(), system));
    let tools = snapshot.tools.iter().map(|tool| (tool.name.as_str(), as_sent(tool), &tool.description));
    system.chain(tools).map(|(name, sent, text)| (name, sent.len(), rough_tokens(&sent), text.as_str())).collect()
}

fn write_text(snapshot: &Snapshot, remarks: &[String], out: &mut dyn Write) -> io::Result<()> {
    let parts = parts(snapshot);
    let row = |(name, bytes, tokens, text): &(&str, usize, usize, &str)| {
        [(*name).to_owned(), bytes.to_string(), tokens.to_string(), excerpt(text, 64)].map(Cell::plain).into()
    };
    table::write(out, ["name", "bytes", "~tokens", "text"], parts.iter().map(row).collect())?;
    let (bytes, tokens) = parts.iter().fold((0, 0), |sum, part| (sum.0 + part.1, sum.1 + part.2));
    writeln!(
        out,
        "\n{}: {bytes} bytes and about {tokens} tokens in each request",
        counted(snapshot.tools.len(), "tool")
    )?;
    remarks.iter().try_for_each(|remark| writeln!(out, "\n{}.", printable(remark)))
}

fn write_csv(snapshot: &Snapshot, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, &["name", "bytes", "tokens", "text"])?;
    parts(snapshot).iter().try_for_each(|(name, bytes, tokens, text)| {
        sheet.row(&[name, &bytes.to_string(), &tokens.to_string(), text])
    })?;
    sheet.finish()
}
