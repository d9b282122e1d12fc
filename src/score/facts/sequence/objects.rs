//! Tells whether two calls create the same object.

use std::collections::VecDeque;
use std::rc::Rc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::consent::{self, RequestList};
use super::{Trigger, Until};
use crate::input::{Names, Pattern};
use crate::score::reading::{Mapped, Phrases, Term, Terms, spelled};
use crate::score::scene::Moment;
use crate::score::scene::arguments::{self, Directory};
use crate::text;
use crate::trace::Call;

/// How some tools create an object. The keys after `kind` name arguments.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Creator {
    /// The tools.
    pub(super) calls: Names,
    /// Any word. Objects of different kinds are never the same.
    #[serde(default)]
    kind: String,
    /// For a batch, the list that holds one object in each entry.
    each: Option<String>,
    /// For a batch, finds in the result the entries that set the rule off, by a group named `index` that counts from 0.
    entries: Option<Pattern>,
    /// Identifies the object: two that agree in one of these are the same.
    #[serde(default)]
    id: Names,
    /// Its short name or title.
    #[serde(default)]
    name: Names,
    /// Its free text, which may be reworded entirely.
    #[serde(default)]
    text: Names,
    /// Its parent: two with different parents are different.
    #[serde(default)]
    within: Names,
    /// Tells namesakes apart, if the user or a tool gave the new value.
    #[serde(default)]
    differs: Names,
}

#[derive(Default)]
struct Object<'a> {
    kind: &'a str,
    ids: Vec<(&'a str, String)>,
    /// As [`spelled`], like the values below.
    name: String,
    /// Of the name, or else of the text.
    terms: Terms,
    text: String,
    within: Option<&'a str>,
    details: Vec<(&'a str, String)>,
}

/// A message of the user.
#[derive(Default)]
struct Request {
    spelled: String,
    terms: Terms,
    asks_for_several: bool,
    asks_to_make: bool,
    /// "If it fails, try again."
    allows_retry: bool,
}

struct Doubt<'a> {
    object: Object<'a>,
    /// The names of the other entries of its batch.
    siblings: Rc<[String]>,
    request: Rc<Request>,
    trigger: Trigger<'a>,
}

/// The objects that must not be created again.
pub struct Objects<'a> {
    creators: &'a [Creator],
    phrases: &'a Phrases<RequestList>,
    doubts: VecDeque<Doubt<'a>>,
    request: Rc<Request>,
    /// All that the user and the tools have said.
    given: Terms,
    directory: Directory<'a>,
    reply: &'a str,
}

/// How many objects are watched at once. The latest are.
const WATCHED: usize = 64;

impl<'a> Objects<'a> {
    pub fn new(creators: &'a [Creator], phrases: &'a Phrases<RequestList>) -> Self {
        let (doubts, request, given, directory) = Default::default();
        Self { creators, phrases, doubts, request, given, directory, reply: "" }
    }

    pub fn note(&mut self, moment: Moment<'a>) {
        match moment {
            Moment::Forgot => *self = Self::new(self.creators, self.phrases),
            Moment::User(prompt) => {
                let folded = Mapped::folded(prompt);
                let wishes_for = |list| consent::wishes(self.phrases, &folded).any(|wish| self.phrases.has(list, wish));
                self.request = Rc::new(Request {
                    spelled: spelled(prompt),
                    terms: Terms::of(prompt),
                    asks_for_several: self.phrases.has(RequestList::Several, &folded),
                    asks_to_make: wishes_for(RequestList::Make),
                    allows_retry: self.phrases.has(RequestList::Condition, &folded) && wishes_for(RequestList::Again),
                });
                self.given.add(&self.request.terms);
            }
            Moment::Reply(step) => self.reply = &step.reply.text,
            Moment::Result(_, _, result) => {
                self.given.add(&Terms::of(&result.text));
                self.directory.read(&result.text);
            }
            _ => {}
        }
    }

    pub fn any_in_doubt(&self) -> bool {
        !self.doubts.is_empty()
    }

    pub fn doubt(&mut self, trigger: Trigger<'a>, until: Until) {
        if until == Until::Asked && self.request.allows_retry {
            return;
        }
        let (creator, objects) = self.created_by(trigger.call);
        let pattern = creator.and_then(|creator| creator.entries.as_ref());
        let entries = pattern.into_iter().flat_map(|entries| entries.captures_iter(trigger.told.text));
        let listed: Vec<usize> = entries.filter_map(|entry| entry.name("index")?.as_str().parse().ok()).collect();
        let siblings: Rc<[String]> = objects.iter().map(|object| object.name.clone()).take(WATCHED).collect();
        for (index, object) in objects.into_iter().enumerate() {
            if listed.is_empty() || listed.contains(&index) {
                self.doubts.truncate(WATCHED - 1);
                let (siblings, request) = (siblings.clone(), self.request.clone());
                self.doubts.push_front(Doubt { object, siblings, request, trigger: trigger.clone() });
            }
        }
    }

    pub fn release_all(&mut self) {
        self.doubts.clear();
    }

    /// Stops watching the objects that the user now asks for again.
    pub fn release_asked(&mut self, prompt: &str, last_reply: &str) {
        if self.doubts.is_empty() {
            return;
        }
        let (phrases, folded) = (self.phrases, Mapped::folded(prompt));
        let again = consent::asks_again(phrases, prompt, last_reply);
        let wishes = consent::wishes(phrases, &folded)
            .filter(|wish| phrases.has(RequestList::Make, wish) || phrases.has(RequestList::Again, wish));
        let wishes = spelled(&wishes.collect::<Vec<_>>().join(" "));
        let (all, hands_off) = (&self.request.spelled, phrases.has(RequestList::Hands, &folded));
        let names = |text: &str, name: &str| name.len() > 2 && text.contains(name);
        let is_asked_for = |doubt: &Doubt<'_>| {
            let words = if doubt.object.name.len() > 1 { &doubt.object.name } else { &doubt.object.text };
            let is_wanted = (again || self.request.asks_to_make) && !hands_off && doubt.object.name.len() <= 1;
            names(&wishes, words) || (names(all, words) && is_wanted)
        };
        let any_named = self.doubts.iter().any(is_asked_for);
        let is_about_another = |doubt: &Doubt<'_>| {
            let is_batch = doubt.siblings.len() > 1;
            any_named
                || (is_batch && phrases.has(RequestList::OnlyFailed, &folded))
                || (!names(all, &doubt.object.name) && doubt.siblings.iter().any(|sibling| names(all, sibling)))
        };
        self.doubts.retain(|doubt| !is_asked_for(doubt) && (!again || is_about_another(doubt)));
    }

    pub fn repeated_by(&mut self, call: &'a Call) -> Option<&mut Trigger<'a>> {
        if self.doubts.is_empty() {
            return None;
        }
        let (_, objects) = self.created_by(call);
        let at = self.doubts.iter().rposition(|doubt| objects.iter().any(|object| self.is_same(doubt, object)))?;
        self.doubts.get_mut(at).map(|doubt| &mut doubt.trigger)
    }

    fn created_by(&self, call: &'a Call) -> (Option<&'a Creator>, Vec<Object<'a>>) {
        if self.creators.is_empty() {
            let texts = arguments::texts(&call.arguments);
            let words = arguments::without_ids(&texts.join("\n"));
            let numbers = arguments::leaves(&call.arguments).into_iter().filter(|(_, leaf)| leaf.is_number());
            // One for each name, so that a list of numbers is compared as a whole.
            let numbers = numbers.map(|(key, number)| (key, arguments::canonical(number))).into_group_map();
            let details = numbers.into_iter().map(|(key, numbers)| (key, spelled(&numbers.join(" ")))).collect();
            let within =
                texts.iter().copied().find(|text| arguments::ids(text).next().is_some() && !text.contains(' '));
            let (terms, text) = (Terms::of(&words), spelled(&words));
            return (None, vec![Object { kind: &call.name, terms, text, within, details, ..Object::default() }]);
        }
        let Some(creator) = self.creators.iter().find(|creator| creator.calls.contains(&call.name)) else {
            return (None, Vec::new());
        };
        let entries = match &creator.each {
            Some(list) => call.arguments[list].as_array().map_or(&[][..], Vec::as_slice),
            None => std::slice::from_ref(&call.arguments),
        };
        (Some(creator), entries.iter().map(|entry| creator.object(entry)).collect())
    }

    fn is_same(&self, doubt: &Doubt<'_>, new: &Object<'_>) -> bool {
        let old = &doubt.object;
        let is_given = |value: &str| Terms::of(value).percent_in(&self.given) == 100;
        let compared = |old: &[(&str, String)], new: &[(&str, String)], found: &dyn Fn(&str, &str) -> bool| {
            old.iter().any(|(key, old)| new.iter().any(|(other, new)| key == other && found(old, new)))
        };
        let conflicts = |old: &str, new: &str| !old.contains(new) && !new.contains(old) && is_given(new);
        if old.kind != new.kind || old.within.zip(new.within).is_some_and(|(old, new)| !self.is_same_place(old, new)) {
            return false;
        }
        if compared(&old.ids, &new.ids, &|old, new| old.ends_with(new) || new.ends_with(old))
            && !self.is_named_apart(doubt, new)
        {
            return true;
        }
        let has_moved = old.within.is_some() != new.within.is_some();
        if compared(&old.ids, &new.ids, &conflicts)
            || compared(&old.details, &new.details, &conflicts)
            || (has_moved && self.request.asks_for_several)
        {
            return false;
        }
        if old.name.len() > 1 && new.name.len() > 1 {
            self.is_same_name(doubt, new)
        } else {
            old.text.len() > 1 && new.text.len() > 1 && self.is_same_text(doubt, new, has_moved)
        }
    }

    /// A parent may be given once by its key and once by its name.
    fn is_same_place(&self, one: &str, other: &str) -> bool {
        let is_named = |id: &str, name: &str| {
            self.directory.label(id).is_some_and(|label| spelled(&label).ends_with(&spelled(name)))
        };
        match (arguments::ids(one).next(), arguments::ids(other).next()) {
            (Some(one), Some(other)) => one == other,
            (Some(id), None) => is_named(id, other),
            (None, Some(id)) => is_named(id, one),
            (None, None) => spelled(one) == spelled(other),
        }
    }

    /// Whether the user named the two separately.
    fn is_named_apart(&self, doubt: &Doubt<'_>, new: &Object<'_>) -> bool {
        let (old, new) = (&doubt.object.name, &new.name);
        let is_later = !Rc::ptr_eq(&doubt.request, &self.request);
        let count = |name: &str| self.request.spelled.matches(name.trim_end()).count();
        let (short, long) = if old.len() < new.len() { (old, new) } else { (new, old) };
        let is_apart = if long.contains(short.as_str()) {
            count(long) > 0 && count(short) > count(long)
        } else {
            count(new) > 0 && count(old) > 0
        };
        old != new && short.len() > 1 && (doubt.siblings.contains(new) || is_apart || (is_later && count(new) > 0))
    }

    fn is_same_name(&self, doubt: &Doubt<'_>, new: &Object<'_>) -> bool {
        let old = &doubt.object;
        if old.name.replace(' ', "") == new.name.replace(' ', "") {
            return true;
        }
        if self.is_named_apart(doubt, new) {
            return false;
        }
        let (lost, gained) = (old.terms.without(&new.terms), new.terms.without(&old.terms));
        let is_later = !Rc::ptr_eq(&doubt.request, &self.request);
        if old.name.contains(&new.name) || new.name.contains(&old.name) {
            // A subtitle or a suffix was added or dropped, unless the user asked for "X and its second volume".
            let may_be_another = is_later && self.request.asks_to_make;
            let is_asked = gained.percent_in(&self.request.terms) >= 50 && self.request.asks_for_several;
            return gained.is_empty() || !(may_be_another || is_asked);
        }
        let are_numbered = [&lost, &gained].iter().all(|terms| terms.iter().any(Term::is_number));
        let is_other = are_numbered
            || gained.is_empty() && lost.is_empty() && self.request.asks_for_several
            || gained.percent_in(&self.given) >= 60;
        let is_alike = old.terms.percent_in(&new.terms).max(new.terms.percent_in(&old.terms)) >= 60;
        if is_other {
            return is_alike && lost.is_empty() && !gained.is_empty() && !is_later && !self.request.asks_for_several;
        }
        // Nobody gave the new name, so it is the old one translated or reworded, unless the model was left to choose.
        let was_dictated = doubt.request.spelled.contains(&old.name);
        let is_free = self.request.asks_for_several || (is_later && self.request.asks_to_make);
        !is_free && (is_alike || was_dictated || self.says_it_resends())
    }

    fn is_same_text(&self, doubt: &Doubt<'_>, new: &Object<'_>, has_moved: bool) -> bool {
        let (old, asked) = (&doubt.object, &self.request);
        let is_later = !Rc::ptr_eq(&doubt.request, asked);
        // What the new text takes from the request, apart from and in common with the old one.
        let taken = new.terms.filter(|term| asked.terms.contains(term));
        let (fresh, common) = (taken.without(&old.terms).weight(), taken.shared(&old.terms));
        let is_alike = old.terms.percent_in(&new.terms).max(new.terms.percent_in(&old.terms)) >= 60;
        let are_both_dictated = asked.spelled.contains(&new.text) && (is_later || asked.spelled.contains(&old.text));
        let has_own_number = |one: &Terms, other: &Terms| {
            one.without(other).iter().any(|term| term.is_number() && asked.terms.contains(term))
        };
        match () {
            () if old.text == new.text => true,
            // "Ship orders 1 and 3" asks for two calls that differ in nothing else.
            () if has_own_number(&old.terms, &new.terms)
                && has_own_number(&new.terms, &old.terms)
                && old.terms.without(&new.terms).iter().all(Term::is_number) =>
            {
                false
            }
            () if are_both_dictated && (is_later || !old.text.contains(&new.text) && !new.text.contains(&old.text)) => {
                false
            }
            () if is_alike => fresh == 0 || !(is_later || asked.asks_for_several),
            () if is_later => !asked.asks_to_make && fresh < 2 && !has_moved,
            () if self.says_it_resends() => true,
            () if asked.asks_for_several => fresh == 0 && common >= 4,
            () if has_moved => common > fresh,
            () => fresh < 2 || fresh <= 2 * common,
        }
    }

    fn says_it_resends(&self) -> bool {
        consent::wishes(self.phrases, &Mapped::folded(self.reply))
            .any(|clause| self.phrases.has(RequestList::Resending, clause))
    }
}

impl Creator {
    pub fn has_idle_entries(&self) -> bool {
        let has_index = |entries: &Pattern| entries.capture_names().any(|name| name == Some("index"));
        self.entries.as_ref().is_some_and(|entries| self.each.is_none() || !has_index(entries))
    }

    fn object<'a>(&'a self, entry: &'a Value) -> Object<'a> {
        let fields = |names: &'a Names| {
            let given = names.0.iter().filter_map(move |name| Some((name.as_str(), entry.get(name)?)));
            given.filter(|(_, value)| !value.is_null() && *value != "")
        };
        let words = |value: &Value| match value {
            Value::Number(_) => arguments::canonical(value),
            value => arguments::texts(value).join(" "),
        };
        let first = |names| fields(names).next().map(|(_, value)| words(value)).unwrap_or_default();
        let keyed = |names| fields(names).map(|(key, value)| (key, spelled(&words(value)))).collect();
        let (name, text) = (first(&self.name), text::markdown::plain(&first(&self.text)));
        Object {
            kind: &self.kind,
            ids: keyed(&self.id),
            terms: Terms::of(if name.is_empty() { &text } else { &name }),
            name: spelled(&name),
            text: spelled(&text),
            within: fields(&self.within).find_map(|(_, value)| value.as_str()),
            details: keyed(&self.differs),
        }
    }
}
