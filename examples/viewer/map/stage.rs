//! The window: panning, zooming, switching layers and levels, and reloading.

use crate::source::Source;
use crate::view::{BAR, EDGE, PANEL, SLICE, caption};
use spritebatch::*;
use std::collections::HashMap;

pub const KEYS: &str = "Drag/Arrows pan   Wheel/-/= zoom   F fit   1-9/Click layer   \
    S shapes   P parallax   ,/. level   Esc quit";

const DIGITS: [Key; 9] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};
/// The size of a row in the list of layers.
const ROW: Vec2 = vec2(220.0, 16.0);
/// Zooming out stops when about this many cells fill the window.
const MOST_CELLS: f32 = 250_000.0;

pub struct Stage {
    file: (Assets, String),
    levels: Vec<Map>,
    level: usize,
    /// What has been shown or hidden by hand, by the layers' paths. It outlasts a reload.
    switched: HashMap<String, bool>,
    pub camera: Camera,
    shows_shapes: bool,
    has_parallax: bool,
    /// Where the mouse was in the last update.
    mouse: Vec2,
    font: Font,
    draws_left: Option<u64>,
}

impl Stage {
    pub fn new(
        context: &Context,
        source: Source,
        level: Option<&str>,
        draws: Option<u64>,
    ) -> GameResult<Self> {
        let (assets, name) = source.open(context.gpu())?;
        let levels = assets.levels(&name)?;
        let wanted = level.map(|level| assets.level(&name, level)).transpose()?;
        let mut stage = Self {
            level: wanted.and_then(|wanted| position(&levels, &wanted)).unwrap_or(0),
            file: (assets, name),
            levels,
            switched: HashMap::new(),
            camera: Camera::new(context.screen_size()),
            shows_shapes: false,
            has_parallax: true,
            mouse: Vec2::ZERO,
            font: Font::builtin(context.gpu())?,
            draws_left: draws,
        };
        stage.fit();
        Ok(stage)
    }

    pub fn map(&self) -> &Map {
        &self.levels[self.level]
    }

    fn fit(&mut self) {
        let (bounds, screen) = (self.map().bounds(), self.camera.screen_size());
        let zoom = ((screen - 2.0 * BAR) / bounds.size()).min_element();
        self.camera.set_position(bounds.center());
        self.zoom_to(screen / 2.0, if zoom >= 1.0 { zoom.floor() } else { zoom });
    }

    fn zoom_to(&mut self, point: Vec2, zoom: f32) {
        let cells = (self.camera.screen_size() / self.map().cell_size()).element_product();
        self.camera.zoom_about(point, zoom.min(64.0).max((cells / MOST_CELLS).sqrt()));
    }

    /// Every layer with its path, from the top down as the editors list them.
    fn rows(&self) -> Vec<(String, &MapLayer)> {
        fn add<'a>(layers: &'a [MapLayer], group: &str, rows: &mut Vec<(String, &'a MapLayer)>) {
            for (place, layer) in layers.iter().enumerate().rev() {
                let path = path(group, layers, place);
                rows.push((path.clone(), layer));
                add(layer.layers(), &path, rows);
            }
        }
        let mut rows = Vec::new();
        add(self.map().layers(), "", &mut rows);
        rows
    }

    fn follow_input(&mut self, input: &Input, seconds: f32) {
        let mouse = input.mouse_position();
        let pointed =
            (mouse.x < ROW.x && mouse.y >= BAR).then(|| ((mouse.y - BAR) / ROW.y) as usize);
        let clicked = pointed.filter(|_| input.pressed(MouseButton::Left));
        let row = DIGITS.iter().position(|&key| input.pressed(key)).or(clicked);
        if let Some((path, layer)) = row.and_then(|row| self.rows().into_iter().nth(row)) {
            let is_shown = !self.switched.get(&path).copied().unwrap_or(layer.is_visible());
            self.switched.insert(path, is_shown);
        }
        let mut travel = vec2(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down))
            * 600.0
            * seconds;
        let before = std::mem::replace(&mut self.mouse, mouse);
        if input.held(MouseButton::Left) && !input.pressed(MouseButton::Left) {
            travel += before - mouse;
        }
        self.camera.set_position(self.camera.position() + travel / self.camera.zoom());
        let tapped = |less, more| i8::from(input.repeated(more)) - i8::from(input.repeated(less));
        let middle = self.camera.screen_size() / 2.0;
        for (point, notches) in
            [(mouse, input.wheel().y), (middle, tapped(Key::Minus, Key::Equal).into())]
        {
            self.zoom_to(point, self.camera.zoom() * (notches / 4.0).exp2());
        }
        let step = tapped(Key::Comma, Key::Period);
        self.level = (self.level as isize + isize::from(step))
            .rem_euclid(self.levels.len() as isize) as usize;
        if step != 0 || input.pressed(Key::F) {
            self.fit();
        }
        self.shows_shapes ^= input.pressed(Key::S);
        self.has_parallax ^= input.pressed(Key::P);
    }

    fn draw_shapes(&self, sprites: &mut Sprites<'_>) {
        let rows = self.rows();
        let shown =
            rows.iter().filter(|(_, layer)| layer.is_visible() && layer.kind() != LayerKind::Group);
        for collider in shown.flat_map(|(_, layer)| layer.colliders(&self.camera)) {
            let points: Vec<_> =
                collider.points().map(|point| self.camera.world_to_screen(point)).collect();
            let is_open = matches!(collider.shape.shape, ObjectShape::Polyline(_));
            let ends =
                points.iter().cycle().skip(1).take(points.len().saturating_sub(is_open.into()));
            points
                .iter()
                .zip(ends)
                .for_each(|(&from, &to)| sprites.draw(&Shape::line(from, to, 1.0), SLICE));
            if let Some(&first) = points.first().filter(|_| collider.tile.is_none()) {
                sprites.draw(&Shape::circle(first, 2.5), SLICE);
                let label = Sprite::at(first.round() - vec2(0.0, 12.0)).tint(SLICE);
                sprites.draw_text(&self.font, &collider.shape.name, label);
            }
        }
    }

    fn draw_rows(&self, sprites: &mut Sprites<'_>) {
        for (row, (path, layer)) in self.rows().into_iter().enumerate() {
            let area = Bounds::from_position_size(vec2(0.0, BAR + row as f32 * ROW.y), ROW);
            let key = if row < DIGITS.len() { (row + 1).to_string() } else { " ".into() };
            let text = format!("{key}{}{}", "  ".repeat(path.matches('\0').count()), layer.name());
            let color = if layer.is_visible() { Color::WHITE } else { EDGE };
            sprites.draw(&Shape::rect(area), PANEL * 0.8);
            sprites.draw_text(&self.font, &text, Sprite::at(area.min + vec2(8.0, 3.0)).tint(color));
        }
    }

    fn status(&self) -> String {
        let (map, point) = (self.map(), self.camera.screen_to_world(self.mouse));
        let (cell, zoom) = (map.cell_at(point), self.camera.zoom() * 100.0);
        let level = format!("{} ({} of {})", map.name(), self.level + 1, self.levels.len());
        format!(
            "{level}   {zoom:.0}%   cell {}, {}   pixel {:.0}, {:.0}",
            cell.x, cell.y, point.x, point.y
        )
    }
}

fn position(levels: &[Map], wanted: &Map) -> Option<usize> {
    let id = |map: &Map| map.level().map(|level| level.id.clone());
    levels.iter().position(|map| id(map) == id(wanted))
}

/// Tells a layer from all others, even those of the same name.
fn path(group: &str, layers: &[MapLayer], place: usize) -> String {
    let name = layers[place].name();
    format!(
        "{group}\0{name} {}",
        layers[..place].iter().filter(|other| other.name() == name).count()
    )
}

fn switch(layers: &mut [MapLayer], group: &str, switched: &HashMap<String, bool>) {
    for place in 0..layers.len() {
        let path = path(group, layers, place);
        if let Some(&is_shown) = switched.get(&path) {
            layers[place].set_visible(is_shown);
        }
        switch(layers[place].layers_mut(), &path, switched);
    }
}

impl Game for Stage {
    /// Levels may have come and gone.
    fn reloaded(&mut self, _: &mut Context, _: &Reloaded) -> GameResult {
        let levels = self.file.0.levels(&self.file.1)?;
        (self.level, self.levels) = (position(&levels, self.map()).unwrap_or(0), levels);
        Ok(())
    }

    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        if context.input().pressed(Key::Escape) || self.draws_left == Some(0) {
            context.exit();
        }
        self.camera.set_screen_size(context.screen_size());
        self.follow_input(&context.input(), time.elapsed().as_secs_f32());
        switch(self.levels[self.level].layers_mut(), "", &self.switched);
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        self.draws_left = self.draws_left.map(|left| left.saturating_sub(1));
        let (map, pixels) = (self.map(), BatchOptions::new().sampler(Sampler::POINT_CLAMP));
        frame.clear(Color::rgb(56, 58, 70));
        let mut world = frame.begin(pixels.transform(self.camera.transform()));
        world.draw(&Shape::rect(map.bounds()), map.background());
        world.draw(&map.view(&self.camera, time.total()).parallax(self.has_parallax), Vec2::ZERO);
        let mut screen = frame.begin(pixels);
        if self.shows_shapes {
            self.draw_shapes(&mut screen);
        }
        self.draw_rows(&mut screen);
        caption(frame, &self.font, &self.status(), KEYS);
        Ok(())
    }
}
