// The lines between the map's cards: who holds what, and who threatens whom.

import { fill, svg } from "./dom.js";
import { icons, table } from "./live.js";

const MAX_WIRES = 150; // past this only the selected icon's are drawn; each card still lists its own
const BEND = 46;

export function wires(map, cards) {
  const element = svg("svg.wires", { "aria-hidden": "true" });
  let frame = null;

  function draw() {
    frame = null;
    const origin = map.getBoundingClientRect();
    const shown = (id) => cards.get(id)?.isConnected;
    const all = links().filter(({ from, to }) => shown(from) && shown(to));
    const few = all.length > MAX_WIRES ? all.filter(({ lit }) => lit).slice(0, MAX_WIRES) : all;
    const box = (id) => cards.get(id).getBoundingClientRect();
    fill(element, few.map((link) => wire(link, box(link.from), box(link.to), origin)));
  }

  const redraw = () => (frame ??= requestAnimationFrame(draw));
  new ResizeObserver(redraw).observe(map);
  return { element, redraw };
}

function links() {
  return icons().flatMap((card) =>
    card.links
      .filter(([, , style]) => style !== "within" || card.player)
      .map(([to, , style]) => ({ from: card.id, to, style, lit: [card.id, to].includes(table.selected) })),
  );
}

function wire({ style, lit }, from, to, origin) {
  const drop = { access: 16, threat: 26 }[style] ?? 8;
  const end = (box, other) => {
    const side = other.left >= box.right ? 1 : -1;
    return { x: (side > 0 ? box.right : box.left) - origin.left, y: box.top + drop - origin.top, side };
  };
  const [start, stop] = [end(from, to), end(to, from)];
  const reach = start.side === stop.side ? BEND / 2 : BEND;
  const handle = ({ x, y, side }) => `${x + side * reach} ${y}`;
  return svg(
    `g.${style}`,
    { class: lit && "lit" },
    svg("path", { d: `M${start.x} ${start.y}C${handle(start)} ${handle(stop)} ${stop.x} ${stop.y}` }),
    svg("circle", { cx: stop.x, cy: stop.y, r: 4 }),
  );
}
