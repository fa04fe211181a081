//! What the engine tells the page.

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

#[derive(Serialize)]
#[serde(tag = "is", content = "it", rename_all = "snake_case")]
pub(crate) enum Message<'a> {
    /// Some keys of the answer. They are posted as soon as they are known, so a limit loses none.
    Found(&'a serde_json::Value),
    Progress {
        positions: u64,
        mebibytes: u64,
    },
    Failed(&'a Fault),
}

impl Message<'_> {
    pub(crate) fn post(&self) {
        post_message(&serde_json::to_string(self).expect("every key is a string"));
    }
}

/// Posts some keys of the answer, written as for [`serde_json::json!`].
macro_rules! found {
    ($($json:tt)*) => {
        $crate::message::Message::Found(&serde_json::json!({ $($json)* })).post()
    };
}
pub(crate) use found;
