//! Regular expressions and lists of names, checked as they are read.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use regex_syntax::ast::{self, Ast};
use regex_syntax::hir::{Class, Hir, HirKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::slots::{self, Values};
use super::{Located, Memo, OneOrMany, limits};
use crate::error::Error;

/// A regular expression in the syntax of the `regex` crate.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Pattern {
    source: Arc<str>,
    // Compiled at first use, since a run of a few cases needs few of a rubric's patterns.
    compiled: Arc<OnceLock<Regex>>,
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// The pattern with its slots filled. One that a value would make too large stays as it is.
    pub fn filled(&self, values: &Values) -> Cow<'_, Self> {
        static FILLED: Memo<String, Option<Pattern>> = Memo::new(256);
        match slots::fill_regex(self.as_str(), values) {
            Cow::Borrowed(_) => Cow::Borrowed(self),
            Cow::Owned(source) => FILLED
                .get_or_make(source, |source| Self::try_from(source.clone()).ok())
                .map_or(Cow::Borrowed(self), Cow::Owned),
        }
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        let compiled = if regex_syntax::parse(&source).is_ok_and(|parsed| most_bytes(&parsed) < limits::REGEX_BYTES) {
            OnceLock::new()
        } else {
            OnceLock::from(compile(&source, limits::REGEX_BYTES).map_err(explain)?)
        };
        Ok(Self { source: source.into(), compiled: Arc::new(compiled) })
    }
}

/// To the regex crate a Chinese character is a letter, so `\b` is widened to find the word in `单号是BX-7`.
fn compile(source: &str, most_bytes: usize) -> Result<Regex, regex::Error> {
    let parsed = ast::parse::Parser::new().parse(source).ok();
    let boundaries = parsed.and_then(|parsed| ast::visit(&parsed, WordBoundaries(Vec::new())).ok());
    let mut widened = source.to_owned();
    for bytes in boundaries.into_iter().flatten().rev() {
        widened.replace_range(bytes.clone(), &format!("(?:{0}|(?-u:{0}))", &source[bytes]));
    }
    // The crate allows 250 levels, and widening adds some.
    RegexBuilder::new(&widened).nest_limit(260).size_limit(most_bytes).build()
}

struct WordBoundaries(Vec<Range<usize>>);

impl ast::Visitor for WordBoundaries {
    type Output = Vec<Range<usize>>;
    type Err = ();

    fn finish(self) -> Result<Self::Output, ()> {
        Ok(self.0)
    }

    fn visit_pre(&mut self, part: &Ast) -> Result<(), ()> {
        use ast::AssertionKind::{
            WordBoundary, WordBoundaryEnd, WordBoundaryEndAngle, WordBoundaryStart, WordBoundaryStartAngle,
        };
        if let Ast::Assertion(assertion) = part
            && let WordBoundary | WordBoundaryStart | WordBoundaryEnd | WordBoundaryStartAngle | WordBoundaryEndAngle =
                assertion.kind
        {
            self.0.push(assertion.span.start.offset..assertion.span.end.offset);
        }
        Ok(())
    }
}

fn explain(error: regex::Error) -> String {
    let error = error.to_string();
    let cause = error.rsplit_once("error: ").map_or(error.as_str(), |(_, cause)| cause);
    format!("bad regular expression: {cause}; put `\\` before a character that stands for itself")
}

/// A generous bound on the compiled size. Only a pattern that may pass the limit has to be compiled to find out.
fn most_bytes(pattern: &Hir) -> usize {
    const STATE: usize = 128;
    const RANGE: usize = 16 * STATE;
    let inner = match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => 0,
        HirKind::Literal(literal) => literal.0.len().saturating_mul(STATE),
        HirKind::Class(Class::Bytes(class)) => class.ranges().len() * STATE,
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| if range.end().is_ascii() { STATE } else { RANGE }).sum()
        }
        HirKind::Capture(group) => most_bytes(&group.sub),
        HirKind::Repetition(repeated) => {
            most_bytes(&repeated.sub).saturating_mul(repeated.max.unwrap_or(repeated.min).max(1) as usize)
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().map(most_bytes).fold(0, usize::saturating_add)
        }
    };
    inner.saturating_add(2 * STATE)
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        let compile = || compile(&self.source, usize::MAX).expect("its syntax and size were checked when it was read");
        self.compiled.get_or_init(compile)
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A name or a list of names, in which `*` stands for any text and `?` for one character.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Names(pub OneOrMany<String>);

impl Names {
    pub fn entries(&self) -> &[Located<String>] {
        &self.0.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|entry| Self::fits(entry, name))
    }

    /// Agents call a server's tool `mcp__SERVER__TOOL`, which fits both in full and as `TOOL`.
    pub fn fits(entry: &str, name: &str) -> bool {
        let is_pattern = entry.bytes().any(|byte| matches!(byte, b'*' | b'?'));
        let fits = |name: &str| entry == name || (is_pattern && wildmatch::WildMatch::new(entry).matches(name));
        let fits_bare = |name: &str| name.match_indices("__").any(|(at, mark)| fits(&name[at + mark.len()..]));
        fits(name) || name.strip_prefix("mcp__").is_some_and(fits_bare)
    }

    /// An error for each entry that fits none of the valid names. `what` is their kind, as in `tool`.
    pub fn unknown(&self, what: &str, valid: &[&str]) -> Vec<Error> {
        let strays = self.entries().iter().filter(|entry| !valid.iter().any(|name| Self::fits(entry, name)));
        strays.map(|entry| Error::unknown(what, entry, valid).at(&entry.place)).collect()
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().format(" or ").fmt(f)
    }
}

#[test]
fn a_pattern_is_refused_when_read_exactly_if_it_would_not_compile() {
    let bad = ["(", r"\p{Nope}", "(?<a>x)(?<a>y)", r"(?-u:\xff)", "(?=x)", r"\w{1000}", "((a{1000}){1000}){1000}"];
    for source in bad {
        assert!(Pattern::try_from(source.to_owned()).is_err(), "{source}");
    }
    for source in ["", "第.页", r"(?i)doi\\b", r"\w{20}"] {
        let pattern = Pattern::try_from(source.to_owned()).unwrap();
        assert_eq!(Regex::as_str(&pattern), source);
    }
}

#[test]
fn a_pattern_compiles_within_its_bound() {
    for part in ["a", "文献", ".", r"\w", r"[\u{81}-\u{10fffe}]", "(?i:k)", "(a|bc|)", r"\b", "(x*)+?", "[a-cx-z]"] {
        for times in ["{20}", "{0,20}", "{20,}"] {
            let source = format!("(?:{part}){times}z+");
            let bound = most_bytes(&regex_syntax::parse(&source).unwrap());
            assert!(RegexBuilder::new(&source).size_limit(bound).build().is_ok(), "{source}");
        }
    }
}

#[test]
fn a_word_ends_at_a_chinese_character() {
    let finds = |source: &str, text| Pattern::try_from(source.to_owned()).unwrap().is_match(text);
    for source in [r"\bBX-\d\b", r"\<BX-\d\>", r"(?x) \b{start} BX-\d \b{end} # \b"] {
        assert!(finds(source, "单号是BX-7的") && finds(source, "BX-7"), "{source}");
        assert!(!finds(source, "单号是ABX-7的") && !finds(source, "BX-77"), "{source}");
    }
    assert!(finds(&format!(r"{}\b{}", "(".repeat(249), ")".repeat(249)), "a"));
    // Reasons and the names of checks keep the pattern as it was written.
    assert_eq!(Pattern::try_from(r"(?i)\bdoi\b".to_owned()).unwrap().as_str(), r"(?i)\bdoi\b");
    assert!(finds(r"\b单号\b", "（单号）") && finds(r"\bété\b", "un été"));
}
