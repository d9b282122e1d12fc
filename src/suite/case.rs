//! Cases made ready to play: slots filled, sessions named, mistakes refused.

use std::collections::HashSet;

use serde_json::Value;

use super::prompts::{CaseSpec, Needs, PromptsFile};
use crate::error::{Error, Place, Result};
use crate::input::slots::{self, Values};
use crate::input::{Located, Names};
use crate::text;
use crate::tools::Fault;
use crate::trace::{CaseInfo, TurnStart};

/// The cases of one conversation, in order.
pub type Session<'a> = Vec<&'a Case>;

#[derive(Clone, Debug)]
pub struct Case {
    pub info: CaseInfo,
    pub place: Place,
    /// The prompt as documented, with its slots. Empty for a manual case.
    pub template: Located<String>,
    /// The lead-ins, then the prompt.
    pub turns: Vec<TurnStart>,
    pub system: Option<String>,
    pub attach: Option<Names>,
    pub setup: Located<Value>,
    pub faults: Vec<Located<Fault>>,
    pub do_nothing_passes: bool,
    pub needs: Option<Needs>,
}

impl Case {
    /// The turn that the case's checks judge.
    pub fn prompt(&self) -> Option<&TurnStart> {
        self.turns.last()
    }

    pub fn faults_in(&self, turn: &TurnStart) -> &[Located<Fault>] {
        if turn.lead_in { &[] } else { &self.faults }
    }
}

pub fn resolve(file: &PromptsFile, overrides: &Values) -> Result<Vec<Case>> {
    let mut errors = Vec::new();
    if file.cases.is_empty() {
        errors.push(
            Error::new("this suite has no cases").at(&file.cases.place).help("add one, with an `id` and a `prompt`"),
        );
    }
    let sessions: HashSet<&str> = file.cases.iter().filter_map(|spec| spec.session.as_deref()).collect();
    let mut ids = HashSet::new();
    let mut cases = Vec::new();
    for spec in file.cases.iter() {
        if !ids.insert(spec.id.as_str()) {
            errors.push(
                Error::new(format!("there are two cases with the id `{}`", *spec.id))
                    .at(&spec.id.place)
                    .help("rename one"),
            );
        }
        let mut values = file.values.clone();
        values.extend(spec.values.iter().chain(overrides).map(|(name, value)| (name.clone(), value.clone())));
        errors.extend(mistakes(spec, &values));
        let session = match &spec.session {
            Some(session) => session.clone(),
            None if sessions.contains(spec.id.as_str()) => format!("{} (alone)", *spec.id),
            None => spec.id.to_string(),
        };
        cases.push(build(spec, file, session, &values));
    }
    let said =
        || file.cases.iter().flat_map(|spec| spec.lead_in.0.iter().chain(&spec.preceded_by.0).chain(&spec.prompt));
    let known = |name: &String| said().any(|text| slots::find(text).any(|(_, slot)| slot == name));
    let declared = || file.values.keys().chain(file.cases.iter().flat_map(|spec| spec.values.keys()));
    let strays = overrides.keys().filter(|name| !known(name) && !declared().any(|other| other == *name));
    errors.extend(strays.map(|name| Error::unknown("slot", name, declared())));
    Error::all(errors).map(|()| cases)
}

fn mistakes(spec: &CaseSpec, values: &Values) -> Vec<Error> {
    let id = &*spec.id;
    let mut errors = Vec::new();
    let mut refuse = |message: String, help: &str| errors.push(Error::new(message).at(&spec.id.place).help(help));
    match (&spec.prompt, &spec.manual) {
        (Some(_), Some(_)) => refuse(
            format!("the case `{id}` has both `prompt` and `manual`"),
            "make the `manual` part a check in the rubric",
        ),
        (None, None) => refuse(
            format!("the case `{id}` has no prompt"),
            "give it a `prompt`, or say under `manual` what a person has to check",
        ),
        (Some(prompt), None) if prompt.trim().is_empty() => {
            refuse(format!("the prompt of `{id}` is empty"), "write what the user says")
        }
        _ => {}
    }
    for fault in spec.faults.iter().filter(|fault| fault.text.is_none() && fault.outcome.is_none()) {
        errors.push(
            Error::new("this fault does not say what the model gets")
                .at(&fault.place)
                .help("give it `text`, or a stand-in's `outcome`"),
        );
    }
    for prompt in spec.lead_in.0.iter().chain(&spec.prompt).filter(|_| spec.slots != Some(false)) {
        for (_, name) in slots::find(prompt).filter(|(_, name)| !values.contains_key(*name)) {
            let nearest = if values.is_empty() {
                String::new()
            } else {
                format!("{} Otherwise, ", text::suggest(name, values.keys()))
            };
            let help = format!(
                "{nearest}give it a value under `values`, or set `slots: false` on the case if the brackets are plain text"
            );
            errors.push(Error::new(format!("the slot <{name}> has no value")).at(&prompt.place).help(help));
        }
    }
    errors
}

fn build(spec: &CaseSpec, file: &PromptsFile, session: String, values: &Values) -> Case {
    let turn = |template: &str| TurnStart {
        case: Some(spec.id.to_string()),
        prompt: if spec.slots == Some(false) {
            template.to_owned()
        } else {
            slots::fill_text(template, values).into_owned()
        },
        values: values.clone(),
        ..TurnStart::default()
    };
    let mut turns: Vec<TurnStart> =
        spec.lead_in.iter().map(|prompt| TurnStart { lead_in: true, ..turn(prompt) }).collect();
    turns.extend(spec.prompt.iter().map(|prompt| TurnStart {
        speaker: spec.speaker,
        preceded_by: spec.preceded_by.iter().map(|text| slots::fill_text(text, values).into_owned()).collect(),
        max_tokens: spec.max_tokens,
        ..turn(prompt)
    }));
    if let Some(first) = turns.first_mut() {
        first.fresh = spec.fresh;
    }
    let setup: Value = file.setup.clone().into_iter().chain(spec.setup.value.clone()).collect();
    // A value that no prompt uses does not change what the model hears.
    let said: Vec<_> =
        turns.iter().map(|turn| (&turn.prompt, &turn.preceded_by, turn.fresh, turn.max_tokens)).collect();
    let digest = text::digest_of(&(said, &spec.system, &spec.attach, &setup, &spec.faults));
    let setup_place = if spec.setup.is_empty() { &spec.id.place } else { &spec.setup.place };
    Case {
        info: CaseInfo {
            id: spec.id.to_string(),
            title: spec.title.to_string(),
            title_zh: spec.title.chinese().map(str::to_owned),
            session,
            tags: spec.tags.iter().cloned().collect(),
            source: spec.source,
            manual: spec.manual.as_ref().map(ToString::to_string),
            manual_zh: spec.manual.as_ref().and_then(|task| task.chinese()).map(str::to_owned),
            digest,
            selected: true,
            skipped: None,
        },
        place: spec.id.place.clone(),
        template: spec.prompt.clone().unwrap_or_default(),
        turns,
        system: spec.system.clone(),
        attach: spec.attach.clone(),
        setup: Located { value: setup, place: setup_place.clone() },
        faults: spec.faults.clone(),
        do_nothing_passes: spec.do_nothing_passes,
        needs: spec.needs,
    }
}
