//! An input of any family, by its seed.

use testkit::Rng;

use super::choose::varied::sizes::Sizes;
use super::choose::varied::{Family, Guidance, VariedChooser};
use super::make::{Draft, Steps};
use super::mutate::ATTEMPTS;
use super::syntax::Shape;

impl Shape {
    /// Each `variant` gives another input for the same seed. Nothing, if none was found that fits.
    pub fn varied(
        &self,
        family: Family,
        seed: u64,
        variant: u64,
        guidance: &Guidance,
    ) -> Option<Draft> {
        let mut rng = Rng::from_seed(seed ^ ((family as u64) << 56) ^ (variant << 48));
        if family == Family::Seed {
            return self.small(seed, variant).ok();
        } else if family == Family::Changed {
            let parent = guidance.parents.get(seed as usize % guidance.parents.len().max(1))?;
            return self.changed(parent, &mut rng, guidance);
        }
        (0..ATTEMPTS).find_map(|_| {
            let sizes = Sizes::plan(self, family, seed, guidance, &mut rng);
            let mut chooser = VariedChooser::new(self, family, sizes, guidance, &mut rng);
            let mut steps = Steps { taken: 0, most: chooser.most_steps() };
            self.walk(&mut chooser, &mut rng, &mut steps).ok()
        })
    }
}
