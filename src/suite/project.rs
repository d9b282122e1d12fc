//! Finds a suite's files: in the current folder's project first, then among the bundled ones.

use crate::error::{Error, Result};
use crate::input::Origin;

const EXTENSIONS: [&str; 2] = ["yaml", "yml"];

fn yaml_files(folder: &Origin) -> Vec<Origin> {
    let is_yaml =
        |file: &Origin| file.path().extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found == *known));
    folder.entries().into_iter().filter(|file| is_yaml(file) && file.is_file()).collect()
}

pub fn project_suites() -> Vec<Origin> {
    yaml_files(&Origin::Disk("prompts".into()))
}

pub fn bundled_suites() -> Vec<Origin> {
    yaml_files(&Origin::Bundled("prompts".into()))
}

/// `name` is a suite's name, or the path of a prompts file.
pub fn find_prompts(name: &str) -> Result<Origin> {
    find("suite", "prompts", name)
}

/// `name` is a rubric's name, or the path of its file.
pub fn find_rubric(name: &str) -> Result<Origin> {
    find("rubric", "rubrics", name)
}

fn find(what: &str, folder: &str, name: &str) -> Result<Origin> {
    let as_paths = [Origin::Disk(name.into()), Origin::Bundled(name.into())];
    if let Some(file) = as_paths.into_iter().find(Origin::is_file) {
        return Ok(file);
    }
    let known = [yaml_files(&Origin::Disk(folder.into())), yaml_files(&Origin::Bundled(folder.into()))].concat();
    match known.iter().find(|file| file.stem() == name) {
        Some(file) => Ok(file.clone()),
        None if name.contains(['/', '\\', '.']) => Err(Error::new(format!("there is no file {name}"))
            .help(format!("give the path of a file in `{folder}`, or a {what}'s name"))),
        None => Err(Error::unknown(what, name, known.iter().map(Origin::stem))),
    }
}

/// `rubrics/NAME.yaml` for `prompts/NAME.yaml`.
pub fn rubric_beside(prompts: &Origin) -> Result<Origin> {
    let candidates = EXTENSIONS.map(|extension| prompts.sibling(format!("../rubrics/{}.{extension}", prompts.stem())));
    let [usual, _] = &candidates;
    let missing = || Error::new(format!("{prompts} has no rubric")).help(format!("write its checks in {usual}"));
    candidates.iter().find(|file| file.is_file()).cloned().ok_or_else(missing)
}
