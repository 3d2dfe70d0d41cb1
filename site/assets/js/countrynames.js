// Which country a code or name means.
import { table } from "./page.js";
import { folded } from "./search.js";

// "Saint Vincent and the Grenadines" is "St. Vincent & Grenadines", but AND is Andorra.
const keyOf = (text) =>
  folded(text)
    .replace(/^the | (and|the)\b/g, "")
    .replace(/^saint /, "st ");

/** `called` gives a country of countries.json, and `namesIn` parts a pasted text into names and codes. */
export async function loadCountryNames() {
  const [{ countries }, others] = await Promise.all([table("data/countries.json"), table("data/country-names.json")]);
  const known = new Map(
    countries.flatMap((each) => [each.iso2, each.iso3, each.name].map((key) => [keyOf(key), each])),
  );
  for (const [name, iso2] of Object.entries(others)) known.set(keyOf(name), known.get(keyOf(iso2)));
  const called = (text) => known.get(keyOf(text));

  // Names hold commas and spaces, so a text is parted only if it is none.
  const atCommas = (text) => (called(text) ? [text] : text.split(","));
  const atSpaces = (text) => (called(text) || /\S{4}/.test(text) ? [text.trim()] : text.split(/\s+/));
  const namesIn = (pasted) =>
    pasted
      .split(/[;\t\r\n]/)
      .flatMap(atCommas)
      .flatMap(atSpaces)
      .filter(Boolean);
  return { called, namesIn };
}
