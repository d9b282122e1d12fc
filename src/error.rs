//! What is wrong with a command, a file or the set-up: where, and what to do about it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::{secrets, text};

/// The result of anything that reads the user's files or set-up.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One or more faults in a command, a file or the set-up. Its `Display` says where each is and what to do.
#[derive(Clone, Debug)]
pub struct Error {
    problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
struct Problem {
    message: String,
    place: Option<Place>,
    help: Option<String>,
}

/// A file as the user would name it, with its text where that is at hand.
#[derive(Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// A position in a file. Lines and columns count from 1, and 0 means unknown.
#[derive(Clone, Default)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// A line of a file that is too large to keep.
    pub fn line_of(name: impl fmt::Display, line: usize) -> Self {
        Self { file: Arc::new(SourceFile { name: name.to_string(), text: String::new() }), line, column: 0 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file.name)?;
        [self.line, self.column].iter().take_while(|&&n| n > 0).try_for_each(|n| write!(f, ":{n}"))
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { problems: vec![Problem { message: message.into(), place: None, help: None }] }
    }

    /// `action` completes "cannot …", as in `read` or `write to`.
    pub(crate) fn io(action: &str, path: &Path, cause: &std::io::Error) -> Self {
        let error = Self::new(format!("cannot {action} {}: {cause}", path.display()));
        match cause.kind() {
            std::io::ErrorKind::NotFound => error.help("check the path"),
            std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded => error.help("free some disk space"),
            _ => error,
        }
    }

    /// A name that is not among the valid ones. `what` is its kind, as in `tool`.
    pub(crate) fn unknown<S: AsRef<str>>(what: &str, typed: &str, valid: impl IntoIterator<Item = S>) -> Self {
        Self::new(format!("unknown {what} `{typed}`")).help(text::suggest(typed, valid))
    }

    /// From serde's words for a mistake, for formats whose errors are only text.
    pub(crate) fn from_serde(message: &str) -> Self {
        let mut names = message.split('`').skip(1).step_by(2);
        match (message.split_once(" `"), names.next()) {
            (Some(("unknown field", _)), Some(typed)) => Self::unknown("key", typed, names),
            (Some(("unknown variant", _)), Some(typed)) => Self::unknown("value", typed, names),
            _ => Self::new(message),
        }
    }

    /// Places the problems that have no place yet.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        for problem in self.problems.iter_mut().filter(|_| !place.file.name.is_empty()) {
            problem.place.get_or_insert_with(|| place.clone());
        }
        self
    }

    /// For a mistake of syntax: names a character in or just before its line that looks right and is not.
    pub(crate) fn or_lookalike(self) -> Self {
        let Some(place) = self.problems.first().and_then(|problem| problem.place.as_ref()) else { return self };
        let lines = place.file.text.lines().take(place.line).skip(place.line.saturating_sub(2));
        // Only what stands where the punctuation after a key belongs: in a value these are ordinary text.
        let after_keys = lines.filter_map(|line| {
            line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || " -_:=".contains(c)).chars().next()
        });
        match after_keys.into_iter().find(|c| matches!(c, '\u{a0}' | '\u{3000}' | '：' | '＝' | '`')) {
            Some('`') => self.help("remove the Markdown fence around the text"),
            Some('：' | '＝') => {
                self.help("a key is followed by full-width punctuation: type it as ASCII, with a space after it")
            }
            Some(_) => self.help("there is a no-break or full-width space here: replace it with a plain one"),
            None => self,
        }
    }

    /// Says which part of a larger value is meant, where no place can.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.problems.iter_mut().for_each(|problem| problem.message = format!("in {part}: {}", problem.message));
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        if let Some(problem) = self.problems.last_mut() {
            problem.help = Some(help.into());
        }
        self
    }

    /// Fails with all of the errors at once, so that the user can mend them in one go.
    pub(crate) fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let problems: Vec<Problem> = errors.into_iter().flat_map(|error| error.problems).collect();
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }

    /// The first problem on one line, for a table cell or a trace.
    pub(crate) fn summary(&self) -> String {
        let Some(problem) = self.problems.first() else { return String::new() };
        let place = problem.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        let help = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{place}{}{help}", problem.message)
    }
}

impl Problem {
    fn render(&self) -> String {
        let message = text::printable(&secrets::hidden(&self.message)).into_owned();
        let mut group = annotate_snippets::Group::with_title(Level::ERROR.primary_title(message));
        if let Some(place) = &self.place {
            let name = place.file.name.as_str();
            group = match place.line.checked_sub(1).and_then(|index| place.file.text.lines().nth(index)) {
                Some(line) => {
                    let line = secrets::hidden(line);
                    let start =
                        line.char_indices().nth(place.column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
                    let snippet = Snippet::source(line).path(name).line_start(place.line);
                    group.element(snippet.annotation(AnnotationKind::Primary.span(start..start)))
                }
                None => group.element(Origin::path(place.to_string())),
            };
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(text::printable(help)));
        }
        Renderer::plain().render(&[group])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;
        let shown: Vec<String> = self.problems.iter().take(SHOWN).map(Problem::render).collect();
        f.write_str(&shown.join("\n\n"))?;
        match self.problems.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n\nand {}", text::counted(more, "more error")),
        }
    }
}

impl std::error::Error for Error {}
