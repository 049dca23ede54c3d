use super::message::print_message;
use super::run_results::RunResults;
use super::storage::{ScoreStore, Settings, StoragePaths};
use super::ui::Toasts;

/// State that all screens share.
pub struct Services {
    pub settings: Settings,
    pub paths: StoragePaths,
    pub scores: ScoreStore,
    pub results: RunResults,
    pub(super) toasts: Toasts,
}

impl Services {
    pub fn new(settings: Settings, paths: StoragePaths, results: RunResults) -> Self {
        let scores = ScoreStore::open(paths.clone());
        Self { settings, paths, scores, results, toasts: Toasts::default() }
    }

    /// Shows `message` in the window, and prints it to stderr, where it can be copied.
    pub(super) fn notify_user(&mut self, message: &str) {
        print_message(message);
        self.toasts.push(message);
    }

    pub(super) fn show_pending_notices(&mut self) {
        for warning in self.scores.take_warnings() {
            self.notify_user(&warning);
        }
        for notice in self.results.flush_notices() {
            self.toasts.push(&notice.text);
        }
    }
}
