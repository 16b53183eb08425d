// The TLS Secrets in a Kubernetes manifest, which may hold several documents, or a List.
import { loadAll, YAMLException } from "js-yaml";
import { InputError } from "../input/errors.ts";
import { isObject } from "../scenario/fields.ts";

export interface Secret {
  /** With its namespace. */
  name?: string;
  /** The text of `tls.crt`, as PEM or in base64. No key is read. */
  certificates: string;
}

export function secretsIn(manifest: string): Secret[] {
  const objects = documentsIn(manifest)
    .flatMap((document) =>
      isObject(document) && Array.isArray(document.items) ? document.items : document,
    )
    .filter(isObject);
  return objects.flatMap(({ type, data, stringData, metadata }) => {
    const [given] = [stringData, data].flatMap((fields) =>
      isObject(fields) ? (fields["tls.crt"] ?? []) : [],
    );
    // One that is meant for TLS and has no chain yet is a service that cannot be checked.
    const certificates = given ?? (type === "kubernetes.io/tls" ? "" : undefined);
    if (typeof certificates !== "string") return [];
    const parts = isObject(metadata) ? [metadata.namespace, metadata.name] : [];
    return {
      name: parts.filter((part) => typeof part === "string").join("/") || undefined,
      certificates,
    };
  });
}

function documentsIn(manifest: string): unknown[] {
  try {
    return loadAll(manifest);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The parser's own message quotes the lines about the fault, which may be those of a key.
    throw new InputError(
      error.mark ? `line ${error.mark.line + 1}` : "",
      "is not valid YAML. Render a template first",
    );
  }
}
