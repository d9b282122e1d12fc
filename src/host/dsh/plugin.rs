//! The user's plugin on disk, and its copy in a profile.

use std::collections::BTreeMap;
#[cfg(unix)]
use std::os::unix::fs::symlink as link_folder;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as link_folder;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::input::Origin;

/// The row of a plugin that brings none of its own.
const ROW: &str = "plugin";
/// A second copy of these would run, but DSH would not know its errors, and their codes would be lost.
const HOST_SCOPE: &str = "@deepseek-ai/";

pub enum Plugin {
    File(PathBuf),
    Package { folder: PathBuf, manifest: Manifest },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    name: String,
    #[serde(default)]
    dsh: Value,
    #[serde(default)]
    dependencies: BTreeMap<String, IgnoredAny>,
    #[serde(default)]
    optional_dependencies: BTreeMap<String, IgnoredAny>,
    #[serde(default)]
    peer_dependencies: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct PatchEntry {
    #[serde(default)]
    insert: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    id: Option<String>,
    name: Option<String>,
}

impl Plugin {
    pub fn find(path: &Path) -> Result<Self> {
        let found = path.canonicalize().map_err(|cause| Error::io("find the plugin", path, &cause))?;
        if found.extension().is_some_and(|extension| extension == "js" || extension == "mjs") && found.is_file() {
            return Ok(Self::File(found));
        }
        if let Some(folder) = found.parent().filter(|_| found.ends_with("package.json")) {
            return Self::find(folder);
        }
        let manifest = Origin::Disk(found.join("package.json"));
        if !manifest.is_file() {
            return Err(Error::new(format!("{} is not a DSH plugin", found.display())).help(
                "name a folder with a package.json, or a .js or .mjs file; unpack a tarball first\n\
                 a path starts from the folder of the file that names it, so from prompts/ the project is `..`",
            ));
        }
        let invalid = |cause: String| Error::new(format!("cannot read {}: {cause}", manifest.path().display()));
        let parsed: Manifest = serde_json::from_str(&manifest.read()?.text).map_err(|it| invalid(it.to_string()))?;
        if !is_package_name(&parsed.name) {
            return Err(invalid(format!("`{}` is not the name of a package", parsed.name)));
        }
        Ok(Self::Package { folder: found, manifest: parsed })
    }

    /// The package's name, if it inserts its own rows.
    pub fn bundle(&self) -> Option<&str> {
        self.bundle_patches().map(|(name, _)| name)
    }

    fn bundle_patches(&self) -> Option<(&str, Vec<PathBuf>)> {
        let Self::Package { folder, manifest } = self else { return None };
        let declared = manifest.dsh["bundle"].get("patch")?;
        let files = declared.as_array().map_or(std::slice::from_ref(declared), Vec::as_slice);
        Some((&manifest.name, files.iter().filter_map(Value::as_str).map(|file| folder.join(file)).collect()))
    }

    /// The row that loads a plugin which is no bundle.
    pub fn row(&self) -> Option<Value> {
        let name = match self {
            Self::File(_) => "./plugin.mjs",
            Self::Package { manifest, .. } => &manifest.name,
        };
        self.bundle().is_none().then(|| json!({ "id": ROW, "name": name }))
    }

    /// The row to configure. DSH would ignore a wrong id without a word.
    pub fn row_id(&self) -> Result<String> {
        let Some((package, patches)) = self.bundle_patches() else { return Ok(ROW.to_owned()) };
        let mut rows = Vec::new();
        for patch in patches {
            let entries: Vec<PatchEntry> = Origin::Disk(patch).read_yaml()?;
            rows.extend(entries.into_iter().flat_map(|entry| entry.insert));
        }
        if rows.len() > 1 {
            rows.retain(|row| row.name.as_deref() == Some(package));
        }
        match rows.as_slice() {
            [Row { id: Some(id), .. }] => Ok(id.clone()),
            _ => Err(Error::new(format!("cannot tell which row of the bundle `{package}` takes `config`"))
                .help("name the row yourself, as in `patch: [{ id: ROW, config: { … } }]`")),
        }
    }

    /// Copies the plugin, since only from inside the profile does it find DSH's own packages.
    pub fn install(&self, profile: &Path) -> io::Result<()> {
        let (folder, manifest) = match self {
            Self::File(file) => return fs::copy(file, profile.join("plugin.mjs")).map(drop),
            Self::Package { folder, manifest } => (folder, manifest),
        };
        let copy = profile.join("node_modules").join(&manifest.name);
        copy_sources(folder, &copy)?;
        let needed = [&manifest.dependencies, &manifest.optional_dependencies, &manifest.peer_dependencies];
        let needed = needed.into_iter().flat_map(BTreeMap::keys);
        for name in needed.filter(|name| is_package_name(name) && !name.starts_with(HOST_SCOPE)) {
            let link = copy.join("node_modules").join(name);
            let installed =
                folder.ancestors().map(|above| above.join("node_modules").join(name)).find(|it| it.is_dir());
            if let Some(installed) = installed.filter(|_| !link.exists()) {
                link.parent().map(fs::create_dir_all).transpose()?;
                link_folder(&installed, &link)?;
            }
        }
        Ok(())
    }
}

fn is_package_name(name: &str) -> bool {
    !name.contains('\\') && name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'))
}

/// Leaves out hidden files such as `.env`, installed packages, and our own runs where a suite lives in the plugin.
fn copy_sources(from: &Path, to: &Path) -> io::Result<()> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_ours = name == "transcripts" && (entry.depth() == 1 || entry.path().with_file_name("prompts").is_dir());
        entry.depth() == 0
            || !(name.starts_with('.') || name == "node_modules" || is_ours || to.starts_with(entry.path()))
    };
    for entry in WalkDir::new(from).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            entry => entry?,
        };
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
