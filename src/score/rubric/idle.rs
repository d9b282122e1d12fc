//! Options that are allowed where they stand, and yet mean nothing there.

use super::check::Subject;
use super::critical;
use super::spec::CheckSpec;
use crate::score::scene::those;

/// Of the options that every check has. `of` is that of the outermost check.
pub fn options(spec: &CheckSpec, of: Subject, is_blank: bool) -> Vec<&'static str> {
    those([
        (is_blank, "this part of the check asks for nothing"),
        (
            spec.of.is_some_and(|own| own != of),
            "`of` means nothing here: the outermost check's holds for all its parts",
        ),
        (spec.critical && spec.manual.is_some(), "`critical` means nothing beside `manual`, which never fails"),
        (
            spec.condition.as_deref().is_some_and(critical::is_marked),
            "`critical` means nothing inside `if`, which only says when the check applies: put it beside the `if`",
        ),
    ])
}
