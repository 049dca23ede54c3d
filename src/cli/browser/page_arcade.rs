//! Connects the arcade to its page: dropped replays, downloads, and the scores of other tabs.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::js_sys::{Reflect, Uint8Array};
use web_sys::{CustomEvent, Event};

use super::download::download_file;
use crate::app::{App, AppCommand, FrameContext, Preferences};
use crate::arcade::session::Replay;
use crate::arcade::storage::replay_file;
use crate::arcade::{Arcade, escape_controls};
use crate::input::Bindings;
use crate::platform::web::page;
use crate::{Atlas, Audio, Scene};

enum PageRequest {
    OpenReplay { file_name: String, bytes: Vec<u8> },
    DownloadReplay,
    ReconcileScores,
}

/// The replay buttons that the page shows.
#[derive(Clone, Copy, Default, PartialEq)]
struct Toolbar {
    can_open: bool,
    can_download: bool,
}

pub(super) struct PageArcade {
    arcade: Arcade,
    requests: Rc<RefCell<Vec<PageRequest>>>,
    toolbar: Option<Toolbar>,
    /// The last run of an earlier visit.
    stored_replay: Option<Replay>,
    /// After a quit the last frame stays on the canvas, and is redrawn if that is resized.
    is_closed: bool,
}

impl PageArcade {
    pub(super) fn new(arcade: Arcade) -> Self {
        let (requests, window) = (Rc::<RefCell<Vec<_>>>::default(), page::get_window());
        let add_listener = |event_type, create_request: fn(Event) -> PageRequest| {
            let requests = requests.clone();
            page::add_listener(&window, event_type, move |event| {
                requests.borrow_mut().push(create_request(event))
            });
        };
        add_listener("storage", |_| PageRequest::ReconcileScores);
        add_listener("quadcade:download-replay", |_| PageRequest::DownloadReplay);
        add_listener("quadcade:open-replay", |event| {
            let detail = CustomEvent::from(JsValue::from(event)).detail();
            let get_field = |name: &str| Reflect::get(&detail, &name.into()).unwrap_or_default();
            PageRequest::OpenReplay {
                file_name: get_field("name").as_string().unwrap_or_default(),
                bytes: Uint8Array::new(&get_field("bytes")).to_vec(),
            }
        });
        let stored_replay =
            arcade.services.paths.find_last_replay().and_then(|path| replay_file::read(&path).ok());
        Self { arcade, requests, toolbar: None, stored_replay, is_closed: false }
    }

    fn handle_requests(&mut self, atlas: &mut Atlas) {
        for request in self.requests.take() {
            match request {
                PageRequest::ReconcileScores => self.arcade.services.scores.reconcile_scores(),
                PageRequest::DownloadReplay => {
                    self.find_replay().into_iter().for_each(download_replay)
                }
                PageRequest::OpenReplay { file_name, bytes } => {
                    match replay_file::decode(Path::new(&file_name), bytes) {
                        Ok(replay) => self.arcade.open_replay(replay, atlas),
                        Err(error) => page::report_notice(format_args!(
                            "Cannot open the replay {:.500}",
                            escape_controls(error).to_string()
                        )),
                    }
                }
            }
        }
    }

    /// The replay that is being watched, or else the last run.
    fn find_replay(&self) -> Option<&Replay> {
        let watched = self.arcade.session_view().and_then(|view| view.session.replay());
        watched.or(self.arcade.services.results.last_replay()).or(self.stored_replay.as_ref())
    }

    fn update_toolbar(&mut self) {
        let session = self.arcade.session_view().map(|view| &view.session);
        let is_playing =
            session.is_some_and(|session| session.replay().is_none() && !session.is_finished());
        let is_visible = !is_playing && !self.is_closed;
        let toolbar = Toolbar {
            can_open: is_visible && session.is_none(),
            can_download: is_visible && self.find_replay().is_some(),
        };
        if self.toolbar.replace(toolbar) != Some(toolbar) {
            let Toolbar { can_open, can_download } = toolbar;
            page::dispatch_event(
                "toolbar",
                &[("canOpen", can_open.into()), ("canDownload", can_download.into())],
            );
        }
    }
}

fn download_replay(replay: &Replay) {
    let mut bytes = Vec::new();
    replay_file::write_json(&mut bytes, replay).expect("writing to memory cannot fail");
    let file_name = format!("quadcade-{}-{}.json", replay.rules.game(), replay.seed);
    download_file(&file_name, &bytes);
}

impl App for PageArcade {
    fn update(&mut self, frame: &mut FrameContext) {
        if self.is_closed {
            return self.handle_requests(frame.atlas);
        }
        self.arcade.update(frame);
        if frame.commands.contains(&AppCommand::Quit) {
            frame.commands.clear();
            self.close(frame.atlas, frame.audio);
            page::report_exit(&Ok(()));
        } else {
            self.handle_requests(frame.atlas);
        }
        self.update_toolbar();
    }

    fn draw(&mut self, scene: &mut Scene) {
        self.arcade.draw(scene);
    }

    fn preferences(&self) -> Preferences {
        self.arcade.preferences()
    }

    fn bindings(&self) -> Option<&Bindings> {
        self.arcade.bindings()
    }

    fn is_idle(&self) -> bool {
        (self.is_closed || self.arcade.is_idle()) && self.requests.borrow().is_empty()
    }

    fn close(&mut self, atlas: &mut Atlas, audio: &mut Audio) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.arcade.close(atlas, audio);
            self.arcade.services.results.take_errors().into_iter().for_each(page::report_notice);
        }
    }
}
