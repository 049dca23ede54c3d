use quadcade::{Atlas, Color, Image, Sheet, uvec2};

fn add_sheet(json: &str) -> Result<Sheet, String> {
    let image = Image::from_fn(uvec2(24, 8), |texel| Color::hex(texel.x));
    Atlas::new().add_sheet(&image, json).map_err(|error| error.to_string())
}

/// Three frames of 100, 200 and 300 ms, whose names are not in alphabetical order.
fn create_aseprite_json(tag: &str) -> String {
    let frames = [9, 10, 11].map(|number| {
        let (x, duration) = ((number - 9) * 8, (number - 8) * 100);
        format!(r#""run {number}": {{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8.0}}, "duration": {duration}}}"#)
    });
    format!(
        r#"{{"frames": {{{}}}, "meta": {{"size": {{"w": 24, "h": 8}}, "frameTags": [{{"name": "run", {tag}}}]}}}}"#,
        frames.join(",\r\n")
    )
}

#[test]
fn tags_follow_direction_repeat_and_durations() {
    for (tag, expected) in [
        (r#""direction": "forward""#, "0112220112"),
        (r#""direction": "reverse""#, "2221102221"),
        (r#""direction": "pingpong""#, "0112221101"),
        (r#""direction": "pingpong_reverse""#, "2221101122"),
        (r#""repeat": "1""#, "0112222222"),
        (r#""direction": "pingpong", "repeat": 2"#, "0112221100"),
    ] {
        let sheet = add_sheet(&format!(
            "\u{FEFF}{}",
            create_aseprite_json(&format!(r#""from": 0, "to": 2, {tag}"#))
        ))
        .unwrap();
        let find_index = |step: u8| {
            let frame = sheet
                .find_frame(sheet.get_animation("run").unwrap().at(0.05 + 0.1 * f32::from(step)));
            sheet.frames().iter().position(|&other| Some(other) == frame).unwrap().to_string()
        };
        assert_eq!((0..10).map(find_index).collect::<String>(), expected, "{tag}");
    }
}

#[test]
fn texture_packer_animations_use_frame_names() {
    let sheet = add_sheet(r#"{"frames": {"a.png": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "anchor": {"x": 0, "y": 1}},
        "b.png": {"frame": {"x": 8, "y": 0, "w": 4, "h": 8}}}, "animations": {"idle": ["b.png", "a.png"]}}"#).unwrap();
    let frame = sheet.get_frame("a.png").unwrap();
    assert_eq!((sheet.get_animation("idle").unwrap().at(0.15), frame.pivot.y), (frame.sprite, 1.0));
}

#[test]
fn invalid_sheet_error_names_cause() {
    let valid = create_aseprite_json(r#""from": 0, "to": 2"#);
    for (old, new, expected) in [
        (r#""to": 2"#, r#""to": 3"#, "from frame 0 to 3, and the last frame is 2"),
        (r#""x": 16"#, r#""x": 17"#, r#"frame "run 11" is invalid: the 8x8 rectangle at (17, 0)"#),
        (r#""x": 16"#, r#""x": -1"#, "-1 is not a whole number"),
        (r#""w": 24"#, r#""w": 48"#, "for a 48x8 image, and this one is 24x8"),
        (r#""duration": 100"#, r#""sourceSize": {"w": 4000000000, "h": 9}"#, "4000000000x9"),
        (
            r#""to": 2"#,
            r#""to": 2, "direction": "pingpong", "repeat": 4000000000"#,
            "frames in all",
        ),
        (r#""frames""#, r#""textures""#, "missing field `frames`"),
        ("}}", "}", "line"),
    ] {
        let message = add_sheet(&valid.replace(old, new)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
