//! A recall file: cards, a query, and which of the cards should and should not come back.

use std::collections::HashSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::input::{Located, Origin};
use crate::standins::memory::{Card, Kind, LONGEST_QUERY, MOST_CARDS, Moment, START};
use crate::standins::units;

const FOLDER: &str = "prompts/recall";

/// When every query is asked.
pub const NOW: Moment = Moment(START);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The row of the table that it counts in.
    pub bucket: String,
    pub name: Located<String>,
    cards: Vec<WrittenCard>,
    pub query: String,
    /// Ids of cards that must all come back.
    #[serde(default)]
    pub want: Vec<Located<String>>,
    /// Ids of cards of which none may come back.
    #[serde(default)]
    pub avoid: Vec<Located<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenCard {
    id: Located<String>,
    kind: Kind,
    text: String,
    /// The same as `text` if left out.
    source: Option<String>,
    key: Option<String>,
    /// False if left out, whatever the kind.
    #[serde(default)]
    pinned: bool,
}

/// The file at that path, or else the set of that name: the project's own before the bundled one.
pub fn locate(file_or_name: &Path) -> Result<Origin> {
    let folders = [Origin::Disk(FOLDER.into()), Origin::Bundled(FOLDER.into())];
    let sets = || folders.iter().flat_map(Origin::entries).filter(Origin::is_file);
    let is_name = file_or_name.extension().is_none() && file_or_name.components().count() == 1;
    if !is_name || file_or_name.is_file() {
        return Ok(Origin::Disk(file_or_name.to_owned()));
    }
    let name = file_or_name.to_string_lossy();
    let known = || sets().map(|set| set.stem()).collect::<std::collections::BTreeSet<_>>();
    sets().find(|set| set.stem() == name).ok_or_else(|| Error::unknown("recall file", &name, known()))
}

pub fn read(origin: &Origin) -> Result<Vec<Scenario>> {
    let scenarios: Vec<Scenario> = origin.read_yaml()?;
    if scenarios.is_empty() {
        return Err(Error::new(format!("{origin} holds no scenario"))
            .help("write a list of `{ bucket, name, cards, query, want, avoid }`"));
    }
    Error::all(scenarios.iter().flat_map(Scenario::mistakes))?;
    Ok(scenarios)
}

impl Scenario {
    /// The bank: a minute between cards, and the last written a minute ago.
    pub fn cards(&self) -> Vec<Card> {
        let card = |(written, minutes): (&WrittenCard, i64)| Card {
            id: written.id.value.clone(),
            kind: written.kind,
            text: written.text.clone(),
            source: written.source.clone().unwrap_or_else(|| written.text.clone()),
            key: written.key.clone(),
            pinned: written.pinned,
            created_at: Moment(NOW.0 + 60 * minutes),
            updated_at: Moment(NOW.0 + 60 * minutes),
        };
        self.cards.iter().zip(-(self.cards.len() as i64)..).map(card).collect()
    }

    fn mistakes(&self) -> Vec<Error> {
        let mut mistakes = Vec::new();
        let mut ids = HashSet::new();
        for (written, card) in self.cards.iter().zip(self.cards()) {
            if !ids.insert(written.id.as_str()) {
                mistakes.push(Error::new(format!("two cards have the id `{}`", card.id)).at(&written.id.place));
            }
            if let Some((field, most)) = card.overlong_field() {
                mistakes.push(Error::new(format!("this card's `{field}` is longer than {most}")).at(&written.id.place));
            }
        }
        for id in self.want.iter().chain(&self.avoid).filter(|id| !ids.contains(id.as_str())) {
            mistakes.push(Error::unknown("card", id, self.cards.iter().map(|card| &card.id.value)).at(&id.place));
        }
        for id in self.avoid.iter().filter(|id| self.want.iter().any(|wanted| wanted.value == id.value)) {
            mistakes.push(Error::new(format!("`{}` is in both `want` and `avoid`", id.value)).at(&id.place));
        }
        if self.want.is_empty() && self.avoid.is_empty() {
            mistakes.push(Error::new("this scenario cannot fail").help("name a card under `want` or `avoid`"));
        }
        if self.cards.len() > MOST_CARDS {
            mistakes.push(Error::new(format!("this scenario has more than the {MOST_CARDS} cards that a bank holds")));
        }
        if units(&self.query) > LONGEST_QUERY {
            mistakes.push(Error::new(format!("this scenario's `query` is longer than {LONGEST_QUERY}")));
        }
        mistakes.into_iter().map(|mistake| mistake.at(&self.name.place)).collect()
    }
}
