//! Lists of phrases. The bundled ones are data files beside their checks, and a rubric adds its own to any of them.
//!
//! A phrase is a regular expression, matched against text in lower case and with ASCII punctuation for full-width.
//! `{name}` stands for another list of the same file. A phrase without Chinese or emoji matches whole words only.

use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::{Memo, OneOrMany, Pattern};
use crate::text;

/// Compiles an expression that is part of the program.
pub fn built_in(source: &str) -> Regex {
    Regex::new(&ascii_boundaries(source)).expect("the tests compile every built-in expression")
}

/// To `\b` a Chinese character is a letter, so it would find no word in `见p.4`.
pub fn ascii_boundaries(source: &str) -> String {
    source.split(r"\\").map(|part| part.replace(r"\b", r"(?-u:\b)")).join(r"\\")
}

pub type Lists = IndexMap<String, Vec<String>>;

pub fn read_lists(yaml: &str) -> Lists {
    serde_saphyr::from_str(yaml).expect("the tests read every bundled list")
}

/// The names of the lists in one file.
pub trait List: Copy + Eq + Hash + Serialize {
    fn bundled() -> &'static Lists;

    fn index(self) -> usize;

    fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
    }
}

/// Phrases to add to the bundled lists, by the name of the list.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Phrases<L: List> {
    added: IndexMap<L, OneOrMany<Pattern>>,
    #[serde(skip)]
    compiled: Arc<OnceLock<Vec<OnceLock<Arc<Regex>>>>>,
}

impl<L: List> Default for Phrases<L> {
    fn default() -> Self {
        Self { added: IndexMap::new(), compiled: Arc::default() }
    }
}

impl<L: List> Phrases<L> {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
    }

    pub fn has(&self, list: L, text: &str) -> bool {
        self.regex(list).is_match(text)
    }

    pub fn find(&self, list: L, text: &str) -> Option<Range<usize>> {
        self.regex(list).find(text).map(|found| found.range())
    }

    pub fn regex(&self, list: L) -> &Regex {
        let slots = self.compiled.get_or_init(|| vec![OnceLock::new(); L::bundled().len()]);
        slots[list.index()].get_or_init(|| {
            let name = list.name();
            // A rubric's phrases were each checked when it was read, but may clash once joined: by a group's name, say.
            compile(&self.source(&name, true))
                .or_else(|| compile(&Self::default().source(&name, true)))
                .expect("the tests compile every bundled list")
        })
    }

    fn source(&self, name: &str, whole_words: bool) -> String {
        let lists = L::bundled();
        let bundled = lists.get(name).into_iter().flatten().map(|phrase| {
            let parts = lists.keys().filter(|part| phrase.contains(&format!("{{{part}}}")));
            let filled = parts.fold(phrase.clone(), |phrase, part| {
                phrase.replace(&format!("{{{part}}}"), &format!("(?:{})", self.source(part, false)))
            });
            (is_of_words(phrase), filled.replace(r"\d", "[0-9]"))
        });
        let added = self.added.iter().filter(|(list, _)| list.name() == name).flat_map(|(_, added)| added.iter());
        alternatives(bundled.chain(added.map(as_phrase)), whole_words)
    }
}

/// A rubric's own list of phrases, which is matched as the bundled ones are.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Words {
    written: OneOrMany<Pattern>,
    #[serde(skip)]
    compiled: OnceLock<Vec<Arc<Regex>>>,
}

impl Words {
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        let compiled = self.compiled.get_or_init(|| {
            let one = |pattern: &Pattern| {
                compile(&alternatives([as_phrase(pattern)], true)).unwrap_or_else(|| Regex::clone(pattern).into())
            };
            self.written.iter().map(one).collect()
        });
        compiled.iter().filter_map(|regex| regex.find(text)).map(|found| found.range()).min_by_key(|found| found.start)
    }
}

/// Whether the phrase is in a script that has spaces between its words.
fn is_of_words(phrase: &str) -> bool {
    !phrase.contains(text::is_cjk) && !phrase.contains(|c: char| c >= '\u{2600}')
}

/// Whether the pattern is of words, and how it is written for folded text.
fn as_phrase(pattern: &Pattern) -> (bool, String) {
    let fold = |c: char| match c {
        '’' => "'".to_owned(),
        c if c.is_ascii() => c.to_string(),
        c => regex::escape(&text::fold(c.encode_utf8(&mut [0; 4]))),
    };
    let source: String = pattern.as_str().chars().map(fold).collect();
    (is_of_words(&source), format!("(?i:{source})"))
}

fn alternatives(phrases: impl IntoIterator<Item = (bool, String)>, whole_words: bool) -> String {
    let (mut words, mut others) = (Vec::new(), Vec::new());
    for (is_of_words, phrase) in phrases {
        if is_of_words && whole_words { &mut words } else { &mut others }.push(ascii_boundaries(&phrase));
    }
    if !words.is_empty() {
        others.push(format!(r"(?-u:\b{{start-half}})(?:{})(?-u:\b{{end-half}})", words.join("|")));
    }
    others.join("|")
}

/// Many checks of one rubric share their lists, so each is compiled once. A copy would have to warm its caches anew.
pub fn compile(source: &str) -> Option<Arc<Regex>> {
    const MOST_BYTES: usize = 64 << 20;
    static COMPILED: Memo<String, Option<Arc<Regex>>> = Memo::new(1024);
    COMPILED.get_or_make(source.to_owned(), |source| {
        RegexBuilder::new(source).size_limit(MOST_BYTES).build().ok().map(Arc::new)
    })
}

/// Declares the enum that names the lists of a data file.
macro_rules! lists {
    ($(#[$doc:meta])* $name:ident in $file:literal { $($list:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($list),+
        }

        impl $crate::score::reading::phrases::List for $name {
            fn bundled() -> &'static $crate::score::reading::phrases::Lists {
                static LISTS: std::sync::OnceLock<$crate::score::reading::phrases::Lists> = std::sync::OnceLock::new();
                LISTS.get_or_init(|| $crate::score::reading::phrases::read_lists(include_str!($file)))
            }

            fn index(self) -> usize {
                self as usize
            }
        }

        #[test]
        fn every_bundled_list_compiles_and_needs_some_text() {
            let phrases = $crate::score::reading::phrases::Phrases::default();
            $(assert!(!phrases.has($name::$list, ""), "{:?}", $name::$list);)+
        }
    };
}
pub(crate) use lists;
