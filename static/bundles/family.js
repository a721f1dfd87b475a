// What a family's table adds. It runs before table.js.

import "../js/table/curtain.js";
import "../js/table/calling.js";
