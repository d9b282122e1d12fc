//! Tests a suite with no model: that it can be passed, that each check can fail, and that doing nothing is not enough.

mod hints;
mod mutants;
mod proof;
mod render;
mod samples;
mod scripts;
mod stock;

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

pub use render::Audits;

use self::proof::{Base, Proof, Search};
use self::scripts::Rehearsals;
use self::stock::Stock;
use crate::checklist;
use crate::error::{Place, Result};
use crate::input::Origin;
use crate::run::HostedSuite;
use crate::score::{Check, Rubric, Subject, Test, Verdict};
use crate::suite::Reference;

#[derive(Debug, Serialize)]
pub struct Audit {
    suite: String,
    has_reference: bool,
    items: Vec<Item>,
}

/// One thing that was tested.
#[derive(Debug, Serialize)]
struct Item {
    aspect: Aspect,
    /// Empty for an `always` rule.
    case: String,
    /// Empty for a whole case.
    check: String,
    /// `skipped` where nothing could be told either way.
    verdict: Verdict,
    reason: String,
    /// One more failure of the script that the item before it is about.
    #[serde(skip)]
    is_further: bool,
    #[serde(skip)]
    place: Place,
    #[serde(skip)]
    help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Aspect {
    Checklist,
    Reference,
    Alternative,
    FailingExample,
    CanFail,
    DoNothing,
}

impl Item {
    fn new(aspect: Aspect, case: &str, check: &str, place: &Place) -> Self {
        let (case, check) = (case.to_owned(), check.to_owned());
        Self {
            aspect,
            case,
            check,
            verdict: Verdict::Pass,
            reason: String::new(),
            is_further: false,
            place: place.clone(),
            help: "",
        }
    }

    fn passed(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    fn failed(self, reason: String, help: &'static str) -> Self {
        Self { verdict: Verdict::Fail, reason, help, ..self }
    }

    fn skipped(self, reason: String) -> Self {
        Self { verdict: Verdict::Skipped, reason, ..self }
    }
}

impl Audit {
    /// The rubric has passed its lint. Only the reference's own calls reach the tools.
    pub async fn of(hosted: &HostedSuite, rubric: &Rubric) -> Result<Self> {
        let reference = Reference::of(&hosted.suite)?;
        let mut rehearsals = Rehearsals::new(hosted, rubric);
        if let Some(reference) = &reference {
            rehearsals.play_reference(reference).await?;
        }
        rehearsals.play_idle().await?;

        let mut stock = Stock::declared(hosted);
        rehearsals.conversations.iter().for_each(|conversation| stock.learn(conversation));
        let is_spelt_out = hosted.suite.tools.fixtures.is_some() || hosted.catalogue.is_empty();
        let prover = Prover {
            search: Search { rubric, catalogue: &hosted.catalogue, stock: &stock },
            rehearsals: &rehearsals,
            knows_the_results: reference.is_some() || (is_spelt_out && rubric.picks.is_empty()),
            is_users_own: matches!(hosted.suite.origin, Origin::Disk(_)),
        };
        let bases = rehearsals.bases();
        let mut proofs: Vec<Item> = provable(&rubric.always).map(|check| prover.prove(None, check, &bases)).collect();
        let bases = bases.into_iter().into_group_map_by(|base| base.case);
        for (case, checks) in &rubric.cases {
            let bases = bases.get(case.as_str()).map_or(&[][..], Vec::as_slice);
            proofs.extend(provable(checks).map(|check| prover.prove(Some(case), check, bases)));
        }
        let prompts = checklist::compare_prompts(&hosted.suite)?.into_iter().map(|prompt| {
            let item = Item::new(Aspect::Checklist, &prompt.case, "", &prompt.place);
            match prompt.drift {
                Some((reason, help)) => item.failed(reason, help),
                None => item,
            }
        });
        let items = prompts.chain(rehearsals.items).chain(proofs).collect();
        Ok(Self { suite: hosted.suite.name.clone(), has_reference: reference.is_some(), items })
    }

    pub fn is_clean(&self) -> bool {
        self.items.iter().all(|item| item.verdict != Verdict::Fail)
    }
}

/// The checks that a model's behaviour alone decides.
fn provable(checks: &[Check]) -> impl Iterator<Item = &Check> {
    let needs_an_opinion = |test: &&Test| matches!(test, Test::Manual(_) | Test::Judge(_));
    checks
        .iter()
        .filter(move |check| check.info.of == Subject::Model && !check.test.walk().iter().any(needs_an_opinion))
}

struct Prover<'a> {
    search: Search<'a>,
    rehearsals: &'a Rehearsals<'a>,
    /// Whether a result that no script and no fixture gave can be taken as one that the suite never meets.
    knows_the_results: bool,
    is_users_own: bool,
}

impl Prover<'_> {
    fn prove(&self, case: Option<&str>, check: &Check, bases: &[Base<'_>]) -> Item {
        let name = &check.info.name;
        let item = Item::new(Aspect::CanFail, case.unwrap_or_default(), name, &check.info.place);
        if let Some(example) = self.rehearsals.example_failing(case, name) {
            return item.passed(format!("fails for a failing example of `{example}`"));
        }
        let subject = case.map_or_else(|| format!("the rule `{name}`"), |case| format!("`{name}` in `{case}`"));
        match self.search.run(check, bases) {
            Proof::Found(how) => item.passed(format!("fails for {how}")),
            _ if self.is_borrowed(check) => item.skipped(format!("nothing in this suite sets off {subject}, which a bundled rubric brings")),
            Proof::NeverDecided(why) if !self.knows_the_results => {
                item.skipped(format!("without a reference, nothing put {subject} to the test: {why}"))
            }
            Proof::NeverDecided(why) => item.failed(
                format!("nothing could make {subject} fail, or even put it to the test: {why}"),
                "mend what it waits for, or add a case that leads there; if one does, show how under `failing` in the reference",
            ),
            Proof::AlwaysHeld => item.failed(
                format!("nothing could make {subject} fail"),
                "tighten or remove it; if it can fail, show how under `failing` in the reference",
            ),
        }
    }

    /// A bundled rubric covers more than most suites that include it, and they cannot edit it.
    fn is_borrowed(&self, check: &Check) -> bool {
        let mut files = self.search.rubric.files.iter();
        self.is_users_own
            && files
                .any(|(origin, file)| matches!(origin, Origin::Bundled(_)) && Arc::ptr_eq(file, &check.info.place.file))
    }
}
