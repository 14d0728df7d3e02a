//! Getting an image to draw on, from a surface that may be empty, outdated or lost.

use crate::base::Result;
use glam::UVec2;

/// wgpu's `CurrentSurfaceTexture`, in a form that a test can make.
pub(super) enum Acquired<T> {
    Good(T),
    Suboptimal(T),
    /// Timed out, or occluded.
    Unavailable,
    Outdated,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) size: UVec2,
    pub(super) vsync: bool,
}

pub(super) trait Swapchain {
    type Image;

    /// The settings in force, or `None` if it must be configured before it is used.
    fn configured(&mut self) -> &mut Option<Settings>;
    /// The window's size at this moment, which events tell of only later.
    fn size(&self) -> UVec2;
    /// Makes a surface if there is none, and configures it.
    fn configure(&mut self, settings: Settings) -> Result<()>;
    fn acquire(&mut self) -> Acquired<Self::Image>;
    /// Drops the surface.
    fn release(&mut self);

    /// An image for this frame, or `None` if the frame must be skipped. It has another size than
    /// was asked for if the window has been resized since.
    fn next_image(&mut self, mut settings: Settings) -> Result<Option<Self::Image>> {
        if settings.size.min_element() == 0 {
            return Ok(None);
        }
        // One repair a frame, so that a surface which stays broken does not hold up updates.
        for _ in 0..2 {
            if self.configured().take() != Some(settings) {
                // On X11 and Windows, Vulkan allows no size but the window's own.
                settings.size = self.size();
                if settings.size.min_element() == 0 {
                    break;
                }
                if self.configure(settings).is_err() {
                    // A lost surface may first show itself here.
                    self.release();
                    self.configure(settings)?;
                }
            }
            let image = match self.acquire() {
                Acquired::Good(image) => Some(image),
                Acquired::Unavailable => None,
                Acquired::Suboptimal(image) => return Ok(Some(image)),
                Acquired::Outdated => continue,
                Acquired::Lost => {
                    self.release();
                    continue;
                }
            };
            *self.configured() = Some(settings);
            return Ok(image);
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::Acquired::*;
    use super::*;
    use crate::base::Error;
    use glam::uvec2;

    #[derive(Default)]
    struct Fake {
        configured: Option<Settings>,
        /// The window's size, once it has been resized without an event.
        resized: Option<UVec2>,
        told: UVec2,
        answers: Vec<Acquired<()>>,
        refusals: u32,
        calls: Vec<String>,
    }

    impl Swapchain for Fake {
        type Image = ();

        fn configured(&mut self) -> &mut Option<Settings> {
            &mut self.configured
        }

        fn size(&self) -> UVec2 {
            self.resized.unwrap_or(self.told)
        }

        fn configure(&mut self, Settings { size, .. }: Settings) -> Result<()> {
            self.calls.push(format!("{}x{}", size.x, size.y));
            let refused = self.refusals > 0;
            self.refusals -= u32::from(refused);
            if refused { Err(Error::invalid("refused")) } else { Ok(()) }
        }

        fn acquire(&mut self) -> Acquired<()> {
            self.answers.pop().unwrap_or(Good(()))
        }

        fn release(&mut self) {
            self.calls.push("release".into());
        }
    }

    impl Fake {
        /// Whether a frame of this size is drawn, and what was called for it.
        fn frame(&mut self, width: u32, height: u32, vsync: bool) -> (bool, String) {
            self.told = uvec2(width, height);
            let image = self.next_image(Settings { size: self.told, vsync }).unwrap();
            (image.is_some(), std::mem::take(&mut self.calls).join(" "))
        }
    }

    #[test]
    fn an_empty_size_is_never_configured_and_drawing_resumes() {
        let mut fake = Fake::default();
        assert_eq!(fake.frame(0, 0, true), (false, "".into()));
        assert_eq!(fake.frame(800, 0, true), (false, "".into()));
        assert_eq!(fake.frame(800, 600, true), (true, "800x600".into()));
        assert_eq!(fake.frame(800, 600, true), (true, "".into()));
        assert_eq!(fake.frame(800, 600, false), (true, "800x600".into()));
    }

    #[test]
    fn drawing_resumes_after_each_surface_error() {
        let cases = [
            (vec![Unavailable], (false, ""), ""),
            (vec![Suboptimal(())], (true, ""), "8x6"),
            (vec![Outdated], (true, "8x6"), ""),
            (vec![Outdated, Outdated], (false, "8x6"), "8x6"),
            (vec![Lost], (true, "release 8x6"), ""),
            (vec![Lost, Lost], (false, "release 8x6 release"), "8x6"),
        ];
        for (answers, (drawn, calls), next_calls) in cases {
            let mut fake = Fake::default();
            fake.frame(8, 6, true);
            fake.answers = answers;
            assert_eq!(fake.frame(8, 6, true), (drawn, calls.into()));
            assert_eq!(fake.frame(8, 6, true), (true, next_calls.into()));
        }
    }

    #[test]
    fn a_resize_whose_event_is_late_is_configured_at_its_new_size() {
        let mut fake = Fake::default();
        fake.frame(8, 6, true);
        (fake.resized, fake.answers) = (Some(uvec2(4, 3)), vec![Outdated]);
        assert_eq!(fake.frame(8, 6, true), (true, "4x3".into()));
        assert_eq!(fake.frame(4, 3, true), (true, "".into()));
        fake.resized = Some(uvec2(5, 3));
        assert_eq!(fake.frame(4, 3, false), (true, "5x3".into()));
        (fake.resized, fake.answers) = (Some(UVec2::ZERO), vec![Outdated]);
        assert_eq!(fake.frame(5, 3, false), (false, "".into()));
    }

    #[test]
    fn a_surface_that_cannot_be_configured_is_replaced_once() {
        let mut fake = Fake { refusals: 1, ..Fake::default() };
        assert_eq!(fake.frame(8, 6, true), (true, "8x6 release 8x6".into()));
        fake.refusals = 2;
        assert!(fake.next_image(Settings { size: uvec2(9, 6), vsync: true }).is_err());
    }
}
