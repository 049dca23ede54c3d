use quadcade::arcade::session::{
    EffectSettings, InputSource, Session, SessionView, compute_summary_hash,
};
use quadcade::games::{GameId, Rules};
use quadcade::{Atlas, Button, Color, InputEvent, Quad, QuadList, uvec2};
use strum::VariantArray;

fn record_quads(session_view: &SessionView, settings: EffectSettings) -> Vec<Quad> {
    let mut list = QuadList::default();
    list.record(uvec2(640, 360), |scene| session_view.draw(scene, scene.pixels(), 1.0, settings));
    list.quads().to_vec()
}

#[test]
fn effects_leave_world_unchanged() {
    for &game in GameId::VARIANTS {
        let mut session = Session::new(Rules::arcade(game), 1, InputSource::Autopilot);
        let mut session_view = SessionView::new(session.rewound(), &mut Atlas::new());
        for _ in 0..600 {
            session.step();
            session_view.step();
        }
        assert_eq!(
            compute_summary_hash(session_view.session.world()),
            compute_summary_hash(session.world()),
            "{game}"
        );
    }
}

#[test]
fn explosion_obeys_shake_and_flash_settings() {
    let session = Session::new(Rules::arcade(GameId::Swarm), 1, InputSource::Player);
    let mut session_view = SessionView::new(session, &mut Atlas::new());
    let record_variants = |session_view: &SessionView| {
        [(false, false), (true, false), (false, true)]
            .map(|(shake, flashes)| record_quads(session_view, EffectSettings { shake, flashes }))
    };
    let [calm, with_shake, with_flashes] = record_variants(&session_view);
    assert!(calm == with_shake && calm == with_flashes);

    session_view.session.queue_input(InputEvent::Press(Button::Action));
    session_view.step();
    let [calm, with_shake, with_flashes] = record_variants(&session_view);
    assert!(calm != with_shake && calm.len() < with_flashes.len());
}

#[test]
fn bomb_front_is_dimmed_without_flashes() {
    const FRONT_COLOR: Color = Color::hex(0xC4F3FF);
    let session = Session::new(Rules::arcade(GameId::Swarm), 1, InputSource::Player);
    let mut session_view = SessionView::new(session, &mut Atlas::new());
    session_view.session.queue_input(InputEvent::Press(Button::Action));
    (0..30).for_each(|_| session_view.step());
    let [bright, dimmed] = [true, false].map(|flashes| {
        let quads = record_quads(&session_view, EffectSettings { shake: false, flashes });
        let front = quads.iter().filter(|quad| quad.color.alpha(1.0) == FRONT_COLOR);
        front.map(|quad| quad.color.opacity()).reduce(f32::max).unwrap()
    });
    assert!(bright > 0.5 && dimmed < 0.1, "{bright} and {dimmed}");
}
