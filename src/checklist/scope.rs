//! Reads the text of one node, in order, as prompts and remarks. A label holds until the next one, or the node's end.

use super::entry::{Entry, Form, Name, Prompt, Remark};
use super::labels::{self, Role};
use super::node::{Block, Kind, Node, Part};
use super::passage::Passage;
use super::words::{self, regex, title};

/// The state of reading one node.
#[derive(Default)]
pub struct Scope {
    pub name: Option<Name>,
    pub title: String,
    pub entries: Vec<Entry>,
    /// The entries that are this node's own prompts, and not the cases of a node in it.
    pub own: Vec<usize>,
    /// Those that the next remark is about.
    latest: Vec<usize>,
    /// A demand has followed them, so the next prompt begins anew.
    is_answered: bool,
    pub leading: Vec<Remark>,
    /// Each remark after a prompt, with the entries that it is about.
    pub trailing: Vec<(Vec<usize>, Remark)>,
    pub field: Option<(Role, String)>,
    /// The label has had none of its text yet.
    pub awaits_text: bool,
    /// The latest prompt announces a list, which is then part of it.
    prompt_goes_on: bool,
    pub has_turns: bool,
}

impl Scope {
    /// `field` is the label that the node stands under.
    pub fn under(field: Option<(Role, String)>) -> Self {
        Self { awaits_text: field.is_some(), field, ..Self::default() }
    }

    pub fn passage(&mut self, passage: &Passage, opens_item: bool) {
        let Passage { label, body, line, .. } = passage;
        let awaited = std::mem::take(&mut self.awaits_text).then(|| self.field.clone()).flatten();
        self.prompt_goes_on = false;
        if let Some(role) = passage.role {
            (self.field, self.awaits_text) = (Some((role, label.clone())), body.is_empty());
            return self.text(role, label, body, *line);
        }
        let (quoted, rest) = words::quotations(words::undecorated(body));
        let is_quotation =
            quoted.first().is_some_and(|first| words::is_sentence(first)) && !rest.starts_with([':', '：']);
        // `title: "Two words"` is an argument of a call.
        let is_quotation = is_quotation && !label.starts_with(|c: char| c.is_ascii_lowercase());
        match awaited {
            Some((role, _)) if role.is_prompt() && is_quotation => self.text(role, "", words::undecorated(body), *line),
            Some((role, label)) => {
                self.text(role, &label, &passage.text(), *line);
                self.prompt_goes_on |= role.is_prompt() && !opens_item;
            }
            _ if is_quotation => {
                if opens_item && self.name.is_none() {
                    self.title = title(label.trim_end_matches([':', '：']));
                }
                self.prompts(Form::Quotation, words::undecorated(body), *line);
            }
            _ if opens_item && passage.is_styled && words::is_sentence(&passage.text()) => {
                self.title.clear();
                self.prompts(Form::Styled, &passage.text(), *line);
            }
            _ => {
                self.field = None;
                self.has_turns |= !self.own.is_empty() && labels::leads_on(&passage.text());
                self.remark(Remark { role: None, label: label.clone(), text: body.clone(), line: *line });
            }
        }
    }

    /// Takes text that stands under a label.
    fn text(&mut self, role: Role, label: &str, text: &str, line: usize) {
        if role.is_prompt() && !text.is_empty() && !words::is_code(text) {
            self.prompts(Form::Labelled, text, line);
            self.prompt_goes_on = text.ends_with([':', '：']);
        } else if !text.is_empty() {
            let role = if role.is_prompt() { Role::Aside } else { role };
            self.remark(Remark { role: Some(role), label: label.to_owned(), text: text.to_owned(), line });
        }
    }

    /// Takes a prompt that is written in line, or several, with any words around them.
    fn prompts(&mut self, form: Form, text: &str, line: usize) {
        let (condition, text) = words::condition(text).map_or((None, text), |(when, rest)| (Some(when), rest));
        let (quoted, rest) = match words::quotations(text) {
            (quoted, _) if quoted.is_empty() => (vec![text], ""),
            found => found,
        };
        for said in quoted.iter().filter(|said| !said.is_empty()) {
            self.prompt(&said.replace('`', ""), form, quoted.len() > 1, line);
        }
        self.field = None;
        condition.into_iter().for_each(|condition| self.remark(Remark::note(condition, line)));
        let said = rest.trim_start_matches(['-', '–', '—', '.', '。', ',', '，', ' ']).trim_start_matches("and ");
        if let Some(arrow) = regex!(r"^(→|⇒|=?>)\s*").find(said) {
            self.text(Role::Expectation, "", &said[arrow.end()..], line);
        } else if !said.is_empty() {
            let Passage { role, label, body, .. } = Passage::labelled(said, line);
            self.remark(Remark { role: role.filter(|role| !role.is_prompt()), label, text: body, line });
        }
    }

    fn prompt(&mut self, text: &str, form: Form, is_option: bool, line: usize) {
        let is_turn = self.field.as_ref().is_some_and(|(role, _)| *role == Role::Turn);
        let is_certain = matches!(form, Form::Labelled | Form::Quotation);
        let prompt = Prompt { text: text.to_owned(), form, is_certain, is_turn, is_option };
        self.add(Entry { prompt: Some(prompt), line, ..Entry::default() });
    }

    /// Takes a fence or a block quote. `following` is the rest of its node.
    pub fn block(&mut self, Block { text, line }: &Block, form: Form, following: &[Part]) {
        let awaited = std::mem::take(&mut self.awaits_text);
        self.prompt_goes_on = false;
        // After what is expected comes a sample of the output, unless that has expectations of its own.
        let has_own = matches!(following.first(), Some(Part::Passage(next)) if self.field.as_ref().is_some_and(|(_, label)| *label == next.label));
        let is_aside = form == Form::BlockQuote
            && (text.starts_with("[!") || Passage::labelled(text, 0).role == Some(Role::Aside));
        let is_quotation = matches!(words::quotations(text), (quoted, "") if !quoted.is_empty());
        match self.field.clone() {
            Some((role, label)) if awaited && role.is_demand() && form == Form::BlockQuote => {
                self.text(role, &label, text, *line)
            }
            Some((role, label)) if !role.is_prompt() && (awaited || !(has_own || self.own.is_empty())) => {
                self.remark(Remark { label, ..Remark::note(text, *line) });
            }
            _ if is_aside || words::is_code(text) => self.remark(Remark::note(text, *line)),
            _ if is_quotation => self.prompts(Form::Quotation, text, *line),
            Some((role, _)) if role.is_prompt() => self.prompt(text, Form::Labelled, false, *line),
            _ if form == Form::Fence && words::is_one_a_line(text) => {
                self.field = None;
                (line + 1..).zip(text.lines()).for_each(|(line, said)| self.prompt(said.trim(), form, true, line));
            }
            _ => {
                self.field = None;
                self.prompt(text, form, false, *line);
            }
        }
    }

    /// Takes an item or a row as mere text, if it stands under a label that makes it so.
    pub fn takes_whole(&mut self, item: &Node) -> bool {
        let opening = item.opening();
        let is_bold_id = opening.is_some_and(|it| words::leading_id(&it.bold).is_some());
        let is_new_field =
            opening.is_some_and(|it| it.role.is_some_and(|role| role.is_prompt() && !it.bold.is_empty()));
        let is_case =
            is_bold_id || is_new_field || (item.kind == Kind::Row && opening.is_none_or(|it| it.role.is_some()));
        let is_more = |item: &Passage| item.role.is_none() && !labels::is_demand(&item.text());
        let latest = self.own.last().and_then(|&index| self.entries[index].prompt.as_mut());
        if let Some(prompt) = latest.filter(|_| self.prompt_goes_on && opening.is_some_and(is_more)) {
            prompt.text += &format!("\n- {}", flattened(item).replace('`', ""));
            return true;
        }
        let Some((role, label)) = self.field.clone().filter(|(role, _)| role.is_demand() && !is_case) else {
            return false;
        };
        // Before any prompt, a list of prompts may follow what is expected of all of them.
        if self.own.is_empty() && opening.is_some_and(|it| !words::quotations(&it.text()).0.is_empty()) {
            return false;
        }
        self.awaits_text = false;
        let is_step = matches!(item.kind, Kind::Item { is_ordered: true, .. }) && role != Role::Tool;
        let last = self.trailing.last_mut().map(|(_, last)| last).or(self.leading.last_mut());
        match last.filter(|last| is_step && last.label == label && last.role == Some(role)) {
            Some(steps) => {
                steps.text = format!("{}; {}", steps.text.trim_end_matches(['.', ';', '。', '；']), flattened(item))
            }
            None => {
                let text = flattened(item);
                match opening.and_then(|own| Some((own.role.filter(|role| role.is_demand())?, &own.label))) {
                    Some((role, label)) => self.text(role, label, text.trim_start_matches(label).trim(), item.line),
                    None if opening.is_some_and(|own| own.is_crossed_out()) => {
                        self.text(Role::Failure, &label, &text, item.line);
                    }
                    None => self.text(role, &label, &text, item.line),
                }
            }
        }
        true
    }

    pub fn add(&mut self, entry: Entry) {
        if std::mem::take(&mut self.is_answered) {
            self.latest.clear();
        }
        self.has_turns |= entry.prompt.as_ref().is_some_and(|prompt| prompt.is_turn);
        self.own.push(self.entries.len());
        self.latest.push(self.entries.len());
        self.entries.push(entry);
    }

    pub fn remark(&mut self, remark: Remark) {
        if self.latest.is_empty() {
            return self.leading.push(remark);
        }
        self.is_answered |= remark.is_demand() || labels::is_demand(&remark.whole());
        let about = if self.is_answered { &self.latest[..] } else { &self.latest[self.latest.len() - 1..] };
        self.trailing.push((about.to_vec(), remark));
    }
}

/// All the text of an item, on one line.
fn flattened(node: &Node) -> String {
    let texts = node.parts.iter().filter_map(|part| match part {
        Part::Passage(passage) => Some(passage.text()),
        Part::Node(inner) => Some(flattened(inner)),
        Part::Quote(block) => Some(block.text.clone()),
        Part::Fence(_) | Part::Code { .. } => None,
    });
    let joined = texts.reduce(|before, next| {
        let mark = if before.ends_with([':', '：', ';', '；', '。', '.']) { " " } else { "; " };
        before + mark + &next
    });
    words::undecorated(&joined.unwrap_or_default()).to_owned()
}
