//! The objects in a probe's JSON, and how they change from one look to the next.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::Hash;

use serde_json::{Map, Value, json};

use crate::text;
use crate::trace::{Change, ChangeKind};

const USUAL_IDS: [&str; 9] = ["id", "_id", "uuid", "key", "uri", "path", "name", "slug", "title"];

pub struct Objects {
    id_fields: Vec<String>,
    ignored: Vec<String>,
    /// With the id that the trace knows each by.
    last: Vec<(String, Object)>,
    /// How many objects have borne each id.
    bearers: HashMap<String, usize>,
    /// The paths of the lists and maps that held nothing.
    empty: BTreeSet<String>,
}

struct Object {
    /// The keys that lead to it, or to its list.
    path: String,
    /// What stays when it is updated. Without one, an edit reads as a deletion and a creation.
    name: Option<String>,
    value: Value,
}

impl Objects {
    pub fn new(mut id_fields: Vec<String>, ignored: Vec<String>) -> Self {
        if id_fields.is_empty() {
            id_fields = USUAL_IDS.map(str::to_owned).into();
        }
        Self { id_fields, ignored, last: Vec::new(), bearers: HashMap::new(), empty: BTreeSet::new() }
    }

    /// Takes the state as it is now, and says what has changed. The order of a list does not count.
    pub fn update(&mut self, mut state: Value) -> Vec<Change> {
        self.drop_ignored(&mut state);
        let (mut now, was_empty) = (Vec::new(), std::mem::take(&mut self.empty));
        self.collect(String::new(), state, &mut now);
        let before = std::mem::take(&mut self.last);

        // Equal objects are paired first, since two may share a name.
        let mut pairing = Pairing { earlier: vec![None; now.len()], is_taken: vec![false; before.len()] };
        pairing.extend(&before, &now, |object| Some((&object.path, &object.value)));
        pairing.extend(&before, &now, |object| Some((&object.path, object.name.as_ref()?)));

        let mut changes = Vec::new();
        for (object, earlier) in now.into_iter().zip(pairing.earlier) {
            let (id, kind) = match earlier.map(|index| &before[index]) {
                Some((id, was)) => (id.clone(), (was.value != object.value).then_some(ChangeKind::Updated)),
                None => (self.new_id(&object), Some(ChangeKind::Created)),
            };
            changes.extend(kind.map(|kind| Change { id: id.clone(), kind, object: object.value.clone() }));
            self.last.push((id, object));
        }
        let gone = before.into_iter().zip(pairing.is_taken).filter(|(_, is_taken)| !is_taken);
        changes.extend(gone.map(|((id, was), _)| Change { id, kind: ChangeKind::Deleted, object: was.value }));
        // A table that comes or goes with no rows is a change too. Beside others it would upset their count.
        if changes.is_empty() {
            for path in self.empty.symmetric_difference(&was_empty) {
                let kind = if was_empty.contains(path) { ChangeKind::Deleted } else { ChangeKind::Created };
                changes.push(Change { id: path.clone(), kind, object: json!({ "empty": path.trim_end_matches('/') }) });
            }
        }
        changes
    }

    fn drop_ignored(&self, value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|name, _| !self.ignored.contains(name));
                fields.values_mut().for_each(|field| self.drop_ignored(field));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.drop_ignored(item)),
            _ => {}
        }
    }

    /// Nothing is left out, or `unchanged` could pass on a change: what stands in no list is an object too.
    fn collect(&mut self, path: String, value: Value, found: &mut Vec<Object>) {
        if !path.is_empty() && (value == json!([]) || value == json!({})) {
            self.empty.insert(path.clone());
        }
        match value {
            Value::Array(items) => found.extend(items.into_iter().map(|item| {
                let name = self.id_fields.iter().find_map(|field| item.get(field).filter(|id| !id.is_null()));
                let name = name.map(|name| name.as_str().map_or_else(|| name.to_string(), str::to_owned));
                Object {
                    path: path.clone(),
                    name,
                    value: if item.is_object() { item } else { json!({ "value": item }) },
                }
            })),
            Value::Object(fields) => {
                let mut plain = Map::new();
                for (key, field) in fields {
                    let is_list =
                        field.as_array().is_some_and(|all| all.is_empty() || all.iter().any(Value::is_object));
                    if is_list || field.is_object() {
                        self.collect(format!("{path}{key}/"), field, found);
                    } else {
                        plain.insert(key, field);
                    }
                }
                if !plain.is_empty() {
                    found.push(Object { path, name: Some(".".to_owned()), value: plain.into() });
                }
            }
            scalar => self.collect(path, json!({ "value": scalar }), found),
        }
    }

    fn new_id(&mut self, object: &Object) -> String {
        let name = object.name.clone().unwrap_or_else(|| text::digest(object.value.to_string()));
        let id = format!("{}{name}", object.path);
        match *self.bearers.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => id,
            count => format!("{id}#{count}"),
        }
    }
}

struct Pairing {
    /// For each object of now, its index among those of before.
    earlier: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    /// Pairs the objects that are still single and have the same key.
    fn extend<'a, K: Eq + Hash>(
        &mut self,
        before: &'a [(String, Object)],
        now: &'a [Object],
        key: impl Fn(&'a Object) -> Option<K>,
    ) {
        let mut single: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, (_, object)) in before.iter().enumerate().filter(|(index, _)| !self.is_taken[*index]) {
            if let Some(key) = key(object) {
                single.entry(key).or_default().push_back(index);
            }
        }
        for (earlier, object) in self.earlier.iter_mut().zip(now).filter(|(earlier, _)| earlier.is_none()) {
            *earlier = key(object).and_then(|key| single.get_mut(&key)?.pop_front());
            if let Some(index) = *earlier {
                self.is_taken[index] = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn changes(before: Value, after: Value) -> String {
        let mut objects = Objects::new(Vec::new(), vec!["seen".to_owned()]);
        objects.update(before);
        let kind = |change: &Change| format!("{:?}", change.kind).to_lowercase();
        objects.update(after).iter().map(|change| format!("{} {}", kind(change), change.object)).join(", ")
    }

    #[test]
    fn order_and_ignored_fields_are_no_change() {
        let before = json!({ "seen": 1, "notes": [{ "id": 1, "a": 1, "seen": 1 }, { "b": 2, "c": 3 }] });
        let after = json!({ "notes": [{ "c": 3, "b": 2 }, { "a": 1, "id": 1, "seen": 2 }], "seen": 2 });
        assert_eq!(changes(before, after), "");
    }

    #[test]
    fn an_object_is_known_by_its_name_and_its_list() {
        let edit = changes(json!([{ "name": "a", "n": 1 }]), json!([{ "name": "a", "n": 2 }]));
        assert_eq!(edit, r#"updated {"name":"a","n":2}"#);
        let moved = changes(json!({ "in": [{ "id": 1 }], "out": [] }), json!({ "in": [], "out": [{ "id": 1 }] }));
        assert_eq!(moved, r#"created {"id":1}, deleted {"id":1}"#);
    }

    #[test]
    fn an_empty_list_that_comes_or_goes_is_a_change() {
        let (one, two) = (json!({ "orders": [] }), json!({ "orders": [], "suppliers": [] }));
        assert_eq!(changes(one.clone(), two.clone()), r#"created {"empty":"suppliers"}"#);
        assert_eq!(changes(two.clone(), one.clone()), r#"deleted {"empty":"suppliers"}"#);
        assert_eq!(changes(two.clone(), two), "");
        assert_eq!(changes(one, json!({ "orders": [{ "id": 1 }], "suppliers": [] })), r#"created {"id":1}"#);
    }

    #[test]
    fn a_duplicate_is_a_creation() {
        let (one, other) = (json!({ "name": "a", "n": 1 }), json!({ "name": "a", "n": 2 }));
        assert_eq!(changes(json!([one]), json!([other, one])), format!("created {other}"));
        assert_eq!(changes(json!([one]), json!([one, one])), format!("created {one}"));
    }

    #[test]
    fn what_stands_in_no_list_is_seen_too() {
        assert_eq!(changes(json!({ "dark": false }), json!({ "dark": true })), r#"updated {"dark":true}"#);
        assert_eq!(changes(json!({}), json!({ "n1": { "tags": ["a"] } })), r#"created {"tags":["a"]}"#);
        assert_eq!(changes(json!(["a"]), json!([])), r#"deleted {"value":"a"}"#);
    }
}
