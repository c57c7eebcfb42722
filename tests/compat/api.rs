//! The libraries' public items, compared through rustdoc's JSON.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use public_api::tokens::Token;
use public_api::{Builder, PublicItem};
use serde_json::Value;

use crate::{assert_kept, built};

#[test]
#[ignore = "run by .ci/compat"]
fn every_public_item_keeps_its_path_signature_and_shape() {
    // The shard re-exports that crate under the old name.
    let moved = |line: String| line.replace("runewire_shard::terrain", "runewire_terrain");
    let released = describe_crates("released-api").map(moved);
    // A type may gain an auto trait, such as `Sync`.
    let released =
        released.filter(|line| !(line.starts_with("impl") && line.contains(" !"))).collect();
    // A function may become `const`.
    let both = |line: String| [line.replace("const fn", "fn"), line];
    assert_kept(&released, &describe_crates("current-api").flat_map(both).collect());
}

fn describe_crates(folder: &str) -> impl Iterator<Item = String> {
    let files = fs::read_dir(built(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.flat_map(|file| {
        let api = Builder::from_rustdoc_json(&file).omit_blanket_impls(true).build().unwrap();
        api.items().map(signature).chain(shapes(&file)).collect::<Vec<_>>()
    })
}

/// An item's declaration. Only its own path is kept whole, as others may name private modules.
fn signature(item: &PublicItem) -> String {
    let tokens: Vec<_> = item.tokens().collect();
    let is_separator = |at: usize| tokens.get(at).is_some_and(|token| token.text() == "::");
    let is_module = |at: usize| {
        matches!(tokens[at], Token::Identifier(name) if name.starts_with(char::is_lowercase))
            && is_separator(at + 1)
    };
    let mut is_own_path = tokens.iter().any(|token| token.text() == "pub");
    let (mut line, mut at) = (String::new(), 0);
    while at < tokens.len() {
        if is_module(at) && !is_own_path {
            at += 2;
            continue;
        }
        is_own_path &= at == 0 || !is_separator(at - 1) || is_module(at);
        line.push_str(tokens[at].text());
        at += 1;
    }
    line
}

/// What users may have written out in full, so that nothing can be added to it: the fields or
/// variants of an exhaustive type, and the items that a trait requires.
fn shapes(file: &Path) -> BTreeSet<String> {
    let json: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let index = json["index"].as_object().unwrap();
    let shape = |item: &Value| {
        let inner = &item["inner"];
        let is_open = item["attrs"].as_array()?.contains(&"non_exhaustive".into());
        let members = [
            "/struct/kind/plain/fields",
            "/struct/kind/tuple",
            "/variant/kind/struct/fields",
            "/enum/variants",
            "/trait/items",
        ];
        let ids = members.iter().find_map(|path| inner.pointer(path))?.as_array()?;
        if is_open || inner["struct"]["kind"]["plain"]["has_stripped_fields"] == true {
            return None;
        }
        let members: Option<Vec<_>> = ids.iter().map(|id| index.get(&id.to_string())).collect();
        let is_provided = |member: &Value| {
            member["inner"]["function"]["has_body"] == true
                || !member["inner"]["assoc_const"]["value"].is_null()
        };
        let required = members?.into_iter().filter(|member| !is_provided(member));
        let names: BTreeSet<_> = required.filter_map(|member| member["name"].as_str()).collect();
        Some(format!("{} has exactly {names:?}", item["name"].as_str()?))
    };
    index.values().filter(|item| item["crate_id"] == 0).filter_map(shape).collect()
}
