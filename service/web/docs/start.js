/** Starts Swagger UI, whose bundle is a classic script that leaves a global behind. */

import { rooted } from "../api/root.js";

/** @typedef {{get: (key: string) => any}} Entry  Swagger UI's immutable map. */

/**
 * Moves the operations that do not fit the running example game to sections of their own, so that
 * the page can be tried from top to bottom. The spec itself keeps their tags, because generated
 * clients name their modules after them.
 * @param {any} original
 */
function withLastSections(original) {
  const spec = structuredClone(original);
  const all = Object.values(spec.paths).flatMap(Object.values);
  for (const { name, description, operations } of spec["x-last-sections"]) {
    spec.tags.push({ name, description });
    for (const operation of all) {
      const step = operations.indexOf(operation.operationId);
      if (step >= 0) Object.assign(operation, { tags: [name], "x-step": step });
    }
  }
  return spec;
}

/** @param {Entry} entry */
const stepOf = (entry) => entry.get("operation").get("x-step") ?? 0;

/** @param {(spec: object) => unknown} update */
const updateJsonSpec = (update) => (/** @type {object} */ spec) => update(withLastSections(spec));

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  url: rooted("/openapi.yaml"),
  dom_id: "#spec",
  plugins: [() => ({ statePlugins: { spec: { wrapActions: { updateJsonSpec } } } })],
  operationsSorter: (/** @type {Entry} */ a, /** @type {Entry} */ b) => stepOf(a) - stepOf(b),
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // By default it would send the spec's address to an outside validator.
  validatorUrl: null,
});
