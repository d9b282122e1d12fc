//! Settles, once a node has been read, what belongs to which prompt. What follows a prompt is about that prompt, and
//! what comes before the first is about all of the node's.

use std::collections::HashSet;

use itertools::Itertools;

use super::checks;
use super::entry::{Entry, Form, Name, Remark, Session};
use super::labels::{self, Role};
use super::node::{Kind, Node};
use super::scope::Scope;
use super::words::{self, regex, title};

#[derive(Default)]
pub struct Found {
    pub entries: Vec<Entry>,
    /// What the node says, if it has no entry to say it of.
    pub remarks: Vec<Remark>,
}

impl Scope {
    /// `section` is the number of the node's heading. `is_whole` if the node is the whole checklist.
    pub fn finish(mut self, node: &Node, section: usize, is_whole: bool) -> Found {
        self.demote_weaker_prompts();
        let is_turn = |index: &usize| self.entries[*index].prompt.as_ref().is_some_and(|prompt| !prompt.is_option);
        let is_session =
            (self.has_turns || self.name.is_some()) && self.own.iter().filter(|it| is_turn(it)).count() > 1;
        self.share_remarks(node, is_session, is_whole);

        let is_group = !is_whole && matches!(node.kind, Kind::Section { .. });
        let demands = |text: &str| is_group && words::demands_one_session(text);
        let one_session =
            demands(&node.title) || (self.name.is_none() && self.leading.iter().any(|it| demands(&it.whole())));
        let own: HashSet<usize> = self.own.iter().copied().collect();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let inherits = own.contains(&index) || matches!(self.name, Some(Name::Stated(_)));
            entry.name = entry.name.take().or_else(|| self.name.clone().filter(|_| inherits));
            if entry.title.is_empty() {
                entry.title.clone_from(&self.title);
            }
            entry.headings.extend((is_group || node.kind == Kind::Row).then(|| node.title.clone()));
            if own.contains(&index) && entry.section == 0 {
                entry.section = section;
            }
            let is_vouched_for = entry.has_demands() || (self.name.is_some() && inherits);
            let Some(prompt) = &mut entry.prompt else { continue };
            prompt.is_certain |= is_vouched_for;
            if one_session {
                entry.session = Some(Session::Section(section));
            } else if is_session && own.contains(&index) && !prompt.is_option {
                entry.session = Some(Session::Turns(node.line));
            }
        }
        let has_prompt = self.entries.iter().any(|entry| entry.prompt.is_some());
        let is_manual = self.name.is_some() && !has_prompt && (self.entries.is_empty() || !self.leading.is_empty());
        if is_manual {
            let (name, title, remarks) = (self.name, self.title, std::mem::take(&mut self.leading));
            self.entries.insert(0, Entry { name, title, remarks, section, line: node.line, ..Entry::default() });
        }
        Found { remarks: if self.own.is_empty() { self.leading } else { Vec::new() }, entries: self.entries }
    }

    /// Beside a better sign of a prompt, a block quote is a comment, and an item in bold is a title.
    fn demote_weaker_prompts(&mut self) {
        let has_better =
            self.entries.iter().any(|entry| entry.has_form(&[Form::Labelled, Form::Quotation, Form::Fence]));
        let is_weak = |entry: &Entry| entry.has_form(&[Form::BlockQuote, Form::Styled]) && !entry.has_demands();
        let weak: HashSet<usize> =
            self.own.iter().copied().filter(|&it| has_better && is_weak(&self.entries[it])).collect();
        if weak.is_empty() {
            return;
        }
        let mut kept = Vec::new();
        let mut places = Vec::new();
        for (index, entry) in std::mem::take(&mut self.entries).into_iter().enumerate() {
            places.push((!weak.contains(&index)).then_some(kept.len()));
            match &entry.prompt {
                Some(prompt) if weak.contains(&index) && prompt.form == Form::Styled && self.title.is_empty() => {
                    self.title = title(&prompt.text);
                }
                Some(prompt) if weak.contains(&index) => self.leading.push(Remark::note(&prompt.text, entry.line)),
                _ => kept.push(entry),
            }
        }
        self.entries = kept;
        self.own = self.own.iter().filter_map(|&index| places[index]).collect();
        for (about, remark) in std::mem::take(&mut self.trailing) {
            match about.iter().filter_map(|&index| places[index]).collect_vec() {
                about if about.is_empty() => self.leading.push(remark),
                about => self.trailing.push((about, remark)),
            }
        }
    }

    /// Of a conversation's turns, only the last has to meet what is expected of them all.
    fn share_remarks(&mut self, node: &Node, is_session: bool, is_whole: bool) {
        let has_own: Vec<bool> = self.entries.iter().map(Entry::has_demands).collect();
        for (about, remark) in std::mem::take(&mut self.trailing) {
            let lacking = about.iter().copied().filter(|&index| !has_own[index] && !is_session).collect_vec();
            let is_about_last = lacking.is_empty() && (is_session || about.len() == 1);
            let about = if is_about_last { &about[about.len() - 1..] } else { &lacking };
            // One labelled sentence holds for each of several prompts. Any other text may speak of some of them.
            let holds_for_each = remark.role.is_some() && checks::sentences(&remark.text).len() == 1;
            let remark =
                if about.len() == 1 || holds_for_each { remark } else { Remark { role: Some(Role::Aside), ..remark } };
            about.iter().for_each(|&index| self.entries[index].remarks.push(remark.clone()));
        }
        // A section such as "Expected" speaks of the prompt before it.
        let is_field = labels::role(&node.title).is_some_and(Role::is_demand) && !is_heading_demand(&node.title);
        if (is_whole && self.own.len() != 1) || (is_field && self.own.is_empty()) {
            return;
        }
        let own: HashSet<usize> = self.own.iter().copied().collect();
        let heading = is_heading_demand(&node.title)
            .then(|| Remark { role: Some(Role::Expectation), ..Remark::note(&node.title, node.line) });
        for (index, entry) in self.entries.iter_mut().enumerate().filter(|(_, entry)| entry.prompt.is_some()) {
            let (is_bare, is_own) = (!entry.has_demands(), own.contains(&index));
            let names_tool = entry.remarks.iter().any(|remark| remark.role == Some(Role::Tool));
            let is_due = !is_session || self.own.last() == Some(&index);
            let applies = |remark: &&Remark| match remark.role {
                Some(Role::Tool) => is_due && !names_tool,
                _ if remark.is_demand() => is_due && (is_bare || (is_own && own.len() == 1)),
                _ => self.own.first() == Some(&index) && (self.name.is_some() || own.len() == 1),
            };
            // What is said before a prompt prepares it, even where it has a "should".
            let prepared = |remark: &Remark| Remark { role: remark.role.or(Some(Role::Aside)), ..remark.clone() };
            entry.remarks.splice(
                ..0,
                self.leading.iter().chain(heading.as_ref().filter(|_| is_bare)).filter(applies).map(prepared),
            );
        }
    }
}

/// A heading such as "Should not search" is itself what is expected of the prompts under it.
fn is_heading_demand(heading: &str) -> bool {
    regex!(r"(?i)^(should|must)\b|^(不应|应该?[当调触]|必须|不得)").is_match(heading)
}
