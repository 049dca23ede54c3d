use super::event_handler::WindowEventHandler;
use super::system::{self, System};
use super::{AppRunner, Error, WindowOptions};
use crate::app::App;

/// Runs `app` in a window until it quits or the window is closed.
///
/// Once the display server is connected, [`App::close`] is called exactly once, including after an
/// error, a lost connection or a panic.
///
/// In a browser this does not return, and the page shows any error. A panic there is not caught.
pub fn run_app(
    app: &mut dyn App,
    runner: &mut AppRunner,
    options: WindowOptions,
) -> Result<(), Error> {
    let event_loop = system::create_event_loop()?;
    let handler = WindowEventHandler::new(System::new(&event_loop), app, runner, options);
    system::run_event_loop(event_loop, handler)
}
