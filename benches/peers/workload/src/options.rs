//! The command line.

use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Boxes,
    Tiny,
    Blend,
    Sprites,
    Text,
    Shapes,
    Layer,
    Collide,
}

impl Scene {
    /// The scenes that draw one quad per body.
    pub const QUADS: &[Self] = &[Self::Boxes, Self::Tiny, Self::Blend, Self::Sprites];
    /// Every scene except `collide`.
    pub const RENDERED: &[Self] = &[
        Self::Boxes,
        Self::Tiny,
        Self::Blend,
        Self::Sprites,
        Self::Text,
        Self::Shapes,
        Self::Layer,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Boxes => "boxes",
            Self::Tiny => "tiny",
            Self::Blend => "blend",
            Self::Sprites => "sprites",
            Self::Text => "text",
            Self::Shapes => "shapes",
            Self::Layer => "layer",
            Self::Collide => "collide",
        }
    }
}

/// How a peer draws the scenes in [`Scene::QUADS`].
#[derive(Clone, Copy, PartialEq)]
pub enum Technique {
    /// Four vertices per quad, computed on the CPU.
    Mesh,
    /// One of the library's sprites or instances per quad.
    Instances,
}

/// The options that a program supports.
pub struct Peer {
    pub name: &'static str,
    /// The first is the default.
    pub scenes: &'static [Scene],
    /// Whether it implements [`Technique::Instances`].
    pub has_instancing: bool,
    /// Whether it can draw without presenting.
    pub has_headless_mode: bool,
}

pub(crate) struct Options {
    pub scene: Scene,
    pub technique: Technique,
    pub count: usize,
    pub frame_count: usize,
    pub seed: u64,
    pub hold_duration: Duration,
    pub is_headless: bool,
}

impl Options {
    pub fn from_args(peer: &Peer) -> Self {
        Self::parse_args(peer, std::env::args().skip(1)).unwrap_or_else(|error_message| {
            let scene_names: Vec<_> = peer.scenes.iter().map(|scene| scene.name()).collect();
            eprintln!(
                "{}: {error_message}\noptions: [--scene {}] [--count N] [--frames F] [--seed S] \
                 [--hold SECONDS]{}{}",
                peer.name,
                scene_names.join("|"),
                if peer.has_instancing { " [--technique mesh|instances]" } else { "" },
                if peer.has_headless_mode { " [--headless]" } else { "" },
            );
            std::process::exit(2)
        })
    }

    fn parse_args(peer: &Peer, mut args: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut options = Self {
            scene: peer.scenes[0],
            technique: Technique::Mesh,
            count: 10_000,
            frame_count: 100,
            seed: 1,
            hold_duration: Duration::ZERO,
            is_headless: false,
        };
        while let Some(flag) = args.next() {
            let mut read_value = || args.next().ok_or(format!("{flag} requires a value"));
            match flag.as_str() {
                "--scene" => {
                    let name = read_value()?;
                    let scene = peer.scenes.iter().find(|scene| scene.name() == name);
                    options.scene = *scene.ok_or(format!("unsupported --scene {name}"))?;
                }
                "--technique" if peer.has_instancing => {
                    options.technique = match read_value()?.as_str() {
                        "mesh" => Technique::Mesh,
                        "instances" => Technique::Instances,
                        name => return Err(format!("unsupported --technique {name}")),
                    }
                }
                "--headless" if peer.has_headless_mode => options.is_headless = true,
                "--count" => options.count = parse_value(&flag, &read_value()?)?,
                "--frames" => options.frame_count = parse_value(&flag, &read_value()?)?,
                "--seed" => options.seed = parse_value(&flag, &read_value()?)?,
                "--hold" => {
                    let seconds = parse_value(&flag, &read_value()?)?;
                    options.hold_duration = Duration::try_from_secs_f64(seconds)
                        .map_err(|_| format!("invalid value for --hold: {seconds}"))?;
                }
                _ => return Err(format!("unknown option {flag}")),
            }
        }
        if options.count == 0 || options.frame_count == 0 {
            return Err("--count and --frames must be at least 1".into());
        }
        if options.technique == Technique::Instances && !Scene::QUADS.contains(&options.scene) {
            let name = options.scene.name();
            return Err(format!("--technique instances does not support --scene {name}"));
        }
        Ok(options)
    }
}

fn parse_value<T: FromStr>(flag: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("invalid value for {flag}: {text}"))
}
