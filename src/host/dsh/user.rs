//! The scripted user, who declines whatever the suite does not grant.

use serde::Deserialize;

use super::protocol::{Card, Choice};
use crate::error::{Error, Result};
use crate::input::Names;
use crate::suite::Case;
use crate::text;
use crate::tools::{Breakdown, CardAnswer, DshConfig};

#[derive(Deserialize)]
struct Setup {
    approve: Option<Names>,
    #[serde(default)]
    answers: Vec<CardAnswer>,
}

pub struct User {
    pub approves: Names,
    answers: Vec<CardAnswer>,
}

impl User {
    pub fn in_case(case: &Case, config: &DshConfig) -> Result<Self> {
        let setup = Setup::deserialize(&case.setup.value)
            .map_err(|error| Error::from_serde(&error.to_string()).at(&case.setup.place))?;
        Ok(Self {
            approves: setup.approve.unwrap_or_else(|| config.approve.clone()),
            answers: setup.answers.into_iter().chain(config.answers.iter().cloned()).collect(),
        })
    }

    /// `tool` is the one whose call raised the card.
    pub fn choose(&self, card: &Card, tool: Option<&str>) -> Result<Choice, Breakdown> {
        let labels = || card.options.iter().map(|option| &option.label);
        let texts = || [&card.id, &card.question].into_iter().chain(&card.detail);
        let fits = |answer: &&CardAnswer| answer.card.as_ref().is_none_or(|it| texts().any(|text| it.is_match(text)));

        if let Some(answer) = self.answers.iter().find(fits) {
            if let Some(stray) = answer.select.iter().find(|label| !labels().any(|offered| offered == *label)) {
                let advice = text::suggest(stray, labels());
                return Err(Breakdown(format!("the card `{}` has no option `{stray}`; {advice}", card.id)));
            }
            let selected = answer.select.iter().cloned().collect();
            return Ok(Choice { id: card.id.clone(), selected, custom: answer.text.clone() });
        }
        // Only a plan card says which of its options means yes. Any other is left without a choice.
        let selected = card.intent.as_ref().and_then(|intent| intent.approve.as_ref()).and_then(|yes| {
            let approved = tool.is_some_and(|tool| self.approves.contains(tool));
            if approved { Some(yes) } else { labels().rfind(|label| *label != yes) }
        });
        Ok(Choice { id: card.id.clone(), selected: selected.into_iter().cloned().collect(), custom: None })
    }
}
