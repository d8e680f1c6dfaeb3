/** On the phone page: for each touch, milliseconds until the pad shows it and until the world does. */
export default async () => {
  const { Room } = await import("/static/core/room.js");
  const { advance } = Room.prototype;
  const pad = document.querySelector(".pad");
  globalThis.touches = [];
  pad.addEventListener("pointerdown", ({ timeStamp }) =>
    globalThis.touches.push({ timeStamp, delivery: performance.now() - timeStamp }),
  );
  // Called once for each picture, just before it is painted.
  Room.prototype.advance = function (now) {
    advance.call(this, now);
    const touch = globalThis.touches.at(-1) ?? {};
    const elapsed = performance.now() - touch.timeStamp;
    globalThis.blowing = this.wind.some(Boolean);
    if (pad.classList.contains("blowing")) touch.pad ??= elapsed;
    if (globalThis.blowing) touch.world ??= elapsed;
  };
};
