//! Checks that bind what an answer says to the passage that it speaks of.

mod attribution;
mod binding;
mod citations;
mod known;
mod library;
mod mentions;
mod options;
mod pages;
mod references;

pub use attribution::Attribution;
pub use options::Pages;
