//! The desktop's window system and devices, and the differences between operating systems.

#[cfg(feature = "sound")]
mod audio_output;
#[cfg(feature = "gamepad")]
mod gamepad;
mod graphics;
mod interrupt;
#[cfg(target_os = "macos")]
mod macos_shortcuts;
#[cfg(feature = "sound")]
mod mixer_source;
mod run_loop;
mod window_system;
#[cfg(all(windows, feature = "arcade"))]
pub mod windows_console;
#[cfg(target_os = "linux")]
mod x11_connection;
#[cfg(target_os = "linux")]
pub(super) mod x11_fullscreen;
#[cfg(target_os = "linux")]
mod x11_shared_memory;
#[cfg(target_os = "linux")]
mod xlib;

use std::time::Duration;

use winit::event_loop::EventLoop;

pub(super) use self::graphics::Graphics;
pub use self::interrupt::catch_interrupt;
pub(super) use self::run_loop::run_event_loop;
pub(super) use self::window_system::{
    convert_adapter_error, convert_os_error, create_event_loop, extend_attributes,
    has_frame_callbacks, query_size,
};
use super::device_message::DeviceMessage;

/// The destination of reports.
pub fn open_stdout() -> impl std::io::Write {
    std::io::stdout()
}

/// The state that depends on the operating system or on an optional device.
pub(super) struct System {
    #[cfg(target_os = "linux")]
    x11_connection: Option<xlib::ConnectionMonitor>,
    #[cfg(target_os = "macos")]
    pub shortcuts: macos_shortcuts::Shortcuts,
    #[cfg(feature = "sound")]
    audio_output: audio_output::AudioOutput,
}

impl System {
    pub(super) fn new(#[allow(unused_variables)] event_loop: &EventLoop<DeviceMessage>) -> Self {
        #[cfg(feature = "gamepad")]
        {
            let proxy = event_loop.create_proxy();
            gamepad::spawn_listener(move |pad_index, event| {
                proxy.send_event(DeviceMessage::Pad { pad_index, event }).is_ok()
            });
        }
        Self {
            #[cfg(target_os = "linux")]
            x11_connection: xlib::ConnectionMonitor::install(event_loop),
            #[cfg(target_os = "macos")]
            shortcuts: macos_shortcuts::Shortcuts::default(),
            #[cfg(feature = "sound")]
            audio_output: {
                let proxy = event_loop.create_proxy();
                audio_output::AudioOutput::new(move |notice| {
                    _ = proxy.send_event(DeviceMessage::Notice(notice.into()));
                })
            },
        }
    }

    /// Whether the X connection is lost. This does not block. winit detects a loss on Wayland.
    pub(super) fn is_connection_lost(&self) -> bool {
        cfg_select! {
            target_os = "linux" => {
                self.x11_connection.as_ref().is_some_and(xlib::ConnectionMonitor::is_lost)
            }
            _ => false,
        }
    }

    /// As `is_connection_lost`, after a round trip to the server.
    fn probe_connection_loss(&self) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(connection) = &self.x11_connection {
            connection.synchronize();
        }
        self.is_connection_lost()
    }

    /// `gain` multiplies the output.
    #[allow(unused_variables)]
    pub(super) fn play_sounds(&mut self, audio: &mut crate::audio::Audio, gain: f32) {
        #[cfg(feature = "sound")]
        self.audio_output.submit_commands(audio.drain_commands(), gain);
    }

    /// Returns when to poll again, if sooner than usual. Here threads send every message.
    pub(super) fn poll_devices(&mut self) -> Option<Duration> {
        None
    }
}
