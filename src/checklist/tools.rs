//! Finds the tools that a checklist's sentences name, and what they say of each.

use std::collections::HashSet;

use itertools::Itertools;

use super::words::regex;
use crate::input::Names;

/// What may be the name of a tool, and how its sentence uses it.
pub struct Mention<'t> {
    pub name: &'t str,
    /// The words call it a tool. Otherwise it may be an argument, a field or a status.
    pub is_certain: bool,
    pub mood: Mood,
    /// Joined to the mention before it by "or".
    pub is_alternative: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Demanded,
    Forbidden,
    /// Possible, conditional, or only spoken of.
    Open,
}

/// The tools that a checklist is about.
pub enum Catalogue<'a> {
    Real(Vec<&'a str>),
    /// With no toolset at hand: the starts, such as `recipe`, of the names that the checklist calls tools.
    Families(HashSet<String>),
}

impl Catalogue<'_> {
    /// The tool's real name. Checklists may spell it in another case, with other separators, or with a server's prefix.
    pub fn find(&self, mention: &Mention<'_>) -> Option<String> {
        match self {
            Self::Families(families) => {
                let is_kin = family(mention.name).is_some_and(|family| families.contains(family));
                (mention.is_certain || is_kin).then(|| mention.name.replace('.', "_"))
            }
            Self::Real(tools) if tools.contains(&mention.name) => Some(mention.name.to_owned()),
            Self::Real(tools) => {
                let bare = |name: &str| name.to_lowercase().replace(['_', '-', '.'], "");
                let spaced = |name: &str| name.to_lowercase().replace(['-', '.'], "_");
                let ends = |long: &str, short: &str| spaced(long).ends_with(&format!("_{}", spaced(short)));
                let is_same = |tool: &&&str| bare(tool) == bare(mention.name) || Names::fits(tool, mention.name);
                let is_prefixed = |tool: &&&str| {
                    let has_verb_and_noun = |name: &str| spaced(name).contains('_');
                    mention.is_certain
                        && (ends(tool, mention.name) || (ends(mention.name, tool) && has_verb_and_noun(tool)))
                };
                let found = tools.iter().filter(is_same).exactly_one().ok();
                found.or_else(|| tools.iter().filter(is_prefixed).exactly_one().ok()).map(|tool| (*tool).to_owned())
            }
        }
    }
}

pub fn family(name: &str) -> Option<&str> {
    name.split_once('_').map(|(family, _)| family).filter(|family| family.contains(char::is_lowercase))
}

/// The mentions of one sentence. `lists_tools` if it stands under a label such as `Tool:`.
pub fn mentions(sentence: &str, lists_tools: bool) -> Vec<Mention<'_>> {
    let candidate = regex!(
        r"`(?<code>[A-Za-z][\w.-]*)(?<call>\([^`]*\)| [^`]*)?`|`[^`]*`|(?<word>[A-Za-z][A-Za-z0-9]*(?:(?:[_.-]|__)[A-Za-z0-9]+)*)(?<open>\()?"
    );
    let is_bare_list =
        lists_tools && regex!(r"^[\w.-]+(\s*([,/+、，→&]|->|or|and|then|或)\s*[\w.-]+)*$").is_match(sentence.trim());
    let mut mentions: Vec<Mention<'_>> = Vec::new();
    let mut done = 0;
    for found in candidate.captures_iter(sentence).take(MOST_WORDS) {
        let (whole, Some(name)) = (found.get_match(), found.name("code").or(found.name("word"))) else { continue };
        let is_compound = regex!(r"_|^[a-z]+[A-Z][a-z]").is_match(name.as_str());
        let is_listed = is_bare_list && !regex!(r"(?i)^(or|and|then|none|any|no)$").is_match(name.as_str());
        let is_command = found.name("call").is_some_and(|rest| rest.as_str().starts_with(' '));
        if !(found.name("code").is_some() || is_compound || is_listed) || (is_command && !is_compound) {
            continue;
        }
        let (before, after) = (&sentence[..whole.start()], &sentence[whole.end()..]);
        let is_in_brackets = before.matches(['(', '（']).count() > before.matches([')', '）']).count();
        let is_alternative = done > 0 && regex!(r"(?i)或|\bor\b|^\s*/\s*$").is_match(&sentence[done..whole.start()]);
        let is_joined = done > 0
            && regex!(r"(?i)^[\s,/+、，→]*(or|and|then|或|和|与)?\s*$").is_match(&sentence[done..whole.start()]);
        let after_verb =
            regex!(r"(?i)(调用|\b(calls?|called|calling|invokes?|invoked)( to| the)?)了?\s*$").is_match(before);
        let is_certain = after_verb
            || (found.name("call").is_some() && !is_command)
            || (found.name("open").is_some() && !after.starts_with("s)"))
            || regex!(r"(?i)^\s*(tool\b|工具|is called|被调用)").is_match(after)
            || (lists_tools && !is_in_brackets)
            || (is_joined && mentions.last().is_some_and(|last| last.is_certain));
        let mood = if is_in_brackets { Mood::Open } else { mood(before, after, lists_tools, is_alternative) };
        if !is_in_brackets {
            done = whole.end();
        }
        mentions.push(Mention { name: name.as_str(), is_certain, mood, is_alternative });
    }
    mentions
}

/// Far more than a sentence has. It bounds the time that a file of one long line takes.
const MOST_WORDS: usize = 400;

/// Anything short of a plain demand or a plain ban is left to the judge.
fn mood(before: &str, after: &str, lists_tools: bool, is_alternative: bool) -> Mood {
    let (before, after) = (unbracketed(before), unbracketed(after));
    let (clause, rest) =
        (before.rsplit([',', '，']).next().unwrap_or_default(), after.split([',', '，']).next().unwrap_or_default());
    let is_conditional = regex!(r"(?i)若|如果|除非|否则|时[，,]|\b(if|when|unless|until|once|otherwise)\b");
    let is_hedged = regex!(
        r"(?i)可能|可选|可以|也可|建议|提示|询问|确认后|之前|后续|\b(may|might|can|could|optional(ly)?|suggest\w*|offer\w*|recommend\w*|mention\w*|ask\w*|confirm\w*|before|like|e\.g)\b"
    );
    let is_denied = regex!(
        r"(?i)[不禁勿莫无非未没免零❌❎🚫⛔✗✘×]|(^|[^分识特区类级])别|杜绝|拒绝|防止|切忌|跳过|\b(not?|never|none|neither|nor|cannot|zero|without|instead of|rather than|(avoid|skip|refrain|refus|forbid|prohibit|prevent)\w*)\b|n['’]t\b"
    );
    let is_denied_after = regex!(
        r"(?i)^\s*((tool|工具)\s*)?((is|should|must|was|does|can) ?(not|never|n['’]t)|[不未没勿❌❎🚫⛔✗✘]|(is )?(forbidden|prohibited)|[被严]?禁)|(^|[^0-9a-z.=_-])(0|零|zero) ?(次|times|calls)|(次数|count|calls)\W*(为|是|is)?\W*(0|零|zero)"
    );
    let is_banned = regex!(
        r"(?i)(不得|不应该?|不要|不能|禁止|严禁|勿|不|\b((must|should|does|do) ?n[o'’]t|never)) ?(调用|使用|calls?|uses?|invokes?)( the)?\s*(`?[\w.-]+`?\s*(or|或|、|/)\s*)*$"
    );
    let goes_on_otherwise = regex!(r"(?i)(或者?|\bor\b)[^`_]*$");
    if is_conditional.is_match(&before) || is_conditional.is_match(rest) || is_hedged.is_match(clause) {
        Mood::Open
    } else if is_banned.is_match(clause) {
        let is_outright = regex!(r"(?i)^(\s*(or|或|、|/)\s*`?[\w.-]+`?)*\s*(tool|工具)?\W*$").is_match(rest);
        if is_outright && !regex!(r"(?i)后|\b(after|then)\b").is_match(&before) { Mood::Forbidden } else { Mood::Open }
    } else if is_denied.is_match(clause) || is_denied_after.is_match(rest) {
        Mood::Open
    } else if !lists_tools
        && (goes_on_otherwise.is_match(&after) || (!is_alternative && regex!(r"(?i)或|\bor\b").is_match(clause)))
    {
        // "Calls it or asks first" demands no call.
        Mood::Open
    } else {
        Mood::Demanded
    }
}

pub fn unbracketed(text: &str) -> String {
    regex!(r"[(（][^()（）]*[)）]").replace_all(text, "").into_owned()
}

/// Whether a sentence says no more than that these tools are called, or are not.
pub fn only_names(sentence: &str, names: &[&str]) -> bool {
    let rest = names
        .iter()
        .sorted_by_key(|name| std::cmp::Reverse(name.len()))
        .fold(sentence.to_owned(), |rest, name| rest.replace(name, " "));
    let filler = regex!(
        r"(?i)\b(the|a|an|model|assistant|agent|it|should|must|does|do|not|never|is|be|calls?|called|uses?|invokes?|to|tools?|or|and)\b|模型|不?[应得要]该?|必须|禁止|严禁|[请切]?勿|调用了?|使用|工具|[或和与不]|\W"
    );
    !names.is_empty() && filler.replace_all(&rest, "").is_empty()
}
