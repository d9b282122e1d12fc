//! What one check says of one turn.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::reasons;
use crate::text::{self, Message};

/// The outcome of a check, or of a case in one trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It was put to the test, and held.
    Pass,
    /// The model did wrong.
    Fail,
    /// The rule's trigger never fired.
    NotExercised,
    /// The trial was spoiled, through no fault of the model.
    Error,
    /// An earlier turn broke off, no judge is set, or the log does not hold what the check needs.
    Skipped,
    /// Only a person can check it.
    Manual,
}

impl Verdict {
    /// Whether it counts in a rate.
    pub(crate) fn is_scored(self) -> bool {
        matches!(self, Self::Pass | Self::Fail)
    }

    /// The word used in every output format.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::NotExercised => "not-exercised",
            Self::Error => "error",
            Self::Skipped => "skipped",
            Self::Manual => "manual",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// What was expected and what was seen, as a sentence that a person can act on. Empty for a plain pass.
    pub reason: Message,
    pub evidence: Vec<Evidence>,
}

impl Finding {
    pub fn new(verdict: Verdict, reason: impl Into<Message>) -> Self {
        Self { verdict, reason: reason.into(), evidence: Vec::new() }
    }

    pub fn pass() -> Self {
        Self::new(Verdict::Pass, Message::default())
    }

    pub fn fail(reason: impl Into<Message>) -> Self {
        Self::new(Verdict::Fail, reason)
    }

    pub fn not_exercised(reason: impl Into<Message>) -> Self {
        Self::new(Verdict::NotExercised, reason)
    }

    pub fn skipped(reason: impl Into<Message>) -> Self {
        Self::new(Verdict::Skipped, reason)
    }

    /// One finding for several: the first of the gravest verdict. A pass in one turn outweighs idleness in another.
    pub fn gravest(findings: impl IntoIterator<Item = Self>) -> Self {
        let order =
            [Verdict::Fail, Verdict::Error, Verdict::Skipped, Verdict::Pass, Verdict::Manual, Verdict::NotExercised];
        let gravest =
            findings.into_iter().min_by_key(|finding| order.iter().position(|&verdict| verdict == finding.verdict));
        gravest.unwrap_or_else(|| Self::not_exercised(reasons::no_turns()))
    }

    /// Leads a failure's reason with the author's own sentence, if there is one.
    pub fn explained(self, why: Option<&Message>) -> Self {
        match why {
            Some(why) if self.verdict == Verdict::Fail => Self { reason: reasons::explained(why, self.reason), ..self },
            _ => self,
        }
    }

    /// Points at what the model did wrong. `span` is bytes of `text`, which is the whole text at the spot.
    pub fn offence(self, spot: Spot, text: &str, span: Option<Range<usize>>) -> Self {
        self.with(Role::Offence, spot, text, span)
    }

    /// Points at what the tools or the user had really said.
    pub fn source(self, spot: Spot, text: &str, span: Option<Range<usize>>) -> Self {
        self.with(Role::Source, spot, text, span)
    }

    pub fn citing(self, said: &Stretch<'_>) -> Self {
        self.source(said.spot, said.text, Some(said.span.clone()))
    }

    fn with(mut self, role: Role, spot: Spot, text: &str, span: Option<Range<usize>>) -> Self {
        const QUOTED_CHARS: usize = 200;
        const MOST: usize = 12;
        if self.evidence.len() < MOST {
            let span = span.filter(|span| text.get(span.clone()).is_some());
            let quote = text::excerpt(span.clone().map_or(text, |span| &text[span]), QUOTED_CHARS);
            self.evidence.push(Evidence { role, spot, span, quote });
        }
        self
    }
}

/// Some bytes of a text that the model was given.
#[derive(Clone)]
pub struct Stretch<'a> {
    pub spot: Spot,
    /// The whole text at the spot.
    pub text: &'a str,
    pub span: Range<usize>,
}

impl<'a> Stretch<'a> {
    pub fn words(&self) -> &'a str {
        self.text.get(self.span.clone()).unwrap_or_default()
    }

    /// Widened to the lines that it touches.
    pub fn whole_lines(&self) -> Self {
        let start = self.text[..self.span.start].rfind('\n').map_or(0, |before| before + 1);
        let end = self.text[self.span.end..].find('\n').map_or(self.text.len(), |length| self.span.end + length);
        Self { span: start..end, ..*self }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Evidence {
    pub role: Role,
    #[serde(flatten)]
    pub spot: Spot,
    /// Bytes of the text at the spot. For arguments, of their compact JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<usize>>,
    pub quote: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Offence,
    Source,
}

/// A text in a conversation. Indices count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Spot {
    pub turn: usize,
    #[serde(flatten)]
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "part", rename_all = "kebab-case")]
pub enum Part {
    Prompt,
    /// The system prompt, or a message of the host or a plugin.
    Context {
        step: usize,
    },
    Message {
        step: usize,
    },
    Arguments {
        step: usize,
        call: usize,
    },
    Result {
        step: usize,
        call: usize,
    },
}
