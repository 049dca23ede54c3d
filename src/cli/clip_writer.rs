//! Saves the clips of the game-over menu as animated PNGs, on a worker thread with its own device.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::screenshot::HeadlessRenderer;
use super::video::{Video, format_clip_name};
use crate::GpuOptions;
use crate::arcade::session::Clip;
use crate::arcade::storage::Settings;
use crate::arcade::{ClipEncoder, ClipStatus, print_message};
use crate::storage::disk::file;

struct Job {
    thread: JoinHandle<Result<PathBuf>>,
    percent_done: Arc<AtomicU32>,
}

pub(super) struct ClipWriter {
    directory: PathBuf,
    gpu_options: GpuOptions,
    pending_clips: VecDeque<(Clip, Settings)>,
    job: Option<Job>,
    results: VecDeque<ClipStatus>,
}

impl ClipWriter {
    pub(super) fn new(directory: PathBuf, gpu_options: GpuOptions) -> Self {
        Self {
            directory,
            gpu_options,
            pending_clips: VecDeque::new(),
            job: None,
            results: VecDeque::new(),
        }
    }

    /// Waits for the current job if there is one, and starts the next.
    fn advance_queue(&mut self) {
        if let Some(job) = self.job.take() {
            let result = job.thread.join().unwrap_or_else(|_| Err(anyhow!("the encoder panicked")));
            self.results.push_back(match result {
                Ok(path) => ClipStatus::Saved { location: path.display().to_string() },
                Err(error) => ClipStatus::Failed { reason: format!("{error:#}") },
            });
        }
        self.job = self.pending_clips.pop_front().map(|(clip, settings)| {
            let (directory, gpu_options) = (self.directory.clone(), self.gpu_options.clone());
            let percent_done = Arc::new(AtomicU32::new(0));
            let progress = Arc::clone(&percent_done);
            let thread = thread::spawn(move || {
                write_clip(clip, &directory, &settings, &gpu_options, &progress)
            });
            Job { thread, percent_done }
        });
    }
}

impl ClipEncoder for ClipWriter {
    fn start_clip(&mut self, clip: Clip, settings: &Settings) {
        self.pending_clips.push_back((clip, settings.clone()));
    }

    fn poll_status(&mut self) -> Option<ClipStatus> {
        if self.job.as_ref().is_none_or(|job| job.thread.is_finished()) {
            self.advance_queue();
        }
        self.results.pop_front().or_else(|| {
            let percent_done = self.job.as_ref()?.percent_done.load(Ordering::Relaxed);
            Some(ClipStatus::Encoding { fraction: percent_done as f32 / 100.0 })
        })
    }

    fn finish_clips(&mut self) {
        while self.job.is_some() || !self.pending_clips.is_empty() {
            if self.job.is_some() {
                print_message("Waiting for a clip to be saved");
            }
            self.advance_queue();
        }
    }
}

fn write_clip(
    clip: Clip,
    directory: &Path,
    settings: &Settings,
    gpu_options: &GpuOptions,
    percent_done: &AtomicU32,
) -> Result<PathBuf> {
    let stem = format_clip_name(&clip);
    let mut path = directory.join(format!("{stem}.png"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path.set_file_name(format!("{stem}-{number}.png"));
    }
    file::create_parent(&path)?;

    let (video, session) = Video::for_clip(clip);
    let mut renderer = HeadlessRenderer::new(video.size, gpu_options, settings)?;
    let report_progress = |frame_count| {
        percent_done.store(100 * frame_count / video.count_frames(), Ordering::Relaxed)
    };
    // A clip that the player asked for is completed even if the program is told to quit.
    video.write_file(&path, session, &mut renderer, &AtomicBool::new(false), report_progress)?;
    Ok(path)
}
