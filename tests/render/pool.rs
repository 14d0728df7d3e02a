//! The pool: loose textures in one draw call.

use spritebatch::*;
use support::*;

const MIB: usize = 1 << 20;

/// A renderer, and a target with a pixel for each of 1,024 textures.
struct Board {
    gpu: Gpu,
    renderer: Renderer,
    target: RenderTarget,
}

impl Board {
    fn new(gpu: Gpu) -> Self {
        Self {
            renderer: Renderer::new(&gpu),
            target: RenderTarget::new(&gpu, 32, 32).unwrap(),
            gpu,
        }
    }

    fn textures(&self, numbers: std::ops::Range<u32>, side: u32) -> Vec<(Color, Texture)> {
        let texture = |color| {
            let image = Image::new(side, side, color).unwrap();
            (color, Texture::from_image(&self.gpu, &image, TextureOptions::new()).unwrap())
        };
        numbers.map(|number| texture(coordinate(number, 9))).collect()
    }

    fn batch(textures: &[(Color, Texture)]) -> SpriteBatch {
        let mut batch = SpriteBatch::new();
        let mut sprites = batch.begin(BatchOptions::new());
        for (i, (_, texture)) in (0..1024).zip(textures.iter().cycle()) {
            sprites.draw(texture, Rect::new(i % 32, i / 32, 1, 1));
        }
        batch
    }

    #[track_caller]
    fn assert_shows(&self, textures: &[(Color, Texture)]) {
        let colors = textures.iter().map(|(color, _)| color).cycle().take(1024);
        assert!(self.target.read().wait().unwrap().pixels().iter().eq(colors));
    }

    /// Returns the number of draw calls.
    #[track_caller]
    fn draw(&mut self, textures: &[(Color, Texture)]) -> usize {
        let stats = self.renderer.draw([&Self::batch(textures)], &self.target, Some(Color::BLACK));
        self.assert_shows(textures);
        stats.unwrap().draw_calls()
    }
}

/// A device whose pool is at most 512 pixels a side.
fn small_gpu() -> Gpu {
    gpu_with(None, wgpu::Limits { max_texture_dimension_2d: 512, ..Default::default() })
}

#[test]
fn a_thousand_textures_are_one_draw_call_from_the_first_frame() {
    let webgl2 = wgpu::Limits::downlevel_webgl2_defaults();
    let backends = cfg!(target_os = "linux").then_some(wgpu::Backends::GL);
    for gpu in [gpu(), gpu_with(backends, webgl2)] {
        let mut board = Board::new(gpu);
        let mut textures = board.textures(0..1000, 16);
        assert_eq!(board.draw(&textures), 1);
        textures.reverse();
        let stats = board.renderer.draw([&Board::batch(&textures)], &board.target, None).unwrap();
        assert_eq!((stats.draw_calls(), stats.bind_groups_created()), (1, 0));
        board.assert_shows(&textures);
        let usage = board.renderer.usage();
        assert_eq!((usage.pooled_textures(), usage.pool_bytes()), (1000, 2 * MIB));
    }
}

#[test]
fn a_texture_that_is_drawn_alone_is_not_copied() {
    let mut board = Board::new(gpu());
    assert_eq!(board.draw(&board.textures(0..1, 64)), 1);
    assert_eq!(board.renderer.usage().pool_bytes(), 0);
}

#[test]
fn a_write_reaches_the_copy_in_every_pool() {
    let (mut board, mut other) = (Board::new(gpu()), Board::new(gpu()));
    let mut textures = board.textures(0..3, 4);
    assert_eq!([board.draw(&textures), other.draw(&textures)], [1, 1]);
    textures[1].0 = Color::GOLD;
    textures[1].1.write(1, 1, &Image::new(2, 2, Color::GOLD).unwrap()).unwrap();
    assert_eq!([board.draw(&textures), other.draw(&textures)], [1, 1]);
}

#[test]
fn a_region_that_joins_a_pooled_atlas_is_seen() {
    let (mut atlas, white) =
        (Atlas::with_options(&gpu(), AtlasOptions::new().page_size(64)), blank(1, 1));
    for seed in 0..3 {
        let image = pattern(5, 4, seed);
        let region = atlas.add_region(&upload(&image).into()).unwrap();
        let (drawn, stats) = render_with_stats(5, 4, Color::BLACK, |batch| {
            let mut sprites = batch.begin(POINT);
            sprites.draw(&white, Vec2::ZERO);
            sprites.draw(&region, Vec2::ZERO);
        });
        assert_eq!((drawn, stats.draw_calls()), (image, 1));
    }
}

#[test]
fn a_host_that_writes_through_the_view_is_seen() {
    let mut board = Board::new(gpu());
    let mut textures = board.textures(0..3, 1);
    assert_eq!(board.draw(&textures), 1);
    let (color, texture) = &mut textures[0];
    let raw = texture.view().texture();
    *color = Color::GOLD;
    gpu().queue().write_texture(
        raw.as_image_copy(),
        &color.to_array(),
        Default::default(),
        raw.size(),
    );
    assert!(board.draw(&textures) > 1);
}

#[test]
fn dropped_textures_are_forgotten_and_their_memory_is_given_back() {
    let mut board = Board::new(gpu());
    let kept = board.textures(0..2, 8);
    for round in 0..20 {
        let passing = board.textures(round..round + 30, 128);
        assert_eq!(board.draw(&[&kept[..], &passing].concat()), 1);
        assert!(board.renderer.usage().pool_bytes() <= 4 * MIB, "{:?}", board.renderer);
    }
    assert_eq!(board.draw(&kept), 1);
    let usage = board.renderer.usage();
    assert_eq!((usage.pooled_textures(), usage.pool_bytes()), (2, MIB / 4));
    drop(kept);
    board.renderer.draw([], &board.target, None).unwrap();
    assert_eq!(board.renderer.usage().pool_bytes(), 0);
}

#[test]
fn a_full_pool_stays_as_it_is_until_its_textures_are_no_longer_drawn() {
    let mut board = Board::new(small_gpu());
    let (first, second) = (board.textures(0..20, 128), board.textures(20..30, 128));
    let calls = board.draw(&first);
    assert!(calls > 1 && board.renderer.usage().pooled_textures() == 16);
    for _ in 0..70 {
        let stats = board.renderer.draw([&Board::batch(&first)], &board.target, None).unwrap();
        assert_eq!((stats.draw_calls(), stats.bind_groups_created()), (calls, 0));
    }
    let frames = (0..100).take_while(|_| board.draw(&second) > 1).count();
    assert_eq!((frames, board.renderer.usage().pool_bytes()), (59, MIB));
}

#[test]
fn prepared_draws_stay_right_and_see_writes_after_the_pool_has_moved_on() {
    let mut board = Board::new(gpu());
    let (mut early, mut prepared) = (board.textures(0..4, 4), Prepared::new());
    let encoder = || gpu().device().create_command_encoder(&Default::default());
    let info = board.target.info();
    // The pool's copies must not depend on an encoder that is never submitted.
    board.renderer.prepare(&mut encoder(), [&Board::batch(&early)], &info, &mut prepared).unwrap();
    let mut commands = encoder();
    board.renderer.prepare(&mut commands, [&Board::batch(&early)], &info, &mut prepared).unwrap();

    assert_eq!(board.draw(&board.textures(4..40, 100)), 1);
    early[2].0 = Color::GOLD;
    early[2].1.write(0, 0, &Image::new(4, 4, Color::GOLD).unwrap()).unwrap();
    prepared.render(&mut board.target.begin_pass(&mut commands, None));
    gpu().queue().submit([commands.finish()]);
    board.assert_shows(&early);
}

#[test]
fn what_cannot_be_pooled_ends_the_run() {
    let (red, blue) = (solid(Color::RED), solid(Color::BLUE));
    let mipmapped =
        Texture::from_image(&gpu(), &pattern(4, 4, 0), TextureOptions::new().mipmaps(true));
    let target = RenderTarget::new(&gpu(), 1, 1).unwrap();
    let breaks = |options: BatchOptions, middle: &Texture| {
        let stats = try_draw(|batch| {
            let mut sprites = batch.begin(options);
            [&red, &blue, middle, &red].iter().for_each(|each| sprites.draw(each, Vec2::ZERO));
        });
        stats.unwrap().ended_by(BreakReason::Texture)
    };
    assert_eq!(breaks(POINT, &blank(2048, 1)), 0);
    for middle in [&mipmapped.unwrap(), &target, &blank(2049, 1)] {
        assert_eq!(breaks(POINT, middle), 2, "{middle:?}");
    }
    assert_eq!(breaks(POINT.sampler(Sampler::POINT_WRAP), &blue), 2);
}

#[test]
fn a_batch_keeps_nothing_for_the_textures_that_it_does_not_draw() {
    let textures: Vec<_> = (0..3000).map(|_| solid(Color::RED)).collect();
    let [first, last] = [&textures[0], &textures[2999]].map(|texture| {
        let mut batch = SpriteBatch::new();
        allocator::measure(|| batch.begin(POINT).draw(texture, Vec2::ZERO)).kept
    });
    assert!(first == last && last < 1000, "{first} and {last} bytes");
}
