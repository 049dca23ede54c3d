//! The command line's options, from the page's URL.

use std::fmt::Display;
use std::str::FromStr;

use crate::Error;
use crate::cli::args::{BenchArgs, DisplayArgs, PlayArgs, RunArgs, parse_cull, parse_spawn_rate};
use crate::games::{GameId, MAX_HAZARDS};
use crate::platform::web::page;
use crate::platform::web::url_parameters::{list_parameter_names, read_parameter};

const PARAMETER_NAMES: [&str; 13] = [
    "game",
    "classic",
    "stress",
    "spawn-rate",
    "seed",
    "autopilot",
    "ticks",
    "mute",
    "cull",
    "backend",
    "bench",
    "count",
    "frames",
];
/// Hosts and referring sites add these to any link.
const FOREIGN_PARAMETER_NAMES: [&str; 4] = ["fbclid", "gclid", "ref", "v"];

pub(super) struct UrlOptions {
    pub play: PlayArgs,
    pub run: RunArgs,
    pub bench: Option<BenchArgs>,
}

impl UrlOptions {
    pub(super) fn read() -> Result<Self, Error> {
        report_unknown_parameters();
        let play = PlayArgs {
            game: read_parameter("game", |name| GameId::try_from(name.to_owned()))?,
            classic: read_flag("classic")?,
            stress: read_flag("stress")?,
            spawn_rate: read_parameter("spawn-rate", parse_spawn_rate)?,
            seed: read_integer("seed", 0, u64::MAX)?,
            autopilot: read_flag("autopilot")?,
            record: None,
        };
        let (mute, cull) = (read_flag("mute")?, read_parameter("cull", parse_cull)?);
        let run = RunArgs {
            ticks: read_integer("ticks", 0, u32::MAX)?,
            display: DisplayArgs { mute, cull, ..Default::default() },
            ..Default::default()
        };
        let count = read_integer("count", 1, MAX_HAZARDS as u32)?;
        let frames = read_integer("frames", 1, 10_000_000)?;
        let bench = read_parameter("bench", str::parse)?.map(|scene| BenchArgs {
            scene: Some(scene),
            count,
            frames,
            seed: play.seed.unwrap_or(1),
            json: false,
            display: DisplayArgs::default(),
        });
        Ok(Self { play, run, bench })
    }
}

fn report_unknown_parameters() {
    let is_known = |name: &str| {
        PARAMETER_NAMES.contains(&name)
            || FOREIGN_PARAMETER_NAMES.contains(&name)
            || name.starts_with("utm_")
    };
    if let Some(name) = list_parameter_names().find(|name| !is_known(name)) {
        let known_names = PARAMETER_NAMES.join(", ");
        page::report_notice(format_args!(
            "The unknown URL parameter \"{name:.100}\" is ignored. The parameters are {known_names}."
        ));
    }
}

fn read_flag(name: &str) -> Result<bool, Error> {
    let parse = |text: &str| match text.to_lowercase().as_str() {
        "" | "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("must have no value, or be true or false"),
    };
    read_parameter(name, parse).map(Option::unwrap_or_default)
}

fn read_integer<T: FromStr + PartialOrd + Display>(
    name: &str,
    min: T,
    max: T,
) -> Result<Option<T>, Error> {
    read_parameter(name, |text| {
        let value = text.parse().ok().filter(|value| (&min..=&max).contains(&value));
        value.ok_or_else(|| format!("must be a whole number from {min} to {max}"))
    })
}
