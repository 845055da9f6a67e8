/**
 * Describes elements, and brings the page into line with a description. Elements that stay are
 * kept, so a tap or the focus survives the other seats' moves. Strings only ever become text.
 */

/**
 * @typedef {Record<string, any>} Props  Attributes, and also `key` to tell siblings apart,
 *   `onclick` and the like, and `vars` for CSS custom properties.
 * @typedef {{selector: string, props: Props, children: Child[]}} Sketch
 * @typedef {Sketch | Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {identity: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector  A tag and its fixed classes, such as `button.primary`.
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {Sketch}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children };
}

/**
 * An element that stays outside the reach of its parent's `render`, for another module to fill.
 * @param {string} className
 */
export function region(className) {
  return Object.assign(document.createElement("div"), { className });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.identity, node]));
  /** @type {Map<string, number>} */
  const counts = new Map();
  const nodes = leaves(children).map((child) => {
    if (child instanceof Node) return child;
    const kind = typeof child === "object" ? `${child.selector} ${child.props.key}` : "text";
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const identity = `${kind} ${counts.get(kind)}`;
    return draw(parent, old.get(identity), identity, child);
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Child} child
 * @returns {(Sketch | Node | string | number)[]}
 */
function leaves(child) {
  if (Array.isArray(child)) return child.flatMap(leaves);
  return child || child === 0 ? [child] : [];
}

/**
 * @param {Element} parent
 * @param {Node | undefined} node
 * @param {string} identity
 * @param {Sketch | string | number} child
 * @returns {Node}
 */
function draw(parent, node, identity, child) {
  if (typeof child !== "object") {
    const text = node ?? document.createTextNode("");
    if (text.nodeValue !== String(child)) text.nodeValue = String(child);
    drawn.set(text, { identity, props: {} });
    return text;
  }
  const [tag, ...classes] = child.selector.split(".");
  const space = tag === "svg" ? SVG : parent.namespaceURI;
  const element = /** @type {HTMLElement} */ (node ?? document.createElementNS(space, tag));
  const className = [...classes, child.props.class].flat().filter(Boolean).join(" ");
  /** @type {Props} */
  const props = { ...child.props, class: className || null, key: null };
  const before = drawn.get(element)?.props ?? {};
  render(element, child.children);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) assign(element, name, props[name], before[name]);
  }
  drawn.set(element, { identity, props });
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 * @param {any} before
 */
function assign(element, name, value, before) {
  if (name === "vars") {
    for (const key of Object.keys({ ...before, ...value })) {
      if (value?.[key] !== before?.[key]) element.style.setProperty(`--${key}`, value?.[key] ?? "");
    }
  } else if (name.startsWith("on") || name === "value" || name === "checked") {
    Reflect.set(element, name, value ?? null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
