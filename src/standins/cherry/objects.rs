//! What state checks see of a desktop.

use serde_json::{Value, json};

use super::world::Desktop;
use crate::standins::merged;

impl Desktop {
    /// The desktop's own objects outlast an unpairing, which removes only the `device`.
    pub fn objects(&self) -> Vec<(String, Value)> {
        let mut objects = Vec::new();
        let mut add = |kind: &str, id: &str, fields: Value| {
            objects.push((id.to_owned(), merged([json!({ "type": kind, "device": self.id }), fields])));
        };
        if self.paired {
            add("device", &self.id, json!({ "name": self.name, "state": self.state }));
        }
        for (id, command) in &self.commands {
            let receipt = &command.receipt;
            let fields = json!({ "commandId": id, "method": receipt["method"], "status": receipt["status"] });
            add("command", &format!("{}/{id}", self.id), fields);
        }
        for session in &self.sessions {
            let id = &session.id;
            let fields = json!({ "agent": session.agent, "workspace": session.workspace_id(), "title": session.title });
            add("session", id, fields);
            for message in &session.messages {
                add("message", &message.id, json!({ "session": id, "role": message.role, "text": message.text }));
            }
            for execution in &session.executions {
                add("execution", &execution.id, json!({ "session": id, "status": execution.status }));
            }
            for card in &session.cards {
                add("card", &card.id, json!({ "session": id, "status": card.status, "answers": card.answers }));
            }
        }
        objects
    }
}
