//! Adapter selection and device recovery, with failures injected into the Vulkan driver.

use std::process::Command;

use crate::desktop::{Desktop, Window};
use crate::fault_injection::FaultInjector;
use crate::process::wait_until;
use crate::temp_home::{TempHome, run_command};

const INITIALIZATION_FAILED: i32 = -3;
const FEATURE_NOT_PRESENT: i32 = -8;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;

const BENCH: &str = "bench --scene boxes --count 10 --frames 2 --size 320x200";
const AUTOPILOT: &str = "invaders --autopilot --seed 1 --mute --trace 1 --size 320x200";

fn get_selected_backend(mut bench: Command) -> String {
    let report = run_command(&mut bench).report();
    report["adapter"].as_str().unwrap().rsplit(", ").next().unwrap().into()
}

fn open_window<'desktop>(
    desktop: &'desktop Desktop,
    injector: &FaultInjector,
    arguments: &str,
) -> Window<'desktop> {
    desktop.open_window(
        &mut injector.attach_shim(desktop.create_quadcade_command(arguments)),
        "quadcade",
    )
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn device_creation_failure_selects_next_adapter() {
    let (desktop, injector) = (Desktop::without_window_manager(), FaultInjector::for_vulkan());
    // wgpu panics on the last of these.
    for (error_code, expected) in
        [(0, "Vulkan"), (INITIALIZATION_FAILED, "Gl"), (FEATURE_NOT_PRESENT, "Gl")]
    {
        injector.set_error("vkCreateDevice", error_code);
        for command in [
            desktop.create_quadcade_command(BENCH),
            desktop.home.quadcade(&format!("{BENCH} --headless")),
        ] {
            assert_eq!(
                get_selected_backend(injector.attach_shim(command)),
                expected,
                "{error_code}"
            );
        }
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn unusable_surface_selects_next_adapter() {
    let desktop = Desktop::with_swapchain();
    for (function, error_code) in [
        ("vkCreateSwapchainKHR", INITIALIZATION_FAILED),
        ("vkAcquireNextImageKHR", SURFACE_LOST),
        ("vkAcquireNextImageKHR", OUT_OF_DATE),
    ] {
        let injector = FaultInjector::for_vulkan();
        injector.report_discrete_gpu();
        injector.set_error(function, error_code);
        // Opening waits for a frame on screen, which only OpenGL can have drawn.
        open_window(&desktop, &injector, AUTOPILOT).interrupt_and_wait();
        assert!(!injector.read_calls("vkCreateDevice").is_empty());
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn selection_failure_names_adapter_and_cause() {
    let (desktop, injector) = (Desktop::with_swapchain(), FaultInjector::for_vulkan());
    injector.set_error("vkCreateSwapchainKHR", INITIALIZATION_FAILED);
    let command = desktop.create_quadcade_command("--stress --mute --ticks 5 --adapter vulkan");
    let result = run_command(&mut injector.attach_shim(command));
    assert_eq!(result.status, Some(1));
    assert!(result.stderr.contains("Vulkan: surface configuration failed"), "{}", result.stderr);
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn window_recovers_from_device_loss_in_each_call() {
    let common = ["vkWaitSemaphores", "vkGetSemaphoreCounterValue", "vkQueueSubmit"];
    let swapchain = ["vkAcquireNextImageKHR", "vkQueuePresentKHR", "vkCreateSwapchainKHR"];
    for (create_desktop, functions) in [
        (Desktop::without_window_manager as fn() -> Desktop, &["vkAllocateMemory"][..]),
        (Desktop::with_swapchain, &swapchain),
    ] {
        let (desktop, injector) = (create_desktop(), FaultInjector::for_vulkan());
        let window = open_window(&desktop, &injector, &format!("{AUTOPILOT} --adapter vulkan"));
        for (index, function) in common.iter().chain(functions).enumerate() {
            injector.lose_device_in(function);
            // A resize allocates memory and creates a swapchain. Other frames may do neither.
            let mut step = 0;
            wait_until(&format!("a new device after a loss in {function}"), || {
                step += 1;
                window.run_window_command(&format!("windowsize:{} 700", 600 + step % 7 * 100));
                (injector.read_calls("vkCreateDevice").len() > index + 1).then_some(())
            });
            window.run_window_command("windowsize:320 200");
            injector.wait_for_new_calls("vkCmdDraw", 3);
        }
        let errors = window.interrupt_and_wait().stderr;
        assert!(!errors.contains("panicked"), "{errors}");
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn device_loss_pauses_game() {
    let (desktop, injector) = (Desktop::without_window_manager(), FaultInjector::for_vulkan());
    let window =
        open_window(&desktop, &injector, "space --classic --mute --trace 1 --size 320x200");
    desktop.run_xdotool("key space");
    window.wait_for_ticks(5);
    injector.lose_device_in("vkWaitSemaphores");
    injector.wait_for_calls("vkCreateDevice", 2);
    assert_eq!(window.wait_until_paused()["phase"], "playing");
    desktop.run_xdotool("key p");
    window.wait_for_ticks(5);
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn recovery_waits_for_resetting_gpu() {
    let (desktop, injector) = (Desktop::without_window_manager(), FaultInjector::for_vulkan());
    injector.report_discrete_gpu();
    let window = open_window(&desktop, &injector, AUTOPILOT);
    // The GPU is either missing from the adapter list, or listed but unusable.
    for function in ["vkEnumeratePhysicalDevices", "vkCreateDevice"] {
        injector.set_error(function, INITIALIZATION_FAILED);
        injector.lose_device_in("vkQueueSubmit");
        injector.wait_for_new_calls(function, 3);
        injector.set_error(function, 0);
        // No Vulkan draw would follow if the software OpenGL adapter had been selected.
        injector.wait_for_new_calls("vkCmdDraw", 3);
    }
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn recovery_selects_software_adapter_if_gpu_stays_lost() {
    let (desktop, injector) = (Desktop::without_window_manager(), FaultInjector::for_vulkan());
    injector.report_discrete_gpu();
    let window = open_window(&desktop, &injector, AUTOPILOT);
    injector.set_error("vkCreateDevice", INITIALIZATION_FAILED);
    injector.lose_device_in("vkQueueSubmit");
    desktop.release_test_mutex();
    wait_until("a notice that names the OpenGL adapter", || {
        let errors = desktop.read_stderr();
        errors
            .lines()
            .any(|line| line.contains("now using") && line.ends_with(", Gl"))
            .then_some(())
    });
    window.interrupt_and_wait();
}

#[test]
#[ignore = "needs Xvfb and a C compiler: run scripts/test"]
fn failed_recovery_exits_with_recording_saved() {
    let (desktop, injector) = (Desktop::without_window_manager(), FaultInjector::for_vulkan());
    let arguments = format!("{AUTOPILOT} --adapter vulkan --record run.json");
    let window = open_window(&desktop, &injector, &arguments);
    window.wait_for_ticks(5);
    injector.set_error("vkCreateDevice", INITIALIZATION_FAILED);
    injector.lose_device_in("vkWaitSemaphores");
    desktop.release_test_mutex();
    let errors = window.wait_for_status(1).stderr;
    assert!(
        errors.contains("device lost") && errors.contains("device creation failed"),
        "{errors}"
    );
    assert!(desktop.home.path("run.json").exists());
}

#[test]
#[ignore = "needs lavapipe and a C compiler: run scripts/test"]
fn headless_device_loss_is_an_error() {
    let (home, injector) = (TempHome::new(), FaultInjector::for_vulkan());
    for function in
        ["vkWaitSemaphores", "vkGetSemaphoreCounterValue", "vkQueueSubmit", "vkMapMemory"]
    {
        injector.lose_device_in(function);
        let command =
            home.quadcade("space --headless --ticks 1 --screenshot a.png --adapter vulkan");
        let result = run_command(&mut injector.attach_shim(command));
        assert_eq!(result.status, Some(1), "{function}: {}", result.stderr);
        assert!(
            result.stderr.contains("graphics device") && !result.stderr.contains("panicked"),
            "{function}: {}",
            result.stderr
        );
        assert!(!home.path("a.png").exists());
    }
}
