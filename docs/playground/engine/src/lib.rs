//! The engine of the web page. It runs in a worker, reads a question in JSON, and posts what it
//! finds as it goes. `src/engine/protocol.ts` has the same types for the page.
//!
//! A question holds all that its answer depends on, so the page may replace the worker at any time.

mod calculate;
mod catalogue;
mod explain;
mod fault;
mod figure;
mod message;
mod part;
mod play;
mod solve;
mod warm_up;
mod watch;
mod written;

use cgt_core::{Error, Session};
use cgt_games as _;
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use self::fault::{Fault, Reply};
use self::message::Message;
use self::watch::Watch;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Catalogue,
    Editor(part::Part),
    Edit(part::Edit),
    Solve(solve::Question),
    Figure(figure::Question),
    Play(play::Question),
    Advice(play::Question),
    Calculate(calculate::Question),
    Explain(explain::Question),
    WarmUp(warm_up::Question),
}

/// A session, which remembers what earlier questions have found.
#[wasm_bindgen]
pub struct Engine(Session);

#[wasm_bindgen]
impl Engine {
    /// Makes the one engine of a worker.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "JavaScript calls it")]
    pub fn new() -> Self {
        register_games();
        std::panic::set_hook(Box::new(|panic| {
            let error = Error::rules(format!("the engine has a bug: {panic}"));
            Message::Failed(&error.into()).post();
        }));
        Self(Session::new().threads(1))
    }

    /// Answers a question within this much memory.
    pub fn ask(&self, question: &str, mebibytes: u32) {
        let watch = Watch::new(&self.0, mebibytes);
        if let Err(fault) = answer(question, &watch) {
            Message::Failed(&watch.explained(fault)).post();
        }
    }
}

fn answer(question: &str, watch: &Watch) -> Reply {
    let unreadable = |error: serde_json::Error| Fault::from(Error::input(error.to_string()));
    let session = &watch.session(None);
    match serde_json::from_str(question).map_err(unreadable)? {
        Question::Catalogue => catalogue::answer(),
        Question::Editor(part) => part.editor(session),
        Question::Edit(edit) => edit.answer(session),
        Question::Solve(question) => question.answer(watch),
        Question::Figure(question) => question.answer(session),
        Question::Play(question) => question.state(session),
        Question::Advice(question) => question.advice(session),
        Question::Calculate(question) => question.answer(session),
        Question::Explain(question) => question.answer(session),
        Question::WarmUp(question) => question.answer(),
    }
}

/// Games register themselves in constructors, which nothing else runs in WebAssembly.
#[allow(unsafe_code)]
fn register_games() {
    #[cfg(target_family = "wasm")]
    {
        unsafe extern "C" {
            fn __wasm_call_ctors();
        }
        // SAFETY: the linker makes this function, and the only constructors are those of `inventory`,
        // which may be run more than once.
        unsafe { __wasm_call_ctors() }
    }
}
