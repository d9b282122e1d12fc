//! `state`: what a turn really changed, in a stand-in or as a probe shows it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::bounds::Bounds;
use crate::input::{Matcher, Never, Schema, Shape, Shorthand};
use crate::score::scene::{Decision, Scene, Scope, TurnCheck};
use crate::score::{Finding, Verdict, reasons};
use crate::text::{Message, excerpt};
use crate::trace::{Change, ChangeKind};

/// `unchanged`, or the changes to count.
#[derive(Clone, Serialize)]
pub struct State(Changes);

#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Changes {
    /// By default, any change.
    change: Option<ChangeKind>,
    /// A subset of the object as it is afterwards, or as it last was if it is deleted.
    object: Option<Shorthand>,
    object_schema: Option<Schema>,
    /// How many such objects. At least 1 by default.
    times: Option<Bounds>,
    /// With `session`, the net changes since the conversation began.
    within: Option<Scope>,
}

impl TurnCheck for State {
    /// A change that was forbidden has landed, though it might have been undone later.
    fn is_final(&self, verdict: Verdict, _: &Scene<'_>) -> bool {
        let times = self.0.times.unwrap_or(Bounds::SOME);
        if verdict == Verdict::Pass { times.max.is_none() } else { times.min == 0 }
    }

    fn decide(&self, scene: &Scene<'_>) -> Decision {
        let Self(wanted) = self;
        let Some(changes) = net_changes(scene, wanted.within.unwrap_or(Scope::Turn)) else {
            return Err(Finding::skipped(reasons::no_state()));
        };
        let matcher = Matcher::new(wanted.object.as_ref(), wanted.object_schema.as_ref(), scene.values);
        let fits = |(kind, change): &&(ChangeKind, &Change)| {
            wanted.change.is_none_or(|wanted| wanted == *kind) && matcher.accepts(&change.object)
        };
        let (count, times) = (changes.iter().filter(fits).count(), wanted.times.unwrap_or(Bounds::SOME));
        if times.contains(count) {
            return Ok(Finding::pass());
        }
        let told = changes.iter().map(|(kind, it)| reasons::change(verb(*kind), excerpt(&it.object.to_string(), 160)));
        let seen = if changes.is_empty() {
            reasons::nothing_changed()
        } else {
            Message::list(told.take(3), reasons::semicolon())
        };
        let reason = match times.max {
            Some(0) if wanted.is_any() => reasons::changed_anyway(seen),
            _ => reasons::other_changes(times, wanted.describe(), count, seen),
        };
        Ok(scene.calls(Scope::Turn).last().iter().fold(Finding::fail(reason), |finding, placed| placed.cite(finding)))
    }
}

impl Changes {
    fn is_any(&self) -> bool {
        self.change.is_none() && self.object.is_none() && self.object_schema.is_none()
    }

    /// As in `created object like {"type":"note"}`.
    fn describe(&self) -> Message {
        let shapes = self.object.iter().map(Shorthand::written).chain(self.object_schema.iter().map(Schema::source));
        let likeness = shapes.map(|shape| reasons::like(excerpt(&shape.to_string(), 120)));
        reasons::objects(self.change.map_or_else(reasons::changed, verb), Message::list(likeness, reasons::and()))
    }
}

fn verb(kind: ChangeKind) -> Message {
    match kind {
        ChangeKind::Created => reasons::created(),
        ChangeKind::Updated => reasons::updated(),
        ChangeKind::Deleted => reasons::deleted(),
    }
}

fn net_changes<'a>(scene: &Scene<'a>, scope: Scope) -> Option<Vec<(ChangeKind, &'a Change)>> {
    let mut net: IndexMap<&str, (ChangeKind, &Change)> = IndexMap::new();
    for (_, turn) in scene.turns(scope) {
        for change in turn.changes.as_ref()? {
            match (net.get(change.id.as_str()).map(|(kind, _)| *kind), change.kind) {
                (Some(ChangeKind::Created), ChangeKind::Deleted) => net.shift_remove(change.id.as_str()),
                (Some(ChangeKind::Created), _) => net.insert(&change.id, (ChangeKind::Created, change)),
                (_, kind) => net.insert(&change.id, (kind, change)),
            };
        }
    }
    Some(net.into_values().collect())
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Shape::<Never, Changes>::read(deserializer)?.value {
            Shape::Map(changes) => Ok(Self(changes)),
            Shape::Scalar { text, .. } if text == "unchanged" => {
                Ok(Self(Changes { times: Some(Bounds { min: 0, max: Some(0) }), ..Changes::default() }))
            }
            Shape::Scalar { text, .. } => Err(de::Error::unknown_variant(&text, &["unchanged"])),
        }
    }
}

schema_any_of!(State, |generator| [{ "const": "unchanged" }, Changes::json_schema(generator)]);
