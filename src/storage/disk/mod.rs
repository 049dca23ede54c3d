//! Storage in files. In a browser, saved files are in `localStorage` and assets are fetched.

pub mod file;
mod file_storage;
mod output_path;
mod user_directories;

#[cfg(not(target_arch = "wasm32"))]
mod asset_directory;
#[cfg(target_arch = "wasm32")]
mod asset_fetcher;
#[cfg(not(target_arch = "wasm32"))]
mod file_system;
#[cfg(target_arch = "wasm32")]
mod local_storage;

pub use file::FileError;
pub use file_storage::FileStorage;
pub use user_directories::UserDirectories;

cfg_select! {
    target_arch = "wasm32" => {
        pub use asset_fetcher::AssetDirectory;
        use local_storage as backend;
    }
    _ => {
        pub use asset_directory::AssetDirectory;
        use file_system as backend;
    }
}
