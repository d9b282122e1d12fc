//! A sentence as data: its kind and its values, worded by an entry of a catalogue.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use itertools::Itertools;

/// It reads as its English. Text that is not ours, such as a provider's error, comes in by `From` and stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(Option<Arc<Parts>>);

#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Parts {
    english: String,
    /// The name of its entry. Empty for text that no catalogue words.
    kind: &'static str,
    values: Vec<(&'static str, Message)>,
}

/// Declares a function for each kind of sentence. A wording that drops a value, or invents one, does not compile.
macro_rules! catalogue {
    ($($kind:ident($($value:ident),*): $english:literal;)+) => {$(
        pub fn $kind($($value: impl Into<$crate::text::Message>),*) -> $crate::text::Message {
            $(let $value = $value.into();)*
            let english = format!($english, $($value = $value),*);
            $crate::text::Message::worded(stringify!($kind), vec![$((stringify!($value), $value)),*], english)
        }
    )+};
}
pub(crate) use catalogue;

impl Message {
    pub fn worded(kind: &'static str, values: Vec<(&'static str, Self)>, english: String) -> Self {
        Self(Some(Arc::new(Parts { english, kind, values })))
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>, joint: impl Into<Self>) -> Self {
        items.into_iter().map(Into::<Self>::into).join(&joint.into()).into()
    }

    /// `1 line`, `2 lines`.
    pub fn counted(count: usize, unit: Self) -> Self {
        super::counted(count, &unit).into()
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
