// Reloads a page that speaks of today once the site's day has ended.

import { reloadSoon } from "./reload.js";

// The wait is partly random, so that every open page does not ask at the stroke of midnight.
const seconds = Number(document.querySelector("meta[name=day-ends-in]").content) + 20 * Math.random();
const ends = Date.now() + 1000 * seconds;

// It reads the clock, as a timer stands still while a device sleeps.
setInterval(() => Date.now() >= ends && !document.hidden && reloadSoon(), 1000);
