//! Whole numbers, however they are written. All text here is folded.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use super::phrases::{ascii_boundaries, built_in};

/// A number in digits, with its groups of thousands and its decimals.
pub const FIGURE: &str = r"[0-9]+(?:,[0-9]{3}\b)*(?:\.[0-9]+)?";

const UNITS: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|\
                     sixteen|seventeen|eighteen|nineteen";
const TENS: &str = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";

/// The words that multiply what stands before them, the largest first.
const SCALES: [(&str, f64); 10] = [
    ("billion", 1e9),
    ("亿", 1e8),
    ("million", 1e6),
    ("万", 1e4),
    ("thousand", 1e3),
    ("千", 1e3),
    ("k", 1e3),
    ("hundred", 1e2),
    ("百", 1e2),
    ("dozen", 12.0),
];

/// Finds a number that says how many, in digits, in English or in Chinese. [`amount`] reads it.
pub static AMOUNT: LazyLock<String> = LazyLock::new(|| {
    let small = format!(r"(?:(?:{TENS})(?:[ -](?:{UNITS}))?|{UNITS})\b");
    let scale = "(?:hundred|thousand|[mb]illion|dozen)";
    let scaled = format!(r"(?:{small}|a)[ -]{scale}(?: {scale})?\b");
    let digit = "零〇一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾";
    let forms = [
        format!("(?:{FIGURE} ?[百千万亿]{{1,2}}){{1,3}}[0-9]*"),
        r"\b[0-9]{1,3}(?:[ '][0-9]{3}\b)+".to_owned(),
        format!(r"{FIGURE}(?:k\b| {scale}\b)?"),
        format!("[{digit}][{digit}百千万亿佰仟]{{0,24}}"),
        format!(r"\b{scaled}(?:,? (?:and )?{scaled}){{0,3}}(?:[ -](?:and )?{small})?|\b{small}"),
    ];
    ascii_boundaries(&forms.join("|"))
});

/// `1,250`, `1.2k`, `twelve hundred and fifty`, `一千二百五`, `1.2万`. None for a fraction.
pub fn amount(text: &str) -> Option<u64> {
    fn value(text: &str) -> Option<f64> {
        let Some((scale, (high, low))) = SCALES.iter().find_map(|(word, scale)| Some((scale, text.split_once(word)?)))
        else {
            let digits = text.replace([',', ' ', '\''], "");
            let words = || chinese(text).or_else(|| english(&text.replace(',', ""))).map(f64::from);
            return if digits.starts_with(|c: char| c.is_ascii_digit()) { digits.parse().ok() } else { words() };
        };
        let high = if matches!(high.trim_matches([' ', ',', '-']), "" | "a") { 1.0 } else { value(high.trim())? };
        let low = match low.trim_matches([' ', ',']) {
            "" => 0.0,
            // In 一千二 the last digit counts hundreds.
            digit if digit.chars().count() == 1 && digit != "十" => value(digit)? * scale / 10.0,
            low => value(low)?,
        };
        Some(high * scale + low)
    }
    const LONGEST: usize = 200;
    let value = value(Some(text.trim()).filter(|text| text.len() <= LONGEST)?)?;
    ((value - value.round()).abs() < 1e-6).then_some(value.round() as u64)
}

/// The amounts in a text, with their bytes.
pub fn amounts(text: &str) -> impl Iterator<Item = (Range<usize>, u64)> {
    static ANY: LazyLock<Regex> = LazyLock::new(|| built_in(&AMOUNT));
    ANY.find_iter(text).filter_map(|found| Some((found.range(), amount(found.as_str())?)))
}

/// The amounts that are not written in digits alone, such as `two hundred` and `8.6万`.
pub fn worded(text: &str) -> impl Iterator<Item = (Range<usize>, u64)> {
    amounts(text).filter(|(span, _)| text[span.clone()].contains(char::is_alphabetic))
}

/// The text without the commas between its thousands.
pub fn ungrouped(text: &str) -> Cow<'_, str> {
    static GROUPED: LazyLock<Regex> = LazyLock::new(|| built_in(r"\b[0-9]{1,3}(?:,[0-9]{3}\b)+"));
    GROUPED.replace_all(text, |found: &regex::Captures<'_>| found[0].replace(',', ""))
}

/// One spelling for a [`FIGURE`]: `1,250.50` is `1250.5`.
pub fn shortest(figure: &str) -> String {
    let figure = if figure.contains('.') { figure.trim_end_matches('0').trim_end_matches('.') } else { figure };
    figure.replace(',', "")
}

/// The whole of the number in a text of which these bytes are a part, as `3600` is of `-3,600.50`.
pub fn figure_around<'t>(text: &'t str, part: &Range<usize>) -> Option<&'t str> {
    const LONGEST: usize = 40;
    static SIGNED: LazyLock<Regex> = LazyLock::new(|| built_in(&format!("-?{FIGURE}")));
    let start = text.floor_char_boundary(part.start.saturating_sub(LONGEST));
    let mut near = SIGNED.find_iter(&text[start..text.floor_char_boundary(part.end + LONGEST)]);
    near.find(|found| start + found.start() <= part.start && part.end <= start + found.end()).map(|it| it.as_str())
}

/// The whole number in digits that a text begins with, and its length.
pub fn leading(text: &str) -> Option<(u64, usize)> {
    static LEADING: LazyLock<Regex> = LazyLock::new(|| built_in(&format!(r"^{FIGURE}\b")));
    let figure = LEADING.find(text)?;
    Some((figure.as_str().replace(',', "").parse().ok()?, figure.len()))
}

pub fn parse(text: &str) -> Option<u32> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text);
    digits.parse().ok().or_else(|| chinese(text)).or_else(|| english(text)).or_else(|| roman(text))
}

pub fn is_year(number: u64) -> bool {
    (1900..2100).contains(&number)
}

pub fn is_chinese(c: char) -> bool {
    chinese_digit(c).or(chinese_unit(c)).is_some()
}

fn chinese_digit(c: char) -> Option<u32> {
    match c {
        '零' | '〇' => Some(0),
        '一' | '壹' => Some(1),
        '二' | '两' | '贰' => Some(2),
        '三' | '叁' => Some(3),
        '四' | '肆' => Some(4),
        '五' | '伍' => Some(5),
        '六' | '陆' => Some(6),
        '七' | '柒' => Some(7),
        '八' | '捌' => Some(8),
        '九' | '玖' => Some(9),
        _ => None,
    }
}

fn chinese_unit(c: char) -> Option<u32> {
    match c {
        '十' | '拾' => Some(10),
        '廿' => Some(20),
        '卅' => Some(30),
        '百' | '佰' => Some(100),
        '千' | '仟' => Some(1000),
        _ => None,
    }
}

/// Both `一百零五` and `一〇五`.
pub fn chinese(text: &str) -> Option<u32> {
    let (mut total, mut digits) = (0_u32, None::<u32>);
    for c in text.chars() {
        match chinese_unit(c) {
            Some(unit) => total = total.checked_add(digits.take().unwrap_or(1).checked_mul(unit)?)?,
            None => digits = Some(digits.unwrap_or(0).checked_mul(10)?.checked_add(chinese_digit(c)?)?),
        }
    }
    total.checked_add(digits.unwrap_or(0)).filter(|_| !text.is_empty())
}

/// Both `forty-two` and `forty-second`.
pub fn english(text: &str) -> Option<u32> {
    let mut words = text.split([' ', '-']).filter(|word| !matches!(*word, "" | "and")).peekable();
    words.peek()?;
    words.try_fold(0_u32, |total, word| match word {
        "hundred" | "hundredth" => total.max(1).checked_mul(100),
        word => total.checked_add(english_word(word)?),
    })
}

fn english_word(word: &str) -> Option<u32> {
    static VALUES: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
        let tens = TENS.split('|').zip((20..).step_by(10));
        // With the stem of `twentieth`.
        let tens = tens.flat_map(|(ten, value)| [(ten.to_owned(), value), (ten.replace("ty", "tie"), value)]);
        UNITS.split('|').map(str::to_owned).zip(0..).chain(tens).collect()
    });
    let cardinal = match word {
        "first" => "one",
        "second" => "two",
        "third" => "three",
        "fifth" => "five",
        "eighth" => "eight",
        "ninth" => "nine",
        "twelfth" => "twelve",
        word => word.strip_suffix("th").unwrap_or(word),
    };
    VALUES.get(cardinal).copied()
}

/// Only up to 399, so that `mix` and `did` stay words.
fn roman(text: &str) -> Option<u32> {
    const ONES: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    const TENS: [&str; 10] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
    let rest = text.trim_start_matches('c');
    let hundreds = Some(text.len() - rest.len()).filter(|count| *count < 4)?;
    let value = (0..100).find(|value| rest.strip_prefix(TENS[value / 10]) == Some(ONES[value % 10]))?;
    Some((100 * hundreds + value) as u32).filter(|value| *value > 0)
}

#[test]
fn reads_every_system_of_numerals() {
    let read = ["105", "一百零五", "一〇五", "one hundred and five", "cv", "105th", "壹佰零伍"].map(parse);
    assert_eq!(read, [Some(105); 7]);
    assert_eq!(["十二", "xii", "twelfth"].map(parse), [Some(12); 3]);
    assert_eq!(["廿三", "twenty-third", "xxiii"].map(parse), [Some(23); 3]);
    assert_eq!(["九十", "ninety", "ninetieth"].map(parse), [Some(90); 3]);
    assert_eq!(["", "mix", "civil", "and", "九九九九九九九九九九九"].map(parse), [None; 5]);
}

#[test]
fn reads_an_amount_whole() {
    let read = |text| amounts(text).map(|(_, amount)| amount).collect::<Vec<_>>();
    let english = ["1,250", "1 250", "1.25k", "twelve hundred and fifty", "one thousand, two hundred fifty"];
    for text in english.into_iter().chain(["一千二百五十", "一千二百五", "1千250", "0.125万", "壹仟贰佰伍拾"])
    {
        assert_eq!(read(text), [1250], "{text}");
    }
    assert_eq!(
        read("a dozen, sixteen, twenty-one; 2 million, 两万零五, 十二万, 1.5, someone"),
        [12, 16, 21, 2_000_000, 20_005, 120_000]
    );
}
