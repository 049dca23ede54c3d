use std::mem;
use std::panic::{self, AssertUnwindSafe};

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

use super::convert_os_error;
use crate::platform::Error;
use crate::platform::device_message::DeviceMessage;
use crate::platform::event_handler::WindowEventHandler;

/// Closes the handler's app before it returns or resumes a panic.
pub(in crate::platform) fn run_event_loop(
    mut event_loop: EventLoop<DeviceMessage>,
    mut handler: WindowEventHandler,
) -> Result<(), Error> {
    let result =
        panic::catch_unwind(AssertUnwindSafe(|| event_loop.run_app_on_demand(&mut handler)));
    handler.close_app();
    // winit panics if the X connection is lost during one of its requests.
    if handler.system.probe_connection_loss() {
        // Their destructors would use the dead connection, or a mutex that the panic poisoned.
        mem::forget((event_loop, handler.clone_window_handle()));
        return Err(Error::ConnectionLost);
    }
    match result {
        Ok(Ok(())) => handler.result,
        // winit reports a failure to read the Wayland connection as an exit code.
        Ok(Err(EventLoopError::ExitFailure(_))) => Err(Error::ConnectionLost),
        Ok(Err(error)) => Err(convert_os_error(error)),
        Err(payload) => {
            // A second panic, from a poisoned mutex in the window's destructor, would abort.
            mem::forget(handler.clone_window_handle());
            panic::resume_unwind(payload)
        }
    }
}
