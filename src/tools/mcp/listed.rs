//! A server as the user's `mcp.json` lists it.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::variables::expand;
use crate::error::{Error, Place, Result};
use crate::input::Origin;

/// How to reach a server, with every variable filled in.
#[derive(Default)]
pub struct Definition {
    pub command: Option<Vec<String>>,
    pub url: Option<String>,
    pub cwd: Option<String>,
    pub env: IndexMap<String, String>,
    pub headers: IndexMap<String, String>,
}

/// Hosts keep keys of their own beside these, and those are passed over.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    command: Option<String>,
    args: Vec<String>,
    cwd: Option<String>,
    env: IndexMap<String, Value>,
    #[serde(alias = "serverUrl", alias = "httpUrl", alias = "baseUrl")]
    url: Option<String>,
    headers: IndexMap<String, Value>,
}

pub fn read(path: &str, name: Option<&str>, written_in: &Origin) -> Result<Definition> {
    let origin = match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Origin::Disk(home.join(rest)),
        None => written_in.sibling(path),
    };
    // An error shows no line of this file, since it may hold keys.
    let file: Value = serde_json::from_str(&origin.read()?.text).map_err(|cause| {
        Error::new(format!("this is not JSON: {cause}"))
            .at(&Place::line_of(&origin, cause.line()))
            .help("comments, and a comma before a closing bracket, are not read")
    })?;
    let servers = ["mcpServers", "servers"].into_iter().find_map(|key| file[key].as_object());
    let servers = servers.filter(|servers| !servers.is_empty()).ok_or_else(|| {
        Error::new(format!("{origin} lists no server")).help("they are expected under the key `mcpServers`")
    })?;
    let name = match (name, servers.keys().next()) {
        (Some(name), _) => name,
        (None, Some(only)) if servers.len() == 1 => only,
        _ => {
            return Err(Error::new(format!("{origin} lists several servers"))
                .help(format!("add `name`, and {}", crate::text::suggest("", servers.keys()))));
        }
    };
    let entry = servers.get(name).ok_or_else(|| Error::unknown("server", name, servers.keys()))?;
    let entry: Entry = serde_path_to_error::deserialize(entry).map_err(|error| {
        Error::new(format!("in {origin}, `{}` of the server `{name}` has the wrong type", error.path()))
            .help("`command` is one text, `args` is a list of texts, and `env` and `headers` are maps")
    })?;

    let expand_all = |values: IndexMap<String, Value>| {
        let spelled = |value: Value| value.as_str().map_or_else(|| Ok(value.to_string()), expand);
        values.into_iter().map(|(name, value)| Ok((name, spelled(value)?))).collect::<Result<_>>()
    };
    let words = entry.command.map(|program| [program].iter().chain(&entry.args).map(|word| expand(word)).collect());
    let cwd = entry.cwd.as_deref().map(expand).transpose()?;
    Ok(Definition {
        command: words.transpose()?,
        url: entry.url.as_deref().map(expand).transpose()?,
        cwd: cwd.map(|cwd| origin.sibling(cwd).path().join(".").display().to_string()),
        env: expand_all(entry.env)?,
        headers: expand_all(entry.headers)?,
    })
}
