//! What a suite leaves untested, in words.

use itertools::Itertools;

use super::Column;
use crate::score::Coverage;
use crate::text::{Message, catalogue};

catalogue! {
    unexpected(tools): "no case expects a call of {tools}", "没有用例要求调用 {tools}";
    unrefused(tools): "no case refuses {tools}", "没有用例拒绝 {tools}";
}

impl Coverage {
    pub(super) fn notes(&self) -> Vec<Message> {
        let listed =
            |tools: &[String]| (!tools.is_empty()).then(|| tools.iter().map(|it| format!("`{it}`")).join(", "));
        listed(&self.unexpected).map(unexpected).into_iter().chain(listed(&self.unrefused).map(unrefused)).collect()
    }
}

impl Column<'_> {
    /// What a page says under a side's verdict: how far to trust it, and what it does not cover.
    pub(super) fn caveats(&self) -> Vec<Message> {
        [
            self.trust_notes(),
            self.judges().map(Message::from).collect(),
            self.run.coverage().unwrap_or_default().notes(),
        ]
        .concat()
    }
}
