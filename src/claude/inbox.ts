import { connect } from "node:net";

/** A session's inbox socket. With its token a post counts as the session's own, which bypass mode requires. */
export type Inbox = { socket: string; token?: string | undefined };

export type Post = { id: string; content: string };

export function ownInbox(): Inbox | null {
  const { CLAUDE_CODE_MESSAGING_SOCKET: socket, CLAUDE_CODE_MESSAGING_TOKEN: token } = process.env;
  return socket ? { socket, token } : null;
}

/** Resolves once the post is written. The inbox never answers: only the transcript tells whether it arrived. */
export function postTo({ socket, token }: Inbox, { id, content }: Post): Promise<void> {
  const lines = [
    ...(token ? [{ type: "auth", token }] : []),
    { type: "user", msg_id: id, message: { role: "user", content } },
  ];
  return new Promise((resolve, reject) => {
    const connection = connect(socket).on("error", reject).resume();
    connection.setTimeout(5000, () => connection.destroy(new Error("The inbox did not take the post in time")));
    connection.end(lines.map((line) => `${JSON.stringify(line)}\n`).join(""), () => {
      if (!connection.errored) resolve();
    });
  });
}
