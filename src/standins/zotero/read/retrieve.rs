//! `zotero_retrieve`: the passages of one item that match a query.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::standins::zotero::failure::{Answer, Checked, answer, require};
use crate::standins::zotero::item::{CONTENT_TYPE, Item, ItemType};
use crate::standins::zotero::library::Library;
use crate::standins::zotero::ranking::{rank, share_found};
use crate::standins::zotero::refs::{Kind, Ref};
use crate::standins::zotero::request::{Request, within};
use crate::standins::zotero::world::{Setup, World};
use crate::standins::{merged, name_of};
use crate::text::counted;

const BUDGET_CHARS: usize = 6_000;
/// About 200 words.
const CHUNK_CHARS: usize = 1_200;
const CHUNKS_A_PAGE: usize = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Retrieve {
    r#ref: String,
    query: String,
    sources: Option<Vec<Source>>,
    passages: Option<i64>,
    #[serde(default)]
    attachment_policy: Policy,
    #[serde(default)]
    attachment_refs: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Source {
    Annotation,
    Note,
    Abstract,
    Fulltext,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Policy {
    #[default]
    Best,
    AllIndexed,
    Specified,
}

struct Passage<'a> {
    source: Source,
    holder: &'a Item,
    text: String,
    /// Its number, from 1, and how many there are.
    chunk: Option<(usize, usize)>,
}

impl<'a> Passage<'a> {
    fn all(source: Source, library: &'a Library, item: &'a Item, files: &[&'a Item]) -> Vec<Self> {
        let whole = |holder, text: &String| Self { source, holder, text: text.clone(), chunk: None };
        // The chunks lie evenly among `count`, of which the rest match no query.
        let chunked = |holder, chunks: Vec<String>, count: usize| {
            let numbers = (1..).step_by((count / chunks.len().max(1)).max(1));
            chunks.into_iter().zip(numbers).map(move |(text, n)| Self { source, holder, text, chunk: Some((n, count)) })
        };
        match source {
            Source::Annotation => {
                let annotations = library.descendants_of_type(item, ItemType::Annotation);
                annotations.into_iter().map(|annotation| whole(annotation, &annotation.text)).collect()
            }
            Source::Note => {
                let notes = library.children(item).chain([item]).filter(|note| note.item_type == ItemType::Note);
                let split = |note: &'a Item| {
                    let parts =
                        note.text.chars().collect_vec().chunks(CHUNK_CHARS).map(String::from_iter).collect_vec();
                    let count = parts.len();
                    chunked(note, parts, count)
                };
                notes.flat_map(split).collect()
            }
            Source::Abstract => item.summary.iter().map(|summary| whole(item, summary)).collect(),
            Source::Fulltext => {
                files.iter().flat_map(|file| chunked(*file, file.fulltext.clone(), indexed_chunks(file))).collect()
            }
        }
    }

    fn searched_text(&self) -> String {
        format!("{}\n{}", self.text, self.holder.comment.as_deref().unwrap_or_default())
    }

    fn render(&self, library: &Library, query: &str) -> (String, Value) {
        let (link, Item { page, comment, .. }) = (library.link(self.holder), self.holder);
        let place = match (page, self.chunk) {
            (Some(page), _) => format!(" (page {page})"),
            (None, Some((number, count))) => format!(", chunk {number}/{count}"),
            (None, None) => String::new(),
        };
        let mut text = format!("\n[{}{place}] {link}\n{}", name_of(self.source), self.text);
        let mut matched_fields = None;
        if let Some(comment) = comment {
            let (fields, label): (&[&str], _) = match [&self.text, comment].map(|part| share_found(query, part) > 0.0) {
                [true, true] => (&["text", "comment"], "quoted text and the reader’s comment"),
                [true, false] => (&["text"], "quoted text"),
                [false, _] => (&["comment"], "the reader’s comment — these are the annotator’s words, not the paper’s"),
            };
            text += &format!("\nComment: {comment}\nMatched in: {label}");
            matched_fields = Some(fields);
        }
        let value = json!({
            "source": self.source,
            "sourceRef": link,
            "text": self.text,
            "chunkIndex": self.chunk.map(|(number, _)| number - 1),
            "chunkCount": self.chunk.map(|(_, count)| count),
            "comment": comment,
            "pageLabel": page,
            "matchedFields": matched_fields,
        });
        (text, value)
    }
}

impl Retrieve {
    fn wanted(&self) -> Checked<usize> {
        within("passages", self.passages, 1..=4, 4)
    }

    fn reads(&self, source: Source) -> bool {
        self.sources.as_ref().is_none_or(|sources| sources.contains(&source))
    }

    fn files<'a>(&self, world: &'a World, library: &'a Library, item: &'a Item) -> Checked<Vec<&'a Item>> {
        let own = |text: &String| {
            let (holder, file) = world.item(text, &[Kind::Attachment])?;
            let is_own = holder.id == library.id && file.parent.as_ref() == Some(&item.key);
            require(is_own, format!("{text} is not an attachment of this item.")).map(|()| file)
        };
        Ok(match self.attachment_policy {
            _ if !self.reads(Source::Fulltext) => Vec::new(),
            Policy::Best => library.best_attachment(item).into_iter().collect(),
            Policy::AllIndexed => library.descendants_of_type(item, ItemType::Attachment),
            Policy::Specified => {
                let files: Vec<&Item> = self.attachment_refs.iter().map(own).try_collect()?;
                files.into_iter().unique_by(|file| &file.key).collect()
            }
        })
    }
}

impl Request for Retrieve {
    fn check(&self, _: &Setup) -> Checked {
        Ref::parse(&self.r#ref, &[Kind::Item])?;
        self.wanted()?;
        require(!self.query.trim().is_empty(), "query must not be blank.")?;
        require(self.sources.as_ref().is_none_or(|sources| !sources.is_empty()), "sources must not be empty.")?;
        require(
            (self.attachment_policy == Policy::Specified) != self.attachment_refs.is_empty(),
            "attachmentRefs and attachmentPolicy \"specified\" need each other.",
        )?;
        require(self.attachment_refs.len() <= 16, "attachmentRefs takes at most 16 refs.")?;
        self.attachment_refs.iter().try_for_each(|text| Ref::parse(text, &[Kind::Attachment]).map(drop))
    }

    fn run(&self, world: &mut World) -> Answer {
        let (library, item) = world.item(&self.r#ref, &[Kind::Item])?;
        let files = self.files(world, library, item)?;
        let sources = [Source::Annotation, Source::Note, Source::Abstract, Source::Fulltext];
        let sources = sources.into_iter().filter(|source| self.reads(*source)).collect_vec();
        let passages = sources.iter().flat_map(|source| Passage::all(*source, library, item, &files)).collect_vec();
        let is_empty = |source: &Source| passages.iter().all(|passage| passage.source != *source);
        let skipped = sources.into_iter().filter(is_empty).map(name_of).collect_vec();

        let ranked = rank(&self.query, passages.iter().map(Passage::searched_text));
        let mut spent = 0;
        let best =
            ranked.iter().filter_map(|(place, _)| passages.get(*place)).take(self.wanted()?).take_while(|passage| {
                spent += passage.text.chars().count();
                spent <= BUDGET_CHARS
            });
        let (texts, evidence): (Vec<_>, Vec<_>) = best.map(|passage| passage.render(library, &self.query)).unzip();
        let truncated = evidence.len() < ranked.len();

        let mut lines = vec![format!("Evidence for {} ({})", library.link(item), counted(evidence.len(), "passage"))];
        let coverage = match self.attachment_policy {
            Policy::Best => best_file_coverage(library, &files, &mut lines),
            Policy::AllIndexed | Policy::Specified => coverage_by_file(library, &files, &mut lines),
        };
        lines.extend(texts);
        if evidence.is_empty() {
            lines.push("\nNo passage matched this query. The item may still have content.".to_owned());
        }
        if !skipped.is_empty() {
            lines.push(format!("\nSkipped unavailable sources: {}", skipped.join(", ")));
        }
        if truncated {
            lines.push(
                "\nMore evidence was left out by the budget; zotero_get with include shows what else there is.".into(),
            );
        }
        let value = json!({ "ref": library.link(item), "truncated": truncated, "sourcesSkipped": skipped, "evidence": evidence });
        answer(lines, merged([value, coverage]))
    }
}

/// The data holds only a few chunks of a file, so its size goes by its pages.
fn indexed_chunks(file: &Item) -> usize {
    if file.fulltext.is_empty() { 0 } else { (file.pages * CHUNKS_A_PAGE).max(file.fulltext.len()) }
}

fn indexed_chars(file: &Item) -> usize {
    indexed_chunks(file) * CHUNK_CHARS
}

fn best_file_coverage(library: &Library, files: &[&Item], lines: &mut Vec<String>) -> Value {
    let Some(file) = files.first().filter(|file| !file.fulltext.is_empty()) else { return Value::Null };
    let (link, chars, pages) = (library.link(file), indexed_chars(file), file.pages);
    lines.push(format!("Full text: {link} ({CONTENT_TYPE})"));
    lines.push(format!("Indexing coverage: {chars}/{chars} chars, {pages}/{pages} pages (complete)"));
    json!({
        "attachmentRef": link,
        "attachmentContentType": CONTENT_TYPE,
        "coverage": {
            "indexedChars": chars, "totalChars": chars, "indexedPages": pages, "totalPages": pages, "complete": true,
        },
    })
}

fn coverage_by_file(library: &Library, files: &[&Item], lines: &mut Vec<String>) -> Value {
    if files.is_empty() {
        return Value::Null;
    }
    let (total, unindexed) = (files.len(), files.iter().filter(|file| file.fulltext.is_empty()).count());
    lines.push(format!("\nFull-text sources read ({} of {total}):", total - unindexed));
    let mut attachments = Vec::new();
    for file in files {
        let (link, chars, chunks) = (library.link(file), indexed_chars(file), indexed_chunks(file));
        let (status, state) = match chunks {
            0 => ("unindexed", "no full text in Zotero's index".to_owned()),
            _ => ("indexed", format!("{}, {chars}/{chars} chars indexed", counted(chunks, "passage"))),
        };
        lines.push(format!("  - {link} ({CONTENT_TYPE}): {state}"));
        attachments.push(json!({ "ref": link, "contentType": CONTENT_TYPE, "status": status, "passages": chunks }));
    }
    if unindexed > 0 {
        lines.push(format!("{unindexed} of the {total} attachments gave no text, so that content is not covered."));
    }
    json!({ "attachments": attachments })
}
