//! What each texture of a segment is drawn from: the pool, or itself.

use super::pooling::can_read_pool;
use super::state::{BeginState, texels_of};
use super::table::Table;
use super::view::View;
use crate::gpu::{Pool, Texture};
use crate::quad::{Binding, Instance, RunKey, Shader};

#[derive(Default)]
pub(super) struct Bindings {
    /// With the least shader that can read each.
    by_number: Vec<(Binding, Shader)>,
}

impl Bindings {
    /// Starts again with a segment's textures. Returns the table's number for the first.
    pub(super) fn choose<'a>(
        &mut self,
        textures: impl Iterator<Item = Option<&'a Texture>>,
        state: &BeginState,
        pool: Option<&Pool>,
        table: &mut Table,
    ) -> u32 {
        let (pool, first_row) = (pool.filter(|_| can_read_pool(state.sampler)), table.next());
        self.by_number.clear();
        self.by_number.extend(textures.zip(0..).map(|(texture, number)| {
            let corner = pool.zip(texture).and_then(|(pool, texture)| pool.find(texture));
            table.push(texture, corner.unwrap_or_default());
            match texture {
                None => (Binding::Nothing, Shader::Plain),
                Some(_) if corner.is_some() => (Binding::Pool, Shader::Plain),
                Some(own) => {
                    (Binding::Texture(number), texels_of(own, state.sampler).least_shader())
                }
            }
        }));
        first_row
    }

    /// A quad's key, given the part of it that does not depend on the quad.
    #[inline]
    pub(super) fn key(&self, instance: &Instance, view: &View, rest: RunKey) -> RunKey {
        let (binding, shader) =
            instance.texture().map_or((Binding::Nothing, Shader::Plain), |n| self.by_number[n]);
        RunKey { binding, shader: view.shader_for(instance).max(shader).max(rest.shader), ..rest }
    }

    /// The key of every plain quad, if all the textures are drawn from one place.
    pub(super) fn only_key(&self, rest: RunKey) -> Option<RunKey> {
        let mut used = self.by_number.iter().filter(|(binding, _)| *binding != Binding::Nothing);
        let first @ (binding, shader) =
            used.next().copied().unwrap_or((Binding::Nothing, Shader::Plain));
        used.all(|other| *other == first).then_some(RunKey {
            binding,
            shader: shader.max(rest.shader),
            ..rest
        })
    }
}
