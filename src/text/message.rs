//! A sentence as data: its kind and its values, worded in each language by an entry of a catalogue.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// The language of reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    #[default]
    En,
    Zh,
}

/// It reads as its English. Text that is not ours, such as a provider's error, comes in by `From` and stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(Option<Arc<Parts>>);

#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Parts {
    english: String,
    /// None for text that is the same in every language.
    chinese: Option<String>,
    kind: &'static str,
    values: Vec<(&'static str, Message)>,
}

/// Declares a function for each kind of sentence. A wording that drops a value, or invents one, does not compile.
macro_rules! catalogue {
    ($($kind:ident($($value:ident),*): $english:literal, $chinese:literal;)+) => {$(
        pub fn $kind($($value: impl Into<$crate::text::Message>),*) -> $crate::text::Message {
            $(let $value = $value.into();)*
            let english = format!($english, $($value = $value),*);
            let chinese = format!($chinese, $($value = $value.in_language($crate::text::Language::Zh)),*);
            $crate::text::Message::worded(stringify!($kind), vec![$((stringify!($value), $value)),*], english, chinese)
        }
    )+};
}
pub(crate) use catalogue;

impl Message {
    pub fn worded(kind: &'static str, values: Vec<(&'static str, Self)>, english: String, chinese: String) -> Self {
        Self(Some(Arc::new(Parts { english, chinese: Some(chinese), kind, values })))
    }

    /// Text that its author gave in both languages.
    pub fn translated(english: impl Into<String>, chinese: impl Into<String>) -> Self {
        Self::worded("", Vec::new(), english.into(), chinese.into())
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>, joint: impl Into<Self>) -> Self {
        let (items, joint): (Vec<Self>, Self) = (items.into_iter().map_into().collect(), joint.into());
        let join = |language| items.iter().map(|item| item.in_language(language)).join(joint.in_language(language));
        let (english, chinese) = (join(Language::En), join(Language::Zh));
        Self::worded("", items.into_iter().map(|item| ("item", item)).collect(), english, chinese)
    }

    /// `1 line`, `2 lines`, `2 行`.
    pub fn counted(count: usize, unit: Self) -> Self {
        Self::translated(super::counted(count, &unit), format!("{count} {}", unit.in_language(Language::Zh)))
    }

    /// Its start, on one line, in each language.
    pub fn excerpt(&self, most_chars: usize) -> Self {
        let [english, chinese] =
            [Language::En, Language::Zh].map(|it| super::excerpt(self.in_language(it), most_chars));
        Self::worded(self.kind(), self.values().to_vec(), english, chinese)
    }

    /// The name of its entry in a catalogue. Empty for any other text.
    pub fn kind(&self) -> &'static str {
        self.0.as_ref().map_or("", |parts| parts.kind)
    }

    /// What its entry was given, by name.
    pub fn values(&self) -> &[(&'static str, Self)] {
        self.0.as_ref().map_or(&[], |parts| &parts.values)
    }

    pub fn in_language(&self, language: Language) -> &str {
        self.chinese().filter(|_| language == Language::Zh).unwrap_or(self)
    }

    /// None where it reads the same as the English.
    pub fn chinese(&self) -> Option<&str> {
        self.0.as_ref()?.chinese.as_deref().filter(|chinese| *chinese != self.as_str())
    }

    pub fn as_str(&self) -> &str {
        self.0.as_ref().map_or("", |parts| &parts.english)
    }
}

macro_rules! verbatim {
    ($($type:ty),+) => {$(
        impl From<$type> for Message {
            fn from(text: $type) -> Self {
                Self(Some(Arc::new(Parts { english: text.to_string(), ..Parts::default() })))
            }
        }
    )+};
}
verbatim!(&str, String, &String, usize, u32, u64);

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}
