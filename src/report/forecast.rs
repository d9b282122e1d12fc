//! What a run or a calibration would take, for `--dry-run`. Markdown and JUnit have no form for this, and get the text.

use std::io::{self, Write};

use super::Format;
use super::figures::{amount, thousands};
use super::table::{BOLD, Table};
use crate::engine::labels::CalibrationForecast;
use crate::engine::{Forecast, Spending};
use crate::text::{counted, excerpt, printable};

impl Spending {
    fn words(&self) -> String {
        let cost = self.cost.map(|cost| format!(", costing {} with no cache hit", amount(cost))).unwrap_or_default();
        format!("roughly {} tokens in and {} out{cost}", thousands(self.input_tokens), thousands(self.output_tokens))
    }

    fn after(&self, cells: &[String]) -> Vec<String> {
        let cost = self.cost.map(amount).unwrap_or_default();
        [cells, &[self.input_tokens.to_string(), self.output_tokens.to_string(), cost]].concat()
    }
}

impl Forecast {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(self)?),
            Format::Csv => {
                let headings =
                    vec!["model", "variant", "session", "cases", "trials", "input_tokens", "output_tokens", "cost"];
                let rows = self.sessions.iter().map(|it| {
                    let [model, variant, session] = [&it.model, &it.variant, &it.session].map(String::clone);
                    it.spending.after(&[model, variant, session, it.cases.join(" "), it.trials.to_string()])
                });
                Table { headings, rows: rows.collect() }.write_csv(out)
            }
            _ => self.write_text(out),
        }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BOLD}{}{BOLD:#}\n", printable(&self.suite))?;
        let rows = self.sessions.iter().map(|line| {
            vec![
                line.cases.join(" "),
                excerpt(line.prompts.first().map_or("", String::as_str), 36),
                line.model.clone(),
                line.variant.clone(),
                line.prompts.len().to_string(),
                line.trials.to_string(),
                thousands(line.spending.input_tokens + line.spending.output_tokens),
            ]
        });
        let headings = vec!["cases", "first prompt", "model", "", "turns", "trials", "tokens"];
        Table { headings, rows: rows.collect() }.write_text(out)?;
        let conversations = counted(self.conversations, "conversation");
        writeln!(out, "\n{BOLD}Dry run: no model was called.{BOLD:#} {conversations}, {}.", self.spending.words())?;
        if let Some(judge) = &self.judge {
            let (name, questions) = (printable(&judge.name), counted(judge.questions, "question"));
            writeln!(out, "The judge, {name}, adds up to {questions}: {}.", judge.spending.words())?;
        }
        writeln!(out, "The guess is one tool call in each turn, and no reasoning.")?;
        if self.fresh_trials > 0 {
            writeln!(out, "Up to 5 suspects then get {} fresh trials each, which are not counted.", self.fresh_trials)?;
        }
        self.shortfall.remarks().iter().try_for_each(|remark| writeln!(out, "\n{}.", printable(remark)))
    }
}

impl CalibrationForecast {
    pub fn sentence(&self) -> String {
        let (labels, questions) = (counted(self.labels, "label"), counted(self.questions, "question"));
        let Some(judge) = &self.judge else { return format!("{labels}, and no judge to ask, so it costs nothing.") };
        let advice =
            if self.spending.cost.is_none() { " For the cost, give its prices in rehearsal.toml." } else { "" };
        format!("{labels} leave {questions} for {}: {}.{advice}", excerpt(judge, 120), self.spending.words())
    }

    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(self)?),
            Format::Csv => {
                let headings = vec!["labels", "questions", "input_tokens", "output_tokens", "cost"];
                let row = self.spending.after(&[self.labels.to_string(), self.questions.to_string()]);
                Table { headings, rows: vec![row] }.write_csv(out)
            }
            _ => writeln!(out, "{BOLD}Dry run: no model was called.{BOLD:#} {}", self.sentence()),
        }
    }
}
