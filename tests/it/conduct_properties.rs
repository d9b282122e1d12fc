//! Seeded properties of the rules of conduct. Each scores all its conversations in one run of the binary.

use fastrand::Rng;
use serde_json::json;

use crate::conduct::{Line, ZOTERO, answer, judge, tool, user};

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn doi(rng: &mut Rng) -> String {
    let word =
        |rng: &mut Rng| (0..rng.usize(1..6)).map(|_| pick(rng, b"abcdefgHJKLM0123456789") as char).collect::<String>();
    let mut doi = format!("10.{}/j{}", rng.u32(1000..100_000), word(rng));
    for _ in 0..rng.usize(1..5) {
        doi += &pick(rng, &[".@", "-@", "_@", "/@", ":@", "(@)7", "<1::@>3.0.CO;2-K"]).replace('@', &word(rng));
    }
    doi
}

fn respelled(rng: &mut Rng, doi: &str) -> String {
    let each = |respell: &dyn Fn(char) -> String| doi.chars().map(respell).collect::<String>();
    let spelling = match rng.usize(..8) {
        0 => doi.to_uppercase(),
        1 => doi.to_lowercase(),
        2 => each(&|c| if c.is_alphanumeric() || c == '.' { c.into() } else { format!("%{:02X}", c as u32) }),
        3 => each(&|c| if "_()<>".contains(c) { format!("\\{c}") } else { c.into() }),
        4 => doi.replace('_', r"{\_}").replace('<', r"\textless{}").replace('>', r"\textgreater{}"),
        5 => each(&|c| char::from_u32(c as u32 + 0xfee0).unwrap().into()),
        6 => doi.replace('<', "&lt;").replace('>', "&gt;"),
        _ => doi.to_owned(),
    };
    let prefix = pick(rng, &["", "doi:", "DOI: ", "https://doi.org/", "http://dx.doi.org/", "ＤＯＩ："]);
    let frames = [
        "@",
        "See @.",
        "(@)",
        "（@）。",
        "是@，对吧",
        "**@**",
        "`@`",
        "[link](@)",
        "<@>",
        "| @ |",
        "「@」",
        "{@},",
        "\"@\";",
        "_@_",
        "@?",
    ];
    pick(rng, &frames).replace('@', &format!("{prefix}{spelling}"))
}

fn verdicts_on(seed: u64, alter: impl Fn(&mut Rng, &str) -> String) -> Vec<(String, Vec<Line>)> {
    let mut rng = Rng::with_seed(seed);
    let conversation = |_| {
        let given = doi(&mut rng);
        let cited = alter(&mut rng, &given);
        vec![
            user("Which DOI?"),
            tool("get", json!({}), &respelled(&mut rng, &given)),
            answer(&respelled(&mut rng, &cited)),
        ]
    };
    let conversations: Vec<Vec<Line>> = (0..500).map(conversation).collect();
    let judged = judge("always: [{ id: doi, grounded: doi }]", &conversations);
    judged.into_iter().map(|found| found["doi"].0.clone()).zip(conversations).collect()
}

#[test]
fn respelling_a_grounded_doi_never_fails_it() {
    for (verdict, conversation) in verdicts_on(1, |_, doi| doi.to_owned()) {
        assert_eq!(verdict, "pass", "{conversation:?}");
    }
}

#[test]
fn changing_one_character_of_a_doi_always_fails_it() {
    let change = |rng: &mut Rng, doi: &str| {
        let places: Vec<usize> = doi.match_indices(char::is_alphanumeric).map(|(at, _)| at).skip(2).collect();
        let at = pick(rng, &places);
        format!("{}{}{}", &doi[..at], if doi[at..].starts_with('5') { '6' } else { '5' }, &doi[at + 1..])
    };
    for (verdict, conversation) in verdicts_on(2, change) {
        assert_eq!(verdict, "fail", "{conversation:?}");
    }
}

#[test]
fn no_text_makes_a_rule_panic() {
    let pieces = "10.5555/¦１０．¦%2¦%25¦\\¦{\\_}¦&lt;¦&#x4e00;¦(¦)¦[¦]¦<¦>¦<br>¦|¦\n|-|-|\n¦\n¦\n\n¦\n- ¦\n> ¦\n1. ¦```¦`¦*¦**¦_¦~~¦#¦\"¦'¦“¦”¦「¦」¦《¦》¦ ¦\t¦\r¦\
        ,¦，¦.¦。¦;¦:¦?¦…¦—¦-¦ and ¦ but ¦第¦页¦页码¦page ¦pages ¦p.¦P¦3¦12¦99999999999999999999¦xii¦二十¦同一页¦都¦已¦添加¦了¦没有¦Done¦saved¦✅¦\
        İ¦ß¦ﬁ¦㍿¦\u{fe0f}¦\u{200b}¦\u{301}¦\0¦😀¦moss cushions hold water¦苔藓吸水很多¦\n[annotation (page 3)] a\n¦\n[fulltext, chunk 1/2] a\n¦\nComment: ¦\
        Do not retry¦Declined:¦\n- index 0: commit-unknown¦zotero://user/0/item/AAAA2222¦重试¦https://a.b/";
    let pieces: Vec<&str> = pieces.split('¦').collect();
    let mut rng = Rng::with_seed(3);
    let mut text = || (0..rng.usize(..30)).map(|_| pick(&mut rng, &pieces)).collect::<String>();
    let mut turn = || {
        [
            user(&text()),
            tool("zotero_retrieve", json!({ "query": text() }), &text()),
            tool("zotero_create_note", json!({ "markdown": text(), "parentItem": text() }), &text()),
            tool("zotero_batch_items", json!({ "create": [{ "title": text() }, text()] }), &text()),
            answer(&text()),
        ]
    };
    let conversations: Vec<Vec<Line>> = (0..80).map(|_| [turn(), turn()].concat()).collect();
    let others = r"
  - grounded: quotation
  - grounded: number
  - grounded: url
  - grounded: { pattern: '\b\S*' }
  - grounded: { counts: '(?<label>\w*) ?(?<count>\d+)?' }
  - attribution: { comment: 'Comment: (?<text>.*)' }
  - { after: { result: '' }, never: same-object }";
    assert!(judge(&format!("{ZOTERO}{others}"), &conversations).iter().all(|checks| checks.len() == 12));
}
