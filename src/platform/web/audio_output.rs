//! Plays a `Mixer` through Web Audio, as short buffers that are scheduled end to end.
//!
//! An `AudioWorklet` would need shared memory, and so headers that static hosts do not send.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, Event};

use super::page::{add_listener, get_document, get_window, has_stopped};
use crate::audio::{AudioCommand, Mixer};

/// Browsers start audio only in the handler of one of these.
const GESTURE_EVENTS: [&str; 3] = ["keydown", "mousedown", "touchend"];
const TIMER_INTERVAL_MS: i32 = 20;
/// The range of the audio that is kept scheduled, in seconds, which delays each new sound. It
/// doubles after an underrun, and then decays.
const MIN_LEAD_TIME: f64 = 0.06;
const MAX_LEAD_TIME: f64 = 0.4;
const LEAD_TIME_DECAY: f64 = 0.998;
/// A buffer starts this long after the context's time, which the audio thread is already past.
const START_DELAY: f64 = 0.02;
const CHUNK_FRAMES: u64 = 512;

pub(super) struct AudioOutput(Rc<RefCell<Scheduler>>);

struct Scheduler {
    mixer: Mixer,
    /// `None` until the first gesture.
    context: Option<AudioContext>,
    /// The context's frame at which the scheduled audio ends, or `None` while nothing plays.
    end_frame: Option<u64>,
    lead_time: f64,
    is_muted: bool,
}

impl AudioOutput {
    pub(super) fn new() -> Self {
        let scheduler = Rc::new(RefCell::new(Scheduler {
            mixer: Mixer::new(48_000),
            context: None,
            end_frame: None,
            lead_time: MIN_LEAD_TIME,
            is_muted: false,
        }));
        for event_type in GESTURE_EVENTS {
            let output = Self(scheduler.clone());
            add_listener(&get_window(), event_type, move |_: Event| output.handle_gesture());
        }
        // Music continues while the app is idle and submits nothing.
        let output = Self(scheduler.clone());
        let on_timer = Closure::<dyn Fn()>::new(move || output.schedule_audio()).into_js_value();
        _ = get_window().set_interval_with_callback_and_timeout_and_arguments_0(
            on_timer.unchecked_ref(),
            TIMER_INTERVAL_MS,
        );
        Self(scheduler)
    }

    /// Call it on every frame. `gain` is from 0 to 1.
    pub(super) fn submit_commands(
        &self,
        commands: impl IntoIterator<Item = AudioCommand>,
        gain: f32,
    ) {
        let mut scheduler = self.0.borrow_mut();
        scheduler.is_muted = gain <= 0.0;
        scheduler.mixer.set_output_volume(gain);
        scheduler.mixer.apply_commands(commands);
        drop(scheduler);
        self.schedule_audio();
    }

    /// Creates or resumes the context.
    pub(super) fn handle_gesture(&self) {
        // A panic leaves the scheduler borrowed.
        let Ok(mut scheduler) = self.0.try_borrow_mut() else { return };
        let Scheduler { mixer, context, .. } = &mut *scheduler;
        match context {
            Some(context) if context.state() == AudioContextState::Running => {}
            Some(context) => _ = context.resume(),
            None => {
                *context = AudioContext::new().ok();
                context
                    .iter()
                    .for_each(|context| mixer.set_sample_rate(context.sample_rate() as u32));
            }
        }
    }

    fn schedule_audio(&self) {
        if !has_stopped()
            && let Err(error) = self.0.borrow_mut().schedule_audio()
        {
            log::debug!("cannot schedule audio: {error:?}");
        }
    }
}

impl Scheduler {
    fn schedule_audio(&mut self) -> Result<(), JsValue> {
        let is_running = |context: &&AudioContext| context.state() == AudioContextState::Running;
        let is_audible = self.mixer.voice_count() > 0 && !self.is_muted && !get_document().hidden();
        let Some(context) = self.context.as_ref().filter(|_| is_audible).filter(is_running) else {
            self.mixer.discard_transient_voices();
            let now = self.context.as_ref().map_or(f64::INFINITY, AudioContext::current_time);
            let sample_rate = f64::from(self.mixer.sample_rate());
            self.end_frame
                .take_if(|end_frame| *end_frame as f64 <= (now + START_DELAY) * sample_rate);
            return Ok(());
        };
        let (now, sample_rate) = (context.current_time(), f64::from(self.mixer.sample_rate()));
        let get_frame = |delay: f64| ((now + delay) * sample_rate) as u64;
        let is_underrun = self.end_frame.take_if(|end_frame| *end_frame < get_frame(0.0)).is_some();
        let factor = if is_underrun { 2.0 } else { LEAD_TIME_DECAY };
        self.lead_time = (self.lead_time * factor).clamp(MIN_LEAD_TIME, MAX_LEAD_TIME);

        let start_frame = self.end_frame.unwrap_or(get_frame(START_DELAY));
        let frame_count =
            get_frame(self.lead_time).saturating_sub(start_frame).next_multiple_of(CHUNK_FRAMES);
        if frame_count == 0 {
            return Ok(());
        }
        let mut frames = vec![[0.0; 2]; frame_count as usize];
        self.mixer.render_frames(&mut frames);
        self.end_frame = Some(start_frame + frame_count);
        let buffer = context.create_buffer(2, frame_count as u32, sample_rate as f32)?;
        for channel in 0..2 {
            let samples: Vec<f32> = frames.iter().map(|frame| frame[channel]).collect();
            buffer.copy_to_channel(&samples, channel as i32)?;
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination())?;
        source.start_with_when(start_frame as f64 / sample_rate)
    }
}
