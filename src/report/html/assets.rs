//! The page's own style and script, and the policy that lets only them in.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

pub const STYLES: [&str; 3] =
    [include_str!("style/base.css"), include_str!("style/overview.css"), include_str!("style/conversation.css")];

/// Each after those that it imports. They become one module, so their top-level names must differ.
pub const MODULES: [&str; 22] = [
    include_str!("script/dom.js"),
    include_str!("script/data.js"),
    include_str!("script/words.js"),
    include_str!("script/route.js"),
    include_str!("script/parts.js"),
    include_str!("script/storage.js"),
    include_str!("script/bookmarks.js"),
    include_str!("script/labels.js"),
    include_str!("script/search.js"),
    include_str!("script/filter.js"),
    include_str!("script/verdict.js"),
    include_str!("script/matrix.js"),
    include_str!("script/charts.js"),
    include_str!("script/listing.js"),
    include_str!("script/overview.js"),
    include_str!("script/marks.js"),
    include_str!("script/findings.js"),
    include_str!("script/conversation.js"),
    include_str!("script/pair.js"),
    include_str!("script/case.js"),
    include_str!("script/keys.js"),
    include_str!("script/main.js"),
];

/// Nothing is fetched or sent, nothing else runs, and no script can turn text into markup.
pub fn policy(style: &str, script: &str) -> String {
    let [style, script] = [style, script].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'"
    )
}

/// Drops the imports, each of which takes one line. Lines end as a browser reads them, or the hashes would not fit.
pub fn join(files: &[&str]) -> String {
    let lines = files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.trim_start(), "\n"]).collect()
}
