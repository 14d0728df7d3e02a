use super::{Probe, probe, small};
use spritebatch::*;

fn white(run: &Headless<Probe>) -> Texture {
    Texture::from_rgba(run.context().gpu(), 1, 1, &[255; 4]).unwrap()
}

fn block(x: i32, width: i32, color: Color) -> Sprite {
    Sprite::dest(Rect::new(x, 0, width, 99)).tint(color)
}

/// Draws a frame, and spells its top row by the colours' initials, with `.` for black.
fn top_row(
    run: &mut Headless<Probe>,
    draw: impl FnMut(&mut Frame) -> GameResult + 'static,
) -> String {
    run.game_mut().on_draw = Box::new(draw);
    run.step().unwrap();
    let image = run.image().unwrap();
    let names = [
        (Color::BLACK, '.'),
        (Color::RED, 'R'),
        (Color::LIME, 'L'),
        (Color::BLUE, 'B'),
        (Color::WHITE, 'W'),
    ];
    let name =
        |pixel: &Color| names.iter().find(|(color, _)| color == pixel).map_or('?', |name| name.1);
    image.pixels()[..image.width() as usize].iter().map(name).collect()
}

#[test]
fn the_window_and_targets_are_drawn_in_call_order() {
    let mut run = probe(small());
    let (white, target) = (white(&run), RenderTarget::new(run.context().gpu(), 2, 1).unwrap());
    let (plain, kept) = (BatchOptions::new(), target.clone());
    let row = top_row(&mut run, move |frame| {
        frame.begin(plain).draw(&white, block(0, 8, Color::LIME));
        frame.clear(Color::WHITE);
        frame.target(&target).clear(Color::RED);
        frame.begin(plain).draw(&target, Vec2::ZERO);
        frame.target(&target).begin(plain).draw(&white, block(1, 1, Color::BLUE));
        frame.begin(plain).draw(&target, vec2(4.0, 0.0));
        Ok(())
    });
    assert_eq!(row, "RRWWRBWW");
    assert_eq!(run.context().stats().sprites(), 3);
    // The window starts black again, and the target has kept its contents.
    let row = top_row(&mut run, move |frame| {
        frame.begin(plain).draw(&kept, Vec2::ZERO);
        Ok(())
    });
    assert_eq!(row, "RB......");
    assert_eq!(top_row(&mut run, |_| Ok(())), "........");
}

#[test]
fn a_games_own_pass_falls_between_its_sprites() {
    let mut run = probe(small().depth_stencil(true));
    let (gpu, info) = (run.context().gpu(), run.context().window().target_info());
    let source = "
        @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(array(vec2f(-0.5, 1), vec2f(-0.5, -99), vec2f(99, 1))[i], 0.5, 1);
        }
        @fragment fn fragment() -> @location(0) vec4f { return vec4f(0, 1, 0, 1); }";
    let depth = info.depth_stencil_format().map(|format| wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    });
    let pipeline = support::pipeline(gpu, source, info.format().into(), depth);
    let white = white(&run);
    let row = top_row(&mut run, move |frame| {
        frame.begin(BatchOptions::new()).draw(&white, block(0, 8, Color::RED));
        let mut pass = frame.begin_pass()?;
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
        drop(pass);
        let mut sprites = frame.begin(BatchOptions::new().depth_stencil(DepthStencil::DEPTH_WRITE));
        sprites.draw(&white, block(1, 3, Color::WHITE).depth(0.9));
        sprites.draw(&white, block(6, 2, Color::BLUE).depth(0.1));
        Ok(())
    });
    assert_eq!(row, "RWLLLLBB");
}

#[test]
fn a_games_own_wgpu_mistake_is_an_error_and_not_a_panic() {
    let mut run = probe(small());
    run.game_mut().on_draw = Box::new(|frame| {
        frame.begin_pass()?.draw(0..3, 0..1);
        Ok(())
    });
    let error = run.step().unwrap_err();
    assert!(error.kind() == ErrorKind::Device && error.to_string().contains("pipeline"), "{error}");
}

#[test]
fn a_virtual_resolution_scales_sprites_and_scissors_between_black_bars() {
    let mut run =
        probe(small().size(12, 4).resolution(VirtualResolution::new(4, 2, ScaleMode::Integer)));
    let white = white(&run);
    let row = top_row(&mut run, move |frame| {
        assert_eq!(frame.size(), vec2(4.0, 2.0));
        frame.clear(Color::BLUE);
        frame.begin(BatchOptions::new()).draw(&white, block(-5, 6, Color::RED));
        frame
            .begin(BatchOptions::new().scissor(Rect::new(2, 0, 1, 2)))
            .draw(&white, block(-9, 99, Color::LIME));
        frame
            .begin(BatchOptions::new().viewport(Rect::new(3, 0, 9, 2)))
            .draw(&white, block(0, 99, Color::WHITE));
        Ok(())
    });
    assert_eq!(row, "..RRBBLLWW..");
}

#[test]
fn drawing_is_in_logical_pixels_unless_told() {
    for (physical, expected) in [(false, "..RR...."), (true, ".R..")] {
        let mut run = probe(small().physical_pixels(physical));
        run.resize(8, 8, 2.0).unwrap();
        run.context_mut().window_mut().set_size(4, 4).unwrap();
        let white = white(&run);
        let row = top_row(&mut run, move |frame| {
            frame.begin(BatchOptions::new()).draw(&white, block(1, 1, Color::RED));
            Ok(())
        });
        assert_eq!(row, expected);
    }
}

#[test]
fn a_target_drawn_into_itself_is_an_error_that_spoils_no_later_frame() {
    let mut run = probe(small());
    let target = RenderTarget::new(run.context().gpu(), 2, 1).unwrap();
    run.game_mut().on_draw = Box::new(move |frame| {
        frame.target(&target).begin(BatchOptions::new()).draw(&target, Vec2::ZERO);
        Ok(())
    });
    assert_eq!(run.step().unwrap_err().kind(), ErrorKind::InvalidInput);
    let row = top_row(&mut run, |frame| {
        frame.clear(Color::RED);
        Ok(())
    });
    assert_eq!(row, "RRRRRRRR");
}

#[test]
fn a_screenshot_is_the_next_frame_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let (mut run, path) = (probe(small()), folder.path().join("shot.png"));
    run.game_mut().on_draw = Box::new(|frame| {
        frame.clear(Color::new(10, 20, 30, 40));
        Ok(())
    });
    run.context_mut().screenshot(&path);
    run.step().unwrap();
    assert_eq!(Image::load(&path).unwrap(), Image::new(8, 8, Color::rgb(10, 20, 30)).unwrap());
    run.context_mut().screenshot(path.join("under a file.png"));
    assert!(run.step().unwrap_err().to_string().contains("under a file.png"));
}

#[test]
fn overdraw_replaces_the_picture_with_a_count_of_its_layers() {
    let mut run = probe(small().size(3, 1));
    let white = white(&run);
    run.game_mut().on_draw = Box::new(move |frame| {
        frame.clear(Color::BLUE);
        for x in [1.0, 2.0, 2.0, 2.0, 2.0] {
            frame.begin(BatchOptions::new()).draw(&white, vec2(x, 0.0));
        }
        Ok(())
    });
    run.context_mut().set_overdraw(true);
    run.step().unwrap();
    let heat = [Color::BLACK, Color::rgb(64, 21, 8), Color::rgb(255, 84, 32)];
    let expected = Image::from_fn(3, 1, |x, _| heat[x as usize]).unwrap();
    support::assert_same(&run.image().unwrap(), &expected, 1);
}

#[test]
fn the_overlay_shows_the_frames_figures_and_is_not_among_them() {
    let mut run = probe(small().size(590, 16));
    let (white, font) = (white(&run), Font::builtin(run.context().gpu()).unwrap());
    let scene = move |frame: &mut Frame| {
        for blend in [Blend::ALPHA_BLEND, Blend::ALPHA_BLEND, Blend::ADDITIVE] {
            frame.begin(BatchOptions::new().blend(blend)).draw(&white, vec2(0.0, 15.0));
        }
        Ok(())
    };
    run.game_mut().on_draw = Box::new(scene.clone());
    run.context_mut().set_overlay(true);
    run.step().unwrap();
    run.step().unwrap();
    let shown = run.image().unwrap();
    assert_eq!(run.context().stats().sprites(), 3);

    run.context_mut().set_overlay(false);
    run.game_mut().on_draw = Box::new(move |frame| {
        let line = "16.7 ms | sprites 3 | culled 0 | 0.0M pixels | draw calls 2 | breaks: Blend 1";
        frame.begin(BatchOptions::new()).draw_text(&font, line, vec2(3.0, 1.0));
        scene(frame)
    });
    run.step().unwrap();
    support::assert_same(&shown, &run.image().unwrap(), 0);
}

#[test]
fn the_memory_of_a_large_frame_can_be_given_back() {
    let mut run = probe(small());
    let (white, mut counts) = (white(&run), [1, 100_000, 1, 1].into_iter());
    run.game_mut().on_draw = Box::new(move |frame| {
        let mut sprites = frame.begin(BatchOptions::new());
        (1..counts.next().unwrap()).for_each(|_| sprites.draw(&white, vec2(-9.0, -9.0)));
        sprites.draw(&white, Vec2::ZERO);
        Ok(())
    });
    let step = |run: &mut Headless<Probe>| {
        support::allocator::measure(|| assert!(run.step().unwrap().is_some())).kept
    };
    step(&mut run);
    let kept = step(&mut run) + step(&mut run);
    assert!(kept > 100_000 * 48, "{kept}");
    run.context_mut().release_memory();
    let left = kept + step(&mut run);
    assert!(left < 100_000, "{left} of {kept} bytes");
    assert_eq!(run.image().unwrap().pixel(0, 0), Some(Color::WHITE));
}

#[test]
fn viewports_and_scissors_that_touch_leave_no_line_at_any_window_size() {
    let mut run = probe(small().resolution(VirtualResolution::new(32, 18, ScaleMode::Fit)));
    let white = white(&run);
    let parts = [(0, 0, 16, 9), (16, 0, 16, 9), (0, 9, 11, 9), (11, 9, 21, 9)];
    let parts = parts.map(|(x, y, width, height)| Rect::new(x, y, width, height));
    for is_scissor in [false, true] {
        let white = white.clone();
        run.game_mut().on_draw = Box::new(move |frame| {
            frame.clear(Color::RED);
            for part in parts {
                let (options, whole) = match is_scissor {
                    true => (BatchOptions::new().scissor(part), part),
                    false => (BatchOptions::new().viewport(part), Rect { x: 0, y: 0, ..part }),
                };
                frame.begin(options).draw(&white, whole);
            }
            Ok(())
        });
        for width in 33..140 {
            run.resize(width, 70, 1.0).unwrap();
            run.step().unwrap();
            let lines = support::count(&run.image().unwrap(), Color::RED);
            assert_eq!(lines, 0, "{width} wide, scissor: {is_scissor}");
        }
    }
}

#[test]
fn a_window_that_has_lost_its_picture_is_drawn_once_though_draws_are_suppressed() {
    let mut run = probe(small());
    run.step().unwrap();
    run.game_mut().on_update = Box::new(|context| {
        context.suppress_draw();
        Ok(())
    });
    let draws = [8, 0, 8, 8, 12, 12].map(|width| {
        run.resize(width, 8, 1.0).unwrap();
        run.step().unwrap().is_some()
    });
    assert_eq!(draws, [false, false, true, false, true, false]);
}

#[test]
fn a_far_world_looks_the_same_under_any_window_scale() {
    let resolution = VirtualResolution::new(32, 18, ScaleMode::Fit);
    let mut run = probe(small().resolution(resolution));
    run.resize(137, 77, 1.0).unwrap();
    let tile =
        Texture::from_image(run.context().gpu(), &support::pattern(9, 9, 0), TextureOptions::new());
    let tile = tile.unwrap();
    let [near, far] = [0.0, 999_983.0].map(|place| {
        let (tile, camera) = (tile.clone(), Affine2::from_translation(Vec2::splat(3.0 - place)));
        top_row(&mut run, move |frame| {
            frame.begin(BatchOptions::new().transform(camera)).draw(&tile, Vec2::splat(place));
            Ok(())
        });
        run.image().unwrap()
    });
    support::assert_same(&far, &near, 3);
}
