//! Keeps the shape that `docs/design/architecture.md` describes.

#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Expr, FnArg, Item, Member, Type, UseTree};

#[test]
fn no_crate_has_an_import_cycle_among_its_top_level_modules() {
    let cycles: Vec<_> = (crates().into_iter())
        .map(|root| (entangled(imports(&root)), root))
        .filter(|(modules, _)| !modules.is_empty())
        .collect();
    assert!(cycles.is_empty(), "these modules import each other: {cycles:#?}");
}

#[test]
fn a_cycle_is_found_through_re_exports_and_super() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("b")).unwrap();
    for (name, text) in [
        ("lib.rs", "mod a; mod b; mod c; pub use crate::{a::{A, Other}};"),
        ("a.rs", "fn f() { super::b::g() }"),
        ("b/mod.rs", "mod inner;"),
        ("b/inner.rs", "use crate::{A as B};"),
        ("c.rs", "use crate::a;"),
    ] {
        fs::write(root.path().join(name), text).unwrap();
    }
    assert_eq!(Vec::from_iter(entangled(imports(root.path())).into_keys()), ["a", "b"]);
}

#[test]
fn the_planner_has_at_most_twelve_top_level_modules() {
    let modules = imports(&workspace().join("crates/plan/src"));
    assert!(modules.len() <= 12, "{:?}", modules.keys());
}

#[test]
fn one_function_of_the_planner_sets_the_phase() {
    let files = sources(&workspace().join("crates/plan/src"));
    let setters: BTreeSet<_> = files.iter().flat_map(|it| Scan::of(it, 0).phase_setters).collect();
    assert_eq!(Vec::from_iter(setters), ["apply"]);
}

#[test]
fn a_question_takes_nothing_mutably() {
    let files = ["crates", "e2e"].into_iter().flat_map(|it| sources(&workspace().join(it)));
    let found: Vec<_> = files.flat_map(|it| Scan::of(&it, 0).mutating_questions).collect();
    assert!(found.is_empty(), "{found:?}");
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The source folder of each.
fn crates() -> Vec<PathBuf> {
    let folders = fs::read_dir(workspace().join("crates")).unwrap().map(|it| it.unwrap().path());
    let e2e = ["e2e", "e2e/bench"].map(|it| workspace().join(it));
    folders.chain(e2e).map(|it| it.join("src")).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|it| sources(&it.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.to_str().filter(|it| it.ends_with(".rs")).map(Into::into)),
    }
}

fn parse(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()
}

type Imports = BTreeMap<String, BTreeSet<String>>;

/// For each top-level module, the others that it names.
fn imports(root: &Path) -> Imports {
    let top = ["lib.rs", "main.rs"].map(|it| root.join(it)).into_iter().find(|it| it.exists());
    let (mut modules, mut homes) = (Vec::new(), BTreeMap::new());
    for item in parse(&top.unwrap()).items {
        match item {
            Item::Mod(it) if it.content.is_none() => modules.push(it.ident.to_string()),
            Item::Use(it) => homes.extend(paths(&it.tree).into_iter().filter_map(|path| {
                let mut words = path.into_iter().filter(|it| it != "crate" && it != "self");
                let home = words.next()?;
                Some((words.next_back()?, home))
            })),
            _ => {}
        }
    }
    let of = |module: &String| {
        let files = [root.join(module), root.join(module).with_extension("rs")];
        let files = files.iter().filter(|it| it.exists()).flat_map(|it| sources(it));
        let names = files.flat_map(|file| {
            let depth =
                file.strip_prefix(root).unwrap().iter().filter(|it| *it != "mod.rs").count();
            Scan::of(&file, depth).named_from_root
        });
        let home =
            |name| if modules.contains(&name) { Some(name) } else { homes.get(&name).cloned() };
        names.filter_map(home).filter(|it| it != module && modules.contains(it)).collect()
    };
    modules.iter().map(|module| (module.clone(), of(module))).collect()
}

/// What is left when modules that import none, or that none imports, are taken away.
fn entangled(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|name, used| {
            used.retain(|it| before.contains_key(it));
            !used.is_empty() && before.values().any(|it| it.contains(name))
        });
        if imports == before {
            return imports;
        }
    }
}

fn paths(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(it) => {
            let below = paths(&it.tree).into_iter();
            below.map(|rest| [vec![it.ident.to_string()], rest].concat()).collect()
        }
        UseTree::Name(it) => vec![vec![it.ident.to_string()]],
        UseTree::Rename(it) => vec![vec![it.ident.to_string()]],
        UseTree::Glob(_) => vec![vec![]],
        UseTree::Group(it) => it.items.iter().flat_map(paths).collect(),
    }
}

#[derive(Default)]
struct Scan {
    /// How many `super`s lead to the crate's root.
    depth: usize,
    function: String,
    named_from_root: Vec<String>,
    phase_setters: Vec<String>,
    mutating_questions: Vec<String>,
}

impl Scan {
    fn of(file: &Path, depth: usize) -> Self {
        let mut scan = Self { depth, ..Self::default() };
        scan.visit_file(&parse(file));
        scan
    }

    fn note(&mut self, path: &[String]) {
        let supers = path.iter().take_while(|it| *it == "super").count();
        if path.first().is_some_and(|it| it == "crate") {
            self.named_from_root.extend(path.get(1).cloned());
        } else if supers == self.depth {
            self.named_from_root.extend(path.get(supers).cloned());
        }
    }
}

impl Visit<'_> for Scan {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.depth += 1;
        visit::visit_item_mod(self, module);
        self.depth -= 1;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        paths(&item.tree).iter().for_each(|path| self.note(path));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&path.segments.iter().map(|it| it.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.function = signature.ident.to_string();
        let mutates =
            signature.inputs.iter().any(|input| {
                let (FnArg::Receiver(syn::Receiver { ty, .. })
                | FnArg::Typed(syn::PatType { ty, .. })) = input;
                matches!(&**ty, Type::Reference(it) if it.mutability.is_some())
            });
        if mutates && ["is_", "has_", "must_"].iter().any(|it| self.function.starts_with(it)) {
            self.mutating_questions.push(self.function.clone());
        }
        visit::visit_signature(self, signature);
    }

    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        let places = match &*assignment.left {
            Expr::Tuple(tuple) => tuple.elems.iter().collect(),
            place => vec![place],
        };
        let is_phase = |place: &&Expr| matches!(place, Expr::Field(it) if matches!(&it.member, Member::Named(name) if name == "phase"));
        if places.iter().any(is_phase) {
            self.phase_setters.push(self.function.clone());
        }
        visit::visit_expr_assign(self, assignment);
    }
}
