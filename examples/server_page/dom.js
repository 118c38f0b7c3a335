// Making elements.

export const $ = (selector) => document.querySelector(selector);

/** Make an element. A string becomes a text node, so a player's name is never read as HTML. */
export function el(tagAndClasses, properties, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Give an element new children, but keep what is the same: a replaced button loses its click. */
export function update(element, ...children) {
  const wanted = [...el("div", {}, children).childNodes];
  wanted.forEach((node, n) => {
    const old = element.childNodes[n], isWhole = node.nodeName === "BUTTON";
    if (!old) return element.append(node);
    if (!old.cloneNode(isWhole).isEqualNode(node.cloneNode(isWhole))) return old.replaceWith(node);
    old.onclick = node.onclick;
    update(old, [...node.childNodes]);
  });
  while (element.childNodes.length > wanted.length) element.lastChild.remove();
}

export const row = (tag, cells) => el("tr", {}, cells.map((cell) => el(tag, {}, cell)));
export const joined = (parts, between) => parts.map((part, n) => [n > 0 && between, part]);
export const named = (name) => el("bdi", {}, name); // A right-to-left name must not reorder a line.

/** Lay out the server's description of the rules. Each paragraph starts with its title. */
export function paragraphs(description) {
  return description.split("\n\n").map((paragraph) => {
    const end = paragraph.indexOf(".") + 1;
    return el("p", {}, el("b", {}, paragraph.slice(0, end)), paragraph.slice(end));
  });
}
