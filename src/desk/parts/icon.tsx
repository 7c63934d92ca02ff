const paths = {
  needs: "M3 13h5l2 3h4l2-3h5M3 13l3-8h12l3 8v6H3z",
  status: "M3 12h4l3-7 4 14 3-7h4",
  jobs: "M6 21V4h12l-3 4.5 3 4.5H6",
  activity: "M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0",
  archive: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  stop: "M8.5 3h7L21 8.5v7L15.5 21h-7L3 15.5v-7zM8 12h8",
  back: "M15 5l-7 7 7 7",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.01",
  cross: "M6 6l12 12M18 6 6 18",
  check: "M5 13l4.5 4.5L19 7",
  warning: "M12 4 2.5 20h19zM12 10v4m0 3v.01",
};

export type IconName = keyof typeof paths;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={paths[name]} />
  </svg>
);
