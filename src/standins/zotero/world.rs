//! All that a call can see: the libraries, the scholarly index, and the case's set-up.

use std::sync::Arc;

use serde::Deserialize;

use super::failure::{Checked, Code, Failure};
use super::item::Item;
use super::library::Library;
use super::outcome::{Outcome, Script};
use super::paper::Paper;
use super::refs::{Kind, LibraryId, Ref};
use crate::error::{Error, Result};
use crate::tools::State;

/// A case's `setup`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub writes: bool,
    pub scholarly: bool,
    /// Zotero is not running.
    pub offline: bool,
    pub tag_counts: bool,
    /// In UTF-16 units.
    pub note_max_chars: usize,
    /// Keys of items that the user changed in Zotero just before the case.
    edited: Vec<String>,
    /// Keys of items on which every write conflicts.
    contested: Vec<String>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            writes: false,
            scholarly: false,
            offline: false,
            tag_counts: true,
            note_max_chars: 65_536,
            edited: Vec::new(),
            contested: Vec::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Libraries {
    personal: Library,
    groups: Vec<Library>,
}

/// What every trial starts from.
pub struct Seed {
    personal: Library,
    groups: Vec<Library>,
    papers: Vec<Paper>,
    state: State,
}

impl Seed {
    pub fn new(Libraries { personal, groups }: Libraries, papers: Vec<Paper>) -> Self {
        let personal = personal.unpacked();
        let state = Arc::new(personal.objects());
        Self { personal, groups: groups.into_iter().map(Library::unpacked).collect(), papers, state }
    }

    /// Most trials change nothing, and share the seed's own.
    pub fn state_of(&self, library: &Library) -> State {
        let seed = &self.personal;
        let is_same = library.items.iter().map(Arc::as_ptr).eq(seed.items.iter().map(Arc::as_ptr))
            && library.collections == seed.collections
            && library.searches == seed.searches;
        if is_same { self.state.clone() } else { Arc::new(library.objects()) }
    }
}

pub struct World {
    /// The only library that can be written to.
    pub personal: Library,
    groups: &'static [Library],
    pub papers: &'static [Paper],
    pub setup: Setup,
    /// What the suite has scripted for the call that is running.
    pub script: Option<Script>,
}

impl World {
    pub fn new(seed: &'static Seed) -> Self {
        let Seed { personal, groups, papers, .. } = seed;
        Self { personal: personal.clone(), groups, papers, setup: Setup::default(), script: None }
    }

    pub fn set_up(&mut self, setup: Setup) -> Result<()> {
        let library = &mut self.personal;
        if let Some(key) = setup.edited.iter().chain(&setup.contested).find(|key| library.item(key).is_err()) {
            return Err(Error::unknown("item key", key, library.all_items().map(|item| &item.key)));
        }
        for key in &setup.edited {
            library.advance();
            library.edit_all(|item| item.key == *key, |_| ());
        }
        library.contested.clone_from(&setup.contested);
        self.setup = setup;
        Ok(())
    }

    pub fn scripted(&self, outcome: Outcome) -> bool {
        self.script.is_some_and(|script| script.outcome == outcome)
    }

    fn reach_zotero(&self) -> Checked {
        if !self.setup.offline {
            return Ok(());
        }
        Err(Code::NotRunning
            .saying("Cannot reach Zotero at 127.0.0.1:23119. Start the Zotero desktop app, with its local API on."))
    }

    pub fn libraries(&self) -> Checked<impl Iterator<Item = &Library>> {
        self.reach_zotero()?;
        Ok(std::iter::once(&self.personal).chain(self.groups))
    }

    pub fn library(&self, id: LibraryId) -> Checked<&Library> {
        let unknown = || Code::NotFound.saying(format!("Zotero has no library {id}."));
        self.libraries()?.find(|library| library.id == id).ok_or_else(unknown)
    }

    /// The library that a call names, in its `library` argument or else in a ref.
    pub fn library_of(&self, id: Option<LibraryId>, ref_or_name: Option<&str>) -> Checked<&Library> {
        let in_ref = || Ref::parse(ref_or_name?, &[Kind::Collection, Kind::Search]).ok().map(|parsed| parsed.library);
        self.library(id.or_else(in_ref).unwrap_or_default())
    }

    pub fn item(&self, text: &str, allowed: &[Kind]) -> Checked<(&Library, &Item)> {
        let parsed = Ref::parse(text, allowed)?;
        let library = self.library(parsed.library)?;
        let item = library.item(parsed.key)?;
        let is_that_kind = parsed.kind == Kind::Item || parsed.kind == item.item_type.ref_kind();
        if is_that_kind { Ok((library, item)) } else { Err(Failure::unknown_key()) }
    }

    pub fn writable(&mut self) -> Checked<&mut Library> {
        self.reach_zotero()?;
        Ok(&mut self.personal)
    }
}
