//! The toolset that a suite is drafted for.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::scaffold::path_between;
use crate::error::{Result, SourceFile};
use crate::input::{Origin, parse_yaml};
use crate::run::HostedSuite;
use crate::suite::{Overrides, Suite};
use crate::tools::{self, ToolsConfig};
use crate::trace::ToolSpec;

pub struct GivenTools {
    pub config: ToolsConfig,
    pub catalogue: Vec<Arc<ToolSpec>>,
    /// The keys as the user gave them, with paths that start from the new prompts file.
    pub written: Value,
}

impl GivenTools {
    /// Starts the tools once, to list them. None of them is called.
    pub async fn open(given: Option<&str>, project: &Path) -> Result<Option<Self>> {
        let Some((file, origin)) = given.map(tools::read_given).transpose()? else { return Ok(None) };
        let overrides = Overrides { tools: Some((parse_yaml(&file)?, origin.clone())), ..Overrides::default() };
        let blank = Arc::new(SourceFile { name: file.name.clone(), text: "cases: [{ id: any, prompt: any }]".into() });
        let hosted = HostedSuite::open(Suite::from_file(parse_yaml(&blank)?, origin.clone(), &overrides)?).await?;
        let mut written = parse_yaml(&file)?;
        move_paths(&mut written, &origin, project)?;
        Ok(Some(Self { config: hosted.suite.tools.clone(), catalogue: hosted.catalogue.clone(), written }))
    }

    pub fn names(&self) -> Vec<&str> {
        self.catalogue.iter().map(|tool| tool.name.as_str()).collect()
    }

    /// Those that would not run for want of `allow`.
    pub fn blocked(&self) -> Vec<&String> {
        self.catalogue.iter().filter(|tool| !self.config.lets_run(tool)).map(|tool| &tool.name).collect()
    }

    pub fn writes(&self) -> Vec<&str> {
        tools::writes(&self.catalogue)
    }
}

fn move_paths(keys: &mut Value, written_in: &Origin, project: &Path) -> Result<()> {
    let prompts = project.join("prompts");
    let moved = |holder: &mut Value, pointer: &str| -> Result<()> {
        if let Some(Value::String(path)) = holder.pointer_mut(pointer)
            && Path::new(path).is_relative()
            && !path.starts_with(['~', '<', '$'])
        {
            *path = path_between(&prompts, written_in.sibling(&*path).path())?;
        }
        Ok(())
    };
    ["/snapshot", "/sandbox", "/dsh/plugin"].into_iter().try_for_each(|pointer| moved(keys, pointer))?;
    let servers = match keys.get_mut("mcp") {
        Some(Value::Array(servers)) => servers.as_mut_slice(),
        Some(server) => std::slice::from_mut(server),
        None => &mut [],
    };
    let here = path_between(&prompts, Path::new("."))?;
    for server in servers {
        ["/cwd", "/from"].into_iter().try_for_each(|pointer| moved(server, pointer))?;
        // The command was tried in this folder, and the project is in another.
        if let Some(server) = server.as_object_mut().filter(|it| it.contains_key("command") && here != "..") {
            server.entry("cwd").or_insert_with(|| here.as_str().into());
        }
    }
    Ok(())
}
