import text from "@fontsource/ibm-plex-sans/files/ibm-plex-sans-latin-400-normal.woff2";
import bold from "@fontsource/ibm-plex-sans/files/ibm-plex-sans-latin-600-normal.woff2";
import display from "@fontsource/fraunces/files/fraunces-latin-600-normal.woff2";
import code from "@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2";

import { bytesOfBase64 } from "./files";

const FONTS = [
  { family: "Text", weight: "400", bytes: bytesOfBase64(text) },
  { family: "Text", weight: "700", bytes: bytesOfBase64(bold) },
  { family: "Display", weight: "600", bytes: bytesOfBase64(display) },
  { family: "Code", weight: "400", bytes: bytesOfBase64(code) },
];

/** The fonts are given as bytes, since a frame's policy lets it load nothing. */
export function addFonts(page: Document): void {
  for (const { family, weight, bytes } of FONTS) page.fonts.add(new FontFace(family, bytes, { weight }));
}
