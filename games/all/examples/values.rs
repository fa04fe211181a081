//! Keeps values in a struct of its own, fills it from several threads, and saves it.

use std::collections::BTreeMap;
use std::error::Error;
use std::thread;

use cgt_core::{OwnedValue, Session};
use cgt_games::domineering::Domineering;

/// The values of the Domineering boards of two rows, by their number of columns.
#[derive(Debug, PartialEq)]
struct Strips(BTreeMap<u32, OwnedValue>);

fn strip(session: &Session, columns: u32) -> cgt_core::Result<(u32, OwnedValue)> {
    let board: Domineering = format!("2x{columns}").parse()?;
    Ok((columns, session.value(&board)?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let session = Session::new();
    let threads: Vec<_> = (1..=6)
        .map(|columns| {
            // A clone shares all that the session knows.
            let session = session.clone();
            thread::spawn(move || strip(&session, columns))
        })
        .collect();
    let mut strips = Strips(BTreeMap::new());
    for thread in threads {
        strips.0.extend([thread.join().expect("no thread panics")?]);
    }

    for (columns, value) in &strips.0 {
        let temperature = value.with(|value| value.temperature())?;
        println!("2x{columns} is {value}, of temperature {temperature}");
    }
    assert_eq!(&strips.0[&2] + &strips.0[&2], session.parse("0")?);

    let saved = serde_json::to_string(&strips.0)?;
    assert_eq!(Strips(serde_json::from_str(&saved)?), strips);
    Ok(())
}
