// How each chat site marks its turns. Away from its own address a site is known by its markup, so a saved
// copy reads the same. Labels are translated and tags change, so these are attributes and classes wherever there are any.

/**
 * @typedef {object} Site
 * @property {string} system The product's name.
 * @property {string[]} hosts Where it lives, which tells a changed site from an unknown one.
 * @property {string} user The member's turns.
 * @property {string} assistant The AI's turns.
 * @property {string} content The parts of a turn that hold its words. A turn with none is read whole.
 * @property {string} furniture What stands among those words without being said.
 * @property {string} unfinished A reply that is still being written, or something in or around one.
 * @property {string} [modelAttribute] Names the model, on a reply.
 * @property {string} [modelPicker] Names the model that is chosen now.
 * @property {string} promptBox
 */

/** @type {Site[]} */
export const sites = [
  {
    system: "ChatGPT",
    hosts: ["chatgpt.com", "chat.openai.com"],
    user: '[data-message-author-role="user"]',
    assistant: '[data-message-author-role="assistant"]',
    content: ".markdown, .whitespace-pre-wrap",
    furniture: '[data-testid*="citation"]',
    unfinished: ".result-streaming, .streaming-animation",
    modelAttribute: "data-message-model-slug",
    promptBox: "#prompt-textarea",
  },
  {
    system: "Claude",
    hosts: ["claude.ai"],
    user: '[data-testid="user-message"]',
    assistant: ":is(.font-claude-response, .font-claude-message):not(#markdown-artifact, #markdown-artifact *)",
    content: ".standard-markdown, .progressive-markdown",
    furniture: '.font-ui, #markdown-artifact, [class~="group/tag"], div:has(+ div > pre.code-block__code):not(:has(p, pre))',
    unfinished: '[data-is-streaming="true"]',
    modelPicker: '[data-testid="model-selector-dropdown"]',
    promptBox: '[data-testid="chat-input"]',
  },
  {
    system: "Gemini",
    hosts: ["gemini.google.com"],
    user: "user-query, user-query-content",
    // A share page has the inner element alone.
    assistant: "model-response, response-container",
    content: ".query-text, .markdown-main-panel, message-content",
    furniture:
      "model-thoughts, .thoughts-container, .code-block-decoration, .table-footer, message-actions, sources-list, " +
      "source-footnote, sources-carousel-inline, source-inline-chip, mat-icon",
    unfinished: '.markdown-main-panel[aria-busy="true"]',
    modelPicker: '[data-test-id="logo-pill-label-container"]',
    promptBox: ".ql-editor",
  },
];
