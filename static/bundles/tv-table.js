// A table on the TV.

import "../js/confetti.js";
import "../js/tv/live.js";
import "../js/tv/fit.js";
import "../js/sound.js";
import "../js/wake-lock.js";
import "../js/untranslated-names.js";
