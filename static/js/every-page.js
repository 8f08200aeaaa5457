/** What every page has. */
import "./device.js";
import "./taps.js";
import "./reach.js";
