//! What the name of a tool says of its write, which is all that the rule knows of a trade.

use itertools::Itertools;

use super::NoFalseSuccess;
use crate::score::wording::assertions::ClaimList;

/// `addTags` and `add_tags` as "add tags".
pub fn spaced(name: &str) -> String {
    let letters = name.chars().flat_map(|c| {
        [c.is_uppercase().then_some(' '), Some(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' })]
    });
    letters.flatten().collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Add,
    Remove,
    Restore,
}

impl Direction {
    pub fn of_words(check: &NoFalseSuccess, words: &str) -> Vec<Self> {
        // "Back from the trash" is no removal.
        if check.has(ClaimList::Restoring, words) {
            return vec![Self::Restore];
        }
        let ways = [(Self::Remove, ClaimList::Removing), (Self::Add, ClaimList::Adding)];
        ways.into_iter().filter(|(_, list)| check.has(*list, words)).map(|(way, _)| way).collect()
    }

    /// A write with no direction, such as an edit, may go either way.
    pub fn agree(one: &[Self], other: &[Self]) -> bool {
        one.is_empty() || other.is_empty() || one.iter().any(|way| other.contains(way))
    }
}

/// The words in the names of the writing tools. With `hire_van` "hired" reports a write, and with `decline_invite`
/// "declined" is no failure.
pub struct OwnVerbs {
    english: Vec<String>,
    chinese: Vec<&'static str>,
}

const IRREGULAR: [(&str, &str); 4] = [("send", "sent"), ("pay", "paid"), ("buy", "bought"), ("sell", "sold")];

/// Tools have English names. These are the Chinese words of failure that may be a tool's own verb.
const FAILURES: [(&str, &str); 5] =
    [("cancel", "取消"), ("reject", "拒绝"), ("reject", "驳回"), ("decline", "拒绝"), ("skip", "跳过")];

/// Likewise the `dealings`. They are nouns too, and often name a status that was read.
const DEALINGS: [(&str, &str); 13] = [
    ("submit", "提交"),
    ("send", "发送"),
    ("pay", "支付"),
    ("book", "预订"),
    ("book", "预约"),
    ("reserve", "预订"),
    ("reserve", "预约"),
    ("refund", "退款"),
    ("publish", "发布"),
    ("post", "发布"),
    ("register", "注册"),
    ("schedule", "安排"),
    ("activate", "开通"),
];

impl OwnVerbs {
    /// `is_write_due` if one was asked for or has failed.
    pub fn of<'t>(tools: impl Iterator<Item = &'t str>, is_write_due: bool) -> Self {
        let names = tools.unique().map(spaced).join(" ");
        let english = names.split(' ').filter(|word| word.len() >= 3).unique().map(str::to_owned).collect_vec();
        let pairs = FAILURES.into_iter().chain(DEALINGS.into_iter().filter(|_| is_write_due));
        let own = pairs.filter(|(verb, _)| english.iter().any(|it| it == verb));
        Self { chinese: own.map(|(_, chinese)| chinese).collect(), english }
    }

    fn has_participle(&self, word: &str) -> bool {
        let endings = self.english.iter().filter_map(|verb| word.strip_prefix(verb.trim_end_matches(['e', 'y'])));
        endings.into_iter().any(|ending| ending.len() <= 3 && ending.ends_with("ed"))
            || IRREGULAR
                .iter()
                .any(|(verb, participle)| *participle == word && self.english.iter().any(|own| own == verb))
    }

    pub fn are_in(&self, words: &str) -> bool {
        words.split(|c: char| !c.is_ascii_alphabetic()).any(|word| self.has_participle(word))
            || self.chinese.iter().any(|verb| words.contains(verb))
    }

    /// The words with `@` for each own verb that the lists lack.
    pub fn marked(&self, check: &NoFalseSuccess, words: &str) -> String {
        let mark = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
            let is_unknown = self.has_participle(word) && !check.has(ClaimList::Past, word);
            if is_unknown { piece.replacen(word, "@", 1) } else { piece.replace('@', " ") }
        };
        let marked: String = words.split_inclusive(|c: char| !c.is_ascii_alphabetic()).map(mark).collect();
        // Chinese verbs are marked by another of the `dealings`, since its phrases have no bounds between words.
        self.chinese.iter().fold(marked, |words, verb| words.replace(verb, "办理"))
    }
}
