//! Custom effects.

use spritebatch::*;
use support::*;

fn effect(body: &str) -> Effect {
    Effect::new(&gpu(), &format!("fn effect(input: EffectInput) -> vec4f {{ {body} }}")).unwrap()
}

const FILL: &str = "struct Fill { color: vec3f }
var<uniform> fill: Fill;
fn effect(input: EffectInput) -> vec4f { return vec4f(fill.color, 1.0); }";

const SWAP: &str = "var nearest: sampler;
var palette: texture_2d<f32>;
struct Team { row: f32 }
var<uniform> team: Team;
fn effect(input: EffectInput) -> vec4f {
    return textureSample(palette, nearest, vec2f(input.color.r, team.row));
}";

#[test]
fn a_palette_swap_works_on_an_atlas_frame() {
    let indices = Image::from_fn(2, 1, |x, _| Color::rgb(100 + 50 * x as u8, 0, 0)).unwrap();
    let (frame, palette) = (Atlas::new(&gpu()).add(&indices).unwrap(), pattern(2, 2, 9));
    let unset =
        Effect::new(&gpu(), SWAP).unwrap().with_sampler("nearest", Sampler::POINT_CLAMP).unwrap();
    let swap = unset.with_texture("palette", &upload(&palette)).unwrap();
    let drawn = render(2, 2, Color::BLACK, |batch| {
        for (y, row) in [(0.0, 0.4f32), (1.0, 0.6)] {
            batch
                .begin(POINT)
                .with_effect(&swap, &row, |sprites| sprites.draw(&frame, vec2(0.0, y)));
        }
    });
    assert_eq!(drawn, palette);
    let with = |effect| {
        try_draw(|batch| {
            batch
                .begin(POINT)
                .with_effect(effect, &0f32, |sprites| sprites.draw(&frame, Vec2::ZERO))
        })
    };
    assert_error(with(&unset), &["effect:2:1", "palette", "with_texture"]);
    assert_error(unset.with_texture("pallete", frame.texture()), &["pallete", "[\"palette\"]"]);
}

#[test]
fn the_inputs_are_what_the_manual_says() {
    let page = upload(&pattern(8, 4, 0));
    let sprite = Sprite::at(vec2(2.0, 1.0))
        .source(Rect::new(4, 0, 4, 2))
        .tint(Color::TEAL)
        .flip(Flip::Horizontal);
    for (body, expected) in [
        ("return input.color;", at(&pattern(8, 4, 0), 7, 0)),
        (
            "return sample_sprite(input.uv + vec2f(-1.0, 1.0) * input.texel);",
            at(&pattern(8, 4, 0), 6, 1),
        ),
        ("return sample_sprite(vec2f(0.0, 9.0));", at(&pattern(8, 4, 0), 4, 1)),
        ("return input.tint;", Color::TEAL),
        ("return vec4f(input.uv, input.local);", Color::from_f32(7.5 / 8.0, 0.125, 0.875, 0.25)),
        (
            "return vec4f(input.position / 10.0, input.texel);",
            Color::from_f32(0.25, 0.15, 0.125, 0.25),
        ),
        ("return input.source;", Color::from_f32(0.5, 0.0, 1.0, 0.5)),
        ("return input.value;", Color::TRANSPARENT),
    ] {
        let drawn = render(8, 4, Color::RED, |batch| {
            batch
                .begin(POINT.blend(Blend::OPAQUE))
                .with_effect(&effect(body), &(), |sprites| sprites.draw(&page, sprite));
        });
        assert!(distance(at(&drawn, 2, 1), expected) <= 1, "{body} gave {:?}", at(&drawn, 2, 1));
    }
}

#[test]
fn one_sprites_value_ends_no_draw_call_and_follows_it_through_a_sort() {
    let flash = effect("return mix(input.color, vec4f(1.0), input.value.x);");
    let enemies = [solid(Color::RED), solid(Color::RED)];
    let draw = |hit: Option<u32>| {
        render_with_stats(40, 25, Color::BLACK, |batch| {
            batch.begin(POINT.sort(SortMode::BackToFront)).with_effect(&flash, &(), |sprites| {
                for i in 0..1000 {
                    let sprite = Sprite::at(uvec2(i % 40, i / 40).as_vec2()).depth((i % 7) as f32);
                    sprites.draw(
                        &enemies[i as usize % 2],
                        if hit == Some(i) { sprite.effect_value([1.0; 4]) } else { sprite },
                    );
                }
            });
        })
    };
    let (drawn, stats) = draw(Some(333));
    assert_eq!(
        (drawn.pixels()[333], count(&drawn, Color::RED), stats.draw_calls()),
        (Color::WHITE, 999, 1)
    );
    assert_eq!(draw(None).1.sprite_bytes(), 48_000);
}

#[test]
fn an_effect_ends_with_its_closure_and_the_outer_one_returns() {
    let (white, fill) = (solid(Color::WHITE), Effect::new(&gpu(), FILL).unwrap());
    let dot = |sprites: &mut Sprites<'_>, x| sprites.draw(&white, vec2(x, 0.0));
    let drawn = render(4, 1, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT);
        sprites.with_effect(&fill, &[1f32, 0.0, 0.0], |sprites| {
            dot(sprites, 0.0);
            sprites.with_effect(&fill, &[0f32, 0.0, 1.0], |sprites| dot(sprites, 1.0));
            dot(sprites, 2.0);
        });
        dot(&mut sprites, 3.0);
    });
    assert_eq!(drawn.pixels(), [Color::RED, Color::BLUE, Color::RED, Color::WHITE]);
}

#[test]
fn every_use_in_one_submit_has_its_own_camera_and_uniforms() {
    let (gpu, white, fill) = (gpu(), solid(Color::WHITE), Effect::new(&gpu(), FILL).unwrap());
    let (mut renderer, mut batch, mut prepared) =
        (Renderer::new(&gpu), SpriteBatch::new(), Prepared::new());
    let targets = [(); 2].map(|()| RenderTarget::new(&gpu, 3, 1).unwrap());
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    for (x, color, target, count) in [
        (0.0, [1f32, 0.0, 0.0], 0, 1),
        (1.0, [0.0, 1.0, 0.0], 1, 1),
        (2.0, [0.0, 0.0, 1.0], 0, 50_000),
    ] {
        batch.clear();
        let camera = Affine2::from_translation(vec2(x, 0.0));
        batch.begin(POINT.transform(camera)).with_effect(&fill, &color, |sprites| {
            (0..count).for_each(|_| sprites.draw(&white, Vec2::ZERO));
        });
        renderer.prepare(&mut encoder, [&batch], &targets[target].info(), &mut prepared).unwrap();
        prepared.render(&mut targets[target].begin_pass(&mut encoder, None));
    }
    gpu.queue().submit([encoder.finish()]);
    let none = Color::TRANSPARENT;
    assert_eq!(targets[0].read().wait().unwrap().pixels(), [Color::RED, none, Color::BLUE]);
    assert_eq!(targets[1].read().wait().unwrap().pixels(), [none, Color::LIME, none]);
}

#[test]
#[cfg(target_os = "linux")]
fn eight_textures_and_small_uniforms_fit_webgl2_beside_the_pool() {
    let gpu = gpu_with(Some(wgpu::Backends::GL), wgpu::Limits::downlevel_webgl2_defaults());
    let dim = || Texture::from_rgba(&gpu, 1, 1, &[10, 10, 10, 255]).unwrap();
    let declared: String = (0..8).map(|i| format!("var t{i}: texture_2d<f32>;")).collect();
    let sum: String = (0..8).map(|i| format!(" + textureSample(t{i}, s, input.uv)")).collect();
    let source = format!(
        "{declared} var s: sampler; struct U {{ k: f32 }} var<uniform> u: U;
        fn effect(input: EffectInput) -> vec4f {{ return u.k * input.color {sum}; }}"
    );
    let effect = (0..8).fold(Effect::new(&gpu, &source).unwrap(), |e, i| {
        e.with_texture(&format!("t{i}"), &dim()).unwrap()
    });
    let (mut batch, mut renderer) = (SpriteBatch::new(), Renderer::new(&gpu));
    batch.begin(POINT).with_effect(&effect, &2f32, |sprites| {
        (0..16).for_each(|x| sprites.draw(&dim(), vec2(x as f32, 0.0)));
    });
    let target = RenderTarget::new(&gpu, 16, 1).unwrap();
    assert_eq!(renderer.draw([&batch], &target, None).unwrap().draw_calls(), 1);
    assert_eq!(count(&target.read().wait().unwrap(), Color::rgb(100, 100, 100)), 16);
}

#[test]
fn bad_source_is_an_error_at_the_users_line_and_column() {
    let head = "fn effect(input: EffectInput) -> vec4f {";
    let fine = format!("{head} return input.color; }}");
    for (source, parts) in [
        (format!("// é\r\n{head}\r\n  return input.color\r\n}}"), &["effect:4:1", ";"][..]),
        (format!("\u{feff}{head}\n  return input.colour;\n}}"), &["effect:2:16", "colour"]),
        (format!("{head}\n\n  return input.uv;\n}}"), &["effect:3:"]),
        (format!("{head}\n  return input.color;\n"), &["effect:3:1", "expected"]),
        (String::new(), &["effect:1:1", "must define `fn effect(input: EffectInput) -> vec4f`"]),
        (
            "\nfn effect(uv: vec2f) -> vec4f { return uv.xyxy; }".into(),
            &["effect:2:", "must define"],
        ),
        (
            "\nfn effect(input: EffectInput) -> f32 { return 1.0; }".into(),
            &["effect:2:", "must define"],
        ),
        (
            format!("{fine}\n@group(0) @binding(0) var s: sampler;"),
            &["effect:2:", "remove its @group"],
        ),
        (format!("{fine}\nvar<storage> s: array<f32>;"), &["effect:2:1", "must be a var<uniform>"]),
        (
            format!("{fine}\nvar<uniform> a: vec4f;\nvar<uniform> b: vec4f;"),
            &["effect:3:1", "one struct"],
        ),
        (format!("{fine}\nvar<uniform> a: array<vec4f, 2000>;"), &["effect:2:1", "16384"]),
        (format!("{fine}\nconst sb_texture1 = 0;"), &["effect:2:7", "taken"]),
        (
            format!(
                "{fine} var t: texture_2d<f32>;\nfn n() -> u32 {{ return textureNumLevels(t); }}"
            ),
            &["effect:2:", "WebGL2"],
        ),
        (format!("{fine}\noverride a: f32;"), &["effect:2:1", "override"]),
        (format!("{fine}\n@fragment fn main() {{}}"), &["effect:2:", "entry point"]),
        (format!("{fine}\nfn sample_sprite() {{}}"), &["effect:2:", "sample_sprite"]),
        (
            format!("{head} return vec4f({}1{}); }}", "(".repeat(9000), ")".repeat(9000)),
            &["effect: ", "recursion limit"],
        ),
        (
            format!("{head} return vec4f(input.uv.x{}); }}", " + input.uv.x".repeat(9000)),
            &["effect:1:"],
        ),
        (
            format!("{head} let a = input.color; return a{}; }}", "+a".repeat(9000)),
            &["effect:1:", "limit", "`let`"],
        ),
        (
            format!(
                "{head} let a = true; {}{{}} return input.color; }}",
                "if a{}else ".repeat(9000)
            ),
            &["effect:1:", "limit", "`else`"],
        ),
        (format!("{fine}{}", " ".repeat(300_000)), &["limit"]),
    ] {
        assert_error(Effect::new(&gpu(), &source), parts);
    }
    assert_error(
        Assets::embedded(&gpu(), &[("glow.wgsl", b"\n\n  oops")]).effect("glow"),
        &["glow.wgsl:3:3"],
    );
}

#[test]
fn uniforms_of_the_wrong_size_are_an_error_at_their_declaration() {
    let (white, fill) = (solid(Color::WHITE), Effect::new(&gpu(), FILL).unwrap());
    fn with(effect: &Effect, uniforms: &impl bytemuck::Pod, white: &Texture) -> Result<Stats> {
        try_draw(|batch| {
            batch
                .begin(POINT)
                .with_effect(effect, uniforms, |sprites| sprites.draw(white, Vec2::ZERO))
        })
    }
    assert!(with(&fill, &[0f32; 3], &white).is_ok() && with(&fill, &[0f32; 4], &white).is_ok());
    assert_error(
        with(&fill, &[0f32; 2], &white),
        &["effect:2:1", "12 bytes", "8 were", "`color` at byte 0"],
    );
    assert_error(with(&fill, &[0f32; 5], &white), &["effect:2:1", "20 were"]);
    assert_error(with(&effect("return input.color;"), &1f32, &white), &["no var<uniform>"]);
}

#[test]
fn a_dropped_effect_takes_its_pipelines_along() {
    let (target, mut renderer) = (RenderTarget::new(&gpu(), 1, 1).unwrap(), Renderer::new(&gpu()));
    for _ in 0..3 {
        let mut batch = SpriteBatch::new();
        batch.begin(POINT).with_effect(&effect("return input.tint;"), &(), |sprites| {
            sprites.draw(&solid(Color::RED), Vec2::ZERO)
        });
        renderer.draw([&batch], &target, None).unwrap();
        assert_eq!(renderer.usage().pipelines(), 1);
    }
}

#[test]
fn the_deepest_source_that_is_allowed_draws() {
    for body in [
        format!("return input.color{};", " + input.value".repeat(235)),
        format!("return {}input.color{};", "abs(".repeat(60), ")".repeat(60)),
        format!(
            "{} return input.color;",
            "if input.value[0] == 1.0 { return input.tint; } else ".repeat(64) + "{}"
        ),
        format!("{} return input.color;", "if input.uv.x < 0.0 { return input.tint; }".repeat(200)),
        format!("// {}\n/* /* ( */ {0} */ return input.color;", "-".repeat(200)),
    ] {
        let drawn = render(1, 1, Color::BLACK, |batch| {
            batch.begin(POINT).with_effect(&effect(&body), &(), |sprites| {
                sprites.draw(&solid(Color::RED), Vec2::ZERO)
            });
        });
        assert_eq!(drawn.pixels(), [Color::RED]);
    }
}

#[test]
fn long_commented_source_and_aligned_uniforms_are_accepted() {
    let helpers: String = (0..60)
        .map(|i| {
            format!(
                "// A helper.\n/* Really. */ fn same{i}(c: vec4<f32>) -> vec4<f32> {{ return c; }}\n"
            )
        })
        .collect();
    let source = format!(
        "{helpers} struct U {{ @align(8) a: f32, b: f32 }} var<uniform> u: U;
        fn effect(input: EffectInput) -> vec4f {{ return same59(vec4f(u.a, u.b, 0.0, 1.0)); }}"
    );
    let drawn = render(1, 1, Color::BLACK, |batch| {
        let effect = Effect::new(&gpu(), &source).unwrap();
        batch.begin(POINT).with_effect(&effect, &[0f32, 1.0], |sprites| {
            sprites.draw(&solid(Color::RED), Vec2::ZERO)
        });
    });
    assert_eq!(drawn.pixels(), [Color::LIME]);
}

/// The one pixel of a white sprite under an effect.
fn shade(effect: &Effect, uniforms: &impl bytemuck::Pod) -> Color {
    let white = solid(Color::WHITE);
    let draw = |sprites: &mut Sprites<'_>| sprites.draw(&white, Vec2::ZERO);
    at(&picture([1, 1], POINT, |sprites| sprites.with_effect(effect, uniforms, draw)), 0, 0)
}

fn compiled(declarations: &str, body: &str) -> Result<Effect> {
    Effect::new(
        &gpu(),
        &format!("{declarations}\nfn effect(input: EffectInput) -> vec4f {{\n{body} }}"),
    )
}

#[test]
fn a_uniform_may_be_a_bare_number_or_vector() {
    let body = "let p = &time; return vec4f((time), *p * time, 1.0 - time, 1.0);";
    assert_eq!(shade(&compiled("var<uniform> time: f32;", body).unwrap(), &1f32), Color::YELLOW);
    let vector =
        compiled("var<uniform> c : vec2<f32> ;", "return vec4f(c.yx, c[0], 1.0);").unwrap();
    assert_eq!(shade(&vector, &vec2(0.0, 1.0)), Color::RED);
}

#[test]
fn numbers_of_another_type_are_not_read_as_the_declared_one() {
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    struct Clock {
        seconds: f64,
    }
    fn with(kind: &str, uniforms: &impl bytemuck::Pod) -> Result<Stats> {
        let effect = compiled(&format!("var<uniform> u: {kind};"), "return input.color;")?;
        let draw = |sprites: &mut Sprites<'_>| sprites.draw(&solid(Color::RED), Vec2::ZERO);
        try_draw(|batch| batch.begin(POINT).with_effect(&effect, uniforms, draw))
    }
    assert_error(with("f32", &0.5), &["effect:1:1", "`f64`", "0.5f32"]);
    assert_error(with("vec4f", &[0.5, 0.5]), &["`[f64; 2]`"]);
    assert_error(with("vec4f", &[1, 0, 0, 1]), &["`[i32; 4]`"]);
    assert_error(with("f32", &Clock { seconds: 0.5 }), &["Clock"]);
    assert_error(with("u32", &1f32), &["`f32`", "1u32"]);
    assert!(with("u32", &1).is_ok() && with("mat4x4f", &[[0f32; 4]; 4]).is_ok());
    assert!(with("f32", &0.5f32.to_ne_bytes()).is_ok());
}

#[test]
fn an_effects_own_names_do_not_reach_the_rest_of_the_shader() {
    let own = "fn saturate(x: f32) -> f32 { return 0.0 * x; }  const select = 0.0;
        var<uniform> min: f32;  struct length { max: f32 }  fn max(a: length) -> f32 { return a.max; }";
    let body = "const abs = 1.0; return input.color * vec4f(max(length(abs)), saturate(1.0) + select, min, 1.0);";
    let effect = compiled(own, body).unwrap();
    let circle =
        |sprites: &mut Sprites<'_>| sprites.draw(&Shape::circle(vec2(4.0, 4.0), 3.0), Color::WHITE);
    let drawn = picture([8, 8], POINT, |sprites| sprites.with_effect(&effect, &1f32, circle));
    assert_eq!(at(&drawn, 4, 4), Color::MAGENTA);
    assert_error(compiled("", "return sb_globals.clip;"), &["effect:3:8", "taken"]);
}

#[test]
fn where_pixels_part_ways_a_texture_is_read_at_its_first_level() {
    const DECLARED: &str = "var t: texture_2d<f32>; var s: sampler; var<uniform> on: f32; \
        fn read(uv: vec2f) -> vec4f { return textureSample(t, s, uv,); }";
    let lime = Image::new(2, 2, Color::LIME).unwrap();
    let mipmapped =
        Texture::from_image(&gpu(), &lime, TextureOptions::new().mipmaps(true)).unwrap();
    for (body, is_apart) in [
        ("return read(input.uv);", false),
        ("if on > 0.0 { return read(input.uv); } return textureSample(t, s, input.uv);", false),
        (
            "var c = 0.0; for (var i = 0; i < 2; i++) { c += 0.5; } return c * read(input.uv);",
            false,
        ),
        ("if input.uv.x > 0.0 { return textureSample(t, s, input.uv); } return input.tint;", true),
        ("if input.uv.x < 0.0 { return input.tint; } return read(input.uv);", true),
        ("loop { return read(input.uv); } return input.tint;", true),
        ("return vec4f(0.0, f32(input.uv.x > 0.0 && read(input.uv).g > 0.5), 0.0, 1.0);", true),
    ] {
        let effect = compiled(DECLARED, body).unwrap();
        assert_eq!(shade(&effect.with_texture("t", &upload(&lime)).unwrap(), &1f32), Color::LIME);
        match effect.with_texture("t", &mipmapped) {
            Err(error) if is_apart => assert_mentions(error, &["mipmaps", "textureSampleGrad"]),
            other => assert!(other.is_ok() && !is_apart, "{body}"),
        }
    }
}

#[test]
fn what_another_backend_would_refuse_or_misread_is_an_error_here() {
    let textures = "var t: texture_2d<f32>; var s: sampler;";
    for (declarations, statement, parts) in [
        ("", "if input.uv.x > 0.0 { _ = fwidth(input.uv); }", ["effect:3:", "beforehand"]),
        (
            textures,
            "loop { _ = textureSampleBias(t, s, input.uv, 1.0); break; }",
            ["effect:3:", "Grad"],
        ),
        (textures, "_ = textureGather(0, t, s, input.uv);", ["effect:3:", "WebGL2"]),
        ("", "_ = countOneBits(u32(input.uv.x));", ["effect:3:", "shifts"]),
        ("", "var grid: array<array<f32, 2>, 2>;", ["effect:", "arrays of arrays"]),
        ("struct U { m: mat2x2f } var<uniform> u: U;", "", ["`m`", "two rows"]),
        ("struct U { a: f32, @align(16) b: f32 } var<uniform> u: U;", "", ["`b`", "byte 16"]),
        ("struct U { @size(8) a: f32, b: f32 } var<uniform> u: U;", "", ["`b`", "padding"]),
    ] {
        assert_error(compiled(declarations, &format!("{statement} return input.color;")), &parts);
    }
    let level = "let w = fwidth(input.uv.x); if w < 0.0 { discard; } return vec4f(dpdx(w) + 1.0);";
    assert_eq!(shade(&compiled("", level).unwrap(), &()), Color::WHITE);
}

#[test]
fn textures_that_are_read_in_a_loop_keep_their_own_samplers() {
    let declared =
        "var a: texture_2d<f32>; var b: texture_2d<f32>; var s: sampler; var r: sampler;";
    let body = "var sum = vec4f(); for (var i = 0; i < 1; i++) {
        sum += textureSample(a, s, vec2f(1.25)) + textureSample(b, r, vec2f(1.25)); } return sum;";
    let halves = |left, right| texture(2, 1, |x, _| if x == 0 { left } else { right });
    let effect = (compiled(declared, body).unwrap())
        .with_texture("a", &halves(Color::LIME, Color::RED))
        .and_then(|effect| effect.with_texture("b", &halves(Color::BLUE, Color::LIME)))
        .and_then(|effect| effect.with_sampler("r", Sampler::POINT_WRAP));
    assert_eq!(shade(&effect.unwrap(), &()), Color::MAGENTA);
}
