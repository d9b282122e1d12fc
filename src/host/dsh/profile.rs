//! The throwaway home that DSH runs in, and the command that starts it there.

use std::ffi::OsString;
use std::path::{self, Path};
use std::{env, fs, io};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::plugin::Plugin;
use super::proxy::Address;
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::tools::{DshConfig, DshProfile, child};

const NAME: &str = "rehearsal";
const DRIVER: &str = include_str!("driver.mjs");
/// What DSH believes it is talking to. The gateway puts the real name in its place.
const MODEL: &str = "deepseek-v4-flash";
/// The `dsh-*` packages of the lean profile that need no configuration.
const LEAN: [&str; 11] = [
    "llm",
    "session",
    "agent",
    "system-prompt",
    "tools",
    "user-approval",
    "user-questions",
    "commands",
    "tool-call-timeout-policy",
    "session-checkpoint-policy",
    "llm-deepseek",
];
/// Rows of the stock host that would watch files, make model requests of their own, or retry what the gateway retries.
const BASE_DISABLED: [&str; 3] = ["hmr", "session-title-llm", "llm-retry"];

pub struct Profile {
    plugin: Plugin,
    program: OsString,
    arguments: Vec<String>,
    env: Vec<(String, OsString)>,
    manifest: Value,
    patch: Vec<Value>,
    kind: DshProfile,
}

impl Profile {
    /// `written_in` is the file that relative paths start from.
    pub fn new(config: &DshConfig, written_in: &Origin) -> Result<Self> {
        let at_plugin = |error: Error| error.at(&config.plugin.place);
        let plugin = Plugin::find(written_in.sibling(&*config.plugin).path()).map_err(at_plugin)?;

        let driver = json!({ "id": "rehearsal-driver", "name": "./driver.mjs", "config": { "model": MODEL } });
        let mut patch = vec![json!({ "insert": plugin.row().into_iter().chain([driver]).collect::<Value>() })];
        if let Some(settings) = &config.config {
            patch.push(json!({ "id": plugin.row_id().map_err(at_plugin)?, "config": settings }));
        }
        patch.extend(config.patch.iter().cloned().map(Value::Object));
        let base = matches!(config.profile, DshProfile::Base).then_some("@deepseek-ai/dsh-base");
        let bundles: Vec<&str> = base.into_iter().chain(plugin.bundle()).collect();

        let mut env: Vec<_> = config.env.iter().map(|(name, value)| (name.clone(), value.into())).collect();
        for name in &config.pass_env.0 {
            let unset = || Error::new(format!("the variable {} is not set", **name)).at(&name.place);
            env.push((name.value.clone(), env::var_os(&name.value).ok_or_else(unset)?));
        }
        Ok(Self {
            program: program(config, written_in),
            arguments: config.command.iter().skip(1).cloned().collect(),
            env,
            manifest: json!({ "private": true, "type": "module", "dsh": { "profile": { "bundles": bundles } } }),
            patch,
            kind: config.profile,
            plugin,
        })
    }

    pub fn program(&self) -> &Path {
        Path::new(&self.program)
    }

    pub fn make_home(&self) -> io::Result<TempDir> {
        let home = tempfile::Builder::new().prefix("rehearsal-dsh-").tempdir()?;
        let profile = home.path().join("dsh/profiles").join(NAME);
        for folder in [&profile, &home.path().join("work"), &home.path().join("tmp")] {
            fs::create_dir_all(folder)?;
        }
        let patch: Value = self.host_rows(home.path()).into_iter().chain(self.patch.iter().cloned()).collect();
        // JSON is YAML too.
        fs::write(profile.join("cordis.patch.yml"), format!("{patch:#}"))?;
        fs::write(profile.join("package.json"), self.manifest.to_string())?;
        fs::write(profile.join("driver.mjs"), DRIVER)?;
        self.plugin.install(&profile)?;
        Ok(home)
    }

    fn host_rows(&self, home: &Path) -> Vec<Value> {
        let row = |id: &str| json!({ "id": id, "name": format!("@deepseek-ai/dsh-{id}") });
        let configured = |id: &str, config: Value| json!({ "id": id, "name": row(id)["name"], "config": config });
        match self.kind {
            DshProfile::Base => BASE_DISABLED.iter().map(|id| json!({ "id": id, "disabled": true })).collect(),
            DshProfile::Lean => {
                let rows = LEAN.into_iter().map(row).chain([
                    configured("agent-loop", json!({ "agents": [] })),
                    configured("session-persistence-jsonl", json!({ "root": home.join("sessions").to_string_lossy() })),
                ]);
                vec![json!({ "insert": rows.collect::<Value>() })]
            }
        }
    }

    /// DSH gets the proxy's token for a key, so neither it nor the plugin ever sees a real one.
    pub fn command(&self, home: &Path, proxy: &Address) -> Command {
        let exempt = env::var("NO_PROXY").or_else(|_| env::var("no_proxy")).unwrap_or_default();
        let exempt = format!("{exempt},127.0.0.1").trim_start_matches(',').to_owned();
        let mut command = child::command(&self.program);
        command
            .args(&self.arguments)
            .args(["--profile", NAME])
            .current_dir(home.join("work"))
            .envs([("HOME", home), ("USERPROFILE", home), ("TMPDIR", &home.join("tmp"))])
            .envs([("NO_PROXY", &exempt), ("no_proxy", &exempt)])
            .envs(self.env.iter().cloned())
            .env("DSH_HOME", home.join("dsh"))
            .env("DSH_TELEMETRY_DISABLED", "1")
            .envs([("DEEPSEEK_BASE_URL", &proxy.url), ("DEEPSEEK_SEARCH_BASE_URL", &proxy.url)])
            .env("DEEPSEEK_API_KEY", &proxy.token);
        command
    }
}

/// A path is made absolute, because DSH starts in another folder.
fn program(config: &DshConfig, written_in: &Origin) -> OsString {
    let is_path = |program: &Path| program.components().count() > 1;
    let program = match config.command.iter().next() {
        Some(written) if is_path(Path::new(written)) => written_in.sibling(written).path().into(),
        Some(name) => name.into(),
        None => env::var_os("REHEARSAL_DSH").filter(|it| !it.is_empty()).unwrap_or_else(|| "dsh".into()),
    };
    if is_path(Path::new(&program)) { path::absolute(&program).map_or(program, Into::into) } else { program }
}
