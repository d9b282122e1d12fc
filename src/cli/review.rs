//! `rehearsal review`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use console::{Key, Term};

use super::label::LabellerFlags;
use super::output;
use super::score::SourceFlags;
use crate::engine::Status;
use crate::engine::labels::{Labelling, NewLabel, ReviewItem, ReviewPart};
use crate::error::{Error, Result};
use crate::report::table::DIM;
use crate::report::turn::Extent;
use crate::score::LabelVerdict;
use crate::suite::Settings;
use crate::text::counted;
use crate::trace::Conversation;

const EXAMPLES: &str = "\
Examples:
  rehearsal review transcripts/nightly                                Why is it red, and is that just?
  rehearsal review transcripts/nightly --baseline baselines/zotero    For a night that was compared

It shows what decided the exit status, then where a rule and the judge disagree, then a random sample.
Each label is kept at once, in labels/SUITE.jsonl. From a script, use `rehearsal label`.";

const KEYS: &str = "p pass · f fail · n note · a show all · s skip · t skip this part · u undo · q quit";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    sources: SourceFlags,
    /// Start with what regressed from this run, and not with what fails the gate
    #[arg(long, value_name = "RUN", conflicts_with = "suite")]
    baseline: Option<PathBuf>,
    /// How many turns to draw at random
    #[arg(long, value_name = "N", default_value_t = 10)]
    sample: usize,
    #[command(flatten)]
    labeller: LabellerFlags,
}

enum Answer {
    Label(LabelVerdict, String),
    Skip,
    SkipPart,
    Undo,
    Stop(Status),
}

pub async fn execute(args: &Args) -> Result<Status> {
    let engine = super::engine(Settings::load()?);
    let labelling = match (&args.baseline, args.sources.paths.as_slice()) {
        (None, _) => engine.open_for_labels(args.sources.find(&engine)?)?,
        (Some(baseline), [run]) => {
            Labelling::of(engine.compare(baseline, Some(run), args.sources.named_rubric()?).await?)?
        }
        (Some(_), _) => return Err(Error::new("`--baseline` goes with one run").help("review the runs one by one")),
    };
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Error::new("`review` takes its keys from a terminal, and this is none")
            .help("from a script, use `rehearsal label`"));
    }
    let queue = labelling.queue(args.sample)?;
    // Each with its place in the queue, for undoing.
    let mut given: Vec<(usize, NewLabel)> = Vec::new();
    let (mut at, mut status) = (0, Status::Success);
    while let Some(item) = queue.get(at) {
        let conversation = labelling.conversations(&[(item.run, item.trial)])?.pop().unwrap_or_default();
        let part = || queue.iter().enumerate().filter(|(_, other)| other.part == item.part).map(|(index, _)| index);
        let place = (part().filter(|index| *index <= at).count(), part().count());
        let answer = if item.joins_sample(&conversation)? { Answer::Skip } else { ask(item, place, &conversation)? };
        at = match answer {
            Answer::Label(verdict, note) => {
                let opinion = item.opinion(verdict, note, args.labeller.or_person(None));
                let label = NewLabel::of(item.run, item.trial, conversation, opinion)?;
                NewLabel::keep(std::slice::from_ref(&label))?;
                output::print(|out| {
                    if item.part == ReviewPart::Random {
                        item.write_verdict(out)?;
                    }
                    label.write(out)
                })?;
                given.push((at, label));
                at + 1
            }
            Answer::Skip => at + 1,
            Answer::SkipPart => part().next_back().unwrap_or(at) + 1,
            Answer::Undo => given.pop().map_or(Ok(at), |(earlier, label)| label.remove().map(|_| earlier))?,
            Answer::Stop(why) => {
                status = why;
                break;
            }
        };
    }
    output::note(&match given.last() {
        Some(_) => format!(
            "\nKept {}. `rehearsal calibrate` says how often the verdicts differ from your labels.",
            counted(given.len(), "label"),
        ),
        None if queue.is_empty() => "There is nothing left to review.".to_owned(),
        None => "\nNo label was given.".to_owned(),
    });
    Ok(status)
}

fn ask(item: &ReviewItem<'_>, place: (usize, usize), conversation: &Conversation) -> Result<Answer> {
    let show = |extent| output::print(|out| item.write(place, conversation, extent, out));
    let unreadable = |cause| Error::io("read", "the terminal".as_ref(), &cause);
    let (terminal, mut note) = (Term::stdout(), String::new());
    show(Extent::Brief)?;
    loop {
        output::print(|out| writeln!(out, "\nWhat should the verdict be?  {DIM}{KEYS}{DIM:#}"))?;
        let key = loop {
            match terminal.read_key_raw().map_err(unreadable)? {
                Key::Char(key) if "pfnastuq".contains(key.to_ascii_lowercase()) => break key.to_ascii_lowercase(),
                Key::CtrlC => return Ok(Answer::Stop(Status::Interrupted)),
                Key::Char('\u{4}') => break 'q',
                _ => {}
            }
        };
        match key {
            'p' => return Ok(Answer::Label(LabelVerdict::Pass, note)),
            'f' => return Ok(Answer::Label(LabelVerdict::Fail, note)),
            's' => return Ok(Answer::Skip),
            't' => return Ok(Answer::SkipPart),
            'u' => return Ok(Answer::Undo),
            'a' => show(Extent::Whole)?,
            'n' => {
                output::print(|out| write!(out, "Note: "))?;
                terminal.read_line().map_err(unreadable)?.trim().clone_into(&mut note);
            }
            _ => return Ok(Answer::Stop(Status::Success)),
        }
    }
}
