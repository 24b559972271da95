/** @import { Site } from "./sites.js" */

/**
 * An element, reduced to what decides its text.
 * @typedef {object} Part
 * @property {string} tag
 * @property {string[]} classes
 * @property {(Part | string)[]} children
 * @property {boolean} [keepsSpace] Its line breaks and spaces are shown as they are.
 * @property {string} [tex] The source of a formula, which stands for all that draws it.
 * @property {number} [start] The first number of a list.
 */

/**
 * @typedef {object} PageTurn
 * @property {"user" | "assistant"} role
 * @property {Part[]} parts
 * @property {string} model
 * @property {boolean} unfinished
 * @property {boolean} selected The member's selection begins in it.
 */

/** @typedef {{system: string, turns: PageTurn[], selection: string}} Page */

/**
 * Reads the open chat, and changes nothing. The browser runs a copy of this function in the page, so it can use
 * nothing outside itself.
 * @param {Site[]} sites
 * @returns {string} A Page as JSON, since browsers cut deep objects short.
 */
export function readPage(sites) {
  const neverSaid =
    'button, [role="button"], [role="toolbar"], [role="menu"], [role="tooltip"], [aria-hidden="true"]:not(.katex-html), [hidden], ' +
    ".sr-only, .cdk-visually-hidden, script, style, template, noscript, svg, select, textarea, iframe";

  /** @type {(element: Element) => boolean} */
  const isUndrawn = (element) => getComputedStyle(element).display === "none";
  /** @type {(element: Element, site: Site) => boolean} */
  const isFurniture = (element, site) => element.matches(`${neverSaid}, ${site.furniture}`) || isUndrawn(element);
  /** @type {(element: Element | null) => boolean} */
  const isShown = (element) => !element || (!isUndrawn(element) && isShown(element.parentElement));

  /** @type {(element: Element, site: Site) => Part} */
  function reduce(element, site) {
    /** @type {Part} */
    const part = { tag: element.localName, classes: [...element.classList], children: [] };
    const source = element.matches(".katex, math") ? element.querySelector("annotation")?.textContent : element.getAttribute("data-math");
    if (source) return { ...part, tex: source };
    // A saved page may have lost its stylesheet, and then only the class tells.
    part.keepsSpace = /^(pre|break-spaces)/.test(getComputedStyle(element).whiteSpace) || element.matches(".whitespace-pre-wrap");
    if (element instanceof HTMLOListElement) part.start = element.start;
    for (const child of element.childNodes) {
      if (child instanceof Text) part.children.push(child.data);
      else if (child instanceof Element && !isFurniture(child, site) && !child.matches(".katex-mathml:has(+ .katex-html)")) part.children.push(reduce(child, site));
    }
    return part;
  }

  /** @type {(element: Element, site: Site) => Element[]} */
  function contentOf(element, site) {
    const children = [...element.children].filter((child) => !isFurniture(child, site));
    return children.flatMap((child) => (child.matches(site.content) ? [child] : contentOf(child, site)));
  }

  /** @type {(site: Site) => PageTurn[]} */
  function turnsOf(site) {
    const anyTurn = `${site.user}, ${site.assistant}`;
    const picker = site.modelPicker ? document.querySelector(site.modelPicker) : null;
    const picked = picker instanceof HTMLElement ? picker.innerText : "";
    const selection = getSelection();
    const turns = [...document.querySelectorAll(anyTurn)].filter((turn) => !turn.parentElement?.closest(anyTurn) && isShown(turn));
    return turns.map((turn) => {
      const isReply = turn.matches(site.assistant);
      const content = turn.querySelector(site.content) ? contentOf(turn, site) : [turn];
      return {
        role: isReply ? "assistant" : "user",
        parts: content.map((element) => reduce(element, site)),
        model: isReply ? ((site.modelAttribute && turn.getAttribute(site.modelAttribute)) ?? picked) : "",
        unfinished: Boolean(turn.closest(site.unfinished) ?? turn.querySelector(site.unfinished)),
        selected: selection?.isCollapsed === false && turn.contains(selection.anchorNode),
      };
    });
  }

  /** @returns {string} */
  function selectedText() {
    const field = document.activeElement;
    if (field instanceof HTMLTextAreaElement) return field.value.slice(field.selectionStart, field.selectionEnd);
    return field instanceof HTMLInputElement && field.type === "password" ? "" : (getSelection()?.toString() ?? "");
  }

  const site =
    sites.find(({ hosts }) => hosts.includes(location.hostname)) ?? sites.find(({ user, assistant }) => document.querySelector(`${user}, ${assistant}`));
  /** @type {Page} */
  const page = { system: site?.system ?? "", turns: site ? turnsOf(site) : [], selection: selectedText().trim() };
  return JSON.stringify(page);
}
