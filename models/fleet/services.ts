// From a folder to its services: certificate files, Kubernetes Secrets, and tables that describe them.

import { MAX_CERTIFICATE_INPUT } from "../certificates/extract.ts";
import { InputError } from "../input/errors.ts";
import { decodeText } from "../input/text.ts";
import { formatNumber } from "../wording/format.ts";
import type { Folder, Service } from "./service.ts";
import { openServiceTable, type ServiceTable, type TableOptions } from "./table.ts";

export const MAX_SERVICES = 100_000;
const MAX_LIST_BYTES = 128 * 2 ** 20;

export interface Services {
  services: Service[];
  /** Files that hold no certificate, such as keys. */
  skipped: string[];
  tables: (Pick<ServiceTable, "readings"> & { path: string })[];
}

const KINDS = {
  chain: /\.(pem|crt|cer|cert|der|p7b|p7c|chain|ca-bundle|p12|pfx|jks)$/i,
  manifest: /\.(ya?ml|json)$/i,
  table: /\.(csv|tsv)$/i,
  /** These count only if they turn out to hold a certificate. */
  text: /(^|\/)[^./]+$|\.(txt|out|log)$/i,
};

export function kindOfFile(path: string): keyof typeof KINDS | undefined {
  return (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((kind) => KINDS[kind].test(path));
}

/** Version control, and the older copies that Kubernetes keeps in a mounted Secret. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

/** A file that cannot be read becomes a service with an `error`. One that a table names is that table's. */
export async function findServices(folder: Folder, options: TableOptions = {}): Promise<Services> {
  if (folder.paths.length > MAX_SERVICES) {
    throw new InputError(
      "",
      `there are more than the limit of ${formatNumber(MAX_SERVICES)} files`,
    );
  }
  const found: Services = { services: [], skipped: [], tables: [] };
  const named = new Set<string>();
  const take = async (path: string, read: () => Promise<Service[]>): Promise<void> => {
    try {
      const services = await read();
      if (services.length === 0) found.skipped.push(path);
      for (const service of services) found.services.push({ file: path, ...service });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.services.push({ name: path, file: path, error: error.message });
    }
  };
  const paths = folder.paths.toSorted();
  for (const path of paths.filter((one) => kindOfFile(one) === "table")) {
    await take(path, async () => {
      const table = openServiceTable(await folder.read(path, MAX_LIST_BYTES), path, options);
      if (!table) return [];
      found.tables.push({ path, readings: table.readings });
      return table.services(folder, named);
    });
  }
  for (const path of paths.filter((one) => kindOfFile(one) !== "table" && !named.has(one))) {
    await take(path, () => servicesIn(folder, path));
  }
  if (found.services.length <= MAX_SERVICES) return found;
  throw new InputError(
    "",
    `there are more than the limit of ${formatNumber(MAX_SERVICES)} services`,
  );
}

async function servicesIn(folder: Folder, path: string): Promise<Service[]> {
  const kind = kindOfFile(path);
  if (kind === undefined) return [];
  const bytes = await folder.read(path, kind === "chain" ? MAX_CERTIFICATE_INPUT : MAX_LIST_BYTES);
  const text = decodeText(bytes);
  if (kind === "manifest" && /tls\.crt|kubernetes\.io\/tls/.test(text)) {
    const secrets = (await import("./secrets.ts")).secretsIn(text);
    return secrets.map(({ name, certificates }, index) => ({
      name: secrets.length > 1 ? `${path}: ${name ?? index + 1}` : path,
      server: { certificates },
    }));
  }
  const hasCertificate = /(BEGIN|END) ((X509 |TRUSTED )?CERTIFICATE|PKCS ?#?7)-/.test(text);
  // A key, a request or a revocation list is often named as a certificate is.
  const isChain =
    kind === "chain"
      ? hasCertificate || !text.includes("-----BEGIN ")
      : kind === "text" && hasCertificate;
  return isChain ? [{ name: path, server: { certificates: bytes } }] : [];
}
