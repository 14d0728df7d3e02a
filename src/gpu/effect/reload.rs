//! Giving an effect the source that its file now has.

use super::{Declaration, Effect, Program};
use crate::base::{Error, ErrorKind, Result};
use std::sync::{Arc, Weak};

impl Effect {
    /// What it shares with the effects that are made from it.
    pub(crate) fn family(&self) -> Weak<Program> {
        Arc::downgrade(&self.0.program)
    }
}

impl Program {
    /// Makes every effect of this program run that of `new`. The game's code goes on giving them the
    /// same uniforms, textures and samplers, so `new` must take those.
    pub(crate) fn replace(self: &Arc<Self>, new: &Effect) -> Result<()> {
        let new = &new.0.program;
        let same = |a: &[Declaration], b: &[Declaration]| {
            a.iter().map(|each| &each.name).eq(b.iter().map(|each| &each.name))
        };
        let takes_uniforms = match (&self.uniforms, &new.uniforms) {
            (Some(old), Some(new)) => {
                new.end <= old.end
                    && old.size <= new.size.next_multiple_of(16)
                    && (old.has_floats, old.has_integers) == (new.has_floats, new.has_integers)
            }
            (old, new) => old.is_none() && new.is_none(),
        };
        let changed = match () {
            _ if !takes_uniforms => "uniforms",
            _ if !same(&self.textures, &new.textures) => "textures",
            _ if !same(&self.samplers, &new.samplers) => "samplers",
            _ => {
                self.latest().next.get_or_init(|| new.clone());
                return Ok(());
            }
        };
        let message = format!(
            "it declares other {changed} than the running program gives it: change them back, or \
             start the program again"
        );
        Err(Error::new(ErrorKind::Shader, message))
    }
}
