/** Starts Swagger UI, whose bundle is a classic script that leaves a global behind. */

import { rooted } from "../api/root.js";

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  url: rooted("/openapi.yaml"),
  dom_id: "#spec",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // By default it would send the spec's address to an outside validator.
  validatorUrl: null,
});
