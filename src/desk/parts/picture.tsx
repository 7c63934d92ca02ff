import { useState } from "preact/hooks";
import { commonWords } from "../words/common.ts";

/** `route` is one of the service's. A tap opens the picture in its full size. */
export function Picture({ route, name }: { route: string; name: string }) {
  const [isGone, setGone] = useState(false);
  if (isGone) return <p class="soft">{commonWords.value.pictureGone(name)}</p>;
  return (
    <a class="picture" href={`api/${route}`} target="_blank" rel="noopener">
      <img src={`api/${route}`} alt={name} loading="lazy" onError={() => setGone(true)} />
    </a>
  );
}

export const OwnPictures = ({ names }: { names: readonly string[] }) =>
  names.length > 0 ? (
    <div class="pictures">
      {names.map((name) => (
        <Picture key={name} route={`images/${name}`} name={commonWords.value.picture} />
      ))}
    </div>
  ) : null;
