//! Reads which source files use which, through any re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// A file's place in the crate, such as `["runs", "log"]`.
pub type Module = Vec<String>;
pub type Graph = BTreeMap<Module, BTreeSet<Module>>;

#[derive(Default)]
struct File {
    /// Each name that a `use` brings in, with the path that it stands for.
    imported: BTreeMap<String, Vec<String>>,
    /// Paths in code, and in any `use` that is not a re-export.
    used: Vec<Vec<String>>,
    test_modules: Vec<String>,
}

impl File {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree, is_export: bool) {
        let (ident, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_export);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|one| self.import(path.clone(), one, is_export));
            }
            UseTree::Glob(_) => return self.used.push(path),
            UseTree::Name(one) => (&one.ident, None),
            UseTree::Rename(one) => (&one.ident, Some(one.rename.to_string())),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        self.imported.insert(name.or(path.last().cloned()).unwrap(), path.clone());
        self.used.extend((!is_export).then_some(path));
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Vec::new(), &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("cfg")) {
            return self.test_modules.push(item.ident.to_string());
        }
        visit::visit_item_mod(self, item);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn read(path: &Path, module: Module, files: &mut BTreeMap<Module, File>) {
    let own = if path.is_dir() { path.join("mod.rs") } else { path.to_owned() };
    let mut file = File::default();
    file.visit_file(&syn::parse_file(&fs::read_to_string(own).unwrap_or_default()).unwrap());
    for child in fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let name = child.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_source = child.is_dir() || child.extension().is_some_and(|ending| ending == "rs");
        if is_source
            && !["mod", "lib", "main"].contains(&&*name)
            && !file.test_modules.contains(&name)
        {
            read(&child, [module.clone(), vec![name]].concat(), files);
        }
    }
    files.insert(module, file);
}

/// The file that defines what `path` names, as seen from `module`. None for another crate's.
fn resolve(files: &BTreeMap<Module, File>, module: &Module, path: &[String]) -> Option<Module> {
    let mut at = module.clone();
    for (index, step) in path.iter().enumerate() {
        let child = [at.clone(), vec![step.clone()]].concat();
        match step.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if files.contains_key(&child) => at = child,
            _ => {
                return match files[&at].imported.get(step).filter(|source| source[0] != *step) {
                    Some(source) => resolve(files, &at, &[source, &path[index + 1..]].concat()),
                    None => (index > 0).then_some(at),
                };
            }
        }
    }
    Some(at)
}

/// Every file but the tests, and the other files that it uses.
pub fn of_files() -> Graph {
    let mut files = BTreeMap::new();
    read(Path::new("src"), Vec::new(), &mut files);
    let uses = |(module, file): (&Module, &File)| {
        let used = file.used.iter().filter_map(|path| resolve(&files, module, path));
        (module.clone(), used.filter(|used| used != module).collect())
    };
    files.iter().filter(|(module, _)| !module.is_empty()).map(uses).collect()
}

/// The same graph, with all files that share their first `depth` names as one.
pub fn merged(graph: &Graph, depth: usize) -> Graph {
    let cut = |module: &Module| module.iter().take(depth).cloned().collect::<Module>();
    let mut merged = Graph::new();
    for (module, used) in graph {
        let others = used.iter().map(cut).filter(|used| *used != cut(module));
        merged.entry(cut(module)).or_default().extend(others);
    }
    merged
}

/// The imports that lie on a circle.
pub fn circles(graph: &Graph) -> Vec<String> {
    let leads_to = |from: &Module, to: &Module| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(module) = next.pop() {
            next.extend(graph.get(module).into_iter().flatten().filter(|used| seen.insert(*used)));
        }
        seen.contains(to)
    };
    let imports = graph.iter().flat_map(|(module, used)| used.iter().map(move |one| (module, one)));
    let returning = imports.filter(|(module, used)| leads_to(used, module));
    returning
        .map(|(module, used)| format!("{} uses {}", module.join("/"), used.join("/")))
        .collect()
}
