//! The profile that DSH boots: its own rows, the plugin and the driver.

use std::fs;

use serde_json::{Map, Value, json};

use super::launcher::Home;
use super::plugin::Plugin;
use super::release::{Release, STOCK_BUNDLE};
use crate::error::{Error, Result};
use crate::input::Origin;
use crate::secrets;
use crate::tools::{DshConfig, DshProfile, Workspace};

const DRIVER: &str = include_str!("driver.mjs");
/// Rows of the stock host that would watch files, make model requests of their own, or retry what the gateway retries.
const BASE_DISABLED: [&str; 3] = ["hmr", "session-title-llm", "llm-retry"];

pub struct Profile {
    plugin: Plugin,
    /// The plugin's configuration, and the user's own entries.
    patch: Vec<Value>,
    kind: DshProfile,
}

impl Profile {
    /// `written_in` is the file that relative paths start from.
    pub fn new(config: &DshConfig, written_in: &Origin) -> Result<Self> {
        let at_plugin = |error: Error| error.at(&config.plugin.place);
        let plugin = Plugin::find(&super::path_in(written_in, &config.plugin)).map_err(at_plugin)?;
        let mut patch = Vec::new();
        if let Some(settings) = &config.config {
            patch.push(json!({ "id": plugin.row_id().map_err(at_plugin)?, "config": settings }));
        }
        patch.extend(config.patch.iter().cloned().map(Value::Object));
        Ok(Self { patch, kind: config.profile, plugin })
    }

    pub fn make_home(&self, release: &Release, workspace: &Workspace) -> Result<Home> {
        let base = matches!(self.kind, DshProfile::Base).then_some(STOCK_BUNDLE);
        let home = Home::with_bundles(&base.into_iter().chain(self.plugin.bundle()).collect::<Vec<_>>());
        let home = home.map_err(Home::unprepared)?;

        let row = self.plugin.row();
        let is_switched = |id: &Value| self.patch.iter().any(|it| it["id"] == *id && it.get("disabled").is_some());
        let required = row.as_ref().map(|row| &row["id"]).filter(|id| !is_switched(id));
        let expected = json!({ "model": release.model, "bundle": self.plugin.bundle(), "row": required });
        let driver = json!({ "id": "rehearsal-driver", "name": "./driver.mjs", "config": expected });
        let mut patch = self.host_entries(release, &home);
        patch.push(json!({ "insert": row.into_iter().chain([driver]).collect::<Value>() }));
        for entry in self.patch.iter().chain(&self.case_entry(&workspace.launch.config)?) {
            let rows = entry["insert"].as_array().into_iter().flatten().chain([entry]);
            rows.for_each(|row| note_secrets("config", &row["config"]));
            patch.push(workspace.fill_json(entry));
        }
        // JSON is YAML too.
        fs::write(home.profile().join("cordis.patch.yml"), format!("{:#}", Value::from(patch)))
            .and_then(|()| fs::write(home.profile().join("driver.mjs"), DRIVER))
            .and_then(|()| self.plugin.install(&home.profile()))
            .map_err(Home::unprepared)?;
        Ok(home)
    }

    /// An entry replaces a row's whole configuration, so this one repeats the suite's under the case's own keys.
    fn case_entry(&self, own: &Map<String, Value>) -> Result<Option<Value>> {
        if own.is_empty() {
            return Ok(None);
        }
        let id = self.plugin.row_id()?;
        let of_suite =
            self.patch.iter().rev().filter(|entry| entry["id"] == id).find_map(|it| it["config"].as_object());
        let settings: Map<_, _> = of_suite.cloned().into_iter().flatten().chain(own.clone()).collect();
        Ok(Some(json!({ "id": id, "config": settings })))
    }

    fn host_entries(&self, release: &Release, home: &Home) -> Vec<Value> {
        match self.kind {
            DshProfile::Base => BASE_DISABLED.iter().map(|id| json!({ "id": id, "disabled": true })).collect(),
            DshProfile::Lean => {
                // DSH refuses a service that is provided twice.
                let inserted = || self.patch.iter().filter_map(|entry| entry["insert"].as_array()).flatten();
                let rows = release.lean_rows(home).filter(|row| !inserted().any(|own| own["name"] == row["name"]));
                vec![json!({ "insert": rows.collect::<Value>() })]
            }
        }
    }
}

/// A plugin's settings may hold a credential at any depth. `name` is the key that the value stands under.
fn note_secrets(name: &str, value: &Value) {
    match value {
        Value::String(text) => secrets::add_written(name, text),
        Value::Array(items) => items.iter().for_each(|item| note_secrets(name, item)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| note_secrets(name, field)),
        _ => {}
    }
}
