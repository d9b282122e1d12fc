//! Every integration test, in one binary because linking is slow.

#![expect(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod import;
mod logs;
mod logs_dsh;
#[cfg(unix)]
mod mcp;
#[cfg(unix)]
mod mcp_server;
mod support;
