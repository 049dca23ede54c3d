use std::path::PathBuf;
use std::task::Poll;
use std::{env, io};

use super::file;
use crate::storage::AssetSource;

const MAX_ASSET_MIB: u64 = 1024;

/// An [`AssetSource`] of files of up to 1 GiB.
///
/// The default searches the package's directory under `cargo run` and `cargo test`, then the
/// executable's directory, then the working directory.
#[derive(Clone, Debug)]
pub struct AssetDirectory {
    roots: Vec<PathBuf>,
}

impl AssetDirectory {
    /// Resolves every path in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { roots: vec![root.into()] }
    }
}

impl Default for AssetDirectory {
    fn default() -> Self {
        let package_directory = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let executable_directory =
            env::current_exe().ok().and_then(|path| Some(path.parent()?.into()));
        let roots = [package_directory, executable_directory, env::current_dir().ok()];
        let mut roots: Vec<_> = roots.into_iter().flatten().collect();
        // `cargo run` makes the first and last equal, and a double click the last two.
        if roots.split_last().is_some_and(|(last, earlier)| earlier.contains(last)) {
            roots.pop();
        }
        Self { roots }
    }
}

impl AssetSource for AssetDirectory {
    fn poll_bytes(&mut self, path: &str) -> Poll<io::Result<Vec<u8>>> {
        let mut results =
            self.roots.iter().map(|root| file::read_bytes(&root.join(path), MAX_ASSET_MIB));
        Poll::Ready(
            match results.find(|result| !result.as_ref().is_err_and(|error| error.is_missing())) {
                Some(result) => result.map_err(io::Error::other),
                None => Err(io::Error::new(
                    io::ErrorKind::NotFound,
                    format!("not found in {:?}", self.roots),
                )),
            },
        )
    }
}
