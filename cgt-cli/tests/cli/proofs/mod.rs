//! Proofs: those that are written verify, forged ones do not, and the engine wins by them.

mod command;
mod forged;
mod play;
mod written;

use std::io::{Read, Write};

use cgt_core::Limits;
use cgt_core::proof::{Proof, ProofWriter, Verification};
use cgt_core::registry::Sum;
use cgt_core::winner::Search;
use cgt_core::{Player, Solver};
use serde_json::{Value as Json, json};

const THEOREM: u64 = 0;
const KNOWN: u64 = 1;
const BRANCH: u64 = 2;
const MOVE: u64 = 3;
const EVALUATE: u64 = 4;
const ADD: u64 = 5;
const CANCEL: u64 = 6;
const BOUND: u64 = 7;

/// The kind of a step, and all its numbers.
#[derive(Clone, Debug, PartialEq)]
struct Step(u64, Vec<u64>);

/// A proof taken apart as `docs/proof-format.md` says, with no code of the product's.
#[derive(Clone)]
struct Parsed {
    header: Json,
    steps: Vec<Step>,
}

impl Parsed {
    /// The proof that `search` writes.
    fn of(sum: &Sum, first: Option<Player>, search: &Search<'_, '_>, solver: &Solver<'_>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        let written = ProofWriter::new(&path, sum, solver).and_then(|it| it.write(first, search));
        let size = written.unwrap_or_else(|error| panic!("{sum}: {error}"));
        let bytes = std::fs::read(path).unwrap();
        assert_eq!(bytes.len() as u64, size);
        Self::read(&bytes)
    }

    fn claiming(sum: &Sum, first: Player, wins: bool, steps: Vec<Step>) -> Self {
        let header = json!({
            "format": "cgt-proof", "version": 1, "position": sum,
            "claims": [{"first": first, "wins": wins}], "splitting": true, "symmetry": true,
        });
        Self { header, steps }
    }

    fn read(file: &[u8]) -> Self {
        let (line, body) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(body)
            .read_to_end(&mut bytes)
            .unwrap();
        let numbers = bytes.split_inclusive(|&byte| byte < 0x80);
        let digit = |number, byte: &u8| number << 7 | u64::from(byte & 0x7f);
        let mut numbers = numbers.map(|digits| digits.iter().rev().fold(0, digit));
        let mut steps = Vec::new();
        while let Some(code) = numbers.next() {
            let mut step = Step(code % 8, vec![code / 8]);
            if step.0 >= ADD {
                step.1.extend(numbers.next());
            }
            if step.0 == BOUND {
                step.1.extend(numbers.by_ref().take(step.1[1] as usize));
            }
            steps.push(step);
        }
        let header = serde_json::from_slice(line).unwrap();
        Self { header, steps }
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Step(kind, numbers) in &self.steps {
            for mut number in [8 * numbers[0] + kind]
                .into_iter()
                .chain(numbers[1..].iter().copied())
            {
                while number >= 0x80 {
                    bytes.push(number as u8 | 0x80);
                    number >>= 7;
                }
                bytes.push(number as u8);
            }
        }
        let line = format!("{}\n", self.header).into_bytes();
        let mut file = flate2::write::GzEncoder::new(line, flate2::Compression::none());
        file.write_all(&bytes).unwrap();
        file.finish().unwrap()
    }

    fn open(&self) -> Proof {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&self.bytes()).unwrap();
        Proof::open(file.path(), Limits::new()).unwrap()
    }

    fn verify(&self) -> Verification {
        self.open().verify(Limits::new()).unwrap()
    }

    /// The index of the step after the line that starts at this one.
    fn end_of_line(&self, mut index: usize) -> usize {
        let mut lines = 1;
        while lines > 0 {
            match &self.steps[index] {
                Step(THEOREM | KNOWN, _) => lines -= 1,
                Step(BRANCH, numbers) => lines = lines + numbers[0] - 1,
                _ => {}
            }
            index += 1;
        }
        index
    }
}
