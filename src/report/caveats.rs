//! What is said under a side's verdict: what labels overruled, how far the rest is measured, and what goes untested.

use itertools::Itertools;

use super::figures::{self, percent};
use super::matrix::Column;
use crate::compare::Share;
use crate::engine::{JudgeTrust, Measured};
use crate::labels::Fitness;
use crate::score::{Coverage, Verdict};
use crate::text::{Message, catalogue};

const MOST_LISTED: usize = 8;

catalogue! {
    within(figure, low, high): "{figure} ({low} to {high})", "{figure}（{low}–{high}）";
    corrected(rate): "pass rate corrected by random labels: {rate}", "按随机抽样的标注校正后的通过率：{rate}";
    overruled(subject, trial, scored, verdict, who):
        "overruled: {subject}, trial {trial}, from {scored} to {verdict}, by {who}",
        "已改判：{subject} 第 {trial} 次试验，原判{scored}，改为{verdict}，改判人 {who}";
    more_overruled(count): "overruled: {count} more", "另有 {count} 项改判";
    unmeasured(judge, command):
        "the judge {judge} has not been measured: run `{command}`",
        "裁判模型 {judge} 尚未校准，请运行 `{command}`";
    other_judge(judge, other, command):
        "the judge {judge} has not been measured, and the measurement of {other} is stale: run `{command}`",
        "裁判模型 {judge} 尚未校准，对 {other} 的校准已过期，请运行 `{command}`";
    other_instructions(judge, command):
        "the judge {judge} has other instructions than when it was measured, so that is stale: run `{command}`",
        "裁判模型 {judge} 的指令已改变，此前的校准已过期，请运行 `{command}`";
    measured(judge, fitness, labels, day, missed, alarms, open):
        "the judge {judge} is {fitness}, by {labels} labels on {day}: missed {missed}, false alarms {alarms}, no verdict {open}",
        "裁判模型 {judge} {fitness}（{day}，{labels} 条标注）：漏判 {missed}，误报 {alarms}，未判定 {open}";
    fit(): "fit for use", "可用";
    unfit(): "unfit", "不可用";
    not_yet_known(): "not yet known to be fit or unfit", "是否可用尚不确定";
    unexpected(tools): "no case expects a call of {tools}", "没有用例要求调用 {tools}";
    unrefused(tools): "no case refuses {tools}", "没有用例拒绝 {tools}";
}

impl Share {
    /// `3/40 (3% to 20%)`
    pub(super) fn words(self) -> Message {
        let share = format!("{}/{}", self.count, self.of);
        self.interval().map_or_else(|| "-".into(), |it| within(share, percent(it.low), percent(it.high)))
    }
}

impl Fitness {
    pub(super) fn words(self) -> Message {
        match self {
            Self::Fit => fit(),
            Self::Unfit => unfit(),
            Self::NotYetKnown => not_yet_known(),
        }
    }
}

impl Coverage {
    pub(super) fn notes(&self) -> Vec<Message> {
        let listed =
            |tools: &[String]| (!tools.is_empty()).then(|| tools.iter().map(|it| format!("`{it}`")).join(", "));
        listed(&self.unexpected).map(unexpected).into_iter().chain(listed(&self.unrefused).map(unrefused)).collect()
    }
}

impl Column<'_> {
    pub(super) fn caveats(&self) -> Vec<Message> {
        let untested = self.run.coverage().unwrap_or_default().notes();
        [self.trust_notes(), self.judges().map(Message::from).collect(), untested].concat()
    }

    /// Plain sentences, which hold the users' own words.
    pub(super) fn trust_notes(&self) -> Vec<Message> {
        let trust = &self.run.trust;
        let rate = trust.corrected_rate(self.side).and_then(|rate| {
            Some(corrected(within(percent(rate.value), percent(rate.interval?.low), percent(rate.interval?.high))))
        });
        let mut notes = Vec::from_iter(rate);
        notes.extend(trust.judge.iter().map(|judge| judge_note(judge, &self.run.results.suite)));
        let trials = self.side.every_trial();
        let mut all = trials.flat_map(|trial| trial.overrulings().map(move |(label, scored)| (trial, label, scored)));
        notes.extend(all.by_ref().take(MOST_LISTED).map(|(trial, label, scored)| {
            let subject = label.check.as_ref().map_or(trial.case.clone(), |name| format!("{} `{name}`", trial.case));
            overruled(subject, trial.trial, scored, Verdict::from(label.verdict), label.credit())
        }));
        notes.extend(Some(all.count()).filter(|more| *more > 0).map(more_overruled));
        notes
    }

    /// What each judge ruled on and cost. The sides of a run share its rulings, so only the last side tells of them.
    pub(super) fn judges(&self) -> impl Iterator<Item = String> {
        let is_last = self.run.results.sides.last().is_some_and(|last| std::ptr::eq(last, self.side));
        self.run.judges.iter().filter(move |_| is_last).map(figures::judge)
    }
}

fn judge_note(JudgeTrust { name, measured: state }: &JudgeTrust, suite: &str) -> Message {
    let command = format!("rehearsal calibrate {suite} --judge {name}");
    match state {
        Measured::None => unmeasured(name, command),
        Measured::StaleJudge { measured } => other_judge(name, measured, command),
        Measured::StaleInstructions => other_instructions(name, command),
        Measured::Current { day, fitness, counts } => {
            let (missed, alarms) = (counts.miss_rate().words(), counts.false_alarm_rate().words());
            measured(name, fitness.words(), counts.labels(), day, missed, alarms, counts.undecided)
        }
    }
}
