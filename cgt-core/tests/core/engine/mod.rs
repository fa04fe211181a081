//! The engine against the definitions.

mod algebra;
mod grid;
mod limits;
mod loopy;
mod misere;
mod naive;
mod numbers;
mod solver;

use rand::SeedableRng;

type Random = rand_pcg::Pcg64;

fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}
mod fingerprints;
