//! `needs`: a check that knows a stand-in's data says nothing about other tools.

use crate::score::scene::{Decision, Scene, TurnCheck};
use crate::score::{Finding, reasons};
use crate::suite::Needs;

/// As the condition of a check. It never fails, so that the check is skipped and not merely left idle.
impl TurnCheck for Needs {
    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let Self::Standin = self;
        if scene.conversation.has_standin() {
            Ok(Finding::pass())
        } else {
            Err(Finding::skipped(reasons::needs_standin()))
        }
    }
}
