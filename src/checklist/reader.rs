//! Walks the outline, names the nodes that are cases, and gathers their entries.

use std::collections::HashSet;

use super::entry::{Entry, Form, Name, Remark};
use super::labels::{self, Role};
use super::node::{Kind, Node, Part};
use super::passage::{Passage, with_colon};
use super::scope::Scope;
use super::sharing::Found;
use super::words::{self, title};

#[derive(Default)]
pub struct Reader {
    /// Makes a case of each list item, for a checklist that has nothing better.
    takes_bullets: bool,
    /// What belongs to no case: the heading above it, its kind and its line.
    pub leftovers: Vec<(String, &'static str, usize)>,
    ids: HashSet<String>,
}

/// What a node knows of those around it.
#[derive(Clone, Copy, Default)]
struct Context<'n> {
    heading: &'n str,
    section: usize,
    /// The label that the node stands under.
    field: Option<(Role, &'n str)>,
    /// A node around it is a case, and so takes whatever is said here.
    is_in_case: bool,
}

impl Reader {
    pub fn of_bullets() -> Self {
        Self { takes_bullets: true, ..Self::default() }
    }

    pub fn read(&mut self, root: &Node) -> Vec<Entry> {
        // The title of the whole checklist speaks for no case, whatever it holds.
        let sections =
            root.parts.iter().filter(|it| matches!(it, Part::Node(Node { kind: Kind::Section { level: 1, .. }, .. })));
        let has_title = sections.count() < 3;
        self.node(root, Context::default(), has_title).entries
    }

    fn node<'n>(&mut self, node: &'n Node, outer: Context<'n>, has_title: bool) -> Found {
        let is_whole = matches!(node.kind, Kind::Section { level: 0, .. })
            || (has_title && node.kind == Kind::Section { level: 1, number: 1 });
        let mut context = outer;
        if let Kind::Section { number, .. } = node.kind {
            (context.heading, context.section) = (&node.title, number);
        }
        let mut scope = Scope::under(outer.field.map(|(role, label)| (role, label.to_owned())));
        let opening = if is_whole { None } else { self.name(node, outer, &mut scope) };
        context.is_in_case |= scope.name.is_some();

        let heading = words::unnumbered(&node.title);
        if !is_whole && node.kind != Kind::Row && matches!(words::quotations(heading), (said, "") if !said.is_empty()) {
            scope.title.clear();
            scope.passage(&Passage::under("", None, heading, node.line), false);
        }
        let skipped = usize::from(opening.is_some());
        opening.flatten().into_iter().for_each(|rest| scope.passage(&rest, false));
        for (index, part) in node.parts.iter().enumerate().skip(skipped) {
            match part {
                Part::Passage(passage) => scope.passage(passage, index == 0 && matches!(node.kind, Kind::Item { .. })),
                Part::Fence(block) => scope.block(block, Form::Fence, &node.parts[index + 1..]),
                Part::Quote(block) => scope.block(block, Form::BlockQuote, &node.parts[index + 1..]),
                Part::Code { line } => {
                    scope.awaits_text = false;
                    self.leftovers.push((title(context.heading), "code block", *line));
                }
                Part::Node(inner) => self.inner(inner, context, &mut scope, has_title),
            }
        }
        let mut found = scope.finish(node, context.section, is_whole);
        let is_wanted =
            !matches!(node.kind, Kind::Section { level: 1.., .. }) || outer.is_in_case || outer.field.is_some();
        if is_whole || !is_wanted {
            let left = found.remarks.drain(..);
            self.leftovers.extend(left.map(|remark| (title(context.heading), "passage", remark.line)));
        }
        found
    }

    /// Takes the node's id and title. If these were the opening of an item, gives what is left of that.
    fn name(&mut self, node: &Node, outer: Context<'_>, scope: &mut Scope) -> Option<Option<Passage>> {
        let opening = node.opening().filter(|_| matches!(node.kind, Kind::Item { .. }));
        let whole = opening.map(Passage::text).unwrap_or_default();
        let is_checkbox = matches!(node.kind, Kind::Item { is_checkbox: true, .. }) && !outer.is_in_case;
        let text = match opening {
            Some(opening) if !opening.bold.is_empty() => words::undecorated(&opening.bold),
            Some(_) if is_checkbox => &whole,
            _ => &node.title,
        };
        let stated = |(id, rest): (&str, _)| (Name::Stated(id.to_owned()), rest);
        let variant = words::parent_id(text).filter(|(id, _)| opening.is_none() && self.ids.contains(*id));
        let counted = words::counted_case(text).map(|(id, rest)| (Name::Counted(id), rest));
        let Some((name, rest)) = words::leading_id(text).or(variant).map(stated).or(counted) else {
            let is_only_number = text.chars().all(|c| c.is_ascii_digit());
            scope.title = if is_only_number { String::new() } else { title(words::unnumbered(text)) };
            return None;
        };
        self.ids.insert(name.as_str().to_owned());
        (scope.name, scope.title) = (Some(name), title(rest));
        // Where line breaks were lost, the first paragraph is in the heading.
        let said = if variant.is_some_and(|(_, start)| start == rest) { text } else { rest };
        scope.leading.extend((scope.title != said).then(|| Remark::note(said, node.line)));
        opening.map(|opening| match labels::role(&opening.label) {
            Some(_) => Some(opening.clone()),
            None if opening.bold.is_empty() => None,
            None => opening.after_bold(),
        })
    }

    fn inner(&mut self, inner: &Node, context: Context<'_>, scope: &mut Scope, has_title: bool) {
        let is_section = matches!(inner.kind, Kind::Section { .. });
        if !is_section && scope.takes_whole(inner) {
            return;
        }
        let heading = with_colon(words::unnumbered(&inner.title));
        let field = match labels::role(&heading) {
            _ if !is_section => {
                scope.field.as_ref().map(|(role, label)| (*role, label.as_str())).filter(|(role, _)| role.is_prompt())
            }
            Some(role) if role.is_prompt() || !scope.own.is_empty() => Some((role, heading.as_str())),
            _ => None,
        };
        let is_field = is_section && field.is_some() && words::counted_case(&inner.title).is_none();
        let is_in_case = context.is_in_case || (!scope.own.is_empty() && !is_section);
        let Found { mut entries, mut remarks } = self.node(inner, Context { field, is_in_case, ..context }, has_title);

        let is_task = matches!(inner.kind, Kind::Item { is_checkbox, .. } if is_checkbox || self.takes_bullets);
        if entries.is_empty() && is_task && is_in_case {
            remarks.iter_mut().for_each(|remark| remark.role = remark.role.or(Some(Role::Expectation)));
        } else if is_task && !is_in_case && entries.iter().all(|entry| entry.prompt.is_none() && entry.name.is_none()) {
            let opening = inner.opening().map(|it| if it.bold.is_empty() { it.text() } else { it.bold.clone() });
            let (title, remarks) = (title(&opening.unwrap_or_default()), std::mem::take(&mut remarks));
            entries.insert(0, Entry { title, remarks, section: context.section, line: inner.line, ..Entry::default() });
        } else if is_section && !is_field {
            remarks.iter_mut().for_each(|remark| remark.role = Some(Role::Aside));
        }
        remarks.into_iter().for_each(|remark| scope.remark(remark));
        for mut entry in entries {
            let is_own = entry.name.is_none() && (is_field || matches!(inner.kind, Kind::Item { .. }));
            match entry.prompt.as_mut().filter(|_| is_own) {
                Some(prompt) => {
                    let is_bullet = matches!(inner.kind, Kind::Item { is_ordered: false, .. });
                    prompt.is_option |= is_bullet && !prompt.is_turn;
                    if is_field {
                        entry.title.clear();
                    }
                    scope.add(entry);
                }
                None => scope.entries.push(entry),
            }
        }
        scope.awaits_text = false;
    }
}
