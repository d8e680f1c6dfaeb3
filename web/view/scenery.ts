/** What a scene only draws: in the world, or in place of a body or a joint. */

import type { Camera } from "../canvas/camera.ts";
import { clamp, distanceBetween, type Point, type Pose } from "../core/math.ts";
import { theme } from "../core/theme.ts";
import type { JointSpec, SceneryPiece } from "../generated/protocol.ts";
import { type Bodies, endsOf } from "../joints/joint.ts";

/** A gallery's scene has no defaults filled in, and a hidden number is null. */
type Piece = Partial<SceneryPiece>;

/** Faint enough for any colour to lie behind ink, in either theme. */
const WASH_ALPHA = 0.2;
/** Pixels, on a view of this width or more. */
const LINE = 2;
const FULL_WIDTH = 800;

const paths = new WeakMap<Piece, Path2D>();

export class Scenery {
  #ofBodies = new Map<string, Piece[]>();
  #ofJoints = new Map<string, Piece[]>();
  #ofWorld: Piece[] = [];

  constructor(readonly pieces: Piece[] = []) {
    for (const piece of pieces) {
      const [owners, id] = piece.body
        ? [this.#ofBodies, piece.body]
        : [this.#ofJoints, piece.joint];
      if (id) owners.set(id, [...(owners.get(id) ?? []), piece]);
      else this.#ofWorld.push(piece);
    }
  }

  /** The drawing that stands for a body. Labels alone leave it its outline. */
  of(body: string) {
    const pieces = this.#ofBodies.get(body);
    return pieces?.some(({ path }) => path) ? pieces : null;
  }

  /** Whether a label of the scenery takes the place of a body's own. */
  relabels(body: string) {
    return this.#ofBodies.get(body)?.some(({ label }) => typeof label === "string") ?? false;
  }

  /** The joints that no drawing stands for. */
  plain<Joint extends JointSpec>(joints: Iterable<Joint>) {
    return [...joints].filter(({ id }) => !this.#ofJoints.has(id ?? ""));
  }

  /** All that lies behind the bodies, in CSS pixels. */
  drawBehind(
    ctx: CanvasRenderingContext2D,
    camera: Camera,
    joints: Iterable<JointSpec>,
    bodies: Bodies,
  ) {
    const drawAt = ({ x, y, angle }: Pose, pieces: Piece[], unit: Point) => {
      ctx.save();
      ctx.translate(camera.x(x), camera.y(y));
      ctx.rotate(-angle);
      drawPieces(ctx, camera, pieces, unit);
      ctx.restore();
    };
    drawAt({ x: 0, y: 0, angle: 0 }, this.#ofWorld, [1, 1]);
    for (const joint of joints) {
      const pieces = this.#ofJoints.get(joint.id ?? "");
      const ends = pieces && endsOf(joint, bodies);
      if (!pieces || !ends) continue;
      const [[x, y], [toX, toY]] = ends;
      const pose = { x, y, angle: Math.atan2(toY - y, toX - x) };
      drawAt(pose, pieces, [distanceBetween(...ends), 1]);
    }
  }

  /** Each with its place in the world. */
  labels(bodies: Bodies) {
    return this.pieces.flatMap(({ label, body, joint, position = [0, 0] }) => {
      if (!label || joint) return [];
      const at = body ? bodies.get(body)?.toWorld(position) : position;
      return at ? [{ text: label, at }] : [];
    });
  }
}

/**
 * About the origin, in pixels with y down.
 * @param unit metres along x and y, of the paths that give no `size`
 * @param own the colour of the body that they stand for
 */
export function drawPieces(
  ctx: CanvasRenderingContext2D,
  { scale, width }: Camera,
  pieces: Piece[],
  unit: Point,
  own?: string,
) {
  const { ink, inkSoft, fixed } = theme.colors;
  const line = LINE * clamp(width / FULL_WIDTH, 0.5, 1);
  ctx.save();
  ctx.lineCap = ctx.lineJoin = "round";
  const alpha = ctx.globalAlpha;
  for (const piece of pieces) {
    const { style = "solid", thickness } = piece;
    const path = placed(piece, scale, unit);
    const stroke = (color: string, lineWidth: number) => {
      Object.assign(ctx, { strokeStyle: color, lineWidth });
      ctx.stroke(path);
    };
    const isLine = style === "line" || style === "dashed";
    const usual = style === "solid" ? (own ?? fixed) : own && style !== "wash" ? ink : inkSoft;
    const color = piece.color ?? usual;
    ctx.globalAlpha = style === "wash" ? alpha * WASH_ALPHA : alpha;
    ctx.setLineDash(style === "dashed" ? [3 * line, 3 * line] : []);
    if (isLine) stroke(color, 0.75 * line);
    else if (thickness) {
      if (style === "solid") stroke(ink, thickness * scale + line);
      stroke(color, Math.max(thickness * scale - (style === "solid" ? line : 0), 1));
    } else {
      ctx.fillStyle = color;
      ctx.fill(path);
      if (style === "solid") stroke(ink, line);
    }
  }
  ctx.restore();
}

/** The path itself is stretched, so that its outline keeps one width. */
function placed(piece: Piece, scale: number, unit: Point) {
  const typed = paths.get(piece) ?? new Path2D(piece.path);
  paths.set(piece, typed);
  const [x, y] = piece.position ?? [0, 0];
  const [across, up] = (piece.size ?? unit).map((metres) => metres * scale);
  const [cos, sin] = [Math.cos(piece.angle ?? 0), Math.sin(piece.angle ?? 0)];
  const [a, b, c, d] = [across * cos, -across * sin, -up * sin, -up * cos];
  const path = new Path2D();
  path.addPath(typed, { a, b, c, d, e: x * scale, f: -y * scale });
  return path;
}
