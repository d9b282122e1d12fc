//! Tests how a language model uses a plugin's tools.

mod compare;
mod error;
mod input;
mod model;
mod recall;
mod score;
mod text;
mod tools;
mod trace;
