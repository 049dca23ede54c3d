//! The browser's counterpart of `desktop`: a canvas, Web Audio and the Gamepad API.

mod audio_output;
mod canvas;
mod console;
mod gamepad;
mod graphics;
pub(crate) mod page;
pub(crate) mod url_parameters;

use std::fmt::Display;
use std::time::Duration;

use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::window::Window;

use self::audio_output::AudioOutput;
pub(super) use self::canvas::{extend_attributes, query_size};
pub use self::console::open_stdout;
use self::gamepad::Gamepads;
pub(super) use self::graphics::Graphics;
use super::device_message::DeviceMessage;
use super::event_handler::WindowEventHandler;
use super::{Error, Interrupt};
use crate::audio::Audio;
use crate::input::PadEvent;
use crate::render::GpuError;

/// Shorter than a button press, for an idle app.
const GAMEPAD_POLL_INTERVAL: Duration = Duration::from_millis(15);

pub(super) struct System {
    audio_output: AudioOutput,
    gamepads: Gamepads,
    proxy: EventLoopProxy<DeviceMessage>,
}

impl System {
    pub(super) fn new(event_loop: &EventLoop<DeviceMessage>) -> Self {
        let proxy = event_loop.create_proxy();
        Self { audio_output: AudioOutput::new(), gamepads: Gamepads::default(), proxy }
    }

    pub(super) fn is_connection_lost(&self) -> bool {
        false
    }

    /// `gain` multiplies the output.
    pub(super) fn play_sounds(&mut self, audio: &mut Audio, gain: f32) {
        self.audio_output.submit_commands(audio.drain_commands(), gain);
    }

    /// Sends the gamepads' changes. Returns when to poll again, if sooner than usual.
    pub(super) fn poll_devices(&mut self) -> Option<Duration> {
        let has_gamepad = self.gamepads.poll_changes(|pad_index, event| {
            if let PadEvent::Button { down: true, .. } = event {
                self.audio_output.handle_gesture();
            }
            _ = self.proxy.send_event(DeviceMessage::Pad { pad_index, event });
        });
        has_gamepad.then_some(GAMEPAD_POLL_INTERVAL)
    }
}

/// A page receives no signals, so nothing sets the flag.
pub fn catch_interrupt() -> Result<Interrupt, Error> {
    Ok(Interrupt::default())
}

pub(super) fn create_event_loop<T>() -> Result<EventLoop<T>, Error> {
    page::install_hooks();
    EventLoop::with_user_event().build().map_err(convert_os_error)
}

/// Does not return: winit throws an exception, which leaves the caller's borrows valid. That is
/// what lets `main` be the same as on a desktop.
pub(super) fn run_event_loop(
    event_loop: EventLoop<DeviceMessage>,
    mut handler: WindowEventHandler,
) -> Result<(), Error> {
    event_loop.run_app(&mut handler).map_err(convert_os_error)
}

pub(super) fn convert_os_error(error: impl Display) -> Error {
    Error::Window(error.to_string())
}

pub(super) fn convert_adapter_error(_: &Window, error: GpuError) -> Error {
    Error::NoBrowserGraphics(error.describe_cause())
}

pub(super) fn has_frame_callbacks(_: &Window) -> bool {
    true
}
