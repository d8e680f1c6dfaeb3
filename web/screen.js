/** The screen page: makes the app, lets each feature add itself, and connects. */
import { mount as mountBuild } from "./build/index.js";
import { mount as mountClassroom } from "./classroom/index.js";
import { isFramed, queryWithView } from "./core/address.js";
import { mount as mountLesson } from "./lesson/index.js";
import { mount as mountMeasure } from "./measure/index.js";
import { App } from "./screen/app.js";
import { mount as mountScreen } from "./screen/index.js";
import { mount as mountTime } from "./time/index.js";

/** Narrower than this, a window without a `view` of its own choosing gets the wind pad. */
const PHONE_PIXELS = 520;

const query = new URLSearchParams(location.search);
const undecided = !query.has("view") && !query.has("embed");
const belongsOnPhone = undecided && !isFramed && innerWidth < PHONE_PIXELS;
// Read before the connection wipes it, as a claim must reach the phone page.
const { hash } = location;

export const app = new App();
// The list of keys comes in this order.
for (const mount of [mountTime, mountScreen, mountBuild, mountMeasure, mountLesson, mountClassroom])
  mount(app);

if (belongsOnPhone) location.replace(queryWithView("phone") + hash);
else app.connection.open();
