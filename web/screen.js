/** The screen page: makes the app, lets each feature add itself, and connects. */
import { mount as mountBuild } from "./build/index.js";
import { mount as mountClassroom } from "./classroom/index.js";
import { mount as mountLesson } from "./lesson/index.js";
import { mount as mountMeasure } from "./measure/index.js";
import { App } from "./screen/app.js";
import { mount as mountScreen } from "./screen/index.js";
import { mount as mountTime } from "./time/index.js";

export const app = new App();
// The list of keys comes in this order.
for (const mount of [mountTime, mountScreen, mountBuild, mountMeasure, mountLesson, mountClassroom])
  mount(app);

app.connection.open();
