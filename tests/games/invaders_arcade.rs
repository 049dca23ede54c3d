//! The mechanics of arcade invaders: formations, weapons, bosses and the core.

use std::collections::BTreeSet;

use quadcade::arcade::session::{InputSource, Session};
use quadcade::games::invaders::{BossRules, Invaders, Rules, WeaponRules};
use quadcade::games::{self, ArcadeGame, BoundedF32, BoundedU32, Phase};
use quadcade::{Button, EventKind, Vec2, vec2};
use strum::VariantArray;

use crate::game_harness::{GameHarness, assert_near, run_replay};

impl GameHarness<Invaders> {
    fn run_autopilot_tick(&mut self) -> &mut Self {
        let buttons = self.world.compute_autopilot_input().buttons;
        for &button in Button::VARIANTS {
            match buttons.contains(button) {
                true => self.press_button(button),
                false => self.release_button(button),
            };
        }
        assert_eq!(self.phase(), Phase::Playing, "wave {}", self.world.get_wave_number());
        self.run_ticks(1)
    }
}

fn create_harness(rules: Rules, seed: u64) -> GameHarness<Invaders> {
    GameHarness::new(Invaders::new(rules, seed))
}

/// Every wave is a boss whose patterns each last `seconds`.
fn create_timed_boss_rules(seconds: f32) -> Rules {
    let (every, health, seconds) = (BoundedU32(1), BoundedF32(100_000.0), BoundedF32(seconds));
    Rules {
        bosses: Some(BossRules { every, health, seconds, ..BossRules::default() }),
        ..Rules::arcade()
    }
}

#[test]
fn autopilot_destroys_bosses_at_waves_5_and_10() {
    for seed in 0..3 {
        let (mut harness, mut boss_waves) =
            (create_harness(Rules::arcade(), seed), BTreeSet::new());
        while harness.run_autopilot_tick().world.get_wave_number() <= 10 {
            if harness.world.get_boss_shot_count().is_some() {
                boss_waves.insert(harness.world.get_wave_number());
            }
        }
        assert_eq!(boss_waves, [5, 10].into());
        let is_pattern_reward =
            |event: &&quadcade::Event| event.kind == EventKind::Advanced && event.points > 0;
        assert_eq!(harness.events.iter().filter(is_pattern_reward).count(), 6, "seed {seed}");
    }
}

#[test]
fn every_boss_pattern_has_over_1000_shots_and_safe_path() {
    let mut harness = create_harness(create_timed_boss_rules(14.0), 1);
    let (mut peak_counts, mut previous_count) = (Vec::new(), 0);
    while harness.run_autopilot_tick().world.get_wave_number() <= 3 {
        let count = harness.world.get_boss_shot_count().unwrap_or(0);
        match peak_counts.last_mut() {
            _ if previous_count == 0 && count > 0 => peak_counts.push(count),
            Some(peak_count) => *peak_count = count.max(*peak_count),
            None => {}
        }
        previous_count = count;
    }
    assert!(
        peak_counts.len() == 9 && peak_counts.iter().all(|&count| count > 1000),
        "{peak_counts:?}"
    );
    assert!(peak_counts.iter().any(|&count| count > 2500), "{peak_counts:?}");
    assert_eq!(harness.count_events(EventKind::Hit), 0);
    assert!(harness.count_events(EventKind::Scored) > 0, "no graze was scored");
}

#[test]
fn stationary_hero_is_hit_by_each_boss() {
    let mut harness = create_harness(Rules { deadly: false, ..create_timed_boss_rules(14.0) }, 1);
    for wave_number in 1..=3 {
        harness.events.clear();
        while harness.run_ticks(1).world.get_wave_number() == wave_number {}
        assert!(harness.count_events(EventKind::Hit) >= 3, "wave {wave_number}");
    }
}

#[test]
fn formations_differ_in_each_of_seven_waves() {
    let mut harness =
        create_harness(Rules { bosses: None, spawn_rate: BoundedF32(0.0), ..Rules::arcade() }, 1);
    let mut shapes = BTreeSet::new();
    for wave_number in 1..=7 {
        let centers =
            harness.run_ticks(150).hazard_bounds().into_iter().map(|bounds| bounds.center());
        assert!(
            centers.clone().all(|center| quadcade::Game::arena(&harness.world).contains(center))
        );
        shapes.insert(
            centers.map(|center| (center / 40.0).as_uvec2().to_array()).collect::<BTreeSet<_>>(),
        );
        while harness.run_autopilot_tick().world.get_wave_number() == wave_number {}
        Button::VARIANTS.iter().for_each(|&button| _ = harness.release_button(button));
    }
    assert_eq!(shapes.len(), 7);
}

#[test]
fn capsules_give_every_weapon_and_raise_its_level() {
    let weapons =
        WeaponRules { first: BoundedU32(1), every: BoundedU32(8), ..WeaponRules::default() };
    let mut harness = create_harness(Rules { weapons: Some(weapons), ..Rules::arcade() }, 1);
    let (mut names, mut levels) = (BTreeSet::new(), BTreeSet::new());
    assert_eq!(harness.world.get_weapon(), None);
    while harness.run_autopilot_tick().world.get_wave_number() < 5 {
        if let Some((weapon, level)) = harness.world.get_weapon() {
            names.insert(weapon.to_string());
            levels.insert(level);
        }
    }
    assert_eq!((names.len(), levels), (4, (1..=5).collect()));
}

#[test]
fn fatal_shot_touches_core_and_stays_visible() {
    for seed in 0..20 {
        let rules = Rules {
            aimed: BoundedF32(0.0),
            shot_spread: BoundedF32(0.6),
            spawn_rate: BoundedF32(60.0),
            ..Rules::arcade()
        };
        let mut harness = create_harness(rules, seed);
        let shot = harness.run_ticks(9999).world.status().collider_bounds.unwrap();
        let hero = harness.player_position();
        assert!(shot.hold(hero, Vec2::ZERO).distance(hero) <= 4.0, "seed {seed}");
        let is_shot = |quad: &quadcade::Quad| {
            quad.center.distance(shot.center()) < 1.0 && quad.size.abs_diff_eq(vec2(9.0, 21.0), 0.1)
        };
        assert!(harness.record_scene().quads.iter().any(is_shot), "seed {seed}");
    }
}

#[test]
fn boost_halves_hero_speed() {
    let mut harness = create_harness(Rules::arcade(), 1);
    let start = harness.player_position();
    harness
        .hold_button(Button::Left, 30)
        .press_button(Button::Boost)
        .hold_button(Button::Right, 60);
    assert_near(harness.player_position(), start, 0.01);
}

#[test]
fn drag_moves_hero_by_pointer_offset_and_fires_only_in_arcade() {
    for (rules, expected_offset, fires) in
        [(Rules::arcade(), vec2(-90.0, -40.0), true), (Rules::default(), Vec2::ZERO, false)]
    {
        let mut harness = create_harness(rules, 1);
        let start = harness.player_position();
        harness.move_pointer(vec2(200.0, 200.0)).press_button(Button::Click).run_ticks(2);
        harness.move_pointer(vec2(110.0, 160.0)).run_ticks(30);
        assert_near(harness.player_position(), start + expected_offset, 0.01);
        assert_eq!(harness.count_events(EventKind::Fired) > 1, fires);
    }
}

#[test]
fn recording_verifies_through_boss_fight() {
    let rules = Rules {
        bosses: Some(BossRules { every: BoundedU32(2), ..BossRules::default() }),
        ..Rules::arcade()
    };
    let mut session = Session::new(games::Rules::Invaders(rules), 5, InputSource::Autopilot);
    session.start_recording();
    while session.world().hazard_count() < 1000 {
        assert!(!session.is_finished());
        session.step();
    }
    (0..1500).for_each(|_| session.step());
    assert_eq!(run_replay(session.take_recording().unwrap()).get_divergence_error(), None);
}
