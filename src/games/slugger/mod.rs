//! Slugger: eat and grow without biting yourself. After dannyirwin's "Slugger".

mod autopilot;
mod bonus;
mod draw;
mod game;
mod path_search;
mod rules;
mod slug;
mod world;

pub use rules::Rules;
pub use world::Slugger;
