//! Checks every path in `src/` against the table of layers in `docs/architecture.md`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use syn::visit::{self, Visit};

/// The API that a path segment belongs to, where only some layers may use that API.
#[derive(Clone, Copy, Debug, PartialEq)]
enum RestrictedApi {
    Gpu,
    Devices,
    Clock,
    Files,
}

/// The layers that a file may import, and the restricted APIs that it may use.
fn get_permissions(module: &[String]) -> (&'static str, &'static [RestrictedApi]) {
    use RestrictedApi::*;
    match (module[0].as_str(), module.get(1).map(String::as_str)) {
        ("scene" | "input" | "audio", _) => ("", &[]),
        ("storage", Some("disk")) => ("", &[Clock, Files]),
        ("storage", _) => ("", &[]),
        ("sim" | "games", _) => ("scene input audio storage sim", &[]),
        ("replay", _) => ("input storage sim", &[]),
        ("app", _) => ("scene input audio storage sim replay", &[]),
        ("render", _) => ("scene", &[Gpu, Clock]),
        ("platform", _) => {
            ("scene input audio storage sim replay app render", &[Gpu, Devices, Clock, Files])
        }
        ("arcade", Some("storage")) => ("scene input audio storage sim replay", &[Clock, Files]),
        ("arcade", _) => ("scene input audio storage sim replay", &[Clock]),
        ("cli", _) => (
            "scene input audio storage sim replay app render platform games arcade",
            &[Gpu, Devices, Clock, Files],
        ),
        (layer, _) => panic!("src/{layer} is not in the table of layers"),
    }
}

fn find_restricted_api(path: &[String]) -> Option<RestrictedApi> {
    path.iter().find_map(|segment| match segment.as_str() {
        "wgpu" => Some(RestrictedApi::Gpu),
        "winit" | "rodio" | "gilrs" | "x11rb" => Some(RestrictedApi::Devices),
        "Instant" | "SystemTime" => Some(RestrictedApi::Clock),
        "fs" | "file" => Some(RestrictedApi::Files),
        _ => None,
    })
}

/// Collects each import and each qualified path, with `super` resolved to a path from `crate`.
struct PathCollector {
    module: Vec<String>,
    paths: Vec<Vec<String>>,
}

impl PathCollector {
    fn collect_paths(module: &[String], source: &str) -> Vec<Vec<String>> {
        let mut collector = Self { module: module.to_vec(), paths: Vec::new() };
        collector.visit_file(&syn::parse_file(source).unwrap());
        collector.paths
    }

    fn add_path(&mut self, mut path: Vec<String>) {
        let super_count = path.iter().take_while(|segment| *segment == "super").count();
        if super_count > 0 {
            let parent = &self.module[..self.module.len() - super_count];
            path = [&["crate".into()], parent, &path[super_count..]].concat();
        }
        self.paths.push(path);
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let extend = |name: &dyn ToString| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use_tree(&extend(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add_path(extend(&name.ident)),
            syn::UseTree::Rename(rename) => self.add_path(extend(&rename.ident)),
            syn::UseTree::Glob(_) => self.add_path(extend(&"*")),
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_use_tree(prefix, tree));
            }
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn get_source_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The layer that defines each name that `lib.rs` exports.
static ROOT_EXPORTS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let root = fs::read_to_string(get_source_directory().join("lib.rs")).unwrap();
    let paths = PathCollector::collect_paths(&[], &root);
    paths.into_iter().map(|path| (path[path.len() - 1].clone(), path[0].clone())).collect()
});

fn find_violations(module: &[String], source: &str) -> Vec<String> {
    let (allowed_layers, allowed_apis) = get_permissions(module);
    let is_allowed = |path: &Vec<String>| {
        if find_restricted_api(path).is_some_and(|api| !allowed_apis.contains(&api)) {
            return false;
        }
        if path[0] != "crate" || path[1] == module[0] {
            return true;
        }
        let layer = match ROOT_EXPORTS.get(&path[1]) {
            Some(layer) => layer,
            // The games and the arcade use only the public API.
            None if module[0] == "games" => return false,
            None if module[0] == "arcade" => return ["host", "games"].contains(&path[1].as_str()),
            None => &path[1],
        };
        let own_or_external = [module[0].as_str(), "glam", "bytemuck", "wgpu"];
        allowed_layers.split(' ').chain(own_or_external).any(|allowed| allowed == layer)
    };
    let paths = PathCollector::collect_paths(module, source);
    paths.iter().filter(|path| !is_allowed(path)).map(|path| path.join("::")).collect()
}

fn list_source_files(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| if path.is_dir() { list_source_files(&path) } else { vec![path] })
        .collect()
}

#[test]
fn layers_import_only_allowed_layers() {
    let directory = get_source_directory();
    let mut files = list_source_files(&directory);
    files.retain(|file| file.parent() != Some(&directory));
    assert!(files.len() > 100);
    let mut violations = Vec::new();
    for file in files {
        let relative_path = file.strip_prefix(&directory).unwrap().with_extension("");
        let segments = relative_path.iter().map(|segment| segment.to_str().unwrap().to_owned());
        let module: Vec<String> = segments.filter(|segment| segment != "mod").collect();
        let paths = find_violations(&module, &fs::read_to_string(&file).unwrap());
        violations.extend(paths.iter().map(|path| format!("{}: {path}", relative_path.display())));
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn layer_check_detects_indirect_imports() {
    for (layer, source) in [
        ("scene", "use crate::GpuError;"),
        ("scene", "use crate::{Color, render::{GpuError as Failure}};"),
        ("scene", "use super::super::render::Renderer;"),
        ("scene", "use crate::*;"),
        ("sim", "fn f() { let _ = std::time::Instant::now(); }"),
        ("games", "use crate::scene::Quad;"),
        ("arcade", "use crate::app::GameApp;"),
        ("arcade", "use std::{fs, io};"),
    ] {
        let module = [layer, "example"].map(String::from);
        assert_eq!(find_violations(&module, source).len(), 1, "{layer}: {source}");
    }
}
