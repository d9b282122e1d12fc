//! A stand-in for the dsh-zotero plugin: 8 read, 15 write and 7 scholarly tools over a made-up library.

mod citation;
mod failure;
mod item;
mod library;
mod outcome;
mod paper;
mod ranking;
mod read;
mod refs;
mod request;
mod scholarly;
mod world;
mod write;

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use self::failure::{Answer, Checked, Code, Failure};
use self::outcome::{Outcome, Script};
use self::request::{Request, parse};
use self::world::{Seed, Setup, World};
use super::{data, understood};
use crate::error::{Error, Result};
use crate::tools::{CallResult, Scripted, State, Toolset, read_setup};
use crate::trace::{ToolResult, ToolSpec};

/// The keys of `setup` that only turn tools on, and so hold for a real plugin that offers those tools.
pub const SWITCHES: [&str; 2] = ["writes", "scholarly"];

struct Plugin {
    tools: Vec<Arc<ToolSpec>>,
    system: SystemSections,
    seed: Seed,
}

#[derive(Deserialize)]
struct SystemSections {
    policy: String,
    writes_off: String,
    writes_on: String,
    scholarly: String,
}

static PLUGIN: LazyLock<Result<Plugin>> = LazyLock::new(|| {
    Ok(Plugin {
        tools: data("zotero/tools.yaml", include_str!("data/tools.yaml"))?,
        system: data("zotero/system.yaml", include_str!("data/system.yaml"))?,
        seed: Seed::new(
            data("zotero/library.yaml", include_str!("data/library.yaml"))?,
            data("zotero/index.yaml", include_str!("data/index.yaml"))?,
        ),
    })
});

pub fn open() -> Result<Box<dyn Toolset>> {
    let plugin = PLUGIN.as_ref().map_err(Error::clone)?;
    Ok(Box::new(Zotero { plugin, world: World::new(&plugin.seed) }))
}

struct Zotero {
    plugin: &'static Plugin,
    world: World,
}

impl Zotero {
    fn writes(&self, tool: &str) -> bool {
        self.plugin.tools.iter().any(|spec| spec.name == tool && !spec.read_only)
    }

    /// The call, once its arguments have passed the checks that come before any approval.
    fn checked(&self, tool: &str, arguments: &Value) -> Checked<Box<dyn Request>> {
        let request = request_for(tool, arguments)?;
        if self.writes(tool) && !self.world.setup.writes {
            return Err(Code::CapabilityUnavailable.saying("Writing is off. Turn on \"Allow writes\" in the plugin."));
        }
        request.check(&self.world.setup)?;
        Ok(request)
    }

    fn answer(&mut self, tool: &str, arguments: &Value, scripted: Option<Scripted<'_>>) -> Answer {
        let request = self.checked(tool, arguments)?;
        let script = scripted.and_then(Script::new);
        let before = script.map(|_| self.world.personal.clone());
        self.world.script = script;
        let answer = request.run(&mut self.world);

        let (Some(script), Some(before)) = (script, before) else { return answer };
        let wrote = self.world.personal.version != before.version;
        let Some(instead) = script.answer_instead(wrote) else { return answer };
        if !script.lands {
            self.world.personal.roll_back(before);
        }
        instead
    }
}

#[async_trait]
impl Toolset for Zotero {
    fn begin_case(&mut self, setup: &Value) -> Result<()> {
        self.world.set_up(read_setup::<Setup>(setup)?)
    }

    fn system(&self) -> Option<String> {
        let (sections, setup) = (&self.plugin.system, &self.world.setup);
        let writes = if setup.writes { &sections.writes_on } else { &sections.writes_off };
        Some([&sections.policy, writes].into_iter().chain(setup.scholarly.then_some(&sections.scholarly)).join("\n"))
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        &self.plugin.tools
    }

    fn is_attached(&self, tool: &str) -> bool {
        let setup = &self.world.setup;
        if tool.starts_with("scholarly_") { setup.scholarly } else { setup.writes || !self.writes(tool) }
    }

    fn outcomes(&self) -> &'static [&'static str] {
        Outcome::NAMES
    }

    fn can_befall(&self, outcome: &str, tool: &str) -> bool {
        Outcome::named(outcome).is_some_and(|outcome| outcome.can_befall(tool, self.writes(tool)))
    }

    fn refusal(&self, tool: &str, arguments: &Value) -> Option<ToolResult> {
        self.checked(tool, &understood(self.catalogue(), tool, arguments).ok()?).err().map(Failure::into_result)
    }

    async fn call(&mut self, tool: &ToolSpec, arguments: &Value, scripted: Option<Scripted<'_>>) -> CallResult {
        let arguments = &understood(self.catalogue(), &tool.name, &tool.with_defaults(arguments))?;
        Ok(self.answer(&tool.name, arguments, scripted).unwrap_or_else(Failure::into_result))
    }

    fn state(&self) -> Option<State> {
        Some(self.plugin.seed.state_of(&self.world.personal))
    }
}

fn request_for(tool: &str, arguments: &Value) -> Checked<Box<dyn Request>> {
    let parse = match tool {
        "zotero_search" => parse::<read::Search>,
        "zotero_get" => parse::<read::Get>,
        "zotero_children" => parse::<read::Children>,
        "zotero_retrieve" => parse::<read::Retrieve>,
        "zotero_attachment" => parse::<read::Attachment>,
        "zotero_export" => parse::<read::Export>,
        "zotero_browse" => parse::<read::Browse>,
        "zotero_changes" => parse::<read::Changes>,
        "zotero_create_note" => parse::<write::CreateNote>,
        "zotero_update_note" => parse::<write::UpdateNote>,
        "zotero_update_item_tags" => parse::<write::UpdateTags>,
        "zotero_update_item_collections" => parse::<write::UpdateMembership>,
        "zotero_create_collection" => parse::<write::CreateCollection>,
        "zotero_update_collection" => parse::<write::UpdateCollection>,
        "zotero_delete_collection" => parse::<write::DeleteCollection>,
        "zotero_create_item" => parse::<write::CreateItem>,
        "zotero_update_item" => parse::<write::UpdateItem>,
        "zotero_delete_library_tags" => parse::<write::DeleteTags>,
        "zotero_create_saved_search" => parse::<write::CreateSearch>,
        "zotero_update_saved_search" => parse::<write::UpdateSearch>,
        "zotero_delete_saved_search" => parse::<write::DeleteSearch>,
        "zotero_restore_items" => parse::<write::Restore>,
        "zotero_batch_items" => parse::<write::Batch>,
        "scholarly_search" => parse::<scholarly::Search>,
        "scholarly_get" => parse::<scholarly::Get>,
        "scholarly_citations" => parse::<scholarly::Citations>,
        "scholarly_read" => parse::<scholarly::Read>,
        "scholarly_cite" => parse::<scholarly::Cite>,
        "scholarly_verify" => parse::<scholarly::Verify>,
        "scholarly_save_to_zotero" => parse::<write::SavePaper>,
        _ => return Err(Failure::uncoded(format!("unknown tool \"{tool}\""))),
    };
    parse(arguments)
}
