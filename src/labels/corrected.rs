//! A pass rate corrected for wrong verdicts, after Lee et al., "How to Correctly Report LLM-as-a-Judge Evaluations".

use super::Counts;
use crate::compare::{Estimate, Interval, Share, Z};

/// With fewer labels of a kind, the interval is too wide to say anything.
const FEWEST_OF_EACH: usize = 5;

/// `rate` is the scored pass rate of so many independent `trials`, and `labels` are random ones. None if they are too
/// few, or if the verdicts agree with them no better than chance.
pub fn corrected_rate(rate: f64, trials: usize, labels: Counts) -> Option<Estimate> {
    let errors = [labels.miss_rate(), labels.false_alarm_rate()];
    let right = |Share { count, of }: Share, added: f64| (of as f64 - count as f64 + added) / (of as f64 + 2.0 * added);
    let correct = |rate: f64, [caught, passed]: [f64; 2]| (rate + caught - 1.0) / (caught + passed - 1.0);
    let (seen, smoothed) = (errors.map(|it| right(it, 0.0)), errors.map(|it| right(it, 1.0)));
    let is_informative = [seen, smoothed].iter().all(|[caught, passed]| caught + passed > 1.0);
    if errors.iter().any(|it| it.of < FEWEST_OF_EACH) || !is_informative {
        return None;
    }
    let size = trials as f64 + Z * Z;
    let pulled = (trials as f64 * rate + Z * Z / 2.0) / size;
    let centre = correct(pulled, smoothed);
    let [of_failures, of_passes] = errors.map(|it| right(it, 1.0) * (1.0 - right(it, 1.0)) / (it.of as f64 + 2.0));
    let shift = 2.0 * Z * Z * (centre * of_passes - (1.0 - centre) * of_failures);
    let variance = pulled * (1.0 - pulled) / size + (1.0 - centre).powi(2) * of_failures + centre.powi(2) * of_passes;
    let reach = Z * variance.sqrt() / (smoothed[0] + smoothed[1] - 1.0);
    let [value, low, high] =
        [correct(rate, seen), centre + shift - reach, centre + shift + reach].map(|it| it.clamp(0.0, 1.0));
    Some(Estimate { value, interval: Some(Interval { low: low.min(value), high: high.max(value) }) })
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::compare::wilson;
    use crate::labels::LabelOutcome;
    use crate::score::{LabelVerdict, Tally, Verdict};

    const NIGHTS: usize = 1000;
    const TRIALS: usize = 200;

    /// The shares of nights in which the corrected and the plain interval cover the true rate. As in `review`, the
    /// labels are a sample of the night's own trials.
    fn coverage(truth: f64, (missed, false_alarms): (f64, f64), labels: usize) -> (f64, f64) {
        let mut dice = fastrand::Rng::with_seed(17);
        let covers = |it: Interval| usize::from(it.low <= truth && truth <= it.high);
        let (mut given, mut corrected, mut plain) = (0, 0, 0);
        for _ in 0..NIGHTS {
            let mut counts = Counts::default();
            let trial = |index| {
                let (label, fails) = if dice.f64() < truth {
                    (LabelVerdict::Pass, false_alarms)
                } else {
                    (LabelVerdict::Fail, 1.0 - missed)
                };
                let verdict = if dice.f64() < fails { Verdict::Fail } else { Verdict::Pass };
                if index < labels {
                    counts.add(LabelOutcome::of(label, verdict));
                }
                verdict
            };
            let tally: Tally = (0..TRIALS).map(trial).collect();
            plain += covers(wilson(tally).unwrap());
            if let Some(estimate) = corrected_rate(tally.rate().unwrap(), TRIALS, counts) {
                given += 1;
                corrected += covers(estimate.interval.unwrap());
            }
        }
        (corrected as f64 / f64::from(given), plain as f64 / NIGHTS as f64)
    }

    #[test]
    fn the_corrected_interval_covers_the_true_rate_where_the_plain_one_does_not() {
        let mut worst_plain: f64 = 1.0;
        for (truth, errors, labels) in iproduct!([0.3, 0.6, 0.85], [(0.35, 0.01), (0.1, 0.1), (0.05, 0.25)], [40, 120])
        {
            let (corrected, plain) = coverage(truth, errors, labels);
            println!("true {truth}, errors {errors:?}, {labels} labels: corrected {corrected:.3}, plain {plain:.3}");
            assert!(corrected >= 0.94, "{truth} {errors:?} {labels}: {corrected}");
            worst_plain = worst_plain.min(plain);
        }
        assert!(worst_plain < 0.1);
    }

    #[test]
    fn many_labels_give_a_narrow_interval_and_useless_verdicts_give_none() {
        let counts =
            |missed| Counts { labelled_fail: 1000, missed, labelled_pass: 1000, false_alarms: 0, undecided: 0 };
        // Half of the failures pass, so a scored 80% is a true 60%.
        let Estimate { value, interval } = corrected_rate(0.8, 10_000, counts(500)).unwrap();
        assert!((value - 0.6).abs() < 1e-9 && interval.is_some_and(|it| it.low > 0.56 && it.high < 0.64));
        assert_eq!(corrected_rate(0.8, 10_000, counts(1000)), None);
    }
}
