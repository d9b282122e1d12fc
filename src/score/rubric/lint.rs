//! Mistakes in a rubric that only its whole, or its suite, can show.

use std::collections::HashSet;

use super::{Check, Rubric, Test, key_place};
use crate::error::{Error, Result};
use crate::input::Names;
use crate::score::scene::records::fields_of;
use crate::suite::{Case, Suite};
use crate::trace::{self, CaseInfo};

impl Rubric {
    pub(super) fn own_mistakes(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        for records in self.records.values().filter(|records| !records.has_name()) {
            errors.push(
                Error::new("this pattern has no group `name`")
                    .at(&records.pattern.place)
                    .help("write `(?<name>…)` around what an answer would call the record"),
            );
        }
        errors.extend(self.picks.values().filter_map(|pick| fields_of(&pick.records, &self.records).err()));
        errors.extend(self.name_mistakes(&self.always, &[]));
        errors.extend(self.cases.values().flat_map(|checks| self.name_mistakes(checks, &self.always)));
        let rates = self.gate.iter().flatten().filter_map(|rule| rule.min_rate.as_ref());
        for rate in rates.filter(|rate| !(0.0..=1.0).contains(&rate.value)) {
            errors.push(Error::new("`min_rate` is a share from 0 to 1").at(&rate.place).help("write 80% as 0.8"));
        }
        let gated = self.gate.iter().flatten().map(|rule| &rule.checks);
        let named: Vec<&Names> = gated.chain(self.known_failures.iter().map(|known| &known.checks)).flatten().collect();
        if !named.is_empty() {
            let valid: Vec<&str> =
                self.checks().map(|check| check.info.name.as_str()).chain([super::TURN_COMPLETED]).collect();
            errors.extend(named.iter().flat_map(|names| names.unknown("check", &valid)));
        }
        errors
    }

    /// Names that occur twice, and names that nothing bears.
    fn name_mistakes(&self, checks: &[Check], beside: &[Check]) -> Vec<Error> {
        let mut errors = Vec::new();
        let mut names: HashSet<&str> = beside.iter().map(|check| check.info.name.as_str()).collect();
        for check in checks {
            if !names.insert(&check.info.name) {
                errors.push(
                    Error::new(format!("there are two checks named `{}`", check.info.name))
                        .at(&check.info.place)
                        .help("remove one, or give it another `id`"),
                );
            }
            for test in check.forms().flat_map(|check| check.test.walk()) {
                match test {
                    Test::Exercises(name) => {
                        let is_rule =
                            |check: &&Check| !check.test.walk().iter().any(|test| matches!(test, Test::Exercises(_)));
                        let rules = || checks.iter().chain(beside).filter(is_rule).map(|check| &check.info.name);
                        errors.extend(
                            (!rules().any(|rule| *rule == **name))
                                .then(|| Error::unknown("rule", name, rules()).at(&name.place)),
                        );
                    }
                    Test::Turn(check) => errors.extend(check.mistakes(&self.records)),
                    _ => {}
                }
            }
        }
        errors
    }

    /// Refuses a rubric that does not fit its suite. `tools` are the names that the toolset has.
    pub fn lint(&self, suite: &Suite, tools: &[&str]) -> Result<()> {
        let cases: Vec<CaseInfo> = suite.cases.iter().map(|case| case.info.clone()).collect();
        let ids: HashSet<&str> = cases.iter().map(|case| case.id.as_str()).collect();
        let unknown_case = |id: &str| Error::unknown("case", id, cases.iter().map(|case| &case.id));
        // Another toolset may well lack tools that only some cases need.
        let mut errors = if suite.tools_swapped { Vec::new() } else { self.tools.unknown("tool", tools) };
        let strays = self.cases.iter().filter(|(id, _)| !ids.contains(id.as_str()));
        errors.extend(strays.map(|(id, checks)| unknown_case(id).at(&key_place(id, &checks.place))));
        let gated = self.gate.iter().flatten().map(|rule| &rule.cases);
        let lists = gated
            .chain(self.known_failures.iter().map(|known| &known.cases))
            .chain(self.picks.values().filter_map(|pick| pick.listed_in.as_ref()));
        let strays = lists.flat_map(Names::entries).filter(|selector| trace::select(selector, &cases).is_empty());
        errors.extend(strays.map(|selector| unknown_case(selector).at(&selector.place)));
        for case in suite.cases.iter().filter(|case| case.info.manual.is_none()) {
            if self.checks_of(&case.info.id).is_empty() {
                let rubric = self.files.last().map(|(origin, _)| origin.to_string()).unwrap_or_default();
                errors.push(
                    Error::new(format!("the case `{}` has no checks", case.info.id))
                        .at(&case.place)
                        .help(format!("add some under `cases` in {rubric}")),
                );
            }
            errors.extend(self.unfilled_slots(case));
        }
        Error::all(errors)
    }

    fn unfilled_slots(&self, case: &Case) -> Vec<Error> {
        let checks: Vec<&Check> = self.checks_of(&case.info.id).iter().flat_map(Check::forms).collect();
        if checks.iter().all(|check| check.slots.is_empty()) {
            return Vec::new();
        }
        let fields = self.picks.iter().flat_map(|(name, pick)| {
            fields_of(&pick.records, &self.records).into_iter().flatten().map(move |field| format!("{name}.{field}"))
        });
        let known: Vec<String> =
            case.prompt().into_iter().flat_map(|turn| turn.values.keys().cloned()).chain(fields).collect();
        // In a suite without slots, angle brackets are plain text.
        let slots = checks
            .iter()
            .filter(|_| !known.is_empty())
            .flat_map(|check| check.slots.iter().map(move |slot| (check, slot)));
        slots
            .filter(|(_, slot)| !known.contains(slot))
            .map(|(check, slot)| Error::unknown("slot", slot, &known).at(&check.info.place))
            .collect()
    }
}
