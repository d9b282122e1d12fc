//! The command that starts DSH, and the throwaway home that it runs in.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::error::{Error, Result};
use crate::input::{Located, Origin};
use crate::tools::{Cleanup, DSH_HOME_PREFIX, DshConfig, SANDBOX_SLOT, Workspace, child};

const PROFILE: &str = "rehearsal";

/// It is removed when this is dropped, or when we die.
pub struct Home {
    _removal: Cleanup,
    root: TempDir,
}

impl Home {
    pub fn with_bundles(bundles: &[&str]) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix(DSH_HOME_PREFIX).tempdir()?;
        let home = Self { _removal: Cleanup::removing(root.path())?, root };
        for folder in [home.profile(), home.folder("work"), home.folder("tmp")] {
            fs::create_dir_all(folder)?;
        }
        let manifest = json!({ "private": true, "type": "module", "dsh": { "profile": { "bundles": bundles } } });
        fs::write(home.profile().join("package.json"), manifest.to_string())?;
        Ok(home)
    }

    pub fn unprepared(cause: io::Error) -> Error {
        Error::new(format!("cannot prepare a home for DSH: {cause}"))
    }

    pub fn profile(&self) -> PathBuf {
        self.folder("dsh/profiles").join(PROFILE)
    }

    pub fn sessions(&self) -> PathBuf {
        self.folder("sessions")
    }

    fn folder(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }
}

pub struct Launcher {
    program: PathBuf,
    arguments: Vec<String>,
    cwd: Option<Located<String>>,
    env: Vec<(String, String)>,
    passed: Vec<(String, OsString)>,
}

impl Launcher {
    /// `written_in` is the file that relative paths start from.
    pub fn new(config: &DshConfig, written_in: &Origin) -> Result<Self> {
        let mut passed = Vec::new();
        for name in &config.pass_env.0 {
            let unset = || Error::new(format!("the variable {} is not set", **name)).at(&name.place);
            passed.push((name.value.clone(), env::var_os(&name.value).ok_or_else(unset)?));
        }
        let cwd = config.cwd.clone().map(|mut cwd| {
            if !cwd.starts_with(SANDBOX_SLOT) {
                cwd.value = super::path_in(written_in, &cwd).to_string_lossy().into_owned();
            }
            cwd
        });
        Ok(Self {
            program: program(config, written_in),
            arguments: config.command.iter().skip(1).cloned().collect(),
            env: config.env.clone().into_iter().collect(),
            cwd,
            passed,
        })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub fn unstarted(&self, cause: &io::Error) -> Error {
        Error::io("start DSH as", &self.program, cause)
            .help("put `dsh` on the PATH, or name it in REHEARSAL_DSH or under `command`; see docs/dsh.md")
    }

    fn folder(&self, home: &Home, workspace: &Workspace) -> Result<PathBuf> {
        let Some(cwd) = &self.cwd else { return Ok(home.folder("work")) };
        let missing = || Error::new(format!("there is no folder {} for DSH to work in", **cwd)).at(&cwd.place);
        Some(PathBuf::from(workspace.fill(cwd))).filter(|folder| folder.is_dir()).ok_or_else(missing)
    }

    pub fn command(&self, home: &Home, workspace: &Workspace) -> Result<Command> {
        let exempt = env::var("NO_PROXY").or_else(|_| env::var("no_proxy")).unwrap_or_default();
        let exempt = format!("{exempt},127.0.0.1").trim_start_matches(',').to_owned();
        let mut command = child::command(&self.program);
        command
            .args(self.arguments.iter().map(|argument| workspace.fill(argument)))
            .args(["--profile", PROFILE])
            .current_dir(self.folder(home, workspace)?)
            .envs([("HOME", home.root.path()), ("USERPROFILE", home.root.path()), ("TMPDIR", &home.folder("tmp"))])
            .envs([("NO_PROXY", &exempt), ("no_proxy", &exempt)])
            .envs(workspace.env(&self.env))
            .envs(
                self.passed.iter().filter(|(name, _)| workspace.launch.env.iter().all(|(own, _)| own != name)).cloned(),
            )
            .env("DSH_HOME", home.folder("dsh"))
            .env("DSH_TELEMETRY_DISABLED", "1");
        Ok(command)
    }
}

/// A bare name is looked for on the `PATH`. A path is made absolute, because DSH starts in another folder.
fn program(config: &DshConfig, written_in: &Origin) -> PathBuf {
    let written = config.command.iter().next();
    let from_environment = || env::var_os("REHEARSAL_DSH").filter(|it| !it.is_empty());
    let program = PathBuf::from(written.map(OsString::from).or_else(from_environment).unwrap_or_else(|| "dsh".into()));
    if program.components().count() == 1 {
        return program;
    }
    let program = written.map_or(program, |written| super::path_in(written_in, written));
    path::absolute(&program).unwrap_or(program)
}
