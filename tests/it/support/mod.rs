//! A project in a temporary folder, and a scripted model on a loopback socket.

mod project;
mod server;

pub use project::{Outcome, Project};
pub use server::{Request, Response, Server, call, calls, say};
