/** Work outside the store that a decision calls for. It is stored with the decision and run afterwards. */
export type Effect =
  | { kind: "post"; post: number; session: string }
  | { kind: "write_charter" }
  | { kind: "commit_docs" }
  | { kind: "commit_page" };
