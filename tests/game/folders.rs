//! Uses go one way between the folders of each crate.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{ItemMod, ItemUse, UseTree, visit::Visit};

/// For each module at the top of a crate, the others that it names.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths that a file names outside its tests, each as a list of words.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn in_file(file: &Path) -> Vec<Vec<String>> {
        let mut paths = Self::default();
        paths.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
        paths.0
    }

    fn add_use(&mut self, before: &[String], tree: &UseTree) {
        let with = |word: &syn::Ident| [before, &[word.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_use(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(name) => self.0.push(with(&name.ident)),
            UseTree::Glob(_) => self.0.push([before, &["*".to_owned()]].concat()),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_use(before, it)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }

    /// `pub(in crate::editor)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files
        .filter(|it| it.extension().is_some_and(|end| end == "rs") && !it.ends_with("tests.rs"))
        .collect()
}

fn graph_of(source: &Path) -> Graph {
    let is_module =
        |word: &str| source.join(word).is_dir() || source.join(format!("{word}.rs")).exists();
    // `crate::Thing` is a use of the module that the root takes `Thing` from.
    let mut homes = BTreeMap::new();
    for path in Paths::in_file(&source.join("lib.rs")) {
        let Some(home) = path.iter().find(|word| is_module(word)) else { continue };
        let last = path.last().unwrap();
        if last == "*" {
            let offered = Paths::in_file(&source.join(home).join("mod.rs"));
            homes.extend(offered.into_iter().map(|mut path| (path.pop().unwrap(), home.clone())));
        } else {
            homes.insert(last.clone(), home.clone());
        }
    }

    let mut graph = Graph::new();
    for file in rust_files(source).iter().filter(|file| !file.ends_with("lib.rs")) {
        let module = file.strip_prefix(source).unwrap().with_extension("");
        let module: Vec<_> = module.iter().filter(|part| *part != "mod").collect();
        let top = module[0].to_str().unwrap();
        for path in Paths::in_file(file) {
            let ups = path.iter().take_while(|word| *word == "super").count();
            let from_root = match path[0].as_str() {
                "crate" => path.get(1),
                _ => path.get(ups).filter(|_| ups == module.len()),
            };
            let used =
                from_root.and_then(|it| if is_module(it) { Some(it) } else { homes.get(it) });
            graph.entry(top.to_owned()).or_default().extend(used.filter(|it| *it != top).cloned());
        }
    }
    graph
}

/// A way from a folder back to itself, through other folders or through files beside them.
fn circle_in(source: &Path) -> Option<Vec<String>> {
    let graph = graph_of(source);
    graph.keys().filter(|module| source.join(module).is_dir()).find_map(|folder| {
        let (mut ways, mut seen) = (vec![vec![folder.clone()]], BTreeSet::new());
        while let Some(way) = ways.pop() {
            for next in graph.get(way.last().unwrap()).into_iter().flatten() {
                let longer = [&way[..], std::slice::from_ref(next)].concat();
                if next == folder {
                    return Some(longer);
                }
                if seen.insert(next) {
                    ways.insert(0, longer);
                }
            }
        }
        None
    })
}

fn source_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").join(name).join("src")
}

#[test]
fn no_crate_has_a_circle_between_its_folders() {
    for name in ["dd_physics", "dd_level", "dd_import", "dd_game", "dd_view", "dd_net", "dd_client"]
    {
        assert_eq!(circle_in(&source_of(name)), None, "in {name}");
    }
}

#[test]
fn the_kernel_names_no_feature() {
    let graph = graph_of(&source_of("dd_game"));
    assert!(graph["kernel"].is_empty(), "{:?}", graph["kernel"]);
    assert!(["obstacles", "history", "ai", "modes"].iter().all(|it| graph[*it].contains("kernel")));
}

#[test]
fn a_circle_is_found_however_it_is_spelt() {
    for back in [
        "use crate::a::A;",
        "use crate::{A as B};",
        "fn f() { super::a::f() }",
        "use super::*; use crate::a::*;",
    ] {
        let source = tempfile::tempdir().unwrap();
        fs::create_dir(source.path().join("a")).unwrap();
        for (file, text) in
            [("lib.rs", "pub use a::A;"), ("a/mod.rs", "use crate::b::B;"), ("b.rs", back)]
        {
            fs::write(source.path().join(file), text).unwrap();
        }
        assert_eq!(circle_in(source.path()).unwrap_or_default(), ["a", "b", "a"], "{back}");
    }
}
