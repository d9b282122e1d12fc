//! MCP allows tool names that model providers refuse, such as `files.read` or `搜索`.

use std::collections::HashSet;

use crate::text;

const LONGEST: usize = 64;

fn is_accepted(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

/// The name under which the model sees each tool. It does not depend on the order of the list.
pub fn for_model(names: &[&str]) -> Vec<String> {
    let plain = |name: &str| name.replace(|c| !is_accepted(c), "_");
    let mut seen = HashSet::new();
    let clashing: HashSet<String> =
        names.iter().map(|name| plain(name)).filter(|it| !seen.insert(it.clone())).collect();
    let rename = |name: &&str| {
        let plain = plain(name);
        let is_distinct = plain == *name || (name.is_ascii() && !clashing.contains(&plain));
        if is_distinct && (1..=LONGEST).contains(&plain.len()) {
            return plain;
        }
        let digest: String = text::digest(name).chars().take(8).collect();
        let start: String = plain.trim_matches('_').chars().take(LONGEST - digest.len() - 1).collect();
        format!("{}_{digest}", if start.is_empty() { "tool" } else { &start })
    };
    names.iter().map(rename).collect()
}
