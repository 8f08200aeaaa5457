/** For pages that only follow a game. */
import { keepOffline } from "./device.js";
import { Live } from "./live.js";
import "./writes.js";

new Live().start();
keepOffline();
