//! Proves the checks that need a judge. Each question costs money, so they meet the suite's scripts and no mutants.

use super::scripts::Rehearsals;
use super::{Aspect, Item};
use crate::error::Result;
use crate::host::Halt;
use crate::judge::{Judge, kept};
use crate::score::meaning::Rulings;
use crate::score::{self, Check, Rubric};
use crate::trace::Language;

/// Has the judge rule on every script that was played. The project keeps the rulings, so asking again is free.
pub async fn settle(
    judge: &mut Judge<'_>,
    scripts: &mut Rehearsals<'_>,
    rubric: &Rubric,
    language: Language,
) -> Result<()> {
    let (folder, conversations) = (kept::in_project(), &scripts.conversations);
    scripts.rulings.extend(kept::read(&folder));
    let score = |rulings: &Rulings| {
        Ok(conversations.iter().flat_map(|it| score::score(rubric, rulings, it.clone(), &[])).collect())
    };
    match judge.settle(&mut scripts.rulings, &folder, language, score).await {
        Err(Halt::Setup(error) | Halt::NoVerdict(error)) => Err(error),
        _ => Ok(()),
    }
}

/// A judged check is proven once the judge has failed a failing example, or a model that does nothing, on it.
pub fn proofs(rubric: &Rubric, scripts: &Rehearsals<'_>) -> Vec<Item> {
    let always = rubric.always.iter().map(|check| (None, check));
    let own = rubric.cases.iter().flat_map(|(case, checks)| checks.iter().map(move |check| (Some(case), check)));
    let prove = |(case, Check { info, .. }): (Option<&String>, &Check)| {
        let item = Item::new(Aspect::Judged, case.map_or("", String::as_str), &info.name, &info.place);
        let mut trials = scripts.results.iter().filter(|trial| case.is_none_or(|case| *case == trial.case));
        let failure = trials.find_map(|trial| {
            let result = trial.checks.iter().find(|result| result.info.name == info.name && result.failed())?;
            Some((&trial.case, &result.rulings().next()?.reason))
        });
        match failure {
            _ if scripts.rulings.judge.is_none() => item.unproven(),
            Some((case, reason)) => item.passed(format!("fails for a script of `{case}`: {reason}")),
            None => item.skipped(format!(
                "`{}`{} is unproven, since the judge failed no script on it: show one under `failing` in the reference",
                info.name,
                case.map(|case| format!(" in `{case}`")).unwrap_or_default()
            )),
        }
    };
    always.chain(own).filter(|(_, check)| check.needs_judge()).map(prove).collect()
}
