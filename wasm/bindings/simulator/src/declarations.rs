//! The build runs this to write the module's `types.d.ts` and `tables.js`. It does not ship.

use pqcost_simulator::{Answer, Declarations, Error, Request, TABLES, Tables};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn declarations() -> Result<String, String> {
    Declarations::of::<(Request, Answer, Error, Tables)>()
}

#[wasm_bindgen]
pub fn tables() -> String {
    serde_json::to_string(&TABLES).unwrap_throw()
}
