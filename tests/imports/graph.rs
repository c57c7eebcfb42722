//! Which top-level modules of a crate import which. It reads tokens, so it sees inside macros.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Item, UseTree};

/// For each module, those that it imports, each with a file that does so.
pub(crate) struct Graph(BTreeMap<String, BTreeMap<String, PathBuf>>);

impl Graph {
    pub(crate) fn of(src: &Path) -> Self {
        let mut scan = Scan::default();
        scan.file(&src.join("lib.rs"), src, &[]);

        // Which module each name at the crate's root comes from.
        let mut homes: BTreeMap<_, _> =
            scan.modules.keys().map(|module| (module.clone(), module.clone())).collect();
        let root = syn::parse_file(&fs::read_to_string(src.join("lib.rs")).unwrap()).unwrap();
        for item in root.items {
            if let Item::Use(import) = item {
                scan.note_homes(&import.tree, None, &mut homes);
            }
        }
        let imports = |(name, module): (&String, &Module)| {
            let used = module.taken_from_root.iter();
            let homes =
                used.filter_map(|(used, file)| Some((homes.get(used)?.clone(), file.clone())));
            (name.clone(), homes.filter(|(home, _)| home != name).collect())
        };
        Self(scan.modules.iter().map(imports).collect())
    }

    /// The shortest circle through each module that is in one.
    pub(crate) fn circles(&self) -> Vec<String> {
        self.0.keys().filter_map(|start| self.circle_through(start)).collect()
    }

    fn circle_through(&self, start: &String) -> Option<String> {
        let (mut seen, mut queue) = (BTreeSet::new(), VecDeque::from([(start, start.clone())]));
        while let Some((module, route)) = queue.pop_front() {
            for (next, file) in &self.0[module] {
                let route = format!("{route} ({}) -> {next}", file.file_name()?.display());
                if next == start {
                    return Some(route);
                }
                if seen.insert(next) {
                    queue.push_back((next, route));
                }
            }
        }
        None
    }
}

#[derive(Default)]
struct Scan {
    modules: BTreeMap<String, Module>,
}

#[derive(Default)]
struct Module {
    /// The names that follow a path to the crate's root, each with a file in which one does.
    taken_from_root: BTreeMap<String, PathBuf>,
    /// The names of the items that it declares, for a re-export with `*`.
    declared: BTreeSet<String>,
}

impl Scan {
    /// Reads the module at `path`, whose children's files are in `folder`.
    fn file(&mut self, file: &Path, folder: &Path, path: &[String]) {
        let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        self.tokens(text.parse().unwrap(), file, folder, path);
    }

    fn tokens(&mut self, stream: TokenStream, file: &Path, folder: &Path, path: &[String]) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let (mut at, mut is_skipped) = (0, false);
        while let Some(token) = tokens.get(at) {
            match (word(token).as_str(), &tokens[at..]) {
                _ if is_skipped => is_skipped = !ends_item(token),
                (_, [TokenTree::Group(group), ..]) => {
                    // Tests may import anything, and a module with a `path` is another crate's.
                    let attribute = || group.stream().to_string().replace(' ', "");
                    is_skipped = group.delimiter() == Delimiter::Bracket
                        && (attribute() == "cfg(test)" || attribute().starts_with("path="));
                    self.tokens(group.stream(), file, folder, path);
                }
                ("mod", [_, TokenTree::Ident(name), body, ..]) => {
                    let name = name.to_string();
                    let (folder, path) = (folder.join(&name), [path, &[name]].concat());
                    self.modules.entry(path[0].clone()).or_default();
                    match (body, folder.with_extension("rs")) {
                        (TokenTree::Group(body), _) => {
                            self.tokens(body.stream(), file, &folder, &path)
                        }
                        (_, beside) if beside.exists() => self.file(&beside, &folder, &path),
                        _ => self.file(&folder.join("mod.rs"), &folder, &path),
                    }
                    at += 2;
                }
                (keyword, rest) => {
                    if let Some(module) = path.first().and_then(|top| self.modules.get_mut(top)) {
                        let names =
                            after_root(rest, path.len()).map(|next| first_names(next, &tokens));
                        module
                            .taken_from_root
                            .extend(names.into_iter().flatten().map(|name| (name, file.into())));
                        if ["struct", "enum", "trait", "type", "fn", "const", "static"]
                            .contains(&keyword)
                        {
                            module.declared.extend(rest.get(1).map(word));
                        }
                    }
                }
            }
            at += 1;
        }
    }

    fn note_homes(&self, tree: &UseTree, home: Option<&str>, homes: &mut BTreeMap<String, String>) {
        let names = match tree {
            UseTree::Path(path) => {
                let first = path.ident.to_string();
                let is_root = first == "crate" || first == "self";
                let home = home.or((!is_root).then_some(&first));
                return self.note_homes(&path.tree, home, homes);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.note_homes(tree, home, homes));
            }
            UseTree::Name(name) => Some(name.ident.to_string()),
            UseTree::Rename(name) => Some(name.rename.to_string()),
            UseTree::Glob(_) => None,
        };
        if let Some((home, module)) = home.and_then(|home| self.modules.get_key_value(home)) {
            for name in names.map_or_else(|| module.declared.clone(), |name| [name].into()) {
                homes.entry(name).or_insert_with(|| home.clone());
            }
        }
    }
}

/// The token after `crate::`, or after as many `super::` as the module is deep.
fn after_root(tokens: &[TokenTree], depth: usize) -> Option<&TokenTree> {
    let starts_with = |step, count| {
        let words = tokens.iter().take(3 * count).map(word);
        words.eq([step, ":", ":"].repeat(count)).then(|| tokens.get(3 * count))?
    };
    starts_with("crate", 1).or_else(|| starts_with("super", depth))
}

/// The names that `a`, `{a::x, b}` or `*` take. For `*`, that is any word around it.
fn first_names(token: &TokenTree, around: &[TokenTree]) -> Vec<String> {
    match token {
        TokenTree::Group(group) => {
            let tokens: Vec<_> = group.stream().into_iter().collect();
            let firsts = tokens.split(|token| word(token) == ",").filter_map(<[_]>::first);
            firsts.flat_map(|first| first_names(first, around)).collect()
        }
        TokenTree::Punct(_) => around.iter().flat_map(all_words).collect(),
        name => vec![word(name)],
    }
}

fn all_words(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Group(group) => {
            group.stream().into_iter().flat_map(|it| all_words(&it)).collect()
        }
        other => vec![word(other)],
    }
}

fn ends_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => word(other) == ";",
    }
}

fn word(token: &TokenTree) -> String {
    match token {
        TokenTree::Group(_) => String::new(),
        other => other.to_string(),
    }
}
