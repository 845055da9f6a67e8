/** Where the site is: at the top of its host, or under a path such as `/cards` at a proxy. */

/** Empty at the top of a host. This module is served as `ROOT/static/api/root.js`. */
export const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/**
 * The address of one of the server's paths, for a link or a request.
 * @param {string} path
 */
export function rooted(path) {
  return ROOT + path;
}

/** This page's path, as the server's routes name it. */
export function currentPath() {
  const { pathname } = location;
  return pathname.startsWith(ROOT) ? pathname.slice(ROOT.length) || "/" : pathname;
}
