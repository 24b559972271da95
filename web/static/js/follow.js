// Follows the link that goes on with long work, so that nobody has to keep pressing it.

/** @type {HTMLAnchorElement | null} */
const link = document.querySelector("a[data-follow]");
if (link) setTimeout(() => location.replace(link.href), 1000);
