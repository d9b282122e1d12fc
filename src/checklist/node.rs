//! A checklist as a tree. Sections, list items and table rows are all nodes, and the text in them is labelled passages,
//! so that every layout is read in the same way.

use super::passage::Passage;

pub struct Node {
    pub kind: Kind,
    /// The heading, or the cells that name a row.
    pub title: String,
    pub line: usize,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `number` counts the headings of the file. The file itself has level and number 0.
    Section {
        level: usize,
        number: usize,
    },
    Item {
        is_ordered: bool,
        is_checkbox: bool,
    },
    Row,
}

pub enum Part {
    Passage(Passage),
    Fence(Block),
    Quote(Block),
    Code { line: usize },
    Node(Node),
}

pub struct Block {
    pub text: String,
    pub line: usize,
}

impl Node {
    pub fn new(kind: Kind, title: &str, line: usize) -> Self {
        Self { kind, title: title.to_owned(), line, parts: Vec::new() }
    }

    pub fn opening(&self) -> Option<&Passage> {
        match self.parts.first()? {
            Part::Passage(passage) => Some(passage),
            _ => None,
        }
    }
}
