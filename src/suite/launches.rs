//! How each session's live tools are started.

use indexmap::IndexMap;
use serde_json::Value;

use super::Suite;
use crate::error::{Error, Result};
use crate::input::warn_once;
use crate::tools::{Launch, SANDBOX_SLOT};

impl Suite {
    /// By session, from the `setup` of its first case. `keys` are those that the toolset can apply.
    pub fn launches(&self, keys: &[&str]) -> Result<IndexMap<String, Launch>> {
        let wants_sandbox = self.tools.names_sandbox();
        let mut launches = IndexMap::new();
        for (name, session) in self.sessions(|_| true) {
            let Some(first) = session.first() else { continue };
            let applied = first.setup.as_object().into_iter().flatten().filter(|(key, _)| keys.contains(&key.as_str()));
            let applied: Value = applied.map(|(key, value)| (key.clone(), value.clone())).collect();
            let launch = Launch::read(&applied, &self.origin).map_err(|error| error.at(&first.setup.place))?;
            let has_sandbox = self.tools.sandbox.is_some() || launch.seed.is_some();
            let is_named = wants_sandbox || applied.to_string().contains(SANDBOX_SLOT);
            // The tools would work on their real state, while the user takes it to be safe.
            if has_sandbox && !is_named && !self.tools.is_partly_elsewhere() {
                return Err(Error::new(format!("in the case `{}`, nothing uses the sandbox", first.info.id))
                    .at(self.tools.sandbox.as_ref().map_or(&first.setup.place, |path| &path.place))
                    .help(format!("tell the tools where it is: {SANDBOX_SLOT} stands for its path, as in `env`")));
            }
            if is_named && !has_sandbox {
                return Err(Error::new(format!("{SANDBOX_SLOT} is used, but the case `{}` has none", first.info.id))
                    .at(&first.place)
                    .help("add `sandbox: FOLDER` under `tools`, with the folder that each trial gets a copy of"));
            }
            let mut systems = session.iter().map(|case| &case.system).chain([&self.system]).flatten();
            if has_sandbox && systems.any(|system| system.contains(SANDBOX_SLOT)) {
                warn_once(format!(
                    "in {}, `system` goes to the model as it is, with no path in place of {SANDBOX_SLOT}. \
                     Give the tools `cwd: {SANDBOX_SLOT}`, and call the folder `.`",
                    self.origin
                ));
            }
            launches.insert(name.to_owned(), launch);
        }
        Ok(launches)
    }
}
