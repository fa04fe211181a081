//! Proofs of who wins, which others can check.
//!
//! A proof is the winner's strategy: a reply to every move of the loser, down to sums that a theorem
//! decides. Its checker shares no code with the search that found it. Since G = H exactly when the
//! second player wins G - H, a proof can be of a value too.
//!
//! ```
//! use cgt_core::proof::{Proof, ProofWriter};
//! use cgt_core::winner::Search;
//! use cgt_core::{Limits, Outcome, Session};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("double-up.proof");
//! let session = Session::new();
//! let sum = session.read_sum(["value", "^", "^", "*", "{v|0}"])?;
//! session.call(|solver| ProofWriter::new(&path, &sum, solver)?.write(None, &Search::new(solver)))?;
//!
//! let verification = Proof::open(&path, Limits::new())?.verify(Limits::new())?;
//! assert!(verification.is_valid());
//! assert_eq!(verification.outcome(), Some(Outcome::Previous));
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod file;
mod followers;
mod index;
mod strategy;
mod verification;
mod writer;

use std::fmt;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use crate::limits::Clock;
use crate::machine::file::cannot;
use crate::registry::Sum;
use crate::{Limits, Player, Result};
use file::File;
pub(crate) use strategy::Strategy;
pub use verification::Verification;
pub use writer::ProofWriter;

/// A proof that has been read, and not yet checked. Cloning it is cheap.
#[derive(Clone)]
pub struct Proof(Arc<File>);

impl Proof {
    /// Reads a file.
    ///
    /// # Errors
    ///
    /// An input error if it is not a whole proof, or is about a game that is not registered.
    pub fn open(path: impl AsRef<Path>, limits: Limits) -> Result<Self> {
        let path = path.as_ref();
        let input = std::fs::File::open(path).map_err(|error| cannot("read", path, &error))?;
        let file = File::read(BufReader::new(input), Clock::new(limits));
        Ok(Self(Arc::new(
            file.map_err(|error| error.with_context(path.display()))?,
        )))
    }

    /// The sum that it is about.
    pub fn position(&self) -> &Sum {
        &self.0.position
    }

    /// Who it claims to win if `first` moves first, if it says.
    pub fn claimed_winner(&self, first: Player) -> Option<Player> {
        let claim = self
            .0
            .header
            .claims
            .iter()
            .find(|claim| claim.first == first);
        claim.map(|claim| claim.winner())
    }

    /// Checks every step. A wrong proof is no error: the report says which step fails.
    pub fn verify(&self, limits: Limits) -> Result<Verification> {
        Verification::of(&self.0, limits)
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Proof").field(self.position()).finish()
    }
}
