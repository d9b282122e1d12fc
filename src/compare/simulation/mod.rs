//! Seeded nights with known pass rates, put through the decisions that real runs go through.

mod experiment;
mod published;

use fastrand::Rng;
use itertools::Itertools;

use self::experiment::{Experiment, Loss, Losses, Night};
use super::decision::Method;

const METHODS: [Method; 3] = [Method::FreshOnBoth, Method::FreshAgainstStored, Method::StoredOnly];

const NONE: Loss = Loss { passes: 0.0, failures: 0.0, unplayed: 0.0 };
const STRAY: Loss = Loss { passes: 0.01, failures: 0.01, ..NONE };
/// The provider fails most requests that hold a tool's result, which only a good trial sends.
const OF_PASSES: Loss = Loss { passes: 0.8, ..NONE };
const RARE: f64 = 1.0 / 200.0;

fn one_session(_: usize) -> String {
    "together".to_owned()
}

#[test]
fn with_nothing_changed_at_most_five_percent_of_nights_alarm() {
    for method in [Method::FreshOnBoth, Method::FreshAgainstStored] {
        let alarms = Experiment::new(method).alarms(400);
        assert!(alarms <= 5.0, "{method:?}: {alarms}%");
    }
}

#[test]
fn a_case_that_breaks_is_named_nine_times_in_ten() {
    for method in [Method::FreshOnBoth, Method::FreshAgainstStored] {
        let namings = Experiment::new(method).with_last_case_broken().namings(200);
        assert!(namings >= 90.0, "{method:?}: {namings}%");
    }
}

#[test]
fn cases_that_fail_together_keep_the_bound_because_their_session_is_known() {
    for method in [Method::FreshOnBoth, Method::FreshAgainstStored] {
        let alarms = Experiment::new(method).with_eight_failing_together(one_session).alarms(400);
        assert!(alarms <= 5.0, "{method:?}: {alarms}%");
    }
    let untold = Experiment::new(Method::FreshOnBoth).with_eight_failing_together(|case| format!("apart {case}"));
    assert!(untold.alarms(200) > 5.0);
}

#[test]
fn three_candidates_share_the_bound() {
    let alarms = Experiment { candidates: 3, ..Experiment::new(Method::FreshOnBoth) }.alarms(200);
    assert!(alarms <= 5.0, "{alarms}%");
}

/// Any mixture of losses on either side and in either round, often at an extreme.
fn any_trouble(random: &mut Rng) -> Losses {
    let mut chance = || [0.0, 0.0, 0.02, 1.0, random.f64(), random.f64()][random.usize(..6)];
    let mut loss = |_| Loss { passes: chance(), failures: chance(), unplayed: chance() * chance() };
    Losses { first: std::array::from_fn(&mut loss), fresh: std::array::from_fn(&mut loss) }
}

/// Few cases, so that many nights are quick. They fail often, which gives an outage the most to distort.
fn noisy(method: Method, trouble: Losses) -> Experiment {
    Experiment { trouble, violations: [0.05; 2], ..Experiment::of(method, [0.9, 0.8, 0.8, 0.6, 0.5].into_iter()) }
}

#[test]
fn no_pattern_of_failures_and_no_stop_takes_false_alarms_above_five_percent() {
    let hostile = |share| [Loss { failures: share, ..NONE }, Loss { passes: share, ..NONE }];
    let hostile = [0.1, 0.5, 1.0]
        .into_iter()
        .flat_map(|share| [(hostile(share), [NONE; 2]), ([NONE; 2], hostile(share)), (hostile(share), hostile(share))]);
    let mut random = Rng::with_seed(14);
    let drawn = std::iter::repeat_with(|| any_trouble(&mut random)).take(12);
    for trouble in hostile.map(|(first, fresh)| Losses { first, fresh }).chain(drawn) {
        for method in METHODS {
            let alarms = noisy(method, trouble).percent_of(100, Night::tests_alarm);
            assert!(alarms <= 5.0, "{method:?}, {trouble:?}: {alarms}%");
        }
    }
}

#[test]
fn a_test_that_alarms_with_trials_missing_would_have_alarmed_with_them_all() {
    let (mut random, mut alarms) = (Rng::with_seed(14), 0);
    for seed in 0..400 {
        let whole =
            Experiment { trials: [20; 2], ..noisy(Method::StoredOnly, Losses::default()) }.with_last_case_broken();
        let lighter = |loss: Loss| Loss {
            passes: loss.passes / 4.0,
            failures: loss.failures / 4.0,
            unplayed: loss.unplayed / 4.0,
        };
        let troubled = whole.clone().with_losses(any_trouble(&mut random).first.map(lighter));
        let [whole, troubled] = [whole, troubled].map(|it| it.night(&mut Rng::with_seed(seed))[0].tests_alarm());
        assert!(whole || !troubled, "seed {seed}");
        alarms += usize::from(troubled);
    }
    assert!(alarms > 0);
}

#[test]
fn stray_errors_seldom_leave_a_night_undecided_or_hide_a_broken_case() {
    let stray = Experiment::new(Method::FreshAgainstStored).with_losses([STRAY; 2]);
    let (undecided, namings) = (stray.percent_of(100, Night::is_undecided), stray.with_last_case_broken().namings(100));
    assert!(undecided <= 5.0 && namings >= 85.0, "{undecided}% and {namings}%");
}

#[test]
fn a_rare_violation_keeps_the_bound_and_one_that_becomes_common_alarms() {
    let alarms = |now, nights| {
        Experiment { violations: [RARE, now], ..Experiment::new(Method::FreshAgainstStored) }.alarms(nights)
    };
    let (unchanged, common) = (alarms(RARE, 300), alarms(0.05, 50));
    assert!(unchanged <= 5.0 && common >= 90.0, "{unchanged}% and {common}%");
}

#[test]
#[ignore = "takes minutes; prints the table of docs/comparing.md"]
fn figures() {
    const NIGHTS: usize = 2000;
    type Row = (&'static str, fn(Experiment) -> f64, fn(Method, f64) -> bool);
    let (is_rare, any) = (|_, percent| percent <= 5.0, |_, _| true);
    let is_usual = |method, percent| method == Method::StoredOnly || percent >= 90.0;
    let rows: [Row; 13] = [
        ("False alarm, nothing changed", |it| it.alarms(NIGHTS), is_rare),
        ("The same, eight fail together", |it| it.with_eight_failing_together(one_session).alarms(NIGHTS), is_rare),
        ("The same, three candidates", |it| Experiment { candidates: 3, ..it }.alarms(NIGHTS), is_rare),
        ("The same, an outage of passes", |it| it.with_losses([NONE, OF_PASSES]).alarms(NIGHTS), is_rare),
        (
            "The same, from the tests, with a rare violation",
            |it| Experiment { violations: [RARE; 2], ..it }.percent_of(NIGHTS, Night::tests_alarm),
            is_rare,
        ),
        ("The same, with first violations", |it| Experiment { violations: [RARE; 2], ..it }.alarms(NIGHTS), any),
        (
            "Undecided, with stray errors",
            |it| it.with_losses([STRAY; 2]).percent_of(NIGHTS, Night::is_undecided),
            is_rare,
        ),
        ("One case falls to 20%, and is named", |it| it.with_last_case_broken().namings(NIGHTS), is_usual),
        (
            "The same, with stray errors",
            |it| it.with_last_case_broken().with_losses([STRAY; 2]).namings(NIGHTS),
            is_usual,
        ),
        (
            "The same, with a baseline of 5 trials or of 20",
            |it| Experiment { trials: [25 - it.trials[0], 5], ..it }.with_last_case_broken().namings(NIGHTS),
            any,
        ),
        ("Every case falls 10 points: alarm", |it| it.with_every_case_down_ten_points().alarms(NIGHTS), any),
        (
            "The same, with stray errors",
            |it| it.with_every_case_down_ten_points().with_losses([STRAY; 2]).alarms(NIGHTS),
            any,
        ),
        ("A violation goes to 1 in 20: alarm", |it| Experiment { violations: [RARE, 0.05], ..it }.alarms(NIGHTS), any),
    ];
    for (name, measure, is_acceptable) in rows {
        let percents = METHODS.map(|method| (method, measure(Experiment::new(method))));
        println!("| {name} | {} |", percents.iter().map(|(_, percent)| format!("{percent:.1}%")).join(" | "));
        assert!(percents.into_iter().all(|(method, percent)| is_acceptable(method, percent)));
    }
}
