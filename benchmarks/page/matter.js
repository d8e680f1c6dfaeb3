/** Run a Gustlab scene in Matter.js: one step and one drawing for each frame. */
export default ({ scene, scale }) => {
  const { Bodies, Body, Composite, Engine, Render } = globalThis.Matter;
  const [width, height] = scene.size.map((metres) => metres * scale);
  // Matter works in pixels and milliseconds, with y down; velocities are pixels a step.
  const perSecondSquared = scale / 1e6;
  const gravity = { x: 0, y: -(scene.gravity?.[1] ?? -9.81), scale: perSecondSquared };
  const engine = Engine.create({ gravity });

  const bodies = scene.bodies.map((spec) => {
    const [x, y] = [spec.position[0] * scale, height - spec.position[1] * scale];
    const options = {
      density: 10 / scale ** 2,
      restitution: spec.bounciness ?? 0.5,
      friction: spec.friction ?? 0.3,
      frictionAir: 0,
    };
    const body =
      spec.shape === "disc"
        ? Bodies.circle(x, y, spec.radius * scale, options)
        : Bodies.rectangle(x, y, spec.size[0] * scale, spec.size[1] * scale, options);
    const [vx, vy] = spec.velocity ?? [0, 0];
    Body.setVelocity(body, { x: (vx * scale) / 60, y: (-vy * scale) / 60 });
    return body;
  });
  const walls = [
    [width / 2, -100, width + 400, 200],
    [width / 2, height + 100, width + 400, 200],
    [-100, height / 2, 200, height],
    [width + 100, height / 2, 200, height],
  ].map((box) => Bodies.rectangle(...box, { isStatic: true, render: { visible: false } }));
  Composite.add(engine.world, [...bodies, ...walls]);

  document.body.style.margin = "0";
  const options = { width: innerWidth, height: innerHeight, wireframes: false };
  const render = Render.create({ element: document.body, engine, options });
  const push = scene.wind.force * perSecondSquared;
  const frame = () => {
    const angle = engine.timing.timestamp / 1000;
    const force = { x: push * Math.cos(angle), y: -push * Math.sin(angle) };
    if (push > 0) for (const body of bodies) Body.applyForce(body, body.position, force);
    Engine.update(engine, 1000 / 60);
    Render.world(render);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
};
