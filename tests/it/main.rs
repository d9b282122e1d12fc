//! Every integration test, in one binary because linking is slow.

#![expect(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod support;
