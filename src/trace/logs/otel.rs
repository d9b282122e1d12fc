//! OpenTelemetry traces that follow the GenAI conventions. Each span of a model's call is one exchange.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::content::{self, blocks, first, unwrapped};
use super::exchange::Exchange;
use super::responses;
use super::transcript::Piece;
use crate::error::{Error, Result};

const INPUT: &str = "gen_ai.input.messages";
const OUTPUT: &str = "gen_ai.output.messages";
const OPERATION: &str = "gen_ai.operation.name";
const CAPTURE: &str = "record `gen_ai.input.messages` and `gen_ai.output.messages`; most instrumentations do with \
                       OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT set, and \
                       OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental";

/// An OTLP export of spans or of events, or one span as an SDK prints it.
pub fn is_export(record: &Value) -> bool {
    let is_span = record["context"]["trace_id"].is_string() || record["traceId"].is_string();
    resources(record).is_array() || (is_span && record.get("attributes").is_some())
}

fn resources(record: &Value) -> &Value {
    first(record, &["resourceSpans", "batches", "resourceLogs"])
}

/// Spans arrive as they end, in batches, so nothing can be told before the last one.
#[derive(Default)]
pub struct Traces(IndexMap<String, Vec<Span>>);

struct Span {
    id: String,
    parent: String,
    /// Nanoseconds, or else a date in RFC 3339. Either sorts by time.
    start: (u128, String),
    failed: bool,
    /// With those of its events.
    attributes: Value,
    line: usize,
}

/// An exchange with the id of its trace, or why a trace cannot be read. Each has the line that it came from.
pub type Read = (usize, Result<(String, Exchange)>);

impl Traces {
    pub fn take(&mut self, record: &Value, line: usize) {
        let scopes = blocks(resources(record))
            .iter()
            .flat_map(|resource| blocks(first(resource, &["scopeSpans", "instrumentationLibrarySpans", "scopeLogs"])));
        let spans = scopes.flat_map(|scope| blocks(first(scope, &["spans", "logRecords"])));
        for span in spans.chain(Some(record).filter(|_| resources(record).is_null())) {
            let trace = content::string(span["context"].get("trace_id").unwrap_or(&span["traceId"]));
            self.0.entry(trace).or_default().push(Span::new(span, line));
        }
    }

    /// In the order in which they began.
    pub fn exchanges(self) -> Vec<Read> {
        let (mut found, mut errors) = (Vec::new(), Vec::new());
        for (trace, spans) in &self.0 {
            match exchanges(spans) {
                Ok(exchanges) => found.extend(exchanges.into_iter().map(|(span, exchange)| (span, trace, exchange))),
                Err(error) => {
                    errors.push((spans.first().map_or(0, |it| it.line), Err(error.within(format!("trace {trace}")))))
                }
            }
        }
        found.sort_by(|(a, ..), (b, ..)| a.start.cmp(&b.start));
        let found = found.into_iter().map(|(span, trace, exchange)| (span.line, Ok((trace.clone(), exchange))));
        found.chain(errors).collect()
    }
}

fn exchanges(spans: &[Span]) -> Result<Vec<(&Span, Exchange)>> {
    let exchanges = innermost(spans).into_iter().map(|span| Ok((span, span.exchange()?)));
    let mut exchanges = exchanges.collect::<Result<Vec<_>>>()?;
    if exchanges.is_empty() {
        return refuse_without_messages(spans).map(|()| exchanges);
    }
    let pieces = exchanges.iter().flat_map(|(_, exchange)| exchange.sent.iter().chain(&exchange.received));
    let calls = pieces.filter_map(Piece::reply).flat_map(|reply| &reply.calls);
    let (ids, tools): (HashSet<&str>, HashSet<&str>) = calls.map(|call| (call.id.as_str(), call.name.as_str())).unzip();
    let mut failed = HashSet::new();
    for span in spans.iter().filter(|span| span.runs_tool()) {
        let (id, tool) =
            (span.attributes["gen_ai.tool.call.id"].as_str(), span.attributes["gen_ai.tool.name"].as_str());
        let is_logged = match id.filter(|_| !ids.contains("")) {
            Some(id) => ids.contains(id),
            None => tool.is_none_or(|tool| tools.iter().any(|called| called.ends_with(tool))),
        };
        // Google's ADK adds a span that only sums up the calls of one reply.
        if !is_logged && tool != Some("(merged tools)") {
            let tool = tool.unwrap_or_default();
            return Err(Error::new(format!("`{tool}` was run, but no message holds the call")).help(CAPTURE));
        }
        failed.extend(id.filter(|_| span.failed));
    }
    for piece in exchanges.iter_mut().flat_map(|(_, exchange)| exchange.sent.iter_mut().chain(&mut exchange.received)) {
        if let Piece::Result(returned) = piece
            && returned.call.as_deref().is_some_and(|call| failed.contains(call))
        {
            returned.result.is_error = Some(true);
        }
    }
    Ok(exchanges)
}

/// The spans that hold messages, but for those that wrap others: an agent's span repeats what its model's spans hold.
fn innermost(spans: &[Span]) -> Vec<&Span> {
    let by_id: HashMap<&str, &Span> = spans.iter().map(|span| (span.id.as_str(), span)).collect();
    let mut wrappers = HashSet::new();
    for span in spans.iter().filter(|span| span.has_messages()) {
        let mut parent = span.parent.as_str();
        // An agent that runs as a tool has a conversation of its own.
        while let Some(outer) = by_id.get(parent).filter(|outer| !outer.runs_tool() && !parent.is_empty()) {
            if !wrappers.insert(parent) {
                break;
            }
            parent = &outer.parent;
        }
    }
    let mut seen = HashSet::new();
    let is_wanted = |span: &&Span| span.has_messages() && !wrappers.contains(span.id.as_str());
    spans.iter().filter(is_wanted).filter(|span| span.id.is_empty() || seen.insert(&span.id)).collect()
}

/// A trace in which no model and no tool took part is no error.
fn refuse_without_messages(spans: &[Span]) -> Result<()> {
    let has = |key: &str| spans.iter().any(|span| span.attributes.get(key).is_some());
    let asks_model = |span: &Span| {
        let names_model = span.attributes.get("gen_ai.request.model").is_some();
        (names_model && span.attributes[OPERATION] != "embeddings") || span.runs_tool()
    };
    let what = if has("openinference.span.kind") {
        "the spans follow OpenInference, whose messages are not read"
    } else if has("gen_ai.user.message") || has("gen_ai.choice") {
        "the messages are events such as `gen_ai.user.message`, an older form that is not read"
    } else if spans.iter().any(asks_model) {
        "no span holds the messages"
    } else {
        return Ok(());
    };
    Err(Error::new(what).help(CAPTURE))
}

impl Span {
    fn new(span: &Value, line: usize) -> Self {
        let mut attributes = Map::new();
        for holder in blocks(&span["events"]).iter().chain([span]) {
            attributes.extend(plain_attributes(&holder["attributes"]));
            attributes.extend(content::first_id(holder, &["eventName", "name"]).map(|name| (name, Value::Null)));
        }
        attributes
            .retain(|key, _| ["gen_ai.", "llm.", "openinference.", "error."].iter().any(|it| key.starts_with(it)));
        let start = content::first_id(span, &["startTimeUnixNano", "timeUnixNano", "start_time"]).unwrap_or_default();
        let status = first(&span["status"], &["code", "status_code"]);
        Self {
            id: content::string(span["context"].get("span_id").unwrap_or(&span["spanId"])),
            parent: content::string(first(span, &["parentSpanId", "parent_id"])),
            start: (start.parse().unwrap_or_default(), start),
            failed: *status == 2 || content::string(status).ends_with("ERROR") || attributes.contains_key("error.type"),
            attributes: Value::Object(attributes),
            line,
        }
    }

    fn runs_tool(&self) -> bool {
        self.attributes[OPERATION] == "execute_tool"
    }

    fn has_messages(&self) -> bool {
        !self.runs_tool() && !first(&self.attributes, &[INPUT, OUTPUT, "gen_ai.prompt.0.role"]).is_null()
    }

    fn exchange(&self) -> Result<Exchange> {
        let list = |key: &str, older: &str| match self.attributes.get(key).map(unwrapped) {
            Some(list) if list.is_array() => Ok(blocks(&list).to_vec()),
            Some(_) => Err(Error::new(format!("`{key}` is not a list in JSON"))
                .help("it may have been cut: raise OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT")),
            None => Ok(numbered(&self.attributes, older)),
        };
        let mut output = list(OUTPUT, "gen_ai.completion")?;
        for message in output.iter_mut().filter_map(Value::as_object_mut) {
            message.entry("role").or_insert_with(|| json!("assistant"));
        }
        let sent = responses::all_pieces(&list(INPUT, "gen_ai.prompt")?)?;
        let mut exchange = Exchange::new(sent, responses::all_pieces(&output)?);
        let instructions = self.attributes.get("gen_ai.system_instructions");
        exchange.system.extend(instructions.map(|parts| content::text(&unwrapped(parts), "\n\n")));
        exchange.tools =
            content::tools(&list("gen_ai.tool.definitions", "llm.request.functions").unwrap_or_default().into());
        exchange.model = content::first_id(&self.attributes, &["gen_ai.request.model", "gen_ai.response.model"]);
        exchange.session = content::id(&self.attributes["gen_ai.conversation.id"]);
        Ok(exchange)
    }
}

/// OTLP lists attributes as `{key, value: {stringValue: …}}`.
fn plain_attributes(attributes: &Value) -> Map<String, Value> {
    fn plain(value: &Value) -> Value {
        match value.as_object().and_then(|typed| typed.iter().next()) {
            Some((kind, list)) if kind == "arrayValue" => blocks(&list["values"]).iter().map(plain).collect(),
            Some((kind, list)) if kind == "kvlistValue" => Value::Object(plain_attributes(&list["values"])),
            Some((kind, Value::String(digits))) if kind == "intValue" => digits.parse::<i64>().ok().into(),
            Some((_, scalar)) => scalar.clone(),
            None => Value::Null,
        }
    }
    let pair = |attribute: &Value| (content::string(&attribute["key"]), plain(&attribute["value"]));
    attributes.as_object().cloned().unwrap_or_else(|| blocks(attributes).iter().map(pair).collect())
}

/// The list that OpenLLMetry spreads over attributes such as `gen_ai.prompt.2.tool_calls.0.name`.
fn numbered(attributes: &Value, prefix: &str) -> Vec<Value> {
    let mut items: std::collections::BTreeMap<usize, Map<String, Value>> = Default::default();
    for (key, value) in attributes.as_object().into_iter().flatten() {
        let place = key.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('.')?.split_once('.'));
        if let Some((Ok(index), field)) = place.map(|(index, field)| (index.parse(), field)) {
            items.entry(index).or_default().insert(field.to_owned(), value.clone());
        }
    }
    let nested = |fields: Map<String, Value>| {
        let mut item = Value::Object(fields);
        let calls = numbered(&item, "tool_calls");
        if !calls.is_empty() {
            item["tool_calls"] = calls.into();
        }
        // A list of content blocks is kept as its JSON.
        let parts = unwrapped(&item["content"]).into_owned();
        if item["role"] != "tool" && parts.is_array() && blocks(&parts).iter().all(|it| it["type"].is_string()) {
            item["content"] = parts;
        }
        item
    };
    items.into_values().map(nested).collect()
}
