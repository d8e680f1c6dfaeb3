/** On the screen page: hold a wind that turns by a radian a second, as matter.js does. */
export default async () => {
  const { wind } = (await import("/static/screen.js")).app;
  const start = performance.now();
  setInterval(() => {
    const angle = (performance.now() - start) / 1000;
    wind.set(Math.cos(angle), Math.sin(angle));
  }, 100);
};
