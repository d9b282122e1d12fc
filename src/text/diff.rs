//! The lines in which two texts differ.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Token};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineChange {
    Removed(String),
    Added(String),
}

/// In the order of the texts, with what was removed at a place before what was added there.
pub fn changed_lines<'a>(
    before: impl Iterator<Item = &'a str>,
    after: impl Iterator<Item = &'a str>,
) -> Vec<LineChange> {
    let mut input = InternedInput::<&str>::default();
    input.update_before(before);
    input.update_after(after);
    let lines = |side: &[Token], span: Range<u32>| -> Vec<String> {
        span.map(|line| input.interner[side[line as usize]].to_owned()).collect()
    };
    let mut changes = Vec::new();
    for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
        changes.extend(lines(&input.before, hunk.before).into_iter().map(LineChange::Removed));
        changes.extend(lines(&input.after, hunk.after).into_iter().map(LineChange::Added));
    }
    changes
}

#[test]
fn only_the_lines_that_differ_are_given() {
    use LineChange::{Added, Removed};
    let changes = |before: &str, after: &str| changed_lines(before.lines(), after.lines());
    assert_eq!(changes("a\nb\nc", "a\nx\nc\nd"), [Removed("b".into()), Added("x".into()), Added("d".into())]);
    assert_eq!(changes("", "a"), [Added("a".into())]);
    assert_eq!(changes("a", ""), [Removed("a".into())]);
    assert_eq!(changes("", ""), []);
}
