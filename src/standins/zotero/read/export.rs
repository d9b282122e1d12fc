//! `zotero_export`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::standins::zotero::citation::{Dialect, Markup, Style, bibtex, csl_json, ris};
use crate::standins::zotero::failure::{Answer, Checked, answer, merged, require};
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

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Citation,
    Bibliography,
    Bibtex,
    Biblatex,
    Ris,
    Csljson,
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
        let style = || Style::new(given(&self.style), given(&self.locale), Markup::Html);
        let styled = json!({
            "format": self.format,
            "style": given(&self.style).unwrap_or("apa"),
            "locale": given(&self.locale).unwrap_or("en-US"),
        });
        let text = match self.format {
            Format::Citation => {
                let style = style()?;
                let cited = items.iter().map(|item| format!("<span>{}</span>", style.in_text(item)));
                let cited = links.iter().zip(cited).collect_vec();
                let citations = cited.iter().map(|(link, text)| json!({ "ref": link, "text": text })).collect_vec();
                let lines = cited.iter().map(|(link, text)| format!("{link}: {text}"));
                return answer(lines, merged(styled, json!({ "citations": citations })));
            }
            Format::Bibliography => {
                let entries = style()?.bibliography(&items);
                let rows = entries.iter().map(|entry| format!("  <div class=\"csl-entry\">{entry}</div>\n")).join("");
                let text = format!("<div class=\"csl-bib-body\">\n{rows}</div>");
                return answer([text.clone()], merged(styled, json!({ "text": text })));
            }
            Format::Bibtex => items.iter().map(|item| bibtex(item, Dialect::Bibtex)).join("\n\n"),
            Format::Biblatex => items.iter().map(|item| bibtex(item, Dialect::Biblatex)).join("\n\n"),
            Format::Ris => items.iter().map(|item| ris(item)).join("\n\n"),
            Format::Csljson => csl_json(&items),
        };
        let listed = links.iter().zip(&items).map(|(link, item)| json!({ "ref": link, "title": item.title }));
        answer([text.clone()], json!({ "format": self.format, "text": text, "items": listed.collect_vec() }))
    }
}
