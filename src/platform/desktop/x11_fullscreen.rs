//! The fullscreen state of an X11 window, which winit does not read from the window manager.

use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask,
};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

/// More than the number of states that the EWMH specification defines.
const MAX_STATE_COUNT: u32 = 64;

pub(in crate::platform) struct X11Fullscreen {
    connection: RustConnection,
    window: xproto::Window,
    root: xproto::Window,
    atoms: Atoms,
}

impl X11Fullscreen {
    /// `None` if `window` is not an X11 window.
    pub(in crate::platform) fn new(window: &Window) -> Option<Self> {
        let (connection, window) = super::x11_connection::open_connection(window)?;
        let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection.change_window_attributes(window, &attributes).ok()?;
        let root = connection.get_geometry(window).ok()?.reply().ok()?.root;
        let atoms = Atoms::new(&connection).ok()?.reply().ok()?;
        Some(Self { connection, window, root, atoms })
    }

    /// Whether the window is fullscreen, if `_NET_WM_STATE` has been written since the last call.
    pub(in crate::platform) fn poll_state(&self) -> Option<bool> {
        let Self { connection, window, atoms, .. } = self;
        std::iter::from_fn(|| connection.poll_for_event().ok()?)
            .filter(|event| matches!(event, Event::PropertyNotify(event) if event.atom == atoms._NET_WM_STATE))
            .last()?;
        let cookie = connection.get_property(
            false,
            *window,
            atoms._NET_WM_STATE,
            AtomEnum::ATOM,
            0,
            MAX_STATE_COUNT,
        );
        let reply = cookie.ok()?.reply().ok()?;
        Some(
            reply
                .value32()
                .into_iter()
                .flatten()
                .any(|atom| atom == atoms._NET_WM_STATE_FULLSCREEN),
        )
    }

    pub(in crate::platform) fn request_state(&self, fullscreen: bool) {
        const SOURCE_APPLICATION: u32 = 1;
        let data =
            [fullscreen.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, SOURCE_APPLICATION, 0];
        let event = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let cookie = self.connection.send_event(false, self.root, mask, event);
        if let Err(error) = cookie.and_then(|_| self.connection.flush()) {
            log::warn!("the fullscreen request failed: {error}");
        }
    }
}
