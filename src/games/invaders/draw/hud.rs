use super::DrawContext;
use super::weapons::get_weapon_color;
use crate::games::ArcadeGame;
use crate::games::common::{drawing, palette};
use crate::games::invaders::Invaders;
use crate::games::invaders::boss::{Boss, ENTRY_TICKS, PATTERN_COUNT, Stage};
use crate::games::invaders::weapons::MAX_LEVEL;
use crate::{Color, Game, Paint, Quad, Rect, Scene, TICKS_PER_SECOND, TextStyle, Vec2, vec2};

const LABEL_SIZE: f32 = 18.0;

pub(in crate::games::invaders) fn draw_hud(
    world: &Invaders,
    scene: &mut Scene,
    interpolation_factor: f32,
) {
    // Stress mode crops or extends the arena to fill the window.
    let arena = if world.is_stress() { scene.view().visible() } else { world.arena() };
    if world.theme().is_some() {
        scene.outline(arena, 2.0, palette::BLUE);
    }
    let baseline_y = arena.max.y - 24.0;
    let backdrop = drawing::select_backdrop_color(world.rules.deadly);
    let style = TextStyle::left().size(26.0).shadow().backdrop(backdrop);
    scene.text(
        vec2(arena.min.x + 16.0, baseline_y),
        format_args!("SCORE {}", world.status.score),
        style,
    );
    if world.rules.waves.is_some() {
        let wave_label = format_args!("WAVE {}", world.get_wave_number());
        let style = TextStyle::centered().shadow().backdrop(backdrop);
        if world.fleet.is_entering() && world.boss.is_none() {
            scene.text(arena.center(), wave_label, style.size(52.0).color(palette::GOLD));
        }
        scene.text(
            vec2(arena.center().x, baseline_y),
            wave_label,
            style.size(26.0).color(palette::MIST),
        );
    }
    let life_pitch = (250.0 / world.lives.remaining_count as f32).min(50.0);
    for life in (0..world.lives.remaining_count).filter(|_| world.rules.deadly) {
        let center = vec2(arena.max.x - 36.0 - life_pitch * life as f32, baseline_y);
        scene.push(Quad::new(center, vec2(42.0, 32.0)).sprite(world.sprites.hero.frame(0)));
    }
    let context = DrawContext::new(world, interpolation_factor);
    context.draw_weapon_status(scene, vec2(arena.min.x + 16.0, baseline_y - 34.0));
    match &world.boss {
        Some(boss) if boss.stage == Stage::Entering => context.draw_boss_warning(scene, boss),
        Some(boss) if boss.is_alive() => context.draw_boss_status(scene, boss),
        _ => {}
    }
}

impl DrawContext<'_> {
    fn draw_weapon_status(&self, scene: &mut Scene, position: Vec2) {
        let Some((arsenal, (weapon, level))) =
            self.world.arsenal.as_ref().zip(self.world.get_weapon())
        else {
            return;
        };
        let color = get_weapon_color(weapon);
        for index in 0..MAX_LEVEL {
            let pip = Rect::new(position + vec2(15.0 * index as f32, -8.0), vec2(11.0, 16.0));
            scene.fill(pip, if index < level { color } else { palette::SLATE.alpha(0.7) });
        }
        let style = TextStyle::left().size(LABEL_SIZE).color(color).shadow();
        scene.text(position + Vec2::X * (15.0 * MAX_LEVEL as f32 + 6.0), weapon, style);
        let fade = self.compute_fade(arsenal.pickup_tick, 1.2);
        if fade > 0.0 {
            let style =
                TextStyle::centered().size(LABEL_SIZE).color(color.alpha(3.0 * fade)).shadow();
            scene.text(
                self.get_hero_center() + Vec2::Y * 44.0,
                format_args!("{weapon} {level}"),
                style,
            );
        }
    }

    fn draw_boss_warning(&self, scene: &mut Scene, boss: &Boss) {
        let (arena, color) = (self.world.arena(), boss.get_kind().color);
        let opacity = (boss.stage_ticks.min(ENTRY_TICKS - boss.stage_ticks) as f32 / 15.0).min(1.0);
        let band = Rect::centered(arena.center() + Vec2::Y * 40.0, vec2(arena.size().x, 150.0));
        scene.fill(band, palette::VOID.alpha(0.7 * opacity));
        for y in [band.min.y, band.max.y] {
            let (from, to) = (vec2(band.min.x, y), vec2(band.max.x, y));
            for (thickness, alpha) in [(14.0, 0.12), (7.0, 0.25), (2.5, 1.0)] {
                scene.smooth_line(
                    from,
                    to,
                    thickness,
                    Paint::additive(color.alpha(alpha * opacity)),
                );
            }
        }
        let style = TextStyle::centered().shadow();
        let hint = match self.world.rules.core {
            Some(_) => "ONLY YOUR GREEN CORE CAN BE HIT",
            None => "KEEP MOVING",
        };
        for (offset_y, text, size, color) in [
            (-48.0, "WARNING", LABEL_SIZE, palette::RED),
            (0.0, boss.get_kind().name, 52.0, color.mix(Color::WHITE, 0.3)),
            (50.0, hint, LABEL_SIZE, palette::MIST),
        ] {
            scene.text(
                band.center() + Vec2::Y * offset_y,
                text,
                style.size(size).color(color.alpha(opacity)),
            );
        }
    }

    /// One bar for each pattern, which empty from right to left.
    fn draw_boss_status(&self, scene: &mut Scene, boss: &Boss) {
        let (width, color) = (self.world.rules.arena.x, boss.get_kind().color);
        scene.fill(Rect::sized(vec2(width, 54.0)), palette::VOID.alpha(0.72));
        let (left, right) = (64.0, width - 64.0);
        let pitch = (right - left + 8.0) / PATTERN_COUNT as f32;
        for index in 0..PATTERN_COUNT {
            let frame = Rect::new(vec2(left + pitch * index as f32, 34.0), vec2(pitch - 8.0, 12.0));
            let fraction = (PATTERN_COUNT - 1 - index) as f32 - boss.pattern_index as f32
                + boss.health_fraction;
            drawing::draw_gauge(scene, frame, fraction, color);
        }
        let style = |style: TextStyle, color| style.size(LABEL_SIZE).color(color).shadow();
        let seconds = boss.get_remaining_ticks().div_ceil(TICKS_PER_SECOND);
        scene.text(vec2(left, 18.0), boss.get_kind().name, style(TextStyle::left(), color));
        scene.text(
            vec2(right, 18.0),
            format_args!("{} {seconds:2}", boss.get_pattern()),
            style(TextStyle::right(), Color::WHITE),
        );
    }
}
