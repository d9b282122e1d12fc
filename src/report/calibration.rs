//! How far verdicts agree with labels, for a reader.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;

use super::figures::left_out;
use super::junit::CiTest;
use super::listing::Listing;
use super::table::{BAD, BOLD, DIM, DOUBTFUL, GOOD, Table};
use crate::compare::Share;
use crate::engine::labels::{Calibration, Disagreement, JudgeResult};
use crate::labels::{Agreement, Counts, Fitness, LabelOutcome};
use crate::score::Verdict;
use crate::text::{counted, excerpt};

const SUITE: &str = "(suite)";
const JUDGE: &str = "(judge)";
const MOST_LISTED: usize = 20;
const MOST_REASONS: usize = 3;

impl Agreement {
    fn groups(&self) -> impl Iterator<Item = (&'static str, Counts)> + use<> {
        let groups = [("random", self.random), ("bundled", self.bundled), ("picked", self.picked)];
        groups.into_iter().filter(|(_, counts)| counts.labels() > 0)
    }
}

impl Disagreement {
    fn kind(&self) -> &'static str {
        if self.outcome == LabelOutcome::Missed { "missed" } else { "false alarm" }
    }
}

impl JudgeResult {
    fn sentence(&self) -> String {
        format!("The judge {} is {}.", excerpt(&self.name, 120), self.fitness.words())
    }
}

impl Calibration {
    fn rows(&self) -> impl Iterator<Item = (&str, &Agreement)> {
        let judge = self.judge.iter().map(|judge| (JUDGE, &judge.agreement));
        let checks = self.checks.iter().map(|(name, it)| (name.as_str(), it));
        [(SUITE, &self.verdicts)].into_iter().chain(judge).chain(checks)
    }

    /// A check that only right turns have vouched for, and that failed none, has little to tell.
    fn figures(&self) -> Table {
        let is_telling = |(name, it): &(&str, &Agreement)| {
            [SUITE, JUDGE].contains(name)
                || self.checks.len() <= MOST_LISTED
                || it.all.labelled_fail + it.all.false_alarms > 0
        };
        let rows = self.rows().filter(is_telling).flat_map(|(name, agreement)| {
            agreement.groups().map(move |(group, counts)| {
                let (labels, undecided) = (format!("{} {group}", counts.labels()), counts.undecided.to_string());
                let [missed, alarms] = [counts.miss_rate(), counts.false_alarm_rate()].map(|it| it.words().to_string());
                vec![name.to_owned(), labels, missed, alarms, undecided]
            })
        });
        Table { headings: vec!["check", "labels", "missed", "false alarms", "no verdict"], rows: rows.collect() }
    }

    fn notes(&self) -> Vec<String> {
        let is_unknown =
            self.judge.as_ref().is_some_and(|judge| judge.fitness == Fitness::NotYetKnown) && !self.is_partial;
        let notes = [
            self.is_partial.then_some("The asking stopped early, so these figures are partial and are not kept."),
            is_unknown.then_some(
                "To tell takes at least 16 right and 16 wrong turns that were not picked, and more if it errs on any.",
            ),
            self.lacks_judge
                .then_some("No judge is set, so only the rules were measured. To measure one, give `--judge`."),
            (self.verdicts.picked.labels() > 0).then_some("Picked labels show where verdicts err, but not how often."),
            (self.verdicts.bundled.labels() > 0).then_some(
                "The bundled answers are model-written and model-labelled, which flatters a judge of the same family.",
            ),
        ];
        let undecided = self.undecided.iter().sorted_by_key(|(_, count)| Reverse(**count)).take(MOST_REASONS);
        let undecided =
            undecided.map(|(why, count)| format!("No verdict on {}: {}", counted(*count, "label"), excerpt(why, 200)));
        undecided.chain(notes.into_iter().flatten().map(str::to_owned)).collect()
    }
}

impl Listing for Calibration {
    const NAME: &'static str = "calibrate";

    fn text(&self, out: &mut dyn Write) -> io::Result<()> {
        for found in self.disagreements.iter().take(MOST_LISTED) {
            let (label, kind) = (&found.label, found.kind());
            let (subject, reason) = (excerpt(&label.subject(), 200), excerpt(&found.reason, 400));
            writeln!(out, "{BAD}{kind}{BAD:#} {subject}\n    {reason}")?;
            let (verdict, credit) = (Verdict::from(label.opinion.verdict), excerpt(&label.opinion.credit(), 300));
            writeln!(out, "    {DIM}labelled {verdict} by{DIM:#} {credit}\n")?;
        }
        if let Some(more) = left_out(self.disagreements.len(), MOST_LISTED) {
            writeln!(out, "{DIM}For {more} more, give `--format markdown` or `--html FILE`.{DIM:#}\n")?;
        }
        self.figures().write_text(out)?;
        let all = self.verdicts.all;
        let by_models =
            if self.model_labelled > 0 { format!(" ({} model-labelled)", self.model_labelled) } else { String::new() };
        let (suite, labels, alarms) =
            (excerpt(&self.suite, 120), counted(all.labels(), "label"), counted(all.false_alarms, "false alarm"));
        let open = if all.undecided > 0 { format!(", {} without a verdict", all.undecided) } else { String::new() };
        writeln!(out, "\n{BOLD}{suite}{BOLD:#}: {labels}{by_models}, {} missed, {alarms}{open}", all.missed)?;
        if let Some(judge) = &self.judge {
            let style = match judge.fitness {
                Fitness::Fit => GOOD,
                Fitness::Unfit => BAD,
                Fitness::NotYetKnown => DOUBTFUL,
            };
            writeln!(out, "  {style}{}{style:#}", judge.sentence())?;
        }
        self.notes().iter().try_for_each(|note| writeln!(out, "  {note}"))
    }

    fn details(&self) -> Table {
        let bounds = |rate: Share| {
            rate.interval().map(|it| [it.low, it.high].map(|bound| format!("{bound:.4}"))).unwrap_or_default()
        };
        let counts = |it: Counts| [it.labels(), it.missed, it.false_alarms].map(|count| count.to_string());
        let row = |(name, it): (&str, &Agreement)| {
            let sizes = [it.all.labelled_fail, it.all.labelled_pass, it.all.undecided].map(|count| count.to_string());
            let groups = [it.random, it.picked, it.bundled].into_iter().flat_map(counts);
            let intervals = [it.unpicked.miss_rate(), it.unpicked.false_alarm_rate()].into_iter().flat_map(bounds);
            [name.to_owned()].into_iter().chain(counts(it.all)).chain(sizes).chain(groups).chain(intervals).collect()
        };
        let headings = "check labels missed false_alarms labelled_fail labelled_pass undecided \
            random_labels random_missed random_false_alarms picked_labels picked_missed picked_false_alarms \
            bundled_labels bundled_missed bundled_false_alarms missed_low missed_high false_alarms_low false_alarms_high";
        Table { headings: headings.split(' ').collect(), rows: self.rows().map(row).collect() }
    }

    fn overview(&self) -> Vec<Table> {
        let notes = self.judge.iter().map(JudgeResult::sentence).chain(self.notes()).map(|note| vec![note]);
        let disagreements = self.disagreements.iter().map(|found| {
            vec![
                found.kind().into(),
                found.label.subject(),
                found.reason.clone(),
                found.label.opinion.credit().to_string(),
            ]
        });
        vec![
            Table { headings: vec!["in short"], rows: notes.collect() },
            self.figures(),
            Table { headings: vec!["disagreement", "trial", "scored", "labelled by"], rows: disagreements.collect() },
        ]
    }

    fn tests(&self) -> Vec<CiTest> {
        let entry =
            |name: &str, verdict, reason| CiTest { group: self.suite.clone(), name: name.to_owned(), verdict, reason };
        let judge = self.judge.iter().map(|judge| {
            let verdict = match judge.fitness {
                Fitness::Fit => Verdict::Pass,
                Fitness::Unfit => Verdict::Fail,
                Fitness::NotYetKnown => Verdict::Skipped,
            };
            entry(JUDGE, verdict, judge.sentence())
        });
        let checks = self.rows().filter(|(name, _)| *name != JUDGE).map(|(name, Agreement { all, .. })| {
            let verdict = if all.missed + all.false_alarms > 0 { Verdict::Fail } else { Verdict::Pass };
            entry(name, verdict, format!("{} missed, {}", all.missed, counted(all.false_alarms, "false alarm")))
        });
        judge.chain(checks).collect_vec()
    }
}
