//! End-to-end tests of the binary in a window. Each test starts its own display server.
#![cfg(target_os = "linux")]

mod adapters;
mod desktop;
mod draw_calls;
mod examples;
mod fault_injection;
mod game_api;
mod gameplay;
mod overload;
mod process;
mod recovery;
mod saving;
#[cfg(feature = "text")]
mod survivors;
#[path = "../support/temp_home.rs"]
mod temp_home;
mod wayland;
mod x11;
