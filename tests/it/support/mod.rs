//! A project in a temporary folder, and a scripted model on a loopback socket.

mod played;
mod project;
mod server;

pub use played::Played;
pub use project::{Outcome, Project};
pub use server::{Request, Response, Server, call, calls, say};
