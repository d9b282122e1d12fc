//! `rehearsal recall`

use std::path::PathBuf;
use std::time::Duration;

use super::output::Output;
use crate::engine::Status;
use crate::error::Result;
use crate::recall::{self, Baseline, External, scenario};
use crate::standins::memory::Budget;

const EXAMPLES: &str = "\
Examples:
  rehearsal recall                                         The 22 bundled scenarios
  rehearsal recall large --recent-days 14                  The larger set, as a live session would see it
  rehearsal recall mine.yaml --format json > baseline.json
  rehearsal recall mine.yaml --retriever 'node retriever.mjs' --baseline baseline.json

A miss is only reported. The exit status is 1 when a scenario that the baseline passed is lost.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of scenarios, or a bundled set: `small` or `large`
    #[arg(default_value = "small")]
    file: PathBuf,
    /// The budget of the memory block, in UTF-16 units
    #[arg(long, value_name = "N", visible_alias = "budget", default_value_t = Budget::DEFAULT.max_chars, value_parser = max_chars)]
    max_chars: usize,
    /// Also inject the newest events of this many days, whatever the query
    #[arg(long, value_name = "DAYS", default_value_t = 0, value_parser = recent_days)]
    recent_days: u16,
    /// Your own retriever: a command that speaks JSON Lines [default: the memory stand-in's]
    #[arg(long, value_name = "COMMAND", value_parser = command_line)]
    retriever: Option<CommandLine>,
    /// The deadline of each of the retriever's answers
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// An earlier `--format json` output, against which no scenario may be lost
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Debug)]
struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

/// Splits at spaces outside quotes. A backslash stands for itself, as it must in a Windows path.
fn command_line(text: &str) -> Result<CommandLine, &'static str> {
    let (mut words, mut word, mut open) = (Vec::new(), None::<String>, None);
    for c in text.chars() {
        match open {
            Some(quote) if c == quote => open = None,
            None if c.is_whitespace() => words.extend(word.take()),
            None if c == '"' || c == '\'' => {
                open = Some(c);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    let mut words = words.into_iter().chain(word);
    match (open, words.next()) {
        (Some(_), _) => Err("a quote is not closed"),
        (None, None) => Err("name a program"),
        (None, Some(program)) => Ok(CommandLine { program, arguments: words.collect() }),
    }
}

fn max_chars(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|chars| Budget::MAX_CHARS.contains(chars)).ok_or("give a number from 200 to 20000")
}

fn recent_days(text: &str) -> Result<u16, &'static str> {
    text.parse().ok().filter(|days| Budget::RECENT_DAYS.contains(days)).ok_or("give a number from 0 to 90")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number above 0")
}

pub async fn execute(args: Args) -> Result<Status> {
    let scenarios = scenario::read(&scenario::locate(&args.file)?)?;
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    let start = |command: CommandLine| External::start(&command.program, &command.arguments, args.timeout);
    let external = args.retriever.map(start).transpose()?;
    let budget = Budget { max_chars: args.max_chars, recent_days: args.recent_days };
    let evaluation = recall::evaluate(&scenarios, budget, external, baseline.as_ref()).await?;
    args.output.show_listing(&evaluation)?;
    Ok(Status::failure_if(evaluation.lost_any()))
}
