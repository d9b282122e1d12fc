//! `in_order`: calls that must follow one another. Other calls may stand between them.

use super::bounds::Bounds;
use super::calls::Calls;
use crate::score::scene::{Placed, Scene};
use crate::score::{Finding, Verdict, reasons};
use crate::text::Message;

pub struct Step {
    pub calls: Calls,
    pub why: Option<Message>,
}

type Position = (usize, usize, usize);

/// A step with the calls that fit it, in order.
struct Matched<'s, 'a> {
    step: &'s Step,
    fitting: Vec<Placed<'a>>,
    /// The last call that the steps before it needed.
    after: Option<Position>,
    /// Its own first call. None for a step that needs none.
    first: Option<Position>,
}

/// Each step takes the earliest calls that it needs. Then none may have more than its `times` allow.
pub fn in_order(steps: &[Step], scene: &Scene<'_>) -> Finding {
    for step in steps {
        let finding = step.calls.decide_for(Bounds { max: None, ..step.calls.times }, scene);
        if finding.verdict != Verdict::Pass {
            return finding.explained(step.why.as_ref());
        }
    }
    let mut matched: Vec<Matched<'_, '_>> = Vec::new();
    let mut previous: Option<(&Step, Position)> = None;
    for step in steps {
        let (fitting, after) = (step.calls.fitting(scene), previous.map(|(_, position)| position));
        let (early, later) = fitting.split_at(fitting.partition_point(|placed| Some(placed.position()) <= after));
        let Some(needed) = later.get(..step.calls.times.min) else {
            let earlier = previous.map(|(step, _)| Message::from(&step.calls.tools)).unwrap_or_default();
            let reason = match later.len() {
                0 => reasons::out_of_order(&step.calls.tools, earlier),
                seen => {
                    let seen = Message::counted(seen, reasons::time());
                    reasons::miscounted(&step.calls.tools, seen, reasons::after(earlier), step.calls.times)
                }
            };
            let finding = early.last().iter().fold(Finding::fail(reason), |finding, placed| placed.blame(finding));
            return finding.explained(step.why.as_ref());
        };
        previous = needed.last().map(|last| (step, last.position())).or(previous);
        matched.push(Matched { step, after, first: needed.first().map(Placed::position), fitting });
    }
    let surplus = matched.iter().enumerate().find_map(|(index, Matched { step, .. })| {
        let counted = counted(&matched, index);
        step.calls.times.exceeded_by(counted.len()).then(|| step.calls.surplus(&counted).explained(step.why.as_ref()))
    });
    surplus.unwrap_or_else(Finding::pass)
}

/// The calls that count towards a step's limit.
fn counted<'a>(matched: &[Matched<'_, 'a>], index: usize) -> Vec<Placed<'a>> {
    let own = &matched[index];
    let next = matched[index + 1..].iter().find_map(|later| later.first);
    let counts = |at: Position| match own.first {
        // A step that needs no call speaks only of its place, between the steps around it.
        None => Some(at) > own.after && next.is_none_or(|next| at < next),
        // A call out of place counts as well, unless it is one of the step in whose place it stands.
        Some(_) => matched.iter().rfind(|it| it.first.is_some_and(|first| first <= at)).is_none_or(|holder| {
            std::ptr::eq(holder, own) || holder.fitting.binary_search_by_key(&at, Placed::position).is_err()
        }),
    };
    own.fitting.iter().copied().filter(|placed| counts(placed.position())).collect()
}
