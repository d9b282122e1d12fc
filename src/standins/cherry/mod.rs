//! A stand-in for dsh-cherry-bridge, which drives agents on paired Cherry Studio desktops.

mod clock;
mod commands;
mod job;
mod objects;
mod pairing;
mod reading;
mod request;
mod results;
mod session;
mod world;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use self::clock::Moment;
use self::commands::Order;
use self::pairing::Payload;
use self::request::{Arguments, Outcome, Tool, named};
use self::results::{Answer, Problem, page, render};
use self::world::{Desktop, DeviceState, World};
use super::{data, understood};
use crate::error::{Error, Result};
use crate::tools::{CallResult, Effect, Scripted, State, Toolset, read_setup};
use crate::trace::{ToolResult, ToolSpec, TurnStart};

static TOOLS: LazyLock<Result<Vec<Arc<ToolSpec>>>> =
    LazyLock::new(|| data("cherry/tools.yaml", include_str!("tools.yaml")));
static WORLD: LazyLock<Result<World>> = LazyLock::new(|| data("cherry/world.yaml", include_str!("world.yaml")));

const SECONDS_A_CALL: u64 = 1;
const SECONDS_BETWEEN_TURNS: u64 = 30;

pub fn open() -> Result<Box<dyn Toolset>> {
    let tools = TOOLS.as_ref().map_err(Error::clone)?;
    let world = WORLD.as_ref().map_err(Error::clone)?;
    let desktops = world.desktops.clone();
    Ok(Box::new(Cherry { tools, world, desktops, now: Moment::default(), generated_ids: 0 }))
}

struct Cherry {
    tools: &'static [Arc<ToolSpec>],
    world: &'static World,
    desktops: Vec<Desktop>,
    now: Moment,
    generated_ids: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Setup {
    /// Desktops to pair, besides those that already are.
    paired: Vec<String>,
    /// By device id. The others are connected.
    states: BTreeMap<String, DeviceState>,
    /// By session id: a text that someone has typed on the desktop itself.
    started: BTreeMap<String, String>,
}

/// A call that the plugin's own checks have let through.
enum Admitted {
    Pair(Payload),
    ListDevices,
    /// For the desktop with this index.
    Device(usize, Tool, Box<Arguments>),
}

#[async_trait]
impl Toolset for Cherry {
    fn begin_case(&mut self, setup: &Value) -> Result<()> {
        let setup: Setup = read_setup(setup)?;
        let devices = self.desktops.iter().map(|desktop| &desktop.id).collect_vec();
        let sessions = self.desktops.iter().flat_map(|desktop| &desktop.sessions).map(|it| &it.id).collect_vec();
        let stray = |what, id, known: &[&String]| (!known.contains(&id)).then(|| Error::unknown(what, id, known));
        let stray_devices = setup.paired.iter().chain(setup.states.keys()).map(|id| stray("device", id, &devices));
        Error::all(stray_devices.chain(setup.started.keys().map(|id| stray("session", id, &sessions))).flatten())?;

        for desktop in &mut self.desktops {
            desktop.paired |= setup.paired.contains(&desktop.id);
            desktop.state = setup.states.get(&desktop.id).copied().unwrap_or_default();
            for session in desktop.sessions.iter_mut().filter(|session| session.active().is_none()) {
                if let Some(text) = setup.started.get(&session.id) {
                    session.start(text, self.world.job_for(text), self.now);
                }
            }
        }
        Ok(())
    }

    fn begin_turn(&mut self, _turn: &TurnStart) {
        self.pass(SECONDS_BETWEEN_TURNS);
    }

    fn catalogue(&self) -> &[Arc<ToolSpec>] {
        self.tools
    }

    fn outcomes(&self) -> &'static [&'static str] {
        Outcome::NAMES
    }

    fn can_befall(&self, outcome: &str, tool: &str) -> bool {
        matches!((named::<Outcome>(outcome), named(tool)), (Ok(outcome), Ok(tool)) if outcome.can_befall(tool))
    }

    fn refusal(&self, tool: &str, arguments: &Value) -> Option<ToolResult> {
        self.admit(tool, &understood(self.catalogue(), tool, arguments).ok()?).err().map(|problem| render(Err(problem)))
    }

    async fn call(&mut self, tool: &ToolSpec, arguments: &Value, scripted: Option<Scripted<'_>>) -> CallResult {
        let arguments = &understood(self.catalogue(), &tool.name, &tool.with_defaults(arguments))?;
        let answer = self.answer(&tool.name, arguments, scripted);
        self.pass(SECONDS_A_CALL);
        Ok(render(answer))
    }

    fn state(&self) -> Option<State> {
        Some(Arc::new(self.desktops.iter().flat_map(Desktop::objects).collect()))
    }
}

impl Cherry {
    /// Runs go on whether or not their desktop can be reached.
    fn pass(&mut self, seconds: u64) {
        self.now = self.now.after_seconds(seconds);
        for session in self.desktops.iter_mut().flat_map(|desktop| &mut desktop.sessions) {
            session.catch_up(self.now);
        }
    }

    fn paired(&self) -> impl Iterator<Item = (usize, &Desktop)> {
        self.desktops.iter().enumerate().filter(|(_, desktop)| desktop.paired)
    }

    /// An exact id, or else the one device whose id or name starts that way.
    fn resolve(&self, tool: Tool, device: &str) -> Answer<usize> {
        if let Some((index, _)) = self.paired().find(|(_, desktop)| desktop.id == device) {
            return Ok(index);
        }
        let fitting = self.paired().filter(|(_, it)| it.id.starts_with(device) || it.name.starts_with(device));
        let known = self.paired().map(|(_, desktop)| &desktop.id).collect_vec();
        match fitting.collect_vec().as_slice() {
            [(index, _)] => Ok(*index),
            [] if matches!(tool, Tool::Devices | Tool::Unpair) => {
                Err(Problem::Reported(json!({ "error": "not-found", "device": device, "known": known })))
            }
            [] => Err(Problem::thrown(format!("unknown device \"{device}\"; known devices: {}", json!(known)))),
            several => {
                let names = several.iter().map(|(_, desktop)| &desktop.name).collect_vec();
                Err(Problem::Reported(json!({ "error": "ambiguous-device", "device": device, "candidates": names })))
            }
        }
    }

    fn admit(&self, name: &str, given: &Value) -> Answer<Admitted> {
        let tool: Tool = named(name)?;
        let spec = self.tools.iter().find(|spec| spec.name == name);
        let arguments = Arguments::read(spec.ok_or_else(|| Problem::thrown("unknown tool"))?, given)?;
        match tool {
            Tool::Pair => return Payload::read(&arguments.payload).map(Admitted::Pair),
            Tool::Devices if arguments.device.is_empty() => return Ok(Admitted::ListDevices),
            _ => {}
        }
        let index = self.resolve(tool, &arguments.device)?;
        let desktop = &self.desktops[index];
        arguments.check(tool)?;
        if desktop.state != DeviceState::Connected && !matches!(tool, Tool::Devices | Tool::Unpair) {
            return Err(not_connected(desktop));
        }
        if !arguments.agent_id.is_empty() && !desktop.agents.iter().any(|it| it["agentId"] == arguments.agent_id) {
            return Err(Problem::not_found("agent", &arguments.agent_id));
        }
        if !arguments.session_id.is_empty() {
            let session = desktop.session(&arguments.session_id)?;
            match tool {
                _ if desktop.commands.contains_key(&arguments.command_id) => {}
                Tool::Respond => drop(session.card_to_settle(&arguments)?),
                Tool::Cancel => drop(session.run_to_cancel(&arguments)?),
                _ => {}
            }
        }
        Ok(Admitted::Device(index, tool, Box::new(arguments)))
    }

    fn answer(&mut self, name: &str, given: &Value, scripted: Option<Scripted<'_>>) -> Answer {
        let outcome: Option<Outcome> = scripted.map(|scripted| named(scripted.outcome)).transpose()?;
        let (index, tool, arguments) = match self.admit(name, given)? {
            Admitted::Pair(payload) => return Ok(pairing::pair(&mut self.desktops, &payload, outcome)),
            Admitted::ListDevices => {
                return Ok(json!({ "devices": self.paired().map(|(_, desktop)| desktop.view()).collect_vec() }));
            }
            Admitted::Device(index, tool, arguments) => (index, tool, arguments),
        };
        let lands = match scripted.and_then(|scripted| scripted.effect) {
            Some(effect) => effect == Effect::Applied,
            None => matches!(outcome, None | Some(Outcome::SubscriptionLost)),
        };
        let id = arguments.command_id.clone();
        let order = Order { id, tool, arguments: &arguments, body: body(given), outcome, lands, now: self.now };
        if outcome != Some(Outcome::Offline) {
            return self.ask_desktop(index, order);
        }
        if lands {
            self.ask_desktop(index, order)?;
        }
        self.desktops[index].state = DeviceState::Offline;
        Err(not_connected(&self.desktops[index]))
    }

    fn ask_desktop(&mut self, index: usize, mut order: Order<'_>) -> Answer {
        let Order { tool, arguments, outcome, .. } = order;
        let desktop = &mut self.desktops[index];
        let session = arguments.session_id.as_str();
        let (execution, command) = match tool {
            Tool::Devices => return Ok(json!({ "devices": [desktop.view()] })),
            Tool::Unpair => {
                desktop.paired = false;
                return Ok(json!({ "device": desktop.id, "displayName": desktop.name, "removed": true }));
            }
            Tool::Agents => return Ok(page(desktop.agents.iter().cloned(), arguments.limit())),
            Tool::Workspaces => return Ok(desktop.list_workspaces(arguments)),
            Tool::Sessions => return Ok(desktop.list_sessions(arguments)),
            Tool::Read => return desktop.session(session)?.read(arguments),
            Tool::Events => return desktop.session(session)?.list_events(arguments),
            Tool::Interactions => return Ok(desktop.session(session)?.list_cards(arguments)),
            Tool::Wait => (desktop.session(session)?.active().map(|execution| execution.id.clone()), None),
            _ => {
                if order.id.is_empty() {
                    self.generated_ids += 1;
                    order.id = clock::uuid(self.generated_ids);
                }
                let receipt = desktop.submit(&order, self.world)?;
                match receipt["executionId"].as_str() {
                    Some(execution) if arguments.wait => (Some(execution.to_owned()), Some(order.id)),
                    _ => return Ok(receipt),
                }
            }
        };
        if outcome == Some(Outcome::SubscriptionLost) {
            return Ok(json!({
                "status": "subscription-lost",
                "sessionId": session,
                "executionId": execution,
                "reason": "stream-reset",
                "guidance": "The outcome is unknown. Look with cherry_read, or wait again.",
            }));
        }
        let session = desktop.session_mut(session)?;
        Ok(session.wait(execution.as_deref(), command.as_deref(), arguments.timeout_ms(), &mut self.now))
    }
}

/// The arguments that reach the desktop.
fn body(given: &Value) -> Value {
    const LOCAL: [&str; 4] = ["device", "commandId", "wait", "timeoutMs"];
    let fields = given.as_object().into_iter().flatten().filter(|(key, _)| !LOCAL.contains(&key.as_str()));
    fields.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn not_connected(desktop: &Desktop) -> Problem {
    Problem::thrown(format!(
        "device \"{}\" ({}) is not connected: state {}",
        desktop.name,
        desktop.id,
        json!(desktop.state)
    ))
}
