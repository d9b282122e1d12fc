//! Where a suite's labels and measurements are kept: in `labels/`, beside `rubrics/`.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{LabelFile, Measurements};
use crate::error::{Error, Result};
use crate::input::{Origin, limits};
use crate::run::write_atomically;
use crate::score::Rubric;

const BUNDLED: &str = "transcripts/bundled/labels";

#[derive(PartialEq, Eq, Hash)]
pub struct Store {
    folder: PathBuf,
    suite: String,
}

impl Store {
    /// With a bundled rubric, or one that lies loose, the project is the current folder.
    pub fn of(suite: &str, rubric: &Rubric) -> Self {
        let is_in_project = |file: &Path| file.is_file() && file.parent().is_some_and(|it| it.ends_with("rubrics"));
        let folder = match rubric.files.last() {
            Some((own @ Origin::Disk(file), _)) if is_in_project(file) => own.sibling("../labels").path().to_owned(),
            _ => "labels".into(),
        };
        // The name may be a stored run's word, and must not lead out of the folder.
        Self { folder, suite: suite.replace(['/', '\\', ':'], "-") }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(format!("{}.jsonl", self.suite))
    }

    pub fn labels(&self) -> Result<LabelFile> {
        LabelFile::read(Origin::Disk(self.path()))
    }

    /// Those that come with the bundled suite of this name.
    pub fn bundled_labels(&self) -> Result<LabelFile> {
        LabelFile::read(Origin::Bundled(BUNDLED.into()).join(format!("{}.jsonl", self.suite)))
    }

    pub fn measurements(&self) -> Result<Measurements> {
        Measurements::read(&Origin::Disk(self.measurements_path()))
    }

    pub fn edit_labels(&self, edit: impl FnOnce(&mut LabelFile) -> Result<()>) -> Result<()> {
        let _lock = self.lock()?;
        let (mut file, mut bytes, path) = (self.labels()?, Vec::new(), self.path());
        edit(&mut file)?;
        file.write(&mut bytes).map_err(|cause| Error::io("write to", &path, &cause))?;
        if bytes.len() > limits::FILE_BYTES {
            let limit = limits::in_mib(limits::FILE_BYTES);
            return Err(Error::new(format!("{} would grow past the limit of {limit}", path.display()))
                .help("move the file aside, and start a new one"));
        }
        write_atomically(&path, |out| out.write_all(&bytes))
    }

    pub fn edit_measurements(&self, edit: impl FnOnce(&mut Measurements)) -> Result<()> {
        let _lock = self.lock()?;
        let mut measurements = self.measurements()?;
        edit(&mut measurements);
        write_atomically(&self.measurements_path(), |out| {
            serde_json::to_writer_pretty(&mut *out, &measurements)?;
            writeln!(out)
        })
    }

    fn measurements_path(&self) -> PathBuf {
        self.folder.join(format!("{}.calibration.json", self.suite))
    }

    /// On the folder, since each write replaces its file. None where the system cannot lock one.
    fn lock(&self) -> Result<Option<File>> {
        std::fs::create_dir_all(&self.folder).map_err(|cause| Error::io("create", &self.folder, &cause))?;
        Ok(File::open(&self.folder).ok().filter(|folder| folder.lock().is_ok()))
    }
}
