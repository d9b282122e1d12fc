//! Writes of many items, in which each succeeds or fails on its own.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::check_count;
use super::items::CreateItem;
use super::lists::{Edited, ListEdit};
use super::receipt::{Created, Doubt, create, link, receipt, version_line};
use crate::standins::merged;
use crate::standins::zotero::failure::{Answer, Checked, Code, Failure, answer};
use crate::standins::zotero::library::Library;
use crate::standins::zotero::outcome::Outcome;
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::{Setup, World};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Batch {
    create: Vec<CreateItem>,
    update: Vec<ListEdit>,
    delete: Vec<String>,
}

/// Lines of the receipt, each with its value.
#[derive(Default)]
struct Rows {
    lines: Vec<String>,
    values: Vec<Value>,
}

impl Rows {
    fn push(&mut self, line: String, value: Value) {
        self.lines.push(line);
        self.values.push(value);
    }

    fn under(&self, heading: String) -> Vec<String> {
        if self.lines.is_empty() { Vec::new() } else { [&[heading], &self.lines[..]].concat() }
    }
}

#[derive(Default)]
struct Settled {
    created: Rows,
    updated: Vec<Edited>,
    trashed: Rows,
    unverified: Rows,
    failed: Rows,
}

impl Settled {
    fn create(&mut self, index: usize, entry: &CreateItem, result: Checked<Result<Created, Doubt>>) {
        match result {
            Ok(Ok(made)) => {
                let (Created { key, link, version }, item_type) = (&made, &entry.item_type);
                let name = given(&entry.title).or(given(&entry.url)).unwrap_or_default();
                let value = json!({ "index": index, "itemType": item_type, "title": entry.title, "url": entry.url });
                let line = format!("- index {index}: {link} (key {key}) [{item_type}] {name} (version {version})");
                self.created.push(line, merged([value, made.value()]));
            }
            Ok(Err(doubt)) => {
                let advice = match &doubt {
                    Doubt::SavedState(Created { key, link, .. }) => format!("reconcile by key {key} or ref {link}."),
                    Doubt::Commit => "check Zotero for this item before doing anything else.".to_owned(),
                };
                let value = merged([json!({ "op": "create", "index": index }), doubt.value()]);
                self.unverified.push(format!("- index {index}: {}; {advice}", doubt.reason()), value);
            }
            Err(failure) => {
                let line = format!("- [create] index {index}: {} - {}", failure.code_name(), failure.message);
                self.failed.push(line, merged([json!({ "op": "create", "index": index }), failure_value(&failure)]));
            }
        }
    }

    fn fail(&mut self, op: &str, key: &str, failure: &Failure, completed: &[String]) {
        let link = link(Kind::Item, key);
        let mut line = format!("- [{op}] {link}: {} - {}", failure.code_name(), failure.message);
        if !completed.is_empty() {
            line = format!("{}; acknowledged Trash writes: {}", line.trim_end_matches('.'), completed.join(", "));
        }
        let value = json!({ "op": op, "ref": link, "completedRefs": (!completed.is_empty()).then_some(completed) });
        self.failed.push(line, merged([value, failure_value(failure)]));
    }

    /// Descendants go first. An interrupted delete gets no further than the first of them.
    fn trash(&mut self, library: &mut Library, key: &str, interrupted: bool) {
        let mut children = Vec::new();
        let mut trash_all = || {
            let below = library.descendants(library.item(key)?).iter().map(|child| child.key.clone()).collect_vec();
            for child in below.iter().take(if interrupted { 1 } else { below.len() }) {
                library.edit(child, |child| child.trashed = true)?;
                children.push(link(Kind::Item, child));
            }
            if interrupted { Err(Failure::conflict()) } else { library.edit(key, |item| item.trashed = true) }
        };
        match trash_all() {
            Ok(version) => {
                let link = link(Kind::Item, key);
                let below =
                    if children.is_empty() { String::new() } else { format!("; descendants: {}", children.join(", ")) };
                let value =
                    json!({ "ref": link, "key": key, "deleted": true, "version": version, "children": children });
                self.trashed.push(format!("Trashed: {link} (version {version}){below}"), value);
            }
            Err(failure) => self.fail("delete", key, &failure, &children),
        }
    }

    fn answer(self, library: &Library, total: usize) -> Answer {
        let Self { created, updated, trashed, unverified, failed } = self;
        let (made, edits, gone) = (created.lines.len(), updated.len(), trashed.lines.len());
        let unchanged = updated.iter().filter(|edited| edited.unchanged).count();
        let lines = [
            vec![format!("Batch items applied: {made} created, {edits} updated, {gone} trashed.")],
            created.under("Created items:".to_owned()),
            Vec::from_iter((unchanged > 0).then(|| format!("({unchanged} of {edits} updates resulted in no change)."))),
            failed.under(format!("Failed operations ({}):", failed.lines.len())),
            trashed.lines,
            unverified.under(format!("Unverified creates ({}; do not retry):", unverified.lines.len())),
        ];
        let update_value = |Edited { link, version, unchanged, tags, collections }: &Edited| {
            json!({
                "ref": link, "version": version, "unchanged": unchanged, "addedTags": tags.added,
                "removedTags": tags.removed, "addedCollections": collections.added, "removedCollections": collections.removed,
            })
        };
        let value = json!({
            "total": total,
            "created": created.values,
            "updated": updated.iter().map(update_value).collect_vec(),
            "deleted": trashed.values,
            "unverified": unverified.values,
            "failed": failed.values,
        });
        receipt(library, lines.concat(), value)
    }
}

impl Batch {
    fn total(&self) -> usize {
        self.create.len() + self.update.len() + self.delete.len()
    }
}

impl Request for Batch {
    fn check(&self, setup: &Setup) -> Checked {
        check_count("operations", self.total())?;
        self.create.iter().try_for_each(|entry| entry.check(setup))?;
        self.update.iter().try_for_each(ListEdit::check)?;
        self.delete.iter().try_for_each(|text| Ref::target(text, Kind::Item).map(drop))
    }

    fn run(&self, world: &mut World) -> Answer {
        let (is_partial, mut left) = (world.scripted(Outcome::Partial), self.total());
        let mut next_is_to_fail = || {
            left -= 1;
            is_partial && left == 0
        };
        world.writable()?;
        let mut settled = Settled::default();
        for (index, entry) in self.create.iter().enumerate() {
            let result = if next_is_to_fail() {
                Err(Code::Unexpected.saying("Zotero rejected this item."))
            } else if index + 1 == self.create.len() {
                // A scripted doubt falls on the last create only.
                create(world, |library| entry.make(library))
            } else {
                entry.make(&mut world.personal).map(Ok)
            };
            settled.create(index, entry, result);
        }
        let library = &mut world.personal;
        for entry in &self.update {
            match if next_is_to_fail() { Err(Failure::conflict()) } else { entry.apply(library) } {
                Ok(edited) => settled.updated.push(edited),
                Err(failure) => settled.fail("update", Ref::target(&entry.r#ref, Kind::Item)?, &failure, &[]),
            }
        }
        for text in &self.delete {
            settled.trash(library, Ref::target(text, Kind::Item)?, next_is_to_fail());
        }
        settled.answer(library, self.total())
    }
}

#[derive(Deserialize)]
pub struct Restore {
    refs: Vec<String>,
}

impl Request for Restore {
    fn check(&self, _: &Setup) -> Checked {
        check_count("refs", self.refs.len())?;
        self.refs.iter().try_for_each(|text| Ref::target(text, Kind::Item).map(drop))
    }

    fn run(&self, world: &mut World) -> Answer {
        let to_fail = self.refs.last().filter(|_| world.scripted(Outcome::Partial));
        let (library, mut restored, mut failed) = (world.writable()?, Rows::default(), Rows::default());
        for text in &self.refs {
            let key = Ref::target(text, Kind::Item)?;
            let link = link(Kind::Item, key);
            let result = if to_fail == Some(text) {
                Err(Failure::conflict())
            } else {
                library.edit(key, |item| item.trashed = false)
            };
            match result {
                Ok(version) => restored.push(
                    format!("- Restored {link} (version {version}). {}", version_line(version)),
                    json!({ "ref": link, "restored": true, "version": version, "libraryVersion": version }),
                ),
                Err(failure) => failed.push(
                    format!("- Failed {link}: {}: {}", failure.code_name(), failure.message),
                    merged([json!({ "ref": link }), failure_value(&failure)]),
                ),
            }
        }
        let first = format!("Restored {} item(s); {} failed.", restored.lines.len(), failed.lines.len());
        let value = json!({ "kind": "restored", "restored": restored.values, "failed": failed.values });
        answer([vec![first], restored.lines, failed.lines].concat(), value)
    }
}

fn failure_value(failure: &Failure) -> Value {
    json!({ "code": failure.code_name(), "message": failure.message })
}
