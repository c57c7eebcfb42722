//! The libraries' public items, compared through rustdoc's JSON.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use public_api::tokens::Token;
use public_api::{Builder, PublicItem};
use serde_json::Value;

use crate::{assert_kept, built};

/// Changes that no program can tell from the release, as today's text and the release's.
const SAME: [(&str, &str); 9] = [
    ("const fn", "fn"),
    // These have a second path now.
    ("runewire_terrain", "runewire_shard::terrain"),
    ("runewire_shard::accounts::Account::", "runewire_shard::Account::"),
    // It was sealed.
    ("Event: Send + 'static", "Event: Variant"),
    // `Reader` has gained a parameter, whose default is `()`.
    ("Reader<'a, T = ()>", "Reader<'a>"),
    ("Reader<'a, T>", "Reader<'a>"),
    ("impl<'a, T: Clone>", "impl<'a>"),
    ("impl<'a, T: Copy>", "impl<'a>"),
    ("impl<'a, T>", "impl<'a>"),
];

#[test]
#[ignore = "run by .ci/compat"]
fn every_public_item_keeps_its_path_signature_and_shape() {
    // A type may gain an auto trait, such as `Sync`, and no stable program can name `Freeze`.
    let is_promised = |line: &String| {
        !(line.starts_with("impl") && (line.contains(" !") || line.contains(" Freeze for ")))
    };
    let released = describe_crates("released-api").filter(is_promised).collect();
    assert_kept(&released, &describe_crates("current-api").flat_map(spellings).collect());
}

/// The line with each choice of [`SAME`] put back.
fn spellings(line: String) -> BTreeSet<String> {
    // An auto trait holds for `Reader` wherever it does for that parameter.
    let line = match line.split_once(" for Reader<'a, T> where T: ") {
        Some((start, _)) => format!("{start} for Reader<'a, T>"),
        None => line,
    };
    let mut all = BTreeSet::from([line]);
    for (today, released) in SAME {
        let reworded = Vec::from_iter(all.iter().map(|line| line.replace(today, released)));
        all.extend(reworded);
    }
    all
}

fn describe_crates(folder: &str) -> impl Iterator<Item = String> {
    let files = fs::read_dir(built(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.flat_map(|file| {
        let api = Builder::from_rustdoc_json(&file).omit_blanket_impls(true).build().unwrap();
        let reachable = BTreeSet::from_iter(api.items().map(|item| item.id().0));
        api.items().map(signature).chain(shapes(&file, &reachable)).collect::<Vec<_>>()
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
fn shapes(file: &Path, reachable: &BTreeSet<u32>) -> BTreeSet<String> {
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
    reachable.iter().filter_map(|id| index.get(&id.to_string())).filter_map(shape).collect()
}
