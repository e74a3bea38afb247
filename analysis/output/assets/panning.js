// Moving and zooming a drawing by mouse, fingers or buttons.

const DRAG_SLACK = 5; // pixels that a click may wander

// `camera.box` is the part that shows, and `whole` the box that holds it all. Returns the framed picture and its buttons.
function panAndZoom(picture, camera, whole) {
  const pointers = new Map();
  let travelled = 0;
  const show = (box) => picture.setAttribute("viewBox", (camera.box = box).join(" "));

  function pan(across, down) {
    const [x, y, width, height] = camera.box;
    const unit = width / picture.getBoundingClientRect().width;
    show([x - across * unit, y - down * unit, width, height]);
  }

  function zoom(factor, around) {
    const [[x, y, width, height], frame] = [camera.box, picture.getBoundingClientRect()];
    const [across, down] = around ? [(around.x - frame.left) / frame.width, (around.y - frame.top) / frame.height] : [0.5, 0.5];
    const by = within(100, width * factor, 4 * whole[2]) / width;
    show([x + width * across * (1 - by), y + height * down * (1 - by), width * by, height * by]);
  }

  function onpointerdown(event) {
    if (event.isPrimary) pointers.clear();
    travelled = event.isPrimary ? 0 : Infinity;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  function onpointermove(event) {
    const [from, to] = [pointers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!from || !event.buttons) return;
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    travelled = Math.max(travelled, apart(from, to));
    if (travelled <= DRAG_SLACK) return;
    picture.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, to);
    if (other) zoom(apart(from, other) / (apart(to, other) || 1), other);
    else pan(to.x - from.x, to.y - from.y);
  }

  // Only with Ctrl, which a pinch on a touchpad also sends, so that the wheel still scrolls the page.
  function onwheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(within(-30, event.deltaY, 30) / 120), { x: event.clientX, y: event.clientY });
  }

  // Bring what the keyboard has reached into the frame.
  function follow({ target }) {
    if (!target.matches(":focus-visible")) return;
    const [item, frame] = [target.getBoundingClientRect(), picture.getBoundingClientRect()];
    const isInside = item.left >= frame.left && item.right <= frame.right && item.top >= frame.top && item.bottom <= frame.bottom;
    if (!isInside) pan((frame.left + frame.right - item.left - item.right) / 2, (frame.top + frame.bottom - item.top - item.bottom) / 2);
  }

  const release = (event) => pointers.delete(event.pointerId);
  fill(picture, { onpointerdown, onpointermove, onpointerup: release, onpointercancel: release, onwheel });
  // The click that ends a drag is no click. One from the keyboard has no `detail`.
  picture.addEventListener("click", (event) => event.detail && travelled > DRAG_SLACK && event.stopImmediatePropagation(), { capture: true });
  const frame = html("div", { onfocusin: follow }, picture);
  show(camera.box);
  const control = (text, label, onclick) => button({ "aria-label": label, "data-key": label, onclick }, text);
  return [frame, [
    control("+", t("Zoom in", "拡大"), () => zoom(0.7)),
    control("−", t("Zoom out", "縮小"), () => zoom(1 / 0.7)),
    control(t("Fit", "全体"), t("Fit", "全体"), () => show(whole)),
  ]];
}
