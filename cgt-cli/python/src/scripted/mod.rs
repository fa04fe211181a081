//! Games whose rules are written in Python.
//!
//! Each state that the rules give is numbered once, in [`States`], and the core works on those
//! numbers. So Python hashes and compares an option once, and never under a lock of the core's.

mod failure;
mod game;
mod numbering;
mod parts;
mod states;

use std::sync::{Arc, Weak};

use cgt_core::Result;
use cgt_core::game::{Family, Measure};
use cgt_core::registry::{Definition, GameInfo};
use parking_lot::Mutex;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub(crate) use self::failure::error_of;
pub(crate) use self::game::Scripted;
use self::parts::Parts;
use self::states::States;
use crate::call::{Call, Work, forget_ruleset, watch};

/// One definition of a game. Like its entry in the registry, it is never freed.
pub(crate) struct Rules {
    name: String,
    impartial: bool,
    loopy: bool,
    /// A `_script.Script`, which calls the user's code.
    script: Py<PyAny>,
    /// Positions and solvers keep the states alive, so they go when the memory is needed.
    states: Mutex<Weak<States>>,
}

impl Rules {
    /// The position that has this state, under the rules as they are now.
    pub(crate) fn position(&'static self, state: &Py<PyAny>) -> Result<Scripted> {
        failure::fatal(self, |py| self.start(state.bind(py)))
    }

    fn start(&'static self, state: &Bound<'_, PyAny>) -> PyResult<Scripted> {
        let states = self.states(state)?;
        let parts = states.parts_of(state)?;
        Ok(Scripted::new(states, parts))
    }

    fn states(&'static self, state: &Bound<'_, PyAny>) -> PyResult<Arc<States>> {
        let (py, is_first) = (state.py(), watch::note_use(&self.script));
        let script = self.script.bind(py);
        let has_changed = script
            .call_method1(intern!(py, "has_changed"), (state, is_first))?
            .is_truthy()?;
        let known = self.states.lock().upgrade();
        if let Some(states) = known.filter(|_| !has_changed) {
            return Ok(states);
        }
        // Should the next step fail, the old states must not pass for new ones.
        self.forget();
        let states = Arc::new(States::new(self, script)?);
        *self.states.lock() = Arc::downgrade(&states);
        Ok(states)
    }

    /// Lets go of the states that have been met, and of their values.
    pub(crate) fn forget(&self) {
        let states = std::mem::take(&mut *self.states.lock());
        if let Some(states) = states.upgrade() {
            forget_ruleset(states.id);
        }
    }

    fn parse(&'static self, text: &str) -> Result<Scripted> {
        failure::bad_input(|py| self.start(&self.script.bind(py).call_method1("read", (text,))?))
    }

    fn family(&'static self, size: &str) -> Result<Family<Scripted>> {
        let (members, count) = failure::bad_input(|py| {
            let members = self.script.bind(py).call_method1("family", (size,))?;
            let count = members.len()?;
            Ok((members.unbind(), count))
        })?;
        let member = move |filling: &[u64]| {
            Python::attach(|py| {
                let member = members.bind(py).get_item(filling[0]);
                member
                    .and_then(|state| self.start(&state))
                    .unwrap_or_else(|raised| {
                        watch::raise(raised);
                        self.without_rules(py, Parts::FAILED)
                    })
            })
        };
        Ok(Family::new(vec![count as u64], member).weighted_by(|filling| filling[0]))
    }

    fn without_rules(&'static self, py: Python<'_>, parts: Parts) -> Scripted {
        Scripted::new(Arc::new(States::without_rules(self, py)), parts)
    }
}

/// Registers a game. `measures` gives each name its summary, whether it is a test, and its function.
pub(crate) fn define(
    script: Bound<'_, PyAny>,
    [name, summary, syntax]: [String; 3],
    examples: Vec<String>,
    [impartial, loopy]: [bool; 2],
    measures: &Bound<'_, PyDict>,
    defers: bool,
) -> PyResult<(&'static GameInfo, &'static Rules)> {
    let py = script.py();
    let rules: &'static Rules = Box::leak(Box::new(Rules {
        name: name.clone(),
        impartial,
        loopy,
        script: script.unbind(),
        states: Mutex::default(),
    }));
    let mut definition = Definition::new(name, |text| rules.parse(text))
        .summary(summary)
        .syntax(syntax)
        .deferring(defers)
        .sample(rules.without_rules(py, Parts::NONE))
        .family(|size| rules.family(size));
    definition = examples.into_iter().fold(definition, Definition::example);
    for (name, measure) in measures {
        let (summary, is_test, function): (String, bool, Py<PyAny>) = measure.extract()?;
        let count = move |position: &Scripted| {
            failure::or_else(
                |py| function.call1(py, (position.state(py)?,))?.extract(py),
                || 0,
            )
        };
        definition = definition.measure(match is_test {
            true => Measure::test(name.extract::<String>()?, summary, move |at| count(at) != 0),
            false => Measure::count(name.extract::<String>()?, summary, count),
        });
    }
    let info = Call::default().run(py, Work::Scripted, None, || definition.register())?;
    Ok((info, rules))
}
