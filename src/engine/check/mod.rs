//! Tests a suite with no model: that it can be passed, that each check can fail, and that doing nothing is not enough.

mod hints;
mod item;
mod judged;
mod mutants;
mod proof;
mod samples;
mod scripts;
mod stock;

use itertools::Itertools;
use serde::Serialize;

pub use item::{Aspect, Item};

use self::proof::Prover;
use self::scripts::{Scripts, provable};
use super::labels::guarded_labels;
use super::{Engine, Status};
use crate::checklist;
use crate::error::{Error, Place, Result};
use crate::input::Origin;
use crate::judge::Judge;
use crate::run::HostedSuite;
use crate::score::{Coverage, Rubric, Verdict};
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
                self.warn_of_idle(&hosted, &rubric);
                rubric.loose_schemas(&hosted.catalogue).iter().for_each(|warning| self.warn(&warning.summary()));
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

        let prover = Prover::new(hosted, rubric, &scripts, reference.is_some());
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
