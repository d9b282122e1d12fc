use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use super::Server;

/// An empty folder in which to run the real binary.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A project with one suite, named `s`.
    pub fn with_suite(prompts: &str, rubric: &str) -> Self {
        let project = Self::new();
        project.write("prompts/s.yaml", prompts).write("rubrics/s.yaml", rubric);
        project
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The binary with none of the caller's keys or proxies.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rehearsal"));
        command.args(args).current_dir(self.0.path()).env_clear().stdin(Stdio::null());
        command.envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "SYSTEMROOT"));
        command
    }

    pub fn rehearsal(&self, args: &[&str]) -> Outcome {
        self.command(args).output().unwrap().into()
    }

    /// `rehearsal run SUITE` against the server as model `m`, with further flags.
    pub fn run(&self, suite: &str, server: &Server, flags: &[&str]) -> Outcome {
        self.rehearsal(&[&["run", suite, "--model", "m", "--base-url", &server.url], flags].concat())
    }

    /// The events of a run's trace, each as `{"of": …, "event": …}`.
    pub fn trace(&self, run: &str) -> Vec<Value> {
        self.read(&format!("{run}/trace.jsonl"))
            .lines()
            .skip(1)
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n--- stdout\n{}\n--- stderr\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output or standard error holds the text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in\n--- stdout\n{}\n--- stderr\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.stdout, self.stderr))
    }

    /// The rows of `--format csv`.
    pub fn rows(&self) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_reader(self.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// From `--format csv`: the verdict of a check in each trial of a case, joined by spaces.
    #[track_caller]
    pub fn verdict(&self, case: &str, check: &str) -> String {
        let rows = self.rows().into_iter().filter(|row| row["case"] == case && row["check"] == check);
        let verdicts: Vec<String> = rows.map(|row| row["verdict"].clone()).collect();
        assert!(!verdicts.is_empty(), "no row for `{check}` of `{case}` in\n{}\n{}", self.stdout, self.stderr);
        verdicts.join(" ")
    }
}
