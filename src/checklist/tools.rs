//! Finds the tools that a case's expectations name.

use std::collections::HashSet;

use super::words::{self, regex};

/// Each entry has to be called. An entry of several names is a choice.
pub type Expected = Vec<Vec<String>>;

/// A name in backticks, and how its sentence uses it.
struct Mention<'t> {
    name: &'t str,
    /// The words call it a tool. Otherwise it may be an argument, a field or a status.
    certain: bool,
    /// Neither forbidden nor merely possible.
    demanded: bool,
    /// Joined to the mention before it by "or".
    alternative: bool,
}

/// The starts, such as `recipe_`, of the names that these pieces of Markdown call tools.
pub fn families<'t>(texts: impl Iterator<Item = &'t str>) -> HashSet<&'t str> {
    texts.flat_map(mentions).filter(|mention| mention.certain).filter_map(|mention| family(mention.name)).collect()
}

pub fn expected(text: &str, families: &HashSet<&str>) -> Expected {
    let mut expected = Expected::new();
    for mention in mentions(text) {
        let is_tool = mention.certain || family(mention.name).is_some_and(|family| families.contains(family));
        if is_tool && mention.demanded {
            match expected.last_mut().filter(|_| mention.alternative) {
                Some(choice) => choice.push(mention.name.to_owned()),
                None => expected.push(vec![mention.name.to_owned()]),
            }
        }
    }
    expected
}

fn family(name: &str) -> Option<&str> {
    name.split_once('_').map(|(family, _)| family)
}

fn mentions(text: &str) -> Vec<Mention<'_>> {
    let lists_tools = words::heads_tools(text);
    let mut mentions = Vec::new();
    let (mut clause_start, mut done, mut depth) = (0, 0, 0_usize);
    let mut after_mention = 0;
    for code in regex!(r"`[^`]+`").find_iter(text) {
        for (at, c) in text[done..code.start()].char_indices() {
            match c {
                '(' | '（' => depth += 1,
                ')' | '）' => depth = depth.saturating_sub(1),
                '。' | '；' | ';' | '，' | '.' if depth == 0 => clause_start = done + at,
                _ => {}
            }
        }
        done = code.end();
        let Some(parts) = regex!(r"^`([A-Za-z][\w-]*)(\(.*\))?`$").captures(code.as_str()) else { continue };
        let (Some(name), has_arguments) = (parts.get(1), parts.get(2).is_some()) else { continue };
        let (clause, between) = (&text[clause_start..code.start()], &text[after_mention..code.start()]);
        let after_verb = regex!(r"(?i)(调用|\b(calls?|called|calling|invokes?)( to| the)?)\s*$").is_match(clause);
        let hedged = regex!(
            r"(?i)不得|不应|不要|不能|不会|不再|不调用|禁止|无需|而非|未以|可能|可选|若|如果|\b(not|no|never|without|instead of|rather than|may|might|optionally|if)\b|n't\b"
        );
        mentions.push(Mention {
            name: name.as_str(),
            certain: has_arguments || after_verb || (lists_tools && depth == 0 && clause_start == 0),
            demanded: depth == 0 && !hedged.is_match(clause),
            alternative: after_mention > clause_start && regex!(r"(?i)或|\bor\b|^\s*/\s*$").is_match(between),
        });
        after_mention = code.end();
    }
    mentions
}
