//! Exact one-sided tests. Each asks how often shuffling the trials between the sides would leave the candidate so low.

use std::collections::BTreeMap;

use itertools::Itertools;
use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::factorial::ln_binomial;

use crate::score::Tally;

/// Chances below this are dropped, which keeps the work in step with the spread and not with the trials.
const NEGLIGIBLE: f64 = 1e-18;
/// With this many conversations off a stratum's usual score, the normal curve is close and counting is slow.
const MOST_UNUSUAL: usize = 100;

/// The chance of each possible number of marked items among those drawn.
fn hypergeometric(items: usize, marked: usize, drawn: usize) -> impl Iterator<Item = (usize, f64)> {
    let ways = |of: usize, choose: usize| ln_binomial(of as u64, choose as u64);
    let all = ways(items, drawn);
    (drawn.saturating_sub(items - marked)..=marked.min(drawn))
        .map(move |hits| (hits, (ways(marked, hits) + ways(items - marked, drawn - hits) - all).exp()))
}

/// Fisher's p-value for the candidate passing less often.
pub(super) fn fisher((baseline, candidate): (Tally, Tally)) -> f64 {
    let (trials, passed) = (baseline.scored() + candidate.scored(), baseline.passed + candidate.passed);
    let as_low =
        hypergeometric(trials, passed, candidate.scored()).take_while(|(passes, _)| *passes <= candidate.passed);
    as_low.map(|(_, chance)| chance).sum::<f64>().min(1.0)
}

/// The level for each of many Fisher tests that keeps them all within `alpha`, by Tarone's correction: a case whose
/// totals could never reach the level uses none of it up. Errors count as trials that could have gone either way.
pub(super) fn tarone_level(tables: impl Iterator<Item = (Tally, Tally)>, alpha: f64) -> f64 {
    let least = |(baseline, candidate): (Tally, Tally)| {
        let (before, after) = (baseline.scored() + baseline.errors, candidate.scored() + candidate.errors);
        let passed = baseline.passed + candidate.passed;
        // The least p-value comes with just as many passes as the baseline could hold.
        let passed = before.clamp(passed, passed + baseline.errors + candidate.errors);
        hypergeometric(before + after, passed, after).next().map_or(1.0, |(_, chance)| chance)
    };
    let least: Vec<f64> = tables.map(least).sorted_by(f64::total_cmp).collect();
    let suffices = |tests: &usize| least.get(*tests).is_none_or(|p| !is_within(*p, alpha / *tests as f64));
    alpha / (1..).find(suffices).unwrap_or(1) as f64
}

/// `p <= level`, for a p-value that went through logarithms.
pub(super) fn is_within(p: f64, level: f64) -> bool {
    p <= level * (1.0 + 1e-9)
}

/// Conversations that could as well have come from either side, each as the number of cases that it passed.
#[derive(Debug, Default)]
pub(super) struct Stratum {
    pub baseline: Vec<usize>,
    pub candidate: Vec<usize>,
}

/// P-values for the candidate's total.
#[derive(Clone, Copy)]
pub(super) struct Tails {
    pub lower: f64,
    pub upper: f64,
}

/// The permutation test of the candidate's total, shuffling within each stratum.
pub(super) fn permutation_test(strata: &[Stratum]) -> Tails {
    let observed: usize = strata.iter().flat_map(|stratum| &stratum.candidate).sum();
    let certain = Distribution { least: 0, chances: vec![1.0] };
    let Some(total) = strata.iter().try_fold(certain, |total, stratum| Some(total.plus(&stratum.shuffled()?))) else {
        return approximate(strata, observed as f64);
    };
    let chance = |counts: fn(&usize, &usize) -> bool| {
        let totals = (total.least..).zip(&total.chances);
        totals.filter(|(total, _)| counts(total, &observed)).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
    };
    Tails { lower: chance(usize::le), upper: chance(usize::ge) }
}

fn approximate(strata: &[Stratum], observed: f64) -> Tails {
    let (mean, variance) = strata.iter().map(Stratum::moments).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    Normal::new(mean, variance.sqrt()).map_or(Tails { lower: 1.0, upper: 1.0 }, |curve| Tails {
        lower: curve.cdf(observed + 0.5),
        upper: curve.sf(observed - 0.5),
    })
}

impl Stratum {
    fn scores(&self) -> impl Iterator<Item = usize> {
        self.baseline.iter().chain(&self.candidate).copied()
    }

    /// The candidate's total over all shuffles. None if that is too much to count.
    fn shuffled(&self) -> Option<Distribution> {
        // The commonest score goes last, where it only fills the places that are left.
        let groups: Vec<(usize, usize)> = self.scores().sorted().dedup_with_count().sorted().collect();
        if groups.len() > 2 && groups.iter().rev().skip(1).map(|(count, _)| count).sum::<usize>() > MOST_UNUSUAL {
            return None;
        }
        let mut undealt = self.baseline.len() + self.candidate.len();
        // The chance of each number of open places and total so far.
        let mut states = BTreeMap::from([((self.candidate.len(), 0), 1.0)]);
        for (count, score) in groups {
            for ((places, total), so_far) in std::mem::take(&mut states) {
                for (dealt, chance) in hypergeometric(undealt, count, places) {
                    if so_far * chance > NEGLIGIBLE {
                        *states.entry((places - dealt, total + dealt * score)).or_default() += so_far * chance;
                    }
                }
            }
            undealt -= count;
        }
        let (least, most) = states.keys().map(|(_, total)| *total).minmax().into_option()?;
        let chances = (least..=most).map(|total| states.get(&(0, total)).copied().unwrap_or(0.0)).collect();
        Some(Distribution { least, chances })
    }

    /// The mean and the variance of the candidate's total.
    fn moments(&self) -> (f64, f64) {
        let (baseline, candidate) = (self.baseline.len() as f64, self.candidate.len() as f64);
        let all = baseline + candidate;
        let mean = self.scores().sum::<usize>() as f64 / all.max(1.0);
        let squares: f64 = self.scores().map(|score| (score as f64 - mean).powi(2)).sum();
        (candidate * mean, baseline * candidate * squares / (all * (all - 1.0)).max(1.0))
    }
}

/// The chances of `least`, `least + 1` and so on.
struct Distribution {
    least: usize,
    chances: Vec<f64>,
}

impl Distribution {
    fn plus(self, other: &Self) -> Self {
        let least = self.least + other.least;
        if other.chances.len() == 1 {
            return Self { least, ..self };
        }
        let mut chances = vec![0.0; self.chances.len() + other.chances.len()];
        for (shift, theirs) in other.chances.iter().enumerate() {
            chances[shift..].iter_mut().zip(&self.chances).for_each(|(sum, ours)| *sum += ours * theirs);
        }
        let start = chances.iter().position(|chance| *chance > NEGLIGIBLE).unwrap_or(0);
        let end = chances.iter().rposition(|chance| *chance > NEGLIGIBLE).unwrap_or(0);
        Self { least: least + start, chances: chances[start..=end].to_vec() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every way to deal each stratum's conversations.
    fn by_enumeration(strata: &[Stratum]) -> f64 {
        let observed: usize = strata.iter().flat_map(|stratum| &stratum.candidate).sum();
        let deals = |stratum: &Stratum| -> Vec<usize> {
            stratum.scores().combinations(stratum.candidate.len()).map(|deal| deal.iter().sum()).collect()
        };
        let totals: Vec<usize> =
            strata.iter().map(deals).multi_cartesian_product().map(|parts| parts.iter().sum()).collect();
        totals.iter().filter(|total| **total <= observed).count() as f64 / totals.len() as f64
    }

    #[test]
    fn the_permutation_test_agrees_with_trying_every_shuffle() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut scores = || (0..random.usize(..4)).map(|_| random.usize(..4)).collect();
            let strata: Vec<Stratum> = (0..3).map(|_| Stratum { baseline: scores(), candidate: scores() }).collect();
            assert!((permutation_test(&strata).lower - by_enumeration(&strata)).abs() < 1e-9, "{strata:?}");
        }
    }

    #[test]
    fn the_normal_curve_is_close_where_it_takes_over() {
        let scores = |counts: [usize; 3]| (0..3).flat_map(|score| vec![score; counts[score]]).collect();
        let strata = [Stratum { baseline: scores([18, 25, 60]), candidate: scores([32, 25, 46]) }];
        let (exact, curve) = (permutation_test(&strata).lower, approximate(&strata, 117.0).lower);
        assert!(exact != curve && (exact - curve).abs() < 0.001, "{exact} and {curve}");
    }
}
