//! Runs the Zotero golden path from a program, and prints each failure.
//!
//! Usage: `cargo run --example run_suite -- MODEL BASE_URL FOLDER`

use std::process::ExitCode;

use rehearsal::{GateStatus, RunOptions, Suite, Verdict};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, base_url, folder] = arguments.as_slice() else {
        return Err("usage: run_suite MODEL BASE_URL FOLDER".into());
    };
    let suite = Suite::load("zotero")?;
    let scores = suite.run(&RunOptions::new(model).base_url(base_url).case("G"), folder).await?;
    for failure in scores.checks().filter(|check| check.verdict == Verdict::Fail) {
        println!("{} {}: {}", failure.case, failure.check, failure.reason);
    }
    Ok(if scores.gate() == GateStatus::Passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
