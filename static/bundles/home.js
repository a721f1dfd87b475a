// Home.

import "../js/submit-once.js";
import "../js/offline.js";
import "../js/latin-keys.js";
import "../js/new-day.js";
import "../js/prefetch.js";
import "../js/keep-typed.js";
