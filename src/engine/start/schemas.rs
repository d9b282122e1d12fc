//! The JSON Schemas of a project's files, for editors.

use clap::ValueEnum;
use schemars::generate::SchemaSettings;

use super::scaffold::Scaffold;
use crate::score::RubricFile;
use crate::suite::{PromptsFile, Reference, Settings};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FileKind {
    Prompts,
    Rubric,
    Reference,
    Settings,
}

impl FileKind {
    pub fn schema(self) -> String {
        // The newest draft that all editors know.
        let generator = SchemaSettings::draft07().into_generator();
        let schema = match self {
            Self::Prompts => generator.into_root_schema_for::<PromptsFile>(),
            Self::Rubric => generator.into_root_schema_for::<RubricFile>(),
            Self::Reference => generator.into_root_schema_for::<Reference>(),
            Self::Settings => generator.into_root_schema_for::<Settings>(),
        };
        format!("{:#}\n", schema.as_value())
    }

    fn path(self) -> String {
        format!("schemas/{}.json", self.to_possible_value().unwrap_or_default().get_name())
    }

    /// The YAML of a file in one of the project's folders, under the line that tells an editor its schema.
    pub(super) fn with_schema_line(self, yaml: &str) -> String {
        format!("# yaml-language-server: $schema=../{}\n{yaml}", self.path())
    }

    pub(super) fn add_schemas(scaffold: &mut Scaffold) {
        Self::value_variants().iter().for_each(|kind| scaffold.add_if_missing(kind.path(), kind.schema()));
    }
}
