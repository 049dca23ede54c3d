//! Resizing, minimizing, stalls and missing devices.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use quadcade::Color;

use crate::desktop::{Desktop, PRESENT_BACKENDS, Window};
use crate::process::wait_until;
use crate::temp_home::run_command;

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn window_survives_resizing_on_each_present_backend() {
    for (backend, server_options, uses_present_thread) in PRESENT_BACKENDS {
        let desktop = Desktop::with_server_options(server_options);
        let mut command = desktop
            .create_quadcade_command("slugger --classic --autopilot --seed 1 --mute --trace 1");
        let window = desktop.open_window(command.env("WGPU_BACKEND", backend), "quadcade");
        assert_eq!(
            has_shared_memory_segment(&window),
            uses_present_thread,
            "{backend} {server_options}"
        );
        for action in [
            "windowsize:1 1",
            "windowsize:2560 1440",
            "windowsize:17000 200",
            "windowunmap",
            "windowmap",
        ] {
            window.run_window_command(action);
            window.wait_for_ticks(10);
        }
        (0..60).for_each(|step| {
            window.run_window_command(&format!(
                "windowsize:{} {}",
                1 + step * 617 % 1400,
                1 + step * 283 % 900
            ))
        });
        window.run_window_command("windowsize:801 601");
        window.wait_for_ticks(10);
        wait_until("the board, centred", || {
            let screen = desktop.capture_screen();
            let border_columns: Vec<u32> = (0..1400)
                .filter(|&x| screen.pixel(quadcade::uvec2(x, 595)) == Some(Color::hex(0x2E6B3A)))
                .collect();
            ((border_columns.first()? + border_columns.last()?).abs_diff(800) <= 1).then_some(())
        });
        let result = window.interrupt_and_wait();
        assert_eq!(
            result.stdout.lines().count() as u64,
            result.report()["tick"].as_u64().unwrap() + 1
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn present_backends_produce_identical_pixels() {
    let mut expected = None;
    for (backend, server_options, _) in PRESENT_BACKENDS {
        let desktop = Desktop::with_server_options(server_options);
        let mut command =
            desktop.create_quadcade_command("invaders --seed 1 --mute --size 801x601");
        let window = desktop.open_window(command.env("WGPU_BACKEND", backend), "quadcade");
        let expected = expected.get_or_insert_with(|| {
            sleep(Duration::from_millis(500));
            desktop.capture_screen()
        });
        wait_until(&format!("the same image on {backend} {server_options}"), || {
            (desktop.capture_screen() == *expected).then_some(())
        });
        window.interrupt_and_wait();
    }
}

fn has_shared_memory_segment(window: &Window) -> bool {
    let files = fs::read_dir(format!("/proc/{}/fd", window.process.0.id())).unwrap();
    files
        .filter_map(|file| fs::read_link(file.ok()?.path()).ok())
        .any(|target| target.to_string_lossy().starts_with("/memfd:quadcade"))
}

/// The fraction of one core that the process uses over three seconds.
fn measure_cpu_usage(window: &Window) -> f64 {
    let read_cpu_ticks = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", window.process.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
    };
    let before = read_cpu_ticks();
    sleep(Duration::from_secs(3));
    (read_cpu_ticks() - before) / 300.0
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox: run scripts/test"]
fn minimizing_pauses_with_keys_released() {
    let desktop = Desktop::with_window_manager();
    let window = desktop.launch_quadcade("invaders --classic");
    desktop.run_xdotool("key space keydown Down");
    window.wait_for_ticks(3);
    window.run_window_command("windowminimize");
    let paused = window.wait_until_paused();
    desktop.run_xdotool("keyup Down");
    window.run_window_command("windowactivate --sync");
    assert_eq!(window.wait_until_paused(), paused);
    assert!(measure_cpu_usage(&window) < 0.02);

    desktop.run_xdotool("key p");
    window.wait_for_ticks(3);
    desktop.run_xdotool("keydown Left");
    assert_eq!(window.wait_for_ticks(20)["player"][1], paused["player"][1]);
    desktop.run_xdotool("keyup Left");
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn process_stall_pauses_game() {
    let desktop = Desktop::without_window_manager();
    let window = desktop.launch_quadcade("space --classic --record run.json");
    desktop.run_xdotool("key space keydown Up");
    window.wait_for_ticks(10);
    window.process.send_signal("-STOP");
    let stopped = window.wait_until_paused()["tick"].as_u64().unwrap();
    // With the wait above, this exceeds the 500 ms that count as a stall.
    sleep(Duration::from_millis(400));
    window.process.send_signal("-CONT");
    assert!(window.wait_until_paused()["tick"].as_u64().unwrap() <= stopped + 6);
    let last = window.interrupt_and_wait().report();
    assert_eq!(desktop.home.run("replay run.json --headless").report(), last);
}

#[test]
#[ignore = "needs Xvfb and xdotool: run scripts/test"]
fn unwritable_data_directory_is_not_fatal() {
    let desktop = Desktop::without_window_manager();
    // Not even root can create a directory inside a file.
    fs::write(desktop.home.path("quadcade"), "").unwrap();
    let window = desktop.launch_quadcade("avoider --seed 1");
    desktop.run_xdotool("key space");
    window.wait_for_report("death", |report| report["phase"] == "lost");
    sleep(Duration::from_millis(500));
    desktop.run_xdotool("key space");
    window.wait_for_ticks(10);
    let errors = desktop.read_stderr();
    assert!(errors.contains("The score is not saved: cannot write"));
}

#[test]
#[cfg(feature = "sound")]
#[ignore = "needs Xvfb: run scripts/test"]
fn missing_audio_device_is_reported_once() {
    let desktop = Desktop::without_window_manager();
    let result = run_command(
        desktop
            .create_quadcade_command("invaders --autopilot --ticks 120")
            .env("ALSA_CONFIG_PATH", "/dev/null"),
    );
    assert_eq!(result.report()["tick"], 120);
    assert_eq!(result.stderr.matches("playing without sound").count(), 1);
    assert!(!result.stderr.contains("ALSA lib"), "{}", result.stderr);
}

#[test]
#[cfg(feature = "sound")]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn lost_audio_device_is_reopened() {
    const ENODEV: i32 = -19;
    let desktop = Desktop::without_window_manager();
    let injector = crate::fault_injection::FaultInjector::for_alsa();
    // The device opens with the first sound, so the game must play one.
    let command = desktop.create_quadcade_command("invaders --autopilot --size 320x200");
    let window = desktop.open_window(&mut injector.attach_shim(command), "quadcade");
    let set_error =
        |code| ["snd_pcm_open", "snd_pcm_writei"].map(|name| injector.set_error(name, code));
    injector.wait_for_calls("snd_pcm_writei", 1);
    set_error(ENODEV);
    injector.wait_for_new_calls("snd_pcm_open", 2);
    set_error(0);
    assert!(injector.wait_for_new_calls("snd_pcm_writei", 3).iter().all(|&result| result > 0));
    assert_eq!(
        window.interrupt_and_wait().stderr.matches("The sound device stopped working").count(),
        1
    );
}

#[test]
#[ignore = "needs Xvfb: run scripts/test"]
fn graphics_initialization_errors_name_their_cause() {
    let desktop = Desktop::without_window_manager();
    let mut without_driver = desktop.create_quadcade_command("--stress");
    without_driver.env("WGPU_BACKEND", "vulkan").env("VK_DRIVER_FILES", "/dev/null");
    for (mut command, status, message) in [
        (without_driver, 1, "no graphics adapter found"),
        (desktop.create_quadcade_command("--stress --adapter abacus"), 2, "Available adapters: "),
        (desktop.create_quadcade_command("--stress --size 99999x50"), 2, "99999x50"),
    ] {
        let result = run_command(&mut command);
        assert_eq!((result.status, result.stdout.as_str()), (Some(status), ""));
        assert!(result.stderr.contains(message), "{}", result.stderr);
    }
}
