//! Proves the checks that need a judge. Each question costs money, so they meet the suite's scripts and no mutants.

use super::item::{Aspect, Item};
use super::scripts::Scripts;
use crate::score::{Check, Rubric};

/// A judged check is proven once the judge has failed a failing example, or a model that does nothing, on it.
pub fn proofs(rubric: &Rubric, scripts: &Scripts<'_>) -> Vec<Item> {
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
