//! `zotero_export`.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use crate::standins::merged;
use crate::standins::zotero::citation::Format;
use crate::standins::zotero::failure::{Answer, Checked, answer, require};
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, given};
use crate::standins::zotero::world::{Setup, World};

#[derive(Deserialize)]
pub struct Export {
    refs: Vec<String>,
    format: Format,
    style: Option<String>,
    locale: Option<String>,
}

impl Request for Export {
    fn check(&self, _: &Setup) -> Checked {
        require((1..=50).contains(&self.refs.len()), "refs takes from 1 to 50 refs.")?;
        let refs: Vec<Ref> = self.refs.iter().map(|text| Ref::parse(text, &[Kind::Item])).try_collect()?;
        require(
            refs.iter().map(|parsed| parsed.library).all_equal(),
            "These refs belong to different libraries, and one export takes one library. Split it into a call for each.",
        )
    }

    fn run(&self, world: &mut World) -> Answer {
        let found: Vec<_> = self.refs.iter().map(|text| world.item(text, &[Kind::Item])).try_collect()?;
        let found = found.into_iter().unique_by(|(_, item)| &item.key);
        let (links, items): (Vec<_>, Vec<_>) = found.map(|(library, item)| (library.link(item), item)).unzip();
        let (format, style, locale) = (self.format, given(&self.style), given(&self.locale));
        let entries = format.entries(&items, style, locale)?;
        let styled = json!({ "format": format, "style": style.unwrap_or("apa"), "locale": locale.unwrap_or("en-US") });
        match format {
            Format::Citation => {
                let cited = links.iter().zip(entries.iter().map(|entry| format!("<span>{entry}</span>"))).collect_vec();
                let citations = cited.iter().map(|(link, text)| json!({ "ref": link, "text": text })).collect_vec();
                let lines = cited.iter().map(|(link, text)| format!("{link}: {text}"));
                answer(lines, merged([styled, json!({ "citations": citations })]))
            }
            Format::Bibliography => {
                let rows = entries.iter().map(|entry| format!("  <div class=\"csl-entry\">{entry}</div>\n")).join("");
                let text = format!("<div class=\"csl-bib-body\">\n{rows}</div>");
                answer([text.clone()], merged([styled, json!({ "text": text })]))
            }
            _ => {
                let text = entries.join("\n\n");
                let listed = links.iter().zip(&items).map(|(link, item)| json!({ "ref": link, "title": item.title }));
                answer([text.clone()], json!({ "format": format, "text": text, "items": listed.collect_vec() }))
            }
        }
    }
}
