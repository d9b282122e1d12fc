use super::StandIn;
use crate::error::{Error, Result};

pub fn open() -> Result<Box<dyn StandIn>> {
    Err(Error::new("the sidechat stand-in is not built yet"))
}
