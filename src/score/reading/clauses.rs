//! Where a clause ends. All text here is folded.

use std::sync::LazyLock;

use regex::Regex;

use super::phrases::built_in;

/// How finely a sentence is cut, which depends on what is looked for in it.
#[derive(Clone, Copy)]
pub enum Cut {
    /// Only where a full stop could stand.
    Halves,
    /// At punctuation, and before a word that turns the sentence. A rubric's pattern has the rest to itself.
    Thoughts,
    /// Also at brackets and before a second deed, since each may have an outcome of its own. `Tag: added` stays whole.
    Deeds,
    /// Between things that may each have a source of their own. `Page 4: …` stays whole.
    Citations,
    Cells,
    /// Between the things that a sentence enumerates.
    Points,
    /// Wherever a "don't" stops applying. These marks end sentences too, so they cut a whole message.
    Wishes,
}

impl Cut {
    pub fn breaks(self) -> &'static Regex {
        const TURNS: &str = r"[;|。—]|,[^0-9]|,$| (?:but|so) |不过|但|所以|因此";
        const JOINTS: &str = "[()~]| - | (?:though|although|while|except|because|after|despite|and) |只是|并且?|因为";
        static HALVES: LazyLock<Regex> = LazyLock::new(|| built_in(";"));
        static THOUGHTS: LazyLock<Regex> = LazyLock::new(|| built_in(&format!("{TURNS}|[,:]")));
        static DEEDS: LazyLock<Regex> = LazyLock::new(|| built_in(&format!("{TURNS}|{JOINTS}")));
        static CITATIONS: LazyLock<Regex> = LazyLock::new(|| built_in(r"[;。]|,[^0-9]|,$| (?:while|whereas|but) "));
        static CELLS: LazyLock<Regex> = LazyLock::new(|| built_in(r"\|"));
        static POINTS: LazyLock<Regex> = LazyLock::new(|| built_in("[,;:、。]"));
        static WISHES: LazyLock<Regex> = LazyLock::new(|| built_in(r"[,;。!?\n—]|\. | (?:but|and) |直接"));
        match self {
            Self::Halves => &HALVES,
            Self::Thoughts => &THOUGHTS,
            Self::Deeds => &DEEDS,
            Self::Citations => &CITATIONS,
            Self::Cells => &CELLS,
            Self::Points => &POINTS,
            Self::Wishes => &WISHES,
        }
    }

    /// The clauses of a text, whatever is quoted in it, without the marks between them.
    pub fn split(self, text: &str) -> impl Iterator<Item = &str> {
        self.breaks().split(text).filter(|clause| !clause.trim().is_empty())
    }
}
