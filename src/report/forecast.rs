//! What a run would play, for `--dry-run`.

use std::io::{self, Write};

use super::Format;
use super::csv::Sheet;
use super::figures::{amount, thousands};
use super::table::{self, BOLD, Cell};
use crate::engine::{Forecast, Line};
use crate::text::{counted, excerpt, printable};

impl Forecast {
    /// The formats for results have no form of their own for this, and get the text.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => {
                serde_json::to_writer(&mut *out, self).map_err(io::Error::from).and_then(|()| writeln!(out))
            }
            Format::Csv => self.write_csv(out),
            _ => self.write_text(out),
        }
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let columns = ["model", "variant", "session", "cases", "trials", "input_tokens", "output_tokens", "cost"];
        let mut sheet = Sheet::new(out, &columns)?;
        for line in &self.sessions {
            sheet.row(&[
                &line.model,
                &line.variant,
                &line.session,
                &line.cases.join(" "),
                &line.trials.to_string(),
                &line.input_tokens.to_string(),
                &line.output_tokens.to_string(),
                &line.cost.map(amount).unwrap_or_default(),
            ])?;
        }
        sheet.finish()
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BOLD}{}{BOLD:#}\n", printable(&self.suite))?;
        let row = |line: &Line| {
            let cells = [
                line.cases.join(" "),
                excerpt(line.prompts.first().map_or("", String::as_str), 36),
                line.model.clone(),
                line.variant.clone(),
                line.prompts.len().to_string(),
                line.trials.to_string(),
                thousands(line.input_tokens + line.output_tokens),
            ];
            cells.into_iter().map(Cell::plain).collect()
        };
        let headings = ["cases", "first prompt", "model", "", "turns", "trials", "tokens"];
        table::write(out, headings, self.sessions.iter().map(row).collect())?;
        writeln!(
            out,
            "\n{BOLD}Dry run: no model was called.{BOLD:#} {}, roughly {} tokens in and {} out{}.",
            counted(self.conversations, "conversation"),
            thousands(self.input_tokens),
            thousands(self.output_tokens),
            costing(self.cost)
        )?;
        if let Some(judge) = &self.judge {
            writeln!(
                out,
                "The judge, {}, adds up to {}: roughly {} tokens in and {} out{}.",
                printable(&judge.name),
                counted(judge.questions, "question"),
                thousands(judge.input_tokens),
                thousands(judge.output_tokens),
                costing(judge.cost)
            )?;
        }
        writeln!(out, "The guess is one tool call in each turn, and no reasoning.")?;
        if self.fresh_trials > 0 {
            writeln!(out, "Up to 5 suspects then get {} fresh trials each, which are not counted.", self.fresh_trials)?;
        }
        self.shortfall.remarks().iter().try_for_each(|remark| writeln!(out, "\n{}.", printable(remark)))
    }
}

fn costing(cost: Option<f64>) -> String {
    cost.map(|cost| format!(", costing {} with no cache hit", amount(cost))).unwrap_or_default()
}
