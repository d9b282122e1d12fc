//! Where tools come from, and what answers a call.

pub mod child;
pub mod standin;
