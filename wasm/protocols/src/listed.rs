//! A protocol that the user lists flight by flight.

use pqcost_catalogue::{Choice, Kind, Scheme, SizedProvider};
use pqcost_certificates::Identity;
use pqcost_flights::{ByteKinds, CostClasses, Milestone, Operation, OperationKind, Side};
use serde::Deserialize;
use ts_rs::TS;

use crate::dialogue::Dialogue;
use crate::{Error, Parties, Planned, error};

const MAX_FLIGHTS: usize = 32;
const MAX_BYTES: u64 = 1 << 26;
/// Before each certificate, as in TLS.
const CERTIFICATE_LENGTH_BYTES: u32 = 3;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ListedFlight")]
pub struct Flight {
    from: Side,
    /// What the sender computes first.
    #[serde(default)]
    #[ts(optional = nullable)]
    before: Vec<Step>,
    messages: Vec<Listed>,
    /// What the receiver computes once the flight is there.
    #[serde(default)]
    #[ts(optional = nullable)]
    after: Vec<Step>,
    /// The milestones that the client has reached once it has sent, or processed, the flight.
    #[serde(default)]
    #[ts(optional = nullable)]
    reaches: Vec<Milestone>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ListedStep")]
struct Step {
    operation: OperationKind,
    algorithm: Choice,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ListedMessage")]
struct Listed {
    name: String,
    fields: Vec<Field>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ListedField", optional_fields)]
struct Field {
    /// Only for whoever reads the scenario.
    #[serde(rename = "name")]
    _name: Option<String>,
    kind: FieldKind,
    algorithm: Option<Choice>,
    bytes: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum FieldKind {
    Key,
    Ciphertext,
    Signature,
    /// The sender's chain, which the receiver verifies.
    Certificates,
    Framing,
}

/// In place of an algorithm, a flight may name `keyExchange`, `serverKey` or `clientKey`.
pub(crate) fn plan(parties: Parties) -> Result<Planned, Error> {
    let flights = parties.flights;
    if flights.is_empty() || flights.len() > MAX_FLIGHTS {
        return Err(error("flights", "a custom protocol needs 1 to 32 flights"));
    }
    let mut reader = Reader {
        parties,
        dialogue: Dialogue::default(),
        identities: [None, None],
        schemes: Vec::new(),
        bytes: 0,
    };
    for (index, flight) in flights.iter().enumerate() {
        reader.flight(flight, &format!("flights[{index}]"))?;
    }
    let [client, server] = reader
        .identities
        .map(|identity| identity.map(|known| known.levels).unwrap_or_default());
    Ok(Planned {
        plan: reader.dialogue.finish(),
        schemes: reader.schemes,
        server,
        client,
    })
}

struct Reader<'a> {
    parties: Parties<'a>,
    dialogue: Dialogue,
    /// By side, each issued when it is first needed.
    identities: [Option<Identity>; 2],
    schemes: Vec<Scheme>,
    bytes: u64,
}

impl Reader<'_> {
    fn flight(&mut self, flight: &Flight, path: &str) -> Result<(), Error> {
        let (sender, receiver) = (flight.from, flight.from.peer());
        self.steps(sender, &flight.before, &format!("{path}.before"))?;
        if flight.messages.is_empty() {
            return Err(error(path, "needs a message"));
        }
        for (index, message) in flight.messages.iter().enumerate() {
            self.message(sender, message, &format!("{path}.messages[{index}]"))?;
        }
        self.dialogue.end_flight(sender);
        self.steps(receiver, &flight.after, &format!("{path}.after"))?;
        for &milestone in &flight.reaches {
            self.dialogue.mark(milestone);
        }
        Ok(())
    }

    fn steps(&mut self, side: Side, steps: &[Step], path: &str) -> Result<(), Error> {
        for (index, step) in steps.iter().enumerate() {
            let kind = match step.operation {
                OperationKind::Keygen => None,
                OperationKind::Encapsulate | OperationKind::Decapsulate => Some(Kind::Kem),
                OperationKind::Sign | OperationKind::Verify => Some(Kind::Signature),
            };
            let scheme = self.scheme(&step.algorithm, kind, &format!("{path}[{index}]"))?;
            self.dialogue
                .compute(side, scheme.operations(step.operation));
        }
        Ok(())
    }

    fn message(&mut self, sender: Side, message: &Listed, path: &str) -> Result<(), Error> {
        let (mut kinds, mut cost) = (ByteKinds::default(), CostClasses::default());
        let mut checks = Vec::new();
        for (index, field) in message.fields.iter().enumerate() {
            let path = &format!("{path}.fields[{index}]");
            let added = self.field(sender, field, path, &mut checks)?;
            self.bytes += u64::from(added.total());
            if self.bytes > MAX_BYTES {
                return Err(error(path, "takes the flights past their limit of 64 MiB"));
            }
            kinds += added;
            let is_identity = field.algorithm.as_ref().and_then(key_owner).is_some();
            *match field.kind {
                FieldKind::Certificates => &mut cost.certificates,
                FieldKind::Framing => &mut cost.metadata,
                FieldKind::Key | FieldKind::Ciphertext if !is_identity => &mut cost.kex,
                _ => &mut cost.auth,
            } += added.total();
        }
        if kinds.total() == 0 {
            return Err(error(path, "has no bytes: give its fields their sizes"));
        }
        self.dialogue.send(sender, &message.name, kinds, cost);
        self.dialogue.compute(sender.peer(), checks);
        Ok(())
    }

    fn field(
        &mut self,
        sender: Side,
        field: &Field,
        path: &str,
        checks: &mut Vec<Operation>,
    ) -> Result<ByteKinds, Error> {
        use FieldKind::{Certificates, Ciphertext, Framing, Key, Signature};
        let bytes = match (field.kind, &field.algorithm, field.bytes) {
            (_, None, Some(bytes)) => bytes as usize,
            (Certificates, None, None) => return self.chain(sender, path, checks),
            (Key, Some(choice), None) => self.scheme(choice, None, path)?.public_key_bytes(),
            (Ciphertext, Some(choice), None) => {
                self.scheme(choice, Some(Kind::Kem), path)?.output_bytes()
            }
            (Signature, Some(choice), None) => self
                .scheme(choice, Some(Kind::Signature), path)?
                .output_bytes(),
            (Certificates, ..) => return Err(error(path, "takes its algorithms from the chain")),
            (Framing, ..) => return Err(error(path, "needs bytes, and no algorithm")),
            _ => return Err(error(path, "needs either an algorithm or bytes")),
        };
        let mut kinds = ByteKinds::default();
        *match field.kind {
            Key => &mut kinds.key,
            Ciphertext => &mut kinds.ciphertext,
            Signature => &mut kinds.signature,
            Certificates => &mut kinds.x509,
            Framing => &mut kinds.framing,
        } = bytes as u32;
        Ok(kinds)
    }

    fn chain(
        &mut self,
        sender: Side,
        path: &str,
        checks: &mut Vec<Operation>,
    ) -> Result<ByteKinds, Error> {
        let identity = self.identity(sender, path)?;
        let mut kinds = ByteKinds::default();
        let mut sent = Vec::new();
        for entry in &identity.entries {
            kinds += entry.kinds;
            kinds.framing += CERTIFICATE_LENGTH_BYTES;
            sent.push(&entry.der[..]);
        }
        let staple = identity.entries[0].staple.as_ref();
        kinds += staple.map(|staple| staple.kinds).unwrap_or_default();
        let staple = staple.map(|staple| &staple.der[..]);
        let provider = &mut SizedProvider::default();
        checks.append(&mut identity.anchor.verify(&sent, staple, provider)?.operations);
        Ok(kinds)
    }

    /// `kind` is `None` where either will do.
    fn scheme(&mut self, choice: &Choice, kind: Option<Kind>, path: &str) -> Result<Scheme, Error> {
        let failed = |cause: pqcost_catalogue::Error| error(&format!("{path}.algorithm"), cause);
        let scheme = match (choice, key_owner(choice)) {
            (_, Some(side)) => self.identity(side, path)?.leaf.scheme.clone(),
            (Choice::Name(name), _) if name == "keyExchange" => self.parties.key_exchange.clone(),
            _ => choice
                .resolve_preferring(kind.unwrap_or(Kind::Kem))
                .map_err(failed)?,
        };
        if let Some(needed) = kind.filter(|&needed| needed != scheme.kind()) {
            let name = scheme.name().into();
            return Err(failed(pqcost_catalogue::Error::WrongKind { name, needed }));
        }
        if !self.schemes.contains(&scheme) {
            self.schemes.push(scheme.clone());
        }
        Ok(scheme)
    }

    fn identity(&mut self, side: Side, path: &str) -> Result<&Identity, Error> {
        let (name, spec) = match side {
            Side::Client => ("client", self.parties.client),
            Side::Server => ("server", Some(self.parties.server)),
        };
        let slot = &mut self.identities[side as usize];
        let identity = match slot.take() {
            Some(identity) => identity,
            None => {
                let spec =
                    spec.ok_or_else(|| error(path, "needs the scenario to have a client"))?;
                Identity::sized(spec).map_err(|cause| cause.within(name))?
            }
        };
        Ok(slot.insert(identity))
    }
}

fn key_owner(choice: &Choice) -> Option<Side> {
    match choice {
        Choice::Name(name) if name == "serverKey" => Some(Side::Server),
        Choice::Name(name) if name == "clientKey" => Some(Side::Client),
        _ => None,
    }
}
