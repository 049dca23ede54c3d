use std::thread::sleep;
use std::time::Duration;

use quadcade::Color;
use quadcade::games::palette;

use crate::desktop::Desktop;
use crate::process::wait_until;
use crate::temp_home::run_command;

const GAME_OVER: Color = Color::hex(0xFF0000);

#[test]
#[ignore = "needs Xvfb, xdotool and openbox: run scripts/test"]
fn window_recording_matches_headless_replay() {
    let desktop = Desktop::with_window_manager();
    let window = desktop.launch_quadcade("dodger --seed 4 --spawn-rate 40 --record run.json");
    desktop.run_xdotool("key space keydown Left");
    window.wait_for_report("a move", |report| report["player"][0].as_f64() < Some(100.0));
    desktop.run_xdotool("keyup Left");
    let death_tick =
        window.wait_for_report("death", |report| report["phase"] == "lost")["tick"].as_u64();
    desktop.wait_for_color(GAME_OVER);

    sleep(Duration::from_millis(500));
    desktop.run_xdotool("key Return mousemove 800 400");
    window.wait_for_report("a new run", |report| {
        report["tick"].as_u64() < death_tick && report["player"][0].as_f64() > Some(160.0)
    });
    desktop.run_xdotool("key alt+F4");
    let last = window.wait_for_exit().report();
    assert_eq!(desktop.home.run("replay run-2.json --headless").report(), last);
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox: run scripts/test"]
fn menu_run_persists_across_restart() {
    let desktop = Desktop::with_window_manager();
    let window = desktop.launch_quadcade("");
    desktop.run_xdotool("key Down Return key space");
    let end = window.wait_for_report("death", |report| report["phase"] == "lost");
    desktop.run_xdotool("key Escape key Escape key Return");
    window.wait_for_exit();
    let scores = desktop.home.run("scores --json").report();
    assert!(end["score"].as_u64() > Some(0) && scores["scores"][0]["score"] == end["score"]);

    let window = desktop.launch_quadcade("");
    desktop.run_xdotool("key Up Up Up Return Right Down Down Return Up Up");
    assert_eq!(window.wait_for_report("the replay's end", |report| report["phase"] == "lost"), end);
    desktop.wait_for_color(GAME_OVER);
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn plus_key_doubles_stress_hazards() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("--stress");
    window.wait_for_report("3,000 hazards", |report| report["hazards"].as_u64() > Some(3000));
    desktop.run_xdotool("key plus");
    window.wait_for_report("6,000 hazards", |report| report["hazards"].as_u64() > Some(6000));
    desktop.wait_for_color(palette::MIST);
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb: run scripts/test"]
fn tick_limit_state_matches_headless_run() {
    let desktop = Desktop::without_window_manager();
    let run = "space --autopilot --seed 2 --ticks 45";
    let expected = desktop.home.run(&format!("{run} --headless --record run.json")).report();
    for arguments in [&format!("{run} --screenshot last.png"), "replay run.json"] {
        assert_eq!(
            run_command(desktop.create_quadcade_command(arguments).arg("--mute")).report(),
            expected
        );
    }
    assert!(desktop.home.path("last.png").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn pointer_position_matches_at_each_scale_factor() {
    let desktop = Desktop::without_window_manager();
    std::fs::write(desktop.home.path("small.toml"), "[window]\nwidth = 661\nheight = 333").unwrap();
    for scale in ["1", "1.5", "2"] {
        let mut command = desktop
            .create_quadcade_command("avoider --classic --mute --trace 1 --config small.toml");
        let window = desktop.open_window(command.env("WINIT_X11_SCALE_FACTOR", scale), "quadcade");
        desktop.run_xdotool("key space mousemove 200 250 mousedown 1");
        wait_until("the player under the pointer", || {
            let (screen, player_color) = (desktop.capture_screen(), Some(Color::hex(0x00FF00)));
            let measure_extent = |dx: i32, dy: i32| {
                let get_pixel = |step: i32| {
                    screen
                        .pixel(quadcade::uvec2((200 + dx * step) as u32, (250 + dy * step) as u32))
                };
                (0..).take_while(|&step| get_pixel(step) == player_color).count()
            };
            let [left, right, up, down] = [
                measure_extent(-1, 0),
                measure_extent(1, 0),
                measure_extent(0, -1),
                measure_extent(0, 1),
            ];
            (left > 5 && left.abs_diff(right + 1) <= 1 && up.abs_diff(down + 1) <= 1).then_some(())
        });
        desktop.run_xdotool("mouseup 1");
        window.interrupt_and_wait();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap: run scripts/test"]
fn movement_keys_are_positional_on_french_layout() {
    let desktop = Desktop::without_window_manager();
    assert_eq!(run_command(desktop.create_command("setxkbmap").arg("fr")).status, Some(0));
    let window = desktop.launch_quadcade("invaders --classic");
    // Key code 38 is A in the US layout.
    desktop.run_xdotool("key Caps_Lock key space keydown 38");
    window.wait_for_report("a move left", |report| report["player"][0].as_f64() < Some(450.0));
    desktop.run_xdotool("keyup 38");
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn held_pause_key_toggles_once() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("invaders --classic");
    desktop.run_xdotool("key space");
    window.wait_for_ticks(3);
    desktop.run_xdotool("keydown p");
    let paused = window.wait_until_paused();
    // With the wait above, this exceeds the X server's repeat delay of 660 ms.
    sleep(Duration::from_millis(600));
    desktop.run_xdotool("keyup p");
    assert_eq!(window.wait_until_paused(), paused);
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn direction_bound_to_shifted_character_moves_player() {
    let desktop = Desktop::without_window_manager();
    std::fs::write(desktop.home.path("keys.toml"), "[keys]\nright = \">\"").unwrap();
    let window = desktop.launch_quadcade("invaders --classic --config keys.toml");
    desktop.run_xdotool("key space");
    let start_x = window.wait_for_ticks(3)["player"][0].as_f64();
    desktop.run_xdotool("keydown greater");
    window.wait_for_report("a move right", |report| report["player"][0].as_f64() > start_x);
    desktop.run_xdotool("keyup greater");
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn key_rebound_in_pause_menu_resumes_game() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("invaders --classic");
    desktop.run_xdotool("key space");
    window.wait_for_ticks(3);
    // Settings, Keys, Pause, and then the new key.
    desktop.run_xdotool("key p Down Down Down Return Up Up Return Up Up Up Up Up Up Return o");
    wait_until("the saved key", || {
        desktop.home.run("config").stdout.contains("\npause = [\"O\", \"P\"]").then_some(())
    });
    desktop.run_xdotool("key Escape Escape o keydown Left");
    window.wait_for_report("a move left", |report| report["player"][0].as_f64() < Some(450.0));
    desktop.run_xdotool("keyup Left");
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn clip_is_completed_when_quitting_during_encoding() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("slugger --classic --seed 1");
    desktop.run_xdotool("key space");
    let tick = window.wait_for_report("death", |report| report["phase"] == "lost")["tick"].as_u64();
    // The menu's labels appear once it accepts input.
    desktop.wait_for_color(palette::CYAN.mix(palette::MIST, 0.45));
    // Save the clip, leave the game, and quit from the menu.
    desktop.run_xdotool("key Down Return Escape Escape Return");
    let stderr = window.wait_for_exit().stderr;
    let path = stderr.lines().find_map(|line| line.strip_prefix("quadcade: Saved the clip as "));
    let file = std::fs::File::open(path.unwrap_or_else(|| panic!("{stderr}"))).unwrap();
    let reader = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    let frame_count = reader.info().animation_control.unwrap().num_frames;
    assert_eq!(Some(u64::from(frame_count)), tick.map(|tick| (tick + 45) / 2 + 1));
}
