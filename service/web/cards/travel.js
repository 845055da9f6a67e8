/** Shows cards moving. The page is right at once, and copies fly above it. */

const FLIGHT_MS = 260;
const STAGGER_MS = 45;
const MOST_FLIGHTS = 24;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Flight
 * @property {string} from  A selector for where the card lay.
 * @property {string} to  A selector for the card where it lies now.
 */

/**
 * @param {HTMLElement} root
 * @param {Flight[]} flights
 * @param {() => void} draw  Brings the page up to date.
 */
export function travel(root, flights, draw) {
  if (calm.matches || document.hidden || flights.length > MOST_FLIGHTS) return draw();
  const starts = flights.map(({ from, to }) => {
    const covered = root.querySelector(`.pile > :is(${to})`);
    return {
      start: root.querySelector(from)?.getBoundingClientRect(),
      covered: covered && copyOf(covered, covered.getBoundingClientRect()),
    };
  });
  draw();
  const ends = flights.map(({ to }) => {
    const target = root.querySelector(to);
    return { target, end: target?.getBoundingClientRect() };
  });
  ends.forEach(({ target, end }, index) => {
    const { start, covered } = starts[index];
    if (!target || !start?.width || !end?.width) return;
    const copy = copyOf(target, end);
    const delay = Math.min(index, 4) * STAGGER_MS;
    const scale = Math.min(start.width, start.height) / end.width;
    const transform = `translate(${start.x - end.x}px, ${start.y - end.y}px) scale(${scale})`;
    document.body.append(covered ?? "", copy);
    target.animate({ opacity: [0, 0] }, FLIGHT_MS + delay);
    const flight = copy.animate(
      { transform: [transform, "none"] },
      { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" },
    );
    flight.onfinish = () => {
      copy.remove();
      covered?.remove();
    };
  });
}

/**
 * A card's likeness, to be shown above the page.
 * @param {Element} original
 * @param {DOMRect} place
 */
export function copyOf(original, place) {
  const copy = document.createElement("span");
  copy.className = `${original.className} flying`;
  copy.ariaHidden = "true";
  copy.append(...[...original.children].map((child) => child.cloneNode(true)));
  copy.style.setProperty("--seat", getComputedStyle(original).getPropertyValue("--seat"));
  copy.style.setProperty("--card", `${place.width}px`);
  Object.assign(copy.style, { left: `${place.x}px`, top: `${place.y}px` });
  return copy;
}

/**
 * Says no to a move on the card itself, where the player is looking.
 * @param {Element | null} element
 */
export function shake(element) {
  const glow = "0 0 0 3px #ff6a5c";
  const translate = calm.matches ? "0" : ["0", "-7px", "6px", "-4px", "0"];
  element?.animate({ translate, boxShadow: [glow, glow] }, 350);
}
