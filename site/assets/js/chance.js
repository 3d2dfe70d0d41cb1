// Whether a list is closer than the nearest of many unrelated ones might be, as in distances/chance.py.
import { table } from "./page.js";

/** Gives the test, which takes a pair's distances. */
export async function loadChance() {
  const { luck, mostItems } = await table("data/chance.json");
  return ({ ldnd, shared }) => !(ldnd < 1 - luck / Math.sqrt(Math.min(shared, mostItems)));
}
