/**
 * On the phone page, for each touch: milliseconds until the browser delivers it, until the pad shows
 * it and until the world does, and which picture after its delivery was the pad's.
 */
export default async () => {
  const Room = (await import("/static/phone.js")).phone.room.constructor;
  const { advance } = Room.prototype;
  const pad = document.querySelector(".pad");
  globalThis.touches = [];
  // Capturing, so that the page's own listeners count towards the page's share.
  addEventListener(
    "pointerdown",
    ({ timeStamp }) =>
      globalThis.touches.push({ timeStamp, delivery: performance.now() - timeStamp, pictures: 0 }),
    { capture: true },
  );

  function notePicture(room) {
    const touch = globalThis.touches.at(-1) ?? {};
    const elapsed = performance.now() - touch.timeStamp;
    globalThis.blowing = room.wind.some(Boolean);
    if (touch.pad === undefined) touch.pictures++;
    if (pad.classList.contains("blowing")) touch.pad ??= elapsed;
    if (globalThis.blowing) touch.world ??= elapsed;
  }

  // Called as each picture's script begins. The microtask runs when that has ended.
  Room.prototype.advance = function (now) {
    advance.call(this, now);
    queueMicrotask(() => notePicture(this));
  };
};
