import { createHash } from "node:crypto";

/** SHA-256, in hexadecimal. Folder names, sockets and stored records are made from it, so it cannot change. */
export const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
