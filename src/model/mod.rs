//! The gateway: the one way to a model, and the owner of keys, retries and limits.

mod request;

pub use request::{Message, Model, ModelError, Request};
