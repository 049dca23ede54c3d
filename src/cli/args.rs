//! The command line.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, Styles, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use super::bench_scene::BenchScene;
use super::exit_status::ExitStatus;
use crate::arcade::escape_controls;
use crate::games::{BoundedF32, GameId, MAX_HAZARDS, MAX_SPAWN_RATE, SpawnRate};
use crate::{Cull, GpuOptions, UVec2, uvec2};

const EXAMPLES: &str = "\
Examples:
  quadcade                                   open the menu
  quadcade invaders --classic                play by the original's numbers
  quadcade --stress                          thousands of obstacles; + and - change the rate
  quadcade --stress --spawn-rate 300000      over a million
  quadcade dodger --record run.json          record a run
  quadcade replay run.json --video run.png   turn it into an animated PNG
  quadcade space --autopilot --headless      let it play itself, with no window
  quadcade bench                             measure this machine";

/// Extensions that promise a format other than PNG. Any other may be a temporary file's suffix.
const NON_PNG_EXTENSIONS: &[&str] = &[
    "avi", "avif", "bmp", "flv", "gif", "heic", "ico", "jpeg", "jpg", "jxl", "m4v", "mkv", "mov",
    "mp4", "mpeg", "mpg", "ogv", "pdf", "ppm", "qoi", "svg", "tga", "tif", "tiff", "webm", "webp",
    "wmv",
];

/// Six arcade games, each frame drawn with one instanced call.
#[derive(Debug, Parser)]
#[command(name = "quadcade", version, after_help = EXAMPLES)]
#[command(override_usage = "quadcade [GAME] [OPTIONS]\n       quadcade <COMMAND> [OPTIONS]")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub run: RunArgs,
    /// Read the settings from FILE instead of the default path
    #[arg(long, global = true, value_name = "FILE", help_heading = None::<&str>)]
    pub config: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Watch a recorded run
    Replay {
        /// A file from --record, or one from the replays directory beside the scores
        file: PathBuf,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Time the renderer: one scene as JSON, or with no --scene a short table
    Bench(BenchArgs),
    /// List the high scores
    Scores {
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the current settings as a settings file
    Config,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Playing")]
pub struct PlayArgs {
    /// swarm, avoider, dodger, invaders, slugger or space [default: the menu, or dodger with an option that needs a game]
    #[arg(value_parser = parse_game)]
    pub game: Option<GameId>,
    /// Play by the original's own numbers rather than the arcade rules
    #[arg(long)]
    pub classic: bool,
    /// Raise the spawn rate, and count hits rather than dying
    #[arg(long)]
    pub stress: bool,
    /// Hazards a second, up to 5000000 [default under --stress: 1000]
    #[arg(long, value_name = "PER_SECOND", value_parser = parse_spawn_rate, allow_negative_numbers = true)]
    pub spawn_rate: Option<SpawnRate>,
    /// Seed the random number generator
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Let the game play itself
    #[arg(long)]
    pub autopilot: bool,
    /// Save the run as a replay. Later runs go to numbered files beside it
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Stop after N ticks of 1/60 s [default for a headless game: 3600]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub ticks: Option<u32>,
    /// Also report at tick 0 and every EVERY ticks
    #[arg(long, value_name = "EVERY", value_parser = parse_positive, allow_negative_numbers = true)]
    pub trace: Option<NonZeroU32>,
    /// Write the run as an animated PNG. Implies --headless
    #[arg(long, value_name = "FILE.png", value_parser = create_png_path_parser())]
    pub video: Option<PathBuf>,
    /// Start the video at this tick [default: 0]
    #[arg(long, value_name = "TICK", requires = "video", allow_negative_numbers = true)]
    pub from: Option<u32>,
    /// The video's frames a second, up to 60 [default: 30]
    #[arg(long, value_name = "N", requires = "video", value_parser = value_parser!(u16).range(1..=60))]
    pub fps: Option<u16>,
    /// Make the video several times smaller, with 255 colours and without faint changes
    #[arg(long, requires = "video")]
    pub compact: bool,
    #[command(flatten)]
    pub display: DisplayArgs,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Display")]
pub struct DisplayArgs {
    /// Open no window, and no GPU unless an image is requested
    #[arg(long)]
    pub headless: bool,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png", value_parser = create_png_path_parser())]
    pub screenshot: Option<PathBuf>,
    /// The window or image size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Draw as fast as possible
    #[arg(long)]
    pub no_vsync: bool,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// Use the graphics adapter whose name or backend contains NAME [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
    /// Cull hidden quads: auto, on or off [default: auto]
    #[arg(long, value_name = "WHEN", value_parser = parse_cull)]
    pub cull: Option<Cull>,
}

#[derive(Debug, Args)]
pub struct BenchArgs {
    /// tiny, boxes, blend, sprites, text, shapes, layer, collide, or a game under stress
    #[arg(long, value_parser = str::parse::<BenchScene>)]
    pub scene: Option<BenchScene>,
    /// Quads or live hazards, up to 8000000 [default: 10000, and for the table also a larger count]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_HAZARDS as i64))]
    pub count: Option<u32>,
    /// Frames to time, after 10 to warm up [default: 100, or for the table half a second]
    #[arg(long, value_name = "F", value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub frames: Option<u32>,
    /// Seed the random number generator
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Print the whole table as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub display: DisplayArgs,
}

impl Cli {
    /// Parses the process's arguments. Prints the error and exits if they are invalid.
    pub fn parse_or_exit() -> Self {
        let error = match Self::try_parse() {
            Ok(cli) => return cli,
            Err(error) if error.use_stderr() => error,
            Err(help) => help.exit(),
        };
        // Parsed again without styles, so that every escape sequence left is from an argument.
        let error =
            Self::command().styles(Styles::plain()).try_get_matches().err().unwrap_or(error);
        let _ =
            io::stderr().write_all(escape_controls(error.render().ansi()).to_string().as_bytes());
        std::process::exit(ExitStatus::UsageError as i32)
    }
}

impl RunArgs {
    pub fn is_headless(&self) -> bool {
        self.display.headless || self.video.is_some()
    }
}

impl DisplayArgs {
    pub fn gpu_options(&self) -> GpuOptions {
        GpuOptions { adapter: self.adapter.clone(), cull: self.cull.unwrap_or_default() }
    }

    pub fn size_or_default(&self) -> UVec2 {
        self.size.unwrap_or(crate::platform::WindowSize::DEFAULT_PIXELS)
    }
}

fn create_png_path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if NON_PNG_EXTENSIONS.contains(&extension.as_str()) {
            return Err(format!("the output is always a PNG, so use .png instead of .{extension}"));
        }
        Ok(path)
    })
}

fn parse_game(name: &str) -> Result<GameId, String> {
    name.to_owned()
        .try_into()
        .map_err(|message| format!("{message}; or see --help for the commands"))
}

pub(super) fn parse_spawn_rate(text: &str) -> Result<SpawnRate, String> {
    let rate = text.parse().ok().filter(|rate| (0.0..=f64::from(MAX_SPAWN_RATE)).contains(rate));
    rate.map(|rate: f64| BoundedF32(rate as f32))
        .ok_or(format!("must be a number from 0 to {MAX_SPAWN_RATE}"))
}

pub(super) fn parse_positive(text: &str) -> Result<NonZeroU32, String> {
    text.parse().or(Err(format!("must be a whole number from 1 to {}", u32::MAX)))
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let parse_side = |text: &str| text.trim().parse().ok().map(NonZeroU32::get);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(x, y)| Some(uvec2(parse_side(x)?, parse_side(y)?)));
    size.ok_or("must be a width and a height of at least 1, such as 1280x720")
}

pub(super) fn parse_cull(text: &str) -> Result<Cull, &'static str> {
    match text.to_lowercase().as_str() {
        "auto" => Ok(Cull::Auto),
        "on" => Ok(Cull::On),
        "off" => Ok(Cull::Off),
        _ => Err("must be auto, on or off"),
    }
}
