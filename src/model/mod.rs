//! The gateway: the one way to a model, and the owner of keys, retries and limits.

mod diagnosis;
mod endpoint;
mod failure;
mod gateway;
mod markup;
mod presets;
mod request;
mod retry;
mod script;
mod secrets;
mod settings;
mod throttle;
mod transport;
mod warnings;
mod wire;

pub use gateway::Gateway;
pub use markup::has_call_markup;
pub use presets::{no_model_configured, preset_settings};
pub use request::{Message, Model, ModelError, Request};
pub use script::Script;
pub use settings::{Api, ModelSettings};
pub use wire::check_tool_name;
