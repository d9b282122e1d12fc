//! The one verdict that leads a page, however many runs and sides it shows.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;

use super::{Report, ScoredRun};
use crate::compare::Comparison;
use crate::score::{Gate, GateStatus, SideResults};
use crate::trace::Replies;

#[derive(Default, Serialize)]
pub struct Headline {
    by: Ground,
    status: GateStatus,
    /// The worst gate of `gated`.
    gate: GateStatus,
    /// The sides that speak for today, by their run's place in the report and their own in the run.
    current: Vec<(usize, usize)>,
    /// Those of them that go by their gate.
    gated: Vec<(usize, usize)>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Ground {
    #[default]
    Gate,
    Comparison,
    Replay,
}

struct PlacedSide<'a> {
    place: (usize, usize),
    run: &'a ScoredRun,
    side: &'a SideResults,
    gate: &'a Gate,
}

impl Report {
    pub fn headline(&self) -> Headline {
        let mut sides = Vec::new();
        for (run_index, run) in self.every_run().enumerate() {
            let placed = |(index, (side, gate, _))| PlacedSide { place: (run_index, index), run, side, gate };
            sides.extend(run.sides().enumerate().map(placed));
        }
        // Two sides that are compared with each other both speak for today.
        let is_replaced = |side: &PlacedSide<'_>| {
            let are_compared =
                |other: &PlacedSide<'_>| self.comparisons.iter().any(|it| side.is_in(it) && other.is_in(it));
            sides.iter().any(|other| other.replaces(side) && !are_compared(other))
        };
        let current = sides.iter().filter(|side| !is_replaced(side)).collect_vec();
        let comparisons = current.iter().filter_map(|it| self.comparison_of(it.place.0, it.side)).collect_vec();
        // A script that passes says nothing of a model.
        let is_real = |side: &PlacedSide<'_>| side.run.results.replies != Replies::Scripted;
        let has_real = current.iter().any(|side| is_real(side));
        let gated = current.iter().filter(|side| is_real(side) || !has_real);
        let gated = gated.filter(|side| !comparisons.iter().any(|it| side.is_in(it))).collect_vec();

        let worst_gate = gated.iter().map(|side| side.gate.status).max();
        let gate = worst_gate.unwrap_or(GateStatus::NoVerdict);
        let differs = self.runs.iter().filter_map(|run| Some(!run.replay.as_ref()?.differences.is_empty())).max();
        let (by, status) = match (comparisons.iter().map(|it| it.status).max(), differs) {
            (Some(status), _) if Some(status) >= worst_gate => (Ground::Comparison, status),
            (_, Some(differs)) => (Ground::Replay, GateStatus::of(differs, &[])),
            _ => (Ground::Gate, gate),
        };
        let gated = gated.iter().map(|side| side.place).collect();
        Headline { by, status, gate, current: current.iter().map(|side| side.place).collect(), gated }
    }
}

impl PlacedSide<'_> {
    fn is_in(&self, comparison: &Comparison) -> bool {
        [&comparison.baseline, &comparison.candidate].iter().any(|name| name.is(self.place.0, self.side))
    }

    /// Whether it is a later run of the same side, with every case of the earlier one.
    fn replaces(&self, earlier: &Self) -> bool {
        let [ours, theirs] = [self, earlier].map(|it| &it.run.results);
        let started = |side: &Self| side.run.results.started.as_ref()?.parse::<jiff::Timestamp>().ok();
        let cases = |side: &Self| side.run.results.selected().map(|case| case.id.clone()).collect::<HashSet<_>>();
        (&ours.suite, ours.replies, self.side.label()) == (&theirs.suite, theirs.replies, earlier.side.label())
            && started(self).zip(started(earlier)).is_some_and(|(ours, theirs)| ours > theirs)
            && cases(self).is_superset(&cases(earlier))
    }
}
