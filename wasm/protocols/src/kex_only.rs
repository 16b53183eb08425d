//! The exchange of Breh, "Hybrid Cryptographic Protocols" (§4.1 and §4.2): the server sends a public
//! key as soon as TCP has connected, and the client answers. Nobody is authenticated.

use pqcost_catalogue::{CryptoError, Provider, Scheme, SizedProvider};
use pqcost_flights::{BySide, ByteKinds, CostClasses, OperationKind, Plan, Side};

use crate::dialogue::Dialogue;
use crate::{Error, Parties, Planned, error};

/// One run, with all that it sent and derived.
pub struct KeyExchange {
    pub plan: Plan,
    /// Of each of the plan's messages.
    pub pieces: [Vec<Piece>; 2],
    /// Each part's name and shared secret.
    pub secrets: BySide<Vec<(String, Vec<u8>)>>,
}

/// A field of a message.
pub struct Piece {
    pub name: String,
    pub kinds: ByteKinds,
    pub bytes: Vec<u8>,
}

pub(crate) fn plan(Parties { key_exchange, .. }: Parties) -> Result<Planned, Error> {
    Ok(Planned {
        plan: exchange_keys(key_exchange, &mut SizedProvider::default(), &mut |_| {})?.plan,
        schemes: vec![key_exchange.clone()],
        ..Planned::default()
    })
}

/// Fails unless both ends arrive at the same secret. `on_turn` hears which end the provider works
/// for from then on.
pub fn exchange_keys(
    scheme: &Scheme,
    provider: &mut dyn Provider,
    on_turn: &mut dyn FnMut(Side),
) -> Result<KeyExchange, Error> {
    let failed = |cause: CryptoError| error("keyExchange", cause);
    let (mut pieces, mut secrets) = ([Vec::new(), Vec::new()], BySide::<Vec<_>>::default());
    let is_hybrid = scheme.parts().len() > 1;
    for part in scheme.parts() {
        let part = Scheme::from(part.clone());
        on_turn(Side::Server);
        let keys = part.keygen(provider).map_err(failed)?;
        on_turn(Side::Client);
        let reply = part
            .encapsulate(provider, &keys.public_key)
            .map_err(failed)?;
        on_turn(Side::Server);
        let secret = part
            .decapsulate(provider, &reply.ciphertext, &keys.secret_key)
            .map_err(failed)?;
        secrets
            .client
            .push((part.name().to_owned(), reply.shared_secret));
        secrets.server.push((part.name().to_owned(), secret));
        let key = Piece::new(format!("{part} public key"), keys.public_key, |kinds| {
            &mut kinds.key
        });
        let ciphertext = Piece::new(format!("{part} ciphertext"), reply.ciphertext, |kinds| {
            &mut kinds.ciphertext
        });
        for (message, piece) in pieces.iter_mut().zip([key, ciphertext]) {
            // A length stands before each part of a hybrid. A single algorithm travels bare.
            if is_hybrid {
                let length = (piece.bytes.len() as u32).to_be_bytes().to_vec();
                message.push(Piece::new("length".into(), length, |kinds| {
                    &mut kinds.framing
                }));
            }
            message.push(piece);
        }
    }
    if secrets.client != secrets.server {
        return Err(error("keyExchange", "the two ends' secrets differ"));
    }
    Ok(KeyExchange {
        plan: plan_of(scheme, &pieces),
        pieces,
        secrets,
    })
}

fn plan_of(scheme: &Scheme, pieces: &[Vec<Piece>; 2]) -> Plan {
    let turns = [
        (Side::Server, OperationKind::Keygen, "PublicKey"),
        (Side::Client, OperationKind::Encapsulate, "Reply"),
    ];
    let mut dialogue = Dialogue::default();
    for ((side, operation, name), pieces) in turns.into_iter().zip(pieces) {
        let mut kinds = ByteKinds::default();
        pieces.iter().for_each(|piece| kinds += piece.kinds);
        let cost = CostClasses {
            kex: kinds.total(),
            ..CostClasses::default()
        };
        dialogue.compute(side, scheme.operations(operation));
        dialogue.send(side, name, kinds, cost);
        dialogue.end_flight(side);
    }
    dialogue.compute(Side::Server, scheme.operations(OperationKind::Decapsulate));
    dialogue.finish()
}

impl Piece {
    fn new(name: String, bytes: Vec<u8>, kind: fn(&mut ByteKinds) -> &mut u32) -> Self {
        let mut kinds = ByteKinds::default();
        *kind(&mut kinds) = bytes.len() as u32;
        Self { name, kinds, bytes }
    }
}
