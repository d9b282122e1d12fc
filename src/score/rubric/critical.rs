//! `critical` on a part of a check.

use super::spec::CheckSpec;
use crate::input::Located;

/// The name in results of the critical part of the check with this name.
pub fn name(whole: &str) -> String {
    format!("{whole}/critical")
}

/// The check cut down to what fails only when something critical does. None if nothing in it is critical.
pub fn part_of(spec: &Located<CheckSpec>) -> Option<Located<CheckSpec>> {
    // What `not` holds, and a step of `in_order`, cannot fail apart from the check around it.
    if spec.critical || spec.not.as_deref().into_iter().chain(spec.in_order.iter().flatten()).any(is_marked) {
        return Some(spec.clone());
    }
    is_marked(spec).then(|| {
        let mut part = spec.clone();
        part.value.all_of = spec.all_of.as_ref().map(|all| all.iter().filter_map(part_of).collect());
        // The other alternatives remain ways out.
        part.value.any_of =
            spec.any_of.as_ref().map(|any| any.iter().map(|it| part_of(it).unwrap_or_else(|| it.clone())).collect());
        part
    })
}

/// Whether it is critical, or holds what is. A condition is no part of it.
pub fn is_marked(spec: &Located<CheckSpec>) -> bool {
    let lists = [&spec.all_of, &spec.any_of, &spec.in_order].into_iter().flatten().flatten();
    spec.critical || lists.chain(spec.not.as_deref()).any(is_marked)
}
