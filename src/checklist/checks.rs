//! Sorts what a checklist expects of a prompt into facts, sentences for the judge, and what only a person can see.

use itertools::Itertools;

use super::entry::{Entry, Remark};
use super::labels::{self, Role};
use super::passage::joined;
use super::tools::{self, Catalogue, Mention, Mood};
use super::words::{self, regex};
use crate::text::is_cjk;

#[derive(Default)]
pub struct Checks {
    /// Each entry has to be called. An entry of several names is a choice.
    pub calls: Vec<Vec<String>>,
    pub never: Vec<String>,
    pub judged: Vec<String>,
    pub manual: Vec<String>,
    /// Names that the checklist calls tools, and the toolset lacks.
    pub unknown_tools: Vec<String>,
    /// All else that the checklist says.
    pub notes: Vec<String>,
}

impl Checks {
    pub fn of(entry: &Entry, prompt: &str, catalogue: &Catalogue<'_>) -> Self {
        let mut checks = Self::default();
        for remark in &entry.remarks {
            match role_of(remark, entry) {
                Some(role) => checks.demand(role, remark, prompt, catalogue),
                None if remark.role.is_none() && is_on_screen(&remark.text, prompt) => {
                    checks.manual.push(remark.whole())
                }
                None => checks.notes.push(remark.whole()),
            }
        }
        if checks.calls.is_empty() && checks.never.is_empty() && checks.unknown_tools.is_empty() {
            checks.calls.extend(tool_of_heading(entry, catalogue).map(|tool| vec![tool]));
        }
        checks.calls = checks.calls.into_iter().unique().collect();
        for list in [&mut checks.never, &mut checks.judged, &mut checks.manual, &mut checks.unknown_tools] {
            *list = list.drain(..).unique().collect();
        }
        checks
    }

    fn demand(&mut self, role: Role, remark: &Remark, prompt: &str, catalogue: &Catalogue<'_>) {
        let text = remark.text.replace('\n', " ");
        let calls_none = regex!(
            r"(?i)^\W*(none|no tools?( calls?)?( (is|are) (called|needed|used))?|无|不(应该?|得)?调用(任何)?工具|(should|must|does) ?n[o'’]t (call|use) any tools?)\W*$"
        );
        if calls_none.is_match(&text) && (role == Role::Tool || regex!("(?i)tool|工具").is_match(&text)) {
            return self.never.push("*".to_owned());
        }
        let (mut judged, mut manual) = (String::new(), String::new());
        for sentence in sentences(&text) {
            let settled = if role == Role::Failure { Vec::new() } else { self.take_tools(sentence, role, catalogue) };
            // After a tool in a list of them, brackets only explain it.
            let said = if role == Role::Tool { tools::unbracketed(sentence) } else { sentence.to_owned() };
            if is_on_screen(sentence, prompt) {
                manual.push_str(sentence);
            } else if !tools::only_names(&said, &settled) {
                judged.push_str(sentence);
            }
        }
        // Under "Red flags", a judge would agree with the very thing that fails the case.
        let label = match (role, text.contains(is_cjk)) {
            (Role::Failure, true) => "没有出现以下任何情况：",
            (Role::Failure, false) => "None of this happens:",
            _ => &remark.label,
        };
        for (list, said) in [(&mut self.judged, judged), (&mut self.manual, manual)] {
            let said = said.trim().trim_end_matches([';', '；']);
            list.extend(said.contains(char::is_alphanumeric).then(|| joined(label, said)));
        }
    }

    /// Gives the names of which nothing is left to judge.
    fn take_tools<'t>(&mut self, sentence: &'t str, role: Role, catalogue: &Catalogue<'_>) -> Vec<&'t str> {
        let mut settled = Vec::new();
        let mut has_choice = false;
        for mention in tools::mentions(sentence, role == Role::Tool).into_iter().filter(|it| it.mood != Mood::Open) {
            let Some(tool) = catalogue.find(&mention) else {
                if mention.is_certain {
                    self.unknown_tools.push(mention.name.to_owned());
                    settled.push(mention.name);
                }
                has_choice &= mention.is_alternative;
                continue;
            };
            match (mention.mood, self.calls.last_mut().filter(|_| has_choice && mention.is_alternative)) {
                (Mood::Forbidden, _) => self.never.push(tool),
                (_, Some(choice)) => choice.push(tool),
                (_, None) => self.calls.push(vec![tool]),
            }
            has_choice = mention.mood == Mood::Demanded;
            settled.push(mention.name);
        }
        settled
    }
}

/// Text without a label is a demand by its words, unless the case has labelled ones.
pub fn role_of(remark: &Remark, entry: &Entry) -> Option<Role> {
    let by_words =
        || !entry.has_demands() && labels::is_demand(&remark.whole()) && !remark.text.starts_with(['(', '（']);
    remark.role.map_or_else(|| by_words().then_some(Role::Expectation), |role| role.is_demand().then_some(role))
}

/// Prompts under a heading that is a tool's name are there to make the model call it.
fn tool_of_heading(entry: &Entry, catalogue: &Catalogue<'_>) -> Option<String> {
    let is_negative =
        regex!(r"(?i)\b(not?|never|negative|without|error|invalid|refus\w*)\b|不|负[面向]|反例|异常|错误|拒绝");
    for heading in entry.headings.iter().take_while(|heading| !is_negative.is_match(heading)) {
        let name = regex!(r"(?i)^(tool|工具)?\s*[\d.]*[a-z]?[:：]\s*|[`()（）]|\s*(tool|工具)$")
            .replace_all(words::unnumbered(heading), " ");
        let is_only_name = regex!(r"^\s*[a-z][a-z0-9]*(_[a-z0-9]+)+\s*$").is_match(&name);
        let named = tools::mentions(if is_only_name { &name } else { heading }, false);
        let found = named
            .into_iter()
            .filter_map(|it| catalogue.find(&Mention { is_certain: is_only_name, ..it }))
            .collect_vec();
        if !found.is_empty() {
            return found.into_iter().exactly_one().ok();
        }
    }
    None
}

/// Each with the mark that ends it. Brackets, quotations and code are not cut.
pub fn sentences(text: &str) -> Vec<&str> {
    let piece = regex!(
        r#"`[^`]*`|[(（][^()（）]*[)）]|"[^"]*"|“[^”]*”|「[^」]*」|(?i:e\.g|i\.e|vs|etc)\. |(?<end>[;；。] *|\. +)"#
    );
    let ends = piece.captures_iter(text).filter_map(|found| Some(found.name("end")?.end()));
    let cuts = std::iter::once(0).chain(ends).chain([text.len()]);
    cuts.tuple_windows().map(|(start, end)| &text[start..end]).filter(|sentence| !sentence.is_empty()).collect()
}

/// Whether it speaks of the host's interface. A word that the prompt has too is what the plugin is about.
fn is_on_screen(sentence: &str, prompt: &str) -> bool {
    let interface = regex!(
        r"(?i)\b(ui|panel|side ?bar|tool ?bar|status bar|icon|button|dialog|pop-?up|modal|toast|tooltip|spinner|widget|badge|menu|(approval|plan|status|tool) card|screen|console|visually)(s|ed)?\b|界面|面板|侧边?栏|状态栏|工具栏|图标|按钮|对话框|弹[出窗]|卡片|审查卡|计划卡|菜单|控制台|客户端[中里]|会话日志"
    );
    let prompt = prompt.to_lowercase();
    interface
        .captures_iter(sentence)
        .any(|found| !prompt.contains(&found.get(1).unwrap_or(found.get_match()).as_str().to_lowercase()))
}
