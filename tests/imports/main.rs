//! Imports point one way: no top-level module of a crate imports one that imports it back.

mod graph;

use std::fs;
use std::path::Path;

use graph::Graph;

#[test]
fn no_crate_has_a_circle_of_imports() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().file_name());
    let mut crates: Vec<_> = folders.chain([".".into()]).collect();
    crates.retain(|folder| root.join(folder).join("src/lib.rs").exists());
    assert!(crates.iter().any(|folder| folder == "core"));

    let mut faults = Vec::new();
    for folder in crates {
        let circles = Graph::of(&root.join(&folder).join("src")).circles();
        faults.extend(circles.iter().map(|circle| format!("in {folder:?}: {circle}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The circles of a crate in which `a` imports `b`, `b` imports `c`, and `c` is as given.
fn circles_with(c: &str, inside_c: &str) -> Vec<String> {
    let src = tempfile::tempdir().unwrap();
    fs::create_dir(src.path().join("c")).unwrap();
    let root = "mod a; mod b; mod c; pub use a::{A, A as Alias}; pub use self::b::*; struct Root;";
    for (file, text) in [
        ("lib.rs", root),
        ("a.rs", "use crate::b::B; pub struct A;"),
        ("b.rs", "use super::c; pub struct B;"),
        ("c/mod.rs", &format!("mod inside; {c}")),
        ("c/inside.rs", inside_c),
    ] {
        fs::write(src.path().join(file), text).unwrap();
    }
    Graph::of(src.path()).circles()
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    for (c, inside_c) in [
        ("use crate::a::A;", ""),
        ("use crate::{Root, A};", ""),
        ("use crate::Alias;", ""),
        ("use crate::B;", ""),
        ("use super::*; fn f(_: A) {}", ""),
        ("fn f() { vec![crate::a::A]; }", ""),
        ("mod inline { use super::super::a; }", ""),
        ("", "use super::super::{a::A};"),
    ] {
        assert!(!circles_with(c, inside_c).is_empty(), "{c} {inside_c}");
    }
}

#[test]
fn tests_comments_and_namesakes_make_no_circle() {
    let c = "/// [crate::A]\nuse crate::Root; struct A; #[cfg(test)] mod tests { use crate::A; }";
    assert_eq!(circles_with(c, "use super::A; pub(crate) fn a() {}"), [""; 0]);
}
