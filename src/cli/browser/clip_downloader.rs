//! Downloads the clips of the game-over menu. A page has one thread, so each of its frames encodes
//! a few of the clip's.

use std::cell::Cell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::task::{Context, Poll, Waker};

use anyhow::Result;
use web_time::{Duration, Instant};

use super::download::download_file;
use crate::GpuOptions;
use crate::arcade::session::Clip;
use crate::arcade::storage::Settings;
use crate::arcade::{ClipEncoder, ClipStatus};
use crate::cli::screenshot::HeadlessRenderer;
use crate::cli::video::{Video, format_clip_name};

/// No video frame starts after this much of the page's frame.
const TIME_BUDGET: Duration = Duration::from_millis(12);

/// Resolves to the file's name.
type Job = Pin<Box<dyn Future<Output = Result<String>>>>;

#[derive(Default)]
pub(super) struct ClipDownloader {
    jobs: VecDeque<Job>,
    /// Of the first job, from 0 to 1.
    progress: Rc<Cell<f32>>,
}

impl ClipEncoder for ClipDownloader {
    fn start_clip(&mut self, clip: Clip, settings: &Settings) {
        self.jobs.push_back(Box::pin(download_clip(clip, settings.clone(), self.progress.clone())));
    }

    fn poll_status(&mut self) -> Option<ClipStatus> {
        let (job, start_time) = (self.jobs.front_mut()?, Instant::now());
        while start_time.elapsed() < TIME_BUDGET {
            if let Poll::Ready(result) = job.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                self.jobs.pop_front();
                self.progress.set(0.0);
                return Some(match result {
                    Ok(location) => ClipStatus::Saved { location },
                    Err(error) => ClipStatus::Failed { reason: format!("{error:#}") },
                });
            }
        }
        Some(ClipStatus::Encoding { fraction: self.progress.get() })
    }

    /// A page that is being closed cannot start a download.
    fn finish_clips(&mut self) {
        self.jobs.clear();
    }
}

async fn download_clip(clip: Clip, settings: Settings, progress: Rc<Cell<f32>>) -> Result<String> {
    let file_name = format_clip_name(&clip) + ".png";
    let (video, session) = Video::for_clip(clip);
    let mut renderer = HeadlessRenderer::new(video.size, &GpuOptions::default(), &settings)?;
    let report_progress = async |frame_count| {
        progress.set(frame_count as f32 / video.count_frames() as f32);
        let mut poll = Poll::Pending;
        poll_fn(|_| std::mem::replace(&mut poll, Poll::Ready(()))).await;
    };
    let mut bytes = Vec::new();
    video
        .encode_frames(&mut bytes, session, &mut renderer, &AtomicBool::new(false), report_progress)
        .await?;
    download_file(&file_name, &bytes);
    Ok(file_name)
}
