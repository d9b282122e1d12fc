//! A case's `setup`, whose keys each toolset defines for itself.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};

/// Reads a case's `setup`, which is always an object, into a toolset's own type.
pub fn read_setup<T: DeserializeOwned>(setup: &Value) -> Result<T> {
    serde_path_to_error::deserialize(setup)
        .map_err(|error| Error::from_serde(&error.inner().to_string()).within(format!("`setup.{}`", error.path())))
}
