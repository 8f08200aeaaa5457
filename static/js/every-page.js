/** What every page has. */
import { tellZone } from "./device.js";
import "./taps.js";
import "./reach.js";

// The first use of Intl is slow, and the keys must not wait for it.
setTimeout(tellZone, 500);
