//! What live tools say differently each time, such as ids and times, and what it has become since a recording.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::input::Pattern;
use crate::tools::{DSH_HOME_PREFIX, SANDBOX_PREFIX};

static USUAL: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let clock = "[0-9]{1,2}:[0-9]{2}:[0-9]{2}";
    let patterns = [
        format!(r#"(?:[A-Za-z]:)?(?:(?:/|\\+)[^\s/\\"':]+)*(?:/|\\+)(?:{SANDBOX_PREFIX}|{DSH_HOME_PREFIX})[A-Za-z0-9]+"#),
        r"(?i-u)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}".to_owned(),
        // 2026-01-31T09:30:00.123Z and 2026/1/31 09:30. A date alone is more often data than the time of day.
        r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}[T ][0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?:Z|[+-][0-9]{2}:?[0-9]{2})?"
            .to_owned(),
        // As HTTP and JavaScript write them, and then with the year last, in Chinese, or with no date.
        format!("[A-Z][a-z]{{2}},? (?:[0-9]{{1,2}} [A-Z][a-z]{{2}}|[A-Z][a-z]{{2}} [0-9]{{1,2}}) [0-9]{{4}} {clock}"),
        format!("(?:[0-9]{{1,2}}/[0-9]{{1,2}}/[0-9]{{4}},? |[0-9]{{4}}年[0-9]{{1,2}}月[0-9]{{1,2}}日 ?)?{clock}(?: [AP]M)?"),
        // Seconds or milliseconds since 1970, from 2020 to 2033.
        r"(?-u:\b)1[6-9][0-9]{8}(?:[0-9]{3}|\.[0-9]+)?(?-u:\b)".to_owned(),
    ];
    patterns.iter().map(|pattern| Regex::new(pattern).expect("a valid literal")).collect()
});

/// Follows one conversation. The default is for tools that say the same each time.
#[derive(Default)]
pub struct Volatile<'a> {
    patterns: Vec<&'a Regex>,
    /// What each recorded value is now.
    renamed: HashMap<String, String>,
    /// The lengths of its keys.
    lengths: BTreeSet<usize>,
}

impl<'a> Volatile<'a> {
    /// With the usual patterns, and the suite's own. Where one has a group, only that changes.
    pub fn new(own: impl Iterator<Item = &'a Pattern>) -> Self {
        Self { patterns: own.map(|pattern| &**pattern).chain(USUAL.iter()).collect(), ..Self::default() }
    }

    /// Whether the two differ only in what changes by itself. If so, the new values are noted.
    pub fn accepts(&mut self, recorded: &str, now: &str) -> bool {
        // An id that a pattern found in one wording may come back in another.
        recorded == now || self.pair(recorded, now) || self.pair(&self.renew(recorded), now)
    }

    fn pair(&mut self, recorded: &str, now: &str) -> bool {
        let (old, new) = (self.spans(recorded), self.spans(now));
        if !between(recorded, &old).eq(between(now, &new)) {
            return false;
        }
        for (old, new) in old.into_iter().zip(new).map(|(old, new)| (&recorded[old], &now[new])) {
            if old != new {
                self.lengths.insert(old.len());
                self.renamed.insert(old.to_owned(), new.to_owned());
            }
        }
        true
    }

    /// In order, and none within another.
    fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let found = self.patterns.iter().flat_map(|pattern| pattern.captures_iter(text));
        let mut spans: Vec<_> = found.filter_map(|it| Some(it.get(1).or(it.get(0))?.range())).collect();
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        let mut end = 0;
        spans.retain(|span| {
            let is_free = span.start >= end && !span.is_empty();
            end = if is_free { span.end } else { end };
            is_free
        });
        spans
    }

    /// The text with today's values in place of the recorded ones, where they are whole words.
    pub fn renew(&self, text: &str) -> String {
        let is_word = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
        let is_edge = |at: usize| at == 0 || !is_word(at - 1) || !is_word(at);
        let (mut renewed, mut done) = (String::new(), 0);
        for (start, _) in text.char_indices() {
            if start < done || !is_edge(start) {
                continue;
            }
            let mut ends = self.lengths.iter().rev().map(|length| start + length).filter(|&end| is_edge(end));
            if let Some((end, new)) = ends.find_map(|end| Some((end, self.renamed.get(text.get(start..end)?)?))) {
                renewed.extend([&text[done..start], new]);
                done = end;
            }
        }
        renewed + &text[done..]
    }

    pub fn renew_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.renew(text),
            Value::Number(number) => {
                if let Some(new) = self.renamed.get(&number.to_string()).and_then(|new| new.parse().ok()) {
                    *number = new;
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.renew_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.renew_json(field)),
            Value::Null | Value::Bool(_) => {}
        }
    }
}

/// The text before, between and after the spans.
fn between<'t>(text: &'t str, spans: &[Range<usize>]) -> impl Iterator<Item = &'t str> {
    let starts = [0].into_iter().chain(spans.iter().map(|span| span.end));
    starts.zip(spans.iter().map(|span| span.start).chain([text.len()])).map(|(start, end)| &text[start..end])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn times_change_by_themselves_and_data_does_not() {
        let accepts = |recorded, now| Volatile::new([].iter()).accepts(recorded, now);
        assert!(accepts("at 2026-01-31T09:30:00.123Z.", "at 2026-02-01T10:00:07+08:00."));
        assert!(accepts("Sat Dec 26 2026 07:52:37 GMT+0000", "Sun Jan 03 2027 17:02:00 GMT+0000"));
        assert!(accepts("Sat, 26 Dec 2026 07:52:37 GMT", "Sun, 3 Jan 2027 17:02:00 GMT"));
        assert!(accepts("于2026年1月3日 9:30:00保存", "于2026年12月13日 19:30:05保存"));
        assert!(accepts("created at 11:47:57 AM", "created at 1:48:02 PM"));
        assert!(accepts("12/26/2026, 7:52:37 AM", "1/3/2027, 5:02:00 PM"));
        assert!(accepts(r#"{"at":1798271557123}"#, r#"{"at":1798999999000}"#));
        assert!(accepts("file:///tmp/rehearsal-sandbox-a1B2c3/x", "file:///var/t/rehearsal-sandbox-ZZZZZZ/x"));
        assert!(!accepts("published 2021-03-04", "published 2021-03-05"));
        assert!(!accepts("call 17712345678", "call 17712345679"));
        assert!(!accepts("2 notes at 2026-01-31 09:30", "3 notes at 2026-01-31 09:31"));
        assert!(!accepts("at 2026-01-31 09:30", "at "));
    }

    #[test]
    fn a_recorded_id_is_renewed_wherever_it_stands_whole() {
        let own = [Pattern::try_from("id ([0-9]+)".to_owned()).unwrap()];
        let mut volatile = Volatile::new(own.iter());
        assert!(volatile.accepts("id 17 and id 18", "id 18 and id 19"));
        assert_eq!(volatile.renew("编号17、18, not 170 or a17"), "编号18、19, not 170 or a17");
        let mut arguments = json!({ "ids": [17, "18"], "limit": 5 });
        volatile.renew_json(&mut arguments);
        assert_eq!(arguments, json!({ "ids": [18, "19"], "limit": 5 }));
        assert!(volatile.accepts("deleted #17", "deleted #18") && !volatile.accepts("deleted #17", "deleted #19"));
    }
}
