// Generated from the Rust types by "npm run build:wasm". Do not edit.

export type AdviceSearch = "bounded" | "exhaustive";

/**
 * A resolved algorithm, or a hybrid that concatenates the keys, ciphertexts, secrets or
 * signatures of its parts. Cheap to clone.
 */
export type Algorithm = { name: string, kind: AlgorithmKind, 
/**
 * The names of its parts, in their order on the wire. One name unless it is a hybrid.
 */
parts: Array<string>, 
/**
 * The algorithms whose times add up to its own: its parts, or those inside X-Wing or a composite.
 */
timedAs: Array<string>, aliases: Array<string>, family: string, version: string, 
/**
 * The kind of problem that its security rests on, such as `lattice`. Empty for a hybrid.
 */
basis: string, status: AlgorithmStatus, 
/**
 * NIST's level, 1 to 5: that of its strongest part. A classical or broken algorithm has none.
 */
level: number | null, quantumResistant: boolean, publicKeyBytes: number, 
/**
 * The size of a ciphertext or a signature.
 */
outputBytes: number, 
/**
 * False where only its published sizes are known.
 */
runs: boolean, 
/**
 * A stateful signature serves only a CA; a KEM that is safe for one use, only a key exchange.
 */
restriction: Restriction | null, source: string, };

export type AlgorithmKind = "kem" | "signature";

/**
 * From the most settled to the least. A hybrid has the status of its least settled part.
 */
export type AlgorithmStatus = "standard" | "selected" | "candidate" | "own" | "superseded" | "disputed" | "broken";

/**
 * What the names resolved to. A chain runs from the leaf to the root.
 */
export type Algorithms = { keyExchange: Algorithm | null, server: Array<Algorithm>, client: Array<Algorithm>, };

/**
 * On a path that loses nothing. Only what a remedy saves is found with `network.drop`.
 */
export type Analysis = { roundTrips: RoundTrips, headroom: Array<Headroom>, remedies: Array<Remedy>, };

export type Answer = { "plan": BySide<Array<Operation>> } | { "report": { report: Report, packets: PacketColumns, } } | { "summary": Summary } | { "distribution": Distribution } | { "part": PartColumns | null } | { "spread": Spread } | { "trace": { trace: Trace, packets: PacketColumns, } } | { "links": LinkColumns } | { "bounds": TransportBounds } | { "algorithms": Array<Algorithm> } | { "algorithm": Algorithm } | { "groupName": string | null } | { "inspect": Inspection } | { "sift": Sifted | null };

/**
 * Where the answer to a preface goes if the request came with it, and is answered at once.
 */
export type AnswerLeaves = "alone" | "withHead" | "withResponse";

export type Baseline = { summary: Summary, keyExchange: string | null, chain: Array<string>, distribution: Distribution | null, };

/**
 * The directions in which no ICMP message tells the sender that its packet was too big.
 */
export type BlackHole = "none" | "up" | "down" | "both";

/**
 * One value for each of [`Milestone::ALL`].
 */
export type ByMilestone<T> = { connectedMs: T, 
/**
 * The papers' time-to-send-app-data.
 */
clientCanSendMs: T, 
/**
 * From here on only the certificate's owner can read what the client sends.
 */
serverImplicitMs: T, 
/**
 * The server has proved that it holds the certificate's key.
 */
serverExplicitMs: T, 
/**
 * The client has the server's Finished.
 */
handshakeDoneMs: T, firstByteMs: T, lastByteMs: T, };

/**
 * One value for each end.
 */
export type BySide<T> = { client: T, server: T, };

/**
 * Bytes by what they are.
 */
export type ByteKinds = { key: number, ciphertext: number, signature: number, 
/**
 * All of a certificate but its key and its signatures.
 */
x509: number, framing: number, };

export type Cause = "propagation" | "serialisation" | "computation" | "congestionWindow" | "receiveWindow" | "nagle" | "delayedAck" | "retransmission" | "amplification" | "pacing" | "answer" | "lockStep";

/**
 * Milliseconds for each of [`Cause::ALL`].
 */
export type Causes = Record<Cause, number>;

export type CertificateDescription = { 
/**
 * A stray is sent but is not on the path from the leaf to the root.
 */
role: "leaf" | "intermediate" | "root" | "stray", subject: string, issuer: string, 
/**
 * The algorithm of its key. One that the catalogue lacks is named `OID 1.2.3`.
 */
key: string, signedWith: string, scts: number, bytes: number, kinds: ByteKinds, };

/**
 * Sizes of an end's chain that its messages do not show.
 */
export type ChainSizes = { 
/**
 * Of the Certificate message, where it is sent compressed.
 */
uncompressedBytes: number | null, 
/**
 * Of a client's own certificate, which a proxy may pass on.
 */
leafBytes: number | null, };

/**
 * One field of the scenario, and its new value.
 */
export type Change = { field: string, value: SettingValue, 
/**
 * The end at which it is made. Null for both.
 */
side: Side | null, };

/**
 * An algorithm as a scenario gives it.
 */
export type Choice = string | OwnScheme | Array<Choice>;

export type ClientStack = { 
/**
 * Above 0 it also means ChangeCipherSpec records (RFC 8446 appendix D.4).
 */
sessionIdBytes: number, cipherSuites: Array<number>, 
/**
 * The ClientHello's, in order. The handshake completes those that depend on the scenario.
 */
extensions: Array<Extension>, 
/**
 * Whether messages under one key share records.
 */
packsRecords?: boolean, 
/**
 * Zeros that it adds to each protected record (RFC 8446 §5.4).
 */
paddingBytes?: number, 
/**
 * Whether under TLS 1.2 its request follows its Finished at once, if the server has chosen an
 * application protocol (RFC 7918).
 */
falseStart?: boolean, 
/**
 * Whether a chain that is held beforehand is verified again for each connection.
 */
verifiesCachedChain?: boolean, };

/**
 * Signatures that are sent beside those of the server's chain.
 */
export type Companion = "timestamps" | "staple" | "client";

/**
 * Each has its CertificateCompressionAlgorithm. The last two are too large to link into the
 * simulator, so they exist only where a JavaScript host lends them from their own module.
 */
export type Compression = "zlib" | "brotli" | "zstd";

/**
 * The fields of a scenario that leave the messages as they are.
 */
export type Conditions = { network: Network, transport: Transport, records: BySide<RecordPolicy>, exchange: Exchange, runs: number, seed: number, };

export type Congestion = "cubic" | "reno" | "bbr";

/**
 * Bytes by the terms of C_size in Giron et al., "Post-Quantum Hybrid KEMTLS Performance in
 * Simulated and Real Network Environments", §3.2.
 */
export type CostClasses = { kex: number, auth: number, certificates: number, metadata: number, };

export type Counted = { algorithm: string, operation: OperationKind, count: number, };

export type Counts = { runs: number, stalled: number, failed: number, 
/**
 * Those of the runs that repeated no earlier one, which is what takes the time.
 */
simulatedPackets: number, };

/**
 * An end's request or response, as it is handed to the transport.
 */
export type Data = { 
/**
 * Where it starts among all that the end writes.
 */
offset: number, bytes: number, };

export type DeviceTimes = { fixedMs: number, 
/**
 * For each operation that the plan's answer listed, where it is known.
 */
micros: Array<number | null>, };

/**
 * The Monte Carlo sample.
 */
export type Distribution = { runs: number, 
/**
 * p1 to p99 in milliseconds. Runs that gave up rank last, and a percentile among them has none.
 */
percentiles: ByMilestone<Array<number | null>>, 
/**
 * Of the runs that came so far.
 */
mean: ByMilestone<number | null>, 
/**
 * The share of runs in which a retransmission timer ran out.
 */
stalledShare: number, failedShare: number, 
/**
 * The index of the first run that has each percentile's time.
 */
runAt: ByMilestone<Array<number>>, };

export type DtlsHandshake = { 
/**
 * Whether the server answers every first hello with a HelloRetryRequest and a cookie.
 */
cookie: boolean, 
/**
 * The datagram that a first hello has to fit, or else go without its key shares.
 */
firstHelloDatagram?: number, };

export type DtlsSettings = { 
/**
 * The most in a datagram, without UDP's header.
 */
datagramBytes: number, 
/**
 * Whether the server keeps nothing until a hello returns its cookie (RFC 9147 §5.1).
 */
cookie: boolean, splitHello: SplitHello, 
/**
 * The retransmission timer's first value.
 */
timeoutMs: number, 
/**
 * Whether the client keeps its request back until its Finished is acknowledged.
 */
awaitAck: boolean, };

/**
 * What the findings need of the sizes above.
 */
export type DtlsSizes = { clearHeader: number, protection: number, messageHeader: number, listLength: number, recordNumber: number, mostListed: number, readMargin: number, };

/**
 * What a program's fragment size counts.
 */
export type EapCounting = "data" | "flags" | "packet";

export type EapEnd = { fragmentBytes: number, counting: EapCounting, };

export type EapSettings = { ends: BySide<EapEnd>, 
/**
 * The attributes of an Access-Request besides its EAP message and State.
 */
attributeBytes: number, 
/**
 * The server's State attribute, which each request repeats.
 */
stateBytes: number, 
/**
 * The whole Access-Accept, with the session's keys.
 */
acceptBytes: number, 
/**
 * Whether the server ends with TLS 1.3's protected indication of success.
 */
indicatesSuccess: boolean, 
/**
 * How long after the first request the server forgets the conversation.
 */
sessionMs?: number, };

export type End = { messages: Array<Message>, 
/**
 * The sum of `messages`.
 */
bytes: number, 
/**
 * The size of each socket write of the handshake.
 */
writes: Array<number>, 
/**
 * The plaintext and padding in the largest protected record that it sends, if there are records.
 */
largestRecordBytes: number | null, operations: Array<Counted>, data: Data, };

/**
 * Sizes are of plaintext.
 */
export type Exchange = { 
/**
 * All of the request's own write.
 */
requestBytes: number, 
/**
 * The body alone, under HTTP.
 */
responseBytes: number, serverMs: number, http?: Http, };

export type Extension = { type: number, data?: string, 
/**
 * Zeros that follow `data`, for a body of which only the size is known.
 */
bytes?: number, 
/**
 * Left out unless a plain elliptic curve is among the groups, as OpenSSL's `use_ecc` has it.
 */
onlyWithCurves?: boolean, 
/**
 * It grows by a ticket that is offered, in steps of 32 B. NSS sizes its placeholder for Encrypted
 * Client Hello as if a second hello were inside.
 */
repeatsTicket?: boolean, };

export type FieldKind = "key" | "ciphertext" | "signature" | "certificates" | "framing";

export type Flight = { side: Side, messages: Array<string>, 
/**
 * Where it starts among all that its sender writes, as a packet's offset counts.
 */
offset: number, 
/**
 * As handed to the transport, with record framing.
 */
bytes: number, kinds: ByteKinds, };

/**
 * All that decides which messages are sent. Nothing of the link or the devices is in it.
 */
export type HandshakeSpec = { protocol: Protocol, 
/**
 * Of the custom protocol.
 */
flights?: Array<ListedFlight>, keyExchange: Choice, keyShares?: Array<Choice>, 
/**
 * What the client sends out of the box. They replace `key_shares` if they avoid a retry.
 */
stackShares: Array<Choice>, server: IdentitySpec, client?: IdentitySpec, clientStack: ClientStack, serverStack: ServerStack, options: TlsOptions, quic?: QuicParameters, dtls?: DtlsHandshake, };

/**
 * How one flight of the handshake stands against the limit that makes it wait.
 */
export type Headroom = { 
/**
 * The flight's number, as in `Message.flight`.
 */
flight: number, side: Side, 
/**
 * Its handshake bytes, with their record framing.
 */
bytes: number, 
/**
 * The first limit that it meets, which sets `windowBytes`.
 */
limit: Cause, 
/**
 * Its share of `roundTrips.added`.
 */
addedRoundTrips: number, 
/**
 * What can be added to its chain or hello before the handshake takes a round trip more. Null
 * where no wait is near: acknowledgements return while a slow link or a slow end is still busy.
 */
spareBytes: number | null, 
/**
 * What it must shrink by to save a round trip; 0 where it costs none, or no size would do.
 */
overBytes: number, 
/**
 * The largest that it could be without a wait.
 */
windowBytes: number | null, };

/**
 * Which of the client's certificates a ticket holds.
 */
export type HeldCertificates = "nothing" | "leaf" | "chain" | "verifiedChain";

export type Http = { 
/**
 * The major version.
 */
version: number, client: HttpClient, server: HttpServer, };

export type HttpClient = { 
/**
 * Its preface and settings, where they are a write of their own before the request.
 */
openingBytes?: number, 
/**
 * A write that follows the request.
 */
followingBytes?: number, 
/**
 * How much of a body the server may send ahead of what it has read.
 */
windowBytes?: number, };

export type HttpServer = { 
/**
 * What it writes as soon as the handshake is done.
 */
openingBytes?: number, 
/**
 * What it writes on reading the client's preface.
 */
answerBytes?: number, answerLeaves?: AnswerLeaves, 
/**
 * The response's status and headers.
 */
headBytes: number, 
/**
 * The least body before which the head is a write of its own.
 */
headApartFrom?: number, 
/**
 * The most of the body in one DATA frame.
 */
frameBytes?: number, 
/**
 * The most in the response's first write to TLS, with the head.
 */
firstWriteBytes?: number, 
/**
 * The most of the framed body in any other.
 */
writeBytes?: number, 
/**
 * The least body after which an empty frame ends the stream.
 */
emptyFrameFrom?: number, };

/**
 * The two designs of Alnahawi et al., "A Comprehensive Survey on Post-Quantum TLS", §5.2.
 */
export type HybridShares = "concatenated" | "separate";

/**
 * A scenario's `server` or `client`.
 */
export type IdentitySpec = { 
/**
 * The key of each certificate, leaf first, root last. Unused beside `certificates`.
 */
chain?: Array<Choice>, 
/**
 * What `chain` holds beside its keys. Without it, a private one's.
 */
pki?: Pki, 
/**
 * In any order.
 */
certificates?: Pem, 
/**
 * New keys for either, leaf first. The last stands for all further levels.
 */
swap?: Array<Choice>, 
/**
 * What does not follow the chain to post-quantum algorithms.
 */
keepClassical?: Array<Companion>, 
/**
 * The leaf's key is sent alone, and the peer trusts it beforehand (RFC 7250).
 */
rawPublicKey: boolean, 
/**
 * Leaves out a root that is among `certificates`.
 */
omitRoot: boolean, intermediates: Intermediates, 
/**
 * Replaces any that the leaf has.
 */
scts?: Timestamps, ocsp: boolean, compression?: Compression, 
/**
 * The peer has the chain already (RFC 7924). The handshake acts on it.
 */
cached: boolean, merkleTree?: MerkleTree, 
/**
 * Filler behind the leaf, to probe a threshold byte by byte.
 */
addedBytes: number, };

/**
 * The certificates that an identity sends.
 */
export type Inspection = { 
/**
 * Those that are sent, leaf first.
 */
certificates: Array<CertificateDescription>, 
/**
 * The algorithm at each level, from the leaf to the root.
 */
levels: Array<string>, 
/**
 * What the leaf's key can do.
 */
leaf: AlgorithmKind, 
/**
 * The imported PEM blocks by their index, each once and leaf first.
 */
order: Array<number>, };

export type Intermediates = "sent" | "suppressed";

export type Ip = "ipv4" | "ipv6";

/**
 * A planned handshake, on a network and two devices.
 */
export type Job = { slot: number, conditions: Conditions, devices: BySide<DeviceTimes>, };

/**
 * What the key in a leaf certificate has to be. With `none` there are no certificates.
 */
export type Leaf = "signature" | "kem" | "either" | "none";

/**
 * What a link leaves out is as the scenario's network has it.
 */
export type Link = { rttMs: number, downMbps?: number, upMbps?: number, 
/**
 * In each direction.
 */
lossPercent?: number, runs: number, 
/**
 * The index of the first of them in the scenario's sample, which fixes their random numbers.
 */
firstRun: number, };

/**
 * Where each column starts among the answer's numbers.
 */
export type LinkColumns = { 
/**
 * One number for each run of each link. A time that never came is infinite.
 */
times: ByMilestone<number>, 
/**
 * One number for each link, without random loss.
 */
addedRoundTrips: number, };

export type ListedField = { 
/**
 * Only for whoever reads the scenario.
 */
name?: string, kind: FieldKind, algorithm?: Choice, bytes?: number, };

export type ListedFlight = { from: Side, 
/**
 * What the sender computes first.
 */
before?: Array<ListedStep>, messages: Array<ListedMessage>, 
/**
 * What the receiver computes once the flight is there.
 */
after?: Array<ListedStep>, 
/**
 * The milestones that the client has reached once it has sent, or processed, the flight.
 */
reaches?: Array<Milestone>, };

export type ListedMessage = { name: string, fields: Array<ListedField>, };

export type ListedStep = { operation: OperationKind, algorithm: Choice, };

export type MerkleKind = "standalone" | "landmark";

export type MerkleTree = { kind: MerkleKind, 
/**
 * The hashes in the inclusion proof.
 */
levels?: number, 
/**
 * In a standalone certificate, with the CA's own. All use the algorithm of the leaf's issuer.
 */
cosignatures?: number, };

export type Message = { name: string, 
/**
 * With the message's own header and without record framing.
 */
bytes: number, 
/**
 * Counts the flights of both ends from 0; a flight ends at its sender's [`Event::Flush`].
 */
flight: number, 
/**
 * Sums to `bytes`.
 */
kinds: ByteKinds, };

/**
 * A moment on the client's clock.
 */
export type Milestone = "connected" | "clientCanSend" | "serverImplicit" | "serverExplicit" | "handshakeDone" | "firstByte" | "lastByte";

export type Network = { rttMs: number, downMbps: number, upMbps: number, mtu: number, frameBytes?: number, frameOverheadBytes?: number, pathMtu?: number, pathMtuAtPercent: number, blackHole: BlackHole, ip: Ip, jitterMs: number, queuePackets?: number, lossPercent: number, upLossPercent?: number, downLossPercent?: number, burstPackets?: number, drop: Array<string>, };

/**
 * A public-key operation of one algorithm. A hybrid makes one for each of its parts.
 */
export type Operation = { 
/**
 * The catalogue's name, or the name of the user's own scheme.
 */
algorithm: string, operation: OperationKind, };

export type OperationKind = "keygen" | "encapsulate" | "decapsulate" | "sign" | "verify";

/**
 * The user's own scheme: a KEM if it has a ciphertext, a signature scheme if it has a signature.
 */
export type OwnScheme = { name: string, publicKeyBytes: number, ciphertextBytes?: number, signatureBytes?: number, level?: number, 
/**
 * The caller times each operation, so these are only let through.
 */
timings?: unknown, };

/**
 * Where each column starts among the answer's numbers. A flag is 0 or 1.
 */
export type PacketColumns = { count: number, 
/**
 * What the numbers in the column `kind` stand for.
 */
kinds: Array<PacketKind>, kind: number, fromClient: number, sentMs: number, arrivedMs: number, bytes: number, payloadBytes: number, offset: number, lost: number, retransmission: number, 
/**
 * As `network.drop` counts, or -1.
 */
ordinal: number, };

export type PacketKind = "syn" | "synack" | "data" | "ack" | "retry" | "probe" | "identity" | "start" | "success" | "recordAck";

export type PartColumns = { 
/**
 * Where each column starts among the answer's numbers. Equal columns start at the same place.
 */
times: ByMilestone<number>, counts: Counts, 
/**
 * Those of all parts together.
 */
sampleRuns: number, };

export type PartOf = { 
/**
 * Whether the sample is the baseline's.
 */
baseline: boolean, 
/**
 * Each run's times count from this moment of its own.
 */
origin?: Milestone, 
/**
 * The first run, and the one after the last. Without them it is the sample's first part.
 */
runs?: [number, number], };

/**
 * Certificates from PEM text. A fault in it is reported when they are first used.
 */
export type Pem = string;

export type Pki = "private" | "public";

export type Protocol = "tls13" | "tls12" | "kemtls" | "kemtls-pdk" | "kemtls-semi-static" | "kex-only" | "custom";

export type ProtocolTraits = { name: Protocol, label: string, 
/**
 * Its messages are TLS's, so stacks, their limits and the size of the hello apply.
 */
tls: boolean, leaf: Leaf, 
/**
 * The client holds the server's key beforehand, so no chain is sent.
 */
storedKey: boolean, 
/**
 * It is deployed with classical algorithms only, and a stack has other messages for it.
 */
legacy: boolean, 
/**
 * An RFC defines it.
 */
standard: boolean, 
/**
 * What it would replace: the protocol of its classical baseline.
 */
baseline: Protocol | null, 
/**
 * The scenario's fields that only some protocols read.
 */
fields: Array<string>, 
/**
 * How the advice searches it, if it is advised.
 */
advice: AdviceSearch | null, };

export type QuicEnd = { profile: QuicProfile, initcwnd: number, congestion: Congestion, datagramBytes: number, pacing: boolean, burstPackets?: number, mtuDiscovery: boolean, maxAckDelayMs: number, initialRttMs: number, cryptoBufferBytes?: number, };

/**
 * The settings that show in the TLS handshake, as transport parameters.
 */
export type QuicParameters = { profiles: BySide<QuicProfile>, validation: Validation, };

export type QuicProfile = "rfc" | "quinn";

export type QuicSettings = { ends: BySide<QuicEnd>, 
/**
 * The client pads each datagram with an Initial to this size.
 */
initialBytes: number, validation: Validation, amplificationFactor: number, };

export type RecordPolicy = { 
/**
 * The most plaintext in one, where that is less than the protocol allows.
 */
largestBytes?: number, 
/**
 * The first one's size on the wire. The plaintext of each next one grows by the first's.
 */
firstBytes?: number, 
/**
 * Zeros that are added to each.
 */
paddingBytes?: number, 
/**
 * Whether each is a socket write of its own.
 */
writesEach?: boolean, 
/**
 * Whether it takes all that has arrived. Otherwise it reads a header, and then that record.
 */
readsAhead?: boolean, };

/**
 * A scenario that cannot work: the path of the field at fault, and the cause.
 */
export type Refusal = { field: string, reason: string, };

/**
 * The smallest change that removes a wait, found by simulating it.
 */
export type Remedy = { cause: Cause, 
/**
 * Such as "initcwnd 12 at the server" or "1,204 B less in the client's flight".
 */
label: string, 
/**
 * The end that it changes. Null where both have to.
 */
side: Side | null, 
/**
 * Empty where the remedy is to send less. Several where one limit waits behind another.
 */
changes: Array<Change>, 
/**
 * The flight that has to shrink, and by how much.
 */
flight: number | null, lessBytes: number | null, 
/**
 * How much sooner the last byte comes, with `network.drop` if there is one. It is 0 or less
 * where the response then meets the limit.
 */
savesMs: number, 
/**
 * How much sooner the client is done with the handshake.
 */
handshakeSavesMs: number, 
/**
 * `roundTrips.added` once it is applied.
 */
roundTripsLeft: number, };

/**
 * All that is simulated for one result.
 */
export type Report = { summary: Summary, algorithms: Algorithms, ends: BySide<End>, kinds: ByteKinds, cost: CostClasses, flights: Array<Flight>, trace: Trace, analysis: Analysis, distribution: Distribution | null, baseline: Baseline | null, postQuantumOnly: Summary | null, publicWeb: Summary | null, keptClassical: Array<Companion>, chains: BySide<ChainSizes>, };

export type Request = { "plan": { slot: number, spec: HandshakeSpec, 
/**
 * A report needs the baseline's plan too.
 */
counterparts: boolean, } } | { "report": { job: Job, sample: boolean, } } | { "summary": { job: Job, } } | { "distribution": { job: Job, 
/**
 * Each run's times count from this moment of its own.
 */
origin: Milestone | null, } } | { "part": { job: Job, of: PartOf, } } | { "spread": Record<symbol, never> } | { "trace": { job: Job, run: number, } } | { "links": { job: Job, links: Array<Link>, } } | { "bounds": { job: Job, } } | { "algorithms": Record<symbol, never> } | { "algorithm": { choice: Choice, 
/**
 * With it the other kind is an error. Without it a name of both kinds is the KEM's.
 */
kind?: AlgorithmKind, } } | { "groupName": { code: number, } } | { "inspect": { identity: IdentitySpec, } } | { "sift": { base64: string, } };

export type Restriction = "ca-only" | "ephemeral-only";

export type Resumption = "none" | "psk-dhe" | "psk";

/**
 * Those of the handshake, with the transport's own set-up.
 */
export type RoundTrips = { total: number, 
/**
 * Until the client is done, however small the flights are.
 */
needed: number, 
/**
 * Those in which a flight waits to be sent. The client's last flight counts too, though the
 * client is done by then: its request cannot overtake it.
 */
added: number, };

/**
 * The best that one end could ever do. A transport that beats its own makes the advice wrong.
 */
export type SenderBounds = { 
/**
 * The most that it can have sent before one round trip has passed, before two have, and so
 * on. Beyond the list there is no limit.
 */
mostBytes: Array<number>, 
/**
 * The least that the link carries for each byte sent.
 */
linkBytesAByte: number, };

export type Sent = { client: Totals, server: Totals, };

export type ServerStack = { 
/**
 * In the order of its preference. Empty where it follows the client's.
 */
cipherSuites?: Array<number>, 
/**
 * For EncryptedExtensions, or TLS 1.2's ServerHello: each is sent if the client offered its type,
 * and padding always.
 */
extensions?: Array<Extension>, 
/**
 * An empty `certificate_authorities` stands for the name of the client's root.
 */
certificateRequest?: Array<Extension>, tickets?: Tickets, packsRecords?: boolean, paddingBytes?: number, 
/**
 * Under TLS 1.2, of a session that gets no ticket.
 */
sessionIdBytes?: number, 
/**
 * For TLS 1.2's CertificateRequest.
 */
certificateTypes?: Array<number>, 
/**
 * Whether it acknowledges the server name again when a session is resumed, as OpenSSL does.
 */
repeatsServerName?: boolean, };

export type SettingValue = number | boolean | string;

export type Side = "client" | "server";

export type Sifted = { 
/**
 * Each certificate as a PEM block.
 */
blocks: Array<string>, hadPrivateKey: boolean, 
/**
 * Nothing was cut short.
 */
isWhole: boolean, };

/**
 * Which ClientHello a server puts together, if it comes in fragments.
 */
export type SplitHello = "never" | "second" | "any";

/**
 * One milestone's figures in a [`Distribution`].
 */
export type Spread = { percentiles: Array<number | null>, runAt: Array<number>, mean: number | null, };

export type Suite = "TLS_AES_128_GCM_SHA256" | "TLS_AES_256_GCM_SHA384" | "TLS_CHACHA20_POLY1305_SHA256";

/**
 * The key figures of one handshake. Sweeps and comparisons are made of these.
 */
export type Summary = { 
/**
 * The handshake messages of both ends.
 */
handshakeBytes: number, 
/**
 * All packets until the last byte.
 */
packets: number, sent: Sent, roundTrips: RoundTrips, cpuMs: BySide<number>, 
/**
 * Without random loss; `network.drop` applies.
 */
times: ByMilestone<number | null>, };

/**
 * What each protocol and transport is like. The build writes these out for TypeScript.
 */
export type Tables = { protocols: Array<ProtocolTraits>, transports: Array<TransportTraits>, dtls: DtlsSizes, };

export type Takes = "flag" | { "whole": [number, number] } | { "number": [number, number] } | { "choice": Array<[string, string]> };

export type TcpEnd = { initcwnd: number, congestion: Congestion, nodelay: boolean, 
/**
 * The host queues with Linux's `fq`, which paces every algorithm.
 */
fq: boolean, 
/**
 * The stack's write buffer. Without one it writes each flight whole.
 */
writeBuffer?: number, 
/**
 * SO_RCVBUF. Without it the buffer starts at 128 KiB, and grows.
 */
receiveBufferBytes?: number, };

/**
 * The session tickets that a server issues out of the box.
 */
export type Tickets = { count: number, countOnResumption: number, 
/**
 * Without a client's certificates.
 */
bytes: number, nonceBytes: number, holds: HeldCertificates, 
/**
 * Whether they leave with the server's Finished, unless it waits for a client's certificate
 * (RFC 8446 §4.6.1).
 */
early?: boolean, 
/**
 * Whether a client that names no `psk_key_exchange_modes` gets none.
 */
onlyIfAsked?: boolean, noneIfMutual?: boolean, };

export type Timestamps = { count: number, 
/**
 * The logs' algorithm: by default the issuer's if that is post-quantum, else ECDSA-P-256.
 */
algorithm?: Choice, };

export type TlsOptions = { 
/**
 * Without one, the two stacks negotiate it.
 */
cipherSuite?: Suite, 
/**
 * Empty for none, as when a client connects to an IP address.
 */
serverName: string, hybridShares: HybridShares, 
/**
 * In place of the server stack's own count.
 */
tickets?: number, 
/**
 * In place of the server stack's own size.
 */
ticketBytes?: number, resumption: Resumption, earlyData: boolean, 
/**
 * The client's copy of the semi-static key is from an earlier period.
 */
staleKey: boolean, };

export type Totals = { packets: number, 
/**
 * Of IP packets.
 */
bytes: number, };

/**
 * One run, packet by packet.
 */
export type Trace = { times: ByMilestone<number | null>, 
/**
 * Runs without gaps from 0 to the last byte, or as far as `packets` does.
 */
path: Array<Wait>, 
/**
 * Milliseconds by cause. They sum to the time of the last byte or, in a run that failed, of
 * the client's last step.
 */
causes: Causes, 
/**
 * All packets, and their IP bytes, in each direction until the last byte.
 */
sent: Sent, 
/**
 * An end gave up before the last byte.
 */
failed: boolean, };

/**
 * A transport, with its own settings for each end.
 *
 * ```
 * use pqcost_flights::Side;
 * use pqcost_network::{Packets, TcpSettings, Transport};
 *
 * let mut tcp = TcpSettings::default();
 * tcp.server.initcwnd = 32;
 * let transport = Transport::Tcp(tcp);
 * assert_eq!(transport.carrier().initial_window(Side::Client), Packets(10));
 * assert_eq!(transport.carrier().initial_window(Side::Server), Packets(32));
 * ```
 */
export type Transport = { "tcp": BySide<TcpEnd> } | { "quic": QuicSettings } | { "dtls": DtlsSettings } | { "eap": EapSettings };

export type TransportBounds = { 
/**
 * Until each moment, however small the flights are.
 */
roundTrips: ByMilestone<number>, senders: BySide<SenderBounds>, 
/**
 * Whether an end sends nothing of a flight until it has computed all of it.
 */
computesFirst: BySide<boolean>, };

/**
 * A setting under the transport's name in a scenario. It reaches the member of the transport's
 * settings that has the same name.
 */
export type TransportField = { name: string, label: string, meaning: string, takes: Takes, unit: string | null, default: SettingValue | null, 
/**
 * The composer folds it away.
 */
rare: boolean, 
/**
 * A slider's stops: from, to and step, and then any `marks`.
 */
slider: [number, number, number] | null, marks: Array<number>, };

export type TransportTraits = { 
/**
 * Its `transport.kind`, and the group beside that for its `fields`.
 */
name: string, label: string, 
/**
 * On the composer's button, where the label is too long for it.
 */
shortLabel: string | null, 
/**
 * The names of the protocols that it carries, if not all.
 */
carries: Array<string> | null, 
/**
 * TLS's messages go in records.
 */
records: boolean, 
/**
 * They go bare in CRYPTO frames, and the hellos carry transport parameters (RFC 9001).
 */
cryptoFrames: boolean, 
/**
 * It is DTLS: its records are datagrams.
 */
datagrams: boolean, 
/**
 * Each end has an `initcwnd` and a `congestion`, which its settings take under `ends`.
 */
window: boolean, 
/**
 * It is the kernel's stream socket, with Nagle's algorithm, fq, buffered writes and ICMP.
 */
streamSocket: boolean, 
/**
 * It sends one fragment a round trip, and carries the handshake alone: no request follows.
 */
lockStep: boolean, 
/**
 * A web client or server may have it besides TCP, so a list of stacks names those that lack it.
 */
addOn: boolean, 
/**
 * It carries no HTTP, and has programs and, as a rule, a CA of its own.
 */
offTheWeb: boolean, 
/**
 * The one version of HTTP that it carries, which no other transport does.
 */
http: string | null, 
/**
 * The transport that the page shows beside it.
 */
rival: string | null, 
/**
 * The stack of an end that names none, where that is not the usual one.
 */
stack: string | null, 
/**
 * The title under which the composer folds its rarer settings away.
 */
details: string, fields: Array<TransportField>, };

/**
 * What proves the client's address (RFC 9000 §8.1).
 */
export type Validation = "handshake" | "retry" | "token";

/**
 * A stretch of the critical path.
 */
export type Wait = { cause: Cause, 
/**
 * The end that waited, computed or sent.
 */
side: Side, startMs: number, endMs: number, };
