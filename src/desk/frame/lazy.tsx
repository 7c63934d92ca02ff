import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Failure } from "../parts/controls.tsx";
import { commonWords } from "../words/common.ts";

/** A page whose code is fetched when it is first opened. A browser remembers a failed import until it is reloaded. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  let Loaded: FunctionComponent | null = null;
  return () => {
    const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
    useEffect(() => {
      const keep = (page: FunctionComponent) => {
        Loaded = page;
        setState("loaded");
      };
      load().then(keep, () => setState("failed"));
    }, []);
    if (Loaded || state !== "failed") return Loaded && <Loaded />;
    return (
      <div class="row">
        <Failure of={{ error: commonWords.value.notRead }} />
        <Button onClick={() => location.reload()}>{commonWords.value.reload}</Button>
      </div>
    );
  };
}
