//! Each protocol as the steps of its two ends, in the order of its paper's figure.
//!
//! - TLS 1.3: RFC 8446 §2 and §7.1.
//! - TLS 1.2: RFC 5246 §7.3.
//! - KEMTLS: Giron et al., "Post-Quantum Hybrid KEMTLS Performance in Simulated and Real Network
//!   Environments", §3 and appendix A.
//! - KEMTLS-PDK: draft-wiggers-tls-authkem-psk.
//! - Semi-static keys: Günther et al., "KEMTLS with Delayed Forward Identity Protection in (Almost)
//!   a Single Round Trip".

use pqcost_catalogue::Kind;
use pqcost_flights::Milestone::{
    self, ClientCanSend, HandshakeDone, ServerExplicit, ServerImplicit,
};
use pqcost_flights::Side::{self, Client, Server};
use serde::Deserialize;

use crate::codes::extension::ALPN;
use crate::messages::Content::{self, *};
use crate::messages::Tls12 as Old;
use crate::terms::Group;
use crate::{AgreedTerms, Resumption, Secret, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    Tls13,
    /// With ECDHE, and a KEM beside it or in its place.
    Tls12,
    Kemtls,
    /// The client holds the server's public key beforehand.
    KemtlsPdk,
    /// As PDK, with a second, short-lived server key that protects the client's identity.
    KemtlsSemiStatic,
}

impl Protocol {
    /// What it does with the key in a leaf certificate.
    pub fn leaf_kind(self) -> Kind {
        match self {
            Self::Tls13 | Self::Tls12 => Kind::Signature,
            Self::Kemtls | Self::KemtlsPdk | Self::KemtlsSemiStatic => Kind::Kem,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Step {
    Send(Content),
    /// Sends what the peer turns out unable to read, so it stays out of the transcript.
    SendInVain(Content),
    Receive(Content),
    SkipUnreadable,
    ChangeCipherSpec,
    Flush,
    RestartTranscript,
    Extract {
        stage: Secret,
        previous: Option<Secret>,
        input: Option<Source>,
    },
    Derive {
        secret: Secret,
        stage: Secret,
    },
    /// Gives the last ticket its key.
    KeyTicket,
    WriteUnder(Option<Secret>),
    ReadUnder(Option<Secret>),
    WriteData,
    ReadData,
    Mark(Milestone),
}

/// What one connection under some [`AgreedTerms`] does. A resumed one needs no certificates, whichever
/// protocol made its ticket.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub resumed: bool,
    /// The groups whose shares go into the keys. None do in a resumption by the ticket alone.
    pub chosen: &'a [Group],
    /// The server asks for a second hello, for want of a share or to give its cookie.
    pub retries: bool,
    pub lacks_share: bool,
    pub early_data: bool,
    /// The client encapsulates to the server's key in its hello.
    pub stored_key: bool,
    pub semi_static: bool,
    pub stale: bool,
    pub mutual: bool,
    pub cached_certificate: bool,
    /// The server's OCSP response is a message of its own, as in TLS 1.2.
    pub staples: bool,
    pub tickets: u8,
}

impl<'a> Course<'a> {
    pub fn new(terms: &'a AgreedTerms, resumed: bool) -> Self {
        let (protocol, options) = (terms.config.protocol, terms.config.options);
        let chosen = match options.resumption {
            Resumption::Psk if resumed && !terms.is_tls12() => &[],
            _ => &terms.chosen[..],
        };
        let semi_static = !resumed && protocol == Protocol::KemtlsSemiStatic;
        let stored_key = semi_static || !resumed && protocol == Protocol::KemtlsPdk;
        let lacks_share =
            !terms.is_tls12() && chosen.iter().any(|group| !terms.offered.contains(group));
        Self {
            resumed,
            chosen,
            retries: lacks_share || terms.has_cookie(),
            lacks_share,
            early_data: resumed && options.early_data,
            stored_key,
            semi_static,
            stale: semi_static && options.stale_key,
            mutual: !resumed && terms.client.is_some(),
            cached_certificate: !resumed && !stored_key && terms.config.server.cached,
            staples: !resumed
                && terms.is_tls12()
                && terms
                    .server
                    .entries
                    .iter()
                    .any(|leaf| leaf.staple.is_some()),
            tickets: terms.ticket_count(resumed),
        }
    }
}

pub fn steps(terms: &AgreedTerms, course: Course, side: Side) -> Vec<Step> {
    let mut flow = Flow {
        side,
        course,
        steps: Vec::with_capacity(64),
        stage: None,
        owes_change_cipher_spec: terms.session_id_bytes() > 0 && !terms.is_bare(),
        is_bare: terms.is_bare(),
        tickets_are_early: terms.config.server_stack.tickets.early,
        unsent_tickets: course.tickets,
    };
    if terms.is_tls12() {
        let (client, server) = (terms.config.client_stack, terms.config.server_stack);
        let has_alpn =
            client.offers(ALPN) && server.extensions.iter().any(|answer| answer.code == ALPN);
        flow.tls12(client.false_start && has_alpn);
    } else if course.stored_key {
        flow.kemtls_with_stored_key();
    } else if course.resumed || terms.config.protocol == Protocol::Tls13 {
        flow.tls13();
    } else {
        flow.kemtls();
    }
    flow.steps
}

/// Walks through the whole conversation, and keeps the steps of one side.
struct Flow<'a> {
    side: Side,
    course: Course<'a>,
    steps: Vec<Step>,
    stage: Option<Secret>,
    owes_change_cipher_spec: bool,
    is_bare: bool,
    tickets_are_early: bool,
    unsent_tickets: u8,
}

impl Flow<'_> {
    fn tls13(&mut self) {
        let course = self.course;
        self.extract(Secret::Early, course.resumed.then_some(Source::Ticket));
        if course.resumed {
            self.derive(Secret::Binder);
            self.mark(ServerImplicit);
        }
        self.client_hello();
        if course.early_data {
            self.change_cipher_spec(Client);
            self.switch(Client, Secret::ClientEarly);
        }
        self.flush(Client);
        if course.early_data {
            self.request();
        }

        self.server_hello();
        if !course.resumed {
            self.server_certificate();
            self.message(Server, CertificateVerify);
            self.mark(ServerImplicit);
            self.mark(ServerExplicit);
        }
        self.message(Server, Finished(Secret::ServerHandshake));
        if course.resumed {
            self.mark(ServerExplicit);
        }
        self.mark(HandshakeDone);
        self.extract(Secret::Master, None);
        self.derive(Secret::ClientApplication);
        self.switch(Server, Secret::ServerApplication);
        if self.tickets_are_early && !course.mutual && !self.is_bare {
            self.send_tickets();
        }
        self.flush(Server);

        if course.early_data {
            self.respond();
            if !self.is_bare {
                self.message(Client, EndOfEarlyData);
            }
            self.protect(Client, Some(Secret::ClientHandshake));
        }
        self.change_cipher_spec(Client);
        if course.mutual {
            self.message(Client, Certificate);
            self.message(Client, CertificateVerify);
        }
        self.message(Client, Finished(Secret::ClientHandshake));
        self.protect(Client, Some(Secret::ClientApplication));
        self.flush(Client);
        if course.early_data {
            self.tickets(false);
            self.at(Client, Step::ReadData);
        } else {
            self.request();
            self.conclude(false);
        }
    }

    fn tls12(&mut self, false_start: bool) {
        let course = self.course;
        self.client_hello();
        self.flush(Client);
        self.message(Server, Tls12(Old::ServerHello));
        if course.resumed {
            self.mark(ServerImplicit);
            self.tls12_finished(Server);
            self.tls12_finished(Client);
            self.request();
        } else {
            self.tls12_key_exchange();
            self.tls12_finished(Client);
            if false_start {
                self.request();
            }
            self.tls12_finished(Server);
            if !false_start {
                self.request();
            }
        }
        self.respond();
        self.at(Client, Step::ReadData);
    }

    fn tls12_key_exchange(&mut self) {
        let course = self.course;
        self.message(Server, Tls12(Old::Certificate));
        if course.staples {
            self.message(Server, Tls12(Old::CertificateStatus));
        }
        self.message(Server, Tls12(Old::ServerKeyExchange));
        self.mark(ServerImplicit);
        if course.mutual {
            self.message(Server, Tls12(Old::CertificateRequest));
        }
        self.message(Server, Tls12(Old::ServerHelloDone));
        self.flush(Server);

        if course.mutual {
            self.message(Client, Tls12(Old::Certificate));
        }
        self.message(Client, Tls12(Old::ClientKeyExchange));
        if course.mutual {
            self.message(Client, CertificateVerify);
        }
    }

    fn tls12_finished(&mut self, sender: Side) {
        if sender == Server && self.course.tickets > 0 {
            self.message(Server, Tls12(Old::NewSessionTicket));
        }
        // One key protects both in TLS 1.2. Two names keep the handshake's bytes apart from the data.
        let (handshake, data) = match sender {
            Client => (Secret::ClientHandshake, Secret::ClientApplication),
            Server => (Secret::ServerHandshake, Secret::ServerApplication),
        };
        self.at(sender, Step::ChangeCipherSpec);
        self.protect(sender, Some(handshake));
        self.message(sender, Tls12(Old::Finished));
        self.protect(sender, Some(data));
        self.flush(sender);
        if sender == Server {
            self.mark(ServerExplicit);
            self.mark(HandshakeDone);
        }
    }

    fn kemtls(&mut self) {
        self.extract(Secret::Early, None);
        self.client_hello();
        self.flush(Client);

        self.server_hello();
        self.server_certificate();
        self.flush(Server);

        self.change_cipher_spec(Client);
        self.message(Client, ClientKemCiphertext);
        self.extract(Secret::Authenticated, Some(Source::ServerKey));
        self.switch(Client, Secret::ClientAuthenticated);
        self.switch(Server, Secret::ServerAuthenticated);
        self.mark(ServerImplicit);
        if self.course.mutual {
            self.message(Client, Certificate);
            self.flush(Client);
            self.message(Server, ServerKemCiphertext);
            self.flush(Server);
        }
        self.kemtls_master_secret();
        self.kemtls_client_finished();
        self.kemtls_server_finished();
        self.conclude(true);
    }

    fn kemtls_with_stored_key(&mut self) {
        let course = self.course;
        self.client_hello();
        self.mark(ServerImplicit);
        if course.stale && course.mutual {
            self.certificate_in_vain();
        }
        self.extract(Secret::Early, Some(Source::ServerKey));
        if course.semi_static && !course.stale {
            self.extract(Secret::SemiStatic, Some(Source::SemiStaticKey));
        }
        if course.mutual && !course.stale {
            self.change_cipher_spec(Client);
            self.switch(Client, Secret::ClientEarlyHandshake);
            self.message(Client, Certificate);
        }
        self.flush(Client);

        self.server_hello();
        if course.stale {
            self.message(Server, ServerPublicKey);
        }
        if course.stale && course.mutual {
            self.flush(Server);
            self.message(Client, Certificate);
            self.flush(Client);
        }
        if course.mutual {
            self.message(Server, ServerKemCiphertext);
        }
        self.kemtls_master_secret();
        self.kemtls_server_finished();
        self.flush(Server);

        self.change_cipher_spec(Client);
        self.kemtls_client_finished();
        self.conclude(false);
    }

    /// Up to the hello that the server accepts.
    fn client_hello(&mut self) {
        if self.course.retries {
            self.message(Client, ClientHello { doomed: true });
            if self.course.stored_key && self.course.mutual {
                self.certificate_in_vain();
                self.at(Client, Step::WriteUnder(None));
            }
            self.flush(Client);
            self.steps.push(Step::RestartTranscript);
            self.message(Server, HelloRetryRequest);
            self.change_cipher_spec(Server);
            self.flush(Server);
            self.change_cipher_spec(Client);
        }
        self.message(Client, ClientHello { doomed: false });
    }

    /// The client cannot know that the server will retry, or has moved on to another key.
    fn certificate_in_vain(&mut self) {
        if self.side == Client {
            self.change_cipher_spec(Client);
            self.extract(Secret::Early, Some(Source::ServerKey));
            if self.course.semi_static {
                self.extract(Secret::SemiStatic, Some(Source::SemiStaticKey));
            }
            self.switch(Client, Secret::ClientEarlyHandshake);
            self.steps.push(Step::SendInVain(Certificate));
            self.stage = None;
        }
        self.at(Server, Step::SkipUnreadable);
    }

    fn server_hello(&mut self) {
        self.message(Server, ServerHello);
        self.change_cipher_spec(Server);
        if self.course.chosen.len() > 1 {
            self.extract(Secret::Classical, Some(Source::KeyShare));
        }
        let last_share = self.course.chosen.last().map(Group::source);
        self.extract(Secret::Handshake, last_share);
        self.derive(Secret::ClientHandshake);
        if !self.course.early_data {
            self.protect(Client, Some(Secret::ClientHandshake));
        }
        self.switch(Server, Secret::ServerHandshake);
        self.message(Server, EncryptedExtensions);
    }

    fn server_certificate(&mut self) {
        if self.course.mutual {
            self.message(Server, CertificateRequest);
        }
        self.message(Server, Certificate);
    }

    fn kemtls_master_secret(&mut self) {
        let input = self.course.mutual.then_some(Source::ClientKey);
        self.extract(Secret::Master, input);
    }

    fn kemtls_client_finished(&mut self) {
        self.message(Client, Finished(Secret::Master));
        self.switch(Client, Secret::ClientApplication);
        self.flush(Client);
        self.request();
    }

    fn kemtls_server_finished(&mut self) {
        self.message(Server, Finished(Secret::Master));
        self.switch(Server, Secret::ServerApplication);
        self.mark(ServerExplicit);
        self.mark(HandshakeDone);
    }

    fn request(&mut self) {
        self.mark(ClientCanSend);
        self.at(Client, Step::WriteData);
    }

    fn respond(&mut self) {
        self.at(Server, Step::ReadData);
        self.at(Server, Step::WriteData);
    }

    fn conclude(&mut self, server_flight_is_open: bool) {
        self.tickets(server_flight_is_open);
        self.respond();
        self.at(Client, Step::ReadData);
    }

    fn tickets(&mut self, server_flight_is_open: bool) {
        if self.unsent_tickets > 0 || server_flight_is_open {
            self.send_tickets();
            self.flush(Server);
        }
        for number in 0..self.course.tickets {
            self.at(Client, Step::Receive(NewSessionTicket(number)));
        }
        if self.course.tickets > 0 {
            self.derive(Secret::Resumption);
            self.steps.push(Step::KeyTicket);
        }
    }

    fn send_tickets(&mut self) {
        for number in 0..std::mem::take(&mut self.unsent_tickets) {
            self.at(Server, Step::Send(NewSessionTicket(number)));
        }
    }

    fn message(&mut self, sender: Side, content: Content) {
        self.at(sender, Step::Send(content));
        self.at(sender.peer(), Step::Receive(content));
    }

    /// Each end sends one, at the first chance that RFC 8446 appendix D.4 gives it.
    fn change_cipher_spec(&mut self, sender: Side) {
        if sender == self.side && std::mem::take(&mut self.owes_change_cipher_spec) {
            self.steps.push(Step::ChangeCipherSpec);
        }
    }

    fn flush(&mut self, sender: Side) {
        self.at(sender, Step::Flush);
    }

    fn extract(&mut self, stage: Secret, input: Option<Source>) {
        let previous = self.stage.replace(stage);
        self.steps.push(Step::Extract {
            stage,
            previous,
            input,
        });
    }

    fn derive(&mut self, secret: Secret) {
        let stage = self.stage.unwrap_or(Secret::Early);
        self.steps.push(Step::Derive { secret, stage });
    }

    fn protect(&mut self, sender: Side, key: Option<Secret>) {
        self.at(sender, Step::WriteUnder(key));
        self.at(sender.peer(), Step::ReadUnder(key));
    }

    fn switch(&mut self, sender: Side, secret: Secret) {
        self.derive(secret);
        self.protect(sender, Some(secret));
    }

    fn mark(&mut self, milestone: Milestone) {
        self.at(Client, Step::Mark(milestone));
    }

    fn at(&mut self, side: Side, step: Step) {
        if side == self.side {
            self.steps.push(step);
        }
    }
}
