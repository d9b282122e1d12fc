//! How a value breaks a JSON Schema, in each language. The English is the validator's own.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;

use crate::text::Message;

pub fn worded(error: &ValidationError<'_>) -> Message {
    let (seen, mut values) = (error.instance(), Vec::new());
    let english = match error.kind() {
        Kind::Constant { expected_value } => format!("{seen} is not {expected_value}"),
        _ => error.to_string(),
    };
    let chinese = match error.kind() {
        Kind::Constant { expected_value } => format!("{seen} 应为 {expected_value}"),
        Kind::Enum { options } => format!("{seen} 应为 {options} 之一"),
        Kind::Required { property } => format!("缺少 {property}"),
        Kind::Pattern { pattern } => {
            values.push(("pattern", pattern.into()));
            format!("{seen} 不匹配 \"{pattern}\"")
        }
        Kind::Type { .. } => format!("{seen} 的类型不对"),
        Kind::Minimum { limit } => format!("{seen} 不应小于 {limit}"),
        Kind::Maximum { limit } => format!("{seen} 不应大于 {limit}"),
        Kind::MinLength { limit } => format!("{seen} 不足 {limit} 个字符"),
        Kind::MaxLength { limit } => format!("{seen} 超过 {limit} 个字符"),
        Kind::MinItems { limit } => format!("{seen} 不足 {limit} 项"),
        Kind::MaxItems { limit } => format!("{seen} 超过 {limit} 项"),
        Kind::Contains => format!("{seen} 里缺少应有的一项"),
        Kind::AdditionalProperties { unexpected } => format!("不应有 {}", unexpected.join("、")),
        Kind::Not { .. } | Kind::FalseSchema => format!("不应是 {seen}"),
        other => format!("{seen} 不满足 {}", other.keyword()),
    };
    match error.instance_path().as_str().trim_start_matches('/').replace('/', ".") {
        path if path.is_empty() => Message::worded("violation", values, english, chinese),
        path => Message::worded("violation", values, format!("{path}: {english}"), format!("{path}：{chinese}")),
    }
}
