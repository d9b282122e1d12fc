//! A few files in memory, and the host's tools for them.

use std::collections::BTreeMap;

use itertools::Itertools;
use regex::Regex;
use serde::Deserialize;

pub const ROOT: &str = "/workspace";

/// Texts by their path from the root.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Workspace(pub BTreeMap<String, String>);

/// The text that a tool gives, or why it fails.
pub type Output = Result<String, String>;

/// The path from the root, which itself is empty.
pub fn relative(path: &str) -> String {
    path.strip_prefix(ROOT).unwrap_or(path).split('/').filter(|part| !matches!(*part, "" | ".")).join("/")
}

impl Workspace {
    pub fn read(&self, path: &str) -> Output {
        self.0.get(&relative(path)).cloned().ok_or_else(|| format!("{path}: no such file"))
    }

    /// The file of that path, or the files under that folder.
    pub fn under(&self, path: &str) -> impl Iterator<Item = (&String, &String)> {
        let path = relative(path);
        self.0.iter().filter(move |(file, _)| std::path::Path::new(file).starts_with(&path))
    }

    pub fn glob(&self, pattern: &str) -> String {
        // `*` crosses folders here, so `**/` adds nothing but the option of having none.
        let pattern = relative(pattern).replace("**/", "*");
        let glob = wildmatch::WildMatch::new(&pattern);
        self.0.keys().filter(|path| glob.matches(path)).join("\n")
    }

    pub fn grep(&self, pattern: &str, path: &str) -> Output {
        let pattern = Regex::new(pattern).map_err(|_| format!("bad regular expression: {pattern}"))?;
        let lines = self.under(path).flat_map(|(path, text)| text.lines().zip(1..).map(move |line| (path, line)));
        let found = lines.filter(|(_, (line, _))| pattern.is_match(line));
        Ok(found.map(|(path, (line, number))| format!("{path}:{number}:{line}")).join("\n"))
    }

    pub fn write(&mut self, path: &str, content: &str) -> Output {
        match relative(path) {
            path if path.is_empty() => Err("the path names no file".to_owned()),
            path => {
                self.0.insert(path.clone(), content.to_owned());
                Ok(format!("Wrote {path}."))
            }
        }
    }

    pub fn edit(&mut self, path: &str, old: &str, new: &str) -> Output {
        let text = self.read(path)?;
        match text.matches(old).count() {
            1 => self.write(path, &text.replacen(old, new, 1)),
            count => Err(format!("old_string must occur once in {path}, and occurs {count} times")),
        }
    }

    /// A subagent has no model behind it: it shows the files that its task names, and changes nothing.
    pub fn report(&self, task: &str) -> String {
        let named = self.0.iter().filter(|(path, _)| path.rsplit('/').next().is_some_and(|name| task.contains(name)));
        let shown = named.map(|(path, text)| format!("\n\n{path}:\n{text}")).join("");
        format!("The subagent's sandbox is read-only. It changed no file.{shown}")
    }
}
