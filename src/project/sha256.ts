import { createHash } from "node:crypto";

/** SHA-256, in hexadecimal. Folder names, sockets and stored records are made from it, so it cannot change. */
export const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex");
