import * as v from "valibot";
import {
  extractFromText,
  MAX_CERTIFICATE_INPUT,
  requireCertificates,
} from "../certificates/extract.ts";
import { InputError } from "../input/errors.ts";
import { recentValues } from "../work/recent.ts";
import { type AlgorithmChoice, algorithmSchema } from "./algorithm.ts";
import { anyText, choice, described, flag, group, integer, list } from "./fields.ts";

/** The signatures that are sent beside those of the server's chain. */
export const COMPANIONS = ["timestamps", "staple", "client"] as const;

const MAX_CHAIN_DEPTH = 16;
const chain = list(algorithmSchema, 1, MAX_CHAIN_DEPTH);

const cleaned = recentValues<string>();

/** Only certificates come out, so no private key outlives the check of a scenario. */
const certificates: v.GenericSchema<string> = v.pipe(
  anyText(MAX_CERTIFICATE_INPUT),
  v.rawTransform(({ dataset: { value }, addIssue, NEVER }) => {
    try {
      return cleaned(value, () => requireCertificates(extractFromText(value)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      addIssue({ message: error.message });
      return NEVER;
    }
  }),
);

/** How one end proves who it is. */
export const identitySchema = group({
  chain: v.optional(described("The key of each certificate, leaf first, root last.", chain)),
  pki: v.optional(
    described(
      "Who issued chain: a private CA, or a public one, whose certificates hold more and two timestamps.",
      choice(["private", "public"]),
    ),
  ),
  certificates: v.optional(
    described("In place of chain: the certificates that are sent, as PEM text.", certificates),
  ),
  swap: v.optional(
    described(
      "With certificates: new keys, leaf first. The last one stands for all further levels.",
      chain,
    ),
  ),
  keepClassical: v.optional(
    described(
      "Signatures that do not follow the chain, or its swap, to post-quantum algorithms.",
      list(choice(COMPANIONS), 0, COMPANIONS.length),
    ),
  ),
  rawPublicKey: v.optional(
    described("Send the leaf's key alone, which the peer trusts beforehand (RFC 7250).", flag()),
    false,
  ),
  omitRoot: v.optional(described("Leave out a root that is among certificates.", flag()), false),
  intermediates: v.optional(choice(["sent", "suppressed"]), "sent"),
  scts: v.optional(
    described(
      "Signed certificate timestamps in the leaf, in place of any that it has.",
      group({ count: integer(0, 16), algorithm: v.optional(algorithmSchema) }),
    ),
  ),
  ocsp: v.optional(described("Staple an OCSP response for the leaf.", flag()), false),
  compression: v.optional(
    described(
      "RFC 8879: an algorithm, or the one that the two stacks agree on.",
      choice(["none", "negotiated", "zlib", "brotli", "zstd"]),
    ),
    "none",
  ),
  cached: v.optional(described("The peer already has the chain (RFC 7924).", flag()), false),
  merkleTree: v.optional(
    described(
      "Send a Merkle Tree Certificate in place of the chain.",
      group({
        kind: choice(["standalone", "landmark"]),
        levels: v.optional(
          described("Hashes in the proof: by default 12, or 23 from a landmark.", integer(0, 40)),
        ),
        cosignatures: v.optional(
          described("In a standalone certificate, with the CA's: by default 2.", integer(1, 16)),
        ),
      }),
    ),
  ),
  addedBytes: v.optional(described("Pads the chain, to probe a threshold.", integer(0, 1e6)), 0),
});

export type Identity = v.InferOutput<typeof identitySchema>;

/** A generated chain with new keys. The last of `swap` stands for all further levels. */
export function swappedChain(chain: AlgorithmChoice[], swap: AlgorithmChoice[]): AlgorithmChoice[] {
  return chain.map((key, level) => swap[level] ?? swap.at(-1) ?? key);
}
