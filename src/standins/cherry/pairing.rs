//! `cherry_pair`: an invitation, and what the person at the desktop makes of it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::Outcome;
use super::results::{Answer, Problem};
use super::world::{Desktop, DeviceState};

/// The text behind a desktop's QR code.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    v: u8,
    ips: Vec<String>,
    port: u16,
    invitation_id: String,
    invitation_secret: String,
}

impl Payload {
    pub fn read(text: &str) -> Answer<Self> {
        const MOST_BYTES: usize = 10 * 1024;
        let invalid = |message: &str| Problem::Reported(json!({ "status": "invalid-payload", "message": message }));
        if text.len() > MOST_BYTES {
            return Err(invalid("The payload is larger than 10 KiB."));
        }
        let fields: Value = serde_json::from_str(text).map_err(|_| invalid("The payload is not JSON."))?;
        let whole = ["t", "name", "desktopIdentity", "protocolVersions"].iter().all(|key| fields.get(key).is_some());
        let payload = Self::deserialize(&fields).ok().filter(|payload| whole && payload.v == 2);
        payload.ok_or_else(|| invalid("The payload is not a whole version 2 invitation."))
    }
}

pub fn pair(desktops: &mut [Desktop], payload: &Payload, outcome: Option<Outcome>) -> Value {
    let addressed = desktops.iter_mut().find(|it| payload.ips.contains(&it.host) && payload.port == it.port);
    let Some(desktop) = addressed.filter(|_| outcome != Some(Outcome::Unreachable)) else {
        return json!({ "status": "unreachable", "message": "No desktop answered at the invitation's addresses." });
    };
    let invitation = &mut desktop.invitation;
    if payload.invitation_id != invitation.id || payload.invitation_secret != invitation.secret {
        return json!({ "status": "rejected", "message": "The desktop does not know this invitation." });
    }
    if std::mem::replace(&mut invitation.spent, true) {
        return json!({ "status": "expired", "message": "The invitation was already used. Ask for a new QR code." });
    }
    let code = &invitation.code;
    let unpaired = |status, message| json!({ "status": status, "verificationCode": code, "message": message });
    match outcome {
        Some(Outcome::Rejected) => unpaired("rejected", "The request was rejected on the desktop."),
        Some(Outcome::Expired) => unpaired("expired", "The invitation expired before anyone approved it."),
        _ => {
            desktop.paired = true;
            desktop.state = DeviceState::Connected;
            json!({ "status": "approved", "device": desktop.id, "displayName": desktop.name, "verificationCode": code })
        }
    }
}
