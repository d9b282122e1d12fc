//! Values that a server gets from our own environment.

use crate::error::{Error, Result};
use crate::secrets;

pub fn read(name: &str) -> Result<String> {
    let unset = |_| Error::new(format!("the variable {name} is not set")).help("the MCP server needs it; export it");
    std::env::var(name).inspect(|value| secrets::add_passed(name, value)).map_err(unset)
}

/// Fills `${NAME}`, `${env:NAME}` and `${NAME:-default}`, as the editors that read an `mcp.json` do.
pub fn expand(text: &str) -> Result<String> {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, inside)) = rest.split_once("${")
        && let Some((inside, after)) = inside.split_once('}')
    {
        let inside = inside.strip_prefix("env:").unwrap_or(inside);
        let value = match inside.split_once(":-") {
            Some((name, default)) => read(name).ok().filter(|it| !it.is_empty()).unwrap_or_else(|| default.to_owned()),
            None if inside == "workspaceFolder" => std::env::current_dir().unwrap_or_default().display().to_string(),
            None if inside == "userHome" => std::env::home_dir().unwrap_or_default().display().to_string(),
            None => read(inside)?,
        };
        expanded.extend([before, &value]);
        rest = after;
    }
    Ok(expanded + rest)
}
