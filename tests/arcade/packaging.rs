use std::fs;
use std::path::{Path, PathBuf};

/// Searches as `cargo install --git` does, which skips hidden and `target` directories.
fn find_binary_packages(directory: &Path) -> Vec<PathBuf> {
    let is_package = ["Cargo.toml", "src/main.rs"].iter().all(|name| directory.join(name).exists());
    let subdirectories = fs::read_dir(directory).unwrap().map(Result::unwrap).filter(|entry| {
        let name = entry.file_name();
        entry.file_type().unwrap().is_dir()
            && name != "target"
            && !name.to_string_lossy().starts_with('.')
    });
    let nested = subdirectories.flat_map(|entry| find_binary_packages(&entry.path()));
    nested.chain(is_package.then(|| directory.into())).collect()
}

/// With a second one, `cargo install --git URL` fails unless it is given a package name.
#[test]
fn repository_has_one_binary_package() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(find_binary_packages(root), [root]);
}
