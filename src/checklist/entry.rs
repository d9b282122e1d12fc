//! What may become a case, with all that the checklist says of it.

use super::labels::Role;
use super::passage::joined;

#[derive(Clone, Default)]
pub struct Entry {
    pub name: Option<Name>,
    pub title: String,
    /// None where only a person can check it.
    pub prompt: Option<Prompt>,
    pub remarks: Vec<Remark>,
    /// The headings above it, innermost first.
    pub headings: Vec<String>,
    pub session: Option<Session>,
    /// The number of its heading.
    pub section: usize,
    pub line: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Name {
    /// An id such as `G1`.
    Stated(String),
    /// Made of an opening such as "Test 1".
    Counted(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Session {
    /// The turns of the case on this line.
    Turns(usize),
    /// The cases under the heading of this number.
    Section(usize),
}

#[derive(Clone)]
pub struct Prompt {
    pub text: String,
    pub form: Form,
    /// The form alone makes it a prompt, or else its place or what is said of it does.
    pub is_certain: bool,
    /// The checklist makes it a turn of a conversation.
    pub is_turn: bool,
    /// It is one of several ways to ask, and so no turn.
    pub is_option: bool,
}

/// How a prompt is set apart from the text around it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Labelled,
    Quotation,
    Fence,
    BlockQuote,
    /// A list item in bold, italics or backticks.
    Styled,
}

#[derive(Clone)]
pub struct Remark {
    /// None without a label that we know.
    pub role: Option<Role>,
    pub label: String,
    pub text: String,
    pub line: usize,
}

impl Name {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Stated(id) | Self::Counted(id) => id,
        }
    }
}

impl Entry {
    pub fn has_demands(&self) -> bool {
        self.remarks.iter().any(Remark::is_demand)
    }

    pub fn has_form(&self, forms: &[Form]) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| forms.contains(&prompt.form))
    }
}

impl Remark {
    pub fn note(text: &str, line: usize) -> Self {
        Self { role: Some(Role::Aside), label: String::new(), text: text.to_owned(), line }
    }

    pub fn is_demand(&self) -> bool {
        self.role.is_some_and(Role::is_demand)
    }

    /// On one line, with its label.
    pub fn whole(&self) -> String {
        joined(&self.label, &self.text.replace('\n', " "))
    }
}
