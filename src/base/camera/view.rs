//! The camera: which part of the world the screen shows.

use super::shake::Shake;
use crate::base::Bounds;
use glam::{Affine2, BVec2, Vec2};
use std::time::Duration;

/// Looks at a point of the world, with a zoom and a rotation.
///
/// Give its [`transform`](Self::transform) to a batch and draw in world units. "Screen" means the
/// coordinates of a batch with no transform. A setter ignores a NaN or infinite value, so one bad
/// frame cannot lose the camera.
///
/// ```
/// # use spritebatch::{Camera, vec2};
/// let mut camera = Camera::new(vec2(320.0, 180.0));
/// camera.set_position(vec2(1000.0, 500.0));
/// camera.set_zoom(2.0);
/// assert_eq!(camera.world_to_screen(vec2(1010.0, 500.0)), vec2(180.0, 90.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// That of its viewport.
    corner: Vec2,
    screen_size: Vec2,
    position: Vec2,
    zoom: f32,
    rotation: f32,
    pixel_snap: bool,
    /// The position in whole screen pixels, which is what a snapping camera shows.
    snapped: Vec2,
    /// How many whole screen pixels it is behind what it follows.
    lag: Vec2,
    dead_zone: Vec2,
    shake: Shake,
    /// What the shake moves the picture by.
    offset: Vec2,
    before: Option<Before>,
}

/// How a camera was before its last update.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Before {
    position: Vec2,
    snapped: Vec2,
    offset: Vec2,
    zoom: f32,
    rotation: f32,
}

impl Camera {
    /// The smallest zoom.
    pub const MIN_ZOOM: f32 = 1e-6;
    /// The largest zoom.
    pub const MAX_ZOOM: f32 = 1e6;

    /// A camera for a screen of this size, placed so that world and screen coordinates agree.
    pub fn new(screen_size: Vec2) -> Self {
        let screen_size = usable_size(screen_size).unwrap_or_default();
        Self {
            corner: Vec2::ZERO,
            screen_size,
            position: screen_size / 2.0,
            zoom: 1.0,
            rotation: 0.0,
            pixel_snap: false,
            snapped: (screen_size / 2.0).round(),
            lag: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            shake: Shake::default(),
            offset: Vec2::ZERO,
            before: None,
        }
    }

    /// The size of the screen.
    pub fn screen_size(&self) -> Vec2 {
        self.screen_size
    }

    /// Follows a resize. The position stays in the middle.
    pub fn set_screen_size(&mut self, size: Vec2) {
        self.screen_size = usable_size(size).unwrap_or(self.screen_size);
    }

    /// The part of the screen that it fills: all of it, unless one was set.
    pub fn viewport(&self) -> Bounds {
        Bounds::from_position_size(self.corner, self.screen_size)
    }

    /// Gives it a part of the screen, as one of several players' cameras has. Draw its view on
    /// `frame.viewport(camera.viewport())`. Its screen size becomes that of the part.
    pub fn set_viewport(&mut self, viewport: impl Into<Bounds>) {
        let viewport = viewport.into();
        if let Some(size) = usable_size(viewport.size()) {
            (self.corner, self.screen_size) = (viewport.min, size);
        }
    }

    /// Starts an update: notes where it is, for [`interpolated`](Self::interpolated), and moves any
    /// [`shake`](Self::shake) on. After a jump, call it again with no time, and the jump is not seen.
    pub fn update(&mut self, elapsed: Duration) {
        let Self { position, snapped, offset, zoom, rotation, .. } = *self;
        self.before = Some(Before { position, snapped, offset, zoom, rotation });
        self.shake.advance(elapsed);
        self.offset = self.shake.offset();
    }

    /// The camera as it was this share of the way through its last [`update`](Self::update). Give
    /// it `GameTime::interpolation`.
    #[must_use]
    pub fn interpolated(&self, share: f32) -> Self {
        let Some(before) = self.before.filter(|_| share < 1.0) else { return *self };
        let (mut camera, share) = (*self, share.max(0.0));
        let turn = Vec2::from_angle(before.rotation).angle_to(Vec2::from_angle(self.rotation));
        camera.set_zoom(before.zoom + (self.zoom - before.zoom) * share);
        camera.set_rotation(self.rotation - turn * (1.0 - share));
        camera.set_position(before.position.lerp(self.position, share));
        camera.offset = before.offset.lerp(self.offset, share);
        if (before.zoom, before.rotation) == (self.zoom, self.rotation) {
            camera.snapped = before.snapped.lerp(self.snapped, share).round();
        }
        camera
    }

    /// Shakes the picture by up to this many screen pixels on each axis, less and less until the
    /// time is up. [`update`](Self::update) moves it on, and the position does not change.
    pub fn shake(&mut self, distance: f32, duration: Duration) {
        self.shake.start(distance, duration);
    }

    /// The camera for a layer that moves by these factors of the world's movement: 0 for a sky, a
    /// half for hills, and above 1 for a foreground. All layers line up where a new camera is.
    #[must_use]
    pub fn parallax(&self, factors: Vec2) -> Self {
        let (mut camera, home) = (*self, self.screen_size / 2.0);
        if factors.is_finite() {
            // A layer takes its steps when the world does.
            let shown = if self.pixel_snap { self.unturn(self.snapped) } else { self.position };
            camera.set_position(shown + (home - shown) * (1.0 - factors));
            camera.offset *= factors.clamp(Vec2::NEG_ONE, Vec2::ONE);
        }
        camera
    }

    /// The size of the box, in the middle of the screen, in which a target moves without being followed.
    pub fn dead_zone(&self) -> Vec2 {
        self.dead_zone
    }

    /// Sets the dead zone, in screen pixels. The default is none.
    pub fn set_dead_zone(&mut self, size: Vec2) {
        self.dead_zone = usable_size(size).unwrap_or(self.dead_zone);
    }

    /// The point of the world in the middle of the screen.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Puts this point of the world in the middle of the screen.
    pub fn set_position(&mut self, position: Vec2) {
        if position.is_finite() {
            self.change(|camera| camera.position = position);
        }
    }

    /// Screen pixels per world unit.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Zooms about the middle of the screen. The zoom is kept between
    /// [`MIN_ZOOM`](Self::MIN_ZOOM) and [`MAX_ZOOM`](Self::MAX_ZOOM).
    pub fn set_zoom(&mut self, zoom: f32) {
        if zoom.is_finite() {
            self.change(|camera| camera.zoom = zoom.clamp(Self::MIN_ZOOM, Self::MAX_ZOOM));
        }
    }

    /// Sets the zoom, and moves so that what is at `screen_point` (the mouse, say) stays there.
    pub fn zoom_about(&mut self, screen_point: Vec2, zoom: f32) {
        let arm = Vec2::from_angle(self.rotation).rotate(screen_point - self.viewport().center());
        let before = self.zoom;
        self.set_zoom(zoom);
        self.set_position(self.position + (arm / before - arm / self.zoom));
    }

    /// The rotation, in radians.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Turns the camera clockwise, so the world seems to turn the other way, and a sprite with the
    /// same rotation looks upright.
    pub fn set_rotation(&mut self, radians: f32) {
        if radians.is_finite() {
            self.change(|camera| camera.rotation = radians);
        }
    }

    /// Whether the picture moves in whole screen pixels.
    pub fn pixel_snap(&self) -> bool {
        self.pixel_snap
    }

    /// Moves the picture in whole screen pixels, so that pixel art neither blurs nor shimmers. The
    /// position keeps its fraction, so slow movement still adds up. Off by default.
    pub fn set_pixel_snap(&mut self, snap: bool) {
        self.pixel_snap = snap;
    }

    /// The nearest point that a [snapping](Self::set_pixel_snap) camera puts on a whole screen
    /// pixel. Draw moving sprites there. It rounds as the camera does, so a sprite that the camera
    /// is locked to stands still.
    pub fn snap(&self, world_point: Vec2) -> Vec2 {
        self.unturn(self.turn(world_point).round())
    }

    /// Eases towards `target`, covering half the remaining way in each `half_life`, whatever the
    /// frame rate. A half-life of zero jumps there. With a [dead zone](Self::set_dead_zone), it goes
    /// only as far as brings the target to that zone's edge.
    ///
    /// A [snapping](Self::set_pixel_snap) camera takes its steps when the target does, so a
    /// [snapped](Self::snap) target that moves steadily stands still on the screen.
    pub fn follow(&mut self, target: Vec2, half_life: Duration, elapsed: Duration) {
        let slack = self.dead_zone / 2.0;
        let slack = if self.pixel_snap { slack.round() } else { slack };
        let target = target - self.unturn(self.turn(target - self.position).min(slack).max(-slack));
        let left =
            if half_life.is_zero() { 0.0 } else { (-elapsed.div_duration_f32(half_life)).exp2() };
        let (before, shown) = (self.position, self.snapped);
        self.set_position(before.lerp(target, 1.0 - left));
        let (lag, travel) = (self.turn(target - self.position), self.turn(self.position - before));
        // A steady lag that is near a half must not be rounded now up and now down.
        let lag =
            Vec2::select((lag - self.lag).abs().cmplt(Vec2::splat(0.75)), self.lag, lag.round());
        let step = self.turn(target).round() - lag - shown;
        // A step against the camera's own way waits until the target has made up for it.
        let snapped = shown + Vec2::select((step * travel).cmpgt(Vec2::ZERO), step, Vec2::ZERO);
        // Towards a target too far off for floats to count pixels, it moves as it would alone.
        if snapped.abs_diff_eq(self.turn(self.position), 2.0) && lag.is_finite() {
            (self.snapped, self.lag) = (snapped, lag);
        }
    }

    /// Moves as little as it must to show nothing outside `level`. On an axis where the level is
    /// smaller than the view, the level is centred.
    pub fn keep_inside(&mut self, level: impl Into<Bounds>) {
        let level = level.into();
        let (middle, size) = (self.middle(), self.screen_size);
        let corners = [Vec2::ZERO, size * Vec2::X, size * Vec2::Y, size];
        let reach = Bounds::around(corners.map(|corner| self.unturn(corner - middle)));
        let (mut low, mut high) = (level.min - reach.min, level.max - reach.max);
        let centred = (low + high) / 2.0;
        // Snapping moves the picture by up to half a pixel, which must not be outwards.
        if self.pixel_snap && self.rotation == 0.0 {
            low = (low * self.zoom - 1e-3).ceil() / self.zoom;
            high = (high * self.zoom + 1e-3).floor() / self.zoom;
        } else if self.pixel_snap {
            (low, high) = (low + 1.0 / self.zoom, high - 1.0 / self.zoom);
        }
        self.set_position(Vec2::select(low.cmple(high), self.position.max(low).min(high), centred));
        let shown = self.unturn(self.snapped);
        // `follow` may show a pixel beyond the nearest, which must not be outside either.
        let mut is_outside = shown.cmplt(low) | shown.cmpgt(high);
        is_outside |= BVec2::splat(is_outside.any() && self.rotation != 0.0);
        self.snapped = Vec2::select(is_outside, self.turn(self.position).round(), self.snapped);
    }

    /// From the world to its viewport, for a batch's transform.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_cols(self.turn(Vec2::X), self.turn(Vec2::Y), self.translation())
    }

    /// Where a point of the world is on the screen, with any pixel snap.
    pub fn world_to_screen(&self, world_point: Vec2) -> Vec2 {
        self.turn(world_point) + self.translation() + self.corner
    }

    /// The point of the world at this place on the screen.
    pub fn screen_to_world(&self, screen_point: Vec2) -> Vec2 {
        self.unturn(screen_point - self.corner - self.translation())
    }

    /// Upright bounds around all of the world that the screen shows, for skipping what is outside.
    pub fn visible_bounds(&self) -> Bounds {
        let size = self.screen_size;
        let corners = [Vec2::ZERO, size * Vec2::X, size * Vec2::Y, size];
        Bounds::around(corners.map(|corner| self.unturn(corner - self.translation())))
    }

    /// Makes a change, and rounds the position anew on each axis of the screen where it has moved.
    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.turn(self.position);
        change(self);
        let after = self.turn(self.position);
        self.snapped = Vec2::select(after.cmpeq(before), self.snapped, after.round());
    }

    /// Where the position is on the screen.
    fn middle(&self) -> Vec2 {
        let middle = self.screen_size / 2.0;
        if self.pixel_snap { middle.floor() } else { middle }
    }

    fn translation(&self) -> Vec2 {
        // Rounded apart from the middle, so that `snap` of the position cancels it exactly.
        match self.pixel_snap {
            true => self.middle() - self.snapped + self.offset.round(),
            false => self.middle() - self.turn(self.position) + self.offset,
        }
    }

    fn turn(&self, world: Vec2) -> Vec2 {
        Vec2::from_angle(-self.rotation).rotate(world) * self.zoom
    }

    fn unturn(&self, screen: Vec2) -> Vec2 {
        Vec2::from_angle(self.rotation).rotate(screen) / self.zoom
    }
}

/// Its [`visible_bounds`](Camera::visible_bounds).
impl From<&Camera> for Bounds {
    fn from(camera: &Camera) -> Self {
        camera.visible_bounds()
    }
}

fn usable_size(size: Vec2) -> Option<Vec2> {
    size.is_finite().then(|| size.max(Vec2::ZERO))
}
