use super::StandIn;
use crate::error::{Error, Result};

pub fn open() -> Result<Box<dyn StandIn>> {
    Err(Error::new("the zotero stand-in is not built yet"))
}
