//! One turn for a terminal, as `review` shows it.

use std::io::{self, Write};

use super::table::{BAD, BOLD, DIM, DOUBTFUL, GOOD};
use super::text::trouble;
use crate::engine::labels::{NewLabel, ReviewItem, ReviewPart};
use crate::score::Verdict;
use crate::text::{excerpt, printable};
use crate::trace::{Conversation, Turn};

const RESULT_CHARS: usize = 800;

/// How much of a conversation is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Earlier turns by their prompts, and long results cut.
    Brief,
    Whole,
}

impl ReviewPart {
    pub fn title(self) -> &'static str {
        match self {
            Self::Decisive => "What decided the exit status",
            Self::Disputed => "A rule and the judge disagree",
            Self::Random => "Random sample",
        }
    }
}

impl ReviewItem<'_> {
    /// `place` is its number and that of all the items of its part.
    pub fn write(
        &self,
        place: (usize, usize),
        conversation: &Conversation,
        extent: Extent,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (trial, (number, all)) = (self.trial, place);
        let title = self.run.results.cases.iter().find(|case| case.id == trial.case).map_or("", |case| &case.title);
        let side = [&self.run.results.run, &trial.key.model, &trial.key.variant].map(String::as_str).join(" ");
        writeln!(out, "\n{DIM}── {}, {number} of {all} ──{DIM:#}", self.part.title())?;
        let name = excerpt(&format!("{} {title}", trial.case), 160);
        writeln!(out, "{BOLD}{name}{BOLD:#}  {DIM}{}, trial {}{DIM:#}\n", excerpt(&side, 160), trial.trial)?;
        let context = conversation.steps().filter_map(|step| step.context.as_ref()).last();
        if let Some(system) = context.and_then(|it| it.system.as_ref()).filter(|_| extent == Extent::Whole) {
            passage("system", system, out)?;
        }
        for (index, turn) in conversation.turns.iter().enumerate() {
            if extent == Extent::Whole || trial.turns.contains(&index) {
                write_turn(turn, extent, out)?;
            } else {
                writeln!(out, "{DIM}earlier: {}{DIM:#}", excerpt(&turn.start.prompt, 80))?;
            }
        }
        if self.part == ReviewPart::Random {
            writeln!(out, "\n{DIM}The verdict is hidden until you give yours.{DIM:#}")
        } else {
            self.write_verdict(out)
        }
    }

    pub fn write_verdict(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdict = self.trial.scored_verdict(self.check).unwrap_or(self.trial.verdict);
        let style = match verdict {
            Verdict::Pass => GOOD,
            Verdict::Fail => BAD,
            _ => DOUBTFUL,
        };
        let subject = self
            .check
            .map_or_else(|| "The turn".to_owned(), |name| format!("The tool's promise `{}`", excerpt(name, 120)));
        writeln!(out, "\n{subject} was scored {style}{verdict}{style:#}")?;
        let is_telling = |verdict, has_reason| match verdict {
            Verdict::Fail | Verdict::Error => true,
            Verdict::Pass => self.part == ReviewPart::Disputed && has_reason,
            _ => false,
        };
        let checks = self.trial.checks.iter().filter(|check| self.check.is_none_or(|name| check.info.name == name));
        let mut shown = checks.filter(|check| is_telling(check.finding.verdict, !check.finding.reason.is_empty()));
        shown.try_for_each(|check| trouble(check, &[], self.run.results.language, out))
    }
}

impl NewLabel {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (label, verdict) = (&self.label, Verdict::from(self.label.opinion.verdict));
        let effect = if verdict == self.scored { "as scored".to_owned() } else { format!("scored {}", self.scored) };
        writeln!(out, "{}: labelled {BOLD}{verdict}{BOLD:#} ({effect})", excerpt(&label.subject(), 300))
    }
}

fn write_turn(turn: &Turn, extent: Extent, out: &mut dyn Write) -> io::Result<()> {
    turn.start.preceded_by.iter().try_for_each(|text| passage("plugin", text, out))?;
    passage(if turn.start.speaker.is_user() { "user" } else { "plugin" }, &turn.start.prompt, out)?;
    for step in &turn.steps {
        step.injected.iter().try_for_each(|text| passage("plugin", text, out))?;
        passage("model", &step.reply.text, out)?;
        for call in &step.calls {
            passage("call", &format!("{} {}", call.name, call.arguments), out)?;
            let result = call.result.as_ref().map_or("(it never ran)", |result| &result.text);
            match result.char_indices().nth(RESULT_CHARS).filter(|_| extent == Extent::Brief) {
                Some((cut, _)) => passage("result", &format!("{}… (press a for all)", &result[..cut]), out)?,
                None => passage("result", result, out)?,
            }
        }
    }
    turn.command.iter().try_for_each(|text| passage("command", text, out))
}

/// Every line is indented, so that none can pass for one of ours.
fn passage(speaker: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    let speakers = std::iter::once(speaker).chain(std::iter::repeat(""));
    speakers
        .zip(printable(text.trim()).lines())
        .try_for_each(|(it, line)| writeln!(out, "{BOLD}{it:>7}{BOLD:#} {DIM}│{DIM:#} {line}"))
}
