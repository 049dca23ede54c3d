//! The pictures that the binary and the examples make.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use quadcade::games::GameId;
use quadcade::{Color, Image};
use strum::VariantArray;

use crate::temp_home::{TempHome, run_command};
use crate::{count_pixels, get_pixel, max_channel_difference};

fn load_png(path: impl AsRef<Path>) -> Image {
    Image::from_png(&fs::read(path).unwrap()).unwrap()
}

fn get_fixture_path(name: String) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// `QUADCADE_BLESS=1` replaces the golden pictures. Look at them before committing.
#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn games_match_golden_images() {
    let home = TempHome::new();
    for game in GameId::VARIANTS {
        let golden = get_fixture_path(format!("golden/{game}.png"));
        let version = if *game == GameId::Swarm { 2 } else { 1 };
        for backend in ["vulkan", "gl"] {
            let mut command =
                home.quadcade("replay --headless --size 960x540 --screenshot shot.png");
            run_command(
                command
                    .arg(get_fixture_path(format!("v{version}/{game}-arcade.json")))
                    .env("WGPU_BACKEND", backend),
            )
            .report();
            if backend == "vulkan" && std::env::var_os("QUADCADE_BLESS").is_some() {
                fs::copy(home.path("shot.png"), &golden).unwrap();
            }
            let (actual, expected) = (load_png(home.path("shot.png")), load_png(&golden));
            // Drivers may differ in blending's last bit and along rotated edges.
            let mismatch_count = actual
                .pixels()
                .iter()
                .zip(expected.pixels())
                .filter(|&(&a, &b)| max_channel_difference(a, b) > 2)
                .count();
            if actual.size() != expected.size() || mismatch_count > 60 {
                let saved_path =
                    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{game}-{backend}.png"));
                fs::copy(home.path("shot.png"), &saved_path).unwrap();
                panic!("{mismatch_count} pixels differ: see {}", saved_path.display());
            }
        }
    }
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn bench_collide_reports_same_pair_count_as_peers() {
    let report = TempHome::new()
        .run("bench --headless --scene collide --count 70000 --frames 4 --seed 3 --size 320x200")
        .report();
    // What the broccoli and parry peers report for the same options.
    assert_eq!(report["pairs"], 14_051);
    assert!(report["step_ms"].as_f64() > Some(0.0));
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn bench_scenes_are_unchanged_by_culling() {
    let home = TempHome::new();
    for scene in [
        "tiny", "boxes", "blend", "sprites", "text", "shapes", "swarm", "avoider", "dodger",
        "invaders", "space",
    ] {
        let [unculled, culled] = ["off", "on"].map(|cull| {
            let arguments = format!("bench --headless --scene {scene} --count 6000 --frames 1 --cull {cull} --screenshot {cull}.png");
            home.run(&arguments).report()
        });
        assert!(unculled["drawn"].as_u64().unwrap().abs_diff(6000) < 600, "{unculled}");
        assert!(
            culled["drawn"].as_u64() <= unculled["drawn"].as_u64() && unculled["draw_calls"] == 1
        );
        assert!(scene != "boxes" || culled["drawn"].as_u64() < unculled["drawn"].as_u64());
        assert!(
            ["mean_ms", "p50_ms", "p99_ms", "cpu_ms"]
                .iter()
                .all(|&field| unculled[field].as_f64() > Some(0.0))
        );
        assert!(load_png(home.path("off.png")) == load_png(home.path("on.png")), "{scene}");
    }
}

#[test]
#[ignore = "needs Vulkan and GL drivers: run scripts/test"]
fn video_last_frame_equals_screenshot() {
    let home = TempHome::new();
    let run = "invaders --autopilot --seed 1 --size 320x240 --ticks 160 --from 100 --fps 20";
    home.run(&format!("{run} --video run.png --screenshot last.png")).report();
    let expected = load_png(home.path("last.png"));
    assert!(decode_last_frame(&home.path("run.png")) == expected.pixels());

    home.run(&format!("{run} --video compact.png --compact")).report();
    let compact_pixels = decode_last_frame(&home.path("compact.png"));
    let differences = compact_pixels
        .iter()
        .zip(expected.pixels())
        .map(|(&a, &b)| usize::from(max_channel_difference(a, b)));
    assert!(differences.sum::<usize>() < 8 * compact_pixels.len());
    let [lossless_size, compact_size] =
        ["run.png", "compact.png"].map(|name| fs::metadata(home.path(name)).unwrap().len());
    assert!(2 * compact_size < lossless_size, "{compact_size} against {lossless_size}");
}

fn run_example(name: &str) -> (Image, String) {
    let home = TempHome::new();
    let output = run_command(
        home.command(
            Path::new(env!("CARGO_BIN_EXE_quadcade")).with_file_name("examples").join(name),
        )
        .arg("out.png"),
    );
    assert_eq!(output.status, Some(0), "{}", output.stderr);
    (load_png(home.path("out.png")), output.stdout)
}

#[test]
#[ignore = "needs a graphics driver: run scripts/test"]
fn embed_example_draws_over_host_gradient() {
    let (image, _) = run_example("embed");
    assert!(
        max_channel_difference(get_pixel(&image, 40, 40), Color::hex(0x6BEB7A)) <= 1
            && count_pixels(&image, Color::WHITE) > 500
    );
    assert!(
        get_pixel(&image, 500, 200).to_array()[0] > get_pixel(&image, 10, 200).to_array()[0] + 100
    );
}

#[test]
#[ignore = "needs a graphics driver: run scripts/test"]
fn particles_example_draws_million_sprites() {
    let (image, output) = run_example("particles");
    assert!(output.contains("frame 3: 1000016 quads, 1 draw call"), "{output}");
    assert!(
        count_pixels(&image, Color::BLACK) < 1280 * 720 / 2
            && get_pixel(&image, 1279, 719) == Color::BLACK
    );
}

#[test]
#[ignore = "needs a graphics driver: run scripts/test"]
fn bloom_example_blurs_world_but_not_hud() {
    let (image, _) = run_example("bloom");
    // Ten pixels outside the outer ring, then two above the HUD's white panel.
    assert!(get_pixel(&image, 480, 60).to_array()[2] > 40);
    assert_eq!([30, 14].map(|y| get_pixel(&image, 18, y)), [Color::WHITE, Color::BLACK]);
}

/// Composes a video of 21 frames of 320x240.
fn decode_last_frame(path: &Path) -> Vec<Color> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 21);
    let (mut canvas, mut frame) =
        (vec![Color::TRANSPARENT; 320 * 240], vec![Color::TRANSPARENT; 320 * 240]);
    for _ in 0..21 {
        reader.next_frame(bytemuck::cast_slice_mut(&mut frame)).unwrap();
        let control = reader.info().frame_control.unwrap();
        assert_eq!((control.delay_num, control.delay_den, control.width), (1, 20, 320));
        let band = canvas[320 * control.y_offset as usize..]
            .iter_mut()
            .zip(&frame[..320 * control.height as usize]);
        band.filter(|(_, new)| **new != Color::TRANSPARENT).for_each(|(old, new)| *old = *new);
    }
    canvas
}
