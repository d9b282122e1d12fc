//! The command line.

mod calibrate;
mod check;
mod compare;
mod flags;
mod history;
mod import;
mod init;
mod label;
mod output;
mod progress;
mod recall;
mod replay;
mod report;
mod review;
mod run;
mod schema;
mod score;
mod tools;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::{Engine, Status};
use crate::error::{Error, Result};
use crate::suite::Settings;

/// Tests how a language model uses a plugin's tools
#[derive(Parser)]
#[command(version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  rehearsal replay         See what it does, with no key and no network
  rehearsal init           Start a suite of your own
  rehearsal run zotero --case G --model deepseek:deepseek-flash

Exit status:
  0 all is well, 1 a failure is proven, 2 a mistake in the set-up, 3 no verdict, 130 interrupted";

#[derive(Subcommand)]
enum Command {
    /// Say a suite's prompts to a model, and score what it does
    Run(Box<run::Args>),
    /// Play recorded replies to today's tools, and say what differs. Calls no model
    Replay(replay::Args),
    /// Score stored runs, or logs from elsewhere
    Score(score::Args),
    /// Say whether one stored run regressed from another
    Compare(compare::Args),
    /// Show each case over the stored runs, and the run in which it broke
    History(history::Args),
    /// List what the model will be given, with sizes, or save it as a snapshot
    Tools(tools::Args),
    /// Render stored runs in any format, and write the HTML report
    Report(report::Args),
    /// Go through a run's turns, and overrule or confirm each verdict with one key
    Review(review::Args),
    /// Give your own verdict on one trial, from a script or from a file that the report saved
    Label(label::Args),
    /// Measure a suite's rules and its judge against the labels
    Calibrate(calibrate::Args),
    /// Test a suite without a model: it can be passed, and every check can fail
    Check(check::Args),
    /// Evaluate the recall of memory cards. Calls no model
    Recall(recall::Args),
    /// Start a project: a small working suite, or a copy of a bundled one
    Init(init::Args),
    /// Draft a suite from a Markdown checklist
    Import(import::Args),
    /// Print the JSON Schema of a prompts, rubric, reference or settings file
    Schema(schema::Args),
    /// Print a completion script for your shell
    #[command(
        after_help = "Example:\n  rehearsal completions bash > ~/.local/share/bash-completion/completions/rehearsal"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    async fn execute(self) -> Result<Status> {
        match self {
            Self::Run(args) => run::execute(*args).await,
            Self::Replay(args) => replay::execute(args).await,
            Self::Check(args) => check::execute(args).await,
            Self::Recall(args) => recall::execute(args).await,
            Self::Score(args) => score::execute(args).await,
            Self::Compare(args) => compare::execute(&args).await,
            Self::History(args) => history::execute(args),
            Self::Tools(args) => tools::execute(args).await,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "rehearsal", &mut script);
                output::print(|out| out.write_all(&script)).map(|()| Status::Success)
            }
            Self::Report(args) => report::execute(&args),
            Self::Review(args) => review::execute(&args).await,
            Self::Label(args) => label::execute(&args),
            Self::Calibrate(args) => calibrate::execute(args).await,
            Self::Init(args) => init::execute(&args).await,
            Self::Import(args) => import::execute(&args).await,
            Self::Schema(args) => schema::execute(&args),
        }
    }
}

fn engine(settings: Settings) -> Engine {
    Engine::new(settings, Box::new(progress::Bar::new()))
}

/// All that the binary does.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    // The work is waiting for a model, which one thread does at the least cost.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(|cause| Error::new(format!("cannot start: {cause}"))).and_then(|runtime| {
        let outcome = runtime.block_on(command.execute());
        runtime.shutdown_background();
        outcome
    });
    outcome.unwrap_or_else(|error| output::complain(&error)).into()
}
