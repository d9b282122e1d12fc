//! How many: an exact number, or a range.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::input::{Never, Shape};
use crate::score::reasons;
use crate::text::Message;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Bounds {
    pub min: usize,
    pub max: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Range {
    min: Option<usize>,
    max: Option<usize>,
}

impl Bounds {
    pub const SOME: Self = Self { min: 1, max: None };

    pub fn exceeded_by(self, count: usize) -> bool {
        self.max.is_some_and(|max| count > max)
    }

    /// Whether no higher count would change the answer of `contains`.
    pub fn is_settled_by(self, count: usize) -> bool {
        self.exceeded_by(count) || (self.max.is_none() && count >= self.min)
    }

    pub fn contains(self, count: usize) -> bool {
        count >= self.min && !self.exceeded_by(count)
    }
}

impl<'de> Deserialize<'de> for Bounds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bounds = match Shape::<Never, Range>::read(deserializer)?.value {
            Shape::Scalar { text, .. } => text.parse().ok().map(|count| Self { min: count, max: Some(count) }),
            Shape::Map(Range { min, max }) => Some(Self { min: min.unwrap_or(0), max }),
        };
        let can_hold_and_fail =
            |bounds: &Self| !bounds.exceeded_by(bounds.min) && (bounds.min > 0 || bounds.max.is_some());
        bounds
            .filter(can_hold_and_fail)
            .ok_or_else(|| de::Error::custom("expected a number, or a range such as `{ min: 1, max: 3 }`"))
    }
}

schema_any_of!(Bounds, |generator| [{ "type": "integer", "minimum": 0 }, Range::json_schema(generator)]);

impl From<Bounds> for Message {
    fn from(Bounds { min, max }: Bounds) -> Self {
        match max {
            Some(max) if min == max => reasons::exactly(max),
            Some(max) if min == 0 => reasons::at_most(max),
            Some(max) => reasons::between(min, max),
            None => reasons::at_least(min),
        }
    }
}
