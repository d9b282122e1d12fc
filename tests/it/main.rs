//! Every integration test, in one binary because linking is slow.

#![expect(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod api;
mod broken_off;
mod check;
mod check_options;
mod checks;
mod cherry;
mod comparing;
mod conduct;
mod conduct_properties;
mod docs;
mod dsh;
mod false_success;
mod fixed_form;
mod history;
mod import;
mod import_layouts;
mod import_tools;
mod init;
mod input;
mod judge;
mod labels;
mod languages;
#[cfg(unix)]
mod live;
mod logs;
mod logs_agents;
mod logs_dsh;
mod logs_unread;
#[cfg(unix)]
mod mcp;
#[cfg(unix)]
mod mcp_server;
mod memory;
mod providers;
mod recall;
mod report;
mod resume;
#[cfg(unix)]
mod review;
mod run;
mod sidechat;
mod stored;
mod support;
mod tools;
mod unfinished;
mod values;
mod zotero;
mod zotero_suite;
