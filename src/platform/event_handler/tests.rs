use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::*;
use crate::app::FrameContext;
use crate::audio::Audio;
use crate::scene::{Atlas, Scene};

/// Quits on its first update.
#[derive(Default)]
struct CloseCountingApp {
    close_count: u32,
}

impl App for CloseCountingApp {
    fn update(&mut self, frame: &mut FrameContext) {
        frame.commands.push(AppCommand::Quit);
    }

    fn draw(&mut self, _: &mut Scene) {}

    fn close(&mut self, _: &mut Atlas, _: &mut Audio) {
        self.close_count += 1;
    }
}

/// One test covers both exits, since a process can create only one event loop.
#[test]
#[ignore = "needs an X display and a graphics driver: run scripts/test"]
fn app_closes_once_whether_or_not_event_loop_returns() {
    let mut event_loop =
        EventLoop::with_user_event().with_x11().with_any_thread(true).build().unwrap();
    for has_returned in [false, true] {
        let (mut app, mut runner) = (CloseCountingApp::default(), AppRunner::default());
        let (system, options) = (System::new(&event_loop), WindowOptions::default());
        let mut handler = WindowEventHandler::new(system, &mut app, &mut runner, options);
        event_loop.run_app_on_demand(&mut handler).unwrap();
        if has_returned {
            handler.close_app();
        }
        handler.result.unwrap();
        assert_eq!(app.close_count, 1, "has_returned: {has_returned}");
    }
}
