//! Texts that a regular expression matches, and values that a schema accepts. Both are best efforts.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Map, Value};

const LONGEST: usize = 4096;
/// Characters that read like an answer, to prefer over the first of a class.
const PLAIN: [char; 8] = ['7', 'q', 'Q', ' ', '云', '8', 'z', '-'];

/// A few texts for the pattern: the shortest first, then longer ones that take other branches.
pub fn matching(pattern: &str) -> Vec<String> {
    let Ok(pattern) = regex_syntax::parse(pattern) else { return Vec::new() };
    let sample = |variety| {
        let mut text = String::new();
        write(&pattern, variety, &mut text);
        text
    };
    (0..3).map(sample).collect()
}

fn write(pattern: &Hir, variety: usize, text: &mut String) {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(class) => text.extend(member(class, variety)),
        HirKind::Repetition(repetition) => {
            let count = repetition.min.saturating_add(2 * variety as u32).min(repetition.max.unwrap_or(u32::MAX));
            for _ in 0..count {
                let before = text.len();
                write(&repetition.sub, variety, text);
                if text.len() == before || text.len() > LONGEST {
                    break;
                }
            }
        }
        HirKind::Capture(group) => write(&group.sub, variety, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write(part, variety, text)),
        HirKind::Alternation(branches) => {
            branches.iter().cycle().skip(variety).take(1).for_each(|branch| write(branch, variety, text));
        }
    }
}

fn member(class: &Class, variety: usize) -> Option<char> {
    let ranges: Vec<_> = match class {
        Class::Unicode(class) => class.iter().map(|range| range.start()..=range.end()).collect(),
        Class::Bytes(class) => class.iter().map(|range| char::from(range.start())..=char::from(range.end())).collect(),
    };
    let mut preferred = PLAIN.into_iter().cycle().skip(variety).take(PLAIN.len());
    preferred.find(|c| ranges.iter().any(|range| range.contains(c))).or_else(|| Some(*ranges.last()?.start()))
}

/// Which properties of an object a sample has.
#[derive(Clone, Copy, PartialEq)]
pub enum Properties {
    Required,
    All,
}

pub fn accepted_by(schema: &Value, properties: Properties) -> Value {
    let first = |key: &str| schema.get(key)?.get(0);
    if let Some(fixed) = schema.get("const").or_else(|| first("enum")).or_else(|| schema.get("default")) {
        return fixed.clone();
    }
    if let Some(branch) =
        ["anyOf", "oneOf", "allOf"].into_iter().find_map(first).filter(|_| schema["properties"].is_null())
    {
        return accepted_by(branch, properties);
    }
    let has = |keys: &[&str]| keys.iter().any(|key| schema.get(key).is_some());
    let least = |key: &str| schema[key].as_u64().map_or(1, |least| least.clamp(1, LONGEST as u64) as usize);
    match schema["type"].as_str().or_else(|| first("type")?.as_str()) {
        _ if has(&["properties", "required"]) => object(schema, properties).into(),
        Some("object") => Map::new().into(),
        kind if kind == Some("array") || has(&["items", "contains", "minItems"]) => {
            let item = accepted_by(schema.get("contains").unwrap_or(&schema["items"]), properties);
            vec![item; least("minItems").min(200)].into()
        }
        kind if matches!(kind, Some("integer" | "number")) || has(&["minimum", "maximum"]) => {
            schema.get("minimum").or_else(|| schema.get("maximum")).cloned().unwrap_or(1.into())
        }
        Some("boolean") => true.into(),
        _ => match schema["pattern"].as_str().and_then(|pattern| matching(pattern).into_iter().next()) {
            Some(text) => text.into(),
            None => "q".repeat(least("minLength")).into(),
        },
    }
}

fn object(schema: &Value, properties: Properties) -> Map<String, Value> {
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let described = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
    let names = required.chain(described.filter(|_| properties == Properties::All));
    names.map(|name| (name.to_owned(), accepted_by(&schema["properties"][name], properties))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn samples_match_their_pattern() {
        for pattern in
            [r"\bSHELF-\d+\b", r"(?i)^(已经?|都)(保存|记下)[^。]{0,5}了$", r"[A-Z0-9]{8}|x*y", r"\p{Han}{2,}\s\w"]
        {
            let regex = regex::Regex::new(pattern).unwrap();
            let samples = matching(pattern);
            assert!(!samples.is_empty() && samples.iter().all(|text| regex.is_match(text)), "{pattern}: {samples:?}");
        }
    }

    #[test]
    fn a_huge_repetition_stays_small() {
        assert!(matching("((a{99999}){99999}|(){4000000000})").iter().all(|text| text.len() < 2 * LONGEST));
    }

    #[test]
    fn samples_fit_their_schema() {
        let schema = json!({ "required": ["a"], "properties": {
            "b": { "pattern": "^k\\d{3}$" }, "c": { "contains": { "enum": [4, 5] }, "minItems": 2 }, "d": { "minimum": 9 },
        } });
        let sample = accepted_by(&schema, Properties::All);
        assert_eq!(sample, json!({ "a": "q", "b": "k777", "c": [4, 4], "d": 9 }));
    }
}
