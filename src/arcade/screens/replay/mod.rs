//! The replay viewer. A seek simulates forward from the nearest snapshot.

mod controls;

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use crate::arcade::screens::ScreenTransition;
use crate::arcade::session::{Replay, Session, SessionView, SnapshotStore};
use crate::arcade::ui::{self, overlays};
use crate::arcade::{Services, SessionKind};
use crate::host::{AppEvent, FixedTimestep, FrameContext, InputAction, run_ticks};
use crate::{Atlas, Button, Rect, Scene, TICKS_PER_SECOND, Vec2};
use controls::{ControlsLayout, PlaybackStatus};

const SEEK_STEP_TICKS: u32 = 5 * TICKS_PER_SECOND;
const MIN_SPEED: f64 = 0.25;
const MAX_SPEED: f64 = 16.0;
/// A replay from the command line closes this long after its end, unless it received input.
const AUTO_CLOSE_DELAY: Duration = Duration::from_millis(1500);
/// A held Left or Right seeks again after the delay, and then at the interval.
const SEEK_REPEAT_DELAY: Duration = Duration::from_millis(350);
const SEEK_REPEAT_INTERVAL: Duration = Duration::from_millis(120);

/// A seek that continues until its button is released.
#[derive(Clone, Copy)]
enum HeldSeek {
    Drag,
    Repeat { source: Button, direction: Button, remaining_time: Duration },
}

pub struct ReplayScreen {
    pub session_view: SessionView,
    /// The tick at which playback ends.
    last_tick: u32,
    timestep: FixedTimestep,
    is_paused: bool,
    seek_target: Option<u32>,
    held_seek: Option<HeldSeek>,
    snapshots: SnapshotStore,
    pointer: Vec2,
    /// The time until the screen closes, counted down at `last_tick`.
    auto_close_delay: Option<Duration>,
    /// If set, a verification failure sets the exit status.
    is_from_command_line: bool,
    is_reported: bool,
}

impl ReplayScreen {
    pub fn new(replay: Replay, services: &mut Services, atlas: &mut Atlas) -> Self {
        let last_tick = replay.ticks;
        let session_view = SessionView::new(Session::from_replay(Rc::new(replay)), atlas);
        services.results.reporter.begin_run(&session_view.session);
        Self {
            session_view,
            last_tick,
            timestep: FixedTimestep::default(),
            is_paused: false,
            seek_target: None,
            held_seek: None,
            snapshots: SnapshotStore::default(),
            pointer: Vec2::ZERO,
            auto_close_delay: None,
            is_from_command_line: false,
            is_reported: false,
        }
    }

    /// Closes after the end, or immediately after `ticks`. Playback input cancels the former.
    pub fn with_auto_close(mut self, ticks: Option<u32>) -> Self {
        self.last_tick = self.last_tick.min(ticks.unwrap_or(u32::MAX));
        self.is_from_command_line = true;
        self.auto_close_delay =
            Some(if ticks.is_some() { Duration::ZERO } else { AUTO_CLOSE_DELAY });
        self
    }

    pub fn handle_event(
        &mut self,
        event: &AppEvent,
        frame: &FrameContext,
    ) -> Option<ScreenTransition> {
        let layout = ControlsLayout::new(frame.pixels);
        let (source, action) = match (event, self.held_seek) {
            (&AppEvent::Pointer(pixel), _) => {
                self.pointer = ui::fit_canvas(frame.pixels).to_units(pixel);
                if matches!(self.held_seek, Some(HeldSeek::Drag)) {
                    self.seek_to_pointer(&layout);
                }
                return None;
            }
            (&AppEvent::Release(InputAction::Game(button)), Some(held_seek)) => {
                let source = if let HeldSeek::Repeat { source, .. } = held_seek {
                    source
                } else {
                    Button::Click
                };
                self.held_seek.take_if(|_| button == source);
                return None;
            }
            (&AppEvent::Press(click @ InputAction::Game(Button::Click)), _) => {
                (Some(Button::Click), layout.find_button(self.pointer).unwrap_or(click))
            }
            (&AppEvent::Press(action), _) => (None, action),
            _ => return None,
        };
        match action {
            InputAction::Back if self.auto_close_delay == Some(Duration::ZERO) => {
                return Some(ScreenTransition::Quit);
            }
            InputAction::Back => return Some(ScreenTransition::Menu),
            InputAction::Pause | InputAction::Game(Button::Action) if self.is_at_end() => {
                (self.seek_target, self.is_paused) = (Some(0), false)
            }
            InputAction::Game(Button::Action) if self.is_paused => {
                self.seek_target = Some(
                    self.get_target_tick() + self.session_view.session.world().ticks_to_next_move(),
                );
            }
            InputAction::Game(Button::Click) if layout.is_on_timeline(self.pointer) => {
                self.held_seek = Some(HeldSeek::Drag);
                self.seek_to_pointer(&layout);
            }
            InputAction::Pause | InputAction::Game(Button::Action | Button::Click) => {
                self.is_paused.toggle()
            }
            InputAction::Game(direction @ (Button::Left | Button::Right)) => {
                let source = source.unwrap_or(direction);
                self.held_seek =
                    Some(HeldSeek::Repeat { source, direction, remaining_time: SEEK_REPEAT_DELAY });
                self.start_relative_seek(direction);
            }
            InputAction::Game(Button::Up | Button::More) => {
                self.timestep.speed = MAX_SPEED.min(self.timestep.speed * 2.0)
            }
            InputAction::Game(Button::Down | Button::Fewer) => {
                self.timestep.speed = MIN_SPEED.max(self.timestep.speed / 2.0)
            }
            _ => return None,
        }
        self.auto_close_delay.take_if(|auto_close_delay| !auto_close_delay.is_zero());
        None
    }

    pub fn update(
        &mut self,
        services: &mut Services,
        frame: &mut FrameContext,
    ) -> Option<ScreenTransition> {
        self.repeat_held_seek(frame.elapsed);
        if let Some(target) = self.seek_target {
            self.continue_seek(target, services, frame);
        } else if !self.is_paused && !matches!(self.held_seek, Some(HeldSeek::Drag)) {
            let mut timestep = self.timestep;
            timestep.run_due_ticks(frame.elapsed, frame.clock, || {
                self.step(services)?;
                self.session_view.play_sounds(frame.audio);
                ControlFlow::Continue(())
            });
            self.timestep = timestep;
        }
        if !self.is_at_end() {
            return None;
        }
        self.finish_session(services, self.auto_close_delay.is_none());
        let delay = self.auto_close_delay.as_mut()?;
        let is_immediate = delay.is_zero();
        *delay = delay.saturating_sub(frame.elapsed);
        if !delay.is_zero() {
            return None;
        }
        // The last frame must not depend on how many ticks fitted into the delay.
        while !is_immediate
            && self.session_view.session.is_finished()
            && !self.session_view.is_idle()
        {
            self.session_view.step();
        }
        Some(ScreenTransition::Quit)
    }

    pub fn finish_active_session(&mut self, services: &mut Services) {
        self.finish_session(services, true);
    }

    pub fn is_idle(&self) -> bool {
        self.seek_target.is_none()
            && self.held_seek.is_none()
            && self.auto_close_delay.is_none()
            && (self.is_paused || self.session_view.is_idle())
    }

    pub fn draw(&self, scene: &mut Scene, services: &Services) {
        let (view, layout) = (ui::fit_canvas(scene.pixels()), ControlsLayout::new(scene.pixels()));
        let above_controls =
            Rect::sized(scene.pixels().size().with_y(view.to_pixels(layout.area.min).y));
        let interpolation_factor =
            if self.is_paused { 1.0 } else { self.timestep.interpolation_factor() };
        self.session_view.draw(
            scene,
            above_controls,
            interpolation_factor,
            services.settings.effect_settings(),
        );
        scene.set_view(view);
        let collision = self.session_view.locate_collision(above_controls);
        overlays::draw_ending(scene, self.session_view.session.world(), collision);
        let status = PlaybackStatus {
            tick: self.session_view.session.tick(),
            target_tick: self.get_target_tick().min(self.last_tick),
            last_tick: self.last_tick,
            speed: self.timestep.speed,
            is_paused: self.is_paused,
            is_at_end: self.is_at_end(),
        };
        layout.draw(scene, &status, self.pointer, &services.settings.keys);
    }

    fn get_target_tick(&self) -> u32 {
        self.seek_target.unwrap_or(self.session_view.session.tick())
    }

    fn seek_to_pointer(&mut self, layout: &ControlsLayout) {
        self.seek_target =
            Some((layout.get_timeline_fraction(self.pointer) * self.last_tick as f32) as u32);
    }

    fn start_relative_seek(&mut self, direction: Button) {
        let tick = self.get_target_tick();
        self.seek_target = Some(match direction {
            Button::Left => tick.saturating_sub(SEEK_STEP_TICKS),
            _ => self.last_tick.min(tick + SEEK_STEP_TICKS),
        });
    }

    /// A repeat waits for the previous seek, so that seeking stops when the key is released.
    fn repeat_held_seek(&mut self, elapsed: Duration) {
        let Some(HeldSeek::Repeat { direction, remaining_time, .. }) = &mut self.held_seek else {
            return;
        };
        *remaining_time = remaining_time.saturating_sub(elapsed);
        if remaining_time.is_zero() && self.seek_target.is_none() {
            *remaining_time = SEEK_REPEAT_INTERVAL;
            let direction = *direction;
            self.start_relative_seek(direction);
        }
    }

    fn is_at_end(&self) -> bool {
        self.session_view.session.is_finished()
            || self.session_view.session.tick() >= self.last_tick
    }

    /// A long seek continues over several frames.
    fn continue_seek(&mut self, target: u32, services: &mut Services, frame: &mut FrameContext) {
        let (session, snapshot) =
            (&self.session_view.session, self.snapshots.find_snapshot(target));
        let snapshot_tick = snapshot.map_or(0, Session::tick);
        if target < session.tick() || snapshot_tick > session.tick() {
            self.session_view = SessionView::new(
                snapshot.map_or_else(|| session.rewound(), Session::clone),
                frame.atlas,
            );
        }
        let tick_count = target - self.session_view.session.tick();
        run_ticks(tick_count, frame.clock, || self.step(services));
        self.seek_target =
            (self.session_view.session.tick() < target && !self.is_at_end()).then_some(target);
    }

    /// Breaks on reaching the end. Later calls only advance the effects of a finished session.
    fn step(&mut self, services: &mut Services) -> ControlFlow<()> {
        let was_at_end = self.is_at_end();
        if !was_at_end || self.session_view.session.is_finished() {
            self.session_view.step();
            self.snapshots.record_tick(&self.session_view.session);
            services.results.reporter.trace_tick(&self.session_view.session);
        }
        if self.is_at_end() && !was_at_end {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn finish_session(&mut self, services: &mut Services, ended_by_user: bool) {
        if !std::mem::replace(&mut self.is_reported, true) {
            let kind = match self.is_from_command_line {
                true => SessionKind::VerifiedReplay { last_tick: self.last_tick },
                false => SessionKind::ViewedReplay,
            };
            services.results.finish_session(&mut self.session_view.session, kind, ended_by_user);
        }
    }
}
