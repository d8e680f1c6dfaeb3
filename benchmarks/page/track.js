/** On either page: the time and the drawn x of the body "puck" in each picture. */
export default async (seconds) => {
  const page = await import(document.querySelector("script[type=module]").src);
  const Room = (page.app ?? page.phone).room.constructor;
  const { advance } = Room.prototype;
  const samples = [];
  Room.prototype.advance = function (now) {
    advance.call(this, now);
    samples.push([now / 1000, this.bodies.get("puck").x]);
  };
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  Room.prototype.advance = advance;
  return samples;
};
