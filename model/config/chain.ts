import { X509Certificate } from "node:crypto";

/** Reads the certificates of a PEM text that the schema has checked. */
export function readChain(pem: string = ""): X509Certificate[] {
  return (pem.match(/-----BEGIN[^]*?-----END.*/g) ?? []).map((block) => new X509Certificate(block));
}

export function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

/** Returns the CA certificate among `authorities` that the chain leads to. */
export function anchorOf(chain: string, authorities?: string): X509Certificate | undefined {
  const links = readChain(chain);
  return readChain(authorities).find((authority) => links.some((link) => isIssuedBy(link, authority)));
}
