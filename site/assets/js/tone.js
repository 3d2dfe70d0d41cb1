// Tones as segments of their own, as in the build's sounds/tone.py. `tables` is ipa.json.
import { convertIpa } from "./sounds.js";

export function segmentsWithTone(text, tables) {
  const { pattern, sameAs, carrier } = tables.tone;
  const word = text.normalize("NFD");
  const soundsUpTo = (end) => convertIpa(word.slice(0, end), tables).segments;
  const tones = [];
  for (const { 1: letters, 2: accent, index } of word.matchAll(new RegExp(pattern, "g"))) {
    const before = soundsUpTo(index);
    const place = before.length;
    if (letters) tones[place] = (tones[place] ?? "") + [...letters].map((each) => sameAs[each] ?? each).join("");
    // The accent of š or ń makes another sound, and is no tone.
    else if (String(soundsUpTo(index + 1)) === String(before)) tones[place] = (tones[place] ?? carrier) + accent;
  }
  return [tones[0], ...soundsUpTo(word.length).flatMap((segment, at) => [segment, tones[at + 1]])].filter(Boolean);
}
