//! Checks that are decided exactly: what was called, stored, listed or quoted.

/// The JSON Schema of a key that may be written in several ways.
macro_rules! schema_any_of {
    ($name:ident, |$generator:ident| $ways:tt) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "anyOf": $ways })
            }
        }
    };
}

pub mod bounds;
pub mod calls;
pub mod count;
pub mod given;
pub mod grounded;
pub mod in_order;
pub mod lists;
pub mod outline;
pub mod sequence;
pub mod state;
pub mod states;
