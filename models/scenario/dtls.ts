// How large a DTLS datagram is, and may be.

/** wolfSSL's WOLFSSL_MAX_MTU. */
export const USUAL_DATAGRAM = 1400;
const IP_AND_UDP = { ipv4: 28, ipv6: 48 };

interface Path {
  mtu: number;
  ip: keyof typeof IP_AND_UDP;
}

/** The most that a UDP datagram holds if IP is to leave it whole. */
export function udpRoom({ mtu, ip }: Path): number {
  return mtu - IP_AND_UDP[ip];
}

export function datagramBytesOf(scenario: {
  network: Path;
  transport: { dtls: { datagramBytes?: number } };
}): number {
  const { network, transport } = scenario;
  return transport.dtls.datagramBytes ?? Math.min(USUAL_DATAGRAM, udpRoom(network));
}
