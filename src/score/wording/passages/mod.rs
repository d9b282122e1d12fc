//! Checks that bind what an answer says to the passage that it speaks of.

mod attribution;
mod binding;
mod judge;
mod known;
mod library;
mod mentions;
mod pages;
mod references;

pub use attribution::Attribution;
pub use pages::Pages;
