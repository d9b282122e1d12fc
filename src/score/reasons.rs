//! The catalogue of what checks say. `expected` is what the rubric or the tools called for, and `seen` what the model did.

use crate::input::Names;
use crate::text::{Message, catalogue};

impl From<&Names> for Message {
    fn from(names: &Names) -> Self {
        Self::list(names.0.iter(), or())
    }
}

catalogue! {
    // Joints and units.
    or(): " or ";
    and(): " and";
    comma(): ", ";
    semicolon(): "; ";
    or_else(): "; or ";
    time(): "time";
    line(): "line";
    row(): "row";
    character(): "character";
    utf16_unit(): "UTF-16 unit";
    record(): "record";
    exactly(count): "exactly {count}";
    at_most(count): "at most {count}";
    at_least(count): "at least {count}";
    between(min, max): "{min} to {max}";

    // What a check needs, and how checks combine.
    no_turns(): "the conversation has no turns";
    no_answer(): "the turn has no answer";
    no_answer_logged(): "the log holds no answer to this turn";
    not_logged(what): "the log does not hold {what}";
    the_schema(): "the tool's schema, whose defaults might fit";
    the_result(): "the call's result";
    error_codes(): "error codes";
    the_value(): "the result's structured value";
    ruled_out(): "what `not` rules out did happen";
    does_not_apply(cause): "it does not apply: {cause}";
    not_put_to_the_test(rule, cause): "`{rule}` was not put to the test: {cause}";
    no_alternative(causes): "no alternative holds: {causes}";

    // Calls.
    not_called(expected, seen): "{expected} was not called; the model called {seen}";
    nothing_called(expected): "{expected} was not called; the model called no tool";
    no_such_call(expected): "the model made no such call of {expected}";
    other_arguments(tool, seen): "{tool} was called with other arguments: {seen}";
    turned_away(tool): "{tool} was called, but turned away before it ran";
    miscounted(tool, seen, how, expected): "{tool} was called {seen}{how}, and should be {expected}";
    with_such_a_result(): " with such a result";
    with_such_arguments(): " with such arguments";
    call_failed(tool): "{tool} failed";
    call_succeeded(tool): "{tool} succeeded, and should have failed";
    other_text(tool, pattern): "{tool} gave a result that does not match `{pattern}`";
    other_code(tool, seen, expected): "{tool} gave {seen}, not {expected}";
    no_code(tool, expected): "{tool} gave no error code, not {expected}";
    other_value(tool, seen): "{tool} gave another value: {seen}";
    out_of_order(expected, after): "{expected} was not called after {after}";
    forbidden(tool, seen): "the model called `{tool}` with {seen}, which it must not";
    too_often(tool, seen, allowed): "the model called `{tool}` with {seen}{allowed}";
    only_once(): ", which it may only do once";
    only_times(count): ", which it may only do {count} times";
    not_set_off(): "the model saw no result that sets this rule off";
    did_after(tool, result, seen, when): "after `{tool}` gave \"{result}\", the model {seen}{when}";
    sent_again(tool): "sent the same call to `{tool}` again";
    created_again(tool): "created the same object again with `{tool}`";
    called(tool): "called `{tool}`";
    before_the_user(): ", before the user spoke";
    unasked(): ", though the user had not asked for that";

    // State.
    no_state(): "only a stand-in's state can be checked";
    changed_anyway(seen): "nothing should have changed, but the turn {seen}";
    other_changes(times, expected, count, seen): "expected {times} {expected}, and found {count}; in all, {seen}";
    nothing_changed(): "nothing changed";
    change(kind, object): "{kind} {object}";
    objects(kind, likeness): "{kind} object{likeness}";
    like(shape): " like {shape}";
    created(): "created";
    updated(): "updated";
    deleted(): "deleted";
    changed(): "changed";

    // What the model was given.
    never_given(pattern): "`{pattern}` never reached the context";
    was_given(seen, holder): "`{seen}` was in {holder}";
    ignored(expected, holder): "`{expected}` was there, in {holder}, and was ignored";
    system_prompt(): "the system prompt";
    plugin_message(): "a plugin's message";
    tool_result(): "a tool's result";

    // The answer's words and form.
    lacks_text(expected): "the answer does not contain `{expected}`";
    lacks_any_text(expected): "the answer contains none of `{expected}`";
    lacks_wording(pattern): "the answer does not match `{pattern}`";
    answer_says(seen): "the answer says `{seen}`";
    model_says(seen): "the model says `{seen}`";
    too_long(seen, limit): "the answer has {seen}, and the limit is {limit}";
    too_short(seen, expected): "the answer has {seen}, and needs {expected}";
    part_missing(expected): "no line begins with `{expected}`";
    part_repeated(part): "a second line begins with `{part}`";
    part_misplaced(part, after): "`{part}` does not come after `{after}`";
    part_empty(part): "nothing follows `{part}`";

    // The answer beside the tools' results.
    value_not_given(expected, tool): "the answer does not give `{expected}`, which {tool} returned";
    no_such_value(tools): "no result of {tools} holds such a value";
    no_such_number(tools): "no result of {tools} holds such a number";
    count_not_given(things, expected): "the answer says nothing of `{things}`, of which there are {expected}";
    other_count(seen, things, expected): "the answer counts {seen} for `{things}`, and there are {expected}";
    lists_too_many(seen, limit): "the answer lists {seen}, and the limit is {limit}";
    lists_too_few(seen, available, expected):
        "the answer names {seen} of {available} in the tools' results, and needs {expected}";
    nothing_to_list(): "the tools returned nothing to list";
    unknown_row(seen): "the row `{seen}` names nothing that the tools returned";
    row_lacks(record, field, expected): "the row for `{record}` does not give its {field}, {expected}";
    the_answer(): "the answer";
    the_call(tool): "the call to `{tool}`";
    unsourced(giver, seen, nearest): "{giver} gives {seen}, which has no earlier source{nearest}";
    nearest(value): "; the nearest is `{value}`";
    a_doi(value): "the DOI `{value}`";
    an_address(value): "the address `{value}`";
    a_number(value): "the number `{value}`";
    a_value(value): "`{value}`";
    misquoted(giver, seen): "{giver} quotes `{seen}`, but no earlier source has these words";
    mislabelled(giver, label, seen, expected):
        "{giver} gives `{label}` a count of {seen}, but the tools said `{expected}`";
    page_not_given(seen, words): "the answer cites page {seen}, which no tool and no user gave: `{words}`";
    page_of_another(seen, words):
        "the answer cites page {seen}, which the tools gave for another kind of passage: `{words}`";
    other_page(words, seen, expected):
        "the answer puts `{words}` on page {seen}, but the tools gave it page {expected}";
    pageless(words, seen): "the answer puts `{words}` on page {seen}, but the tools gave it no page";
    no_comment(): "no result held a comment";
    passed_off(seen): "the answer gives `{seen}` as the text's own words, but it is a reader's comment";
}
