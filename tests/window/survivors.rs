use std::fs;

use quadcade::prelude::*;

use crate::desktop::Desktop;
use crate::examples::{create_example_command, wait_for_stable_image};
use crate::process::wait_until;
use crate::temp_home::run_command;

#[allow(dead_code, reason = "the test does not call the example's main")]
#[path = "../../examples/survivors.rs"]
mod example;

fn has_menu(image: &Image) -> bool {
    image.pixel(uvec2(420, 360)) == Some(Color::hex(0x10142A))
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn survivors_recording_replays_headless_to_same_image() {
    let desktop = Desktop::without_window_manager();
    let (replay_path, score_path) =
        (desktop.home.path("run.json"), desktop.home.path("survivors/saves/scores.json"));
    fs::create_dir_all(score_path.parent().unwrap()).unwrap();
    let scores: Vec<_> = (0..20).map(|index| (90_000 - index, format!("Player {index}"))).collect();
    fs::write(&score_path, serde_json::to_string(&scores).unwrap()).unwrap();
    let create_command = || create_example_command(&desktop, "survivors");
    let window =
        desktop.open_window(create_command().env("QUADCADE_RECORD", &replay_path), "Survivors");
    wait_for_stable_image(&desktop, has_menu);
    desktop.run_xdotool("mousemove 640 400 click --repeat 3 5 key P i x BackSpace p key Return");
    wait_until("the game", || (!has_menu(&desktop.capture_screen())).then_some(()));
    desktop.run_xdotool("keydown d click --repeat 3 5");
    // The status line's first digit changes with the first kill.
    let capture_digit = || desktop.capture_screen().crop(uvec2(26, 28), uvec2(14, 22)).unwrap();
    let count_bright =
        |image: Image| image.pixels().iter().filter(|color| color.to_array()[0] > 200).count();
    let initial_count = count_bright(capture_digit());
    wait_until("a kill", || {
        (count_bright(capture_digit()).abs_diff(initial_count) > 5).then_some(())
    });
    desktop.run_xdotool("keyup d key space sleep 1 key Escape");
    let expected_image = wait_for_stable_image(&desktop, has_menu);
    window.process.send_signal("-TERM");
    window.wait_for_exit();

    let saved_text = fs::read_to_string(&score_path).unwrap();
    let saved_scores: Vec<(u32, String)> = serde_json::from_str(&saved_text).unwrap();
    assert_eq!((saved_scores.len(), saved_scores[20].1.as_str()), (21, "Pip"));

    let options = RunOptions::default().verify(&replay_path);
    let mut harness = Harness::with_options(options, example::Survivors::default()).unwrap();
    assert!(harness.play_to_end().capture_image().unwrap() == expected_image, "the images differ");
    harness.finish().unwrap();

    for (variable, display) in [("QUADCADE_VERIFY", ""), ("QUADCADE_PLAY", &desktop.display)] {
        let output =
            run_command(create_command().env(variable, &replay_path).env("DISPLAY", display));
        assert_eq!(output.status, Some(0), "{variable}: {}", output.stderr);
    }
    assert_eq!(fs::read_to_string(&score_path).unwrap(), saved_text);
}
