//! Rubrics: what must hold of a conversation, and what must hold of a run.

mod check;
mod compile;
mod critical;
mod lint;
mod schemas;
mod spec;

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

pub use check::{Check, CheckInfo, Subject, TURN_COMPLETED, Test};
pub use spec::{GateRule, KnownFailure, RubricFile};

use self::compile::{Compiler, spelled_out};
use super::scene::{Pick, Records};
use crate::error::{Error, Place, Result, SourceFile};
use crate::input::{Located, Names, Origin, parse_yaml};

#[derive(Default)]
pub struct Rubric {
    pub always: Vec<Check>,
    pub cases: IndexMap<String, Located<Vec<Check>>>,
    pub records: IndexMap<String, Records>,
    pub picks: IndexMap<String, Pick>,
    /// Only the rubric's own. An included one's is about another suite.
    pub gate: Option<Vec<GateRule>>,
    pub known_failures: Vec<KnownFailure>,
    /// The included files, and last the rubric's own.
    pub files: Vec<(Origin, Arc<SourceFile>)>,
    /// Options that mean nothing where they stand.
    pub warnings: Vec<Error>,
    sets: IndexMap<String, Names>,
    /// The tools that it names, apart from those in a bundled include, which covers more tools than most suites have.
    tools: Names,
}

impl fmt::Debug for Rubric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.checks().map(|check| &check.info)).finish()
    }
}

impl Rubric {
    pub fn load(origin: &Origin) -> Result<Self> {
        let mut rubric = Self::default();
        rubric.add(origin, &mut Vec::new())?;
        Error::all(rubric.own_mistakes()).map(|()| rubric)
    }

    /// The files as a run keeps them, so that it can be scored away from its project.
    pub fn copy(&self) -> Vec<&SourceFile> {
        self.files.iter().map(|(_, file)| file.as_ref()).collect()
    }

    pub fn from_copy(files: Vec<SourceFile>) -> Result<Self> {
        let mut rubric = Self::default();
        for file in files.into_iter().map(Arc::new) {
            rubric.merge(parse_yaml::<Option<RubricFile>>(&file)?.unwrap_or_default(), false)?;
            rubric.files.push((Origin::Disk(file.name.clone().into()), file));
        }
        Error::all(rubric.own_mistakes()).map(|()| rubric)
    }

    /// Every check, the `always` rules first.
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.always.iter().chain(self.cases.values().flat_map(|checks| &checks.value))
    }

    pub fn needs_judge(&self) -> bool {
        self.checks().any(Check::needs_judge)
    }

    pub fn checks_of(&self, case: &str) -> &[Check] {
        self.cases.get(case).map_or(&[], |checks| &checks.value)
    }

    /// `includers` are the files that led to this one.
    fn add(&mut self, origin: &Origin, includers: &mut Vec<Origin>) -> Result<()> {
        let source = origin.read()?;
        let file = parse_yaml::<Option<RubricFile>>(&source)?.unwrap_or_default();
        includers.push(origin.clone());
        for path in &file.include.0 {
            let included = find_include(origin, path)?;
            if includers.iter().any(|includer| includer.join("") == included.join("")) {
                return Err(Error::new(format!("{included} includes itself"))
                    .at(&path.place)
                    .help("remove this `include`"));
            }
            if !self.files.iter().any(|(added, _)| *added == included) {
                self.add(&included, includers)?;
            }
        }
        includers.pop();
        let is_borrowed = matches!((origin, includers.first()), (Origin::Bundled(_), Some(Origin::Disk(_))));
        self.files.push((origin.clone(), source));
        self.merge(file, is_borrowed)
    }

    fn merge(&mut self, file: RubricFile, is_borrowed: bool) -> Result<()> {
        for (name, names) in file.sets {
            self.sets.insert(name, spelled_out(&names, &self.sets));
        }
        let mut unchecked = Names::default();
        let tools = if is_borrowed { &mut unchecked } else { &mut self.tools };
        let mut compiler = Compiler { sets: &self.sets, tools, warnings: &mut self.warnings };
        for (name, mut records) in file.records {
            compiler.tools(&mut records.from);
            self.records.insert(name, records);
        }
        let mut errors = Vec::new();
        let mut compile = |specs: Vec<_>| {
            let compiled = specs.into_iter().map(|spec| compiler.checks(spec).map_err(|error| errors.push(error)));
            compiled.flatten().flatten().collect::<Vec<_>>()
        };
        extend_replacing(&mut self.always, compile(file.always));
        for (id, Located { value, place }) in file.cases {
            let checks = compile(value.unwrap_or_default());
            let case = self.cases.entry(id).or_insert_with(|| Located { value: Vec::new(), place });
            extend_replacing(&mut case.value, checks);
        }
        self.picks.extend(file.picks);
        self.known_failures.extend(file.known_failures);
        self.gate = file.gate;
        Error::all(errors)
    }
}

/// A check takes the place of an included one of its name. Namesakes within one file are left for the lint to refuse.
fn extend_replacing(checks: &mut Vec<Check>, own: Vec<Check>) {
    let mut take = |name: &str| Some(checks.remove(checks.iter().position(|check| check.info.name == name)?));
    let replacing = |mut check: Check| {
        let replaced = take(&check.info.name);
        take(&critical::name(&check.info.name));
        check.replaced = replaced.filter(|_| check.needs_judge()).map(Box::new);
        check
    };
    let own: Vec<Check> = own.into_iter().map(replacing).collect();
    checks.extend(own);
}

fn find_include(includer: &Origin, path: &Located<String>) -> Result<Origin> {
    let (beside, bundled) = (includer.sibling(""), Origin::Bundled("rubrics".into()));
    let spellings = |folder: &Origin| [folder.join(&**path), folder.join(format!("{}.yaml", **path))];
    let found = [&beside, &bundled].into_iter().flat_map(spellings).find(Origin::is_file);
    let names = || {
        [&beside, &bundled]
            .into_iter()
            .flat_map(Origin::entries)
            .filter_map(|file| Some(file.path().file_name()?.to_str()?.to_owned()))
    };
    found.ok_or_else(|| Error::unknown("rubric", path, names()).at(&path.place))
}

/// The place of a map's key, given that of its value, which a block list has on a later line.
fn key_place(key: &str, value: &Place) -> Place {
    let lines: Vec<&str> = value.file.text.lines().take(value.line).collect();
    let found = lines.iter().enumerate().rev().find_map(|(index, line)| {
        let start = line.len() - line.trim_start().len();
        line[start..].trim_start_matches(['"', '\'']).starts_with(key).then_some((index + 1, start + 1))
    });
    found.map_or_else(|| value.clone(), |(line, column)| Place { file: value.file.clone(), line, column })
}
