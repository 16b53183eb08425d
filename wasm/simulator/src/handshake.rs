//! From the fields of a scenario that shape the messages to a plan, and to the plans beside it.

use std::cell::OnceCell;

use pqcost_catalogue::{Choice, Kind, Scheme};
use pqcost_certificates::{Companion, Family, IdentitySpec, inspect};
use pqcost_flights::{BySide, Plan, Side, rarely_given};
use pqcost_handshake::{
    ClientStack, Dtls, Options, Protocol as TlsProtocol, Quic, ServerStack, TlsConfig,
};
use pqcost_network::QuicParameters;
use pqcost_protocols::{Flight, Leaf, Parties, Planned, Protocol};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Error;

/// All that decides which messages are sent. Nothing of the link or the devices is in it.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[ts(optional_fields)]
pub struct HandshakeSpec {
    protocol: Protocol,
    /// Of the custom protocol.
    #[serde(default, deserialize_with = "rarely_given")]
    #[ts(optional = nullable)]
    flights: Vec<Flight>,
    key_exchange: Choice,
    key_shares: Option<Vec<Choice>>,
    /// What the client sends out of the box. They replace `key_shares` if they avoid a retry.
    stack_shares: Vec<Choice>,
    server: IdentitySpec,
    client: Option<IdentitySpec>,
    client_stack: ClientStack,
    server_stack: ServerStack,
    options: Options,
    #[serde(default, deserialize_with = "rarely_given")]
    quic: Option<QuicParameters>,
    #[serde(default, deserialize_with = "rarely_given")]
    dtls: Option<Dtls>,
}

/// A planned handshake. It holds for any link and devices, so keep it while only those change.
pub struct Handshake {
    spec: HandshakeSpec,
    selection: Selection,
    pub(crate) plan: Plan,
    comparison: OnceCell<Comparison>,
}

/// What only a full result needs.
pub(crate) struct Comparison {
    pub algorithms: Algorithms,
    /// With classical algorithms only. KEMTLS gives way to TLS 1.3, which is what it would replace.
    pub baseline: Option<(Plan, Algorithms)>,
    /// Without the classical halves, where there are hybrids.
    pub post_quantum_only: Option<Plan>,
    /// With the server's chain from a public CA, where the scenario leaves its PKI open.
    pub public_web: Option<Plan>,
    pub kept_classical: Vec<Companion>,
    pub chains: BySide<ChainSizes>,
}

/// Sizes of an end's chain that its messages do not show.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChainSizes {
    /// Of the Certificate message, where it is sent compressed.
    uncompressed_bytes: Option<u32>,
    /// Of a client's own certificate, which a proxy may pass on.
    leaf_bytes: Option<u32>,
}

/// What the names resolved to. A chain runs from the leaf to the root.
#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Algorithms {
    pub key_exchange: Option<Scheme>,
    pub server: Vec<Scheme>,
    pub client: Vec<Scheme>,
}

/// The protocol and the algorithms: what differs between a handshake and its counterparts.
#[derive(Clone)]
struct Selection {
    protocol: Protocol,
    key_exchange: Scheme,
    key_shares: Vec<Scheme>,
    server: IdentitySpec,
    client: Option<IdentitySpec>,
}

impl Handshake {
    pub fn new(spec: HandshakeSpec) -> Result<Self, Error> {
        let selection = Selection::resolve(&spec)?;
        let plan = selection.plan(&spec)?;
        Ok(Self {
            spec,
            selection,
            plan,
            comparison: OnceCell::new(),
        })
    }

    /// For running it with real cryptography. `None` outside the TLS family.
    pub fn config(&self) -> Option<TlsConfig<'_>> {
        Some((self.selection).config(self.spec.protocol.tls()?, &self.spec))
    }

    /// What `kex-only` exchanges. `None` under any other protocol.
    pub fn bare_key_exchange(&self) -> Option<&Scheme> {
        (self.spec.protocol == Protocol::KexOnly).then_some(&self.selection.key_exchange)
    }

    pub(crate) fn comparison(&self) -> Result<&Comparison, Error> {
        if let Some(comparison) = self.comparison.get() {
            return Ok(comparison);
        }
        let algorithms = self.selection.algorithms(&self.spec)?;
        let has_hybrid = algorithms
            .all()
            .any(|scheme| *scheme != scheme.post_quantum_only());
        // A counterpart that cannot work is no fault in the user's own handshake, so it is left out.
        let counterpart = |family| {
            let selection = self.selection.counterpart(family).ok()?;
            Some((selection.plan(&self.spec).ok()?, selection))
        };
        let mut comparison = Comparison {
            algorithms,
            baseline: None,
            post_quantum_only: None,
            public_web: self.on_the_public_web(),
            kept_classical: self.selection.kept_classical()?,
            chains: BySide::from_fn(|side| self.chain_sizes(side)),
        };
        if self.spec.protocol.traits().baseline.is_some() {
            if let Some((plan, selection)) = counterpart(Family::Classical) {
                comparison.baseline = Some((plan, selection.algorithms(&self.spec)?));
            }
            if has_hybrid {
                comparison.post_quantum_only =
                    counterpart(Family::PostQuantum).map(|(plan, _)| plan);
            }
        }
        Ok(self.comparison.get_or_init(|| comparison))
    }

    fn chain_sizes(&self, side: Side) -> ChainSizes {
        let bytes_of = |plan: &Plan, name: &str| {
            let mut messages = plan.messages.iter();
            let found = messages.find(|message| message.side == side && message.name == name);
            found.map(|message| message.bytes)
        };
        let uncompressed_bytes = bytes_of(&self.plan, "CompressedCertificate").and_then(|_| {
            let mut plain = self.selection.clone();
            for identity in std::iter::once(&mut plain.server).chain(&mut plain.client) {
                identity.compression = None;
            }
            bytes_of(&plain.plan(&self.spec).ok()?, "Certificate")
        });
        let client = (self.selection.client.as_ref()).filter(|_| side == Side::Client);
        let leaf_bytes =
            client.and_then(|client| Some(inspect(client).ok()?.certificates.first()?.bytes));
        ChainSizes {
            uncompressed_bytes,
            leaf_bytes,
        }
    }

    fn on_the_public_web(&self) -> Option<Plan> {
        self.spec.protocol.tls()?;
        let selection = Selection {
            server: self.selection.server.on_the_public_web()?,
            ..self.selection.clone()
        };
        selection.plan(&self.spec).ok()
    }
}

impl Comparison {
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        let baseline = self.baseline.as_ref().map(|(plan, _)| plan);
        baseline
            .into_iter()
            .chain(&self.post_quantum_only)
            .chain(&self.public_web)
    }
}

impl Algorithms {
    fn all(&self) -> impl Iterator<Item = &Scheme> {
        self.key_exchange
            .iter()
            .chain(&self.server)
            .chain(&self.client)
    }
}

impl Selection {
    fn resolve(spec: &HandshakeSpec) -> Result<Self, Error> {
        let key_exchange = spec
            .key_exchange
            .resolve(Kind::Kem)
            .map_err(|error| Error::at("keyExchange", error))?;
        let mut key_shares = Vec::new();
        for (index, share) in spec
            .key_shares
            .as_ref()
            .unwrap_or(&spec.stack_shares)
            .iter()
            .enumerate()
        {
            let at_share = |error| Error::at(format!("keyShares[{index}]"), error);
            key_shares.push(share.resolve(Kind::Kem).map_err(at_share)?);
        }
        // TLS 1.2 takes none of a hello's shares, so it needs none.
        let needs_share = !spec.protocol.traits().legacy;
        if needs_share && spec.key_shares.is_none() && !key_shares.contains(&key_exchange) {
            key_shares = vec![key_exchange.clone()];
        }
        let protocol = spec.protocol;
        if protocol.tls().is_none() && spec.quic.is_some() {
            return Err(Error::at(
                "transport.kind",
                "QUIC is keyed by a TLS 1.3 handshake, so it cannot carry this protocol",
            ));
        }
        Ok(Self {
            protocol,
            key_exchange,
            key_shares,
            server: spec.server.clone(),
            client: (spec.client.as_ref())
                .map(|client| spec.server.covering(client, leaf_kind(protocol))),
        })
    }

    fn kept_classical(&self) -> Result<Vec<Companion>, Error> {
        let (client, leaf) = (self.client.as_ref(), leaf_kind(self.protocol));
        Ok(match self.protocol.tls() {
            Some(_) => self.server.classical_companions(client, leaf)?,
            None => Vec::new(),
        })
    }

    fn plan(&self, spec: &HandshakeSpec) -> Result<Plan, Error> {
        Ok(match self.protocol.tls() {
            Some(protocol) => pqcost_handshake::plan(&self.config(protocol, spec))?,
            None => self.outside_tls(spec)?.plan,
        })
    }

    fn outside_tls(&self, spec: &HandshakeSpec) -> Result<Planned, Error> {
        let planned = self.protocol.plan(Parties {
            key_exchange: &self.key_exchange,
            server: &self.server,
            client: self.client.as_ref(),
            flights: &spec.flights,
        });
        Ok(planned.expect("the protocol is not TLS")?)
    }

    fn config<'a>(&'a self, protocol: TlsProtocol, spec: &'a HandshakeSpec) -> TlsConfig<'a> {
        TlsConfig {
            protocol,
            key_exchange: &self.key_exchange,
            key_shares: &self.key_shares,
            server: &self.server,
            client: self.client.as_ref(),
            client_stack: &spec.client_stack,
            server_stack: &spec.server_stack,
            options: &spec.options,
            dtls: spec.dtls,
            quic: spec.quic.map(|parameters| Quic {
                client_parameter_bytes: parameters.bytes(Side::Client),
                server_parameter_bytes: parameters.bytes(Side::Server),
            }),
        }
    }

    fn algorithms(&self, spec: &HandshakeSpec) -> Result<Algorithms, Error> {
        let key_exchange = Some(self.key_exchange.clone());
        if self.protocol.tls().is_none() {
            let planned = self.outside_tls(spec)?;
            return Ok(Algorithms {
                key_exchange: key_exchange.filter(|scheme| planned.schemes.contains(scheme)),
                server: planned.server,
                client: planned.client,
            });
        }
        let schemes = |identity: &IdentitySpec| identity.schemes(leaf_kind(self.protocol));
        Ok(Algorithms {
            key_exchange,
            server: schemes(&self.server)?,
            client: (self.client.as_ref()).map_or(Ok(Vec::new()), schemes)?,
        })
    }

    fn counterpart(&self, family: Family) -> Result<Self, Error> {
        let baseline = self.protocol.traits().baseline.unwrap_or(self.protocol);
        let (protocol, reduce): (_, fn(&Scheme) -> Scheme) = match family {
            Family::Classical => (baseline, Scheme::classical),
            Family::PostQuantum => (self.protocol, Scheme::post_quantum_only),
        };
        let mut other = Self {
            protocol,
            key_exchange: reduce(&self.key_exchange),
            key_shares: Vec::new(),
            ..self.clone()
        };
        for share in self.key_shares.iter().map(reduce) {
            if !other.key_shares.contains(&share) {
                other.key_shares.push(share);
            }
        }
        if protocol.traits().leaf != Leaf::None {
            for identity in std::iter::once(&mut other.server).chain(&mut other.client) {
                *identity =
                    identity.counterpart(family, leaf_kind(self.protocol), leaf_kind(protocol))?;
            }
        }
        Ok(other)
    }
}

fn leaf_kind(protocol: Protocol) -> Kind {
    protocol.traits().leaf.kind()
}
