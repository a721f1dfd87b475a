// Any table. Listeners run in this order.

import "../js/confetti.js";
import "../js/table/stage.js";
import "../js/table/live.js";
import "../js/table/layout.js";
import "../js/offline.js";
import "../js/table/debounce.js";
import "../js/table/moves.js";
import "../js/table/picking.js";
import "../js/table/dialogs.js";
import "../js/share.js";
import "../js/submit-once.js";
import "../js/latin-keys.js";
import "../js/table/keyboard.js";
import "../js/table/tips.js";
import "../js/table/motion.js";
import "../js/table/message.js";
import "../js/sound.js";
import "../js/table/attention.js";
import "../js/wake-lock.js";
import "../js/untranslated-names.js";
import "../js/keep-typed.js";
