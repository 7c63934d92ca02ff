import { encode } from "uqr";
import { settingsWords } from "../words/settings.ts";

export function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={settingsWords.value.qr}>
      <path d={squares.join("")} />
    </svg>
  );
}
