/** The screen page: makes the app, lets each feature add itself, and connects. */
import { App } from "./screen/app.js";
import { mount as mountScreen } from "./screen/index.js";

/** Narrower than this, a window without a `view` of its own choosing gets the wind pad. */
const PHONE_PIXELS = 520;

const address = new URL(location.href);
const undecided = !address.searchParams.has("view") && !address.searchParams.has("embed");
const belongsOnPhone = undecided && window.top === window && innerWidth < PHONE_PIXELS;

export const app = new App();
mountScreen(app);

if (belongsOnPhone) {
  address.searchParams.set("view", "phone");
  location.replace(address);
} else {
  app.connection.open();
}
