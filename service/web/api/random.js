/** Text that nobody can guess. `crypto.randomUUID` is missing on plain HTTP, which phones use. */
export function randomText() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
