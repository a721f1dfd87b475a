// An ordinary page.

import "../js/submit-once.js";
import "../js/offline.js";
