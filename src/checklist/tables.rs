//! Turns a table into what its author could also have written as a list.

use itertools::Itertools;

use super::labels::{self, Role};
use super::node::{Kind, Node, Part};
use super::passage::{Passage, with_colon};
use super::words::{self, regex};

pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
}

/// `rows` begin with the head.
pub fn parts(rows: &[TableRow]) -> Vec<Part> {
    let Some((head, body)) = rows.split_first() else { return Vec::new() };
    let roles = head.cells.iter().map(|title| labels::role(title)).collect_vec();
    let has_prompt_row = rows.iter().any(|row| labels::role(row.cell(0)).is_some_and(Role::is_prompt));
    if roles.len() == 2
        && roles[1].is_none()
        && has_prompt_row
        && body.iter().any(|row| labels::role(row.cell(0)).is_some())
    {
        let field =
            |row: &TableRow| Passage::under(&with_colon(row.cell(0)), labels::role(row.cell(0)), row.cell(1), row.line);
        return rows.iter().map(field).map(Part::Passage).collect();
    }
    match prompt_column(head, body, &roles) {
        Some(column) => body.iter().map(|row| case(head, row, &roles, column)).map(Part::Node).collect(),
        None => body.iter().map(item).map(Part::Node).collect(),
    }
}

impl TableRow {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// By its title or, failing that, by the quotations in it. "Input" gives way to "Prompt".
fn prompt_column(head: &TableRow, body: &[TableRow], roles: &[Option<Role>]) -> Option<usize> {
    let titled = roles.iter().positions(|role| role.is_some_and(Role::is_prompt));
    let is_quoted = |column: &usize| {
        let quotes =
            |row: &&TableRow| words::quotations(row.cell(*column)).0.first().is_some_and(|it| words::is_sentence(it));
        roles[*column].is_none() && body.iter().filter(quotes).count() * 2 > body.len()
    };
    (titled.min_by_key(|&column| !regex!(r"(?i)prompt|提示").is_match(head.cell(column))))
        .or_else(|| (0..roles.len()).find(is_quoted))
}

/// Untitled columns before the prompt name the case, and those after it say what is expected.
fn case(head: &TableRow, row: &TableRow, roles: &[Option<Role>], prompt: usize) -> Node {
    let is_blank =
        |column: &usize| regex!(r"(?i)^(\W*|[^\w`]*(n/a|pass(ed)?|ok|todo|通过|待测)\W*)$").is_match(row.cell(*column));
    let names = (0..prompt).filter(|&column| roles[column].is_none()).map(|column| row.cell(column));
    let mut node = Node::new(Kind::Row, names.collect_vec().join(" ").trim(), row.line);
    let others = (0..roles.len()).filter(|&column| column > prompt || (column < prompt && roles[column].is_some()));
    for column in std::iter::once(prompt).chain(others).filter(|column| !is_blank(column)) {
        let is_purpose = regex!(r"(?i)descr|purpose|categor|type|tag|difficult|描述|目的|类[别型]|难度|场景")
            .is_match(head.cell(column));
        let role = match roles[column] {
            _ if column == prompt => Role::Prompt,
            Some(Role::Prompt | Role::Turn) => Role::Aside,
            None if is_purpose => Role::Aside,
            role => role.unwrap_or(Role::Expectation),
        };
        let passage = Passage::under(&with_colon(head.cell(column)), Some(role), row.cell(column), row.line);
        node.parts.push(Part::Passage(passage));
    }
    node
}

fn item(row: &TableRow) -> Node {
    let mut node = Node::new(Kind::Row, "", row.line);
    let text = row.cells.iter().filter(|cell| !cell.is_empty()).join(" | ");
    node.parts.push(Part::Passage(Passage::under("", None, &text, row.line)));
    node
}
