// A word in ASJPcode as approximate IPA. A symbol stands for several sounds, and gets the most usual one.
import { parseAsjpcode } from "./sounds.js";

/** `tables` is ipa.json. */
export function approximateIpa(form, tables) {
  const sound = (symbol, place) => (place > 0 && tables.raised[symbol]) || tables.approximate[symbol];
  const word = (text) => parseAsjpcode(text, tables).segments.flatMap((segment) => [...segment].map(sound));
  return form
    .split(" ")
    .map((text) => word(text).join(""))
    .join(" ")
    .normalize("NFC");
}
