//! The tools that ask outside indexes. Saving a paper is a write, and lives with the others.

mod cite;
mod lookup;
mod read;
mod verify;

pub use cite::Cite;
pub use lookup::{Citations, Get, Search};
pub use read::Read;
pub use verify::Verify;

const CROSSREF_FAILURE: &str = "HTTP 503 from api.crossref.org";
