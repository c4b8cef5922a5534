import { X509Certificate } from "node:crypto";

/** From PEM as `certificates` has checked it. */
export function readChain(pem: string = ""): X509Certificate[] {
  return (pem.match(/-----BEGIN[^]*?-----END.*/g) ?? []).map((block) => new X509Certificate(block));
}

export function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

/** The one of `authorities` that vouches for a chain. */
export function anchorOf(chain: string, authorities?: string): X509Certificate | undefined {
  const links = readChain(chain);
  return readChain(authorities).find((authority) => links.some((link) => isIssuedBy(link, authority)));
}
