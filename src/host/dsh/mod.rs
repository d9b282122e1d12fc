//! The real plugin inside the real DeepSeek Harness.
//!
//! DSH keeps its own loop. A driver plugin plays the user, and a loopback proxy hands DSH's model requests to the
//! same `Model` that our own loop asks.

mod calls;
mod dialect;
mod launcher;
mod plugin;
mod process;
mod profile;
mod protocol;
mod proxy;
mod release;
mod session;
mod user;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::{Mutex, OnceCell, Semaphore};

use self::dialect::Wanted;
use self::launcher::Launcher;
use self::process::{Heard, Process};
use self::profile::Profile;
use self::protocol::{Order, Report};
use self::release::Release;
use self::session::Session;
use self::user::User;
use super::{Dialogue, Host};
use crate::error::{Error, Result};
use crate::input::{Names, Origin};
use crate::suite::{Case, Suite};
use crate::tools::{DshConfig, Launch, Snapshot, Variant, Workspace};
use crate::trace::{Context, ToolSpec};

/// The keys of a case's `setup` that this host applies.
const SETUP_KEYS: [&str; 5] = ["approve", "answers", "sandbox", "env", "config"];

pub struct Dsh {
    config: DshConfig,
    profile: Profile,
    launcher: Launcher,
    release: OnceCell<Release>,
    /// The first request for each way of starting the plugin, so that a dry run need not start DSH for each case.
    openings: Mutex<Vec<(Launch, Wanted)>>,
    system: Option<String>,
    allow: Names,
    /// Starting takes a second of CPU. Many at once would all run into the time limit.
    starts: Semaphore,
}

impl Dsh {
    pub fn new(suite: &Suite, config: &DshConfig) -> Result<Self> {
        Ok(Self {
            config: config.clone(),
            profile: Profile::new(config, &suite.tools_origin)?,
            launcher: Launcher::new(config, &suite.tools_origin)?,
            release: OnceCell::new(),
            openings: Mutex::default(),
            system: suite.system.clone(),
            allow: suite.tools.allow.clone(),
            starts: Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)),
        })
    }

    async fn boot(&self, workspace: &Workspace) -> Result<(Process, Vec<Arc<ToolSpec>>)> {
        let _starting = self.starts.acquire().await;
        let patience = Duration::from_secs(self.config.timeout.map_or(120, |seconds| seconds.get().into()));
        let release = self.release.get_or_try_init(|| Release::ask(&self.launcher, workspace, patience)).await?;
        let home = self.profile.make_home(release, workspace)?;
        Process::start(&self.launcher, home, workspace, patience).await
    }

    /// DSH builds its prompt only for a request, so it is led to make one, which goes unanswered.
    async fn first_request(&self, case: &Case, workspace: &Workspace) -> Result<Wanted> {
        let (mut process, _) = self.boot(workspace).await?;
        let turn = case.turns.first().cloned().unwrap_or_default();
        process.order(&Order::prompt(&turn, false)).await?;
        let exchange = loop {
            match process.hear().await? {
                Heard::Request(exchange) => break exchange,
                Heard::Report(Report::Idle { reason }) => {
                    let cause = reason.map(|end| format!(": {} {}", end.kind, end.error)).unwrap_or_default();
                    return Err(Error::new(format!("DSH made no model request{cause}")));
                }
                Heard::Report(_) => {}
            }
        };
        Ok(exchange.dialect.read(&exchange.body, &[]))
    }

    /// DSH's own system prompt, as the suite, the case and the variant change it.
    fn system_shown(&self, own: Option<String>, case: &Case, variant: &Variant) -> Option<String> {
        super::system_shown([self.system.clone(), own], case, variant)
    }

    /// What DSH would give the model, as the suite, the case and the variant change it.
    fn shown(&self, wanted: &Wanted, case: &Case, variant: &Variant) -> Arc<Context> {
        super::shown([self.system.clone(), wanted.system.clone()], &wanted.tools, &[], case, variant)
    }

    fn mistakes_in(&self, case: &Case, suite: &Suite, tools: &[&str]) -> Vec<Error> {
        let mut errors = match User::in_case(case, &self.config) {
            Ok(user) if case.setup.get("approve").is_some() => user.approves.unknown("tool", tools),
            Ok(_) => Vec::new(),
            Err(error) => vec![error],
        };
        // A suite that was written for a stand-in has that stand-in's keys and outcomes.
        if !suite.tools_swapped {
            let keys = case.setup.as_object().into_iter().flat_map(|setup| setup.keys());
            let strays = keys.filter(|key| !SETUP_KEYS.contains(&key.as_str()));
            errors.extend(strays.map(|key| Error::unknown("setup key", key, SETUP_KEYS)));
            errors.extend(case.faults.iter().filter(|fault| fault.text.is_none()).map(|fault| {
                Error::new("only a stand-in knows outcomes by name").at(&fault.place).help("give the fault a `text`")
            }));
        }
        errors.into_iter().map(|error| error.at(&case.setup.place)).collect()
    }
}

/// What a path written in this file names. It is never empty, as the tidied path of the current folder is.
fn path_in(file: &Origin, written: &str) -> PathBuf {
    let below_home = Path::new(written).strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path = below_home.unwrap_or_else(|| file.sibling(written).path().to_owned());
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

#[async_trait]
impl Host for Dsh {
    async fn inspect(&self, workspace: &Workspace) -> Result<Snapshot> {
        let (process, tools) = self.boot(workspace).await.map_err(|error| error.at(&self.config.plugin.place))?;
        process.close().await;
        Ok(Snapshot { system: None, tools })
    }

    async fn mistakes(&self, suite: &Suite, names: &[&str]) -> Vec<Error> {
        let lists = [&self.allow, &self.config.approve].into_iter().flat_map(|list| list.unknown("tool", names));
        lists.chain(suite.cases.iter().flat_map(|case| self.mistakes_in(case, suite, names))).collect()
    }

    fn setup_keys(&self) -> Option<Vec<&'static str>> {
        Some(SETUP_KEYS.to_vec())
    }

    async fn context(&self, case: &Case, variant: &Variant, workspace: &Workspace) -> Result<Arc<Context>> {
        let mut openings = self.openings.lock().await;
        if let Some((_, wanted)) = openings.iter().find(|(launch, _)| *launch == workspace.launch) {
            return Ok(self.shown(wanted, case, variant));
        }
        let wanted = self.first_request(case, workspace).await?;
        let shown = self.shown(&wanted, case, variant);
        openings.push((workspace.launch.clone(), wanted));
        Ok(shown)
    }

    async fn start<'a>(&'a self, workspace: &Workspace) -> Result<Box<dyn Dialogue + 'a>> {
        Ok(Box::new(Session::new(self, self.boot(workspace).await?.0)))
    }
}
