//! Puts the events of a Messages stream together.

use serde_json::{Map, Value, json};

use super::received::{filled, take};

#[derive(Default)]
pub struct Events {
    message: Map<String, Value>,
    usage: Map<String, Value>,
    blocks: Vec<Map<String, Value>>,
}

impl Events {
    pub fn take(&mut self, mut event: Value) {
        let object = |value: Value| if let Value::Object(fields) = value { fields } else { Map::new() };
        let mut message = match event["type"].as_str() {
            Some("message") => event,
            Some("message_start") => take(&mut event, "message"),
            Some("message_delta") => json!({ "stop_reason": event["delta"]["stop_reason"], "usage": event["usage"] }),
            Some("content_block_start") => return self.blocks.push(object(take(&mut event, "content_block"))),
            Some("content_block_delta") => return self.extend_block(&event),
            _ => return,
        };
        self.usage.extend(object(take(&mut message, "usage")).into_iter().filter(|(_, count)| !count.is_null()));
        self.message.extend(object(message));
    }

    fn extend_block(&mut self, event: &Value) {
        let index = event["index"].as_u64().and_then(|index| usize::try_from(index).ok());
        let Some(block) = index.and_then(|index| self.blocks.get_mut(index)) else { return };
        for (piece, field) in
            [("text", "text"), ("thinking", "thinking"), ("signature", "signature"), ("partial_json", "input")]
        {
            match (block.get_mut(field), filled(&event["delta"][piece])) {
                (_, None) => {}
                (Some(Value::String(text)), Some(more)) => text.push_str(more),
                (_, Some(first)) => drop(block.insert(field.to_owned(), first.into())),
            }
        }
    }

    pub fn finish(mut self) -> Option<Value> {
        filled(self.message.get("stop_reason")?)?;
        if !self.blocks.is_empty() {
            self.message.insert("content".to_owned(), self.blocks.into_iter().collect());
        }
        self.message.insert("usage".to_owned(), self.usage.into());
        Some(self.message.into())
    }
}
