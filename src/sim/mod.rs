//! Game simulation. Nothing here uses a window, the system clock or the file system.

mod context;
mod crowd;
mod drawn_state;
mod event;
mod frame;
mod game;
mod particles;
mod rng;
mod scaling;
mod spatial_grid;
mod state_hasher;
mod timestep;
mod window;

pub use context::Context;
pub use crowd::{Crowd, StepAction, StepEvent, StepSummary};
pub use event::{Event, EventKind};
pub use frame::{Frame, FrameMetrics};
pub use game::{Game, GameResult};
pub use particles::{Burst, Particle, Particles};
pub use rng::SeededRng;
pub use scaling::Scaling;
pub use spatial_grid::{GridEntry, Neighbor, SpatialGrid};
pub use state_hasher::{HashState, StateHasher};
pub use timestep::{Clock, FixedTimestep, TICK, TICKS_PER_SECOND, run_ticks};
pub use window::{Cursor, Window};
