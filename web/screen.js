/** The screen page: makes the app, lets each feature add itself, and connects. */
import { mount as mountBuild } from "./build/index.js";
import { mount as mountClassroom } from "./classroom/index.js";
import { mount as mountLesson } from "./lesson/index.js";
import { mount as mountMeasure } from "./measure/index.js";
import { App } from "./screen/app.js";
import { mount as mountScreen } from "./screen/index.js";
import { mount as mountTime } from "./time/index.js";

/** Narrower than this, a window without a `view` of its own choosing gets the wind pad. */
const PHONE_PIXELS = 520;

const address = new URL(location.href);
const undecided = !address.searchParams.has("view") && !address.searchParams.has("embed");
const belongsOnPhone = undecided && window.top === window && innerWidth < PHONE_PIXELS;

export const app = new App();
for (const mount of [mountScreen, mountBuild, mountTime, mountMeasure, mountLesson, mountClassroom])
  mount(app);

if (belongsOnPhone) {
  address.searchParams.set("view", "phone");
  location.replace(address);
} else {
  app.connection.open();
}
