// @ts-check
/// <reference lib="dom" />

const links = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("nav a")]);
/** @type {HTMLAnchorElement | undefined} */
let current;

/** @param {HTMLAnchorElement | undefined} link */
function show(link) {
  if (!link) return;
  current?.removeAttribute("aria-current");
  document.querySelector("section.shown")?.classList.remove("shown");
  current = link;
  link.setAttribute("aria-current", "step");
  link.scrollIntoView({ block: "nearest" });
  const panel = document.querySelector(link.hash);
  panel?.classList.add("shown");
  for (const list of panel?.querySelectorAll("ul") ?? []) {
    const row = list.querySelector(".target") ?? list.querySelector(".changed");
    if (row instanceof HTMLElement) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
}

document.documentElement.classList.add("stepping");
show(
  links.find((link) => link.hash === location.hash) ??
    links.find((link) => link.matches(".latest a:last-child")),
);

for (const link of links) {
  link.onclick = (event) => {
    event.preventDefault();
    show(link);
  };
}

document.onkeydown = (event) => {
  const at = links.findIndex((link) => link === current);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: links.length - 1 }[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(links[to]);
  current?.focus({ preventScroll: true });
};

// A row of the tree outlines its widget in the picture.
document.onpointerover = ({ target }) => {
  if (!(target instanceof Element)) return;
  const probe = target.closest(".window")?.querySelector(".probe");
  const box = (target.closest("li")?.dataset.box || "0,0 0x0").split(/[, x]/);
  ["x", "y", "width", "height"].forEach((name, index) => probe?.setAttribute(name, box[index]));
};
