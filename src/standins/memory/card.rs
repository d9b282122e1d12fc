//! A memory card, and the plugin's way of telling time.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::standins::units;

pub const MOST_CARDS: usize = 5000;
pub const DAY: i64 = 86_400;
/// Where the clock starts, in seconds since 1970: 12:00 on 2026-03-18. Local time is UTC.
pub const START: i64 = 1_773_835_200;

/// In the order of the groups in the memory block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Profile,
    Preference,
    Boundary,
    Impression,
    Promise,
    Episode,
}

impl Kind {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Profile => "关于你",
            Self::Preference => "相处习惯",
            Self::Boundary => "你不喜欢的",
            Self::Impression => "我的感觉",
            Self::Promise => "说好的事",
            Self::Episode => "我们的故事",
        }
    }

    pub(super) fn group(self) -> &'static str {
        match self {
            Self::Profile => "about",
            Self::Preference => "habits",
            Self::Boundary => "dislikes",
            Self::Impression => "impressions",
            Self::Promise => "promises",
            Self::Episode => "stories",
        }
    }

    /// Lower goes into the budget first.
    pub(super) fn pin_priority(self) -> u8 {
        match self {
            Self::Boundary => 1,
            Self::Profile => 2,
            Self::Preference => 3,
            Self::Impression => 4,
            Self::Promise => 5,
            Self::Episode => 6,
        }
    }

    /// Events are not pinned by default, and come back by themselves while they are recent.
    pub(super) fn is_event(self) -> bool {
        matches!(self, Self::Promise | Self::Episode)
    }
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub id: String,
    pub kind: Kind,
    pub text: String,
    pub source: String,
    pub key: Option<String>,
    pub pinned: bool,
    pub created_at: Moment,
    pub updated_at: Moment,
}

impl Card {
    /// Which field is over the plugin's limit, if one is, with that limit.
    pub fn overlong_field(&self) -> Option<(&'static str, usize)> {
        let key = self.key.as_deref().unwrap_or_default();
        [("text", self.text.as_str(), 4000), ("source", self.source.as_str(), 8000), ("key", key, 200)]
            .into_iter()
            .find_map(|(field, value, most)| (units(value) > most).then_some((field, most)))
    }

    /// Sorts the newest first, and cards of one moment by id.
    pub(super) fn newest_first(&self) -> (std::cmp::Reverse<Moment>, &str) {
        (std::cmp::Reverse(self.updated_at), &self.id)
    }
}

/// Seconds since 1970. Serialised in RFC 3339.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "String")]
pub struct Moment(pub i64);

impl Moment {
    fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or_default()
    }

    pub(super) fn date(self) -> Date {
        TimeZone::UTC.to_datetime(self.timestamp()).date()
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.timestamp().to_string()
    }
}
