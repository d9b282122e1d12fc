//! How often verdicts differ from labels, and whether a judge that errs so often is fit for use.

use serde::{Deserialize, Serialize};

use crate::compare::Share;
use crate::score::{LabelVerdict, Selection, Verdict};

/// The most that a fit judge may miss, and the most false alarms that it may raise.
const MOST_ERRORS: f64 = 0.2;
const MOST_UNDECIDED: f64 = 0.1;
/// On fewer labels, one or two slips would condemn a judge.
const FEWEST_TO_REJECT: usize = 10;

/// A verdict, held against a label.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LabelOutcome {
    RightPass,
    RightFailure,
    Missed,
    FalseAlarm,
    Undecided,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Counts {
    /// Labelled `fail`, and given a verdict.
    pub labelled_fail: usize,
    pub missed: usize,
    /// Labelled `pass`, and given a verdict.
    pub labelled_pass: usize,
    pub false_alarms: usize,
    pub undecided: usize,
}

/// A label that was both picked and drawn is in both groups, and once in `all`.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Agreement {
    pub all: Counts,
    pub random: Counts,
    pub picked: Counts,
    pub bundled: Counts,
    /// The random and the bundled ones.
    #[serde(skip)]
    pub unpicked: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fitness {
    Fit,
    Unfit,
    NotYetKnown,
}

impl LabelOutcome {
    /// A rule whose trigger never fired has let the turn through.
    pub fn of(label: LabelVerdict, verdict: Verdict) -> Self {
        match (label, verdict) {
            (LabelVerdict::Pass, Verdict::Pass | Verdict::NotExercised) => Self::RightPass,
            (LabelVerdict::Pass, Verdict::Fail) => Self::FalseAlarm,
            (LabelVerdict::Fail, Verdict::Pass | Verdict::NotExercised) => Self::Missed,
            (LabelVerdict::Fail, Verdict::Fail) => Self::RightFailure,
            _ => Self::Undecided,
        }
    }

    pub fn is_right(self) -> bool {
        matches!(self, Self::RightPass | Self::RightFailure)
    }

    pub fn is_wrong(self) -> bool {
        matches!(self, Self::Missed | Self::FalseAlarm)
    }
}

impl Counts {
    pub fn add(&mut self, outcome: LabelOutcome) {
        match outcome {
            LabelOutcome::RightPass | LabelOutcome::FalseAlarm => self.labelled_pass += 1,
            LabelOutcome::RightFailure | LabelOutcome::Missed => self.labelled_fail += 1,
            LabelOutcome::Undecided => self.undecided += 1,
        }
        self.missed += usize::from(outcome == LabelOutcome::Missed);
        self.false_alarms += usize::from(outcome == LabelOutcome::FalseAlarm);
    }

    pub fn labels(self) -> usize {
        self.labelled_fail + self.labelled_pass + self.undecided
    }

    pub fn miss_rate(self) -> Share {
        Share { count: self.missed, of: self.labelled_fail }
    }

    pub fn false_alarm_rate(self) -> Share {
        Share { count: self.false_alarms, of: self.labelled_pass }
    }

    /// Fit once both intervals lie under the limit, and unfit once one lies over it.
    pub fn fitness(self) -> Fitness {
        let (errors, undecided) =
            ([self.miss_rate(), self.false_alarm_rate()], Share { count: self.undecided, of: self.labels() });
        let is_over =
            |rate: Share, most| rate.of >= FEWEST_TO_REJECT && rate.interval().is_some_and(|it| it.low > most);
        let is_under = |rate: Share| rate.interval().is_some_and(|it| it.high < MOST_ERRORS);
        if errors.into_iter().any(|rate| is_over(rate, MOST_ERRORS)) || is_over(undecided, MOST_UNDECIDED) {
            Fitness::Unfit
        } else if errors.into_iter().all(is_under) && undecided.count as f64 <= MOST_UNDECIDED * undecided.of as f64 {
            Fitness::Fit
        } else {
            Fitness::NotYetKnown
        }
    }
}

impl Agreement {
    pub fn add(&mut self, selection: Selection, outcome: LabelOutcome) {
        let groups = [
            (&mut self.all, true),
            (&mut self.random, selection.is_random()),
            (&mut self.picked, selection.is_picked()),
            (&mut self.bundled, selection == Selection::Bundled),
            (&mut self.unpicked, selection != Selection::Picked),
        ];
        groups.into_iter().filter(|(_, belongs)| *belongs).for_each(|(counts, _)| counts.add(outcome));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judge_is_fit_or_unfit_only_once_the_intervals_say_so() {
        let fitness = |each, missed, undecided| {
            Counts { labelled_fail: each, missed, labelled_pass: each, false_alarms: 0, undecided }.fitness()
        };
        assert_eq!(fitness(15, 0, 0), Fitness::NotYetKnown);
        assert_eq!(fitness(16, 0, 0), Fitness::Fit);
        assert_eq!(fitness(16, 0, 4), Fitness::NotYetKnown);
        assert_eq!(fitness(16, 0, 10), Fitness::Unfit);
        assert_eq!(fitness(2, 2, 0), Fitness::NotYetKnown);
        assert_eq!(fitness(20, 7, 0), Fitness::NotYetKnown);
        assert_eq!(fitness(20, 8, 0), Fitness::Unfit);
    }
}
