//! The keys of a case's `setup` that change how live tools are started.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::seed;
use crate::error::Result;
use crate::input::Origin;
use crate::secrets;
use crate::tools::read_setup;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Launch {
    /// In place of the toolset's seed.
    #[serde(skip)]
    pub seed: Option<PathBuf>,
    /// Over the toolset's variables.
    pub env: Vec<(String, String)>,
    /// After the arguments of an MCP server.
    pub args: Vec<String>,
    /// Over the top-level keys of a DSH plugin's configuration.
    pub config: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    sandbox: Option<String>,
    env: Map<String, Value>,
    args: Vec<Value>,
    config: Map<String, Value>,
}

impl Launch {
    pub const KEYS: [&str; 4] = ["sandbox", "env", "args", "config"];

    /// `written_in` is the file that the seed's path starts from.
    pub fn read(setup: &Value, written_in: &Origin) -> Result<Self> {
        let written: Written = read_setup(setup)?;
        let spelled = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let env: Vec<_> = written.env.iter().map(|(name, value)| (name.clone(), spelled(value))).collect();
        env.iter().for_each(|(name, value)| secrets::add_written(name, value));
        Ok(Self {
            seed: written.sandbox.map(|path| seed::find(&path, written_in)).transpose()?,
            env,
            args: written.args.iter().map(spelled).collect(),
            config: written.config,
        })
    }

    /// Whether the two start the same program in the same way. Another seed gives other data, but the same tools.
    pub fn has_tools_of(&self, other: &Self) -> bool {
        (&self.env, &self.args, &self.config) == (&other.env, &other.args, &other.config)
    }
}
