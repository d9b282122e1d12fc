//! Renders results. What a model, a tool or a user wrote stays text in every format.

mod audit;
mod calibration;
mod caveats;
mod comparison;
pub mod csv;
mod figures;
mod forecast;
mod history;
pub mod html;
mod json;
mod junit;
pub mod listing;
mod markdown;
mod matrix;
pub mod offer;
mod recall;
pub mod started;
pub mod table;
mod text;
mod translations;
pub mod turn;

use std::io::{self, Write};

use self::translations::Translations;
use crate::engine::Report;
use crate::trace::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Junit,
}

impl Report {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write_in(None, format, out)
    }

    /// Unless a language is asked for, what people read is in the suite's, and what programs read is in English.
    pub fn write_in(&self, asked: Option<Language>, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let usual = if matches!(format, Format::Text | Format::Markdown) { self.language() } else { Language::En };
        let words = &Translations::of(self, asked.unwrap_or(usual));
        match format {
            Format::Text => text::write(self, words, out),
            Format::Json => json::write(self, words, out),
            Format::Csv if self.runs.is_empty() && !self.histories.is_empty() => {
                history::write_csv(&self.histories, out)
            }
            Format::Csv => csv::write(self, words, out),
            Format::Markdown => markdown::write(self, words, out),
            Format::Junit => junit::write(self, words, out),
        }
    }

    /// That of the first suite.
    pub fn language(&self) -> Language {
        self.runs.first().map(|run| run.results.language).unwrap_or_default()
    }
}
