//! `rehearsal label`

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;

use super::output;
use super::score::SourceFlags;
use crate::engine::labels::{NewLabel, SavedLabels, TrialName};
use crate::engine::{Engine, Status};
use crate::error::{Error, Result};
use crate::score::{LabelVerdict, Labeller, Opinion, Selection};
use crate::suite::Settings;

const EXAMPLES: &str = "\
Examples:
  rehearsal label nightly --case G2 --trial 3 --verdict pass --note 'An alias'    Overrule one trial
  rehearsal label nightly --case G2 --trial 3 --check gives-doi --verdict fail    Or one check of it
  rehearsal label rehearsal-labels.json                                           Take in what a report saved

Labels are kept in labels/SUITE.jsonl, with their conversations. Commit that folder.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("paths", |it| it.help("A run, its shards or logs; or a file that the HTML report saved")))]
#[command(group(clap::ArgGroup::new("action").args(["verdict", "remove"]).requires("case")))]
pub struct Args {
    #[command(flatten)]
    sources: SourceFlags,
    /// The case, or the id of a logged conversation
    #[arg(long, value_name = "ID", requires = "action")]
    case: Option<String>,
    /// Needed where the case has several
    #[arg(long, value_name = "N", requires = "case")]
    trial: Option<u32>,
    /// Label one check [default: the whole turn]
    #[arg(long, value_name = "ID", requires = "case")]
    check: Option<String>,
    /// Needed where the run has several
    #[arg(long, requires = "case")]
    model: Option<String>,
    /// Needed where the run has several
    #[arg(long, requires = "case")]
    variant: Option<String>,
    /// What the verdict should have been
    #[arg(long, value_enum)]
    verdict: Option<LabelVerdict>,
    /// Remove the label instead
    #[arg(long)]
    remove: bool,
    /// Why, for whoever reads it later
    #[arg(long, value_name = "TEXT", requires = "case")]
    note: Option<String>,
    /// The trial was drawn at random, and not picked for its verdict
    #[arg(long)]
    random: bool,
    /// A file that the HTML report saved, where its run is now at PATH
    #[arg(long, value_name = "FILE", conflicts_with = "case")]
    from: Option<PathBuf>,
    #[command(flatten)]
    labeller: LabellerFlags,
}

#[derive(Debug, clap::Args)]
pub struct LabellerFlags {
    /// The person who gives the label [default: your login name]
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// The model that gives the label, if no person does
    #[arg(long, value_name = "NAME", conflicts_with = "by")]
    by_model: Option<String>,
}

impl LabellerFlags {
    pub fn or_person(&self, name: Option<&String>) -> (String, Labeller) {
        let login = || ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
        match &self.by_model {
            Some(model) => (model.clone(), Labeller::Model),
            None => (self.by.as_ref().or(name).cloned().or_else(login).unwrap_or("unnamed".into()), Labeller::Person),
        }
    }
}

pub fn execute(args: &Args) -> Result<Status> {
    let engine = super::engine(Settings::load()?);
    let labels = match (&args.case, &args.from, args.sources.paths.as_slice()) {
        (Some(case), ..) => args.one_label(&engine, case)?,
        (None, Some(file), paths) => args.saved_labels(&engine, file, Some(paths))?,
        (None, None, [file]) if file.is_file() => args.saved_labels(&engine, file, None)?,
        (None, None, _) => {
            return Err(Error::new("nothing says which trial to label")
                .help("give `--case`, `--trial` and `--verdict`, or the path of a file that the HTML report saved"));
        }
    };
    if args.remove {
        let files: Vec<PathBuf> = labels.iter().map(NewLabel::remove).try_collect()?;
        files.iter().for_each(|file| output::note(&format!("The label is removed from {}", file.display())));
        return Ok(Status::Success);
    }
    NewLabel::keep(&labels)?;
    output::print(|out| labels.iter().try_for_each(|label| label.write(out)))?;
    let files = labels.iter().map(|label| label.store.path()).unique();
    files.for_each(|file| output::note(&format!("Kept in {}", file.display())));
    Ok(Status::Success)
}

impl Args {
    fn one_label(&self, engine: &Engine, case: &str) -> Result<Vec<NewLabel>> {
        let (model, variant) = (self.model.clone(), self.variant.clone());
        let name = TrialName { started: None, model, variant, case: case.to_owned(), trial: self.trial };
        let (verdict, note) = (self.verdict.unwrap_or(LabelVerdict::Pass), self.note.clone().unwrap_or_default());
        let opinion = self.opinion(self.check.clone(), verdict, note, None);
        engine.open_for_labels(self.sources.find(engine)?)?.prepare(vec![(name, opinion)])
    }

    /// None is kept unless all are found.
    fn saved_labels(&self, engine: &Engine, file: &Path, paths: Option<&[PathBuf]>) -> Result<Vec<NewLabel>> {
        let SavedLabels { by, labels } = SavedLabels::read(file)?;
        let mut by_run: IndexMap<Vec<PathBuf>, Vec<_>> = IndexMap::new();
        for saved in labels {
            let paths = paths.map_or_else(|| saved.find_paths(), |paths| Ok(paths.to_vec()))?;
            let opinion = self.opinion(saved.check, saved.verdict, saved.note, by.as_ref());
            by_run.entry(paths).or_default().push((saved.name, opinion));
        }
        let prepare = |(paths, wanted): (Vec<PathBuf>, _)| {
            engine.open_for_labels(self.sources.find_at(engine, &paths)?)?.prepare(wanted)
        };
        by_run.into_iter().map(prepare).flatten_ok().collect()
    }

    fn opinion(&self, check: Option<String>, verdict: LabelVerdict, note: String, by: Option<&String>) -> Opinion {
        let (by, labeller) = self.labeller.or_person(by);
        let selection = if self.random { Selection::Random } else { Selection::Picked };
        Opinion { check, verdict, note, by, labeller, selection }
    }
}
