//! Waits and concurrency. Only least times are asserted, which a slow machine cannot break.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::{Played, answer, play, project_of};
use crate::support::{Response, Server};

fn limited() -> Response {
    Response::status(429, "slow down")
}

#[test]
fn retry_after_is_obeyed_in_each_form() {
    let dated = limited().header("date", "Mon, 01 Jan 2024 00:00:00 GMT");
    for (response, least_ms) in [
        (limited().header("retry-after", "1"), 1000),
        (limited().header("retry-after-ms", "400").header("retry-after", "9999"), 400),
        (dated.header("retry-after", "Mon, 01 Jan 2024 00:00:01 GMT"), 1000),
        (limited().header("retry-after", "-5"), 0),
        (limited().header("retry-after", "soon"), 0),
    ] {
        let started = Instant::now();
        play([response, answer()], &[]).passes();
        assert!(started.elapsed() >= Duration::from_millis(least_ms));
    }
}

#[test]
fn a_wait_of_hours_is_not_sat_out() {
    let played = play([limited().header("retry-after", "7200"), answer()], &[]);
    assert_eq!(played.requests.len(), 1);
    played.outcome.exits(3).says("a wait of 7200 s");
}

#[test]
fn the_rate_limit_spaces_requests() {
    let started = Instant::now();
    Played::of(&project_of(6, "rate_limit = 600"), &Server::start(|_| answer()), &["--concurrency", "6"]).passes();
    assert!(started.elapsed() >= Duration::from_millis(500));
}

#[test]
fn concurrency_backs_off_until_the_provider_keeps_up() {
    let in_flight = AtomicUsize::new(0);
    let server = Server::start(move |_| {
        let is_served = in_flight.fetch_add(1, Ordering::SeqCst) < 2;
        if is_served {
            std::thread::sleep(Duration::from_millis(30));
        }
        in_flight.fetch_sub(1, Ordering::SeqCst);
        if is_served { answer() } else { limited() }
    });
    // Without backing off, most requests would use up their retries while the first two are served.
    let played = Played::of(&project_of(32, ""), &server, &["--concurrency", "32"]).passes();
    assert_eq!(played.outcome.stderr.matches("limiting requests").count(), 1);
}
