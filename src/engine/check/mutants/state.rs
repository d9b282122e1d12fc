//! Edits of what a turn changed in a stand-in.

use serde_json::{Value, json};

use super::{Mutant, Mutator, context};
use crate::text::overlaid;
use crate::trace::{Change, ChangeKind};

impl<'a> Mutator<'a> {
    pub(super) fn states(self) -> impl Iterator<Item = Mutant> + 'a {
        let own = self.turn.changes.as_deref().unwrap_or_default();
        let lost = (0..own.len()).map(move |at| {
            self.mutant("a write that did not land", |turn| {
                turn.changes.iter_mut().for_each(|changes| drop(changes.remove(at)))
            })
        });
        // Where no tool can write, `state: unchanged` holds whatever the model does.
        let has_writer = context(self.turn).is_none_or(|context| context.tools.iter().any(|tool| !tool.read_only));
        let can_change = self.turn.changes.is_some() && (has_writer || !own.is_empty());
        let objects = can_change.then(|| self.possible_objects()).into_iter().flatten();
        let kinds = [ChangeKind::Created, ChangeKind::Updated, ChangeKind::Deleted];
        lost.chain(objects.flat_map(move |object| {
            kinds.map(|kind| {
                let copies = 0..self.hints.repeats();
                let strays = copies.map(|copy| Change { id: format!("mutant {copy}"), kind, object: object.clone() });
                self.mutant("a write too many", |turn| turn.changes.get_or_insert_default().extend(strays))
            })
        }))
    }

    /// Objects that scripts changed, also with the values that the check describes.
    fn possible_objects(self) -> Vec<Value> {
        let real = || self.stock.changes.iter().map(|change| &change.object);
        // A misspelt type or field fits no real object, and must not be made to.
        let could_be = |object: &Value, described: &Value| {
            let fields = described.as_object().into_iter().flatten();
            fields.into_iter().all(|(name, value)| object.get(name).is_some_and(|own| name != "type" || own == value))
        };
        let described =
            self.hints.objects.iter().filter_map(|described| match real().find(|object| could_be(object, described)) {
                Some(object) => Some(overlaid(object, described)),
                None => self.stock.changes.is_empty().then(|| described.clone()),
            });
        described.chain(real().cloned()).chain([json!({})]).collect()
    }
}
