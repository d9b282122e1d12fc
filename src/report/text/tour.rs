//! The first screen: what `replay` with no argument shows of the bundled recordings.

use std::io::{self, Write};

use itertools::Itertools;

use super::{heading, replay, trouble};
use crate::engine::{Report, Trouble};
use crate::report::figures;
use crate::report::matrix::Matrix;
use crate::report::table::{self, BOLD, Cell};
use crate::score::{Part, Role};
use crate::trace::{Language, Replies};

const OPENING: &str = "\
says the prompts of a plugin's checklist to a model that has the plugin's tools, and checks what it does.

These are recordings of a real but very small model, which fails most cases. Beside each stands a
scripted ideal run, which is no model's result and only shows that the checks can be passed.
";

const NEXT: &str = "\
  rehearsal replay --all                             Every case, with its reasons
  rehearsal import CHECKLIST.md --tools 'mcp: { command: [node, server.js] }'
                                                     A suite for your own plugin
  rehearsal run zotero --case G --model deepseek:deepseek-flash --judge deepseek:deepseek-flash
                                                     A live run, with DEEPSEEK_API_KEY set";

impl Report {
    pub fn write_tour(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BOLD}rehearsal{BOLD:#} {OPENING}")?;
        let matrices = self.matrices();
        table::write(out, ["suite", "recorded model", "passed", "scripted"], matrices.iter().map(line).collect())?;
        one_failure(&matrices, language, out)?;
        replay::write(self, out)?;
        writeln!(out, "\n{BOLD}Next{BOLD:#}\n  {NEXT}")
    }
}

fn line(matrix: &Matrix<'_>) -> Vec<Cell> {
    let of = |replies| matrix.columns.iter().filter(move |column| column.run.results.replies == replies);
    let passed = |replies| of(replies).map(|column| figures::fraction(column.side.tally())).join(", ");
    let models = of(Replies::Recorded).map(|column| &column.label).join(", ");
    [matrix.suite.to_owned(), models, passed(Replies::Recorded), passed(Replies::Scripted)].map(Cell::plain).into()
}

/// The most telling one: of a critical check, with the model's words beside the tool's.
fn one_failure(matrices: &[Matrix<'_>], language: Language, out: &mut dyn Write) -> io::Result<()> {
    let columns = matrices.iter().flat_map(|matrix| matrix.columns.iter().map(move |column| (matrix.suite, column)));
    let rows = columns.flat_map(|(suite, column)| column.rows().map(move |row| (suite, column, row)));
    let failures =
        rows.flat_map(|place| place.2.troubles().into_iter().map(move |Trouble { check, .. }| (place, check)));
    let best = failures.filter(|(_, check)| check.failed()).max_by_key(|(_, check)| {
        let shows = |role| check.finding.evidence.iter().any(|evidence| evidence.role == role);
        let is_said = check.finding.evidence.iter().any(|evidence| matches!(evidence.spot.part, Part::Message { .. }));
        (shows(Role::Offence) && shows(Role::Source), is_said, check.info.critical)
    });
    let Some(((suite, column, row), check)) = best else { return Ok(()) };
    writeln!(out, "\nOne of its failures, in the {suite} suite:")?;
    heading(row, &column.label, language, out)?;
    trouble(check, &[], language, out)
}
