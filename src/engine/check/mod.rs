//! Tests a suite with no model: that it can be passed, that each check can fail, and that doing nothing is not enough.

mod hints;
mod item;
mod judged;
mod mutants;
mod proof;
mod samples;
mod scripts;
mod stock;

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

pub use item::{Aspect, Item};

use self::proof::{Base, Proof, Search, provable};
use self::scripts::Scripts;
use self::stock::Stock;
use super::labels::guarded_labels;
use super::{Engine, Status};
use crate::checklist;
use crate::error::{Error, Place, Result};
use crate::input::Origin;
use crate::judge::Judge;
use crate::run::HostedSuite;
use crate::score::{Check, Coverage, Rubric, Verdict};
use crate::suite::{self, Reference, Suite};

#[derive(Default, Serialize)]
pub struct Audits {
    pub suites: Vec<Audit>,
    /// Why the other suites could not be tested.
    #[serde(skip)]
    pub mistakes: Vec<Error>,
}

#[derive(Serialize)]
pub struct Audit {
    pub suite: String,
    pub has_reference: bool,
    pub items: Vec<Item>,
    pub coverage: Coverage,
}

impl Engine {
    /// With no name, the project's suites, or else the bundled ones.
    pub async fn check(&self, names: &[String]) -> Result<Audits> {
        let named: Vec<Origin> = names.iter().map(|name| suite::find_prompts(name)).try_collect()?;
        let suites = [named, suite::project_suites(), suite::bundled_suites()].into_iter().find(|it| !it.is_empty());
        let (mut audits, meter) = (Audits::default(), self.meter());
        for prompts in suites.unwrap_or_default() {
            let audit = async {
                let suite = self.load_suite(prompts)?;
                let rubric = super::rubric_beside(&suite.origin)?;
                let hosted = super::host(suite, &rubric).await?;
                let loose = rubric.loose_schemas(&hosted.catalogue);
                rubric.warnings.iter().chain(&loose).for_each(|warning| self.warn(&warning.summary()));
                // A judge in the settings is not enough: `check` spends nothing unless it is told to.
                let judge = self.open_judge(self.judge.name.is_some() && rubric.needs_judge(), meter.clone())?;
                Audit::of(&hosted, &rubric, judge).await
            };
            audit.await.map_or_else(|error| audits.mistakes.push(error), |audit| audits.suites.push(audit));
        }
        Ok(audits)
    }
}

impl Audits {
    pub fn status(&self) -> Status {
        let has_failed = self.suites.iter().flat_map(|audit| &audit.items).any(|item| item.verdict == Verdict::Fail);
        if self.mistakes.is_empty() { Status::failure_if(has_failed) } else { Status::Usage }
    }
}

impl Audit {
    /// The rubric has passed its lint. Only the reference's own calls reach the tools.
    async fn of(hosted: &HostedSuite, rubric: &Rubric, mut judge: Option<Judge<'_>>) -> Result<Self> {
        let reference = Reference::of(&hosted.suite)?;
        let mut scripts = Scripts::new(hosted, rubric);
        scripts.pass(reference.as_ref()).await?;
        if let Some(judge) = &mut judge {
            scripts.judge(judge).await?;
            scripts.pass(reference.as_ref()).await?;
        }

        let labelled = labelled(&hosted.suite, rubric, judge.as_mut()).await?;

        let mut stock = Stock::declared(hosted);
        scripts.conversations.iter().for_each(|conversation| stock.learn(conversation));
        // `import` writes a rule about refusals, and leaves it to the author to script one.
        let is_fresh_import =
            hosted.suite.checklist.is_some() && hosted.suite.cases.iter().all(|it| it.faults.is_empty());
        let is_spelt_out = (hosted.suite.tools.fixtures.is_some() || hosted.catalogue.is_empty()) && !is_fresh_import;
        let prover = Prover {
            search: Search { rubric, catalogue: &hosted.catalogue, stock: &stock },
            scripts: &scripts,
            knows_the_results: reference.is_some() || (is_spelt_out && rubric.picks.is_empty()),
            is_users_own: matches!(hosted.suite.origin, Origin::Disk(_)),
        };
        let bases = scripts.bases();
        let mut proofs: Vec<Item> = provable(&rubric.always).map(|check| prover.prove(None, check, &bases)).collect();
        let bases = bases.into_iter().into_group_map_by(|base| base.case);
        for (case, checks) in &rubric.cases {
            let bases = bases.get(case.as_str()).map_or(&[][..], Vec::as_slice);
            proofs.extend(provable(checks).map(|check| prover.prove(Some(case), check, bases)));
        }
        proofs.extend(judged::proofs(rubric, &scripts));
        let prompts = checklist::compare_prompts(&hosted.suite)?.into_iter().map(|prompt| {
            let item = Item::new(Aspect::Checklist, &prompt.case, "", &prompt.place);
            match prompt.drift {
                Some((reason, help)) => item.failed(reason, help),
                None => item,
            }
        });
        let items = prompts.chain(scripts.items).chain(proofs).chain(labelled).collect();
        let coverage = Coverage::of(rubric, &hosted.surface());
        Ok(Self { suite: hosted.suite.name.clone(), has_reference: reference.is_some(), items, coverage })
    }
}

/// The labelled verdicts that have been right, and have to stay so.
async fn labelled(suite: &Suite, rubric: &Rubric, judge: Option<&mut Judge<'_>>) -> Result<Vec<Item>> {
    let mut guarded = guarded_labels(suite, rubric, None).await?;
    if judge.is_some() {
        guarded.extend(guarded_labels(suite, rubric, judge).await?);
    }
    let once_each = guarded.into_iter().sorted_by_key(|(_, fault)| fault.is_none()).unique_by(|(label, _)| label.id());
    let items = once_each.map(|(label, fault)| {
        let check = label.opinion.check.as_deref().unwrap_or_default();
        let item = Item::new(Aspect::Labels, &label.case, check, &Place::default());
        let Some(fault) = fault else { return item };
        let (subject, verdict) = (label.subject(), Verdict::from(label.opinion.verdict));
        item.failed(
            format!("{subject} is labelled {verdict} and used to be scored so, but now {fault}"),
            "mend the rubric; if the change is meant, run `rehearsal calibrate` with `--accept`",
        )
    });
    Ok(items.collect())
}

struct Prover<'a> {
    search: Search<'a>,
    scripts: &'a Scripts<'a>,
    /// Whether a result that no script and no fixture gave can be taken as one that the suite never meets.
    knows_the_results: bool,
    is_users_own: bool,
}

impl Prover<'_> {
    fn prove(&self, case: Option<&str>, check: &Check, bases: &[Base<'_>]) -> Item {
        let name = &check.info.name;
        let item = Item::new(Aspect::CanFail, case.unwrap_or_default(), name, &check.info.place);
        if let Some(example) = self.scripts.example_failing(case, name) {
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
