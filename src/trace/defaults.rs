//! Fills in the defaults of a JSON Schema, wherever its generator put them.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use serde_json::Value;

/// How deep defaults are filled inside other defaults. A schema that refers to itself would never end.
const NESTED_DEFAULTS: usize = 3;

pub fn fill(schema: &Value, value: &mut Value) {
    Root(schema).fill(vec![schema], value, NESTED_DEFAULTS);
}

/// The whole schema, into which each `$ref` points.
#[derive(Clone, Copy)]
struct Root<'s>(&'s Value);

impl<'s> Root<'s> {
    fn fill(self, schemas: Vec<&'s Value>, value: &mut Value, depth: usize) {
        if schemas.is_empty() || !(value.is_object() || value.is_array()) {
            return;
        }
        let parts =
            self.parts(schemas, &|branches| branches.iter().find(|it| self.fits(it, value)).into_iter().collect());
        for (index, item) in value.as_array_mut().into_iter().flatten().enumerate() {
            let of_item = |part: &&'s Value| {
                let placed = part["prefixItems"].get(index).or(part["items"].get(index));
                placed.or(part.get("items").filter(|items| items.is_object()))
            };
            self.fill(parts.iter().filter_map(of_item).collect(), item, depth);
        }
        let Value::Object(given) = value else { return };
        let of_property = |name: &str| {
            let own = |part: &&'s Value| part["properties"].get(name).or(part.get("additionalProperties"));
            parts.iter().filter_map(own).collect::<Vec<_>>()
        };
        let nested = given.iter_mut().filter(|(_, inner)| inner.is_object() || inner.is_array());
        nested.for_each(|(name, inner)| self.fill(of_property(name), inner, depth));
        let Some(deeper) = depth.checked_sub(1) else { return };
        for (name, property) in parts.iter().filter_map(|part| part["properties"].as_object()).flatten() {
            let default = || {
                let parts = self.parts(vec![property], &|branches| branches.iter().collect());
                parts.into_iter().find_map(|part| part.get("default")).cloned()
            };
            if !given.contains_key(name)
                && let Some(mut default) = default()
            {
                self.fill(of_property(name), &mut default, deeper);
                given.insert(name.clone(), default);
            }
        }
    }

    /// The schemas and all that they take in, nearest first. `choose` picks among the branches of `anyOf` and `oneOf`.
    fn parts(self, mut parts: Vec<&'s Value>, choose: &dyn Fn(&'s [Value]) -> Vec<&'s Value>) -> Vec<&'s Value> {
        let (mut seen, mut done) = (HashSet::new(), 0);
        while let Some(&part) = parts.get(done) {
            let list = |key: &str| part[key].as_array().map_or(&[][..], Vec::as_slice);
            let chosen = choose(list("anyOf")).into_iter().chain(choose(list("oneOf")));
            let taken = self.referred(part).into_iter().chain(list("allOf")).chain(chosen);
            parts.extend(taken.filter(|taken| seen.insert(std::ptr::from_ref(*taken))));
            done += 1;
        }
        parts
    }

    fn referred(self, schema: &Value) -> Option<&'s Value> {
        self.0.pointer(&percent_decode_str(schema["$ref"].as_str()?.strip_prefix('#')?).decode_utf8_lossy())
    }

    /// Whether an object or a list is of this branch, as unions are told apart: by type, required keys and tags.
    fn fits(self, branch: &'s Value, value: &Value) -> bool {
        let plain = |schema| self.parts(vec![schema], &|_| Vec::new());
        let kind = if value.is_object() { "object" } else { "array" };
        let allows = |schema: &Value, given: &Value| {
            schema.get("const").is_none_or(|tag| tag == given)
                && schema["enum"].as_array().is_none_or(|tags| tags.contains(given))
        };
        plain(branch).into_iter().all(|part| {
            let types =
                part.get("type").map(|types| types.as_array().map_or(std::slice::from_ref(types), Vec::as_slice));
            let mut required = part["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let mut given = value.as_object().into_iter().flatten();
            types.is_none_or(|types| types.iter().any(|it| it == kind))
                && part.get("not").is_none_or(|not| not.as_object().is_none_or(|not| !not.is_empty()))
                && allows(part, value)
                && required.all(|name| value.get(name).is_some())
                && given.all(|(name, given)| match part["properties"].get(name) {
                    Some(property) => plain(property).into_iter().all(|it| allows(it, given)),
                    None => part["additionalProperties"] != false,
                })
        })
    }
}

#[test]
fn finds_defaults_behind_references_and_in_the_branch_that_fits() {
    use serde_json::json;
    let shape = |kind, size| json!({ "properties": { "kind": { "const": kind }, "size": { "default": size } } });
    let schema = json!({
        "$ref": "#/$defs/Call",
        "$defs": {
            "Mode": { "enum": ["title", "all"], "default": "title" },
            "Page Options": { "type": "object", "properties": { "limit": { "default": 10 } } },
            "Loop": { "$ref": "#/$defs/Loop", "properties": { "next": { "$ref": "#/$defs/Loop", "default": {} } } },
            "Call": { "allOf": [{ "properties": { "mode": { "$ref": "#/$defs/Mode" } } }], "properties": {
                "own": { "$ref": "#/$defs/Mode", "default": "all" },
                "page": { "anyOf": [{ "type": "null" }, { "$ref": "#/$defs/Page%20Options" }] },
                "shapes": { "items": { "oneOf": [shape("dot", 1), shape("box", 2)] } },
                "named": { "additionalProperties": shape("dot", 3) },
                "loop": { "$ref": "#/$defs/Loop" },
                "lost": { "$ref": "#/$defs/Nothing" },
            } },
        },
    });
    let mut value = json!({ "page": {}, "shapes": [{ "kind": "box" }], "named": { "a": {} }, "loop": {} });
    fill(&schema, &mut value);
    let expected = json!({
        "mode": "title", "own": "all", "page": { "limit": 10 }, "shapes": [{ "kind": "box", "size": 2 }],
        "named": { "a": { "size": 3 } }, "loop": { "next": { "next": { "next": {} } } },
    });
    assert_eq!(value, expected);
}
