// Lets the area to black out be drawn with a pointer or moved with the arrow keys. The form's four numbers stay the truth.

const form = document.querySelector("form[data-black-out]");
const frame = form.querySelector(".black-out");
const area = frame.querySelector(".black-out-area");
const status = form.querySelector("[data-position]");
const parts = ["left", "top", "width", "height"];
const arrows = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };
const smallest = 0.5;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const read = () => parts.map((part) => Number(form.elements[part].value));

function draw() {
  for (const part of parts) area.style[part] = `${form.elements[part].value}%`;
}

function write(values) {
  parts.forEach((part, i) => (form.elements[part].value = Math.round(values[i] * 10) / 10));
  draw();
}

function point(event) {
  const box = frame.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((share) => clamp(100 * share, 0, 100));
}

let start = null;
frame.addEventListener("pointerdown", (event) => {
  start = point(event);
  frame.setPointerCapture(event.pointerId);
});
frame.addEventListener("pointermove", (event) => {
  if (!start) return;
  const [x, y] = point(event);
  const [width, height] = [Math.abs(x - start[0]), Math.abs(y - start[1])];
  if (width >= smallest && height >= smallest) write([Math.min(x, start[0]), Math.min(y, start[1]), width, height]);
});
frame.addEventListener("lostpointercapture", () => (start = null));

frame.addEventListener("keydown", (event) => {
  if (!(event.key in arrows)) return;
  event.preventDefault();
  const [across, down] = arrows[event.key];
  const [left, top, width, height] = read();
  if (event.shiftKey) write([left, top, clamp(width + across, smallest, 100 - left), clamp(height + down, smallest, 100 - top)]);
  else write([clamp(left + across, 0, 100 - width), clamp(top + down, 0, 100 - height), width, height]);
  status.textContent = status.dataset.position.replace(/%(left|top|width|height)/g, (_, part) => form.elements[part].value);
});

form.addEventListener("input", draw);
frame.tabIndex = 0;
area.hidden = document.getElementById("black-out-keys").hidden = false;
draw();
