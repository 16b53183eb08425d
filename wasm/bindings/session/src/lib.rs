//! JSON in and JSON out. An error is thrown as the JSON text of a field and a reason.

mod rehearsal;
mod transcript;

use pqcost_catalogue::Provider;
use pqcost_handshake::real;
use pqcost_host::{Host, HostProvider};
use pqcost_simulator::{Error, Handshake, exchange_keys};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::rehearsal::Rehearsal;
use crate::transcript::Transcript;

#[wasm_bindgen]
extern "C" {
    pub type Listener;

    /// The host works for this end from now on. A side is its place in its enum.
    #[wasm_bindgen(method)]
    fn turn(this: &Listener, side: u8);
}

/// The algorithm of each call that [`run`] will make of its host.
#[wasm_bindgen]
pub fn rehearse(spec: &str) -> Result<Vec<String>, String> {
    let mut rehearsal = Rehearsal::default();
    session(spec, &mut rehearsal, &mut |_| {})?;
    Ok(rehearsal.calls)
}

/// Gives a `Transcript`.
#[wasm_bindgen]
pub fn run(spec: &str, host: Host, listener: &Listener) -> Result<String, String> {
    let on_turn = &mut |side| listener.turn(side);
    Ok(json(&session(spec, &mut HostProvider(host), on_turn)?))
}

fn session(
    spec: &str,
    provider: &mut dyn Provider,
    on_turn: &mut dyn FnMut(u8),
) -> Result<Transcript, String> {
    let mut attempt = || {
        let spec = serde_json::from_str(spec).map_err(|error| Error::at("", error))?;
        let handshake = Handshake::new(spec)?;
        let on_turn = &mut |side| on_turn(side as u8);
        if let Some(scheme) = handshake.bare_key_exchange() {
            return Ok(exchange_keys(scheme, provider, on_turn)?.into());
        }
        let config = handshake.config().ok_or_else(|| {
            let reason = "this protocol gives only sizes, so it can be simulated but not run";
            Error::at("protocol", reason)
        })?;
        Ok(real::run(&config, provider, on_turn)?.into())
    };
    attempt().map_err(|error: Error| json(&error))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_throw()
}
