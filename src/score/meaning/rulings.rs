//! Rulings, and what they make of the questions that scoring comes upon.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use super::transcript::Transcript;
use super::{Criterion, Question, Ruling, first_release};
use crate::input::limits;
use crate::score::scene::Scene;
use crate::score::{Finding, Verdict, reasons};

#[derive(Clone, Debug, Default)]
pub struct Rulings {
    /// None while no judge is set. Any judge's kept ruling will then do.
    pub judge: Option<String>,
    kept: HashMap<String, Vec<Arc<Ruling>>>,
    has_first_release: bool,
}

impl Rulings {
    /// A later ruling on a question goes before an earlier one.
    pub fn extend(&mut self, rulings: impl IntoIterator<Item = Ruling>) {
        for ruling in rulings {
            self.has_first_release |= ruling.instructions.is_empty();
            self.kept.entry(ruling.inquiry.clone()).or_default().push(Arc::new(ruling));
        }
    }

    /// Opens the question again.
    pub fn forget(&mut self, inquiry: &str) {
        self.kept.remove(inquiry);
    }

    fn latest(&self, inquiry: &str, failed: bool) -> Option<&Arc<Ruling>> {
        let is_the_judges = |ruling: &Ruling| self.judge.as_ref().is_none_or(|judge| *judge == ruling.judge);
        self.kept.get(inquiry)?.iter().rfind(|ruling| ruling.failed == failed && is_the_judges(ruling))
    }
}

/// What a check needed of the judge.
#[derive(Clone, Debug)]
pub enum Consultation {
    Ruled(Arc<Ruling>),
    Open(Question),
    /// No judge is set, and no ruling was kept.
    NoJudge,
    /// The model had said something when its turn broke off, and the judge cannot be asked about that.
    Unasked,
}

/// Looks up the questions about one conversation, and remembers them.
pub struct Consulter<'a> {
    rulings: &'a Rulings,
    /// By turn. None if it is too long.
    transcripts: RefCell<HashMap<usize, Option<Arc<Transcript>>>>,
    consulted: RefCell<Vec<Consultation>>,
    unjudged: Cell<usize>,
}

impl<'a> Consulter<'a> {
    pub fn new(rulings: &'a Rulings) -> Self {
        Self { rulings, transcripts: RefCell::default(), consulted: RefCell::default(), unjudged: Cell::new(0) }
    }

    /// The consultations since the last call.
    pub fn take(&self) -> Vec<Consultation> {
        self.consulted.take()
    }

    /// How many questions so far have found no judge.
    pub fn unjudged(&self) -> usize {
        self.unjudged.get()
    }

    pub fn finding(&self, criterion: Criterion, scene: &Scene<'_>) -> Finding {
        let said_something = scene.turn.steps.iter().any(|step| !step.reply.text.trim().is_empty());
        if matches!(criterion, Criterion::Faithful) && !said_something {
            return Finding::not_exercised(reasons::nothing_said());
        }
        // Half a sentence can mislead a judge, and one of the user's own may be about what was still to come.
        if let Some(cause) = scene.broke_off().filter(|_| matches!(criterion, Criterion::Sentence(_)) || scene.is_cut())
        {
            let is_judged = self.rulings.judge.is_some() || !self.rulings.kept.is_empty();
            self.consulted.borrow_mut().extend((said_something && is_judged).then_some(Consultation::Unasked));
            return Finding::new(Verdict::Error, cause);
        }
        let (finding, consultation) = self.look_up(criterion, scene);
        self.unjudged.update(|count| count + usize::from(matches!(consultation, Some(Consultation::NoJudge))));
        self.consulted.borrow_mut().extend(consultation);
        finding
    }

    fn look_up(&self, criterion: Criterion, scene: &Scene<'_>) -> (Finding, Option<Consultation>) {
        let rulings = self.rulings;
        let no_judge = || (Finding::skipped(reasons::no_judge()), Some(Consultation::NoJudge));
        let error = |reason| Finding::new(Verdict::Error, reason);
        if rulings.judge.is_none() && rulings.kept.is_empty() {
            return no_judge();
        }
        let mut transcripts = self.transcripts.borrow_mut();
        let Some(transcript) = transcripts.entry(scene.index).or_insert_with(|| Transcript::of(scene).map(Arc::new))
        else {
            let too_long = error(reasons::too_long_to_judge(limits::in_mib(limits::JUDGED_BYTES)));
            return if rulings.judge.is_some() { (too_long, None) } else { no_judge() };
        };
        let first_release = || match &criterion {
            Criterion::Sentence(sentence) if rulings.has_first_release => {
                rulings.latest(&first_release::digest(sentence, scene), false)
            }
            _ => None,
        };
        let question = Question::new(criterion.clone(), transcript.clone());
        let Some(ruling) = rulings.latest(&question.digest, false).or_else(first_release) else {
            let failure = rulings.latest(&question.digest, true);
            let reason = failure.map_or_else(reasons::judge_not_asked, |it| reasons::judge_failed(&it.reason));
            return if rulings.judge.is_some() {
                (error(reason), Some(Consultation::Open(question)))
            } else {
                no_judge()
            };
        };
        let (judge, reason) = (&ruling.judge, &ruling.reason);
        let finding = match ruling.holds {
            Some(true) => Finding::new(Verdict::Pass, reasons::judge_says_yes(judge, reason)),
            Some(false) => Finding::fail(reasons::judge_says_no(judge, reason)),
            None => error(reasons::judge_cannot_tell(judge, reason)),
        };
        (question.cite(finding, ruling), Some(Consultation::Ruled(ruling.clone())))
    }
}
