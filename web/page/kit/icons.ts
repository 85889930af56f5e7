// Line drawings on a square of 24.

const PATHS = {
  back: "M19 12H5m6-6-6 6 6 6",
  next: "M5 12h14m-6-6 6 6-6 6",
  right: "m4 13 5 5L20 6",
  close: "M6 6l12 12M18 6 6 18",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  redo: "m16 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h4",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  fillDown: "M6 3h12v6H6zM12 9v12m-4-4 4 4 4-4",
  fillRight: "M3 6h6v12H3zM9 12h12m-4-4 4 4-4 4",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6m0-6-6 6",
  download: "M12 3v12m-5-5 5 5 5-5M4 20h16",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  blank: "M6 3h8l5 5v13H6zM14 3v5h5",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  hint: "M9 17v-2a6.5 6.5 0 1 1 6 0v2zM10 21h4",
  steps: "M3 20h6v-5h6v-5h6V4",
  flag: "M7 21V4l12 4.5L7 13",
  dig: "m20 4-9 9m6-10 4 4M8 10l6 6-3 3-7 1 1-7z",
  mine: "M12 2v20M2 12h20M5 5l14 14M19 5 5 19M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12",
  star: "m12 3 2.7 6 6.3.6-4.8 4.3 1.5 6.4L12 17l-5.7 3.3 1.5-6.4L3 9.6 9.3 9z",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  warning: "M12 3 2 20h20zM12 10v4m0 3v.1",
  pen: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3 1 9-9m-3 3 3 3",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", `icon ${name}-icon`);
  picture.ariaHidden = "true";
  path.setAttribute("d", PATHS[name]);
  picture.append(path);
  return picture;
}
